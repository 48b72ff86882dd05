"""Asks for a compound move one part at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.layout import Shape
from ..core.moves import Move
from ..core.narrowing import (
    end_move,
    end_pick,
    is_past_its_picks,
    lacking,
    less,
    narrow,
    new_narrowing,
)
from ..core.wording import Wording
from ..knowledge.blind_picks import may_pick_blind
from ..state import State
from ..views.visible_values import Sight


class Part(NamedTuple):
    """One answer: a value for one of an action's picks, or an action that picks nothing.

    `kind` is a value's kind, or 'action', 'done' (no more for this pick), 'hidden' (a piece that
    the chooser cannot see) or 'which' (one of several moves that read alike).
    """

    action: str
    pick: str
    kind: str
    # As the runtime holds it; identical pieces are all given as the first of them.
    value: Any = None
    zone: int | None = None
    # What tells a piece from an identical one beside it.
    note: str = ""


def choosers_wording(state: State) -> Wording:
    """Names only the pieces that the player to move knows."""
    return state.watch().wording(state.actor or 0)


class MoveBuilder:
    """Narrows the legal moves to one. After the first part, one with no choice is taken unasked."""

    def __init__(self, state: State, by_zone: bool = True) -> None:
        self._state, self._by_zone = state, by_zone
        self._wording = choosers_wording(state)
        # Where some pieces are picked blind: each move as the chooser is given it.
        self._given: dict[Move, Move] = {}
        if may_pick_blind(state):
            self._given = {real: given for given, real in state.choosers_moves().items()}
        moves: Sequence[Move] = list(self._given) or state.legal
        # For each part that is a piece, one that it stands for.
        self.pieces: dict[Part, int] = {}
        self._moves = moves
        # Each part's number, and the other way round.
        self._numbers: dict[Part, int] = {}
        self._narrowing = narrowing = new_narrowing(len(moves))
        for move in moves:
            for parts in self._stages(move):
                narrowing.parts += parts
                end_pick(narrowing)
            end_move(narrowing)
        self._parts = list(self._numbers)
        # Whether any part has been taken, even one that only ends a pick.
        self.has_begun = False

    def _stages(self, move: Move) -> list[list[int]]:
        stages = []
        for name, shape, value in move.chosen():
            values = value if shape.depth else [] if value is None else [value]
            parts = [self._part(move, name, shape.kind, v) for v in values]
            # Where a hidden piece stands among the others would tell something of it.
            stages.append(sorted(parts, key=lambda part: part.kind == "hidden"))
        numbers = self._numbers
        return [
            [numbers.setdefault(part, len(numbers)) for part in stage]
            for stage in stages or [[Part(move.action, "", "action")]]
        ]

    def _part(self, move: Move, pick: str, kind: str, value: Any) -> Part:
        action = move.action
        if kind != "piece":
            return Part(action, pick, kind, value)
        zone = self._state.at[value] if self._by_zone else None
        if not self._wording.knows(value):
            return Part(action, pick, "hidden")
        note = self._given.get(move, move).notes.get(pick, {}).get(value, "")
        part = Part(action, pick, kind, self._state.layout.twins[value], zone, note)
        self.pieces.setdefault(part, value)
        return part

    @property
    def move(self) -> Move | None:
        """The move, once the parts taken leave only one."""
        left = self._narrowing.left
        return self._moves[left[0]] if self.has_begun and len(left) == 1 else None

    @property
    def taken(self) -> list[Part]:
        return [self._parts[number] for number in self._narrowing.taken]

    def _next_parts(self, index: int, number: int) -> list[Part]:
        narrowing, move = self._narrowing, self._moves[index]
        if is_past_its_picks(narrowing, index):
            return [Part(move.action, "", "which", number)]
        if left := lacking(narrowing, index):
            return [self._parts[part] for part in dict.fromkeys(left)]
        return [Part(move.action, list(move.form.picks)[narrowing.stage], "done")]

    def _leading_to(self) -> dict[Part, list[int]]:
        found: dict[Part, list[int]] = {}
        for number, index in enumerate(self._narrowing.left, 1):
            for part in self._next_parts(index, number):
                found.setdefault(part, []).append(index)
        return found

    def choices(self) -> dict[Part, list[Move]]:
        """Each part that may come next, with the moves that it would leave."""
        found = self._leading_to()
        actions = list(dict.fromkeys(part.action for part in found))

        def order(part: Part) -> tuple[int, bool, int]:
            piece = part.value if part.kind == "piece" else 0
            return actions.index(part.action), part.kind == "done", piece

        return {part: [self._moves[n] for n in found[part]] for part in sorted(found, key=order)}

    def take(self, part: Part) -> None:
        numbers = [self._numbers[part]] if part in self._numbers else []
        narrow(self._narrowing, self._leading_to()[part], numbers)
        self.has_begun = True

    def take_all(self, parts: list[Part]) -> bool:
        """Take several things for one pick, and end it if it may end there. False if not legal."""
        narrowing, wanted = self._narrowing, [self._numbers.get(part, -1) for part in parts]
        needs = {
            n: lacking(narrowing, n) for n in narrowing.left if not is_past_its_picks(narrowing, n)
        }
        moves = [move for move in needs if not less(wanted, needs[move])]
        if moves := [move for move in moves if len(needs[move]) == len(wanted)] or moves:
            narrow(narrowing, moves, wanted)
            self.has_begun = True
        return bool(moves)

    @property
    def picked_so_far(self) -> int:
        return len(self._narrowing.picked)

    def still_wanted(self, part: Part) -> list[int]:
        """Each number of things that this part's pick can still take, lowest first."""
        own = [
            n for n in self._narrowing.left if self._moves[n].action == part.action and part.pick
        ]
        return sorted({len(lacking(self._narrowing, move)) for move in own})

    def label(self, part: Part) -> str:
        match part.kind:
            case "action":
                return self.wording_of(next(m for m in self._moves if m.action == part.action))
            case "done":
                return "no more" if self.picked_so_far else "none"
            case "hidden":
                return "something hidden"
            case "which":
                move = self._moves[self._narrowing.left[part.value - 1]]
                return self.wording_of(move) if self._given else f"number {part.value}"
            case "piece":
                return self._wording.piece(int(part.value), part.note)
        return self._wording.value(part.value, Shape(part.kind))

    def wording_of(self, move: Move) -> str:
        """The move as its chooser may read it."""
        return self._given.get(move, move).worded(self._wording)

    def seen(self, piece: int) -> dict[str, Any]:
        """As the chooser's view has it."""
        state = self._state
        return state.look(lambda: Sight(state, state.watch(), state.actor or 0).piece(piece))

    def parts_of(self, move: Move) -> list[Part]:
        return [self._parts[part] for stage in self._stages(move) for part in stage]
