"""Says an expression in plain words."""

import re
from dataclasses import dataclass, replace

from ..builtins import LIBRARY
from ..language.symbols.values import spoken
from ..language.syntax import Syntax, parse, unquoted
from ..source.base.document import Node, Scalar
from ..source.base.problems import RulesError
from ..words.text import listing
from .settled import Settled, tree_of
from .vocabulary import Vocabulary, denied, is_plural, plural

_OPERATORS = {
    "add": "{0} plus {1}",
    "subtract": "{0} minus {1}",
    "multiply": "{0} times {1}",
    "divide": "{0} divided by {1}",
    "mod": "the remainder of {0} divided by {1}",
    "negate": "minus {0}",
    "range": "{0} to {1}",
    "except": "{0} except {1}",
    "otherwise": "{0}, or failing that {1}",
}
# What follows 'is', and its opposite.
_COMPARISONS = {
    "is": ("", "not "),
    "is_not": ("not ", ""),
    "in": ("in ", "not in "),
    "not_in": ("not in ", "in "),
    "<": ("less than ", "at least "),
    "<=": ("at most ", "more than "),
    ">": ("more than ", "at most "),
    ">=": ("at least ", "less than "),
}
_PLAIN_WORDS = ("nothing", "empty", "true", "false")
_ARITHMETIC = ("add", "subtract", "multiply", "divide", "mod")
# These give some of the list that is their first part.
_OF_THEIR_FIRST = ("where", "by", "except", "otherwise", "add")
_OF_THEIR_LIST = (
    *("first", "last", "top", "bottom", "tops", "item", "only", "reversed", "sorted"),
    *("highest", "lowest", "most", "least"),
)
_OF_PLAYERS = ("turn_order", "next", "previous", "seat")


def _is_same(one: tuple[Syntax, ...], other: tuple[Syntax, ...]) -> bool:
    return len(one) == len(other) and all(
        a.text == b.text and _is_same(a.parts, b.parts) for a, b in zip(one, other, strict=True)
    )


def _who(whose: str) -> str:
    return {"your": "you", "their": "they"}.get(whose, whose.removesuffix("'s"))


@dataclass(frozen=True)
class Phrases:
    """With `settled`, it says only what is in force. `whose` is for the current player's things."""

    words: Vocabulary
    settled: Settled | None = None
    whose: str = "your"
    # In a list of players, `whose` is each one's, and this is still the current player's.
    outer_whose: str = "your"
    # Whether a bare attribute is of a piece that is being tested.
    has_a_piece: bool = False
    # For `players.hand`, which a question asks of any or all of them.
    of_players: str = "everyone's"
    # Whether a term that has no words of its own is being spelt out.
    is_inside_a_term: bool = False
    it: str = "it"

    def of(self, whose: str) -> "Phrases":
        """With somebody else as the current player."""
        return replace(self, whose=whose, outer_whose=whose)

    def tree(self, node: Node | None) -> Syntax:
        return self.settled.simplified(tree_of(node)) if self.settled else tree_of(node)

    def value(self, node: Node | None) -> str:
        return self.say(self.tree(node))

    def condition(self, node: Node | None, holds: bool = True) -> str:
        return self.test(self.tree(node), holds)

    def measure(self, node: Node | None) -> str:
        """What players are compared by, as in 'the most ships destroyed'."""
        return self.of("their")._key(self.tree(node))

    def message(self, text: Scalar) -> str:
        def gap(found: re.Match[str]) -> str:
            try:
                return f"[{self.say(parse(text, found.start(1), found.end(1)))}]"
            except RulesError:
                return found[0]

        return re.sub(r"\{([^{}]*)\}", gap, text.text)

    def test(self, tree: Syntax, holds: bool = True) -> str:
        """As a statement, or as its opposite."""
        parts, kind = tree.parts, tree.text if tree.kind == "order" else tree.kind
        if kind == "not":
            return self.test(parts[0], not holds)
        if kind in ("name", "member"):
            return self._named_test(tree, holds)
        if kind in ("and", "or"):
            sides = [
                self._bracketed(self.test(p, holds), p, ("and", "or", "if"), kind) for p in parts
            ]
            return (" and " if (kind == "and") is holds else " or ").join(sides)
        if kind == "if":
            then, otherwise = (self.test(part, holds) for part in parts[1:])
            return f"{then} (if {self.test(parts[0])}) or {otherwise} (if not)"
        if kind in _COMPARISONS:
            subject = (
                "it"
                if parts[0].text == "name" and not parts[0].parts
                else self._operand(parts[0], tree)
            )
            if usual := self._usual_comparison(tree, subject, holds):
                return usual
            return f"{subject} {self._compared(tree, is_plural(subject), holds)}"
        if kind == "call" and tree.text in self.words.terms:
            return self._term_test(tree, holds)
        if kind == "call" and tree.text in ("any", "no"):
            return self._there_is(parts[0], holds is (tree.text == "any"))
        text = self.say(tree)
        return text if holds else denied(text) if kind == "words" else f"it is not true that {text}"

    def _named_test(self, tree: Syntax, holds: bool) -> str:
        name, words = tree.text, self.words
        if tree.parts or name in words.of_pieces or name in words.of_players:
            owner = "it" if name in words.of_pieces else _who(self.whose)
            subject = self.say(tree.parts[0]) if tree.parts else owner
            return f"{subject} {words.predicate(name, subject, holds)}"
        if name in ("true", "false"):
            return "it is always so" if (name == "true") is holds else "it is never so"
        if name in words.game.options:
            return f"the option “{spoken(name)}” is {'on' if holds else 'off'}"
        statement = "everyone has passed" if name == "all_pass" else words.statement(name)
        body = words.definition(name)
        if not statement and body and body.get("means") and not body.get("let"):
            tree = self.tree(body.get("means"))
            if not self.is_inside_a_term and tree.kind not in ("and", "or", "if"):
                return replace(self, is_inside_a_term=True).test(tree, holds)
        if not statement:
            return f"“{spoken(name)}” is {'true' if holds else 'false'}"
        return statement if holds else denied(statement)

    def _term_test(self, tree: Syntax, holds: bool) -> str:
        """`beats(a, b)` is 'a beats b'."""
        subject, *others = map(self.say, tree.parts)
        predicate = self.words.predicate(tree.text, subject, holds)
        return f"{subject} {predicate} {listing(others) if others else ''}".strip()

    def _usual_comparison(self, tree: Syntax, subject: str, holds: bool) -> str:
        """'There is no leader', and 'its types include attack'."""
        other, holds = tree.parts[1], holds is (tree.kind in ("is", "in"))
        if tree.kind in ("is", "is_not") and other.text == "empty":
            if tree.parts[0].kind == "member" and tree.parts[0].text == "others":
                return f"{'' if holds else 'not '}{subject} is out"
            # "Everyone's hand is not empty" would say it of each.
            is_of_anyone = not holds and self.of_players in subject
            return self._there_is(tree.parts[0], True) if is_of_anyone else ""
        if tree.kind in ("is", "is_not") and other.text == "nothing":
            noun = subject.removeprefix("the ")
            is_bare = tree.parts[0].kind == "name" and noun != subject
            return f"there is {'no' if holds else 'a'} {noun}" if is_bare else ""
        if tree.kind not in ("in", "not_in") or other.text not in self.words.of_pieces:
            return ""
        if other.parts and self._is_a_place(other.parts[0]):
            some = f"{'a' if holds else 'no'} {self.words.piece} in {self.say(other.parts[0])}"
            return f"{subject} is the {self.words.noun(other.text)} of {some}"
        return f"{self.say(other)} {'include' if holds else 'do not include'} {subject}"

    def _compared(self, tree: Syntax, several: bool, holds: bool = True) -> str:
        """A comparison without its first side."""
        kind, other = tree.text if tree.kind == "order" else tree.kind, tree.parts[1]
        how, words = _COMPARISONS[kind][not holds], self._operand(other, tree)
        if kind in ("in", "not_in") and other.kind == "range":
            how = how.replace("in ", "from ")
        elif kind in ("in", "not_in") and other.kind == "list":
            how, words = how.replace("in ", ""), " or ".join(map(self.say, other.parts))
        elif kind in ("in", "not_in") and not self._is_a_place(other):
            how = how.replace("in ", "among ")
        return f"{'are' if several else 'is'} {how}{words}"

    def _there_is(self, items: Syntax, holds: bool) -> str:
        asking = replace(self, of_players="anyone's")
        text = asking.say(items)
        if items.kind == "where" and text.startswith("the "):
            return f"there are {'any' if holds else 'no'} {text.removeprefix('the ')}"
        return f"there is {'anything' if holds else 'nothing'} in {text}"

    def say(self, tree: Syntax) -> str:
        parts = tree.parts
        match tree.kind:
            case "number" | "words":
                return tree.text
            case "text":
                return self.words.word(unquoted(tree.text))
            case "name":
                return self._name(tree.text)
            case "member":
                return self._member(parts[0], tree.text)
            case "list":
                return listing([self.say(part) for part in parts])
            case "if":
                return "; ".join(self.cases(tree))
            case "where":
                return self._filtered(tree)
            case "call":
                return self._call(tree)
            case "except" if parts[1].text == "top" and _is_same(parts[1].parts, parts[:1]):
                return f"all but the top {self.words.piece} of {self.say(parts[0])}"
            case "negate" if parts[0].kind == "number":
                return f"-{parts[0].text}"
            case "add" if self._item(tree) != "one":
                return " and ".join(self._operand(part, tree) for part in parts)
            case kind if kind in _OPERATORS:
                return _OPERATORS[kind].format(*(self._operand(part, tree) for part in parts))
        return f"whether {self.test(tree)}"

    def cases(self, tree: Syntax) -> list[str]:
        """Each branch of a chain of ifs."""
        cases = []
        while tree.kind == "if":
            test, then, tree = tree.parts
            cases.append(f"if {self.test(test)}, {self.phrase(then)}")
        return [*cases, f"otherwise {self.say(tree)}"] if cases else [self.say(tree)]

    def phrase(self, tree: Syntax) -> str:
        """As `say`, but fit to stand in the middle of a sentence."""
        return self._bracketed(self.say(tree), tree, ("if",))

    def contents(self, tree: Syntax) -> str:
        """As `say`, but a zone stands for what lies there."""
        text = self.phrase(tree)
        if self._is_a_place(tree) and not is_plural(text):
            return f"the {plural(self.words.piece)} in {text}"
        return text

    def _is_a_place(self, tree: Syntax) -> bool:
        if tree.kind == "add":
            return any(map(self._is_a_place, tree.parts))
        is_a_zone = tree.kind in ("name", "member") and tree.text in self.words.zones
        return is_a_zone and not self.words.is_numbered(tree.text)

    def _item(self, tree: Syntax) -> str:
        """What one of its items is called: a player, a card, or just 'one'."""
        if tree.kind == "call" and tree.text in _OF_PLAYERS:
            return "player"
        is_one_of = tree.kind == "call" and tree.text in ("first", "last") and len(tree.parts) == 1
        if is_one_of and self.words.is_numbered(tree.parts[0].text):
            return self.words.piece  # since one of a list of zones is a list of pieces
        if tree.kind in _OF_THEIR_FIRST or (tree.kind == "call" and tree.text in _OF_THEIR_LIST):
            return self._item(tree.parts[0])
        if tree.text in self.words.players:
            return "player"
        if self.words.is_numbered(tree.text):
            return self.words.noun(tree.text)
        return self.words.piece if tree.text in self.words.pieces else "one"

    def _is_of_players(self, tree: Syntax) -> bool:
        return self._item(tree) == "player"

    def _about_items_of(self, items: Syntax) -> "Phrases":
        if self._is_of_players(items):
            return replace(self, whose="their", it="it")
        return replace(self, has_a_piece=True, it="it")

    def _operand(self, part: Syntax, whole: Syntax) -> str:
        asks = whole.kind in ("in", "not_in")
        text = (replace(self, of_players="anyone's") if asks else self).say(part)
        if part.kind == "call" and part.text == "each" and ", for each" in text:
            return f"({text})"
        is_a_sum = whole.kind in (*_ARITHMETIC, "negate") and self._item(part) == "one"
        goes_on = whole.kind == "add" or (whole.kind == "subtract" and part is whole.parts[0])
        nested = ("multiply", "divide", "mod") if goes_on else _ARITHMETIC
        return self._bracketed(text, part, ("if", "otherwise", *nested * is_a_sum), whole.kind)

    @staticmethod
    def _bracketed(text: str, part: Syntax, kinds: tuple[str, ...], within: str = "") -> str:
        is_a_chain = part.kind == within and within in ("and", "or", "otherwise")
        return f"({text})" if part.kind in kinds and not is_a_chain else text

    def _name(self, name: str) -> str:
        words = self.words
        if name == "it":
            return self.it
        if name in _PLAIN_WORDS:
            return name
        if name == "player":
            return "the player" if self.outer_whose == "their" else _who(self.outer_whose)
        if name == "others":
            return "the other players"
        if name in words.game.options:
            return f"“{spoken(name)}”"
        if name in words.truths:
            return f"whether {self.test(Syntax('name', 0, name))}"
        if name in words.of_players:
            return f"{self.whose} {words.nouns(name)}"
        if name in words.of_pieces and (self.has_a_piece or name not in words.locals):
            return f"its {words.noun(name)}"
        if name in words.game.scope.catalog.declared:
            return f"the {words.nouns(name)}"
        if name in words.labels:
            return f"the {words.labels[name]}"
        if name == "asked" and name not in (*words.words, *words.locals):
            return "whoever is asked"
        return words.word(name) if name in words.words else f"the {spoken(name)}"

    def _member(self, owner: Syntax, name: str) -> str:
        base, noun = self.say(owner), self.words.nouns(name)
        if name == "others":
            return f"everyone but {base}"
        if own := {"the players": self.of_players, "it": "its", "you": "your"}.get(base):
            return f"{own} {noun}"
        if owner.kind not in ("name", "member") or name == "holder" or "(" in base:
            return f"the {noun} of {base}"
        return f"{base}' {noun}" if is_plural(base) else f"{base}'s {noun}"

    def _filtered(self, tree: Syntax) -> str:
        items, test = tree.parts
        if test.kind == "is" and test.parts[0].text == "kind":
            return f"the {spoken(test.parts[1].text)} in {self.say(items)}"
        is_of_players = self._is_of_players(items)
        subject = self._bracketed(self.contents(items), items, ("otherwise",))
        if items.kind == "range":
            subject = f"the numbers from {subject}"
        elif not is_plural(subject) and items.kind in ("name", "member"):
            subject = f"the {'players' if is_of_players else plural(self.words.piece)} in {subject}"
        if tree.text:
            called = f"{subject}, each called the {spoken(tree.item_name)},"
            return f"{called} for which {self._about_items_of(items).test(test)}"
        clause = self._about_items_of(items).relative(test, is_of_players)
        if items.kind == "range" and clause.startswith("for which"):
            return (
                f"the numbers N from {self.say(items)} for which {replace(self, it='N').test(test)}"
            )
        return f"{subject} {clause}"

    def relative(self, test: Syntax, is_of_players: bool, holds: bool = True) -> str:
        """A test of each item, as in 'whose suit is hearts' or 'who are not out'."""
        parts, kind = test.parts, test.text if test.kind == "order" else test.kind
        own, that = (
            (self.words.of_players, "who") if is_of_players else (self.words.of_pieces, "that")
        )
        if kind == "not":
            return self.relative(parts[0], is_of_players, not holds)
        if kind in ("and", "or") and holds:
            sides = [self.relative(part, is_of_players) for part in parts]
            pairs = zip(sides, parts, strict=True)
            return f" {kind} ".join(self._bracketed(*pair, ("and", "or"), kind) for pair in pairs)
        if kind == "name" and test.text in own:
            return f"{that} {self.words.predicate(test.text, 'they', holds)}"
        if kind in ("in", "not_in") and parts[1].kind == "name" and parts[1].text in own:
            text = self.test(test, holds)
            if text.startswith("its "):
                return f"whose {text.removeprefix('its ')}"
        if kind in _COMPARISONS and parts[0].kind == "name":
            if parts[0].text in ("it", "name"):
                return f"{that} {self._compared(test, True, holds)}"
            if parts[0].text in own:
                noun = self.words.noun(parts[0].text)
                return f"whose {noun} {self._compared(test, is_plural(noun), holds)}"
        return f"for {'whom' if is_of_players else 'which'} {self.test(test, holds)}"

    def _call(self, tree: Syntax) -> str:
        first, name = tree.parts[0], tree.text
        if name in self.words.terms:
            return self.words.noun_for(name, listing(list(map(self.phrase, tree.parts))))
        if name in ("any", "no"):
            return f"whether {self.test(tree)}"
        items, *keys = first.parts if first.kind == "by" else (first,)
        inner = self._about_items_of(items)
        if name == "all" and items.kind == "where":
            return f"for all of {self.contents(items.parts[0])}, {inner.test(items.parts[1])}"
        if name == "seat" and first.text == "count" and first.parts[0].text == "players":
            return "the player in the last seat"
        if name == "count":
            return self._count(items)
        if name == "each" and len(keys) == 1 and not first.text:
            return self._each(items, keys[0])
        args = [self._operand(items, tree)]
        phrase = LIBRARY.functions[name].phrases[len(tree.parts)]
        loose = () if phrase.endswith("{1}") else _ARITHMETIC
        args += [self._bracketed(self.phrase(part), part, loose) for part in tree.parts[1:]]
        args[0] += f", each called the {spoken(first.item_name)}," if keys and first.text else ""
        by, per, *_ = (*map(inner._key, keys), *(["value", "set"][len(keys) :]))
        one_of = f"{self._item(items)} {'in' if self._is_a_place(items) else 'among'}"
        rest = listing([inner._key(part) for part in tree.parts[1:]])
        return phrase.format(*args, by=by, per=per, all=listing(args), rest=rest, one_of=one_of)

    def _each(self, items: Syntax, key: Syntax) -> str:
        if key.kind == "name" and key.text == "it":
            return f"the {plural(self.words.piece)} in {self.say(items)}"
        inner = self._about_items_of(items)
        value = f"the {inner._key(key)}" if key.kind == "name" else inner.phrase(key)
        return f"{value}, for each of {self.say(items)}"

    def _key(self, key: Syntax) -> str:
        return self.words.noun(key.text) if key.kind == "name" else f"({self.say(key)})"

    def _count(self, items: Syntax) -> str:
        text = self.contents(items)
        if text.startswith("the ") and is_plural(text):
            return f"the number of {text.removeprefix('the ')}"
        return f"the number of {text}" if is_plural(text) else f"the size of {text}"
