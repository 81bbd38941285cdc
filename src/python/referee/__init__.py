"""Check, play and learn games whose rules are written in a small declarative language.

>>> import referee
>>> game = referee.load("hearts").deal(seed=7)
>>> while not game.is_finished:
...     game.play(game.legal[0])

`referee.gymnasium` and `referee.pettingzoo` make an environment of any rule file.
"""

import importlib
from typing import TYPE_CHECKING

from ._bot import run_bot
from ._commands import Verdict, check, compare, simulate
from ._native import (
    VERSION,
    Batch,
    Error,
    Game,
    IllegalMove,
    Player,
    Rules,
    Search,
    Trained,
    load,
    parse,
    shipped,
)

__version__ = VERSION
__all__ = [
    "Batch",
    "Error",
    "Game",
    "IllegalMove",
    "Player",
    "Rules",
    "Search",
    "Trained",
    "Verdict",
    "check",
    "compare",
    "load",
    "parse",
    "run_bot",
    "shipped",
    "simulate",
]

if TYPE_CHECKING:
    from . import gymnasium as gymnasium
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> object:
        # Each needs a library that is an extra, so it is imported when it is first used.
        if name not in ("gymnasium", "pettingzoo"):
            raise AttributeError(f"module 'referee' has no attribute {name!r}")
        try:
            return importlib.import_module(f".{name}", __name__)
        except ModuleNotFoundError as missing:
            raise ImportError(f"referee.{name} needs `pip install {name}`") from missing
