"""Refuses an `illegal` move that is only miswritten, since it could never fail its case."""

import re
from collections import Counter

from ..runtime.core.layout import Shape
from ..runtime.state import State
from ..source.base.document import Mapping, Node, Scalar, plain
from ..source.base.problems import refusal, suggest
from .position import Position
from .written_moves import words_of

_LABEL_PARTS = re.compile(r"(\{\w+\}|\[|\])")


def check_wording(position: Position, written: Node) -> None:
    state = position.state
    _check_spelling(state, written, position.words)
    if not isinstance(written, Scalar) or _fits_an_action(state, position.actions, written.text):
        return
    # Words that fit no action may be those of one that a variant has removed.
    used = Counter(words_of(written.text))
    for move in sorted(state.legal, key=lambda move: len(str(move))):
        if used <= Counter(words_of(f"{move.action} {move}")):
            message = f"no move of this game reads like '{written.text}'"
            hint = f'Write the whole move, in quotes if it has a comma. This is legal: "{move}"'
            raise refusal("expectation", message, written.place, hint)


def _check_spelling(state: State, written: Node, vocabulary: set[str]) -> None:
    layout, forms = state.layout, state.program.forms
    if isinstance(written, Scalar):
        used = words_of(written.text)
    else:
        record = plain(written)
        used = words_of(re.sub(r"[\[\]{}':]", " ", f"{record['action']} {record.get('picks', '')}"))
    texts = [
        *vocabulary,
        *layout.spellings.values(),
        *layout.names,
        "player the place places of none in on with this one number not",
        *(variable.name for variable in layout.variables),
        *(state.name for state in layout.piece_states),
    ]
    texts += [text for piece in layout.pieces for text in (piece.name, piece.label)]
    texts += [zone.title for zone in layout.zones]
    texts += [f"{form.action} {re.sub(r'[][{}]', ' ', form.label)}" for form in forms]
    # A label may put letters straight after a pick, as in "queens".
    endings = ["", "'s", *(end for form in forms for end in re.findall(r"\}(\w+)", form.label))]
    known = {word + ending for text in texts for word in words_of(text) for ending in endings}
    for word in (word.strip("()") or "the" for word in used):
        if word not in known and not re.match(r"-?\d[\d.]*('s)?$", word):
            message = f"no move of this game has the word '{word}'"
            raise refusal("unknown-name", message, written.place, suggest(word, sorted(known), " "))


def _fits_an_action(state: State, actions: dict[str, Mapping], written: str) -> bool:
    if state.layout.dice or any(move.notes for move in state.legal):
        return True  # its pieces may be worded in ways that no label foretells
    text, forms = _squeezed(written), state.program.forms
    names = {_squeezed(name) for p in state.layout.pieces for name in (p.name, p.label)}
    labels = [(form.label, form.picks) for form in forms]
    # An action that this case never offers has no form, so its picks may read as anything.
    for name in actions.keys() - {form.action for form in forms}:
        labels.append((actions[name].text("label") or f"{name}[{{picks}}]", {}))
    return any(len(text) in _ends_of_label(text, label, picks, names) for label, picks in labels)


def _squeezed(text: str) -> str:
    return "".join(words_of(text))


def _ends_of_label(text: str, label: str, picks: dict[str, Shape], names: set[str]) -> set[int]:
    """Where in the text the label could end, if it starts at its start."""
    ends, skipped = {0}, set[int]()
    for part in _LABEL_PARTS.split(label):
        if part == "[":
            skipped = ends
        elif part == "]":
            ends = ends | skipped
        elif not _LABEL_PARTS.fullmatch(part):
            ends = _after(text, ends, {_squeezed(part)})
        elif (shape := picks.get(part[1:-1])) and shape.kind == "piece":
            ends = _after_pieces(text, ends, names | {"nothing"}, several=shape.depth > 0)
        elif ends:
            ends = set(range(min(ends) + 1, len(text) + 1))
    return ends


def _after(text: str, starts: set[int], words: set[str]) -> set[int]:
    return {at + len(word) for at in starts for word in words if text.startswith(word, at)}


def _after_pieces(text: str, starts: set[int], names: set[str], several: bool) -> set[int]:
    ends = latest = _after(text, starts, names)
    while several and latest:
        latest = _after(text, latest, names) - ends
        ends = ends | latest
    return ends
