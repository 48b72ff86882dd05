"""The environments for agents, beside their peers on one core: python -m benchmarks.agents"""

import os
import statistics
from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np
import pyspiel
from open_spiel.python import rl_environment

from .peers import BY_TITLE, SHARED, race
from .ways import env_stepper, once, repeated, vector_timer

SIZE = 1024


def rl_stepper(name: str) -> Callable[[], int]:
    table, rng = rl_environment.Environment(pyspiel.load_game(name)), Random(1)
    now = table.reset()

    def step() -> int:
        nonlocal now
        if now.last():
            now = table.reset()
            return 0
        legal = now.observations["legal_actions"][now.observations["current_player"]]
        now = table.step([rng.choice(legal)])
        return 1

    return step


def pgx_timer() -> Callable[[], float]:
    """Finished games start again, and choosing the actions is left out, as it is for ours."""
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    leduc, key = pgx.make("leduc_holdem"), jax.random.key(1)
    step, act = jax.jit(jax.vmap(auto_reset(leduc.step, leduc.init))), jax.jit(act_randomly)
    state = jax.jit(jax.vmap(leduc.init))(jax.random.split(key, SIZE))

    def time_one() -> float:
        nonlocal state, key
        key, own = jax.random.split(key)
        given = jax.block_until_ready(
            (act(own, state.legal_action_mask), jax.random.split(own, SIZE))
        )

        def work() -> None:
            nonlocal state
            state = jax.block_until_ready(step(state, *given))

        return once(work) / SIZE

    time_one()
    return lambda: float(np.mean([time_one() for _ in range(50)]))


def main() -> None:
    if hasattr(os, "sched_setaffinity"):  # JAX would use every core
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    print(f"Steps a second, and OpenSpiel's: of env, and then of vector_env with {SIZE} rows")
    ratios = []
    for shared in SHARED:
        kind = pyspiel.load_game(shared.peer).get_type()
        if not (kind.provides_observation_tensor or kind.provides_information_state_tensor):
            continue
        game, peer = shared.load(), partial(repeated, rl_stepper(shared.peer))
        one = race(partial(repeated, env_stepper(game, shared.players)), peer, 7)
        many = race(vector_timer(game, shared.players, SIZE), peer, 7)
        ratios.append(many.ratio)
        print(f"{shared.title:13}{one}{many}")
    print(f"vector_env in the median game: {statistics.median(ratios):.1f}×")
    leduc = vector_timer(BY_TITLE["Leduc poker"].load(), 2, SIZE)
    print(f"Leduc poker, beside pgx: {race(leduc, pgx_timer())}")


if __name__ == "__main__":
    main()
