"""Puts together all that a study shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...source.base.problems import Problem
from ...words.text import listing
from ..comparison import FEWEST_GAMES, Comparison, compare
from ..summary import summarise
from .choices import of_choices
from .contrast import of_random_play, of_the_change
from .lead import of_the_lead
from .remarks import Remark
from .seats import of_seats, of_winning
from .skill import Step, of_skill, steps_of
from .study import Study

SKILL = "Skill"


@dataclass
class Verdict:
    study: Study
    change: Comparison | None
    steps: list[Step]
    topics: dict[str, list[Remark]]

    @property
    def conclusion(self) -> str:
        if not self.topics:
            return "Too few games were finished to say anything."
        doubts = self._topics_with(lambda remark: remark.is_warning)
        unknown = self._topics_with(lambda remark: remark.needs_more_games)
        more = f"It takes more --games to judge {unknown}." if unknown else ""
        if any(run.interrupted for group in self.study.groups for run in group):
            more = "It was stopped early, so not everything was checked."
        if doubts:
            return f"Worth a second look: {doubts}. {more}".strip()
        more = more or "More --games can find smaller faults."
        return f"Nothing that was checked looks unsound. {more}"

    def _topics_with(self, test: Callable[[Remark], bool]) -> str:
        topics = [topic.lower() for topic, said in self.topics.items() if any(map(test, said))]
        return listing(topics) if topics else ""

    def as_json(self) -> dict[str, Any]:
        return {
            "conclusion": self.conclusion,
            "remarks": [
                {"topic": topic, "sentence": r.sentence, "warning": r.is_warning, "items": r.items}
                for topic, remarks in self.topics.items()
                for r in remarks
            ],
            "ladder": [
                {
                    "stronger": step.rung.stronger,
                    "weaker": step.rung.weaker,
                    "figure": "win_rate" if step.is_share else "mean_score",
                    "of_stronger": step.stronger.mean,
                    "of_stronger_ci": step.stronger.interval(step.is_share),
                    "of_weaker": step.weaker.mean,
                    "of_weaker_ci": step.weaker.interval(step.is_share),
                }
                for step in self.steps
            ],
            "good": summarise(self.study.good[-1]),
            "random": summarise(self.study.random[-1]),
            "differences": [f.as_json() for f in self.change.findings] if self.change else [],
        }


def judge(study: Study, faults: Sequence[Problem] = ()) -> Verdict:
    """`faults` are the validator's warnings that bear on whether it is a game at all."""
    good, steps = study.good[-1], steps_of(study.ladder)
    if good.totals.finished < FEWEST_GAMES:
        return Verdict(study, None, [], {})
    change = compare(study.good[0], good) if len(study.good) > 1 else None
    topics = {
        "The rules": [Remark(f"At {p.place}, {p.message}. {p.hint}", True) for p in faults],
        "What the change does": of_the_change(change) if change else [],
        "Seats": of_seats(good),
        "Winning": of_winning(good),
        SKILL: of_skill(steps),
        "The lead": of_the_lead(good),
        "Choices": of_choices(good),
        "Random and good play": of_random_play(study),
    }
    return Verdict(study, change, steps, {topic: said for topic, said in topics.items() if said})
