"""Finds what play can come to, with these options and this many players."""

from collections.abc import Iterator
from typing import NamedTuple

from ..builtins import LIBRARY
from ..builtins.declare import EXPRESSIONS_BY_NAME
from ..language.symbols.catalog import Catalog
from ..language.syntax import parse
from ..source.base.document import Mapping, Node, Scalar, Sequence, bare_name, listed, scalars
from ..source.base.problems import RulesError
from ..source.variants.later_changes import WORDING
from ..typed.declarations import Face
from .settled import Settled, tree_of

_CHOICES = ("turns", "ask", "offer")
_STEP_LISTS = ("do", "then", "else", "effect")


class Thing(NamedTuple):
    """A phase, an action, a rule, a term or any other named part of the rules."""

    section: str
    name: str


def steps_in_force(node: Node | None, settled: Settled) -> Iterator[Node]:
    """A step whose condition is settled gives way to what it leads to."""
    catalog = settled.game.scope.catalog
    for step in listed(node):
        if isinstance(step, Scalar):
            is_removed = bare_name(step.text) in catalog.removed_steps
            if not is_removed and not _scores_only_what_is_removed(step, catalog):
                yield step
        elif isinstance(step, Mapping) and step.text("as") not in catalog.points.removed():
            holds, verb = settled.truth(step.get("if")), LIBRARY.verb_of(step)
            if verb == "if" and holds is not None:
                yield from steps_in_force(step.get("then" if holds else "else"), settled)
            elif holds is not False and settled.truth(step.get("while")) is not False:
                yield from _with_choices_in_force(step, settled)


def _scores_only_what_is_removed(call: Scalar, catalog: Catalog) -> bool:
    """As `award(2, pairs)` does, once a variant has taken out the points for pairs."""
    phase, removed = catalog.phases.get(bare_name(call.text)), catalog.points.removed()
    if not phase or not removed or not phase.parameters:
        return False
    given = zip(phase.parameters, parse(call).parts, strict=False)
    idle = {parameter for parameter, value in given if value.text in removed}
    steps = listed(phase.body.get("do"))
    return all(isinstance(step, Mapping) and step.text("as") in idle for step in steps)


def _with_choices_in_force(step: Mapping, settled: Settled) -> Iterator[Mapping]:
    catalog = settled.game.scope.catalog
    for key in filter(step.get, _CHOICES):
        names = scalars(step.get(key))
        kept: list[Node] = [
            name
            for name in names
            if bare_name(name.text) not in catalog.removed_steps
            and not _is_never_allowed(bare_name(name.text), settled)
        ]
        if not kept and not step.get("else"):
            return
        if kept and len(kept) < len(names):
            choices = Sequence(step.entries[key].place, kept)
            step = Mapping(step.place, step.entries | {key: choices}, step.keys)
    yield step


def _is_never_allowed(name: str, settled: Settled) -> bool:
    action = settled.game.scope.catalog.actions.get(name)
    return action is not None and settled.truth(action.body.get("when")) is False


class InForce:
    """`faces` are the pieces that are in the box."""

    def __init__(self, settled: Settled, faces: list[Face]) -> None:
        self._settled = settled
        document = self._document = settled.game.merged.document
        self.bodies: dict[Thing, Mapping] = {
            Thing(section, bare_name(key.text)): body
            for section in ("options", "zones", "variables", "terms", "actions", "phases", "rules")
            for key, body in document.section(section).sections()
        }
        self._named: dict[str, list[Thing]] = {}
        for thing in (thing for thing in self.bodies if thing.section != "rules"):
            self._named.setdefault(thing.name, []).append(thing)
        # In the order in which play first comes to them, each with those that it uses.
        self.things: dict[Thing, list[Thing]] = {}
        self.names: set[str] = {"play"}
        self.of_play = self.used_by_steps(document.get("play"))
        self._reach(self.of_play)
        entries = (settled.game.entries.get(face) for face in faces)
        self._reach([t for entry in filter(None, entries) for t in self._used_by_piece(entry)])
        while added := [t for t in self.bodies if t not in self.things and self._is_attached(t)]:
            self._reach(added)
        others = [document.get(key) for key in ("scoring", "ends_when", "players")]
        self.of_scoring = [thing for node in others for thing in self.used_by(node)]
        self._reach(self.of_scoring)
        self._reach([Thing("zones", face.component.start) for face in faces])
        for _, component in document.section("components").sections():
            self._reach([t for key in ("only", "copies") for t in self.used_by(component.get(key))])

    def of(self, section: str) -> list[Thing]:
        return [thing for thing in self.things if thing.section == section]

    def names_in(self, node: Node | None) -> set[str]:
        all_names, self.names = self.names, set()
        self.used_by(node)
        found, self.names = self.names, all_names
        return found

    def _reach(self, things: list[Thing]) -> None:
        pending = things[::-1]
        while pending:
            if (thing := pending.pop()) not in self.things:
                self.things[thing] = self.used_by(self.bodies[thing])
                pending += self.things[thing][::-1]

    def _is_attached(self, thing: Thing) -> bool:
        body = self.bodies[thing]
        if thing.section == "terms":
            return bool(body.value("shown")) and not self._settled.is_spelt_out(thing.name)
        if False in map(self._settled.truth, (body.get("if"), body.get("when"))):
            return False
        keys = ("before", "after", "instead_of", "alongside")
        reached = {t.name for t in self.things if t.section in ("phases", "actions")}
        targets = {name.text for key in keys for name in scalars(body.get(key))}
        return bool(body.get("moved") or targets & {*reached, "play", "game"})

    def _used_by_piece(self, entry: Mapping) -> list[Thing]:
        abilities = [entry.get("whenever"), entry.get("gives")]
        used = [thing for node in abilities for thing in self.used_by(node)]
        return [*self.used_by_steps(entry.get("effect")), *used]

    def used_by_steps(self, node: Node | None) -> list[Thing]:
        steps = steps_in_force(node, self._settled)
        return [thing for step in steps for thing in self.used_by(step)]

    def used_by(self, node: Node | None) -> list[Thing]:
        """The things that are named in it."""
        if isinstance(node, Scalar):
            return self._named_in(node)
        if not isinstance(node, Mapping):
            return [thing for item in listed(node) for thing in self.used_by(item)]
        found = []
        for key, inner in node.items():
            if key.text in _STEP_LISTS and not node.get("by"):
                found += self.used_by_steps(inner)
            elif key.text == "as" and node.get("score"):
                self.names.add(node.text("as"))
            elif key.text not in (*WORDING, "before", "after", "instead_of", "alongside"):
                verb = LIBRARY.verbs.get(key.text)
                if isinstance(inner, Mapping) and verb and verb.key.schema == EXPRESSIONS_BY_NAME:
                    found += [t for name, _ in inner.items() for t in self._named_in(name)]
                    found += [t for _, value in inner.items() for t in self.used_by(value)]
                else:
                    found += self.used_by(inner)
        return found

    def _named_in(self, text: Scalar) -> list[Thing]:
        try:
            tree = parse(text) if isinstance(text.value, str) else tree_of(text)
        except RulesError:  # a word that is no expression, such as a player's name
            return []
        names = [part.text for part in self._settled.in_force(tree)]
        self.names.update(names)
        things = [thing for name in names for thing in self._named.get(name, ())]
        return [t for t in things if not _is_never_allowed(t.name, self._settled)]
