"""All that is found out about a game, before it is put into words."""

from dataclasses import dataclass, field

from ..players.ladder import Match
from ..players.seating import Players
from ..run import Run
from ..trials.bench import Outcome, Yardstick
from ..trials.challenger import Challenge
from ..trials.plans import Plans
from ..trials.stalls import Stall
from ..trials.worth import Worth


@dataclass
class Cards:
    """Of one component."""

    worths: list[Worth]
    # Those that were out of line, or useless, and again on fresh deals. The figures are the fresh.
    outliers: list[Worth]
    useless: list[Worth]
    # The names of those on which a player agrees who has beaten the quick ones.
    seconded: list[str]


@dataclass
class Study:
    """It is filled in as the work goes on, so that Ctrl-C leaves what has been found.

    `random` and `good` have a run for the game, after one for its base if it is a change.
    """

    random: list[Run]
    good: list[Run] = field(default_factory=list)
    players: list[Players] = field(default_factory=list)
    # Of a good player among random ones.
    skill: Match | None = None
    # Those two again on other deals, if they gave cause for a warning.
    fresh: Run | None = None
    fresh_skill: Match | None = None
    # The experiments with the quick players.
    yardstick: Yardstick = field(default_factory=lambda: Yardstick(True, 1))
    stalls: list[Stall] | None = None
    # If they seemed not to end their own games: more of those, on fresh deals.
    own_stalls: Outcome | None = None
    plans: Plans | None = None
    challenge: Challenge | None = None
    # Of a better challenger: a run in which its choices were counted, and one with it in each seat.
    challengers_games: Run | None = None
    second_opinion: Run | None = None
    cards: list[Cards] | None = None
    is_whole: bool = False

    @property
    def worths(self) -> list[Worth]:
        return [worth for cards in self.cards or () for worth in cards.worths]

    @property
    def runs(self) -> list[Run]:
        """Those whose failures are told."""
        skill = self.skill.runs if self.skill else []
        return [*self.random, *self.good, *skill, *filter(None, [self.fresh])]
