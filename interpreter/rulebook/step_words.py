"""Fills in the sentence that a step is declared with."""

from dataclasses import dataclass, replace

from ..builtins import LIBRARY
from ..builtins.declare import SWITCH
from ..language.symbols.values import spoken
from ..language.syntax import Syntax, parse
from ..source.base.document import Mapping, Node, Scalar, scalars
from ..words.text import listing, noted
from .phrases import Phrases
from .vocabulary import plural

_CONDITIONS = ("if", "while", "until", "skip")


def called(phrases: Phrases, name: Scalar) -> str:
    """A phase or an action, with what is in its brackets."""
    tree = phrases.tree(name) if "(" in name.text else parse(name)
    title, catalog = f"“{spoken(tree.text)}”", phrases.words.game.scope.catalog
    definition = catalog.phases.get(tree.text) or catalog.actions.get(tree.text)
    if not tree.parts or not definition:
        return title
    given, facts = [], []
    for parameter, part in zip(definition.parameters, tree.parts, strict=False):
        if part.text in ("true", "false"):
            facts.append(phrases.test(Syntax("name", 0, parameter), part.text == "true"))
        else:
            given.append((f"the {spoken(parameter)}", phrases.phrase(part)))
    if len(given) == 1:
        title += f" for {given[0][1]}"
    elif given:
        roles = [text if text == role else f"{text} as {role}" for role, text in given]
        title += f" with {listing(roles)}"
    return noted(title, listing(facts) if facts else "")


def pick_text(phrases: Phrases, name: str, pick: Mapping) -> str:
    amount = phrases.value(pick.get("count")) if pick.get("count") else "one"
    tree = phrases.tree(pick.get("from"))
    if not pick.get("from"):
        choices = " or ".join(phrases.words.word(w.text) for w in scalars(pick.get("one_of")))
    elif tree.kind == "range" and amount == "one":
        choices = f"a number from {phrases.say(tree)}"
    else:
        choices = f"{amount} of {phrases.contents(tree)}"
    text = f"choose the {spoken(name)}: {choices}"
    if pick.get("where") and not (phrases.settled and phrases.settled.truth(pick.get("where"))):
        text += f", such that {phrases.condition(pick.get('where'))}"
    return text + (", if you can" if pick.value("if_any") else "")


@dataclass
class StepWords:
    """The words for each key of one step."""

    phrases: Phrases
    step: Mapping
    verb: str

    def whole(self) -> str:
        """For the steps that have a usual way to say them."""
        step, phrases = self.step, self.phrases
        if self.verb == "for" and step.text("for") == "player":
            tree = phrases.tree(step.get("in"))
            if tree.kind == "list" and len(tree.parts) == 1:
                return f"{phrases.say(tree)} does this"
            among = "" if step.text("in") == "players" else f" among {phrases.say(tree)}"
            return f"each player{among} does this"
        if self.verb in ("while", "until") and step.text(self.verb) in ("true", "false"):
            return "over and over"
        if self.verb == "draw" and not step.get("as"):
            source, target = (phrases.words.zones.get(step.text(key)) for key in ("from", "to"))
            if source and target and source.seen_by == "nobody" and target.seen_by == "all":
                return self.fill("turn up {draw} from {from}, for {to}")
        if self.verb == "repeat" and self["repeat"] == "1":
            return "once"
        return ""

    def fill(self, part: str) -> str:
        try:
            return part.format_map(self)
        except KeyError:
            return ""

    def __getitem__(self, key: str) -> str:
        if key == "once":
            return self._left_out(key) if self.step.get("until") else ""
        if key == "until" and self.step.text(key) == "false":
            return self._left_out(key)
        node, text, phrases = self.step.get(key), self.step.text(key), self.phrases
        is_switch = key in LIBRARY.keys and LIBRARY.keys[key].schema == SWITCH
        if node is None or (is_switch and not self.step.value(key)):
            return self._left_out(key)
        if is_switch:
            return ""
        if key == "which":
            return replace(phrases, has_a_piece=True).relative(phrases.tree(node), False)
        if key in _CONDITIONS:
            if key == "skip" and phrases.settled and phrases.settled.truth(node) is False:
                return self._left_out(key)
            whose = {"skip": "their", "until": "the next player's"}.get(key, "your")
            return phrases.of(whose if self.verb == "turns" else "your").condition(node)
        if key == "say" and isinstance(node, Scalar):
            return f"“{phrases.message(node)}”"
        if key == "choose":
            picks = self.step.section(key).sections()
            return "; ".join(pick_text(phrases, name.text, pick) for name, pick in picks)
        if key in ("turns", "ask", "offer"):
            return " or ".join(called(phrases, name) for name in scalars(node))
        if key == "as":
            return f"“{spoken(text)}”" if self.verb == "score" else self._named(node)
        if key == "end":
            is_built_in = text in ("turn", "turns", "offer", "game")
            return f"the {text}" if is_built_in else f"“{spoken(text)}”"
        if key in ("for", "direction"):
            return {"reverse": "the other way"}.get(text, spoken(text))
        return self._value(
            key, phrases.tree(node) if text != "all" else Syntax("words", 0, "all the")
        )

    @staticmethod
    def _left_out(key: str) -> str:
        raise KeyError(key)

    def _named(self, name: Node) -> str:
        is_a_variable = isinstance(name, Scalar) and name.text in self.phrases.words.of_players
        return self.phrases.value(name) if is_a_variable else f"the {spoken(self.step.text('as'))}"

    def _value(self, key: str, tree: Syntax) -> str:
        phrases, piece = self.phrases, self.phrases.words.piece
        if key in ("draw", "deal", "score"):
            noun, amount = "point" if key == "score" else piece, phrases.phrase(tree)
            if tree.kind in ("number", "words"):
                return f"{amount} {noun if amount == '1' else plural(noun)}"
            return amount if key == "score" else f"as many {plural(noun)} as {amount}"
        if key == "move":
            return phrases.contents(tree)
        if key == "repeat":
            return (
                phrases.say(tree) if tree.kind in ("number", "words") else f"({phrases.say(tree)})"
            )
        if key == "reset":
            is_of_one = self.step.place in phrases.words.game.scope.catalog.resets_of_one
            return phrases.of("their" if is_of_one else "everyone's").say(tree)
        if key == "to" and self.verb == "deal":
            return "each player" if tree.text == "hand" else phrases.of("each player's").say(tree)
        if key == "pass" or (key == "to" and self.verb == "pass"):
            return phrases.of("their").say(tree)
        if key in ("adding", "ties"):
            return f"the {spoken(tree.text)}"
        return (
            phrases.words.noun(tree.text)
            if key == "by" and not tree.parts
            else phrases.phrase(tree)
        )
