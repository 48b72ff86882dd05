"""Who sits where in one game, and the record of its moves, which saves and undo rest on."""

import hashlib
import secrets
from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

from ..bots.autoplay import never_ends
from ..bots.seats import HUMAN
from ..game import Game
from ..runtime.core import limits
from ..runtime.core.chance import Script
from ..runtime.core.events import Offered
from ..runtime.core.moves import Move, find_move, move_record
from ..runtime.knowledge.step_trace import StepTrace
from ..runtime.presenting.scenes import Story
from ..runtime.state import State
from .checkpoints import Checkpoint, Checkpoints
from .refusals import NotNow


class _Played(NamedTuple):
    seat: int
    record: dict[str, Any]
    disclosures_before: int
    outcomes_after: int
    was_forced: bool
    # It stays so when the person hands their seat to a bot.
    by_a_person: bool
    # Of all the moves up to this one.
    digest: bytes


class Rewound(NamedTuple):
    """A match's game as it was after fewer moves."""

    state: State
    story: Story
    checkpoints: Checkpoints


class Match:
    """A game in progress, with what it takes to play it again: the seed, the moves and the chance.

    `seats` has the kind of player in each seat, such as "human" or "expert". An undo replays the
    record from a *checkpoint*, which is a copy of the game, and a save is the record written out.
    """

    def __init__(
        self,
        game: Game,
        seats: Sequence[str],
        seed: int,
        names: Sequence[str] = (),
        outcomes: Iterable[dict[str, Any]] = (),
        identity: str = "",
        step_trace: StepTrace | None = None,
    ) -> None:
        self.game, self.seats, self.seed, self.names = game, list(seats), seed, list(names)
        self.identity = identity or secrets.token_hex(8)
        self.played: list[_Played] = []
        # Whether forced moves are made unasked, so that an undo must go back past them.
        self.skips_forced = False
        # Whether several people play, even if a bot is standing in for one just now.
        self.has_company = len(self.humans) > 1
        self.step_trace = step_trace
        self._checkpoints = Checkpoints()
        self.state, self.story = self._start(outcomes, step_trace)
        self._first_outcomes = len(self.state.watch().outcomes)

    def _start(
        self, outcomes: Iterable[dict[str, Any]], trace: StepTrace | None = None
    ) -> Checkpoint:
        players, chance = len(self.seats), Script(self.seed, outcomes)
        if trace is None:  # it fails far sooner unwatched, but a trace must show how
            program = self.game.program(players)
            State(program, self.seed, chance, program.layout.names)
        story = Story()
        state = self.game.start_watched(players, self.seed, chance, self.names, story, trace)
        return Checkpoint(state, story)

    @property
    def humans(self) -> list[int]:
        return [seat for seat, kind in enumerate(self.seats) if kind == HUMAN]

    @property
    def moves(self) -> list[dict[str, Any]]:
        return [played.record for played in self.played]

    @property
    def outcomes(self) -> list[dict[str, Any]]:
        """Those that go with `moves`, even if Ctrl-C has stopped a move halfway."""
        return self.state.watch().outcomes[: self._outcomes_after(len(self.played))]

    def outcomes_since(self, moves: int) -> list[dict[str, Any]]:
        first, stop = map(self._outcomes_after, (moves, len(self.played)))
        return self.state.watch().outcomes[first:stop]

    def _outcomes_after(self, moves: int) -> int:
        return self.played[moves - 1].outcomes_after if moves else self._first_outcomes

    def digest(self, moves: int) -> bytes:
        """Two matches of one identity that agree in this have the same first moves."""
        return self.played[moves - 1].digest if moves else b""

    def play(self, move: Move, saved_as: dict[str, Any] | None = None) -> None:
        """Make a legal move. If the rules fail, the match stays as it was before it."""
        state, seat, observer = self.state, self.state.actor, self.state.watch()
        assert seat is not None
        if len(self.played) >= limits.DECISIONS:
            raise never_ends(self.game, state)
        record, shown = saved_as or move_record(move, state.legal), observer.knowledge.disclosures
        was_forced = len(state.legal) == 1
        if self.step_trace is None:
            state.unwatched_copy().play(move)  # a loop without end fails far sooner unwatched
        try:
            state.play(move)
        except BaseException:
            self.go_back(len(self.played))
            raise
        by_a_person, outcomes = self.seats[seat] == HUMAN, len(observer.outcomes)
        digest = hashlib.sha256(self.digest(len(self.played)) + ascii(record).encode()).digest()
        self.played.append(_Played(seat, record, shown, outcomes, was_forced, by_a_person, digest))
        self._checkpoints.note(state, self.story)

    def credit_to_people(self, seats: Container[int], since: int = 0) -> None:
        """Take these seats' moves, from that one on, for people's, though a bot sits there now."""
        self.played[since:] = [
            played._replace(by_a_person=True) if played.seat in seats else played
            for played in self.played[since:]
        ]

    def play_saved(self, record: dict[str, Any]) -> None:
        """A move of this same game, as `moves` gave it."""
        move = find_move(record, self.state.legal)
        assert move is not None
        self.play(move, record)

    def why_no_undo(self, seat: int | None = None) -> str:
        """Why the last move by a person cannot be taken back, by that seat if one is given."""
        last = self._last_by_a_person()
        if last is None:
            return "There is no move to take back."
        shown = self.state.watch().knowledge.disclosures != self.played[last].disclosures_before
        if shown and self.has_company:
            return "Something hidden has been shown or rolled since that move, so it stands."
        if seat is not None and self.played[last].seat != seat:
            return "The last move was somebody else's."
        return ""

    def undo(self, seat: int | None = None) -> None:
        """Take back the last move by a person, with all that followed it."""
        self.go_back(self.moves_before_undo(seat))

    def moves_before_undo(self, seat: int | None) -> int:
        """How many moves would stand. Raises NotNow."""
        if reason := self.why_no_undo(seat):
            raise NotNow(reason)
        return self._last_by_a_person() or 0

    def _last_by_a_person(self) -> int | None:
        for number in reversed(range(len(self.played))):
            played = self.played[number]
            if played.by_a_person and not (self.skips_forced and played.was_forced):
                return number
        return None

    @property
    def is_awaiting_reaction(self) -> bool:
        """Whether a person may react to another's move, and not just do more on their own turn."""
        if not self.state.is_offering or self.state.actor not in self.humans:
            return False
        moves = zip(reversed(self.played), reversed(self.state.history), strict=True)
        mover = next((played.seat for played, move in moves if not move.form.is_pass), None)
        return mover != self.state.actor

    def offers_since(self, position: int) -> list[Offered]:
        """The chances to react since this many events, also those that were passed unasked."""
        return [e for e in self.state.watch().history.events[position:] if isinstance(e, Offered)]

    @property
    def events(self) -> int:
        return len(self.state.watch().history.events)

    def go_back(self, moves: int) -> None:
        self.go_on_from(self.rewound(moves))

    def rewound(self, moves: int) -> Rewound:
        """It leaves the match as it is, so another thread can work it out."""
        checkpoints = self._checkpoints.up_to(moves)
        outcomes = self.state.watch().outcomes[: self._outcomes_after(moves)]
        state, story = checkpoints.latest() or self._start(outcomes)
        for move in story.skimming(self.state.history[len(state.history) : moves]):
            state.play(move)
            checkpoints.note(state, story)
        return Rewound(state, story, checkpoints)

    def go_on_from(self, rewound: Rewound) -> None:
        """Chance beyond that point comes from the same seed, so nothing is rolled anew."""
        self.state, self.story, self._checkpoints = rewound
        del self.played[len(self.state.history) :]
        self.state.watch().step_trace = self.step_trace
        assert isinstance(self.state.chance, Script)
        self.state.chance.keep_only(self.outcomes)
