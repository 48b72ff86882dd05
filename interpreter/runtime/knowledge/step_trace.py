"""Notes each step as it runs, with its values, for `--trace`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.layout import Layout
from ..core.machine import Machine
from .inspection import Failed, Inspection, Seen
from .log import Log
from .messages import SiteCall
from .secrets import Secrets

# Between two moves. A loop without end would otherwise fill the memory before it met its limit.
MOST_STEPS = 2_000


class Marker(NamedTuple):
    """What is known of a step before play."""

    # None for a step that the language has put in.
    span: Any
    # For each of its values. One without a label is not shown.
    labels: tuple[str, ...]
    # Whether its first value decides which steps come next.
    decides: bool


class Note(NamedTuple):
    # None says that steps are left out from here on.
    place: Any
    # How many lines of the log came before it.
    log_length: int
    audience: int
    values: dict[str, Seen]


class StepTrace:
    def __init__(self) -> None:
        self.notes: list[Note] = []
        # Those of the game that it follows.
        self.layout: Layout
        self.log: Log
        self._moves, self._steps = -1, 0
        # Those who cannot tell which steps are running, as that rests on a secret.
        self._in_the_dark = 0

    def something_showed(self) -> None:
        self._in_the_dark = 0

    def note(
        self,
        machine: Machine,
        secrets: Secrets,
        log: Log,
        marker: Marker,
        calls: Sequence[SiteCall],
    ) -> None:
        self.layout, self.log, everyone = machine.layout, log, machine.layout.everyone
        if self._moves != len(machine.history):
            self._moves, self._steps = len(machine.history), 0
        self._steps += 1
        if self._steps > MOST_STEPS:
            if self._steps == MOST_STEPS + 1:
                self._add(None, everyone, {})
            return
        inspection, values, knowers = Inspection(machine, secrets), {}, everyone
        for index, (label, (site, *arguments)) in enumerate(zip(marker.labels, calls, strict=True)):
            try:
                values[label] = seen = inspection.value(site, arguments)
            except Failed:
                continue  # the step itself is about to fail, and will say why
            if marker.decides and not index:
                knowers = seen.audience
        values.pop("", None)
        if marker.span:
            self._add(marker.span.place, everyone & ~self._in_the_dark, values)
        if doubters := everyone & ~knowers & ~self._in_the_dark:
            self._in_the_dark |= doubters
            self._add(None, doubters, {})

    def _add(self, place: Any, audience: int, values: dict[str, Seen]) -> None:
        """The parts of one written step make one note."""
        note = Note(place, self.log.lines_before(len(self.log.events)), audience, values)
        if self.notes and self._steps > 1 and _is_more_of(self.notes[-1], note):
            self.notes[-1].values.update(values)
        else:
            self.notes.append(note)


def _is_more_of(last: Note, note: Note) -> bool:
    def spot(one: Note) -> object:
        return one.place and (one.place.source, one.place.line, one.log_length, one.audience)

    # Whether two values are equal may be a secret, but whose turn it is never is.
    again = last.values.keys() & note.values.keys()
    is_same_turn = again == {"player"} and last.values["player"] == note.values["player"]
    is_new = not again or (is_same_turn and note.values["player"].secret is None)
    return bool(note.place) and spot(last) == spot(note) and is_new
