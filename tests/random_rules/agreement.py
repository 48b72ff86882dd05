"""Checks that the engine plays a rule file as the evaluator does."""

import pickle
from random import Random

from interpreter import PlayError, State
from interpreter.runtime.core.chance import Chance

from .evaluator import Evaluator, frozen
from .functions import Failure

MOST_DECISIONS = 40


class Enough(Exception):
    pass


def attempt(work):
    try:
        return work()
    except (PlayError, Failure):
        return "fails"


def assert_same_table(state, evaluator):
    assert state.zones == evaluator.zones
    variables = {(v.name, owner): value for (v, owner), value in evaluator.variables.items() if v}
    for own in (*state.layout.piece_states, *state.layout.zone_states):
        theirs = [frozen(value) for (name, _), value in variables.items() if name == own.name]
        assert (own.name, state.slots[own.first : own.first + len(theirs)]) == (own.name, theirs)
    for info in state.layout.variables:
        ours, theirs = state.slots[info.slot], frozen(variables[info.name, info.owner])
        assert (info.name, ours, type(ours)) == (info.name, theirs, type(theirs))
    assert attempt(lambda: state.scores) == attempt(
        lambda: [float(evaluator.score(n)) for n in evaluator.seats]
    )


def check_agreement(game, seed):
    """With optimisation on and off, watched and not. Gives how the game ended, and its length."""
    players, rng, made = game.player_counts[0], Random(seed), []
    programs = game.program(players), game.compile(players, optimise=False).program
    states = [
        attempt(lambda p=p, watched=watched: State(p, seed, Chance(seed), p.layout.names, watched))
        for p in programs
        for watched in (False, True)
    ]

    def moved(state, index):
        """Plays on in a copy, after sending the original another way."""
        twin = state.copy()
        attempt(lambda: state.play(state.legal[-1]))
        return attempt(lambda: twin.play(twin.legal[index]) or twin)

    def decide(seat, moves):
        for state in states:
            assert state != "fails"
            assert (state.actor, list(state.legal)) == (seat, moves)
            assert_same_table(state, evaluator)
        viewer = len(made) % players
        assert attempt(lambda: states[1].view(viewer)) == attempt(lambda: states[3].view(viewer))
        if len(made) == MOST_DECISIONS:
            raise Enough
        made.append(rng.randrange(len(moves)))
        states[:] = [moved(state, made[-1]) for state in states]
        return made[-1]

    evaluator = Evaluator(game, players, Chance(seed), decide)
    try:
        evaluator.play()
    except Enough:
        return "cut short", len(made)
    except Failure:
        assert states == ["fails"] * len(states)
        return "failed", len(made)
    for state in states:
        assert state != "fails"
        assert state.over
        assert_same_table(state, evaluator)
        assert attempt(lambda state=state: state.winners) == attempt(evaluator.winners)
    # One that nobody watched is replayed for its first view, also after it has been pickled.
    replayed = pickle.loads(pickle.dumps(states[0])) if seed % 10 == 0 else states[0]
    assert attempt(lambda: replayed.view(0)) == attempt(lambda: states[1].view(0))
    return "finished", len(made)
