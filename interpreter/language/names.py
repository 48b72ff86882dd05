"""Finds what a name means: a local, a member of a piece or player, a declaration or a word."""

from collections.abc import Callable

from ..source.document import Node
from ..source.problems import suggest
from . import build
from .catalog import Definition
from .model import Expr, Variable, Zone
from .scope import Scope, unknown
from .syntax import Span
from .types import NUMBER, PIECE, PIECES, PLAYER, PLAYERS, TRUTH, UNKNOWN, Type, list_of

Check = Callable[[Scope, Node], Expr]

_PLAYER_MEMBERS = {
    "team": PLAYERS,
    "opponents": PLAYERS,
    "others": PLAYERS,
    "partner": PLAYER,
    "dummy": TRUTH,
    "seat": NUMBER,
}
_CONSTANTS = {"true": True, "false": False, "nothing": None}


class Names:
    """`check` types the body of a term."""

    def __init__(self, scope: Scope, span: Span, check: Check) -> None:
        self.scope, self.catalog, self.span, self.check = scope, scope.catalog, span, check

    def lookup(self, name: str) -> Expr:
        frames = self.scope.frames
        for index in reversed(range(len(frames))):
            bound, value = frames[index]
            if bound == name:
                return Expr(value.op, value.type, self.span, *value.args, value=value.value)
            if not bound and name in self.members(value.type):
                self.warn_if_hiding(name, value.type, frames[:index])
                return self.member(value, name)
        if name == "player":
            return self.scope.current_player("'player'", self.span)
        if name in self.members(PLAYER):
            return self.member(self.scope.current_player(f"'{name}'", self.span), name)
        return self.shared(name) or self.missing(name)

    def warn_if_hiding(self, name: str, subject: Type, outer: tuple[tuple[str, Expr], ...]) -> None:
        if name in dict(outer) or (subject == PIECE and name in self.catalog.declared):
            message = f"here '{name}' means the {subject.kind}'s own, which hides another '{name}'"
            hint = f"Write 'it.{name}' if that is meant; otherwise rename the other."
            self.catalog.problems.warn("hidden-name", message, self.span.place, hint)

    def shared(self, name: str) -> Expr | None:
        catalog, span = self.catalog, self.span
        if name in _CONSTANTS:
            return build.constant(_CONSTANTS[name], span)
        if name in ("players", "teams"):
            return Expr(name, PLAYERS, span)
        if name in catalog.zones:
            return self.zone(catalog.zones[name])
        if name in catalog.variables:
            return self.variable(catalog.variables[name])
        if name in catalog.options:
            catalog.used.add(("options", name))
            return Expr("option", catalog.options[name].type, span, value=name)
        if name in catalog.terms and not catalog.terms[name].receiver:
            return self.term(catalog.terms[name], [])
        if name in catalog.components:
            return Expr("component", PIECES, span, value=name)
        return build.constant(name, span) if name in catalog.words else None

    def missing(self, name: str) -> Expr:
        catalog = self.catalog
        subjects = [value.type for bound, value in self.scope.frames if not bound]
        if UNKNOWN in subjects:
            return unknown(self.span)
        known = [bound for bound, _ in self.scope.frames if bound]
        known += [member for kind in [*subjects, PLAYER] for member in self.members(kind)]
        known += [*catalog.declared, *sorted(catalog.words), "players", "player", *_CONSTANTS]
        if name in self.members(PIECE):
            hint = f"Say whose: 'card.{name}', 'hand where {name} …' or 'sum(hand by {name})'."
        elif name in catalog.dice:
            hint = f"Roll it in a step first: {{roll: {name}, as: result}}."
        elif name in ("yes", "no", "on", "off"):
            hint = "Write true or false."
        elif name in catalog.removed:
            hint = "A variant removes it, so it must also change or remove this rule."
        else:
            others = [other for other in known if other != name]
            hint = suggest(
                name, others, "Declare it under 'variables', 'zones', 'options' or 'terms'."
            )
        return self.scope.fail_unknown(name, f"'{name}' means nothing here", self.span, hint)

    def members(self, kind: Type) -> list[str]:
        catalog = self.catalog
        terms = catalog.terms.values()
        if kind == PLAYER:
            owned: list[Zone | Variable] = [*catalog.zones.values(), *catalog.variables.values()]
            names = [thing.name for thing in owned if thing.per_player]
            return [
                *names,
                *(t.name for t in terms if t.receiver == "player"),
                *_PLAYER_MEMBERS,
                "score",
            ]
        if kind == PIECE:
            names = [term.name for term in terms if term.receiver not in ("", "player")]
            return [*catalog.attributes, *names, "holder"]
        return []

    def member(self, base: Expr, name: str) -> Expr:
        if base.type == UNKNOWN:
            return base
        if build.is_many(base):
            items = build.as_list(base)
            return build.flattened(build.mapped(items, lambda item: self.member(item, name)))
        if name not in self.members(base.type):
            hint = suggest(name, self.members(base.type)) or "Only pieces and players have members."
            return self.scope.fail_unknown(name, f"{base.type} has no '{name}'", self.span, hint)
        return self.of_piece(base, name) if base.type == PIECE else self.of_player(base, name)

    def of_piece(self, piece: Expr, name: str) -> Expr:
        if name == "holder":
            return Expr("holder", PLAYER, self.span, piece)
        if name in self.catalog.attributes:
            self.catalog.used.add(("attributes", name))
            return Expr("attribute", self.catalog.attributes[name], self.span, piece, value=name)
        return self.term(self.catalog.terms[name], [piece])

    def of_player(self, player: Expr, name: str) -> Expr:
        catalog = self.catalog
        if name in _PLAYER_MEMBERS:
            return Expr("seating", _PLAYER_MEMBERS[name], self.span, player, value=name)
        if name == "score":
            if "score" in self.scope.inside:
                hint = "Name the things that the points come from instead."
                return self.scope.fail("cycle", "a score cannot depend on a score", self.span, hint)
            return Expr("score", NUMBER, self.span, player)
        if name in catalog.zones:
            return self.zone(catalog.zones[name], player)
        if name in catalog.variables:
            return self.variable(catalog.variables[name], player)
        return self.term(catalog.terms[name], [player])

    def zone(self, zone: Zone, *owner: Expr) -> Expr:
        self.catalog.used.add(("zones", zone.name))
        kind = Type("zone", choices=frozenset([zone.name]))
        return Expr("zone", list_of(kind) if zone.count else kind, self.span, *owner, value=zone)

    def variable(self, variable: Variable, *owner: Expr) -> Expr:
        self.catalog.used.add(("variables", variable.name))
        return Expr("variable", variable.type, self.span, *owner, value=variable)

    def term(self, term: Definition, args: list[Expr]) -> Expr:
        self.catalog.used.add(("terms", term.name))
        names = [term.receiver] if term.receiver else term.parameters
        if len(args) != len(names):
            message = f"'{term.name}' takes {len(names)} in its brackets, not {len(args)}"
            return self.scope.fail("arguments", message, self.span, f"Write {term.key.text}.")
        inner = self.scope.enter(term.name, self.span)
        body = term.body.get("means")
        if body is None:
            message = f"'{term.name}' has no meaning"
            return self.scope.fail("missing-key", message, Span(term.key), "Add 'means:'.")
        if inner is None:
            return unknown(self.span)

        def expand(scope: Scope, index: int) -> Expr:
            if index == len(args):
                return self.check(scope, body)
            attach = scope.about if term.receiver not in ("", "player") else None
            return build.binding(
                args[index],
                lambda value: expand(
                    attach(value, names[index]) if attach else scope.bind(names[index], value),
                    index + 1,
                ),
            )

        result = expand(inner.deeper(self.span, 1 + len(args)), 0)
        # A type error at the use belongs to the use; the term's own parts keep their places.
        if result.op in ("constant", "local", "bind", "zone", "variable", "attribute"):
            return Expr(result.op, result.type, self.span, *result.args, value=result.value)
        return result
