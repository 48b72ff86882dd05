"""Parses an expression into a syntax tree, and explains one that does not parse."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from ..source.base.document import Scalar
from ..source.base.problems import Problem, RulesError, refusal
from ..source.formats.yaml_mistakes import decimal_comma_hint

EXPRESSION_LETTERS = 2_000
NAME = re.compile(r"[0-9]*[^\W\d]\w*")
KEYWORDS = frozenset(
    [
        "if",
        "then",
        "else",
        "otherwise",
        "where",
        "or",
        "and",
        "not",
        "is",
        "in",
        "except",
        "mod",
        "by",
        "per",
    ]
)
_HABITS = (
    (r"!=|<>|≠", "Write 'is not'."),
    (r"=>|≥", "Write '>='."),
    (r"=<|≤", "Write '<='."),
    (r"=+", "Write 'is' to compare. To change a variable, use a 'set' step."),
    (r"&+", "Write 'and'."),
    (r"\|+", "Write 'or'."),
    (r"!", "Write 'not'."),
    (r"%", "Write 'mod' for a remainder."),
    (r"[×·]", "Write '*'."),
    (r"÷", "Write '/'."),
    (r"[–—−]", "Write a plain '-', or '..' for a range."),
    (r"…", "Write '..' for a range."),
    (r"\?", "Write 'if … then … else …'."),
    (r"['\"]", "Close the quote."),
)


@dataclass(frozen=True)
class Syntax:
    """A node of a syntax tree. `kind` is an alias in grammar.lark, and `text` its token."""

    kind: str
    offset: int
    text: str = ""
    parts: tuple["Syntax", ...] = ()
    # Where `text` stands, which for `a.b` is not where the node starts.
    text_offset: int = 0
    size: int = 1

    @property
    def key(self) -> tuple[str, int, int]:
        """No other node of the same text has it."""
        return self.kind, self.offset, self.size

    @property
    def item_name(self) -> str:
        """In a `where` or a `by`, what the item is called."""
        return self.text.split()[1] if self.text else "it"


class _Builder(Transformer[Token, Syntax]):
    def __default__(self, data: Any, children: list[Any], meta: Any) -> Any:
        if data.startswith("_"):
            return super().__default__(data, children, meta)  # type: ignore[no-untyped-call]
        parts = tuple(child for child in children if isinstance(child, Syntax))
        starts = [c.offset if isinstance(c, Syntax) else c.start_pos for c in children]
        token = next((child for child in children if isinstance(child, Token)), None)
        offset, size = min(starts, default=0), 1 + sum(part.size for part in parts)
        if token is None:
            return Syntax(str(data), offset, "", parts, offset, size)
        return Syntax(str(data), offset, str(token), parts, token.start_pos or 0, size)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start="expression", transformer=_Builder())


@lru_cache(maxsize=4096)
def _parse(text: str) -> Any:
    return _parser().parse(text)


def parse(scalar: Scalar, start: int = 0, end: int | None = None) -> Syntax:
    """Parse a scalar, or a stretch of it. Offsets count from the scalar's start."""
    if len(scalar.text) > EXPRESSION_LETTERS:
        message = f"an expression may be at most {EXPRESSION_LETTERS:,} characters long"
        raise refusal("limit", message, scalar.place, "Name its parts as terms.")
    text = " " * start + scalar.text[start:end]
    try:
        tree: Syntax = _parse(text)
    except UnexpectedInput as error:
        raise RulesError([_explain(error, text, scalar)]) from None
    return tree


def unquoted(token: str) -> str:
    """Inside quotes, the quote itself is written twice."""
    return token[1:-1].replace(token[0] * 2, token[0])


def _explain(error: UnexpectedInput, text: str, scalar: Scalar) -> Problem:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return _ends_early(text, scalar)
    offset = error.pos_in_stream or 0
    place, rest = scalar.place_at(offset), text[offset:]
    if rest[:1] in "“”„‘’«»":
        hint = "Most names need no quotes at all; otherwise type straight ones."
        return Problem("smart-quotes", f"{rest[0]} is a curly quote", place, hint)
    if rest.startswith(">") and text[:offset].endswith("<"):
        return Problem(
            "operator", "'<>' is not part of the rule language", place, "Write 'is not'."
        )
    for habit, hint in _HABITS:
        if found := re.match(habit, rest):
            return Problem(
                "operator", f"'{found[0]}' is not part of the rule language", place, hint
            )
    found_text = str(error.token) if isinstance(error, UnexpectedToken) else rest[:1]
    hint = "Check for a missing operator or bracket. Join the words of a name with '_'."
    first_word = text.split()[0]
    for written in (found_text, first_word):
        if written not in KEYWORDS and written.lower() in KEYWORDS:
            hint = f"Write '{written.lower()}' in small letters."
    if found_text == ",":
        number = next(
            (n for n in re.finditer(r"\d+,\d+", text) if n.start() < offset < n.end()), None
        )
        hint = decimal_comma_hint(number[0]) if number else "Put a list in [brackets]."
    elif found_text == ")" and text.count(")") > text.count("("):
        hint = "It closes nothing. If a comma split this expression, put all of it in quotes."
    elif found_text == "by":
        hint = "'by' belongs inside a function, as in sum(hand by value)."
    elif found_text == "in" and text[:offset].split()[-1:] in (["is"], ["not"]):
        hint = "Write 'x in list' or 'x not in list', without 'is'."
    return Problem("syntax", f"'{found_text}' was not expected here", place, hint)


def _ends_early(text: str, scalar: Scalar) -> Problem:
    end = scalar.place_at(len(text))
    if text.count("(") > text.count(")"):
        if end.line_text[end.column - 1 :].lstrip().startswith(","):
            message = "this comma splits the expression, because it stands inside {…} or […]"
            return Problem("comma", message, end, 'Put the whole expression in "quotes".')
        return Problem("syntax", "a '(' is never closed", end, "Add ')'.")
    words = text.split()
    needs_else = words.count("if") > words.count("else")
    hint = "Write 'if … then … else …' in full." if needs_else else "Finish it."
    return Problem("syntax", "the expression ends too early", end, hint)
