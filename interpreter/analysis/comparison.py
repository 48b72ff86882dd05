"""Says what differs between two runs, and what is within noise."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..language.symbols.values import spoken
from ..words.text import listing
from .run import Run
from .statistics import ERROR_RATE, FEWEST_GAMES, Measure, by_habit, noise
from .totals import Key, Totals

# Before it stops for precision, a run allows for so many unusual games that it has yet to meet.
_UNMET = 4


@dataclass
class Finding:
    key: Key
    measure: str
    before: Measure
    after: Measure
    share: bool
    error_rate: float
    # If both played the same deals, the change in each game.
    paired: Measure | None

    @property
    def _samples(self) -> list[Measure]:
        return [self.paired] if self.paired else [self.before, self.after]

    @property
    def change(self) -> float:
        return self.paired.mean if self.paired else self.after.mean - self.before.mean

    @property
    def noise(self) -> float:
        """By luck or by the habits of learned players, whichever is wider."""
        by_luck = noise(self.error_rate, *self._samples)
        return max(by_luck, by_habit(self.error_rate, self.before, self.after))

    def is_within(self, precision: float) -> bool:
        """It looks only at the spread, not at the change, so stopping by it claims no more."""
        wider = [replace(sample, squares=sample.squares + _UNMET) for sample in self._samples]
        return noise(self.error_rate, *wider) <= precision

    def worded(self, value: float) -> str:
        return f"{value:.1%}" if self.share else f"{value:.2f}"

    @property
    def size(self) -> str:
        if self.share:
            return f"{100 * self.change:+.1f} ± {100 * self.noise:.1f} percentage points"
        return f"{self.change:+.2f} ± {self.noise:.2f}"

    @property
    def real(self) -> bool:
        enough = min(sample.count for sample in self._samples) >= FEWEST_GAMES
        return enough and abs(self.change) > self.noise + 1e-9

    @property
    def sentence(self) -> str:
        before, after, size = self.worded(self.before.mean), self.worded(self.after.mean), self.size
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

    def is_within(self, precision: float) -> bool:
        shares = [finding for finding in self.findings if finding.share]
        return self.fewest_games >= FEWEST_GAMES and all(f.is_within(precision) for f in shares)

    def is_known_to(self, precision: float) -> bool:
        """`is_within` is enough, unless learned players differ by more."""
        shares = [finding for finding in self.findings if finding.share]
        return self.is_within(precision) and all(f.noise <= precision for f in shares)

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
        return (
            lines + (changes or ["Nothing that these games can tell from noise."]) + self._unmatched
        )

    @property
    def _unmatched(self) -> list[str]:
        lines = []
        for letter, run, other in (("A", self.a, self.b), ("B", self.b, self.a)):
            names = [
                f"'{spoken(n)}'" for n in run.layout.measures if n not in other.layout.measures
            ]
            if names:
                lines.append(
                    f"Only {letter} measures {listing(names)}, so that is not compared. Put "
                    "measures in a file of their own, name both games, and give it with --with."
                )
        return lines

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


class _Label(NamedTuple):
    words: str
    is_share: bool


def _labels(run: Run, by_side: bool) -> dict[Key, _Label]:
    """For each measure that is compared."""
    layout = run.layout
    pooled = ("side",) if by_side else ()
    one, starter = ("side", "side") if by_side else ("seat", "player")
    found: dict[Key, _Label] = {
        (*pooled, "position", 0): _Label(f"The starting {starter}'s share of wins", True),
        ("tie",): _Label("The share of tied games", True),
        ("decisions",): _Label("The number of decisions in a game", False),
        ("choices",): _Label("The number of choices at a decision", False),
        ("lead_changes",): _Label("The number of lead changes in a game", False),
    }
    for side in layout.sides if by_side else [(seat,) for seat in range(layout.seats)]:
        name = run.side_name(side)
        found[*pooled, "wins", side[0]] = _Label(f"{name}'s share of wins", True)
        found["score", side[0]] = _Label(f"{name}'s mean score", False)
    for name, _ in layout.sources:
        found[*pooled, "source", name] = _Label(f"A {one}'s score for {spoken(name)}", False)
    for name in layout.measures:
        found["measure", name] = _Label(f"The measure '{spoken(name)}'", False)
    for kind in dict.fromkeys(run.job.seats) if len(set(run.job.seats)) > 1 else ():
        whose = f"{'an' if kind[0] in 'aeiou' else 'a'} {kind} seat" + "'s side" * by_side
        found[*pooled, "bot_wins", kind] = _Label(f"The share of wins for {whose}", True)
    for key in run.totals.measures:
        if key[0] == "ends" and key[3] != layout.zones[-1].name:
            found[key] = _Label(f"How often {spoken(key[2])} ends in {spoken(key[3])}", True)
    return found


def compare(a: Run, b: Run, comparisons: int = 1) -> Comparison:
    """The measures share one error rate (Bonferroni), so a false claim is rare over all of them."""
    by_side = a.layout.has_partners and a.layout.sides == b.layout.sides
    before, after = _labels(a, by_side), _labels(b, by_side)
    pairs: dict[Key, list[Measure]] = {}
    for key in after | before:
        # A source of points that only one game has is worth nothing in the other.
        if (key in before and key in after) or key[-2:-1] == ("source",):
            pair = [_measure(run, key) for run in (a, b)]
            if key[0] != "ends" or any(measure.total for measure in pair):
                pairs[key] = pair
    for key in _second_of_two_ends(list(pairs)):
        del pairs[key]
    findings, error_rate = [], ERROR_RATE / len(pairs) / comparisons
    for key, (old, new) in pairs.items():
        words, is_share = after.get(key) or before[key]
        paired = b.differences.get(key)
        if min(sample.count for sample in (old, new, paired or old)) > 1:
            findings.append(Finding(key, words, old, new, is_share, error_rate, paired))
    return Comparison(a, b, findings)


def _second_of_two_ends(keys: list[Key]) -> list[Key]:
    """If a piece ends in only two places, one tells all."""
    by_piece: dict[Key, list[Key]] = {}
    for key in keys:
        if key[0] == "ends":
            by_piece.setdefault(key[:3], []).append(key)
    return [ends[1] for ends in by_piece.values() if len(ends) == 2]


def _measure(run: Run, key: Key) -> Measure:
    is_lacking = key[-2:-1] == ("source",) and key not in run.totals.measures
    return Measure(run.totals.finished) if is_lacking else run.totals.measure(*key)
