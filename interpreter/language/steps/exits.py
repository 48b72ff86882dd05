"""Finds what each `end` and `next_turn` belongs to, which may be in a procedure's callers."""

from typing import NamedTuple, assert_never

from ...source.base.problems import suggest
from ...typed import steps as typed
from ...typed.span import Span
from ...typed.steps import NEXT_TURN, NO_MOVE, Action, Procedure, Step
from ...typed.walk import callees_first
from ..symbols.scope import Scope

_DECISION = "a decision"


class _Escape(NamedTuple):
    span: Span
    # The names of the blocks that it has left so far, one of which may have been meant.
    passed: tuple[str, ...] = ()


_Escapes = dict[str, list[_Escape]]


def check_exits(scope: Scope, play: Procedure) -> None:
    """Gives each procedure its `escapes`, and reports those that nothing takes."""
    scope.catalog.check_those_waiting()
    procedures = [d for d in callees_first([play]) if isinstance(d, Procedure)]
    finder = _Finder(scope)
    changed = True
    while changed:
        changed = False
        for procedure in procedures:
            found = finder.steps(procedure.body)
            changed |= found.keys() != finder.of_procedure.get(procedure, {}).keys()
            finder.of_procedure[procedure] = found
            procedure.escapes = frozenset(found) - {_DECISION}
        changed &= any(procedure.recursive for procedure in procedures)
    for name, escapes in finder.of_procedure[play].items():
        finder.report(name, escapes)


class _Finder:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.of_procedure: dict[Procedure, _Escapes] = {}

    def report(self, name: str, escapes: list[_Escape]) -> None:
        for span, passed in escapes:
            if name == NEXT_TURN:
                hint = "It works inside turns that go round and round: {turns: …, until: …}."
                self.scope.fail("step-keys", "there is no next turn to give here", span, hint)
            elif name not in (_DECISION, NO_MOVE):
                message = f"this step is not inside a '{name}' that it could end"
                hint = suggest(name, [other for other in passed[::-1] if " " not in other])
                self.scope.fail_unknown(name, message, span, hint)

    def steps(self, steps: list[Step] | None) -> _Escapes:
        return _merged([self._step(step) for step in steps or ()])

    def _actions(self, actions: list[Action]) -> _Escapes:
        return _merged([self.of_procedure.get(action.procedure, {}) for action in actions])

    def _step(self, step: Step) -> _Escapes:
        match step:
            case typed.Exit():
                return {step.name: [_Escape(step.span)]}
            case typed.NextTurn():
                return {NEXT_TURN: [_Escape(step.span)]}
            case typed.Block():
                return self._block(step)
            case typed.If():
                return self.steps(step.then + step.otherwise)
            case typed.While() | typed.For():
                return self.steps(step.body)
            case typed.Rounds():
                return {k: v for k, v in self.steps(step.body).items() if k != NEXT_TURN}
            case typed.Switch():
                return self.steps(step.cases)
            case typed.Run():
                return self.of_procedure.get(step.procedure, {})
            case typed.Ask():
                asking = {_DECISION: [_Escape(step.span)]}
                return _merged([asking, self._actions(step.actions), self.steps(step.otherwise)])
            case typed.Together():
                return self._together(step)
            case typed.Let() | typed.Assign() | typed.Perform() | typed.Say():
                return {}
            case _:
                assert_never(step)

    def _block(self, block: typed.Block) -> _Escapes:
        found = self.steps(block.body)
        if "turns" in block.names and NEXT_TURN not in block.names:
            self.report(NEXT_TURN, found.pop(NEXT_TURN, []))
        return {
            name: [_Escape(span, (*passed, *block.names)[:24]) for span, passed in escapes]
            for name, escapes in found.items()
            if name not in block.names
        }

    def _together(self, step: typed.Together) -> _Escapes:
        """An action that left the turns midway would lose the other players' sealed moves."""
        found = _merged([self._actions(step.actions), self.steps(step.otherwise)])
        for span, _ in found.pop(_DECISION, []):
            message = "an action that is taken together cannot ask for another choice"
            self.scope.fail("step-keys", message, span, "Make it a pick, or ask after the turns.")
        self.report(NEXT_TURN, found.pop(NEXT_TURN, []))
        for name in sorted(found.keys() - {"game"}):
            message = f"an action that is taken together can end itself or the game, not '{name}'"
            hint = "Set a variable here, and test it after the turns."
            for span, _ in found.pop(name):
                self.scope.fail("step-keys", message, span, hint)
        return found | {_DECISION: [_Escape(step.span)]}


def _merged(parts: list[_Escapes]) -> _Escapes:
    """A few places are enough for each name, and more would make this slow."""
    found: _Escapes = {}
    for part in parts:
        for name, escapes in part.items():
            known = found.setdefault(name, [])
            spans = [escape.span for escape in known]
            known += [escape for escape in escapes if escape.span not in spans][: 5 - len(known)]
    return found
