"""Translates calls. A function is translated once for each list of argument types."""

import ast
from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import is_dataclass
from functools import partial, reduce
from types import GenericAlias, MethodType
from typing import Any, NamedTuple, cast

from ....runtime.core.moves import Move
from ..code import Code, Known, Local, Placed, branch, length_of, negated, truth
from ..function import Function
from ..library import TWINS, lists, machine, memory, numbers
from ..library.instructions import Instruction
from ..types import ANY, BOOL, FLOAT, MOVE, OBJECT, Type, bind, list_of, narrowed
from .expressions import Expressions
from .sources import Source, source_of

_COMPREHENSIONS = ast.GeneratorExp | ast.ListComp
_FIXED = (Known, Placed)


class Signature(NamedTuple):
    """One use of a function: its arguments with their types, and what follows from those."""

    source: Source
    arguments: dict[str, Code]
    bound: dict[Any, Type]
    result: Type


class _SharedBody(NamedTuple):
    """Its code finds the arguments on the stack."""

    code: Code
    function: Function
    # Kept, as the constants among them are told apart by identity.
    arguments: dict[str, Code]


class Calls(Expressions):
    @abstractmethod
    def body_of(self, signature: Signature, function: Function) -> Code:
        """The function's body as one expression, in which its arguments are simple."""

    def call(self, node: ast.Call) -> Code:
        if isinstance(node.func, ast.Name) and (special := self._special(node.func.id, node)):
            return special
        callee, receiver = self._callee(node.func)
        keywords = {word.arg or "": self.value(word.value) for word in node.keywords}
        match node.args:
            case [ast.Starred(items)]:
                rest = source_of(TWINS.get(callee, callee)).rest or ""
                return self.invoke(callee, [], {rest: self.value(items)})
        arguments = [*receiver, *map(self.value, node.args)]
        if isinstance(callee, Code):
            given = self.function.parts(arguments)
            return self.invoke(machine.in_python, [callee, given]).typed(callee.type.parts[0])
        return self.invoke(callee, arguments, keywords)

    def _callee(self, node: ast.expr) -> tuple[Any, list[Code]]:
        """What is called, and the value that it is a method of."""
        if not isinstance(node, ast.Attribute):
            callee = self.value(node)
            return callee.value if isinstance(callee, Known) else callee, []
        owner = self.value(node.value)
        if isinstance(owner, Known) and owner.type == OBJECT:
            found = getattr(owner.value, node.attr)
            return (found.__func__, [owner]) if isinstance(found, MethodType) else (found, [])
        if owner.type.kind == "record":
            return getattr(owner.type.of, node.attr), [owner]
        classes: list[type] = [dict, set] if owner.type.kind == "dict" else [list, frozenset]
        for holder in [Move] if owner.type == MOVE else classes:
            if hasattr(holder, node.attr):
                return getattr(holder, node.attr), [owner]
        raise self.source.refusal(node)

    def _special(self, name: str, node: ast.Call) -> Code | None:
        """Python's own functions that cannot be written in the subset."""
        match name, node.args:
            case "len", [items]:
                return length_of(self.value(items))
            case "bool", [value]:
                return self.test(value)
            case "isinstance", [value, ast.Name("int")]:
                return self.is_int(self.value(value))
            case "float", [value]:
                return self.converted(self.value(value), FLOAT)
            case "range", _:
                target = ast.Name("n", ast.Store())
                return self.value(ast.ListComp(target, [ast.comprehension(target, node, [], 0)]))
            case "tuple" | "list", [items]:
                made = self.value(items)
                is_new = isinstance(items, _COMPREHENSIONS | ast.Call) or (
                    isinstance(items, ast.Subscript) and isinstance(items.slice, ast.Slice)
                )
                made = made if is_new else self.invoke(lists.copied, [made])
                return made.typed(list_of(made.type.item, tuple if name == "tuple" else list))
            case "any" | "all", [ast.GeneratorExp() as items]:
                return self._quantified(items, is_any=name == "any")
        return None

    def _quantified(self, node: ast.GeneratorExp, is_any: bool) -> Code:
        done = self.function.label()

        def leave_if_decided() -> str:
            holds = self.test(node.elt)
            return branch(holds if is_any else negated(holds), f"{truth(is_any).text} br {done}")

        loop = self.for_each(node.generators, leave_if_decided)
        return Code(f"block {done} (result i64) {loop} {truth(not is_any).text} end", BOOL)

    def invoke(
        self, callee: Any, arguments: Sequence[Code], keywords: Mapping[str, Code] = {}
    ) -> Code:
        if isinstance(callee, Instruction):
            self.module.need_those_called_in(callee.template)
            return callee.code(arguments, self.module.hints)
        if callee is memory.is_list and arguments[0].type.is_atom:
            return truth(False)
        if callee is sum and arguments[0].type.item.is_whole:
            callee = numbers.whole_total
        if callee in (max, min) and len(arguments) > 1:
            return reduce(partial(self.extreme, ">" if callee is max else "<"), arguments)
        callee = TWINS.get(callee, callee)
        if is_dataclass(callee) or hasattr(callee, "_fields"):
            kind = self.module.hints.type_of(callee)
            pairs = zip(arguments, kind.parts, strict=True)
            return Code(self.function.pack([self.converted(*pair) for pair in pairs]), kind)
        signature = self._signature(source_of(callee), arguments, keywords)
        if not (signature.source.is_inlined and self.function.inlines):
            return self._called(signature)
        if isinstance(signature.source.body[0], ast.Return):
            return self._substituted(signature)
        return self._inlined(signature)

    def _signature(
        self, source: Source, arguments: Sequence[Code], keywords: Mapping[str, Code]
    ) -> Signature:
        module, hints = self.module, dict(source.hints)
        given = {name: module.constant(value) for name, value in source.defaults.items()} | {
            **dict(zip(source.parameters, arguments, strict=False)),
            **keywords,
        }
        if source.rest:
            hints[source.rest] = GenericAlias(Sequence, hints[source.rest])
            given.setdefault(source.rest, self.function.parts(list(arguments)))
        bound: dict[Any, Type] = {}
        for name, value in given.items():
            bind(hints.get(name), value.type, bound)
        bound = {variable: narrowed(ANY, kind) for variable, kind in bound.items()}
        typed: dict[str, Code] = {}
        for name in [*source.parameters, *filter(None, [source.rest])]:
            value = typed[name] = given[name]
            if name in hints and value.type != OBJECT:
                kind = narrowed(module.hints.type_of(hints[name], bound), value.type)
                typed[name] = self.converted(value, kind)
        return Signature(source, typed, bound, module.hints.type_of(hints["return"], bound))

    def _substituted(self, signature: Signature) -> Code:
        """A body of one expression may fold into a constant, or be taken apart."""
        start, held = "", {}
        for name, value in signature.arguments.items():
            statement, held[name] = self.function.hold(value)
            start += statement
        return self.body_of(signature._replace(arguments=held), self.function).after(start)

    def _inlined(self, signature: Signature) -> Code:
        """All uses share one text and its locals, as none can begin while another is under way."""
        values, bodies = signature.arguments.values(), self.module.inlined
        key = (signature.source.function, *map(_identity, values))
        if key not in bodies:
            bodies[key] = None
            bodies[key] = self._shared_body(signature, Function("", prefix=f"{len(bodies)}."))
        body: _SharedBody = bodies[key]
        self.function.take_locals_of(body.function)
        passed = [value.text for value in values if not isinstance(value, _FIXED)]
        return body.code.after(" ".join(passed)).typed(signature.result)

    def _shared_body(self, signature: Signature, function: Function) -> _SharedBody:
        arguments: dict[str, Code] = {
            name: value if isinstance(value, _FIXED) else function.local(value.type)
            for name, value in signature.arguments.items()
        }
        taken = [f"local.set {own.name}" for own in arguments.values() if isinstance(own, Local)]
        code = self.body_of(signature._replace(arguments=arguments), function)
        return _SharedBody(code.after(" ".join(reversed(taken))), function, arguments)

    def _called(self, signature: Signature) -> Code:
        values, source = signature.arguments.values(), signature.source
        key = (source.function, *map(_variant, values))
        name = self.module.function(key, source.function.__name__, partial(self._write, signature))
        passed = " ".join(value.text for value in values if not _is_built_in(value))
        return Code(f"{passed} call {name}", signature.result)

    def _write(self, signature: Signature, name: str) -> str:
        function = Function(name)
        arguments = {
            parameter: value if _is_built_in(value) else function.parameter(value.type)
            for parameter, value in signature.arguments.items()
        }
        body = self.body_of(signature._replace(arguments=arguments), function)
        return function.finish(f"{body.text} return")


def _is_built_in(value: Code) -> bool:
    """Whether the function is translated with this very argument in it."""
    return isinstance(value, Placed) or (isinstance(value, Known) and value.type in (OBJECT, BOOL))


def _identity(value: Code) -> Hashable:
    if isinstance(value, Known):
        return value.type, id(value.value)
    return value.text if isinstance(value, Placed) else value.type


def _variant(value: Code) -> Hashable:
    if isinstance(value, Known) and _is_built_in(value):
        return cast(Hashable, value.value)
    return value.text if isinstance(value, Placed) else value.type
