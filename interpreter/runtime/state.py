"""A game in progress, as programs see it."""

from collections.abc import Callable, Sequence
from typing import Any

from . import faults
from .chance import Chance
from .knowledge import Knowledge
from .machine import Block, Machine, Program, score
from .moves import Move
from .resample import Resampler
from .view import build_view
from .witness import Witness


class State(Machine):
    """One game. docs/python.md lists the members that are public; the rest may change."""

    __slots__ = ("_origin", "_resampler", "names", "seed")

    names: Sequence[str]
    seed: int | None
    # Makes this game's first position again, with a witness, to replay `history` on.
    _origin: Callable[[], "State"]
    _resampler: tuple[int, Resampler] | None

    def __init__(
        self,
        program: Program,
        seed: int,
        chance: Chance,
        names: Sequence[str],
        watched: bool = False,
    ) -> None:
        self.program, self.layout, self.seed, self.names = program, program.layout, seed, names
        self.zones = list(map(list.copy, program.zones))
        self.at, self.slots = program.at[:], program.slots[:]
        self.chance = chance.copy()
        self.actor = self.opener = self._resampler = None
        self.over = False
        self.legal, self.sealed, self.history = (), (), []
        self.resume = program.start
        self.fuel, self.fuelled_at, self.fuel_burnt = faults.FUEL, 0, 0
        self.witness = Witness(self.layout, names, Knowledge.at_start(self)) if watched else None
        self._origin = lambda: State(program, seed, chance, names, watched=True)
        try:
            block: Block | None = program.start
            while block:
                block = block(self)
        except Exception as error:
            raise self._failure(error) from None

    def moves(self) -> tuple[Move, ...]:
        """The legal moves, in a stable order."""
        return self.legal

    def play(self, move: Move) -> None:
        """Make a move, and play on to the next decision."""
        if move not in self.legal:
            reason = "the game is over" if self.over else "it is not one of state.moves()"
            raise faults.IllegalMove(f"cannot play {move!r}: {reason}")
        self.history.append(move)
        try:
            block = self.resume(self, move)
            while block:
                block = block(self)
        except Exception as error:
            self.legal = ()
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> Exception:
        return self.program.explain(error, self.seed, self.history)

    def look(self, work: Callable[[], Any]) -> Any:
        """Work something out from the rules without using up the game's own budget."""
        budget = self.fuel, self.fuelled_at
        self.fuel, self.fuelled_at = faults.FUEL, len(self.history)
        try:
            return work()
        except Exception as error:
            raise self._failure(error) from None
        finally:
            self.fuel, self.fuelled_at = budget

    @property
    def work_done(self) -> int:
        return self.fuel_burnt + faults.FUEL - self.fuel

    @property
    def scores(self) -> list[float]:
        """Each seat's score, dummies last. Partners share one total."""
        return list(self.look(lambda: [score(self, seat) for seat in range(self.layout.seats)]))

    @property
    def points(self) -> list[tuple[float, ...]]:
        return list(
            self.look(lambda: [self.program.points(self, s) for s in range(self.layout.seats)])
        )

    @property
    def winners(self) -> list[int]:
        """The winning seats, once the game is over."""
        return self.leaders(self.scores) if self.over else []

    def leaders(self, scores: Sequence[float]) -> list[int]:
        best = self.layout.best(scores)
        level = [seat for seat, total in enumerate(scores) if total == best]
        if len(level) == 1:
            return level

        def tie_breaks(seat: int) -> list[float]:
            members = [self.program.tie_breaks(self, member) for member in self.layout.teams[seat]]
            return list(map(sum, zip(*members, strict=True)))

        keys = self.look(lambda: list(map(tie_breaks, level)))
        return [seat for seat, key in zip(level, keys, strict=True) if key == max(keys)]

    def probe(self, index: int) -> Any:
        return self.look(lambda: self.program.probes[index](self))

    def copy(self) -> "State":
        """An independent state, with the same future under the same moves."""
        twin = self._bare_copy()
        if self.witness:
            twin.witness = self.witness.copy()
        return twin

    def _bare_copy(self) -> "State":
        twin = object.__new__(State)
        twin.program, twin.layout, twin.seed, twin.names = (
            self.program,
            self.layout,
            self.seed,
            self.names,
        )
        twin.zones = list(map(list.copy, self.zones))
        twin.at, twin.slots, twin.history = self.at[:], self.slots[:], self.history[:]
        twin.chance = self.chance.copy()
        twin.actor, twin.over, twin.legal, twin.resume = (
            self.actor,
            self.over,
            self.legal,
            self.resume,
        )
        twin.sealed, twin.opener = self.sealed, self.opener
        twin.fuel, twin.fuelled_at, twin.fuel_burnt = self.fuel, self.fuelled_at, self.fuel_burnt
        twin._origin = self._origin
        twin.witness = twin._resampler = None
        return twin

    def __copy__(self) -> "State":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def watch(self) -> Witness:
        """The witness, made by replaying the game if nobody has needed one yet."""
        if self.witness is None:
            replay = self._origin()
            for move in self.history:
                replay.play(replay.legal[replay.legal.index(move)])
            self.witness = replay.watch()
        return self.witness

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
        witness = self.watch()
        view: dict[str, Any] = self.look(lambda: build_view(self, witness, viewer))
        return view | {"winners": self.winners, "lowest_wins": self.layout.lowest_wins}

    def resample(self, seat: int, seed: int) -> "State":
        """A state that the seat cannot tell from this one, with all else drawn afresh."""
        cached = self._resampler
        if cached is None or cached[0] != len(self.history) or cached[1].seat != seat:
            self._check_seat(seat)
            cached = self._resampler = len(self.history), Resampler(self, self.watch(), int(seat))
        resampler = cached[1]
        first = self._bare_copy()
        first.seed, first.history, first.chance = None, [], Chance(f"resampled {seed}")
        first.fuel, first.fuelled_at = faults.FUEL, 0
        first.look(lambda: resampler.deal(first, first.chance))

        def origin() -> State:
            again = first._bare_copy()
            again.witness = resampler.witness_for(again)
            return again

        first._origin = _no_origin
        result = first._bare_copy()
        result._origin = origin
        return result

    def __repr__(self) -> str:
        status = "over" if self.over else f"seat {self.actor} to move"
        return f"<State of {self.layout.title}: {status}>"


def _no_origin() -> State:
    raise AssertionError("a replay has its witness from the start")
