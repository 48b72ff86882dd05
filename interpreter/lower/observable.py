"""Lists what a seat can observe, and lowers the author's terms that it can work out."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from ..runtime.core.layout import Role, Shape, StateInfo
from ..runtime.core.moves import Form
from ..runtime.core.observable import (
    KINDS,
    WORD,
    Observable,
    PickInSight,
    Readable,
    Relation,
    Trait,
    ZoneInSight,
)
from ..runtime.core.recall import FACE_BITS
from ..typed import expressions as typed
from ..typed.declarations import Variable, Zone, tags_of
from ..typed.expressions import Local, Term
from ..typed.rules import PointSource, Preference
from ..typed.steps import Action
from ..typed.types import PIECE, PIECES, PLAYER, Type
from . import ir
from .arithmetic import NUMBER
from .builder import Builder
from .expressions import Expressions
from .folding import Folder
from .previews import preview_procedure
from .publicity import Level, Publicity, sifted_zones
from .strategies import rating_procedure
from .unit import Analysis, Unit

# A game with more of these gives a learner only its first ones.
_MOST_TERMS, _MOST_RELATIONS, _MOST_STATES, _MOST_ATTRIBUTES, _MOST_GROUPS = 48, 8, 8, 16, 2
_LEVELS = {PIECE: Level.NAMED, PIECES: Level.KNOWN, PLAYER: Level.MYSELF}


class Observables:
    def __init__(self, analysis: Analysis, folder: Folder | None, forms: Sequence[Form]) -> None:
        self._analysis, self._folder, self._forms = analysis, folder, forms
        self._tables, self._rules = analysis.tables, analysis.tables.rules
        self._layout = analysis.tables.layout
        self._subjects: dict[Hashable, int] = {}

    @cached_property
    def _publicity(self) -> Publicity:
        return Publicity(self._rules, self._analysis.traits, self._analysis.definitions)

    @cached_property
    def _hand(self) -> Zone | None:
        """The first zone that each player alone sees into."""
        own = (z for z in self._rules.zones if z.per_player and z.seen_by == "owner")
        return next((zone for zone in own if not zone.count), None)

    @cached_property
    def _terms(self) -> list[Term]:
        """Those of the game, the seat, its hand or one piece, that give a number or a truth."""
        found: dict[Hashable, Term] = {}
        for term in (d for d in self._analysis.definitions if isinstance(d, Term)):
            types = [parameter.type for parameter in term.parameters]
            is_of_pieces = types == [PIECE] or (types == [PIECES] and self._hand)
            is_of_game = term.reads_state and types in ([], [PLAYER])
            if (is_of_pieces or is_of_game) and term.type.kind in ("number", "truth"):
                levels = [_LEVELS[kind] for kind in [*types, PLAYER]]
                if self._publicity.of_term(term, levels):
                    found.setdefault((term.name, term.body.span, *types), term)
        return list(found.values())[:_MOST_TERMS]

    def lower_terms(self) -> list[ir.Procedure]:
        """Those behind `term_of`, `advice_on` and `preview`, and then any that they call.

        The worths of the sources of points are numbered after the terms.
        """
        unit, span = Unit(self._analysis, self._folder), self._rules.play_span
        number, locals_ = (
            ir.Register("term", NUMBER),
            [Local("seat", PLAYER), Local("piece", PIECE)],
        )
        registers = list(map(unit.register, locals_))
        seat, piece = (typed.Use(span, local.type, local) for local in locals_)

        by_type: dict[Type, typed.Expr] = {PLAYER: seat, PIECE: piece}
        if hand := self._hand:
            named = typed.ZoneNamed(span, Type("zone", choices=frozenset([hand.name])), hand, seat)
            by_type[PIECES] = typed.Contents(span, PIECES, named)

        @contextmanager
        def case(builder: Builder, index: int) -> Iterator[None]:
            """Each pays for itself alone, as a learner leaves out those that cost too much."""
            is_asked = ir.Binary("==", number, ir.Const(index))
            with builder.when(is_asked) as choice, builder.branch(choice.then, span, 0):
                yield

        def fill(builder: Builder) -> None:
            for index, term in enumerate(self._terms):
                given = [by_type[parameter.type] for parameter in term.parameters]
                call = typed.TermCall(span, term.type, term, given, seat if term.player else None)
                lower = Expressions(unit, builder)
                lower.values.update(zip(locals_, registers, strict=True))
                with case(builder, index):
                    builder.emit(ir.Return(lower(call)))
            for index, source in enumerate(self._sources, len(self._terms)):
                lower = Expressions(unit, builder)
                lower.values[self._rules.scoring.player] = registers[0]
                with case(builder, index):
                    builder.emit(ir.Return(lower(source.worth) if source.worth else ir.NOTHING))
            builder.emit(ir.Return(ir.NOTHING))

        def declare() -> ir.Procedure:
            return ir.Procedure("terms", [number, *registers], framed=False)

        unit.procedure("terms", declare, span, fill)
        rating_procedure(unit, [self._advice])
        actions = {form.number: self._actions[form.action, form.span] for form in self._forms}
        previewed = {
            form: alike[0]
            for form, alike in actions.items()
            if len(alike) == 1 or (alike and not alike[0].arguments)
        }
        preview_procedure(unit, self._publicity, previewed)
        return unit.new_procedures()

    @cached_property
    def _advice(self) -> list[Preference]:
        """The lines of the strategy for playouts that read only what their player knows."""
        found, publicity = [], self._publicity
        for line in (p for s in self._rules.strategies if s.in_playouts for p in s.preferences):
            levels = {line.action.player: Level.MYSELF}
            for pick in line.action.picks:
                levels[pick.local] = publicity.of_pick(pick, levels)
            if all(publicity.level(part, levels) for part in (line.condition, line.worth) if part):
                found.append(line)
        return found

    def find(self) -> Observable:
        layout, seats = self._layout, range(self._layout.seats)
        pieces = list({face: piece for piece, face in enumerate(layout.face_numbers)}.values())
        sifted, backs = (
            sifted_zones(self._rules, self._analysis.definitions),
            list(layout.pieces_by_back),
        )
        named = defaultdict(list)
        for number, zone in enumerate(layout.zones):
            named[zone.name].append(number)
        return Observable(
            zones=list(map(self._zones, seats)),
            variables=list(map(self._variables, seats)),
            relations=list(map(self._relations, seats)),
            picks=list(map(self._picks, self._forms)),
            piece_states=self._states(layout.piece_states),
            zone_states=self._states(layout.zone_states),
            sources=list(map(self._rules.scoring.sources.index, self._sources)),
            terms=[PIECE in [p.type for p in term.parameters] for term in self._terms],
            has_advice=bool(self._advice),
            pieces=pieces,
            groups=self._groups(),
            copies=list(Counter(layout.face_numbers).values()),
            traits=self._traits(pieces),
            suits=self._suits(pieces),
            sizes=self._sizes(),
            owners=[-1 if piece.owner is None else piece.owner for piece in layout.pieces],
            backs=[backs.index(piece.back) for piece in layout.pieces],
            values=self._nameable_values(),
            hinted=[mask for texts in layout.hinted.values() for mask in self._masks(texts)],
            namesakes=[named[zone.name] for zone in layout.zones],
            is_sifted=[
                z.name in sifted or held
                for z, held in zip(layout.zones, layout.is_held, strict=True)
            ],
        )

    def _subject(self, *name: Hashable) -> int:
        return self._subjects.setdefault(name, len(self._subjects))

    def _whose(self, owner: int | None, seat: int) -> int:
        return 0 if owner is None else 1 + (owner - seat) % self._layout.seats

    def _readable(self, slot: int, subject: int, whose: int, shape: Shape) -> Readable:
        return Readable(slot, subject, whose, KINDS.get(shape.kind, WORD), shape.depth)

    def _zones(self, seat: int) -> list[ZoneInSight]:
        return [
            ZoneInSight(
                self._subject("zone", zone.name),
                self._whose(zone.owner, seat),
                bool(zone.sees >> seat & 1),
                zone.layout == "pile",
                zone.layout == "grid",
            )
            for zone in self._layout.zones
        ]

    def _slots(self, variable: Variable, seat: int) -> list[tuple[int, int]]:
        """Those that the seat may read, each with whose it is."""
        if variable.each not in ("", "player") or variable.role:
            return []
        first, seats = self._tables.first_slot[variable], self._layout.seats
        if self._publicity.is_public(variable):
            owners = range(seats) if variable.per_player else ()
            return [(first + (seat + step) % seats, 1 + step) for step in owners] or [(first, 0)]
        is_own = variable.per_player and variable.seen_by == "owner"
        return [(first + seat, 1)] if is_own and variable.type.shape.kind != "piece" else []

    def _variables(self, seat: int) -> list[Readable]:
        found = [
            self._readable(
                slot, self._subject("variable", variable.name), whose, variable.type.shape
            )
            for variable in self._rules.variables
            for slot, whose in self._slots(variable, seat)
        ]
        if (direction := self._rules.direction) and self._publicity.is_public(direction):
            slot = self._tables.first_slot[direction]
            found.append(self._readable(slot, self._subject("direction"), 0, Shape("number")))
        return found

    @cached_property
    def _actions(self) -> dict[tuple[str, Any], list[Action]]:
        """An action that takes arguments is checked once for each list of their types."""
        found = defaultdict(list)
        for action in (d for d in self._analysis.definitions if isinstance(d, Action)):
            found[action.name, action.span].append(action)
        return found

    def _picks(self, form: Form) -> list[PickInSight]:
        found, actions = [], self._actions[form.action, form.span]
        for index, shape in enumerate(form.shapes):
            picks = [action.picks[index] for action in actions]
            is_whole = all(
                isinstance(pick.source, typed.Contents) and not pick.where for pick in picks
            )
            subject, kind = self._subject("pick", form.number, index), KINDS.get(shape.kind, WORD)
            found.append(
                PickInSight(index + 1, subject, kind, shape.depth, is_whole and bool(picks))
            )
        return found

    def _states(self, states: list[StateInfo]) -> list[Readable]:
        public = {
            self._tables.first_slot[v]
            for v in self._rules.variables
            if self._publicity.is_public(v)
        }
        return [
            self._readable(state.first, self._subject("state", state.first), 0, state.shape)
            for state in states
            if state.first in public
            and (state.role == Role.FACE or not (state.quiet or state.role))
        ][:_MOST_STATES]

    @cached_property
    def _sources(self) -> list[PointSource]:
        return [
            source
            for number, source in enumerate(self._rules.scoring.sources)
            if self._layout.sources[number][1]
            and (not source.worth or self._publicity.level(source.worth, {}))
        ]

    @cached_property
    def _attributes(self) -> dict[str, list[tuple[Any, ...]]]:
        """For each, what every piece has of it: one value, several tags or nothing."""
        faces = self._tables.faces
        names = list(
            dict.fromkeys(name for face in dict.fromkeys(faces) for name in face.attributes)
        )
        found = {name: [tags_of(face, name) for face in faces] for name in names[:_MOST_ATTRIBUTES]}
        return found | {"kind": [(face.component.name,) for face in faces]}

    def _relations(self, seat: int) -> list[Relation]:
        found = []
        for variable in (v for v in self._rules.variables if v.type.kind == "word"):
            for tags in self._attributes.values():
                values = tuple(own[0] if own and isinstance(own[0], str) else -1 for own in tags)
                if not variable.type.choices.isdisjoint(values):
                    found += [Relation(slot, values) for slot, _ in self._slots(variable, seat)]
        return found[:_MOST_RELATIONS]

    def _traits(self, pieces: list[int]) -> list[list[Trait]]:
        """Each face is a trait of its own. Numbers count both as names and by their size."""
        found = [[Trait(face, 1.0)] for face in range(len(pieces))]
        numbers: dict[Hashable, int] = {}

        def add(face: int, name: Hashable, amount: float) -> None:
            found[face].append(Trait(len(pieces) + numbers.setdefault(name, len(numbers)), amount))

        for name, of_pieces in self._attributes.items():
            tags = [of_pieces[piece] for piece in pieces]
            sizes = {
                face: float(own[0])
                for face, own in enumerate(tags)
                if own and type(own[0]) in (int, float)
            }
            mean, spread = (
                (statistics.mean(sizes.values()), statistics.pstdev(sizes.values()))
                if sizes
                else (0, 0)
            )
            shared = Counter(tag for own in tags for tag in own)
            for face, own in enumerate(tags):
                for tag in own[:_MOST_ATTRIBUTES]:
                    if shared[tag] > 1:
                        add(face, (name, tag), 1.0)
                if spread and face in sizes:
                    add(face, name, (sizes[face] - mean) / spread)
        return found

    def _groups(self) -> list[tuple[int, ...]]:
        """Attributes that group the pieces alike, as a rank and its number do, count as one."""
        found, faces = [], self._layout.face_numbers
        sortings: list[Sequence[object]] = [faces, *self._attributes.values()]
        for tags in sortings:
            numbers = {tag: number for number, tag in enumerate(dict.fromkeys(tags))}
            if 1 < len(numbers) < len(faces):
                found.append(tuple(numbers[tag] for tag in tags))
        return list(dict.fromkeys(found))[:_MOST_GROUPS]

    def _suits(self, pieces: list[int]) -> list[list[int]]:
        """For each face, those of its group, in the sorting that has the fewest groups."""
        groups = min(self._groups(), key=max, default=self._layout.face_numbers)
        members = defaultdict(list)
        for face, piece in enumerate(pieces):
            members[groups[piece]].append(face)
        return [members[groups[piece]] for piece in pieces]

    def _sizes(self) -> list[int]:
        """Each piece's first attribute that is a whole number."""
        attributes = self._attributes.values()
        return [
            next((tag for tags in attributes for tag in tags[piece] if type(tag) is int), 0)
            for piece in range(len(self._layout.pieces))
        ]

    def _nameable_values(self) -> list[tuple[object, ...]]:
        """A number that is picked is seldom meant as a piece's, unless it is for a hint."""
        return [
            tuple(
                tag
                for name, tags in self._attributes.items()
                for tag in tags[piece]
                if isinstance(tag, str) or (type(tag) is int and name in self._layout.hinted)
            )
            for piece in range(len(self._layout.pieces))
        ]

    def _masks(self, texts: list[str]) -> list[int]:
        masks = dict.fromkeys(texts, 0)
        for text, face in zip(texts, self._layout.face_numbers, strict=True):
            masks[text] |= 1 << face % FACE_BITS
        return list(masks.values())[:FACE_BITS]
