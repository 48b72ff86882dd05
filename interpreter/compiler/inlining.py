"""Replaces a jump to a short function with that function's own statements.

A move then usually runs to the next decision in one call. It is safe because a function gets
all that it needs from the state, and always ends by returning.
"""

import ast
import copy

from .code import Function

_SHORT = 120
_GROWTH = 300


def inline_jumps(functions: list[Function]) -> None:
    bodies = {
        function.name: _tidied(function.body)
        for function in functions
        if function.parameters == "s"
    }
    sizes = {name: _size(body) for name, body in bodies.items()}
    room = 0

    def expanded(statements: list[ast.stmt], inside: tuple[str, ...]) -> list[ast.stmt]:
        nonlocal room
        result: list[ast.stmt] = []
        # The last jump is the common path, so it has the first claim on the room.
        for statement in reversed(statements):
            name = getattr(statement.value, "id", "") if isinstance(statement, ast.Return) else ""
            if (
                name in bodies
                and name not in inside
                and len(inside) < 5
                and sizes[name] <= min(_SHORT, room)
            ):
                room -= sizes[name]
                result[:0] = expanded(bodies[name], (*inside, name))
                continue
            if isinstance(statement, ast.If):
                statement = copy.copy(statement)
                statement.body = expanded(statement.body, inside)
                statement.orelse = expanded(statement.orelse, inside)
            result.insert(0, statement)
        return result

    for function in functions:
        function.body = _tidied(function.body)
        if function.parameters == "s, move":
            room = _GROWTH
            function.body = expanded(function.body, ())


def _tidied(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Without whatever follows a return."""
    end = next((n for n, s in enumerate(statements) if isinstance(s, ast.Return)), len(statements))
    return statements[: end + 1]


def _size(statements: list[ast.stmt]) -> int:
    return sum(
        1 + _size(getattr(statement, "body", [])) + _size(getattr(statement, "orelse", []))
        for statement in statements
        if not isinstance(statement, ast.Pass)
    )
