"""One sitting at a game in the terminal: people, bots, and the save between them."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path

from ..bots.seats import HUMAN, Bots, hint
from ..runtime.parts import choosers_wording
from ..saves.disk import write_save
from ..saves.match import CannotUndo, Match
from .display import show_result, show_table
from .menus import Menu
from .screen import Screen

_COMMANDS = (
    "Type a choice's number. Also: help (the rules), hint, look (whole piles), "
    "back (start the move again), undo, quit."
)


class _Undone(Exception):
    pass


class Sitting:
    def __init__(self, match: Match, save: Path | None) -> None:
        self.match, self.save = match, save
        self.screen = Screen()
        self.bots = Bots(match.seats, match.seed)
        # How much of the log each viewer has read, and who has the keyboard.
        self.read_to: dict[int, int] = {}
        self.holder: int | None = None
        self.saved = True

    def run(self) -> None:
        if self.match.humans:
            with suppress(ImportError):
                if sys.stdin.isatty():
                    import readline  # noqa: F401  (gives input() line editing)
        self._introduce()
        try:
            self._play()
        except (KeyboardInterrupt, EOFError):
            self._leave()

    def _introduce(self) -> None:
        match, screen, layout = self.match, self.screen, self.match.state.layout
        screen.line(match.game.name, "bold")
        screen.line(match.game.merged.document.text("about"))
        kinds = layout.with_dummies(match.seats)
        screen.line(", ".join(f"{n} ({k})" for n, k in zip(match.state.names, kinds, strict=True)))
        if match.humans:
            screen.line(_COMMANDS, "dim")
        if match.played:
            self.read_to = dict.fromkeys(
                range(layout.referee + 1), max(len(match.state.watch().log) - 20, 0)
            )

    def _play(self) -> None:
        match, layout = self.match, self.match.state.layout
        humans = match.humans
        onlooker = humans[0] if len(humans) == 1 else layout.spectator if humans else layout.referee
        self._save()
        while (seat := match.state.actor) is not None:
            if match.seats[seat] == HUMAN:
                with suppress(_Undone):
                    self._human_turn(seat)
            else:
                if len(humans) < 2:
                    self._news(onlooker)
                match.play(self.bots.choose(match.state))
            if humans or match.state.over:
                self._save()
        if len(humans) > 1:
            self._clear()
            self.read_to[onlooker] = min(self.read_to.get(seat, 0) for seat in humans)
        self._news(onlooker)
        view = match.state.view_for(onlooker)
        show_table(self.screen, view)
        show_result(self.screen, view)
        self.screen.line(f"Seed: {match.seed}")
        if self.save and self.saved:
            self.screen.verbatim(
                f"To go through it again: cardrules replay {shlex.quote(str(self.save))}"
            )

    def _human_turn(self, seat: int) -> None:
        state = self.match.state
        if len(self.match.humans) > 1 and seat != self.holder:
            if self.holder is not None:
                self._clear()
            self.screen.heading(f"Pass the keyboard to {state.names[seat]}, then press Enter.")
            if self._input().casefold() == "quit":
                raise EOFError
            self.holder = seat
        self._news(seat)
        show_table(self.screen, state.view(seat))
        self.match.play(Menu(self.screen, state, lambda: self._read(seat)).ask())
        self.screen.line()

    def _clear(self) -> None:
        if sys.stdout.isatty():
            sys.stdout.write("\x1b[H\x1b[2J\x1b[3J")  # the last clears what has scrolled away

    def _news(self, viewer: int) -> None:
        log = self.match.state.watch().log
        start = self.read_to.get(viewer, 0)
        if not start:
            self.screen.line()
        for line in log[start:]:
            if line[viewer]:
                self.screen.verbatim(f"· {line[viewer]}")
        self.read_to[viewer] = len(log)

    def _input(self) -> str:
        typed = input("> ").strip()
        if not sys.stdin.isatty():
            self.screen.verbatim(typed)
        return typed

    def _read(self, seat: int) -> str | None:
        typed, state = self._input(), self.match.state
        match typed.casefold():
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "?" | "h" | "rules":
                self.screen.rules(self.match.game)
                self.screen.heading(_COMMANDS)
            case "look":
                show_table(self.screen, state.view(seat), whole_piles=True)
            case "hint":
                self.screen.line(f"Hint: {hint(state).worded(choosers_wording(state))}", "green")
            case "undo":
                self._undo()
            case _:
                return typed
        return None

    def _undo(self) -> None:
        try:
            self.match.undo()
        except CannotUndo as reason:
            self.screen.line(str(reason), "yellow")
            return
        self.screen.line("The move is taken back.")
        lines = len(self.match.state.watch().log)
        self.read_to = {viewer: min(read, lines) for viewer, read in self.read_to.items()}
        raise _Undone

    def _save(self) -> None:
        if self.save is None:
            return
        try:
            self.save.parent.mkdir(parents=True, exist_ok=True)
            write_save(self.save, self.match)
            self.saved = True
        except OSError as error:
            if self.saved:
                warning = f"Cannot save to {self.save}: {error.strerror}."
                self.screen.line(
                    f"{warning} Any earlier save is still good, and play goes on.", "yellow"
                )
            self.saved = False

    def _leave(self) -> None:
        self._save()
        self.screen.line()
        if self.save and self.saved:
            self.screen.verbatim(f"Saved. To go on: cardrules resume {shlex.quote(str(self.save))}")
        else:
            self.screen.line("Left without saving.")
