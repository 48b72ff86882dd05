"""The opposite of merging: what must be laid over one document to give another."""

from collections.abc import Collection
from fnmatch import fnmatchcase

from ..base.document import Mapping, Node, Scalar, Sequence, is_null, listed, mappings, same, word
from ..variants.changes import Path
from ..variants.merge import is_steps, keys_of_other_form
from ..variants.order import reordered

# Each piece of a game, as its component and its name.
PieceNames = Collection[tuple[str, str]]
# The maps whose order shows in a deal, in what happens first, or on the table.
_ORDERED = (
    *("components", "components/*/list", "components/*/every", "components/*/every/*"),
    *("zones", "variables", "terms/*/let", "actions/*/pick", "rules", "scoring/points"),
)


def patch_between(old: Mapping, new: Mapping, pieces: PieceNames) -> Mapping:
    """Both are merged documents, and `pieces` are those of the new one. It shares their nodes."""
    patch = _difference(old, new, (), pieces)
    if (order := order_between(old, new)).entries:
        patch.put(word("order", new.place), order)
    return patch


def _difference(old: Mapping, new: Mapping, path: Path, pieces: PieceNames) -> Mapping:
    patch = Mapping(new.place)
    is_a_list = len(path) == 3 and (path[0], path[2]) == ("components", "list")
    for name, key in (old.keys | new.keys).items():
        before, after = old.get(name), new.get(name)
        if is_a_list and name not in new.entries and (path[1], name) in pieces:
            after = Mapping(key.place)  # `every` still makes it, and null would remove it
        if after is None:
            if before or (is_a_list and name in new.entries and name not in old.entries):
                patch.put(key, Scalar(key.place, None, "null"))
        elif (
            isinstance(before, Mapping) and isinstance(after, Mapping) and not is_steps(path, name)
        ):
            if (inner := _difference(before, after, (*path, name), pieces)).entries:
                patch.put(key, inner)
        elif before is None or not _say_the_same(before, after, is_steps(path, name)):
            patch.put(key, after)
    _in_order_of(new, patch)
    if len(path) == 2 and path[0] == "terms":
        _leave_out_other_form(patch)
    return patch


def _say_the_same(a: Node, b: Node, are_steps: bool) -> bool:
    if are_steps:
        a, b = Sequence(a.place, listed(a)), Sequence(b.place, listed(b))
    return same(a, b)


def _in_order_of(new: Mapping, patch: Mapping) -> None:
    names = [name for name in (*new.entries, *patch.entries) if name in patch.entries]
    patch.entries = {name: patch.entries[name] for name in names}


def _leave_out_other_form(term: Mapping) -> None:
    for key in keys_of_other_form(term):
        if is_null(term.entries.get(key)):
            term.drop(key)


def order_between(old: Mapping, new: Mapping) -> Mapping:
    order, before = Mapping(new.place), dict(mappings(old))
    for path, mapping in mappings(new):
        if path in before and (ordered := _ordered(path, mapping)):
            wanted = [key.text for key, _ in mapping.items()]
            merged = [name for name in before[path].entries | mapping.entries if mapping.get(name)]
            if [n for n in merged if n in ordered] != [n for n in wanted if n in ordered]:
                names: list[Node] = [mapping.keys[n] for n in _fewest_to_list(merged, wanted)]
                order.put(word(".".join(path), new.place), Sequence(new.place, names))
    return order


def _ordered(path: Path, mapping: Mapping) -> Collection[str]:
    """The names in the mapping whose order makes a difference to the game."""
    if mark := {"actions": "alongside", "terms": "shown"}.get("/".join(path)):
        return {key.text for key, entry in mapping.sections() if entry.get(mark)}
    patterns = (p for p in _ORDERED if p.count("/") == len(path) - 1)
    return mapping.entries if any(fnmatchcase("/".join(path), p) for p in patterns) else ()


def _fewest_to_list(names: list[str], wanted: list[str]) -> list[str]:
    start = next(index for index, name in enumerate(names) if name != wanted[index])
    places = {name: index for index, name in enumerate(names)}
    # What is left unlisted must be in its old order already.
    end = len(wanted) - 1
    while places[wanted[end - 1]] < places[wanted[end]]:
        end -= 1
    listed_names = wanted[start : max(end, wanted.index(names[start]) + 1)]
    assert reordered(names, listed_names) == wanted
    return listed_names
