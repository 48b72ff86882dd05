"""Says which rule forbids a move. It uses only what the seat that asks may know."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from ..game import Game
from ..language.symbols.values import spoken
from ..runtime.core.identical_pieces import kind_of, marks_of
from ..runtime.core.layout import Shape, pieces_in
from ..runtime.core.moves import Move
from ..runtime.core.numbers import bounded
from ..runtime.core.picks import picked_values
from ..runtime.state import State
from ..source.base.document import spelling_key
from ..source.base.problems import Place
from ..words.text import capital, listing, say
from .actions import Obstacles
from .conditions import Conditions, Reason
from .context import Bound, Inquiry

_MOVES_TOLD, _PIECES_TOLD = 3, 13
_LONGEST_QUESTION = 30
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
    return say("{name}, line {line}", Path(place.source.name).name, place.line)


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
        if found := self._if_concerned(piece):
            return found
        *others, last = map(spoken, dict.fromkeys(move.action for move in self.state.legal))
        names = " or ".join(filter(None, [", ".join(others), last]))
        words = say(
            "No move that you have now takes anything from {at}.", self._zone(self.state.at[piece])
        )
        return [Answer("", say("{words} You can: {names}.", words, names))]

    def _if_concerned(self, piece: int) -> list[Answer]:
        if moves := self._moves_with(piece):
            return [self._allowed(moves)]
        found = self._obstacles(self.inquiry.given(self._alike(piece)[-1], _PIECE))
        for action in self.actions:
            if self._reaches_for(action, self.state.at[piece]):
                if moves := self._moves_of(action):
                    return [self._allowed(moves)]
                found.append((action, action.of_action()))
        return self._of_actions(found)

    def about(self, typed: str) -> list[Answer]:
        """A piece, an action, a value or a whole move, as the player has typed it."""
        words = spelling_key(typed).split()[:_LONGEST_QUESTION]
        for start in range(len(words)):  # 'buy village' is about the village
            if answers := self._about_one_thing(" ".join(words[start:])):
                return answers
        for action in self.actions:
            if set(words) <= set(
                spelling_key(f"{action.action.name} {action.action.label}").split()
            ):
                return self._about_action(action)
        return [Answer("", say("Nothing that you can see or choose is called '{typed}'.", typed))]

    def _about_one_thing(self, wanted: str) -> list[Answer]:
        if pieces := self._pieces_called(wanted):
            return self._about_pieces(pieces)
        for action in self.actions:
            if wanted in (spelling_key(action.action.name), _lead(action.action.label)):
                return self._about_action(action)
        for item in self._values_called(wanted):
            if moves := self._moves.get((item.seen.shape.kind, item.seen.value)):
                return [self._allowed(moves)]
            if found := self._obstacles(item):
                return self._of_actions(found)
        if answers := self._about_kind(wanted):
            return answers
        if wanted in map(spelling_key, self.inquiry.catalog.actions):
            return [Answer("", "That is not offered at this point of the game.")]
        if self._pieces_called(wanted, among_all=True):
            return [Answer("", "That is not among the pieces that you can see.")]
        return []

    def _about_action(self, action: Obstacles) -> list[Answer]:
        moves = self._moves_of(action)
        return [self._allowed(moves) if moves else _answer("", action.of_action())]

    def _about_kind(self, wanted: str) -> list[Answer]:
        """The pieces that have such a value, or such a word in their name: all the queens, say."""
        faces = {
            face.name
            for face in self.inquiry.catalog.faces
            if wanted
            in [*face.name.split("_"), *(spelling_key(str(v)) for v in face.attributes.values())]
        }
        pieces = [p for p in self._in_sight() if self.layout.pieces[p].name in faces]
        moves = [move for piece in pieces for move in self._moves_with(piece)]
        found = self._grouped(self._not_allowed(pieces), self.actions)
        found += [self._allowed(moves)] if moves else []
        none = [Answer("", "No such piece is among those that you could choose now.")]
        return found or none * bool(faces)

    def limits(self) -> list[Answer]:
        """All that is ruled out, of the things that this choice is about."""
        found = [
            _answer(capital(spoken(action.action.name)), action.of_action())
            for action in self.actions
            if not self._moves_of(action)
        ]
        values = [item for action in self.actions for item in action.left_out()]
        items = [*self._not_allowed(self._in_sight())]
        items += [v for v in values if (v.seen.shape.kind, v.seen.value) not in self._moves]
        found += self._grouped(items, [action for action in self.actions if self._moves_of(action)])
        return found or [Answer("", "Nothing limits this choice: all its moves are listed.")]

    def _grouped(self, items: Iterable[Bound], actions: list[Obstacles]) -> list[Answer]:
        """One answer for all that have the same reason."""
        groups: dict[tuple[str, str], dict[str, None]] = {}
        for item in items:
            for reason in filter(None, (action.of_item(item) for action in actions)):
                answer, name = _answer("", reason), self.inquiry.text(item.seen)
                groups.setdefault((answer.words, answer.where), {})[name] = None
        found = []
        for (words, place), names in groups.items():
            listed = list(names)
            if len(listed) > _PIECES_TOLD:
                listed[_PIECES_TOLD:] = [say("{number} more", len(listed) - _PIECES_TOLD)]
            found.append(Answer(say("Not {listed}", listing(listed)), words, "", place))
        return found

    def _in_sight(self) -> list[int]:
        return [p for zone in self.state.zones[:-1] for p in zone if self.wording.knows(p)]

    def _not_allowed(self, pieces: list[int]) -> Iterator[Bound]:
        for piece in pieces:
            if piece == self._alike(piece)[-1] and not self._moves_with(piece):
                yield self.inquiry.given(piece, _PIECE)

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
        return Answer(
            "",
            say(
                "Nothing forbids it. You can: {texts}{more}.", "; ".join(texts[:_MOVES_TOLD]), more
            ),
        )

    def _reaches_for(self, action: Obstacles, zone: int) -> bool:
        """Whether it picks nothing, and draws from that zone."""
        info = self.layout.zones[zone]
        is_there = action.action.place == info.name and info.owner is None
        return is_there and not action.action.picks

    def _zone(self, zone: int) -> str:
        info = self.layout.zones[zone]
        return (
            say("your {title}", info.title)
            if info.owner == self.inquiry.seat
            else self.wording.zone(zone)
        )

    def _about_pieces(self, pieces: list[int]) -> list[Answer]:
        """Those of one name may lie in several zones, of which only some concern this choice."""
        by_zone: dict[int, int] = {}
        for piece in sorted(pieces, key=lambda piece: not self._moves_with(piece)):
            by_zone.setdefault(self.state.at[piece], piece)
        found = {
            zone: told for zone, piece in by_zone.items() if (told := self._if_concerned(piece))
        }
        if len(found) < 2:
            return next(iter(found.values()), None) or self.about_piece(pieces[0])
        return [
            answer._replace(
                subject=say("In {zone}. {subject}", self._zone(zone), answer.subject).strip(". ")
            )
            for zone, answers in found.items()
            for answer in answers
        ]

    def _pieces_called(self, wanted: str, among_all: bool = False) -> list[int]:
        """By name or label, with the seat's own first."""
        infos, zones, at = self.layout.pieces, self.layout.zones, self.state.at
        pieces = range(len(infos)) if among_all else self._in_sight()
        named = [p for p in pieces if wanted in map(spelling_key, (infos[p].name, infos[p].label))]
        return sorted(named, key=lambda piece: zones[at[piece]].owner != self.inquiry.seat)

    def _values_called(self, wanted: str) -> Iterator[Bound]:
        given = self.inquiry.given
        if re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]{1,15})?", wanted):
            number = bounded(Fraction(wanted))
            yield from (given(number, Shape(kind)) for kind in ("number", "word"))
        for seat, name in enumerate(self.state.names):
            if wanted in (spelling_key(name), f"p{seat + 1}"):
                yield given(seat, Shape("player"))
        for word in sorted(self.inquiry.catalog.words):
            if spelling_key(word) == wanted:
                yield given(word, Shape("word"))


def _lead(label: str) -> str:
    return spelling_key(label.partition("{")[0].partition("[")[0])
