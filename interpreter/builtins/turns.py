"""The steps that say who plays."""

from dataclasses import replace

from ..language.expressions import build
from ..language.expressions.check import check_as, is_out, still_in
from ..language.steps.actions import check_actions
from ..language.steps.clause import Clause
from ..language.steps.endings import pause_ending, test_for_the_end
from ..language.steps.phases import run_phase
from ..language.symbols.library import Key
from ..language.symbols.scope import Scope, use
from ..runtime.core.machine import Machine
from ..source.base.document import scalars
from ..typed.expressions import Constant, Exists, Expr, Local, Logic, TurnOrder, VariableValue
from ..typed.primitives import Operation
from ..typed.steps import (
    NO_MOVE,
    Assign,
    Block,
    Exit,
    For,
    If,
    Let,
    NextTurn,
    Rounds,
    Step,
    Together,
)
from ..typed.types import NUMBER, PLAYER, PLAYERS, TRUTH
from ..typed.walk import walk
from .asking import decision, named_player
from .declare import EXPRESSION, NAMES, SWITCH, step


def note_opener(machine: Machine, seat: int) -> None:
    if machine.opener is None:
        machine.opener = seat


@step(
    "turns",
    "the players take turns at a phase, an action, or a choice of actions.",
    NAMES,
    allows="from until skip together else",
    keys={
        "skip": Key("A player for whom this holds gets no turn.", EXPRESSION),
        "together": Key("Everyone chooses in secret; then all the moves are carried out.", SWITCH),
    },
    sentence=[
        "take turns at {turns}",
        ", once each{once}",
        ", all choosing at the same time in secret{together}",
        ", starting with {from}",
        ", until {until}",
        ", skipping a player if {skip}",
    ],
)
def turns(clause: Clause) -> list[Step]:
    steps: list[Step] = []
    span, player = clause.span, Local("player", PLAYER)
    first: Expr = Constant(span, PLAYER, 0)
    if clause.has("from"):
        first = named_player(clause, clause.value("from", PLAYER), steps)
        # Turns inside somebody's turn or action answer it, and do not say who starts the game.
        if not clause.scope.in_turn:
            steps.append(clause.perform(Operation(note_opener, work=1, has_events=False), first))
    scope = replace(clause.scope.bind("player", use(player, span)), in_turn=True)
    order = TurnOrder(span, PLAYERS, first)
    skip = check_as(scope, clause.node.entries["skip"], TRUTH) if clause.has("skip") else None
    if out := is_out(scope, use(player, span)):
        skip = Logic(span, TRUTH, "or", out, skip) if skip else out
    if clause.node.value("together"):
        return steps + _together(clause, scope, player, order, skip)
    body = _turn(clause, scope, use(player, span))
    body = [If(span, build.negate(skip), body, [])] if skip else body
    loop: Step = For(span, player, order, body)
    if clause.has("until"):
        until = check_as(scope, clause.node.entries["until"], TRUTH)
        if out:
            nobody_left = build.negate(Exists(span, TRUTH, still_in(scope, build.players(span))))
            until = Logic(span, TRUTH, "or", nobody_left, until)
        loop = Rounds(span, player, first, until, body)
    return [*steps, Block(span, ("turns",), [loop])]


def _turn(clause: Clause, scope: Scope, player: Expr) -> list[Step]:
    span, names = clause.span, scalars(clause.node.get("turns"))
    otherwise = clause.steps("else", scope) if clause.has("else") else None
    if len(names) != 1 or names[0].text.partition("(")[0] not in scope.catalog.phases:
        offered = check_actions(scope, names, clause.check_steps)
        asked = decision(scope, span, player, offered, otherwise) if offered else []
        return [Block(span, ("turn",), asked)]
    inner = replace(scope, asked=player, turn_has_else=otherwise is not None)
    body = run_phase(inner, names[0], clause.check_steps)
    if otherwise is not None:
        if not any(isinstance(node, Exit) and node.name == NO_MOVE for node in walk(body)):
            why = (
                f"as no 'ask' in '{names[0].text}' leaves this player without an 'else' of its own"
            )
            clause.warn_no_effect("else", why)
        body = [Block(span, (NO_MOVE,), [*body, Exit(span, "turn")]), *otherwise]
    return [Block(span, ("turn",), body)]


def _together(
    clause: Clause, scope: Scope, player: Local, order: Expr, skip: Expr | None
) -> list[Step]:
    if clause.has("until"):
        hint = "Put these turns inside an 'until' step."
        scope.fail("step-keys", "turns taken together go round only once", clause.span, hint)
    span, names = clause.span, scalars(clause.node.get("turns"))
    actions = [action for action, _ in check_actions(scope, names, clause.check_steps)]
    if any(action.arguments for action in actions):
        hint = "Set a variable before the turns, and let the action read that."
        scope.fail("arguments", "an action that is taken together has no brackets", span, hint)
    otherwise = clause.steps("else", scope) if clause.has("else") else None
    if not actions:
        return []
    # The game must not end before everyone's move is carried out.
    test = test_for_the_end(scope)
    turns = Together(span, player, order, skip, actions, otherwise)
    return [*test, *pause_ending(scope, span), turns, *pause_ending(scope, span, -1), *test]


@step("next_turn", "this player has the next turn.", sentence=["the next turn goes to {next_turn}"])
def next_turn(clause: Clause) -> list[Step]:
    player = Local("", PLAYER)
    named = Let(
        clause.span, player, clause.value("next_turn", PLAYER), openly=True, is_checked=True
    )
    return [named, NextTurn(clause.span, use(player, clause.span))]


@step(
    "direction",
    "change the way that turns go round.",
    {"enum": ["clockwise", "anticlockwise", "reverse"]},
    sentence=["the direction of play becomes: {direction}"],
)
def direction(clause: Clause) -> list[Step]:
    catalog, way = clause.scope.catalog, clause.node.text("direction")
    catalog.direction_changes = True
    current = VariableValue(clause.span, NUMBER, catalog.direction, None)
    new = clause.constant(1 if way == "clockwise" else -1)
    return [
        Assign(clause.span, current, build.minus(current, clause.span) if way == "reverse" else new)
    ]
