"""What the names mean at one point of the rules."""

from dataclasses import dataclass, field, replace

from ..source.document import Scalar
from ..source.problems import refusal
from .catalog import Catalog
from .model import Expr, Label, Local, Variable
from .syntax import Span
from .types import UNKNOWN, Type
from .values import check_name

DEPTH = 80


@dataclass(frozen=True)
class Scope:
    catalog: Catalog
    # Innermost last. A frame without a name is a subject, whose members need no prefix.
    frames: tuple[tuple[str, Expr], ...] = ()
    player: Expr | None = None
    exits: dict[str, Label] = field(default_factory=dict)
    next_turn: Variable | None = None
    # The terms, phases and actions being written out, to catch one that uses itself.
    inside: tuple[str, ...] = ()
    depth: int = 0

    def bind(self, name: str, value: Expr) -> "Scope":
        if name == "player":
            return replace(self, player=value)
        return replace(self, frames=(*self.frames, (name, value)))

    def about(self, subject: Expr, name: str = "it") -> "Scope":
        return self.bind("", subject).bind(name, subject)

    def introduce(self, key: Scalar, kind: Type) -> tuple[Local, "Scope"]:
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
            hint = "Choose another name. To change a variable, use 'set'."
            problems.warn("hidden-name", message, key.place, hint)
        local = Local(key.text, kind)
        return local, self.bind(key.text, use(local, Span(key)))

    def deeper(self, span: Span, levels: int = 1) -> "Scope":
        self.catalog.grow(span.scalar.place)
        if self.depth > DEPTH:
            message = "with its terms and phases written out, this is nested past the limit"
            raise refusal("limit", message, span.place, "Keep a part of it in a variable.")
        return Scope(
            self.catalog,
            self.frames,
            self.player,
            self.exits,
            self.next_turn,
            self.inside,
            self.depth + levels,
        )

    def enter(self, name: str, span: Span) -> "Scope | None":
        """The scope inside a definition, which sees the current player but no other local name."""
        if name in self.inside:
            circle = " → ".join([*self.inside[self.inside.index(name) :], name])
            hint = "To do something again, use 'repeat', 'while' or 'until'."
            self.fail("cycle", f"this uses itself: {circle}", span, hint)
            return None
        return replace(self, frames=(), inside=(*self.inside, name))

    def with_exit(self, name: str) -> tuple[Label, "Scope"]:
        label = Label()
        return label, replace(self, exits={**self.exits, name: label})

    def fail(self, code: str, message: str, span: Span, hint: str = "") -> Expr:
        self.catalog.problems.error(code, message, span.place, hint)
        return unknown(span)

    def fail_unknown(self, name: str, message: str, span: Span, hint: str) -> Expr:
        if name in self.catalog.problems.dropped:
            return unknown(span)
        return self.fail("unknown-name", message, span, hint)

    def current_player(self, what: str, span: Span) -> Expr:
        if self.player is not None:
            return self.player
        hint = "Say who, as in 'dealer.hand' or 'who: dealer', or use 'turns' or 'for: player'."
        return self.fail(
            "no-player", f"{what} needs a player, and it is nobody's turn here", span, hint
        )


def unknown(span: Span) -> Expr:
    return Expr("constant", UNKNOWN, span)


def use(local: Local, span: Span) -> Expr:
    return Expr("local", local.type, span, value=local)
