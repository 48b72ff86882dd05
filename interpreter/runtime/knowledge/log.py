"""Puts events into words, for each viewer as far as that viewer may know."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple, TypeAlias, assert_never

from ...words.english import as_noun, plural
from ...words.text import capital, counted, listing, number_text, say
from ..core import events
from ..core.layout import Layout, Shape, pieces_in
from ..core.wording import Wording

# One line for each viewer; an empty one is not for that viewer.
Line: TypeAlias = tuple[str, ...]


@cache
def _audience_fields(fields: tuple[str, ...]) -> list[int]:
    return [place for place, name in enumerate(fields) if name.endswith("audience")]


def _audiences(event: events.Event) -> set[int]:
    values: tuple[Any, ...] = event
    masks = {values[place] for place in _audience_fields(event._fields)}
    if type(event) is events.Chose and not event.move.details:  # it has no notes to keep back
        masks = {event.audience, event.given_audience}
    for _, mask in getattr(event, "seen", ()):
        masks.add(mask)
    for part in getattr(event, "parts", ()):
        if not isinstance(part, str):
            masks.add(part.audience)
    return masks


def _is_or_are(subject: str, count: int, so: str) -> str:
    return say("{one} is {so}" if count == 1 else "{several} are {so}", subject, so)


class _Reader(NamedTuple):
    """The lines that are for one viewer; and for each number of first lines, how many of those."""

    read: list[str]
    counts: list[int]


class Log:
    """A game's events, which are put into words only when somebody reads them."""

    def __init__(self, narrator: "Narrator", earlier: Sequence[Line] = ()) -> None:
        """`earlier` are lines from before its first event."""
        self.narrator = narrator
        self.events: list[events.Event] = []
        self._lines = list(earlier)
        # Where the lines of each event begin, for the events that have been put into words.
        self._starts: list[int] = []
        self._readers: dict[int, _Reader] = {}

    def copy(self) -> "Log":
        twin = Log(self.narrator, self._lines)
        twin.events, twin._starts = self.events[:], self._starts[:]
        return twin

    def begin_with(self, earlier: list[Line]) -> None:
        """Before it has any event."""
        self._lines = earlier

    def amend(self, position: int, event: events.Event) -> None:
        self.events[position] = event
        if position < len(self._starts):
            del self._lines[self._starts[position] :], self._starts[position:]
            self._readers.clear()

    def _put_into_words(self) -> None:
        for event in self.events[len(self._starts) :]:
            lines = self.narrator.lines(event)
            self._starts.append(len(self._lines))
            self._lines += lines

    def lines(self, first: int = 0, last: int | None = None) -> list[Line]:
        self._put_into_words()
        return self._lines[first:last]

    def lines_before(self, position: int) -> int:
        """How many come before those of this event."""
        self._put_into_words()
        return self._starts[position] if position < len(self._starts) else len(self._lines)

    def _reader(self, viewer: int) -> _Reader:
        self._put_into_words()
        reader = self._readers.get(viewer) or self._readers.setdefault(viewer, _Reader([], [0]))
        read, counts = reader
        for line in self._lines[len(counts) - 1 :]:
            if line[viewer]:
                read.append(line[viewer])
            counts.append(len(read))
        return reader

    def read_by(self, viewer: int, lines: int = -1) -> list[str]:
        """What the viewer is told in so many first lines, or in all."""
        read, counts = self._reader(viewer)
        return read[: counts[lines]]

    def count_for(self, viewer: int, lines: int) -> int:
        """How many of so many first lines are for the viewer."""
        return self._reader(viewer).counts[lines]


class Narrator:
    """Words each event once for each different sight of it: 'K♠ goes' or '1 hidden card goes'."""

    def __init__(self, layout: Layout, names: Sequence[str]) -> None:
        self.layout, self.names = layout, names
        self.public = Wording(layout, names, zone_title=as_noun)
        self.viewers = range(layout.referee + 1)

    def lines(self, event: events.Event) -> list[Line]:
        """Viewers who may see the same of it get the same words."""
        if type(event) is events.Moved and event.implied:
            return []
        everyone = self.layout.everyone
        masks = [mask for mask in _audiences(event) if ~mask & everyone]
        if not masks:
            return [(words,) * len(self.viewers) for words in self._sentences(event, 0)]
        worded: dict[tuple[int, ...], list[str]] = {}
        columns = []
        for viewer in self.viewers:
            sight = tuple([mask >> viewer & 1 for mask in masks])
            if sight not in worded:
                worded[sight] = self._sentences(event, viewer)
            columns.append(worded[sight])
        return list(zip(*columns, strict=True))

    def _sentences(self, event: events.Event, viewer: int) -> list[str]:
        names, public = self.names, self.public
        match event:
            case events.Moved():
                return [self._moved(event, viewer)]
            case events.PiecesSwapped():
                wording = self._wording(event.seen, viewer)
                one, other = (
                    say("{pieces} from {zone}", wording.pieces([piece]), public.zone(zone))
                    for piece, zone in zip(event.pieces, event.sources, strict=True)
                )
                return [say("{one} changes places with {other}", one, other)]
            case events.ZonesSwapped():
                zones = public.value(event.zones, Shape("zone", 1))
                return [say("The contents of {zones} change places", zones)]
            case events.ZonesPassed():
                return [self._passed(event)]
            case events.PutUnder():
                return [self._put_under(event, viewer)]
            case events.Turned():
                way, where = say("up" if event.face_up else "down"), public.zone(event.zone)
                how = say("turned face {up} in {zone}", way, where)
                return [_is_or_are(public.pieces(event.pieces), len(event.pieces), how)]
            case events.Attached():
                piece, host = public.pieces([event.piece]), public.pieces([event.host])
                return [say("{piece} is attached to {host}", piece, host)]
            case events.Triggered():
                piece = public.owned(public.pieces([event.piece]), event.holder)
                return [say("{piece} is triggered", piece)]
            case events.Hinted():
                return [self._hinted(event)]
            case events.Shuffled():
                return [say("{zone} is shuffled", capital(public.zone(event.zone)))]
            case events.Revealed():
                what = public.pieces(event.pieces)
                count = len(event.places) if len(event.places) < event.size else 1
                return [self._shown(self._places(event), count, what, event, viewer)]
            case events.VariableRevealed():
                variable = self.layout.variable_at[event.slot]
                name = variable.name.replace("_", " ")
                is_shared = variable.owner is None
                subject = (
                    say("The {pot}", name) if is_shared else public.owned(name, variable.owner)
                )
                what = public.value(event.value, variable.shape)
                return [self._shown(subject, 1, what, event, viewer)]
            case events.Rolled():
                return self._rolled(event)
            case events.LotDrawn():
                return [self._lot(event, viewer)]
            case events.Ranked():
                return self._ranked(event, viewer)
            case events.TieRolled():
                throws = [
                    say("{player} rolls {number}", names[seat], number_text(roll))
                    for seat, roll in zip(event.seats, event.rolls, strict=True)
                ]
                return [say("To break the tie, {throws}", listing(throws))]
            case events.Scored():
                source = self.layout.sources[event.source][0].replace("_", " ")
                name, points = names[event.seat], number_text(event.points)
                return [say("{player} scores {points} for {source}", name, points, source)]
            case events.Said():
                hears = event.audience >> viewer & 1
                return ["".join(self._said(part, viewer) for part in event.parts) if hears else ""]
            case events.Chose():
                return [self._chose(event, viewer)]
            case (
                events.ChanceDrawn()
                | events.Arrived()
                | events.Cleared()
                | events.PositionNoted()
                | events.Offered()
            ):
                return []
            case _:
                assert_never(event)

    def _wording(self, seen: events.Seen, viewer: int) -> Wording:
        known = {piece for piece, audience in seen if audience >> viewer & 1}
        return Wording(self.layout, self.names, known.__contains__)

    def _moved(self, event: events.Moved, viewer: int) -> str:
        sources, wording = set(event.sources), self._wording(event.seen, viewer)
        route = say("to {zone}", self.public.zone(event.target))
        if len(sources) == 1:
            route = say("from {zone} {to_another}", self.public.zone(event.sources[0]), route)
        if event.count_audience >> viewer & 1 or any(map(wording.knows, event.pieces)):
            key = "{piece} goes {route}" if len(event.pieces) == 1 else "{pieces} go {route}"
            return say(key, wording.heap(event.pieces), route)
        return say("Something hidden goes {route}", route)

    def _passed(self, event: events.ZonesPassed) -> str:
        zones = self.layout.zones
        ends = zip(event.sources, event.targets, strict=True)
        seats = ([self.names[zones[zone].owner or 0] for zone in pair] for pair in ends)
        routes = listing([say("{giver} to {taker}", *pair) for pair in seats])
        return say("Each {hand} is passed on: {routes}", zones[event.sources[0]].title, routes)

    def _put_under(self, event: events.PutUnder, viewer: int) -> str:
        subject = say("It goes" if len(event.pieces) == 1 else "They go")
        if not event.audience >> viewer & 1:
            return say("{subject} in at a secret depth", subject)
        return say("{subject} under {depth}", subject, counted(event.depth, say("other")))

    def _hinted(self, event: events.Hinted) -> str:
        if not event.places:
            return say("The hint fits nothing in {zone}", self.public.zone(event.zone))
        places = [(event.zone, place) for place in event.places]
        return say("The hint fits {places}", self.public.value(places, Shape("place", 1)))

    def _places(self, event: events.Revealed) -> str:
        """Which of the zone's pieces are shown."""
        zone, where = self.layout.zones[event.zone], self.public.zone(event.zone)
        count, places = len(event.places), sorted(event.places)
        noun = self.layout.pieces[event.pieces[0]].back
        if count == event.size:
            return capital(where)
        if zone.layout == "hand":
            return say("{cards} in {zone}", counted(count, noun), where)
        some = noun if count == 1 else counted(count, noun)
        if zone.layout == "pile" and places[0] == event.size - count:
            return say("The top {cards} of {zone}", some, where)
        if zone.layout == "pile" and places[-1] == count - 1:
            return say("The bottom {cards} of {zone}", some, where)
        if zone.layout == "pile":
            depths = listing([str(event.size - place) for place in event.places])
            noun = capital(noun if count == 1 else plural(noun))
            return say("{cards} {numbers} from the top of {zone}", noun, depths, where)
        numbers = listing([str(place + 1) for place in event.places])
        return say("Place {n} of {zone}" if count == 1 else "Places {n} of {zone}", numbers, where)

    def _shown(
        self,
        subject: str,
        count: int,
        what: str,
        event: events.Revealed | events.VariableRevealed,
        viewer: int,
    ) -> str:
        to = event.seats is not None and self.public.value(event.seats, Shape("player", 1))
        line = _is_or_are(subject, count, say("shown to {players}" if to else "shown", to))
        return f"{line}: {what}" if event.audience >> viewer & 1 else line

    def _rolled(self, event: events.Rolled) -> list[str]:
        if event.result == ():
            return []
        shape = Shape("word", int(isinstance(event.result, tuple)))
        what = say("in secret") if event.secret else self.public.value(event.result, shape)
        if event.seat is None:
            return [say("The roll is {what}", what)]
        return [say("{player} rolls {what}", self.names[event.seat], what)]

    def _lot(self, event: events.LotDrawn, viewer: int) -> str:
        if event.secret:
            return say("The lot is drawn in secret")
        if not event.audience >> viewer & 1:
            return say("The lot falls on a hidden piece")
        return say("The lot falls on {item}", self.public.value(event.item, Shape(event.kind)))

    def _ranked(self, event: events.Ranked, viewer: int) -> list[str]:
        sentences = []
        for index, seat in enumerate(event.seats):
            name, measure = self.names[seat], event.measure
            figure = number_text(event.keys[index]) if event.keys else ""
            roll = number_text(event.rolls[index]) if event.rolls else ""
            if figure and not event.audience >> viewer & 1:
                figure = say("(hidden)")
            elif figure and roll:
                figure = f"{figure} = {number_text(event.keys[index] + event.rolls[index])}"
            if figure and roll:
                key = "{player} rolls {roll} + {measure} {figure}"
                sentences.append(say(key, name, roll, measure, figure))
            elif figure:
                sentences.append(say("{player} has {measure} {figure}", name, measure, figure))
            elif roll:
                sentences.append(say("{player} rolls {roll}", name, roll))
        return sentences

    def _said(self, part: str | events.SaidValue, viewer: int) -> str:
        if isinstance(part, str):
            return part
        if not part.audience >> viewer & 1:
            return say("(hidden)")
        return self.public.value(part.value, part.shape)

    def _chose(self, event: events.Chose, viewer: int) -> str:
        name, knows_values = self.names[event.seat], event.audience >> viewer & 1
        seen, wordings = iter(event.seen), []
        for _, shape, value in event.move.chosen():
            count = len(pieces_in(value, shape.depth)) if shape.kind == "piece" else 0
            wordings.append(self._wording(tuple(islice(seen, count)), viewer))
        knows_given, given = event.given_audience >> viewer & 1, {}
        if event.move.form.given:
            wording = Wording(self.layout, self.names, knows_variable=lambda _: knows_given)
            given = event.move.given_words(wording)
        sees_notes = bool(event.notes_audience >> viewer & 1)
        with_notes = sees_notes and not event.move.is_among_blind_picks
        worded = event.move.worded_by(wordings, given, not knows_values, with_notes)
        if not event.sealed:
            return f"{name}: {worded}"
        return say("{name} chooses in secret", name) + (f": {worded}" if knows_values else "")
