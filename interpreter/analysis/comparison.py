"""Says what differs between two runs, and what is within noise."""

from dataclasses import dataclass
from typing import Any

from ..language.values import spoken
from .run import Run
from .statistics import ERROR_RATE, Measure, noise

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


def _measures(run: Run) -> dict[tuple[Any, ...], tuple[str, Measure, bool]]:
    """By what they measure: the words for it, its values, and whether it is a share."""
    layout, measure = run.layout, run.totals.measure
    found: dict[tuple[Any, ...], tuple[str, Measure, bool]] = {
        ("starter",): ("The starting player's share of wins", measure("position", 0), True),
        ("tie",): ("The share of tied games", measure("tie"), True),
        ("decisions",): ("The number of decisions in a game", measure("decisions"), False),
        ("choices",): ("The number of choices at a decision", measure("choices"), False),
        ("lead",): ("The number of lead changes in a game", measure("lead_changes"), False),
    }
    for seat, name in enumerate(layout.names):
        found["wins", seat] = f"{name}'s share of wins", measure("wins", seat), True
        found["score", seat] = f"{name}'s mean score", measure("score", seat), False
    for index, (name, _) in enumerate(layout.sources):
        found["source", name] = (
            f"A seat's score for {spoken(name)}",
            measure("source", index),
            False,
        )
    for kind in dict.fromkeys(run.job.seats) if len(set(run.job.seats)) > 1 else ():
        found["bot", kind] = f"The share of wins for a {kind} seat", measure("bot_wins", kind), True
    return found


def compare(a: Run, b: Run, comparisons: int = 1) -> list[Finding]:
    """The measures share one error rate (Bonferroni), so a false claim is rare over all of them."""
    before, after = _measures(a), _measures(b)
    # A source of points that only one game has is worth nothing in the other.
    for measures, others, run in ((before, after, a), (after, before, b)):
        for key in others:
            if key[0] == "source" and key not in measures:
                measures[key] = others[key][0], Measure(run.totals.finished), False
    shared = [key for key in after if key in before]
    findings = []
    for key in shared:
        (words, new, share), old = after[key], before[key][1]
        findings.append(
            Finding(words, old, new, share, noise(old, new, ERROR_RATE / len(shared) / comparisons))
        )
    return findings
