"""The names that a game declares, with what each is and where it is written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..builtins import LIBRARY
from ..language.symbols.catalog import Catalog, Definition
from ..language.symbols.values import spoken
from ..source.base.document import Mapping, Node, Scalar, bare_name, scalars, spelt, walk
from ..source.base.problems import Place, Problems, RulesError, Source
from ..source.formats.shorthand import short_form
from ..source.formats.yaml_writer import write_entry
from ..source.variants.layers import merge_files
from ..typed.declarations import tags_of
from ..words.text import listing, plain_text

_LONGEST_DEFINITION = 600
_OF_THE_LANGUAGE = {
    "players": "All the players, in seat order.",
    "player": "The current player.",
    "teams": "One player from each side.",
    "it": "The item in a 'where' or 'by', or the piece whose effect this is.",
    "nothing": "No value, such as the top of an empty zone.",
    "asked": "In the brackets after an action's name: the player who is asked.",
    "empty": "As in 'hand is empty'.",
    "true": "Yes.",
    "false": "No.",
}
_MEMBERS = {
    "others": "The other players, clockwise from this one.",
    "opponents": "The players of the other sides.",
    "team": "This player and their partners.",
    "partner": "This player's partner.",
    "score": "The points of this player's side.",
    "seat": "The number of this player's seat, from 1.",
    "dummy": "Whether this seat is a dummy.",
    "out": "Whether this player is out of the game.",
    "name": "What rules call the piece.",
    "kind": "The component that the piece belongs to.",
    "owner": "The player whose set the piece is from.",
    "holder": "The player in whose zone the piece lies.",
    "zone": "Where the piece lies.",
    "colour": "The colour in which the piece is drawn.",
    "host": "The piece that this one is attached to.",
    "attached": "The pieces that are attached to this one.",
    "face_up": "Whether the piece has been turned face up.",
    "face": "The side that a die shows.",
}


class Name(NamedTuple):
    text: str
    # Such as "zone" or "term".
    kind: str
    about: str = ""
    # As a rule file has it.
    definition: str = ""
    places: tuple[Place, ...] = ()
    # Whether it can follow a dot.
    is_member: bool = False


def _declared(kind: str, key: Scalar, body: Mapping, is_member: bool = False) -> Name:
    """If a later file has changed it, that place follows the first."""
    rest = Mapping(body.place)
    for name, node in body.items():
        if name.text not in ("about", "why", "list", "every"):
            rest.put(name, node)
    written = write_entry(key, short_form(rest, (f"{kind}s", key.text)), in_flow=False)
    written = (
        written if len(written) <= _LONGEST_DEFINITION else f"{written[:_LONGEST_DEFINITION]}…"
    )
    later = [
        node.place for node in rest.entries.values() if node.place.source is not key.place.source
    ]
    places = (key.place, *later[:1])
    return Name(bare_name(key.text), kind, body.text("about"), written, places, is_member)


class Names:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.document = catalog, catalog.document
        self.of_steps = [
            _declared(kind, definition.key, definition.body)
            for kind, definitions in (("phase", catalog.phases), ("action", catalog.actions))
            for definition in definitions.values()
        ]
        self.of_points = [
            _declared("source of points", *entry) for entry in catalog.points.sections()
        ]
        self.in_expressions = [*self._of_the_game(), *self._of_pieces(), *_of_the_language()]

    def _of_the_game(self) -> Iterator[Name]:
        for section in ("zones", "variables", "options", "components"):
            for key, body in self.document.section(section).sections():
                is_member = section != "components" and body.get("each") is not None
                yield _declared(section.removesuffix("s"), key, body, is_member)
        for key, body in self.document.section("terms").sections():
            yield _declared("term", key, body, "." in key.text)

    def _of_pieces(self) -> Iterator[Name]:
        faces = self.catalog.faces
        for attribute in dict.fromkeys(name for face in faces for name in face.attributes):
            having = [face for face in faces if attribute in face.attributes]
            owners = listing(list(dict.fromkeys(spoken(face.component.name) for face in having)))
            values = list(dict.fromkeys(v for face in having for v in tags_of(face, attribute)))
            shown = ", ".join(map(spelt, values[:14])) + ", …" * (len(values) > 14)
            places = (having[0].places[attribute],)
            yield Name(attribute, "attribute", f"Of the {owners}: {shown}.", "", places, True)
            for value in (value for value in values if str(value).isidentifier()):
                place = next(f for f in having if value in tags_of(f, attribute)).places[attribute]
                yield Name(str(value), "word", f"A value of '{attribute}'.", "", (place,))
        for face in faces:
            facts = ", ".join(f"{name} {plain_text(v)}" for name, v in face.attributes.items())
            about = f"One of the {spoken(face.component.name)}" + f": {facts}" * bool(facts)
            yield Name(face.name, "piece", f"{about}.", "", (face.place,))
        for word in sorted(self.catalog.words - {face.name for face in faces}):
            yield Name(word, "word")

    def local_to(self, path: tuple[str, ...]) -> Iterator[Name]:
        """The picks, and the other names for values, of the definition that this path is in."""
        holder = self.document.get(path[0]) if path else None
        if isinstance(holder, Mapping) and path[0] != "play" and len(path) > 1:
            key, holder = holder.keys.get(path[1]), holder.get(path[1])
            words = re.findall(r"\w+", key.text) if key else []
            for word in (word for word in words if key and word != bare_name(key.text)):
                yield Name(word, "local", f"Given to {path[1]}.", "", (key.place,) if key else ())
        holders = [holder] if holder else []
        holders += [action.body for action in self._actions_round(holder)]
        for mapping in (node for own in holders for node in walk(own) if isinstance(node, Mapping)):
            yield from _named_in(mapping)

    def _actions_round(self, holder: Node | None) -> list[Definition]:
        moments = [n for n in walk(holder) if isinstance(n, Mapping)] if holder else []
        keys = ("before", "after", "instead_of", "action")
        named = [name.text for one in moments for key in keys for name in scalars(one.get(key))]
        return [self.catalog.actions[name] for name in named if name in self.catalog.actions]


def _named_in(mapping: Mapping) -> Iterator[Name]:
    for key, kind in (("pick", "pick"), ("choose", "pick"), ("let", "local")):
        for name, node in mapping.section(key).items():
            yield Name(name.text, kind, "", write_entry(name, node, in_flow=True), (name.place,))
    for name in filter(None, map(mapping.scalar, ("for", "as", "moved"))):
        if not mapping.get("score"):
            yield Name(name.text, "local", "", name.place.line_text.strip(), (name.place,))


def _of_the_language() -> Iterator[Name]:
    for name, function in LIBRARY.functions.items():
        phrase = next(iter(function.phrases.values()))
        about = re.sub(r"\{\w+\}", "…", phrase)
        yield Name(name, "function", f"Reads as: {about}.", function.usage)
    yield from (Name(name, "built in", about) for name, about in _OF_THE_LANGUAGE.items())
    yield from (Name(name, "built in", about, is_member=True) for name, about in _MEMBERS.items())


def names_at(place: Place) -> Names:
    """If the file cannot be read, it is tried without this line, and then with only its head."""
    source, empty = place.source, Mapping(place)
    without_line = ["" if n == place.line else line for n, line in enumerate(source.lines, 1)]
    head = [line * line.startswith(("format:", "extends:", "include:")) for line in source.lines]
    for lines in (source.lines, without_line, head):
        with suppress(RulesError):
            return _names_in(source.name, "\n".join(lines), source.path)
    return Names(Catalog(empty, LIBRARY, Problems()))


@lru_cache(maxsize=4)
def _names_in(name: str, text: str, path: Path | None) -> Names:
    merged = merge_files(Source(name, text, path), (), Problems())
    return Names(Catalog(merged.document, LIBRARY, Problems()))
