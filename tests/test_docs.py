"""Runs the manual.

A yaml block is saved under the name in its first line, and must be valid unless that line says it
has a mistake. A diff block changes a line of such a file.
In a console block '$' is a command, '>' is typed, '…' skips, and the rest is output.
"""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import interpreter
from interpreter.bots.learning import network, training
from interpreter.builtins import LIBRARY, drawing, numbers, ranking
from interpreter.builtins.schema import step_properties
from interpreter.checks.position import Position
from interpreter.cli.main import main
from interpreter.editing import draft_store as drafts
from interpreter.editing import review
from interpreter.engines.native.values import MEMORY
from interpreter.language import syntax
from interpreter.language.expressions import term_bodies
from interpreter.language.steps import actions
from interpreter.language.symbols import catalog, components, scope
from interpreter.lower import tables
from interpreter.pettingzoo import vector
from interpreter.rulebook.book import Rulebook
from interpreter.runtime.core import limits as play_limits
from interpreter.runtime.knowledge.step_trace import MOST_STEPS
from interpreter.session import lobby
from interpreter.source.base import limits
from interpreter.source.base.files import source_from_text
from interpreter.source.base.problems import Problems
from interpreter.source.formats.schema import load_schema
from interpreter.source.formats.yaml_reader import read_yaml
from interpreter.typed.declarations import MOST_PIECES
from interpreter.web import guard
from interpreter.web.workshop import routes as workshop_routes

from .engines.both import check_game
from .helpers import ROOT, names_in, play, reported, source, tiny_game

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text):
    return re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text)


def with_diff(name, block):
    text, (_, old, new) = Path(name).read_text("utf-8"), block.splitlines()
    assert text.count(old[1:]) == 1
    return text.replace(old[1:], new[1:])


def run_console(block, mistaken):
    for command, *lines in (part.splitlines() for part in block.removeprefix("$ ").split("\n$ ")):
        program, *arguments = shlex.split(command)
        typed = "".join(f"{line[2:]}\n" for line in lines if line.startswith("> "))
        result = CliRunner().invoke(main, arguments, typed, catch_exceptions=False)
        assert (program, result.exit_code) == ("cardrules", int(bool(mistaken & {*arguments}))), (
            result.output
        )
        rest = " ".join(result.output.split())
        for stretch in "\n".join(lines).split("…\n"):
            wanted = " ".join(stretch.removesuffix("…").split())
            assert wanted in rest, result.output
            rest = rest[rest.index(wanted) + len(wanted) :]


@pytest.mark.sampled(4)
@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if re.search("```(console|yaml)", p.read_text("utf-8"))],
    ids=lambda page: page.stem,
)
def test_examples_run(cli, write, page):
    Path("examples").symlink_to(ROOT / "examples")
    mistaken = set()
    sheets = iter(re.findall(r"saved as `(\S+\.csv)`", page.read_text("utf-8")))
    for language, block in blocks(page.read_text("utf-8")):
        named = re.match(r"# (\S+\.(?:yaml|py))( \(with a mistake\))?\n", block)
        if named:
            write(named[1], with_diff(named[1], block) if language == "diff" else block)
            mistaken = mistaken | {named[1]} if named[2] else mistaken - {named[1]}
        if language == "yaml" and ".scenario." in named[1]:
            cli("test", named[1])
        elif language == "yaml":
            cli("validate", "--strict", named[1], status=int(named[1] in mistaken))
        elif language == "csv":
            write(next(sheets), block)
        elif language == "python":
            exec(block, {})
        elif language == "console":
            run_console(block, mistaken)
        else:
            assert language in ("sh", "text", "diff", "lua", "toml")


REFERENCE = text_of("language.md")
STEP_SECTIONS = dict(re.findall(r"(?ms)^### (\w+)\n(.*?)(?=^##|\Z)", text_of("steps.md")))
STEPS = [
    (verb, step, result)
    for verb, section in STEP_SECTIONS.items()
    for step, result in re.findall(r"(?m)^\| `(.*?)` \| (.*?) \|", section)
]
EXPLAINED = re.findall(r"(?m)^\| (.*?) \| `(.*?)` \| (.*?) \|", text_of("expressions.md"))
EXPRESSIONS = [(expression, value) for _, expression, value in EXPLAINED]


@pytest.fixture
def after(write, variant):
    """The reference's position, with a step and then a message as a rule after its move."""

    def state_after(step, expression="0"):
        found = [block for _, block in blocks(REFERENCE)]
        sample, scenario = found[0], next(block for block in found if "\ncases:" in block)
        write("sample.yaml", sample)
        steps = f"      - {step}\n      - {{say: '={{{expression}}}', openly: true}}\n"
        rules = f"rules:\n  example:\n    after: play_card\n    do:\n{steps}"
        game = interpreter.load(variant(rules, "sample.yaml"))
        book = Rulebook(game, 3)
        assert book.exact.rule(game.merged.document.section("rules").section("example"))
        written = source_from_text("case.yaml", scenario + "    dice: [6, 1, 2]\n")
        (case,) = read_yaml(written, Problems()).get("cases").items
        return play(Position(game.merged, case, Problems()).state, "play K♣")

    return state_after


@pytest.mark.parametrize(("expression", "value"), EXPRESSIONS)
def test_each_expression_in_the_reference_gives_what_it_says(after, expression, value):
    assert after("say: Now", expression).view(0)["log"][-1] == f"={value}"


@pytest.mark.parametrize(("verb", "step", "result"), STEPS)
def test_each_step_in_the_reference_does_what_it_says(after, verb, step, result):
    if stated := re.fullmatch(r"`(.*)` is (.*)", result):
        assert after(step, stated[1]).view(0)["log"][-1] == f"={stated[2]}"
    elif mover := re.fullmatch(r"Player (\d) is to move", result):
        state = after(step)
        assert state.actor == int(mover[1]) - 1
        assert ("=0" in state.view(0)["log"]) == (verb == "next_turn")
    else:
        assert after(step).view(1)["log"][-2] == result.strip("“”")


def test_the_schema_has_the_steps_as_they_are_declared():
    written = load_schema("ruleset")["definitions"]["step"]["properties"]
    assert written == step_properties(), "Run: python -m interpreter.builtins.schema"


def test_the_function_that_contributors_are_shown_is_the_real_one():
    _, (_, declaration) = blocks(text_of("contributing.md"))
    assert declaration in (ROOT / "interpreter/builtins/lists.py").read_text("utf-8")


def test_the_step_that_contributors_are_shown_works_on_both_engines(monkeypatch):
    (_, declaration), _ = blocks(text_of("contributing.md"))
    monkeypatch.setitem(LIBRARY.verbs, "gather", None)  # so that it is taken out again
    monkeypatch.setattr("interpreter.source.variants.layers.check_schema", lambda *_: None)
    exec(declaration, dict(vars(drawing)))
    steps = "[{draw: 4, from: deck, to: table}, {gather: table, to: deck}, {turns: rest}]"
    game = interpreter.load(source(tiny_game(steps, "actions: {rest: {}}")))
    view = game.start(seed=1).view(0)
    assert (names_in(view, "deck"), view["log"][-1]) == ([None] * 6, "The deck is shuffled")
    lines = Rulebook(game).exact.steps(game.merged.document.get("play"))
    assert lines[1].text == "Shuffle the table into the deck."
    check_game(game.program(), 1, 0)
    idle = tiny_game("[{gather: table, to: deck}, {turns: rest}]", "actions: {rest: {}}")
    assert "this never did anything" in reported(idle, "never-fired")[0].message


def test_the_map_has_every_package():
    named = set(re.findall(r"`(\w+)`", text_of("architecture.md")))
    assert {
        path.stem for path in ROOT.glob("interpreter/[a-z]*") if path.name != "py.typed"
    } <= named


def keys_of(schema):
    for key, inner in schema.items() if isinstance(schema, dict) else ():
        yield from inner if key == "properties" else ()
        yield from keys_of(inner)


@pytest.mark.parametrize("verb", LIBRARY.verbs)
def test_each_step_is_explained_with_all_its_keys_and_has_an_example(verb):
    assert verb in STEP_SECTIONS, "Give it a section in docs/steps.md."
    words, declared = STEP_SECTIONS[verb].partition("| Example")[0], LIBRARY.verbs[verb]
    keys = {*declared.needs, *declared.allows} - {"quiet"}
    assert len(words.split()) >= 12
    assert keys - set(re.findall(r"\w+", " ".join(words.split("`")[1::2]))) == set()
    assert any(re.match(rf"\{{?{verb}:", step) for own, step, _ in STEPS if own == verb)


@pytest.mark.parametrize("name", LIBRARY.functions)
def test_each_function_is_explained_and_has_an_example(name):
    ((words, example),) = [(w, e) for w, e, _ in EXPLAINED if w.startswith(f"`{name}` ")]
    assert len(words.split()) >= 7
    assert f"{name}(" in example


def test_the_reference_has_every_key():
    in_code = " ".join(re.findall(r"`([^`\n]+)`", REFERENCE + text_of("steps.md")))
    assert set(keys_of(load_schema("ruleset"))) <= set(re.findall(r"\w+", in_code))


def test_every_code_has_an_entry_and_every_entry_a_code():
    code = "".join(path.read_text("utf-8") for path in (ROOT / "interpreter").rglob("*.py"))
    codes = re.findall(r'\b(?:refusal|error|warn|fail|Fault|Problem)\(\s*"([a-z-]+)",', code)
    codes += re.findall(r'\bcode: str = "([a-z-]+)"', code)
    assert set(codes) == set(re.findall(r"(?m)^\| `([a-z-]+)` \|", text_of("errors.md")))


def test_the_stated_limits_are_the_real_ones():
    real = {v for module in (limits, play_limits) for k, v in vars(module).items() if k.isupper()}
    real |= {MOST_PIECES, 10 * MOST_PIECES, catalog.SIZE, catalog.ZONES, scope.DEPTH, actions.PICKS}
    real |= {syntax.EXPRESSION_LETTERS, components.LABEL_LETTERS, numbers.MOST_ARGUMENTS, 2}
    zone = load_schema("ruleset")["properties"]["zones"]["additionalProperties"]["properties"]
    real |= {catalog.ZONES_AS_NEEDED, tables.SLOTS, ranking.MOST_KEYS, term_bodies.LETS}
    real |= {network.MOST_MOVES, training._MOST_ROWS, training._LONGEST[1]}
    real |= {zone["count"]["else"]["maximum"], zone["columns"]["maximum"]}
    real |= {
        guard.REQUEST_BYTES,
        lobby.TABLES,
        drafts.DRAFTS,
        workshop_routes.FILE_BYTES,
        review.ROWS,
        vector.MOST_ROWS,
        MOST_STEPS,
        MEMORY >> 20,
        load_schema("ruleset")["properties"]["players"]["maximum"],
    }
    assert {int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", text_of("limits.md"))} == real


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [
                re.sub("[,?]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
