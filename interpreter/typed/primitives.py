"""Functions and operations whose bodies are Python, with what the lowering must know of them."""

from collections.abc import Callable
from enum import Enum
from typing import Any, NamedTuple

from ..runtime.core import lists


class Sees(Enum):
    """What a function's result can rest on, of the pieces that it is given."""

    COUNT = "only how many there are"
    ORDER = "their order"
    SAMENESS = "whether they are the same pieces"
    ALL = "anything about them"


class Primitive(NamedTuple):
    """It changes nothing. It is never given nothing, except as an item of a list."""

    body: Callable[..., Any]
    sees: Sees = Sees.ALL
    may_give_nothing: bool = False
    gives_whole: bool = False
    # It chooses among its first argument by the others, which do not matter for a single item.
    chooses: bool = False
    # Its result is no longer than its first argument.
    shortens: bool = False
    # Its result holds nothing twice, unless its first argument does.
    never_repeats: bool = False
    # It takes no longer for a long list. Others are charged for each item.
    instant: bool = False
    # It takes the machine first, to charge work of its own.
    takes_machine: bool = False
    # It goes by where in their list things stand, so it can tell identical pieces apart.
    by_place: bool = False


class Operation(NamedTuple):
    """It changes the game, and tells the observer of that by events. It takes the machine first.

    It is never given nothing, not even in a list. Everyone is taken to learn each of its arguments
    that is not pieces, unless that is `private`.
    """

    body: Callable[..., Any]
    private: tuple[int, ...] = ()
    work: int = 100
    has_events: bool = True
    # Everyone sees its result, whatever that rests on.
    gives_openly: bool = False
    # It adds its first argument to a tally of points.
    awards_points: bool = False
    # Its events need the secrets of its private arguments, though it gives no result.
    keeps_secrets: bool = False
    # Which argument is a list without whose items it does nothing. Trial games look out for that.
    works_on: int | None = None
    # Its first argument is a list, from which it needs any repeats to be taken out.
    takes_each_once: bool = False
    # Which argument is a zone whose top it takes.
    draws_from: int | None = None
    # It shuffles the zone that it is given.
    shuffles: bool = False
    # It moves its first argument, which is one piece, to the zone that is its second.
    lays_one: bool = False
    # It shows everyone the pieces of its first argument, if its last is true.
    shows: bool = False
    # It shows the pieces of its first argument to some seats, whatever its other arguments are.
    reveals: bool = False
    # Whoever knows its arguments knows all that it does, so a preview of a move may carry it out.
    is_foreseeable: bool = False


FROM_TO = Primitive(lists.from_to, gives_whole=True, instant=True)
WITHOUT = Primitive(lists.without, Sees.SAMENESS, shortens=True, never_repeats=True)
SAME_ITEMS = Primitive(lists.same_items, Sees.SAMENESS)
DISTINCT = Primitive(lists.distinct, Sees.SAMENESS, shortens=True)
