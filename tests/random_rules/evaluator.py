"""Plays typed rules by walking them, as plainly as can be.

It shares with the engine only the checker, the numbering of pieces and zones, chance, and which
zones an action is taken to search, to shuffle, or to read in order.
"""

import operator
from fractions import Fraction
from itertools import combinations

from interpreter.lower.order import shuffled_by
from interpreter.lower.searches import zones_searched
from interpreter.typed import expressions as e
from interpreter.typed import steps as s
from interpreter.typed.types import PIECE
from interpreter.typed.walk import walk

from .functions import FUNCTIONS, Failure, exact, need, once_each, whole
from .piece_states import PieceStates

SIGNS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "mod": operator.mod,
}
SIGNS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class End(Exception):
    pass


def as_written(value):
    return Fraction(str(value)) if isinstance(value, float) else value


def frozen(value):
    return tuple(map(frozen, value)) if isinstance(value, list) else value


class Evaluator(PieceStates):
    """`decide(seat, moves)` gives the index of a move."""

    def __init__(self, game, players, chance, decide):
        super().__init__(game.program(players), chance)
        self.rules, self.options, self.decide = game.rules, game.options, decide
        faces = {(c.name, face.name): face for c in self.rules.components for face in c.faces}
        self.faces = [faces[piece.kind, piece.name] for piece in self.layout.pieces]
        self.depth, self.upcoming, self.searched = 0, [], zones_searched(self.rules)
        self.variables = {(self.rules.direction, None): 1}
        for variable, start in self.rules.variables.items():
            owners = {"player": self.seats, "piece": self.faces, "zone": self.zones}
            for owner in range(len(owners[variable.each])) if variable.each else [None]:
                self.variables[variable, owner] = self.value(start, {})
                if variable.role == "face" and self.faces[owner].sides:
                    self.variables[variable, owner] = self.faces[owner].sides[0]
        self.starts = dict(self.variables)

    def play(self):
        self.run(self.rules.play.body, {})

    def score(self, seat):
        scoring, total = self.rules.scoring, 0
        for member in self.layout.teams[seat]:
            for number, source in enumerate(scoring.sources):
                worth = (
                    need(self.value(source.worth, {scoring.player: member})) if source.worth else 0
                )
                total += exact(self.tallies.get((member, number), 0) + worth)
        return exact(total)

    def winners(self):
        scores, scoring = [self.score(seat) for seat in self.seats], self.rules.scoring
        if wins := self.rules.scoring.wins:
            return [
                seat for seat in self.seats if self.value(wins, {self.rules.scoring.player: seat})
            ]
        best = min(scores) if scoring.lowest_wins else max(scores)
        level = [seat for seat in self.seats if scores[seat] == best]
        if len(level) == 1:
            return level
        keys = [
            [
                sum(need(self.value(key, {scoring.player: m})) for m in self.layout.teams[seat])
                for key in scoring.tie_breaks
            ]
            for seat in level
        ]
        return [seat for seat, key in zip(level, keys, strict=True) if key == max(keys)]

    def after(self, seat, steps):
        return (seat + steps * self.variables[self.rules.direction, None]) % len(self.seats)

    def nested(self, definition, work):
        self.depth += definition.recursive
        try:
            if self.depth > 100:
                raise Failure("limit")
            return work()
        finally:
            self.depth -= definition.recursive

    def value(self, expr, names):
        def of(part):
            return self.value(part, names)

        def each(item):
            return self.value(expr.body, names | {expr.local: item})

        def owner():
            return None if expr.owner is None else need(of(expr.owner))

        match expr:
            case e.Constant():
                return list(expr.value) if isinstance(expr.value, tuple) else expr.value
            case e.OptionValue():
                return as_written(self.options[expr.name])
            case e.Use():
                return names[expr.local]
            case e.VariableValue():
                return self.variables[expr.variable, owner()]
            case e.SlotOf():
                return expr.variable, owner()
            case e.ZoneNamed():
                key = expr.zone.name, owner()
                found = [
                    n for n, zone in enumerate(self.layout.zones) if (zone.name, zone.owner) == key
                ]
                return found if expr.zone.count else found[0]
            case e.Contents():
                zone = of(expr.zone)
                return [] if zone is None and expr.or_empty else self.zones[need(zone)][:]
            case e.PiecesOf():
                return [
                    n
                    for n, piece in enumerate(self.layout.pieces)
                    if expr.component in ("", piece.kind)
                ]
            case e.Attribute():
                piece = need(of(expr.piece))
                if expr.name in ("name", "kind", "owner", "colour"):
                    found = getattr(self.layout.pieces[piece], expr.name)
                    return None if found == "" else found
                if expr.type.kind == "list":
                    return list(self.faces[piece].attributes.get(expr.name, ()))
                absent = {"number": 0, "truth": False}.get(expr.type.kind)
                return as_written(self.faces[piece].attributes.get(expr.name, absent))
            case e.ZoneOf():
                return self.zone_of(need(of(expr.piece)))
            case e.ZoneFact():
                return getattr(self.layout.zones[need(of(expr.zone))], expr.fact)
            case e.Players():
                return [
                    n
                    for n in self.seats
                    if not expr.one_of_each_team or self.layout.teams[n][0] == n
                ]
            case e.SeatFact():
                return self.seat_fact(need(of(expr.player)), expr.fact)
            case e.Neighbour():
                return self.after(need(of(expr.player)), whole(need(of(expr.seats))))
            case e.TurnOrder():
                return [self.after(need(of(expr.first)), step) for step in self.seats]
            case e.Score():
                return self.score(need(of(expr.player)))
            case e.Arithmetic():
                left, right = need(of(expr.left)), need(of(expr.right))
                if expr.sign in ("/", "mod") and right == 0:
                    raise Failure("divide-by-zero")
                return exact(SIGNS[expr.sign](left, right))
            case e.Compare():
                return SIGNS[expr.sign](need(of(expr.left)), need(of(expr.right)))
            case e.Equal():
                return of(expr.left) == of(expr.right)
            case e.In():
                return of(expr.item) in of(expr.items)
            case e.Not():
                return not of(expr.condition)
            case e.Logic(word="and"):
                return bool(of(expr.left) and of(expr.right))
            case e.Logic():
                return bool(of(expr.left) or of(expr.right))
            case e.Conditional():
                return of(expr.then if of(expr.condition) else expr.otherwise)
            case e.Otherwise():
                first = of(expr.first)
                return of(expr.second) if first is None or first == [] else first
            case e.Present():
                return self.present(of(expr.value), expr.unless_alone)
            case e.Single():
                return [item for item in [of(expr.item)] if item is not None]
            case e.Join():
                return [item for part in expr.lists for item in of(part)]
            case e.Bind():
                return each(of(expr.value))
            case e.Filter():
                return [item for item in of(expr.items) if each(item)]
            case e.Map():
                return [each(item) for item in of(expr.items)]
            case e.FlatMap():
                return [inner for item in of(expr.items) for inner in each(item)]
            case e.Count():
                return len(of(expr.items))
            case e.Exists(items=e.Filter() as test):
                return any(
                    self.value(test.body, names | {test.local: item}) for item in of(test.items)
                )
            case e.Exists():
                return len(of(expr.items)) > 0
            case e.Sum():
                total = 0
                for number in of(expr.items):
                    total = exact(total + need(number))
                return total
            case e.Apply():
                result = FUNCTIONS[expr.primitive.body.__name__](
                    *[need(of(a)) for a in expr.arguments]
                )
                return [] if result is None and expr.type.kind == "list" else result
            case e.TermCall(term=term):
                inner = dict(zip(term.parameters, map(of, expr.arguments), strict=True))
                inner[term.player] = of(expr.player) if term.player and expr.player else None
                return self.nested(term, lambda: self.value(term.body, inner))
        raise AssertionError(expr)

    def present(self, value, unless_alone=False):
        if isinstance(value, list) and not (unless_alone and len(value) == 1):
            return [need(item) for item in value]
        return need(value)

    def seat_fact(self, seat, fact):
        others = [(seat + step) % len(self.seats) for step in self.seats[1:]]
        team = list(self.layout.teams[seat])
        return {
            "team": team,
            "others": others,
            "opponents": [other for other in others if other not in team],
            "partner": next((other for other in others if other in team), None),
            "dummy": seat >= self.layout.players,
            "seat": seat + 1,
        }[fact]

    def run(self, steps, names):
        for step in steps:
            self.step(step, names)

    def holds(self, step, condition, names):
        """That a step happens is public, unless all that it does is hidden."""
        result = bool(self.value(condition, names))
        if not (isinstance(step, s.If) and all(map(is_hidden_write, step.then + step.otherwise))):
            self.show((id(step), result))
        return result

    def step(self, step, names):
        match step:
            case s.Let():
                names[step.local] = self.value(step.value, names)
                if step.openly:
                    self.show(names[step.local])
            case s.Assign():
                self.assign(step, names)
            case s.If():
                self.run(
                    step.then if self.holds(step, step.condition, names) else step.otherwise, names
                )
            case s.While():
                while self.holds(step, step.condition, names):
                    self.run(step.body, names)
            case s.For():
                for item in self.value(step.items, names):
                    names[step.local] = item
                    self.show(
                        None if is_hidden_write(step) else id(step),
                        seats=() if is_hidden_write(step) else None,
                    )
                    self.run(step.body, names)
            case s.Rounds():
                self.rounds(step, names)
            case s.NextTurn():
                self.upcoming[-1] = self.value(step.player, names)
            case s.Block():
                try:
                    self.run(step.body, names)
                except End as end:
                    if end.args[0] not in step.names:
                        raise
            case s.Exit():
                raise End(step.name)
            case s.Run():
                arguments = [self.value(argument, names) for argument in step.arguments]
                self.call(step.procedure, arguments, step.player and self.value(step.player, names))
            case s.Switch():
                face = self.faces[need(self.value(step.piece, names))]
                cases = [
                    case
                    for faces, case in zip(step.faces, step.cases, strict=True)
                    if face in faces
                ]
                self.show(list(map(id, cases)))
                self.run(cases, names)
            case s.Ask():
                seat = self.value(step.player, names)
                if choice := self.choose(step, seat, names):
                    self.carry_out(seat, *choice)
            case s.Together():
                self.together(step, names)
            case s.Perform():
                arguments = [self.present(self.value(a, names)) for a in step.arguments]
                if step.openly:
                    self.show(arguments)
                if step.operation.body.__name__ == "move_under":
                    self.show_depth(step.arguments[-1], arguments[-1])
                names[step.result] = getattr(self, step.operation.body.__name__)(*arguments)
            case s.Say():
                self.say(step, names)

    def show_depth(self, written, depth):
        """All may know it, unless it is the hidden variable that the generator uses for this."""
        if not isinstance(written, e.VariableValue):
            self.show(depth)

    def assign(self, step, names):
        value, variable = self.value(step.value, names), step.target.variable
        owner = need(self.value(step.target.owner, names)) if step.target.owner else None
        self.variables[variable, owner] = value
        if variable.role == "internal":
            return
        if step.openly or variable is self.rules.direction:
            self.show((owner, value))
        elif variable.seen_by == "owner":
            self.show((id(step), value), seats=[owner])
        elif variable.seen_by == "all":
            self.show(None, owner)

    def reveal_variable(self, slot, seats, to_all):
        self.show(self.variables[slot], seats=None if to_all else seats)
        self.show(None, (slot[1], seats))

    def say(self, step, names):
        try:
            seats = self.value(step.audience, names) if step.audience else None
            values = [self.value(value, names) for value in step.values]
        except Failure:
            return  # a message that fails is left out, and the validator says so
        self.show((id(step), step.openly and values), seats=seats)

    def call(self, procedure, arguments, player):
        names = dict(zip(procedure.parameters, arguments, strict=True)) | {procedure.player: player}
        self.nested(procedure, lambda: self.run(procedure.body, names))

    def rounds(self, step, names):
        names[step.player] = self.value(step.first, names)
        while not self.holds(step, step.until, names):
            self.upcoming.append(None)
            try:
                self.run(step.body, names)
            finally:
                given = self.upcoming.pop()
            names[step.player] = self.after(names[step.player], 1) if given is None else given

    def together(self, step, names):
        chosen, taken = [], []
        for seat in self.value(step.players, names):
            names[step.player] = seat
            if not (step.skip and self.holds(step, step.skip, names)):
                chosen += [(seat, *choice) for choice in [self.choose(step, seat, names)] if choice]
        for _, action, values, _ in chosen:
            own = [
                p
                for pick, v in zip(action.picks, values, strict=True)
                for p in loose_pieces(pick, v)
            ]
            copies = {}
            for piece in once_each(own):
                spare = [
                    other
                    for other in self.zones[self.zone_of(piece)]
                    if self.kind(other, []) == self.kind(piece, [])
                    and self.kind(piece, [])[2:4] == ([], False)
                    and other not in [*taken, *own, *copies.values()]
                ]
                copies[piece] = spare[0] if spare and piece in taken else piece
            taken += copies.values()
            for index, pick in enumerate(action.picks):
                if loose_pieces(pick, values[index]):
                    value = values[index]
                    values[index] = (
                        [copies[p] for p in value] if isinstance(value, list) else copies[value]
                    )
        for entry in chosen:
            self.carry_out(*entry)

    def choose(self, step, seat, names):
        actions = [action for action in step.actions if not action.is_pass]
        self.given = [
            self.value(a, {}) for one in actions for a in one.arguments if a.type == PIECE
        ]
        moves = [m for a in actions if not a.last_resort for m in self.moves(a, seat)]
        moves = moves or [m for a in actions if a.last_resort for m in self.moves(a, seat)]
        is_offer = step.actions[-1].is_pass
        self.show((id(step), seat, is_offer or bool(moves)))
        if not moves:
            if step.otherwise is None:
                raise Failure("dead-end")
            return self.run(step.otherwise, names)
        moves += self.moves(step.actions[-1], seat) if is_offer else []
        if seat >= self.layout.players:
            choice = self.chance.choose("dummy", moves, str)
            return *choice[:2], self.as_seen(*choice)
        listed = [move for *_, move in moves]
        offered = [
            p
            for a, way, _ in moves
            for pair in zip(a.picks, way, strict=True)
            for p in loose_pieces(*pair)
        ]
        self.show(None, (listed, list(map(self.zone_of, offered))), [seat])
        self.routes = {}
        choice = moves[self.decide(seat, listed)]
        self.show(choice[2], seats=[seat])
        return *choice[:2], self.as_seen(*choice)

    def as_seen(self, action, values, move):
        """For each seat, what it will see of this move."""
        looks = []
        for viewer in self.seats:
            seen = [action.name]
            for pick, value, written in zip(action.picks, values, move[1:], strict=True):
                pieces = loose_pieces(pick, value)
                if pick.local.type.shape.kind == "piece" and not pick.by_place:
                    seen.append(
                        sorted(
                            str(p)
                            if self.sees(viewer, self.zone_of(p)) or self.is_turned_up(p)
                            else self.layout.pieces[p].back
                            for p in pieces
                        )
                    )
                elif not action.secret:
                    seen.append(written)
            looks.append(seen)
        return looks

    def carry_out(self, seat, action, values, looks):
        for viewer, seen in enumerate([] if action.is_pass else looks):
            self.show(seen, seats=[viewer])
        self.call(action.procedure, values, seat)

    def moves(self, action, seat):
        """Each with its action, its picks' values, and the move as the engine gives it."""
        if action.when and not self.value(action.when, {action.player: seat}):
            return []
        ways = [[]]
        for pick in action.picks:
            ways = [
                [*way, choice] for way in ways for choice in self.choices(action, pick, way, seat)
            ]
        return [
            (
                action,
                way,
                (
                    action.name,
                    *(frozen(self.written(*pair)) for pair in zip(action.picks, way, strict=True)),
                ),
            )
            for way in ways
        ]

    def written(self, pick, value):
        if not pick.by_place or value is None:
            return value
        if isinstance(value, list):
            return [self.written(pick, piece) for piece in value]
        return self.zone_of(value), self.zones[self.zone_of(value)].index(value)

    def choices(self, action, pick, earlier, seat):
        names = {action.player: seat} | {
            p.local: v for p, v in zip(action.picks, earlier, strict=False)
        }
        items, kind = self.value(pick.source, names), pick.local.type.shape.kind
        items = self.present(items) if kind == "piece" else items
        if not (pick.count and kind in ("number", "word", "truth")):
            items = once_each(items)
        if pick.count:
            sizes = once_each([whole(n) for n in self.present(self.value(pick.count, names))])
            items = [list(c) for size in sizes if size >= 0 for c in combinations(items, size)]
            items = unlike(items, lambda chosen: sorted(chosen, key=str))
        if pick.where:
            items = [item for item in items if self.value(pick.where, names | {pick.local: item})]
        if kind == "piece" and not pick.by_place and seat < self.layout.players:
            before = [
                p
                for other, v in zip(action.picks, earlier, strict=False)
                for p in pieces_of(other, v)
            ]
            items = unlike(
                items,
                lambda c: sorted(
                    repr(p if self.is_apart(action, seat, p) else self.kind(p, before + self.given))
                    for p in pieces_of(pick, c)
                ),
            )
        return items or ([[] if pick.local.type.kind == "list" else None] if pick.if_any else [])

    def is_apart(self, action, seat, piece):
        """Whether it is offered even beside an identical piece."""
        zone = self.zone_of(piece)
        return self.is_blind(action, seat, piece) or (
            self.layout.ordered_zones[zone]
            and self.layout.zones[zone].name not in shuffled_by(walk([action.procedure]))
        )

    def is_blind(self, action, seat, piece):
        zone = self.zone_of(piece)
        is_searched = self.layout.zones[zone].name in self.searched.get(action, ())
        is_face_up = self.variables.get((self.role("face up"), piece))
        is_in_the_box = zone == len(self.zones) - 1
        return not (self.sees(seat, zone) or is_searched or is_face_up or is_in_the_box)

    def kind(self, piece, picked_before):
        """The same for pieces that no rule could tell apart."""
        held = [
            (variable.name, owner, (value if isinstance(value, list) else [value]).count(piece))
            for (variable, owner), value in self.variables.items()
            if variable and variable.type.shape.kind == "piece" and variable.role != "internal"
        ]
        return (
            self.layout.twins[piece],
            self.zone_of(piece),
            [h for h in held if h[2]],
            piece in picked_before,
            [self.variables[own, piece] for own in self.rules.variables if own.each == "piece"],
        )


def unlike(items, key):
    keys = list(map(key, items))
    return [item for index, item in enumerate(items) if keys[index] not in keys[:index]]


def pieces_of(pick, value):
    if pick.local.type.shape.kind != "piece" or value is None:
        return []
    return value if isinstance(value, list) else [value]


def loose_pieces(pick, value):
    return [] if pick.by_place else pieces_of(pick, value)


def is_hidden_write(step):
    if isinstance(step, s.For):
        return all(map(is_hidden_write, step.body))
    return isinstance(step, s.Assign) and step.target.variable.is_hidden
