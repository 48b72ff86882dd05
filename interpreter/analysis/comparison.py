"""Says what differs between two runs, and what is within noise."""

from dataclasses import dataclass
from typing import Any

from ..language.values import spoken
from .run import Run
from .statistics import ERROR_RATE, Measure, noise
from .totals import Key, Totals

# With fewer games than this, means are too far from normal for the test to be trusted.
FEWEST_GAMES = 20


@dataclass
class Finding:
    measure: str
    before: Measure
    after: Measure
    share: bool
    noise: float

    @property
    def change(self) -> float:
        return self.after.mean - self.before.mean

    @property
    def real(self) -> bool:
        enough = min(self.before.count, self.after.count) >= FEWEST_GAMES
        return enough and abs(self.change) > self.noise + 1e-9

    @property
    def sentence(self) -> str:
        before, after = (
            f"{m.mean:.1%}" if self.share else f"{m.mean:.2f}" for m in (self.before, self.after)
        )
        if self.share:
            size = f"{100 * self.change:+.1f} ± {100 * self.noise:.1f} percentage points"
        else:
            size = f"{self.change:+.2f} ± {self.noise:.2f}"
        if not self.real:
            return f"{self.measure}: {before} and {after} ({size})."
        moved = "rose" if self.change > 0 else "fell"
        return f"{self.measure} {moved} from {before} to {after} ({size})."

    def as_json(self) -> dict[str, Any]:
        return {
            "measure": self.measure,
            "a": self.before.mean,
            "b": self.after.mean,
            "difference": self.change,
            "difference_ci": [self.change - self.noise, self.change + self.noise],
            "significant": self.real,
            "sentence": self.sentence,
        }


@dataclass
class Comparison:
    a: Run
    b: Run
    findings: list[Finding]

    @property
    def fewest_games(self) -> int:
        return min(self.a.totals.finished, self.b.totals.finished)

    @property
    def conclusions(self) -> list[str]:
        """What a reader must know first: games that went wrong, and then what changed."""
        lines = [
            _trouble(letter, run.totals)
            for letter, run in (("A", self.a), ("B", self.b))
            if run.totals.finished < max(run.totals.games, 1)
        ]
        if not self.fewest_games:
            return [*lines, "So there is nothing to compare."]
        if self.fewest_games < FEWEST_GAMES:
            return [*lines, "There are too few games to say."]
        changes = [finding.sentence for finding in self.findings if finding.real]
        return lines + (changes or ["Nothing that these games can tell from noise."])

    @property
    def within_noise(self) -> list[str]:
        if self.fewest_games < FEWEST_GAMES:
            return []
        return [finding.sentence for finding in self.findings if not finding.real]


def _trouble(letter: str, totals: Totals) -> str:
    if not totals.games:
        return f"No game of {letter} was played."
    reason = max(totals.failures.values(), key=lambda failure: failure.count).problem.message
    if not totals.finished:
        return f"Every game of {letter} failed: {reason}."
    lost = totals.games - totals.finished
    return f"{lost:,} of {letter}'s {totals.games:,} games failed, and are left out: {reason}."


def _measures(run: Run, by_side: bool) -> dict[Key, tuple[str, Measure, bool]]:
    """By what they measure: the words for it, its values, and whether it is a share."""
    layout, measure = run.layout, run.totals.measure
    pooled = run.side_measure if by_side else measure
    one, starter = ("side", "side") if by_side else ("seat", "player")
    found: dict[Key, tuple[str, Measure, bool]] = {
        ("starter",): (f"The starting {starter}'s share of wins", pooled("position", 0), True),
        ("tie",): ("The share of tied games", measure("tie"), True),
        ("decisions",): ("The number of decisions in a game", measure("decisions"), False),
        ("choices",): ("The number of choices at a decision", measure("choices"), False),
        ("lead",): ("The number of lead changes in a game", measure("lead_changes"), False),
    }
    for side in layout.sides if by_side else [(seat,) for seat in range(layout.seats)]:
        name = run.side_name(side)
        found["wins", side] = f"{name}'s share of wins", pooled("wins", side[0]), True
        found["score", side] = f"{name}'s mean score", measure("score", side[0]), False
    for index, (name, _) in enumerate(layout.sources):
        found["source", name] = (
            f"A {one}'s score for {spoken(name)}",
            pooled("source", index),
            False,
        )
    for kind in dict.fromkeys(run.job.seats) if len(set(run.job.seats)) > 1 else ():
        whose = f"a {kind} seat" + "'s side" * by_side
        found["bot", kind] = f"The share of wins for {whose}", pooled("bot_wins", kind), True
    return found


def compare(a: Run, b: Run, comparisons: int = 1) -> Comparison:
    """The measures share one error rate (Bonferroni), so a false claim is rare over all of them."""
    by_side = a.layout.has_partners and a.layout.sides == b.layout.sides
    before, after = _measures(a, by_side), _measures(b, by_side)
    # A source of points that only one game has is worth nothing in the other.
    for measures, others, run in ((before, after, a), (after, before, b)):
        for key in others:
            if key[0] == "source" and key not in measures:
                measures[key] = others[key][0], Measure(run.totals.finished), False
    shared = [key for key in after if key in before]
    findings = []
    for key in shared:
        (words, new, share), old = after[key], before[key][1]
        if min(old.count, new.count) > 1:
            chance = noise(old, new, ERROR_RATE / len(shared) / comparisons)
            findings.append(Finding(words, old, new, share, chance))
    return Comparison(a, b, findings)
