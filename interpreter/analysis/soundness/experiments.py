"""The part of a study in which the quick players try plans, meet a challenger and trade cards."""

from dataclasses import replace

from ...bots.learning.storage import pack
from ...bots.seats import LEARNED
from ..job import Job
from ..lab import Lab
from ..players.seating import playouts_of
from ..run import Run
from ..statistics import ERROR_RATE
from ..totals import Totals
from ..trials.bench import Bench, Yardstick
from ..trials.challenger import Challenge, challenge
from ..trials.plans import try_plans, uses_of
from ..trials.stalls import find_stalls
from ..trials.survey import markets_of
from ..trials.trading import Market
from ..trials.worth import Worth, outliers, useless, worths_of
from .breaking import margin_of_defeat
from .choices import leaning
from .evidence import Cards, Study
from .seats import confirmed_seats

# The shares of a study's time.
_STALLS, _PLANS, _CHALLENGER, _ITS_MATCH, _CARDS = 0.04, 0.08, 0.06, 0.015, 0.12
# An experiment needs no more than so many games, however quick they are.
_AMPLE_GAMES = 200_000
# A game is cut off once it is so many times as long as is usual.
_PATIENCE, _SHORTEST_CUT = 8, 400
# A card is tried again on fresh deals if it is out of line at this error rate.
_SUSPECT = 0.5
# A component's share of the time is by its faces and so many more, so that a small one has some.
_MORE_FACES = 6
# The challenger borrows the name of a learned seat, with a seed that no quick player has.
_ITS_SEAT = f"{LEARNED}:1:0"


class Experiments:
    def __init__(self, study: Study, lab: Lab, bench: Bench) -> None:
        self.study, self.lab, self.bench = study, lab, bench
        self.good, self.players = study.good[-1], study.players[-1]
        self.yardstick, pace = Yardstick.of(self.good), self.players.pace
        self.longest = min(max(int(_PATIENCE * pace.decisions), _SHORTEST_CUT), pace.longest)

    def carry_out(self) -> None:
        """Players who will not end a game can show only that, and what they gain by memory."""
        study, pace = self.study, self.players.pace
        study.yardstick = self.yardstick
        if pace.often_stalls:
            study.own_stalls, *_ = self.bench.match([], self._seconds(_STALLS), pace.longest)
            study.plans = try_plans(self.bench, [], 0, self.yardstick, *self._limits(_PLANS))
            return
        self._try_plans()
        if self.players.are_quick:
            self._challenge()
        self.lab.announce("Trading cards")
        markets = markets_of(self.good.game, self.players.count).values()
        sizes = [len(market.faces) + _MORE_FACES for market in markets]
        traded = map(self._trade, markets, [_CARDS * size / sum(sizes) for size in sizes])
        study.cards = [cards for cards in traded if cards.worths]

    def _seconds(self, share: float) -> float:
        return min(share * self.players.seconds, _AMPLE_GAMES * self.players.pace.a_quick_game)

    def _limits(self, share: float) -> tuple[float, int]:
        return self._seconds(share), self.longest

    def _try_plans(self) -> None:
        self.lab.announce("Trying simple plans")
        study, uses = self.study, uses_of(self.good)
        games = 4 * len(self.bench.models) * sum(not use.plan.place for use in uses)
        if games * self.players.pace.a_quick_game <= _STALLS * self.players.seconds:
            study.stalls = find_stalls(self.bench, uses, self.longest)
        # A plan with which a game never ends would use up the time of the others.
        endless = [stall.use for stall in study.stalls or () if not stall.is_for_all]
        uses, decisions = [u for u in uses if u not in endless], self.good.totals.counted_decisions
        study.plans = try_plans(self.bench, uses, decisions, self.yardstick, *self._limits(_PLANS))

    def _challenge(self) -> None:
        self.lab.announce("Training a challenger")
        study, players, job = self.study, self.players, self.good.job
        training = self._seconds(_CHALLENGER)
        study.challenge = challenge(self.bench, self.yardstick, training, *self._limits(_ITS_MATCH))
        if not ((found := study.challenge) and found.is_better):
            return
        models = {_ITS_SEAT: pack(found.model), players.quick: players.models[players.quick]}
        job = replace(job, reserves=(), models=models, is_paired=False, seed=job.seed + 2)
        if found.has_won:
            seats, games = (_ITS_SEAT, *job.seats[1:]), 2 * job.choice_games
            watched = replace(job, seats=seats, rotate=True, games=games, choice_games=games)
            study.challengers_games = self._played(watched)
        if confirmed_seats(self.good, study.fresh) and margin_of_defeat(study):
            alone = replace(job, seats=(_ITS_SEAT,) * players.count, choice_games=0)
            study.second_opinion = self._played(replace(alone, games=players.games // 3))

    def _played(self, job: Job) -> Run:
        run = Run(self.good.title, self.good.game, job, Totals())
        self.lab.play([[run]], "Watching the challenger")
        return run

    @property
    def _winner(self) -> Challenge | None:
        found = self.study.challenge
        return found if found and found.has_won else None

    def _trade(self, market: Market, share: float) -> Cards:
        """The fresh deals are played by the challenger, if it has won."""

        def traded(bench: Bench) -> list[Worth]:
            return worths_of(self.good.game, bench, market, self.yardstick, *self._limits(share))

        worths, won = traded(self.bench), self._winner
        suspects = [test(worths, self.yardstick, _SUSPECT) for test in (outliers, useless)]
        if not any(suspects):
            return Cards(worths, [], [], [])
        again = traded(self.bench.with_only(won.model) if won else self.bench)
        error_rate, sure = ERROR_RATE / sum(map(len, suspects)), list[list[Worth]]()
        for test, first in zip((outliers, useless), suspects, strict=True):
            sides = [(worth.name, worth.excess > 0) for worth in first]
            found = test(again, self.yardstick, error_rate)
            sure.append([worth for worth in found if (worth.name, worth.excess > 0) in sides])
        seconded = [worth.name for worth in again if won or self._agree(worth)]
        return Cards(worths, sure[0], sure[1], seconded)

    def _agree(self, worth: Worth) -> bool:
        """Whether a bot that looks ahead favours a strong card, or avoids a weak one."""
        runs = [self.good, *(match.runs[0] for match in self.players.matches)]
        own = [run for run in runs if playouts_of(run.job.seats[0])]
        return bool(own) and leaning(own[0], worth.label) * worth.excess > 0
