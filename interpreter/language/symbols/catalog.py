"""Everything that a rule file declares, by name."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ...runtime.core.layout import Role
from ...runtime.core.numbers import exact
from ...source.base.document import (
    Atom,
    Mapping,
    Node,
    Scalar,
    Sequence,
    as_name,
    bare_name,
    scalars,
    spelling_key,
    word,
)
from ...source.base.problems import Place, Problems, is_slip, refusal, suggest
from ...source.formats.outline import written_steps
from ...typed.declarations import MOST_PIECES, Component, Face, Variable, Zone, tags_of
from ...typed.expressions import Constant, Expr, Local, Term
from ...typed.rules import Shown
from ...typed.span import Span
from ...typed.steps import Action, Pick, Procedure
from ...typed.types import NUMBER, PIECE, PLAYER, TRUTH, Type, list_of, type_of
from .abilities import Ability, read_abilities
from .components import dice_as_pieces, read_component
from .library import Library
from .options import read_options
from .readings import Readings, Thing
from .spellings import Spellings
from .values import check_name, read_atoms

SIZE = 60_000
ZONES = 2_000
ZONES_AS_NEEDED = 100
# The name of the term that `players: {out: …}` stands for. No rule file can spell it.
OUT = "is out"
# The keys of a `gives` that are not attributes.
MODIFIER_KEYS = ("to", "if", "while_in")
BUILT_IN = frozenset(
    [
        *("players", "teams", "player", "it", "nothing", "empty", "true", "false"),
        *(
            "team",
            "partner",
            "opponents",
            "others",
            "score",
            "dummy",
            "seat",
            "play",
            "game",
            "turn",
        ),
    ]
)
_SIGNATURE = re.compile(r"(?:(\w+)\.)?([^(]*?) *(?:\((.*)\))?", re.DOTALL)


@dataclass
class Definition:
    """A term, a phase or an action."""

    name: str
    key: Scalar
    body: Mapping
    receiver: str
    parameters: list[str]


class Why(NamedTuple):
    """An author's reason, whose `values` go between its `texts`."""

    text: Scalar
    texts: tuple[str, ...]
    values: list[Expr]


class Gap(NamedTuple):
    """An expression in a description. `expr` is None if it is not a sound one."""

    text: Scalar
    expr: Expr | None


def empty_value(kind: Type, span: Span) -> Expr:
    return Constant(span, kind, {"number": 0, "truth": False, "list": ()}.get(kind.kind))


class Catalog:
    """The symbol table: all that a game declares, and what the checker has found out about it.

    `save_format` is that of the save which holds these rules, or 0 if they are a rule file's.
    """

    def __init__(
        self, document: Mapping, library: Library, problems: Problems, save_format: int = 0
    ) -> None:
        self.document, self.library, self.problems = document, library, problems
        self.save_format = save_format
        # Whether the rules would play differently in a save of a later format.
        self.needs_save_format_1 = False
        self._start_checking()
        # All that is written for each face.
        self.entries: dict[Face, Mapping] = {}
        # For each face that an `every` makes, what it has from each attribute of that.
        self.combinations: dict[Face, list[Mapping]] = {}
        # The variables that the language keeps itself, by their role or purpose.
        self.roles: dict[str, Variable] = {}
        self.starts: dict[Variable, Expr] = {}
        self.declared: dict[str, tuple[str, Place]] = {}
        self.components: dict[str, Component] = {}
        self.dice: dict[str, tuple[Atom, ...]] = {}
        self.variables: dict[str, Variable] = {}
        self.direction = Variable("", NUMBER)
        self.direction_changes = False
        for section in ("options", "components", "zones", "variables"):
            for key, _ in document.section(section).items():
                self.declare(section, key.text, key)
        self.options = read_options(document.section("options"), problems)
        self._read_components()
        self.zones = {
            key.text: self._zone(key, z) for key, z in document.section("zones").sections()
        }
        if sum(max(zone.count, 1) for zone in self.zones.values()) > ZONES:
            message = f"a game may have at most {ZONES:,} zones"
            raise refusal("limit", message, document.keys["zones"].place, "Use fewer.")
        self.effects: dict[Face, Node] = {
            face: effect for face, entry in self.entries.items() if (effect := entry.get("effect"))
        }
        self.triggers, self.modifiers = (
            read_abilities(key, self.entries, document.section("components"), self.zones, problems)
            for key in ("whenever", "gives")
        )
        self.written_steps = list(written_steps(document))
        self._add_roles()
        self.terms = self._definitions("terms")
        self.phases = self._definitions("phases")
        self.actions = self._definitions("actions")
        self.points = document.section("scoring").section("points")
        self.removed_steps = self._removed("phases", "actions")
        self.removed = self._removed(*document.entries)
        self._check_names()
        if out := document.section("players").get("out"):
            key, body = document.section("players").keys["out"], Mapping(out.place)
            body.put(word("means", key.place), out)
            self.terms[OUT] = Definition(OUT, key, body, "player", [])
        self.attributes = self._attribute_types()
        self.spellings = Spellings(self.faces)
        self.words = self._words() | set(self.spellings.namesakes)
        self.colour = type_of(face.colour for face in self.faces if face.colour)

    def _start_checking(self) -> None:
        """What the checker has found so far."""
        self.size = 0
        self.used: set[tuple[str, str]] = set()
        self.readings = Readings()
        self.gaps: dict[str, Gap] = {}
        # For each name that is given to a value, whether anything reads it.
        self.bindings: dict[tuple[Scalar, str], bool] = {}
        self.loop_locals: set[Local] = set()
        # The places of the `reset` steps that are for one player, in a loop over players.
        self.resets_of_one: set[Place] = set()
        self.zone_lets: set[Local] = set()
        self.term_instances: dict[Hashable, Term] = {}
        self.action_instances: dict[Hashable, Action] = {}
        # The pass of each offer.
        self.passes: list[Action] = []
        self.procedures: dict[Hashable, Procedure] = {}
        self.open_terms: list[Term] = []
        self.finished_terms: list[Term] = []
        self.open_procedures: set[Procedure] = set()
        # Checks that are put off until the steps round them are done.
        self.waiting: list[Callable[[], None]] = []
        self.triggers_in_use: set[Ability] = set()
        self.hinted: dict[str, None] = {}
        # Each prompt's text, with the prompts of its action and its key among them.
        self.prompts: list[tuple[Scalar, dict[str, str], str]] = []
        self.prompt_values: list[Shown] = []
        self.whys: dict[Term | Action | Pick, Why] = {}
        # Each with the scope for the names in its braces.
        self.unchecked_whys: list[tuple[Term | Action | Pick, Scalar, Any]] = []
        # How many `end` steps have been met, by themselves or in a procedure.
        self.ends = 0
        self.procedures_that_end: set[Procedure] = set()
        # In a definition that nothing uses, nothing says what its arguments are.
        self.types_are_guessed = False

    def use(self, section: str, name: str, span: Span) -> None:
        self.used.add((section, name))
        self.readings.note_use(span, section, name)

    def gap(self, written: str) -> Gap | None:
        return self.gaps.get(" ".join(written.split()))

    def instances_of(self, term: str) -> list[Term]:
        return self._instances_by_name.get(term, [])

    @cached_property
    def modifiers_of(self) -> dict[str, list[Ability]]:
        """For each attribute, those that give something to it."""
        found: dict[str, list[Ability]] = {}
        for ability in (ability for ability in self.modifiers if ability.node.get("to")):
            for name in filter(ability.node.get, ability.node.entries):
                found.setdefault(name, []).append(ability)
        return found

    @cached_property
    def _instances_by_name(self) -> dict[str, list[Term]]:
        found: dict[str, list[Term]] = {}
        for term in self.term_instances.values():
            found.setdefault(term.name, []).append(term)
        return found

    @cached_property
    def bodies(self) -> dict[Thing, Mapping]:
        """What is written for each thing that the rules declare."""
        names = (
            "options",
            "components",
            "zones",
            "variables",
            "terms",
            "actions",
            "phases",
            "rules",
        )
        sections = {name: self.document.section(name) for name in names} | {"points": self.points}
        return {
            Thing(section, bare_name(key.text)): body
            for section, entries in sections.items()
            for key, body in entries.sections()
        }

    @property
    def values_in_whys(self) -> list[Expr]:
        return [value for why in self.whys.values() for value in why.values]

    def check_those_waiting(self) -> None:
        while self.waiting:
            self.waiting.pop(0)()

    def keeps_old_meaning(self) -> bool:
        """Asked where rules mean something else than they did when saves had format 1."""
        self.needs_save_format_1 = self.save_format == 1
        return self.needs_save_format_1

    def add_variable(self, variable: Variable, span: Span) -> Variable:
        """One that the rule file does not declare."""
        self.starts[variable] = empty_value(variable.type, span)
        return variable

    def internal(self, purpose: str, kind: Type, span: Span) -> Variable:
        if purpose not in self.roles:
            self.roles[purpose] = self.add_variable(
                Variable(purpose, kind, role=Role.INTERNAL), span
            )
        return self.roles[purpose]

    def of_each_piece(self, role: str, span: Span) -> Variable:
        if role not in self.roles:
            sides = tuple(side for face in self.faces for side in face.sides)
            kind = {Role.HOST: PIECE, Role.FACE_UP: TRUTH}.get(role) or type_of(sides)
            variable = Variable(role, kind, "piece", quiet=role != Role.HOST, role=role)
            variable.faces = tuple(map(exact, sides)) if role == Role.FACE else ()
            self.roles[role] = self.add_variable(variable, span)
        return self.roles[role]

    def _add_roles(self) -> None:
        """A step that moves pieces must know of these, though it may be checked first."""
        for verb, role in (("attach", Role.HOST), ("turn_up", Role.FACE_UP)):
            for step in self.written_steps:
                if step.get(verb):
                    self.of_each_piece(role, Span(step.keys[verb]))
        for face in (face for face in self.faces if face.sides):
            self.of_each_piece(Role.FACE, Span(word("", face.place)))

    def written(self, section: str, name: str) -> Mapping:
        return self.document.section(section).section(name)

    @property
    def faces(self) -> list[Face]:
        return [face for component in self.components.values() for face in component.faces]

    def word_in_quotes(self, text: str) -> Atom:
        """A word as it is, or the value of a cell that reads so but for case and spacing."""
        if text in self.words:
            return text
        if (value := self.spellings.quoted(text)) is not None:
            return value
        name = as_name(text)
        spelt_plainly = name in self.words and name not in self.spellings.shown
        return name if spelt_plainly and spelling_key(name) == spelling_key(text) else None

    def _removed(self, *sections: str) -> set[str]:
        return {bare_name(key) for s in sections for key in self.document.section(s).removed()}

    def grow(self, place: Place) -> None:
        self.size += 1
        if self.size > SIZE:
            message = f"the rules pass the limit of {SIZE:,} parts here"
            raise refusal("limit", message, place, "Give what is repeated a phase or a term.")

    def declare(self, section: str, name: str, key: Scalar) -> None:
        check_name(name, key, self.problems)
        if name in BUILT_IN:
            message = f"'{name}' already has a meaning in every game"
            self.problems.error("duplicate-name", message, key.place, "Choose another name.")
        elif name in self.declared:
            other, place = self.declared[name]
            message = f"'{name}' is already one of the {other}, at {place}"
            self.problems.error("duplicate-name", message, key.place, "Rename one of them.")
        else:
            self.declared[name] = (section, key.place)

    def _read_components(self) -> None:
        for key, definition in self.document.section("components").sections():
            if definition.get("faces"):
                faces = read_atoms(definition.get("faces"), self.problems)
                if len(set(faces)) < 2:
                    hint = "Write, for example, 'faces: 1..6'."
                    self.problems.error(
                        "wrong-value", "a die needs two different faces", key.place, hint
                    )
                self.dice[key.text] = faces
                if definition.get("count"):
                    self.components[key.text] = dice_as_pieces(key, definition, faces)
            else:
                self.components[key.text] = read_component(
                    key, definition, self.entries, self.combinations, self.problems
                )
            if len(self.faces) > MOST_PIECES:
                message = f"a game may have at most {MOST_PIECES:,} pieces"
                raise refusal("limit", message, key.place, "Use fewer.")

    def _zone(self, key: Scalar, definition: Mapping) -> Zone:
        per_player = definition.get("each") is not None
        seen_by = self.visibility(key, definition, "")
        # Its owner can pick a piece only by its place.
        columns = definition.value("columns", 100 if seen_by == "others" else 0)
        usual = {"owner": "hand", "nobody": "pile"}.get(seen_by, "row")
        layout = "grid" if columns else definition.text("layout", usual)
        as_needed = definition.value("count") == "as_needed"
        pieces = max(sum(face.count for face in self.faces), 1)
        count = min(pieces, ZONES_AS_NEEDED) if as_needed else definition.value("count", 0)
        in_middle, may_run_out = (definition.value(k, False) for k in ("in_middle", "may_run_out"))
        zone = Zone(key.text, per_player, seen_by, layout, columns, count, in_middle, may_run_out)
        zone.as_needed, zone.piles_by = as_needed, definition.text("piles_by")
        return zone

    def visibility(self, key: Scalar, definition: Mapping, default: str) -> str:
        seen_by = definition.text("seen_by", default)
        if not seen_by and "seen_by" not in self.problems.dropped:
            others = [name for name in self.declared if name != key.text]
            hint = suggest(key.text, others, "Add 'seen_by:' with all, owner or nobody.")
            self.problems.error("missing-key", f"who may see '{key.text}'?", key.place, hint)
        if (
            seen_by in ("owner", "others")
            and not definition.get("each")
            and "each" not in self.problems.dropped
        ):
            message = f"'{key.text}' is shared, so it has no owner to see it"
            place = definition.entries["seen_by"].place
            self.problems.error("wrong-value", message, place, "Add 'each: player'.")
        return seen_by

    def _definitions(self, section: str) -> dict[str, Definition]:
        found: dict[str, Definition] = {}
        for key, body in self.document.section(section).sections():
            match = _SIGNATURE.fullmatch(key.text)
            receiver, name, inside = match.groups("") if match else ("", key.text, "")
            parameters = [part.strip() for part in inside.split(",")] if inside else []
            for part in (name, *parameters):
                check_name(part, key, self.problems)
            if receiver and (parameters or section != "terms"):
                hint = f"Write '{name}({', '.join([receiver, *parameters])})'."
                self.problems.error("bad-name", f"'{key.text}' cannot be a name", key.place, hint)
            if name in found and found[name].key.place.source is key.place.source:
                message = f"'{name}' is already defined on line {found[name].key.place.line}"
                self.problems.error("duplicate-name", message, key.place, "Rename one of them.")
            elif name in found and found[name].receiver and not receiver:
                message = f"'{name}' is written '{found[name].key.text}' in the base game"
                self.problems.error("near-miss", message, key.place, "Write it the same way.")
                continue
            found[name] = Definition(name, key, body, receiver, parameters)
        return found

    def _check_names(self) -> None:
        for term in self.terms.values():
            if term.receiver in ("", "player"):
                self.declare("terms", term.name, term.key)
        for name, action in self.actions.items():
            if name in self.phases:
                message = f"'{name}' is both an action and a phase"
                self.problems.error(
                    "duplicate-name", message, action.key.place, "Rename one of them."
                )

    def _attribute_types(self) -> dict[str, Type]:
        values: dict[str, list[Atom]] = {}
        tags: set[str] = set()
        for face in self.faces:
            for name, value in face.attributes.items():
                values.setdefault(name, []).extend(tags_of(face, name))
                tags.update([name] if isinstance(value, tuple) else [])
        for name in tags:
            values[name] += self._given_tags(name, values[name])
        types = {name: type_of(found) for name, found in values.items()}
        types |= {name: list_of(types[name]) for name in tags}
        for term in self.terms.values():
            if term.name in types and term.receiver not in ("", "player"):
                message = f"pieces already have an attribute '{term.name}'"
                self.problems.error("duplicate-name", message, term.key.place, "Rename the term.")
        types["name"] = Type("word", choices=frozenset(face.name for face in self.faces))
        types["kind"] = Type("word", choices=frozenset(self.components))
        types["owner"] = PLAYER
        return types

    def _given_tags(self, attribute: str, printed: list[Atom]) -> list[Atom]:
        """Those that only a `gives` lists. A near miss of a printed one is left to be refused."""
        taken, words = {*self.declared, *BUILT_IN}, set(map(str, printed))
        nodes = (ability.node.get(attribute) for ability in self.modifiers)
        lists = (node.get("add") if isinstance(node, Mapping) else node for node in nodes)
        names = (
            item.text for node in lists if isinstance(node, Sequence) for item in scalars(node)
        )
        return [
            name
            for name in names
            if name.isidentifier() and name not in taken
            if not any(is_slip(name, other) for other in words)
        ]

    def _words(self) -> set[str]:
        words = {
            choice for kind in self.attributes.values() for choice in (kind.item or kind).choices
        }
        words.update(face for faces in self.dice.values() for face in faces)
        owners = [self.document.section("options"), self.document.section("variables")]
        owners += [action.body.section("pick") for action in self.actions.values()]
        owners += [step.section("choose") for step in self.written_steps]
        for owner in owners:
            for _, definition in owner.sections():
                words.update(item.value for item in scalars(definition.get("one_of")))
        return {word for word in words if isinstance(word, str)}
