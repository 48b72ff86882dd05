"""Small games for the tests of `balance` and `tune`, and ways to read a verdict."""

from ..helpers import tiny_game

TAKE = "actions: {take: {pick: {card: table}, do: {move: card, to: hand}}}"
# Whoever starts takes the 6, 4 and 2.
DRAFT = tiny_game("[{move: deck, to: table}, {turns: take, until: table is empty}]", TAKE)
ROLL = "[{roll: die, as: n}, {score: POINTS, as: held}]"


def dice(points):
    return tiny_game(
        "{repeat: 4, do: {turns: go, together: true}}",
        f"actions: {{go: {{pick: {{m: 1..2}}, do: {ROLL.replace('POINTS', points)}}}}}",
    )


def warnings_of(verdict):
    return {remark["topic"]: remark for remark in verdict["remarks"] if remark["warning"]}


def said_of(verdict, topic):
    return " ".join(remark["sentence"] for remark in verdict["remarks"] if remark["topic"] == topic)
