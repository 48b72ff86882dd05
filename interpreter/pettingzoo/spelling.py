"""Spells the legal moves as an agent's actions, and follows the actions to one move.

Both engines run this. A *plain* move has one action for each of a few picks. Its *code* holds
those, the first in the lowest bits. Any other move is narrowed down a part at a time, and a part
that has no action of its own is spelt with several: `other`, its digits, and `end`.

A part is held as a number: its first action, plus the number of actions times a *detail*, which
tells it from other parts that begin so. A part below 0 is one of several moves that read alike.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from ..runtime.core.chance import QuickChance
from ..runtime.core.identical_pieces import Mark, kind_of, marks_of
from ..runtime.core.keys import mixed
from ..runtime.core.lists import distinct, order_of
from ..runtime.core.machine import Machine, Recall
from ..runtime.core.moves import Move, all_subsets_of, listed_moves
from ..runtime.core.narrowing import (
    Narrowing,
    end_move,
    end_pick,
    is_past_its_picks,
    lacking,
    narrow,
    new_narrowing,
)
from ..runtime.core.piece_state import is_turned_up
from ..runtime.core.subset import inlined
from .subsets import TAKEN, Subset, index_of, take

# So many places of a grid have an action of their own.
PLACES = 24
NO_ACTION = NO_MOVE = -1
# The details of an `other`: a hidden piece, or else 1 plus twice a small number, or 2 plus twice
# the value's place in a list.
_HIDDEN, _SMALL = 0, 1 << 30
# As a small number, a place is its zone times this, plus its index.
_A_ZONE = 1 << 16
# A code has room for so many actions, of so many bits. Its next bit says that another may equal it.
_PLAIN_PICKS, _BITS = 3, 19
_AN_ACTION, _MAY_REPEAT = (1 << _BITS) - 1, 1 << _PLAIN_PICKS * _BITS
_NOT_PLAIN = _RULED_OUT = -1


@dataclass
class PickActions:
    """The actions of one pick of one form of move."""

    is_several: bool
    is_of_pieces: bool
    is_of_places: bool
    done: int
    other: int
    # For each whole number, which may stand for a piece, a player, a zone or a place.
    by_number: list[int]
    # For some further values.
    words: list[Any]
    by_word: list[int]
    # For each piece that is a die, and each of its sides.
    by_side: list[list[int]]


@dataclass
class Alphabet:
    """All of a game's actions, by what they mean."""

    size: int
    # For each form of move: its picks; and its own action, if it has no pick.
    picks: list[list[PickActions]]
    bare: list[int]
    # For each action, whether it is an `other`; and whether it is that of a pick of places.
    is_other: list[bool]
    is_other_place: list[bool]
    # For each piece, whether another has its name.
    has_namesake: list[bool]
    # Whether a decision may offer one action twice, with different arguments.
    has_repeats: bool
    # That of the digit 0, which the rest follow; that of the point; and that which ends the digits.
    zero: int
    point: int
    end: int
    # The digits of a value that is neither a place nor a whole number from 0 up.
    digits_of: Callable[[Any], Sequence[int]]


@dataclass
class Question:
    """What a seat is being asked. It holds nothing that `compact` could not move."""

    # The actions that may come next, some perhaps several times.
    offered: Sequence[int]
    # If the moves are every way to take so many known pieces, nothing else is needed.
    subset: Subset | None
    # If the moves are all plain, what is left of each one's code. Otherwise the rest is used.
    codes: Sequence[int]
    narrowing: Narrowing | None
    # Each legal move's form, and the values that the parts refer to.
    forms: Sequence[int]
    values: list[Any]
    # For each of `offered`, the part that it leads to, and where in `spellings` it stands.
    parts: Sequence[int]
    places: Sequence[int]
    # For each part, all the actions that spell it, and then NO_ACTION.
    spellings: Sequence[int]


@dataclass
class _Offered:
    """What tells apart the pieces that the legal moves pick."""

    pieces: Sequence[int]
    marks: dict[int, list[Mark]]
    # For each of the pieces, the first that is just like it.
    firsts: dict[int, int]


def ask(
    machine: Machine, alphabet: Alphabet, recall: Recall, seed: Sequence[int], moves_made: int
) -> Question:
    """The seed gives an order to any blind moves, as their own would give pieces away."""
    subset = _subset(machine, alphabet, recall)
    if subset is not None:
        return Question(subset.actions[:], subset, (), None, (), subset.actions[:0], (), (), ())
    moves = listed_moves(machine.legal)
    codes = [_code(machine, alphabet, recall, move) for move in moves]
    if _are_all_plain(alphabet, codes):
        return Question(
            [code & _AN_ACTION for code in codes], None, codes, None, (), codes[:0], (), (), ()
        )
    question = Question((), None, (), None, (), codes[:0], (), (), ())
    offered = _offered_pieces(machine, moves)
    narrowing = new_narrowing(len(moves))
    for move in moves:
        _add_parts(machine, alphabet, recall, question, narrowing, offered, move)
    if not all(_knows(machine, recall, piece) for piece in offered.pieces):
        key = moves_made
        for digit in seed:
            key = mixed(key, digit)
        QuickChance(key).mix(narrowing.left)
    question.forms, question.narrowing = [move.form.number for move in moves], narrowing
    _offer_parts(machine, alphabet, question, narrowing)
    return question


def answer(machine: Machine, alphabet: Alphabet, question: Question, action: int) -> int:
    """Takes an action that is offered. Gives the index of the legal move, or NO_MOVE as yet."""
    subset, narrowing = question.subset, question.narrowing
    if subset is not None:
        take(subset, action)
        question.offered = [other for other in subset.actions if other != TAKEN]
        return NO_MOVE if subset.wanted else index_of(subset)
    if narrowing is None:
        return _answer_plainly(question, action)
    fitting = [index for index, offered in enumerate(question.offered) if offered == action]
    if question.spellings[question.places[fitting[0]] + 1] != NO_ACTION:
        question.parts = [question.parts[index] for index in fitting]
        _offer(question, [question.places[index] + 1 for index in fitting])
        return NO_MOVE
    part = question.parts[fitting[0]]
    if part < 0:
        return narrowing.left[-1 - part]
    left = [m for m in narrowing.left if part in _next_parts(alphabet, question, narrowing, m)]
    if len(left) == 1:
        return left[0]
    narrow(narrowing, left, (part,) if lacking(narrowing, left[0]) else ())
    _offer_parts(machine, alphabet, question, narrowing)
    return NO_MOVE


@inlined
def _knows(machine: Machine, recall: Recall, piece: int) -> bool:
    """To know that it is somewhere in a pile is not to know that it is the one on offer."""
    zone = machine.at[piece]
    remembered = recall.known[piece] if machine.layout.is_hand[zone] else recall.placed[piece]
    viewers = machine.layout.zones[zone].sees | remembered
    return viewers >> (machine.actor or 0) & 1 == 1 or is_turned_up(machine, piece)


@inlined
def _subset(machine: Machine, alphabet: Alphabet, recall: Recall) -> Subset | None:
    pieces = all_subsets_of(machine.legal)
    if not pieces or len(machine.legal) == 1 or machine.layout.dice:
        return None
    move = machine.legal[0]
    pick = alphabet.picks[move.form.number][0]
    if not pick.is_of_pieces:
        return None
    actions = [pick.by_number[piece] for piece in pieces if _knows(machine, recall, piece)]
    if len(distinct(actions)) < len(pieces):
        return None
    return Subset(actions, len(move[1]))


@inlined
def _code(machine: Machine, alphabet: Alphabet, recall: Recall, move: Move) -> int:
    if len(move) == 1:
        return alphabet.bare[move.form.number]
    code, picks = 0, alphabet.picks[move.form.number]
    for stage, pick in enumerate(picks):
        value = move[stage + 1]
        if pick.is_several or value is None or stage == _PLAIN_PICKS:
            return _NOT_PLAIN
        action = _action_of(pick, value)
        if pick.is_of_pieces:
            if machine.layout.dice or not _knows(machine, recall, value):
                return _NOT_PLAIN
            if machine.layout.has_namesakes and alphabet.has_namesake[value]:
                code |= _MAY_REPEAT if len(picks) == 1 else _NOT_PLAIN
        code |= action << stage * _BITS
    return code


@inlined
def _are_all_plain(alphabet: Alphabet, codes: list[int]) -> bool:
    every = 0
    for code in codes:
        every |= code
    if every < 0 or alphabet.size > _AN_ACTION:
        return False
    return not (alphabet.has_repeats or every >= _MAY_REPEAT) or len(distinct(codes)) == len(codes)


def _answer_plainly(question: Question, action: int) -> int:
    count, last = 0, 0
    for index, code in enumerate(question.codes):
        if code & _AN_ACTION == action:
            count, last = count + 1, index
    if count == 1:
        return last
    codes = [c if c & _AN_ACTION == action else _RULED_OUT for c in question.codes]
    for _ in range(_PLAIN_PICKS):
        codes = [code >> _BITS for code in codes]
        offered = [code & _AN_ACTION for code in codes if code != _RULED_OUT]
        if any(other != offered[0] for other in offered):  # or else the pick is taken unasked
            question.codes, question.offered = codes, offered
            return NO_MOVE
    return last


@inlined
def _action_of(pick: PickActions, value: Any) -> int:
    number: int = value if isinstance(value, int) else -1
    if pick.is_of_places and value[1] < PLACES:
        number = _place_number(value[0], value[1])
    if 0 <= number < len(pick.by_number):
        return pick.by_number[number]
    return pick.by_word[pick.words.index(value)] if value in pick.words else NO_ACTION


def _place_number(zone: int, index: int) -> int:
    return zone * PLACES + index


def _offered_pieces(machine: Machine, moves: Sequence[Move]) -> _Offered:
    pieces: list[int] = []
    is_listed = [False for _ in machine.at]
    for move in moves:
        for place, several in move.form.piece_picks:
            for piece in move[place] if several else (move[place],):
                if piece is not None and not is_listed[piece]:
                    is_listed[piece] = True
                    pieces.append(piece)
    offered = _Offered(pieces, {}, {})
    if machine.layout.has_namesakes:
        offered.marks = marks_of(machine, pieces, ())
        firsts: dict[Hashable, int] = {}
        for piece in pieces:
            first = firsts.setdefault(kind_of(machine, piece, offered.marks), piece)
            offered.firsts[piece] = piece if _is_placed(machine, piece) else first
    return offered


def _is_placed(machine: Machine, piece: int) -> bool:
    return machine.layout.ordered_zones[machine.at[piece]]


@inlined
def _add_parts(
    machine: Machine,
    alphabet: Alphabet,
    recall: Recall,
    question: Question,
    narrowing: Narrowing,
    offered: _Offered,
    move: Move,
) -> None:
    if len(move) == 1:
        narrowing.parts.append(alphabet.bare[move.form.number])
        end_pick(narrowing)
    for stage, pick in enumerate(alphabet.picks[move.form.number]):
        for value in _values(pick, move[stage + 1]):
            narrowing.parts.append(
                _piece_part(machine, alphabet, recall, offered, move, stage, value)
                if pick.is_of_pieces
                else _value_part(alphabet, question, pick, value)
            )
        end_pick(narrowing)
    end_move(narrowing)


def _values(pick: PickActions, value: Any) -> Sequence[Any]:
    return () if value is None else value if pick.is_several else (value,)


def _value_part(alphabet: Alphabet, question: Question, pick: PickActions, value: Any) -> int:
    action = _action_of(pick, value)
    if action != NO_ACTION:
        return action
    if pick.is_of_places:
        zone: int = value[0]
        index: int = value[1]
        return pick.other + alphabet.size * (1 + 2 * (zone * _A_ZONE + index))
    if isinstance(value, int) and 0 <= value < _SMALL:
        number: int = value
        return pick.other + alphabet.size * (1 + 2 * number)
    if value not in question.values:
        question.values.append(value)
    return pick.other + alphabet.size * (2 + 2 * question.values.index(value))


@inlined
def _piece_part(
    machine: Machine,
    alphabet: Alphabet,
    recall: Recall,
    offered: _Offered,
    move: Move,
    stage: int,
    piece: int,
) -> int:
    """The detail of one that has a namesake says which it is, and whether it is picked again."""
    picks = alphabet.picks[move.form.number]
    if not _knows(machine, recall, piece):
        return picks[stage].other + alphabet.size * _HIDDEN
    action, is_again = picks[stage].by_number[piece], False
    for earlier in range(stage):
        if picks[earlier].is_of_pieces and piece in _values(picks[earlier], move[earlier + 1]):
            is_again = True
    if piece in machine.layout.dice and not is_again and _is_told_by_face(machine, offered, piece):
        face, sides = machine.slots[machine.layout.first_face + piece], machine.layout.sides_of
        if face in sides[piece] and picks[stage].by_side[piece][sides[piece].index(face)] >= 0:
            return picks[stage].by_side[piece][sides[piece].index(face)]
    if not (machine.layout.has_namesakes and alphabet.has_namesake[piece]):
        return action
    return action + alphabet.size * (2 + 2 * offered.firsts[piece] + is_again)


def _is_told_by_face(machine: Machine, offered: _Offered, die: int) -> bool:
    """Whether what it shows is all that has to be said of it."""
    layout, face = machine.layout, machine.layout.first_face
    is_turned = machine.slots[face + die] != machine.program.slots[face + die]
    if die in offered.marks and len(offered.marks[die]) > is_turned:
        return False
    for other in offered.pieces:
        if other != die and layout.labels[other] == layout.labels[die]:
            if machine.at[other] != machine.at[die] or layout.twins[other] != layout.twins[die]:
                return False
            if (
                _is_placed(machine, die)
                and machine.slots[face + other] == machine.slots[face + die]
            ):
                return False
    return True


@inlined
def _next_parts(
    alphabet: Alphabet, question: Question, narrowing: Narrowing, move: int
) -> Sequence[int]:
    parts: Sequence[int] = lacking(narrowing, move)
    return parts if parts else (alphabet.picks[question.forms[move]][narrowing.stage].done,)


def _offer_parts(
    machine: Machine, alphabet: Alphabet, question: Question, narrowing: Narrowing
) -> None:
    parts: list[int] = []
    for number, move in enumerate(narrowing.left):
        if is_past_its_picks(narrowing, move):
            parts.append(-1 - number)
        else:
            parts += _next_parts(alphabet, question, narrowing, move)
    question.parts = distinct(parts)
    spellings = [_spelling(alphabet, question, part) for part in question.parts]
    if any(_may_be_spelt_alike(alphabet, part) for part in question.parts):
        _count_those_alike(machine, alphabet, question.parts, spellings)
    places: list[int] = []
    joined: list[int] = []
    for spelling in spellings:
        places.append(len(joined))
        joined += spelling
        joined.append(NO_ACTION)
    question.spellings = joined
    _offer(question, places)


def _offer(question: Question, places: list[int]) -> None:
    question.places, question.offered = places, [question.spellings[place] for place in places]


@inlined
def _may_be_spelt_alike(alphabet: Alphabet, part: int) -> bool:
    """Different actions are not, and nor are different small numbers."""
    if part < alphabet.size:
        return False
    return not (alphabet.is_other[part % alphabet.size] and part // alphabet.size % 2 == 1)


@inlined
def _spelling(alphabet: Alphabet, question: Question, part: int) -> list[int]:
    if part < 0:
        return _digits(alphabet, -part)
    if part < alphabet.size and not alphabet.is_other[part]:
        return list((part,))  # noqa: C410  (natively, a list in brackets has room to spare)
    action, detail = part % alphabet.size, part // alphabet.size
    if not alphabet.is_other[action]:
        return [action]
    if detail == _HIDDEN:
        return [action, alphabet.end]
    if alphabet.is_other_place[action]:
        zone, index = detail // 2 // _A_ZONE, detail // 2 % _A_ZONE
        return [action, *_digits(alphabet, zone)[:-1], alphabet.point, *_digits(alphabet, index)]
    if detail % 2:
        return [action, *_digits(alphabet, detail // 2)]
    digits_of = alphabet.digits_of
    return [action, *digits_of(question.values[detail // 2 - 1]), alphabet.end]


def _digits(alphabet: Alphabet, number: int) -> list[int]:
    backwards = [alphabet.end, alphabet.zero + number % 10]
    while number >= 10:
        number //= 10
        backwards.append(alphabet.zero + number % 10)
    return backwards[::-1]


def _count_those_alike(
    machine: Machine, alphabet: Alphabet, parts: Sequence[int], spellings: list[list[int]]
) -> None:
    """Parts that would be spelt alike are told apart by a count."""
    alike: dict[Hashable, list[int]] = {}
    for index, spelling in enumerate(spellings):
        alike.setdefault(tuple(spelling), []).append(index)
    for group in alike.values():
        if len(group) > 1:
            is_of_pieces = not alphabet.is_other[spellings[group[0]][0]]
            twins = [
                machine.layout.twins[parts[index] // alphabet.size // 2 - 1] if is_of_pieces else 0
                for index in group
            ]
            for count, place in enumerate(order_of(twins)):
                spelling = spellings[group[place]]
                spelling += _digits(alphabet, count + 1)
