"""How much skill counts, from a ladder of bots."""

from typing import NamedTuple

from ...words.text import FigureTable, listing
from ..comparison import FEWEST_GAMES
from ..statistics import ERROR_RATE, Measure, noise
from .remarks import Remark, share
from .study import Rung

# How much more often a good player must win than a random one, for skill to count for that much.
_A_LOT = 0.25
_GRADES = {0.6: "decides most games", _A_LOT: "counts for a lot", 0.0: "counts for a little"}


class Step(NamedTuple):
    rung: Rung
    # Of wins, or of points where wins say nothing.
    stronger: Measure
    weaker: Measure
    is_share: bool

    @property
    def rivals(self) -> int:
        return len(self.rung.runs[0].layout.player_sides) - 1

    @property
    def gain(self) -> float:
        lowest_wins = self.rung.runs[0].layout.lowest_wins and not self.is_share
        return (self.stronger.mean - self.weaker.mean) * (-1 if lowest_wins else 1)

    @property
    def doubt(self) -> float:
        """The two may be from the same games, so their noises are added in full."""
        return noise(ERROR_RATE, self.stronger) + noise(ERROR_RATE, self.weaker)

    @property
    def is_clear(self) -> bool:
        return self.gain > self.doubt

    def worded(self, measure: Measure) -> str:
        if self.is_share:
            return share(measure)
        return f"{measure.mean:.2f} (± {noise(ERROR_RATE, measure):.2f})"


def _step(rung: Rung) -> Step:
    if len(rung.runs) == 1:
        wins = [rung.runs[0].side_measure("bot_wins", bot) for bot in (rung.stronger, rung.weaker)]
        return Step(rung, wins[0], wins[1], True)
    layout = rung.runs[0].layout
    by_wins = len(layout.sides) > 1 or not layout.sources
    results = [
        run.side_measure("wins", 0) if by_wins else run.totals.measure("score", 0)
        for run in rung.runs
    ]
    return Step(rung, results[0], results[1], by_wins)


def _step_in_points(rung: Rung) -> Step:
    scores = [rung.runs[0].totals.measure("bot_score", bot) for bot in (rung.stronger, rung.weaker)]
    return Step(rung, scores[0], scores[1], False)


def steps_of(ladder: list[Rung]) -> list[Step]:
    """Empty if any has too few games."""
    steps = list(map(_step, ladder))
    if any(min(step.stronger.count, step.weaker.count) < FEWEST_GAMES for step in steps):
        return []
    # In a game of stakes, a good player may win no more often, but win more and lose less.
    if not steps[0].is_clear and len(ladder[0].runs) == 1 and _step_in_points(ladder[0]).is_clear:
        return list(map(_step_in_points, ladder))
    return steps


def _dummies_who_win(step: Step) -> str:
    """They are neither bot, so without them the shares of wins do not add up."""
    run = step.rung.runs[0]
    if len(step.rung.runs) > 1 or not step.is_share or run.layout.wins_by_rule:
        return ""
    dummies = [side for side in run.layout.sides if side not in run.layout.player_sides]
    names = [run.side_name(side) for side in dummies if run.side_measure("wins", side[0]).total]
    return listing(names) if names else ""


def of_skill(steps: list[Step]) -> list[Remark]:
    if not steps:
        return [Remark("There are too few games to say.", needs_more_games=True)]
    span, *rest = steps
    good, random = span.worded(span.stronger), span.worded(span.weaker)
    verb = "win" if span.is_share else "score"
    figures = f"good play {verb}s {good}, and random play {random}"
    if span.rivals == 1:
        figures = f"a good player {verb}s {good}, and a random opponent {random}"
    elif span.rivals > 1:
        figures = f"a good player among random ones {verb}s {good}, and each of those {random}"
    if dummies := _dummies_who_win(span):
        figures += f"; the rest go to {dummies}"
    clear = sum(step.is_clear for step in rest)
    if not span.is_clear:
        if clear or (span.is_share and max(span.gain, 0) + span.doubt >= _A_LOT):
            sentence = f"There are too few games to say how much skill counts: {figures}."
            return [Remark(sentence, needs_more_games=True)]
        return [Remark(f"Skill counts for little or nothing: {figures}.", True)]
    grade = "shows in points more than in wins" if span.rivals else "counts"
    if span.is_share:
        grade = next(words for least, words in _GRADES.items() if span.gain >= least)
    depth = f"Of the {len(rest)} steps up the ladder, {clear} clearly pay{'s' * (clear == 1)}."
    if rest[-1].is_clear:
        depth += " As the top one does, there is likely more to learn beyond it."
    else:
        depth += " More --games can show a smaller step."
    return [Remark(f"Skill {grade}: {figures}."), Remark(depth)]


def ladder_table(steps: list[Step]) -> FigureTable:
    rows = [
        [f"{s.rung.stronger} against {s.rung.weaker}", s.worded(s.stronger), s.worded(s.weaker)]
        for s in steps[1:]
    ]
    verb = "wins" if steps[0].is_share else "scores"
    second = "each of the second" if steps[0].rivals > 1 else "the second"
    return FigureTable("The ladder", ["", f"the first {verb}", f"{second} {verb}"], rows)
