"""Finds the move that a scenario means, by how it reads or by its action and picks."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..runtime.layout import Layout
from ..runtime.moves import Move, find_move
from ..runtime.state import State
from ..runtime.wording import Wording, listing
from ..source.document import Node, Scalar, plain
from ..source.problems import refusal, suggest

_SHOWN = 12
# A stretch of a move's words: things that may come in any order, each as its own words.
_Stretch = Counter[tuple[str, ...]]


def _words(text: str) -> list[str]:
    text = re.sub(r"\bp(\d+)\b", r"player \1", text.casefold())
    return [word for word in re.split(r"[\s_,]+", text) if word not in ("", "and")]


def matching_moves(state: State, written: Node) -> list[Move]:
    """The legal moves that read so. Only the things of one pick may come in another order."""
    if not isinstance(written, Scalar):
        return [move] if (move := find_move(plain(written), state.legal)) else []
    if same := [move for move in state.legal if str(move) == written.text]:
        return same
    wanted, wordings = _words(written.text), list(_wordings(state.layout))
    alike = [
        (move, wording, words)
        for wording in wordings
        for move in state.legal
        if sorted(words := _words(move.worded(wording))) == sorted(wanted)
    ]
    for wording in wordings:
        if same := [move for move, used, words in alike if used is wording and words == wanted]:
            return same
    fitting = (move for move, wording, _ in alike if _fits(wanted, _stretches(move, wording)))
    return list(dict.fromkeys(fitting))


def move_to_play(state: State, written: Node) -> Move:
    moves = matching_moves(state, written)
    if not moves:
        message = f"{quoted(written)} is not legal"
        raise refusal("expectation", message, written.place, legal_hint(state))
    meanings = {
        json.dumps({"action": m.action, "picks": m.picks}, ensure_ascii=False) for m in moves
    }
    if len(meanings) > 1:
        message = f"{quoted(written)} could be any of {len(meanings)} different moves"
        hint = "\n".join(["Write the one that you mean:", *sorted(meanings)[:_SHOWN]])
        raise refusal("expectation", message, written.place, hint)
    return moves[0]


def _wordings(layout: Layout) -> Iterator[Wording]:
    """Pieces and words as players see them or as rules name them, and seats by name or number."""
    pieces = [replace(piece, label=piece.name) for piece in layout.pieces]
    seats = [f"p{seat + 1}" for seat in range(layout.seats)]
    plain_words = replace(layout, spellings={})
    for each in (layout, plain_words, replace(plain_words, pieces=pieces)):
        yield from (Wording(each, names) for names in (layout.names, seats))


def _stretches(move: Move, wording: Wording) -> list[_Stretch]:
    lists: list[Sequence[str]] = []

    def mark(things: Sequence[str]) -> str:
        if len(things) < 2 or any("\0" in thing for thing in things):
            return listing(things)
        lists.append(things)
        return f"\0{len(lists) - 1}\0"

    parts = move.worded(replace(wording, join=mark)).split("\0")
    texts = [lists[int(part)] if number % 2 else [part] for number, part in enumerate(parts)]
    return [Counter(tuple(_words(thing)) for thing in things) for things in texts]


def _fits(words: list[str], stretches: list[_Stretch]) -> bool:
    if not stretches:
        return not words
    first, *rest = stretches
    if not first:
        return _fits(words, rest)
    return any(
        _fits(words[len(thing) :], [first - Counter([thing]), *rest])
        for thing in first
        if tuple(words[: len(thing)]) == thing
    )


def check_spelling(state: State, written: Node, vocabulary: set[str]) -> None:
    """A misspelt move is never legal, so a case that expects that would prove nothing."""
    layout, forms = state.layout, state.program.forms
    if isinstance(written, Scalar):
        used = _words(written.text)
    else:
        record = plain(written)
        used = _words(re.sub(r"[\[\]{}':]", " ", f"{record['action']} {record.get('picks', '')}"))
    texts = [
        *vocabulary,
        *layout.spellings.values(),
        *layout.names,
        "player the place places of none",
    ]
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
