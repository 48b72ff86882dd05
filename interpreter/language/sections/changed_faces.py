"""Keeps a piece's face true when its own entry changes what its component's `every` gave it.

The label "2♣" stands for a rank, a suit and all that comes with them. With `2_of_clubs: {rank: 8}`
it becomes "8♣". A value that the label does not stand for, as with `{value: 20}`, is printed too.
"""

from ...source.base.document import Mapping, Node, Scalar, as_name, same
from ...source.base.problems import Problems
from ...typed.declarations import Component, Face
from ..symbols.catalog import Catalog
from ..symbols.components import axes_of, fill, flatten, name_pattern
from ..symbols.values import spoken


def mend_changed_faces(catalog: Catalog, component: Component) -> None:
    """After checking, as that tells which attributes the rules read."""
    definition = catalog.written("components", component.name)
    axes = axes_of(definition, Problems())
    for face in component.faces:
        own = definition.section("list").section(face.name)
        if face in catalog.combinations and own.entries:
            _mend(catalog, definition, axes, face, own)


def _mend(
    catalog: Catalog, definition: Mapping, axes: dict[str, list[Mapping]], face: Face, own: Mapping
) -> None:
    entry, combination = catalog.entries[face], catalog.combinations[face]
    read = {name for name in entry.entries if ("attributes", name) in catalog.used}
    # What the piece would have if `every` had made it with its present values.
    usual = flatten(
        [
            next((value for value in values if _alike(value.get(axis), own.get(axis))), made)
            for (axis, values), made in zip(axes.items(), combination, strict=True)
        ]
    )
    for key, node in usual.items():
        if key.text not in (*read, *own.entries):  # such as the sign of its suit, or its picture
            entry.put(key, node)
    face.colour = face.colour if "colour" in read else entry.text("colour")
    pattern = definition.scalar("label")
    if entry.get("label"):
        usual = flatten(combination)
    else:
        filled = fill(pattern or name_pattern(definition), entry, Problems())
        label = filled if pattern else spoken(as_name(filled))
        face.former_label, face.label = face.label, label
    in_label = "" if entry.get("label") else (pattern or name_pattern(definition)).text
    face.also_shows = [
        name
        for name in face.attributes
        if name in read and f"{{{name}}}" not in in_label
        if name in usual.entries and not _alike(usual.get(name), entry.get(name))
    ]


def _alike(a: Node | None, b: Node | None) -> bool:
    if isinstance(a, Scalar) and isinstance(b, Scalar):
        return a.value == b.value
    return a is not None and b is not None and same(a, b)
