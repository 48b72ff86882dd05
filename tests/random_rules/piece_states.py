"""The evaluator's steps for pieces that have a state: attached, turned up, rolled or worn."""

from .functions import Failure, once_each, whole
from .table import Table


class PieceStates(Table):
    """The evaluator gives it `rules`, `faces`, `variables` and their `starts`."""

    def role(self, name):
        return next((variable for variable in self.rules.variables if variable.role == name), None)

    def is_turned_up(self, piece):
        return self.variables.get((self.role("face up"), piece)) is True

    def host_of(self, piece):
        return self.variables[self.role("host"), piece] if self.role("host") else None

    def is_open(self, piece):
        return self.layout.zones[self.zone_of(piece)].sees == self.layout.everyone

    def move_pieces(self, pieces, target, openly):
        for piece in filter(self.is_turned_up, pieces):
            self.show((piece, self.zone_of(piece), target))
        super().move_pieces(pieces, target, openly)

    def show_table(self):
        super().show_table()
        up = [(z, n, p) for z, zone in enumerate(self.zones) for n, p in enumerate(zone)]
        self.show([entry for entry in up if self.is_turned_up(entry[2])])

    def shuffle_zone(self, zone):
        if self.role("face up") and self.layout.zones[zone].layout != "hand":
            self.variables |= {(self.role("face up"), piece): False for piece in self.zones[zone]}
        super().shuffle_zone(zone)

    def move_under(self, pieces, target, openly, depth):
        pieces = once_each(pieces)
        self.move_pieces(pieces, target, openly)
        rest = [piece for piece in self.zones[target] if piece not in pieces]
        if pieces:
            place = len(rest) - sorted([0, whole(depth), len(rest)])[1]
            self.zones[target] = [*rest[:place], *pieces, *rest[place:]]
            self.show_table()

    def pass_zones(self, sources, targets):
        if sorted(sources) != sorted(targets):
            raise Failure("wrong-zone")
        was = self.zones[:]
        for source, target in zip(sources, targets, strict=True):
            self.zones[target] = was[source]
        self.show((sources, targets))
        self.show_table()

    def turn_pieces(self, pieces, face_up):
        for piece in pieces:
            if not self.is_open(piece):
                self.variables[self.role("face up"), piece] = face_up
        self.show_table()

    def give_hint(self, pieces, fitting):
        self.show((fitting, [piece in fitting for piece in pieces]))

    def join_host(self, piece, target):
        if self.zone_of(piece) != target:
            self.move_piece(piece, target, False)

    def attach_piece(self, piece, host):
        chain = [host]
        while self.host_of(chain[-1]) is not None:
            chain.append(self.host_of(chain[-1]))
        if piece in chain or not self.is_open(host):
            raise Failure("cycle")
        self.variables[self.role("host"), piece] = host
        self.show((piece, host))

    def roll_pieces(self, pieces, roller):
        for piece in once_each(pieces):
            if not (self.faces[piece].sides and self.is_open(piece)):
                raise Failure("wrong-zone")
            face = self.chance.choose("roll", self.faces[piece].sides, str)
            self.variables[self.role("face"), piece] = face
            self.show((piece, face))

    def note_places(self):
        return [self.zone_of(piece) for piece in range(len(self.faces))]

    def settle(self, before):
        def has_moved(piece):
            return piece is not None and self.zone_of(piece) != before[piece]

        for piece in list(range(len(before))) * len(before):
            if has_moved(self.host_of(piece)) and not has_moved(piece):
                self.move_piece(piece, self.zone_of(self.host_of(piece)), False)
        moved = [piece for zone in self.zones for piece in zone if has_moved(piece)]
        for piece in moved:
            source, target = (self.layout.zones[n] for n in (before[piece], self.zone_of(piece)))
            for variable in self.rules.variables:
                has_left = variable.zones is not None and target.name not in variable.zones
                is_loose = variable.role in ("host", "face up") and source.name != target.name
                if variable.role == "host" and self.host_of(piece) is not None:
                    is_loose |= self.zone_of(self.host_of(piece)) != self.zone_of(piece)
                if variable.each == "piece" and (has_left or is_loose):
                    self.variables[variable, piece] = self.starts[variable, piece]
                if variable.each == "zone" and source.as_needed and not self.zones[before[piece]]:
                    self.variables[variable, before[piece]] = self.starts[variable, before[piece]]
        return moved

    def sources_of(self, before, pieces):
        return [before[piece] for piece in pieces]

    def targets_of(self, pieces):
        return list(map(self.zone_of, pieces))

    def announce_trigger(self, piece, condition):
        self.reveal_pieces([piece], [], True)

    def note_position(self, seat, slot):
        table = [
            [self.layout.twins[p] if self.is_open(p) or self.is_turned_up(p) else -1 for p in zone]
            for zone in self.zones
        ]
        values = [
            value
            for (variable, _), value in self.variables.items()
            if variable in self.rules.variables and not variable.is_hidden
            if variable.role != "internal" and variable.type.shape.kind != "piece"
        ]
        position = seat, table, values, {key: n for key, n in self.tallies.items() if n}
        self.variables[slot] = [*self.variables[slot], position]
        return self.variables[slot].count(position)

    def say_stuck(self, times):
        self.show(times)
