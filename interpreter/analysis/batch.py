"""Plays one batch of a job's games, and adds them up."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from ..bots.autoplay import play_out
from ..bots.seats import RANDOM, Bots
from ..engines.choice import run_entry
from ..runtime.chance import digits_of
from ..runtime.moves import Move
from ..runtime.state import State
from ..source.problems import RulesError
from .job import Job
from .ledger import RANDOM_GAMES, WIN, Ledger, Names, new_ledger, new_notes, note_end, note_move
from .statistics import Measure
from .totals import Failure, Key, Totals, Usage, rounded


def play_batch(job: Job, numbers: range) -> Totals:
    """Random seats play inside the engine. A game that fails is played again, to say why."""
    batch = _Batch(job)
    if set(job.seats) == {RANDOM}:
        games = digits_of(job.seed), numbers.start, numbers.stop
        ledger = run_entry(batch.program, RANDOM_GAMES, job.engine, batch.names, *games)
        batch.play(ledger.failed, ledger)
    else:
        batch.play(numbers, ledger := new_ledger(batch.names))
    return batch.totals(ledger)


def _seats_by_bot(seats: tuple[str, ...]) -> list[tuple[str, list[int]]]:
    """Empty if all the seats are alike."""
    kinds = dict.fromkeys(seats) if len(set(seats)) > 1 else ()
    return [(kind, [seat for seat, other in enumerate(seats) if other == kind]) for kind in kinds]


class _Batch:
    def __init__(self, job: Job) -> None:
        self.job, self.game = job, job.game
        self.program = self.game.program(len(job.seats))
        self.layout, self.result = self.program.layout, Totals()
        # How many games had each value.
        self.values: defaultdict[Key, Counter[float]] = defaultdict(Counter)
        self.used: dict[tuple[str, str], int] = {}
        forms = [self._place(("action", form.action)) for form in self.program.forms]
        pieces = [self._place(("card", piece.label)) for piece in self.layout.pieces]
        self.names = Names(forms, pieces, len(self.used))

    def _place(self, name: tuple[str, str]) -> int:
        return self.used.setdefault(name, len(self.used))

    def play(self, numbers: Iterable[int], ledger: Ledger) -> None:
        for number in numbers:
            self._play(number, ledger)

    def _play(self, number: int, ledger: Ledger) -> None:
        job, notes = self.job, new_notes(number, [])
        seed, seats = job.seed_of(number), job.seats_of(number)

        def note(state: State, move: Move) -> None:
            state.look(partial(note_move, state, notes, self.names, move))

        try:
            state = self.game.start(len(seats), seed)
            play_out(self.game, state, Bots(seats, seed, job.engine), note)
            state.look(partial(note_end, state, notes, ledger))
        except RulesError as error:
            self.result.games += 1
            self.result.fail(Failure(error.problems[0], 1, [(seed, seats)]))
            if job.rows:
                self.result.rows.append([number + 1, seed, error.problems[0].code, notes.decisions])

    def totals(self, ledger: Ledger) -> Totals:
        result, values, layout = self.result, self.values, self.layout
        result.games += len(ledger.numbers)
        values["decisions",].update(ledger.decisions)
        values["choices",].update(ledger.mean_choices)
        values["lead_changes",].update(ledger.lead_changes)
        for length, games in values["decisions",].items():
            result.lengths[rounded(length)] += games
        self._add_wins(ledger)
        self._add_scores(ledger)
        for source in range(len(layout.sources)):
            for points, games in Counter(ledger.points[source :: len(layout.sources)]).items():
                values["source", source][points / layout.seats] += games
                if layout.has_partners:
                    values["side", "source", source][points / len(layout.sides)] += games
        result.measures = {key: Measure.of(counts) for key, counts in values.items() if counts}
        for name, uses in zip(self.used, ledger.uses, strict=True):
            if uses.times:
                wins = uses.wins / WIN, uses.side_wins / WIN
                result.usage[name] = Usage(uses.times, uses.games, uses.users, *wins)
        if self.job.rows:
            result.rows += [self._row(ledger, index) for index in range(len(ledger.numbers))]
            result.rows.sort()
        return result

    def _scores(self, ledger: Ledger, index: int) -> list[float]:
        return ledger.scores[index * self.layout.seats : (index + 1) * self.layout.seats]

    def _shares(self, winners: int, sides: Sequence[Sequence[int]] = ()) -> list[float]:
        """Of the win, for each seat alone or with its side."""
        sides = sides or [[seat] for seat in range(self.layout.seats)]
        if self.layout.wins_by_rule:
            return [float(winners >> side[0] & 1) for side in sides]
        return [sum(winners >> seat & 1 for seat in side) / winners.bit_count() for side in sides]

    def _add_wins(self, ledger: Ledger) -> None:
        job, teams = self.job, self.layout.teams
        is_mixed = bool(_seats_by_bot(job.seats))
        seating = map(job.seats_of, ledger.numbers) if is_mixed else [()] * len(ledger.numbers)
        endings = Counter(zip(ledger.winners, ledger.starters, seating, strict=True))
        for (winners, starter, seats), games in endings.items():
            side = teams[winners.bit_length() - 1]
            is_tied = winners.bit_count() > len(side) and not self.layout.wins_by_rule
            self.values["tie",][is_tied] += games
            self.values["no_winner",][not winners] += games
            self._add_shares((), self._shares(winners), starter, seats, games)
            if self.layout.has_partners:
                self._add_shares(("side",), self._shares(winners, teams), starter, seats, games)

    def _add_shares(
        self, prefix: Key, shares: list[float], starter: int, seats: tuple[str, ...], games: int
    ) -> None:
        values = self.values
        for seat, share in enumerate(shares):
            values[*prefix, "wins", seat][share] += games
            values[*prefix, "position", (seat - starter) % len(shares)][share] += games
        for kind, own in _seats_by_bot(seats):
            values[*prefix, "bot_wins", kind][math.fsum(shares[s] for s in own) / len(own)] += games

    def _add_scores(self, ledger: Ledger) -> None:
        values, seats = self.values, self.layout.seats
        for seat in range(seats):
            values["score", seat].update(ledger.scores[seat::seats])
            for score, games in values["score", seat].items():
                self.result.scores[rounded(score)] += games
        for index, number in enumerate(ledger.numbers if _seats_by_bot(self.job.seats) else ()):
            scores = self._scores(ledger, index)
            for kind, own in _seats_by_bot(self.job.seats_of(number)):
                values["bot_score", kind][math.fsum(scores[s] for s in own) / len(own)] += 1

    def _row(self, ledger: Ledger, index: int) -> list[Any]:
        number = ledger.numbers[index]
        kinds = self.layout.with_dummies(self.job.seats_of(number))
        seats = zip(
            kinds, self._scores(ledger, index), self._shares(ledger.winners[index]), strict=True
        )
        game = [number + 1, self.job.seed_of(number), "finished", ledger.decisions[index]]
        return [*game, ledger.starters[index] + 1, *(cell for seat in seats for cell in seat)]
