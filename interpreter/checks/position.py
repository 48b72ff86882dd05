"""Sets up the position that a scenario's case is `given`."""

from dataclasses import dataclass, replace
from typing import Any

from ..builtins import LIBRARY
from ..game import Game
from ..language import build
from ..language.checker import check_rules
from ..language.exits import check_exits
from ..language.expressions import check_as, check_tree, parse_or_report
from ..language.options import choose_options
from ..language.scope import Scope
from ..language.steps import check_each_step, check_steps
from ..program import Compilation
from ..runtime.chance import Script
from ..runtime.layout import Layout
from ..runtime.machine import Program
from ..runtime.state import State
from ..source.document import (
    Atom,
    Mapping,
    Node,
    Scalar,
    listed,
    plain,
    scalars,
    spelling_key,
    word,
)
from ..source.layers import Merged
from ..source.problems import Problems, RulesError, refusal, suggest
from ..typed.expressions import Constant, Expr
from ..typed.rules import Rules
from ..typed.span import Span
from ..typed.steps import NEXT_TURN, Block, Procedure, Step
from ..typed.types import PLAYER, TRUTH

_COMPARISONS = ("is", "is_not", "order", "in", "not_in")


@dataclass
class Condition:
    """An expected condition. `probe` numbers it; the next probe is its left side, or itself."""

    written: Scalar
    probe: int
    left: Expr | None


class Position:
    def __init__(self, merged: Merged, case: Mapping, problems: Problems) -> None:
        given = case.section("given")
        rules, scope = check_rules(merged, LIBRARY, problems)
        problems.raise_errors()
        players, options = self._table(merged, rules, given)
        span = Span(word("", case.place))
        for seat in range(max(players, rules.seating.dummies_up_to)):
            scope = scope.bind(f"p{seat + 1}", Constant(span, PLAYER, seat))
        if player := given.get("player"):
            scope = scope.bind("player", check_as(scope, player, PLAYER))
        play = Procedure("play", [], None, _steps(scope, given, rules, span))
        check_exits(scope, play)
        probes: list[Expr] = []
        self.conditions = [
            _condition(scope, written, probes)
            for written in scalars(case.section("expect").get("that"))
        ]
        problems.raise_errors()
        catalog = scope.catalog
        self.words = catalog.words
        self.actions = {name: action.body for name, action in catalog.actions.items()}
        direction = catalog.direction if catalog.direction_changes else None
        rules = replace(rules, play=play, direction=direction, hinted=list(catalog.hinted))
        program = Compilation(rules, options, players, probes=probes).program
        _lay_out(program, given.section("zones"))
        seed = given.value("seed", 0)
        outcomes = [{"roll": plain(face)} for face in listed(case.get("dice"))]
        outcomes += [_outcome(program.layout, node) for node in listed(case.get("chance"))]
        self.state = State(
            program, seed, Script(seed, outcomes), program.layout.names, watched=True
        )

    @staticmethod
    def _table(merged: Merged, rules: Rules, given: Mapping) -> tuple[int, dict[str, Atom]]:
        """The player count and options. An error in them is the scenario's, not the game's."""
        key, problems = "options", Problems()
        try:
            options = choose_options(rules.options, plain(given.section(key)), problems)
            problems.raise_errors()
            key = "players"
            return Game(merged, rules, options, []).count_players(given.value(key)), options
        except RulesError as error:
            place = given.entries[key].place
            raise RulesError(replace(problem, place=place) for problem in error.problems) from None


def _steps(scope: Scope, given: Mapping, rules: Rules, span: Span) -> list[Step]:
    steps: list[Step] = []
    if values := given.get("set"):
        setting = Mapping(values.place)
        setting.put(given.keys["set"], values)
        steps += check_steps(scope, setting)
    if given.get("play") is None:
        return steps + rules.play.body
    # A step that is run alone may end the turn or phase round it, which then ends that step.
    names = (*scope.catalog.phases, *scope.catalog.actions, "turn", "turns", "offer", NEXT_TURN)
    each = check_each_step(replace(scope, in_turn=True), given.get("play"))
    return [*steps, Block(span, ("game", "play"), [Block(span, names, one) for one in each])]


def _condition(scope: Scope, written: Scalar, probes: list[Expr]) -> Condition:
    whole = check_as(scope, written, TRUTH)
    tree = parse_or_report(scope, written)
    left = check_tree(scope, written, tree.parts[0]) if tree and tree.kind in _COMPARISONS else None
    left = build.as_list(left) if left and build.is_many(left) else left
    probes += [whole, left or whole]
    return Condition(written, len(probes) - 2, left)


def _outcome(layout: Layout, node: Node) -> dict[str, Any]:
    outcome: dict[str, Any] = plain(node)
    if isinstance(node, Mapping) and (listed_pieces := node.get("shuffle")):
        outcome["shuffle"] = [_piece_key(layout, name) for name in scalars(listed_pieces)]
    return outcome


def _piece_key(layout: Layout, name: Scalar) -> str:
    piece = pieces_named(layout, name)[0]
    return name.text if name.text == layout.piece_key(piece) else layout.pieces[piece].name


def zone_named(layout: Layout, name: Scalar) -> int:
    keys = [zone.key for zone in layout.zones[:-1]]
    if name.text not in keys:
        message = f"there is no zone '{name.text}'"
        raise refusal("unknown-name", message, name.place, suggest(name.text, keys))
    return keys.index(name.text)


def pieces_named(layout: Layout, name: Scalar) -> list[int]:
    """Every piece called `name`, by name or label; or `name@2`, from the second seat's set."""
    found = list(layout.pieces_by_name.get(name.text, ()))
    if not found:
        label = spelling_key(name.text)
        found = [n for n, p in enumerate(layout.pieces) if spelling_key(p.label) == label]
    if len({layout.pieces[piece].name for piece in found}) != 1:
        hint = suggest(name.text, [piece.name for piece in layout.pieces])
        raise refusal("unknown-name", f"there is no piece '{name.text}'", name.place, hint)
    return found


def _lay_out(program: Program, zones: Mapping) -> None:
    """Each listed zone holds exactly its pieces. Whatever else lay there is set aside."""
    layout = program.layout
    contents: dict[int, list[int]] = {}
    placed: set[int] = set()
    for key, names in zones.items():
        zone = zone_named(layout, key)
        info, pieces = layout.zones[zone], contents.setdefault(zone, [])
        for name in scalars(names):
            free = [piece for piece in pieces_named(layout, name) if piece not in placed]
            if not free:
                message = f"there are not this many of '{name.text}'"
                raise refusal("wrong-value", message, name.place, "List each piece once.")
            pieces.append(min(free, key=lambda piece: layout.pieces[piece].owner != info.owner))
            placed.add(pieces[-1])
        if info.layout == "pile":
            pieces.reverse()
        elif info.layout == "hand":
            pieces.sort()
    aside: list[int] = []
    for zone, pieces in enumerate(program.zones):
        rest = [piece for piece in pieces if piece not in placed]
        aside += rest if zone in contents else []
        program.zones[zone] = contents.get(zone, rest)
    program.zones[-1] = aside
    for zone, pieces in enumerate(program.zones):
        for piece in pieces:
            program.at[piece] = zone
