"""Translates expressions, but for calls."""

import ast
import builtins
from abc import abstractmethod
from collections.abc import Callable
from functools import reduce
from typing import Any

from ..code import (
    Code,
    Known,
    Parts,
    both,
    branch,
    choice,
    either,
    item_of,
    length_of,
    negated,
    truth,
    whole,
)
from ..function import Filling, Function, Walk
from ..library import dicts, lists, memory, moves
from ..module import MACHINE, Module
from ..types import INT, MOVE, MOVES, Type, fields_of, join, list_of
from .operators import Operators
from .sources import Source

SIGNS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_ROOM = 16
# Gives the statements for the innermost level of a comprehension.
Innermost = Callable[[], str]


class Expressions(Operators):
    def __init__(self, module: Module, function: Function, source: Source) -> None:
        super().__init__(module, function)
        self.source = source
        self.names: dict[str, Code] = {}

    @abstractmethod
    def call(self, node: ast.Call) -> Code: ...

    def value(self, node: ast.expr) -> Code:
        match node:
            case ast.Name():
                return self.names.get(node.id) or self._global(node.id)
            case ast.Constant():
                return self.module.constant(node.value)
            case ast.Call():
                return self.call(node)
            case ast.Attribute():
                return self.attribute(self.value(node.value), node.attr)
            case ast.Subscript():
                return self._subscript(node)
            case ast.BinOp():
                sign = SIGNS[type(node.op)]
                return self.arithmetic(sign, self.value(node.left), self.value(node.right))
            case ast.Compare() | ast.UnaryOp(op=ast.Not()):
                return self.test(node)
            case ast.UnaryOp(op=ast.USub()):
                return self.arithmetic("-", whole(0), self.value(node.operand))
            case ast.BoolOp():
                return self._first_that_decides(node.op, node.values)
            case ast.IfExp():
                return self._conditional(node)
            case ast.Tuple() | ast.List():
                return self._listed(node)
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node)
            case ast.Dict(keys=[]):
                return self.invoke(dicts.new_dict, [])
            case ast.Lambda():
                # Only an observer or a script would call it.
                return self.module.constant(None)
        raise self.source.refusal(node)

    def _global(self, name: str) -> Code:
        if name == "IN_PYTHON":
            return truth(False)
        found = self.source.function.__globals__
        return self.module.constant(found[name] if name in found else getattr(builtins, name))

    def attribute(self, owner: Code, name: str) -> Code:
        if owner is MACHINE:
            return self.module.machine_part(name)
        if owner.type.kind == "choice":
            table = self.module.constant([getattr(thing, name) for thing in owner.type.of])
            return item_of(table, owner)
        if isinstance(owner, Known):
            return self.module.constant(getattr(owner.value, name))
        if owner.type == MOVE and name == "form":
            forms = Type("choice", of=tuple(self.module.program.forms))
            return self.invoke(memory.extra_of, [owner]).typed(forms)
        return item_of(owner, whole(list(fields_of(owner.type.of)).index(name)))

    def _subscript(self, node: ast.Subscript) -> Code:
        items = self.value(node.value)
        if isinstance(node.slice, ast.Slice):
            return self._slice(items, node.slice)
        key = self.value(node.slice)
        if items.type == MOVES:
            return self.invoke(moves.move_at, [items, key])
        if items.type.kind == "dict":
            return self.invoke(dicts.value_of, [items, key])
        if isinstance(items, Known) and isinstance(key, Known) and key.value < len(items.value):
            return self.module.constant(items.value[key.value]).typed(items.type.item)
        if isinstance(key, Known) and key.value < 0:
            start, items = self.function.hold(items)
            return item_of(items, self.arithmetic("+", length_of(items), key)).after(start)
        return item_of(items, key)

    def _slice(self, items: Code, bounds: ast.Slice) -> Code:
        match bounds:
            case ast.Slice(lower=None, upper=None, step=None):
                return self.invoke(lists.copied, [items])
            case ast.Slice(lower=None, upper=None, step=ast.UnaryOp(ast.USub(), ast.Constant(1))):
                return self.invoke(lists.backwards, [items])
            case ast.Slice(step=None):
                start = self.value(bounds.lower) if bounds.lower else whole(0)
                stop = self.value(bounds.upper) if bounds.upper else whole(1 << 32)
                return self.invoke(lists.sliced, [items, start, stop])
        raise self.source.refusal(bounds)

    def test(self, node: ast.expr) -> Code:
        match node:
            case ast.BoolOp():
                is_and, found = isinstance(node.op, ast.And), self.test(node.values[0])
                for part in node.values[1:]:
                    if not (isinstance(found, Known) and found.value != is_and):
                        found = (both if is_and else either)(found, self.test(part))
                return found
            case ast.UnaryOp(op=ast.Not()):
                return negated(self.test(node.operand))
            case ast.Compare(ast.Call(ast.Name("type"), [value]), [sign], [ast.Name("int")]):
                is_int = self.is_int(self.value(value))
                return is_int if isinstance(sign, ast.Is) else negated(is_int)
            case ast.Compare(left, [sign], [right]):
                return self._compared(sign, self.value(left), self.value(right))
            case ast.Compare(left, [first, second], [middle, right]):
                start, held = self.function.hold(self.value(middle))
                lower = self._compared(first, self.value(left), held)
                return both(lower, self._compared(second, held, self.value(right))).after(start)
            case ast.Compare():
                raise self.source.refusal(node)
        return self.truth_of(self.value(node))

    def is_int(self, value: Code) -> Code:
        return truth(True) if value.type.is_whole else self.invoke(memory.is_whole, [value])

    def _compared(self, sign: ast.cmpop, left: Code, right: Code) -> Code:
        match sign:
            case ast.Eq() | ast.NotEq():
                found = self.equal(left, right)
            case ast.In() | ast.NotIn():
                found = self.contains(right, left)
            case ast.Is() | ast.IsNot():
                if not (isinstance(right, Known) and right.value is None):
                    raise self.source.refusal(sign)
                found = self.is_none(left)
            case _:
                return self.ordered(SIGNS[type(sign)], left, right)
        return negated(found) if isinstance(sign, ast.NotEq | ast.NotIn | ast.IsNot) else found

    def _first_that_decides(self, word: ast.boolop, parts: list[ast.expr]) -> Code:
        if len(parts) == 1:
            return self.value(parts[0])
        start, first = self.function.hold(self.value(parts[0]))
        decides = self.truth_of(first)
        decides = negated(decides) if isinstance(word, ast.And) else decides
        if isinstance(decides, Known) and decides.value:
            return first
        return self._either_of(decides, first, self._first_that_decides(word, parts[1:])).after(
            start
        )

    def _conditional(self, node: ast.IfExp) -> Code:
        condition = self.test(node.test)
        if isinstance(condition, Known):
            return self.value(node.body if condition.value else node.orelse)
        return self._either_of(condition, self.value(node.body), self.value(node.orelse))

    def _either_of(self, condition: Code, then: Code, otherwise: Code) -> Code:
        kind = join([then.type, otherwise.type])
        return choice(condition, self.converted(then, kind), self.converted(otherwise, kind), kind)

    def _listed(self, node: ast.Tuple | ast.List) -> Code:
        is_list = isinstance(node, ast.List)
        if not node.elts:
            return (
                self.invoke(memory.new_list, [whole(_ROOM)])
                if is_list
                else self.module.constant(())
            )
        if any(isinstance(item, ast.Starred) for item in node.elts):
            runs = [
                self.value(item.value if isinstance(item, ast.Starred) else ast.Tuple([item]))
                for item in node.elts
            ]
            whole_list = reduce(lambda a, b: self.invoke(lists.joined, [a, b]), runs)
            return whole_list.typed(list_of(whole_list.type.item, list if is_list else tuple))
        parts = self.function.parts([self.value(item) for item in node.elts])
        if not is_list:
            return parts
        # Such a list is often the start of a longer one.
        return Code(self.function.pack(parts.parts, room=_ROOM), list_of(parts.type.item, list))

    def walk(self, node: ast.expr) -> Walk:
        match node:
            case ast.Call(ast.Name("range"), [stop]):
                return self.function.walk_range(whole(0), self.value(stop), whole(1))
            case ast.Call(ast.Name("range"), [first, stop, *step]):
                stride = self.value(step[0]) if step else whole(1)
                return self.function.walk_range(self.value(first), self.value(stop), stride)
            case ast.Call(ast.Name("zip"), parts):
                return self._side_by_side(list(map(self.walk, parts)), 0)
            case ast.Call(ast.Name("enumerate"), [items]):
                counting = self.function.walk_range(whole(0), whole(0), whole(1))
                return self._side_by_side([counting, self.walk(items)], 1)
        return self.function.walk_list(self.value(node))

    def _side_by_side(self, walks: list[Walk], leader: int) -> Walk:
        """The others must be at least as long as the leader."""
        return walks[leader]._replace(
            start="".join(walk.start for walk in walks),
            take="".join(walk.take for walk in walks),
            item=self.function.parts([walk.item for walk in walks]),
        )

    def taken_apart(self, value: Code, count: int) -> tuple[str, list[Code]]:
        if isinstance(value, Parts):
            return "", value.parts
        start, value = self.function.hold(value)
        return start, [item_of(value, whole(index)) for index in range(count)]

    def _name_item(self, target: ast.expr, value: Code) -> str:
        """A comprehension's names are never assigned again."""
        if isinstance(target, ast.Tuple):
            start, parts = self.taken_apart(value, len(target.elts))
            return start + "".join(map(self._name_item, target.elts, parts))
        assert isinstance(target, ast.Name)
        start, self.names[target.id] = self.function.hold(value)
        return start

    def for_each(
        self, clauses: list[ast.comprehension], innermost: Innermost, walk: Walk | None = None
    ) -> str:
        """Whoever gives the first clause's walk has started it."""
        if not clauses:
            return innermost()
        clause, outer = clauses[0], dict(self.names)
        started, walk = bool(walk), walk or self.walk(clause.iter)
        if walk.is_empty:
            return "" if started else walk.start
        named = self._name_item(clause.target, walk.item)
        conditions = [self.test(condition) for condition in clause.ifs]
        body = self.for_each(clauses[1:], innermost)
        body = branch(reduce(both, conditions), body) if conditions else body
        self.names = outer
        loop = self.function.loop(walk, named + body, self.function.label())
        return loop if started else walk.start + loop

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> Code:
        made, walk = self.function.local(INT), self.walk(node.generators[0].iter)
        filling, kinds = Filling(self.function, made), []

        def add() -> str:
            item = self.value(node.elt)
            kinds.append(item.type)
            if len(node.generators) == 1:
                return filling.append(item)
            return self.effect(lists.append, [made.typed(list_of(item.type, list)), item])

        loop = self.for_each(node.generators, add, walk)
        if len(node.generators) == 1:
            loop = filling.begin() + loop + filling.end()
        start = walk.start + made.set(self.invoke(memory.new_list, [walk.length]))
        return Code(start + loop + made.text, list_of(join(kinds), list))

    def effect(self, callee: Any, arguments: list[Code]) -> str:
        return f"{self.invoke(callee, arguments).text} drop\n"
