"""Who sits at the table, and the places where pieces lie."""

from collections.abc import Iterator

from ..language.symbols.readings import Thing
from ..language.symbols.values import spoken
from ..source.base.document import scalars
from ..typed.declarations import Face, Zone
from ..words.text import capital, listing, noted, say
from .course import Course
from .lines import Entry, Line
from .settled import players_text

_SEEN = {"owner": "secret", "others": "seen by all but you", "nobody": "face down"}


class TablePlan:
    def __init__(self, course: Course, faces: list[Face]) -> None:
        self.game, self.document = course.game, course.game.merged.document
        self.descriptions, self.phrases = course.descriptions, course.phrases
        self.in_force, self.settled = course.reach, course.descriptions.settled
        self.counts, self.faces = self.settled.counts, faces

    def entries(self) -> Iterator[Entry]:
        players, seating = self.document.section("players"), self.game.rules.seating
        is_changed = self.game.merged.is_changed
        way = "Turns go clockwise, unless a rule changes the direction."
        way = way if self.game.rules.direction else "Turns go clockwise."
        lines = [say(way)] if self.counts[-1] > 1 else []
        for teams, counts in self.settled.values_of(
            list(filter(None, [self.game.rules.teams]))
        ).items():
            key = "form {number} teams, seated in rotation. Partners add their points together."
            sides = say("you all play as one team." if teams == 1 else key, teams)
            if len(counts) < len(self.counts):
                sides = say("with {players}, {rule}", players_text(counts), sides)
            lines += [capital(sides)] * bool(teams)
        if few := [count for count in self.counts if count < seating.dummies_up_to]:
            dummy = say("a dummy who sits last, chooses blind at random, and can win")
            key = "With {players}, {name} fills the table: {a_dummy}."
            lines.append(say(key, players_text(few), seating.dummy_name, dummy))
        if players.get("out"):
            out = self.phrases.condition(players.get("out"))
            lines.append(say("You are out, and are passed over, when {out}.", out))
        if lines:
            yield Entry(say("The players"), " ".join(lines), [], is_changed(players))
        for heading, is_own in (("In the middle", False), ("Each player has", True)):
            if zones := [zone for zone in self._zones() if zone.per_player is is_own]:
                notes = [line for zone in zones for line in self._notes_on(zone)]
                places = f"{capital(listing(list(map(self._place, zones))))}."
                bodies = (self.in_force.bodies[Thing("zones", zone.name)] for zone in zones)
                yield Entry(say(heading), places, notes, any(map(is_changed, bodies)))
        variables = ((t.name, self.in_force.bodies[t]) for t in self.in_force.of("variables"))
        notes = []
        for name, variable in (
            v for v in variables if v[1].get("about") and not v[1].value("quiet")
        ):
            if (about := self.descriptions.of(variable)) is None and variable.get("start"):
                about = say("At first it is {value}.", self.phrases.value(variable.get("start")))
            if about:
                notes.append(Line(f"{capital(self.phrases.words.noun(name))}: {about}"))
        if notes:
            yield Entry(say("Keep a note of"), "", notes)

    def _zones(self) -> list[Zone]:
        return [z for z in self.game.rules.zones if Thing("zones", z.name) in self.in_force.things]

    def _place(self, zone: Zone) -> str:
        notes = [say(_SEEN[zone.seen_by])] if zone.seen_by != "all" else []
        if zone.count:
            notes.append(say("as many as you need" if zone.as_needed else "up to {n}", zone.count))
        if self.in_force.bodies[Thing("zones", zone.name)].get("columns"):
            notes.append(say("in {columns} columns", zone.columns))
        notes += [say("in a pile for each {suit}", spoken(zone.piles_by))] * bool(zone.piles_by)
        return noted(self.phrases.words.nouns(zone.name), ", ".join(notes))

    def _notes_on(self, zone: Zone) -> list[Line]:
        definition = self.in_force.bodies[Thing("zones", zone.name)]
        texts = [self.descriptions.of(definition) or ""]
        if refill := definition.get("refill"):
            refills = self.phrases.contents(self.phrases.tree(refill))
            texts.append(say("When it runs out, shuffle in {refills}.", refills))
        components = self.document.section("components").sections()
        if any(
            zone.name == name.text for _, c in components for name in scalars(c.get("while_in"))
        ):
            texts.append(say("What lies here is in play."))
        text = " ".join(filter(None, texts))
        return [Line(f"{capital(self.phrases.words.noun(zone.name))}: {text}")] if text else []

    def placing(self) -> list[Line]:
        components, lines = dict.fromkeys(face.component for face in self.faces), []
        zones = [zone for zone in self._zones() if any(c.start == zone.name for c in components)]
        if len(zones) == 1 and zones[0].seen_by == "nobody":  # the deck, which goes without saying
            return []
        for zone in zones:
            if starting := [spoken(c.name) for c in components if c.start == zone.name]:
                own, shared = "your {cards} in your {zone}", "the {cards} in the {zone}"
                key = own if zone.per_player else shared
                lines.append(say(key, listing(starting), self.phrases.words.noun(zone.name)))
        return [Line(say("Put {lines}.", "; ".join(lines)))] if lines else []
