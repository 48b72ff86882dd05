"""Loads a game from its files, and starts it."""

import io
import os
import pickle
import random
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import count
from pathlib import Path

from .builtins import LIBRARY
from .language.checker import check_rules
from .language.sections.outdated import IN_PLACE_OF_A_TEXT, Outdated
from .language.sections.piece_settings import names_a_piece, set_pieces
from .language.symbols.options import choose_options
from .language.symbols.scope import Scope
from .lower.unit import Notes
from .program import Compilation, collector_paused
from .runtime.core.chance import Chance
from .runtime.core.machine import Program
from .runtime.knowledge.observer import Follower
from .runtime.knowledge.step_trace import StepTrace
from .runtime.state import State
from .source.base import limits
from .source.base.document import Atom, word
from .source.base.document import Mapping as Written
from .source.base.files import source_from_text
from .source.base.problems import Problem, Problems, RulesError, printable, refusal
from .source.formats.comments import with_headings_explained
from .source.formats.yaml_writer import write_yaml
from .source.variants.bisect_changes import at_culprits
from .source.variants.blame import all_at_author, at_author
from .source.variants.layers import Merged, Reference, merge_files, read_merged
from .typed.declarations import Face
from .typed.expressions import Expr
from .typed.rules import Rules

SAVE_FORMAT = 2
_SEEDS = random.SystemRandom()


@dataclass(eq=False, repr=False)
class Game:
    """A checked rule file with its variants and options. docs/python.md lists what is public."""

    merged: Merged
    rules: Rules
    options: dict[str, Atom]
    warnings: list[Problem]
    # The outermost one, in which further expressions can be checked.
    scope: Scope
    # What its programs note besides playing, for a StepTrace or for the trial games.
    notes: Notes = Notes.NOTHING
    # A scenario's expressions, for `State.probe`.
    probes: list[Expr] = field(default_factory=list)
    _programs: dict[int, Program] = field(default_factory=dict, init=False)

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def entries(self) -> dict[Face, Written]:
        """All that is written for each piece, for putting into words."""
        return self.scope.catalog.entries

    @property
    def save_format(self) -> int:
        """A game from a save of format 1 stays in it, if it would play differently in format 2."""
        return 1 if self.scope.catalog.needs_save_format_1 else SAVE_FORMAT

    @property
    def player_counts(self) -> range:
        return range(self.rules.seating.fewest, self.rules.seating.most + 1)

    @property
    def changed_options(self) -> dict[str, Atom]:
        declared = self.rules.options
        return {name: v for name, v in self.options.items() if v != declared[name].default}

    @property
    def settings(self) -> dict[str, Atom]:
        """All that `--set` changed: options, and pieces' attributes."""
        return self.changed_options | {s.name: s.value for s in self.merged.piece_settings}

    @property
    def strategies(self) -> list[str]:
        return [strategy.name for strategy in self.rules.strategies]

    def count_players(self, players: int | None) -> int:
        """The usual number of players, or the number asked for if the game allows it."""
        seating = self.rules.seating
        if players is None:
            return seating.usual
        if players not in self.player_counts:
            allowed = (
                f"{seating.fewest} to {seating.most}"
                if seating.fewest < seating.most
                else seating.most
            )
            message = f"{self.name} is for {allowed} players, not {players!r}"
            raise refusal("players", message, seating.place, "A variant can change 'players'.")
        return int(players)

    def program(self, players: int | None = None) -> Program:
        players = self.count_players(players)
        if players not in self._programs:
            self._programs[players] = self.compile(players).program
        return self._programs[players]

    def compile(self, players: int, optimise: bool = True) -> Compilation:
        locate = partial(at_author, merged=self.merged)
        with collector_paused():
            compiled = Compilation(
                self.rules, self.options, players, locate, self.probes, optimise, self.notes
            )
        compiled.program.layout.remake_program = lambda: (
            _unpack_program,
            (self._packed, players, optimise),
        )
        return compiled

    def start(self, players: int | None = None, seed: int | None = None) -> State:
        """A new game, played up to its first decision. A seed gives the same game anywhere."""
        program = self._programs.get(players or 0) or self.program(players)
        seed = new_seed() if seed is None else seed
        return State(program, seed, Chance(seed), program.layout.names)

    def start_watched(
        self,
        players: int,
        seed: int,
        chance: Chance,
        names: Sequence[str] = (),
        follower: Follower | None = None,
        step_trace: StepTrace | None = None,
    ) -> State:
        program = self.program(players)
        given = [" ".join(printable(name).split()) for name in names]
        usual = program.layout.names
        named = [
            given[seat] if seat < len(given) and given[seat] else usual[seat]
            for seat in range(len(usual))
        ]
        return State(program, seed, chance, _told_apart(named), True, follower, step_trace)

    @cached_property
    def text(self) -> str:
        """The merged rules as one file that needs no other.

        It cannot tell which file said what, so it holds only the descriptions that are still true.
        """
        document = self.outdated.left_out()
        summary = " ".join(self.outdated.summaries())
        if summary:
            document.put(word("about", document.place), word(summary, document.place))
        elif "about" in document.entries:
            document.drop("about")
        return write_yaml(document)

    @cached_property
    def outdated(self) -> Outdated:
        return Outdated(self.merged, self.scope.catalog, self.changed_options)

    def packed(self) -> bytes:
        """For `unpack_game`. The sources go too, so that errors keep their lines."""
        return self._packed

    @cached_property
    def _packed(self) -> bytes:
        pickler = pickle.Pickler(stream := io.BytesIO())
        # A worker may run on another system, which cannot make this one's kind of path.
        pickler.dispatch_table = {type(Path()): lambda path: (Path, (path.as_posix(),))}
        pickler.dump((self.merged, self.options))
        return stream.getvalue()

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


def _told_apart(names: list[str]) -> list[str]:
    """A second Ala is 'Ala 2'."""
    found: list[str] = []
    for name in names:
        taken = {other.casefold() for other in found}
        if name.casefold() in taken:
            taken |= {other.casefold() for other in names}
            name = next(f"{name} {n}" for n in count(2) if f"{name} {n}".casefold() not in taken)
        found.append(name)
    return found


def new_seed() -> int:
    return _SEEDS.randrange(10**9)


@collector_paused()
def load(
    game: Reference, variants: Iterable[Reference] = (), options: Mapping[str, object] | None = None
) -> Game:
    """Read a bundled game or a file, stack variants on it, and check it. Raises RulesError."""
    if isinstance(variants, str | os.PathLike):
        variants = [variants]
    of_pieces = {name: value for name, value in (options or {}).items() if names_a_piece(name)}
    options = {name: value for name, value in (options or {}).items() if name not in of_pieces}
    problems = Problems()
    try:
        merged = merge_files(game, variants, problems)
    except RulesError as error:
        raise RulesError(with_headings_explained(problems.together_with(error).problems)) from None
    try:
        checked = check_game(merged, options, problems)
    except RulesError as error:
        found = with_headings_explained(error.problems)
        if not any(problem.code == "limit" for problem in found):  # which must be refused quickly
            found = at_culprits(found, merged, partial(_errors_of, merged))
        raise RulesError(found) from None
    if not of_pieces:
        return checked
    set_pieces(merged, checked.rules, of_pieces)
    return check_game(merged, options, problems)


def _errors_of(merged: Merged) -> list[Problem]:
    problems = Problems()
    with suppress(RulesError):
        check_rules(merged, LIBRARY, problems)
    return problems.in_order()


def check_game(merged: Merged, options: Mapping[str, object], problems: Problems) -> Game:
    settings = Problems()
    try:
        rules, scope = check_rules(merged, LIBRARY, problems)
        chosen = choose_options(rules.options, options, settings)
    except RulesError as error:
        raise RulesError(all_at_author(problems.together_with(error).problems, merged)) from None
    # A bad setting is not the author's doing, so it stays at the option that it breaks.
    found = [*all_at_author(problems.in_order(), merged), *settings.in_order()]
    if problems.has_errors or settings.has_errors:
        raise RulesError(found)
    game = Game(merged, rules, chosen, found, scope)
    if merged.changes or game.settings:
        for face in (f for f, entry in game.entries.items() if entry.get("text") in game.outdated):
            face.text = IN_PLACE_OF_A_TEXT
        for text, prompts, pick in scope.catalog.prompts:
            if text in game.outdated:
                del prompts[pick]
    return game


@lru_cache(maxsize=4)
def unpack_game(packed: bytes) -> Game:
    merged, options = pickle.loads(packed)
    return check_game(merged, options, Problems())


@lru_cache(maxsize=8)
def _unpack_program(packed: bytes, players: int, optimise: bool) -> Program:
    return unpack_game(packed).compile(players, optimise).program


@collector_paused()
def load_text(
    text: str,
    options: Mapping[str, object],
    name: str = "the saved rules",
    save_format: int = SAVE_FORMAT,
) -> Game:
    """Load what `Game.text` gave."""
    problems = Problems()
    try:
        source = source_from_text(name, text, limits.SAVE_BYTES)
        merged = read_merged(source, problems, save_format)
    except RulesError as error:
        raise problems.together_with(error) from None
    return check_game(merged, options, problems)
