"""A game that starts from what a scenario's case is `given`, and not from its own beginning."""

from collections.abc import Mapping as Given
from dataclasses import dataclass, replace
from typing import Any

from .builtins import LIBRARY
from .game import Game
from .language.checker import check_rules
from .language.expressions.check import check_as
from .language.steps.check import check_each_step, check_steps
from .language.steps.exits import check_exits
from .language.symbols.options import choose_options
from .language.symbols.scope import Scope
from .program import Compilation
from .runtime.core.layout import Layout
from .runtime.core.machine import Program
from .source.base.document import (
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
from .source.base.files import source_from_text
from .source.base.problems import Problems, RulesError, refusal, suggest
from .source.formats.schema import check_schema
from .source.formats.yaml_reader import read_yaml
from .source.formats.yaml_writer import write_yaml
from .source.variants.layers import Merged
from .typed.expressions import Constant
from .typed.rules import Rules
from .typed.span import Span
from .typed.steps import NEXT_TURN, Block, Procedure, Step
from .typed.types import PLAYER

# The keys of `given` that change how the game starts. A save has the others anyway.
_OF_THE_START = ("zones", "set", "player", "play")


@dataclass(eq=False, repr=False, kw_only=True)
class GameFrom(Game):
    given: Mapping
    players: int

    def compile(self, players: int, optimise: bool = True) -> Compilation:
        compiled = super().compile(players, optimise)
        _lay_out(compiled.program, self.given.section("zones"))
        return compiled

    @property
    def start_keys(self) -> Mapping:
        start = Mapping(self.given.place)
        for key, node in self.given.items():
            if key.text in _OF_THE_START:
                start.put(key, node)
        return start


def game_from(
    merged: Merged, given: Mapping, problems: Problems, settings: Given[str, object] = {}
) -> GameFrom:
    """Its scope knows the seats as p1, p2 and so on. `settings` win over the given options."""
    rules, scope = check_rules(merged, LIBRARY, problems)
    problems.raise_errors()
    players, options = _table(Game(merged, rules, {}, [], scope), given)
    options = choose_options(rules.options, options | dict(settings), problems)
    span = Span(word("", given.place))
    scope = with_seats(scope, max(players, rules.seating.dummies_up_to), span)
    if player := given.get("player"):
        scope = scope.bind("player", check_as(scope, player, PLAYER))
    play = Procedure("play", [], None, _steps(scope, given, rules, span))
    check_exits(scope, play)
    problems.raise_errors()
    catalog = scope.catalog
    direction = catalog.direction if catalog.direction_changes else None
    rules = replace(rules, play=play, direction=direction, hinted=list(catalog.hinted))
    return GameFrom(merged, rules, options, [], scope, given=given, players=players)


def with_seats(scope: Scope, seats: int, span: Span) -> Scope:
    for seat in range(seats):
        scope = scope.bind(f"p{seat + 1}", Constant(span, PLAYER, seat))
    return scope


def start_text(game: Game) -> str:
    """For a save: how the game was started, or nothing if that was the usual way."""
    start = game.start_keys if isinstance(game, GameFrom) else None
    return write_yaml(start) if start and start.entries else ""


def started_as(game: Game, text: str, players: int, name: str) -> GameFrom:
    """The opposite of `start_text`."""
    problems = Problems()
    given = read_yaml(source_from_text(name, text), problems)
    given.put(word("players", given.place), Scalar(given.place, players, str(players)))
    check_schema(given, "scenario#/definitions/given", problems)
    problems.raise_errors()
    return game_from(game.merged, given, problems, game.options)


def _table(game: Game, given: Mapping) -> tuple[int, dict[str, Atom]]:
    """The player count and options. An error in them is the scenario's, not the game's."""
    key, problems = "options", Problems()
    try:
        options = choose_options(game.rules.options, plain(given.section(key)), problems)
        problems.raise_errors()
        key = "players"
        return game.count_players(given.value(key)), options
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


def listed_outcomes(layout: Layout, case: Mapping) -> list[dict[str, Any]]:
    rolls = [{"roll": plain(face)} for face in listed(case.get("dice"))]
    return rolls + [_outcome(layout, node) for node in listed(case.get("chance"))]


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
        before = [piece.former_label or piece.label for piece in layout.pieces]
        for labels in (before, layout.labels):
            found = found or [n for n, own in enumerate(labels) if spelling_key(own) == label]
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
