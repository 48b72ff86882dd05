"""The cards and actions that good players never or always choose, or favour."""

import math
from statistics import NormalDist

from ...language.symbols.values import spoken
from ..run import Run
from ..statistics import ERROR_RATE
from ..totals import Choice, Key
from ..uses import pick_name, picks_of
from .remarks import SELDOM, Remark

_FEWEST_CHANCES, _LISTED, _FAVOURITES = 20, 6, 3
# To favour a choice is to make it at so many times the odds that random seats do.
_LEAST_ODDS = 1.5


def _rate(choice: Choice) -> float:
    return choice.taken / choice.chances


def _surprise(choice: Choice) -> float:
    """How far it is from what random seats would do, in standard errors."""
    return (choice.taken - choice.by_luck) / math.sqrt(choice.variance)


def _is_marked(choice: Choice) -> bool:
    own = choice.taken * (choice.chances - choice.by_luck)
    by_luck = choice.by_luck * (choice.chances - choice.taken)
    return max(own, by_luck) >= _LEAST_ODDS * min(own, by_luck)


def of_choices(run: Run) -> list[Remark]:
    forms = run.game.program(len(run.job.seats)).forms
    picks = picks_of(forms)
    choices = {k: c for k, c in run.totals.choices.items() if c.chances >= _FEWEST_CHANCES}
    if not choices:
        return [Remark("No choice of card or action came up often enough to say.")]

    def item(key: Key) -> str:
        name = spoken(key[1]) if key[0] == "action" else pick_name(key[1], key[2], key[3], picks)
        choice = choices[key]
        return f"{name}, {_rate(choice):.0%} ({choice.by_luck / choice.chances:.0%} at random)"

    def listed(keys: list[Key], is_warning: bool) -> tuple[str, ...]:
        most = _LISTED if is_warning else _FAVOURITES
        more = [f"and {len(keys) - most} more"] if is_warning and len(keys) > most else []
        return (*map(item, keys[:most]), *more)

    least = NormalDist().inv_cdf(1 - ERROR_RATE / 2 / len(choices))
    clear = [key for key, c in choices.items() if abs(_surprise(c)) > least and _is_marked(c)]
    clear.sort(key=lambda key: -abs(_surprise(choices[key])))
    shunned = [key for key in clear if _surprise(choices[key]) < 0]
    liked = [key for key in clear if _surprise(choices[key]) > 0]
    never = [key for key in shunned if _is_seldom(choices[key])]
    always = [key for key in liked if _rate(choices[key]) >= 1 - SELDOM]
    favoured = [key for key in liked if key not in always]
    groups = [
        ("When they could, good players almost never choose", never, True),
        ("When they can, good players almost always choose", always, True),
        ("When they can, good players favour", favoured, False),
        ("Good players avoid", [key for key in shunned if key not in never], False),
    ]
    remarks = [
        Remark(f"{words}:", is_warning, listed(keys, is_warning))
        for words, keys, is_warning in groups
        if keys
    ]
    if not never and not always:
        remarks.insert(0, Remark("No card or action is always or never chosen."))
    actions = dict.fromkeys(form.action for form in forms if not form.is_pass)
    used = {key[1] for key in (*run.totals.usage, *run.totals.choices) if key[0] == "action"}
    if unseen := [spoken(action) for action in actions if action not in used]:
        remarks.append(Remark(f"No player was ever offered: {', '.join(unseen)}."))
    return remarks


def _is_seldom(choice: Choice) -> bool:
    """One of many cards is seldom chosen even at random."""
    return _rate(choice) <= SELDOM and choice.taken <= choice.by_luck / 5
