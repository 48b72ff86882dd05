"""Checks a document against a JSON Schema, and says the result in plain words.

A faulty entry is mended or dropped, so that the later checks can still run.
"""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from ..base import bundled
from ..base.document import Mapping, Node, Scalar, Sequence, is_null, plain, word
from ..base.problems import Problems, closest, refusal, suggest
from .yaml_mistakes import REMOVE_QUOTES, decimal_comma_hint, equals_sign, is_quoted_by_mistake

FORMAT = 1
COUNT_ON_A_COMPONENT = (
    "For so many sets of the pieces, write 'copies' in its place. "
    "Only dice have a 'count' here, and that is a plain number."
)
_UNDER_LIST = "If it is a piece, indent it further than 'list:', like the other pieces."
# For some values, the words that mean the same. A close spelling could be the opposite.
_SYNONYMS = {
    "all": "everyone everybody anyone anybody public players",
    "nobody": "none noone no_one hidden secret",
    "owner": "player self me private",
    "highest": "most high max",
    "lowest": "least fewest low min",
    "true": "yes on",
    "false": "no off",
}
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
    if {"id", "seed", "chance", "moves"} <= document.entries.keys():
        hint = "To go on with it, use 'cardrules resume'. To look through it, 'cardrules replay'."
        raise refusal("save", "this is a saved game, and not a rule file", document.place, hint)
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
                key = (
                    parent.keys.get(error.path[-1])
                    if error.path and isinstance(parent, Mapping)
                    else None
                )
                _unknown_keys(key, node, error.schema["properties"], problems)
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


def _is_a_piece(node: Mapping, unknown: list[str], known: dict[str, Any]) -> bool:
    lists_pieces = {"list", "every", "faces", "start"} & node.entries.keys()
    are_attributes = all(node.scalar(name) and not closest(name, known) for name in unknown)
    return are_attributes and not lists_pieces


def _unknown_keys(
    key_of_node: Scalar | None, node: Mapping, known: dict[str, Any], problems: Problems
) -> None:
    unknown = [name for name in node.entries if name not in known]
    is_a_component = "every" in known
    if is_a_component and key_of_node and _is_a_piece(node, unknown, known):
        message = f"'{key_of_node.text}' is written like a piece, but stands where a component does"
        problems.error("indentation", message, key_of_node.place, _UNDER_LIST)
        problems.dropped.update([*unknown, "start"])
        for name in unknown:
            node.drop(name)
        return
    for name in unknown:
        key, value = node.keys[name], node.entries[name]
        free = [other for other in known if other not in node.entries]
        is_for_if = name == "when" and "if" in free
        hint = suggest(name, free)
        if set(known) == {"about", "do"}:
            hint = suggest(name, free, "If this is a step, put it in a list, or under 'do'.")
        elif "prefer" in known and name in ("action", "if", "highest", "lowest"):
            hint = "A strategy is a list of lines. Start each with '- ', as in '- {action: buy}'."
        elif is_a_component and isinstance(value, Mapping) and not closest(name, free):
            hint = _UNDER_LIST
        elif is_for_if:
            hint = "Write 'if'."
        problems.error("unknown-key", f"'{name}' is not a key here", key.place, hint)
        node.drop(name)
        problems.dropped.add(name)
        if meant := ("if" if is_for_if else closest(name, free)):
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
        hint = _for_the_wrong_kind(error, owner, node, kinds) or hint
        if is_null(node):
            problems.dropped.add("null")
    elif error.validator == "enum":
        choices = [str(choice) for choice in rule if choice is not None]
        wanted = " or ".join(choices)
        if is_quoted_by_mistake(node) and found.strip("'") in choices:
            hint = REMOVE_QUOTES
        else:
            meant = [c for c in choices if found.strip("'").lower() in _SYNONYMS.get(c, "").split()]
            usual = f"Write {wanted}. {hint}"
            hint = f"Write '{meant[0]}'." if meant else suggest(found.strip("'"), choices, usual)
    elif error.validator in ("minimum", "maximum"):
        wanted = f"at {'least' if error.validator == 'minimum' else 'most'} {rule:,}"
    elif error.validator == "minItems" and rule > 1:
        wanted, found = f"at least {rule} entries", str(len(error.instance))
    elif error.validator in ("minItems", "minProperties"):
        wanted, found = "at least one entry", "none"
    else:
        wanted = "something else"
    problems.error("wrong-value", f"'{owner}' needs {wanted}, not {found}", node.place, hint)


def _for_the_wrong_kind(error: Any, owner: str, node: Node, kinds: list[str]) -> str:
    if isinstance(node, Mapping):
        quote_it = 'If this is text with a colon or braces in it, put it in "quotes".'
        return quote_it if "string" in kinds else ""
    if isinstance(node, Sequence):
        is_dashed = node.place.line_text[node.place.column - 1 :].startswith("-")
        return "Remove the '- ' before each entry." if is_dashed and "object" in kinds else ""
    text = node.text[:60]
    if is_null(node):
        return (
            f'In YAML, {text} means no value. For the word, write "{text}" in quotes. '
            "For a missing value, write 'nothing'."
        )
    if (
        owner == "count"
        and len(error.absolute_path) == 3
        and error.absolute_path[0] == "components"
    ):
        return COUNT_ON_A_COMPONENT
    if "boolean" in kinds and (
        meant := [t for t in ("true", "false") if text in _SYNONYMS[t].split()]
    ):
        return f"Write '{meant[0]}'."
    if "array" not in kinds:
        return REMOVE_QUOTES if is_quoted_by_mistake(node) else decimal_comma_hint(text)
    if type(node.value) is int:
        return f"For the numbers up to it, write 1..{text}. For a list, write [{text}, …]."
    return f"Write a list as [{text.replace(' and ', ', ')}], with commas between its items."


def _drop(parent: Node, node: Node, problems: Problems) -> None:
    if isinstance(parent, Sequence):
        parent.items = [item for item in parent.items if item is not node]
    elif isinstance(parent, Mapping):
        for name in [name for name, value in parent.entries.items() if value is node]:
            parent.drop(name)
            problems.dropped.add(name)
