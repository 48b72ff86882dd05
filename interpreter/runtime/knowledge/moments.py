"""The latest decisions of a watched game, from which a bot can ask why its rivals moved so."""

from typing import NamedTuple

from ..core.machine import Machine, Recall
from ..core.moves import Move
from ..core.recall import copy_of
from ..core.running import Position, position_of
from .observer import Observer
from .secrets import Secret

_KEPT = 32


class Moment(NamedTuple):
    """The game just before a move. It holds every secret, so no bot is given one as it is."""

    position: Position
    recall: Recall
    secrets: dict[int, Secret]
    move: Move
    # Where the move's event comes in the log, unless it is a pass.
    event: int


def with_moment(
    moments: tuple[Moment, ...], machine: Machine, recall: Recall, observer: Observer, move: Move
) -> tuple[Moment, ...]:
    held, event = dict(observer.secrets.of_variable), len(observer.history.events)
    return (
        *moments[1 - _KEPT :],
        Moment(position_of(machine), copy_of(recall), held, move, event),
    )
