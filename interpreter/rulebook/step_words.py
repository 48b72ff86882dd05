"""Fills in the sentence that a step is declared with, such as 'move {move} to {to}'."""

from dataclasses import dataclass

from ..builtins import LIBRARY
from ..builtins.declare import SWITCH
from ..language.symbols.readings import Reading
from ..language.symbols.values import spoken
from ..source.base.document import Mapping, Scalar, scalars
from ..words.english import plural
from ..words.text import either, listing, noted, say, say_with
from .phrases import Phrases
from .settled import amount_text
from .vocabulary import Whom, the

_CONDITIONS = ("if", "while", "until", "skip")
_ENDS = {"turn": "the turn", "turns": "the turns", "offer": "the offer", "game": "the game"}


def quoted(name: str) -> str:
    return say("“{name}”", spoken(name))


def called(phrases: Phrases, name: Scalar) -> str:
    """A phase or an action, with what is in its brackets."""
    tree, catalog = phrases.tree(name), phrases.words.catalog
    title = quoted(tree.text)
    definition = catalog.phases.get(tree.text) or catalog.actions.get(tree.text)
    given, facts = [], []
    for parameter, part in zip(
        definition.parameters if definition else (), tree.parts, strict=False
    ):
        if part.is_name("true", "false"):
            facts.append(phrases.is_so(parameter, part.text == "true"))
        else:
            value = phrases.phrase(part)
            role = say("{value} as {role}", value, the(spoken(parameter)))
            is_alike = part.is_name(parameter) and part.section and not part.owner
            given.append((value, value if is_alike else role))
    if len(given) == 1:
        title = say("{phase} for {value}", title, given[0][0])
    elif given:
        title = say("{phase} with {values}", title, listing([role for _, role in given]))
    return noted(title, listing(facts) if facts else "")


def pick_text(phrases: Phrases, name: str, pick: Mapping) -> str:
    tree, count = phrases.tree(pick.get("from")), pick.get("count")
    if not pick.get("from"):
        choices = either([phrases.words.word(w.text) for w in scalars(pick.get("one_of"))])
    elif count:
        choices = say("{number} of {cards}", phrases.value(count), phrases.contents(tree))
    else:
        key = "a number from {range}" if tree.kind == "range" else "one of {cards}"
        choices = say(key, phrases.contents(tree))
    text = say("choose the {pick}: {choices}", spoken(name), choices)
    if pick.get("where") and not (phrases.settled and phrases.settled.truth(pick.get("where"))):
        text = say("{choose}, such that {test}", text, phrases.condition(pick.get("where")))
    return say("{choose}, if you can", text) if pick.value("if_any") else text


@dataclass
class StepWords:
    """The words for each key of one step. A key that has none raises KeyError."""

    phrases: Phrases
    step: Mapping
    verb: str

    def sentence(self) -> str:
        return self._usual() or "".join(map(self._fill, LIBRARY.verbs[self.verb].sentence))

    def _usual(self) -> str:
        """For the steps that have a usual way to say them."""
        step, phrases = self.step, self.phrases
        if self.verb == "for" and step.text("for") == "player":
            tree = phrases.tree(step.get("in"))
            if tree.is_name("players"):
                return say("each player does this")
            is_one = tree.kind == "list" and len(tree.parts) == 1
            key = "{player} does this" if is_one else "each player among {players} does this"
            return say(key, phrases.noun(tree))
        if self.verb in ("while", "until") and step.text(self.verb) in ("true", "false"):
            return say("over and over")
        if self.verb == "draw" and not step.get("as"):
            source, target = (phrases.words.zones.get(step.text(key)) for key in ("from", "to"))
            if source and target and source.seen_by == "nobody" and target.seen_by == "all":
                return self._fill("turn up {draw} from {from}, for {to}")
        if self.verb == "repeat":
            tree = phrases.tree(step.get("repeat"))
            if tree.kind == "varies":
                return say("do this {so_often}", amount_text(tree.values, say("times")))
            return say("once") if (tree.kind, tree.text) == ("number", "1") else ""
        return ""

    def _fill(self, part: str) -> str:
        try:
            return say_with(part, self)
        except KeyError:
            return ""

    def __getitem__(self, key: str) -> str:
        node, text, phrases = self.step.get(key), self.step.text(key), self.phrases
        if key in ("piece", "pieces") and node is None:
            return phrases.words.piece if key == "piece" else phrases.words.pieces
        is_switch = key in LIBRARY.keys and LIBRARY.keys[key].schema == SWITCH
        if (key == "once" and not self.step.get("until")) or (is_switch and self.step.value(key)):
            return ""
        is_never = key == "skip" and phrases.settled and phrases.settled.truth(node) is False
        if node is None or is_switch or is_never or (key, text) == ("until", "false"):
            raise KeyError(key)
        if key == "which":
            return phrases.relative(phrases.tree(node), False)
        if key in _CONDITIONS:
            whom = {"skip": Whom.THEY, "until": Whom.NEXT} if self.verb == "turns" else {}
            return phrases.of(whom.get(key, Whom.YOU)).condition(node)
        if key == "say" and isinstance(node, Scalar):
            return say("“{name}”", phrases.message(node))
        if key == "choose":
            picks = self.step.section(key).sections()
            return "; ".join(pick_text(phrases, name.text, pick) for name, pick in picks)
        if key in ("turns", "ask", "offer"):
            return either([called(phrases, name) for name in scalars(node)])
        if key == "end" or (key, self.verb) == ("as", "score"):
            return say(_ENDS[text]) if key == "end" and text in _ENDS else quoted(text)
        if key in ("as", "adding", "ties"):
            variable = phrases.words.catalog.variables.get(text)
            is_own = variable and variable.per_player
            return say("your {noun}", phrases.words.noun(text)) if is_own else the(spoken(text))
        if key in ("for", "direction"):
            return say("the other way") if (key, text) == ("direction", "reverse") else spoken(text)
        if (key, text) == ("deal", "all"):
            return say("all the {cards}", phrases.words.pieces)
        return self._value(key, phrases.tree(node))

    def _value(self, key: str, tree: Reading) -> str:
        phrases = self.phrases
        if key in ("draw", "deal", "score"):
            return self._amount(tree, say("point") if key == "score" else phrases.words.piece)
        if key == "move":
            return phrases.contents(tree)
        if key == "repeat" and tree.kind != "number":
            return say("({aside})", phrases.noun(tree))
        if key == "reset":
            is_of_one = self.step.place in phrases.words.catalog.resets_of_one
            return phrases.of(Whom.THEY if is_of_one else Whom.EVERYONE).noun(tree)
        if (key, self.verb) == ("to", "deal"):
            return Whom.EACH.phrase if tree.is_name("hand") else phrases.of(Whom.EACH).noun(tree)
        if self.verb == "pass":
            return phrases.of(Whom.THEY).noun(tree)
        is_a_measure = key == "by" and tree.kind == "name"
        return phrases.key(tree) if is_a_measure else phrases.phrase(tree)

    def _amount(self, tree: Reading, noun: str) -> str:
        if tree.kind == "number":
            return say("{number} {noun}", tree.text, noun if tree.text == "1" else plural(noun))
        if tree.kind == "varies":
            return amount_text(tree.values, noun if next(iter(tree.values)) == 1 else plural(noun))
        amount = self.phrases.phrase(tree)
        key = "{number}" if self.verb == "score" else "as many {cards} as {number}"
        return say_with(key, {"cards": plural(noun), "number": amount})
