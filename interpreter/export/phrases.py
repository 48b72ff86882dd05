"""Says an expression in plain words."""

import re

from ..builtins import LIBRARY
from ..game import Game
from ..language.syntax import Syntax, parse, unquoted
from ..language.values import spoken
from ..runtime.wording import listing, plain_text
from ..source.document import Atom, Node, Scalar, Sequence
from ..source.problems import RulesError

_OPERATORS = {
    "add": "{0} plus {1}",
    "subtract": "{0} minus {1}",
    "multiply": "{0} times {1}",
    "divide": "{0} divided by {1}",
    "mod": "the remainder of {0} divided by {1}",
    "negate": "-{0}",
    "range": "{0} to {1}",
    "except": "{0} except {1}",
    "otherwise": "{0}, or failing that {1}",
    "is": "{0} is {1}",
    "is_not": "{0} is not {1}",
    "in": "{0} is among {1}",
    "not_in": "{0} is not among {1}",
    "<": "{0} is less than {1}",
    "<=": "{0} is at most {1}",
    ">": "{0} is more than {1}",
    ">=": "{0} is at least {1}",
}
_BUILT_IN = {
    "it": "it",
    "nothing": "nothing",
    "empty": "empty",
    "true": "true",
    "false": "false",
    "dummy": "the player is a dummy",
}
_ANY = "any player's"
_OF_PLAYER = ("team", "partner", "opponents", "score", "seat")
_ARITHMETIC = ("add", "subtract", "multiply", "divide", "mod")


class Phrases:
    """With `values`, an option is said with the value that it has in this game."""

    def __init__(self, game: Game, values: bool = True, whose: str = "their") -> None:
        self.game, self.values, self.whose = game, values, whose
        document, rules = game.merged.document, game.rules
        faces = [face for component in rules.components for face in component.faces]
        self.attributes = {
            "name",
            "kind",
            "owner",
            "holder",
            "colour",
            *(a for f in faces for a in f.attributes),
        }
        self.words = {value for face in faces for value in face.attributes.values()}
        self.words |= {tag for tags in self.words if isinstance(tags, tuple) for tag in tags}
        self.words |= {face.name for face in faces} | {face.colour for face in faces}
        self.words |= {word for option in rules.options.values() for word in option.one_of}
        self.words |= {
            word for variable in rules.variables for word in variable.one_of + variable.faces
        }
        self.attributes |= {v.name for v in rules.variables if v.each in ("piece", "zone")}
        self.owned = {zone.name for zone in rules.zones if zone.per_player}
        self.owned |= {v.name for v in rules.variables if v.per_player} | set(_OF_PLAYER)
        self.terms: dict[str, str] = {}
        for key, _ in document.section("terms").items():
            receiver, _, name = key.text.partition("(")[0].rpartition(".")
            self.terms[name] = receiver

    def word(self, value: Atom) -> str:
        return self.game.rules.spellings.get(str(value)) or plain_text(value)

    def value(self, node: Node | None) -> str:
        if isinstance(node, Sequence):
            return listing([self.value(item) for item in node.items])
        if not isinstance(node, Scalar):
            return "nothing"
        return self.say(parse(node)) if isinstance(node.value, str) else node.text

    def condition(self, node: Node | None) -> str:
        if isinstance(node, Scalar) and isinstance(node.value, str):
            return self.test(parse(node))
        return self.value(node)

    def message(self, text: Scalar) -> str:
        def hole(found: re.Match[str]) -> str:
            try:
                return f"[{self.say(parse(text, found.start(1), found.end(1)))}]"
            except RulesError:
                return found[0]

        return re.sub(r"\{([^{}]*)\}", hole, text.text)

    def test(self, tree: Syntax, holds: bool = True) -> str:
        if tree.kind == "not":
            return self.test(tree.parts[0], not holds)
        if tree.kind == "name" and tree.text == "all_pass":
            return "everyone has passed"
        if tree.kind == "name" and tree.text in self.game.options:
            return f"the option “{spoken(tree.text)}” is {'on' if holds else 'off'}"
        if tree.kind in ("name", "member") and tree.text not in _BUILT_IN:
            owner = f" for {self.say(tree.parts[0])}" if tree.parts else ""
            return f"“{spoken(tree.text)}” {'holds' if holds else 'does not hold'}{owner}"
        if tree.kind in ("and", "or"):
            sides = [
                f"({self.test(part)})"
                if part.kind in ("and", "or", "if") and part.kind != tree.kind
                else self.test(part)
                for part in tree.parts
            ]
            text = f" {tree.kind} ".join(sides)
        elif tree.kind == "if":
            case, then, otherwise = map(self.test, tree.parts)
            text = f"{then} (when {case}) or {otherwise} (when not)"
        else:
            text = self.say(tree)
        return text if holds else f"it is not so that ({text})"

    def say(self, tree: Syntax, of_players: str = "every player's") -> str:
        """`of_players` words `players.hand`, which a question asks of any or all of them."""
        parts = tree.parts
        match tree.kind:
            case "number":
                return tree.text
            case "text":
                return self.word(unquoted(tree.text))
            case "name":
                return self._name(tree.text)
            case "member":
                base = self.say(parts[0])
                owner = {"the players": of_players, "it": "its"}.get(base, f"{base}'s")
                if parts[0].kind not in ("name", "member"):
                    return f"the {spoken(tree.text)} of {base}"
                return f"{owner} {spoken(tree.text)}"
            case "list":
                return listing([self.say(part) for part in parts])
            case "not" | "and" | "or":
                return self.test(tree)
            case "if":
                then, otherwise = map(self.say, parts[1:])
                return f"if {self.test(parts[0])}: {then}; otherwise {otherwise}"
            case "where":
                test = parts[1]
                if test.kind == "is" and test.parts[0].text == "kind":
                    return f"the {spoken(test.parts[1].text)} in {self.say(parts[0], of_players)}"
                called = f", each called the {spoken(tree.item_name)}," if tree.text else ""
                return f"those of {self.say(parts[0], of_players)}{called} where {self.test(test)}"
            case "call":
                return self._call(tree)
        if tree.kind == "is" and parts[0].text == "kind":
            return f"it is one of the {spoken(parts[1].text)}"
        any_one = tree.kind in ("in", "not_in") or (
            tree.kind == "is_not" and parts[1].text == "empty"
        )
        sides = [self._operand(part, tree, _ANY if any_one else of_players) for part in parts]
        return _OPERATORS[tree.text or tree.kind].format(*sides)

    def _operand(self, part: Syntax, whole: Syntax, of_players: str) -> str:
        nested = part.kind in _ARITHMETIC and whole.kind in (*_ARITHMETIC, "negate")
        loose = part.kind in ("if", "and", "or", "in", "is") or (
            part.kind == "otherwise" != whole.kind
        )
        text = self.say(part, of_players)
        return f"({text})" if nested or loose else text

    def _name(self, name: str) -> str:
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        if name in self.game.options:
            value = f" (now {self.word(self.game.options[name])})" if self.values else ""
            return f"“{spoken(name)}”{value}"
        if name in self.terms:
            owner = {"": "", "player": f"{self.whose} "}.get(self.terms[name], "its ")
            return f"{owner}“{spoken(name)}”"
        if name in self.owned:
            return f"{self.whose} {spoken(name)}"
        if name in self.attributes:
            return f"its {spoken(name)}"
        return self.word(name) if name in self.words else f"the {spoken(name)}"

    def _call(self, tree: Syntax) -> str:
        first, name = tree.parts[0], tree.text
        items, *keys = first.parts if first.kind == "by" else (first,)
        of_players = _ANY if name in ("any", "no") else "all the players'"
        args = [self._operand(part, tree, of_players) for part in (items, *tree.parts[1:])]
        by, per, *_ = (
            *(spoken(key.text) if key.kind == "name" else f"({self.say(key)})" for key in keys),
            *(["value", "set"][len(keys) :]),
        )
        args[0] += f", each called the {spoken(first.item_name)}," if keys and first.text else ""
        if name in self.terms:
            return f"“{spoken(name)}” for {listing(args)}"
        if name in ("any", "no", "all") and items.kind == "where":
            amount = {"any": "at least one", "no": "none", "all": "each"}[name]
            among = self.say(items.parts[0], "every player's" if name == "all" else _ANY)
            return f"for {amount} of {among}, {self.test(items.parts[1])}"
        if name == "count" and items.text == "players":
            return "the number of players"
        phrase = LIBRARY.functions[name].phrases[len(args)]
        return phrase.format(*args, by=by, per=per, all=listing(args), rest=listing(args[1:]))
