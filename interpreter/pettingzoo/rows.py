"""Plays many games side by side on one machine, for agents. Both engines run this.

Each game is a *row*. To take a row's action, its game is put into the machine, played on, observed
and put away again. Python and the engine share a Sheet, which has a line for each row.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..bots.learning.numbering import Numbering, look_up, new_numbering, number_of
from ..bots.observation.details import observe_details
from ..bots.observation.game import observe
from ..bots.observation.sight import Observation, new_observation
from ..runtime.core import faults, limits
from ..runtime.core.buffers import (
    Buffer,
    byte_at,
    clear_bytes,
    new_buffer,
    put_byte,
    put_float,
    put_whole,
    whole_at,
)
from ..runtime.core.chance import Chance, QuickChance, luck_of, reseed
from ..runtime.core.keys import mixed
from ..runtime.core.lists import exchange
from ..runtime.core.machine import Frame, Machine, Recall, Sealed
from ..runtime.core.moves import Move
from ..runtime.core.recall import forget_all, new_recall, recall_move
from ..runtime.core.running import make_move, start
from ..runtime.core.scores import leaders_of, scores_of
from ..runtime.core.subset import FAULTS, Entry, compact, inlined, keep, keep_only, release
from .spelling import NO_MOVE, Alphabet, Question, answer, ask

# How a row's last action left its game.
GOES_ON, FINISHED, CUT_OFF = 0, 1, 2
# A row's whole numbers in `Sheet.progress`: how many games it has left behind, how many actions its
# present game has had, and the index of the move that the last of those made.
GAMES, STEPS, CHOSEN = 0, 1, 2
PROGRESS = 3
# The most that a column of an observation counts up to.
MOST = 255
NO_FAILURE = -1
# So many deals in a row may end before anyone has a move.
_EMPTY_DEALS = 1_000
# A survey of the features goes on for so many decisions, or so much work.
_SURVEYED, _SURVEY_WORK, _A_DECISION = 30_000, 60_000_000, 200
_ZERO = ord("0")


@dataclass
class Columns:
    """An observation's columns: one for each of these, the `spare` ones, and one for each action.

    All other features share the spare columns.
    """

    features: list[int]
    spare: int


@dataclass
class Survey:
    """The features that were met and how often, and the most legal moves at one decision."""

    features: list[int]
    counts: list[int]
    widest: int


@dataclass
class Sheet:
    """In bytes, unless it says otherwise."""

    observations: Buffer
    masks: Buffer
    seats: Buffer
    endings: Buffer
    # For each seat of each row. A score is a float, and is that of the last game to finish.
    rewards: Buffer
    scores: Buffer
    # Whole numbers. Python writes the actions.
    progress: Buffer
    actions: Buffer


@dataclass
class Game:
    """A row's game at a decision, while it is out of the machine."""

    actor: int | None
    frame: Frame
    stack: tuple[Frame, ...]
    depth: int
    sealed: tuple[Sealed, ...]
    legal: tuple[Move, ...]
    slots: Sequence[Any]
    question: Question | None
    moves: int


@dataclass
class Row:
    """What outlasts its games."""

    # The characters of the present game's seed.
    seed: list[int]
    chance: Chance
    recall: Recall
    zones: list[list[int]]
    at: list[int]


@dataclass
class Rows:
    alphabet: Alphabet
    numbering: Numbering
    spare: int
    width: int
    # If it is not 0, a row whose game ends starts another, with a seed that is so much higher.
    stride: int
    sheet: Sheet
    rows: list[Row]
    games: list[Game]
    seen: Observation
    # For `compact`.
    mark: int
    limit: int


def open_rows(
    machine: Machine, alphabet: Alphabet, columns: Columns, size: int, stride: int
) -> tuple[Rows, Sheet]:
    layout, numbering = machine.layout, new_numbering(1)
    for feature in columns.features:
        number_of(numbering, feature)
    width = len(columns.features) + columns.spare + alphabet.size
    sheet = Sheet(
        new_buffer(size * width),
        new_buffer(size * alphabet.size),
        new_buffer(size),
        new_buffer(size),
        new_buffer(size * layout.players),
        new_buffer(8 * size * layout.players),
        new_buffer(8 * size * PROGRESS),
        new_buffer(8 * size),
    )
    rows = [_new_row(machine) for _ in range(size)]
    games = [_new_game() for _ in rows]
    seen = new_observation(machine, rows[0].recall, [], [])
    made = Rows(alphabet, numbering, columns.spare, width, stride, sheet, rows, games, seen, 0, 0)
    made.mark = keep()
    return made, sheet


def deal_all(machine: Machine, rows: Rows, seed: Sequence[int]) -> int:
    """Each row's seed is one more than the last row's. Gives the row whose rules failed, if any."""
    for index in range(len(rows.rows)):
        choose_game(machine, rows, index, seed, 0)
    for index in range(len(rows.rows)):
        try:
            deal(machine, rows, index)
        except FAULTS:
            return index
        rows.limit = compact(rows.games, rows.mark, rows.limit)
    return NO_FAILURE


def step_all(machine: Machine, rows: Rows) -> int:
    """Takes the sheet's actions, which its masks must allow. Gives a row as `deal_all` does."""
    for index in range(len(rows.rows)):
        try:
            step(machine, rows, index, whole_at(rows.sheet.actions, index))
        except FAULTS:
            return index
        rows.limit = compact(rows.games, rows.mark, rows.limit)
    return NO_FAILURE


def look(machine: Machine, rows: Rows, seat: int) -> list[int]:
    """For a seat that is not being asked in the first row: a column for each of its features."""
    rows.limit = compact(rows.games, rows.mark, rows.limit)
    _take_out(machine, rows.rows[0], rows.games[0])
    _observe(machine, rows.seen, rows.rows[0].recall, seat)
    _exchange_zones(machine, rows.rows[0])
    return [_column(rows, feature) for feature in rows.seen.features]


def choose_game(machine: Machine, rows: Rows, index: int, seed: Sequence[int], games: int) -> None:
    """Gives the row the seed that it has after so many games."""
    rows.rows[index].seed[:] = seed
    _add(rows.rows[index].seed, index + games * rows.stride)
    put_whole(rows.sheet.progress, index * PROGRESS + GAMES, games)


def deal(machine: Machine, rows: Rows, index: int) -> None:
    _clear_ending(machine, rows.sheet, index)
    _exchange_zones(machine, rows.rows[index])
    rows.games[index] = _new_game()  # `compact` looks only into what was made after the mark
    _start(machine, rows, index)
    if rows.stride:
        _skip_empty_deals(machine, rows, index)
    elif machine.over:
        _note_ending(machine, rows.sheet, index)
    _put_away(machine, rows, index)


def step(machine: Machine, rows: Rows, index: int, action: int) -> None:
    sheet, game = rows.sheet, rows.games[index]
    assert game.question is not None
    _clear_ending(machine, sheet, index)
    _count(sheet, index, STEPS)
    chosen = answer(machine, rows.alphabet, game.question, action)
    put_whole(sheet.progress, index * PROGRESS + CHOSEN, chosen)
    if chosen == NO_MOVE:
        _raise(sheet.observations, (index + 1) * rows.width - rows.alphabet.size + action)
        _show_mask(rows, index, game.question.offered)
        return
    _take_out(machine, rows.rows[index], game)
    mark = keep()
    move = machine.legal[chosen]
    recall_move(machine, rows.rows[index].recall, machine.actor or 0, move)
    make_move(machine, move)
    game.moves += 1
    if machine.over or game.moves == limits.DECISIONS:
        _note_ending(machine, sheet, index)
        if rows.stride:
            _next_game(machine, rows, index)
            _skip_empty_deals(machine, rows, index)
    _put_away(machine, rows, index)
    keep_only(game, mark)


def _add(digits: list[int], amount: int) -> None:
    place = len(digits)
    while amount:
        if not place:
            digits[:], place = [_ZERO, *digits], 1
        place -= 1
        amount += digits[place] - _ZERO
        digits[place], amount = _ZERO + amount % 10, amount // 10


def _count(sheet: Sheet, index: int, what: int) -> None:
    put_whole(
        sheet.progress,
        index * PROGRESS + what,
        whole_at(sheet.progress, index * PROGRESS + what) + 1,
    )


def _new_row(machine: Machine) -> Row:
    zones = [zone[:0] for zone in machine.zones]
    return Row(
        [_ZERO], luck_of([_ZERO], 0)[0], new_recall(machine), zones, list(machine.program.at)
    )


def _new_game() -> Game:
    return Game(None, (), (), 0, (), (), (), None, 0)


def _start(machine: Machine, rows: Rows, index: int) -> None:
    row = rows.rows[index]
    put_whole(rows.sheet.progress, index * PROGRESS + STEPS, 0)
    game = rows.games[index]
    game.question, game.moves, machine.recall = None, 0, row.recall
    forget_all(row.recall)
    reseed(row.chance, row.seed)
    keep()
    start(machine, row.chance)


def _next_game(machine: Machine, rows: Rows, index: int) -> None:
    _add(rows.rows[index].seed, rows.stride)
    _count(rows.sheet, index, GAMES)
    _start(machine, rows, index)


def _skip_empty_deals(machine: Machine, rows: Rows, index: int) -> None:
    for _ in range(_EMPTY_DEALS):
        if not machine.over:
            return
        _next_game(machine, rows, index)
    raise faults.Fault("no-moves", "nobody ever gets to make a move")


@inlined
def _clear_ending(machine: Machine, sheet: Sheet, index: int) -> None:
    if byte_at(sheet.endings, index):
        put_byte(sheet.endings, index, GOES_ON)
        for seat in range(machine.layout.players):
            put_byte(sheet.rewards, index * machine.layout.players + seat, 0)


def _note_ending(machine: Machine, sheet: Sheet, index: int) -> None:
    put_byte(sheet.endings, index, FINISHED if machine.over else CUT_OFF)
    if not machine.over:
        return
    layout, scores = machine.layout, scores_of(machine)
    winners = leaders_of(machine, scores)
    is_drawn = len(winners) == layout.seats and len(layout.sides) > 1 and not layout.wins_by_rule
    for seat in range(layout.players):
        reward = 0 if is_drawn else 1 if seat in winners else -1
        put_byte(sheet.rewards, index * layout.players + seat, reward)
        put_float(sheet.scores, index * layout.players + seat, float(scores[seat]))


def _exchange_zones(machine: Machine, row: Row) -> None:
    for zone, own in zip(machine.zones, row.zones, strict=True):
        exchange(zone, own)


def _take_out(machine: Machine, row: Row, game: Game) -> None:
    _exchange_zones(machine, row)
    machine.at[:] = row.at
    machine.slots[:] = game.slots
    machine.actor, machine.frame, machine.stack = game.actor, game.frame, game.stack
    machine.depth, machine.sealed, machine.legal = game.depth, game.sealed, game.legal
    machine.chance, machine.recall, machine.over = row.chance, row.recall, game.actor is None


def _put_away(machine: Machine, rows: Rows, index: int) -> None:
    """And shows the game to the seat that is to move."""
    game, row = rows.games[index], rows.rows[index]
    if not machine.over:
        game.question = ask(machine, rows.alphabet, row.recall, row.seed, game.moves)
        _show_mask(rows, index, game.question.offered)
        _show_observation(machine, rows, index)
    _exchange_zones(machine, row)
    row.at[:], game.slots = machine.at, machine.slots[:]
    game.actor, game.frame, game.stack = machine.actor, machine.frame, machine.stack
    game.depth, game.sealed, game.legal = machine.depth, machine.sealed, machine.legal


@inlined
def _show_mask(rows: Rows, index: int, offered: Sequence[int]) -> None:
    masks, first = rows.sheet.masks, index * rows.alphabet.size
    clear_bytes(masks, first, rows.alphabet.size)
    for action in offered:
        put_byte(masks, first + action, 1)


def _show_observation(machine: Machine, rows: Rows, index: int) -> None:
    observations, first = rows.sheet.observations, index * rows.width
    put_byte(rows.sheet.seats, index, machine.actor or 0)
    _observe(machine, rows.seen, rows.rows[index].recall, machine.actor or 0)
    clear_bytes(observations, first, rows.width)
    for feature in rows.seen.features:
        _raise(observations, first + _column(rows, feature))


def _observe(machine: Machine, seen: Observation, recall: Recall, seat: int) -> None:
    seen.recall = recall
    observe(machine, seen, seat)
    observe_details(machine, seen)


@inlined
def _column(rows: Rows, feature: int) -> int:
    number = look_up(rows.numbering, feature)
    if number:
        return number - 1
    return len(rows.numbering.keys) - 1 + mixed(mixed(0, feature >> 24), feature) % rows.spare


@inlined
def _raise(buffer: Buffer, index: int) -> None:
    count = byte_at(buffer, index)
    put_byte(buffer, index, count + (count < MOST))


def survey(machine: Machine, rows: Rows) -> Survey:
    """It plays some random games, which spoils the rows."""
    numbering, row, chooser = rows.numbering, rows.rows[0], QuickChance(1)
    counts = [0 for _ in numbering.buckets]
    mark, decisions, work, widest = keep(), 0, 0, 0
    while decisions < _SURVEYED and work < _SURVEY_WORK:
        release(mark)
        _add(row.seed, 1)
        decisions += 1
        try:
            _start(machine, rows, 0)
            while not machine.over and decisions < _SURVEYED and work < _SURVEY_WORK:
                work += limits.WORK - machine.work_left + _A_DECISION
                decisions, actor = decisions + 1, machine.actor or 0
                widest = max(widest, len(machine.legal))
                seat = actor if chooser.below(4) else chooser.below(machine.layout.players)
                _observe(machine, rows.seen, row.recall, seat)
                for feature in rows.seen.features:
                    counts[number_of(numbering, feature)] += 1
                move = machine.legal[chooser.below(len(machine.legal))]
                recall_move(machine, row.recall, actor, move)
                make_move(machine, move)
        except FAULTS:
            work += _SURVEY_WORK // 100
    return Survey(numbering.keys[1:], counts[1 : len(numbering.keys)], widest)


ROWS = Entry(open_rows, Chance, True, (deal_all, step_all, look, survey))
