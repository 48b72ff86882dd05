"""Trains a neural network by self-play on `vector_env`, with JAX and Optax.

    pip install optax
    python examples/agents/learn_with_jax.py [GAME]

The method is REINFORCE: each action is made more likely if its seat went on to win, and less likely
if it lost. One network plays every seat.
"""

import sys
from collections.abc import Callable

import jax
import jax.numpy as jnp
import numpy as np
import optax

from interpreter.pettingzoo import vector_env

ROWS, STEPS, UPDATES, HIDDEN = 256, 32, 200, 64
Weights = dict[str, jax.Array]
tables = vector_env(sys.argv[1] if sys.argv[1:] else "liars-dice", size=ROWS)
optimiser, rng = optax.adam(0.003), np.random.default_rng(1)


def log_odds(weights: Weights, observations: jax.Array, masks: jax.Array) -> jax.Array:
    hidden = jax.nn.relu(observations.astype(jnp.float32) @ weights["inputs"])
    return jax.nn.log_softmax(jnp.where(masks, hidden @ weights["outputs"], -1e9))


def loss(
    weights: Weights, observations: jax.Array, masks: jax.Array, *played: jax.Array
) -> jax.Array:
    actions, results = played
    chosen = jnp.take_along_axis(log_odds(weights, observations, masks), actions[..., None], -1)
    return -jnp.mean(chosen[..., 0] * results)


quick_log_odds: Callable[..., jax.Array] = jax.jit(log_odds)
gradient = jax.jit(jax.grad(loss))


def drawn(log_odds: np.ndarray) -> np.ndarray:
    """An action for each row, each as often as its odds say."""
    return np.argmax(log_odds + rng.gumbel(size=log_odds.shape), axis=1)


def train(weights: Weights) -> Weights:
    memory, now = optimiser.init(weights), tables.reset(seed=1)
    for _ in range(UPDATES):
        steps, actions = [now], []
        for _ in range(STEPS):
            actions.append(drawn(np.asarray(quick_log_odds(weights, now.observations, now.masks))))
            steps.append(now := tables.step(actions[-1]))
        # An action's result is its seat's reward when its game ends, or 0 if that is yet to come.
        results, final = np.zeros((STEPS, ROWS)), np.zeros((ROWS, tables.players))
        for step in reversed(range(STEPS)):
            after = steps[step + 1]
            final[after.over] = after.rewards[after.over]
            results[step] = final[np.arange(ROWS), steps[step].seats]
        observations, masks, *_ = map(np.stack, zip(*steps[:-1], strict=True))
        change = gradient(weights, observations, masks, np.stack(actions), results - results.mean())
        change, memory = optimiser.update(change, memory)
        weights = optax.apply_updates(weights, change)
    return weights


def wins_against_random(weights: Weights) -> float:
    """The network has another seat in each row."""
    own_seats, rewards = np.arange(ROWS) % tables.players, list[float]()
    now = tables.reset(seed=10**9)
    while len(rewards) < 5_000:
        own, at_random = quick_log_odds(weights, now.observations, now.masks), -1e9 * ~now.masks
        now = tables.step(drawn(np.where((now.seats == own_seats)[:, None], own, at_random)))
        rewards += list(now.rewards[np.arange(ROWS), own_seats][now.over])
    return float(np.mean(np.array(rewards) > 0))


if __name__ == "__main__":
    first = {
        "inputs": jnp.array(rng.normal(0, 0.1, (tables.observation_size, HIDDEN))),
        "outputs": jnp.zeros((HIDDEN, len(tables.action_names))),
    }
    before, after = wins_against_random(first), wins_against_random(train(first))
    print(
        f"Against random play it wins {before:.0%} of games at first, and {after:.0%} in the end."
    )
