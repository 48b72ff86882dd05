"""Translates statements, and so whole functions."""

import ast
from typing import Any, NamedTuple

from ..code import Code, Known, Local, Placed, branch, negated, set_item, whole
from ..function import FAIL, Function
from ..library import dicts, lists
from ..module import MACHINE, Module
from ..types import ANY, Type, fields_of, join, list_of, narrowed
from .calls import Calls, Signature
from .expressions import SIGNS
from .sources import Source, source_of


class _Loop(NamedTuple):
    done: str
    next_pass: str


class Translator(Calls):
    """A name's type covers all that is assigned to it, which may take more than one try."""

    def __init__(self, module: Module, function: Function, source: Source | None = None) -> None:
        super().__init__(module, function, source or source_of(lists.copied))
        self._bound: dict[Any, Type] = {}
        self._types: dict[str, Type] = {}
        self._is_settled = True
        self._loops: list[_Loop] = []
        self._result, self._exit = ANY, ""

    def body_of(self, signature: Signature, function: Function) -> Code:
        return Translator(self.module, function, signature.source)._body(signature)

    def _body(self, signature: Signature) -> Code:
        self._bound, self._result = signature.bound, signature.result
        self.names = dict(signature.arguments)
        match self.source.body:
            case [ast.Return(ast.expr() as only)]:
                value = self.value(only)
                return value if self._says_less(value.type) else self.converted(value, self._result)
        while True:
            self._is_settled, self._exit, self.names = True, self.function.label(), {}
            start = "".join(self._set(*argument) for argument in signature.arguments.items())
            body = start + self._block(self.source.body)[0]
            if self._is_settled:
                return Code(
                    f"block {self._exit} (result i64)\n{body} i64.const 0 end", self._result
                )

    def _says_less(self, actual: Type) -> bool:
        """Whether the annotation of the result says less than its one expression does."""
        return self._result == ANY or (self._result.kind == "atom" and actual.is_whole)

    def _block(self, statements: list[ast.stmt]) -> tuple[str, bool]:
        """Its text, and whether its end can be reached."""
        text = ""
        for index, statement in enumerate(statements):
            if _only_raises(statements[index:]):
                return f"{text}br {FAIL}\n", False
            if isinstance(statement, ast.If):
                more, goes_on = self._if(statement)
            else:
                more = self._statement(statement)
                goes_on = not isinstance(statement, ast.Return | ast.Break | ast.Continue)
            text += more
            if not goes_on:
                return text, False
        return text, True

    def _if(self, node: ast.If) -> tuple[str, bool]:
        condition = self.test(node.test)
        if isinstance(condition, Known):
            return self._block(node.body if condition.value else node.orelse)
        if _only_raises(node.body) and not node.orelse:
            return f"{condition.low} br_if {FAIL}\n", True
        (then, first), (otherwise, second) = self._block(node.body), self._block(node.orelse)
        return branch(condition, then, otherwise), first or second

    def _statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [item])):
                added = self.value(item)
                self._widen(name, list_of(added.type, list))
                return self.effect(lists.append, [self.names[name], added])
            case ast.Expr():
                return f"{self.value(node.value).text} drop\n"
            case ast.Assign([ast.Name()], ast.List([])):
                raise self.source.refusal(node)  # it needs an annotation
            case ast.Assign([target]):
                return self._assign(target, self.value(node.value))
            case ast.AnnAssign(ast.Name(name), annotation, value):
                return self._declare(name, annotation, value)
            case ast.AugAssign():
                return self._update(node)
            case ast.Return():
                result = self.value(node.value) if node.value else self.module.constant(None)
                return f"{self.converted(result, self._result).text} br {self._exit}\n"
            case ast.For(orelse=[]):
                return self._for(node)
            case ast.While(orelse=[]):
                return self._while(node)
            case ast.Break():
                return f"br {self._loops[-1].done}\n"
            case ast.Continue():
                return f"br {self._loops[-1].next_pass}\n"
            case ast.Delete([ast.Subscript(items, ast.Slice(ast.expr() as start, None, None))]):
                return self.effect(lists.cut, [self.value(items), self.value(start)])
            case ast.Try(body, [ast.ExceptHandler(ast.Name("FAULTS"), None, handler)], [], []):
                done, tried = self.function.label(), self._block(body)[0]
                return (
                    f"block {done} block {FAIL} try_table (catch $fault {FAIL})\n"
                    f"{tried} end br {done} end\n{self._block(handler)[0]} end\n"
                )
            case ast.Assert():
                return ""
        raise self.source.refusal(node)

    def _declare(self, name: str, annotation: ast.expr, node: ast.expr | None) -> str:
        hint = eval(ast.unparse(annotation), self.source.function.__globals__)
        kind = self.module.hints.type_of(hint, self._bound)
        if node is None:
            self._types.setdefault(name, kind)
            return ""
        value = self.value(node)
        kind = narrowed(kind, value.type) if kind.kind == "list" else kind
        return self._set(name, self.converted(value, kind))

    def _for(self, node: ast.For) -> str:
        walk, loop = self.walk(node.iter), _Loop(self.function.label(), self.function.label())
        if walk.is_empty:
            return walk.start
        body = self._assign(node.target, walk.item) + self._pass(node, loop)
        return walk.start + self.function.loop(walk, body, loop.done)

    def _while(self, node: ast.While) -> str:
        loop = _Loop(self.function.label(), self.function.label())
        body = f"{negated(self.test(node.test)).low} br_if {loop.done}\n{self._pass(node, loop)}"
        return f"block {loop.done} loop {body} br 0 end end\n"

    def _pass(self, node: ast.For | ast.While, loop: _Loop) -> str:
        self._loops.append(loop)
        body = self._block(node.body)[0]
        self._loops.pop()
        return f"block {loop.next_pass}\n{body} end"

    def _update(self, node: ast.AugAssign) -> str:
        """The target is worked out twice, so it must change nothing."""
        sign, old, more = SIGNS[type(node.op)], self.value(node.target), self.value(node.value)
        if old.type.kind == "list" and old.type.of is list:
            if isinstance(node.target, ast.Name):
                self._widen(node.target.id, list_of(more.type.item, list))
            return self.effect(lists.extend, [old, more])
        if old.type.kind == "list" and old.type.of is None:
            raise self.source.refusal(node)
        new = self.arithmetic(sign, old, more)
        is_tuple = old.type.is_sequence
        return self._assign(node.target, new.typed(old.type) if is_tuple else new)

    def _assign(self, target: ast.expr, value: Code) -> str:
        match target:
            case ast.Name():
                return self._set(target.id, value)
            case ast.Tuple():
                start, parts = self.taken_apart(value, len(target.elts))
                # All are worked out before any is assigned.
                held = [("", p) if _is_constant(p) else self.function.copy(p) for p in parts]
                start += "".join(statement for statement, _ in held)
                return start + "".join(map(self._assign, target.elts, (part for _, part in held)))
            case ast.Attribute():
                owner = self.value(target.value)
                if owner is MACHINE:
                    return f"{value.text} global.set ${target.attr}\n"
                index = list(fields_of(owner.type.of)).index(target.attr)
                return set_item(owner, whole(index), self.converted(value, owner.type.parts[index]))
            case ast.Subscript(items, ast.Slice(None, None, None)):
                return self.effect(lists.replace_all, [self.value(items), value])
            case ast.Subscript() if not isinstance(target.slice, ast.Slice):
                owner, key = self.value(target.value), self.value(target.slice)
                if owner.type.kind == "dict":
                    return self.effect(dicts.set_value, [owner, key, value])
                return set_item(owner, key, self.converted(value, owner.type.item))
        raise self.source.refusal(target)

    def _set(self, name: str, value: Code) -> str:
        is_parameter = name in self.source.parameters or name == self.source.rest
        if self.source.stores[name] + is_parameter == 1 and (is_parameter or _is_constant(value)):
            self.names[name] = value
            return ""
        self._widen(name, value.type)
        kind, local = self._types[name], self.names.get(name)
        local = local.typed(kind) if isinstance(local, Local) else self.function.local(kind)
        self.names[name] = local
        return local.set(self.converted(value, kind))

    def _widen(self, name: str, more: Type) -> None:
        old = self._types.get(name, more)
        self._types[name] = join([old, more])
        if name in self.names and self._types[name] != old:
            self._is_settled = False


def _is_constant(value: Code) -> bool:
    return isinstance(value, Known | Placed)


def _only_raises(statements: list[ast.stmt]) -> bool:
    """The words of a fault are left to Python, which plays the game again to find them."""
    naming = (isinstance(s, ast.Assign) and _are_names(s.targets[0]) for s in statements[:-1])
    return isinstance(statements[-1], ast.Raise) and all(naming)


def _are_names(target: ast.expr) -> bool:
    parts = target.elts if isinstance(target, ast.Tuple) else [target]
    return all(isinstance(part, ast.Name) for part in parts)
