"""What the workshop's controls do to a draft's text."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..export.copy import copy_of, merged_beneath, with_patch, with_words
from ..export.variant import as_one_file, as_source, bundled_in, patch_to, smallest_variant
from ..game import Game, load
from ..language.symbols.components import RESERVED
from ..language.symbols.options import choose_options
from ..source.base import bundled
from ..source.base.document import (
    Atom,
    Mapping,
    Node,
    Scalar,
    Sequence,
    as_name,
    duplicate,
    mappings,
    places,
    same,
    scalars,
    spelt,
    word,
)
from ..source.base.problems import Place, Problems, RulesError, Source, printable
from ..source.formats.yaml_reader import read_atom
from ..source.rewrite.yaml_editing import read_own, rewritten
from ..source.variants.merge import OWN_KEYS
from ..typed.declarations import Face, tags_of
from .draft import Draft

_HERE = Place(Source("the form"))


class Refused(Exception):
    """The message says why, to someone who has typed no YAML."""


def changed(draft: Draft, control: str, names: list[str], value: str) -> Draft:
    """Raises Refused, also if the game would no longer load, so that the controls go on working."""
    try:
        if control == "name":
            return replace(draft, text=with_words(draft.text, "name", _words(value) or "Untitled"))
        game = draft.load()
        match control, names:
            case "option", [name]:
                result = _with_option(draft, game, name, value)
            case "house rule", [name]:
                result = _with_house_rule(draft, game, name, value == "true")
            case "cell", [component, piece, attribute]:
                result = _with_cell(draft, _face(game, component, piece), attribute, value)
            case "add", [component, piece]:
                result = _with_copy(draft, game, _face(game, component, piece), value)
            case "remove", [component, piece]:
                result = _without_piece(draft, _face(game, component, piece))
            case _:
                raise Refused("There is no such control.")
        result.load()
    except RulesError as error:
        problem = next(p for p in error.problems if p.severity == "error")
        raise Refused(f"That cannot be done: {problem.message}.") from None
    return result


def _words(text: str) -> str:
    return " ".join(printable(text).split())


def _atom(value: Atom) -> Scalar:
    return Scalar(_HERE, value, "null" if value is None else spelt(value))


def _patched(draft: Draft, path: list[str], node: Node) -> Draft:
    for name in reversed(path):
        inner, node = node, Mapping(_HERE)
        node.put(Scalar(_HERE, name, name, "" if name.replace("_", "").isalnum() else '"'), inner)
    assert isinstance(node, Mapping)
    return replace(draft, text=with_patch(draft.text, node, draft.home))


def _with_option(draft: Draft, game: Game, name: str, typed: str) -> Draft:
    problems = Problems()
    values = choose_options(game.rules.options, {name: typed}, problems)
    problems.raise_errors()
    return _patched(draft, ["options", name, "default"], _atom(values[name]))


def _face(game: Game, component: str, name: str) -> Face:
    faces = (face for own in game.rules.components if own.name == component for face in own.faces)
    if (face := next((face for face in faces if face.name == name), None)) is None:
        raise Refused(f"The game no longer has '{name}'.")
    return face


def _path(face: Face) -> list[str]:
    return ["components", face.component.name, "list", face.name]


def _with_cell(draft: Draft, face: Face, attribute: str, typed: str) -> Draft:
    node = _cell(face, attribute, typed)
    return _without_entry(draft, face, attribute, node) or _patched(
        draft, [*_path(face), attribute], node
    )


def _cell(face: Face, attribute: str, typed: str) -> Node:
    """It is read as the others in its column are."""
    others = [f.attributes[attribute] for f in face.component.faces if attribute in f.attributes]
    if any(isinstance(other, tuple) for other in others):
        tags = filter(None, map(_words, typed.split(",")))
        return Sequence(_HERE, [_known_word(face, attribute, tag) for tag in tags])
    if not (text := _words(typed)):
        return _atom(None)
    if attribute in RESERVED and attribute != "count":
        return word(text, _HERE)
    value = read_atom(text, _HERE)
    are_numbers = others and not any(isinstance(other, str | bool) for other in others)
    if are_numbers and type(value) not in (int, float):
        raise Refused(f"That cannot be done: '{text}' is not a number.")
    return _known_word(face, attribute, text) if isinstance(value, str) else _atom(value)


def _known_word(face: Face, attribute: str, text: str) -> Scalar:
    """Players see spaces where the rules have '_'."""
    known = {tag for other in face.component.faces for tag in tags_of(other, attribute)}
    return word(as_name(text) if text not in known and as_name(text) in known else text, _HERE)


def _without_entry(draft: Draft, face: Face, attribute: str, wanted: Node) -> Draft | None:
    """If the piece would have that value anyway, it need not be written."""
    own = read_own(draft.text)
    holders = [own]
    for name in _path(face):
        holders.append(holders[-1].section(name))
    if attribute not in holders[-1].entries or not isinstance(wanted, Scalar):
        return None
    holders[-1].drop(attribute)
    with_the_piece = rewritten(draft.text, own)
    for holder, name in zip(holders[-2::-1], _path(face)[::-1], strict=True):
        if not holder.section(name).entries:
            holder.drop(name)
    # An entry that is left empty goes too, unless the piece is written nowhere else.
    for text in (rewritten(draft.text, own), with_the_piece):
        result = replace(draft, text=text)
        with suppress(RulesError, Refused):
            now = _face(result.load(), face.component.name, face.name)
            values: dict[str, Any] = {**now.attributes, "count": now.count}
            return result if spelt(values.get(attribute)) == spelt(wanted.value) else None
    return None


def _without_piece(draft: Draft, face: Face) -> Draft:
    """A strategy that names it goes too, as it would under a variant."""
    result = _patched(draft, _path(face), _atom(None))
    try:
        result.load()
    except RulesError as error:
        uses = [
            p.place
            for p in error.problems
            if p.code == "unknown-name" and p.place.word == face.name
        ]
        for key, strategy in read_own(result.text).section("strategies").sections():
            lines = {place.line for place in places(strategy)}
            if any(use.line in lines for use in uses):
                uses = [use for use in uses if use.line not in lines]
                result = _patched(result, ["strategies", key.text], _atom(None))
        if uses:
            rule = uses[0].line_text.strip()[:120]
            raise Refused(f"This rule names {face.label}, so change it first: {rule}") from None
    return result


def _with_copy(draft: Draft, game: Game, like: Face, typed: str) -> Draft:
    name, label = as_name(typed), _words(typed)
    if not name:
        raise Refused("Give the new piece a name.")
    if any(face.name == name for face in game.scope.catalog.faces):
        raise Refused(f"The game has a '{label}' already.")
    entry = duplicate(game.entries[like])
    for key in {"label", *like.by_default} & set(entry.entries):
        entry.drop(key)
    if game.merged.document.section("components").section(like.component.name).get("label") or (
        label.casefold() != name.replace("_", " ")
    ):
        entry.put(word("label", _HERE), word(label, _HERE))
    return _patched(draft, ["components", like.component.name, "list", name], entry)


def _with_house_rule(draft: Draft, game: Game, name: str, is_on: bool) -> Draft:
    base, *ticked = draft.bundled_stack(game) or [""]
    if name not in bundled.variants_of(base):
        raise Refused("That is not one of this game's house rules.")
    wanted = [*(rule for rule in ticked if rule != name), *[name] * is_on]
    if bundled_in(game, bundled.games()):
        return replace(draft, text=_extending(_only_changes(draft), base, wanted))
    # The author's own changes are laid over the new stack, and the text follows.
    own = smallest_variant(game, [base, *ticked], draft.home).text
    before, after = (
        load(as_source(text, draft.home)) for text in (own, _extending(own, base, wanted))
    )
    if draft.text == _as_a_copy(before, game, draft):  # it has no comment or layout of its own
        return replace(draft, text=_as_a_copy(after, game, draft), house_rules=wanted)
    patch = patch_to(after, as_one_file(before))
    for key in set(OWN_KEYS) & set(patch.entries):
        patch.drop(key)
    return replace(draft, text=with_patch(draft.text, patch, draft.home), house_rules=wanted)


def _as_a_copy(variant: Game, game: Game, draft: Draft) -> str:
    text = copy_of(variant, game.name, draft.home)
    return with_words(text, "about", game.merged.document.text("about"))


def _only_changes(draft: Draft) -> str:
    """A value that a variant only repeats from its base would undo a house rule's."""
    own, emptied = read_own(draft.text), set[tuple[str, ...]]()
    below = dict(mappings(merged_beneath(draft.text, draft.home)))
    for path, mapping in reversed(list(mappings(own))):
        for name, node in list(mapping.entries.items()):
            old = below[path].entries.get(name) if path in below else None
            if old and name not in OWN_KEYS and (same(old, node) or (*path, name) in emptied):
                mapping.drop(name)
                emptied.update([] if mapping.entries else [path])
    return rewritten(draft.text, own)


def _extending(variant: str, base: str, house_rules: list[str]) -> str:
    own = read_own(variant)
    others = [
        name.text for name in scalars(own.get("extends")) if name.text not in bundled.variants()
    ]
    names: list[Node] = [word(name, _HERE) for name in (*(others or [base]), *house_rules)]
    own.entries["extends"] = Sequence(_HERE, names) if len(names) > 1 else names[0]
    return rewritten(variant, own)
