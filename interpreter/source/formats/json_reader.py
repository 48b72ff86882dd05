"""Builds a document from JSON, since a YAML reader refuses some of it and `json` has no places."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator

from ..base import limits
from ..base.document import Mapping, Node, Scalar, Sequence
from ..base.problems import Place, Problems, Source, printable, refusal
from .yaml_reader import read_atom

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[][{}]|[^][{}\s,:"]+')


def read_json(source: Source, problems: Problems) -> Node:
    try:
        json.loads(source.text, strict=False, parse_int=str)
    except json.JSONDecodeError as error:
        place = Place(source, error.lineno, error.colno)
        hint = 'JSON needs "double quotes", and a comma between entries but none after the last.'
        raise refusal("sheet", "this is not valid JSON from here", place, hint) from None
    except RecursionError:
        pass  # the reader refuses it as soon as it passes the limit
    reader = _Reader(source, problems)
    return reader.node(*next(reader.tokens), 0)


class _Reader:
    def __init__(self, source: Source, problems: Problems) -> None:
        self.source, self.problems = source, problems
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", source.text))]
        self.tokens = self._tokens()

    def _tokens(self) -> Iterator[tuple[str, Place]]:
        for found in _TOKEN.finditer(self.source.text):
            line = bisect_right(self.line_starts, found.start())
            yield found[0], Place(self.source, line, found.start() - self.line_starts[line - 1] + 1)

    def node(self, token: str, place: Place, depth: int) -> Node:
        if depth > limits.NESTING:
            message = f"this is nested deeper than the limit of {limits.NESTING} levels"
            raise refusal("limit", message, place, "Keep to a list of records.")
        if token == "[":
            return Sequence(place, list(self.children(depth)))
        if token == "{":
            return self.mapping(place, depth)
        if token.startswith('"'):
            text = printable(json.loads(token, strict=False).replace("\r\n", "\n"))
            return Scalar(place, text, text, '"')
        # Python writes an empty cell of a table as NaN.
        return Scalar(place, None if token == "NaN" else read_atom(token, place), token)

    def children(self, depth: int) -> Iterator[Node]:
        for token, place in self.tokens:
            if token in "]}":
                return
            yield self.node(token, place, depth + 1)

    def mapping(self, place: Place, depth: int) -> Mapping:
        mapping, children = Mapping(place), self.children(depth)
        for key, value in zip(children, children, strict=True):
            assert isinstance(key, Scalar)
            if key.text in mapping.entries:
                message = f"'{key.text}' is written twice"
                self.problems.error("duplicate-key", message, key.place, "Keep one of them.")
            mapping.put(key, value)
        return mapping
