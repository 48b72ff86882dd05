"""Reads the fixed values that declarations hold, and checks the names that they introduce."""

import re

from ...source.base.document import Atom, Node, Scalar, scalars, word
from ...source.base.problems import Problems, refusal
from ...typed.declarations import MOST_PIECES
from ..syntax import KEYWORDS, NAME

_RANGE = re.compile(r"(-?[0-9]{1,15}) *\.\. *(-?[0-9]{1,15})")


def read_values(node: Node | None, problems: Problems) -> list[Scalar]:
    """A list of words and numbers, in which `1..6` stands for six numbers."""
    values: list[Scalar] = []
    for item in scalars(node):
        if found := _RANGE.fullmatch(item.text):
            numbers = range(int(found[1]), int(found[2]) + 1)
            if len(values) + len(numbers) > MOST_PIECES:
                message = f"this range holds more than the limit of {MOST_PIECES:,} values"
                raise refusal("limit", message, item.place, "Use a shorter range.")
            if not numbers:
                message = f"the range {item.text} is empty"
                problems.error("wrong-value", message, item.place, "Put the lower number first.")
            values += [Scalar(item.place, number, str(number)) for number in numbers]
        elif item is node and isinstance(item.value, str):
            message = f"'{item.text}' is neither a list nor a range"
            hint = "Write a list as [a, b, c], or a range as 1..6."
            problems.error("wrong-value", message, item.place, hint)
            values.append(word(item.text, item.place))
        else:
            values.append(item)
    return values


def read_atoms(node: Node | None, problems: Problems) -> tuple[Atom, ...]:
    return tuple(item.value for item in read_values(node, problems))


def check_name(name: str, key: Scalar, problems: Problems) -> None:
    if name in KEYWORDS:
        message = f"'{name}' is a word of the rule language"
        problems.error("bad-name", message, key.place, "Choose another name.")
    elif not NAME.fullmatch(name):
        mended = re.sub(r"\W+", "_", name).strip("_").lower()
        example = f", as in '{mended}'" if NAME.fullmatch(mended) else ""
        hint = f"Use letters, digits and '_'{example}."
        problems.error("bad-name", f"'{name}' cannot be a name", key.place, hint)


def spoken(name: object) -> str:
    return str(name).replace("_", " ")
