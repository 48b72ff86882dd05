"""Who sits at the table, and the places where pieces lie."""

from collections.abc import Iterator

from ..language.symbols.values import spoken
from ..source.base.document import scalars
from ..typed.declarations import Face, Zone
from ..words.text import capital, listing, noted
from .course import Course
from .in_force import Thing
from .lines import Entry, Line
from .settled import players_text, tree_of

_SEEN = {"owner": "secret", "others": "seen by all but you", "nobody": "face down"}


class Table:
    def __init__(self, course: Course, faces: list[Face]) -> None:
        self.game, self.document = course.game, course.game.merged.document
        self.descriptions, self.phrases, self.in_force = (
            course.descriptions,
            course.phrases,
            course.reach,
        )
        self.settled = course.descriptions.settled
        self.counts, self.faces = self.settled.counts, faces

    def entries(self) -> Iterator[Entry]:
        players, seating = self.document.section("players"), self.game.rules.seating
        unless = ", unless a rule changes the direction" if self.game.rules.direction else ""
        lines = [f"Turns go clockwise{unless}."] if self.counts[-1] > 1 else []
        for teams, counts in self.settled.values(tree_of(players.get("teams"))).items():
            when = f"with {players_text(counts)}, " if len(counts) < len(self.counts) else ""
            if teams == 1:
                lines.append(capital(f"{when}you all play as one team."))
            elif teams:
                sides = (
                    f"form {teams} teams, seated in rotation. Partners add their points together."
                )
                lines.append(capital(when + sides))
        if few := [count for count in self.counts if count < seating.dummies_up_to]:
            lines.append(
                f"With {players_text(few)}, {seating.dummy_name} fills the table: "
                "a dummy who sits last, chooses blind at random, and can win."
            )
        if players.get("out"):
            out = self.phrases.condition(players.get("out"))
            lines.append(f"You are out, and are passed over, when {out}.")
        if lines:
            yield Entry("The players", " ".join(lines), [], self.game.merged.is_changed(players))
        for heading, is_own in (("In the middle", False), ("Each player has", True)):
            if zones := [zone for zone in self._zones() if zone.per_player is is_own]:
                notes = [line for zone in zones for line in self._notes_on(zone)]
                places = f"{capital(listing(list(map(self._place, zones))))}."
                bodies = (self.in_force.bodies[Thing("zones", zone.name)] for zone in zones)
                yield Entry(heading, places, notes, any(map(self.game.merged.is_changed, bodies)))
        variables = ((t.name, self.in_force.bodies[t]) for t in self.in_force.of("variables"))
        notes = [
            Line(f"{capital(self.phrases.words.noun(name))}: {about}")
            for name, variable in variables
            if (about := self.descriptions.of(variable)) and not variable.value("quiet")
        ]
        if notes:
            yield Entry("Keep a note of", "", notes)

    def _zones(self) -> list[Zone]:
        return [z for z in self.game.rules.zones if Thing("zones", z.name) in self.in_force.things]

    def _place(self, zone: Zone) -> str:
        notes = [_SEEN[zone.seen_by]] if zone.seen_by != "all" else []
        if zone.count:
            notes.append("as many as you need" if zone.as_needed else f"up to {zone.count}")
        if self.in_force.bodies[Thing("zones", zone.name)].get("columns"):
            notes.append(f"in {zone.columns} columns")
        notes += [f"in a pile for each {spoken(zone.piles_by)}"] if zone.piles_by else []
        return noted(self.phrases.words.nouns(zone.name), ", ".join(notes))

    def _notes_on(self, zone: Zone) -> list[Line]:
        definition = self.in_force.bodies[Thing("zones", zone.name)]
        texts = [self.descriptions.of(definition) or ""]
        if refill := definition.get("refill"):
            refills = self.phrases.contents(self.phrases.tree(refill))
            texts.append(f"When it runs out, shuffle in {refills}.")
        components = self.document.section("components").sections()
        if any(
            zone.name == name.text for _, c in components for name in scalars(c.get("while_in"))
        ):
            texts.append("What lies here is in play.")
        text = " ".join(filter(None, texts))
        return [Line(f"{capital(self.phrases.words.noun(zone.name))}: {text}")] if text else []

    def placing(self) -> list[Line]:
        components, lines = dict.fromkeys(face.component for face in self.faces), []
        zones = [zone for zone in self._zones() if any(c.start == zone.name for c in components)]
        if len(zones) == 1 and zones[0].seen_by == "nobody":  # the deck, which goes without saying
            return []
        for zone in zones:
            if starting := [spoken(c.name) for c in components if c.start == zone.name]:
                whose, place = (
                    "your" if zone.per_player else "the",
                    self.phrases.words.noun(zone.name),
                )
                lines.append(f"{whose} {listing(starting)} in {whose} {place}")
        return [Line(f"Put {'; '.join(lines)}.")] if lines else []
