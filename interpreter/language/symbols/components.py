"""Writes out each component's faces, from its `every` product and its `list`."""

import itertools
import math
import re

from ...source.base.document import (
    Atom,
    Mapping,
    Node,
    Scalar,
    Sequence,
    as_name,
    in_lines,
    scalars,
    word,
)
from ...source.base.problems import Problems, refusal, suggest
from ...source.formats.yaml_reader import read_atom
from ...typed.declarations import MOST_PIECES, Component, Face
from .values import check_name, read_values, spoken

RESERVED = ("count", "label", "text", "colour", "effect")
BUILT_IN = ("name", "kind", "owner", "holder")
_HOLE = re.compile(r"\{(\w+)\}")
LABEL_LETTERS = 200


def read_component(
    key: Scalar,
    definition: Mapping,
    written_out: dict[Face, Mapping],
    combinations: dict[Face, list[Mapping]],
    problems: Problems,
) -> Component:
    """Adds to `written_out` all that is written for each of its faces.

    Adds to `combinations` what each face that `every` makes has from each of its attributes.
    """
    start = definition.text("start")
    per_player = definition.get("each") is not None
    back = definition.section("back").text("name", "card")
    written = definition.section("headings")
    headings = {name: written.section(name).text("name") for name in written.entries}
    component = Component(key.text, per_player, back, start, headings)
    component.shape = definition.text("shape", component.shape)
    entries = _combinations(definition, problems)
    generated = {name: layers for name, (_, layers) in entries.items()}
    listing = definition.section("list")
    component.not_found = sorted(listing.removed() - generated.keys())
    for name in listing.removed():
        entries.pop(name, None)
    for name_key, entry in listing.sections():
        if not (name_key.text.isdigit() or (name_key.style and name_key.text.strip())):
            check_name(name_key.text, name_key, problems)
        _, layers = entries.get(name_key.text, (name_key, []))
        entries[name_key.text] = (name_key, [*layers, entry])
    defaults, own_entries = definition.section("defaults"), {}
    for name_key, layers in entries.values():
        is_generated = name_key.text in generated
        face, entry = _face(
            component, definition, name_key, [defaults, *layers], is_generated, problems
        )
        component.faces.append(face)
        own_entries[face] = entry
        if is_generated:
            combinations[face] = generated[name_key.text]
    _sort(component, definition, problems)
    written_out.update((face, own_entries[face]) for face in component.faces)
    if sum(max(face.count, 1) for face in component.faces) > MOST_PIECES:
        raise _too_many(key)
    if not entries and not problems.dropped and not listing.removed():
        hint = "Give it a 'list' of pieces, 'every' for all combinations, or 'faces' for a die."
        problems.error("missing-key", f"'{key.text}' has no pieces", key.place, hint)
    return component


def _sort(component: Component, definition: Mapping, problems: Problems) -> None:
    """Numbers sort by size, and words in the order in which they first appear."""
    for name in reversed(scalars(definition.get("sort_by"))):
        values = [face.attributes.get(name.text) for face in component.faces]
        if not any(value is not None for value in values):
            hint = suggest(
                name.text, (known for face in component.faces for known in face.attributes)
            )
            problems.error("unknown-name", f"the pieces have no '{name.text}'", name.place, hint)
        order = {value: index for index, value in enumerate(dict.fromkeys(values))}
        keys = [(0, v) if isinstance(v, int | float) else (1, order[v]) for v in values]
        component.faces = [
            component.faces[i] for i in sorted(range(len(keys)), key=keys.__getitem__)
        ]


def _too_many(key: Scalar) -> Exception:
    message = f"this makes more than the limit of {MOST_PIECES:,} pieces"
    return refusal("limit", message, key.place, "Use fewer values or smaller counts.")


def axes_of(definition: Mapping, problems: Problems) -> dict[str, list[Mapping]]:
    """For each attribute under `every`, what a piece gets from each of its values."""
    axes = {}
    for key, node in definition.section("every").items():
        axes[key.text] = _axis(key, node, problems)
        if math.prod(map(len, axes.values())) > MOST_PIECES:
            raise _too_many(key)
    return axes


def name_pattern(definition: Mapping) -> Scalar:
    attributes = (f"{{{key.text}}}" for key, _ in definition.section("every").items())
    return definition.scalar("name") or word(" ".join(attributes), definition.keys["every"].place)


def _combinations(
    definition: Mapping, problems: Problems
) -> dict[str, tuple[Scalar, list[Mapping]]]:
    axes = list(axes_of(definition, problems).values())
    if not axes:
        return {}
    every = definition.keys["every"]
    if math.prod(map(len, axes)) * len(axes) > 10 * MOST_PIECES:
        raise _too_many(every)
    template = name_pattern(definition)
    entries: dict[str, tuple[Scalar, list[Mapping]]] = {}
    for combination in itertools.product(*axes):
        merged = flatten(list(combination))
        name = as_name(fill(template, merged, problems))
        if name in entries:
            hint = "Use every attribute in 'name', and list each value once."
            problems.error("duplicate-name", f"two pieces are named '{name}'", template.place, hint)
        entries[name] = (word(name, every.place), list(combination))
    return entries


def _axis(key: Scalar, node: Node, problems: Problems) -> list[Mapping]:
    if isinstance(node, Mapping):
        values = [
            (Scalar(name.place, read_atom(name.text, name.place), name.text), extras)
            for name, extras in node.sections()
        ]
    else:
        values = [(value, Mapping(value.place)) for value in read_values(node, problems)]
    return [
        Mapping(value.place, {key.text: value, **extras.entries}, {key.text: key, **extras.keys})
        for value, extras in values
    ]


def flatten(layers: list[Mapping]) -> Mapping:
    merged = Mapping(layers[-1].place)
    for layer in layers:
        for key, value in layer.items():
            merged.put(key, value)
    return merged


def fill(template: Scalar, entry: Mapping, problems: Problems) -> str:
    def value(hole: re.Match[str]) -> str:
        if entry.scalar(hole[1]) is None:
            place, hint = template.place_at(hole.start(1)), suggest(hole[1], entry.entries)
            problems.error("unknown-name", f"the pieces have no '{hole[1]}'", place, hint)
        shown = found.shown if (found := entry.scalar(hole[1])) else ""
        return (shown or spoken(entry.text(hole[1])))[:LABEL_LETTERS]

    if len(template.text) > LABEL_LETTERS:
        message = f"a name or label may be at most {LABEL_LETTERS} characters long"
        raise refusal("limit", message, template.place, "Put longer wording in 'text'.")
    return _HOLE.sub(value, template.text)


def count_formula(entry: Mapping) -> Scalar | None:
    return entry.scalar("count") if isinstance(entry.value("count"), str) else None


def _is_an_attribute(value: Node) -> bool:
    """Older files may have attributes called `gives` or `whenever`, so their form tells."""
    if isinstance(value, Sequence):
        return not any(isinstance(item, Mapping) for item in value.items)
    return isinstance(value, Scalar)


def dice_as_pieces(key: Scalar, definition: Mapping, sides: tuple[Atom, ...]) -> Component:
    component = Component(
        key.text, bool(definition.get("each")), "die", definition.text("start"), {}
    )
    label, count = definition.text("label", "die"), definition.value("count")
    component.faces.append(Face(key.text, component, key.place, label, {}, {}, count, sides=sides))
    return component


def _lines(entry: Mapping, key: str) -> str:
    return in_lines(found.text) if (found := entry.scalar(key)) else ""


def _can_fill(template: Scalar, definition: Mapping, entry: Mapping) -> bool:
    """A piece that is listed beside those of `every` need not have all that their label names."""
    if not definition.get("every"):
        return True
    has_axis = any(name in entry.entries for name in definition.section("every").entries)
    return has_axis and all(entry.scalar(hole) for hole in _HOLE.findall(template.text))


def _face(
    component: Component,
    definition: Mapping,
    key: Scalar,
    layers: list[Mapping],
    generated: bool,
    problems: Problems,
) -> tuple[Face, Mapping]:
    entry = flatten(layers)
    template = definition.scalar("label")
    label = _lines(entry, "label")
    if template and not label and (generated or _can_fill(template, definition, entry)):
        label = fill(template, entry, problems)
    label = label or spoken(key.text)
    face = Face(key.text, component, key.place, label, {}, {})
    face.count = 1 if count_formula(entry) else entry.value("count", 1)
    face.text, face.colour = _lines(entry, "text"), entry.text("colour")
    for name, value in entry.items():
        if name.text in BUILT_IN:
            message = f"every piece already has a '{name.text}'"
            problems.error("bad-name", message, name.place, "Call this attribute something else.")
        elif name.text not in RESERVED and _is_an_attribute(value):
            tags = tuple(tag.value for tag in scalars(value))
            face.attributes[name.text] = value.value if isinstance(value, Scalar) else tags
            face.places[name.text] = name.place
            if isinstance(value, Scalar) and value.shown:
                face.shown[name.text] = value.shown
            if value is layers[0].get(name.text):
                face.by_default.add(name.text)
    return face, entry


def label_attributes(definition: Mapping) -> set[str]:
    """The attributes that go into the pieces' names and labels."""
    holes = _HOLE.findall(definition.text("name") + definition.text("label"))
    holes += [name.text for name in scalars(definition.get("sort_by"))]
    return {*holes, *definition.section("every").entries}
