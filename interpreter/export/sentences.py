"""Says steps and actions in plain sentences."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..builtins import LIBRARY
from ..builtins.declare import EXPRESSIONS_BY_NAME, SWITCH
from ..language.syntax import parse
from ..language.values import spoken
from ..runtime.wording import capital, listing
from ..source.document import Mapping, Node, Scalar, bare_name, listed, scalars
from .phrases import Phrases

_CONDITIONS = ("if", "while", "until", "skip")


@dataclass
class Line:
    text: str
    inner: list["Line"] = field(default_factory=list)
    changed: bool = False

    def flat(self, depth: int = 0) -> Iterator[tuple[int, "Line"]]:
        yield depth, self
        for line in self.inner:
            yield from line.flat(depth + 1)


def titles(node: Node | None) -> list[str]:
    return [f"“{spoken(bare_name(name.text))}”" for name in scalars(node)]


class Sentences:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases

    def steps(self, node: Node | None) -> list[Line]:
        return [line for step in listed(node) for line in self._step(step)]

    def _step(self, step: Node) -> list[Line]:
        if isinstance(step, Scalar):
            tree = parse(step)
            given = listing([self.phrases.say(part) for part in tree.parts])
            return [
                Line(f"Carry out “{spoken(tree.text)}”{f' with {given}' if tree.parts else ''}.")
            ]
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
            lead = "Otherwise:" if verb == "if" else "A player with no legal move does this:"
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
        texts += [self._pick(key.text, pick) for key, pick in action.section("pick").sections()]
        if action.value("secret"):
            texts.append("The choice is secret.")
        return [Line(text) for text in texts] + self.steps(action.get("do"))

    def _pick(self, name: str, pick: Mapping) -> str:
        phrases = self.phrases
        words = listing([phrases.word(word.text) for word in scalars(pick.get("one_of"))])
        amount = phrases.value(pick.get("count")) if pick.get("count") else "one"
        text = f"Choose the {spoken(name)}: {amount} from "
        text += phrases.value(pick.get("from")) if pick.get("from") else words
        text += f", such that {phrases.condition(pick.get('where'))}" if pick.get("where") else ""
        return text + (", if there is any." if pick.value("if_any") else ".")

    def rule(self, rule: Mapping) -> list[Line]:
        moments = [
            f"{spoken(when)} {' or '.join(titles(rule.get(when)))}"
            for when in ("before", "after", "instead_of")
            if rule.get(when)
        ]
        condition = f", if {self.phrases.condition(rule.get('if'))}" if rule.get("if") else ""
        return [Line(f"{capital(listing(moments))}{condition}:", self.steps(rule.get("do")))]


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
        special = {
            "turns": f" at {' or '.join(titles(node))}",
            "ask": " or ".join(titles(node)),
            "for": spoken(text),
            "direction": {"reverse": "the other way"}.get(text, text),
            "end": f"the {text}" if text in ("turn", "turns", "game") else f"“{spoken(text)}”",
        }
        if key == "as":
            return f"“{spoken(text)}”" if self.verb == "score" else f"the {spoken(text)}"
        if key == "deal" and text == "all":
            return "an equal share"
        return special[key] if key in special else self.phrases.value(node)
