"""One game with people at it, from the first move to the last try at saving."""

import logging
from pathlib import Path

from ..bots.seats import HUMAN, Bots
from ..runtime.core.layout import Layout
from ..runtime.core.moves import Move
from .match import Match
from .saves.disk import SaveFile

# For whoever runs the program. Unlike a player, they may be told seeds and secret moves.
log = logging.getLogger("cardrules")


def onlooker_of(humans: list[int], layout: Layout) -> int:
    """The viewer whose news can be shown on a screen that all these people share."""
    return humans[0] if len(humans) == 1 else layout.spectator if humans else layout.referee


class Session:
    """A match, the bots that sit at it, and the file that it is kept in, if there is one.

    The terminal drives a Session one move after another. The server uses a Table, which is a
    Session at which several people can act at once.
    """

    def __init__(self, match: Match, path: Path | None) -> None:
        self.match, self.file = match, SaveFile(path, match) if path else None
        self._bots = Bots(match.seats, match.seed)
        # Why the last try at saving failed, in the system's words. Empty if it succeeded.
        self.save_failure = ""

    @property
    def onlooker(self) -> int:
        return onlooker_of(self.match.humans, self.match.state.layout)

    def viewer(self, seat: int | None) -> int:
        """Someone who has no seat sees what a spectator does."""
        return self.match.state.layout.spectator if seat is None else seat

    def is_a_persons(self, seat: int) -> bool:
        return self.match.seats[seat] == HUMAN

    def bots_move(self) -> Move:
        """What the bot whose turn it is would play."""
        return self._bots.choose(self.match.state)

    def save(self) -> None:
        """A failure is noted, and play can go on. Raises SaveChanged if another has written."""
        try:
            self._write()
        except OSError as error:
            self.save_failure = str(error.strerror)
        else:
            self.save_failure = ""

    def _write(self) -> None:
        if self.file:
            self.file.write()

    def kept_in(self) -> Path | None:
        """On leaving: the file that holds the game. After a failure, that is a copy elsewhere."""
        if self.file is None:
            return None
        return self.file.keep_elsewhere() if self.save_failure else self.file.path
