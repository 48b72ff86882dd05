"""Puts the pieces of each card list in the place of its file's name, before files are merged."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..base.document import Mapping, Node, Scalar, Sequence, as_name, walk, word
from ..base.problems import Problems, refusal
from ..formats.outline import written_pieces
from .card_list import SUFFIXES, CardList
from .pieces import Pieces
from .rows import RowReader
from .warnings import warn_of_doubts
from .words import Words

# Under these keys, a word is not the name of an attribute.
_PROSE = ("about", "credit", "name", "text", "holds", "file", "sheet")
_NOT_ATTRIBUTES = ("count", "label", "text", "colour", "effect")


class Citation(NamedTuple):
    """A component, in one rule file, whose `list` names a file."""

    name: str
    component: Mapping
    path: Path


def inline_card_lists(
    citations: list[Citation], documents: list[Mapping], problems: Problems
) -> Iterator[Mapping]:
    """Gives each list once it is in place. Both arguments run from the base to the last variant."""
    used = {name for document in documents for name in _names_in(document)}
    phases = {name for document in documents for name in document.section("phases").entries}
    lists = [_read(citation, documents, used, problems) for citation in citations]
    # A later list replaces an earlier one, whose cells are then no part of the game.
    in_play = list({c.name: cards for c, cards in zip(citations, lists, strict=True)}.values())
    words = _words(in_play)
    for document in documents:
        _adopt_words(document, words)
    for citation, cards in zip(citations, lists, strict=True):
        own_words = words if cards in in_play else _words([cards])
        pieces = Pieces(RowReader(cards, own_words, phases, "resolve" in used)).read(problems)
        citation.component.entries["list"] = pieces
        if cards in in_play:
            warn_of_doubts(cards, used, problems)
            _warn_of_stray_settings(citation, documents, problems)
            _describe_columns(citation.component, cards)
        yield pieces


def _read(
    citation: Citation, documents: list[Mapping], used: set[str], problems: Problems
) -> CardList:
    settings = citation.component.section("list")
    if citation.path.suffix.lower() not in SUFFIXES:
        file = settings.entries["file"]
        hint = f"Write list: {{NAME: {{…}}}}, or name a file that ends in {', '.join(SUFFIXES)}."
        raise refusal("sheet", f"'{settings.text('file')}' is not a card list", file.place, hint)
    merged = Mapping(citation.component.place)
    for document in documents:
        merged.entries |= document.section("components").section(citation.name).entries
    return CardList(citation.path, settings, merged, used, problems)


def _words(lists: list[CardList]) -> Words:
    names = (name for cards in lists for name in cards.names())
    return Words(names, (cell for cards in lists for cell in cards.word_cells()))


def _names_in(node: Node) -> Iterator[str]:
    """The names that rules could read, and the verb `resolve`."""
    if isinstance(node, Scalar):
        yield from re.findall(r"\w+", node.text)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _names_in(item)
    else:
        for key, value in node.items():
            if key.text == "resolve":
                yield key.text
            if not (key.text in _PROSE and isinstance(value, Scalar)):
                yield from _names_in(value)


def _adopt_words(document: Mapping, words: Words) -> None:
    """A value that a rule file quotes, such as "+1d4", is the same as a cell that reads so."""

    def adopted(node: Node) -> Node:
        if isinstance(node, Sequence):
            return Sequence(node.place, list(map(adopted, node.items)))
        if not isinstance(node, Scalar) or not isinstance(node.value, str) or node.shown:
            return node
        is_cell = not re.fullmatch(r"\w+", node.text) and words.has(node.text)
        return words.scalar(node.text, node.place) if is_cell else node

    for mapping in [node for node in walk(document) if isinstance(node, Mapping)]:
        for key in ("one_of", "faces"):
            if isinstance(values := mapping.get(key), Sequence):
                mapping.entries[key] = adopted(values)
    for piece in written_pieces(document):
        for key, value in piece.entries.items():
            if key not in _NOT_ATTRIBUTES:
                piece.entries[key] = adopted(value)


def _warn_of_stray_settings(
    citation: Citation, documents: list[Mapping], problems: Problems
) -> None:
    """Without `file` beside them, these keys name cards, as they always could."""
    for document in documents:
        component = document.section("components").section(citation.name)
        listing = component.section("list")
        if component is citation.component or listing.scalar("file"):
            continue
        for key in sorted({"pieces", "columns"} & set(listing.entries)):
            message = f"'{key}' is read as a card, since no 'file' stands beside it"
            hint = (
                "To change a card, put its name straight under 'list'. "
                f"To read the list in another way, add 'file: {citation.path.name}'."
            )
            problems.warn("sheet-guess", message, listing.keys[key].place, hint)


def _describe_columns(component: Mapping, cards: CardList) -> None:
    place = component.keys["list"].place
    headings = Mapping(place)
    all_capitals = "".join(column.heading for column in cards.columns.all).isupper()
    for column in cards.attributes:
        if not column.mapped and _is_lost_in_its_name(column.heading, all_capitals):
            headings.put(word(column.role, place), heading := Mapping(place))
            heading.put(word("name", place), word(column.heading, place))
    for key, written in component.section("headings").sections():
        headings.put(key, heading := headings.section(key.text))
        for part, value in written.items():
            heading.put(part, value)
    if headings.entries:
        component.put(word("headings", place), headings)
    # Cards without names could not otherwise be told apart.
    if not cards.is_named and cards.attributes and "shows" not in cards.component.entries:
        filled = {key for _, piece in component.section("list").sections() for key in piece.entries}
        shows: list[Node] = [word(c.role, place) for c in cards.attributes if c.role in filled]
        component.put(word("shows", place), Sequence(place, shows))


def _is_lost_in_its_name(heading: str, all_capitals: bool) -> bool:
    """'Speed' reads well as speed, but 'HP' and 'Cost ($)' must stay as they are."""
    abbreviation = heading.isupper() and len(heading) <= (2 if all_capitals else 3)
    return abbreviation or re.sub(r"[\s_]+", "_", heading.casefold()) != as_name(heading)
