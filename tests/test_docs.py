"""Runs the manual.

A yaml block is saved under the name in its first line, and must be valid unless that line says it
has a mistake. In a console block '$' is a command, '>' is typed, '…' skips, and the rest is output.
"""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import interpreter
from interpreter.builtins import LIBRARY
from interpreter.cli.main import main
from interpreter.export.rulebook import rulebook
from interpreter.language import catalog, scope, syntax, values
from interpreter.runtime import faults
from interpreter.source import limits
from interpreter.source.schema import load_schema
from interpreter.web import guard, lobby

from .helpers import ROOT, played

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text):
    return re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text)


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
            write(named[1], block)
            mistaken = mistaken | {named[1]} if named[2] else mistaken - {named[1]}
        if language == "yaml":
            cli("validate", "--strict", named[1], status=int(named[1] in mistaken))
        elif language == "csv":
            write(next(sheets), block)
        elif language == "python":
            exec(block, {})
        elif language == "console":
            run_console(block, mistaken)
        else:
            assert language in ("sh", "text")


REFERENCE = text_of("language.md")
_STEP_TABLE, _, _EXPRESSION_TABLES = (
    REFERENCE.split("\n## Steps")[1].split("\n## Variants")[0].partition("## Expr")
)
STEPS = dict(re.findall(r"(?m)^\| (\w+) \| `(.*?)` \|", _STEP_TABLE))
EXPRESSIONS = [
    e
    for cell in re.findall(r"(?m)^\| (`.*?`) \|", _EXPRESSION_TABLES)
    for e in re.findall("`(.*?)`", cell)
]


@pytest.mark.parametrize(
    "step", [*STEPS.values(), *(f"let:\n          it_is: {e}" for e in EXPRESSIONS)]
)
def test_each_example_in_the_reference_plays_and_can_be_put_into_words(write, variant, step):
    write("sample.yaml", blocks(REFERENCE)[0][1])
    rule = f"rules:\n  example:\n    after: play_card\n    do:\n      - {step}\n"
    game = interpreter.load(variant(rule, "sample.yaml"))
    state = played(game.start(3, 1))
    assert "example" in state.program.reached
    assert "Special rules" in [section.title for section in rulebook(game)]


def keys_of(schema):
    for key, inner in schema.items() if isinstance(schema, dict) else ():
        yield from inner if key == "properties" else ()
        yield from keys_of(inner)


def test_the_reference_has_every_step_function_and_key():
    assert set(STEPS) == set(LIBRARY.verbs)
    assert set(LIBRARY.functions) <= set(re.findall(r"(\w+)\(", " ".join(EXPRESSIONS)))
    in_code = " ".join(re.findall(r"`([^`\n]+)`", REFERENCE))
    assert set(keys_of(load_schema("ruleset"))) <= set(re.findall(r"\w+", in_code))


def test_every_code_has_an_entry_and_every_entry_a_code():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "interpreter").rglob("*.py"))
    codes = re.findall(r'\b(?:refusal|error|warn|fail|Fault|Problem)\(\s*"([a-z-]+)",', source)
    assert set(codes) == set(re.findall(r"(?m)^\| `([a-z-]+)` \|", text_of("errors.md")))


def test_the_stated_limits_are_the_real_ones():
    real = {
        value
        for module in (limits, faults)
        for name, value in vars(module).items()
        if name.isupper()
    }
    real |= {values.PIECES, catalog.SIZE, catalog.ZONES, scope.DEPTH, syntax.EXPRESSION_LETTERS}
    real |= {
        guard.REQUEST_BYTES,
        lobby.TABLES,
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
                heading.lower().replace(",", "").replace(" ", "-") for heading in headings
            ]
