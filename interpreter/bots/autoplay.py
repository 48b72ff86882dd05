"""Plays a game between bots, and says which loop is at fault when one never ends."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ..engines.failures import PlayError
from ..game import Game
from ..runtime.core import limits
from ..runtime.core.moves import Move
from ..runtime.state import State
from ..shell import command_line
from ..source.base.problems import Problem
from ..source.variants.blame import at_author
from .seats import RANDOM, Bots

_LOOK_AHEAD = 2_000


def play_out(
    game: Game,
    state: State,
    choose: Callable[[State], Move],
    before_move: Callable[[State, Move], None],
    longest: int = limits.DECISIONS,
) -> None:
    """Play to the end. Raises PlayError if the rules fail or the game goes on past the limit."""
    for _ in range(longest):
        if state.over:
            return
        move = choose(state)
        before_move(state, move)
        state.play(move)
    if not state.over:
        raise never_ends(game, state, longest)


def with_command(problem: Problem, arguments: str, seats: Sequence[str], seed: int) -> Problem:
    """The problem, with the command that plays its game again. `arguments` name the rules."""
    command = f"cardrules play {arguments} --seats {command_line(','.join(seats))} --seed {seed}"
    return problem.repeated_by(f"To see it: {command}")


def never_ends(game: Game, state: State, longest: int = limits.DECISIONS) -> PlayError:
    """Blames the innermost loop that play stays in, never leaving it to enter it afresh."""
    program, ahead = state.program, state.unwatched_copy()
    bots = Bots([RANDOM] * state.layout.players, 0)
    loops = [
        loop for frame in (*state.stack, state.frame) for loop in program.frames[frame[0]].loops
    ]
    program.reached.difference_update(loops)
    with suppress(PlayError):
        for _ in range(_LOOK_AHEAD):
            if not ahead.over:
                ahead.play(bots.choose(ahead))
    stuck = [loop for loop in loops if loop not in program.reached]
    place = (stuck[-1] if stuck else game.rules.play_span).place
    message = f"the game is still going after the limit of {longest:,} decisions"
    problem = Problem(
        "never-ends", message, place, "Make sure that play brings this loop to its end."
    )
    problem = problem.repeated_by(f"It happened with seed {state.seed}.")
    error = PlayError([at_author(problem, game.merged)])
    error.seed, error.moves = state.seed, [str(move) for move in state.history]
    return error
