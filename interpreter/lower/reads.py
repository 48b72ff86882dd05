"""What an expression may read of the game, with all the terms that it uses."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from ..runtime.core.layout import Role
from ..typed import expressions as typed
from ..typed.declarations import Variable
from ..typed.expressions import Expr
from ..typed.rules import Rules


@dataclass
class Reads:
    variables: dict[Variable, None] = field(default_factory=dict)
    zones: bool = False
    # Whether it looks into a zone that someone cannot see, beyond counting its pieces.
    hidden_zones: bool = False
    holders: bool = False
    # Whether it takes pieces by their kind, wherever they may be.
    names_pieces: bool = False
    scores: bool = False

    def add(self, other: "Reads") -> None:
        self.variables |= other.variables
        for name in ("zones", "hidden_zones", "holders", "names_pieces", "scores"):
            setattr(self, name, getattr(self, name) or getattr(other, name))

    @property
    def is_public(self) -> bool:
        """Whether anyone at the table could always work it out."""
        # A host lies in the open, and so does any piece that is not taken by its kind.
        variables = (v for v in self.variables if v.role != Role.HOST)
        secret = any(v.is_hidden or v.type.shape.kind == "piece" for v in variables)
        return not (secret or self.hidden_zones or (self.holders and self.names_pieces))


def hides_pieces(rules: Rules, contents: typed.Contents) -> bool:
    return not rules.hidden_zones.isdisjoint(contents.zone.type.choices)


def unchecked(expr: Expr) -> Expr:
    """Without the check that it is not nothing."""
    return expr.value if isinstance(expr, typed.Present) else expr


def is_fixed(expr: Expr) -> bool:
    """Whether its value is the same throughout a game."""
    return not expr.reads_state and not expr.free


# A term may be as large as all the cards' abilities together, and be used by each of them.
_OF_TERMS: WeakKeyDictionary[typed.Term, Reads] = WeakKeyDictionary()


def reads_of(rules: Rules, roots: Iterable[Expr]) -> Reads:
    return _reads_of(rules, roots, notes_terms=True)


def _reads_of(rules: Rules, roots: Iterable[Expr], notes_terms: bool) -> Reads:
    """Only the outermost terms are noted, so that a long chain of them uses up no stack."""
    found, pending, entered = Reads(), list(roots), set[typed.Term]()
    for expr in pending:
        parts = list(expr.parts)
        match expr:
            case _ if is_fixed(expr):
                found.names_pieces |= expr.type.shape.kind == "piece"
                continue
            case typed.VariableValue():
                found.variables[expr.variable] = None
                found.zones |= expr.variable.each in ("piece", "zone")  # a move may change it
            case typed.Neighbour() | typed.TurnOrder() if rules.direction:
                found.variables[rules.direction] = None
            case typed.Count() | typed.Exists() if isinstance(expr.items, typed.Contents):
                found.zones, parts = True, [expr.items.zone]
            case typed.Contents():
                found.zones = True
                found.hidden_zones |= hides_pieces(rules, expr)
            case typed.ZoneOf():
                found.zones = found.holders = True
            case typed.Score() if not found.scores:
                found.scores = True
                parts += rules.scoring.worths
            case typed.TermCall() if expr.term not in entered:
                entered.add(expr.term)
                if notes_terms and expr.term not in _OF_TERMS:
                    _OF_TERMS[expr.term] = _reads_of(rules, [expr.term.body], notes_terms=False)
                if expr.term in _OF_TERMS:
                    found.add(_OF_TERMS[expr.term])
                else:
                    parts.append(expr.term.body)
        pending += parts
    return found
