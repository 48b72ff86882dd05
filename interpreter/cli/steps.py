"""Prints the steps of a traced game among the lines of its log."""

from collections.abc import Sequence
from pathlib import Path

from ..runtime.knowledge.step_trace import Note, StepTrace
from .screen import Screen

_WIDEST_STEP = 100


class StepPrinter:
    def __init__(self) -> None:
        self.trace = StepTrace()
        self._read_to: dict[int, int] = {}

    def show(
        self, screen: Screen, names: Sequence[str], viewer: int, log_length: int | None = None
    ) -> None:
        """Those not yet shown that ran before the log grew past this length."""
        notes, number = self.trace.notes, self._read_to.get(viewer, 0)
        while number < len(notes) and (
            log_length is None or notes[number].log_length <= log_length
        ):
            if notes[number].audience >> viewer & 1:
                screen.verbatim(self._text(notes[number], names, viewer), "dim")
            number += 1
        self._read_to[viewer] = number

    def show_all(self, screen: Screen) -> None:
        """With the log, and nothing hidden."""
        if self.trace.notes:
            layout = self.trace.layout
            for number, line in enumerate(self.trace.log.lines()):
                self.show(screen, layout.names, layout.referee, number)
                if line[layout.referee]:
                    screen.verbatim(f"· {line[layout.referee]}")
            self.show(screen, layout.names, layout.referee)

    def _text(self, note: Note, names: Sequence[str], viewer: int) -> str:
        layout, place = self.trace.layout, note.place
        if place is None:
            why = "are too many" if note.audience == layout.everyone else "rest on a secret"
            return f"  (The next steps {why}, and are left out.)"
        file = Path(place.source.name).name
        step = place.line_text.strip().removeprefix("- ")
        step = step if len(step) <= _WIDEST_STEP else f"{step[:_WIDEST_STEP]}…"
        values = [
            f"{name} = {seen.text(layout, names, viewer)}" for name, seen in note.values.items()
        ]
        return f"  {file}:{place.line}: {step}" + f"  → {'; '.join(values)}" * bool(values)
