"""The cards and actions that good players never or always choose, or favour."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from ...language.symbols.values import spoken
from ..run import Run
from ..statistics import ERROR_RATE
from ..totals import Choice, Key
from ..trials.worth import Worth
from ..uses import choice_name, picks_of
from .remarks import SELDOM, Remark

_FEWEST_CHANCES, _LISTED, _FAVOURITES = 20, 6, 3
# To favour a choice is to make it at so many times the odds that random seats do.
_LEAST_ODDS = 1.5


def _is_marked(choice: Choice) -> bool:
    own = choice.taken * (choice.chances - choice.by_luck)
    by_luck = choice.by_luck * (choice.chances - choice.taken)
    return max(own, by_luck) >= _LEAST_ODDS * min(own, by_luck)


def _counted(run: Run) -> dict[Key, Choice]:
    choices = run.totals.choices.items()
    return {k: c for k, c in choices if c.chances >= _FEWEST_CHANCES and k[0] != "value"}


def _clear(run: Run) -> dict[Key, Choice]:
    """Those that surely and markedly differ from random seats' choices, from the surest."""
    choices = _counted(run)
    least = NormalDist().inv_cdf(1 - ERROR_RATE / 2 / max(len(choices), 1))
    clear = [(key, c) for key, c in choices.items() if abs(c.surprise) > least and _is_marked(c)]
    return dict(sorted(clear, key=lambda item: -abs(item[1].surprise)))


def suspect_choices(run: Run) -> list[Key]:
    """Those that are almost never made, and the cards that almost always are.

    It is no fault that passing seldom pays. An action that is always right is left to the plans.
    """
    passes = [form.action for form in run.game.program(len(run.job.seats)).forms if form.is_pass]
    return [
        key
        for key, choice in _clear(run).items()
        if (choice.surprise < 0 and _is_seldom(choice) and key[1] not in passes)
        or (choice.surprise > 0 and choice.rate >= 1 - SELDOM and key[0] != "action")
    ]


def leaning(run: Run, label: str) -> float:
    """Above 0 if its players clearly favour this card, and below if they avoid it."""
    return sum(own.surprise for key, own in _clear(run).items() if key[3:] == (label,))


def of_choices(run: Run, fresh: Run | None, worths: Sequence[Worth] = ()) -> list[Remark]:
    """If trades do not bear out what players make of a card, that may just be their habit."""
    forms = run.game.program(len(run.job.seats)).forms
    picks, clear = picks_of(forms), _clear(run)
    if not _counted(run):
        return [Remark("No choice of card or action came up often enough to say.")]

    def item(key: Key) -> str:
        choice, name = clear[key], choice_name(key, picks)
        return f"{name}, {choice.rate:.0%} ({choice.by_luck / choice.chances:.0%} at random)"

    def listed(keys: list[Key], is_warning: bool) -> tuple[str, ...]:
        most = _LISTED if is_warning else _FAVOURITES
        more = [f"and {len(keys) - most} more"] if is_warning and len(keys) > most else []
        return (*map(item, keys[:most]), *more)

    sure = set(suspect_choices(run)) & set(suspect_choices(fresh) if fresh else ())
    for worth in worths:
        for key in [key for key in sure if key[3:] == (worth.label,)]:
            if math.copysign(1, clear[key].surprise) * worth.excess <= worth.doubt():
                sure.remove(key)
    shunned = [key for key, choice in clear.items() if choice.surprise < 0]
    liked = [key for key, choice in clear.items() if choice.surprise > 0]
    never, always = ([key for key in keys if key in sure] for keys in (shunned, liked))
    favoured = [key for key in liked if key not in always]
    groups = [
        ("When they could, good players almost never choose", never, True),
        ("When they can, good players almost always choose", always, True),
        ("Good players choose these more often than random ones would", favoured, False),
        (
            "Good players choose these less often than random ones would",
            [key for key in shunned if key not in never],
            False,
        ),
    ]
    remarks = [
        Remark(f"{words}:", is_warning, listed(keys, is_warning))
        for words, keys, is_warning in groups
        if keys
    ]
    if not remarks:
        remarks.append(Remark("Good players favour no one card or action throughout the game."))
    actions = dict.fromkeys(form.action for form in forms if not form.is_pass)
    used = {key[1] for key in (*run.totals.usage, *run.totals.choices) if key[0] == "action"}
    if unseen := [spoken(action) for action in actions if action not in used]:
        remarks.append(Remark(f"No player was ever offered: {', '.join(unseen)}."))
    return remarks


def _is_seldom(choice: Choice) -> bool:
    """One of many cards is seldom chosen even at random."""
    return choice.rate <= SELDOM and choice.taken <= choice.by_luck / 5
