"""One game with people at it, from the first move to the last try at saving."""

import logging
from collections.abc import Iterable
from concurrent.futures import Future
from pathlib import Path

from ..bots.seats import EXPERT, HUMAN, Bots, Models, recipe_of, stand_in_note
from ..runtime.core.layout import Layout
from ..runtime.core.moves import Move
from .match import Match
from .saves.disk import SaveFile
from .training import Trainer, result_of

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

    def __init__(self, match: Match, path: Path | None, trainer: Trainer) -> None:
        self.match, self.file = match, SaveFile(path, match) if path else None
        self._trainer, self._trainings = trainer, dict[str, Future[bytes | str] | None]()
        # Those that are ready.
        self.models: dict[str, bytes] = {}
        self._bots = Bots(match.seats, match.seed, models=self.models)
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

    def model_of(self, kind: str) -> bytes | None:
        """If it is ready; and its training is started if need be. Until then the seat searches."""
        if kind not in self._trainings:
            recipe = recipe_of(kind, self.match.game.strategies)
            self._trainings[kind] = self._trainer.model(self.match, recipe) if recipe else None
        if (training := self._trainings[kind]) and training.done():
            result = result_of(training)
            self.end_training([kind], {kind: result} if isinstance(result, bytes) else {})
            if isinstance(result, str) and kind != EXPERT:
                log.warning("%s", stand_in_note(kind, result))
        return self.models.get(kind)

    def end_training(self, kinds: Iterable[str], models: Models) -> None:
        """Those kinds of seat that have no model now will get none."""
        self._trainings.update(dict.fromkeys(kinds))
        self.models.update(models)
        self._bots = Bots(self.match.seats, self.match.seed, models=self.models)

    def bots_move(self) -> Move:
        """What the bot whose turn it is would play."""
        self.model_of(self.match.seats[self.match.state.actor or 0])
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
