"""What a learned player is shown, for tests of its secrecy."""

from random import Random

from interpreter import Turn
from interpreter.bots.learning.hindsight import Hindsight
from interpreter.bots.observation.details import observe_details
from interpreter.bots.observation.game import observe
from interpreter.bots.observation.moves import observe_move, take_advice
from interpreter.bots.observation.sight import MOST_PIECE_TERMS, new_observation
from interpreter.runtime.core.recall import ANY_FACE, FACE_BITS
from interpreter.runtime.core.running import position_of


def observed(state, recall=None, with_details=False):
    """By the seat that is to move: the game's features, and those of each move."""
    state.watch()
    machine, kinds = state.unwatched_copy(), state.program.observable.terms
    terms, of_pieces = ([n for n, kind in enumerate(kinds) if kind == k] for k in (False, True))
    seen = new_observation(machine, recall or state.recall, terms, of_pieces[:MOST_PIECE_TERMS])
    observe(machine, seen, state.actor)
    if with_details:
        observe_details(machine, seen)
    features, moves = seen.features[:], []
    machine.legal, before = state.legal, position_of(machine)
    take_advice(machine, seen, list(range(len(state.legal[:200]))))
    for number, move in enumerate(state.legal[:200]):
        observe_move(machine, seen, move, number, before)
        assert position_of(machine) == before
        moves.append(sorted(seen.features))
    return features, sorted(moves)


def given_to_expert(state):
    """Besides the deals."""
    hindsight = Hindsight(state, Turn(state, Random(0)).seat)
    return repr((hindsight.now(), hindsight.pasts()))


def check_recall(state):
    """It may hold less than the observer says that each seat knows, but never more."""
    knowledge, layout, recall = state.watch().knowledge, state.layout, state.recall
    faces = layout.face_numbers
    for piece, zone in enumerate(state.at):
        assert not recall.placed[piece] & ~knowledge.known[piece]
        if recall.could_be[piece] != ANY_FACE:
            assert all(
                recall.could_be[piece] >> faces[p] % FACE_BITS & 1
                for p in knowledge.could_be[piece]
            )
        for seat in range(layout.players):
            if recall.known[piece] >> seat & 1:
                alike = [p for p in state.zones[zone] if faces[p] == faces[piece]]
                sure = [
                    p
                    for p in alike
                    if knowledge.known[p] >> seat & 1 or knowledge.maybe[seat][p] == 1 << zone
                ]
                assert len(sure) >= sum(recall.known[p] >> seat & 1 for p in alike)
    observer = state.watch()
    for seat in range(layout.players):
        for variable in state.program.observable.variables[seat]:
            info = layout.variable_at.get(variable.slot)
            assert not info or observer.variables.audience(info) >> seat & 1, info.name
