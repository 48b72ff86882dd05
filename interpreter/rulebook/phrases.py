"""Says an expression in plain words: a value as a noun phrase, and a condition as a statement.

    count(hand where suit is hearts) > 2
    the number of cards in your hand whose suit is hearts is more than 2

What to say is chosen by the expression's form, its types and what its names mean, all of which
are in its Reading.
"""

from dataclasses import dataclass, replace

from ..builtins import LIBRARY
from ..language.sections.gaps import VALUE
from ..language.symbols.readings import Reading
from ..language.symbols.values import spoken
from ..language.syntax import parse
from ..source.base.document import Node, Scalar
from ..source.base.problems import RulesError
from ..typed.types import TRUTH
from ..words.english import is_plural
from ..words.text import either, listing, say, say_with
from .settled import Settled, amount_text, players_text
from .vocabulary import Phrase, Vocabulary, Whom, all_the, named, the

_OPERATORS = {
    "add": "{a} plus {b}",
    "subtract": "{a} minus {b}",
    "multiply": "{a} times {b}",
    "divide": "{a} divided by {b}",
    "mod": "the remainder of {a} divided by {b}",
    "negate": "minus {a}",
    "range": "{a} to {b}",
    "except": "{a} except {b}",
    "otherwise": "{a}, or failing that {b}",
}
# What follows 'is' when it holds, and when it does not.
_COMPARISONS = {
    "is": ("{b}", "not {b}"),
    "in": ("among {b}", "not among {b}"),
    "<": ("less than {b}", "at least {b}"),
    "<=": ("at most {b}", "more than {b}"),
    ">": ("more than {b}", "at most {b}"),
    ">=": ("at least {b}", "less than {b}"),
}
_IN_A_ZONE, _IN_A_RANGE = ("in {b}", "not in {b}"), ("from {b}", "not from {b}")
_ARITHMETIC = ("add", "subtract", "multiply", "divide", "mod")


def _form(tree: Reading, holds: bool) -> tuple[str, bool]:
    """`a is not b` is the form "is", with the opposite truth."""
    if tree.kind in ("is_not", "not_in"):
        return "is" if tree.kind == "is_not" else "in", not holds
    return tree.text if tree.kind == "order" else tree.kind, holds


def _is_same(one: Reading, other: Reading) -> bool:
    return [part.text for part in one.walk()] == [part.text for part in other.walk()]


def _is_of_players(items: Reading) -> bool:
    return items.type.element.kind == "player"


def _bracketed(phrase: Phrase, is_loose: bool) -> Phrase:
    return Phrase(say("({aside})", phrase), phrase.is_plural) if is_loose else phrase


@dataclass(frozen=True)
class Phrases:
    """With `settled`, it says only what is in force."""

    words: Vocabulary
    settled: Settled | None = None
    # Whose `hand` is meant by that name alone: in a list of players, each one's.
    owner: Whom = Whom.YOU
    current_player: Whom = Whom.YOU
    # For `players.hand`, which a question asks of any or all of them.
    of_players: Whom = Whom.EVERYONE
    # Whether a term that has no words of its own is being spelt out.
    is_inside_a_term: bool = False
    # What the item of a list is called, if not 'it'.
    item: str = ""

    def of(self, whom: Whom) -> "Phrases":
        """With somebody else as the current player."""
        return replace(self, owner=whom, current_player=whom)

    def tree(self, node: Node | None) -> Reading:
        tree = self.words.catalog.readings.of(node)
        return self.settled.simplified(tree) if self.settled else tree

    def value(self, node: Node | None) -> Phrase:
        return self.noun(self.tree(node))

    def condition(self, node: Node | None, holds: bool = True) -> str:
        return self.test(self.tree(node), holds)

    def measure(self, node: Node | None) -> str:
        """What players are compared by, as in 'the most ships destroyed'."""
        return self.of(Whom.THEY).key(self.tree(node))

    def message(self, text: Scalar) -> str:
        def gap(start: int, end: int) -> str:
            try:
                tree = self.words.catalog.readings.of_tree(text, parse(text, start, end))
            except RulesError:
                return text.text[start - 1 : end + 1]
            return f"[{self.noun(tree)}]"

        return VALUE.sub(lambda found: gap(*found.span(1)), text.text)

    # Statements.

    def test(self, tree: Reading, holds: bool = True) -> str:
        """As a statement, or as its opposite."""
        parts, (kind, holds) = tree.parts, _form(tree, holds)
        if kind == "not":
            return self.test(parts[0], not holds)
        if kind in ("name", "member"):
            return self._named_test(tree, holds)
        if kind in ("and", "or"):
            sides = [self._side(self.test(part, holds), part, kind) for part in parts]
            return say("{a} and {b}" if (kind == "and") is holds else "{a} or {b}", *sides)
        if kind == "if":
            then, otherwise = (self.test(part, holds) for part in parts[1:])
            return say("{a} (if {test}) or {b} (if not)", then, self.test(parts[0]), otherwise)
        if kind in _COMPARISONS:
            is_the_piece = parts[0].is_name("name")
            subject = Whom.IT.phrase if is_the_piece else self._operand(parts[0], tree)
            if usual := self._usual_comparison(tree, kind, subject, holds):
                return usual
            predicate = self._compared(tree, kind, subject.is_plural, holds)
            return say("{subject} {predicate}", subject, predicate)
        if kind == "call" and tree.section == "terms":  # `beats(a, b)` is 'a beats b'
            subject, *others = map(self.noun, parts)
            said = self.said_of(subject, tree.text, holds)
            return say("{a_beats} {b}", said, listing(others)) if others else said
        if kind == "call" and tree.text in ("any", "no"):
            return self._there_is(parts[0], holds is (tree.text == "any"))
        if kind == "varies":
            counts = tree.values[holds]
            key = "there is {one_player}" if counts == [1] else "there are {players}"
            return say(key, players_text(counts))
        return self.noun(tree) if holds else say("it is not true that {fact}", self.noun(tree))

    def said_of(self, subject: Phrase, name: str, holds: bool = True) -> str:
        return say("{subject} {predicate}", subject, self.words.predicate(name, subject, holds))

    def is_so(self, name: str, holds: bool = True) -> str:
        """Of a yes or no that belongs to no piece or player."""
        usual = "“{name}” is true" if holds else "“{name}” is false"
        return self.words.statement(name, holds) or say(usual, spoken(name))

    @staticmethod
    def _side(text: str, part: Reading, within: str) -> str:
        return _bracketed(Phrase(text), part.kind in ("and", "or", "if") and part.kind != within)

    def _named_test(self, tree: Reading, holds: bool) -> str:
        name = tree.text
        if tree.parts or tree.owner:
            return self.said_of(self._owner_of(tree), name, holds)
        if name in ("true", "false"):
            return say("it is always so" if (name == "true") is holds else "it is never so")
        if name == "all_pass":
            return say("everyone has passed" if holds else "not everyone has passed")
        if tree.section == "options":
            key = "the option “{name}” is on" if holds else "the option “{name}” is off"
            return say(key, spoken(name))
        if tree.section == "terms" and not (self.is_inside_a_term or self.words.statement(name)):
            body = self.words.terms[name].body
            means = self.tree(body.get("means"))
            if body.get("means") and not body.get("let") and means.kind not in ("and", "or", "if"):
                return replace(self, is_inside_a_term=True).test(means, holds)
        return self.is_so(name, holds)

    def _usual_comparison(self, tree: Reading, kind: str, subject: Phrase, holds: bool) -> str:
        """'There is no leader', and 'its types include attack'."""
        left, right = tree.parts
        if kind == "is" and right.is_name("empty"):
            if left.kind == "member" and left.text == "others":
                return say("{everyone} is out" if holds else "not {everyone} is out", subject)
            # "Everyone's hand is not empty" would say it of each.
            members = (part for part in left.walk() if part.kind == "member")
            is_of_anyone = any(member.parts[0].is_name("players") for member in members)
            return self._there_is(left, True) if is_of_anyone and not holds else ""
        if kind == "is" and right.is_name("nothing") and left.kind == "name" and not left.owner:
            key = "there is no {leader}" if holds else "there is a {leader}"
            return subject.bare and say(key, subject.bare)
        if kind != "in" or not (right.section == "attributes" or right.owner == "piece"):
            return ""
        if right.parts and self._is_a_place(right.parts[0]):
            key = "{a} is the {suit} of a {card} in {zone}"
            key = key if holds else "{a} is the {suit} of no {card} in {zone}"
            noun = self.words.noun(right.text)
            return say(key, subject, noun, self.words.piece, self.noun(right.parts[0]))
        return say("{subject} {predicate}", self.noun(right), self._including(subject, holds))

    @staticmethod
    def _including(item: str, holds: bool) -> str:
        return say("include {item}" if holds else "do not include {item}", item)

    def _compared(self, tree: Reading, kind: str, is_plural: bool, holds: bool) -> str:
        """A comparison without its first side."""
        other = tree.parts[1]
        keys, words = _COMPARISONS[kind], str(self._operand(other, tree))
        if kind == "in" and other.kind == "list":
            keys, words = _COMPARISONS["is"], either(list(map(self.noun, other.parts)))
        elif kind == "in" and (other.kind == "range" or self._is_a_place(other)):
            keys = _IN_A_RANGE if other.kind == "range" else _IN_A_ZONE
        return say("are {so}" if is_plural else "is {so}", say(keys[not holds], words))

    def _there_is(self, items: Reading, holds: bool) -> str:
        some = replace(self, of_players=Whom.ANYONE).noun(items)
        if items.kind == "where" and some.bare:
            return say("there are any {cards}" if holds else "there are no {cards}", some.bare)
        return say("there is anything in {zone}" if holds else "there is nothing in {zone}", some)

    def relative(self, test: Reading, is_of_players: bool, holds: bool = True) -> str:
        """A test of each item, as in 'whose suit is hearts' or 'who are not out'."""
        whole = "for whom {test}" if is_of_players else "for which {test}"
        as_given, parts, (kind, holds) = holds, test.parts, _form(test, holds)
        own, that = (["player"], "who {do}") if is_of_players else (["piece", "zone"], "that {do}")
        if kind == "not":
            return self.relative(parts[0], is_of_players, not holds)
        if kind in ("and", "or") and holds:
            sides = [self._side(self.relative(part, is_of_players), part, kind) for part in parts]
            return say("{a} and {b}" if kind == "and" else "{a} or {b}", *sides)
        if test.owner in own:
            return say(that, self.words.predicate(test.text, Whom.THEY.phrase, holds))
        if kind == "in" and parts[1].owner == "piece" and not is_of_players:
            included = self._including(self._operand(parts[0], test), holds)
            return say("whose {noun} {is_so}", self.words.noun(parts[1].text), included)
        if kind in _COMPARISONS and parts[0].is_name("it", "name"):
            return say(that, self._compared(test, kind, True, holds))
        if kind in _COMPARISONS and parts[0].owner in own:
            noun = self.words.noun(parts[0].text)
            compared = self._compared(test, kind, is_plural(noun), holds)
            return say("whose {noun} {is_so}", noun, compared)
        return say(whole, self.test(test, as_given))

    # Values.

    def noun(self, tree: Reading) -> Phrase:
        parts, is_a_list = tree.parts, tree.type.kind == "list"
        match tree.kind:
            case "number":
                return Phrase(tree.text)
            case "text":
                return Phrase(self.words.word(tree.text))
            case "varies" if tree.type != TRUTH:
                return Phrase(amount_text(tree.values))
            case "name":
                return self._name(tree)
            case "member":
                return self._member(tree)
            case "list":
                return Phrase(listing(list(map(self.noun, parts))), len(parts) > 1)
            case "if":
                return Phrase("; ".join(self.cases(tree)), is_a_list)
            case "where":
                return self._filtered(tree)
            case "call":
                return self._call(tree)
            case "except" if (
                parts[1].text == "top"
                and _is_same(parts[1].parts[0], parts[0])
                and len(parts[1].parts) == 1
            ):
                key = "all but the top {card} of {zone}"
                return Phrase(say(key, self.words.piece, self.noun(parts[0])), True)
            case "negate" if parts[0].kind == "number":
                return Phrase(f"-{parts[0].text}")
            case kind if kind in _OPERATORS:
                key = "{a} and {b}" if kind == "add" and is_a_list else _OPERATORS[kind]
                first, *rest = (self._operand(part, tree) for part in parts)
                is_plural = is_a_list and first.is_plural
                bare = say(key, first.bare, *rest) if is_plural and first.bare else ""
                return Phrase(say(key, first, *rest), is_plural, bare)
        return self._whether(tree)

    def _whether(self, tree: Reading) -> Phrase:
        return Phrase(say("whether {test}", self.test(tree)))

    def cases(self, tree: Reading) -> list[str]:
        """Each branch of a chain of ifs."""
        cases = []
        while tree.kind == "if":
            test, then, tree = tree.parts
            cases.append(say("if {test}, {value}", self.test(test), self.phrase(then)))
        return [*cases, say("otherwise {value}", self.noun(tree))] if cases else [self.noun(tree)]

    def phrase(self, tree: Reading) -> Phrase:
        """As `noun`, but fit to stand in the middle of a sentence."""
        return _bracketed(self.noun(tree), tree.kind == "if")

    def contents(self, tree: Reading) -> Phrase:
        """As `phrase`, but a zone stands for what lies there."""
        phrase = self.phrase(tree)
        is_one_zone = self._is_a_place(tree) and not phrase.is_plural
        return self._in(self.words.pieces, phrase) if is_one_zone else phrase

    @staticmethod
    def _in(things: str, place: str) -> Phrase:
        return all_the(say("{cards} in {zone}", things, place))

    def key(self, key: Reading) -> str:
        """What follows `by`."""
        return self.words.noun(key.text) if key.kind == "name" else _bracketed(self.noun(key), True)

    def _is_a_place(self, tree: Reading) -> bool:
        if tree.kind == "add":
            return any(map(self._is_a_place, tree.parts))
        return tree.section == "zones" and not self.words.zones[tree.text].count

    def _item(self, items: Reading) -> str:
        """What one of them is called."""
        element = items.type.element
        if items.type.kind == "zone" or element.kind == "piece":
            return self.words.piece
        if element.kind == "zone" and len(element.choices) == 1:
            return self.words.noun(str(*element.choices))
        return say("player" if element.kind == "player" else "one")

    def _about_items_of(self, items: Reading) -> "Phrases":
        return replace(self, owner=Whom.THEY if _is_of_players(items) else self.owner, item="")

    def _operand(self, part: Reading, whole: Reading) -> Phrase:
        asks = whole.kind in ("in", "not_in")
        phrase = (replace(self, of_players=Whom.ANYONE) if asks else self).noun(part)
        is_a_sum = whole.kind in (*_ARITHMETIC, "negate") and whole.type.kind != "list"
        goes_on = whole.kind == "add" or (whole.kind == "subtract" and part is whole.parts[0])
        nested = ("multiply", "divide", "mod") if goes_on else _ARITHMETIC
        is_loose = part.kind in ("if", *nested * is_a_sum) or self._each_key(part) is not None
        return _bracketed(phrase, is_loose or part.kind == "otherwise" != whole.kind)

    def _owner_of(self, tree: Reading) -> Phrase:
        if tree.parts:
            return self.noun(tree.parts[0])
        return (self.owner if tree.owner == "player" else Whom.IT).phrase

    def _name(self, tree: Reading) -> Phrase:
        name, words = tree.text, self.words
        if name in ("nothing", "empty", "true", "false"):
            return Phrase(say(name))
        if name == "it":
            return Phrase(self.item) if self.item else Whom.IT.phrase
        if name == "player":
            is_one_of_them = self.current_player is Whom.THEY
            return the(say("player")) if is_one_of_them else self.current_player.phrase
        if name == "players":
            whose = self.of_players.phrase.possessive
            return Phrase(say("the players"), True, say("players"), whose)
        if name == "others":
            return the(say("other players"))
        if tree.section == "options":
            return Phrase(say("“{name}”", spoken(name)))
        if tree.type == TRUTH:
            return self._whether(tree)
        if tree.owner:
            return self._member(tree)
        if tree.section == "words":
            is_a_piece = name in words.piece_labels
            return the(words.piece_labels[name]) if is_a_piece else Phrase(words.word(name))
        if name == "asked" and not tree.section:
            return Phrase(say("whoever is asked"))
        return the(spoken(name) if tree.section == "locals" else words.nouns(name))

    def _member(self, tree: Reading) -> Phrase:
        owner, noun = self._owner_of(tree), self.words.nouns(tree.text)
        if tree.text == "others":
            return Phrase(say("everyone but {player}", owner))
        is_named = all(part.kind in ("name", "member") for part in tree.parts)
        is_a_pronoun = not tree.parts or tree.parts[0].is_name("it", "player", "players")
        if owner.possessive and is_named and (tree.text != "holder" or is_a_pronoun):
            return named(say("{whose} {noun}", owner.possessive, noun), noun)
        bare = say("{noun} of {owner}", noun, owner)
        return Phrase(say("the {noun}", bare), is_plural(noun), bare)

    def _filtered(self, tree: Reading) -> Phrase:
        items, test = tree.parts
        if test.kind == "is" and test.parts[0].is_name("kind"):
            return self._in(spoken(test.parts[1].text), self.noun(items))
        is_of_players, inner = _is_of_players(items), self._about_items_of(items)
        subject = _bracketed(self.contents(items), items.kind == "otherwise")
        if items.kind == "range":
            subject = all_the(say("numbers from {range}", subject))
        elif not subject.is_plural and items.kind in ("name", "member"):
            subject = self._in(say("players") if is_of_players else self.words.pieces, subject)
        if tree.text:
            key = "{cards}, each called the {name}, for which {test}"
            more = [spoken(tree.item_name), inner.test(test)]
        elif items.kind == "range" and not (test.parts and test.parts[0].is_name("it")):
            subject = all_the(say("numbers N from {range}", self.noun(items)))
            key, more = "{cards} {clause}", [replace(self, item="N").relative(test, False)]
        else:
            key, more = "{cards} {clause}", [inner.relative(test, is_of_players)]
        bare = say(key, subject.bare, *more) if subject.bare not in ("", subject) else ""
        return Phrase(say(key, subject, *more), True, bare)

    @staticmethod
    def _each_key(tree: Reading) -> Reading | None:
        """The `value` of `each(hand by value)`."""
        if (tree.kind, tree.text) != ("call", "each") or tree.section:
            return None
        first = tree.parts[0]
        is_plain = first.kind == "by" and len(first.parts) == 2 and not first.text
        return first.parts[1] if is_plain else None

    def _call(self, tree: Reading) -> Phrase:
        first, name = tree.parts[0], tree.text
        if tree.section == "terms" or name not in LIBRARY.functions:
            return self.words.term_of(name, listing(list(map(self.phrase, tree.parts))))
        items = first.parts[0] if first.kind == "by" else first
        inner = self._about_items_of(items)
        if name in ("any", "no"):
            return self._whether(tree)
        if name == "all" and items.kind == "where":
            key = "for all of {cards}, {test}"
            return Phrase(say(key, self.contents(items.parts[0]), inner.test(items.parts[1])))
        if name == "seat" and first.text == "count" and first.parts[0].is_name("players"):
            return Phrase(say("the player in the last seat"))
        if name == "count":
            some = self.contents(items)
            key = "the number of {cards}" if some.is_plural else "the size of {list}"
            return Phrase(say(key, (some.is_plural and some.bare) or some))
        if each := self._each_key(tree):
            if each.is_name("it"):
                return self._in(self.words.pieces, self.noun(items))
            value = the(inner.key(each)) if each.kind == "name" else inner.phrase(each)
            return Phrase(say("{value}, for each of {cards}", value, self.noun(items)))
        return self._function(tree, items)

    def _function(self, tree: Reading, items: Reading) -> Phrase:
        """By the words that it is declared with: see `Function.phrases`."""
        first, *others = tree.parts
        inner, keys = self._about_items_of(items), first.parts[1:] if first.kind == "by" else ()
        subject = str(self._operand(items, tree))
        if keys and first.text:
            subject = say("{cards}, each called the {name},", subject, spoken(first.item_name))
        rest = [_bracketed(self.phrase(part), part.kind in _ARITHMETIC) for part in others]
        by, per, *_ = (*map(inner.key, keys), *[say("value"), say("set")][len(keys) :])
        gaps = {str(number): text for number, text in enumerate([subject, *rest])} | {
            "by": by,
            "per": per,
            "last": self.phrase(others[-1]) if others else subject,
            "all": listing([subject, *rest]),
            "rest": listing(list(map(inner.key, others))),
            "one_of": say(
                "{card} in" if self._is_a_place(items) else "{card} among", self._item(items)
            ),
        }
        key = LIBRARY.functions[tree.text].phrases[len(tree.parts)]
        return Phrase(say_with(key, gaps), tree.type.shape.depth > 1)
