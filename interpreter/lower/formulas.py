"""Says what a simple step under a secret does to hidden variables, as an expression for each.

With that a resample can work them out for a way that the real game did not go.
"""

from ..typed import steps
from ..typed.declarations import Variable
from ..typed.expressions import Conditional, Constant, Equal, Expr, Local, Use, VariableValue
from ..typed.types import PLAYER, TRUTH
from .inference import NOTHING, SECRET
from .reads import reads_of
from .unit import Unit

Formulas = list[tuple[VariableValue, Expr]]


def formulas_of(unit: Unit, step: steps.Step) -> Formulas:
    if isinstance(step, steps.Assign) and step.target.owner:
        return _of_a_secret_owner(unit, step, step.target.owner)
    return _of_a_choice(unit, step) if isinstance(step, steps.If) else []


def _of_a_secret_owner(unit: Unit, step: steps.Assign, owner: Expr) -> Formulas:
    found: Formulas = []
    span, kind = step.span, step.target.type
    for seat in range(unit.tables.seats):
        player = Constant(span, PLAYER, seat)
        target = VariableValue(span, kind, step.target.variable, player)
        found.append(
            (target, Conditional(span, kind, Equal(span, TRUTH, owner, player), step.value, target))
        )
    return found


def _of_a_choice(unit: Unit, step: steps.If) -> Formulas:
    """Each side must only set variables, each once, and none from another that it sets."""
    targets: dict[Variable, VariableValue] = {}
    sides: list[dict[Variable, Expr]] = [{}, {}]
    for side, written in zip(sides, (step.then, step.otherwise), strict=True):
        for inner in written:
            if not isinstance(inner, steps.Assign) or not _is_plain(unit, inner.target):
                return []
            variable = inner.target.variable
            earlier = targets.setdefault(variable, inner.target)
            reads = reads_of(unit.rules, [inner.value]).variables
            if _owner(earlier) is not _owner(inner.target) or side.keys() & {variable, *reads}:
                return []
            side[variable] = inner.value
    return [
        (
            target,
            Conditional(
                step.span, target.type, step.condition, *(s.get(variable, target) for s in sides)
            ),
        )
        for variable, target in targets.items()
        if variable.is_hidden
    ]


def _owner(target: VariableValue) -> Local | None:
    return target.owner.local if isinstance(target.owner, Use) else None


def _is_plain(unit: Unit, target: VariableValue) -> bool:
    """Whether all can tell whose variable it is, without a fault."""
    if target.owner is None:
        return True
    return isinstance(target.owner, Use) and not unit.traits.of(target.owner) & (NOTHING | SECRET)
