"""Checks what players are asked and told, and finds where on the table an action takes place."""

import re

from ...source.base.document import Mapping, Scalar, listed
from ...typed.expressions import Expr
from ...typed.rules import Shown
from ...typed.span import Span
from ..expressions import build
from ..expressions.check import check_stretch
from ..symbols.scope import Scope

_HOLE = re.compile(r"\{([^{}]*)\}")


def check_prompts(scope: Scope, action: Mapping) -> dict[str, str]:
    """The author's words for each pick, and under '' those for the action.

    In them, `{name}` is an earlier pick, and `{3}` is one of the values that views work out.
    """
    picks = dict(action.section("pick").sections())
    names = [key.text for key in picks]
    written = [("", action), *((key.text, pick) for key, pick in picks.items())]
    prompts: dict[str, str] = {}
    for name, definition in written:
        if text := definition.scalar("prompt"):
            prompts[name] = _prompt(scope, text, names, names[: names.index(name)] if name else [])
            scope.catalog.prompts.append((text, prompts, name))
    return prompts


def _prompt(scope: Scope, text: Scalar, picks: list[str], earlier: list[str]) -> str:
    values = scope.catalog.prompt_values

    def checked(hole: re.Match[str]) -> str:
        if (name := hole[1].strip()) in earlier:
            return f"{{{name}}}"
        if re.split(r"\W", name)[0] in picks:
            hint = "A prompt can name an earlier pick, alone in its braces."
            span = Span(text, hole.start(1))
            scope.fail("not-yet", f"'{name}' cannot be shown in this prompt", span, hint)
            return ""
        value = check_stretch(scope, text, hole.start(1), hole.end(1))
        value = build.as_list(value) if build.is_many(value) else value
        values.append(Shown(str(len(values)), "prompt", value))
        return f"{{{values[-1].name}}}"

    _check_braces(scope, text)
    return " ".join(_HOLE.sub(checked, text.text).split())


def check_message(scope: Scope, text: Scalar) -> tuple[tuple[str, ...], list[Expr]]:
    """Its stretches of text, and the values in {braces} that go between them."""
    texts, values, position = [], [], 0
    for hole in _HOLE.finditer(text.text):
        value = check_stretch(scope, text, hole.start(1), hole.end(1))
        values.append(build.as_list(value) if build.is_many(value) else value)
        texts.append(text.text[position : hole.start()])
        position = hole.end()
    _check_braces(scope, text)
    return (*texts, text.text[position:]), values


def _check_braces(scope: Scope, text: Scalar) -> None:
    if text.text.count("{") > text.text.count("}"):
        message = "a '{' is never closed, so it is shown as it stands"
        scope.catalog.problems.warn("unclosed", message, text.place, "Add '}'.")


def place_of(scope: Scope, action: Mapping) -> str:
    """The zone that a player would reach for: where a pick goes, or what is drawn from."""
    picks = action.section("pick").entries
    for step in listed(action.get("do")):
        if not isinstance(step, Mapping) or step.get("if"):
            continue
        if step.get("move") and (not picks or step.text("move") in picks):
            name = step.text("to")
        elif step.get("draw") and not picks:
            name = step.text("from")
        else:
            continue
        zone = scope.catalog.zones.get(name)
        source = scope.catalog.zones.get(step.text("move"))
        # To give up a whole hand unseen is too grave for one stray tap.
        is_a_fold = source and source.per_player and zone and zone.seen_by == "nobody"
        return name if zone and not (zone.count or name in picks or is_a_fold) else ""
    return ""
