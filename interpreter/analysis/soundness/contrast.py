"""What a change does under good play, and where random play would mislead."""

import math
from dataclasses import replace

from ..comparison import Comparison, Finding, compare
from .evidence import Study
from .remarks import Remark

_LISTED = 6


def _lower(finding: Finding) -> str:
    words = finding.measure
    return words[0].lower() + words[1:] if words.split()[0] in ("A", "The", "How") else words


def of_the_change(comparison: Comparison) -> list[Remark]:
    remarks = list(map(Remark, comparison.conclusions))
    # Whether it is fair is the first question, so that is answered even if nothing shows.
    starter = [
        finding for finding in comparison.findings[:1] if finding.key[-2:] == ("position", 0)
    ]
    if len(comparison.b.layout.sides) > 1 and comparison.within_noise:
        remarks += [Remark(f"Within noise: {f.sentence}") for f in starter if not f.real]
    return remarks


def of_random_play(study: Study) -> list[Remark]:
    remarks = _of_effects(study) if len(study.good) > 1 else []
    random, good = study.random[-1], study.good[-1]
    findings = compare(random, replace(good, differences={})).findings
    differing = [f for f in findings if f.real and not _is_of_a_seat(f)]
    differing.sort(key=lambda finding: (not finding.share, -_relative(finding)))
    remarks += [
        Remark(
            f"{finding.measure} is {finding.worded(finding.after.mean)} under good play, "
            f"and {finding.worded(finding.before.mean)} under random play."
        )
        for finding in differing[:_LISTED]
    ]
    return remarks or [Remark("They agree on every figure, as far as these games can show.")]


def _is_of_a_seat(finding: Finding) -> bool:
    """A seat's own figures would only repeat those of the turn order and the sources of points."""
    return finding.key[-2:-1] in (("score",), ("wins",))


def _relative(finding: Finding) -> float:
    return abs(finding.change) / (abs(finding.before.mean) + abs(finding.after.mean))


def _of_effects(study: Study) -> list[Remark]:
    at_random = {
        finding.key: finding for finding in compare(study.random[0], study.random[1]).findings
    }
    return [
        Remark(
            f"Random seats mislead about {_lower(good)}: the change moves it by {random.size} "
            f"for them, but by {good.size} under good play."
        )
        for good in compare(study.good[0], study.good[1]).findings
        if not _is_of_a_seat(good)
        and (random := at_random.get(good.key))
        and abs(good.change - random.change) > math.hypot(good.noise, random.noise) + 1e-9
    ][:_LISTED]
