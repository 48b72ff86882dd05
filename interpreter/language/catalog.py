"""Everything that a rule file declares, by name."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

from ..source.document import Atom, Mapping, Node, Scalar, as_name, bare_name, scalars, spelling_key
from ..source.problems import Place, Problems, refusal, suggest
from ..typed.declarations import MOST_PIECES, Component, Face, Variable, Zone
from ..typed.expressions import Expr, Local, Term
from ..typed.steps import Action, Procedure
from ..typed.types import NUMBER, PLAYER, Type, type_of
from .components import read_component
from .library import Library
from .options import read_options
from .spellings import Spellings
from .values import check_name, read_atoms

SIZE = 60_000
ZONES = 2_000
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
    """A term or a phase."""

    name: str
    key: Scalar
    body: Mapping
    receiver: str
    parameters: list[str]


class Catalog:
    def __init__(self, document: Mapping, library: Library, problems: Problems) -> None:
        self.document, self.library, self.problems = document, library, problems
        self._start_checking()
        self.effects: dict[Face, Node] = {}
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
        self.terms = self._definitions("terms")
        self.phases = self._definitions("phases")
        self.actions = {key.text: body for key, body in document.section("actions").sections()}
        self.points = document.section("scoring").section("points")
        self.removed_steps = self._removed("phases", "actions")
        self.removed = self._removed(*document.entries)
        self._check_names()
        self.attributes = self._attribute_types()
        self.spellings = Spellings(self.faces)
        self.words = self._words() | set(self.spellings.namesakes)
        self.colour = type_of(face.colour for face in self.faces if face.colour)

    def _start_checking(self) -> None:
        """What the checker has found so far."""
        self.size = 0
        self.used: set[tuple[str, str]] = set()
        # For each name that is given to a value, whether anything reads it.
        self.bindings: dict[tuple[Scalar, str], bool] = {}
        self.loop_locals: set[Local] = set()
        self.zone_lets: set[Local] = set()
        self.term_instances: dict[Hashable, Term] = {}
        self.action_instances: dict[Hashable, Action] = {}
        self.procedures: dict[Hashable, Procedure] = {}
        self.open_terms: list[Term] = []
        self.finished_terms: list[Term] = []
        self.open_procedures: set[Procedure] = set()
        # How many `end` steps have been met, by themselves or in a procedure.
        self.ends = 0
        self.procedures_that_end: set[Procedure] = set()
        # In a definition that nothing uses, nothing says what its arguments are.
        self.types_are_guessed = False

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

    def grow(self, place: Place, amount: int = 1) -> None:
        self.size += amount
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
            else:
                self.components[key.text] = read_component(
                    key, definition, self.effects, self.problems
                )
            if len(self.faces) > MOST_PIECES:
                message = f"a game may have at most {MOST_PIECES:,} pieces"
                raise refusal("limit", message, key.place, "Use fewer.")

    def _zone(self, key: Scalar, definition: Mapping) -> Zone:
        per_player = definition.get("each") is not None
        seen_by = self.visibility(key, definition, "")
        columns = definition.value("columns", 0)
        usual = {"owner": "hand", "nobody": "pile"}.get(seen_by, "row")
        layout = "grid" if columns else definition.text("layout", usual)
        count = definition.value("count", 0)
        in_middle, may_run_out = (definition.value(k, False) for k in ("in_middle", "may_run_out"))
        return Zone(key.text, per_player, seen_by, layout, columns, count, in_middle, may_run_out)

    def visibility(self, key: Scalar, definition: Mapping, default: str) -> str:
        seen_by = definition.text("seen_by", default)
        if not seen_by and "seen_by" not in self.problems.dropped:
            others = [name for name in self.declared if name != key.text]
            hint = suggest(key.text, others, "Add 'seen_by:' with all, owner or nobody.")
            self.problems.error("missing-key", f"who may see '{key.text}'?", key.place, hint)
        if (
            seen_by == "owner"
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
            if receiver and (parameters or section == "phases"):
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
        for key, _ in self.document.section("actions").items():
            check_name(key.text, key, self.problems)
            if key.text in self.phases:
                message = f"'{key.text}' is both an action and a phase"
                self.problems.error("duplicate-name", message, key.place, "Rename one of them.")

    def _attribute_types(self) -> dict[str, Type]:
        values: dict[str, list[Atom]] = {}
        for face in self.faces:
            for name, value in face.attributes.items():
                values.setdefault(name, []).append(value)
        types = {name: type_of(found) for name, found in values.items()}
        for term in self.terms.values():
            if term.name in types and term.receiver not in ("", "player"):
                message = f"pieces already have an attribute '{term.name}'"
                self.problems.error("duplicate-name", message, term.key.place, "Rename the term.")
        types["name"] = Type("word", choices=frozenset(face.name for face in self.faces))
        types["kind"] = Type("word", choices=frozenset(self.components))
        types["owner"] = PLAYER
        return types

    def _words(self) -> set[str]:
        words = {choice for kind in self.attributes.values() for choice in kind.choices}
        words.update(face for faces in self.dice.values() for face in faces)
        owners = [self.document.section("options"), self.document.section("variables")]
        owners += [action.section("pick") for action in self.actions.values()]
        for owner in owners:
            for _, definition in owner.sections():
                words.update(item.value for item in scalars(definition.get("one_of")))
        return {word for word in words if isinstance(word, str)}
