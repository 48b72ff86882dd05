"""What a player is asked: the author's words, or else ones made from the action's label."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...words.english import indefinite, plural
from ...words.text import capital, either, say
from ..core.moves import Form
from ..state import State
from ..views.visible_values import Sight

_HOLE = re.compile(r"\{(\w+)\}")
_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NOUNS = {"player": "player", "zone": "place", "number": "number"}


class Wanted(NamedTuple):
    """The next thing that a move needs."""

    form: Form
    pick: str
    # Each number of things that the pick can still take, lowest first.
    counts: Sequence[int]
    # What is on the backs of the pieces that it can take.
    backs: Iterable[str]
    # What has been chosen for each pick so far, in words.
    chosen: Mapping[str, str]


def prompt(state: State, wanted: Wanted) -> str:
    form, pick = wanted.form, wanted.pick
    is_first = not set(wanted.chosen) - {pick}
    if written := form.prompts.get(pick) or (is_first and form.prompts.get("")):
        return written_prompt(state, written, wanted.chosen)
    lead, things = lead_of(state, form, pick), _things(wanted)
    if _HOLE.search(lead):
        return f"{lead_so_far(state, wanted)}…" + (" " + say("Choose {things}.", things)) * bool(
            things
        )
    if lead in ("", "choose"):
        return say("Choose {things}.", things or say("the {noun}", pick.replace("_", " ")))
    return say("Choose {things} to {lead}.", things, lead) if things else f"{capital(lead)}…"


def written_prompt(state: State, written: str, chosen: Mapping[str, str]) -> str:
    seat = state.actor or 0
    sight = Sight(state, state.watch(), seat)

    def words(hole: re.Match[str]) -> str:
        if hole[1].isdigit():
            return state.look(lambda: sight.prompt_value(hole[1], seat))
        return chosen.get(hole[1], "…")

    text = capital(_HOLE.sub(words, written))
    return text if text.endswith((".", "?", "!", "…", ":")) else f"{text}."


def lead_of(state: State, form: Form, pick: str) -> str:
    """The label up to that pick, with the action's arguments in it."""
    lead = re.sub(r"[\[\]]", "", form.label.partition(f"{{{pick}}}")[0]).strip(" ,")
    if not form.given:
        return lead
    move = next(move for move in state.legal if move.form is form)
    given = move.given_words(state.watch().wording(state.actor or 0))
    return _HOLE.sub(lambda hole: given.get(hole[1], hole[0]), lead)


def lead_so_far(state: State, wanted: Wanted) -> str:
    lead = lead_of(state, wanted.form, wanted.pick)
    return capital(_HOLE.sub(lambda hole: wanted.chosen.get(hole[1], "…"), lead))


def _things(wanted: Wanted) -> str:
    """Such as 'a card', or 'up to two more tokens'. Words have no noun."""
    kind, counts = wanted.form.picks[wanted.pick].kind, wanted.counts
    backs = set(wanted.backs)
    noun = say(_NOUNS.get(kind, ""))
    if kind in ("piece", "place"):
        noun = backs.pop() if len(backs) == 1 else say("piece")
    is_more = wanted.pick in wanted.chosen
    if not noun or not counts:
        return ""
    if counts[-1] == 1 and counts[0] == 1 and not is_more:
        return indefinite(noun)
    key = "{number} more {noun}" if is_more else "{number} {noun}"
    return say(key, _amount(counts), noun if counts[-1] == 1 else plural(noun))


def _amount(counts: Sequence[int]) -> str:
    words = [say(_NUMBER_WORDS[n]) if n < len(_NUMBER_WORDS) else str(n) for n in counts]
    if counts[0] == 0:
        return say("up to {words}", words[-1])
    return say("{words} to {other_words}", words[0], words[-1]) if len(words) > 2 else either(words)
