"""Lowers the listing of legal moves."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from ..runtime.core import faults, limits, lists, move_words, picks
from ..runtime.core import identical_pieces as twins
from ..runtime.core.layout import Shape
from ..runtime.core.moves import Form, Move, MoveTable, move_table
from ..typed.expressions import Contents, Expr, Filter
from ..typed.span import Span
from ..typed.steps import Action, Pick
from ..typed.types import PIECE
from ..typed.walk import walk
from . import ir
from .builder import Builder
from .expressions import Expressions
from .inference import FRACTION, HOLES, of_item
from .order import shuffled_by, zones_read_in_order
from .reads import reads_of
from .revealing_actions import may_tell, reads_hidden
from .searches import zones_searched
from .unit import Unit

MOVES = Shape("move", 1)
_A_MOVE = 5
# So few ways to take several pieces are listed in full, before those that are alike are dropped.
_FEW_WAYS = 100


def _parts(pick: Pick) -> list[Expr]:
    return [part for part in (pick.source, pick.count, pick.where) if part]


def _in_a_move(pick: Pick) -> Shape:
    shape = pick.local.type.shape
    return Shape("place", shape.depth) if pick.by_place else shape


def _may_overlap(pick: Pick, other: Pick) -> bool:
    """Whether the other may take a piece that this pick could take too."""
    one, two = _zones_of(pick.source), _zones_of(other.source)
    return other.local.type.shape.kind == "piece" and not (one and two and one.isdisjoint(two))


def _zones_of(pieces: Expr) -> frozenset[Hashable]:
    """The names of the zones that they lie in. Empty if that is not plain."""
    if isinstance(pieces, Filter):
        return _zones_of(pieces.items)
    return frozenset(pieces.zone.type.choices if isinstance(pieces, Contents) else ())


def picked(pick: Pick, choice: ir.Value) -> ir.Value:
    """A pick's value, given what its move holds."""
    if not pick.by_place:
        return choice
    body = picks.pieces_at if pick.local.type.kind == "list" else picks.piece_at
    return ir.Apply(pick.source.span, body, (choice,), takes_machine=True)


class Lister(NamedTuple):
    """The procedure that lists a decision's moves, and the slots that it may read."""

    procedure: ir.Procedure
    slots: tuple[int, ...]
    is_offer: bool
    # The actions whose moves may tell of hidden things that they do not pick.
    telling: frozenset[str]
    reads_hidden: bool
    actions: tuple[Action, ...]


class Decisions:
    """Numbers each list of actions that is offered, and gives it a procedure for its moves."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.forms: list[Form] = []
        self.listers: list[Lister] = []
        self._numbers: dict[tuple[Action, ...], int] = {}
        self._tables: dict[Hashable, MoveTable | Move] = {}
        layout = unit.tables.layout
        ordered = zones_read_in_order(unit.rules) if layout.later_twins else ()
        layout.ordered_zones = (*(name in ordered for name in layout.zone_names[:-1]), False)
        self._searched = zones_searched(unit.rules) if layout.later_twins else {}

    def blind(self, *actions: Action) -> ir.Const:
        """For each zone, a bit for each seat that would pick from it blind in one of these."""
        layout = self.unit.tables.layout
        searched = frozenset.intersection(*(self._searched.get(a, frozenset()) for a in actions))
        zones = layout.zones[:-1]
        masks = [0 if zone.name in searched else layout.everyone & ~zone.sees for zone in zones]
        return ir.Const((*masks, 0))

    def number(self, actions: Sequence[Action], span: Span) -> int:
        if tuple(actions) not in self._numbers:
            self._numbers[tuple(actions)] = len(self.listers)
            name = f"moves of {', '.join(action.name for action in actions)}"
            lister = self.unit.of_a_seat(
                tuple(actions), name, span, lambda b: _Lister(self, b).moves(actions, span)
            )
            parts = [a.when for a in actions if a.when]
            parts += [part for action in actions for pick in action.picks for part in _parts(pick)]
            parts += [argument for action in actions for argument in action.arguments]
            slots = self.unit.tables.slots_of(reads_of(self.unit.rules, parts).variables)
            is_hidden = reads_hidden(self.unit.rules, *parts)
            telling = frozenset(
                a.name for a in actions if is_hidden and may_tell(self.unit.rules, a)
            )
            is_offer = actions[-1].is_pass
            self.listers.append(Lister(lister, slots, is_offer, telling, is_hidden, tuple(actions)))
        return self._numbers[tuple(actions)]

    def table(self, action: Action) -> ir.Const:
        shapes = {pick.local.name: _in_a_move(pick) for pick in action.picks}
        key = (action.name, action.label, action.secret, action.is_pass, *shapes.items())
        given = {
            value.variable.name: (self.unit.tables.first_slot[value.variable], value.type.shape)
            for value in action.arguments
            if f"{{{value.variable.name}}}" in action.label and value.variable.name not in shapes
        }
        self.unit.tables.layout.labels_name_arguments |= bool(given)
        key += (*action.prompts.items(), *given.items())
        if key not in self._tables:
            form = Form(
                self.unit.tables.layout,
                action.name,
                shapes,
                action.label,
                action.labelled,
                action.secret,
                action.is_pass,
                action.span,
                len(self.forms),
                action.prompts,
                action.place,
                given,
            )
            self.forms.append(form)
            self.unit.tables.add_words(pick.local.type for pick in action.picks)
            self._tables[key] = move_table(form)
        return ir.Const(self._tables[key])


class _Lister:
    def __init__(self, decisions: Decisions, builder: Builder) -> None:
        self.decisions, self.builder, self.unit = decisions, builder, decisions.unit
        self.lower, self.layout = Expressions(self.unit, builder), self.unit.tables.layout
        self.player = builder.procedure.parameters[0]
        self.found = builder.new_list(MOVES, name="moves")
        # The pieces that are offered beside an identical one.
        self.apart: ir.Register | None = None
        # The pieces that the actions have as arguments.
        self.given: list[ir.Value] = []
        # For each zone, whether the present action tells its identical pieces apart.
        self.ordered: tuple[bool, ...] = ()
        # The chooser, and where the present action has them pick blind.
        self.blind: tuple[ir.Value, ...] = ()

    def moves(self, actions: Sequence[Action], span: Span) -> None:
        builder, found = self.builder, self.found
        if any(self._may_read_alike(pick) for action in actions for pick in action.picks):
            self.apart = builder.new_list(Shape("piece", 1), name="apart")
            arguments = [argument for action in actions for argument in action.arguments]
            self.given = [self.lower(argument) for argument in arguments if argument.type == PIECE]
        with builder.sharing():
            for action in actions:
                if not (action.last_resort or action.is_pass):
                    self._add_action(action)
            if resorts := [action for action in actions if action.last_resort]:
                with builder.when(ir.Not(ir.Filled(found))):
                    for action in resorts:
                        self._add_action(action)
        if actions[-1].is_pass:
            self._add_action(actions[-1])
        if self.apart:
            given = ir.Pack(tuple(self.given))
            with builder.when(ir.TRUE if self.layout.dice else ir.Filled(self.apart)):
                blind = self.player, self.decisions.blind(*(a for a in actions if a.picks))
                more = found, self.apart, given, *blind
                worded = ir.Apply(span, move_words.worded_apart, more, True)
                builder.emit(ir.Set(found, worded))
        if any(f"{{{a.variable.name}}}" in one.label for one in actions for a in one.arguments):
            builder.emit(ir.Set(found, ir.Apply(span, move_words.with_arguments, (found,), True)))
        if remarked := self._remarks_needed(actions):
            with builder.when(ir.Binary(">", ir.Length(found), ir.Const(1))):
                builder.emit(ir.Set(found, ir.Apply(span, remarked, (found,), True)))
        builder.emit(ir.Return(ir.Frozen(found)))

    def _has_twins(self, pick: Pick) -> bool:
        """Whether it may offer identical pieces."""
        layout = self.layout
        return _in_a_move(pick).kind == "piece" and bool(layout.later_twins or layout.dice)

    def _is_a_person(self) -> ir.Value:
        """A dummy picks blindly, so for it two identical pieces are two chances."""
        return ir.Binary("<", self.player, ir.Const(self.layout.players))

    def _ways_listed_in_full(self, pick: Pick) -> ir.Value:
        """Far more, if it may matter which of some identical pieces is offered, or how often."""
        few, many = ir.Const(_FEW_WAYS), ir.Const(limits.MOVES)
        if pick.where or any(self.ordered):
            return many
        has_dummies = self.layout.players < self.layout.seats
        return ir.Select(self._is_a_person(), few, many) if has_dummies else few

    def _may_read_alike(self, pick: Pick) -> bool:
        is_of_pieces = _in_a_move(pick).kind == "piece"
        return self._has_twins(pick) or (is_of_pieces and self.layout.has_namesakes)

    def _remarks_needed(self, actions: Sequence[Action]) -> Callable[..., Sequence[Move]] | None:
        """Moves may read alike if two labels have the same words, or numbers are shown rounded."""
        words = [re.sub(r"\[.*?\]|\{.*?\}|\s", "", action.label) for action in actions]
        sources = (pick.source for action in actions for pick in action.picks)
        if any(self.unit.traits.of(source) & FRACTION for source in sources):
            return move_words.with_remarks
        return move_words.with_actions_apart if len(set(words)) < len(words) else None

    def _add_action(self, action: Action) -> None:
        self.lower.values[action.player] = self.player
        if self.apart:
            self.blind = self.player, self.decisions.blind(action)
        self.ordered = ordered = self.layout.ordered_zones
        if any(ordered):  # a pile that is searched and then shuffled keeps no order
            shuffled = shuffled_by(walk([action.procedure]))
            names = self.layout.zone_names
            self.ordered = tuple(
                own and names[zone] not in shuffled for zone, own in enumerate(ordered)
            )
        allowed = self.lower.condition(action.when) if action.when else ir.TRUE
        if not isinstance(allowed, ir.Const):
            with self.builder.when(allowed):
                self._add_picks(action.picks, 0, self.decisions.table(action))
        elif allowed.value:
            self._add_picks(action.picks, 0, self.decisions.table(action))

    def _add_picks(
        self, all_picks: list[Pick], index: int, table: ir.Value, ready: ir.Value | None = None
    ) -> None:
        """`ready` are the pick's choices, if they have been listed already."""
        builder = self.builder
        if index == len(all_picks):
            builder.cost(_A_MOVE)
            builder.emit(ir.Append(self.found, table))
            return
        pick, is_last = all_picks[index], index + 1 == len(all_picks)
        choices = ready or self._choices(pick, all_picks[:index], is_last)
        span = pick.source.span
        choice = ir.Register(
            pick.local.name, _in_a_move(pick), self.unit.traits.of_local(pick.local)
        )
        longest = self._most(pick, choices)

        def loop(following: ir.Value | None) -> None:
            with builder.each(span, choice, choices, longest):
                entry: ir.Value = ir.Item(table, choice)
                if not is_last:
                    value = builder.simple(
                        picked(pick, choice), pick.local.type.shape, choice.traits
                    )
                    self.lower.values[pick.local] = value
                    entry = builder.simple(entry, Shape("moves"))
                self._add_picks(all_picks, index + 1, entry, following)

        if not is_last and self._is_independent(all_picks[index + 1], pick):
            with builder.when(ir.Filled(choices)):
                following = all_picks[index + 1]
                loop(self._choices(following, all_picks[:index], following is all_picks[-1]))
        else:
            loop(None)
        if is_last and (index or not builder.is_short(longest)):
            fits = ir.Binary("<=", ir.Length(self.found), ir.Const(limits.MOVES))
            builder.check(fits, span, faults.too_many_moves)

    def _most(self, pick: Pick, choices: ir.Value) -> int:
        return limits.WAYS if pick.count else self.lower.longest(pick.source, choices) + pick.if_any

    def _is_independent(self, pick: Pick, previous: Pick) -> bool:
        """Whether its choices are the same whatever the previous pick is, so one list will do."""
        tells_twins_apart = self._has_twins(pick) and _may_overlap(pick, previous)
        uses_it = any(previous.local in part.free for part in _parts(pick))
        return bool(self.unit.folder) and not (tells_twins_apart or uses_it)

    def _choices(self, pick: Pick, earlier: list[Pick], is_last: bool) -> ir.Value:
        builder, lower, span = self.builder, self.lower, pick.source.span
        shape = pick.local.type.shape
        listed = Shape(shape.kind, shape.depth + 1)

        def apply(body: object, *arguments: ir.Value) -> ir.Apply:
            assert callable(body)
            return ir.Apply(span, body, arguments, takes_machine=True)

        needs_all = shape.kind == "piece" and (
            pick.count or pick.by_place or self._may_read_alike(pick)
        )
        choices = lower.present(pick.source) if needs_all else lower(pick.source)
        repeats = not self.unit.bounds.never_repeats(pick.source)
        counts_repeats = pick.count is not None and shape.kind in ("number", "word", "truth")
        if repeats and not counts_repeats:
            choices = ir.Apply(span, lists.distinct, (lower.charged(pick.source, choices),))
        notes_namesakes = self._may_read_alike(pick) and not self._has_twins(pick)
        if pick.count and notes_namesakes and self.apart:
            choices = builder.simple(choices, shape)
            builder.emit(ir.Do(apply(twins.note_namesakes, choices, ir.FALSE, self.apart)))
        if pick.count:
            counts = lower.present(pick.count)
            if self._has_twins(pick):
                most, given = self._ways_listed_in_full(pick), self._pieces_of(earlier)
                choices = apply(picks.piece_subsets, choices, counts, given, most, *self.blind)
            elif repeats and counts_repeats:
                choices = apply(picks.value_subsets, choices, counts)
            elif is_last and not (pick.where or pick.by_place):
                choices = apply(picks.offered_subsets, choices, counts)
            else:
                choices = apply(picks.subsets, choices, counts)
        choices = builder.simple(
            choices, listed, self.unit.traits.of(pick.source) & HOLES, "choices"
        )
        if pick.where:
            choices = self._allowed(pick, pick.where, choices)
        if pick.by_place:
            body = picks.places_of_each if shape.depth else picks.places
            choices = builder.simple(apply(body, choices), Shape("place", listed.depth))
        elif self.apart and self._has_twins(pick):
            unlike = builder.register(choices, listed, name="choices")
            several: ir.Value = ir.Binary(">", ir.Length(unlike), ir.Const(1))
            if self.layout.players < self.layout.seats:
                several = ir.Binary("and", several, self._is_a_person())
            with builder.when(several):
                more = ir.Const(bool(shape.depth)), self._pieces_of(earlier), self.apart
                singly = ir.Const(self.ordered), *self.blind
                builder.emit(ir.Set(unlike, apply(twins.unlike, unlike, *more, *singly)))
            choices = unlike
        elif self.apart and notes_namesakes and not pick.count:
            are_groups = ir.Const(bool(shape.depth))
            builder.emit(ir.Do(apply(twins.note_namesakes, choices, are_groups, self.apart)))
        if pick.if_any:
            empty = ir.Const(((),) if shape.depth else (None,))
            choices = builder.simple(ir.Select(ir.Filled(choices), choices, empty), listed, HOLES)
        return choices

    def _pieces_of(self, earlier: list[Pick]) -> ir.Value:
        parts = [
            self.lower.values[pick.local]
            if pick.local.type.kind == "list"
            else ir.Pack((self.lower.values[pick.local],))
            for pick in earlier
            if pick.local.type.shape.kind == "piece"
        ]
        parts += [ir.Pack(tuple(self.given))] if self.given else []
        if len(parts) > 1:
            return ir.Apply(earlier[0].source.span, lists.join, tuple(parts))
        return parts[0] if parts else ir.Const(())

    def _allowed(self, pick: Pick, condition: Expr, choices: ir.Value) -> ir.Value:
        builder = self.builder
        shape = pick.local.type.shape
        traits = self.unit.traits.of(pick.source)
        allowed = builder.new_list(Shape(shape.kind, shape.depth + 1), traits, "allowed")
        choice = self.lower.values[pick.local] = ir.Register(
            pick.local.name, shape, of_item(traits)
        )
        longest = self._most(pick, choices)
        with (
            builder.each(condition.span, choice, choices, longest),
            builder.when(self.lower.condition(condition)),
        ):
            builder.emit(ir.Append(allowed, choice))
        return allowed
