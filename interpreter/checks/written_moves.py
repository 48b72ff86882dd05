"""Finds the move that a scenario means, by how it reads or by its action and picks."""

import re
from dataclasses import replace

from ..runtime.moves import Move, find_move
from ..runtime.state import State
from ..runtime.wording import Wording
from ..source.document import Node, Scalar, plain
from ..source.problems import refusal, suggest

_SHOWN = 12


def _words(text: str) -> list[str]:
    text = re.sub(r"\bp(\d+)\b", r"player \1", text.casefold())
    return [word for word in re.split(r"[\s_,]+", text) if word not in ("", "and")]


def find_legal(state: State, written: Node) -> Move | None:
    """Pieces go by label or name, and those of one pick may come in any order."""
    if not isinstance(written, Scalar):
        return find_move(plain(written), state.legal)
    layout, wanted = state.layout, _words(written.text)
    by_name = replace(layout, pieces=[replace(piece, label=piece.name) for piece in layout.pieces])
    seats = [f"p{seat + 1}" for seat in range(layout.seats)]
    wordings = [
        Wording(each, names) for each in (layout, by_name) for names in (layout.names, seats)
    ]
    readings = [
        (move, _words(move.worded(wording))) for move in state.legal for wording in wordings
    ]
    exact = [move for move, words in readings if words == wanted]
    loose = {move for move, words in readings if sorted(words) == sorted(wanted)}
    return exact[0] if exact else loose.pop() if len(loose) == 1 else None


def check_spelling(state: State, written: Node, vocabulary: set[str]) -> None:
    """A misspelt move is never legal, so a case that expects that would prove nothing."""
    layout, forms = state.layout, state.program.forms
    if isinstance(written, Scalar):
        used = _words(written.text)
    else:
        record = plain(written)
        used = _words(re.sub(r"[\[\]{}':]", " ", f"{record['action']} {record.get('picks', '')}"))
    texts = [*vocabulary, *layout.names, "player the place places of none"]
    texts += [text for piece in layout.pieces for text in (piece.name, piece.label)]
    texts += [zone.title for zone in layout.zones]
    texts += [f"{form.action} {re.sub(r'[][{}]', ' ', form.label)}" for form in forms]
    # A label may put letters straight after a pick, as in "queens".
    endings = ["", "'s", *(end for form in forms for end in re.findall(r"\}(\w+)", form.label))]
    known = {word + ending for text in texts for word in _words(text) for ending in endings}
    for word in used:
        if word not in known and not re.match(r"-?\d[\d.]*('s)?$", word):
            message = f"no move of this game has the word '{word}'"
            raise refusal("unknown-name", message, written.place, suggest(word, sorted(known), " "))


def quoted(written: Node) -> str:
    return f"'{written.text}'" if isinstance(written, Scalar) else "this move"


def legal_hint(state: State) -> str:
    if state.actor is None:
        return "Play is over at this point."
    moves = "; ".join(map(str, state.legal[:_SHOWN])) + "; …" * (len(state.legal) > _SHOWN)
    return f"p{state.actor + 1} can: {moves}"
