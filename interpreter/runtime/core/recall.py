"""What seats remember of a game, kept cheaply enough for millions of games. Both engines run this.

An observer knows exactly what each seat may know, but only Python can run one. A Recall keeps a
part of that: wherever it would take more than a glance to be sure, it forgets.
"""

from collections.abc import Sequence

from .keys import key_of_value, mixed
from .machine import Machine, Recall
from .moves import Move
from .piece_state import is_turned_up
from .subset import inlined

# A set of faces is a bit mask, in which faces that are so far apart share a bit.
FACE_BITS = 60
ANY_FACE = (1 << FACE_BITS) - 1
# The history has room for so many events, of so many numbers each. The oldest may be spoilt.
KEPT, EVENT = 16, 3
# An event's last number, if that is not the seat that a move picked.
NOBODY, A_PIECE = -1, -2
# `pointed` holds how many hints a piece has fitted, plus the latest one's number times this.
HINT_CODES = 4
NOT_SHOWN = -1


def new_recall(machine: Machine) -> Recall:
    pieces = len(machine.layout.pieces)
    is_tracked = [False] * len(machine.layout.zones)
    return Recall(
        [0] * pieces,
        [0] * pieces,
        [ANY_FACE] * pieces,
        [0] * pieces,
        0,
        is_tracked,
        [0] * (KEPT * EVENT),
        0,
        0,
        [NOT_SHOWN] * (len(machine.layout.hidden_values) * machine.layout.seats),
    )


def copy_of(recall: Recall) -> Recall:
    return Recall(
        recall.known[:],
        recall.placed[:],
        recall.could_be[:],
        recall.pointed[:],
        recall.hints,
        recall.is_tracked[:],
        recall.history[:],
        recall.events,
        recall.missed,
        recall.shown[:],
    )


def forget_all(recall: Recall) -> None:
    """Makes it as it is at the start of a game."""
    for piece in range(len(recall.known)):
        recall.known[piece], recall.placed[piece] = 0, 0
        recall.could_be[piece], recall.pointed[piece] = ANY_FACE, 0
    for zone in range(len(recall.is_tracked)):
        recall.is_tracked[zone] = False
    for index in range(len(recall.shown)):
        recall.shown[index] = NOT_SHOWN
    recall.hints, recall.events, recall.missed = 0, 0, 0


@inlined
def _watchers(machine: Machine, piece: int, target: int, openly: bool) -> int:
    """Those who see which piece it is that moves."""
    zones = machine.layout.zones
    if openly or is_turned_up(machine, piece):
        return machine.layout.everyone
    return zones[machine.at[piece]].sees | zones[target].sees


def recall_moving(
    machine: Machine, recall: Recall, pieces: Sequence[int], target: int, openly: bool
) -> None:
    """Before the pieces move."""
    layout = machine.layout
    for piece in pieces:
        if recall.is_tracked[machine.at[piece]]:
            _leave(machine, recall, piece, _watchers(machine, piece, target, openly))
    for piece in pieces:
        watchers = _watchers(machine, piece, target, openly)
        recall.known[piece], recall.placed[piece] = watchers ^ layout.zones[target].sees, 0
        recall.could_be[piece], recall.pointed[piece] = ANY_FACE, 0
        recall.missed |= layout.everyone ^ watchers
        recall.is_tracked[target] |= recall.known[piece] != 0
        owner = layout.zones[machine.at[piece]].owner
        if len(pieces) == 1 and watchers == layout.everyone and owner is not None:
            _add_event(recall, owner, layout.twins[piece], A_PIECE)


def _leave(machine: Machine, recall: Recall, piece: int, watchers: int) -> None:
    """Whoever does not see the piece go can no longer say what is left."""
    zone, twins = machine.at[piece], machine.layout.twins
    known, placed, is_hinted, is_grid = 0, 0, False, _is_grid(machine, zone)
    for other in machine.zones[zone]:
        # Of two identical pieces, nobody can tell whether the one that they knew of has gone.
        sure = 0 if twins[other] == twins[piece] else watchers
        recall.known[other] &= sure | recall.placed[other] if is_grid else sure
        known |= recall.known[other]
        placed |= recall.placed[other]
        is_hinted = is_hinted or recall.could_be[other] != ANY_FACE
    if not (placed or is_hinted):
        recall.is_tracked[zone] = known != 0
    elif not is_grid and (
        watchers != machine.layout.everyone or machine.program.observable.is_sifted[zone]
    ):
        recall_mixing(machine, recall, zone)


def _is_grid(machine: Machine, zone: int) -> bool:
    """There, everyone sees from which place a piece is taken."""
    return machine.program.observable.zones[0][zone].is_grid


def recall_swapping(machine: Machine, recall: Recall, one: int, other: int) -> None:
    """Before the two pieces change places."""
    recall.missed = machine.layout.everyone
    for piece, target in ((one, machine.at[other]), (other, machine.at[one])):
        if not _is_grid(machine, target):
            recall_mixing(machine, recall, target)
        recall_moving(machine, recall, (piece,), target, False)
    # As the second piece left, its zone was looked through without the first one in it.
    recall.is_tracked[machine.at[other]] |= recall.known[one] != 0


def recall_passing(
    machine: Machine, recall: Recall, sources: Sequence[int], targets: Sequence[int]
) -> None:
    """Before the contents of these zones change places."""
    for source, target in zip(sources, targets, strict=True):
        recall_moving(machine, recall, machine.zones[source], target, False)
    for target in targets:
        recall.is_tracked[target] = True


def recall_mixing(machine: Machine, recall: Recall, zone: int) -> None:
    """The zone keeps its pieces, but nobody can say any longer which lies where."""
    recall.missed = machine.layout.everyone
    if recall.is_tracked[zone]:
        for piece in machine.zones[zone]:
            recall.placed[piece], recall.could_be[piece], recall.pointed[piece] = 0, ANY_FACE, 0


def recall_showing(machine: Machine, recall: Recall, pieces: Sequence[int], audience: int) -> None:
    layout = machine.layout
    for piece in pieces if layout.later_twins else ():
        for other in machine.zones[machine.at[piece]]:
            if layout.twins[other] == layout.twins[piece]:  # it may be the one that was known
                recall.known[other] &= layout.everyone ^ audience | recall.placed[other]
    for piece in pieces:
        zone = machine.at[piece]
        if audience | layout.zones[zone].sees != layout.zones[zone].sees:
            recall.is_tracked[zone] = True
            recall.known[piece] |= audience
            recall.placed[piece] |= 0 if layout.is_hand[zone] else audience


def recall_variable(machine: Machine, recall: Recall, slot: int, audience: int) -> None:
    seats = machine.layout.seats
    for number, (own, depth) in enumerate(machine.layout.hidden_values):
        for seat in range(seats):
            if own == slot and audience >> seat & 1:
                key = key_of_value(machine, machine.slots[slot], depth, False)
                recall.shown[number * seats + seat] = key


def recall_hint(
    machine: Machine, recall: Recall, pieces: Sequence[int], fitting: Sequence[int]
) -> None:
    faces = machine.layout.face_numbers
    fits = [False] * len(faces)
    for piece in fitting:
        fits[piece] = True
    yes, no = 0, 0
    for piece, face in enumerate(faces):
        yes |= fits[piece] << face % FACE_BITS
        no |= (not fits[piece]) << face % FACE_BITS
    recall.hints += 1
    for piece in pieces:
        recall.is_tracked[machine.at[piece]] = True
        recall.could_be[piece] &= yes if fits[piece] else no
        if fits[piece]:
            times = min(recall.pointed[piece] % HINT_CODES + 1, HINT_CODES - 1)
            recall.pointed[piece] = recall.hints * HINT_CODES + times


def recall_move(machine: Machine, recall: Recall, seat: int, move: Move) -> None:
    """Before it is made. All hear its action, and the picks that are not pieces or secret."""
    recall.missed = 0
    if move.form.is_pass:
        return
    key, picked = mixed(1, move.form.number), NOBODY
    for place, depth, is_piece in move.form.pick_outlines:
        if place == move.form.player_pick and not move.form.secret:
            picked = NOBODY if move[place] is None else move[place]
        elif not (is_piece or move.form.secret):
            key = mixed(key, key_of_value(machine, move[place], depth, False))
    _add_event(recall, seat, key, picked)


def recall_sealing(recall: Recall) -> None:
    """The latest move was chosen together with others, so nobody has heard it after all."""
    recall.events -= 1
    _add_event(recall, 0, 0, 0)
    recall.events -= 1


def _add_event(recall: Recall, seat: int, key: int, picked: int) -> None:
    start = recall.events % KEPT * EVENT
    recall.history[start], recall.history[start + 1], recall.history[start + 2] = seat, key, picked
    recall.events += 1
