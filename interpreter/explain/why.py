"""Says which rule forbids a move. It uses only what the seat that asks may know."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..game import Game
from ..language.values import spoken
from ..runtime.layout import Shape, pieces_in
from ..runtime.moves import Move
from ..runtime.numbers import exact
from ..runtime.picks import picked_values
from ..runtime.state import State
from ..runtime.twins import kind_of, marks_of
from ..runtime.wording import capital, listing
from ..source.document import spelling_key
from ..source.problems import Place, Source
from ..source.yaml_reader import looks_like_a_number, read_atom
from .actions import Obstacles
from .conditions import Conditions, Reason
from .context import Bound, Inquiry

_MOVES_TOLD, _PIECES_TOLD = 3, 13
_PIECE = Shape("piece")


class Answer(NamedTuple):
    # What it is about, where that needs saying.
    subject: str
    words: str
    # The exact rule, if `words` are the author's.
    facts: str = ""
    # The file and the line of the rule.
    where: str = ""


def where(place: Place) -> str:
    return f"{Path(place.source.name).name}, line {place.line}"


def _answer(subject: str, reason: Reason) -> Answer:
    words, facts = (reason.words, reason.facts) if reason.words else (reason.facts, "")
    return Answer(subject, words, facts, where(reason.place) if reason.place else "")


class Questions:
    """For the player to move."""

    def __init__(self, game: Game, state: State) -> None:
        self.state, self.layout, seat = state, state.layout, state.actor or 0
        self.inquiry, self.wording = Inquiry(game, state, seat), state.watch().wording(seat)
        conditions, actions = Conditions(self.inquiry), state.decision.actions
        self.actions = [Obstacles(self.inquiry, conditions, a) for a in actions if not a.is_pass]
        self._moves: dict[tuple[str, object], list[Move]] = {}
        for move in state.legal:
            picks = zip(move.form.shapes, picked_values(state, move), strict=True)
            for shape, value in picks:
                kind = "piece" if shape.kind == "place" else shape.kind
                for item in pieces_in(value, shape.depth):
                    self._moves.setdefault((kind, item), []).append(move)

    def about_piece(self, piece: int) -> list[Answer]:
        zone = self.state.at[piece]
        if moves := self._moves_with(piece):
            return [self._allowed(moves)]
        found = self._obstacles(self.inquiry.given(self._alike(piece)[-1], _PIECE))
        for action in self.actions:
            if self._reaches_for(action, zone):
                if moves := self._moves_of(action):
                    return [self._allowed(moves)]
                found.append((action, action.of_action()))
        if found:
            return self._of_actions(found)
        names = listing(
            [spoken(name) for name in dict.fromkeys(m.action for m in self.state.legal)]
        )
        names = " or ".join(names.rsplit(" and ", 1))
        words = f"No move that you have now takes anything from {self._zone(zone)}."
        return [Answer("", f"{words} You can: {names}.")]

    def about(self, typed: str) -> list[Answer]:
        """A piece, an action, a number, a word or a player, as the player has typed it."""
        if pieces := self._pieces_called(typed):
            return self._about_pieces(pieces)
        wanted = spelling_key(typed)
        for action in self.actions:
            if wanted in (spelling_key(action.action.name), _lead(action.action.label)):
                moves = self._moves_of(action)
                return [self._allowed(moves) if moves else _answer("", action.of_action())]
        if item := self._value_called(typed):
            if moves := self._moves.get((item.seen.shape.kind, item.seen.value), []):
                return [self._allowed(moves)]
            if found := self._obstacles(item):
                return self._of_actions(found)
        if wanted in map(spelling_key, self.inquiry.catalog.actions):
            return [Answer("", "That is not offered at this point of the game.")]
        if self._pieces_called(typed, among_all=True):
            return [Answer("", "That is not among the pieces that you can see.")]
        return [Answer("", f"Nothing that you can see or choose is called '{typed}'.")]

    def limits(self) -> list[Answer]:
        """All that is ruled out, of the things that this choice is about."""
        found = [
            _answer(capital(spoken(action.action.name)), action.of_action())
            for action in self.actions
            if not self._moves_of(action)
        ]
        groups: dict[tuple[str, str], dict[str, None]] = {}
        for item in self._not_allowed():
            for action, reason in self._obstacles(item):
                if self._moves_of(action):
                    answer, name = _answer("", reason), self.inquiry.text(item.seen)
                    groups.setdefault((answer.words, answer.where), {})[name] = None
        for (words, place), names in groups.items():
            listed = list(names)
            if len(listed) > _PIECES_TOLD:
                listed[_PIECES_TOLD:] = [f"{len(listed) - _PIECES_TOLD} more"]
            found.append(Answer(f"Not {listing(listed)}", words, "", place))
        return found or [
            Answer("", "Nothing limits this choice: every move that it has is listed.")
        ]

    def _not_allowed(self) -> Iterator[Bound]:
        for zone in self.state.zones[:-1]:
            for piece in filter(self.wording.knows, zone):
                if piece == self._alike(piece)[-1] and not self._moves_with(piece):
                    yield self.inquiry.given(piece, _PIECE)
        for item in (item for action in self.actions for item in action.left_out()):
            if (item.seen.shape.kind, item.seen.value) not in self._moves:
                yield item

    def _obstacles(self, item: Bound) -> list[tuple[Obstacles, Reason]]:
        return [(action, reason) for action in self.actions if (reason := action.of_item(item))]

    def _of_actions(self, found: list[tuple[Obstacles, Reason]]) -> list[Answer]:
        answers = {_answer("", reason): action for action, reason in reversed(found)}
        return [
            answer._replace(subject=capital(spoken(action.action.name)) * (len(answers) > 1))
            for answer, action in reversed(answers.items())
        ]

    def _moves_of(self, action: Obstacles) -> list[Move]:
        return [move for move in self.state.legal if move.action == action.action.name]

    def _moves_with(self, piece: int) -> list[Move]:
        return [move for p in self._alike(piece) for move in self._moves.get(("piece", p), ())]

    def _alike(self, piece: int) -> list[int]:
        """Of identical pieces only one is offered. Which hidden ones are may be a secret."""
        state, knows, twins = self.state, self.wording.knows, self.layout.twins
        here = state.zones[state.at[piece]]
        if self.layout.zones[state.at[piece]].layout == "grid":
            return [piece]
        if not knows(piece):
            return [p for p in here if not knows(p)]
        alike = [p for p in here if twins[p] == twins[piece] and knows(p)]
        marks = marks_of(state, alike, ())
        return [p for p in alike if kind_of(state, p, marks) == kind_of(state, piece, marks)]

    def _allowed(self, moves: list[Move]) -> Answer:
        texts = sorted({move.worded(self.wording) for move in moves}, key=lambda t: (len(t), t))
        more = "; and more" * (len(texts) > _MOVES_TOLD)
        return Answer("", f"Nothing forbids it. You can: {'; '.join(texts[:_MOVES_TOLD])}{more}.")

    def _reaches_for(self, action: Obstacles, zone: int) -> bool:
        """Whether it picks nothing, and draws from that zone."""
        info = self.layout.zones[zone]
        is_there = action.action.place == info.name and info.owner is None
        return is_there and not action.action.picks

    def _zone(self, zone: int) -> str:
        info = self.layout.zones[zone]
        return f"your {info.title}" if info.owner == self.inquiry.seat else self.wording.zone(zone)

    def _about_pieces(self, pieces: list[int]) -> list[Answer]:
        """Those of one name may lie in several zones, of which only some concern this choice."""
        found: dict[int, list[Answer]] = {}
        for piece in sorted(pieces, key=lambda piece: not self._moves_with(piece)):
            if self.state.at[piece] not in found:
                found[self.state.at[piece]] = self.about_piece(piece)
        concerned = {
            zone: answers for zone, answers in found.items() if "No move" not in answers[0].words
        }
        if len(concerned) < 2:
            return next(iter((concerned or found).values()))
        return [
            answer._replace(subject=f"In {self._zone(zone)}. {answer.subject}".strip(". "))
            for zone, answers in concerned.items()
            for answer in answers
        ]

    def _pieces_called(self, typed: str, among_all: bool = False) -> list[int]:
        """By name or label. Own ones come first, and of a pile its top."""
        wanted, infos = spelling_key(typed), self.layout.pieces
        zones = sorted(
            range(len(self.state.zones) - 1),
            key=lambda zone: self.layout.zones[zone].owner != self.inquiry.seat,
        )
        seen = [p for zone in zones for p in self.state.zones[zone][::-1] if self.wording.knows(p)]
        return [
            piece
            for piece in (range(len(infos)) if among_all else seen)
            if wanted in (spelling_key(infos[piece].name), spelling_key(infos[piece].label))
        ]

    def _value_called(self, typed: str) -> Bound | None:
        wanted, given = spelling_key(typed), self.inquiry.given
        if looks_like_a_number(typed):
            return given(exact(read_atom(typed, Place(Source("why")))), Shape("number"))
        for seat, name in enumerate(self.state.names):
            if wanted in (spelling_key(name), f"p{seat + 1}"):
                return given(seat, Shape("player"))
        words = sorted(self.inquiry.catalog.words)
        return next((given(w, Shape("word")) for w in words if spelling_key(w) == wanted), None)


def _lead(label: str) -> str:
    return spelling_key(label.partition("{")[0].partition("[")[0])
