"""The few operations on vectors that a neural network needs.

These plain versions say what each does. The native engine has its own, which work on four numbers
at once. Both round every step to 32 bits in the same order, so they give the same on any machine.
"""

from array import array
from collections.abc import Iterable, Sequence
from operator import add, mul
from typing import TYPE_CHECKING, Any, Self, cast

# The numbers in a row, and how many of them native code adds up side by side in a dot product.
WIDTH, LANES = 32, 16

if TYPE_CHECKING:
    _Floats = array[float]
else:
    _Floats = array


class Vectors(_Floats):
    """Rows of 32-bit floats, one after another."""

    def __new__(cls, numbers: Iterable[float] | bytes = ()) -> Self:
        return cast(Self, super().__new__(cls, "f", numbers))

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return Vectors, (self.tobytes(),)


def new_vectors(rows: int) -> Vectors:
    """All zeros."""
    return Vectors(bytes(4 * WIDTH * rows))


def count_rows(vectors: Vectors) -> int:
    return len(vectors) // WIDTH


def number_at(vectors: Vectors, index: int) -> float:
    """The index runs on through all the rows."""
    return vectors[index]


def set_number(vectors: Vectors, index: int, number: float) -> None:
    vectors[index] = number


def _row(vectors: Vectors, row: int) -> Sequence[float]:
    return vectors[row * WIDTH : (row + 1) * WIDTH]


def _set_row(vectors: Vectors, row: int, numbers: Iterable[float]) -> None:
    vectors[row * WIDTH : (row + 1) * WIDTH] = Vectors(numbers)


def _scaled(numbers: Iterable[float], scale: float) -> Vectors:
    return Vectors(map(Vectors([scale])[0].__mul__, numbers))


def clear_row(vectors: Vectors, row: int) -> None:
    _set_row(vectors, row, bytes(4 * WIDTH))


def add_row(target: Vectors, into: int, source: Vectors, row: int, scale: float) -> None:
    _set_row(target, into, map(add, _row(target, into), _scaled(_row(source, row), scale)))


def gather(
    target: Vectors,
    into: int,
    source: Vectors,
    rows: list[int],
    scales: list[float],
    start: int,
    stop: int,
) -> None:
    """Sets a row to the sum of the rows that are listed from `start` to `stop`, each scaled."""
    clear_row(target, into)
    for index in range(start, stop):
        add_row(target, into, source, rows[index], scales[index])


def scatter(
    source: Vectors,
    row: int,
    target: Vectors,
    rows: list[int],
    scales: list[float],
    start: int,
    stop: int,
) -> None:
    """The reverse of `gather`: adds one row, scaled, to each of those that are listed."""
    for index in range(start, stop):
        add_row(target, rows[index], source, row, scales[index])


def dot(one: Vectors, row: int, other: Vectors, other_row: int) -> float:
    products = Vectors(map(mul, _row(one, row), _row(other, other_row)))
    sums = Vectors(products[:LANES])
    for start in range(LANES, WIDTH, LANES):
        sums = Vectors(map(add, sums, products[start : start + LANES]))
    while len(sums) > 1:
        sums = Vectors(map(add, sums[: len(sums) // 2], sums[len(sums) // 2 :]))
    return sums[0]


def keep_where_positive(
    target: Vectors, into: int, source: Vectors, row: int, gates: Vectors, gate: int
) -> None:
    """Copies a row, with 0 wherever the gate's row is not above 0."""
    pairs = zip(_row(source, row), _row(gates, gate), strict=True)
    _set_row(target, into, [number if opening > 0 else 0.0 for number, opening in pairs])


def list_positive(
    vectors: Vectors, row: int, first: int, rows: list[int], scales: list[float]
) -> None:
    """Appends each of a row's numbers that is above 0, and its place counted from `first`."""
    for place, number in enumerate(_row(vectors, row), first):
        if number > 0:
            rows.append(place)
            scales.append(number)
