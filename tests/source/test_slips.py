"""What a beginner does to a variant, and what they are told."""

import pytest

import interpreter
from interpreter.checks.validate import validate

from ..helpers import problems_of, source, tiny_game

# As the first release wrote a new variant.
COMMENTED = """\
format: 1
name: Mine
extends: bitwa-na-morzu
## Change an option's usual value.
# options:
#   rounds: 6
# components:
#   ships:
#     list:
#       sloop: {speed: 3, guns: 1, treasure: 1, image: art/bitwa/sloop.svg}
#       galleon: {speed: 1, guns: 1, treasure: 3}
#   tokens:
#     list:
#       big_sail: {speed: 2}
# terms:
#   player.firepower: sum(sea by guns)
"""


def uncommented(*numbers, mark="# "):
    lines = enumerate(COMMENTED.splitlines(keepends=True), 1)
    return source("".join(line.removeprefix(mark) if n in numbers else line for n, line in lines))


@pytest.mark.parametrize(
    ("numbers", "mark", "line", "lines"),
    [
        ([11], "# ", 7, "lines 7, 8 and 9"),
        ([11], "#", 7, "lines 7, 8 and 9"),
        ([7, 11], "# ", 8, "lines 8 and 9"),
        ([7, 8, 11], "# ", 9, "line 9"),
        ([9, 10], "# ", 7, "lines 7 and 8"),
        ([6], "# ", 5, "line 5"),
        ([5, 6, 11], "# ", 7, "lines 7, 8 and 9"),
        ([5, 6, 16], "# ", 15, "line 15"),  # it slides under 'options', which is still YAML
        ([7, 8, 9, 10, 14], "# ", 12, "lines 12 and 13"),
    ],
)
def test_a_heading_left_as_a_comment_is_named(numbers, mark, line, lines):
    (problem,) = problems_of(uncommented(*numbers, mark=mark))
    assert (problem.code, problem.place.line, problem.place.column) == ("commented-out", line, 1)
    assert "'#'" in problem.message
    assert problem.hint == f"Remove the '# ' from the start of {lines}."


def test_a_commented_heading_that_is_not_the_trouble_is_not_blamed(variant):
    (problem,) = problems_of(variant("zones:\n# old:\n  hand: {seen_by: al}"))
    assert (problem.code, problem.place.line) == ("wrong-value", 6)


def test_an_edit_inside_a_comment_is_pointed_at():
    game = interpreter.load(source(COMMENTED.replace("guns: 1, treasure: 3", "guns: 4")))
    assert [(w.code, w.place.line) for w in game.warnings] == [("no-change", 11)]
    assert "only a comment" in game.warnings[0].message


@pytest.mark.parametrize(
    ("rules", "base", "is_told"),
    [
        ("about: Just the same.", "bitwa-na-morzu", True),
        (
            "options: {rounds: 6}\nterms: {player.firepower: sum(sea by guns)}",
            "bitwa-na-morzu",
            True,
        ),
        ("options: {rounds: 5}", "bitwa-na-morzu", False),
        ("", "[hearts, jack-of-diamonds]", False),
        ("order: {scoring.points: [chests, ships]}", "bitwa-na-morzu", False),
    ],
)
def test_a_variant_that_changes_nothing_is_told_so(variant, rules, base, is_told):
    game = interpreter.load(variant(rules, base))
    assert [warning.code for warning in game.warnings] == ["no-change"] * is_told


def test_a_piece_under_the_wrong_component_is_named_however_it_is_filled_in(variant):
    def told(piece):
        verdict = validate(variant(f"components: {{ships: {{list: {{big_sail: {piece}}}}}}}"))
        return [(p.severity, p.message.partition(",")[0], p.hint) for p in verdict.problems]

    words = "'big_sail' is one of the tokens", "To change it, write it under 'tokens:' and 'list:'."
    assert told("{speed: 3}") == [("error", *words)]
    assert told("{speed: 3, guns: 0, treasure: 0}") == [("warning", *words)]
    assert told("null") == [
        (
            "warning",
            "there is no 'big_sail' to remove",
            "It is one of the tokens, so remove it there.",
        )
    ]


@pytest.mark.parametrize(
    ("rules", "meant"),
    [
        ("components:\n  ships:\n    list:\n      galleon:\n        guns = 4", "guns: 4"),
        ("components: {ships: {list: {galleon: {speed: 2, guns = 4}}}}", "guns: 4"),
        ("components:\n  ships:\n    list:\n      galleon = {guns: 4}", "galleon: {guns: 4}"),
        ("options:\n  rounds=4\n  max_tokens: 1", "rounds: 4"),
        ("options:\n  max_tokens: 1\n  rounds = 4  # fewer", "rounds: 4"),
        ("stalemate = 3", "stalemate: 3"),
        ("phases:\n  round:\n    - shuffle = box", "shuffle: box"),
        ("phases:\n  round:\n    - set: starter = seat(1)", "starter: seat(1)"),
    ],
)
def test_an_equals_sign_for_a_colon(variant, rules, meant):
    problem = problems_of(variant(rules))[0]
    assert (problem.code, problem.hint) == ("colon", f"Write '{meant}'.")
    assert problem.place.line_text[problem.place.column - 1] == "="


@pytest.mark.parametrize(
    "rules", ["galleon: {guns: 4}", "components: {ships: {galleon: {guns: 4}}}"]
)
def test_a_piece_without_its_headings_is_shown_them(variant, rules):
    (problem,) = problems_of(variant(rules))
    assert problem.hint.split()[-5:] == ["components:", "ships:", "list:", "galleon:", "…"]


HARMLESS = "options: {max_tokens: 1}\nterms: {player.total_speed: count(sea)}\n"


@pytest.mark.parametrize(
    ("base", "rules", "line", "cause"),
    [
        (
            "bitwa-na-morzu",
            HARMLESS
            + "components:\n  ships:\n    list:\n      brig: {guns: 5}\n      galleon: null",
            10,
            "removing 'galleon' from 'ships'",
        ),
        (  # four hands of 13 leave no card to turn up
            "rummy",
            "terms: {hand_size: 13}\ncomponents: {cards: {sort_by: [number]}}",
            4,
            "changing 'hand_size'",
        ),
        ("bitwa-na-morzu", HARMLESS + "zones: {box: null}", 6, "removing 'box'"),
        (
            "hearts",
            "components: {cards: {list: {5_of_diamonds: null}}}",
            4,
            "removing '5_of_diamonds' from 'cards'",
        ),
    ],
)
def test_the_change_that_breaks_the_base_is_found_by_trying(variant, base, rules, line, cause):
    (problem,) = [p for p in validate(variant(rules, base)).problems if p.severity == "error"]
    assert (problem.place.line, problem.hint.splitlines()[0]) == (
        line,
        f"The cause is this change: {cause}.",
    )
    assert "may also" not in problem.hint


def test_two_changes_that_fail_only_together_are_both_named_over_the_authors_own_base(
    write, variant
):
    steps = "[{deal: each, from: deck, to: hand}, {draw: spare, from: deck, to: table}]"
    write(
        "base.yaml", tiny_game(steps, "options: {each: 2, spare: 1, idle: 0}\nends_when: idle > 5")
    )
    path = variant("options:\n  idle: 1\n  each: 3\n  spare: 0\nplayers: 3", "base.yaml")
    (problem,) = [p for p in validate(path).problems if p.severity == "error"]
    assert problem.place.source.name == str(path)
    assert "'each' from 2 to 3" in problem.hint
    assert "'idle'" not in problem.hint
    assert "base.yaml:" in problem.hint


def test_a_base_that_fails_by_itself_keeps_the_blame(write, variant):
    write("base.yaml", tiny_game("{deal: 4, from: deck, to: hand}"))
    path = variant("scoring: {wins: lowest}", "base.yaml")
    (problem,) = [p for p in validate(path).problems if p.severity == "error"]
    assert problem.place.source.name.endswith("base.yaml")


def test_order_puts_a_new_rule_before_the_bases(write, variant):
    rule = "rules: {{{0}: {{before: play, do: {{say: {0}}}}}}}\n"
    write("base.yaml", tiny_game("[]", rule.format("old")))
    path = variant(rule.format("fresh") + "order: {rules: [fresh, old]}", "base.yaml")
    assert interpreter.load(path).start().view(0)["log"] == ["fresh", "old"]


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("{scoring.point: [a, b]}", "Did you mean 'scoring.points'?"),
        ("{scoring.points: [chest, ships]}", "Did you mean 'chests'?"),
        ("{scoring.points: [ships, ships]}", "listed twice"),
        ("{scoring.points: [ships]}", "at least 2 entries"),
    ],
)
def test_a_wrong_order_is_refused(variant, order, words):
    assert words in str(problems_of(variant(f"order: {order}"))[0])
