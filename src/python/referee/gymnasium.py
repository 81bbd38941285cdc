"""One seat of a card game, or a well, as an environment for Gymnasium."""

import operator
import warnings
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _environment
from ._commands import AnyRules, as_rules
from ._native import Error, Game, Player

if TYPE_CHECKING:
    from ._native import Opponent

Observation = NDArray[np.uint8]


class SeatEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The agent has one seat, the first unless `seat` names another, and `opponents` the rest.

    `opponents` is a `Player`, the name of one, or anything else that has `choose(game)`.
    `length` is as for `Rules.deal`.

    An action is an index into `rules.moves`, and `action_masks()` says which are legal. In place of
    one that is not, a random legal move is made, as in a tournament, and `info["illegal"]` is true.
    """

    metadata = _environment.METADATA

    def __init__(
        self,
        rules: AnyRules,
        seat: str | None = None,
        opponents: "str | Opponent" = "trained",
        *,
        length: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.rules = as_rules(rules)
        players = self.rules.players
        if seat is not None and seat not in players:
            seats = ", ".join(players) or "none, as it is a well"
            raise Error(f"{self.rules.name} has no seat {seat!r}; its seats are {seats}")
        self.seat = players[0] if players and seat is None else seat
        self.length = length
        self.render_mode = _environment.checked_render_mode(render_mode)
        self.observation_space = _environment.observation_space(self.rules)
        self.action_space = gymnasium.spaces.Discrete(len(self.rules.moves))
        self.opponents = Player(self.rules, opponents) if isinstance(opponents, str) else opponents
        self._place = players.index(self.seat) if self.seat else 0
        self._game: Game | None = None
        self._paid = 0

    @property
    def game(self) -> Game:
        """The game that is being played."""
        return _environment.under_way(self._game)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deals a game in which the seat has a move to make."""
        super().reset(seed=seed)
        self._game = _environment.first_with_a_move(self._start, self.np_random)
        self._paid = 0
        return self._observe(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Makes the seat's move, and then those of the opponents."""
        game, mask, index = self.game, self.action_masks(), operator.index(action)
        illegal = not game.is_finished and 0 <= index < len(mask) and not mask[index]
        if illegal:
            advice = "a random move replaces an illegal one; choose among `action_masks()`"
            warnings.warn(advice, stacklevel=2)
            action = self.np_random.choice(np.flatnonzero(mask))
        game.play(action)
        self._await_the_seat(game)
        earned = game.returns[self._place]
        reward, self._paid = float(earned - self._paid), earned
        observation, info = self._observe(illegal)
        terminated = game.is_finished and not game.is_cut_short
        return observation, reward, terminated, game.is_cut_short, info

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal. sb3-contrib's masked learners call this."""
        return self.game.mask(self.seat)

    def render(self) -> Any:
        """The table as text. In the mode "human", it is printed."""
        return _environment.render(self.game, self.render_mode)

    def _start(self, seed: int) -> Game:
        game = self.rules.deal(seed, length=self.length)
        self._await_the_seat(game)
        return game

    def _await_the_seat(self, game: Game) -> None:
        if self.seat is not None:
            game.play_until(self.seat, self.opponents)

    def _observe(self, illegal: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().astype(np.int8), "illegal": illegal}
        return self.game.observation(self.seat), info


env = SeatEnv
