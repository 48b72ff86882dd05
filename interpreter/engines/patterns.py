"""Finds the operations that can be printed in a quicker or a smaller way."""

from collections.abc import Iterator
from itertools import islice

from ..lower import ir
from ..lower.segments import all_ops

# A body of more operations is cut into functions, as compiling one takes more than linear time.
LARGE = 300
# A loop over so few constants is written out, if its body has so few operations.
_FEW_PASSES, _FEW_OPS = 5, 3
_MODEST = 1 << 32
_LEAVING = (ir.Return, ir.Jump, ir.Enter, ir.Leave, ir.Wait, ir.Finish)


def size_of(ops: list[ir.Op], most: int | None = None) -> int:
    """How many of them print as anything. The count stops at `most`."""
    return sum(1 for _ in islice((o for o in all_ops(ops) if type(o) is not ir.Observe), most))


def runs_of(ops: list[ir.Op]) -> Iterator[tuple[list[ir.Op], bool]]:
    """The operations in order, in runs, each with whether it can be a function of its own."""
    run: list[ir.Op] = []
    size = 0
    for op in ops:
        more = size_of([op], LARGE + 1)
        stays = more > LARGE or _leaves(op, False) or begins_a_move(op)
        if run and (stays or size + more > LARGE):
            yield run, True
            run, size = [], 0
        if stays:
            yield [op], False
        else:
            run.append(op)
            size += more
    if run:
        yield run, True


def _leaves(op: ir.Op, in_a_loop: bool) -> bool:
    if isinstance(op, ir.If):
        return any(_leaves(inner, in_a_loop) for inner in (*op.then, *op.otherwise))
    if isinstance(op, ir.Each | ir.Loop):
        return any(_leaves(inner, True) for inner in op.body)
    return isinstance(op, _LEAVING) or (isinstance(op, ir.Break) and not in_a_loop)


def begins_a_move(op: ir.Op) -> bool:
    """Whether it only notes a move's first picks."""
    return isinstance(op, ir.Set) and op.target.shape.kind == "moves"


def is_modest(number: ir.Value) -> bool:
    """Whether it is free to look up, and no list has enough of it to overflow a sum."""
    match number:
        case ir.Const(int() as constant):
            return abs(constant) < _MODEST
        case ir.Item(ir.Const(table), ir.Register()):
            return all(type(item) is int and abs(item) < _MODEST for item in table)
    return False


def is_written_out(loop: ir.Each) -> bool:
    if not isinstance(loop.items, ir.Const) or len(loop.items.value) > _FEW_PASSES:
        return False
    ops = list(islice(all_ops(loop.body), _FEW_OPS + 1))
    return len(ops) <= _FEW_OPS and not any(isinstance(op, ir.Each | ir.Do) for op in ops)


def filled_by(loop: ir.Op | None) -> ir.Register | None:
    """The list to which a loop's last step adds one item, perhaps under conditions.

    Only the moves and a list that is joined from lists are read while they are being made.
    """
    if not isinstance(loop, ir.Each) or is_written_out(loop) or size_of([loop], LARGE) == LARGE:
        return None
    last = loop.body[-1] if loop.body else None
    while isinstance(last, ir.If) and last.then and not last.otherwise:
        last = last.then[-1]
    if not isinstance(last, ir.Append) or last.each or last.target.shape.kind == "move":
        return None
    changes = [op for op in all_ops(loop.body) if isinstance(op, ir.Append | ir.NewList)]
    return last.target if sum(op.target is last.target for op in changes) == 1 else None
