"""Random steps a second in Hearts, with observations and masks, beside OpenSpiel in the same run.

It needs the package and `pip install open_spiel`. `docs/speed.md` has the method.
"""

import random
import resource
import time
from collections.abc import Callable

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

import referee

GAMES = 256
SECONDS = 1.0
REPEATS = 7

# Plays on, and says how many decisions that took.
Stepper = Callable[[], int]


def ours() -> Stepper:
    batch = referee.Batch(referee.load("hearts"), GAMES, seed=0)
    luck = np.random.default_rng(0)

    def step() -> int:
        assert len(batch.observations) == GAMES
        lots = luck.random(batch.masks.shape, dtype=np.float32)
        batch.step((lots + batch.masks).argmax(axis=1))
        return GAMES

    return step


def open_spiel() -> Stepper:
    game = pyspiel.load_game("hearts", {"pass_cards": False})
    observer = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))
    luck = random.Random(0)

    def play_a_game() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                observer.set_from(state, state.current_player())
                assert state.legal_actions_mask()
                decisions += 1
            state.apply_action(luck.choice(state.legal_actions()))
        return decisions

    return play_a_game


def rate(step: Stepper) -> float:
    started, decisions = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < SECONDS:
        decisions += step()
    return decisions / elapsed


def peak_mebibytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    sides = [ours(), open_spiel()]
    runs = [[*map(rate, sides), peak_mebibytes()] for _ in range(REPEATS)]
    own, theirs, peak = np.max(runs, axis=0)
    print(f"Batch {own:,.0f} steps a second, OpenSpiel {theirs:,.0f}: {own / theirs:.2f} times")
    print(f"peak memory {runs[0][2]:.1f} MiB after the first run, and {peak:.1f} after the last")


if __name__ == "__main__":
    main()
