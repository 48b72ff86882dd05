"""Changes a piece's attribute with no file, as `--set knight.cost=4` does."""

from collections.abc import Mapping as Given

from ...source.base.document import Atom, Mapping, Scalar, as_name, quoted_word, spelt, word
from ...source.base.problems import Place, Source, refusal, suggest
from ...source.formats.yaml_mistakes import decimal_comma_hint
from ...source.formats.yaml_reader import read_atom
from ...source.variants.layers import Merged, PieceSetting
from ...typed.declarations import MOST_PIECES, Face
from ...typed.rules import Rules
from ..symbols.options import YES_OR_NO, hint_for_a_range

_BY_A_VARIANT = "A variant can do that."


def names_a_piece(setting: object) -> bool:
    return "." in str(setting)


def set_pieces(merged: Merged, rules: Rules, given: Given[str, object]) -> None:
    """Writes them into the document, so that a save holds them. Raises RulesError."""
    faces = [face for component in rules.components for face in component.faces if not face.sides]
    for name, typed in given.items():
        text = spelt(typed).strip() if isinstance(typed, str | int | float) else repr(typed)
        source = Source("--set", f"{name}={text}")
        piece, _, attribute = (part.strip() for part in name.rpartition("."))
        face = _face(faces, piece, Place(source))
        place, value_place = Place(source, 1, name.rindex(".") + 2), Place(source, 1, len(name) + 2)
        value = _value(face, attribute, place, Scalar(value_place, None, text))
        component = merged.document.section("components").section(face.component.name)
        entry = _inner(_inner(component, word("list", place)), quoted_word(face.name, place))
        entry.put(word(attribute, place), Scalar(value_place, value, spelt(value)))
        setting = PieceSetting(name, face.component.name, face.name, attribute, value, source)
        merged.piece_settings.append(setting)


def _inner(mapping: Mapping, key: Scalar) -> Mapping:
    if mapping.get(key.text) is None:
        mapping.put(key, Mapping(key.place))
    return mapping.section(key.text)


def _face(faces: list[Face], piece: str, place: Place) -> Face:
    def in_full(face: Face) -> str:
        return f"{face.component.name}.{face.name}"

    found = [face for face in faces if piece in (face.name, in_full(face))]
    found = found or [face for face in faces if piece == face.label or as_name(piece) == face.name]
    if not found:
        hint = suggest(piece, [face.name for face in faces], "" if faces else "This game has none.")
        raise refusal("option", f"there is no piece '{piece}'", place, hint)
    if len(found) > 1:
        hint = f"Write {' or '.join(repr(in_full(face)) for face in found[:4])}."
        raise refusal("option", f"more than one piece is called '{piece}'", place, hint)
    return found[0]


def _value(face: Face, attribute: str, place: Place, typed: Scalar) -> Atom:
    """It must be like those of the component's pieces, so that a slip is not taken as meant."""
    siblings, value = face.component.faces, read_atom(typed.text, typed.place)
    usual = [other.attributes[attribute] for other in siblings if attribute in other.attributes]
    if typed.text.startswith("+") and typed.text not in usual:
        message = f"{typed.text[:60]!r} looks like an amount to add"
        raise refusal("option", message, typed.place, "Write the new value itself, with no '+'.")
    if attribute == "count":
        wanted = f"a whole number from 0 to {MOST_PIECES:,}"
        fits = type(value) is int and 0 <= value <= MOST_PIECES
    elif not usual:
        hint = suggest(attribute, [*(name for f in siblings for name in f.attributes), "count"])
        raise refusal("option", f"'{face.name}' has no '{attribute}'", place, hint)
    elif any(isinstance(other, tuple) for other in usual):
        message = f"'{attribute}' is a list, which --set cannot change"
        raise refusal("option", message, place, _BY_A_VARIANT)
    elif all(isinstance(other, bool) for other in usual):
        value = YES_OR_NO.get(typed.text.lower(), value)
        wanted, fits = "true or false", isinstance(value, bool)
    elif not any(isinstance(other, str) for other in usual):
        wanted, fits = "a number", type(value) in (int, float)
    else:
        value = typed.text if typed.text in usual else value
        words = dict.fromkeys(str(other) for other in usual)
        wanted, fits = f"one of {', '.join(list(words)[:24])}", value in usual
    if not fits:
        message = f"'{attribute}' must be {wanted}, not {typed.text[:60]!r}"
        hint = hint_for_a_range(f"{face.name}.{attribute}", typed.text)
        otherwise = "For any other change, write a variant."
        raise refusal(
            "option", message, typed.place, hint or decimal_comma_hint(typed.text) or otherwise
        )
    return value
