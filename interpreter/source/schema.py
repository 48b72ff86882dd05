"""Checks a document against a JSON Schema, and says the result in plain words.

A faulty entry is mended or dropped, so that the later checks can still run.
"""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from . import bundled
from .document import Mapping, Node, Scalar, Sequence, plain, word
from .problems import Problems, closest, refusal, suggest
from .yaml_mistakes import REMOVE_QUOTES, equals_sign, is_quoted_by_mistake

FORMAT = 1
_TYPE_NAMES = {
    "object": "'key: value' entries",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
}


@cache
def load_schema(name: str) -> dict[str, Any]:
    text = (bundled.SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8")
    return dict(json.loads(text))


def inks() -> list[str]:
    piece = load_schema("ruleset")["definitions"]["piece"]
    return [ink for ink in piece["properties"]["colour"]["enum"] if ink]


def ink_for(colour: str) -> str | None:
    ink = colour.casefold().replace("gray", "grey")
    return ink if ink in inks() else None


def schema_errors(data: object, name: str) -> Iterable[Any]:
    """The name may go on to a part of that schema, as in 'scenario#/definitions/given'."""
    from jsonschema import Draft7Validator  # slow to import, and bundled files do not need it
    from referencing import Registry, Resource

    rules = Resource.from_contents(load_schema("ruleset"))
    registry: Registry[Any] = Registry().with_resource("ruleset.schema.json", rules)
    file, _, part = name.partition("#")
    schema = load_schema(file) | ({"$ref": f"#{part}"} if part else {})
    return Draft7Validator(schema, registry=registry).iter_errors(data)


def check_format(document: Mapping) -> None:
    version = document.value("format")
    if type(version) is int and version > FORMAT:
        message = f"this file is in format {version}, and this cardrules reads format {FORMAT}"
        raise refusal("format", message, document.entries["format"].place, "Update cardrules.")


def check_schema(document: Mapping, name: str, problems: Problems) -> None:
    check_format(document)
    # A mended key exposes its value to the schema, so look again until nothing is left.
    while errors := list(schema_errors(plain(document), name)):
        located = [(error, *_follow(document, error.absolute_path)) for error in errors]
        mended = False
        for error, parent, node in sorted(located, key=lambda e: e[0].validator == "required"):
            if error.validator == "additionalProperties" and isinstance(node, Mapping):
                _unknown_keys(node, error.schema["properties"], problems)
            elif error.validator == "required" and isinstance(node, Mapping):
                _missing_keys(node, error.schema, problems)
                continue
            else:
                _wrong_value(error, node, problems)
                _drop(parent, node, problems)
            mended = True
        if not mended:
            return


def _follow(document: Mapping, path: Iterable[Any]) -> tuple[Node, Node]:
    parent: Node = document
    node: Node = document
    for step in path:
        parent = node
        if isinstance(node, Mapping):
            node = node.entries[step]
        elif isinstance(node, Sequence):
            node = node.items[step]
    return parent, node


def _unknown_keys(node: Mapping, known: dict[str, Any], problems: Problems) -> None:
    for name in [name for name in node.entries if name not in known]:
        key, value = node.keys[name], node.entries[name]
        free = [other for other in known if other not in node.entries]
        hint = suggest(name, free)
        if set(known) == {"about", "do"}:
            hint = suggest(name, free, "If this is a step, put it in a list, or under 'do'.")
        elif "prefer" in known and name in ("action", "if", "highest", "lowest"):
            hint = "A strategy is a list of lines. Start each with '- ', as in '- {action: buy}'."
        problems.error("unknown-key", f"'{name}' is not a key here", key.place, hint)
        node.drop(name)
        problems.dropped.add(name)
        if meant := closest(name, free):
            node.put(word(meant, key.place), value)
        elif isinstance(value, Mapping):
            problems.dropped.update(value.entries)


def _missing_keys(node: Mapping, schema: dict[str, Any], problems: Problems) -> None:
    for name in schema["required"]:
        if name not in node.entries and name not in problems.dropped:
            hint = f"Add '{name}:'. {schema['properties'][name]['description']}"
            problems.error("missing-key", f"'{name}' is missing", node.place, hint)


def _wrong_value(error: Any, node: Node, problems: Problems) -> None:
    owner = next((step for step in reversed(error.absolute_path) if isinstance(step, str)), "this")
    if isinstance(node, Scalar):
        found = f"'{node.text[:60]}'"
    else:
        found = _TYPE_NAMES["array" if isinstance(node, Sequence) else "object"]
    if "object" in error.schema.get("type", ()) and (problem := equals_sign(node.place)):
        problems.add(problem)
        return
    hint = error.schema.get("description", "")
    rule = error.validator_value
    if error.validator == "type":
        kinds = [rule] if isinstance(rule, str) else rule
        wanted = " or ".join(_TYPE_NAMES[kind] for kind in kinds if kind != "null")
        if is_quoted_by_mistake(node) and "array" not in kinds:
            hint = REMOVE_QUOTES
        elif isinstance(node, Scalar) and "array" in kinds:
            hint = f"Write a list as [{node.text[:60]}], with commas between its items."
        elif isinstance(node, Mapping) and "string" in kinds:
            hint = 'If this is text with a colon or braces in it, put it in "quotes".'
    elif error.validator == "enum":
        choices = [str(choice) for choice in rule if choice is not None]
        wanted = " or ".join(choices)
        if is_quoted_by_mistake(node) and found.strip("'") in choices:
            hint = REMOVE_QUOTES
        else:
            hint = suggest(found.strip("'"), choices, hint)
    elif error.validator in ("minimum", "maximum"):
        wanted = f"at {'least' if error.validator == 'minimum' else 'most'} {rule:,}"
    elif error.validator == "minItems" and rule > 1:
        wanted, found = f"at least {rule} entries", str(len(error.instance))
    elif error.validator in ("minItems", "minProperties"):
        wanted, found = "at least one entry", "none"
    else:
        wanted = "something else"
    problems.error("wrong-value", f"'{owner}' needs {wanted}, not {found}", node.place, hint)


def _drop(parent: Node, node: Node, problems: Problems) -> None:
    if isinstance(parent, Sequence):
        parent.items = [item for item in parent.items if item is not node]
    elif isinstance(parent, Mapping):
        for name in [name for name, value in parent.entries.items() if value is node]:
            parent.drop(name)
            problems.dropped.add(name)
