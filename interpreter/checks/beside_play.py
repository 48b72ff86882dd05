"""Works out what play itself never does: the author's strategies, and the final measures."""

from functools import partial

from ..runtime.core.running import rating_of
from ..runtime.core.scores import measured
from ..runtime.state import State
from ..source.base.problems import Problem, RulesError
from ..typed.rules import Strategy

_MOVES_RATED = 12


def faults_beside_play(state: State, strategies: list[Strategy]) -> list[Problem]:
    try:
        if state.actor is None:
            state.look(partial(measured, state))
        elif state.observer:
            moves = state.legal[:: len(state.legal) // _MOVES_RATED + 1]
            for number, strategy in enumerate(strategies):
                for move in () if strategy.is_inherited else moves:
                    state.look(partial(rating_of, state, number, state.actor, move))
    except RulesError as error:
        return error.problems
    return []
