"""Goes by several keys, or by a key that is a list, as a dictionary orders words."""

from collections.abc import Sequence
from dataclasses import replace

from ..language.expressions import build
from ..language.expressions.call import Call
from ..runtime.core.lists import order_of
from ..runtime.core.numbers import Number
from ..typed.expressions import Expr, Map
from ..typed.primitives import Primitive
from ..typed.types import NUMBER, NUMBERS, list_of

MOST_KEYS = 8
_BITS, _DIGITS = 6, 7
_BASE = 1 << _BITS


def _packed(ranks: Sequence[Number], keys: Sequence[Sequence[Number]]) -> list[int]:
    """With each key as digits after its rank, which needs no sorting. Empty if any does not fit."""
    digits = max([len(key) for key in keys], default=0)
    packed: list[int] = []
    for rank, key in zip(ranks, keys, strict=True):
        if digits > _DIGITS or type(rank) is not int or not 0 <= rank < _BASE:
            return []
        number: int = rank
        for part in key:
            if type(part) is not int or not 0 <= part < _BASE - 1:
                return []
            digit: int = part
            number = number * _BASE + digit + 1
        packed.append(number << _BITS * (digits - len(key)))
    return packed


def refined_ranks(ranks: Sequence[Number], keys: Sequence[Sequence[Number]]) -> list[int]:
    """Ranks in the same order as these, with their ties settled by the keys."""
    packed = _packed(ranks, keys)
    if packed:
        return packed
    both = [(rank, *key) for rank, key in zip(ranks, keys, strict=True)]
    order, refined = order_of(both), [0] * len(both)
    for place in range(1, len(order)):
        is_higher = both[order[place - 1]] < both[order[place]]
        refined[order[place]] = refined[order[place - 1]] + is_higher
    return refined


def ranking_keys(call: Call, items: Expr) -> Expr:
    """One number for each item, which puts them in the order that all the keys do."""
    trees = [call.tree.parts[0].parts[1], *call.tree.parts[1:]]
    columns: list[Map] = [call.keys_of(items, tree, NUMBER, lists=True) for tree in trees]
    if columns[0].body.type.kind == "list":
        ranks: Expr = build.mapped(items, lambda _: build.constant(0, call.span))
    else:
        ranks = build.present(columns.pop(0), unless_alone=True)
    for column in columns:
        key = build.as_list(build.present(column.body))
        keys = replace(column, type=list_of(NUMBERS), body=key)
        ranks = build.apply(Primitive(refined_ranks, gives_whole=True), NUMBERS, ranks, keys)
    return ranks
