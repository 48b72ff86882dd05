import pytest

from interpreter.checks.scenario import is_scenario, run_scenario

from .helpers import ROOT

FILES = sorted([*ROOT.glob("tests/scenarios/*.yaml"), *ROOT.glob("examples/**/*.yaml")])
SCENARIOS = list(filter(is_scenario, FILES))
EXAMPLES = [path for path in FILES if path not in SCENARIOS]


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path):
    results = list(run_scenario(path))
    assert results
    assert [f"{case.name}\n{problem}" for case in results for problem in case.problems] == []


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_valid_and_has_a_scenario_and_a_variant_is_short(cli, path):
    cli("validate", "--strict", path)
    assert path.with_suffix(".scenario.yaml") in SCENARIOS
    text = path.read_text("utf-8")
    assert "extends:" not in text or len(text.splitlines()) <= 10


CASE = """\
format: 1
game: bitwa-na-morzu
cases:
  - name: A case
    given: {players: 3, set: {starter: p1}, play: round}
    moves: [lay sloop]
"""


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        (
            "expect: {that: count(p1.hand) is 6}",
            "7:20: error[expectation]: expected 'count(p1.hand) is 6', but the left side is 5",
        ),
        ("expect: {that: any(box)}", "expected 'any(box)', but that is not so"),
        ("expect: {actor: p3}", "expected actor p3, but found p2"),
        ("expect: {over: true}", "expected over true, but found false"),
        ("expect: {scores: [0, 0, 1]}", "expected scores [0, 0, 1], but found [0, 0, 0]"),
        ("expect: {winners: [p1]}", "expected winners [p1], but found []"),
        ("expect: {move_count: 6}", "expected move_count 6, but found 132"),
        (
            "expect: {zones: {p1.sea: [brig]}}",
            "expected p1.sea to hold [brig], but it holds [sloop]",
        ),
        ("expect: {zones: {p1.sea: []}}", "it holds [sloop]"),
        ("expect: {zones: {p1.see: []}}", "Did you mean 'p1.sea'?"),
        ("expect: {legal: [lay big sail]}", "to be legal, but it is not. p2 can: lay sloop;"),
        ("expect: {illegal: [lay brig]}", "expected 'lay brig' not to be legal, but it is"),
        ("expect: {illegal: [lay brigg]}", "no move of this game has the word 'brigg'"),
        ("expect: {moves: [lay sloop]}", "but 'lay sloop with small sail' is legal too"),
        ("expect: {sees: {p2: [sloop@1]}}", "expected p2 to see sloop@1, but it is hidden"),
        ("expect: {cannot_see: {p1: [sloop@1]}}", "expected p1 not to see sloop@1, but they can"),
        ("expect: {cannot_see: {p1: [slop]}}", "Did you mean 'sloop'?"),
        ("expect: {}", "'expect' needs at least one entry"),
        ("expect: {actr: p2}", "Did you mean 'actor'?"),
        ("dice: [3]\n    expect: {actor: p2}", "expected every listed roll to be used"),
    ],
)
def test_a_failure_shows_the_expected_and_the_actual_value(cli, write, ending, message):
    output = cli("test", write("case.yaml", f"{CASE}    {ending}\n"), status=1).output
    assert message in output
    assert "0 passed, 1 failed" in output


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "lay sloop",
            "lay sloop with sloop",
            "6:13: error[expectation]: 'lay sloop with sloop' is not legal",
        ),
        ("players: 3", "players: 7", "5:22: error[players]"),
        ("players: 3", "options: {round: 1}", "5:22: error[option]"),
        ("play: round", "play: {tunrs: set_sail}", "Did you mean 'turns'?"),
        ("players: 3", "zones: {box: [sloop@1, sloop@1]}", "there are not this many"),
        ("game: bitwa-na-morzu", "game: bitwa", "2:7: error[no-file]"),
    ],
)
def test_a_faulty_case_is_refused_at_its_line(cli, write, old, new, message):
    path = write("case.yaml", CASE.replace(old, new) + "    expect: {over: false}\n")
    assert message in cli("test", path, status=1).output


def test_a_folder_without_scenarios_fails(cli):
    assert "no scenario in this folder" in cli("test", ".", status=1).output
