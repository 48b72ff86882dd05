"""Asks for a compound move one part at a time."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.chance import Chance
from ..core.layout import Shape
from ..core.moves import Move
from ..core.wording import Wording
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
        moves: Sequence[Move] = state.legal
        if not all(self._wording.knows(piece) for move in moves for piece in move.pieces()):
            # Moves are listed in the order of their pieces, which would give hidden ones away.
            moves = list(moves)
            Chance(f"{state.seed} order {len(state.history)}").mix(moves)
        # For each part that is a piece, one that it stands for.
        self.pieces: dict[Part, int] = {}
        self._answers = {move: self._stages(move) for move in moves}
        self._stage = 0
        self._picked: Counter[Part] = Counter()
        self.taken: list[Part] = []

    def _stages(self, move: Move) -> list[Counter[Part]]:
        stages = []
        for name, shape, value in move.chosen():
            values = value if shape.depth else [] if value is None else [value]
            stages.append(Counter(self._part(move, name, shape.kind, v) for v in values))
        return stages or [Counter([Part(move.action, "", "action")])]

    def _part(self, move: Move, pick: str, kind: str, value: Any) -> Part:
        action = move.action
        if kind != "piece":
            return Part(action, pick, kind, value)
        zone = self._state.at[value] if self._by_zone else None
        if not self._wording.knows(value):
            return Part(action, pick, "hidden")
        note = move.notes.get(pick, {}).get(value, "")
        part = Part(action, pick, kind, self._state.layout.twins[value], zone, note)
        self.pieces.setdefault(part, value)
        return part

    @property
    def move(self) -> Move | None:
        """The move, once the parts taken leave only one."""
        return next(iter(self._answers)) if self.taken and len(self._answers) == 1 else None

    def _next_parts(self, move: Move, number: int) -> list[Part]:
        stages = self._answers[move]
        if self._stage >= len(stages):
            return [Part(move.action, "", "which", number)]
        if left := stages[self._stage] - self._picked:
            return list(left)
        return [Part(move.action, list(move.form.picks)[self._stage], "done")]

    def choices(self) -> dict[Part, list[Move]]:
        """Each part that may come next, with the moves that it would leave."""
        found: dict[Part, list[Move]] = {}
        for number, move in enumerate(self._answers, 1):
            for part in self._next_parts(move, number):
                found.setdefault(part, []).append(move)
        actions = list(dict.fromkeys(part.action for part in found))

        def order(part: Part) -> tuple[int, bool, int]:
            piece = part.value if part.kind == "piece" else 0
            return actions.index(part.action), part.kind == "done", piece

        return {part: found[part] for part in sorted(found, key=order)}

    def take(self, part: Part) -> None:
        self._narrow(self.choices()[part], [part])

    def take_all(self, parts: list[Part]) -> bool:
        """Take several things for one pick, and end it if it may end there. False if not legal."""
        wanted = self._picked + Counter(parts)
        picks = {move: s[self._stage] for move, s in self._answers.items() if self._stage < len(s)}
        moves = [move for move in picks if picks[move] == wanted]
        moves = moves or [move for move in picks if picks[move] >= wanted]
        if moves:
            self._narrow(moves, parts)
        return bool(moves)

    def _narrow(self, moves: list[Move], parts: list[Part]) -> None:
        self._answers = {move: self._answers[move] for move in moves}
        self.taken += parts
        self._picked.update(part for part in parts if part.kind != "done")
        while len(self._answers) > 1:
            first, *rest = self._answers.values()
            if self._stage >= len(first) or any(o[self._stage] != first[self._stage] for o in rest):
                return
            self.taken += (first[self._stage] - self._picked).elements()
            self._stage += 1
            self._picked = Counter()

    @property
    def picked_so_far(self) -> int:
        return self._picked.total()

    def still_wanted(self, part: Part) -> list[int]:
        """Each number of things that this part's pick can still take, lowest first."""
        own = [s for move, s in self._answers.items() if move.action == part.action and part.pick]
        return sorted({stages[self._stage].total() - self.picked_so_far for stages in own})

    def label(self, part: Part) -> str:
        match part.kind:
            case "action":
                return self.wording_of(next(m for m in self._answers if m.action == part.action))
            case "done":
                return "no more" if self._picked else "none"
            case "hidden":
                return "something hidden"
            case "which":
                return f"number {part.value}"
            case "piece":
                return self._wording.piece(int(part.value), part.note)
        return self._wording.value(part.value, Shape(part.kind))

    def wording_of(self, move: Move) -> str:
        """The move as its chooser may read it."""
        return move.worded(self._wording)

    def seen(self, piece: int) -> dict[str, Any]:
        """As the chooser's view has it."""
        state = self._state
        return state.look(lambda: Sight(state, state.watch(), state.actor or 0).piece(piece))

    def parts_of(self, move: Move) -> list[Part]:
        return [part for stage in self._answers[move] for part in stage.elements()]
