"""How a step or a function is declared. The checker is given all of them as a Library."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ...source.base.document import Mapping as WrittenStep
from ...typed.expressions import Expr
from ...typed.steps import Step


class Key(NamedTuple):
    """A key of a step, with the JSON Schema of its value."""

    description: str
    schema: Mapping[str, Any]


class Verb(NamedTuple):
    # Gives the typed steps for a Clause.
    check: Callable[[Any], list[Step]]
    key: Key
    needs: tuple[str, ...]
    allows: tuple[str, ...]
    # In parts, each of which is left out when the step lacks a key that it names.
    sentence: tuple[str, ...]
    # Whether it also stands beside other verbs, as `if` does.
    goes_with_others: bool


class Function(NamedTuple):
    # Gives the typed expression for a Call.
    check: Callable[[Any], Expr]
    usage: str
    # Its words in the rulebook, for each number of arguments that it takes. {0} and {1} are the
    # arguments, and {last} is the last with no brackets round it. {all} lists them, and {rest}
    # those after the first. {by} and {per} follow those words, and {one_of} is such as 'card in'.
    phrases: Mapping[int, str]
    # Format 1 did not have it at first, so a term of this name takes its place.
    is_addition: bool


class Library(NamedTuple):
    verbs: dict[str, Verb]
    # The keys that go with verbs.
    keys: dict[str, Key]
    functions: dict[str, Function]

    def verb_of(self, step: WrittenStep) -> str | None:
        given = [verb for verb in self.verbs if step.get(verb) is not None]
        return min(given, key=lambda verb: self.verbs[verb].goes_with_others, default=None)
