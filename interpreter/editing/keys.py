"""What the JSON Schema allows at one place of a rule file."""

from collections.abc import Iterator
from typing import Any

from ..source.formats.schema import load_schema
from .cursor import ITEM

Schema = dict[str, Any]
_EXPRESSION, _STEP = "#/definitions/expression", "#/definitions/step"


def _forms(schema: Schema) -> Iterator[Schema]:
    """It, and all that it refers to. Which branch of an `if` applies is left open."""
    yield schema
    if reference := schema.get("$ref"):
        yield from _forms(load_schema("ruleset")["definitions"][reference.rpartition("/")[2]])
    for part in (*schema.get("allOf", ()), *filter(None, map(schema.get, ("then", "else")))):
        yield from _forms(part)


class Allowed:
    def __init__(self, path: tuple[str, ...]) -> None:
        self._forms = [load_schema("ruleset")]
        for name in path:
            self._forms = [form for inner in self._under(name) for form in _forms(inner)]

    def _under(self, name: str) -> Iterator[Schema]:
        for form in self._forms:
            if name == ITEM:
                inner = form.get("items")
            else:
                inner = form.get("properties", {}).get(name, form.get("additionalProperties"))
            if isinstance(inner, dict):
                yield inner

    @property
    def keys(self) -> dict[str, str]:
        """Each with its description."""
        named = [pair for form in self._forms for pair in form.get("properties", {}).items()]
        return {name: schema.get("description", "") for name, schema in named}

    @property
    def values(self) -> list[str]:
        """Where there are only a few."""
        found = [value for form in self._forms for value in form.get("enum", ()) if value]
        is_a_switch = any(
            set(form.get("type", ())) - {"null"} == {"boolean"} for form in self._forms
        )
        return [*map(str, found), *["true", "false"] * is_a_switch]

    @property
    def takes_an_expression(self) -> bool:
        inner = (part for form in self._forms for part in (form, form.get("items", {})))
        return any(part.get("$ref") == _EXPRESSION for part in inner)

    @property
    def takes_a_step(self) -> bool:
        return any(form.get("$ref") == _STEP for form in self._forms)
