"""A card game as an environment for PettingZoo, with an agent in every seat."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _environment
from ._commands import AnyRules, as_rules
from ._native import Error, Game, Rules

Observation = dict[str, NDArray[np.uint8] | NDArray[np.int8]]


class TableEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """The agents are the rule file's players. An action is an index into `rules.moves`.

    An agent observes an `observation` and an `action_mask`, which are all 0 unless it is to move.
    An illegal action raises `IllegalMove`, and changes nothing. `length` is as for `Rules.deal`.
    """

    def __init__(
        self, rules: AnyRules, *, length: int | None = None, render_mode: str | None = None
    ) -> None:
        self.rules = as_rules(rules)
        if not self.rules.players:
            raise Error(f"{self.rules.name} is a well, with one player; use `referee.gymnasium`")
        self.length = length
        self.render_mode = _environment.checked_render_mode(render_mode)
        self.metadata = {"name": self.rules.name, "is_parallelizable": False}
        self.metadata |= _environment.METADATA
        self.possible_agents = list(self.rules.players)
        moves = len(self.rules.moves)
        self.action_spaces = {agent: spaces.Discrete(moves) for agent in self.possible_agents}
        self.observation_spaces = {agent: _space_of(self.rules) for agent in self.possible_agents}
        self._game: Game | None = None
        self._luck = np.random.default_rng()

    @property
    def game(self) -> Game:
        """The game that is being played."""
        return _environment.under_way(self._game)

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        """It is alike for all agents."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        """It is alike for all agents."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a game, or begins a match."""
        if seed is not None:
            self._luck = np.random.default_rng(seed)
        self._game = _environment.first_with_a_move(
            lambda seed: self.rules.deal(seed, length=self.length), self._luck
        )
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._paid = [0] * len(self.agents)
        self._follow_the_game()

    def observe(self, agent: str) -> Observation:
        """What one seat can see."""
        mask = self.game.mask(agent).astype(np.int8)
        return {"observation": self.game.observation(agent), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Makes the move of `agent_selection`. Once the game is finished, each steps with None."""
        if self.game.is_finished:
            self._was_dead_step(action)
            return
        if action is None:
            raise Error(f"{self.agent_selection} is to move, so the action cannot be None")
        self.game.play(action)
        earned = self.game.returns
        seats = zip(self.agents, earned, self._paid, strict=True)
        self.rewards = {agent: float(now - before) for agent, now, before in seats}
        self._paid = earned
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self._follow_the_game()

    def render(self) -> str | None:
        """The table as text, as whoever is to move sees it. In the mode "human", it is printed."""
        return _environment.render(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_the_game(self) -> None:
        game = self.game
        self.agent_selection = game.player or self.agents[0]
        self.terminations = dict.fromkeys(self.agents, game.is_finished and not game.is_cut_short)
        self.truncations = dict.fromkeys(self.agents, game.is_cut_short)
        if self.render_mode == "human":
            self.render()


def _space_of(rules: Rules) -> spaces.Space[Any]:
    mask = spaces.Box(0, 1, (len(rules.moves),), np.int8)
    return spaces.Dict(observation=_environment.observation_space(rules), action_mask=mask)


env = TableEnv
