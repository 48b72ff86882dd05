"""The AEC environment."""

from contextlib import suppress
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from ..game import Game, unpack_game
from ..runtime.core import faults
from ..runtime.state import State
from .batch import Batch, encoding_of
from .rows import CHOSEN, FINISHED, GOES_ON, MOST
from .spelling import NO_MOVE

_COMPILED = ("_batch", "_shown")


class Environment(AECEnv):  # type: ignore[misc]
    """One step is one part of a move, so an agent may have several steps in a row."""

    def __init__(self, game: Game, players: int | None, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": game.name, "render_modes": ["ansi"], "is_parallelizable": False}
        if render_mode not in (None, "ansi"):
            raise ValueError("render_mode must be None or 'ansi'")
        self.render_mode = render_mode
        self._players = game.count_players(players)
        self._use(game)
        encoding = encoding_of(game, self._players)
        self.action_names = encoding.action_names[:]
        self.possible_agents = [f"player_{seat}" for seat in range(self._players)]
        self.action_spaces = {
            a: spaces.Discrete(len(self.action_names)) for a in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, MOST, (encoding.width,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seeds = Random()
        # The episode's seed, once there is one, and its actions: enough to play it again.
        self._seed: int | None = None
        self._steps: list[int] = []

    def _use(self, game: Game) -> None:
        self._game, self._batch = game, Batch(game, self._players, 1, 0)

    def __getstate__(self) -> dict[str, Any]:
        """Compiled rules do not pickle, so they are made again and the episode is replayed."""
        kept = {name: value for name, value in vars(self).items() if name not in _COMPILED}
        return kept | {"_game": self._game.packed()}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        self.__dict__.update(kept)
        self._use(game := unpack_game(kept["_game"]))
        if kept["_seed"] is not None:
            self._start(kept["_seed"])
            for action in kept["_steps"]:
                self.step(action)
        self.__dict__.update(kept, _game=game)

    def _check_started(self) -> None:
        if self._seed is None:
            raise ResetNeeded("call reset() first, to deal a game")

    def last(self, observe: bool = True) -> Any:
        self._check_started()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._check_started()
        return super().agent_iter(max_iter)

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(int(seed))
        self._start(int(seed))

    def _start(self, seed: int) -> None:
        self._seed = None
        self._batch.deal(seed)
        self._seed, self._steps = seed, []
        # The moves that the steps have made. `render` plays them again, as far as it has not yet.
        self._moves: list[int] = []
        self._shown: State | None = None
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._next_decision()

    def _next_decision(self) -> None:
        batch = self._batch
        if (ending := batch.sheet.endings[0]) == GOES_ON:
            self.agent_selection = self.agents[batch.sheet.seats[0]]
        elif ending == FINISHED:
            results = zip(
                self.agents, batch.rewards[0].tolist(), batch.scores[0].tolist(), strict=True
            )
            for agent, reward, score in results:
                self.rewards[agent], self.terminations[agent] = float(reward), True
                self.infos[agent] = {"score": int(score) if score.is_integer() else score}
            self._accumulate_rewards()
        else:
            self.truncations = dict.fromkeys(self.agents, True)

    def observe(self, agent: str) -> dict[str, Any]:
        self._check_started()
        batch, seat = self._batch, self.possible_agents.index(agent)
        if seat == batch.sheet.seats[0] and batch.sheet.endings[0] == GOES_ON:
            counts, mask = batch.observations[0], batch.masks[0].astype(np.int8)
        else:
            columns = np.array(batch.look(seat))
            counts = np.bincount(columns, minlength=batch.observations.size).clip(0, MOST)
            mask = np.zeros(len(self.action_names), np.int8)
        return {"observation": counts.astype(np.float32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        self._check_started()
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        batch, number = self._batch, -1
        with suppress(TypeError, ValueError):
            number = -1 if action is None else int(action)
        if not (
            0 <= number < len(self.action_names) and batch.sheet.masks[number] and number == action
        ):
            raise faults.IllegalMove(f"action {action!r} is not in the action mask")
        seed, self._seed, batch.actions[0] = self._seed, None, number  # for good, if it fails
        batch.step()
        self._seed = seed
        self._steps.append(number)
        if (move := int(batch.progress[0, CHOSEN])) != NO_MOVE:
            self._moves.append(move)
        self._next_decision()

    def render(self) -> str | None:
        """The log, as a spectator sees it."""
        self._check_started()
        if not self.render_mode:
            return None
        state = self._shown = self._shown or self._game.start(self._players, self._seed)
        for move in self._moves[len(state.history) :]:
            state.play(state.legal[move])
        return "\n".join(state.view(None)["log"])

    def close(self) -> None:
        """There is nothing to release."""
