"""Reads a YAML or JSON file that has a record for each card."""

from collections.abc import Iterator

from ..base import limits
from ..base.document import Mapping, Node, Scalar, Sequence, as_name, spelling_key, word
from ..base.problems import Place, Source, refusal
from .sheet import EMPTY, Cell, Sheet, cell_text, named_sheet, several_sheets, too_large

_Field = tuple[str, Place, Cell]


def read_records(source: Source, root: Node | None, file: Scalar, sheet: Scalar | None) -> Sheet:
    groups = _groups(root)
    if sheet:
        root = named_sheet(groups, sheet)
    elif len(groups) > 1:
        raise several_sheets(list(groups), file, next(iter(groups)))
    elif groups:
        (root,) = groups.values()
    if not (isinstance(root, Sequence) or _is_keyed(root)):
        hint = "Write a list with a record for each card, such as [{name: Otter, cost: 2}]."
        raise refusal("sheet", "this file does not hold a list of cards", Place(source), hint)
    return _table(source, list(_records(root)))


def _is_keyed(node: Node | None) -> bool:
    """Whether this is records under their names."""
    values = list(node.entries.values()) if isinstance(node, Mapping) else []
    return bool(values) and all(isinstance(value, Mapping) for value in values)


def _is_list_of_records(node: Node | None) -> bool:
    return isinstance(node, Sequence) and any(isinstance(item, Mapping) for item in node.items)


def _groups(root: Node | None) -> dict[str, Node]:
    """The lists that a file keeps under names, as a workbook keeps sheets."""
    if isinstance(root, Sequence):
        decks = [item for item in root.items if isinstance(item, Mapping)]
        return {
            deck.text("name") or str(number): deck.entries["cards"]
            for number, deck in enumerate(decks, 1)
            if _is_list_of_records(deck.get("cards"))
        }
    if not isinstance(root, Mapping):
        return {}
    entries = root.entries.items()
    groups = {key: node for key, node in entries if _is_list_of_records(node) or _is_keyed(node)}
    if _is_keyed(root):
        # Records share their keys, and groups of records do not.
        keys = [key for _, inner in root.sections() for key in inner.entries]
        if len(groups) < len(root.entries) or len(set(keys)) < len(keys):
            return {"cards": groups["cards"]} if "cards" in groups else {}
    return groups or {key: node for key, node in entries if isinstance(node, Sequence)}


def _records(root: Node | None) -> Iterator[tuple[Place, list[_Field]]]:
    if isinstance(root, Mapping):
        for key, record in root.sections():
            fields = list(_fields(record))
            if "id" not in (as_name(heading) for heading, _, _ in fields):
                fields.append(("id", key.place, _cell(word(key.text, key.place))))
            yield key.place, fields
    for item in root.items if isinstance(root, Sequence) else ():
        if isinstance(item, Sequence):
            hint = "Give each value its key, as in {name: Otter, cost: 2}."
            raise refusal("sheet", "this card is a list, not a record", item.place, hint)
        named = [("name", item.place, _cell(item))]
        yield item.place, list(_fields(item)) if isinstance(item, Mapping) else named


def _fields(record: Mapping, prefix: str = "") -> Iterator[_Field]:
    """A record inside a record gives columns such as 'cost gold'. YAML's '<<' comes first."""
    for name in sorted(record.entries, key=lambda name: name != "<<"):
        node, heading = record.entries[name], prefix + name.removeprefix(":")
        if name == "<<":
            for base in reversed(node.items) if isinstance(node, Sequence) else [node]:
                yield from _fields(base, prefix) if isinstance(base, Mapping) else ()
        elif isinstance(node, Mapping) and as_name(heading) != "effect":
            yield from _fields(node, f"{heading} ")
        else:
            yield heading, record.keys[name].place, _cell(node)


def _cell(node: Node) -> Cell:
    value = node.value if isinstance(node, Scalar) else None
    return Cell(cell_text(_text(node)), None if isinstance(value, str) else value, node.place)


def _text(node: Node) -> str:
    if isinstance(node, Scalar):
        return "" if node.value is None else node.text
    if isinstance(node, Mapping):
        return ", ".join(f"{key.text}: {_text(value)}" for key, value in node.items())
    flat = all(isinstance(item, Scalar) for item in node.items)
    return (", " if flat else "; ").join(map(_text, node.items))


def _table(source: Source, records: list[tuple[Place, list[_Field]]]) -> Sheet:
    headings: dict[str, Cell] = {}
    for _, fields in records:
        for heading, place, _ in fields:
            headings.setdefault(spelling_key(heading), Cell(cell_text(heading), None, place))
    if len(records) > limits.SHEET_ROWS or len(headings) > limits.SHEET_COLUMNS:
        raise too_large(source)
    rows = [list(headings.values())]
    for place, fields in records:
        cells = {spelling_key(heading): cell for heading, _, cell in fields}
        absent = EMPTY._replace(place=place)
        rows.append([cells.get(key, absent) for key in headings])
    return Sheet(source, rows, from_records=True)
