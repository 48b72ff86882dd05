"""The smallest variant that makes one game into another."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..game import Game, check_game, load
from ..language.sections.outdated import IN_PLACE_OF_A_TEXT
from ..source.base import bundled
from ..source.base.document import Mapping, Node, Scalar, duplicate, mappings, spelt, word
from ..source.base.document import Sequence as Items
from ..source.base.files import source_from_text
from ..source.base.problems import Problem, Problems, RulesError, Source, refusal
from ..source.formats.shorthand import shortened
from ..source.formats.yaml_writer import write_yaml
from ..source.rewrite.patches import patch_between
from ..source.rewrite.yaml_editing import read_own
from ..source.variants.layers import merge_files
from ..source.variants.merge import twin_of

FILE = "the variant"


class Variant(NamedTuple):
    text: str
    # What the game has and never uses. A variant may not add such things.
    left_out: list[str]
    warnings: list[Problem]


def as_one_file(game: Game) -> Mapping:
    """Its merged rules, with the value that each option has now as its default.

    One file cannot tell which of its descriptions are outdated, so those are left out.
    """
    document = game.outdated.left_out()
    for name, value in game.changed_options.items():
        option = document.section("options").section(name)
        option.entries["default"] = Scalar(option.place, value, spelt(value))
    return document


def _pieces(game: Game) -> set[tuple[str, str]]:
    return {(c.name, face.name) for c in game.rules.components for face in c.faces}


def patch_to(game: Game, start: Mapping) -> Mapping:
    return patch_between(start, as_one_file(game), _pieces(game))


def merged_text(text: str, folder: Path | None) -> Mapping:
    return merge_files(as_source(text, folder), (), Problems()).document


def as_source(text: str, folder: Path | None, name: str = FILE) -> Source:
    return replace(source_from_text(name, text), path=folder and folder / name)


def bundled_in(game: Game, files: dict[str, Path]) -> list[str]:
    """Those of these bundled files that it is made of, in its own order."""
    names = {path: name for name, path in files.items()}
    return [names[path] for path in game.merged.paths if path in names]


def house_rules_of(game: Game, base: Game) -> list[str]:
    """The bundled variants that it has and that base lacks, if both rest on one game."""
    if bundled_in(game, bundled.games()) != bundled_in(base, bundled.games()):
        return []
    has = bundled_in(base, bundled.variants())
    return [name for name in bundled_in(game, bundled.variants()) if name not in has]


def smallest_variant(game: Game, extends: Sequence[str], folder: Path | None) -> Variant:
    """As a file in this folder. Raises RulesError if no variant of that base can be this game."""
    head = Mapping(game.merged.document.place)
    _put(head, "format", Scalar(head.place, 1, "1"))
    _put_names(head, "extends", extends)
    paths = merge_files(as_source(write_yaml(head), folder), (), Problems()).paths
    parts = {name: path for name, path in bundled.parts().items() if path not in paths}
    _put_names(head, "include", bundled_in(game, parts))
    merged = merge_files(as_source(write_yaml(head), folder), (), Problems())
    base = merged.document
    wanted, left_out, outdated = as_one_file(game), list[str](), set(game.outdated.texts)
    with suppress(RulesError):
        outdated |= check_game(merged, {}, Problems()).outdated.texts if merged.changes else set()
    _put_back(wanted, base, {text.text for text in outdated})
    # A house rule's summary only adds to the game's.
    if list(merged.summaries.values())[:1] == [wanted.text("about")]:
        wanted.entries["about"] = base.entries["about"]
    while True:
        patch = duplicate(patch_between(base, wanted, _pieces(game)))
        _name_twins(patch, base)
        text = _written(head, patch)
        try:
            variant = load(as_source(text, folder))
        except RulesError as error:
            if not (unused := _drop_unused(wanted, text, error.problems)):
                raise _impossible(game, error.problems[0]) from None
            left_out += unused
            continue
        if not (_pin_what_is_printed(wanted, game, variant) or _say_again(base, game, variant)):
            return Variant(text, left_out, variant.warnings)


def _put_back(wanted: Mapping, base: Mapping, outdated: set[str]) -> None:
    """A copy lacks the descriptions that its house rules outdate. A variant has them still."""
    holders = dict(mappings(wanted))
    for path, mapping in mappings(base):
        for key, node in mapping.items():
            own = holders.get(path, mapping).text(key.text, IN_PLACE_OF_A_TEXT)
            if mapping.text(key.text) in outdated and path in holders and own == IN_PLACE_OF_A_TEXT:
                holders[path].put(key, node)


def _say_again(base: Mapping, game: Game, variant: Game) -> bool:
    """Takes out of the base each `why` and `prompt` that would be lost, so that it is written."""
    own, below, found = dict(mappings(game.merged.document)), dict(mappings(base)), False
    for path, mapping in mappings(variant.merged.document):
        for key in (key for key in ("why", "prompt") if mapping.get(key) in variant.outdated):
            said = own[path].get(key) if path in own and path in below else None
            if said and said not in game.outdated and below[path].get(key):
                below[path].drop(key)
                found = True
    return found


def _put(mapping: Mapping, key: str, node: Node) -> None:
    mapping.put(word(key, mapping.place), node)


def _put_names(mapping: Mapping, key: str, names: Sequence[str]) -> None:
    items: list[Node] = [word(name, mapping.place) for name in names]
    if items:
        _put(mapping, key, items[0] if len(items) == 1 else Items(mapping.place, items))


def _written(head: Mapping, patch: Mapping) -> str:
    whole = shortened(patch)
    whole.keys |= head.keys
    entries = {"format": head.entries["format"]}
    entries |= {key: node for key, node in whole.entries.items() if key == "name"}
    whole.entries = entries | head.entries | whole.entries
    return write_yaml(whole)


def _name_twins(patch: Mapping, base: Mapping) -> None:
    """A new name that is much like an old one passes as meant if the old one is written too."""
    below = dict(mappings(base))
    for path, mapping in list(mappings(patch)):
        old = below.get(path, Mapping(base.place))
        for name in [name for name in mapping.entries if name not in old.entries]:
            while twin := twin_of(name, [n for n in old.entries if n not in mapping.entries], path):
                node = old.entries[twin]
                mapping.put(
                    old.keys[twin], Mapping(node.place) if isinstance(node, Mapping) else node
                )


def _drop_unused(wanted: Mapping, text: str, problems: list[Problem]) -> list[str]:
    places = {(p.place.line, p.place.column) for p in problems if p.code == "unused-addition"}
    holders, dropped = dict(mappings(wanted)), []
    for path, mapping in mappings(read_own(text)):
        for name, key in mapping.keys.items():
            if (key.place.line, key.place.column) in places and path in holders:
                holders[path].drop(name)
                dropped.append(".".join([*path, name]))
                if len(path) == 1 and not holders[path].entries:
                    wanted.drop(path[0])
    return dropped


def _pin_what_is_printed(wanted: Mapping, game: Game, variant: Game) -> bool:
    """A piece shows what the rules read, and in a whole game a rule that is never used counts."""
    pinned = False
    for own, other in zip(game.rules.components, variant.rules.components, strict=False):
        written = wanted.section("components").section(own.name)
        if own.name == other.name and own.shows != other.shows and not written.get("shows"):
            shown: list[Node] = [word(name, wanted.place) for name in own.shows]
            _put(written, "shows", Items(wanted.place, shown))
            pinned = pinned or written is wanted.section("components").get(own.name)
    return pinned


def _impossible(game: Game, problem: Problem) -> RulesError:
    message = f"this game cannot be written as a variant of the other: {problem.message}"
    hint = "The two have too little in common. Keep this one as a game of its own."
    return refusal("wrong-base", message, game.merged.document.place, hint)
