"""What happens between two decisions, cut into scenes that a front end shows one after another.

Where one scene ends rests only on events that everyone sees, so the cuts give nothing away.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from ..core import events
from ..core.layout import Layout
from ..core.machine import Machine
from ..state import State

T = TypeVar("T")
CHOICE, TOGETHER, MOVE, REVEAL = "choice", "together", "move", "reveal"
ROLL, RANKING, POINTS, MESSAGE = "roll", "ranking", "points", "message"
_KINDS: dict[type, str] = {
    events.Chose: CHOICE,
    events.Ranked: RANKING,
    events.TieRolled: RANKING,
    events.Rolled: ROLL,
    events.Scored: POINTS,
    events.Revealed: REVEAL,
    events.VariableRevealed: REVEAL,
    events.Turned: REVEAL,
    events.Hinted: REVEAL,
    events.Said: MESSAGE,
    events.LotDrawn: MESSAGE,
    events.Triggered: MESSAGE,
}
_SCENES_KEPT, _WATCHED_MOVES = 120, 200
# Nobody would watch more steps than this between two decisions, so the rest are not recorded.
_STEPS_A_TURN = 300


@dataclass(eq=False)
class Scene:
    """One thing to show, such as a move or a roll: a run of events, and the table after them."""

    kind: str
    # Its events are those from `start` up to `end` in the history.
    start: int
    end: int
    # The table as it was afterwards. It can give views, and cannot be played on.
    table: State
    # The zones that pieces went from and to.
    routes: list[tuple[int, int]] = field(default_factory=list)
    # Those of this scene, and of the earlier ones since the last choice.
    rankings: tuple[Sequence[events.Event], ...] = ()
    # If it takes away what was played to the middle: the table with that still on it.
    before_clearing: State | None = None
    # Whether a new deal follows before anyone decides.
    ends_hand: bool = False
    # How many steps of its own kind it joins, a reveal counting once for each zone.
    steps: int = 1

    @property
    def is_moment(self) -> bool:
        """Whether players would want to see it again."""
        shows_several = self.kind in (REVEAL, TOGETHER) and self.steps > 1
        is_result = self.kind in (RANKING, POINTS) or self.before_clearing is not None
        return is_result or shows_several or self.ends_hand


class Offer(NamedTuple):
    """The game at a chance to react, which looks the same whether or not anybody can."""

    table: State
    events: int
    scenes: int


class Story:
    """Follows a watched game, and keeps its latest scenes."""

    def __init__(self) -> None:
        self.scenes: deque[Scene] = deque(maxlen=_SCENES_KEPT)
        self.count = 0
        # The first since the last move that was not a pass.
        self.offer: Offer | None = None
        # Whether the dice on the table were added to something, and so would mislead alone.
        self.rolls_were_ranked = False
        self._turn: list[Scene] = []
        self._events = self._steps = 0
        self._sealed: set[int] = set()
        self._was_dealt = False
        self._is_skimming = False

    def copy(self) -> "Story":
        """Only the scenes of the present turn may still change."""
        twin, turn = copy(self), {s: replace(s, routes=s.routes[:]) for s in self._turn}
        twin.scenes = deque((turn.get(scene, scene) for scene in self.scenes), _SCENES_KEPT)
        twin._turn, twin._sealed = list(turn.values()), set(self._sealed)
        return twin

    def skimming(self, moves: Sequence[T]) -> Iterator[T]:
        """Gives moves that are to be played through. Nobody would see the early ones."""
        for left, move in zip(range(len(moves), 0, -1), moves, strict=True):
            self._skim(left > _WATCHED_MOVES)
            yield move
        self._skim(False)

    def _skim(self, is_skimming: bool) -> None:
        """Scenes that are skimmed have no tables of their own, and so are dropped afterwards."""
        if self._is_skimming and not is_skimming:
            self.scenes.clear()
            self._turn, self.offer = [], None
        self._is_skimming = is_skimming

    def since(self, first: int, last: int | None = None) -> list[Scene]:
        """By their numbers from the start of the game, as far as they are still kept."""
        oldest = self.count - len(self.scenes)
        last = self.count if last is None else last
        return list(self.scenes)[max(first - oldest, 0) : max(last - oldest, 0)]

    def last_moment(self, last: int | None = None) -> list[Scene]:
        """The latest trick, battle or end of a hand, from the choice that led to it."""
        scenes = self.since(0, last)
        ends = [n for n, scene in enumerate(scenes) if scene.is_moment]
        if not ends:
            return []
        start = stop = ends[-1]
        while start > 0 and scenes[start].kind not in (CHOICE, TOGETHER):
            start -= 1
        while stop + 1 < len(scenes) and not scenes[stop].ends_hand:
            if scenes[stop + 1].kind in (CHOICE, TOGETHER):
                break
            stop += 1
        return scenes[start : stop + 1]

    def after_step(self, machine: Machine) -> None:
        assert isinstance(machine, State) and machine.observer
        history, start = machine.observer.history.events, self._events
        new, self._events = history[start:], len(history)
        if new:
            self._add(machine, start, new)

    def after_action(self, machine: Machine) -> None:
        """What a move did quietly belongs to its scene."""
        assert isinstance(machine, State)
        if self._turn and self._turn[-1].kind in (CHOICE, TOGETHER) and self._has_room():
            self._turn[-1].table = self._table(machine)

    def _has_room(self) -> bool:
        return self._steps < _STEPS_A_TURN

    def _table(self, state: State) -> State:
        if self._is_skimming:
            return state
        table = state.unwatched_copy()
        table.actor, table.observer = None, state.watch().for_views()
        if self.rolls_were_ranked:
            table.observer.rolls = ()
        return table

    def _add(self, state: State, start: int, new: list[events.Event]) -> None:
        first = new[0]
        kind = _KINDS.get(type(first), MOVE)
        if isinstance(first, events.Offered):
            self.after_action(state)
            self.offer = self.offer or Offer(self._table(state), start, self.count)
            self._turn, self._steps = [], 0
            return
        if isinstance(first, events.Said) and first.audience != state.layout.everyone:
            if self._turn:
                self._turn[-1].end = self._events
            return
        if isinstance(first, events.Chose):
            kind = TOGETHER if first.seat in self._sealed else CHOICE
            if kind == CHOICE:
                self._turn, self._steps, self.offer = [], 0, None
            if first.sealed:
                self._sealed.add(first.seat)
                return
            self._sealed.discard(first.seat)
        if kind in (RANKING, ROLL):
            self.rolls_were_ranked = kind == RANKING
        if self._has_room():
            self._steps += 1
            self._record(state, Scene(kind, start, self._events, self._table(state)), new)

    def _record(self, state: State, scene: Scene, new: list[events.Event]) -> None:
        last = self._turn[-1] if self._turn else None
        scene.routes = list(dict.fromkeys(route for event in new for route in _routes(event)))
        scene.rankings = (last.rankings if last else ()) + ((new,) * (scene.kind == RANKING))
        scene.steps = sum(isinstance(event, events.Revealed) for event in new) or 1
        if self.scenes and not scene.rankings and self._clears(state.layout, new[0]):
            scene.before_clearing = self.scenes[-1].table
        if ending := self._end_of_hand(state, new[-1]):
            ending.ends_hand = True
        if last and _continues(last, scene, new[0]):
            last.end, last.table = scene.end, scene.table
            last.routes += scene.routes
            last.steps += scene.steps * (scene.kind == last.kind)
            return
        self._turn.append(scene)
        self.scenes.append(scene)
        self.count += 1

    def _clears(self, layout: Layout, event: events.Event) -> bool:
        """Whether it gathers several pieces from the middle, or one that has only just come."""
        if not isinstance(event, events.Moved) or event.implied or _is_middle(layout, event.target):
            return False
        taken = [zone for zone in event.sources if _is_middle(layout, zone)]
        filled = {target for scene in self._turn for _, target in scene.routes}
        return len(taken) > 1 or not filled.isdisjoint(taken)

    def _end_of_hand(self, state: State, event: events.Event) -> Scene | None:
        """A new deal is a whole pack's shuffle; or after points, any shuffle or secret roll."""
        if isinstance(event, events.Shuffled):
            pieces, here = state.layout.pieces, state.zones[event.zone]
            kinds = {pieces[piece].back for piece in here}
            is_whole = len(here) == sum(len(state.layout.pieces_by_back[back]) for back in kinds)
        elif isinstance(event, events.Rolled) and event.secret:
            is_whole = False
        else:
            return None
        is_first, self._was_dealt = not self._was_dealt, True
        is_set_up = not state.history
        if is_first or is_set_up or any(scene.ends_hand for scene in self._turn):
            return None
        results = [scene for scene in self._turn if scene.kind == POINTS]
        if is_whole and not results:
            results = [scene for scene in self._turn if scene.kind not in (MOVE, ROLL)]
        return results[-1] if results else None


def _is_middle(layout: Layout, index: int) -> bool:
    zone = layout.zones[index]
    is_shared_row = zone.owner is None and zone.is_open and zone.layout == "row"
    return zone.in_middle or (is_shared_row and not zone.piles)


def _routes(event: Any) -> list[tuple[int, int]]:
    match event:
        case events.Moved():
            return [(source, event.target) for source in sorted(set(event.sources))]
        case events.PiecesSwapped(sources=(one, other)) | events.ZonesSwapped(zones=(one, other)):
            return [(one, other), (other, one)]
        case events.ZonesPassed():
            return list(zip(event.sources, event.targets, strict=True))
    return []


def _continues(last: Scene, scene: Scene, event: events.Event) -> bool:
    """Whether two steps are better seen as one, as all the packets of a deal are."""
    if last.ends_hand or (scene.before_clearing and not last.before_clearing):
        return False
    if scene.kind == MOVE:
        if {target for _, target in last.routes} & {source for source, _ in scene.routes}:
            return False  # it would hide where the pieces stopped on their way
        is_said_already = isinstance(event, events.Moved) and event.implied
        is_the_move = last.kind in (CHOICE, TOGETHER) and (is_said_already or not last.routes)
        return last.kind == MOVE or is_the_move
    if scene.kind == MESSAGE:
        return last.kind in (RANKING, POINTS, MESSAGE)
    return scene.kind == last.kind and scene.kind in (TOGETHER, REVEAL, ROLL, POINTS)
