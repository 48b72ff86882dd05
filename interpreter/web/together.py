"""Lets people answer at the same time what the rules ask them together, one after another."""

import secrets
from contextlib import suppress

from ..runtime.moves import Move
from ..runtime.state import State
from ..source.problems import RulesError


class Round:
    """One decision, or all those of players who choose together."""

    def __init__(self, state: State) -> None:
        self.start = _start_of_round(state)
        # A page keeps what is selected while this stays the same.
        self.name = secrets.token_hex(8)
        # Each version that the table has had in it. Another player's answer spoils no click.
        self.versions: set[str] = set()
        # The moves of those who have answered before their turn.
        self.early: dict[int, Move] = {}
        # For each who has yet to be asked, the game as it will be then.
        self.later: dict[int, State] = {}

    def following(self, state: State, version: str) -> "Round":
        """The round that the game is in now."""
        now = self if _start_of_round(state) == self.start else Round(state)
        now.versions.add(version)
        now.later = _later_choosers(state)
        return now


def _start_of_round(state: State) -> int:
    return len(state.history) - sum(entry.seat < state.layout.players for entry in state.sealed)


def _later_choosers(state: State) -> dict[int, State]:
    """A sealed move changes nothing, so any will do to see who is asked next, and what."""
    found: dict[int, State] = {}
    if not state.layout.has_unseen_moves or state.is_offering:
        return found
    ahead = state
    with suppress(RulesError):
        while ahead.legal:
            ahead = ahead.unwatched_copy()
            ahead.play(ahead.legal[0])
            is_unchanged = (ahead.zones, ahead.slots) == (state.zones, state.slots)
            if _start_of_round(ahead) != _start_of_round(state) or not is_unchanged:
                break
            assert ahead.actor is not None
            found[ahead.actor], ahead.observer = ahead, state.watch()
    return found
