"""The course of a game, from setting up to each turn: in the author's words, where those hold."""

from collections.abc import Iterable, Iterator

from ..builtins import LIBRARY
from ..language.symbols.readings import Thing
from ..language.symbols.values import spoken
from ..source.base.document import Mapping, Node, Scalar, bare_name
from ..source.formats.outline import STEP_LISTS, own_part
from ..words.english import without_number
from ..words.text import capital, say
from .descriptions import Descriptions
from .in_force import InForce
from .lines import Entry, Line
from .sentences import Sentences

_DECISIONS = ("turns", "ask", "choose", "offer", "resolve")
_LOOPS = ("repeat", "while", "until", "for")
_DEALING = ("deal", "draw", "shuffle", "move", "turn_up")
_DEEPEST = 12


def _verb(step: Node) -> str | None:
    return LIBRARY.verb_of(step) if isinstance(step, Mapping) else None


class Course(Sentences):
    """Writes the chapters on set-up, play, actions and special rules.

    Its methods are called in the order of the book, as each leaves out what has been said.
    """

    def __init__(self, exact: Sentences, descriptions: Descriptions, in_force: InForce) -> None:
        super().__init__(exact.phrases)
        self.descriptions, self.bodies, self.things = descriptions, in_force.bodies, in_force.things
        self.reach, self.game = in_force, descriptions.game
        self._said: set[Thing] = set()
        self._set_up: set[object] = set()
        # The phases whose steps are being given in place of their name.
        self._open: list[Thing] = []
        # Those that a sentence of ours has named, and so must be explained.
        self._named: list[Thing] = []
        self._wanted: set[Thing] = set()
        self._is_setting_up = True

    def _phase(self, step: Node) -> Thing | None:
        thing = Thing("phases", bare_name(step.text)) if isinstance(step, Scalar) else None
        return thing if thing in self.bodies else None

    def _has(self, steps: Iterable[Node], verbs: tuple[str, ...]) -> bool:
        pending, seen = list(steps), set()
        for step in pending:
            if (phase := self._phase(step)) and phase not in seen:
                seen.add(phase)
                pending += super().in_force(self.reach.steps_of(phase))
            elif isinstance(step, Mapping):
                if _verb(step) in verbs:
                    return True
                for key in STEP_LISTS:
                    pending += super().in_force(step.get(key))
        return False

    def in_force(self, node: Node | None) -> Iterator[Node]:
        """Without what is under set-up, and without the tidying that players do unasked."""
        for step in super().in_force(node):
            if step.place not in self._set_up and _verb(step) != "reset":
                yield step

    def step(self, step: Node) -> list[Line]:
        about = self.descriptions.of(step) if isinstance(step, Mapping) else None
        if about is not None:
            return [Line(about)] if about else []
        phase = self._phase(step)
        if phase and isinstance(step, Scalar) and "(" not in step.text:
            body = self.bodies[phase]
            is_short = not self._has([step], _DECISIONS) and phase not in self._open
            if is_short and len(self._open) < _DEEPEST and phase not in self._said:
                self._open.append(phase)
                about = self.descriptions.of(body)
                lines = self.steps_of(phase) if about is None else [Line(about)] * bool(about)
                self._said.add(self._open.pop())
                self._said.update(self._only_used_by(phase) if about is not None else ())
                return [Line(n.text, n.inner, self.game.merged.is_changed(body)) for n in lines]
        self._named += self.reach.used_by(own_part(step))
        return super().step(step)

    def _only_used_by(self, phase: Thing) -> set[Thing]:
        """The phases of a part, such as a shuffle, that a description of the set-up takes in."""
        others = (used for user, things in self.things.items() if user != phase for used in things)
        own = {thing for thing in self.things.get(phase, ()) if thing.section == "phases"}
        own = {thing for thing in own if self._is_of_a_part(thing)}
        return own - {*others, *self.reach.of_play} if self._is_setting_up else set()

    def set_up(self, placing: list[Line]) -> list[Entry]:
        """All that comes before the first turn. What each hand or round begins with comes apart."""
        steps = list(self.in_force(self.reach.play))
        once, rest = self._leading(steps, may_choose=True)
        entries = [Entry(say("At the start"), "", placing + self._take(once))]
        if rest and isinstance(loop := rest[0], Mapping) and _verb(loop) in _LOOPS:
            inner = list(self.in_force(loop.get("do")))
            each, _ = self._leading(inner)
            if self._has(each, ("deal", "shuffle")):
                phases = [p for p in map(self._phase, inner) if p]
                name = without_number(spoken(phases[0].name)) if phases else say("round")
                entries.append(Entry(say("For each {round}", name), "", self._take(each)))
        return [entry for entry in entries if entry.lines]

    def _leading(
        self, steps: list[Node], may_choose: bool = False, depth: int = 0
    ) -> tuple[list[Node], list[Node]]:
        """The steps before the first decision, from within phases too; and the others."""
        for index, step in enumerate(steps):
            is_once = _verb(step) in _DECISIONS and not _has_key(step, "until")
            is_a_first_choice = may_choose and is_once and self._has(steps[index + 1 :], _DECISIONS)
            if is_a_first_choice or not self._has([step], _DECISIONS):
                continue
            if (phase := self._phase(step)) is None or depth > _DEEPEST:
                return steps[:index], steps[index:]
            body = self.bodies[phase]
            own = list(self.in_force(self.reach.steps_of(phase)))
            inner, _ = self._leading(own, depth=depth + 1)
            # Who begins, and the like, is for the phase's own description.
            while inner and body.get("about") and not self._lays_the_table(inner[-1]):
                inner.pop()
            return steps[:index] + inner, steps[index:]
        return [], steps

    def _lays_the_table(self, step: Node) -> bool:
        phase = self._phase(step)
        described = self.bodies[phase] if phase else step
        return _has_key(described, "about") or self._has([step], _DEALING)

    def _take(self, steps: list[Node]) -> list[Line]:
        lines = [line for step in steps for line in self.step(step)]
        self._set_up.update(step.place for step in steps)
        return lines + self._terms(self._drain(), has_own_words=False)

    def play(self) -> list[Entry]:
        play = self.game.merged.document.get("play")
        self._is_setting_up = False
        steps = list(self.in_force(self.reach.play))
        # Phases that only follow one another need no list beside their own paragraphs.
        phases = set(filter(None, map(self._phase, steps)))
        if len(phases) == len(steps):
            self._wanted |= phases
            steps = []
        lines = [line for step in steps for line in self.step(step)]
        lines += self._terms(self._drain(), has_own_words=False)
        lines += self._terms(self._covered(self.reach.of_play), has_own_words=True)
        first = Entry("", "", lines, self.game.merged.is_changed(play))
        return [first] * bool(lines) + self._paragraphs("phases")

    def actions(self) -> list[Entry]:
        return self._paragraphs("actions")

    def rules(self) -> list[Entry]:
        return self._paragraphs("rules")

    def leftovers(self) -> list[Entry]:
        """Phases that only an action's, a rule's or a card's steps have named."""
        return self._paragraphs("phases")

    def explained(self, node: Node | None, has_own_words: bool) -> list[Line]:
        """The terms that it uses, as far as they need explaining and have not been."""
        return self._terms(self._covered(self.reach.used_by(node)), has_own_words)

    def _paragraphs(self, section: str) -> list[Entry]:
        entries = []
        for thing in self._in_reading_order(section):
            body = self.bodies[thing]
            about = self.descriptions.of(body)
            is_needed = section != "phases" or thing in self._wanted or body.get("about")
            if thing in self._said or not is_needed:
                continue
            self._said.add(thing)
            if about is None:
                lines = self._generated(thing)
            else:
                described = self._described(self.reach.steps_of(thing))
                lines = [line for step in described for line in self.step(step)]
            lines += self._terms(self._drain(), has_own_words=False)
            lines += self._terms(self._covered(self.things[thing]), has_own_words=True)
            if about or lines or section == "actions":
                changed = self.game.merged.is_changed(body)
                entries.append(Entry(self._heading_of(thing), about or "", lines, changed))
        return entries

    def _described(self, steps: Node | None) -> Iterator[Node]:
        """The steps that speak for themselves."""
        for step in self.in_force(steps):
            if _has_key(step, "about"):
                yield step
            elif isinstance(step, Mapping):
                for key in STEP_LISTS:
                    yield from self._described(step.get(key))

    def _in_reading_order(self, section: str) -> list[Thing]:
        """Phases as play comes to them. Actions as they are written, with a part's last."""
        if section == "phases":
            return self.reach.of(section)
        things = [t for t in self.bodies if t.section == section and t in self.things]
        return sorted(things, key=self._is_of_a_part)

    def _is_of_a_part(self, thing: Thing) -> bool:
        own = self.game.merged.own_sources
        return bool(own) and self.bodies[thing].place.source not in own

    def _heading_of(self, thing: Thing) -> str:
        """Our own sentences use the names in its brackets."""
        is_described = self.descriptions.of(self.bodies[thing]) is not None
        return capital(spoken(thing.name)) if is_described else self.heading(thing)

    def _generated(self, thing: Thing) -> list[Line]:
        self._named += self.reach.used_by(own_part(self.bodies[thing]))
        return self.body(thing)

    def _drain(self) -> list[Thing]:
        named, self._named = self._named, []
        self._wanted.update(thing for thing in named if thing.section == "phases")
        return named

    def _covered(self, things: list[Thing]) -> list[Thing]:
        """These, and what is used by the phases among them that have no paragraph."""
        found = dict.fromkeys(things)
        pending = list(found)
        for thing in pending:
            if thing.section == "phases" and not self.bodies[thing].get("about"):
                new = [used for used in self.things.get(thing, ()) if used not in found]
                found |= dict.fromkeys(new)
                pending += new
        return pending

    def _terms(self, things: list[Thing], has_own_words: bool) -> list[Line]:
        """Under the author's words come only the terms that are described. Under ours, all."""
        lines, seen = [], set()
        pending = [(thing, has_own_words) for thing in reversed(things)]
        while pending:
            thing, is_covered = pending.pop()
            if thing.section != "terms" or thing in self._said or thing in seen:
                continue
            seen.add(thing)
            body, settled = self.bodies[thing], self.descriptions.settled
            about, changed = self.descriptions.of(body), self.game.merged.is_changed(body)
            is_needed = not is_covered or (about is None and body.get("about") and changed)
            if about is not None:
                lines += [Line(about, changed=changed)] * bool(about)
                self._said.add(thing)
            elif is_needed and not settled.is_spelt_out(thing.name):
                term = self.term(thing.name)
                lines.append(Line(f"{term.title}: {term.about}", changed=changed))
                self._said.add(thing)
            used = reversed(self.things.get(thing, ()))
            pending += [(inner, about is not None or not is_needed) for inner in used]
        return lines


def _has_key(step: Node, key: str) -> bool:
    return isinstance(step, Mapping) and bool(step.get(key))
