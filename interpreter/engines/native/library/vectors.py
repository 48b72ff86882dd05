"""Vectors. They lie as a list does, with two floats in each item. simd.py does the arithmetic."""

from ....runtime.core import vectors as runtime
from ....runtime.core.subset import inlined
from ....runtime.core.vectors import WIDTH, Vectors
from ..simd import ROW_BYTES
from ..values import CACHE_LINE
from .instructions import Instruction, as_value, count_ones, replaces, trailing_zeros, zero_bytes
from .memory import data_of, new_list, reserve, set_data, set_length

_LISTED = "{0.low} {1.low} {2.low} {3.low} {4.low}"
_gather = Instruction[None](f"{_LISTED} call $gather", None)
_scatter = Instruction[None](f"{_LISTED} call $scatter", None)
_add_row = Instruction[None]("{0.low} {1.low} {2.text} f64.reinterpret_i64 call $add_row", None)
_clear_row = Instruction[None]("{0.low} call $clear_row", None)
_dot = Instruction[float]("{0.low} {1.low} call $dot i64.reinterpret_f64", float)
_keep = Instruction[None]("{0.low} {1.low} {2.low} call $keep_where_positive", None)
_positive_places = Instruction[int]("{0.low} call $positive_places")
_load = Instruction[float]("{0.low} f32.load f64.promote_f32 i64.reinterpret_f64", float)
_store = Instruction[None]("{0.low} {1.text} f64.reinterpret_i64 f32.demote_f64 f32.store", None)


def _at(vectors: Vectors, row: int) -> int:
    return data_of(vectors) + ROW_BYTES * row


@replaces(runtime.new_vectors)
def new_vectors(rows: int) -> Vectors:
    made: list[int] = new_list((ROW_BYTES * rows + CACHE_LINE) // 8)
    set_data(made, data_of(made) + CACHE_LINE - 1 & -CACHE_LINE)
    set_length(made, ROW_BYTES * rows // 8)
    zero_bytes(data_of(made), ROW_BYTES * rows)
    vectors: Vectors = as_value(made)
    return vectors


@replaces(runtime.count_rows)
def count_rows(vectors: Vectors) -> int:
    return len(vectors) // (WIDTH // 2)


@replaces(runtime.number_at)
def number_at(vectors: Vectors, index: int) -> float:
    return _load(data_of(vectors) + 4 * index)


@replaces(runtime.set_number)
def set_number(vectors: Vectors, index: int, number: float) -> None:
    _store(data_of(vectors) + 4 * index, number)


@replaces(runtime.clear_row)
def clear_row(vectors: Vectors, row: int) -> None:
    _clear_row(_at(vectors, row))


@replaces(runtime.add_row)
def add_row(target: Vectors, into: int, source: Vectors, row: int, scale: float) -> None:
    _add_row(_at(target, into), _at(source, row), scale)


@replaces(runtime.gather)
@inlined
def gather(
    target: Vectors,
    into: int,
    source: Vectors,
    rows: list[int],
    scales: list[float],
    start: int,
    stop: int,
) -> None:
    listed, scaled = data_of(rows) + 8 * start, data_of(scales) + 8 * start
    _gather(_at(target, into), data_of(source), listed, scaled, 8 * (stop - start))


@replaces(runtime.scatter)
@inlined
def scatter(
    source: Vectors,
    row: int,
    target: Vectors,
    rows: list[int],
    scales: list[float],
    start: int,
    stop: int,
) -> None:
    listed, scaled = data_of(rows) + 8 * start, data_of(scales) + 8 * start
    _scatter(_at(source, row), data_of(target), listed, scaled, 8 * (stop - start))


@replaces(runtime.dot)
def dot(one: Vectors, row: int, other: Vectors, other_row: int) -> float:
    return _dot(_at(one, row), _at(other, other_row))


@replaces(runtime.keep_where_positive)
def keep_where_positive(
    target: Vectors, into: int, source: Vectors, row: int, gates: Vectors, gate: int
) -> None:
    _keep(_at(target, into), _at(source, row), _at(gates, gate))


@replaces(runtime.list_positive)
def list_positive(
    vectors: Vectors, row: int, first: int, rows: list[int], scales: list[float]
) -> None:
    address, start = _at(vectors, row), len(rows)
    places = _positive_places(address)
    stop = start + count_ones(places)
    reserve(rows, stop)
    reserve(scales, stop)
    set_length(rows, stop)
    set_length(scales, stop)
    for index in range(start, stop):
        rows[index] = first + trailing_zeros(places)
        scales[index] = _load(address + 4 * trailing_zeros(places))
        places &= places - 1
