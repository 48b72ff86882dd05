"""Lets people answer at the same time what the rules ask them together, one after another."""

import json
import secrets
from contextlib import suppress
from pathlib import Path

from ..runtime.core.moves import Move, find_move, move_record
from ..runtime.state import State
from ..source.base.problems import RulesError
from .saves.atomic import write_text
from .saves.record import read_json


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


class EarlyFile:
    """Keeps a round's early answers beside the save, which holds only the moves that are made."""

    def __init__(self, save: Path) -> None:
        self.path = save.with_suffix(".early")
        self._written: dict[int, Move] = {}

    def read_into(self, now: Round, state: State) -> None:
        """Answers that no longer fit the game are left out, and those people are asked again."""
        with suppress(RulesError, LookupError, TypeError, ValueError):
            kept = read_json(self.path) if self.path.exists() else {}
            for seat, asked in (now.later | {state.actor or 0: state}).items():
                record = kept["moves"].get(str(seat)) if kept["round"] == now.start else None
                if record and (move := find_move(record, asked.legal)):
                    now.early[seat] = move
        self._written = dict(now.early)
        if not now.early:
            with suppress(OSError):
                self.path.unlink()

    def is_behind(self, now: Round) -> bool:
        return now.early != self._written

    def write(self, now: Round, state: State) -> None:
        if now.early:
            moves = {
                seat: move_record(move, now.later.get(seat, state).legal)
                for seat, move in now.early.items()
            }
            write_text(self.path, json.dumps({"round": now.start, "moves": moves}), private=True)
        elif self._written:
            self.path.unlink(missing_ok=True)
        self._written = dict(now.early)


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
