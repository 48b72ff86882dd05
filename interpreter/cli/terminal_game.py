"""Plays a session in the terminal, where all the people share one keyboard."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from ..bots.hints import hint
from ..bots.seats import EXPERT
from ..processes import cores
from ..rulebook.descriptions import Descriptions
from ..rulebook.outcome import outcome
from ..runtime.knowledge.blind_picks import offered_pieces
from ..runtime.presenting.move_builder import choosers_wording
from ..session.match import Match
from ..session.refusals import Refusal
from ..session.saves.disk import SaveChanged
from ..session.session import Session
from ..session.training import Trainer
from ..shell import command_line
from .display import show_result, show_table
from .menus import Menu
from .news import show_news
from .questions import answer_question
from .screen import Screen
from .steps import StepPrinter
from .training import models_for

_COMMANDS = (
    "Type a choice's number. Also: help (the rules), hint, why (not that card), "
    "look (whole piles), back (start the move again), undo, quit."
)
_MORE_COMMANDS = (
    "why CARD says which rule forbids it. eval EXPRESSION works out a value as things stand. "
    "scenario FILE.yaml writes this position down, for 'cardrules play --from'."
)


class _Undone(Exception):
    pass


@contextmanager
def _closing_as_ctrl_c() -> Iterator[None]:
    """A closed window or a shutdown must leave time for a last try at saving."""
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    for number in numbers:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


class TerminalGame:
    def __init__(self, match: Match, save: Path | None, steps: StepPrinter | None = None) -> None:
        self.steps = steps
        self._trainer = Trainer()
        self.match, self.session = match, Session(match, save, self._trainer)
        self.screen = Screen()
        # How much of the log each viewer has read, and who has the keyboard.
        self.read_to: dict[int, int] = {}
        self.holder: int | None = None
        # Piped input is asked for every move, so that a script means the same in any release.
        match.skips_forced = sys.stdin.isatty()

    def run(self) -> None:
        if self.match.humans:
            with suppress(ImportError):
                if sys.stdin.isatty():
                    import readline  # noqa: F401  (gives input() line editing)
        self._train()
        self._introduce()
        try:
            with _closing_as_ctrl_c():
                self._play_and_leave()
        except SaveChanged as change:
            self._give_way(change)
        finally:
            self._trainer.stop()

    def _train(self) -> None:
        """People do not wait for `expert`, which learns meanwhile. A game of bots must repeat."""
        match, session = self.match, self.session
        if match.state.over:
            return
        awaited = [kind for kind in match.seats if kind != EXPERT or not match.humans]
        (models,) = models_for([(match.game, len(match.seats), awaited)], cores())
        session.end_training(awaited, models)
        if EXPERT in match.seats:
            session.model_of(EXPERT)

    def _play_and_leave(self) -> None:
        try:
            self._play()
        except (KeyboardInterrupt, EOFError):
            self._save()
        except SaveChanged:
            raise
        except Exception:
            if self.steps:  # those that led to the failure
                self.steps.show(self.screen, self.match.state.names, self.session.onlooker)
            self._save()
            raise
        else:
            if self.session.save_failure:
                self._save()
        self._say_goodbye()

    def _introduce(self) -> None:
        match, screen, layout = self.match, self.screen, self.match.state.layout
        screen.line(match.game.name, "bold")
        for summary in Descriptions(match.game, layout.players).summaries():
            screen.line(summary)
        kinds = layout.with_dummies(match.seats)
        screen.line(", ".join(f"{n} ({k})" for n, k in zip(match.state.names, kinds, strict=True)))
        if match.humans:
            screen.line(_COMMANDS, "dim")
        if match.played:
            self.read_to = dict.fromkeys(
                range(layout.referee + 1), max(len(match.state.watch().log) - 20, 0)
            )

    def _play(self) -> None:
        match, humans, onlooker = self.match, self.match.humans, self.session.onlooker
        self._save()
        while (seat := match.state.actor) is not None:
            events = match.events
            if self.session.is_a_persons(seat):
                with suppress(_Undone):
                    self._human_turn(seat)
            else:
                if len(humans) < 2:
                    self._news(onlooker)
                match.play(self.session.bots_move())
            if humans or match.state.over:
                self._save()
            if len(humans) > 1:
                self._ask_those_who_cannot_react(events)
        if len(humans) > 1:
            self._clear()
            self.read_to[onlooker] = min(self.read_to.get(seat, 0) for seat in humans)
        self._news(onlooker)
        view = match.state.view_for(onlooker)
        show_table(self.screen, view)
        show_result(self.screen, view, outcome(match.game, match.state))
        self.screen.line(f"Seed: {match.seed}")

    def _hand_over(self, seat: int) -> None:
        if len(self.match.humans) > 1 and seat != self.holder:
            if self.holder is not None:
                self._clear()
            name = self.match.state.names[seat]
            self._wait(f"Pass the keyboard to {name}, then press Enter.")
            self.holder = seat

    def _wait(self, words: str) -> None:
        self.screen.heading(words)
        if self._input().casefold() == "quit":
            raise EOFError

    def _ask_those_who_cannot_react(self, events: int) -> None:
        """If the keyboard went only to those who can, everyone would see who that is."""
        for seat, can_react in self.match.offers_since(events):
            if not can_react and seat in self.match.humans and seat != self.holder:
                self._hand_over(seat)
                self._wait("You cannot react now, which nobody else needs to know. Press Enter.")

    def _human_turn(self, seat: int) -> None:
        state = self.match.state
        self._hand_over(seat)
        self._news(seat)
        if self.match.skips_forced and len(state.legal) == 1:
            self.screen.line(
                f"Your only move: {state.legal[0].worded(choosers_wording(state))}", "dim"
            )
            self.match.play(state.legal[0])
            return
        offered = offered_pieces(state)
        tops = {pieces[-1] for pieces in state.zones if pieces}
        buried = {state.at[p] for p in offered - tops if not state.layout.zones[state.at[p]].piles}
        show_table(self.screen, state.view(seat), whole=buried)
        menu: Menu = Menu(self.screen, state, lambda: self._read(seat, menu))
        self.match.play(menu.ask())
        self.screen.line()

    def _clear(self) -> None:
        if sys.stdout.isatty():
            sys.stdout.write("\x1b[H\x1b[2J\x1b[3J")  # the last clears what has scrolled away

    def _news(self, viewer: int) -> None:
        start = self.read_to.get(viewer, 0)
        if not start:
            self.screen.line()
        waits = self.match.humans and sys.stdin.isatty()
        wait = partial(self._wait, "Press Enter to go on.") if waits else None
        self.read_to[viewer] = show_news(self.screen, self.match, viewer, start, wait, self.steps)

    def _input(self) -> str:
        typed = input("> ").strip()
        if not sys.stdin.isatty():
            self.screen.verbatim(typed)
        return typed

    def _read(self, seat: int, menu: Menu) -> str | None:
        typed, state = self._input(), self.match.state
        if answer_question(self.screen, self.match, seat, typed, menu.is_a_choice):
            return None
        match typed.casefold():
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "?" | "h" | "rules" as command:
                self.screen.rules(self.match.game, state.layout.players, command == "rules")
                self.screen.heading(_COMMANDS)
                self.screen.line(_MORE_COMMANDS)
            case "look":
                show_table(self.screen, state.view(seat), whole=range(len(state.zones)))
            case "hint":
                self._hint()
                if menu.builder.has_begun or menu.action:
                    self.screen.line("That is a whole move. Type 'back' to start yours again.")
            case "undo":
                self._undo()
            case _:
                return typed
        return None

    def _hint(self) -> None:
        move, why, choices = hint(self.match.state, self.session.model_of(EXPERT))
        self.screen.line(f"Hint: {move}", "green")
        self.screen.line(why, indent=2)
        for choice in choices:
            self.screen.line(f"· {choice}", "dim", indent=2)

    def _undo(self) -> None:
        try:
            self.match.undo()
        except Refusal as reason:
            self.screen.line(str(reason), "yellow")
            return
        self.screen.line("The move is taken back.")
        lines = len(self.match.state.watch().log)
        self.read_to = {viewer: min(read, lines) for viewer, read in self.read_to.items()}
        raise _Undone

    def _save(self) -> None:
        session, has_warned = self.session, bool(self.session.save_failure)
        if session.file is None:
            return
        with suppress(OSError):  # saving then fails too, and says why
            session.file.path.parent.mkdir(parents=True, exist_ok=True)
        session.save()
        if session.save_failure and not has_warned:
            self.screen.line(
                f"Cannot save to {session.file.path}: {session.save_failure}. Any earlier save is "
                "still good. It is tried again after each move, and when you leave.",
                "yellow",
            )

    def _say_goodbye(self) -> None:
        over, path = self.match.state.over, self.session.kept_in()
        if not over:
            self.screen.line()
        if path:
            advice = (
                "To go through it again: cardrules replay"
                if over
                else "Saved. To go on: cardrules resume"
            )
            self.screen.verbatim(f"{advice} {command_line(path)}")
        elif self.session.file:
            self.screen.line("Left without saving: no other folder could take the game either.")
            raise SystemExit(1)
        elif not over:
            self.screen.line("Left without saving.")

    def _give_way(self, change: SaveChanged) -> None:
        assert self.session.file
        path, screen = self.session.file.path, self.screen
        what = "has been played on in another window" if change.same_game else "has been replaced"
        screen.line()
        screen.line(f"{path} {what}, so it is left as it is.", "yellow")
        if change.same_game:
            screen.verbatim(f"To go on from there: cardrules resume {command_line(path)}")
        if copy := self.session.file.keep_copy(change):
            advice = f"cardrules resume {command_line(copy)}"
            screen.verbatim(f"The game in this window is kept as a copy: {advice}")
            raise SystemExit(1)
