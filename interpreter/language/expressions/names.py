"""Finds what a name means: a local, a member of a piece or player, a declaration or a word."""

from dataclasses import replace

from ...runtime.core.layout import Role
from ...source.base.problems import suggest
from ...typed import expressions as typed
from ...typed.declarations import Variable, Zone
from ...typed.expressions import Expr
from ...typed.span import Span
from ...typed.types import NOTHING, NUMBER, PIECE, PIECES, PLAYER, PLAYERS, TRUTH, UNKNOWN, Type
from ..symbols.catalog import OUT, Definition
from ..symbols.components import RESERVED
from ..symbols.scope import Binding, Scope, unknown
from . import build
from .in_play import owner_of, zone_of
from .modifiers import present_value
from .term_bodies import Check
from .terms import call_term

_PLAYER_MEMBERS = {
    "team": PLAYERS,
    "opponents": PLAYERS,
    "others": PLAYERS,
    "partner": PLAYER,
    "dummy": TRUTH,
    "seat": NUMBER,
}
_CONSTANTS = {"true": True, "false": False, "nothing": None}


_NEEDS_A_STEP = {
    "host": "Pieces have one only in a game with an 'attach' step.",
    "attached": "Pieces have that only in a game with an 'attach' step.",
    "face_up": "Pieces have that only in a game with a 'turn_up' step.",
}


def _unreadable(name: str) -> str:
    if name == "colour":
        return "No piece has a colour."
    return f"Rules cannot read a piece's '{name}'. Give it an attribute of another name."


class Names:
    """`check` types the body of a term."""

    def __init__(self, scope: Scope, span: Span, check: Check) -> None:
        self.scope, self.catalog, self.span, self.check = scope, scope.catalog, span, check

    def lookup(self, name: str) -> Expr:
        bindings = self.scope.bindings
        for index in reversed(range(len(bindings))):
            bound, value, key = bindings[index]
            if bound == name:
                if key:
                    self.catalog.bindings[key, name] = True
                self.catalog.readings.note_use(self.span, "locals", name)
                return replace(value, span=self.span)
            if not bound and name in self.members(value.type):
                self.warn_if_hiding(name, value.type, bindings[:index])
                return self.implied(value, name)
        if name == "player":
            return self.scope.current_player("'player'", self.span)
        if name in self.members(PLAYER):
            return self.implied(self.scope.current_player(f"'{name}'", self.span), name)
        return self.shared(name) or self.addition(name) or self.missing(name)

    def implied(self, owner: Expr, name: str) -> Expr:
        """A member that is written without its owner, as `hand` is for `player.hand`."""
        self.catalog.readings.note_owner(self.span, owner.type)
        return self.member(owner, name)

    def warn_if_hiding(self, name: str, subject: Type, outer: tuple[Binding, ...]) -> None:
        hides_a_local = any(binding.name == name for binding in outer)
        is_another = name in self.catalog.declared and name not in self._own_variables("piece")
        if hides_a_local or (subject == PIECE and is_another):
            message = f"here '{name}' means the {subject.kind}'s own, which hides another '{name}'"
            hint = f"Write 'it.{name}' if that is meant; otherwise rename the other."
            self.catalog.problems.warn("hidden-name", message, self.span.place, hint)

    def shared(self, name: str) -> Expr | None:
        catalog, span = self.catalog, self.span
        if name in _CONSTANTS:
            return build.constant(_CONSTANTS[name], span)
        if name in ("players", "teams"):
            return typed.Players(span, PLAYERS, one_of_each_team=name == "teams")
        if name in catalog.zones:
            return self.zone(catalog.zones[name])
        if name in catalog.variables and not catalog.variables[name].each:
            return self.variable(catalog.variables[name])
        if name in catalog.options:
            catalog.use("options", name, span)
            return typed.OptionValue(span, catalog.options[name].type, name)
        if name in catalog.terms and not catalog.terms[name].receiver:
            return self.term(catalog.terms[name], [])
        if name in catalog.components:
            catalog.readings.note_use(span, "components", name)
            return typed.PiecesOf(span, PIECES, name)
        if name not in catalog.words:
            return None
        catalog.use("words", name, span)
        return build.constant(name, span)

    def addition(self, name: str) -> Expr | None:
        """These names come last, because older files may use them for things of their own."""
        catalog = self.catalog
        if name == "asked" and self.scope.asked:
            return replace(self.scope.asked, span=self.span)
        if name in catalog.colour.choices:
            catalog.readings.note_use(self.span, "words", name)
            return build.constant(name, self.span)
        for subject in (b.value for b in reversed(self.scope.bindings) if not b.name):
            if name in self.added_members(subject.type) or (name, subject.type) == (
                "colour",
                PIECE,
            ):
                return self.implied(subject, name)
        if name in self.added_members(PLAYER):
            return self.implied(self.scope.current_player(f"'{name}'", self.span), name)
        if name not in catalog.points.entries or not self.scope.takes_sources:
            return None
        catalog.readings.note_use(self.span, "points", name)
        return build.constant(name, self.span)

    def added_members(self, kind: Type) -> list[str]:
        catalog = self.catalog
        if kind != PIECE:
            return ["out"] * (kind == PLAYER and OUT in catalog.terms)
        names = {
            "colour": catalog.colour != NOTHING,
            "zone": True,
            "host": Role.HOST in catalog.roles,
            "attached": Role.HOST in catalog.roles,
            "face_up": Role.FACE_UP in catalog.roles,
            "face": Role.FACE in catalog.roles,
        }
        return [name for name, exists in names.items() if exists]

    def added_member(self, base: Expr, name: str) -> Expr:
        catalog, span = self.catalog, self.span
        if name == "out":
            return self.term(catalog.terms[OUT], [base])
        if name == "colour":
            catalog.use("attributes", name, span)
            return typed.Attribute(span, catalog.colour, base, name)
        if name in ("host", "face"):
            return self.variable(catalog.roles[name], base)
        return build.binding(base, lambda piece: self._how_it_lies(piece, name))

    def _how_it_lies(self, piece: Expr, name: str) -> Expr:
        span, zone = self.span, replace(zone_of(self.catalog, piece), span=self.span)
        if name == "zone":
            return zone
        if name == "face_up":
            is_turned = self.variable(self.catalog.roles[Role.FACE_UP], piece)
            return typed.Logic(
                span, TRUTH, "or", is_turned, typed.ZoneFact(span, TRUTH, zone, "is_open")
            )
        return build.filtered(
            build.as_list(zone),
            lambda other: typed.Equal(span, TRUTH, self.added_member(other, "host"), piece),
        )

    def is_out(self, player: Expr) -> Expr | None:
        return self.added_member(player, "out") if OUT in self.catalog.terms else None

    def still_in(self, players: Expr) -> Expr:
        if OUT not in self.catalog.terms:
            return players
        return build.filtered(players, lambda one: build.negate(self.added_member(one, "out")))

    def _own_variables(self, each: str) -> list[str]:
        return [name for name, variable in self.catalog.variables.items() if variable.each == each]

    def missing(self, name: str) -> Expr:
        catalog = self.catalog
        subjects = [value.type for bound, value, _ in self.scope.bindings if not bound]
        if UNKNOWN in subjects:
            return unknown(self.span)
        known = [bound for bound, _, _ in self.scope.bindings if bound]
        known += [member for kind in [*subjects, PLAYER] for member in self.members(kind)]
        known += [*catalog.declared, *sorted(catalog.words), "players", "player", *_CONSTANTS]
        pieces = [bound for bound, value, _ in self.scope.bindings if bound and value.type == PIECE]
        if name in RESERVED and PIECE in subjects:
            hint = _unreadable(name)
        elif name in self._own_variables("zone"):
            hint = f"Say which zone's, by naming the zone before a dot: '….{name}'."
        elif name in (*self.members(PIECE), *self.added_members(PIECE), "colour"):
            hint = f"Name the zone whose pieces you mean: '… where {name} …' or 'sum(… by {name})'."
            hint = f"Say whose, as in '{pieces[-1]}.{name}'." if pieces else hint
        elif name in _NEEDS_A_STEP:
            hint = _NEEDS_A_STEP[name]
        elif name in catalog.dice:
            hint = f"Roll it in a step first: {{roll: {name}, as: result}}."
        elif name in ("null", "none", "None"):
            hint = "For a missing value, write 'nothing'."
        elif name == "color":
            hint = "Write 'colour'."
        elif name in catalog.phases or name in catalog.actions:
            hint = "It names steps, and has no value. To count how often they run, use a variable."
        elif f"{name}s" in catalog.components:
            hint = f"To test for one, write 'kind is {name}s'. '{name}s' alone is all in the game."
        elif name == "asked":
            hint = "It works only in an action's brackets, as in 'pay(asked)'. Try 'player'."
        elif name in ("yes", "no", "on", "off"):
            hint = "Write true or false."
        elif name in catalog.removed:
            hint = "A variant removes it, so it must also change or remove this rule."
        elif name in ("card", "piece", "it") and pieces:
            hint = f"Here it is called {' or '.join(map(repr, dict.fromkeys(pieces)))}."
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
                *(t.name for t in terms if t.receiver == "player" and t.name != OUT),
                *_PLAYER_MEMBERS,
                "score",
            ]
        if kind == PIECE:
            names = [term.name for term in terms if term.receiver not in ("", "player")]
            return [*catalog.attributes, *names, *self._own_variables("piece"), "holder"]
        if kind.kind == "zone":
            own = [catalog.variables[name] for name in self._own_variables("zone")]
            return [variable.name for variable in own if kind.choices & (variable.zones or set())]
        return []

    def member(self, base: Expr, name: str) -> Expr:
        if base.type == UNKNOWN:
            return base
        if base.type.kind == "zone" and name in self.members(base.type):
            return self.variable(self.catalog.variables[name], base)
        if name in self.members(build.as_place(base).type) and build.as_place(base) is not base:
            return self.member(build.as_place(base), name)
        if build.is_many(base):
            items = build.as_list(base)
            return build.flattened(build.mapped(items, lambda item: self.member(item, name)))
        if name not in self.members(base.type):
            if name in self.added_members(base.type):
                return self.added_member(base, name)
            hint = suggest(name, self.members(base.type) + self.added_members(base.type))
            hint = hint or "Only pieces and players have members."
            for face in self.catalog.faces if base.type.kind == "word" else ():
                if {face.name} == base.type.choices:
                    found = f"first({face.component.name} where name is {face.name})"
                    hint = f"That is only its name. For the piece, write '{found}'."
            hint = _NEEDS_A_STEP.get(name, hint) if base.type == PIECE else hint
            hint = _unreadable(name) if base.type == PIECE and name in RESERVED else hint
            return self.scope.fail_unknown(name, f"{base.type} has no '{name}'", self.span, hint)
        return self.of_piece(base, name) if base.type == PIECE else self.of_player(base, name)

    def of_piece(self, piece: Expr, name: str) -> Expr:
        if name == "holder":
            return replace(owner_of(zone_of(self.catalog, piece)), span=self.span)
        if name in self.catalog.attributes:
            self.catalog.use("attributes", name, self.span)
            printed = typed.Attribute(self.span, self.catalog.attributes[name], piece, name)
            return present_value(self.scope, printed, self.check)
        if name in self._own_variables("piece"):
            return self.variable(self.catalog.variables[name], piece)
        return self.term(self.catalog.terms[name], [piece])

    def of_player(self, player: Expr, name: str) -> Expr:
        catalog = self.catalog
        if name in _PLAYER_MEMBERS:
            fact = typed.SeatFact(self.span, _PLAYER_MEMBERS[name], player, name)
            return self.still_in(fact) if name in ("others", "opponents") else fact
        if name == "score":
            if self.scope.in_score:
                hint = "Name the things that the points come from instead."
                return self.scope.fail("cycle", "a score cannot depend on a score", self.span, hint)
            return typed.Score(self.span, NUMBER, player)
        if name in catalog.zones:
            return self.zone(catalog.zones[name], player)
        if name in catalog.variables:
            return self.variable(catalog.variables[name], player)
        return self.term(catalog.terms[name], [player])

    def zone(self, zone: Zone, owner: Expr | None = None) -> Expr:
        self.catalog.use("zones", zone.name, self.span)
        named = build.zone_named(zone, owner, self.span)
        if not zone.as_needed:
            return named
        return build.filtered(named, lambda one: typed.Exists(self.span, TRUTH, build.as_list(one)))

    def variable(self, variable: Variable, owner: Expr | None = None) -> Expr:
        self.catalog.use("variables", variable.name, self.span)
        return typed.VariableValue(self.span, variable.type, variable, owner)

    def term(self, term: Definition, arguments: list[Expr]) -> Expr:
        return call_term(self.scope, term, arguments, self.span, self.check)
