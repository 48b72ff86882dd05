"""Finds the zones in which the rules can tell identical pieces apart by where they lie.

In a row of chili, soy and chili, it matters which chili is taken if some rule reads `first(row)`.
If no rule reads the row's order, the two are the same choice.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from ..typed import expressions as typed
from ..typed import steps
from ..typed.expressions import Expr
from ..typed.primitives import WITHOUT
from ..typed.rules import Rules
from ..typed.walk import Node, walk


def zones_read_in_order(rules: Rules) -> frozenset[str]:
    """Follows each list whose order is read back to the zones that it may have that order from."""
    outside = [*rules.scoring.expressions, *(shown.value for shown in rules.shown)]
    sources = _sources(list(walk([rules.play, *outside])))
    nodes = walk([*_from_the_first_decision(rules.play.body), *outside])
    pending: list[Hashable] = [read for node in nodes for read in _read_in_order(node)]
    seen = set(pending)
    for item in pending:
        behind = _order_of(item) if isinstance(item, typed.Expression) else sources[item]
        new = [found for found in behind if found not in seen]
        pending += new
        seen.update(new)
    return frozenset(z.name for z in rules.zones if z.name in seen and z.layout in ("row", "pile"))


def _from_the_first_decision(body: list[steps.Step]) -> list[steps.Step]:
    """What is read while the table is set cannot rest on any choice."""
    for index, step in enumerate(body):
        if any(isinstance(node, steps.Ask | steps.Together) for node in walk([step])):
            inner = _from_the_first_decision(step.body) if isinstance(step, steps.Block) else [step]
            return [*inner, *body[index + 1 :]]
    return []


def shuffled_by(nodes: Iterable[Node]) -> set[Hashable]:
    """The names of the zones that these steps may shuffle."""
    shuffles = (n for n in nodes if isinstance(n, steps.Perform) and n.operation.shuffles)
    return {name for step in shuffles for name in step.arguments[0].type.choices}


def _read_in_order(node: Node) -> Iterable[Hashable]:
    """Lists, and the names of zones."""
    match node:
        case typed.Apply() if node.primitive.by_place:
            return node.arguments
        case steps.Perform() if node.operation.draws_from is not None:
            return node.arguments[node.operation.draws_from].type.choices
        case steps.For() if node.items.type.shape.kind == "piece":
            # Moving or scoring each comes to the same in any order, but these steps need not.
            in_order = (steps.Assign, steps.Ask, steps.Exit, steps.Switch)
            return [node.items] if any(isinstance(n, in_order) for n in walk(node.body)) else []
    return []


def _order_of(expr: typed.Expression) -> Iterator[Hashable]:
    """What a list takes its order from: other lists, names for lists, and the names of zones."""
    match expr:
        case _ if expr.type.kind != "list":
            return
        case typed.Contents():
            yield from expr.zone.type.choices
        case typed.Use():
            yield expr.local
        case typed.VariableValue():
            yield expr.variable
        case typed.TermCall():
            yield expr.term.body
        case typed.Apply():
            yield from expr.arguments[:1] if _keeps_order(expr) else ()
        case _:
            yield from expr.parts


def _keeps_order(call: typed.Apply) -> bool:
    return call.primitive is WITHOUT or (call.primitive.shortens and not call.primitive.chooses)


def _sources(nodes: list[Node]) -> defaultdict[Hashable, list[Expr]]:
    """The values that each local name and variable is given, and that are moved to each zone."""
    found: defaultdict[Hashable, list[Expr]] = defaultdict(list)
    shuffled = shuffled_by(nodes)
    for node in nodes:
        given: Iterable[tuple[Hashable, Expr]] = ()
        match node:
            case steps.Let() | typed.Bind():
                given = [(node.local, node.value)]
            case steps.For() | typed.Filter() | typed.Map() | typed.FlatMap():
                given = [(node.local, node.items)]
            case steps.Assign():
                given = [(node.target.variable, node.value)]
            case steps.Run():
                given = zip(node.procedure.parameters, node.arguments, strict=True)
            case typed.TermCall():
                given = zip(node.term.parameters, node.arguments, strict=True)
            case steps.Perform(arguments=[pieces, target, *_]) if target.type.kind == "zone":
                given = [(name, pieces) for name in target.type.choices if name not in shuffled]
        for name, value in given:
            found[name].append(value)
    return found
