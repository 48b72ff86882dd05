"""Translated Python gives what Python itself does."""

import math
from bisect import insort
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product
from random import Random
from typing import Any

import pytest

from interpreter.builtins.groups import sums
from interpreter.engines.native import library
from interpreter.engines.native.subset.sources import OutsideSubset
from interpreter.runtime.core import limits, numbers
from interpreter.runtime.core.chance import Chance, digits_of, luck_of
from interpreter.runtime.core.lists import distinct, order_of, same_items, without
from interpreter.runtime.core.machine import Machine
from interpreter.runtime.core.numbers import Number
from interpreter.runtime.core.running import renew_budget
from interpreter.runtime.core.subset import FAULTS, Entry

from ..helpers import loaded
from ..random_rules import functions as evaluator
from .both import plain


def agree(function, cases, machine=None):
    native = loaded("kuhn-poker").program().natively(Entry(function, Chance))
    for case in cases:
        assert (case, plain(native(*case))) == (case, plain(function(machine, *case)))


def arithmetic(machine: Machine, a: Number, b: Number) -> object:
    found: list[Any] = [a < b, a <= b, a == b, max(a, b), math.floor(a), math.ceil(a)]
    for sign in range(5):
        try:
            if sign < 2:
                found.append(numbers.subtract(a, b) if sign else numbers.add(a, b))
            elif sign < 4:
                found.append(numbers.divide(a, b) if sign == 3 else numbers.multiply(a, b))
            else:
                found.append(numbers.remainder(a, b))
        except FAULTS:
            found.append("fails")
    return found


def as_float(machine: Machine, a: Number) -> float:
    return float(a)


def test_exact_numbers_on_both_sides_of_each_change_of_form(monkeypatch):
    monkeypatch.setattr(library.machine, "MOST_LARGE_SUMS", 10**9)
    wholes = [0, 1, 2, 7, 2**30 - 1, 2**30, 2**31 + 1, limits.NUMBER]
    parts = [
        Fraction(a, b) for a in wholes for b in (1, 2, 2**30 - 1, 2**30 + 1, limits.DENOMINATOR)
    ]
    values = [numbers.whole_if_it_is(sign * part) for part in set(parts) for sign in (1, -1)]
    agree(arithmetic, product(values, repeat=2))
    agree(as_float, [(value,) for value in values])


def collections(machine: Machine, items: Sequence[Any], others: Sequence[Any]) -> object:
    counts: dict[Any, int] = {}
    for item in items:
        counts[item] = counts.get(item, 0) + 1
    return (
        (distinct(items), without(items, others), same_items(items, others[::-1])),
        (order_of(items), sorted(others), list(counts.values()), len(set(others))),
        (items[2:], items[:-3], items[-40:5], [*items, *others]),
    )


@pytest.mark.parametrize(
    "item",
    [
        lambda rng: rng.randrange(5),
        lambda rng: rng.randrange(-200, 200),
        lambda rng: numbers.whole_if_it_is(Fraction(rng.randrange(40), 3)),
        lambda rng: tuple(rng.randrange(3) for _ in range(rng.randrange(4))),
    ],
)
def test_lists_dicts_and_sorting(item):
    rng = Random(1)
    lists = [[item(rng) for _ in range(size)] for size in (0, 1, 2, 4, 5, 8, 9, 16, 17, 65, 700)]
    agree(collections, product(lists, repeat=2))


def choices(machine: Machine, items: list[int], size: int) -> object:
    ordered = items[:]
    ordered.sort()
    insort(ordered, size)
    ways = list(combinations(items, size)), list(product(*[[1, 2], ordered, [3]]))
    return ordered, ways, math.comb(len(items), size)


def test_combinations_and_sorting_in_place():
    lists = [[], [5], [63, 0, 7], [64, 0, 7], [3, 1, 3, -2], list(range(9, 0, -1))]
    agree(choices, product(lists, range(6)))


def ways_to_add_up(machine: Machine, keys: Sequence[Number], total: Number) -> object:
    renew_budget(machine)
    return sums(machine, list(range(len(keys))), keys, total)


def test_sums_of_small_numbers_and_of_any_others():
    program, rng = loaded("kuhn-poker").program(), Random(1)
    native = program.natively(Entry(ways_to_add_up, Chance))
    lists = [[rng.randint(1, 10) for _ in range(size)] for size in (0, 1, 3, 6, 9, 14, 15)]
    lists += [[4, odd, 3, 1, 7] for odd in (0, -3, 30, 31, Fraction(1, 2))]
    for keys, total in product(lists, (-2, 0, 7, 30, 31, Fraction(15, 2))):
        expected = plain(evaluator.sums(range(len(keys)), keys, total))
        assert plain(ways_to_add_up(Machine.blank(program), keys, total)) == expected
        assert plain(native(keys, total)) == expected


def luck(machine: Machine, run: Sequence[int], number: int, size: int) -> object:
    chance, draws = luck_of(run, number)
    items = list(range(size))
    chance.mix(items)
    rolls = [chance.below(limit) for limit in range(1, 2 * size + 2)]
    # Many dice of one kind share a division natively, until another kind comes between them.
    rolls += [chance.below(6 if n % 17 else 4) for n in range(size)]
    rolls += [chance.below((2, 12, 1, 6, 3, 20_000)[n // 5 % 6]) for n in range(size)]
    chance.mix(items)
    return items, rolls, [draws.below(made, 50_000) for made in range(size)]


def test_real_chance_is_that_of_hashlib():
    runs = map(digits_of, (0, 1, 10**40))
    agree(luck, product(runs, (0, 42, 10**9 - 1), (0, 1, 21, 22, 52, 700)))


def with_a_set_comprehension(machine: Machine) -> int:
    return len({item for item in machine.at if item})


def with_a_function_that_has_no_twin(machine: Machine) -> int:
    return math.isqrt(machine.depth)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (with_a_set_comprehension, "with_a_set_comprehension cannot use: {item for"),
        (with_a_function_that_has_no_twin, "the native library has no .*isqrt"),
    ],
)
def test_what_is_outside_the_subset_is_named(function, message):
    with pytest.raises(OutsideSubset, match=message):
        agree(function, [])
