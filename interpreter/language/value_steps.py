"""The steps that change variables, award points and tell the players something."""

import re
from collections.abc import Callable

from ..source.document import Scalar, scalars
from ..source.problems import suggest
from . import build
from .clause import Clause
from .expressions import check, check_stretch
from .model import Assign, Expr, For, Let, Local, Say, Step
from .scope import use
from .syntax import Span
from .types import NUMBER, PLAYER, PLAYERS, UNKNOWN


def _change(
    step: Clause, key: Scalar, value: Expr, new: Callable[[Expr, Expr], Expr]
) -> list[Step]:
    """Change the variable that `key` names, which may be that of each of several players."""
    written = check_stretch(step.scope, key)
    target = written.args[1] if written.op in ("map", "flatmap") else written
    if target.op != "variable":
        if target.type != UNKNOWN:
            hint = "Only what is declared under 'variables' can change. Pieces move with 'move'."
            step.scope.fail("not-a-variable", f"'{key.text}' is not a variable", Span(key), hint)
        return []
    if target is written:
        return step.assign(target, new(target, value))
    steps: list[Step] = []
    value = step.let(value, steps)
    change = step.assign(target, new(target, value))
    return [*steps, For(step.span, written.value, written.args[0], change)]


def set_(step: Clause) -> list[Step]:
    steps: list[Step] = []
    for key, node in step.node.section("set").items():
        steps += _change(step, key, check(step.scope, node), lambda _, value: value)
    return steps


def add(step: Clause) -> list[Step]:
    def total(target: Expr, value: Expr) -> Expr:
        if target.type.kind == "list":
            return build.call(
                "join", target.type, target, build.expect(step.scope, value, target.type)
            )
        sides = (build.expect(step.scope, side, NUMBER) for side in (target, value))
        return Expr("add", NUMBER, value.span, *sides)

    steps: list[Step] = []
    for key, node in step.node.section("add").items():
        steps += _change(step, key, check(step.scope, node), total)
    return steps


def reset(step: Clause) -> list[Step]:
    steps: list[Step] = []
    variables = step.scope.catalog.variables
    for name in scalars(step.node.get("reset")):
        variable = variables.get(name.text)
        if variable is None or variable.start is None:
            message = f"there is no variable '{name.text}'"
            step.scope.fail_unknown(name.text, message, Span(name), suggest(name.text, variables))
            continue
        player = Local("player", PLAYER)
        owner = [use(player, step.span)] if variable.per_player else []
        target = Expr("variable", variable.type, Span(name), *owner, value=variable)
        change = Assign(step.span, target, variable.start)
        steps.append(
            For(step.span, player, build.players(step.span), [change]) if owner else change
        )
    return steps


def let(step: Clause) -> list[Step]:
    steps: list[Step] = []
    for key, node in step.node.section("let").items():
        value = check(step.scope, node)
        if value.op == "zone":
            value = build.as_list(value)
        local, step.scope = step.scope.introduce(key, value.type)
        steps.append(Let(step.span, local, value))
    return steps


def score(step: Clause) -> list[Step]:
    points, name = step.scope.catalog.points, step.name("as")
    sources = [key.text for key, _ in points.items()]
    amount = step.value("score", NUMBER)
    if step.has("to"):
        receivers = step.value("to", PLAYERS)
    else:
        receivers = build.as_list(step.scope.current_player("'score'", step.span))
    if name.text in points.removed():
        return []
    if name.text not in sources:
        hint = suggest(name.text, sources, "Add it under 'scoring:', 'points:'.")
        step.scope.fail_unknown(
            name.text, f"'{name.text}' is not a source of points", Span(name), hint
        )
        return []
    step.scope.catalog.used.add(("points", name.text))
    return [step.effect("score", amount, receivers, step.fixed(sources.index(name.text)))]


def say(step: Clause) -> list[Step]:
    text = step.name("say")
    parts: list[str | Expr] = []
    position = 0
    for hole in re.finditer(r"\{([^{}]*)\}", text.text):
        value = check_stretch(step.scope, text, hole.start(1), hole.end(1))
        parts += [
            text.text[position : hole.start()],
            build.as_list(value) if build.is_many(value) else value,
        ]
        position = hole.end()
    parts.append(text.text[position:])
    audience = step.value("to", PLAYERS) if step.has("to") else None
    return [Say(step.span, parts, audience, step.node.value("openly", False))]
