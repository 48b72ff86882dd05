"""Plays one batch of a job's games."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial

from ..bots.autoplay import play_out
from ..bots.learning.network import Model
from ..bots.learning.storage import unpack
from ..bots.random_games import LEARNED_CHOICES
from ..bots.seats import Bots
from ..engines.choice import run_entry
from ..runtime.core.chance import digits_of
from ..runtime.core.moves import Move
from ..runtime.state import State
from ..source.base.problems import RulesError
from .adding import add_up
from .job import Job
from .ledger import LEARNED_GAMES, RANDOM_GAMES, Ledger, new_ledger, new_notes, note_end, note_move
from .totals import Failure, Totals
from .uses import note_choice, number_uses


def play_batch(job: Job, numbers: range) -> Totals:
    """Random and learned seats play inside the engine. A failed game is replayed, to say why."""
    batch = _Batch(job, counts_choices=numbers.start < job.choice_games)
    games = batch.names, digits_of(job.seed), numbers.start, numbers.stop
    ledger = None
    if job.is_random:
        ledger = run_entry(batch.program, RANDOM_GAMES, job.engine, *games)
    elif job.is_quick and not batch.counts_choices:
        ledger = run_entry(batch.program, LEARNED_GAMES, job.engine, *games, *batch.seating)
    if ledger:
        batch.play(ledger.failed, ledger)
    else:
        batch.play(numbers, ledger := new_ledger(batch.names))
    add_up(job, ledger, batch.names, batch.places, batch.totals)
    return batch.totals


class _Batch:
    def __init__(self, job: Job, counts_choices: bool) -> None:
        self.counts_choices = counts_choices
        self.job, self.game, self.totals = job, job.game, Totals()
        self.program = self.game.program(len(job.seats))
        components = {component for component, _ in job.followed}
        pieces = enumerate(self.program.layout.pieces)
        followed = [number for number, piece in pieces if piece.kind in components]
        self.names, self.places = number_uses(self.program, followed)
        needs_each = job.rows or job.is_paired or followed or self.program.layout.measures
        self.names.shares_items = job.is_random and not needs_each

    @cached_property
    def seating(self) -> tuple[list[Model], list[int], int]:
        job, kinds = self.job, list(self.job.models)
        games = map(job.players_of, range(len(job.seats) * len(job.line_ups)))
        learners = [kinds.index(kind) if kind in kinds else -1 for game in games for kind in game]
        return list(map(unpack, job.models.values())), learners, job.longest

    def _chooser(self, number: int) -> Callable[[State], Move]:
        """Asking a learned seat for each move is slow, so the engine plays its whole game first."""
        job, choices = self.job, list[int]()
        bots = Bots(job.players_of(number), job.seed_of(number), job.engine, job.models)
        if job.is_quick and not job.is_random:
            game = digits_of(job.seed), number, *self.seating
            choices = run_entry(self.program, LEARNED_CHOICES, job.engine, *game)

        def choose(state: State) -> Move:
            made = len(state.history)
            return state.legal[choices[made]] if made < len(choices) else bots.choose(state)

        return choose

    def play(self, numbers: Iterable[int], ledger: Ledger) -> None:
        for number in numbers:
            self._play(number, ledger)

    def _play(self, number: int, ledger: Ledger) -> None:
        job, totals, notes = self.job, self.totals, new_notes(number, [], [], [])
        seed, seats = job.seed_of(number), job.players_of(number)
        counted = [seat for seat, kind in enumerate(job.seats_of(number)) if kind == job.seats[0]]

        def note(state: State, move: Move) -> None:
            state.look(partial(note_move, state, notes, self.names, move))
            if self.counts_choices and state.actor in counted and len(state.legal) > 1:
                totals.counted_decisions += 1
                note_choice(totals.choices, state.legal, move)

        is_scored = False
        try:
            state = self.game.start(len(seats), seed)
            play_out(self.game, state, self._chooser(number), note, job.longest)
            state.standing()
            is_scored = True  # so only a measure can still fail
            state.look(partial(note_end, state, notes, self.names, ledger, None))
        except RulesError as error:
            totals.games += 1
            totals.fail(Failure(error.problems[0], 1, [(seed, seats)], is_scored))
            if job.rows:
                totals.rows.append([number + 1, seed, error.problems[0].code, notes.decisions, {}])
