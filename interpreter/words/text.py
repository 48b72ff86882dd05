"""Makes sentences, and the small pieces that go in them: lists, counts and numbers."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from typing import Any, NamedTuple

from .english import plural

_GAP = re.compile(r"\{(\w+)\}")


@cache
def _template(key: str) -> str:
    names = list(dict.fromkeys(_GAP.findall(key)))
    return _GAP.sub(lambda gap: f"{{{names.index(gap[1])}}}", key)


def say(key: str, /, *arguments: object) -> str:
    """The sentence with this key. The arguments fill its gaps, in the order that the key has them.

    As in gettext, a key is the sentence in English: say("{player} rolls {roll}", "Ala", 5).
    """
    return _template(key).format(*arguments)


def say_with(key: str, named: Any) -> str:
    """The same, where `named[gap]` gives each argument. Raises KeyError if one is lacking."""
    return say(key, *(named[name] for name in dict.fromkeys(_GAP.findall(key))))


class FigureTable(NamedTuple):
    """Figures already put into words, for a front end to lay out."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""


def listing(words: Sequence[str]) -> str:
    if rest := ", ".join(words[:-1]):
        return say("{others} and {last}", rest, words[-1]) if words[-1] else rest
    return "".join(words) or say("nothing")


def either(words: Sequence[str]) -> str:
    return reduce(partial(say, "{one} or {other}"), words) if words else ""


def capital(text: str) -> str:
    """A first word that has capitals of its own, as "iPod" has, is left alone."""
    first_word = text.partition(" ")[0]
    return text if first_word != first_word.lower() else text[:1].upper() + text[1:]


def sentences(first: str, second: str) -> str:
    """Both, either of which may be empty, with a full stop between them unless there is one."""
    if not (first and second):
        return first or second
    return f"{first}{'' if first.endswith(('.', '!', '?')) else '.'} {second}"


def noted(label: str, note: str) -> str:
    return f"{label} ({note})" if note else label


def times(label: str, count: int) -> str:
    return f"{label} × {count}" if count > 1 else label


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def player_range(counts: range) -> str:
    return (
        say("{counts}–{other_counts} players", counts[0], counts[-1])
        if len(counts) > 1
        else counted(counts[0], "player")
    )


def number_text(number: float | Fraction) -> str:
    if number == int(number):
        return str(int(number))
    return f"{float(number):z.2f}".rstrip("0").rstrip(".")


def plain_text(value: Any) -> str:
    """A number, a word, true or false, or a list of tags."""
    if isinstance(value, tuple):
        return listing(list(map(plain_text, value)))
    if isinstance(value, bool):
        return say("yes" if value else "no")
    return value.replace("_", " ") if isinstance(value, str) else number_text(value)
