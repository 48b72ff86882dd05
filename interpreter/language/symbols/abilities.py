"""Reads what pieces do while they lie in play: their `whenever` and their `gives`."""

from dataclasses import dataclass

from ...source.base.document import Mapping, Node, listed, scalars
from ...source.base.problems import Problems, suggest
from ...typed.declarations import AbilityOutline, Face, Zone

_USUAL = "Add 'while_in:' with the zone where it is in play, here or to the component."


@dataclass(eq=False)
class Ability:
    # No rule can have it.
    name: str
    node: Mapping
    faces: list[Face]
    # The zones in which it works.
    zones: frozenset[str]

    @property
    def is_of_own_move(self) -> bool:
        return self.node.text("moved") == "it"

    def outline(self) -> AbilityOutline:
        is_after = self.node.get("after") is not None
        return AbilityOutline(self.name, self.node.place, self.faces, self.zones, is_after)


def zone_names(node: Node | None, zones: dict[str, Zone], problems: Problems) -> frozenset[str]:
    """Each stands for every zone of that name, whoever has it."""
    for name in scalars(node):
        if name.text not in zones and name.text not in problems.dropped:
            hint = suggest(name.text, zones, "Write only a zone's name, without a player.")
            problems.error("unknown-name", f"there is no zone '{name.text}'", name.place, hint)
    return frozenset(name.text for name in scalars(node) if name.text in zones)


def read_abilities(
    key: str,
    entries: dict[Face, Mapping],
    components: Mapping,
    zones: dict[str, Zone],
    problems: Problems,
) -> list[Ability]:
    """In the order written. Pieces that have one from their `defaults` share it."""
    found: dict[Mapping, Ability] = {}
    for face, entry in entries.items():
        for node in (node for node in listed(entry.get(key)) if isinstance(node, Mapping)):
            if node not in found:
                usual = components.section(face.component.name).get("while_in")
                found[node] = Ability(f"{key} {len(found)}", node, [], frozenset())
                if not found[node].is_of_own_move:
                    found[node].zones = _in_play(node, usual, zones, problems)
                elif node.get("while_in"):
                    message = "'while_in' has no effect, as this is about the piece's own move"
                    hint = "Use 'from' and 'to'."
                    problems.warn("no-effect", message, node.keys["while_in"].place, hint)
            found[node].faces.append(face)
    return list(found.values())


def _in_play(
    node: Mapping, usual: Node | None, zones: dict[str, Zone], problems: Problems
) -> frozenset[str]:
    written = node.get("while_in") or usual
    if written is None and not problems.dropped:
        problems.error("missing-key", "where must the piece lie for this?", node.place, _USUAL)
    for name in scalars(written):
        if name.text in zones and zones[name.text].seen_by != "all":
            message = f"a piece cannot work from '{name.text}', which not everyone sees"
            hint = "To answer with it from the hand, 'offer' an action that picks it."
            problems.error("wrong-value", message, name.place, hint)
    return zone_names(written, zones, problems)
