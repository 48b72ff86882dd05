"""What a step that shows pieces to everyone lets the next steps read openly.

After `reveal: bottom(deck)`, anyone can work out `bottom(deck).suit`, until something is moved.
"""

from typing import Any, NamedTuple

from ..typed import expressions as typed
from ..typed import steps
from ..typed.declarations import Variable
from ..typed.expressions import Expr, Local, Term
from ..typed.rules import Rules
from ..typed.walk import Node, walk
from .reads import reads_of, unchecked

# The steps that move nothing, and ask nobody.
_STILL = (steps.Let, steps.Assign, steps.Say, steps.If, steps.For)


class Exposure(NamedTuple):
    """Expressions are given by their outlines. The default shows nothing."""

    pieces: object = None
    # Or all of these zones, of each of these players.
    zones: frozenset[str] = frozenset()
    players: object = None
    # The variables that said which.
    variables: frozenset[Variable] = frozenset()

    def outlasts(self, step: Node) -> bool:
        for node in walk([step], into_definitions=False):
            if isinstance(node, steps.Step) and not isinstance(node, _STILL):
                return False
            if isinstance(node, steps.Assign) and node.target.variable in self.variables:
                return False
        return True


NOTHING_EXPOSED = Exposure()


def exposure_of(rules: Rules, step: Node) -> Exposure:
    if not (isinstance(step, steps.Perform) and step.operation.shows):
        return NOTHING_EXPOSED
    shown, to_all = unchecked(step.arguments[0]), step.arguments[-1]
    if not (isinstance(to_all, typed.Constant) and to_all.value is True):
        return NOTHING_EXPOSED
    variables = frozenset(reads_of(rules, [shown]).variables)
    parts = list(map(_whole_zones, shown.lists if isinstance(shown, typed.Join) else [shown]))
    if None not in parts and len({players for _, players in filter(None, parts)}) == 1:
        zones, players = zip(*filter(None, parts), strict=True)
        return Exposure(None, frozenset(zones), players[0], variables)
    piece = unchecked(shown.item) if isinstance(shown, typed.Single) else shown
    return Exposure(outline(piece), variables=variables)


def _whole_zones(pieces: Expr) -> tuple[str, object] | None:
    """The zone and the players of an expression such as `contenders.hand`."""
    match pieces:
        case typed.FlatMap(
            body=typed.Contents(zone=typed.ZoneNamed(owner=typed.Use() as owner) as named)
        ):
            return (named.zone.name, outline(pieces.items)) if owner.local is pieces.local else None
    return None


def outline(part: Any, bound: tuple[Local, ...] = ()) -> object:
    """It is equal for two expressions that were written alike."""
    if isinstance(part, typed.Expression):
        if isinstance(part, typed.Bind | typed.Filter | typed.Map | typed.FlatMap):
            bound = (*bound, part.local)
        names: tuple[str, ...] = part.__match_args__
        return type(part), *(outline(getattr(part, name), bound) for name in names[2:])
    if isinstance(part, list):
        return tuple(outline(item, bound) for item in part)
    if isinstance(part, Term):
        return part.name, part.body.span
    return bound.index(part) if isinstance(part, Local) and part in bound else part
