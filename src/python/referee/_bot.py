"""A function as a bot, for `referee tournament` and the other commands."""

import json
import operator
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, SupportsIndex


def run_bot(choose: Callable[[dict[str, Any]], str | SupportsIndex]) -> None:
    """Plays on standard input and output, until the input ends.

    `choose` gets each turn as `Game.view` gives it, and also its `observation` and its `mask`.
    It returns a move, as text or as an index. Whatever it prints goes to standard error.
    """
    # The command starts sooner without it.
    import numpy as np

    moves: list[str] = []
    turn: dict[str, Any] = {}
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "start":
            moves = message["moves"]
        elif message["type"] == "turn":
            turn = message
            print(json.dumps({"ask": "observation"}), flush=True)
        elif message["type"] == "observation":
            turn["observation"] = np.array(message["observation"], dtype=np.uint8)
            turn["mask"] = np.array(message["mask"], dtype=np.bool_)
            with redirect_stdout(sys.stderr):
                move = choose(turn)
            print(json.dumps({"move": _as_text(move, moves)}), flush=True)


def _as_text(move: str | SupportsIndex, moves: list[str]) -> str:
    if isinstance(move, str):
        return move
    index = operator.index(move)
    # The host then reports an index that is out of range, as it does any other wrong answer.
    return moves[index] if 0 <= index < len(moves) else f"index {index}"
