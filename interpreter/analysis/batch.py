"""Plays one batch of a job's games, and measures each."""

from collections import Counter, defaultdict
from functools import cache

from ..bots.autoplay import play_out
from ..bots.seats import Bots
from ..runtime.moves import Move
from ..runtime.state import State
from ..source.problems import RulesError
from .job import Job
from .statistics import Measure
from .totals import Failure, Key, Totals, Usage, rounded

# Scoring after every move is slow, so the lead is followed only in a run's first games.
LEAD_GAMES = 1_000


def play_batch(job: Job, first: int) -> Totals:
    batch = _Batch(job)
    for number in range(first, min(first + job.batch_size, job.games)):
        batch.play(number)
    return batch.totals()


@cache
def _seats_by_bot(seats: tuple[str, ...]) -> list[tuple[str, list[int]]]:
    """Empty if all the seats are alike."""
    kinds = dict.fromkeys(seats) if len(set(seats)) > 1 else ()
    return [(kind, [seat for seat, other in enumerate(seats) if other == kind]) for kind in kinds]


class _Lead:
    """Counts how often the sole lead passes from one side to another."""

    def __init__(self) -> None:
        self.changes = 0
        self._holder: tuple[int, ...] | None = None

    def follow(self, state: State) -> None:
        scores = state.scores
        best = state.layout.best(scores)
        side = state.layout.teams[scores.index(best)]
        if scores.count(best) == len(side):
            self.changes += self._holder not in (None, side)
            self._holder = side


class _Batch:
    def __init__(self, job: Job) -> None:
        self.job, self.game = job, job.game
        self.result = Totals()
        self.values: defaultdict[Key, list[float]] = defaultdict(list)
        self.names_of: dict[Move, tuple[tuple[str, str], ...]] = {}
        self.moves_made: Counter[Move] = Counter()

    def play(self, number: int) -> None:
        seed, seats = self.job.seed_of(number), self.job.seats_of(number)
        actors: list[int | None] = []
        choices: list[int] = []
        lead = _Lead() if number < LEAD_GAMES else None

        def note(state: State) -> None:
            actors.append(state.actor)
            choices.append(len(state.legal))
            if lead:
                lead.follow(state)

        self.result.games += 1
        try:
            state = self.game.start(len(seats), seed)
            play_out(self.game, state, Bots(seats, seed), note)
            points, (scores, winners) = state.points, state.standing()
        except RulesError as error:
            self.result.fail(Failure(error.problems[0], 1, [(seed, seats)]))
            if self.job.rows:
                self.result.rows.append([number + 1, seed, error.problems[0].code, len(actors)])
            return
        values = self.values
        if lead:
            lead.follow(state)
            values["lead_changes",].append(lead.changes)
        values["decisions",].append(len(actors))
        values["choices",].append(sum(choices) / max(len(choices), 1))
        values["tie",].append(len(winners) > len(state.layout.teams[winners[0]]))
        self.result.lengths[rounded(len(actors))] += 1
        layout = state.layout
        shares = side_shares = [(seat in winners) / len(winners) for seat in range(len(scores))]
        starter = next(seat for seat in (state.opener, *actors[:1], 0) if seat is not None)
        self._note_wins((), shares, starter, seats)
        if layout.has_partners:
            side_shares = [len({*team} & {*winners}) / len(winners) for team in layout.teams]
            self._note_wins(("side",), side_shares, starter, seats)
        for seat, score in enumerate(scores):
            values["score", seat].append(score)
            self.result.scores[rounded(score)] += 1
        for source, column in enumerate(zip(*points, strict=True)):
            values["source", source].append(sum(column) / len(column))
            if layout.has_partners:
                values["side", "source", source].append(sum(column) / len(layout.sides))
        for kind, own in _seats_by_bot(seats):
            values["bot_score", kind].append(sum(scores[seat] for seat in own) / len(own))
        self._note_usage(state.history, actors, shares, side_shares)
        if self.job.rows:
            kinds = state.layout.with_dummies(seats)
            cells = [cell for row in zip(kinds, scores, shares, strict=True) for cell in row]
            self.result.rows.append(
                [number + 1, seed, "finished", len(actors), starter + 1, *cells]
            )

    def _note_wins(
        self, prefix: Key, shares: list[float], starter: int, seats: tuple[str, ...]
    ) -> None:
        for seat, share in enumerate(shares):
            self.values[*prefix, "wins", seat].append(share)
            self.values[*prefix, "position", (seat - starter) % len(shares)].append(share)
        for kind, own in _seats_by_bot(seats):
            self.values[*prefix, "bot_wins", kind].append(sum(shares[s] for s in own) / len(own))

    def _note_usage(
        self, moves: list[Move], actors: list[int | None], shares: list[float], sides: list[float]
    ) -> None:
        self.moves_made.update(moves)
        names_of = self.names_of
        by_seat: list[set[tuple[str, str]]] = [set() for _ in shares]
        for seat, move in zip(actors, moves, strict=True):
            if move not in names_of:
                pieces = move.form.layout.pieces
                names_of[move] = (
                    ("action", move.action),
                    *(("card", pieces[p].label) for p in move.pieces()),
                )
            by_seat[seat or 0].update(names_of[move])
        usage = self.result.usage
        for name in set().union(*by_seat):
            if name not in usage:
                usage[name] = Usage()
            usage[name].games += 1
        for share, side_share, names in zip(shares, sides, by_seat, strict=True):
            for name in names:
                used = usage[name]
                used.users += 1
                used.wins += share
                used.side_wins += side_share

    def totals(self) -> Totals:
        for move, times in self.moves_made.items():
            for name in self.names_of[move]:
                self.result.usage[name].times += times
        self.result.measures = {key: Measure.of(values) for key, values in self.values.items()}
        return self.result
