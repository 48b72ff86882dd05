"""Finds the actions that search a hidden zone, which their chooser has just been shown.

After `{reveal: rival.hand, to: player}`, a pick from `rival.hand` is no blind pick, so identical
pieces in it can be offered once. Where that is not certain, the pick is taken to be blind.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ..runtime.core.layout import Role
from ..typed import expressions as typed
from ..typed import steps
from ..typed.declarations import Variable
from ..typed.expressions import Expr, Local
from ..typed.rules import Rules
from ..typed.walk import Node, rewritten, walk
from .exposure import outline
from .reads import unchecked

Searched = dict[steps.Action, frozenset[str]]


class _Known(NamedTuple):
    """What the steps have done since they last changed anything."""

    # What each name and each action's argument stands for.
    values: Mapping[Local | Variable, Expr] = {}
    # The outlines of each zone that was revealed whole, and of the player who saw it. None is all.
    shown: tuple[tuple[object, object], ...] = ()

    def spelt_out(self, expr: Expr) -> Expr:
        def value(part: Expr) -> Expr | None:
            if isinstance(part, typed.Use | typed.VariableValue):
                return self.values.get(part.local if isinstance(part, typed.Use) else part.variable)
            return None if unchecked(part) is part else self.spelt_out(unchecked(part))

        return rewritten(expr, value)

    def naming(self, name: Local | Variable, value: Expr) -> "_Known":
        return self._replace(values={**self.values, name: self.spelt_out(value)})

    def showing(self, zone: Expr, seats: Expr, to_all: Expr) -> "_Known":
        seats = self.spelt_out(seats)
        viewer = outline(seats.item if isinstance(seats, typed.Single) else seats)
        is_open = isinstance(to_all, typed.Constant) and to_all.value is True
        seen = outline(self.spelt_out(zone)), None if is_open else viewer
        return self._replace(shown=(*self.shown, seen))

    def searched_by(self, action: steps.Action, player: Expr) -> frozenset[str]:
        """The names of the zones that it picks from only where the player has been shown them."""
        own, viewers = self.naming(action.player, player), (None, outline(self.spelt_out(player)))
        seen, unseen = set[str](), set[str]()
        for node in walk(pick.source for pick in action.picks):
            if isinstance(node, typed.Contents):
                zone = outline(own.spelt_out(node.zone))
                is_seen = any((zone, viewer) in self.shown for viewer in viewers)
                (seen if is_seen else unseen).update(map(str, node.zone.type.choices))
        return frozenset(seen - unseen)


def zones_searched(rules: Rules) -> Searched:
    """For each action, the names of the zones that it searches wherever it is offered."""
    searched: Searched = {}
    for procedure in walk([rules.play]):
        if isinstance(procedure, steps.Procedure):
            _follow(procedure.body, _Known(), searched)
    return searched


def _follow(body: list[steps.Step], known: _Known, searched: Searched) -> None:
    for node in body:
        match node:
            case steps.Let():
                known = known.naming(node.local, node.value)
            case steps.Assign() if (
                node.target.variable.role == Role.INTERNAL and not node.target.owner
            ):
                known = known.naming(node.target.variable, node.value)
            case steps.Perform(arguments=[typed.Contents() as whole, seats, to_all]) if (
                node.operation.reveals
            ):
                known = known.showing(whole.zone, seats, to_all)
            case _:
                if isinstance(node, steps.Ask | steps.Together):
                    _note(node, known, searched)
                is_a_loop = isinstance(node, steps.For | steps.While | steps.Rounds)
                for inner in _lists_of_steps(node):
                    _follow(inner, _Known() if is_a_loop else known, searched)
                if any(known) and any(map(_changes_something, walk([node]))):
                    known = _Known()


def _note(step: steps.Ask | steps.Together, known: _Known, searched: Searched) -> None:
    for action in step.actions:
        names: frozenset[str] = frozenset()
        if isinstance(step, steps.Ask) and known.shown:
            names = known.searched_by(action, step.player)
        searched[action] = searched.get(action, names) & names


def _lists_of_steps(step: steps.Step) -> list[list[steps.Step]]:
    """Each of them may run without the others."""
    if isinstance(step, steps.Switch):
        return [[case] for case in step.cases]
    fields = (getattr(step, name) for name in step.__match_args__)
    return [f for f in fields if isinstance(f, list) and f and isinstance(f[0], steps.Step)]


def _changes_something(node: Node) -> bool:
    if isinstance(node, steps.Perform):
        return node.operation.has_events and not node.operation.reveals
    return isinstance(node, steps.Assign)
