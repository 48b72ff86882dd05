"""The features of one piece: what it is, and what its hints have told."""

from ...runtime.core.machine import Machine
from ...runtime.core.piece_state import is_turned_up
from ...runtime.core.recall import ANY_FACE, FACE_BITS, HINT_CODES
from ...runtime.core.subset import inlined
from .features import (
    ASPECT,
    CONTENTS,
    FACE,
    HIDDEN,
    HINT,
    KNOWN_VALUE,
    OWNER,
    RELATION,
    STATE,
    TERM,
    label,
    size,
)
from .sight import MOST_PIECE_TERMS, Observation, add_variable, amount_of, whose_is, work_out


@inlined
def is_placed(machine: Machine, seen: Observation, piece: int) -> bool:
    """Whether the seat can point at the piece and say what it is."""
    viewers = machine.layout.zones[machine.at[piece]].sees | seen.recall.placed[piece]
    return viewers >> seen.seat & 1 == 1 or is_turned_up(machine, piece)


@inlined
def add_piece(machine: Machine, seen: Observation, topic: int, piece: int) -> None:
    """One that the seat can point at."""
    observable, features = machine.program.observable, seen.features
    face = machine.layout.face_numbers[piece]
    features.append(topic + CONTENTS * ASPECT + FACE + face)
    for number, relation in enumerate(observable.relations[seen.seat]):
        if relation.values[piece] == machine.slots[relation.slot]:
            features.append(topic + (RELATION + number) * ASPECT + FACE + face)
    if seen.piece_terms:
        work_out(machine, seen, face)
        for number in range(len(seen.piece_terms)):
            amount = amount_of(seen, face, number)
            if amount:
                features.append(topic + (TERM + number) * ASPECT + size(amount))
    owner = observable.owners[piece]
    if owner >= 0 and owner != machine.layout.zones[machine.at[piece]].owner:
        features.append(topic + OWNER * ASPECT + label(whose_is(machine, seen, owner)))
    if observable.piece_states:
        _add_piece_states(machine, seen, topic, piece)
    if machine.layout.hinted and not machine.layout.zones[machine.at[piece]].is_open:
        add_hints(machine, seen, topic, piece, True)


def _add_piece_states(machine: Machine, seen: Observation, topic: int, piece: int) -> None:
    for number, state in enumerate(machine.program.observable.piece_states):
        if (
            state.slot == machine.layout.first_face
            or machine.slots[state.slot + piece] != machine.program.slots[state.slot + piece]
        ):
            add_variable(machine, seen, topic + (STATE + number) * ASPECT, state, piece)


def add_hints(machine: Machine, seen: Observation, topic: int, piece: int, is_known: bool) -> None:
    """What everyone can tell from its hints: its values, and how likely each term is to hold."""
    recall, observable = seen.recall, machine.program.observable
    could_be, pointed = recall.could_be[piece], recall.pointed[piece]
    told = pointed % HINT_CODES + HINT_CODES * (
        pointed > 0 and pointed // HINT_CODES == recall.hints
    )
    seen.features.append(topic + HIDDEN * ASPECT + label(2 * told + is_known))
    for number, faces in enumerate(observable.hinted if could_be != ANY_FACE else ()):
        if could_be & faces == could_be:
            seen.features.append(topic + KNOWN_VALUE * ASPECT + label(2 * number + is_known))
    for number in range(len(seen.piece_terms)):
        odds = 0 if could_be == ANY_FACE else _odds(machine, seen, could_be, number)
        holds = 0
        if is_known:
            face = machine.layout.face_numbers[piece]
            holds = 1 + (amount_of(seen, face, number) > 0)
        seen.features.append(
            topic + (HINT + number) * ASPECT + label((told * 8 + odds) * 3 + holds)
        )
        seen.features.append(
            topic + (HINT + MOST_PIECE_TERMS + number) * ASPECT + label(odds * 3 + holds)
        )


def _odds(machine: Machine, seen: Observation, could_be: int, number: int) -> int:
    """That a term is above 0 for such a piece: from 1, which is never, to 6, which is surely."""
    copies, holding = 0, 0
    for face, unseen in enumerate(seen.unseen):
        if unseen and could_be >> face % FACE_BITS & 1:
            work_out(machine, seen, face)
            copies += unseen
            holding += unseen * (amount_of(seen, face, number) > 0)
    return 2 + 4 * holding // copies if holding else 1
