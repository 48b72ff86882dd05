"""Notes what happens in each game of a batch. Both engines run this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..bots.learning.network import Model
from ..bots.learning.numbering import Numbering, new_numbering, number_of
from ..bots.random_games import Seating, new_seating, random_move, seated_choice, start_game
from ..runtime.core.chance import Chance
from ..runtime.core.keys import digested
from ..runtime.core.layout import SEAT_CODES
from ..runtime.core.machine import Machine
from ..runtime.core.moves import Move
from ..runtime.core.numbers import Number
from ..runtime.core.running import make_move
from ..runtime.core.scores import best_of, lead_of, leaders_of, measured, points_by_seat, scores_of
from ..runtime.core.subset import FAULTS, Entry, inlined, keep

# Scoring after every move is slow, so the lead is followed only in a run's first games.
LEAD_GAMES = 1_000
# A win, in so many parts that any number of seats can share it.
WIN = math.lcm(*range(1, 21))
# Once there are many more different endings than this, few games are looked for among them.
_FEW_ENDINGS = 500


@dataclass
class Uses:
    """Of an action or a card: as in Usage, but with wins in parts."""

    times: int
    games: int
    users: int
    wins: int
    side_wins: int
    # The seats that have used it in the game that is being counted, as a mask.
    seats: int


@dataclass
class Ledger:
    """A column for each thing that is measured, with an item for each finished game."""

    numbers: list[int]
    decisions: list[int]
    mean_choices: list[float]
    starters: list[int]
    # As masks of seats.
    winners: list[int]
    # An item for each seat of each game; and one for each source, of all seats together.
    scores: list[float]
    points: list[float]
    # For each source, whether any seat has points from it. In a zero-sum game they add up to 0.
    scored: list[bool]
    # For each of the author's measures, its value and whether it has one.
    measures: list[float]
    has_measures: list[bool]
    # The zone of each followed piece.
    places: list[int]
    # Only for those of the first games. Halfway, a seat of the side with the sole lead, or -1.
    lead_changes: list[int]
    halfway_leaders: list[int]
    # By how many points that side's lead grew from then on.
    lead_growths: list[float]
    # How many later games had the same figures, and so have no item of their own.
    repeats: list[int]
    uses: list[Uses]
    failed: list[int]


@dataclass
class Names:
    """For each form of move and each piece, its place among the ledger's uses."""

    of_forms: Sequence[int]
    of_pieces: Sequence[int]
    # For each form's picks of pieces: where it stands in a move, whether it is of several, and how
    # much further on its own counts are, if it has any.
    of_picks: Sequence[Sequence[tuple[int, bool, int]]]
    count: int
    # The pieces whose last place is noted.
    followed: Sequence[int]
    # Whether games with the same figures may share an item. Short games then add up far sooner.
    shares_items: bool


@dataclass
class Endings:
    """The figures that games have ended with, each as a digest of 60 bits, and their items."""

    digests: Numbering
    items: list[int]


@dataclass
class Notes:
    """Of the game under way."""

    number: int
    decisions: int
    choices: int
    first_actor: int
    # The first seat of the side that last had the sole lead, or -1.
    leader: int
    lead_changes: int
    # The same at each decision, but -1 wherever the lead is shared; and the size of that lead.
    leaders: list[int]
    leads: list[float]
    # Each use of a name, times SEAT_CODES, plus the seat.
    uses: list[int]


def new_ledger(names: Names) -> Ledger:
    uses = [Uses(0, 0, 0, 0, 0, 0) for _ in range(names.count)]
    return Ledger([], [], [], [], [], [], [], [], [], [], [], [], [], [], [], uses, [])


def new_notes(number: int, leaders: list[int], leads: list[float], uses: list[int]) -> Notes:
    leaders.clear()
    leads.clear()
    uses.clear()
    return Notes(number, 0, 0, 0, -1, 0, leaders, leads, uses)


@inlined
def note_move(machine: Machine, notes: Notes, names: Names, move: Move) -> None:
    """Before it is made."""
    assert machine.actor is not None
    seat: int = machine.actor
    if not notes.decisions:
        notes.first_actor = seat
    notes.decisions += 1
    notes.choices += len(machine.legal)
    if notes.number < LEAD_GAMES:
        _follow_lead(machine, notes, scores_of(machine))
    uses, form = notes.uses, move.form.number
    uses.append(names.of_forms[form] * SEAT_CODES + seat)
    for place, several, offset in names.of_picks[form]:
        if several:
            for piece in move[place]:
                _note_piece(uses, names, piece, seat, offset)
        else:
            _note_piece(uses, names, move[place], seat, offset)


@inlined
def _note_piece(uses: list[int], names: Names, piece: int | None, seat: int, offset: int) -> None:
    if piece is not None:
        use = names.of_pieces[piece] * SEAT_CODES + seat
        uses.append(use)
        if offset:
            uses.append(use + offset * SEAT_CODES)


def _follow_lead(machine: Machine, notes: Notes, scores: list[Number]) -> None:
    best = best_of(machine, scores)
    level = [seat for seat, score in enumerate(scores) if score == best]
    is_sole = len(level) == len(machine.layout.teams[level[0]])
    notes.leaders.append(level[0] if is_sole else -1)
    notes.leads.append(lead_of(machine, scores, level[0]))
    if is_sole:
        notes.lead_changes += notes.leader >= 0 and notes.leader != level[0]
        notes.leader = level[0]


def note_end(
    machine: Machine, notes: Notes, names: Names, ledger: Ledger, endings: Endings | None
) -> None:
    """The ledger is left as it was if the scoring fails."""
    points, scores = points_by_seat(machine), scores_of(machine)
    winners, measures = leaders_of(machine, scores), measured(machine)
    starter = notes.first_actor if machine.opener is None else machine.opener
    mask = sum([1 << seat for seat in winners])
    _count_uses(machine, notes, ledger.uses, winners)
    if endings is not None and notes.number >= LEAD_GAMES:
        digest = _digest(notes.decisions * SEAT_CODES + starter, (notes.choices, mask))
        for own in points:
            digest = _digest(digest, own)
        if _is_a_repeat(endings, ledger, digest):
            return
    if notes.number < LEAD_GAMES:
        _follow_lead(machine, notes, scores)
        ledger.lead_changes.append(notes.lead_changes)
        leader, lead = notes.leaders[notes.decisions // 2], notes.leads[notes.decisions // 2]
        ledger.halfway_leaders.append(leader)
        ledger.lead_growths.append(lead_of(machine, scores, max(leader, 0)) - lead)
    ledger.numbers.append(notes.number)
    ledger.repeats.append(0)
    ledger.decisions.append(notes.decisions)
    ledger.mean_choices.append(notes.choices / max(notes.decisions, 1))
    ledger.starters.append(starter)
    ledger.winners.append(mask)
    for score in scores:
        ledger.scores.append(float(score))
    for source in range(len(machine.layout.sources)):
        ledger.points.append(float(sum([own[source] for own in points])))
        ledger.scored.append(any(own[source] != 0 for own in points))
    for index in range(0, len(measures), 2):
        ledger.measures.append(float(measures[index]))
        ledger.has_measures.append(measures[index + 1] != 0)
    for piece in names.followed:
        ledger.places.append(machine.at[piece])


@inlined
def _digest(digest: int, numbers: Sequence[Number]) -> int:
    """Once it has met a fraction, it stays below 0."""
    for number in numbers:
        if type(number) is not int or digest < 0:
            return -1
        whole: int = number
        digest = digested(digest, whole)
    return digest


def _is_a_repeat(endings: Endings, ledger: Ledger, digest: int) -> bool:
    """If so it is counted. If not, the ledger's next item must be this game's."""
    number = number_of(endings.digests, digest) if digest >= 0 else 0
    if number == len(endings.items):
        endings.items.append(len(ledger.numbers))
    elif number:
        ledger.repeats[endings.items[number]] += 1
        return True
    return False


def _count_uses(machine: Machine, notes: Notes, all_uses: list[Uses], winners: list[int]) -> None:
    share = WIN if machine.layout.wins_by_rule else WIN // len(winners)
    shares = [share * (seat in winners) for seat in range(machine.layout.seats)]
    side_shares = [min(sum([shares[seat] for seat in team]), WIN) for team in machine.layout.teams]
    for use in notes.uses:
        uses, seat = all_uses[use // SEAT_CODES], use % SEAT_CODES
        is_new = 1 - (uses.seats >> seat & 1)  # natively, a branch here would often be misjudged
        uses.times += 1
        uses.games += not uses.seats
        uses.seats |= 1 << seat
        uses.users += is_new
        uses.wins += is_new * shares[seat]
        uses.side_wins += is_new * side_shares[seat]
    for use in notes.uses:
        all_uses[use // SEAT_CODES].seats = 0


def play_random_games(
    machine: Machine, names: Names, run: Sequence[int], first: int, stop: int
) -> Ledger:
    return _play_games(machine, names, run, first, stop, None)


def play_learned_games(
    machine: Machine,
    names: Names,
    run: Sequence[int],
    first: int,
    stop: int,
    models: list[Model],
    learners: list[int],
    longest: int,
) -> Ledger:
    seating = new_seating(machine, models, learners, longest)
    return _play_games(machine, names, run, first, stop, seating)


def _play_games(
    machine: Machine,
    names: Names,
    run: Sequence[int],
    first: int,
    stop: int,
    seating: Seating | None,
) -> Ledger:
    ledger = new_ledger(names)
    endings = Endings(new_numbering(1), [0])
    leaders: list[int] = []
    leads: list[float] = []
    uses: list[int] = []
    mark = keep()
    for number in range(first, stop):
        try:
            draws = start_game(machine, run, number, mark)
            notes = new_notes(number, leaders, leads, uses)
            keep()
            while not machine.over:
                if machine.recall:
                    assert seating is not None
                    index = seated_choice(machine, seating, draws, number, notes.decisions)
                    move = machine.legal[index]
                else:
                    move = random_move(machine, draws, notes.decisions)
                note_move(machine, notes, names, move)
                make_move(machine, move)
            is_worth_it = len(endings.items) < _FEW_ENDINGS + (number - first) // 8
            shares = names.shares_items and is_worth_it
            note_end(machine, notes, names, ledger, endings if shares else None)
        except FAULTS:
            ledger.failed.append(number)
    return ledger


RANDOM_GAMES = Entry(play_random_games, Chance)
LEARNED_GAMES = Entry(play_learned_games, Chance, recalls=True)
