"""Which values a player is sure to know, whatever happens in the game.

An observer follows each secret as the game goes. A learned player has no observer, so it may read
only what is shown here, before play, never to rest on one.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import IntEnum
from itertools import takewhile

from ..runtime.core.layout import Role
from ..typed import expressions as typed
from ..typed import steps
from ..typed.declarations import Variable
from ..typed.expressions import Expr, Local, Term
from ..typed.rules import Rules
from ..typed.walk import Definition, Node, walk
from .exposure import NOTHING_EXPOSED, exposure_of, outline
from .inference import SECRET, Traits
from .reads import hides_pieces, unchecked

# Longer chains of assignments, or of terms, are not followed: their values count as unknown.
_PASSES, _DEEPEST = 12, 20


class Level(IntEnum):
    """How much of a value is known."""

    UNKNOWN = 0
    # Of pieces: which they are, but not where they lie now.
    NAMED = 1
    KNOWN = 2
    # Of players and zones: their pieces have just been shown to everyone.
    EXPOSED = 3
    # It is the very player who is looking, or a zone that they can see into.
    MYSELF = 4


Levels = Mapping[Local, Level]


def _is_pieces(value: Expr | Local) -> bool:
    return value.type.shape.kind == "piece"


class Publicity:
    def __init__(
        self, rules: Rules, traits: Traits, definitions: dict[Definition, list[Node]]
    ) -> None:
        self.rules, self._traits = rules, traits
        # The variables and locals that may hold something that a player does not know.
        self._doubted: set[Variable | Local] = set()
        self._of_terms: dict[tuple[object, ...], Level] = {}
        self._depth, self._exposure = 0, NOTHING_EXPOSED
        actions = (d for d in definitions if isinstance(d, steps.Action))
        self._arguments = {value.variable for action in actions for value in action.arguments}
        for _ in range(_PASSES):
            before = len(self._doubted)
            self._of_terms.clear()
            for definition in definitions:
                if isinstance(definition, steps.Procedure):
                    self._run(definition.body, {})
                elif isinstance(definition, steps.Action):
                    self._pick(definition)
            if len(self._doubted) == before:
                return
        self._doubted.update(v for v in rules.variables if traits.of_variable(v) & SECRET)
        self._of_terms.clear()

    def is_public(self, variable: Variable) -> bool:
        is_shown = not variable.is_hidden and variable.role not in (Role.INTERNAL, Role.MEASURE)
        return (is_shown or variable in self._arguments) and variable not in self._doubted

    def _store(self, holder: Variable | Local | None, is_known: bool) -> None:
        if holder and not is_known:
            self._doubted.add(holder)

    def _pick(self, action: steps.Action) -> None:
        for pick, parameter in zip(action.picks, action.procedure.parameters, strict=True):
            for local in (pick.local, parameter):
                self._store(local, bool(self.of_pick(pick, {})) and not action.secret)

    def of_pick(self, pick: steps.Pick, levels: Levels) -> Level:
        """Whoever sees all the pieces on offer sees which is picked, whyever it may be."""
        source = pick.source
        while isinstance(source, typed.Filter):
            source = source.items
        return self._least([source], levels) if _is_pieces(pick.local) else Level.KNOWN

    def _run(self, body: Sequence[Node], shown: Levels) -> None:
        """`shown` has the locals of which more is known here than elsewhere."""
        outer = self._exposure
        for step in body:
            before, inside = self._exposure, shown
            if isinstance(step, steps.For) and self.level(step.items, shown) == Level.EXPOSED:
                inside = {**shown, step.local: Level.EXPOSED}
            self._step(step, shown)
            if before is not NOTHING_EXPOSED and not before.outlasts(step):
                self._exposure, inside = NOTHING_EXPOSED, shown
            for inner in _bodies(step):
                self._run(inner, inside)
            shown = {**shown, **dict.fromkeys(self._sure_to_lay_open(step), Level.NAMED)}
            if (exposure := exposure_of(self.rules, step)) is not NOTHING_EXPOSED:
                self._exposure = exposure
        self._exposure = outer

    def _sure_to_lay_open(self, step: Node) -> list[Local]:
        """A block may be left early, but not before its first plain steps."""
        if isinstance(step, steps.Block):
            plain = takewhile(lambda s: isinstance(s, steps.Perform | steps.Assign), step.body)
            return [piece for inner in plain for piece in self._sure_to_lay_open(inner)]
        piece = self._laid_open(step) if isinstance(step, steps.Perform) else None
        return [piece] if piece else []

    def _laid_open(self, step: steps.Perform) -> Local | None:
        if not step.operation.lays_one:
            return None
        piece, zone = unchecked(step.arguments[0]), step.arguments[1]
        is_open = self.rules.hidden_zones.isdisjoint(zone.type.choices)
        return piece.local if is_open and isinstance(piece, typed.Use) else None

    def _step(self, step: Node, shown: Levels) -> None:
        def is_known(expr: Expr) -> bool:
            return not (self._traits.of(expr) & SECRET or _is_pieces(expr)) or bool(
                self.level(expr, shown)
            )

        match step:
            case steps.Let():
                is_told = step.openly and not _is_pieces(step.local)
                self._store(step.local, is_told or is_known(step.value))
            case steps.Assign():
                is_told = step.openly and not _is_pieces(step.value)
                self._store(step.target.variable, is_told or is_known(step.value))
            case steps.For():
                self._store(step.local, is_known(step.items))
            case steps.Run():
                for parameter, value in zip(step.procedure.parameters, step.arguments, strict=True):
                    self._store(parameter, is_known(value))
                self._store(step.procedure.player, not step.player or is_known(step.player))
            case steps.Perform() if step.result:
                self._store(
                    step.result, step.operation.gives_openly and not _is_pieces(step.result)
                )

    def level(self, expr: Expr, levels: Levels) -> Level:
        """What anyone knows of it; or, if a local is MYSELF, what that player does."""
        level, exposure = self._level(expr, levels), self._exposure
        if exposure.pieces and _is_pieces(expr) and outline(expr) == exposure.pieces:
            level = max(level, Level.NAMED)
        elif level == Level.KNOWN and exposure.players and outline(expr) == exposure.players:
            level = Level.EXPOSED
        is_in_sight = not (_is_pieces(expr) and self.rules.hidden_zones)
        return Level.KNOWN if level == Level.NAMED and is_in_sight else level

    def _least(self, parts: Sequence[Expr], levels: Levels) -> Level:
        return min([Level.KNOWN, *(self.level(part, levels) for part in parts)])

    def _is_mine(self, owner: Expr | None, levels: Levels) -> bool:
        return owner is not None and self.level(owner, levels) == Level.MYSELF

    def _level(self, expr: Expr, levels: Levels) -> Level:
        match expr:
            case typed.Use():
                stored = Level.UNKNOWN if expr.local in self._doubted else Level.NAMED
                return levels.get(expr.local, stored)
            case typed.Present():
                return self.level(expr.value, levels)
            case typed.Constant() | typed.PiecesOf():
                return Level.NAMED
            case typed.VariableValue():
                variable = expr.variable
                is_mine = (
                    variable.seen_by == "owner" and variable.per_player and not _is_pieces(expr)
                )
                if is_mine and self._is_mine(expr.owner, levels):
                    return Level.KNOWN
                is_known = (
                    self.is_public(variable) and self._least(expr.parts, levels) == Level.KNOWN
                )
                return Level.NAMED if is_known else Level.UNKNOWN
            case typed.Count() | typed.Exists() if isinstance(expr.items, typed.Contents):
                return self._least([expr.items.zone], levels)
            case typed.ZoneNamed() if expr.owner:
                owner, zone = self.level(expr.owner, levels), expr.zone
                if owner == Level.MYSELF and zone.seen_by == "owner":
                    return owner
                if owner == Level.EXPOSED and zone.name in self._exposure.zones:
                    return owner
            case typed.Contents() if hides_pieces(self.rules, expr):
                return Level.KNOWN if self.level(expr.zone, levels) > Level.KNOWN else Level.UNKNOWN
            case typed.ZoneOf() if self.level(expr.piece, levels) < Level.KNOWN:
                return Level.UNKNOWN
            case typed.Score() if self._traits.of_points & SECRET:
                return Level.UNKNOWN
            case typed.Bind():
                return self.level(expr.body, {**levels, expr.local: self.level(expr.value, levels)})
            case typed.Filter() | typed.Map() | typed.FlatMap():
                items = self.level(expr.items, levels)
                body = self._least([expr.body], {**levels, expr.local: items})
                is_a_part = isinstance(expr, typed.Filter) and body == Level.KNOWN
                return items if is_a_part else min(items, body)
            case typed.TermCall():
                return self.of_term(expr.term, [self.level(part, levels) for part in expr.parts])
        return self._least(expr.parts, levels)

    def of_term(self, term: Term, arguments: Sequence[Level]) -> Level:
        """`arguments` are those of its parameters, and then that of its player."""
        key = (term, self._exposure, *arguments)
        if term.recursive or self._depth == _DEEPEST or Level.UNKNOWN in arguments:
            return Level.UNKNOWN
        if key not in self._of_terms:
            self._depth += 1
            names = [*term.parameters, *filter(None, [term.player])]
            self._of_terms[key] = self.level(term.body, dict(zip(names, arguments, strict=False)))
            self._depth -= 1
        return self._of_terms[key]


def _bodies(step: Node) -> list[list[steps.Step]]:
    match step:
        case steps.If():
            return [step.then, step.otherwise]
        case steps.While() | steps.For() | steps.Rounds():
            return [step.body]
        case steps.Block():
            return [step.body, step.if_cut_short or []]
        case steps.Switch():
            return [[case] for case in step.cases]
        case steps.Ask() | steps.Together():
            return [step.otherwise or []]
    return []


def sifted_zones(rules: Rules, definitions: dict[Definition, list[Node]]) -> set[str]:
    """Those from which a step may take a piece by what it is, so that nobody sees from where."""
    every, found = {zone.name for zone in rules.zones}, set[str]()
    nodes = [node for own in definitions.values() for node in own]
    picked = {p for a in definitions if isinstance(a, steps.Action) for p in a.procedure.parameters}
    calls_of = defaultdict[steps.Procedure, list[steps.Run]](list)
    for call in (node for node in nodes if isinstance(node, steps.Run)):
        calls_of[call.procedure].append(call)
    for procedure in (d for d in reversed(definitions) if isinstance(d, steps.Procedure)):
        calls = calls_of[procedure]
        for index, parameter in enumerate(procedure.parameters if calls else ()):
            given = [unchecked(call.arguments[index]) for call in calls]
            if all(isinstance(value, typed.Use) and value.local in picked for value in given):
                picked.add(parameter)
    for step in (node for node in nodes if isinstance(node, steps.Perform) and node.arguments):
        taken = unchecked(step.arguments[0])
        is_picked = isinstance(taken, typed.Use) and taken.local in picked
        if _is_pieces(taken) and not (is_picked or isinstance(taken, typed.Contents)):
            if any(map(_is_pieces, taken.free)):
                return every
            for part in walk([taken]):
                if isinstance(part, typed.Contents):
                    found |= set(map(str, part.zone.type.choices))
                elif isinstance(
                    part, typed.Constant | typed.PiecesOf | typed.VariableValue
                ) and _is_pieces(part):
                    return every
    return found
