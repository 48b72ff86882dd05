"""Says steps and actions in plain sentences."""

from collections.abc import Iterator
from dataclasses import replace

from ..builtins import LIBRARY
from ..builtins.declare import EXPRESSIONS_BY_NAME
from ..language.symbols.catalog import MODIFIER_KEYS
from ..language.symbols.values import spoken
from ..language.syntax import parse
from ..source.base.document import Mapping, Node, Scalar, bare_name, listed, scalars
from ..words.text import capital, listing, noted
from .in_force import Thing, steps_in_force
from .lines import Entry, Line
from .phrases import Phrases
from .settled import with_exceptions_last
from .step_words import StepWords, called, pick_text
from .vocabulary import is_plural

_WAYS = {
    "becomes": "{0} becomes {1}",
    "add": "{0} goes up by {1}",
    "times": "{0} is multiplied by {1}",
    "at_least": "{0} is at least {1}",
}
_AFTER_NO_MOVE = {
    "if": "Otherwise",
    "choose": "If nothing is chosen",
    "offer": "If you pass",
}
_LONGEST_JOINED = 150


def title(name: Node | None) -> str:
    return " or ".join(f"“{spoken(bare_name(one.text))}”" for one in scalars(name))


def _joined(lead: str, inner: list[Line], joint: str = ": ") -> Line:
    """A short single step goes on in the same line."""
    if len(inner) == 1 and not inner[0].inner and len(lead + inner[0].text) < _LONGEST_JOINED:
        text = inner[0].text
        return Line(capital(lead) + joint + text[:1].lower() + text[1:])
    return Line(capital(lead) + (":" if inner else "."), inner)


class Sentences:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.settled = phrases, phrases.settled

    def steps(self, node: Node | None) -> list[Line]:
        return [line for step in self.in_force(node) for line in self.step(step)]

    def in_force(self, node: Node | None) -> Iterator[Node]:
        """A message that everyone gets is no rule, so only a comparison of files has those."""
        for step in steps_in_force(node, self.settled) if self.settled else listed(node):
            is_news = isinstance(step, Mapping) and step.get("say") and not step.get("to")
            if not (self.settled and is_news):
                yield step

    def step(self, step: Node) -> list[Line]:
        if isinstance(step, Scalar):
            return [Line(f"Carry out {called(self.phrases, step)}.")]
        if not isinstance(step, Mapping) or (verb := LIBRARY.verb_of(step)) is None:
            return []
        body = step.get("do") or step.get("then")
        inner, otherwise = self.steps(body), self.steps(step.get("else"))
        if verb == "if" and not inner:
            denial = self.phrases.condition(step.get("if"), holds=False)
            return [_joined(f"if {denial}", otherwise, ", ")] if otherwise else []
        if body and not inner and verb != "choose":
            return []
        text = with_exceptions_last(self._words(step, verb))
        is_conditional = step.get("if") and not (
            self.settled and self.settled.truth(step.get("if"))
        )
        if verb != "if" and is_conditional:
            text = f"if {self.phrases.condition(step.get('if'))}, {text}"
        lines = [_joined(text, inner, ", " if verb in ("if", "while", "until") else ": ")]
        if otherwise:
            lines.append(_joined(_AFTER_NO_MOVE.get(verb, "With no legal move"), otherwise, ", "))
        return lines

    def _words(self, step: Mapping, verb: str) -> str:
        declared = LIBRARY.verbs[verb]
        if declared.key.schema == EXPRESSIONS_BY_NAME:
            changes = step.section(verb).items()
            return "; ".join(self._change(verb, name, value) for name, value in changes)
        words = StepWords(self.phrases, step, verb)
        return words.whole() or "".join(map(words.fill, declared.sentence))

    def _change(self, verb: str, name: Scalar, node: Node) -> str:
        phrases, tree = self.phrases, self.phrases.tree(node)
        value = phrases.say(tree)
        if verb == "let" and name.text in phrases.words.truths:
            return f"{phrases.test(parse(name))} if {phrases.test(tree)}"
        target = f"the {spoken(name.text)}" if verb == "let" else phrases.say(parse(name))
        if verb == "set" and value == "you":
            return f"you are now {target}"
        if verb == "set" and value in ("true", "false"):
            return f"from now on {phrases.test(parse(name), value == 'true')}"
        if verb == "set" and bare_name(name.text) in phrases.words.truths:
            return f"{phrases.test(parse(name))} from now on only if {phrases.test(tree)}"
        if verb == "set" and value == "nothing":
            return f"forget {target}"
        if verb == "add" and (tree.kind == "negate" or value.startswith("-")):
            return f"take {value.removeprefix('-').removeprefix('minus ')} from {target}"
        be = "are" if is_plural(target) else "is"
        value = value if verb == "let" else phrases.phrase(tree)
        return LIBRARY.verbs[verb].sentence[0].format(target, value, be=be)

    def action(self, action: Mapping) -> list[Line]:
        texts = []
        if action.get("when") and not (self.settled and self.settled.truth(action.get("when"))):
            texts.append(f"Only if {self.phrases.condition(action.get('when'))}.")
        if action.value("last_resort"):
            texts.append("Only if you can do nothing else.")
        if action.get("alongside"):
            texts.append(f"You may do this in place of {title(action.get('alongside'))}.")
        picks = action.section("pick").sections()
        texts += [f"{capital(pick_text(self.phrases, key.text, pick))}." for key, pick in picks]
        if action.value("secret"):
            texts.append("The choice is secret.")
        return [Line(text) for text in texts] + self.steps(action.get("do"))

    def rule(self, rule: Mapping) -> list[Line]:
        moments = [
            f"{spoken(when)} {title(rule.get(when))}"
            for when in ("before", "after", "instead_of")
            if rule.get(when)
        ]
        if name := rule.text("moved"):
            subject = "it" if name == "it" else f"a {self.phrases.words.piece} (the {spoken(name)})"
            route = (f" {k} {self._zones(rule.get(k))}" for k in ("from", "to") if rule.get(k))
            moments.append(f"when {subject} moves{''.join(route)}")
        lead = listing(moments) + self._conditions(rule)
        return [_joined(lead, self.steps(rule.get("do")), ", ")]

    def heading(self, thing: Thing) -> str:
        """Of a phase, an action or a rule, with the names in its brackets."""
        catalog = self.phrases.words.game.scope.catalog
        known = {"phases": catalog.phases, "actions": catalog.actions}.get(thing.section, {})
        given = known[thing.name].parameters if thing.name in known else []
        return noted(capital(spoken(thing.name)), ", ".join(map(spoken, given)))

    def term(self, name: str) -> Entry:
        definition = self.phrases.words.terms[name]
        term, has_a_piece = definition.body, definition.receiver not in ("", "player")
        phrases = replace(self.phrases, has_a_piece=has_a_piece)
        texts = [self._change("let", key, node) for key, node in term.section("let").items()]
        if term.get("by"):
            word, value = phrases.words.word, phrases.value
            rows = [f"{word(k.text)}: {value(node)}" for k, node in term.section("table").items()]
            rows += [f"any other: {value(term.get('else'))}"] if term.get("else") else []
            texts += [f"it goes by {value(term.get('by'))}", *rows]
        elif name in phrases.words.truths:
            texts.append(f"if {phrases.condition(term.get('means'))}")
        else:
            texts += phrases.cases(phrases.tree(term.get("means")))
        about = " ".join(f"{capital(text)}." for text in texts)
        changed = phrases.words.game.merged.is_changed(term)
        return Entry(capital(self._term_heading(name)), about, [], changed)

    def _term_heading(self, name: str) -> str:
        words = self.phrases.words
        term = words.terms[name]
        given = [f"the {spoken(parameter)}" for parameter in term.parameters]
        subject = "you" if term.receiver == "player" else f"a {spoken(term.receiver)}"
        if name in words.truths and (term.receiver or given):
            subject = subject if term.receiver else given.pop(0)
            return " ".join([subject, words.predicate(name, subject), *given])
        if name in words.truths:
            return words.statement(name) or f"“{spoken(name)}” is true"
        if given:
            return words.noun_for(name, listing(given))
        owner = {"": "the", "player": "your"}.get(term.receiver, f"{subject}'s")
        return f"{owner} {words.noun(name)}"

    def _zones(self, node: Node | None) -> str:
        return " or ".join(f"any {self.phrases.words.noun(name.text)}" for name in scalars(node))

    def _conditions(self, ability: Mapping) -> str:
        where, test = ability.get("while_in"), ability.get("if")
        text = f", while it is in {self._zones(where)}" if where else ""
        is_conditional = test and not (self.settled and self.settled.truth(test))
        return text + (f", if {self.phrases.condition(test)}" if is_conditional else "")

    def _modifier(self, gives: Mapping) -> Line:
        changes = []
        for key, node in (entry for entry in gives.items() if entry[0].text not in MODIFIER_KEYS):
            faces = self.phrases.words.game.scope.catalog.faces
            values = (face.attributes[key.text] for face in faces if key.text in face.attributes)
            usual = "becomes" if isinstance(next(values, 0), str | bool) else "add"
            ways = node.entries if isinstance(node, Mapping) else {usual: node}
            subject = f"its {spoken(key.text)}"
            changes += [_WAYS[w].format(subject, self.phrases.value(n)) for w, n in ways.items()]
        receivers = self.phrases.contents(self.phrases.tree(gives.get("to")))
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
