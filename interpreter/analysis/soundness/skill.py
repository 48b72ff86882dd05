"""How much skill counts, from a good player among random ones; and how much of that is memory."""

from ...words.text import listing
from ..players.ladder import Step
from ..statistics import ERROR_RATE, doubt
from ..trials.plans import Plans
from .remarks import Remark

# How much more often a good player must win than a random one, for skill to count for that much.
_A_LOT = 0.25
_GRADES = {0.6: "decides most games", _A_LOT: "counts for a lot", 0.0: "counts for a little"}
# Of what a random player loses, the parts that one who forgets must lose for each remark.
_SOME_MEMORY, _MOSTLY_MEMORY = 0.15, 0.5


def counts_for_little(step: Step) -> bool:
    most = step.as_a_share(max(step.gain, 0) + step.doubt)
    return step.has_enough_games and not step.is_clear and most < _A_LOT


def _dummies_who_win(step: Step) -> str:
    """They are neither bot, so without them the shares of wins do not add up."""
    run = step.run
    if not step.rivals or not step.is_share or run.layout.wins_by_rule:
        return ""
    dummies = [side for side in run.layout.sides if side not in run.layout.player_sides]
    names = [run.side_name(side) for side in dummies if run.side_measure("wins", side[0]).total]
    return listing(names) if names else ""


def _part_of_memory(plans: Plans | None) -> float:
    """Of the skill that the quick players have."""
    if plans is None or any(
        -loss.mean <= doubt(ERROR_RATE, loss) for loss in (plans.forgetful, plans.careless)
    ):
        return 0
    return min(plans.forgetful.mean / plans.careless.mean, 1)


def of_skill(step: Step | None, fresh: Step | None, plans: Plans | None) -> list[Remark]:
    if step is None or not step.has_enough_games:
        return [Remark("There are too few games to say.", needs_more_games=True)]
    good, random = step.worded(step.of_first), step.worded(step.of_second)
    verb = "win" if step.is_share else "score"
    figures = f"good play {verb}s {good}, and random play {random}"
    if step.rivals == 1:
        figures = f"a good player {verb}s {good}, and a random opponent {random}"
    elif step.rivals > 1:
        figures = f"a good player among random ones {verb}s {good}, and each of those {random}"
    if dummies := _dummies_who_win(step):
        figures += f"; the rest go to {dummies}"
    if counts_for_little(step) and fresh and counts_for_little(fresh):
        return [Remark(f"Skill counts for little or nothing: {figures}.", True, size=0)]
    if not step.is_clear:
        sentence = f"There are too few games to say how much skill counts: {figures}."
        return [Remark(sentence, needs_more_games=True)]
    grade = "shows in points more than in wins" if step.rivals else "counts"
    if step.is_share:
        grade = next(words for least, words in _GRADES.items() if step.gain >= least)
    memory = _part_of_memory(plans)
    what = "For bots, which forget nothing, memory" if memory >= _MOSTLY_MEMORY else "Skill"
    remarks = [Remark(f"{what} {grade}: {figures}.")]
    if plans is None:
        remarks.append(Remark("Bots forget nothing. Where memory helps, people will do less well."))
    elif memory >= _SOME_MEMORY:
        sentence = (
            f"A bot that remembers no hidden card loses {memory:.0%} of its edge over random play. "
            "People remember some and forget some, so they will have more luck and less skill "
            "than these figures show."
        )
        remarks.append(Remark(sentence))
    return remarks
