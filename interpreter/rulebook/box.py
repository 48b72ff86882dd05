"""What is in the box, and what each card says."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..language.sections.outdated import IN_PLACE_OF_A_TEXT
from ..language.symbols.values import spoken
from ..lower.tables import printed
from ..source.base.document import Mapping, Scalar
from ..source.formats.outline import WORDING
from ..typed.declarations import Component, Face
from ..typed.expressions import Players
from ..typed.walk import walk
from ..words.text import capital, either, listing, noted, say, sentences, times
from .descriptions import Descriptions
from .lines import Entry, Line
from .sentences import Sentences
from .settled import players_text

_MOST_NAMED = 24


def _follows(first: str, second: str) -> bool:
    return first.isdecimal() and second.isdecimal() and int(second) == int(first) + 1


def _with_runs(words: list[str]) -> str:
    """'2 to 10, jack and queen'."""
    parts, start = [], 0
    while start < len(words):
        end = start + 1
        while end < len(words) and _follows(words[end - 1], words[end]):
            end += 1
        run = words[start:end]
        parts += [say("{first} to {last}", run[0], run[-1])] if len(run) > 2 else run
        start = end
    return listing(parts)


def _counted(faces: Counter[Face]) -> str:
    return listing([times(face.label, count) for face, count in faces.items()])


class Box:
    def __init__(self, descriptions: Descriptions, writer: Sentences) -> None:
        self.descriptions, self.writer, self.game = descriptions, writer, descriptions.game
        counts, sets = descriptions.settled.counts, self.game.rules.copies.values()
        varies = any(isinstance(node, Players) for node in walk(copies.sets for copies in sets))
        # For each number of players, how many there are of each face in one set.
        self._contents = {n: self._faces(n) for n in (counts if varies else counts[:1])}
        present = set().union(*self._contents.values())
        self.faces = [face for face in self.game.scope.catalog.faces if face in present]

    def _faces(self, players: int) -> Counter[Face]:
        faces = {(face.component.name, face.name): face for face in self.game.scope.catalog.faces}
        folder = self.descriptions.settled.folders.get(players)
        pieces = (folder.tables if folder else self.game.program(players)).layout.pieces
        return Counter(faces[piece.kind, piece.name] for piece in pieces if not piece.owner)

    def text(self, face: Face) -> str:
        """The author's words for a piece, unless there are none or they may be outdated."""
        entry = self.game.entries.get(face)
        if entry is None or face.text not in ("", IN_PLACE_OF_A_TEXT):
            return face.text
        lines = self.writer.abilities(entry)
        return " ".join(inner.text for line in lines for _, inner in line.flat())

    def entries(self) -> Iterator[Entry]:
        present = {face.component for face in self.faces}
        for component in self.game.rules.components:
            if component in present and component.name not in self.game.rules.dice:
                yield self._pieces(component)
        yield from map(self._dice, self.game.rules.dice)

    def _written(self, name: str) -> Mapping:
        return self.game.merged.document.section("components").section(name)

    def _pieces(self, component: Component) -> Entry:
        definition, is_changed = self._written(component.name), self.game.merged.is_changed
        sets: dict[tuple[tuple[Face, int], ...], list[int]] = {}
        for players, faces in self._contents.items():
            own = tuple((face, faces[face]) for face in component.faces if faces[face])
            sets.setdefault(own, []).append(players)
        most: Counter[Face] = Counter()
        for own in sets:
            most |= Counter(dict(own))
        key = "{number} for each player" if component.per_player else "{number} in all"
        summary = say(key, most.total())
        summary += f"{self._combinations(component, most)}."
        for own, counts in sets.items():
            if left_out := most - Counter(dict(own)):
                fewer = self._fewer(most, left_out)
                summary += " " + say("With {players}, {use}.", players_text(counts), fewer)
        listed_here = definition.section("list")
        lines = [
            Line(self._face(face, most[face]), changed=is_changed(listed_here.get(face.name)))
            for face in component.faces
            if most[face] and listed_here.get(face.name)
        ]
        for _, values in definition.section("every").sections():
            for value, given in (entry for entry in values.sections() if is_changed(entry[1])):
                changed = [
                    k.text for k, v in given.items() if is_changed(v) and k.text not in WORDING
                ]
                facts = [f"{component.heading(key)} {given.text(key)}".strip() for key in changed]
                lines += [Line(f"{spoken(value.text)}: {', '.join(facts)}", changed=True)] * bool(
                    facts
                )
        about = sentences(summary, self.descriptions.of(definition) or "")
        rest = (node for key, node in definition.items() if key.text != "list")
        return Entry(capital(spoken(component.name)), about, lines, any(map(is_changed, rest)))

    @staticmethod
    def _fewer(most: Counter[Face], left_out: Counter[Face]) -> str:
        kept = most - left_out
        if len(left_out) > _MOST_NAMED and len(kept) == len(most) and len(set(kept.values())) == 1:
            return say("use only {total}, {number} of each", kept.total(), max(kept.values()))
        if len(kept) < len(left_out):
            return say("use only {kept}", _counted(kept))
        return say("leave out {left_out}", _counted(left_out))

    def _combinations(self, component: Component, counts: Counter[Face]) -> str:
        """Of the pieces that `every` makes."""
        axes = [key.text for key, _ in self._written(component.name).section("every").items()]
        listed_here = self._written(component.name).section("list")
        made = [f for f in component.faces if all(axis in f.attributes for axis in axes)]
        present = [face for face in made if counts[face]]
        if not (axes and present):
            return ""
        as_made = list(map(self._as_made, present))
        values = {a: list(dict.fromkeys(printed(f, a)[1] for f in as_made)) for a in axes}
        named = [noted(component.heading(axis), _with_runs(values[axis])) for axis in axes]
        every = [say("every {suit}", text) for text in named]
        text = say(", of {every_suit}", listing(every))
        missing = [
            face.label
            for face in made
            if not counts[face] and all(printed(face, axis)[1] in values[axis] for axis in axes)
        ]
        text += say(", but no {missing}", either(missing)) if missing else ""
        plain = [face for face in present if not listed_here.get(face.name)]
        copies = {counts[face] for face in plain}
        if len(copies) == 1 and copies != {1}:
            return say("{text}, with {number} of each", text, copies.pop())
        extra = Counter({face: counts[face] for face in plain if counts[face] > 1})
        return text + (say(". Some come several times: {extra}", _counted(extra)) if extra else "")

    def _as_made(self, face: Face) -> Face:
        """With the values that `every` gave it, as what has changed is listed with the piece."""
        made = self.game.scope.catalog.combinations.get(face, ())
        values = {k.text: v.value for one in made for k, v in one.items() if isinstance(v, Scalar)}
        return replace(face, attributes=face.attributes | values)

    def _face(self, face: Face, count: int) -> str:
        used = self.game.rules.used
        axes = self._written(face.component.name).section("every").entries
        read = [name for name in face.attributes if ("attributes", name) in used]
        names = [
            name
            for name in dict.fromkeys((*face.shows, *read))
            if face.attributes.get(name, ()) != () and (name not in axes or name in face.also_shows)
            if face.attributes[name] or name not in face.by_default
        ]
        facts = ", ".join(" ".join(printed(face, name)) for name in names)
        details = sentences(facts, self.text(face))
        return times(face.label, count) + (f": {details}" if details else "")

    def _dice(self, name: str) -> Entry:
        definition = self._written(name)
        count = definition.value("count")
        dice = say("{count} dice", count) if (count or 1) > 1 else say("A die")
        dice = say("{dice} for each player,", dice) if count and definition.get("each") else dice
        faces = list(map(self.writer.phrases.words.word, self.game.rules.dice[name]))
        about = say("{dice} with the faces {faces}.", dice, _with_runs(faces))
        about = sentences(about, self.descriptions.of(definition) or "")
        return Entry(capital(spoken(name)), about, [], self.game.merged.is_changed(definition))
