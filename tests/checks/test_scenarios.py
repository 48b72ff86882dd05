import json

import pytest

import interpreter
from interpreter.checks.scenario import is_scenario, run_scenario

from ..helpers import ROOT, names_in, tiny_game

FILES = sorted([*ROOT.glob("tests/scenarios/*.yaml"), *ROOT.glob("examples/**/*.yaml")])
SCENARIOS = list(filter(is_scenario, FILES))
EXAMPLES = [path for path in FILES if path not in SCENARIOS]


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(path):
    results = list(run_scenario(path))
    assert results
    assert [f"{case.name}\n{problem}" for case in results for problem in case.problems] == []


@pytest.mark.sampled(4)
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_valid_and_has_a_scenario(cli, path):
    cli("validate", "--strict", path)
    assert path.with_suffix(".scenario.yaml") in SCENARIOS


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


@pytest.fixture
def case(cli, write):
    def run(game, *lines, status=0):
        text = f"format: 1\ngame: {game}\ncases:\n  - name: A case\n"
        path = write("case.yaml", text + "".join(f"    {line}\n" for line in lines))
        return cli("test", path, status=status).output

    return run


def test_the_words_of_a_move_are_not_taken_in_another_order(case):
    given = "given: {players: 2, options: {dice: 3}}"
    case("liars-dice", given, "moves: [bid 2 × 5]", "expect: {illegal: [bid 2 × 4]}")
    moves = "moves: [bid 2 × 5, bid 2 × 4]"
    output = case("liars-dice", given, moves, "expect: {over: false}", status=1)
    assert "6:24: error[expectation]: 'bid 2 × 4' is not legal" in output


@pytest.mark.parametrize(
    ("move", "legal"),
    [
        ("lay sloop with big chest and small sail", True),
        ("Lay sloop with big_chest, small_sail", True),
        ("lay sloop with big sail and small chest", True),
        ("lay big chest with sloop", False),
        ("lay sloop with chest big", False),
        ("lay sloop with big small sail chest", False),
    ],
)
def test_only_the_things_of_one_pick_may_come_in_any_order(case, move, legal):
    given = "given: {players: 3, play: round, set: {starter: p1}}"
    case("bitwa-na-morzu", given, f'expect: {{legal: ["{move}"]}}', status=0 if legal else 1)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("set sail sloop", 'This is legal: "lay sloop"'),
        ("sloop", "no move of this game reads like 'sloop'"),
        ("lay sloop and big chest", 'This is legal: "lay sloop with big chest"'),
        ("{action: set_sail, picks: {ship: sloop}}", "'set_sail' also picks 'upgrades'"),
        ("{action: set_sail, picks: {ship: sloop, upgrades: big_chest}}", "Write [big_chest]."),
    ],
)
def test_a_legal_move_that_is_miswritten_does_not_pass_as_illegal(case, move, message):
    given = "given: {players: 3, play: round, set: {starter: p1}}"
    assert message in case("bitwa-na-morzu", given, f"expect: {{illegal: [{move}]}}", status=1)


@pytest.mark.parametrize("key", ["legal", "illegal"])
def test_a_move_that_yaml_splits_at_its_comma_is_noticed(case, key):
    zones = "{p1.hand: [2♣, 3♣, 4♣, 9♥], deck: [K♠]}"
    given = f"given: {{player: p1, play: full_turn, zones: {zones}}}"
    expect = f"expect: {{{key}: [lay down 2♣, 3♣ and 4♣]}}"
    output = case("rummy", given, "moves: [draw from deck]", expect, status=1)
    assert '"lay down 2♣, 3♣ and 4♣"' in output


def test_the_move_of_an_action_that_is_never_offered_is_illegal(case, write):
    actions = "actions: {a: {label: go on}, b: {label: go, when: 1 > 2}}"
    write("tiny.yaml", tiny_game("{ask: [a, b], who: seat(1)}", actions))
    case("tiny.yaml", "expect: {illegal: [go]}")


def test_a_turn_without_its_player_is_refused_in_the_scenario(case):
    output = case("rummy", "given: {play: full_turn}", "expect: {over: false}", status=1)
    assert "case.yaml:5:13: error[no-player]" in output
    assert (output.count("error["), "add 'player: p1'" in output) == (1, True)


def test_words_that_fit_two_moves_play_neither(case, write):
    actions = "actions: {a: {label: go}, b: {label: go, do: {draw: 1, from: deck, to: hand}}}"
    write("tiny.yaml", tiny_game("{ask: [a, b], who: seat(1)}", actions))
    output = case("tiny.yaml", "moves: [go]", "expect: {over: true}", status=1)
    assert "could be any of 2 different moves" in output
    case(
        "tiny.yaml",
        f"moves: [{output.splitlines()[6].partition('= ')[2]}]",
        "expect: {scores: [1, 0]}",
    )


def test_the_top_of_a_shuffle_can_be_listed_and_the_rest_follows_the_seed(case, write):
    path = write("tiny.yaml", tiny_game("[{shuffle: deck}, {draw: 4, from: deck, to: table}]"))
    seeded = names_in(interpreter.load(path).start(2, 5).view(0), "table")
    rest = [name for name in seeded if name not in ("c6", "c1")][:2]
    order = [f"item(table, {n}) is {name}" for n, name in enumerate(["c6", "c1", *rest], 1)]
    chance = "chance: [{shuffle: [c6, c1]}]"
    case("tiny.yaml", "given: {seed: 5}", chance, f"expect: {{that: {json.dumps(order)}}}")


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("[king_of_spade]", "5:25: error[unknown-name]"),
        (
            "[king_of_spades, K♠]",
            "5:5: error[script]: the pieces being shuffled do not hold another",
        ),
    ],
)
def test_a_shuffle_that_cannot_be_is_refused_in_the_scenario(case, top, message):
    chance = f"chance: [{{shuffle: {top}}}]"
    assert f"case.yaml:{message}" in case("kuhn-poker", chance, "expect: {over: false}", status=1)


@pytest.mark.parametrize(
    "ending", ["{end: turn}", "{end: turns}", "{end: whole}", "[{next_turn: player}, {end: turn}]"]
)
def test_one_turn_can_be_run_alone(case, write, ending):
    more = (
        f"actions: {{stop: {{do: {ending}}}}}\nphases:\n"
        "  one_turn: [{while: true, do: {ask: stop}}]\n"
        "  whole: [{turns: one_turn, until: false}]"
    )
    write("tiny.yaml", tiny_game("whole", more))
    given = "given: {player: p2, play: [one_turn, {draw: 1, from: deck, to: hand}]}"
    case("tiny.yaml", given, "expect: {actor: p2, moves: [stop]}")
    case("tiny.yaml", given, "moves: [stop]", "expect: {over: true, scores: [0, 1]}")
