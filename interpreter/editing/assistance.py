"""Completion, and what a name under the cursor is."""

import re
from collections.abc import Iterator

from ..language.syntax import KEYWORDS
from ..source.base import bundled
from ..source.base.document import Mapping, bare_name, mappings
from ..source.base.problems import Place, RulesError, Source
from ..source.base.references import cited_path
from .cursor import ITEM, Cursor, cursor_at
from .keys import Allowed
from .names import Name, Names, names_at

_MOST_OFFERED = 200
# Under these keys, a value is the name of one of these.
_STEP_NAMES = (
    "turns",
    "ask",
    "offer",
    "before",
    "after",
    "instead_of",
    "alongside",
    "action",
    "end",
)
_OTHER_NAMES = ("start", "while_in", "from", "to", "as", "roll", "adding", "ties", "reset", "holds")
_ATTRIBUTES = ("shows", "sort_by", "piles_by")
# Their text has expressions in braces.
_WITH_BRACES = ("say", "why", "prompt", "label")


def completions(place: Place) -> tuple[int, list[Name]]:
    """The column from which they replace what is typed, and those that begin with that."""
    if (cursor := cursor_at(place)) is None:
        return place.column, []
    # A file's name may hold '-', and a term's may hold '.'.
    signs = "-" if _names_a_file(cursor) else "." * (cursor.path == ("terms",))
    typed = re.split(rf"[^\w{signs}]", cursor.before + cursor.typed)[-1]
    fitting = [
        n for n in _candidates(cursor, place) if n.text.casefold().startswith(typed.casefold())
    ]
    unique = list({name.text: name for name in reversed(fitting)}.values())[::-1]
    return place.column - len(typed), unique[:_MOST_OFFERED]


def name_at(place: Place) -> Name | None:
    if (cursor := cursor_at(place)) is None or not cursor.word:
        return None
    if _names_a_file(cursor):
        return _file_at(place, cursor)
    found = _candidates(cursor, place)
    return next((name for name in found if _plain(name) == cursor.word), None)


def _plain(name: Name) -> str:
    return bare_name(name.text.removesuffix(": "))


def _last_key(cursor: Cursor) -> str:
    return next((name for name in reversed(cursor.path) if name != ITEM), "")


def _names_a_file(cursor: Cursor) -> bool:
    return cursor.path[:1] in (("extends",), ("include",))


def _file_at(place: Place, cursor: Cursor) -> Name | None:
    for found in re.finditer(r"""[^\s,\[\]"']+""", place.line_text):
        if found.start() < cursor.column <= found.end():
            try:
                path = cited_path(cursor.path[0], found[0], place)
            except RulesError:
                return None
            return Name(found[0], "file", str(path), "", (Place(Source(str(path))),))
    return None


def _candidates(cursor: Cursor, place: Place) -> Iterator[Name]:
    """The likeliest come first, and win over a later one of the same name."""
    if _names_a_file(cursor):
        files = (
            bundled.parts() if cursor.path[0] == "include" else bundled.games() | bundled.variants()
        )
        yield from (Name(name, "file") for name in files)
        return
    allowed, names = Allowed(cursor.path), names_at(place)
    if cursor.is_in_key:
        yield from _keys(cursor, allowed, names)
    if not cursor.is_in_key or (cursor.is_bare and (allowed.takes_a_step or not allowed.keys)):
        yield from _values(cursor, allowed, names)


def _keys(cursor: Cursor, allowed: Allowed, names: Names) -> Iterator[Name]:
    is_a_list = cursor.path[:1] == ("components",) and cursor.path[2:] == ("list",)
    if (
        not is_a_list
        or names.document.section("components").section(cursor.path[1]).get("list") is None
    ):
        yield from (Name(f"{key}: ", "key", about) for key, about in allowed.keys.items())
    if cursor.path[-1:] in (("set",), ("add",)):
        yield from _in_an_expression(cursor, names)
        return
    known = {
        n.text: n for n in reversed([*names.in_expressions, *names.of_steps, *names.of_points])
    }
    written = dict(mappings(names.document)).get(cursor.path, Mapping(names.document.place))
    entries = list(written.entries) if not allowed.keys else []
    if cursor.path[:1] == ("components",) and cursor.path[2:3] == ("list",):
        component = names.catalog.components.get(cursor.path[1])
        faces = component.faces if component else []
        is_a_piece = len(cursor.path) > 3
        entries = [
            key for face in faces for key in (face.attributes if is_a_piece else [face.name])
        ]
    for entry in dict.fromkeys(entries):
        yield known.get(bare_name(entry), Name("", "key"))._replace(text=f"{entry}: ")


def _values(cursor: Cursor, allowed: Allowed, names: Names) -> Iterator[Name]:
    key, in_braces = _last_key(cursor), re.search(r"\{[^{}]*$", cursor.before.rpartition(": ")[2])
    yield from (Name(value, "value") for value in allowed.values)
    if key in _WITH_BRACES:
        yield from _in_an_expression(cursor, names) if in_braces else ()
    elif (allowed.takes_a_step or key in _STEP_NAMES) and "(" not in cursor.before.rpartition(": ")[
        2
    ]:
        yield from (n for n in names.of_steps if n.kind == "phase" or key in _STEP_NAMES)
    elif (
        allowed.takes_an_expression
        or allowed.takes_a_step
        or key in _STEP_NAMES
        or _is_points(cursor)
    ):
        yield from _in_an_expression(cursor, names)
    elif key in _ATTRIBUTES:
        yield from (name for name in names.in_expressions if name.kind == "attribute")
    elif key in _OTHER_NAMES:
        declared = ("zone", "variable", "component")
        yield from (name for name in names.in_expressions if name.kind in declared)
        yield from names.of_points if key == "as" else ()


def _is_points(cursor: Cursor) -> bool:
    """Their short forms are expressions, which the schema has only as text."""
    return cursor.path[:-1] in (("scoring", "points"), ("measures",), ("variables",))


def _in_an_expression(cursor: Cursor, names: Names) -> Iterator[Name]:
    if re.search(r"[^.]\.$", cursor.before):
        yield from (name for name in names.in_expressions if name.is_member)
        return
    likeliest = "attribute" * bool(re.search(r"\b(by|where)\b", cursor.before))
    likeliest = "function" if cursor.after.startswith("(") else likeliest
    yield from names.local_to(cursor.path)
    yield from sorted(names.in_expressions, key=lambda name: name.kind != likeliest)
    yield from (Name(keyword, "keyword") for keyword in sorted(KEYWORDS))
