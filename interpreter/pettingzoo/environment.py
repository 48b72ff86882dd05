"""The AEC environment."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..game import Game
from ..runtime import faults
from ..runtime.chance import Chance
from ..runtime.parts import MoveBuilder, Part
from .actions import Actions
from .observations import BOUND, Observations


class Environment(AECEnv):  # type: ignore[misc]
    """One step is one part of a move, so an agent may have several steps in a row."""

    def __init__(self, game: Game, players: int | None, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": game.name, "render_modes": ["ansi"], "is_parallelizable": False}
        if render_mode not in (None, "ansi"):
            raise ValueError("render_mode must be None or 'ansi'")
        self.render_mode = render_mode
        self._game, self._players = game, game.count_players(players)
        layout = game.program(players).layout
        self._actions = Actions(game.rules, layout)
        self.action_names = self._actions.names
        self._observations = Observations(layout, len(self.action_names))
        self.possible_agents = [f"player_{seat}" for seat in range(self._players)]
        self.action_spaces = {
            a: spaces.Discrete(len(self.action_names)) for a in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (len(self._observations),), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seeds = Random()

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            self._seeds.seed(int(seed))
        self._state = self._game.start_watched(self._players, int(seed), Chance(int(seed)))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._next_decision()

    def _next_decision(self) -> None:
        state = self._state
        self._taken: list[int] = []
        # The actions still needed for each part that can come next.
        self._open: list[tuple[tuple[int, ...], Part]] = []
        if state.actor is None:
            winners = state.winners
            drawn = len(winners) == state.layout.seats and len(set(state.layout.teams)) > 1
            for seat, agent in enumerate(self.agents):
                self.rewards[agent] = 0.0 if drawn else 1.0 if seat in winners else -1.0
                self.terminations[agent], self.infos[agent] = True, {"score": state.scores[seat]}
            self._accumulate_rewards()
        elif len(state.history) >= faults.DECISIONS:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.agents[state.actor]
            self._builder = MoveBuilder(state, by_zone=False)
            self._open = list(self._actions.spellings(self._builder.choices()))

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        to_move = seat == self._state.actor
        mask = np.zeros(len(self.action_names), np.int8)
        if to_move:
            mask[[numbers[0] for numbers, _ in self._open]] = 1
        vector = self._observations.encode(self._state.view(seat), self._taken if to_move else ())
        return {"observation": vector, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        left = [(numbers[1:], part) for numbers, part in self._open if numbers[0] == action]
        if action is None or not left:
            raise faults.IllegalMove(f"action {action!r} is not in the action mask")
        self._taken.append(int(action))
        self._open = left
        if left[0][0]:
            return
        self._builder.take(left[0][1])
        if (move := self._builder.move) is None:
            self._open = list(self._actions.spellings(self._builder.choices()))
        else:
            self._state.play(move)
            self._next_decision()

    def render(self) -> str | None:
        """The log, as a spectator sees it."""
        return "\n".join(self._state.view(None)["log"]) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
