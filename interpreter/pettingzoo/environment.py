"""The AEC environment."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from ..game import Game, unpack_game
from ..runtime.core import faults, limits
from ..runtime.core.chance import Chance
from ..runtime.presenting.move_builder import MoveBuilder, Part
from .actions import Actions
from .observations import BOUND, Observations

_COMPILED = ("_actions", "_observations", "_state", "_builder", "_open")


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
        self.action_names = self._actions.names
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
        # The episode's seed, once there is one, and its actions: enough to play it again.
        self._seed: int | None = None
        self._steps: list[int] = []

    def _use(self, game: Game) -> None:
        layout = game.program(self._players).layout
        self._game, self._actions = game, Actions(game.rules, layout)
        self._observations = Observations(layout, len(self._actions.names))

    def __getstate__(self) -> dict[str, Any]:
        """Compiled rules do not pickle, so they are made again and the episode is replayed."""
        kept = {name: value for name, value in vars(self).items() if name not in _COMPILED}
        return kept | {"_game": self._game.packed()}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        self._players, self.possible_agents = kept["_players"], kept["possible_agents"]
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
        self._state = self._game.start_watched(self._players, seed, Chance(seed))
        self._seed, self._steps = seed, []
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
            drawn &= not state.layout.wins_by_rule
            for seat, agent in enumerate(self.agents):
                self.rewards[agent] = 0.0 if drawn else 1.0 if seat in winners else -1.0
                self.terminations[agent], self.infos[agent] = True, {"score": state.scores[seat]}
            self._accumulate_rewards()
        elif len(state.history) >= limits.DECISIONS:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.agents[state.actor]
            self._builder = MoveBuilder(state, by_zone=False)
            self._open = list(self._actions.spellings(self._builder.choices()))

    def observe(self, agent: str) -> dict[str, Any]:
        self._check_started()
        seat = self.possible_agents.index(agent)
        to_move = seat == self._state.actor
        mask = np.zeros(len(self.action_names), np.int8)
        if to_move:
            mask[[numbers[0] for numbers, _ in self._open]] = 1
        vector = self._observations.encode(self._state.view(seat), self._taken if to_move else ())
        return {"observation": vector, "action_mask": mask}

    def step(self, action: int | None) -> None:
        self._check_started()
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        left = [(numbers[1:], part) for numbers, part in self._open if numbers[0] == action]
        if action is None or not left:
            raise faults.IllegalMove(f"action {action!r} is not in the action mask")
        self._taken.append(int(action))
        self._steps.append(int(action))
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
        self._check_started()
        return "\n".join(self._state.view(None)["log"]) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""
