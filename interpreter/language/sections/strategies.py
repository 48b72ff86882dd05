"""Checks the ways of playing that an author describes."""

from ...source.base.bundled import is_bundled
from ...source.base.document import Mapping, Node, Scalar, listed, scalars
from ...source.base.problems import Problems, suggest
from ...source.variants.layers import Merged
from ...typed.expressions import Use
from ...typed.rules import Preference, Strategy
from ...typed.span import Span
from ...typed.steps import Action
from ...typed.types import NUMBER, TRUTH
from ...typed.walk import walk
from ...words.text import listing
from ..expressions import build
from ..expressions.check import check_as
from ..symbols.scope import Scope, use
from ..symbols.values import check_name

BUILT_IN_SEATS = ("human", "random", "easy", "search", "expert")


def check_strategies(scope: Scope, merged: Merged) -> list[Strategy]:
    """After `play`, as that gives the actions' picks their types."""
    section, found = scope.catalog.document.section("strategies"), list[Strategy]()
    for key, written in list(section.sections()):
        lines = listed(written.get("prefer"))
        if not (merged.author_line and lines and is_bundled(lines[0].place)):
            found.append(_strategy(scope, key, written, False))
        elif inherited := _if_it_still_fits(scope, key, written):
            found.append(inherited)
        else:
            section.drop(key.text)  # so that a save, which holds these rules, opens
    own = [strategy for strategy in found if strategy.in_playouts and not strategy.is_inherited]
    for other in own[1:]:
        message = f"'{own[0].name}' is already the strategy for playouts"
        key = section.section(other.name).keys["in_playouts"]
        scope.fail("wrong-value", message, Span(key), "Give 'in_playouts: true' to only one.")
    return [
        _gives_way(section, s) if own and s.is_inherited and s.in_playouts else s for s in found
    ]


def _gives_way(section: Mapping, strategy: Strategy) -> Strategy:
    section.section(strategy.name).drop("in_playouts")
    return strategy._replace(in_playouts=False)


def _if_it_still_fits(scope: Scope, key: Scalar, written: Mapping) -> Strategy | None:
    """A variant need not mend a bundled game's strategy."""
    catalog = scope.catalog
    real, catalog.problems = catalog.problems, Problems()
    try:
        strategy = _strategy(scope, key, written, True)
        return None if catalog.problems.has_errors else strategy
    finally:
        catalog.problems = real


def _strategy(scope: Scope, key: Scalar, written: Mapping, is_inherited: bool) -> Strategy:
    check_name(key.text, key, scope.catalog.problems)
    if key.text in (*BUILT_IN_SEATS, "dummy"):
        message = f"'{key.text}' is already a kind of seat"
        scope.fail("bad-name", message, Span(key), "Choose another name.")
    if not (lines := listed(written.get("prefer"))) and not scope.catalog.problems.dropped:
        hint = "List under 'prefer' the moves that it likes, the best first."
        scope.fail("missing-key", f"'{key.text}' prefers nothing", Span(key), hint)
    preferences = [
        preference
        for number, line in enumerate(lines)
        for preference in _preferences(scope, number, line)
    ]
    _warn_of_shadowed(scope, preferences)
    in_playouts = written.value("in_playouts", False)
    return Strategy(key.text, preferences, in_playouts, is_inherited, Span(key))


def _preferences(scope: Scope, number: int, line: Node) -> list[Preference]:
    written = line if isinstance(line, Mapping) else Mapping(line.place)
    names = scalars(written.get("action") if written is line else line)
    if not names and not scope.catalog.problems.dropped:
        hint = "Write it as in '{action: buy, highest: card.cost}'."
        scope.catalog.problems.error("missing-key", "this names no 'action'", line.place, hint)
    if written.get("highest") and written.get("lowest"):
        hint = "Use one of them. To settle ties, add a small part of the other to it."
        message = "this has both 'highest' and 'lowest'"
        scope.fail("wrong-value", message, Span(written.keys["lowest"]), hint)
    actions = [(name, _action(scope, name)) for name in names]
    found = [_preference(scope, number, name, act, written) for name, act in actions if act]
    key = written.keys.get("highest") or written.keys.get("lowest")
    if key and found and not scope.catalog.problems.has_errors and not any(map(_ranks, found)):
        message = f"this is the same for every move, so '{key.text}' decides nothing"
        picks = listing([f"'{pick.local.name}'" for one in found for pick in one.action.picks])
        hint = f"Rank the moves by what the action picks, which is {picks}."
        if not any(one.action.picks for one in found):
            hint = "The action has just one move. Remove this, or make it an 'if'."
        scope.catalog.problems.warn("no-effect", message, key.place, hint)
    return found


def _ranks(preference: Preference) -> bool:
    picks = [pick.local for pick in preference.action.picks]
    nodes = walk([preference.worth] if preference.worth else [])
    return any(isinstance(node, Use) and node.local in picks for node in nodes)


def _preference(
    scope: Scope, number: int, name: Scalar, action: Action, written: Mapping
) -> Preference:
    span = Span(name)
    scope = scope.bind("player", use(action.player, span))
    for argument in action.arguments:
        scope = scope.bind(argument.variable.name, argument)
    for pick in action.picks:
        scope = scope.bind(pick.local.name, use(pick.local, span))
    condition = check_as(scope, node, TRUTH) if (node := written.get("if")) else None
    worth = check_as(scope, node, NUMBER) if (node := written.get("highest")) else None
    if node := written.get("lowest"):
        worth = build.minus(check_as(scope, node, NUMBER), span)
    return Preference(number, action, condition, worth, span)


def _action(scope: Scope, name: Scalar) -> Action | None:
    catalog = scope.catalog
    offered = {action.name for action in (*catalog.action_instances.values(), *catalog.passes)}
    uses = [action for action in catalog.action_instances.values() if action.name == name.text]
    if name.text == "pass" and not uses:
        uses = catalog.passes
    if not uses:
        if name.text in catalog.actions and not catalog.problems.has_errors:
            hint = "Offer it in a step, or remove this line."
            scope.fail("unknown-name", f"play never offers '{name.text}'", Span(name), hint)
        elif name.text not in {*catalog.actions, *catalog.removed_steps}:
            hint = suggest(name.text, sorted(offered))
            scope.fail_unknown(name.text, f"there is no action '{name.text}'", Span(name), hint)
        return None
    if len({tuple((p.local.name, p.local.type.shape) for p in a.picks) for a in uses}) > 1:
        message = f"'{name.text}' picks different things at different points of the game"
        scope.fail("wrong-type", message, Span(name), "Give each of those its own name.")
    return uses[0]


def _warn_of_shadowed(scope: Scope, preferences: list[Preference]) -> None:
    always: set[str] = set()
    for preference in preferences:
        if (name := preference.action.name) in always:
            message = f"an earlier line takes every '{name}', so this one never applies"
            hint = "Put this line above that one, or give that one an 'if'."
            scope.catalog.problems.warn("unreachable", message, preference.span.place, hint)
        if preference.condition is None:
            always.add(name)
