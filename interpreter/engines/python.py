"""Prints the lowered form as Python syntax trees, and runs them.

A rule file's text reaches the code only as constants. A node's line number is the index of the
span that it came from, which is how a failure finds its way back to the rule file.
"""

import ast
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeVar, assert_never

from ..lower import ir
from ..lower.segments import all_ops
from ..runtime.core import faults, limits
from ..typed.span import Span
from .patterns import is_written_out

FILENAME = "<rules>"
Node = TypeVar("Node", bound=ast.AST)
# A function starts by naming those of these parts of the machine that it uses.
_PARTS = {"z": "zones", "at": "at", "v": "slots", "w": "observer"}
_ARITHMETIC = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult(), "%": ast.Mod()}
_COMPARISONS = {
    "==": ast.Eq(),
    "<": ast.Lt(),
    "<=": ast.LtE(),
    ">": ast.Gt(),
    ">=": ast.GtE(),
    "in": ast.In(),
}
_LOGIC = {"and": ast.And(), "or": ast.Or()}
_LOAD, _STORE = ast.Load(), ast.Store()


def _can_repeat(loop: ir.Each) -> bool:
    """Whether each pass runs to its end, and leaves the item alone."""
    return all(
        isinstance(op, ir.If | ir.Store | ir.Append | ir.Check | ir.Charge | ir.Observe)
        or (isinstance(op, ir.Set) and op.target is not loop.item)
        for op in all_ops(loop.body)
    )


class PythonEngine:
    def __init__(self) -> None:
        self.spans: list[Span] = []
        # The code can reach nothing but what it is handed here.
        self._globals: dict[str, Any] = {"__builtins__": {}}
        self._names: dict[int, str] = {}
        self._kept: list[object] = []

    def load(self, procedures: Iterable[ir.Procedure], span: Span) -> None:
        """`span` is for what has none of its own."""
        functions: list[ast.stmt] = []
        for procedure in procedures:
            functions += [_Printer(self, span).segment(s) for s in procedure.segments]
            functions += [] if procedure.framed else [_Printer(self, span).procedure(procedure)]
        with warnings.catch_warnings():
            # Python would warn of constants such as `1 is None`, which folding may leave.
            warnings.simplefilter("ignore", SyntaxWarning)
            code = compile(ast.Module(functions, []), FILENAME, "exec")
        exec(code, self._globals)

    def function(self, of: ir.Procedure | ir.Segment) -> Callable[..., Any]:
        function: Callable[..., Any] = self._globals[self.name(of)]
        return function

    def name(self, thing: object) -> str:
        if id(thing) not in self._names:
            self._names[id(thing)] = f"g{len(self._kept)}"
            self._kept.append(thing)
        return self._names[id(thing)]

    def constant(self, value: object) -> str:
        self._globals[self.name(value)] = value
        return self.name(value)


class _Printer:
    """Prints one function, whose first parameter `s` is the machine."""

    def __init__(self, engine: PythonEngine, span: Span) -> None:
        self.engine = engine
        self._registers: dict[ir.Register, str] = {}
        self._parts: dict[str, None] = {}
        # The present item of each loop that is being written out.
        self._items: dict[ir.Register, Any] = {}
        self._blame(span)

    def procedure(self, procedure: ir.Procedure) -> ast.stmt:
        parameters = list(map(self._register, procedure.parameters))
        return self._function(procedure, parameters, self._ops(procedure.body))

    def segment(self, segment: ir.Segment) -> ast.stmt:
        parameters = ["frame", *([self._register(segment.move)] if segment.move else [])]
        body = self._ops(segment.body)
        if held := [*segment.saved, *segment.results]:
            targets = [self._name(name, _STORE) for name in ("_", *map(self._register, held))]
            body.insert(
                0, self._assign(self._at(ast.Tuple(list(targets), _STORE)), self._name("frame"))
            )
        return self._function(segment, parameters, body)

    def _function(self, of: object, parameters: list[str], body: list[ast.stmt]) -> ast.stmt:
        head = [
            self._assign(self._name(name, _STORE), self._field(_PARTS[name]))
            for name in self._parts
        ]
        arguments = ast.arguments(
            [], [self._at(ast.arg(p)) for p in ("s", *parameters)], None, [], [], None, []
        )
        function: Any = ast.parse("def f(): pass").body[0]  # its fields differ between Pythons
        function.name, function.args, function.body = self.engine.name(of), arguments, head + body
        defined: ast.stmt = self._at(function)
        return defined

    def _blame(self, span: Span) -> None:
        self.engine.spans.append(span)
        self._line = len(self.engine.spans)

    def _at(self, node: Node) -> Node:
        located: Any = node
        located.lineno = located.end_lineno = self._line
        located.col_offset = located.end_col_offset = 0
        return node

    def _name(self, name: str, context: ast.expr_context = _LOAD) -> ast.Name:
        return self._at(ast.Name(name, context))

    def _register(self, register: ir.Register) -> str:
        return self._registers.setdefault(register, f"r{len(self._registers)}")

    def _target(self, register: ir.Register) -> ast.Name:
        return self._name(self._register(register), _STORE)

    def _part(self, name: str) -> ast.expr:
        self._parts[name] = None
        return self._name(name)

    def _field(self, name: str, context: ast.expr_context = _LOAD) -> ast.Attribute:
        return self._at(ast.Attribute(self._name("s"), name, context))

    def _constant(self, value: Any) -> ast.expr:
        if value is None or type(value) in (int, bool, str) or (type(value) is tuple and not value):
            return self._at(ast.Constant(value))
        return self._name(self.engine.constant(value))

    def _call(self, function: Any, *arguments: ast.expr) -> ast.expr:
        called = function if isinstance(function, ast.expr) else self._constant(function)
        return self._at(ast.Call(called, list(arguments), []))

    def _item(
        self, items: ast.expr, key: ast.expr, context: ast.expr_context = _LOAD
    ) -> ast.Subscript:
        return self._at(ast.Subscript(items, key, context))

    def _tuple(self, items: Iterable[ast.expr]) -> ast.expr:
        return self._at(ast.Tuple(list(items), _LOAD))

    def _compare(self, left: ast.expr, sign: ast.cmpop, right: ast.expr) -> ast.expr:
        return self._at(ast.Compare(left, [sign], [right]))

    def _not(self, condition: ast.expr) -> ast.expr:
        return self._at(ast.UnaryOp(ast.Not(), condition))

    def _assign(self, target: ast.expr, value: ast.expr) -> ast.stmt:
        return self._at(ast.Assign([target], value))

    def _set_field(self, name: str, value: ast.expr) -> ast.stmt:
        return self._assign(self._field(name, _STORE), value)

    def _add_to_field(self, name: str, sign: str, value: ast.expr) -> ast.stmt:
        return self._at(ast.AugAssign(self._field(name, _STORE), _ARITHMETIC[sign], value))

    def _raise_if(self, condition: ast.expr, fault: ast.expr) -> ast.stmt:
        return self._at(ast.If(condition, [self._at(ast.Raise(fault))], []))

    def _return(self, value: ast.expr | None) -> ast.stmt:
        return self._at(ast.Return(value))

    def _frame(self, segment: ir.Segment, values: Sequence[ir.Value] | None = None) -> ast.expr:
        held = segment.saved if values is None else values
        return self._tuple([self._constant(segment.number), *map(self._value, held)])

    def _ops(self, ops: list[ir.Op]) -> list[ast.stmt]:
        statements: list[ast.stmt] = []
        for observes, group in groupby(ops, lambda op: isinstance(op, ir.Observe)):
            inner = list(group)
            own = [statement for op in inner for statement in self._op(op)]
            if observes:
                results = [
                    self._target(op.result)
                    for op in inner
                    if isinstance(op, ir.Observe) and op.result
                ]
                unwatched = (
                    [self._at(ast.Assign(list(results), self._constant(None)))] if results else []
                )
                own = [self._at(ast.If(self._part("w"), own, list(unwatched)))]
            statements += own
        return statements

    def _block(self, ops: list[ir.Op]) -> list[ast.stmt]:
        return self._ops(ops) or [self._at(ast.Pass())]

    def _op(self, op: ir.Op) -> list[ast.stmt]:
        value, constant = self._value, self._constant
        match op:
            case ir.Set():
                return [self._assign(self._target(op.target), value(op.value))]
            case ir.Store():
                return [
                    self._assign(
                        self._item(self._part("v"), value(op.slot), _STORE), value(op.value)
                    )
                ]
            case ir.NewList():
                return [self._assign(self._target(op.target), self._at(ast.List([], _LOAD)))]
            case ir.Append(each=True):
                return [
                    self._at(ast.AugAssign(self._target(op.target), ast.Add(), value(op.value)))
                ]
            case ir.Append():
                append = self._at(ast.Attribute(value(op.target), "append", _LOAD))
                return [self._at(ast.Expr(self._call(append, value(op.value))))]
            case ir.Do():
                return [self._at(ast.Expr(value(op.call)))]
            case ir.Check():
                return [self._raise_if(self._not(self._condition(op.condition)), value(op.fault))]
            case ir.Charge():
                self._blame(op.span)
                work = (
                    ir.Binary("*", op.times, ir.Const(op.work)) if op.times else ir.Const(op.work)
                )
                spent = self._compare(self._field("work_left"), ast.Lt(), constant(op.floor))
                return [
                    self._add_to_field("work_left", "-", value(work)),
                    self._raise_if(spent, self._call(op.fault)),
                ]
            case ir.Nest():
                self._blame(op.span)
                too_deep = self._compare(self._field("depth"), ast.Gt(), constant(limits.DEPTH))
                check = [self._raise_if(too_deep, self._call(faults.too_deep))] * (op.levels > 0)
                return [self._add_to_field("depth", "+", constant(op.levels)), *check]
            case ir.Observe():
                method = self._at(ast.Attribute(self._part("w"), op.method.__name__, _LOAD))
                call = self._call(method, self._name("s"), *map(value, op.arguments))
                return [
                    self._assign(self._target(op.result), call)
                    if op.result
                    else self._at(ast.Expr(call))
                ]
            case ir.If():
                return [
                    self._at(
                        ast.If(
                            self._condition(op.condition),
                            self._block(op.then),
                            self._ops(op.otherwise),
                        )
                    )
                ]
            case ir.Each() if is_written_out(op) and _can_repeat(op):
                return self._written_out(op)
            case ir.Each():
                return [
                    self._at(
                        ast.For(self._target(op.item), value(op.items), self._block(op.body), [])
                    )
                ]
            case ir.Loop():
                return [self._at(ast.While(constant(True), self._block(op.body), []))]
            case ir.Break():
                return [self._at(ast.Break())]
            case ir.Call():
                function = self._name(self.engine.name(op.procedure))
                call = self._call(function, self._name("s"), *map(value, op.arguments))
                return [self._assign(self._target(op.result), call)]
            case ir.Return():
                return [self._return(value(op.value))]
            case ir.Jump():
                return [self._return(self._frame(op.segment))]
            case ir.Enter():
                push = self._add_to_field("stack", "+", self._tuple([self._frame(op.then)]))
                return [push, self._return(self._frame(op.procedure.segments[0], op.arguments))]
            case ir.Leave():
                return self._leave(op)
            case ir.Wait():
                return self._stop(value(op.player), value(op.moves), self._frame(op.then))
            case ir.Finish():
                over = self._set_field("over", constant(True))
                return [over, *self._stop(constant(None), constant(()), self._tuple([constant(0)]))]
            case ir.Block() | ir.Exit() | ir.Run() | ir.Decide():
                raise AssertionError("a procedure is split before it is printed")
            case _:
                assert_never(op)

    def _written_out(self, loop: ir.Each) -> list[ast.stmt]:
        """With each item as a constant, which Python folds, and all the passes paid for at once."""
        assert isinstance(loop.items, ir.Const)
        body, statements = loop.body, list[ast.stmt]()
        if body and isinstance(charge := body[0], ir.Charge) and not charge.times:
            body = body[1:]
            statements += self._op(replace(charge, work=charge.work * len(loop.items.value)))
        for item in loop.items.value:
            self._items[loop.item] = item
            statements += self._ops(body)
        self._items.pop(loop.item, None)
        return statements

    def _leave(self, op: ir.Leave) -> list[ast.stmt]:
        top = self._item(self._field("stack"), self._constant(-1))
        rest = self._item(self._field("stack"), self._at(ast.Slice(None, self._constant(-1))))
        results = self._tuple(map(self._value, op.results))
        return [
            self._assign(self._name("frame", _STORE), self._at(ast.BinOp(top, ast.Add(), results))),
            self._set_field("stack", rest),
            self._return(self._name("frame")),
        ]

    def _stop(self, actor: ast.expr, moves: ast.expr, frame: ast.expr) -> list[ast.stmt]:
        fields = {"actor": actor, "legal": moves, "frame": frame}
        return [
            *(self._set_field(name, value) for name, value in fields.items()),
            self._return(None),
        ]

    def _condition(self, value: ir.Value) -> ast.expr:
        """Here a list can stand for whether it has items."""
        if isinstance(value, ir.Binary) and value.sign in _LOGIC:
            sides = [self._condition(value.left), self._condition(value.right)]
            return self._at(ast.BoolOp(_LOGIC[value.sign], sides))
        return self._value(value.items if isinstance(value, ir.Filled) else value)

    def _value(self, value: ir.Value) -> ast.expr:
        of = self._value
        match value:
            case ir.Register() if value in self._items:
                return self._constant(self._items[value])
            case ir.Register():
                return self._name(self._register(value))
            case ir.Const():
                return self._constant(value.value)
            case ir.Item(ir.Const(tuple() | list() as table), ir.Register() as key) if (
                key in self._items and self._items[key] in range(len(table))
            ):
                return self._constant(table[self._items[key]])
            case ir.Item():
                return self._item(of(value.items), of(value.key))
            case ir.Slot():
                return self._item(self._part("v"), of(value.number))
            case ir.Contents():
                return self._item(self._part("z"), of(value.zone))
            case ir.ZoneOf():
                return self._item(self._part("at"), of(value.piece))
            case ir.Length():
                return self._call(len, of(value.items))
            case ir.Filled():
                return self._not(self._not(of(value.items)))
            case ir.Binary():
                left, right = of(value.left), of(value.right)
                if value.sign in _ARITHMETIC:
                    return self._at(ast.BinOp(left, _ARITHMETIC[value.sign], right))
                if value.sign in _LOGIC:
                    return self._at(ast.BoolOp(_LOGIC[value.sign], [left, right]))
                return self._compare(left, _COMPARISONS[value.sign], right)
            case ir.Not():
                return self._not(self._condition(value.condition))
            case ir.IsNothing():
                return self._compare(of(value.value), ast.Is(), self._constant(None))
            case ir.Within():
                bounds = [of(value.number), self._constant(value.limit)]
                return self._at(
                    ast.Compare(self._constant(-value.limit), [ast.LtE(), ast.LtE()], bounds)
                )
            case ir.Select():
                return self._at(
                    ast.IfExp(self._condition(value.condition), of(value.then), of(value.otherwise))
                )
            case ir.Pack():
                return self._tuple(map(of, value.items))
            case ir.Frozen():
                return self._call(tuple, of(value.items))
            case ir.Apply():
                arguments = [*[self._name("s")] * value.takes_machine, *map(of, value.arguments)]
                self._blame(value.span)
                return self._call(value.body, *arguments)
            case _:
                assert_never(value)
