"""The steps that decide what happens next: conditions, loops, turns and effects."""

from dataclasses import replace

from ..source.document import Node, Scalar, plain, scalars
from ..source.problems import suggest
from . import build
from .actions import CheckSteps, offers, with_rules
from .clause import Clause
from .expressions import check_as, check_tree, parse_or_report
from .model import (
    Ask,
    Assign,
    Block,
    Exit,
    Expr,
    For,
    If,
    Let,
    Local,
    Step,
    Unseal,
    Variable,
    While,
    walk_steps,
)
from .scope import Scope, unknown, use
from .syntax import Span
from .types import NUMBER, NUMBERS, PIECE, PLAYER, PLAYERS, TRUTH


def if_(step: Clause) -> list[Step]:
    return [If(step.span, step.value("if", TRUTH), step.steps("then"), step.steps("else"))]


def repeat(step: Clause) -> list[Step]:
    times = build.call(
        "numbers", NUMBERS, build.constant(1, step.span), step.value("repeat", NUMBER)
    )
    return [For(step.span, Local("", NUMBER), times, step.steps("do"))]


def while_(step: Clause) -> list[Step]:
    condition = step.value(step.verb, TRUTH)
    going_on = condition if step.verb == "while" else build.negate(condition)
    return [While(step.span, going_on, step.steps("do"))]


def for_(step: Clause) -> list[Step]:
    items = build.expect_many(step.scope, step.any_value("in"))
    local, inner = step.scope.introduce(step.name("for"), items.type.element)
    return [For(step.span, local, items, step.steps("do", inner))]


def end(step: Clause) -> list[Step]:
    name, exits = step.name("end"), step.scope.exits
    if name.text in exits:
        exits[name.text].used = True
        return [Exit(step.span, exits[name.text])]
    if "*" not in exits:
        message = f"this step is not inside a '{name.text}' that it could end"
        step.scope.fail_unknown(name.text, message, Span(name), suggest(name.text, exits))
    return []


def ask(step: Clause) -> list[Step]:
    who = (
        step.value("who", PLAYER)
        if step.has("who")
        else step.scope.current_player("'ask'", step.span)
    )
    player = Local("player", PLAYER)
    scope = step.scope.bind("player", use(player, step.span))
    choices = offers(scope, scalars(step.node.get("ask")), step.check_steps)
    otherwise = step.steps("else", scope) if step.has("else") else None
    if not choices:
        return [Let(step.span, player, who), *(otherwise or [])]
    return [Let(step.span, player, who), Ask(step.span, player, choices, otherwise)]


def turns(step: Clause) -> list[Step]:
    steps: list[Step] = []
    first = build.fixed(0, step.span, PLAYER)
    if step.has("from"):
        first = step.let(step.value("from", PLAYER), steps)
        # Turns inside somebody's turn or action answer it, and do not say who starts the game.
        outer = step.scope.exits
        if "turn" not in outer and not outer.keys() & step.scope.catalog.actions.keys():
            steps.append(step.effect("opens", first))
    player = Local("player", PLAYER)
    label, scope = step.scope.with_exit("turns")
    scope = replace(scope, player=use(player, step.span), next_turn=None)
    order = Expr("turn_order", PLAYERS, step.span, first)
    if step.node.value("together"):
        loop = _together(step, scope, player, order)
    elif step.has("until"):
        loop = _round_and_round(step, scope, player, first)
    else:
        loop = [For(step.span, player, order, _turn(step, scope, player))]
    return [*steps, Block(step.span, label, loop)]


def _unless_skipped(step: Clause, scope: Scope, body: list[Step]) -> list[Step]:
    if not step.has("skip"):
        return body
    return [If(step.span, build.negate(check_as(scope, step.node.entries["skip"], TRUTH)), body)]


def _turn(step: Clause, scope: Scope, player: Local) -> list[Step]:
    label, scope = scope.with_exit("turn")
    names = scalars(step.node.get("turns"))
    if len(names) == 1 and names[0].text.partition("(")[0] in scope.catalog.phases:
        body = run_phase(scope, names[0], step.check_steps)
    else:
        choices = offers(scope, names, step.check_steps)
        otherwise = step.steps("else", scope) if step.has("else") else None
        body = [Ask(step.span, player, choices, otherwise)] if choices else []
    return _unless_skipped(step, scope, [Block(step.span, label, body)])


def _round_and_round(step: Clause, scope: Scope, player: Local, first: Expr) -> list[Step]:
    span = step.span
    upcoming = Variable("", PLAYER)
    scope.catalog.variables[f"turn {len(scope.catalog.variables)}"] = upcoming
    register = Expr("variable", PLAYER, span, value=upcoming)
    finished = check_as(scope.bind("player", register), step.node.entries["until"], TRUTH)
    neighbour = Expr("next", PLAYER, span, use(player, span), build.constant(1, span))
    body: list[Step] = [
        Let(span, player, register),
        Assign(span, register, build.constant(None, span)),
        *_turn(step, replace(scope, next_turn=upcoming), player),
        Assign(span, register, Expr("otherwise", PLAYER, span, register, neighbour)),
    ]
    return [Assign(span, register, first), While(span, build.negate(finished), body)]


def _together(step: Clause, scope: Scope, player: Local, order: Expr) -> list[Step]:
    if step.has("until"):
        hint = "Put these turns inside an 'until' step."
        scope.fail("step-keys", "turns taken together go round only once", step.span, hint)
    # An action that left the turns midway would lose the other players' sealed moves.
    inner = replace(
        scope, exits={name: scope.exits[name] for name in scope.exits if name == "game"}
    )
    choices = offers(inner, scalars(step.node.get("turns")), step.check_steps)
    otherwise = step.steps("else", inner) if step.has("else") else None
    for inside in walk_steps([s for offer in choices for s in offer.body] + (otherwise or [])):
        if isinstance(inside, Ask):
            message = "an action that is taken together cannot ask for another choice"
            scope.fail("step-keys", message, inside.span, "Make it a pick, or ask after the turns.")
    if not choices:
        return []
    sealed = Ask(step.span, player, choices, otherwise, sealed=True)
    asking = For(step.span, player, order, _unless_skipped(step, scope, [sealed]))
    return [asking, Unseal(step.span, player, choices)]


def next_turn(step: Clause) -> list[Step]:
    player, upcoming = step.value("next_turn", PLAYER), step.scope.next_turn
    if upcoming is not None:
        return [Assign(step.span, Expr("variable", PLAYER, step.span, value=upcoming), player)]
    if "*" not in step.scope.exits:
        hint = "It works inside turns that go round and round: {turns: …, until: …}."
        step.scope.fail("step-keys", "there is no next turn to give here", step.span, hint)
    return []


def direction(step: Clause) -> list[Step]:
    catalog, way = step.scope.catalog, step.node.text("direction")
    catalog.direction_changes = True
    current = Expr("variable", NUMBER, step.span, value=catalog.direction)
    new = build.constant(1 if way == "clockwise" else -1, step.span)
    if way == "reverse":
        new = Expr("subtract", NUMBER, step.span, build.constant(0, step.span), current)
    return [Assign(step.span, current, new)]


def resolve(step: Clause) -> list[Step]:
    steps: list[Step] = []
    piece = step.let(step.value("resolve", PIECE), steps)
    catalog = step.scope.catalog
    catalog.used.add(("effects", ""))
    scope = step.scope.enter("a piece's effect", step.span)
    if scope is None:
        return []
    effects: dict[str, tuple[Node, list[str]]] = {}
    for face in catalog.faces:
        if face.effect is not None:
            key = f"{face.component.name} {plain(face.effect)}"
            effects.setdefault(key, (face.effect, []))[1].append(
                f"{face.component.name}.{face.name}"
            )
    identity = Expr("attribute", PIECE, step.span, piece, value="kind.name")
    for effect, names in effects.values():
        matches = Expr("in", TRUTH, step.span, identity, step.fixed(frozenset(names)))
        steps.append(If(step.span, matches, step.check_steps(scope.bind("it", piece), effect)))
    return steps


def run_phase(scope: Scope, written: Scalar, check_steps: CheckSteps) -> list[Step]:
    """A step that is a phase's name, with any arguments."""
    catalog, span = scope.catalog, Span(written)
    if written.text in catalog.actions:
        hint = (
            f"Write {{turns: {written.text}}} for every player, or {{ask: {written.text}}} for one."
        )
        scope.fail("unknown-name", f"'{written.text}' is an action, not a phase", span, hint)
        return []
    name = written.text.partition("(")[0].strip()
    if name not in catalog.phases:
        if name not in catalog.removed_steps:
            usual = "A step is a phase's name, or 'verb: …' with a colon and a space."
            scope.fail_unknown(
                name, f"there is no phase '{name}'", span, suggest(name, catalog.phases, usual)
            )
        return []
    phase = catalog.phases[name]
    catalog.used.add(("phases", name))
    tree, inner = parse_or_report(scope, written), scope.enter(name, span)
    if tree is None or inner is None:
        return []
    args = [check_tree(scope, written, part) for part in tree.parts]
    if len(args) != len(phase.parameters) or tree.kind not in ("name", "call"):
        message = f"'{name}' takes {len(phase.parameters)} in its brackets, not {len(args)}"
        scope.fail("arguments", message, span, f"Write {phase.key.text}.")
        args = [unknown(span)] * len(phase.parameters)
    steps: list[Step] = []
    for parameter, arg in zip(phase.parameters, args, strict=True):
        local = Local(parameter, arg.type)
        steps.append(Let(span, local, arg))
        inner = inner.bind(parameter, use(local, span))
    return steps + with_rules(inner, name, span, phase.body.get("do"), check_steps)
