"""Builds Python syntax trees from our own templates.

In a template, `_0`, `_1` and so on stand for nodes. A statement's line number is the index of
the span that it came from, which is how a failure finds its way back to the rule file.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ..language.model import Local
from ..language.syntax import Span

FILENAME = "<rules>"
# Every function starts by naming those of these parts of the state that it uses.
_SHORT_NAMES = {"z": "s.zones", "at": "s.at", "v": "s.slots", "w": "s.witness"}


@cache
def _template(text: str) -> ast.stmt:
    return ast.parse(f"{text} pass" if text.endswith(":") else text).body[0]


@dataclass
class Function:
    name: str
    parameters: str
    body: list[ast.stmt] = field(default_factory=list)
    # The locals that this function has as Python variables. Others are fetched from slots.
    has: set[Local] = field(default_factory=set)


@dataclass
class Position:
    function: Function
    statements: list[ast.stmt]
    loops: int = 0


class Code:
    def __init__(self, namespace: dict[str, Any], metered: bool) -> None:
        self.namespace = namespace
        # Whether to count the short loops too, which are not charged to the game's budget.
        self.metered = metered
        self.spans: list[Span | None] = [None]
        self.line = 1
        self.functions: list[Function] = []
        self.here = Position(Function("", ""), [])
        self._names = 0

    def fresh(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    @contextmanager
    def blaming(self, span: Span) -> Iterator[None]:
        outer = self.line
        self.spans.append(span)
        self.line = len(self.spans)
        yield
        self.line = outer

    def _located(self, node: Any) -> Any:
        node.lineno = node.end_lineno = self.line
        node.col_offset = node.end_col_offset = 0
        return node

    def name(self, identifier: str) -> ast.expr:
        name: ast.expr = self._located(ast.Name(identifier, ast.Load()))
        return name

    def value(self, value: Any) -> ast.expr:
        """Any Python value as a node: a literal if it can be, and otherwise a global."""
        if isinstance(value, ast.expr):
            return value
        if (
            value is None
            or type(value) in (int, float, bool, str)
            or (type(value) is tuple and not value)
        ):
            constant: ast.expr = self._located(ast.Constant(value))
            return constant
        identifier = self.fresh("K")
        self.namespace[identifier] = value
        return self.name(identifier)

    def _fill(self, node: Any, args: list[ast.expr]) -> Any:
        if type(node) is list:
            return [self._fill(item, args) for item in node]
        if not isinstance(node, ast.AST) or not node._fields:
            return node
        if type(node) is ast.Name and node.id[0] == "_" and node.id[1:].isdigit():
            arg: Any = args[int(node.id[1:])]
            if isinstance(node.ctx, ast.Store):
                parts = {name: getattr(arg, name) for name in arg._fields}
                return self._located(type(arg)(**parts | {"ctx": node.ctx}))
            return arg
        parts = {name: self._fill(getattr(node, name, None), args) for name in node._fields}
        return self._located(type(node)(**parts))

    def statement(self, template: str, *args: Any) -> Any:
        return self._fill(_template(template), [self.value(arg) for arg in args])

    def expr(self, template: str, *args: Any) -> ast.expr:
        node: ast.expr = self.statement(template, *args).value
        return node

    def call(self, function: Any, *args: Any) -> ast.expr:
        call: ast.expr = self._located(
            ast.Call(self.value(function), list(map(self.value, args)), [])
        )
        return call

    def tuple(self, *items: Any) -> ast.expr:
        node: ast.expr = self._located(ast.Tuple(list(map(self.value, items)), ast.Load()))
        return node

    def emit(self, template: str, *args: Any) -> Any:
        statement = self.statement(template, *args)
        self.here.statements.append(statement)
        return statement

    def temporary(self, value: Any) -> ast.expr:
        name = self.name(self.fresh("t"))
        self.emit("_0 = _1", name, value)
        return name

    def simple(self, node: ast.expr) -> ast.expr:
        """The node if it is free to repeat, and otherwise a variable that holds its value."""
        return node if isinstance(node, ast.Name | ast.Constant) else self.temporary(node)

    @contextmanager
    def inside(self, statements: list[ast.stmt], loop: bool = False) -> Iterator[None]:
        outer = self.here
        self.here = Position(outer.function, statements, outer.loops + loop)
        yield
        self.here = outer

    @contextmanager
    def block(self, header: str, *args: Any) -> Iterator[Any]:
        statement = self.emit(header, *args)
        with self.inside(statement.body, loop=header.startswith(("for", "while"))):
            yield statement

    def function(self, parameters: str = "s") -> Function:
        self.functions.append(Function(self.fresh("f"), parameters))
        return self.functions[-1]

    def go_to(self, function: Function) -> None:
        self.here = Position(function, function.body)

    @contextmanager
    def defining(self, parameters: str) -> Iterator[Function]:
        outer = self.here
        self.go_to(self.function(parameters))
        yield self.here.function
        self.here = outer

    def run(self, functions: list[Function]) -> None:
        """Define these functions in the namespace."""
        definitions = []
        for function in functions:
            definition = self.statement(f"def function({function.parameters}):")
            used = _names_in(function.body)
            head = [
                self.statement(f"{n} = {part}") for n, part in _SHORT_NAMES.items() if n in used
            ]
            definition.name, definition.body = (
                function.name,
                head + function.body or definition.body,
            )
            definitions.append(definition)
        exec(compile(ast.Module(definitions, []), FILENAME, "exec"), self.namespace)


def _names_in(statements: list[ast.stmt]) -> set[str]:
    names = set()
    pending: list[Any] = list(statements)
    for node in pending:
        if type(node) is ast.Name:
            names.add(node.id)
        elif type(node) is list:
            pending += node
        elif isinstance(node, ast.AST):
            pending += vars(node).values()
    return names
