"""Puts events into words, for each viewer as far as that viewer may know."""

from collections.abc import Sequence
from itertools import islice
from typing import TypeAlias, assert_never

from ...words.text import as_noun, capital, counted, listing, number_text
from ..core import events
from ..core.layout import Layout, Shape, pieces_in
from ..core.wording import Wording

# One line for each viewer; an empty one is not for that viewer.
Line: TypeAlias = tuple[str, ...]


def _audiences(event: events.Event) -> set[int]:
    masks = {getattr(event, name) for name in event._fields if name.endswith("audience")}
    masks.update(mask for _, mask in getattr(event, "seen", ()))
    return masks | {
        part.audience for part in getattr(event, "parts", ()) if not isinstance(part, str)
    }


class Log:
    """A game's events, which are put into words only when somebody reads them."""

    def __init__(self, narrator: "Narrator", earlier: Sequence[Line] = ()) -> None:
        self.narrator, self.earlier = narrator, earlier
        self.events: list[events.Event] = []
        self._lines: list[Line] = []
        # Where the lines of each event begin, for the events that have been put into words.
        self._starts: list[int] = []

    def copy(self) -> "Log":
        twin = Log(self.narrator, self.earlier)
        twin.events, twin._lines, twin._starts = self.events[:], self._lines[:], self._starts[:]
        return twin

    def amend(self, position: int, event: events.Event) -> None:
        self.events[position] = event
        if position < len(self._starts):
            del self._lines[self._starts[position] :], self._starts[position:]

    def _put_into_words(self) -> None:
        for event in self.events[len(self._starts) :]:
            lines = self.narrator.lines(event)
            self._starts.append(len(self._lines))
            self._lines += lines

    def lines(self) -> list[Line]:
        self._put_into_words()
        return [*self.earlier, *self._lines]

    def lines_before(self, position: int) -> int:
        """How many come before those of this event."""
        self._put_into_words()
        own = self._starts[position] if position < len(self._starts) else len(self._lines)
        return len(self.earlier) + own


class Narrator:
    def __init__(self, layout: Layout, names: Sequence[str]) -> None:
        self.layout, self.names = layout, names
        self.public = Wording(layout, names, zone_title=as_noun)
        self.viewers = range(layout.referee + 1)

    def lines(self, event: events.Event) -> list[Line]:
        """Viewers who may see the same of it get the same words."""
        masks = _audiences(event)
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
                return [] if event.implied else [self._moved(event, viewer)]
            case events.PiecesSwapped():
                wording = self._wording(event.seen, viewer)
                one, other = (
                    f"{wording.pieces([piece])} from {public.zone(zone)}"
                    for piece, zone in zip(event.pieces, event.sources, strict=True)
                )
                return [f"{one} changes places with {other}"]
            case events.ZonesSwapped():
                zones = public.value(event.zones, Shape("zone", 1))
                return [f"The contents of {zones} change places"]
            case events.ZonesPassed():
                return [self._passed(event)]
            case events.PutUnder():
                return [self._put_under(event, viewer)]
            case events.Turned():
                verb = "is" if len(event.pieces) == 1 else "are"
                how = (
                    f"turned face {'up' if event.face_up else 'down'} in {public.zone(event.zone)}"
                )
                return [f"{public.pieces(event.pieces)} {verb} {how}"]
            case events.Attached():
                return [
                    f"{public.pieces([event.piece])} is attached to {public.pieces([event.host])}"
                ]
            case events.Triggered():
                whose = "" if event.holder is None else f"{names[event.holder]}'s "
                return [f"{whose}{public.pieces([event.piece])} is triggered"]
            case events.Hinted():
                return [self._hinted(event)]
            case events.Shuffled():
                return [f"{capital(public.zone(event.zone))} is shuffled"]
            case events.Revealed():
                what = public.pieces(event.pieces)
                return [self._shown(self._places(event), what, event, viewer)]
            case events.VariableRevealed():
                variable = self.layout.variable_at[event.slot]
                owner = "The" if variable.owner is None else f"{names[variable.owner]}'s"
                subject = f"{owner} {variable.name.replace('_', ' ')} is"
                what = public.value(event.value, variable.shape)
                return [self._shown(subject, what, event, viewer)]
            case events.Rolled():
                return self._rolled(event)
            case events.LotDrawn():
                return [self._lot(event, viewer)]
            case events.Ranked():
                return self._ranked(event, viewer)
            case events.TieRolled():
                throws = [
                    f"{names[seat]} rolls {number_text(roll)}"
                    for seat, roll in zip(event.seats, event.rolls, strict=True)
                ]
                return [f"To break the tie, {listing(throws)}"]
            case events.Scored():
                source = self.layout.sources[event.source][0].replace("_", " ")
                return [f"{names[event.seat]} scores {number_text(event.points)} for {source}"]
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
        origin = f" from {self.public.zone(event.sources[0])}" if len(sources) == 1 else ""
        route = f"{origin} to {self.public.zone(event.target)}"
        if event.count_audience >> viewer & 1 or any(map(wording.knows, event.pieces)):
            verb = "goes" if len(event.pieces) == 1 else "go"
            return f"{wording.heap(event.pieces)} {verb}{route}"
        return f"Something hidden goes{route}"

    def _passed(self, event: events.ZonesPassed) -> str:
        zones = self.layout.zones
        routes = [
            f"{self.names[zones[source].owner or 0]} to {self.names[zones[target].owner or 0]}"
            for source, target in zip(event.sources, event.targets, strict=True)
        ]
        return f"Each {zones[event.sources[0]].title} is passed on: {listing(routes)}"

    def _put_under(self, event: events.PutUnder, viewer: int) -> str:
        subject = "It goes" if len(event.pieces) == 1 else "They go"
        if not event.audience >> viewer & 1:
            return f"{subject} in at a secret depth"
        return f"{subject} under {counted(event.depth, 'other')}"

    def _hinted(self, event: events.Hinted) -> str:
        if not event.places:
            return f"The hint fits nothing in {self.public.zone(event.zone)}"
        places = [(event.zone, place) for place in event.places]
        return f"The hint fits {self.public.value(places, Shape('place', 1))}"

    def _places(self, event: events.Revealed) -> str:
        """Which of the zone's pieces are shown, with the verb."""
        zone, where = self.layout.zones[event.zone], self.public.zone(event.zone)
        count, places = len(event.places), sorted(event.places)
        noun = self.layout.pieces[event.pieces[0]].back
        verb = "is" if count == 1 else "are"
        if count == event.size:
            return f"{capital(where)} is"
        if zone.layout == "hand":
            return f"{counted(count, noun)} in {where} {verb}"
        some = noun if count == 1 else counted(count, noun)
        if zone.layout == "pile" and places[0] == event.size - count:
            return f"The top {some} of {where} {verb}"
        if zone.layout == "pile" and places[-1] == count - 1:
            return f"The bottom {some} of {where} {verb}"
        plural = "s" * (count > 1)
        if zone.layout == "pile":
            depths = listing([str(event.size - place) for place in event.places])
            return f"{capital(noun)}{plural} {depths} from the top of {where} {verb}"
        numbers = listing([str(place + 1) for place in event.places])
        return f"Place{plural} {numbers} of {where} {verb}"

    def _shown(
        self, subject: str, what: str, event: events.Revealed | events.VariableRevealed, viewer: int
    ) -> str:
        line = f"{subject} shown"
        if event.seats is not None:
            line += f" to {self.public.value(event.seats, Shape('player', 1))}"
        return f"{line}: {what}" if event.audience >> viewer & 1 else line

    def _rolled(self, event: events.Rolled) -> list[str]:
        if event.result == ():
            return []
        shape = Shape("word", int(isinstance(event.result, tuple)))
        what = "in secret" if event.secret else self.public.value(event.result, shape)
        if event.seat is None:
            return [f"The roll is {what}"]
        return [f"{self.names[event.seat]} rolls {what}"]

    def _lot(self, event: events.LotDrawn, viewer: int) -> str:
        if event.secret:
            return "The lot is drawn in secret"
        if not event.audience >> viewer & 1:
            return "The lot falls on a hidden piece"
        return f"The lot falls on {self.public.value(event.item, Shape(event.kind))}"

    def _ranked(self, event: events.Ranked, viewer: int) -> list[str]:
        sentences = []
        for index, seat in enumerate(event.seats):
            key = f"{event.measure} {number_text(event.keys[index])}" if event.keys else ""
            roll = f"rolls {number_text(event.rolls[index])}" if event.rolls else ""
            if key and not event.audience >> viewer & 1:
                has = f"{roll} +" if roll else "has"
                sentences.append(f"{self.names[seat]} {has} {event.measure} (hidden)")
            elif key and roll:
                total = number_text(event.keys[index] + event.rolls[index])
                sentences.append(f"{self.names[seat]} {roll} + {key} = {total}")
            elif key or roll:
                sentences.append(f"{self.names[seat]} {roll or f'has {key}'}")
        return sentences

    def _said(self, part: str | events.SaidValue, viewer: int) -> str:
        if isinstance(part, str):
            return part
        if not part.audience >> viewer & 1:
            return "(hidden)"
        return self.public.value(part.value, part.shape)

    def _chose(self, event: events.Chose, viewer: int) -> str:
        name, knows_values = self.names[event.seat], event.audience >> viewer & 1
        seen, wordings = iter(event.seen), []
        for _, shape, value in event.move.chosen():
            count = len(pieces_in(value, shape.depth)) if shape.kind == "piece" else 0
            wordings.append(self._wording(tuple(islice(seen, count)), viewer))
        knows_given = event.given_audience >> viewer & 1
        worded = event.move.worded_by(
            wordings,
            event.move.given_words(
                Wording(self.layout, self.names, knows_variable=lambda _: knows_given)
            ),
            hide_values=not knows_values,
            with_notes=bool(event.notes_audience >> viewer & 1),
        )
        if not event.sealed:
            return f"{name}: {worded}"
        return f"{name} chooses in secret" + (f": {worded}" if knows_values else "")
