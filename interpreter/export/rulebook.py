"""The merged rules as a rulebook, for the terminal, the browser and paper."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..game import Game
from ..language.components import count_formula
from ..language.values import spoken
from ..lower.tables import printed
from ..runtime.wording import capital, counted, listing, sentences
from ..source.document import Mapping, Node, Scalar, bare_name, listed, places, scalars, spelt, walk
from ..typed.declarations import Component, Face, Option, Zone
from .phrases import Phrases
from .sentences import Line, Sentences

_SEEN = {
    "all": "seen by everyone",
    "owner": "seen only by its owner",
    "others": "seen by all but its owner",
    "nobody": "face down",
}


@dataclass
class Entry:
    title: str
    about: str = ""
    lines: list[Line] = field(default_factory=list)
    # Whether a variant or a changed option had a hand in it.
    changed: bool = False


@dataclass
class Section:
    title: str
    entries: list[Entry]


def player_range(game: Game) -> str:
    counts = game.player_counts
    return f"{counts[0]}–{counts[-1]} players" if len(counts) > 1 else counted(counts[0], "player")


def rulebook(game: Game) -> list[Section]:
    return [section for section in _Writer(game).sections() if section.entries]


def _written(game: Game, section: str, name: str) -> Mapping:
    return game.merged.document.section(section).section(name)


def _acts(entry: Mapping) -> list[Node]:
    """Its effect, triggers and modifiers."""
    abilities = [node for key in ("whenever", "gives") for node in listed(entry.get(key))]
    return [*filter(None, [entry.get("effect")]), *(n for n in abilities if isinstance(n, Mapping))]


def face_text(game: Game, face: Face) -> str:
    """The author's words for a piece, unless there are none or a variant has outdated them."""
    entry = game.entries.get(face)
    if entry is None or not _acts(entry):
        return face.text
    written = entry.get("text")
    is_new = any(game.merged.from_variant(node.place) for node in _acts(entry))
    if face.text and not (is_new and written and not game.merged.from_variant(written.place)):
        return face.text
    lines = Sentences(Phrases(game)).abilities(entry)
    return " ".join(inner.text for line in lines for _, inner in line.flat())


def _names_in(node: Node) -> set[str]:
    texts = (part.text for part in walk(node) if isinstance(part, Scalar))
    return {name for text in texts for name in re.findall(r"\w+", text)}


def _without_about(definition: Mapping) -> Mapping:
    kept = {key: node for key, node in definition.entries.items() if key != "about"}
    return Mapping(definition.place, kept)


class _Writer:
    def __init__(self, game: Game) -> None:
        self.game, self.document = game, game.merged.document
        self.phrases = Phrases(game)
        self.sentences = Sentences(self.phrases)
        self.new_meanings = self._new_meanings()

    def _changed(self, node: Node | None) -> bool:
        return node is not None and any(map(self.game.merged.from_variant, places(node)))

    def _new_meanings(self) -> set[str]:
        """The terms that a variant changed, and those that rest on them."""
        terms = {
            bare_name(key.text): _without_about(term)
            for key, term in self.document.section("terms").sections()
        }
        uses = {name: _names_in(means) for name, means in terms.items()}
        found = {name for name, means in terms.items() if self._changed(means)}
        while more := {name for name in terms if uses[name] & found} - found:
            found |= more
        return found

    def _entry(self, title: str, definition: Mapping, lines: list[Line]) -> Entry:
        """A description is dropped if a variant changed what it describes and left it standing."""
        body = _without_about(definition)
        outdated = self._changed(body) or _names_in(body) & self.new_meanings
        trusted = not outdated or self._changed(definition.get("about"))
        about = definition.text("about") if trusted else ""
        return Entry(capital(spoken(title)), about, lines, self._changed(definition))

    def _entries(self, section: Mapping, lines: Callable[[Mapping], list[Line]]) -> list[Entry]:
        return [self._entry(key.text, body, lines(body)) for key, body in section.sections()]

    def _used(self, section: str) -> Mapping:
        """A shared part offers more than one game uses."""
        whole = self.document.section(section)
        used = Mapping(whole.place)
        for key, body in whole.sections():
            if (section, bare_name(key.text)) in self.game.rules.used:
                used.put(key, body)
        return used

    def sections(self) -> list[Section]:
        rules, steps = self.game.rules, self.sentences.steps
        play = self.document.get("play")
        cards = [c for c in rules.components if c.name not in rules.dice]
        return [
            Section("Players", [self._players()]),
            Section("Components", [*map(self._component, cards), *self._dice()]),
            Section("Set-up", [self._set_up()]),
            Section("Options", [self._option(option) for option in rules.options.values()]),
            Section("Order of play", [Entry("", "", steps(play), self._changed(play))]),
            Section("Phases", self._entries(self._used("phases"), lambda p: steps(p.get("do")))),
            Section("On your turn", self._entries(self._used("actions"), self.sentences.action)),
            Section("Special rules", self._entries(self._used("rules"), self.sentences.rule)),
            Section("Scoring", self._scoring()),
            Section(
                "Terms", [self._term(key, term) for key, term in self._used("terms").sections()]
            ),
            Section("Left out by this variant", self._removed()),
        ]

    def _players(self) -> Entry:
        players, seating = self.document.section("players"), self.game.rules.seating
        lines = [Line(f"For {player_range(self.game)}. Turns go clockwise.")]
        if players.get("teams"):
            teams = self.phrases.value(players.get("teams"))
            lines.append(
                Line(f"Teams: {teams}. Seats join them in rotation; partners add up points.")
            )
        if players.get("out"):
            out = self.phrases.condition(players.get("out"))
            lines.append(Line(f"A player is out, and is passed over, while {out}."))
        if seating.dummies_up_to > seating.fewest:
            dummy = f"With fewer than {seating.dummies_up_to}, {seating.dummy_name} fills the table"
            lines.append(
                Line(f"{dummy}: a dummy who sits last, chooses blind at random, and can win.")
            )
        return Entry("", "", lines, self._changed(players))

    def _component(self, component: Component) -> Entry:
        definition = _written(self.game, "components", component.name)
        total = sum(face.count for face in component.faces)
        summary = f"{total} for each player" if component.per_player else f"{total} in all"
        if any(count_formula(self.game.entries[face]) for face in component.faces):
            summary = "As many of each as is listed"
        if definition.get("only"):
            summary += (
                f", of which use only those where {self.phrases.condition(definition.get('only'))}"
            )
        if definition.get("copies"):
            summary += f". Sets: {self.phrases.value(definition.get('copies'))}"
        if zones := [spoken(name.text) for name in scalars(definition.get("while_in"))]:
            summary += f". They are in play while in the {' or the '.join(zones)}"
        lines = [Line(f"{summary}.")]
        for key, values in definition.section("every").items():
            choices = listing(list(self._axis(values)))
            lines.append(
                Line(f"Every {spoken(key.text)}: {choices}.", changed=self._changed(values))
            )
        own = definition.section("list")
        lines += [self._face(face, own) for face in component.faces if own.get(face.name)]
        return Entry(
            capital(spoken(component.name)),
            definition.text("about"),
            lines,
            self._changed(definition),
        )

    def _axis(self, values: Node) -> Iterable[str]:
        if not isinstance(values, Mapping):
            yield from (spoken(value.text).replace("..", " to ") for value in scalars(values))
            return
        for name, extras in values.sections():
            facts = [
                f"{spoken(key.text)} {extras.text(key.text)}"
                for key, _ in extras.items()
                if ("attributes", key.text) in self.game.rules.used
                and extras.text(key.text) != name.text
            ]
            yield spoken(name.text) + (f" ({', '.join(facts)})" if facts else "")

    def _face(self, face: Face, own: Mapping) -> Line:
        read = [name for name in face.attributes if ("attributes", name) in self.game.rules.used]
        names = dict.fromkeys(
            name for name in (*face.component.shows, *read) if face.attributes.get(name, ()) != ()
        )
        facts = ", ".join(" ".join(printed(face, name)) for name in names)
        details = sentences(facts, face_text(self.game, face))
        text = face.label + (f" × {face.count}" if face.count != 1 else "")
        if formula := count_formula(self.game.entries[face]):
            text += f" × ({self.phrases.value(formula)})"
        return Line(
            f"{text}: {details}" if details else text, changed=self._changed(own.get(face.name))
        )

    def _dice(self) -> Iterable[Entry]:
        for name, faces in self.game.rules.dice.items():
            definition = _written(self.game, "components", name)
            dice = f"{definition.value('count')} dice" if definition.get("count") else "A die"
            dice += (
                " for each player," if definition.get("count") and definition.get("each") else ""
            )
            line = Line(f"{dice} with the faces {listing(list(map(self.phrases.word, faces)))}.")
            yield self._entry(name, definition, [line])

    def _set_up(self) -> Entry:
        lines = [self._zone(zone) for zone in self.game.rules.zones]
        for key, variable in self._used("variables").sections():
            whose = f"each {spoken(variable.text('each'))}'s" if variable.get("each") else "the"
            text = f"Keep track of {whose} {spoken(key.text)}"
            if zones := [spoken(name.text) for name in scalars(variable.get("while_in"))]:
                text += f", for as long as it is in the {' or the '.join(zones)}"
            text += ", in secret" if variable.text("seen_by", "all") != "all" else ""
            text += (
                f", at first {self.phrases.value(variable.get('start'))}"
                if variable.get("start")
                else ""
            )
            lines.append(
                Line(f"{text}. {variable.text('about')}".strip(), changed=self._changed(variable))
            )
        return Entry("", "", lines)

    def _zone(self, zone: Zone) -> Line:
        definition = _written(self.game, "zones", zone.name)
        text = ("Each player's " if zone.per_player else "The ") + spoken(zone.name)
        if zone.count:
            text += (
                " (as many as are needed)" if zone.as_needed else f" (up to {zone.count} of them)"
            )
        text += f": {_SEEN[zone.seen_by]}"
        text += f", in {zone.columns} columns" if definition.get("columns") else ""
        text += f", in a pile for each {spoken(zone.piles_by)}" if zone.piles_by else ""
        if starting := [spoken(c.name) for c in self.game.rules.components if c.start == zone.name]:
            text += f". Put the {listing(starting)} here"
        if definition.get("refill"):
            text += f". When it runs out, shuffle in {self.phrases.value(definition.get('refill'))}"
        text += ". A draw takes what there is" if definition.value("may_run_out") else ""
        return Line(
            f"{text}. {definition.text('about')}".strip(), changed=self._changed(definition)
        )

    def _option(self, option: Option) -> Entry:
        definition, value = (
            self.document.section("options").section(option.name),
            self.game.options[option.name],
        )
        bounds = [
            f"{word} {bound}"
            for word, bound in (("from", option.lowest), ("up to", option.highest))
            if bound is not None
        ]
        allowed = " or ".join(map(str, option.one_of)) or " ".join(bounds)
        title = f"{option.name} = {spelt(value)}" + (f" ({allowed})" if allowed else "")
        return Entry(
            title,
            definition.text("about"),
            [],
            option.name in self.game.changed_options or self._changed(definition),
        )

    def _scoring(self) -> list[Entry]:
        scoring, value = self.document.section("scoring"), self.phrases.value

        def worth(source: Mapping) -> list[Line]:
            node = source.get("worth")
            return [Line(f"A player scores {value(node)}." if node else "Awarded during play.")]

        lines = [Line(text) for text in (*self._endings(), *self._winning(scoring))]
        winning = Mapping(
            scoring.place, {k: v for k, v in scoring.entries.items() if k != "points"}
        )
        return [
            *self._entries(scoring.section("points"), worth),
            self._entry("winning", winning, lines),
        ]

    def _endings(self) -> Iterable[str]:
        if condition := self.document.get("ends_when"):
            yield f"The game ends as soon as, for any player, {self.phrases.condition(condition)}."
        if times := self.document.value("stalemate"):
            yield f"It is stuck, and ends, when a player has faced the same position {times} times."

    def _winning(self, scoring: Mapping) -> Iterable[str]:
        wins, loses = scoring.get("wins_if"), scoring.get("loses_if")
        if wins:
            yield f"A player wins if {self.phrases.condition(wins)}."
        if loses:
            yield f"A player loses if {self.phrases.condition(loses)}."
        if wins or loses:
            yield f"Everyone else {'loses' if wins else 'wins'}."
            return
        yield f"The {scoring.text('wins', 'highest')} score wins."
        for node in listed(scoring.get("tie_breaks")):
            yield f"A tie goes to the higher of: {self.phrases.value(node)}."
        yield "Players still level share the win."

    def _term(self, key: Scalar, term: Mapping) -> Entry:
        receiver, _, name = key.text.rpartition(".")
        title = f"{name} (of a {receiver})" if receiver else name
        value = self.phrases.value
        texts = [f"let the {spoken(k.text)} be {value(n)}" for k, n in term.section("let").items()]
        by = value(term.get("by"))
        texts += [
            f"if {by} is {spoken(k.text)}: {value(n)}" for k, n in term.section("table").items()
        ]
        texts += [f"otherwise {value(term.get('else'))}"] if term.get("else") else []
        texts += [value(term.get("means"))] if term.get("means") else []
        return self._entry(title, term, [Line(f"{capital(text)}.") for text in texts])

    def _removed(self) -> list[Entry]:
        names = [
            spoken(name)
            for mapping in walk(self.document)
            if isinstance(mapping, Mapping)
            for name in sorted(mapping.removed())
            if self._changed(mapping.entries[name])
        ]
        note = "Skip any step that names one of them."
        return [Entry("", "", [Line(f"{capital(listing(names))}. {note}")], True)] if names else []
