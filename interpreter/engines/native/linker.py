"""Makes one module of a function in the subset, with all of a game's rules that it can reach."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from ...lower import ir
from ...lower.program import Lowered
from ...runtime.core import limits
from ...runtime.core.machine import Program
from ...runtime.core.subset import Entry
from ..patterns import size_of
from .code import Code, item_of, whole
from .function import Function
from .keccak import keccak_function
from .module import MACHINE, Module
from .printer.ops import procedure_name, segment_name
from .simd import SIMD_FUNCTIONS
from .subset.sources import source_of
from .subset.statements import Translator
from .types import Type
from .values import KEPT_AT, PASSED_AT, TOP_AT

# In operations. For more, the time that inlining adds to compiling is not worth it.
_SMALL_GAME = 2_000
START = "start"


class Linked(NamedTuple):
    text: str
    module: Module
    # Of each function that it exports.
    results: dict[str, Type]


def link(program: Program, lowered: Lowered, entry: Entry) -> Linked:
    """Each export is passed the tuple of its arguments, after the machine and any state."""
    module = Module(program, entry, _size_of_all(lowered) <= _SMALL_GAME)
    waiting = [segment for segment in lowered.segments if segment.decision is not None]

    def resume(name: str) -> str:
        kept = [segment for segment in lowered.segments if segment.is_kept]
        return _by_frame(name, {s.number: segment_name(module, s) for s in kept})

    def list_moves(name: str) -> str:
        listers = {s.number: lowered.decisions[s.decision or 0].procedure for s in waiting}
        return _by_frame(name, {n: procedure_name(module, p) for n, p in listers.items()})

    def begin(name: str) -> str:
        return f"(func {name} (result i64) return_call {segment_name(module, lowered.segments[0])})"

    module.named = {
        "$begin": begin,
        "$resume": resume,
        "$list_moves": list_moves,
        "$score": partial(_alias, module, lowered.score),
        "$points": partial(_alias, module, lowered.points),
        "$tie_breaks": partial(_alias, module, lowered.tie_breaks),
        "$wins": partial(_alias, module, lowered.wins),
        "$measures": partial(_alias, module, lowered.measures),
        "$rating": partial(_alias, module, lowered.rating),
        "$term": lambda name: _alias(module, lowered.terms()[0], name),
        "$advice": lambda name: _alias(module, lowered.terms()[1], name),
        "$preview": lambda name: _alias(module, lowered.terms()[2], name),
        "$keccak": partial(keccak_function, module),
        **SIMD_FUNCTIONS,
    }
    exports = {START: entry.function} | {f"later_{f.__name__}": f for f in entry.later}
    results = {}
    for title, function in exports.items():
        module.function((entry, title), title, partial(_export, module, function, title))
        results[title] = module.hints.type_of(source_of(function).hints["return"])
    return Linked(module.text(), module, results)


def _size_of_all(lowered: Lowered) -> int:
    bodies = [part.body for part in lowered.procedures] + [part.body for part in lowered.segments]
    return sum(map(size_of, bodies))


def _alias(module: Module, procedure: ir.Procedure, name: str) -> str:
    callee, count = procedure_name(module, procedure), len(procedure.parameters)
    passed = " ".join(f"local.get {index}" for index in range(count))
    return f"(func {name} {'(param i64) ' * count}(result i64) {passed} return_call {callee})"


def _by_frame(name: str, callees: dict[int, str]) -> str:
    """A function that passes its argument on to the one for the frame's segment."""
    places = {number: place for place, number in enumerate(callees)}
    labels = [places.get(number, len(places)) for number in range(max(places, default=0) + 1)]
    return "\n".join(
        [
            f"(func {name} (param i64) (result i64) {'block ' * (len(places) + 1)}",
            "global.get $frame i32.wrap_i64 i32.load offset=16",
            f"br_table {' '.join(map(str, labels))} {len(places)} end",
            *(f"local.get 0 return_call {callee} end" for callee in callees.values()),
            "unreachable)",
        ]
    )


def _export(module: Module, called: Callable[..., Any], title: str, name: str) -> str:
    function, source = Function(name), source_of(called)
    kinds = [module.hints.type_of(source.hints[p]) for p in source.parameters[1:]]
    kept = [] if title == START else [Code(f"i32.const {KEPT_AT} i64.load", kinds.pop(0))]
    passed = Code(f"i32.const {PASSED_AT} i64.load", Type("tuple", tuple(kinds)))
    start, given = function.hold(passed)
    arguments = [item_of(given, whole(index)) for index in range(len(kinds))]
    call = Translator(module, function).invoke(called, [MACHINE, *kept, *arguments])
    top = f"i32.const {TOP_AT} i64.load"
    body = function.finish(f"{start} {call.text} return")
    return f"""{body} (func (export "{title}")
        {top} global.set $top {top} global.set $floor
        i64.const {limits.WORK} global.set $work_left i64.const 0 global.set $calls
        i32.const {PASSED_AT} call {name} i64.store
        i32.const {TOP_AT} global.get $top i64.store)"""
