"""Reads the source of one of our own functions."""

import ast
import linecache
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple, get_type_hints

_LOOPS = (ast.For, ast.While, ast.comprehension)
_TOWARDS_TARGETS = ("body", "orelse", "handlers", "target", "targets", "elts")


class OutsideSubset(Exception):
    """One of our functions uses Python that cannot be translated."""


class Source(NamedTuple):
    function: Callable[..., Any]
    parameters: list[str]
    # The parameter that takes all the other arguments, if one does.
    rest: str | None
    defaults: dict[str, Any]
    hints: dict[str, Any]
    body: list[ast.stmt]
    # How many places assign to each name.
    stores: Counter[str]
    is_inlined: bool

    def refusal(self, node: ast.AST) -> OutsideSubset:
        text = ast.unparse(node).partition("\n")[0]
        return OutsideSubset(f"{self.function.__qualname__} cannot use: {text}")


@cache
def source_of(function: Callable[..., Any]) -> Source:
    if not hasattr(function, "__code__"):
        raise OutsideSubset(f"the native library has no {function!r}")
    tree = _parsed(function)
    body = tree.body[1:] if ast.get_docstring(tree, clean=False) else tree.body
    names = [argument.arg for argument in tree.args.args]
    defaults = dict(zip(names[::-1], (function.__defaults__ or ())[::-1], strict=False))
    is_short = len(body) == 1 and not any(isinstance(node, _LOOPS) for node in ast.walk(body[0]))
    return Source(
        function,
        names,
        tree.args.vararg.arg if tree.args.vararg else None,
        defaults,
        get_type_hints(function),
        body,
        Counter(_assigned_in(body)),
        getattr(function, "is_inlined", is_short),
    )


def _assigned_in(nodes: Sequence[ast.AST]) -> Iterator[str]:
    """Looks only where an assignment can be, which is far quicker than ast.walk."""
    for node in nodes:
        if isinstance(node, ast.Name):
            yield node.id
        for field in _TOWARDS_TARGETS:
            if inner := vars(node).get(field):
                yield from _assigned_in(inner if isinstance(inner, list) else [inner])


def _parsed(function: Callable[..., Any]) -> ast.FunctionDef:
    """Several times quicker than inspect.getsource, as our code is formatted in one way."""
    code = function.__code__
    lines = linecache.getlines(code.co_filename, function.__globals__)[code.co_firstlineno - 1 :]
    start = next(n for n, line in enumerate(lines) if line.lstrip().startswith("def "))
    indent = lines[start].index("def ")
    rest = takewhile(lambda line: line[: indent + 1].strip() in ("", ")"), lines[start + 1 :])
    tree = ast.parse("".join(line[indent:] for line in (lines[start], *rest))).body[0]
    assert isinstance(tree, ast.FunctionDef)
    return tree
