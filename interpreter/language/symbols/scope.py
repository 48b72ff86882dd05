"""What the names mean at one point of the rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...source.base.document import Mapping, Scalar
from ...source.base.problems import refusal
from ...typed.expressions import Constant, Expr, Local, Term, Use
from ...typed.span import Span
from ...typed.steps import Action, Pick, Step
from ...typed.types import UNKNOWN, Type
from .catalog import Catalog
from .values import check_name

DEPTH = 80


class Binding(NamedTuple):
    """One without a name is a subject, whose members need no prefix."""

    name: str
    value: Expr
    key: Scalar | None = None


@dataclass(frozen=True)
class Scope:
    """An environment: the local names at one point of the rules, and whose turn it is there."""

    catalog: Catalog
    # Innermost last.
    bindings: tuple[Binding, ...] = ()
    # How many of those come from outside the present list of steps.
    outer: int = 0
    player: Expr | None = None
    # In the brackets after an action's name: the player who is asked to take it.
    asked: Expr | None = None
    if_no_player: str = (
        "Say whose, as in 'seat(1).hand'; an 'ask' takes 'who'. "
        "For everyone, write {for: player, in: players, do: …} round the step."
    )
    in_turn: bool = False
    in_score: bool = False
    # Inside a `gives`, attributes are read as they are printed.
    reads_printed: bool = False
    # In the brackets of a phase or an action, a source of points can be named.
    takes_sources: bool = False
    # Whether the current player's turn has an `else`, for when they have no legal move.
    turn_has_else: bool = False
    # Checks the `after` rules of the phase or action that is being written.
    after_rules: Callable[[], list[Step]] = list
    # The definitions that lead here whatever happens, each with how many ends came before it.
    inside: tuple[tuple[str, int], ...] = ()
    depth: int = 0

    def bind(self, name: str, value: Expr, key: Scalar | None = None) -> "Scope":
        if name == "player":
            return replace(self, player=value, turn_has_else=False)
        if key:
            self.catalog.bindings.setdefault((key, name), False)
        return replace(self, bindings=(*self.bindings, Binding(name, value, key)))

    def about(self, subject: Expr, name: str = "it") -> "Scope":
        return self.perhaps().bind("", subject).bind(name, subject)

    def binding(self, name: str) -> Binding | None:
        return next((found for found in reversed(self.bindings) if found.name == name), None)

    def perhaps(self) -> "Scope":
        """For a part that may not be reached, in which a definition may use itself."""
        return replace(self, inside=()) if self.inside else self

    def introduce(self, key: Scalar, kind: Type, is_pick: bool = False) -> tuple[Local, "Scope"]:
        """Give a name that the rule file chose to a new value."""
        problems = self.catalog.problems
        check_name(key.text, key, problems)
        if key.text == "player" and kind.kind not in ("player", "unknown"):
            message = f"'player' must name a player, not {kind}"
            problems.error("wrong-type", message, key.place, "Choose another name.")
            kind = UNKNOWN
        if key.text in self.catalog.declared:
            section, _ = self.catalog.declared[key.text]
            message = f"this name hides '{key.text}', which is one of the {section}"
            hint = "Choose another name." + " To change it, use 'set'." * (section == "variables")
            problems.warn("hidden-name", message, key.place, hint)
        local = Local(key.text, kind)
        self.catalog.readings.note_set(key, "locals", key.text)
        return local, self.bind(key.text, use(local, Span(key)), None if is_pick else key)

    def warn_if_renaming(self, key: Scalar) -> bool:
        """A `let` or `as` inside an `if` or a loop reads as a change to the name outside it."""
        if (found := self.binding(key.text)) is None or found not in self.bindings[: self.outer]:
            return False
        message = f"this makes a new '{key.text}', which is gone after this 'if' or loop"
        hint = (
            f"The earlier '{key.text}' stays as it was. To change it, declare it under "
            "'variables', and write 'set' in place of each 'let'."
        )
        self.catalog.problems.warn("hidden-name", message, key.place, hint)
        return True

    def nested(self) -> "Scope":
        """For steps inside a step."""
        return replace(self, outer=len(self.bindings), inside=())

    def deeper(self, span: Span, levels: int = 1) -> "Scope":
        self.catalog.grow(span.within.place)
        if self.depth > DEPTH:
            message = (
                f"with the terms and phases round it, this is nested past the limit of {DEPTH}"
            )
            raise refusal("limit", message, span.place, "Keep a part of it in a variable.")
        deeper = object.__new__(Scope)  # `replace` would take a third of the time of checking
        vars(deeper).update(vars(self), depth=self.depth + levels)
        return deeper

    def apart(self) -> "Scope":
        """The scope inside a definition, which sees the current player but no other local name."""
        return replace(self, bindings=(), outer=0, asked=None, after_rules=list, inside=())

    def enter(self, name: str, span: Span) -> "Scope | None":
        """The same for a term or phase. None if it always uses itself."""
        entry = (name, self.catalog.ends)
        if entry in self.inside:
            names = [earlier for earlier, _ in self.inside[self.inside.index(entry) :]]
            hint = "Stop it with an 'if'. To do something again, use 'repeat', 'while' or 'until'."
            self.fail("cycle", f"this always uses itself: {' → '.join([*names, name])}", span, hint)
            return None
        return replace(self.apart(), inside=(*self.inside, entry))

    def note_why(self, definition: Term | Action | Pick, written: Mapping) -> None:
        if text := written.scalar("why"):
            self.catalog.unchecked_whys.append((definition, text, self))

    def fail(self, code: str, message: str, span: Span, hint: str = "") -> Expr:
        if code != "wrong-type" or not self.catalog.types_are_guessed:
            self.catalog.problems.error(code, message, span.place, hint)
        return unknown(span)

    def fail_unknown(self, name: str, message: str, span: Span, hint: str) -> Expr:
        if name in self.catalog.problems.dropped:
            return unknown(span)
        return self.fail("unknown-name", message, span, hint)

    def current_player(self, what: str, span: Span) -> Expr:
        if self.player is not None:
            return self.player
        message = f"{what} needs a player, and it is nobody's turn here"
        return self.fail("no-player", message, span, self.if_no_player)


def unknown(span: Span) -> Expr:
    return Constant(span, UNKNOWN, None)


def use(local: Local, span: Span) -> Expr:
    return Use(span, local.type, local)
