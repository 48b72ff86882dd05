"""Puts together all that a study shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...source.base.problems import Problem
from ...words.text import FigureTable, counted, listing
from ..comparison import Comparison, compare
from ..players.ladder import Step
from ..statistics import FEWEST_GAMES, Measure
from ..summary import summarise
from .breaking import margin_of_defeat, of_breaking
from .cards import of_cards, worth_table
from .choices import of_choices
from .contrast import of_random_play, of_the_change
from .evidence import Study
from .lead import of_the_lead
from .length import SECONDS_A_DECISION, minutes_of, of_length
from .players import ladder_table, of_players, steps_of
from .remarks import Remark
from .seats import largest_edge, of_seats, of_winning
from .skill import of_skill

WHO, CARDS, _BREAKING = "Who played", "Cards", "Ways to break it"
_NO_CHOICES = Remark(
    "These are left out: those of a fixed strategy, or of beaten players, are no guide."
)
_ROUGH_WORTHS = Remark(
    "The bots that traded these cards were beaten, so a better player may value them otherwise."
)


@dataclass
class Verdict:
    study: Study
    change: Comparison | None
    steps: list[Step]
    topics: dict[str, list[Remark]]

    @property
    def title(self) -> str:
        return ", beside ".join(run.title for run in reversed(self.study.random))

    @property
    def basis(self) -> str:
        job, games = self.study.good[-1].job, self.study.good[-1].totals.finished
        return (
            f"{counted(games, 'game')} of good play, {counted(len(job.seats), 'player')}, seed "
            f"{job.seed}. A ± is how far chance could have moved a figure."
        )

    @property
    def headline(self) -> str:
        if not self.topics:
            return "Too few games were finished to say anything."
        if doubts := self._topics_with(lambda remark: remark.is_warning):
            return f"Worth a second look: {doubts}."
        if self._topics_with(lambda remark: remark.needs_more_games) or not self.study.is_whole:
            return "No fault was found, but there is too little to call the game sound."
        return "Nothing that was checked looks unsound."

    @property
    def limits(self) -> str:
        """What the headline does not rule out."""
        sentences = []
        if not self.study.is_whole:
            sentences.append("It was stopped early, so not everything was checked.")
        elif unknown := self._topics_with(lambda remark: remark.needs_more_games):
            sentences.append(f"It takes more --seconds or --games to judge {unknown}.")
        if missed := [r.missed for said in self.topics.values() for r in said if r.missed]:
            sentences.append(f"It could have missed {'; or '.join(missed)}.")
        return " ".join(sentences)

    def _topics_with(self, test: Callable[[Remark], bool]) -> str:
        topics = [topic.lower() for topic, said in self.topics.items() if any(map(test, said))]
        return listing(topics) if topics else ""

    def tables(self, topic: str, most_cards: int | None = None) -> list[FigureTable]:
        if topic == CARDS:
            components = self.study.cards or ()
            return [worth_table(cards, self.study.yardstick, most_cards) for cards in components]
        if topic == WHO and self.steps:
            return [ladder_table(self.steps, self.study.players[-1])]
        return []

    def as_json(self) -> dict[str, Any]:
        study, good = self.study, self.study.good[-1]
        plans = study.plans.tried if study.plans else []
        return {
            "conclusion": f"{self.headline} {self.limits}".strip(),
            "remarks": [
                {"topic": topic, "sentence": r.sentence, "warning": r.is_warning, "items": r.items}
                for topic, remarks in self.topics.items()
                for r in remarks
            ],
            "ladder": [step.as_json() for step in self.steps],
            "good": summarise(good),
            "fresh": study.fresh and summarise(study.fresh),
            "random": summarise(study.random[-1]),
            "differences": [f.as_json() for f in self.change.findings] if self.change else [],
            "largest_seat_edge": largest_edge(good),
            "minutes": minutes_of(good.totals.measure("decisions").mean),
            "seconds_a_decision": SECONDS_A_DECISION,
            "effects_in": "win_rate" if study.yardstick.is_share else "mean_score",
            "plans": [{"plan": plan.words, **_gain(plan.gain)} for plan in plans],
            "challenger": study.challenge and _gain(study.challenge.gain),
            "cards": [worth.as_json() for worth in study.worths],
        }


def _gain(gain: Measure) -> dict[str, Any]:
    return {"gain": gain.mean, "gain_ci": gain.interval()}


def judge(study: Study, faults: Sequence[Problem] = ()) -> Verdict:
    """`faults` are the validator's warnings that bear on whether it is a game at all."""
    if not study.good:
        return Verdict(study, None, [], {})
    good, fresh, players = study.good[-1], study.fresh, study.players[-1]
    if good.totals.finished < FEWEST_GAMES:
        stalls = of_breaking(study)
        return Verdict(study, None, [], {_BREAKING: stalls} if stalls else {})
    change = compare(study.good[0], good) if len(study.good) > 1 else None
    skill, fresh_skill = (match and match.step for match in (study.skill, study.fresh_skill))
    # What rests on the good players, and what rests on the quick ones, who may be the same.
    of_quick = margin_of_defeat(study)
    of_good = of_quick if players.are_quick else 0
    choices = of_choices(good, fresh, study.worths)
    topics = {
        "The rules": [Remark(f"At {p.place}, {p.message}. {p.hint}", True) for p in faults],
        "What the change does": of_the_change(change) if change else [],
        WHO: of_players(players),
        "Seats": _held_back(of_seats(good, fresh, study.second_opinion), of_good),
        "Winning": _held_back(of_winning(good, fresh), of_good),
        "Skill": _held_back(of_skill(skill, fresh_skill, study.plans), of_good),
        "The lead": _held_back(of_the_lead(good, fresh), of_good),
        "Length": of_length(good),
        _BREAKING: _held_back(of_breaking(study), of_quick),
        CARDS: _held_back(of_cards(study.cards, study.yardstick), of_quick),
        "Choices": choices if players.choose_well and not of_good else [_NO_CHOICES],
        "Random and good play": of_random_play(study),
    }
    if of_quick and topics[CARDS]:
        kept = [r for r in topics[CARDS] if r.is_warning or r.missed or r.needs_more_games]
        topics[CARDS] = [*kept, _ROUGH_WORTHS]
    steps = steps_of(players, study.skill)
    return Verdict(study, change, steps, {topic: said for topic, said in topics.items() if said})


def _held_back(remarks: list[Remark], margin: float) -> list[Remark]:
    """Without the warnings that are smaller than the margin by which their players were beaten."""
    kept = [r for r in remarks if not (margin and r.is_warning and r.size <= margin)]
    if len(kept) == len(remarks):
        return remarks
    sentence = "A warning is held back, as it rests on bots that were beaten."
    missed = next((r.missed for r in remarks if r.missed and r not in kept), "")
    return [Remark(sentence, needs_more_games=True, missed=missed), *kept]
