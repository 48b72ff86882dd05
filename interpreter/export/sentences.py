"""Says steps and actions in plain sentences."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..builtins import LIBRARY
from ..builtins.declare import EXPRESSIONS_BY_NAME, SWITCH
from ..language.catalog import MODIFIER_KEYS
from ..language.syntax import parse
from ..language.values import spoken
from ..runtime.wording import capital, listing
from ..source.document import Mapping, Node, Scalar, bare_name, listed, scalars
from .phrases import Phrases

_CONDITIONS = ("if", "while", "until", "skip", "which")


@dataclass
class Line:
    text: str
    inner: list["Line"] = field(default_factory=list)
    changed: bool = False

    def flat(self, depth: int = 0) -> Iterator[tuple[int, "Line"]]:
        yield depth, self
        for line in self.inner:
            yield from line.flat(depth + 1)


_WAYS = {
    "becomes": "{0} becomes {1}",
    "add": "{0} goes up by {1}",
    "times": "{0} is multiplied by {1}",
    "at_least": "{0} is at least {1}",
}
_AFTER_NO_MOVE = {
    "if": "Otherwise:",
    "choose": "If nothing is chosen:",
    "offer": "A player who passes does this:",
}


def _called(phrases: Phrases, name: Scalar) -> str:
    """A phase or an action, with what is in its brackets."""
    tree = parse(name)
    given = listing([phrases.say(part) for part in tree.parts])
    return f"“{spoken(tree.text)}”{f' with {given}' if tree.parts else ''}"


def _pick(phrases: Phrases, name: str, pick: Mapping) -> str:
    words = listing([phrases.word(word.text) for word in scalars(pick.get("one_of"))])
    amount = phrases.value(pick.get("count")) if pick.get("count") else "one"
    text = f"choose the {spoken(name)}: {amount} from "
    text += phrases.value(pick.get("from")) if pick.get("from") else words
    text += f", such that {phrases.condition(pick.get('where'))}" if pick.get("where") else ""
    return text + (", if there is any" if pick.value("if_any") else "")


def _zones(node: Node | None) -> str:
    return " or ".join(f"any {spoken(name.text)}" for name in scalars(node))


def titles(node: Node | None) -> list[str]:
    return [f"“{spoken(bare_name(name.text))}”" for name in scalars(node)]


class Sentences:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases

    def steps(self, node: Node | None) -> list[Line]:
        return [line for step in listed(node) for line in self._step(step)]

    def _step(self, step: Node) -> list[Line]:
        if isinstance(step, Scalar):
            return [Line(f"Carry out {_called(self.phrases, step)}.")]
        if not isinstance(step, Mapping) or (verb := LIBRARY.verb_of(step)) is None:
            return []
        declared = LIBRARY.verbs[verb]
        if declared.key.schema == EXPRESSIONS_BY_NAME:
            changes = step.section(verb).items()
            text = "; ".join(
                declared.sentence[0].format(*map(self.phrases.value, pair)) for pair in changes
            )
        else:
            words = _Words(self.phrases, step, verb)
            text = "".join(words.fill(part) for part in declared.sentence)
        if verb == "turns" and not step.get("until"):
            text += ", once each"
        if verb != "if" and step.get("if"):
            text = f"if {self.phrases.condition(step.get('if'))}: {text}"
        inner = self.steps(step.get("do") or step.get("then"))
        about = f" ({step.text('about')})" if step.get("about") else ""
        lines = [Line(capital(text) + about + (":" if inner else "."), inner)]
        if step.get("else"):
            lead = _AFTER_NO_MOVE.get(verb, "A player with no legal move does this:")
            lines.append(Line(lead, self.steps(step.get("else"))))
        return lines

    def action(self, action: Mapping) -> list[Line]:
        texts = []
        if action.get("when"):
            texts.append(f"Allowed only if {self.phrases.condition(action.get('when'))}.")
        if action.value("last_resort"):
            texts.append("Allowed only if nothing else is.")
        if action.get("alongside"):
            texts.append(
                f"Open to anyone who is offered {listing(titles(action.get('alongside')))}."
            )
        picks = action.section("pick").sections()
        texts += [f"{capital(_pick(self.phrases, key.text, pick))}." for key, pick in picks]
        if action.value("secret"):
            texts.append("The choice is secret.")
        return [Line(text) for text in texts] + self.steps(action.get("do"))

    def rule(self, rule: Mapping) -> list[Line]:
        moments = [
            f"{spoken(when)} {' or '.join(titles(rule.get(when)))}"
            for when in ("before", "after", "instead_of")
            if rule.get(when)
        ]
        if name := rule.text("moved"):
            subject = "it" if name == "it" else f"a piece (the {spoken(name)})"
            route = "".join(f" {k} {_zones(rule.get(k))}" for k in ("from", "to") if rule.get(k))
            moments.append(f"when {subject} moves{route}")
        lead = f"{capital(listing(moments))}{self._conditions(rule)}:"
        return [Line(lead, self.steps(rule.get("do")))]

    def _conditions(self, ability: Mapping) -> str:
        where, test = ability.get("while_in"), ability.get("if")
        text = f", while it is in {_zones(where)}" if where else ""
        return text + (f", if {self.phrases.condition(test)}" if test else "")

    def _modifier(self, gives: Mapping) -> Line:
        changes = []
        for key, node in (entry for entry in gives.items() if entry[0].text not in MODIFIER_KEYS):
            faces = (face for c in self.phrases.game.rules.components for face in c.faces)
            values = (face.attributes[key.text] for face in faces if key.text in face.attributes)
            usual = "becomes" if isinstance(next(values, 0), str | bool) else "add"
            ways = node.entries if isinstance(node, Mapping) else {usual: node}
            subject = f"its {spoken(key.text)}"
            changes += [_WAYS[w].format(subject, self.phrases.value(n)) for w, n in ways.items()]
        receivers = self.phrases.value(gives.get("to"))
        return Line(f"For each of {receivers}{self._conditions(gives)}: {listing(changes)}.")

    def abilities(self, piece: Mapping) -> list[Line]:
        """All that a piece does."""
        triggers, modifiers = (
            [node for node in listed(piece.get(key)) if isinstance(node, Mapping)]
            for key in ("whenever", "gives")
        )
        return [
            *self.steps(piece.get("effect")),
            *(line for trigger in triggers for line in self.rule(trigger)),
            *map(self._modifier, modifiers),
        ]


@dataclass
class _Words:
    """The words for each key of one step."""

    phrases: Phrases
    step: Mapping
    verb: str

    def fill(self, part: str) -> str:
        try:
            return part.format_map(self)
        except KeyError:
            return ""

    def __getitem__(self, key: str) -> str:
        node, text = self.step.get(key), self.step.text(key)
        is_switch = key in LIBRARY.keys and LIBRARY.keys[key].schema == SWITCH
        if node is None or (is_switch and not self.step.value(key)):
            raise KeyError(key)
        if is_switch:
            return ""
        if key in _CONDITIONS:
            return self.phrases.condition(node)
        if key == "say" and isinstance(node, Scalar):
            return f"“{self.phrases.message(node)}”"
        if key == "choose":
            picks = self.step.section(key).sections()
            return "; ".join(_pick(self.phrases, name.text, pick) for name, pick in picks)
        if key in ("turns", "ask", "offer"):
            choices = " or ".join(_called(self.phrases, name) for name in scalars(node))
            return f" at {choices}" if key == "turns" else choices
        special = {
            "for": spoken(text),
            "direction": {"reverse": "the other way"}.get(text, text),
            "end": f"the {text}"
            if text in ("turn", "turns", "offer", "game")
            else f"“{spoken(text)}”",
        }
        if key == "as":
            return f"“{spoken(text)}”" if self.verb == "score" else f"the {spoken(text)}"
        if key == "deal" and text == "all":
            return "an equal share"
        return special[key] if key in special else self.phrases.value(node)
