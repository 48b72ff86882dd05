"""The stream of chance of real games. runtime/core/chance.py says what it must give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from ....runtime.core import chance as runtime
from ....runtime.core.subset import inlined
from ..values import LOW
from .instructions import (
    Instruction,
    leading_zeros,
    load8,
    load32,
    replaces,
    store8,
    unsigned_less,
    unsigned_quotient,
    unsigned_remainder,
    unsigned_shift,
)
from .memory import data_of, new_list, set_length

T = TypeVar("T")
_permute = Instruction[int]("{0.text} call $keccak")
# SHAKE128 has 25 lanes of 64 bits, and gives 21 of them between permutations.
_LANES, _RATE = 25, 21
_LONGEST_SPAN = 1 << 28
_BOTS, _SLASH, _ZERO = tuple(b" bots"), ord("/"), ord("0")


@dataclass
class _Hash:
    key: Sequence[int]
    counter: int
    lanes: list[int]
    # How many lanes have been given since the last permutation.
    given: int

    def restart(self) -> None:
        self.counter += 1
        for lane in range(_LANES):
            self.lanes[lane] = 0
        start = data_of(self.lanes)
        for offset, byte in enumerate(self.key):
            store8(start + offset, byte)
        store8(start + len(self.key), _SLASH)
        store8(_write_digits(start + len(self.key) + 1, self.counter, 1), 0x1F)
        store8(start + 8 * _RATE - 1, 0x80)
        self.given = _RATE

    @inlined
    def number(self) -> int:
        if self.given == _RATE:
            _permute(data_of(self.lanes))
            self.given = 0
        self.given += 1
        return self.lanes[self.given - 1]


def _write_digits(start: int, number: int, fewest: int) -> int:
    """Gives the address after them."""
    count, power = 1, 10
    while count < fewest or power <= number:
        count, power = count + 1, power * 10
    for address in range(start + count - 1, start - 1, -1):
        store8(address, _ZERO + unsigned_remainder(number, 10))
        number = unsigned_quotient(number, 10)
    return start + count


def _new_hash(key: Sequence[int]) -> _Hash:
    lanes: list[int] = new_list(_LANES)
    set_length(lanes, _LANES)
    return _Hash(key, 0, lanes, 0)


@replaces(runtime.Chance)
@dataclass
class Chance(runtime.Chance):
    stream: _Hash
    # The pool in 32-bit digits, the lowest first, without any 0 at its end.
    digits: list[int]
    # The lowest part of the pool is split off, so that one long division serves several dice.
    # The whole pool is then `digits * span + spare`.
    span: int
    spare: int

    def below(self, limit: int) -> int:
        if self.span == 1 or unsigned_remainder(self.span, limit):
            self._split_off(limit)
        self.span, spare = unsigned_quotient(self.span, limit), self.spare
        self.spare = unsigned_quotient(spare, limit)
        return spare - self.spare * limit

    def _split_off(self, limit: int) -> None:
        """Makes `span` a power of the limit."""
        digits, carry = self.digits, self.spare
        for place in range(len(digits) if self.span > 1 else 0):
            carry += digits[place] * self.span
            digits[place], carry = carry & LOW, carry >> 32
        if carry:
            set_length(digits, len(digits) + 1)
            digits[len(digits) - 1] = carry
        if len(digits) < 3 or (len(digits) == 3 and digits[2] < 1 << 16):
            self.stream.restart()
            self.stream.number()
            set_length(digits, 10)
            for place in range(10):
                digits[place] = load32(data_of(self.stream.lanes) + 4 * place)
        span = limit
        if len(digits) > 4 and 1 < limit < _LONGEST_SPAN:
            while span * limit < _LONGEST_SPAN:  # so much is left that the pool cannot run low
                span *= limit
        rest = 0
        for place in range(len(digits) - 1, -1, -1):
            part = rest << 32 | digits[place] & LOW
            digits[place] = unsigned_quotient(part, span)
            rest = part - digits[place] * span
        while digits and not digits[-1]:
            set_length(digits, len(digits) - 1)
        self.span, self.spare = span, rest

    def mix(self, items: list[T]) -> None:
        """The keys are spread evenly, so their top bits nearly sort them."""
        self.stream.restart()
        keys = [self.stream.number() for _ in items]
        shift = leading_zeros(len(items) | 1) - 1
        starts = [0 for _ in range((1 << 64 - shift) + 1)]
        for key in keys:
            starts[unsigned_shift(key, shift) + 1] += 1
        for bucket in range(1, len(starts)):
            starts[bucket] += starts[bucket - 1]
        in_order = keys[:]
        for key, item in zip(keys, items[:], strict=True):
            place = starts[unsigned_shift(key, shift)]
            starts[unsigned_shift(key, shift)] = place + 1
            in_order[place], items[place] = key, item
        for index in range(1, len(items)):
            place, key, item = index, in_order[index], items[index]
            while place and unsigned_less(key, in_order[place - 1]):
                in_order[place], items[place] = in_order[place - 1], items[place - 1]
                place -= 1
            in_order[place], items[place] = key, item


@replaces(runtime.Draws)
@dataclass
class Draws:
    stream: _Hash

    @inlined
    def below(self, move_number: int, limit: int) -> int:
        """It must be asked of each move in turn."""
        if move_number % runtime.DRAWS_AT_ONCE == 0:
            self.stream.restart()
        return unsigned_remainder(self.stream.number(), limit)


@replaces(runtime.luck_of)
def luck_of(run: Sequence[int], number: int) -> tuple[Chance, Draws]:
    is_first_run = len(run) == 1 and run[0] == _ZERO
    text = data_of(new_list(2))
    end = _write_digits(text, number, 1 if is_first_run else runtime.GAME_DIGITS)
    seed = [load8(address) for address in range(text, end)]
    seed = seed if is_first_run else [*run, *seed]
    return Chance(_new_hash(seed), new_list(10), 1, 0), Draws(_new_hash([*seed, *_BOTS]))


@replaces(runtime.reseed)
def reseed(chance: Chance, seed: list[int]) -> None:
    chance.stream.key, chance.stream.counter = seed, 0
    chance.digits.clear()
    chance.span, chance.spare = 1, 0
