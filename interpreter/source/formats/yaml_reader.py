"""Builds a document from YAML events, reading scalars as YAML 1.2 does."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from ..base import limits
from ..base.document import Atom, Mapping, Node, Scalar, Sequence, duplicate, listed
from ..base.problems import Place, Problems, RulesError, Source, printable, refusal
from .yaml_loader import loader
from .yaml_mistakes import decimal_comma_hint, equals_sign, explain, runaway_quote, too_deep

_CONSTANTS: dict[str, Atom] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_NUMBER_SIGN = re.compile(r" #\d")
_OTHER_BASE = re.compile(r"0o[0-7]+|0x[0-9a-fA-F]+")


def read_atom(text: str, place: Place) -> Atom:
    """The value of unquoted text. A whole number is always an int."""
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if _DECIMAL.fullmatch(text):
        number: float = float(text)
    elif _OTHER_BASE.fullmatch(text):
        number = int(text, 0)
    else:
        return text
    if abs(number) > limits.NUMBER:
        message = f"this number is beyond the limit of {limits.NUMBER:,}"
        raise refusal("limit", message, place, "Use a smaller number.")
    return int(number) if number == int(number) else number


def looks_like_a_number(text: str) -> bool:
    return bool(_DECIMAL.fullmatch(text) or _OTHER_BASE.fullmatch(text))


def read_data(source: Source, problems: Problems) -> Node | None:
    """A file of any shape, in which a key may be left without a value."""
    return _Reader(source, problems, empty_values=True).read()


def read_yaml(source: Source, problems: Problems, headroom: int = 1) -> Mapping:
    root = _Reader(source, problems, headroom).read()
    if not isinstance(root, Mapping):
        empty = root is None or (isinstance(root, Scalar) and not root.text)
        message = "the file is empty" if empty else "the file does not hold 'key: value' lines"
        raise refusal("not-rules", message, Place(source), "A file starts with 'format: 1'.")
    return root


class _Reader:
    def __init__(
        self, source: Source, problems: Problems, headroom: int = 1, empty_values: bool = False
    ) -> None:
        self.source, self.empty_values = source, empty_values
        self.most_values = limits.VALUES * headroom
        self.most_depth = limits.NESTING + headroom - 1
        self.problems = problems
        self.events: Iterator[Any] = yaml.parse(source.text, Loader=loader())
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.merged_keys: set[str] = set()
        self.values = 0
        self.deepest = 0

    def read(self) -> Node | None:
        try:
            return self.root()
        except (yaml.YAMLError, UnicodeError) as error:
            raise RulesError([explain(error, self.source)]) from None

    def root(self) -> Node | None:
        root = None
        for event in self.events:
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            node = self.node(next(self.events), 0)
            if root is None:
                root = node
            elif not (isinstance(node, Scalar) and not node.text):
                message = "a second document starts here"
                raise refusal("yaml", message, self.place(event), "Remove the '---' line.")
        return root

    def place(self, event: Any) -> Place:
        return Place(self.source, event.start_mark.line + 1, event.start_mark.column + 1)

    def node(self, event: Any, depth: int) -> Node:
        place = self.place(event)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), place, depth)
        if event.tag:
            message = "a YAML tag (a word that starts with '!') has no meaning here"
            raise refusal("yaml", message, place, "Remove it. For 'not', write the word.")
        values_before, deepest_before = self.values, self.deepest
        self.deepest = depth
        self.spend(1, depth, place)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            text = printable(event.value)
            self.spend(len(text) // 20, depth, place)
            node = Scalar(
                place, text if event.style else read_atom(text, place), text, event.style or ""
            )
            if isinstance(node.value, str) and not event.style:
                self.check_for_number_sign(event.end_mark)
            elif event.style in ("'", '"'):
                self.check_for_runaway_quote(place, event.end_mark)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Sequence(place, list(self.children(depth)))
        else:
            node = self.mapping(place, depth, bool(event.flow_style))
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - values_before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_before)
        return node

    def check_for_number_sign(self, end: Any) -> None:
        place = Place(self.source, end.line + 1, end.column + 2)
        if _NUMBER_SIGN.match(place.line_text, end.column):
            message = "'#' starts a comment, so the text ends before it"
            hint = (
                "Put the whole text in \"quotes\". If it is a comment, put a space after the '#'."
            )
            self.problems.warn("cut-text", message, place, hint)

    def check_for_runaway_quote(self, start: Place, end: Any) -> None:
        if end.line >= start.line and (problem := runaway_quote(start, end.line + 1)):
            raise RulesError([problem])

    def children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def alias(self, anchor: str, place: Place, depth: int) -> Node:
        if anchor not in self.anchors:
            message = f"'*{anchor}' refers to nothing above it"
            raise refusal("yaml", message, place, "Put text that starts with '*' in quotes.")
        node, size, height = self.anchors[anchor]
        self.spend(size, depth + height, place)
        return duplicate(node)  # later stages change the document in place

    def spend(self, values: int, depth: int, place: Place) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > self.most_depth:
            raise RulesError([too_deep(place)])
        if self.values > self.most_values:
            message = f"the file holds more than the limit of {limits.VALUES:,} values"
            raise refusal("limit", message, place, "Each use of an alias counts in full.")

    def mapping(self, place: Place, depth: int, braces: bool) -> Mapping:
        mapping = Mapping(place)
        children = self.children(depth)
        for key, value in zip(children, children, strict=True):
            if not isinstance(key, Scalar):
                hint = "Put text that starts with '{' or '[' in quotes."
                raise refusal("yaml", "a key must be a plain name", key.place, hint)
            if "= {" in key.text and not key.style and (problem := equals_sign(key.place)):
                raise RulesError([problem])
            if key.text == "<<" and not (key.style or self.empty_values):
                self.merge_key(key, value, mapping)
            elif key.text in mapping.entries and key.text not in self.merged_keys:
                first = mapping.keys[key.text].place.line
                message = f"'{key.text}' is written twice; the first is on line {first}"
                self.problems.error("duplicate-key", message, key.place, "Keep one of them.")
            elif _is_absent(value) and (braces or not self.empty_values):
                self.missing_value(key, braces)
            else:
                mapping.put(key, value)
        return mapping

    def merge_key(self, key: Scalar, value: Node, mapping: Mapping) -> None:
        """It is refused, but read as YAML 1.1 would, so that what it lacks is not reported too."""
        hint = "Write the values out. What pieces share can go under their component's 'defaults'."
        message = "'<<' does not copy entries in a rule file, which is read as YAML 1.2"
        self.problems.error("yaml", message, key.place, hint)
        for base in listed(value):
            for name, node in base.items() if isinstance(base, Mapping) else ():
                mapping.put(name, node)
                self.merged_keys.add(name.text)

    def missing_value(self, key: Scalar, braces: bool) -> None:
        rest = key.place.line_text[key.place.column - 1 + len(key.text) :]
        if braces and re.match(r"\w+:\S", key.text):
            message = f"the colon in '{key.text}' needs a space after it"
            raise refusal("colon", message, key.place, f"Write '{key.text.replace(':', ': ', 1)}'.")
        if problem := equals_sign(key.place):
            raise RulesError([problem])
        before = key.place.line_text[: key.place.column - 1].rstrip()
        if braces and before.endswith("{") and rest.lstrip().startswith("}"):
            message = "text that starts with '{' is read as 'key: value' entries"
            raise refusal("yaml", message, key.place, 'Put the whole text in "quotes".')
        if braces and not rest.lstrip().startswith(":"):
            message = f"'{key.text}' stands alone, because inside {{…}} a comma ends a value"
            hint = 'Put the whole value in "quotes", or give each key a line of its own.'
            if number := re.search(r"\d+,$", key.place.line_text[: key.place.column - 1]):
                hint = decimal_comma_hint(number[0] + key.text) or hint
            raise refusal("comma", message, key.place, hint)
        hint = "Give it a value, or indent the lines that belong to it. To remove it, write null."
        below = Place(self.source, key.place.line + 1).line_text
        if re.match(r" *#  +\S+:", below):
            hint = "The '#' makes the line under it a comment. Remove the '# ' there too."
        self.problems.error("no-value", f"nothing follows '{key.text}:'", key.place, hint)
        self.problems.dropped.add(key.text)


def _is_absent(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text and not node.style
