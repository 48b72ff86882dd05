"""Runs every check on a game."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..game import Game, load
from ..rulebook.descriptions import Descriptions
from ..source.base.problems import Problem, Problems, RulesError, Source
from ..source.variants.blame import all_at_author
from ..source.variants.layers import Reference
from .causes import with_causes
from .conditions import check_conditions
from .idle import SERVED_NOBODY
from .trials import Trials

# Of the usual effort of the trial games.
_A_GLANCE = 0.02


@dataclass
class Verdict:
    problems: list[Problem]
    # How many trial games were played at each player count.
    trials: dict[int, int] = field(default_factory=dict)
    game: Game | None = None
    # Whether no trial game was won. That is no fault in a game that all play against the rules.
    never_won: bool = False

    def count(self, severity: str) -> int:
        return sum(problem.severity == severity for problem in self.problems)

    @property
    def guessed_sources(self) -> list[Source]:
        named = [problem.place.source for problem in self.problems]
        sources = [*named, *(self.game.merged.guessed_sources if self.game else ())]
        return list({source.name: source for source in sources if source.code_page}.values())

    @property
    def paths(self) -> list[Path]:
        """The files that the verdict rests on, as far as they are known."""
        named = [Path(problem.place.source.name) for problem in self.problems]
        return [*(self.game.merged.paths if self.game else ()), *named]


def validate(
    game: Reference,
    variants: Iterable[Reference] = (),
    options: Mapping[str, object] | None = None,
    arguments: str = "GAME",
    with_trials: bool = True,
) -> Verdict:
    """`arguments` name the game in the commands that reproduce a fault."""
    try:
        loaded = load(game, variants, options)
    except RulesError as error:
        return Verdict(error.problems)
    problems = Problems()
    trials = Trials(loaded, problems, arguments)
    try:
        problems.add(*loaded.warnings)
        problems.add(*Descriptions(loaded).problems())
        check_conditions(loaded, problems)
        if with_trials:
            trials.run(loaded.player_counts)
    except RulesError as error:
        found = problems.together_with(error).problems
    else:
        found = problems.in_order()
    found = with_causes(all_at_author(found, loaded.merged), loaded, trials.failed_games)
    return Verdict(found, trials.played, loaded, bool(trials.played) and not trials.usage.wins)


def signs_of_no_game(game: Game, players: int, arguments: str) -> list[Problem]:
    """From a few trial games: that nobody moves, or that a deal serves nobody."""
    problems = Problems()
    with suppress(RulesError):
        Trials(game, problems, arguments).run([players], _A_GLANCE)
    found = all_at_author(problems.in_order(), game.merged)
    return [
        p for p in found if p.code in ("all-out", "no-moves") or p.message.startswith(SERVED_NOBODY)
    ]
