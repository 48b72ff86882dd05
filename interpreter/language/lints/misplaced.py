"""Checks that a variant changes or removes a piece under the component that has it."""

from ...source.base.problems import Problem, suggest
from ...source.variants.layers import Merged
from ...typed.declarations import Component, Face
from ..symbols.catalog import Catalog
from ..symbols.values import spoken


def _path(component: Component, name: str) -> tuple[str, ...]:
    return "components", component.name, "list", name


def misplaced_pieces(catalog: Catalog, merged: Merged) -> dict[Face, Problem]:
    """Two components may each have a piece of one name, so this alone is no error."""
    faces = catalog.faces
    added = [face for face in faces if _path(face.component, face.name) in merged.additions]
    own = set(added)
    older = {face.name: face.component for face in faces if face not in own}
    found = {}
    for face in added:
        if (home := older.get(face.name)) and ("components", face.component.name) not in (
            merged.additions
        ):
            message = (
                f"'{face.name}' is one of the {spoken(home.name)}, "
                f"and here it would be added to the {spoken(face.component.name)}"
            )
            hint = f"To change it, write it under '{home.name}:' and 'list:'."
            found[face] = Problem("wrong-component", message, face.place, hint)
    return found


def check_removals(catalog: Catalog, merged: Merged) -> None:
    if not merged.own_sources:  # a save's rules were checked before
        return
    removed = {change.path for change in merged.changes if change.old}
    homes = {face.name: face.component for face in catalog.faces}
    for component in catalog.components.values():
        definition = catalog.written("components", component.name)
        for name in component.not_found:
            path, place = _path(component, name), definition.section("list").keys[name].place
            hint = suggest(name, (face.name for face in component.faces))
            if name in homes:
                hint = f"It is one of the {spoken(homes[name].name)}, so remove it there."
            message = f"there is no '{name}' to remove"
            if definition.get("every") and path not in removed:
                catalog.problems.error("nothing-to-remove", message, place, hint)
            elif path in merged.additions:
                catalog.problems.warn("nothing-to-remove", message, place, hint)
