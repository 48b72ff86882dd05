"""A game in progress, as programs see it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn, TypeVar

from ..words.text import listing
from .core import faults, limits
from .core.chance import Chance
from .core.lists import distinct
from .core.machine import Frame, Machine, Program
from .core.move_words import with_given, with_remarks
from .core.moves import Move
from .core.numbers import plain
from .core.recall import copy_of, new_recall, recall_move
from .core.running import Position, begin, position_of, run_from
from .core.scores import leaders_of, points_by_seat, scores_of
from .inference.resample import ResampledStart, Resampler
from .knowledge.blind_picks import disguised_moves, may_pick_blind
from .knowledge.known_pieces import Knowledge
from .knowledge.moments import Moment, with_moment
from .knowledge.observer import Follower, Observer
from .knowledge.step_trace import StepTrace
from .views.view import build_view

T = TypeVar("T")


class Standing(NamedTuple):
    scores: list[float]
    # The seats that would win if the game ended now.
    leaders: list[int]


class State(Machine):
    """One game. docs/python.md lists the members that are public; the rest may change."""

    __slots__ = ("_only_viewed", "_origin", "_resampler", "moments", "names", "seed")

    names: Sequence[str]
    seed: int | None
    observer: Observer | None
    # Only a watched game has any.
    moments: tuple[Moment, ...]
    # Makes this game's first position again, with an observer, to replay `history` on.
    _origin: Callable[..., "State"] | None
    # Whether its observer was made for views, and so is not `for_bots`.
    _only_viewed: bool
    _resampler: tuple[int, Resampler] | None

    def __init__(
        self,
        program: Program,
        seed: int,
        chance: Chance,
        names: Sequence[str],
        watched: bool = False,
        follower: Follower | None = None,
        step_trace: StepTrace | None = None,
        for_bots: bool = True,
    ) -> None:
        """Unless it is `for_bots`, a watched game keeps nothing from which they could infer."""
        self.program, self.layout, self.seed, self.names = program, program.layout, seed, names
        self.zones = list(map(list.copy, program.zones))
        self.at, self.slots = program.at[:], program.slots[:]
        self.chance = chance.copy()
        self.actor = self.opener = self._resampler = None
        self.over = self._only_viewed = False
        self.legal, self.sealed, self.stack, self.history = (), (), (), []
        self.work_left, self.depth = limits.WORK, 0
        self.observer = Observer(self.layout, names, Knowledge.at_start(self)) if watched else None
        self.recall = new_recall(self) if watched and for_bots else None
        self._origin = partial(State, program, seed, chance, names, True)
        self.frame = self.moments = ()
        if self.observer:
            self.observer.follower, self.observer.step_trace = follower, step_trace
            if for_bots:
                self.observer.trail.begin(self, None)
        try:
            begin(self)
        except Exception as error:
            self._fail(error)

    def moves(self) -> tuple[Move, ...]:
        """The legal moves, in a stable order."""
        return self.legal

    def play(self, move: Move) -> None:
        """Make a move, and play on to the next decision."""
        if move not in self.legal:
            move = self.legal_move(move)
        if self.recall and self.observer:
            self.observer.trail.begin(self, move)
            self.moments = with_moment(self.moments, self, self.recall, self.observer, move)
            recall_move(self, self.recall, self.actor or 0, move)
        self.history.append(move)
        self.work_left = limits.WORK
        try:
            # As `resume` does it, but with no call for the many moves that need only one segment.
            if frame := self.program.segments[self.frame[0]](self, self.frame, move):
                run_from(self, frame)
        except Exception as error:
            self.legal = ()
            self._fail(error)

    def moves_as_given(self) -> dict[Move, Move]:
        """For each legal move, how the player to move may be given it. Several may share that."""
        if not may_pick_blind(self):
            return dict(zip(self.legal, self._with_known_arguments(self.legal), strict=True))
        order = Chance(f"{self.chance.key.hex()} order {len(self.history)}")
        moves = disguised_moves(self, self.watch().knowledge, order)
        given = with_remarks(self, self._with_known_arguments(distinct(list(moves.values()))))
        worded = dict(zip(given, given, strict=True))
        return {real: worded[move] for real, move in moves.items()}

    def _with_known_arguments(self, moves: Sequence[Move]) -> Sequence[Move]:
        if not self.layout.labels_name_arguments:
            return moves
        return with_given(self, moves, self.watch().wording(self.actor or 0).knows_variable)

    def choosers_moves(self) -> dict[Move, Move]:
        """Each move that the player to move is given, with a legal move that it stands for."""
        found: dict[Move, Move] = {}
        for real, given in self.moves_as_given().items():
            found.setdefault(given, real)
        return found

    def legal_move(self, move: Move) -> Move:
        """The legal move that one of `choosers_moves` stands for. Raises IllegalMove."""
        for given, real in self.choosers_moves().items():
            if given == move:
                return real
        reason = "the game is over" if self.over else "it is not one of state.moves()"
        raise faults.IllegalMove(f"cannot play {move!r}: {reason}")

    def _fail(self, error: Exception) -> NoReturn:
        if isinstance(error, faults.TooDeep) and (cards := self._cards_in_a_circle()):
            error = faults.endless_triggers(listing(cards)).with_traceback(error.__traceback__)
        failure = self.program.explain(error, self.seed, self.history)
        raise failure from failure.__cause__

    def _cards_in_a_circle(self) -> list[str]:
        cards = Counter(
            card for frame in self.stack for card in self.program.frames[frame[0]].cards
        )
        return [card for card, times in cards.items() if times > 1]

    def look(self, work: Callable[[], T]) -> T:
        """Work something out from the rules without using up the game's own budget."""
        budget = self.work_left, self.depth
        self.work_left, self.depth = limits.WORK, 0
        try:
            return work()
        except Exception as error:
            self._fail(error)
        finally:
            self.work_left, self.depth = budget

    @property
    def scores(self) -> list[float]:
        """Each seat's score, dummies last. Partners share one total."""
        return list(map(plain, self.look(partial(scores_of, self))))

    @property
    def points(self) -> list[tuple[float, ...]]:
        return [tuple(map(plain, own)) for own in self.look(lambda: points_by_seat(self))]

    @property
    def winners(self) -> list[int]:
        """The winning seats, once the game is over."""
        return self.standing().leaders if self.over else []

    def standing(self) -> Standing:
        scores = self.look(lambda: scores_of(self))
        return Standing(list(map(plain, scores)), self.look(lambda: leaders_of(self, scores)))

    def probe(self, index: int) -> Any:
        return self.look(lambda: self.program.probes[index](self))

    def copy(self) -> "State":
        """An independent state, with the same future under the same moves."""
        twin = self.unwatched_copy()
        if self.observer:
            twin.observer, twin._only_viewed = self.observer.copy(), self._only_viewed
        if self.recall:
            twin.recall, twin.moments = copy_of(self.recall), self.moments
        return twin

    def unwatched_copy(self) -> "State":
        twin = object.__new__(State)
        twin.program, twin.layout = self.program, self.layout
        twin.seed, twin.names, twin._origin = self.seed, self.names, self._origin
        twin.zones = list(map(list.copy, self.zones))
        twin.at, twin.slots, twin.history = self.at[:], self.slots[:], self.history[:]
        twin.chance = self.chance.copy()
        twin.actor, twin.over, twin.legal = self.actor, self.over, self.legal
        twin.frame, twin.stack, twin.depth = self.frame, self.stack, self.depth
        twin.sealed, twin.opener, twin.work_left = self.sealed, self.opener, self.work_left
        twin.observer = twin.recall = twin._resampler = None
        twin.moments, twin._only_viewed = (), False
        return twin

    def __copy__(self) -> "State":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """The observer and its secrets stay behind, as a replay makes them again."""
        twin = self.unwatched_copy()
        twin.frame, twin.stack = self.position.frame, self.position.stack
        return None, {name: getattr(twin, name) for name in (*Machine.__slots__, *State.__slots__)}

    @property
    def position(self) -> Position:
        """For a machine that has no observer."""
        frame, *stack = map(self._without_secrets, (self.frame, *self.stack))
        return position_of(self)._replace(frame=frame, stack=tuple(stack))

    def _without_secrets(self, frame: Frame) -> Frame:
        secrets = {position for _, position in self.program.frames[frame[0]].secrets}
        return tuple(None if index in secrets else value for index, value in enumerate(frame))

    def watch(self, for_bots: bool = True) -> Observer:
        """The observer, made by replaying the game if nobody has needed such a one yet."""
        if self.observer is None or (for_bots and self._only_viewed):
            assert self._origin is not None
            replay = self._origin(for_bots=for_bots)
            for move in self.history:
                replay.play(replay.legal[replay.legal.index(move)])
            self.observer, self.frame, self.stack = replay.watch(), replay.frame, replay.stack
            self.recall, self.moments = replay.recall, replay.moments
            self._only_viewed = not for_bots
        return self.observer

    def _check_seat(self, seat: int) -> None:
        if seat not in range(self.layout.seats):
            raise ValueError(
                f"there is no seat {seat!r}; the seats are 0 to {self.layout.seats - 1}"
            )

    def view(self, seat: int | None) -> dict[str, Any]:
        """All that the seat may know, as plain JSON data. None is a spectator."""
        if seat is not None:
            self._check_seat(seat)
        return self.view_for(self.layout.spectator if seat is None else int(seat))

    def view_for(self, viewer: int) -> dict[str, Any]:
        observer = self.watch(for_bots=False)
        view = self.look(lambda: build_view(self, observer, viewer))
        return view | {
            "winners": self.winners,
            "lowest_wins": self.layout.lowest_wins,
            "wins_by_rule": self.layout.wins_by_rule,
        }

    def resampler(self, seat: int) -> Resampler:
        cached = self._resampler
        if cached is None or cached[0] != len(self.history) or cached[1].seat != seat:
            self._check_seat(seat)
            resampler = Resampler(self, self.watch(), int(seat), infers=True)
            cached = self._resampler = len(self.history), resampler
        return cached[1]

    def resample(self, seat: int, seed: int) -> "State":
        """A state that the seat cannot tell from this one, with all else drawn afresh."""
        return self.dealt_again(self.resampler(seat), seed)

    def dealt_again(self, resampler: Resampler, seed: int) -> "State":
        first = self.unwatched_copy()
        first.seed, first.history, first.chance = None, [], Chance(f"resampled {seed}")
        first._origin, first.work_left = None, limits.WORK
        first.look(lambda: resampler.deal(first, first.chance))
        result = first.unwatched_copy()
        result._origin = partial(_watched, first, resampler.start)
        return result

    def __repr__(self) -> str:
        status = "over" if self.over else f"seat {self.actor} to move"
        return f"<State of {self.layout.title}: {status}>"


def _watched(first: State, start: ResampledStart, for_bots: bool) -> State:
    again = first.unwatched_copy()
    again.observer, again.recall = start.observe(again), new_recall(again) if for_bots else None
    return again
