"""Turns a procedure of steps into a state machine, so that a game can wait in the middle of it.

It is cut into *segments* at its decisions, calls and exits, and each segment jumps to the next. A
*frame* is a segment's number with the values that are live there, and a game holds a stack of them.
So a copy is cheap in any nested choice. An `end` for a caller comes back as a result.
"""

from collections import Counter
from collections.abc import Iterator

from ..runtime.core.layout import Shape
from . import ir

# Python nests only 20 loops. Those round more than this many become jumps.
_DEEPEST_LOOPS = 18
# After a decision, a jump to a segment of up to so many operations is replaced by a copy of it,
# until so many have been copied. A move then usually runs to the next decision in one go.
_SHORT, _GROWTH = 60, 120
_DEEPEST_COPY = 12
_ENDINGS = (ir.Jump, ir.Enter, ir.Leave, ir.Wait, ir.Finish, ir.Exit, ir.Break)


def inner_lists(op: ir.Op) -> tuple[list[ir.Op], ...]:
    if isinstance(op, ir.If):
        return op.then, op.otherwise
    return (op.body,) if isinstance(op, ir.Each | ir.Loop | ir.Block) else ()


def all_ops(ops: list[ir.Op]) -> Iterator[ir.Op]:
    pending = ops[::-1]
    while pending:
        op = pending.pop()
        yield op
        for inner in inner_lists(op)[::-1]:
            pending += inner[::-1]


def successors(ops: list[ir.Op]) -> list[ir.Segment]:
    return [
        op.segment if isinstance(op, ir.Jump) else op.then
        for op in all_ops(ops)
        if isinstance(op, ir.Jump | ir.Enter | ir.Wait)
    ]


def split(procedure: ir.Procedure, shorten_jumps: bool) -> None:
    entry = ir.Segment()
    _Splitter().run(procedure.body, entry.body, None)
    procedure.body, procedure.segments = [], _reachable(entry)
    if shorten_jumps:
        _Shortener(procedure.segments).run()
        procedure.segments = _reachable(entry)
    for segment in procedure.segments:
        segment.cards = procedure.cards


def _reachable(entry: ir.Segment) -> list[ir.Segment]:
    found, seen = [entry], {entry}
    for segment in found:
        for successor in successors(segment.body):
            if successor not in seen:
                seen.add(successor)
                found.append(successor)
    return found


class _Splitter:
    def __init__(self) -> None:
        self._exits: dict[ir.Label, ir.Segment] = {}
        self._heights: dict[int, int] = {}

    def _height(self, op: ir.Op) -> int:
        """How many loops deep it is; anything that must be split counts as too many."""
        if isinstance(op, ir.Block | ir.Run | ir.Decide):
            return _DEEPEST_LOOPS + 1
        if not (lists := inner_lists(op)):
            return 0
        if id(op) not in self._heights:
            inner = max((self._height(other) for ops in lists for other in ops), default=0)
            self._heights[id(op)] = inner + (not isinstance(op, ir.If))
        return self._heights[id(op)]

    def run(
        self, ops: list[ir.Op], out: list[ir.Op], after_loop: ir.Segment | None
    ) -> list[ir.Op] | None:
        """Adds the operations to `out`. Gives the list in which they go on, if they do."""
        here: list[ir.Op] | None = out
        for op in ops:
            if here is None:
                break
            if self._height(op) > _DEEPEST_LOOPS:
                here = self._split(op, here, after_loop)
            else:
                here.append(self._whole(op, after_loop))
                here = None if isinstance(op, _ENDINGS) else here
        return here

    def _whole(self, op: ir.Op, after_loop: ir.Segment | None) -> ir.Op:
        def inner(ops: list[ir.Op], after: ir.Segment | None) -> list[ir.Op]:
            out: list[ir.Op] = []
            self.run(ops, out, after)
            return out

        match op:
            case ir.Exit():
                return ir.Jump(self._exits[op.label])
            case ir.Break() if after_loop:
                return ir.Jump(after_loop)
            case ir.If():
                return ir.If(
                    op.condition, inner(op.then, after_loop), inner(op.otherwise, after_loop)
                )
            case ir.Each() | ir.Loop():
                return op._replace(body=inner(op.body, None))
        return op

    def _run_to(
        self, ops: list[ir.Op], out: list[ir.Op], after_loop: ir.Segment | None, then: ir.Segment
    ) -> None:
        if (end := self.run(ops, out, after_loop)) is not None:
            end.append(ir.Jump(then))

    def _split(self, op: ir.Op, here: list[ir.Op], after_loop: ir.Segment | None) -> list[ir.Op]:
        after, head = ir.Segment(is_kept=isinstance(op, ir.Decide | ir.Run)), ir.Segment()
        match op:
            case ir.Decide():
                after.move, after.decision, after.loops = op.move, op.decision, op.loops
                here.append(ir.Wait(op.player, op.moves, after))
            case ir.Run():
                after.results, after.loops = op.results, op.loops
                here.append(ir.Enter(op.procedure, op.arguments, after))
            case ir.Block():
                self._exits[op.label] = after
                self._run_to(op.body, here, after_loop, after)
            case ir.If():
                choice = ir.If(op.condition, [], [])
                here.append(choice)
                self._run_to(op.then, choice.then, after_loop, after)
                self._run_to(op.otherwise, choice.otherwise, after_loop, after)
            case ir.Loop():
                here.append(ir.Jump(head))
                self._run_to(op.body, head.body, after, head)
            case ir.Each():
                items, index = op.items, ir.Register("index", Shape("number"))
                if not isinstance(items, ir.Register | ir.Const):
                    items = ir.Register("items", Shape(op.item.shape.kind, op.item.shape.depth + 1))
                    here.append(ir.Set(items, op.items))
                here += [ir.Set(index, ir.Const(0)), ir.Jump(head)]
                count = (
                    ir.Const(len(items.value)) if isinstance(items, ir.Const) else ir.Length(items)
                )
                head.body += [
                    ir.If(ir.Binary(">=", index, count), [ir.Jump(after)], []),
                    ir.Set(op.item, ir.Item(items, index)),
                    ir.Set(index, ir.Binary("+", index, ir.Const(1))),
                ]
                self._run_to(op.body, head.body, after, head)
        return after.body


class _Shortener:
    def __init__(self, segments: list[ir.Segment]) -> None:
        self._entry = segments[0]
        self._bodies = {segment: segment.body for segment in segments}
        self._sizes = {segment: sum(1 for _ in all_ops(segment.body)) for segment in segments}
        self._uses = Counter(other for segment in segments for other in successors(segment.body))
        self._room = 0

    def run(self) -> None:
        pending, seen = [self._entry], {self._entry}
        for segment in pending:
            self._room = _GROWTH if segment.move else 0
            segment.body = self._expanded(self._bodies[segment], (segment,), is_a_copy=False)
            for successor in successors(segment.body):
                if successor not in seen:
                    seen.add(successor)
                    pending.append(successor)

    def _expanded(
        self, ops: list[ir.Op], path: tuple[ir.Segment, ...], is_a_copy: bool
    ) -> list[ir.Op]:
        parts: list[list[ir.Op]] = []
        # The last jump is the common path, so it has the first claim on the room.
        for op in reversed(ops):
            if isinstance(op, ir.Jump) and op.segment not in path and len(path) < _DEEPEST_COPY:
                target, size = op.segment, self._sizes[op.segment]
                is_moved = not is_a_copy and self._uses[target] == 1
                if is_moved or size <= max(min(_SHORT, self._room), 1):
                    self._room -= 0 if is_moved else size
                    parts.append(
                        self._expanded(self._bodies[target], (*path, target), not is_moved)
                    )
                    continue
            if isinstance(op, ir.If):
                then = self._expanded(op.then, path, is_a_copy)
                op = ir.If(op.condition, then, self._expanded(op.otherwise, path, is_a_copy))
            parts.append([op])
        return [op for part in reversed(parts) for op in part]
