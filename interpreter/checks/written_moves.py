"""Finds the move that a scenario means, by how it reads or by its action and picks."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..runtime.core.layout import Layout
from ..runtime.core.moves import Move, find_move
from ..runtime.core.wording import Wording
from ..runtime.state import State
from ..source.base.document import Node, Scalar, plain
from ..source.base.problems import refusal
from ..words.text import listing

_SHOWN = 12
# A stretch of a move's words: things that may come in any order, each as its own words.
_Stretch = Counter[tuple[str, ...]]


def words_of(text: str) -> list[str]:
    text = re.sub(r"\bp(\d+)\b", r"player \1", text.casefold())
    return [word for word in re.split(r"[\s_,]+", text) if word not in ("", "and")]


def matching_moves(state: State, written: Node) -> list[Move]:
    """The legal moves that read so. Only the things of one pick may come in another order."""
    if not isinstance(written, Scalar):
        _check_picks(state, written)
        return [move] if (move := find_move(plain(written), state.legal)) else []
    if same := [move for move in state.legal if str(move) == written.text]:
        return same
    wanted, wordings = words_of(written.text), list(_wordings(state.layout))
    alike = [
        (move, wording, words)
        for wording in wordings
        for move in state.legal
        if sorted(words := words_of(move.worded(wording))) == sorted(wanted)
    ]
    for wording in wordings:
        if same := [move for move, used, words in alike if used is wording and words == wanted]:
            return same
    fitting = (move for move, wording, _ in alike if _fits(wanted, _stretches(move, wording)))
    if found := list(dict.fromkeys(fitting)):
        return found
    # Older scenarios name a piece without saying which of its namesakes is meant.
    return [m for m in state.legal if words_of(str(m.noted(notes={}, remark=""))) == wanted]


def _check_picks(state: State, written: Node) -> None:
    record = plain(written)
    action, picks = record["action"], record.get("picks", {})
    forms = [form for form in state.program.forms if form.action == action]
    if not forms:
        return
    if missing := [name for name in forms[0].picks if name not in picks]:
        message = f"'{action}' also picks '{missing[0]}'"
        hint = "Give every pick. For nothing, write [] if it takes several things, or else null."
        raise refusal("missing-key", message, written.place, hint)
    for name, value in picks.items():
        is_list = all(name in form.picks and form.picks[name].depth for form in forms)
        if is_list and isinstance(value, str):
            message = f"'{name}' is a list"
            raise refusal("wrong-value", message, written.place, f"Write [{value}].")


def move_to_play(state: State, written: Node) -> Move:
    moves = matching_moves(state, written)
    if not moves:
        message = f"{quoted(written)} is not legal"
        raise refusal("expectation", message, written.place, legal_hint(state, written))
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
    layouts = [layout, plain_words, replace(plain_words, pieces=pieces)]
    if any(piece.former_label for piece in layout.pieces):
        before = [replace(p, label=p.former_label or p.label) for p in layout.pieces]
        layouts.append(replace(layout, pieces=before))
    for each in layouts:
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
    return [Counter(tuple(words_of(thing)) for thing in things) for things in texts]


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


def quoted(written: Node) -> str:
    return f"'{written.text}'" if isinstance(written, Scalar) else "this move"


def legal_hint(state: State, written: Node) -> str:
    if state.actor is None:
        return "Play is over at this point."
    if isinstance(written, Scalar) and not written.style:
        for move in state.legal:
            if str(move).startswith(f"{written.text},") and str(move) in written.place.line_text:
                return f'A comma ends an item of a list, so put the move in quotes: "{move}"'
    moves = "; ".join(map(str, state.legal[:_SHOWN])) + "; …" * (len(state.legal) > _SHOWN)
    return f"p{state.actor + 1} can: {moves}"
