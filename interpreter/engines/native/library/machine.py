"""Running the rules, tidying memory between moves, and calling Python."""

from typing import Any

from ....runtime.core import faults, limits, running
from ....runtime.core.machine import Frame, Machine
from ....runtime.core.moves import Move
from ....runtime.core.numbers import Number
from ....runtime.core.subset import inlined
from ..values import APPLIED_AT, FAULT, FIRST_OBJECT, LIST, PASSED_AT, STOP, TOP_AT
from . import lists
from .instructions import Instruction, as_value, bits, give_up, load, load8, replaces, store, store8
from .memory import ROOM, floor, moved, set_tidy_at, set_top, tidy_at, top

_python = Instruction[None]("call $python", None)
_effort = Instruction[int]("global.get $effort")
_set_effort = Instruction[None]("{0.text} global.set $effort", None)
_large_sums = Instruction[int]("global.get $large_sums")
_set_large_sums = Instruction[None]("{0.text} global.set $large_sums", None)
_begin = Instruction[int]("call $begin")
_resume = Instruction[int]("{0.text} call $resume")
_list_moves = Instruction[tuple[Move, ...]]("{0.text} call $list_moves", tuple[Move, ...])
_score = Instruction[Number]("{0.text} call $score", Number)
_points = Instruction[tuple[Number, ...]]("{0.text} call $points", tuple[Number, ...])
_tie_breaks = Instruction[tuple[Number, ...]]("{0.text} call $tie_breaks", tuple[Number, ...])
_wins = Instruction[int]("{0.text} call $wins")
_measures = Instruction[tuple[Number, ...]]("call $measures", tuple[Number, ...])
_rating = Instruction[tuple[int, Number]](
    "{0.text} {1.text} {2.text} call $rating", tuple[int, Number]
)
_advice = Instruction[tuple[int, Number]](
    "{0.text} {1.text} {2.text} call $advice", tuple[int, Number]
)
_preview = Instruction[Any]("{0.text} {1.text} {2.text} call $preview", Any)
_term = Instruction[Any]("{0.text} {1.text} {2.text} call $term", Any)
# After so much work, Python gets a chance to notice Ctrl-C.
_BETWEEN_POLLS, _A_DECISION = 50_000_000, 200
# Between polls. With more, the calls to Python take longer than it would take to play.
MOST_LARGE_SUMS = 10_000


def in_python(function: Any, arguments: Any) -> Any:
    return _in_python(bits((function, arguments)))


def with_large_numbers(function: Any, arguments: Any) -> Any:
    """The count outlasts a job, so once it is spent, later jobs give up at once."""
    _set_large_sums(_large_sums() + 1)
    if _large_sums() > MOST_LARGE_SUMS:
        give_up()
    return in_python(function, arguments)


def _in_python(call: int) -> Any:
    store(TOP_AT, top())
    store(PASSED_AT, call)
    _python()
    result = as_value(load(PASSED_AT))
    set_top(load(TOP_AT))
    if bits(result) == STOP:
        give_up()
    if bits(result) == FAULT:
        raise faults.nothing()
    return result


@replaces(running.renew_budget)
@inlined
def renew_budget(machine: Machine) -> None:
    _set_effort(_effort() + limits.WORK + _A_DECISION - machine.work_left)
    machine.work_left = limits.WORK
    if _effort() > _BETWEEN_POLLS:
        _set_effort(0)
        _set_large_sums(0)
        in_python(int, ())


@replaces(running.begin)
def begin(machine: Machine) -> None:
    _begin()


@replaces(running.resume)
@inlined
def resume(machine: Machine, move: Move) -> None:
    _resume(move)
    if top() > tidy_at():
        _tidy(machine)


def _tidy(machine: Machine) -> None:
    """Copies what the machine still holds to above the rest, and then down to the floor."""
    above = top()
    _move_all(machine, floor())
    size = top() - above
    set_top(floor())
    _move_all(machine, above)
    set_tidy_at(top() + ROOM + 4 * size)


def _move_all(machine: Machine, start: int) -> None:
    for slot, value in enumerate(machine.slots):
        machine.slots[slot] = moved(value, start)
    machine.frame = moved(as_value(machine.frame), start)
    machine.stack = moved(as_value(machine.stack), start)
    machine.legal = moved(as_value(machine.legal), start)
    machine.sealed = moved(as_value(machine.sealed), start)


@inlined
def _own_stack(machine: Machine) -> list[Frame]:
    """One that has been kept may be a position's, and the rest can be changed in place."""
    if bits(machine.stack) < floor():
        machine.stack = as_value(lists.with_room(machine.stack, 4))
    stack: list[Frame] = as_value(machine.stack)
    return stack


def push_frame(machine: Machine, frame: Frame) -> None:
    _own_stack(machine).append(frame)


def pop_frame(machine: Machine) -> None:
    machine.frame = _own_stack(machine).pop()


def frozen(items: Any, zones_end: int) -> Any:
    """Of all the lists that the rules handle, only a zone's own ever changes."""
    return as_value(lists.copied(items)) if bits(items) < LIST + zones_end else items


@replaces(running.list_moves)
def list_moves(machine: Machine, seat: int) -> tuple[Move, ...]:
    return _list_moves(seat)


@replaces(running.score_of)
def score_of(machine: Machine, seat: int) -> Number:
    return _score(seat)


@replaces(running.points_of)
def points_of(machine: Machine, seat: int) -> tuple[Number, ...]:
    return _points(seat)


@replaces(running.tie_breaks_of)
def tie_breaks_of(machine: Machine, seat: int) -> tuple[Number, ...]:
    return _tie_breaks(seat)


@replaces(running.has_won)
def has_won(machine: Machine, seat: int) -> bool:
    return _wins(seat) != 0


@replaces(running.measures_of)
def measures_of(machine: Machine) -> tuple[Number, ...]:
    return _measures()


@replaces(running.rating_of)
def rating_of(machine: Machine, strategy: int, seat: int, move: Move) -> tuple[int, Number]:
    return _rating(strategy, seat, move)


@replaces(running.term_of)
def term_of(machine: Machine, term: int, seat: int, piece: int) -> Any:
    return _term(term, seat, piece)


@replaces(running.advice_on)
def advice_on(machine: Machine, seat: int, move: Move) -> tuple[int, Number]:
    return _advice(0, seat, move)


@replaces(running.preview)
def preview(machine: Machine, form: int, seat: int, move: Move) -> None:
    _preview(form, seat, move)


@replaces(running.note_rule)
def note_rule(machine: Machine, name: str) -> None:
    store8(APPLIED_AT + bits(name) - FIRST_OBJECT, 1)


@replaces(running.was_applied)
def was_applied(machine: Machine, name: str) -> bool:
    return load8(APPLIED_AT + bits(name) - FIRST_OBJECT) != 0
