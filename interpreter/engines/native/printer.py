"""Prints the lowered form as WebAssembly. Nobody watches a native game, so it has no secrets."""

from collections.abc import Sequence
from functools import partial
from itertools import islice, zip_longest
from typing import assert_never

from ...lower import ir
from ...lower.inference import FRACTION
from ...lower.segments import all_ops
from ...runtime import limits
from ...runtime.layout import Shape
from ...runtime.moves import Form
from .code import (
    Code,
    Known,
    Local,
    Test,
    both,
    branch,
    choice,
    either,
    item_of,
    length_of,
    negated,
    set_item,
    truth,
    whole,
)
from .function import FAIL, Filling, Function
from .library import lists, machine, memory, moves, numbers
from .module import MACHINE, Module
from .subset.statements import Translator
from .types import ANY, ATOM, BOOL, INT, MOVE, MOVES, Type, join, list_of

_PLAIN_KINDS = {"piece": INT, "player": INT, "zone": INT, "truth": INT, "word": ATOM, "move": MOVE}
# A segment with more values than this is given them in a frame.
_MOST_PARAMETERS = 50
# A loop over so few constants is written out, if its body has so few operations.
_FEW_PASSES, _FEW_OPS = 5, 3
_FIRST_ROOM = 16
_MODEST = 1 << 32


def _type_of(register: ir.Register) -> Type:
    shape = register.shape
    kind = _PLAIN_KINDS.get(shape.kind, ANY)
    if shape.kind == "number":
        kind = ATOM if register.traits & FRACTION else INT
    if shape == ("move", 1):
        return MOVES
    for _ in range(shape.depth):
        kind = list_of(kind)
    return kind


def _is_secret(register: ir.Register) -> bool:
    return register.shape.kind == "secret"


def _takes_a_frame(segment: ir.Segment) -> bool:
    return segment.is_kept or len(segment.saved) > _MOST_PARAMETERS


def procedure_name(module: Module, procedure: ir.Procedure) -> str:
    return module.function(procedure, "procedure", partial(_write_procedure, module, procedure))


def segment_name(module: Module, segment: ir.Segment) -> str:
    title = f"segment{segment.number}"
    return module.function(segment, title, partial(_write_segment, module, segment))


def _write_procedure(module: Module, procedure: ir.Procedure, name: str) -> str:
    printer = _Printer(module, name)
    printer.take(procedure.parameters)
    return printer.function.finish(printer.ops(procedure.body))


def _write_segment(module: Module, segment: ir.Segment, name: str) -> str:
    """One that takes a frame finds it in the machine, and has a move as its one parameter."""
    printer, start = _Printer(module, name), ""
    if not _takes_a_frame(segment):
        printer.take(segment.saved)
    else:
        printer.take([segment.move or ir.Register("", Shape("move"))])
        frame = Code("global.get $frame", Type("tuple", (ANY,) * (len(segment.saved) + 1)))
        values = [item_of(frame, whole(n)) for n in range(1, len(segment.saved) + 1)]
        values += [Code(f"global.get $result{n}", ANY) for n in range(len(segment.results))]
        start = "".join(map(printer.set, [*segment.saved, *segment.results], values))
    return printer.function.finish(start + printer.ops(segment.body))


class _Printer:
    def __init__(self, module: Module, name: str) -> None:
        self.module, self.function = module, Function(name)
        self.python = Translator(module, self.function)
        self._locals: dict[ir.Register, Local] = {}
        # For a register that stands for the first picks of a move: its form, and those picks.
        self._begun: dict[ir.Register, tuple[Form, list[Code]]] = {}
        self._fillings: dict[ir.Register, Filling] = {}
        self._loops: list[str] = []

    def take(self, parameters: Sequence[ir.Register]) -> None:
        for register in parameters:
            if not _is_secret(register):
                self._locals[register] = self.function.parameter(_type_of(register))

    def _local(self, register: ir.Register) -> Local:
        if register not in self._locals:
            self._locals[register] = self.function.local(_type_of(register))
        return self._locals[register]

    def set(self, register: ir.Register, value: Code) -> str:
        return "" if _is_secret(register) else self._local(register).set(value)

    def ops(self, ops: list[ir.Op]) -> str:
        text, skip = "", False
        for op, following in zip_longest(ops, ops[1:]):
            if skip:
                skip = False
            elif isinstance(op, ir.NewList) and self._fills(following) is op.target:
                text, skip = text + self._each(following, is_new=True), True
            else:
                text += self._op(op)
        return text

    def _op(self, op: ir.Op) -> str:
        value, python = self._value, self.python
        match op:
            case ir.Set():
                return self._set(op)
            case ir.Store():
                return set_item(self.module.slots, value(op.slot), value(op.value))
            case ir.NewList():
                return self.set(op.target, python.invoke(memory.new_list, [whole(_FIRST_ROOM)]))
            case ir.Append(ir.Register(shape=("move", 1))):
                no_pick = self.module.constant(moves.NO_PICK)
                return python.effect(moves.offer, [value(op.target), value(op.value), no_pick])
            case ir.Append() if op.target in self._fillings:
                return self._fillings[op.target].append(value(op.value))
            case ir.Append():
                adder = lists.extend if op.each else lists.append
                return python.effect(adder, [value(op.target), value(op.value)])
            case ir.Do():
                return f"{value(op.call).text} drop\n"
            case ir.Check():
                return f"{negated(value(op.condition)).low} br_if {FAIL}\n"
            case ir.Charge():
                work = whole(op.work)
                cost = python.arithmetic("*", value(op.times), work) if op.times else work
                return _change("$work_left", "sub", cost, f"i64.const {op.floor} i64.lt_s")
            case ir.Nest():
                return _change(
                    "$depth", "add", whole(op.levels), f"i64.const {limits.DEPTH} i64.gt_s"
                )
            case ir.Observe():
                return ""
            case ir.If():
                return self._if(op)
            case ir.Each(body=[ir.Append(ir.Register(shape=("move", 1)) as found, ir.Item(table))]):
                return python.effect(
                    moves.offer, [value(found), self._begin(table), value(op.items)]
                )
            case ir.Each() if _is_written_out(op):
                return self._written_out(op)
            case ir.Each():
                return self._each(op)
            case ir.Loop():
                done, again = self.function.label(), self.function.label()
                return (
                    f"block {done} loop {again}\n{self._inside(op.body, done)}br {again} end end\n"
                )
            case ir.Break():
                return f"br {self._loops[-1]}\n"
            case ir.Call():
                given = " ".join(value(argument).text for argument in op.arguments)
                called = Code(f"{given} call {procedure_name(self.module, op.procedure)}", ANY)
                return self.set(op.result, called)
            case ir.Return():
                return f"{value(op.value).text} return\n"
            case ir.Jump():
                return self._go_to(op.segment, op.segment.saved)
            case ir.Enter():
                push = python.effect(machine.push_frame, [MACHINE, self._frame(op.then)])
                return push + self._go_to(op.procedure.segments[0], op.arguments)
            case ir.Leave():
                results = (
                    f"{value(v).text} global.set $result{n}\n" for n, v in enumerate(op.results)
                )
                self.module.need_those_called_in("call $resume")
                pop = python.effect(machine.pop_frame, [MACHINE])
                return "".join(results) + pop + "i64.const 0 return_call $resume\n"
            case ir.Wait():
                return _stop(value(op.player), value(op.moves), self._frame(op.then))
            case ir.Finish():
                none, no_moves, frame = map(self.module.constant, (None, (), (0,)))
                return "i64.const 1 global.set $over " + _stop(none, no_moves, frame)
            case ir.Block() | ir.Exit() | ir.Run() | ir.Decide():
                raise AssertionError("a procedure is split before it is printed")
            case _:
                assert_never(op)

    def _set(self, op: ir.Set) -> str:
        if op.target.shape.kind == "moves":
            self._begun[op.target] = self._picks(op.value)
            return ""
        text = self.set(op.target, self._value(op.value))
        match op.value:
            case ir.Binary("+", total, more) if total is op.target and not _is_modest(more):
                # A long sum could wrap round before it is checked.
                text += self.python.effect(numbers.stay_in_range, [self._local(op.target)])
        return text

    def _if(self, op: ir.If) -> str:
        condition = self._value(op.condition)
        match op.then, op.otherwise:
            case [ir.Append(target, ir.Register() as item)], [] if target in self._fillings:
                return self._fillings[target].append(self._value(item), condition)
            case [ir.Set(total, ir.Binary("+", same, more))], [] if same is total and _is_modest(
                more
            ):
                added = f"{self._value(more).text} i64.const 0 {condition.low} select"
                return self.set(total, Code(f"{self._value(total).text} {added} i64.add", INT))
        return branch(condition, self.ops(op.then), self.ops(op.otherwise))

    def _inside(self, body: list[ir.Op], done: str) -> str:
        self._loops.append(done)
        text = self.ops(body)
        self._loops.pop()
        return text

    def _written_out(self, op: ir.Each) -> str:
        assert isinstance(op.items, ir.Const)
        done, text = self.function.label(), ""
        for item in op.items.value:
            text += self.set(op.item, self.module.constant(item)) + self._inside(op.body, done)
        return f"block {done} {text} end\n"

    def _fills(self, op: ir.Op | None) -> ir.Register | None:
        return _filled_by(op.body) if isinstance(op, ir.Each) and not _is_written_out(op) else None

    def _each(self, op: ir.Each, is_new: bool = False) -> str:
        """A list that gets at most one item in each pass is given room for all of them first."""
        walk, done = self.function.walk_list(self._value(op.items)), self.function.label()
        before, after, python = walk.start, "", self.python
        if target := self._fills(op):
            items = self._local(target)
            if is_new:
                before += items.set(python.invoke(memory.new_list, [walk.count]))
            else:
                length = python.arithmetic("+", length_of(items), walk.count)
                before += python.effect(memory.reserve, [items, length])
            filling = self._fillings[target] = Filling(self.function, items)
            before, after = before + filling.begin(), filling.end()
        body = self.set(op.item, walk.item) + self._inside(op.body, done)
        if target:
            del self._fillings[target]
        return before + self.function.loop(walk, body, done) + after

    def _frame(self, segment: ir.Segment, values: Sequence[ir.Value] | None = None) -> Code:
        held = segment.saved if values is None else values
        return self.function.parts([whole(segment.number), *map(self._value, held)])

    def _go_to(self, segment: ir.Segment, values: Sequence[ir.Value]) -> str:
        if _takes_a_frame(segment):
            given = f"{self._frame(segment, values).text} global.set $frame i64.const 0"
        else:
            pairs = zip(segment.saved, values, strict=True)
            given = " ".join(self._value(v).text for kept, v in pairs if not _is_secret(kept))
        return f"{given} return_call {segment_name(self.module, segment)}\n"

    def _picks(self, value: ir.Value) -> tuple[Form, list[Code]]:
        if isinstance(value, ir.Item):
            form, earlier = self._picks(value.items)
            return form, [*earlier, self._value(value.key)]
        if isinstance(value, ir.Register):
            return self._begun[value]
        assert isinstance(value, ir.Const)
        return value.value.kind.form, []

    def _begin(self, table: ir.Value) -> Code:
        """A move that lacks its last pick."""
        form, picks = self._picks(table)
        if not picks:
            return self.module.constant(form.move(()))
        action = self.module.constant(form.action)
        return Code(self.function.pack([action, *picks], whole(form.number)), MOVE)

    def _value(self, value: ir.Value) -> Code:
        of, module, python = self._value, self.module, self.python
        match value:
            case ir.Register():
                return module.constant(None) if _is_secret(value) else self._local(value)
            case ir.Const():
                return module.constant(value.value)
            case ir.Item():
                return item_of(of(value.items), of(value.key))
            case ir.Slot():
                return item_of(module.slots, of(value.number))
            case ir.Contents():
                return item_of(module.zones, of(value.zone))
            case ir.ZoneOf():
                return item_of(module.at, of(value.piece))
            case ir.Length():
                return length_of(of(value.items))
            case ir.Filled():
                return python.ordered(">", length_of(of(value.items)), whole(0))
            case ir.Binary():
                return self._binary(value.sign, of(value.left), of(value.right))
            case ir.Not():
                return negated(of(value.condition))
            case ir.IsNothing():
                return python.is_none(of(value.value))
            case ir.Within():
                shifted = f"{of(value.number).text} i64.const {value.limit} i64.add"
                return Test(f"{shifted} i64.const {2 * value.limit} i64.le_u")
            case ir.Select():
                then, otherwise = of(value.then), of(value.otherwise)
                return choice(
                    of(value.condition), then, otherwise, join([then.type, otherwise.type])
                )
            case ir.Pack():
                parts = self.function.parts(list(map(of, value.items)))
                return parts.typed(list_of(parts.type.item))
            case ir.Frozen():
                items = of(value.items)
                if items.type == MOVES:
                    return items
                end = whole(module.constants_at)
                return python.invoke(machine.frozen, [items, end]).typed(items.type)
            case ir.Apply():
                arguments = [*[MACHINE] * value.takes_machine, *map(of, value.arguments)]
                return python.invoke(value.body, arguments)
            case _:
                assert_never(value)

    def _binary(self, sign: str, left: Code, right: Code) -> Code:
        python = self.python
        if sign in ("and", "or"):
            return (both if sign == "and" else either)(_as_truth(left), _as_truth(right))
        if sign == "==":  # lists are compared by a primitive
            return python.equal(left.typed(ATOM), right)
        if sign == "in":
            return python.contains(right, left)
        if sign[0] in "<>":
            return python.ordered(sign, left, right)
        sides = [left.typed(INT), right.typed(INT)]
        is_by_little = any(isinstance(side, Known) and abs(side.bits) < 1000 for side in sides)
        if sign == "*" and not is_by_little:
            return python.invoke(numbers.product_or_large, sides)
        return python.arithmetic(sign, *sides)


def _as_truth(condition: Code) -> Code:
    return truth(bool(condition.value)) if isinstance(condition, Known) else condition.typed(BOOL)


def _change(name: str, how: str, amount: Code, is_past_limit: str) -> str:
    changed = f"global.get {name} {amount.text} i64.{how} global.set {name}"
    return f"{changed} global.get {name} {is_past_limit} br_if {FAIL}\n"


def _stop(actor: Code, moves: Code, frame: Code) -> str:
    fields = {"actor": actor, "legal": moves, "frame": frame}
    sets = (f"{value.text} global.set ${name}\n" for name, value in fields.items())
    return "".join(sets) + "i64.const 0 return\n"


def _is_modest(number: ir.Value) -> bool:
    """Whether it is free to look up, and no list has enough of it to overflow a sum."""
    match number:
        case ir.Const(int() as constant):
            return abs(constant) < _MODEST
        case ir.Item(ir.Const(table), ir.Register()):
            return all(type(item) is int and abs(item) < _MODEST for item in table)
    return False


def _is_written_out(loop: ir.Each) -> bool:
    if not isinstance(loop.items, ir.Const) or len(loop.items.value) > _FEW_PASSES:
        return False
    ops = list(islice(all_ops(loop.body), _FEW_OPS + 1))
    return len(ops) <= _FEW_OPS and not any(isinstance(op, ir.Each | ir.Do) for op in ops)


def _filled_by(body: list[ir.Op]) -> ir.Register | None:
    """The list to which the last step of a loop's body adds one item, perhaps under conditions.

    A list is not read while it is being made, except by a check that follows an Append.
    """
    last = body[-1] if body else None
    while isinstance(last, ir.If) and last.then and not last.otherwise:
        last = last.then[-1]
    if not isinstance(last, ir.Append) or last.each or last.target.shape.kind == "move":
        return None
    changes = [op for op in all_ops(body) if isinstance(op, ir.Append | ir.NewList)]
    return last.target if sum(op.target is last.target for op in changes) == 1 else None
