"""Liveness analysis: a segment's frame holds the registers that are read before they are set."""

from collections import defaultdict
from typing import Any

from . import ir

# A dict is a set that keeps its order, so that frames are laid out alike in every run.
_Registers = dict[ir.Register, None]


def lay_out_frames(procedure: ir.Procedure) -> None:
    scans = {segment: _Scan(segment) for segment in procedure.segments}
    partners = {r.secret: r for scan in scans.values() for r in scan.seen if r.secret}
    partners |= {r.secret: r for r in procedure.parameters if r.secret}
    partners |= {value: secret for secret, value in partners.items()}
    callers = defaultdict(list)
    for segment, scan in scans.items():
        for target, are_set in scan.jumps:
            callers[target].append((segment, are_set))
    live: dict[ir.Segment, _Registers] = {segment: {} for segment in scans}
    pending = [(segment, register) for segment, scan in scans.items() for register in scan.reads]
    for segment, register in pending:
        if register not in live[segment]:
            live[segment][register] = None
            pending += [
                (caller, register)
                for caller, are_set in callers[segment]
                if register not in are_set
            ]
            # A frame in the state holds a value together with its secret.
            if segment.is_kept and register in partners:
                pending.append((segment, partners[register]))
    for segment in procedure.segments:
        segment.saved = list(live[segment])
    procedure.segments[0].saved = procedure.parameters


class _Scan:
    """One segment: what it reads before setting it, and what is set at each of its jumps."""

    def __init__(self, segment: ir.Segment) -> None:
        self.reads: _Registers = {}
        self.seen: _Registers = {}
        self.jumps: list[tuple[ir.Segment, _AreSet]] = []
        self._ops(segment.body, _AreSet(None, {*segment.results, *filter(None, [segment.move])}))

    def _ops(self, ops: list[ir.Op], are_set: "_AreSet") -> bool:
        """False if no path goes on after them."""
        for op in ops:
            if isinstance(op, ir.If):
                self._read(op.condition, are_set)
                sides = [(inner, _AreSet(are_set, set())) for inner in (op.then, op.otherwise)]
                going_on = [side.own for inner, side in sides if self._ops(inner, side)]
                if not going_on:
                    return False
                are_set.own |= set.intersection(*going_on)
            elif isinstance(op, ir.Each):
                self._read(op.items, are_set)
                self.seen[op.item] = None
                self._ops(op.body, _AreSet(are_set, {op.item}))
            elif isinstance(op, ir.Loop):
                self._ops(op.body, _AreSet(are_set, set()))
            elif not self._op(op, are_set):
                return False
        return True

    def _op(self, op: ir.Op, are_set: "_AreSet") -> bool:
        if isinstance(op, ir.Charge):
            self._read(op.times, are_set)
        elif isinstance(op, ir.Set | ir.NewList):
            self._read(op[1:], are_set)
            self._set(op.target, are_set)
        elif isinstance(op, ir.Call | ir.Observe):
            self._read(op.arguments, are_set)
            self._set(op.result, are_set)
        else:
            self._read(op, are_set)
        if isinstance(op, ir.Jump | ir.Enter | ir.Wait):
            target = op.segment if isinstance(op, ir.Jump) else op.then
            self.jumps.append((target, are_set.frozen()))
        return not isinstance(op, ir.Jump | ir.Enter | ir.Wait | ir.Leave | ir.Finish | ir.Break)

    def _set(self, register: ir.Register | None, are_set: "_AreSet") -> None:
        if register:
            self.seen[register] = None
            are_set.own.add(register)

    def _read(self, operands: Any, are_set: "_AreSet") -> None:
        pending = [operands]
        for operand in pending:
            if isinstance(operand, ir.Register):
                if operand not in are_set:
                    self.reads[operand] = None
            elif isinstance(operand, tuple) and not isinstance(operand, ir.Const):
                pending += operand


class _AreSet:
    """The registers that are set on every path to here: in this list, and in those round it."""

    def __init__(self, outer: "_AreSet | None", own: set[ir.Register]) -> None:
        self.outer, self.own = outer, own

    def __contains__(self, register: ir.Register) -> bool:
        return register in self.own or (self.outer is not None and register in self.outer)

    def frozen(self) -> "_AreSet":
        return _AreSet(self.outer and self.outer.frozen(), set(self.own))
