"""Whether the game can be broken: by a simple plan, by a challenger, or by stalling."""

from ...runtime.core import limits
from ...words.text import counted
from ..run import Run
from ..statistics import ERROR_RATE, Measure, doubt
from ..trials.bench import Yardstick
from ..trials.plans import Dominant, Plans, plan_words
from ..trials.stalls import Stall
from ..uses import choice_name, picks_of
from .evidence import Study
from .remarks import Remark

_HABITS_TOLD, _FEWEST_CHANCES, _MARKED = 4, 30, 0.1
# If a plan could gain so large a part of all wins unseen, the games are too few.
_TOO_COARSE = 0.1


def _worded(yardstick: Yardstick, gain: Measure) -> str:
    return yardstick.worded(gain.mean, doubt(ERROR_RATE, gain))


def margin_of_defeat(study: Study) -> float:
    """By how large a part of all wins a plan, a challenger or a rival beat the quick players."""
    gains = [plan.gain.mean for plan in study.plans.winners] if study.plans else []
    if study.challenge and study.challenge.has_won:
        gains.append(study.challenge.gain.mean)
    return max(max(gains, default=0) / study.yardstick.whole, study.players[-1].lead_of_rival)


def of_breaking(study: Study) -> list[Remark]:
    plans = _of_plans(study.plans, study) if study.plans else []
    return [*_of_stalls(study), *plans, *_of_the_challenger(study)]


def _of_plans(plans: Plans, study: Study) -> list[Remark]:
    yardstick, are_quick = study.yardstick, study.players[-1].are_quick
    remarks = [_of_dominant(dominant, yardstick) for dominant in plans.dominant]
    for plan in plans.winners:
        whom = "the good players" if are_quick else "the bots that learnt the game"
        sentence = (
            f"A simple plan beats {whom}: {plan.words}. On fresh deals, that gained "
            f"{_worded(yardstick, plan.gain)}."
        )
        remarks.append(Remark(sentence, are_quick))
    if remarks or not plans.tried:
        return remarks
    most = max(plan.gain.mean + doubt(ERROR_RATE, plan.gain) for plan in plans.tried)
    if most > yardstick.whole:
        return [Remark("There was too little time to try simple plans.", needs_more_games=True)]
    sentence = (
        f"{counted(len(plans.tried), 'simple plan')} were tried, such as this: "
        f"{plans.tried[0].words}. None beats the learned bots, or is enough by itself."
    )
    missed = (
        f"a gain of up to {yardstick.worded(most)} from one of the plans that were tried"
        if most > 0
        else ""
    )
    return [Remark(sentence, False, (), most > _TOO_COARSE * yardstick.whole, missed)]


def _of_dominant(dominant: Dominant, yardstick: Yardstick) -> Remark:
    sentence = (
        f"One plan dominates: {plan_words(dominant.use, True)}. Good players do so "
        f"{dominant.use.choice.rate:.0%} of the time. On fresh deals, one who would not lost "
        f"{_worded(yardstick, dominant.without)}."
    )
    if dominant.is_enough:
        sentence += (
            " Little else matters: with that plan, random moves do nearly as well as good ones."
        )
    return Remark(sentence, True, size=-dominant.without.mean / yardstick.whole)


def _of_the_challenger(study: Study) -> list[Remark]:
    if not (challenge := study.challenge) or challenge.gain.count < 2:
        return []
    who = "A challenger that was trained just to beat the good players"
    gain = _worded(study.yardstick, challenge.gain)
    if not challenge.has_won:
        if not challenge.is_better:
            return [Remark(f"{who} found nothing that is clearly better.")]
        return [Remark(f"{who} gains {gain}. It trains for longer, so a small gain is usual.")]
    habits = _habits(study.challengers_games, study.good[-1]) if study.challengers_games else ()
    # That is a fault of the players, which says nothing yet against the game.
    how = "When it can, it chooses:" if habits else "No one choice explains how."
    return [
        Remark(
            f"{who} does beat them. On fresh deals, it gained {gain}. {how}", False, habits, True
        )
    ]


def _habits(challenger: Run, good: Run) -> tuple[str, ...]:
    """Where it differs most from them, counting how often the choice comes up."""
    own, usual = challenger.totals.choices, good.totals.choices
    gaps = {
        key: abs(choice.rate - usual[key].rate)
        for key, choice in own.items()
        if key in usual and min(choice.chances, usual[key].chances) >= _FEWEST_CHANCES
    }
    marked = [key for key, gap in gaps.items() if gap >= _MARKED]
    marked.sort(key=lambda key: -gaps[key] * own[key].chances)
    picks = picks_of(good.game.program(len(good.job.seats)).forms)
    return tuple(
        f"{choice_name(key, picks)}, "
        f"{own[key].rate:.0%} of the time, to their {usual[key].rate:.0%}"
        for key in marked[:_HABITS_TOLD]
    )


def _of_stalls(study: Study) -> list[Remark]:
    remarks, players = list(map(_of_stall, study.stalls or ())), study.players[-1]
    if (own := study.own_stalls) and own.stalls:
        sentence = (
            f"Play can stall for ever. Bots that learnt the game were still playing {own.stalls:,} "
            f"of {own.deals:,} fresh games after {players.pace.longest:,} moves. If it pays to "
            "wait, people can do so too. Give the rules a limit."
        )
        remarks.append(Remark(sentence, True))
    elif stalls := study.good[-1].totals.stalls:
        remarks.append(_of_good_stalls(stalls, study.good[-1], study.fresh))
    elif study.stalls is None and study.cards is not None:
        remarks.append(Remark("The game is too long to try whether play can stall."))
    elif study.stalls == []:
        remarks.append(Remark("No simple plan keeps the game going for ever."))
    return remarks


def _of_good_stalls(stalls: int, good: Run, fresh: Run | None) -> Remark:
    figures = (
        f"{stalls:,} of {good.totals.games:,} games of good play were still going after "
        f"{good.job.longest:,} moves, and are left out of the figures."
    )
    if not (fresh and fresh.totals.stalls):
        return Remark(figures)
    again = f"So were {fresh.totals.stalls:,} of {fresh.totals.games:,} fresh ones."
    return Remark(f"Good players can stall: {figures} {again} Give the rules a limit.", True)


def _of_stall(stall: Stall) -> Remark:
    who = "if everyone keeps" if stall.is_for_all else "if just one side keeps"
    sentence = (
        f"Play can stall for ever, {who} to this plan: {plan_words(stall.use, stall.is_always)}. "
        f"Of {stall.games} fresh games, {stall.endless} were still going after "
        f"{limits.DECISIONS:,} moves. Give the rules a limit."
    )
    return Remark(sentence, True)
