"""Where the work of a study is done, and who is told how it goes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from ..bots.learning.supply import CannotLearn, packed_model
from ..bots.seats import Models, recipe_of
from ..game import Game
from .run import Run, play_together
from .totals import Totals
from .workers import Workers, in_process

# A game, a number of players, and the kinds of seat that are wanted for it.
Table = tuple[Game, int, Iterable[str]]


class Lab:
    """This one works in its own process, and says nothing. A front end may have its own."""

    def __init__(self, threads: int) -> None:
        self.threads = threads

    def models_for(self, tables: Sequence[Table]) -> list[Models]:
        """A seat that cannot learn is left out."""
        found: list[dict[str, bytes]] = [{} for _ in tables]
        for models, (game, players, kinds) in zip(found, tables, strict=True):
            for kind in kinds:
                if recipe := recipe_of(kind, game.strategies):
                    with suppress(CannotLearn):
                        models[kind] = packed_model(game, players, recipe, self.threads)
        return list(found)

    def workers(self) -> Workers:
        return in_process

    def announce(self, title: str) -> None:
        """Something begins that takes a few seconds."""

    @contextmanager
    def progress(self, title: str, games: int | None) -> Iterator[Callable[[int], None]]:
        """What it gives is told how many more of the games have been played."""
        yield lambda _: None

    def play(
        self,
        groups: Sequence[Sequence[Run]],
        title: str = "Playing",
        on_batch: Callable[[Run, Totals], None] = lambda *_: None,
        is_enough: Callable[[Sequence[Run]], bool] | None = None,
    ) -> None:
        """The runs of a group are played in step, to their end or until they are enough."""
        runs = [run for group in groups for run in group]
        untrained = [run for run in runs if not run.job.models]
        wanted = [(run.game, len(run.job.seats), run.job.kinds) for run in untrained]
        for run, models in zip(untrained, self.models_for(wanted), strict=True):
            run.job = replace(run.job, models=models)
        workers, games = self.workers(), sum(run.job.games for run in runs)
        is_open_ended = is_enough or any(run.job.allowance for run in runs)

        def note(run: Run, batch: Totals) -> None:
            advance(batch.games)
            on_batch(run, batch)

        with self.progress(title, None if is_open_ended else games) as advance:
            for group in groups:
                play_together(group, workers, note, is_enough and partial(is_enough, group))
