"""Says steps, actions, rules and terms in plain sentences, with no help from their `about`."""

from collections.abc import Iterator

from ..builtins import LIBRARY
from ..builtins.declare import EXPRESSIONS_BY_NAME
from ..language.expressions.modifiers import ways_of
from ..language.symbols.catalog import MODIFIER_KEYS
from ..language.symbols.readings import Thing
from ..language.symbols.values import spoken
from ..source.base.document import Mapping, Node, Scalar, bare_name, listed, scalars
from ..source.formats.outline import is_news
from ..typed.types import TRUTH, UNKNOWN
from ..words.english import indefinite
from ..words.text import capital, either, listing, noted, say, say_with
from .in_force import replacement_of, steps_in_force
from .lines import Entry, Line
from .phrases import Phrases
from .step_words import StepWords, called, pick_text, quoted
from .vocabulary import Phrase, Whom, the

_WAYS = {
    "becomes": "its {attribute} becomes {value}",
    "add": "its {attribute} goes up by {value}",
    "times": "its {attribute} is multiplied by {value}",
    "at_least": "its {attribute} is at least {value}",
}
_MOMENTS = {"before": "before {it}", "after": "after {it}", "instead_of": "instead of {it}"}
_AFTER_NO_MOVE = {"if": "Otherwise", "choose": "If nothing is chosen", "offer": "If you pass"}
_LONGEST_JOINED = 150


def title(name: Node | None) -> str:
    return either([quoted(bare_name(one.text)) for one in scalars(name)])


def _joined(lead: str, inner: list[Line], joint: str = ": ") -> Line:
    """A short single step goes on in the same line."""
    if len(inner) == 1 and not inner[0].inner and len(lead + inner[0].text) < _LONGEST_JOINED:
        text = inner[0].text
        return Line(capital(lead) + joint + text[:1].lower() + text[1:])
    return Line(capital(lead) + (":" if inner else "."), inner)


class Sentences:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.settled, self.catalog = phrases, phrases.settled, phrases.words.catalog

    def steps(self, node: Node | None) -> list[Line]:
        return [line for step in self.in_force(node) for line in self.step(step)]

    def steps_of(self, thing: Thing) -> list[Line]:
        """Those of a phase or an action, unless a rule always takes their place."""
        if self.settled and (rule := replacement_of(thing, self.settled)):
            key = "{phase} is replaced by the rule {rule}."
            return [Line(capital(say(key, quoted(thing.name), quoted(rule.name))))]
        return self.steps(self.catalog.bodies[thing].get("do"))

    def in_force(self, node: Node | None) -> Iterator[Node]:
        """Only a comparison of files has the messages."""
        if not self.settled:
            return iter(listed(node))
        return (step for step in steps_in_force(node, self.settled) if not is_news(step))

    def _is_open(self, condition: Node | None) -> bool:
        """Whether there is a condition, and play must tell whether it holds."""
        return condition is not None and not (self.settled and self.settled.truth(condition))

    def step(self, step: Node) -> list[Line]:
        if isinstance(step, Scalar):
            return [Line(say("Carry out {phase}.", called(self.phrases, step)))]
        if not isinstance(step, Mapping) or (verb := LIBRARY.verb_of(step)) is None:
            return []
        body = step.get("do") or step.get("then")
        inner, otherwise = self.steps(body), self.steps(step.get("else"))
        if verb == "if" and not inner:
            denial = self.phrases.condition(step.get("if"), holds=False)
            return [_joined(say("if {if}", denial), otherwise, ", ")] if otherwise else []
        if body and not inner and verb != "choose":
            return []
        if LIBRARY.verbs[verb].key.schema == EXPRESSIONS_BY_NAME:
            text = "; ".join(self._change(verb, *entry) for entry in step.section(verb).items())
        else:
            text = StepWords(self.phrases, step, verb).sentence()
        if verb != "if" and self._is_open(step.get("if")):
            text = say("if {test}, {step}", self.phrases.condition(step.get("if")), text)
        lines = [_joined(text, inner, ", " if verb in ("if", "while", "until") else ": ")]
        if otherwise:
            lead = say(_AFTER_NO_MOVE.get(verb, "With no legal move"))
            lines.append(_joined(lead, otherwise, ", "))
        return lines

    def _change(self, verb: str, name: Scalar, node: Node) -> str:
        phrases, tree = self.phrases, self.phrases.tree(node)
        if verb == "let":
            if tree.type == TRUTH:
                return say("{fact} if {test}", phrases.is_so(name.text), phrases.test(tree))
            return self._declared(verb, the(spoken(name.text)), phrases.noun(tree))
        changed = self.catalog.readings.of(name)
        target, value = phrases.noun(changed), phrases.phrase(tree)
        if verb == "set" and value.is_you:
            return say("you are now {name}", target)
        if verb == "set" and tree.is_name("true", "false"):
            return say("from now on {fact}", phrases.test(changed, tree.text == "true"))
        if verb == "set" and changed.type == TRUTH:
            key = "{fact} from now on only if {test}"
            return say(key, phrases.test(changed), phrases.test(tree))
        if verb == "set" and tree.is_nothing:
            return say("forget {name}", target)
        if verb == "set" and target.is_plural:
            return say("{name} are now {value}", target, value)
        if verb == "add" and (taken := tree.negated()):
            return say("take {value} from {name}", phrases.phrase(taken), target)
        return self._declared(verb, target, value)

    @staticmethod
    def _declared(verb: str, name: str, value: str) -> str:
        return say_with(LIBRARY.verbs[verb].sentence[0], {"name": name, "value": value})

    def action(self, thing: Thing) -> list[Line]:
        action, texts = self.catalog.bodies[thing], []
        if self._is_open(action.get("when")):
            texts.append(say("Only if {test}.", self.phrases.condition(action.get("when"))))
        if action.value("last_resort"):
            texts.append(say("Only if you can do nothing else."))
        if action.get("alongside"):
            usual = title(action.get("alongside"))
            texts.append(say("You may do this in place of {action}.", usual))
        picks = action.section("pick").sections()
        texts += [f"{capital(pick_text(self.phrases, key.text, pick))}." for key, pick in picks]
        if action.value("secret"):
            texts.append(say("The choice is secret."))
        return [Line(text) for text in texts] + self.steps_of(thing)

    def rule(self, rule: Mapping) -> list[Line]:
        moments = [say(text, title(rule.get(k))) for k, text in _MOMENTS.items() if rule.get(k)]
        if name := rule.text("moved"):
            piece = indefinite(self.phrases.words.piece)
            key = "when it moves" if name == "it" else "when {a_card} (the {name}) moves"
            moment = say(key, piece, spoken(name))
            for key, words in (("from", "{moves} from {zone}"), ("to", "{moves} to {zone}")):
                moment = say(words, moment, self._zones(rule.get(key))) if rule.get(key) else moment
            moments.append(moment)
        lead = self._with_conditions(listing(moments), rule)
        return [_joined(lead, self.steps(rule.get("do")), ", ")]

    def body(self, thing: Thing) -> list[Line]:
        """Of a phase, an action or a rule."""
        if thing.section == "rules":
            return self.rule(self.catalog.bodies[thing])
        return self.action(thing) if thing.section == "actions" else self.steps_of(thing)

    def heading(self, thing: Thing) -> str:
        """Of the same, with the names in its brackets."""
        known = {"phases": self.catalog.phases, "actions": self.catalog.actions}.get(thing.section)
        given = known[thing.name].parameters if known else []
        return noted(capital(spoken(thing.name)), ", ".join(map(spoken, given)))

    def term(self, name: str) -> Entry:
        phrases, term = self.phrases, self.catalog.terms[name].body
        is_a_test = any(one.type == TRUTH for one in self.catalog.instances_of(name))
        texts = [self._change("let", key, node) for key, node in term.section("let").items()]
        if term.get("by"):
            rows = [(phrases.words.word(k.text), v) for k, v in term.section("table").items()]
            rows += [(say("any other"), term.entries["else"])] if term.get("else") else []
            texts.append(say("it goes by {value}", phrases.value(term.get("by"))))
            texts += [say("{row}: {value}", row, phrases.value(node)) for row, node in rows]
        elif is_a_test:
            texts.append(say("if {if}", phrases.condition(term.get("means"))))
        else:
            texts += phrases.cases(phrases.tree(term.get("means")))
        about = " ".join(f"{capital(text)}." for text in texts)
        changed = phrases.words.game.merged.is_changed(term)
        return Entry(capital(self._term_heading(name, is_a_test)), about, [], changed)

    def _term_heading(self, name: str, is_a_test: bool) -> str:
        words, term = self.phrases.words, self.catalog.terms[name]
        given = [the(spoken(parameter)) for parameter in term.parameters]
        if term.receiver:
            piece = indefinite(spoken(term.receiver))
            is_own = term.receiver == "player"
            given = [Whom.YOU.phrase if is_own else Phrase(piece, possessive=say("{it}'s", piece))]
        if not given:
            return self.phrases.is_so(name) if is_a_test else the(words.noun(name))
        if is_a_test:
            return " ".join([self.phrases.said_of(given[0], name), *given[1:]])
        if term.receiver:
            return say("{whose} {noun}", given[0].possessive, words.noun(name))
        return words.term_of(name, listing(given))

    def _zones(self, node: Node | None) -> str:
        return either([say("any {zone}", self.phrases.words.noun(z.text)) for z in scalars(node)])

    def _with_conditions(self, lead: str, ability: Mapping) -> str:
        if where := ability.get("while_in"):
            lead = say("{when}, while it is in {zone}", lead, self._zones(where))
        if self._is_open(ability.get("if")):
            lead = say("{when}, if {test}", lead, self.phrases.condition(ability.get("if")))
        return lead

    def _modifier(self, gives: Mapping) -> Line:
        changes = [
            say(_WAYS[way], spoken(key.text), self.phrases.value(amount))
            for key, node in gives.items()
            if key.text not in MODIFIER_KEYS
            for way, amount in ways_of(node, self.catalog.attributes.get(key.text, UNKNOWN)).items()
        ]
        lead = say("For each of {cards}", self.phrases.contents(self.phrases.tree(gives.get("to"))))
        return Line(f"{self._with_conditions(lead, gives)}: {listing(changes)}.")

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
