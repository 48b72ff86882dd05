"""A game's names as nouns and statements, and the phrases that sentences are built from."""

from enum import Enum
from typing import Self

from ..game import Game
from ..language.symbols.values import spoken
from ..source.base.document import Atom
from ..words import english
from ..words.text import plain_text, say


class Phrase(str):
    """A noun phrase, with the grammar that a sentence round it needs.

    `bare` is the phrase as it follows 'the number of', and `possessive` as it comes before a noun.
    Either is empty if the phrase has no such form.
    """

    is_plural = is_you = False
    bare = possessive = ""

    def __new__(
        cls, text: str, is_plural: bool = False, bare: str = "", possessive: str = ""
    ) -> Self:
        phrase = super().__new__(cls, text)
        phrase.is_plural, phrase.bare, phrase.possessive = is_plural, bare, possessive
        return phrase


def named(text: str, noun: str, bare: str = "") -> Phrase:
    """A phrase that ends with an author's noun, such as 'your tricks'."""
    is_plural = english.is_plural(noun)
    return Phrase(text, is_plural, bare or text, say("{them}'" if is_plural else "{it}'s", text))


def the(noun: str) -> Phrase:
    return named(say("the {noun}", noun), noun, noun)


def all_the(things: str) -> Phrase:
    """For a plural that we have made, such as 'cards in your hand'."""
    return Phrase(say("the {noun}", things), True, things)


class Whom(Enum):
    """Whom a sentence is about: the keys of the subject and the possessive."""

    IT = "it", "its"
    YOU = "you", "your"
    THEY = "they", "their"
    NEXT = "the next player", "the next player's"
    EACH = "each player", "each player's"
    EVERYONE = "everyone", "everyone's"
    ANYONE = "anyone", "anyone's"

    @property
    def phrase(self) -> Phrase:
        subject, possessive = map(say, self.value)
        phrase = Phrase(subject, self in (Whom.YOU, Whom.THEY), possessive=possessive)
        phrase.is_you = self is Whom.YOU
        return phrase


class Vocabulary:
    def __init__(self, game: Game) -> None:
        self.game, self.catalog, rules = game, game.scope.catalog, game.rules
        self.terms, self.zones = self.catalog.terms, self.catalog.zones
        self.piece_labels = {face.name: face.label for face in self.catalog.faces}
        self._labels = {
            thing.name: body.text("label")
            for thing, body in self.catalog.bodies.items()
            if thing.section in ("zones", "variables", "terms") and body.get("label")
        }
        backs = {c.back for c in rules.components if c.name not in rules.dice}
        # What any one piece is called, such as 'card'.
        self.piece = next(iter(backs)) if len(backs) == 1 else say("piece")
        self.pieces = english.plural(self.piece)

    def word(self, value: Atom) -> str:
        return self.game.rules.spellings.get(str(value)) or plain_text(value)

    def noun(self, name: str) -> str:
        usual = english.as_noun(name) if name in self.zones else spoken(name)
        return self._labels.get(name) or usual

    def nouns(self, name: str) -> str:
        """The plural, if the name stands for several numbered zones."""
        noun, is_numbered = self.noun(name), name in self.zones and self.zones[name].count
        return english.plural(noun) if is_numbered and not english.is_plural(noun) else noun

    def term_of(self, term: str, given: str) -> Phrase:
        """`total_of(hand)` and `total(hand)` are both 'the total of your hand'."""
        noun = english.with_preposition(self.noun(term))
        bare = say("{total_of} {given}", noun, given)
        return Phrase(say("the {noun}", bare), english.is_plural(noun), bare)

    def predicate(self, name: str, subject: Phrase, holds: bool = True) -> str:
        """What a yes or no of a piece or a player says of it, as in 'is wild'."""
        words = self._labels.get(name) or (say("a dummy") if name == "dummy" else spoken(name))
        is_of_several = subject.is_plural and not subject.is_you
        return english.predicate(words, subject.is_plural, is_of_several, holds)

    def statement(self, name: str, holds: bool = True) -> str:
        """What a yes or no of the game's says, if its name or its label can be a sentence."""
        if (label := self._labels.get(name)) is None:
            return english.statement(spoken(name), holds)
        return label if holds else english.denied(label) or say("it is not true that {fact}", label)
