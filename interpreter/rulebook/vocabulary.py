"""A game's names as nouns and statements."""

import re

from ..game import Game
from ..language.symbols.values import spoken
from ..source.base.document import Atom, Mapping, bare_name
from ..words.text import as_noun, plain_text
from .settled import local_types

_OF_PLAYER = ("team", "partner", "opponents", "others", "score", "seat")
_OF_PIECE = ("name", "kind", "owner", "holder", "colour", "zone", "host", "face_up", "face")
_OF_PLAYERS = ("players", "teams", "team", "opponents", "others", "partner", "holder", "owner")
# For one and for several, and then the same denied.
_VERBS = {
    "is": ("is", "are", "is not", "are not"),
    "has": ("has", "have", "does not have", "do not have"),
    "can": ("can", "can", "cannot", "cannot"),
    "may": ("may", "may", "may not", "may not"),
    "must": ("must", "must", "need not", "need not"),
}
_STATE = re.compile(r"\w+(ed|en)|over|up|out|done|left|empty|open")


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def is_plural(phrase: str) -> bool:
    """Of 'you', 'your tricks' and 'the cards in the deck', by its first noun."""
    head = re.split(r" (?:of|in|with|that|whose|who|for|after|before) |,", phrase)[0]
    return head in ("you", "they") or (head.endswith("s") and not head.endswith(("ss", "us", "'s")))


def denied(statement: str) -> str:
    text, found = re.subn(r"\b(is|are|has|have)\b", r"\1 not", statement, count=1)
    if not found:
        text, found = re.subn(r"\bcan\b", "cannot", statement, count=1)
    return text if found else f"it is not true that {statement}"


class Vocabulary:
    def __init__(self, game: Game) -> None:
        self.game, rules, document = game, game.rules, game.merged.document
        self.terms = game.scope.catalog.terms
        self.zones = {zone.name: zone for zone in rules.zones}
        self.components = {component.name for component in rules.components}
        faces = [face for component in rules.components for face in component.faces]
        self.labels = {face.name: face.label for face in faces}
        self.words = {value for face in faces for value in face.attributes.values()}
        self.words |= {tag for tags in self.words if isinstance(tags, tuple) for tag in tags}
        self.words |= {face.colour for face in faces}
        self.words |= {word for option in rules.options.values() for word in option.one_of}
        self.words |= {word for v in rules.variables for word in v.one_of + v.faces}
        self.of_pieces = {*_OF_PIECE, *(name for face in faces for name in face.attributes)}
        self.of_pieces |= {v.name for v in rules.variables if v.each in ("piece", "zone")}
        self.of_players = {*_OF_PLAYER, *(zone.name for zone in rules.zones if zone.per_player)}
        self.of_players |= {v.name for v in rules.variables if v.per_player} | {"out", "dummy"}
        for name, term in self.terms.items():
            if term.receiver:
                (self.of_players if term.receiver == "player" else self.of_pieces).add(name)
        kinds = {name: kind for name, kind in local_types(game).items() if name not in ("", "it")}
        self.locals = set(kinds)
        kinds |= {variable.name: variable.type for variable in rules.variables}
        kinds |= {term.name: term.type for term in game.scope.catalog.term_instances.values()}
        self.truths = {name for name, kind in kinds.items() if kind.kind == "truth"}
        self.players = {name for name, k in kinds.items() if (k.item or k).kind == "player"}
        self.players |= set(_OF_PLAYERS)
        self.pieces = {name for name, k in kinds.items() if (k.item or k).kind == "piece"}
        self.pieces |= {*self.zones, *self.components}
        self.own_labels = {
            bare_name(key.text): body.text("label")
            for section in ("zones", "variables", "terms")
            for key, body in document.section(section).sections()
            if body.get("label")
        }
        backs = {c.back for c in rules.components if c.name not in rules.dice}
        self.piece = next(iter(backs)) if len(backs) == 1 else "piece"

    def word(self, value: Atom) -> str:
        return self.game.rules.spellings.get(str(value)) or plain_text(value)

    def noun(self, name: str) -> str:
        return self.own_labels.get(name) or (as_noun(name) if name in self.zones else spoken(name))

    def is_numbered(self, name: str) -> bool:
        """Whether it means a list of zones."""
        return name in self.zones and bool(self.zones[name].count)

    def nouns(self, name: str) -> str:
        noun = self.noun(name)
        return plural(noun) if self.is_numbered(name) and not is_plural(noun) else noun

    def noun_for(self, term: str, given: str) -> str:
        """`total_of(hand)` and `total(hand)` are both 'the total of your hand'."""
        noun = self.noun(term)
        return f"the {noun}{'' if noun.endswith((' of', ' in', ' for')) else ' of'} {given}"

    def definition(self, name: str) -> Mapping | None:
        return self.terms[name].body if name in self.terms else None

    def predicate(self, name: str, subject: str, holds: bool = True) -> str:
        """What is said of a piece or a player: 'is wild', 'can bet', 'do not match'."""
        words = self.own_labels.get(name) or {"dummy": "a dummy"}.get(name, spoken(name))
        first, _, rest = words.partition(" ")
        form = is_plural(subject) + 2 * (not holds)
        if first in _VERBS:
            return f"{_VERBS[first][form]} {rest}".strip()
        if is_plural(first):
            stem = first[:-2] if re.search("(ch|sh|ss|x)es$", first) else first[:-1]
            return f"{(first, stem, f'does not {stem}', f'do not {stem}')[form]} {rest}".strip()
        if is_plural(subject) and subject != "you" and first in ("a", "an"):
            words = "dummies" if name == "dummy" else plural(rest)
        return f"{_VERBS['is'][form]} {words}"

    def statement(self, name: str) -> str:
        """What is so when a yes or no of the game's holds, if its name or label can say that."""
        *subject, last = spoken(name).split() or [name]
        if name in self.own_labels:
            return self.own_labels[name]
        if subject and subject[0] in ("can", "may", "must"):
            return f"you {spoken(name)}"
        if subject[:1] == ["is"]:
            return f"it {spoken(name)}"
        if subject and subject[0] not in _VERBS and _STATE.fullmatch(last):
            noun = " ".join(subject)
            return f"the {noun} {'are' if is_plural(noun) else 'is'} {last}"
        return ""
