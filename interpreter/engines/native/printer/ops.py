"""Prints the operations of the lowered form, and so whole procedures and segments."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import assert_never

from ....lower import ir
from ....runtime.core import limits
from ....runtime.core.layout import Shape
from ...patterns import LARGE, begins_a_move, filled_by, is_modest, is_written_out, runs_of, size_of
from ..code import Code, branch, item_of, length_of, negated, set_item, whole
from ..function import FAIL, Filling, Function
from ..library import lists, machine, memory, moves, numbers
from ..module import MACHINE, Module
from ..types import ANY, INT, Type
from .registers import InLocals, InMemory, is_secret
from .values import Begun, Values

# A segment with more values than this is given them in a frame.
_MOST_PARAMETERS = 50
_FIRST_ROOM = 16
# With more open calls Python's stack may run out, which is a fault. So Python must decide.
_MOST_CALLS = 300
_OPEN_CALL = f"""global.get $calls i64.const 1 i64.add global.set $calls
    global.get $calls i64.const {_MOST_CALLS} i64.gt_s if unreachable end\n"""
_CLOSE_CALL = "global.get $calls i64.const 1 i64.sub global.set $calls\n"


def _takes_a_frame(segment: ir.Segment) -> bool:
    return segment.is_kept or len(segment.saved) > _MOST_PARAMETERS


def procedure_name(module: Module, procedure: ir.Procedure) -> str:
    write = partial(_write, module, procedure.parameters, {}, procedure.body)
    return module.function(procedure, "procedure", write)


def segment_name(module: Module, segment: ir.Segment) -> str:
    title = f"segment{segment.number}"
    return module.function(segment, title, partial(_write_segment, module, segment))


def _write_segment(module: Module, segment: ir.Segment, name: str) -> str:
    """One that takes a frame finds it in the machine, and has a move as its one parameter."""
    if not _takes_a_frame(segment):
        return _write(module, segment.saved, {}, segment.body, name)
    frame = Code("global.get $frame", Type("tuple", (ANY,) * (len(segment.saved) + 1)))
    found = {kept: item_of(frame, whole(n)) for n, kept in enumerate(segment.saved, 1)}
    found |= {own: Code(f"global.get $result{n}", ANY) for n, own in enumerate(segment.results)}
    move = segment.move or ir.Register("", Shape("move"))
    return _write(module, [move], found, segment.body, name)


def _write(
    module: Module,
    parameters: Sequence[ir.Register],
    found: dict[ir.Register, Code],
    body: list[ir.Op],
    name: str,
) -> str:
    function, size = Function(name, module.inlines_rules), size_of(body)
    given = {own: function.parameter(ANY) for own in parameters if not is_secret(own)} | found
    printer = _Printer(module, function, InMemory() if size > LARGE else InLocals(function), {})
    start = ""
    if size > LARGE:
        # No operation sets more than one register.
        room = printer.python.invoke(memory.new_list, [whole(size + len(given))])
        start = function.local(INT, InMemory.ADDRESS.name).set(room)
    start += "".join(printer.set(register, value) for register, value in given.items())
    return function.finish(start + printer.ops(body))


class _Printer(Values):
    def __init__(
        self, module: Module, function: Function, registers: InLocals | InMemory, begun: Begun
    ) -> None:
        super().__init__(module, function, registers, begun)
        self._fillings: dict[ir.Register, Filling] = {}
        self._loops: list[str] = []

    def ops(self, ops: list[ir.Op]) -> str:
        if size_of(ops, LARGE + 1) <= LARGE:
            return self._in_place(ops)
        return "".join(
            self._apart(run) if can_move else self._in_place(run) for run, can_move in runs_of(ops)
        )

    def _apart(self, ops: list[ir.Op]) -> str:
        def write(name: str) -> str:
            function = Function(name, self.function.inlines)
            function.parameter(INT, InMemory.ADDRESS.name)
            printer = _Printer(self.module, function, self.registers, self.begun)
            return function.finish(f"{printer.ops(ops)} i64.const 0 return")

        return f"{InMemory.ADDRESS.text} call {self.module.function(write, 'part', write)} drop\n"

    def _in_place(self, ops: list[ir.Op]) -> str:
        text, is_printed = "", False
        for op, following in zip_longest(ops, ops[1:]):
            if is_printed:
                is_printed = False
            elif isinstance(op, ir.NewList) and filled_by(following) is op.target:
                assert isinstance(following, ir.Each)
                text, is_printed = text + self._each(following, is_new=True), True
            else:
                text += self._op(op)
        return text

    def _op(self, op: ir.Op) -> str:
        value, python = self.value, self.python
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
                    moves.offer, [value(found), self.begin(table), value(op.items)]
                )
            case ir.Each() if is_written_out(op):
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
                return _OPEN_CALL + self.set(op.result, called) + _CLOSE_CALL
            case ir.Return():
                return f"{value(op.value).text} return\n"
            case ir.Jump():
                return self._go_to(op.segment, op.segment.saved)
            case ir.Enter():
                push = python.effect(machine.push_frame, [MACHINE, self.frame(op.then)])
                return push + self._go_to(op.procedure.segments[0], op.arguments)
            case ir.Leave():
                results = (
                    f"{value(v).text} global.set $result{n}\n" for n, v in enumerate(op.results)
                )
                self.module.need_those_called_in("call $resume")
                pop = python.effect(machine.pop_frame, [MACHINE])
                return "".join(results) + pop + "i64.const 0 return_call $resume\n"
            case ir.Wait():
                return _stop(value(op.player), value(op.moves), self.frame(op.then))
            case ir.Finish():
                none, no_moves, frame = map(self.module.constant, (None, (), (0,)))
                return "i64.const 1 global.set $over " + _stop(none, no_moves, frame)
            case ir.Block() | ir.Exit() | ir.Run() | ir.Decide():
                raise AssertionError("a procedure is split before it is printed")
            case _:
                assert_never(op)

    def _set(self, op: ir.Set) -> str:
        if begins_a_move(op):
            self.begun[op.target] = self.picks(op.value)
            return ""
        text = self.set(op.target, self.value(op.value))
        match op.value:
            case ir.Binary("+", total, more) if total is op.target and not is_modest(more):
                # A long sum could wrap round before it is checked.
                text += self.python.effect(numbers.stay_in_range, [self.registers.get(op.target)])
        return text

    def _if(self, op: ir.If) -> str:
        condition = self.value(op.condition)
        match op.then, op.otherwise:
            case [ir.Append(target, ir.Register() as item)], [] if target in self._fillings:
                return self._fillings[target].append(self.value(item), condition)
            case [ir.Set(total, ir.Binary("+", same, more))], [] if same is total:
                if is_modest(more):
                    added = f"{self.value(more).text} i64.const 0 {condition.low} select"
                    return self.set(total, Code(f"{self.value(total).text} {added} i64.add", INT))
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

    def _each(self, op: ir.Each, is_new: bool = False) -> str:
        """A list that gets at most one item in each pass is given room for all of them first."""
        walk, done = self.function.walk_list(self.value(op.items)), self.function.label()
        before, after, python = walk.start, "", self.python
        if target := filled_by(op):
            items = self.registers.get(target)
            if is_new:
                before += self.set(target, python.invoke(memory.new_list, [walk.length]))
            else:
                length = python.arithmetic("+", length_of(items), walk.length)
                before += python.effect(memory.reserve, [items, length])
            filling = self._fillings[target] = Filling(self.function, items)
            before, after = before + filling.begin(), filling.end()
        body = self.set(op.item, walk.item) + self._inside(op.body, done)
        if target:
            del self._fillings[target]
        return before + self.function.loop(walk, body, done) + after

    def _go_to(self, segment: ir.Segment, values: Sequence[ir.Value]) -> str:
        if _takes_a_frame(segment):
            given = f"{self.frame(segment, values).text} global.set $frame i64.const 0"
        else:
            pairs = zip(segment.saved, values, strict=True)
            given = " ".join(self.value(v).text for kept, v in pairs if not is_secret(kept))
        return f"{given} return_call {segment_name(self.module, segment)}\n"


def _change(name: str, how: str, amount: Code, is_past_limit: str) -> str:
    changed = f"global.get {name} {amount.text} i64.{how} global.set {name}"
    return f"{changed} global.get {name} {is_past_limit} br_if {FAIL}\n"


def _stop(actor: Code, moves: Code, frame: Code) -> str:
    fields = {"actor": actor, "legal": moves, "frame": frame}
    sets = (f"{value.text} global.set ${name}\n" for name, value in fields.items())
    return "".join(sets) + "i64.const 0 return\n"
