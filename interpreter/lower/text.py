"""Prints the lowered form for people."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, assert_never

from ..runtime.core.machine import Site
from ..runtime.core.moves import Move, MoveTable
from ..typed.span import Span
from . import ir
from .inference import FRACTION, HOLES, NOTHING

_LONGEST_CONSTANT = 8


def lowered_text(procedures: Iterable[ir.Procedure], whole: bool = False) -> str:
    """Unless it is `whole`, long constants are cut short."""
    return "\n\n".join("\n".join(_Printer(whole).procedure(p)) for p in procedures) + "\n"


def _type(register: ir.Register) -> str:
    kind, depth = register.shape
    if kind == "number":
        kind = "fraction" if register.traits & FRACTION else "whole"
    kind += "?" * bool(register.traits & (HOLES if depth else NOTHING))
    return "[" * depth + kind + "]" * depth


def _constant(value: Any, whole: bool = False) -> str:
    if isinstance(value, Site):
        return f"site({_constant(value.span)})"
    if isinstance(value, Span):
        return f"line {value.place.line}"
    if isinstance(value, MoveTable):
        return f"moves({value.prefix[0]})"
    if isinstance(value, Move):
        return f"move({value.action})"
    if isinstance(value, tuple | list | range | frozenset | dict):
        items = sorted(value, key=str) if isinstance(value, frozenset) else list(value)
        shown = [_constant(item, whole) for item in items[: None if whole else _LONGEST_CONSTANT]]
        return f"[{', '.join(shown + ['…'] * (len(shown) < len(items)))}]"
    if value is None or isinstance(value, bool):
        return {None: "nothing", True: "true", False: "false"}[value]
    return repr(value) if isinstance(value, str) else str(value)


class _Printer:
    def __init__(self, whole: bool) -> None:
        self._whole = whole
        self._names: dict[ir.Register, str] = {}
        self._uses: Counter[str] = Counter()

    def procedure(self, procedure: ir.Procedure) -> Iterator[str]:
        yield f"{procedure.name}({self._declared(procedure.parameters)}):"
        yield from self._ops(procedure.body)
        for segment in procedure.segments:
            given = [*segment.results, *([segment.move] if segment.move else [])]
            more = f" given {self._declared(given)}" * bool(given)
            yield f"  @{segment.number}({self._values(segment.saved)}){more}:"
            yield from (f"  {line}" for line in self._ops(segment.body))

    def _declared(self, registers: Iterable[ir.Register]) -> str:
        return ", ".join(f"{self._value(register)}: {_type(register)}" for register in registers)

    def _ops(self, ops: list[ir.Op]) -> Iterator[str]:
        return (f"  {line}" for op in ops for line in self._op(op))

    def _op(self, op: ir.Op) -> Iterator[str]:
        value, values = self._value, self._values
        match op:
            case ir.Set():
                yield f"{self._declared([op.target])} = {value(op.value)}"
            case ir.Store():
                yield f"slot[{value(op.slot)}] = {value(op.value)}"
            case ir.NewList():
                yield f"{self._declared([op.target])} = []"
            case ir.Append():
                yield f"append{' each of' * op.each} {value(op.value)} to {value(op.target)}"
            case ir.Do():
                yield value(op.call)
            case ir.Check():
                yield f"check {value(op.condition)}, or {value(op.fault)}"
            case ir.Charge():
                yield f"charge {op.work}" + (f" × {value(op.times)}" if op.times else "")
            case ir.Nest():
                yield f"depth {op.levels:+}"
            case ir.Observe():
                result = f"{value(op.result)} = " if op.result else ""
                yield f"{result}observe {op.method.__name__}({values(op.arguments)})"
            case ir.If():
                yield f"if {value(op.condition)}:"
                yield from self._ops(op.then)
                yield from ["else:", *self._ops(op.otherwise)] if op.otherwise else []
            case ir.Each():
                yield f"for {self._declared([op.item])} in {value(op.items)}:"
                yield from self._ops(op.body)
            case ir.Loop():
                yield from ["loop:", *self._ops(op.body)]
            case ir.Break():
                yield "break"
            case ir.Call():
                yield f"{self._declared([op.result])} = {op.procedure.name}({values(op.arguments)})"
            case ir.Return():
                yield f"return {value(op.value)}"
            case ir.Jump():
                yield f"go to @{op.segment.number}"
            case ir.Enter():
                yield f"enter {op.procedure.name}({values(op.arguments)}), then @{op.then.number}"
            case ir.Leave():
                yield f"leave {values(op.results)}".rstrip()
            case ir.Wait():
                yield f"wait for {value(op.player)} among {value(op.moves)}, then @{op.then.number}"
            case ir.Finish():
                yield "finish"
            case ir.Block() | ir.Exit() | ir.Run() | ir.Decide():
                raise AssertionError("a procedure is split before it is printed")
            case _:
                assert_never(op)

    def _values(self, values: Iterable[ir.Value]) -> str:
        return ", ".join(map(self._value, values))

    def _operand(self, value: ir.Value) -> str:
        loose = isinstance(value, ir.Binary | ir.Select | ir.Not | ir.IsNothing | ir.Within)
        return f"({self._value(value)})" if loose else self._value(value)

    def _value(self, value: ir.Value) -> str:
        text, operand = self._value, self._operand
        match value:
            case ir.Register():
                if value not in self._names:
                    name = value.name or "t"
                    self._uses[name] += 1
                    self._names[value] = name + f"'{self._uses[name]}" * (self._uses[name] > 1)
                return self._names[value]
            case ir.Const():
                return _constant(value.value, self._whole)
            case ir.Slot():
                return f"slot[{text(value.number)}]"
            case ir.Contents():
                return f"zone[{text(value.zone)}]"
            case ir.ZoneOf():
                return f"zone_of({text(value.piece)})"
            case ir.Item():
                return f"{operand(value.items)}[{text(value.key)}]"
            case ir.Length() | ir.Filled() | ir.Frozen():
                return f"{type(value).__name__.lower()}({text(value.items)})"
            case ir.Binary():
                return f"{operand(value.left)} {value.sign} {operand(value.right)}"
            case ir.Not():
                return f"not {operand(value.condition)}"
            case ir.IsNothing():
                return f"{operand(value.value)} is nothing"
            case ir.Within():
                return f"{operand(value.number)} within {value.limit:.0e}"
            case ir.Select():
                parts = map(operand, (value.condition, value.then, value.otherwise))
                return "if {} then {} else {}".format(*parts)
            case ir.Pack():
                return f"[{self._values(value.items)}]"
            case ir.Apply():
                return f"{value.body.__name__}({self._values(value.arguments)})"
            case _:
                assert_never(value)
