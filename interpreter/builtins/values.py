"""The steps that change variables, award points and tell the players something."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..language.expressions import build
from ..language.expressions.check import check, check_stretch
from ..language.expressions.terms import written_out
from ..language.steps.clause import Clause
from ..language.steps.endings import test_for_the_end
from ..language.steps.prompts import check_message
from ..language.symbols.scope import Scope, use
from ..language.syntax import parse
from ..runtime.core import events
from ..runtime.core.layout import Role
from ..runtime.core.machine import Machine
from ..runtime.core.numbers import Number, bounded
from ..source.base.document import Scalar, scalars
from ..source.base.problems import suggest
from ..typed import expressions as typed
from ..typed.declarations import Variable
from ..typed.expressions import Expr, Local, VariableValue
from ..typed.primitives import Operation
from ..typed.span import Span
from ..typed.steps import Assign, For, If, Let, Say, Step
from ..typed.types import NUMBER, PIECES, PLAYER, PLAYERS, TRUTH, UNKNOWN, Atom, Type, list_of
from .declare import EXPRESSIONS_BY_NAME, NAME, NAMES, step

_FOR_ONE = "For one player, write {set: {NAME: VALUE}}."


def _change(
    clause: Clause, key: Scalar, value: Expr, new: Callable[[Expr, Expr], Expr]
) -> list[Step]:
    """Change the variable that `key` names, which may be that of each of several players."""
    whole = written_out(check_stretch(clause.scope, key))
    target = written_out(whole.body) if isinstance(whole, typed.Map | typed.FlatMap) else whole
    if not isinstance(target, VariableValue):
        if target.type != UNKNOWN:
            hint = "Only what is declared under 'variables' can change. Pieces move with 'move'."
            if key.text.rpartition(".")[2] in clause.scope.catalog.attributes:
                hint = (
                    "What is printed stays, but a piece's 'gives' can change what rules read. "
                    "Or keep the change in a variable of another name, with 'each: piece', "
                    "and add that wherever the rules read this."
                )
            elif key.text in clause.scope.catalog.options:
                hint = f"An option cannot change in play. Set it with 'options: {{{key.text}: …}}'."
            clause.scope.fail("not-a-variable", f"'{key.text}' is not a variable", Span(key), hint)
        return []
    if target.variable.role not in ("", Role.FACE):
        hint = "Use 'attach' to change a host. What is given in brackets cannot change."
        clause.scope.fail("not-a-variable", f"'{key.text}' is not a variable", Span(key), hint)
        return []
    if not isinstance(whole, typed.Map | typed.FlatMap):
        return [clause.assign(target, new(target, value), clause.openly)]
    steps: list[Step] = []
    change = clause.assign(target, new(target, clause.let(value, steps)), clause.openly)
    return [*steps, For(clause.span, whole.local, whole.items, [change])]


@step(
    "set",
    "give variables new values.",
    EXPRESSIONS_BY_NAME,
    allows="openly",
    sentence=["{name} is now {value}"],
)
def set_(clause: Clause) -> list[Step]:
    steps: list[Step] = []
    for key, node in clause.node.section("set").items():
        steps += _change(clause, key, check(clause.scope, node), lambda _, value: value)
    return steps


@step(
    "add",
    "add to number or list variables.",
    EXPRESSIONS_BY_NAME,
    allows="openly",
    sentence=["add {value} to {name}"],
)
def add(clause: Clause) -> list[Step]:
    def total(target: Expr, value: Expr) -> Expr:
        if target.type.kind == "list":
            more = build.expect(clause.scope, value, target.type)
            return typed.Join(target.span, target.type, [target, more])
        left, right = (build.expect(clause.scope, side, NUMBER) for side in (target, value))
        return typed.Arithmetic(value.span, NUMBER, "+", left, right)

    steps: list[Step] = []
    for key, node in clause.node.section("add").items():
        steps += _change(clause, key, check(clause.scope, node), total)
    return steps


def _owners(clause: Clause, variable: Variable) -> Expr | None:
    span, players = clause.span, build.players(clause.span)
    if variable.each != "zone":
        return {"player": players, "piece": typed.PiecesOf(span, PIECES, "")}.get(variable.each)
    zone = clause.scope.catalog.zones[min(variable.zones or ())]

    def zones(owner: Expr | None) -> Expr:
        named = build.zone_named(zone, owner, span)
        return named if zone.count else typed.Single(span, list_of(named.type), named)

    return build.flattened(build.mapped(players, zones)) if zone.per_player else zones(None)


def _looped_player(scope: Scope) -> str:
    """The name that a loop round this step gives to each player, if there is one."""
    for name, value, _ in reversed(scope.bindings):
        if isinstance(value, typed.Use) and value.local in scope.catalog.loop_locals:
            return name if value.type == PLAYER else ""
    return ""


@step(
    "reset",
    "put these variables back to their start, for every player, piece or zone. In 'for: player', "
    "it is only for that player.",
    NAMES,
    sentence=["reset {reset}"],
)
def reset(clause: Clause) -> list[Step]:
    steps: list[Step] = []
    catalog, span = clause.scope.catalog, clause.span
    for name in scalars(clause.node.get("reset")):
        if (variable := catalog.variables.get(name.text)) is None:
            message = f"there is no variable '{name.text}'"
            hint = suggest(name.text, catalog.variables)
            hint = _FOR_ONE if "." in name.text else hint
            clause.scope.fail_unknown(name.text, message, Span(name), hint)
            continue
        catalog.readings.note_use(Span(name), "variables", name.text)
        catalog.readings.note_set(name, "variables", name.text)
        if variable.each:
            catalog.readings.note_owner(Span(name), Type(variable.each))
        current = clause.scope.player
        in_a_loop = isinstance(current, typed.Use) and current.local in catalog.loop_locals
        owners = _owners(clause, variable)
        if variable.per_player and not in_a_loop and (other := _looped_player(clause.scope)):
            message = f"this resets every player's '{name.text}', each time round the loop"
            hint = f"For just that player's, write {{set: {{{other}.{name.text}: VALUE}}}}."
            catalog.problems.warn("reset-all", message, name.place, hint)
        if current and variable.per_player and in_a_loop and not catalog.keeps_old_meaning():
            owners = build.as_list(current)
            catalog.resets_of_one.add(clause.node.place)
        local = Local("", owners.type.element if owners else PLAYER)
        target = VariableValue(Span(name), variable.type, variable, owners and use(local, span))
        catalog.readings.note_typed(name, parse(name), target)
        change = Assign(span, target, catalog.starts[variable])
        steps.append(For(span, local, owners, [change]) if owners else change)
    return steps


@step(
    "let",
    "name values for the steps that follow.",
    EXPRESSIONS_BY_NAME,
    allows="openly",
    sentence=["note {name}: {value}"],
)
def let(clause: Clause) -> list[Step]:
    steps: list[Step] = []
    for key, node in clause.node.section("let").items():
        value = check(clause.scope, node)
        local = clause.introduce(key, value.type)
        if value.type.kind == "zone":
            clause.scope.catalog.zone_lets.add(local)
            if isinstance(value, typed.ZoneNamed):
                # It is a list even to a phase or a term, until a step needs a place.
                pieces = build.as_list(use(local, Span(key)))
                clause.scope = clause.scope.bind(key.text, pieces, key)
        steps.append(Let(clause.span, local, value, clause.openly))
    return steps


def award(machine: Machine, points: Number, seats: Sequence[int], source: int) -> None:
    slots = machine.slots
    for seat in seats:
        slot = machine.layout.tally(seat, source)
        slots[slot] = bounded(slots[slot] + points)
        if machine.observer and points:
            machine.observer.notify(machine, events.Scored(seat, points, source))


@step(
    "score",
    "award this many points, under the source of points in 'as'.",
    needs="as",
    allows="to openly",
    sentence=["score {score}", " for {to}", ", under {as}"],
)
def score(clause: Clause) -> list[Step]:
    points, name = clause.scope.catalog.points, clause.name("as")
    sources = [key.text for key, _ in points.items()]
    amount = clause.value("score", NUMBER)
    if name.text in points.entries:
        clause.scope.catalog.readings.note_use(Span(name), "points", name.text)
    if clause.has("to"):
        receivers = clause.value("to", PLAYERS)
    else:
        receivers = build.as_list(clause.scope.current_player("'score'", clause.span))
    if name.text in points.removed() or not (source := _source(clause, name, sources)):
        return []
    operation = Operation(award, private=(2,), awards_points=True, works_on=1, is_foreseeable=True)
    is_kept = typed.Compare(clause.span, TRUTH, ">=", source, clause.constant(0))
    awarded: Step = replace(
        clause.perform(operation, amount, receivers, source), openly=clause.openly
    )
    awarded = awarded if name.text in sources else If(clause.span, is_kept, [awarded], [])
    return [awarded, *test_for_the_end(clause.scope)]


def _source(clause: Clause, name: Scalar, sources: list[str]) -> Expr | None:
    """Its number. A phase may be given one that a variant has removed, and that is -1."""
    scope, points = clause.scope, clause.scope.catalog.points
    if name.text in sources:
        scope.catalog.used.add(("points", name.text))
        return clause.constant(sources.index(name.text))
    given = check(scope, name) if scope.binding(name.text) else None
    if given and given.type == UNKNOWN:
        return None
    if given and given.type.kind == "word" and given.type.choices <= points.entries.keys():
        kept = [source for source in sources if source in given.type.choices]
        scope.catalog.used.update(("points", source) for source in kept)
        rows: list[tuple[Atom, Expr]] = [(s, clause.constant(sources.index(s))) for s in kept]
        return build.looked_up(given, rows, clause.constant(-1), NUMBER)
    hint = suggest(name.text, sources, "Add it under 'scoring:', 'points:'.")
    scope.fail_unknown(name.text, f"'{name.text}' is not a source of points", Span(name), hint)
    return None


@step(
    "say",
    "tell the players something. Expressions go in {braces}.",
    NAME,
    allows="to openly",
    sentence=["announce: {say}", " (only to {to})"],
)
def say(clause: Clause) -> list[Step]:
    texts, values = check_message(clause.scope, clause.name("say"))
    if clause.openly and not values:
        clause.warn_no_effect("openly", "as this message has nothing in {braces}")
    audience = build.present(clause.value("to", PLAYERS)) if clause.has("to") else None
    return [Say(clause.span, texts, values, audience, clause.openly)]
