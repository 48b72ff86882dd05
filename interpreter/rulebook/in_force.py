"""Finds what play can come to, with these options and this many players."""

from collections.abc import Iterator

from ..builtins import LIBRARY
from ..language.symbols.catalog import Catalog
from ..language.symbols.readings import Thing
from ..source.base.document import Mapping, Node, Scalar, Sequence, bare_name, listed, scalars
from ..source.formats.outline import STEP_LISTS, WORDING, own_part
from ..typed.declarations import Face
from .settled import Settled

_CHOICES = ("turns", "ask", "offer")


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
    given = zip(phase.parameters, catalog.readings.of(call).parts, strict=False)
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
            and not _is_never_allowed(Thing("actions", bare_name(name.text)), settled)
        ]
        if not kept and not step.get("else"):
            return
        if kept and len(kept) < len(names):
            choices = Sequence(step.entries[key].place, kept)
            step = Mapping(step.place, step.entries | {key: choices}, step.keys)
    yield step


def _is_never_allowed(action: Thing, settled: Settled) -> bool:
    body = settled.game.scope.catalog.bodies.get(action)
    return body is not None and settled.truth(body.get("when")) is False


def replacement_of(thing: Thing, settled: Settled) -> Thing | None:
    """The rule that always runs instead of this phase or action. Of several, the last does."""
    for key, rule in reversed(list(settled.game.merged.document.section("rules").sections())):
        is_always = not rule.get("if") or settled.truth(rule.get("if"))
        if is_always and thing.name in [name.text for name in scalars(rule.get("instead_of"))]:
            return Thing("rules", key.text)
    return None


class InForce:
    """The checker's graph of what uses what, less the branches that are settled to be dead.

    `faces` are the pieces that are in the box.
    """

    def __init__(self, settled: Settled, faces: list[Face]) -> None:
        self._settled, self._catalog = settled, settled.game.scope.catalog
        self.bodies, document = self._catalog.bodies, self._catalog.document
        # In the order in which play first comes to them, each with those that it uses.
        self.things: dict[Thing, list[Thing]] = {}
        self.play = self._steps_of(Thing("phases", "play"), document.get("play"))
        self.of_play = self.used_by_steps(self.play)
        self._reach(self.of_play)
        entries = (settled.game.entries.get(face) for face in faces)
        self._reach([t for entry in filter(None, entries) for t in self._used_by_piece(entry)])
        while added := self._attached():
            self._reach(added)
        others = [document.get(key) for key in ("scoring", "ends_when", "players")]
        self._reach([thing for node in others for thing in self.used_by(node)])
        self._reach([Thing("zones", face.component.start) for face in faces])
        for _, component in document.section("components").sections():
            self._reach([t for key in ("only", "copies") for t in self.used_by(component.get(key))])

    def of(self, section: str) -> list[Thing]:
        return [thing for thing in self.things if thing.section == section]

    def _steps_of(self, thing: Thing, written: Node | None) -> Node | None:
        is_replaced = thing.section != "rules" and replacement_of(thing, self._settled)
        return None if is_replaced else written

    def steps_of(self, thing: Thing) -> Node | None:
        return self._steps_of(thing, self.bodies[thing].get("do"))

    def _reach(self, things: list[Thing]) -> None:
        pending = things[::-1]
        while pending:
            if (thing := pending.pop()) not in self.things:
                body = self.bodies[thing]
                is_replaced = body.get("do") and not self.steps_of(thing)
                self.things[thing] = self.used_by(own_part(body) if is_replaced else body)
                pending += self.things[thing][::-1]

    def _attached(self) -> list[Thing]:
        """What no step names, and yet is in force: rules, actions alongside others, shown terms."""
        reached = {t.name for t in self.things if t.section in ("phases", "actions")}
        reached |= {"play", "game"}

        def is_attached(thing: Thing, body: Mapping) -> bool:
            if thing.section == "terms":
                return bool(body.value("shown")) and not self._settled.is_spelt_out(thing.name)
            keys = ("before", "after", "alongside")
            targets = {name.text for key in keys for name in scalars(body.get(key))}
            replaced = (name.text for name in scalars(body.get("instead_of")))
            targets |= {name for name in replaced if not self._is_overruled(thing, name)}
            conditions = map(self._settled.truth, (body.get("if"), body.get("when")))
            return bool(body.get("moved") or targets & reached) and False not in conditions

        return [t for t in self.bodies if t not in self.things and is_attached(t, self.bodies[t])]

    def _is_overruled(self, rule: Thing, replaced: str) -> bool:
        """Whether a later rule always runs instead of the same thing."""
        last, order = replacement_of(Thing("phases", replaced), self._settled), list(self.bodies)
        return last is not None and order.index(last) > order.index(rule)

    def _used_by_piece(self, entry: Mapping) -> list[Thing]:
        abilities = [entry.get("whenever"), entry.get("gives")]
        used = [thing for node in abilities for thing in self.used_by(node)]
        return [*self.used_by_steps(entry.get("effect")), *used]

    def used_by_steps(self, node: Node | None) -> list[Thing]:
        steps = steps_in_force(node, self._settled)
        return [thing for step in steps for thing in self.used_by(step)]

    def used_by(self, node: Node | None) -> list[Thing]:
        """The declared things that are named in it."""
        if isinstance(node, Scalar):
            return self._named_in(node)
        if not isinstance(node, Mapping):
            return [thing for item in listed(node) for thing in self.used_by(item)]
        found = []
        for key, inner in node.items():
            if key.text in STEP_LISTS and not node.get("table"):
                found += self.used_by_steps(inner)
            elif key.text not in WORDING:
                is_set = self._catalog.readings.is_an_expression(key)  # as in `set: {pot: 0}`
                found += self._named_in(key) * is_set + self.used_by(inner)
        return found

    def _named_in(self, text: Scalar) -> list[Thing]:
        readings = self._catalog.readings
        things = readings.used_in([text])
        if things and readings.is_an_expression(text):
            things = [t for part in self._settled.in_force(readings.of(text)) for t in part.uses]
        declared = (t for t in things if t in self.bodies and t.section != "components")
        return [t for t in declared if not _is_never_allowed(t, self._settled)]
