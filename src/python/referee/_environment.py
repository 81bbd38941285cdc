"""What the environments for Gymnasium and for PettingZoo have in common."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces

from ._native import Error, Game, Rules

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 1}
# So many games in a row may be over before there is a move to ask for.
DEALS_TO_TRY = 1000


def observation_space(rules: Rules) -> spaces.Space[Any]:
    return spaces.Box(0, 255, (len(rules.features),), np.uint8)


def first_with_a_move(start: Callable[[int], Game], luck: np.random.Generator) -> Game:
    for _ in range(DEALS_TO_TRY):
        game = start(int(luck.integers(2**63)))
        if not game.is_finished:
            return game
    raise Error(f"{DEALS_TO_TRY} games in a row had no move to ask for; see why with `referee try`")


def under_way(game: Game | None) -> Game:
    if game is None:
        raise Error("there is no game yet; call `reset` first")
    return game


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise Error(f'there is no render mode {mode!r}; choose "ansi" or "human"')
    return mode


def render(game: Game, mode: str | None) -> str | None:
    if mode != "human":
        return str(game)
    print(game, end="\n\n")
    return None
