"""Starts a scenario's case, with the conditions that it expects."""

from dataclasses import dataclass

from ..language.expressions import build
from ..language.expressions.check import check_as, check_tree, parse_or_report
from ..language.symbols.scope import Scope
from ..lower.unit import Notes
from ..position import game_from, listed_outcomes
from ..runtime.core.chance import Script
from ..runtime.knowledge.step_trace import StepTrace
from ..source.base.document import Mapping, Scalar, scalars
from ..source.base.problems import Problems
from ..source.variants.layers import Merged
from ..typed.expressions import Expr
from ..typed.types import TRUTH

_COMPARISONS = ("is", "is_not", "order", "in", "not_in")


@dataclass
class Condition:
    """An expected condition. `probe` numbers it; the next probe is its left side, or itself."""

    written: Scalar
    probe: int
    left: Expr | None


class Position:
    def __init__(
        self, merged: Merged, case: Mapping, problems: Problems, trace: StepTrace | None = None
    ) -> None:
        given = case.section("given")
        game = game_from(merged, given, problems)
        game.notes = Notes.STEPS if trace else Notes.NOTHING
        self.conditions = [
            _condition(game.scope, written, game.probes)
            for written in scalars(case.section("expect").get("that"))
        ]
        problems.raise_errors()
        catalog = game.scope.catalog
        self.words = catalog.words
        self.actions = {name: action.body for name, action in catalog.actions.items()}
        seed, layout = given.value("seed", 0), game.program(game.players).layout
        chance = Script(seed, listed_outcomes(layout, case))
        self.state = game.start_watched(game.players, seed, chance, step_trace=trace)


def _condition(scope: Scope, written: Scalar, probes: list[Expr]) -> Condition:
    whole = check_as(scope, written, TRUTH)
    tree = parse_or_report(scope, written)
    left = check_tree(scope, written, tree.parts[0]) if tree and tree.kind in _COMPARISONS else None
    left = build.as_list(left) if left and build.is_many(left) else left
    probes += [whole, left or whole]
    return Condition(written, len(probes) - 2, left)
