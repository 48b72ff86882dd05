"""Says how to mend an expression of the wrong type, in the author's own names where it can.

Most authors do just what a hint says. So a hint must not lead to something that only has the right
type: `any(hand.suit)` is a condition, but not the one that was meant.
"""

import re
from collections import Counter

from ...source.formats.yaml_mistakes import decimal_comma_hint
from ...typed import expressions as typed
from ...typed.expressions import Expr
from ...typed.primitives import FROM_TO
from ...typed.types import NUMBER, PLAYER, TRUTH, Type
from ..symbols.scope import Scope

_ONE_OF_THEM = "Take one of them with top(…), first(…) or highest(… by …)."
_OF_PIECES = (
    "For how many there are, write count(…). For a value of the top one, write top(…) and a dot."
)
_IS_FILLED = "To ask whether it holds anything, write any(…) or '… is empty'."
# By the kind of value that is wanted, and the kind that is there.
_USUAL = {
    ("truth", "list"): _IS_FILLED,
    ("truth", "zone"): _IS_FILLED,
    ("truth", "number"): "Compare it with the number that you mean, using 'is', '>' or '<'.",
    ("number", "list"): _OF_PIECES,
    ("number", "zone"): _OF_PIECES,
    ("number", "piece"): "Name one of its attributes after a dot.",
    ("number", "truth"): "Write 'if … then 1 else 0'.",
    ("piece", "list"): _ONE_OF_THEM,
    ("piece", "zone"): _ONE_OF_THEM,
    ("piece", "word"): "To find a piece by its name, write 'hand where name is …'.",
    ("list", "word"): "To find a piece by its name, write 'hand where name is …'.",
    ("list", "number"): "To take so many pieces off a pile, use a 'draw' step.",
    ("player", "list"): "Take one of them with first(…), only(…) or highest(… by …).",
    ("player", "number"): "Write seat(1) for the player in the first seat.",
    ("zone", "player"): "Name one of the player's zones after a dot.",
    ("zone", "list"): "Name a single zone.",
}


def advice(scope: Scope, expr: Expr, wanted: Type) -> str:
    own = ""
    if wanted == TRUTH:
        own = _for_a_condition(scope, expr)
    elif wanted == NUMBER:
        own = _for_a_number(expr)
    elif wanted.kind == "list" and expr.type == NUMBER and wanted.element.kind != "piece":
        own = f"Write something that gives {wanted}."
    return own or _USUAL.get((wanted.kind, expr.type.kind), f"Write something that gives {wanted}.")


def _for_a_condition(scope: Scope, expr: Expr) -> str:
    if test := test_meant_by(scope, expr):
        return f"To ask it of the items, write any({test}), or the same with 'all'."
    if expr.type.kind == "list" and expr.type.element == PLAYER:
        return "To ask whether a player is one of them, write 'player in …'. Or write any(…)."
    if isinstance(expr, typed.Constant) and expr.type.kind in ("number", "word"):
        return "A whole condition is needed here. For 'x is 1 or 2', write 'x in [1, 2]'."
    if expr.type.kind == "word" and expr.type.choices:
        return f"Compare it with a word, as in '… is {_rarest(scope, expr)}'."
    return ""


def _for_a_number(expr: Expr) -> str:
    if isinstance(expr, typed.Apply) and expr.primitive is FROM_TO:
        return "To get one of these numbers, use a 'choose' or a 'lot' step."
    if expr.type.kind == "word":
        return next(filter(None, map(decimal_comma_hint, sorted(map(str, expr.type.choices)))), "")
    if not (parts := _list_and_member(expr)):
        return "Write count(…) for how many they are." * (expr.type.element == PLAYER != expr.type)
    items, name = parts
    if isinstance(expr, typed.FlatMap):
        return (
            f"For all of them together, write count({items}.{name}). "
            f"To test each, write any({items} where count({name}) > …)."
        )
    is_of_pieces = isinstance(expr, typed.Map) and expr.local.type.kind == "piece"
    top = f" For the top one's, write top({items}).{name}." * is_of_pieces
    return (
        f"For their total, write sum({items} by {name}). "
        f"To test each, write any({items} where {name} > …).{top}"
    )


def _list_and_member(expr: Expr) -> tuple[str, str] | None:
    """Of a list that is written like `hand.suit`: 'hand' and 'suit'."""
    tree = expr.written.tree if expr.written else None
    if not (tree and tree.kind == "member" and isinstance(expr, typed.Map | typed.FlatMap)):
        return None
    return tree.parts[0].text if tree.parts[0].kind == "name" else "…", tree.text


def test_meant_by(scope: Scope, expr: Expr) -> str:
    """For a list of values such as `hand.suit`, a test of them: 'hand where suit is hearts'."""
    if not (isinstance(expr, typed.Map) and (parts := _list_and_member(expr))):
        return ""
    (items, name), kind = parts, expr.body.type
    if kind.kind == "word" and kind.choices:
        return f"{items} where {name} is {_rarest(scope, expr.body)}"
    tests = {TRUTH: name, NUMBER: f"{name} > 0"}
    return f"{items} where {tests[kind]}" if kind in tests else ""


def _rarest(scope: Scope, word: Expr) -> str:
    """Of the values that it can have, the one that a rule is most likely to look for."""
    name = word.name if isinstance(word, typed.Attribute) else ""
    counts: Counter[object] = Counter()
    for face in scope.catalog.faces:
        counts[face.attributes.get(name)] += face.count + (name in face.by_default)
    value = str(min(sorted(word.type.choices, key=str), key=counts.__getitem__))
    return value if re.fullmatch(r"\w+", value) else f'"{value}"'
