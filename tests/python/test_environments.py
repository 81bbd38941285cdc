import pickle

import numpy as np
import pytest
from conftest import CARD_GAMES
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import referee

# The libraries' advice: on the names of agents, and on the zeros of a game that is finished.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("name", CARD_GAMES)
def test_pettingzoos_own_tests_pass(name):
    api_test(referee.pettingzoo.env(name, render_mode="ansi"), num_cycles=300)
    seed_test(lambda: referee.pettingzoo.env(name))


@pytest.mark.parametrize("name", referee.shipped())
def test_gymnasiums_own_check_passes(name):
    opponents = referee.Trained(referee.load(name), practice=64)
    check_env(referee.gymnasium.env(name, opponents=opponents, render_mode="ansi"))


def episode(env, seed):
    _, info = env.reset(seed=seed)
    total, terminated, truncated = 0, False, False
    while not (terminated or truncated):
        _, reward, terminated, truncated, info = env.step(info["action_mask"].argmax())
        total += reward
    return total, truncated


def test_a_higher_reward_is_better():
    hearts = referee.gymnasium.env("hearts-match", seat="South", opponents="random")
    assert episode(hearts, 1) == (-hearts.game.results["South"], False)
    well = referee.gymnasium.env("tetrominoes", length=5)
    assert episode(well, 1) == (well.game.results, True)


def test_the_seat_plays_dummys_cards_and_dummy_only_watches():
    env = referee.gymnasium.env("bridge", seat="East", opponents="random")
    for seed in range(20):
        assert episode(env, seed)[0] == env.game.results["East"]


def test_a_random_move_stands_in_for_an_illegal_action():
    env = referee.gymnasium.env("hearts", opponents="random")
    env.reset(seed=1)
    with pytest.warns(UserWarning, match="action_masks"):
        assert env.step(env.action_masks().argmin())[4]["illegal"]
    with pytest.raises(referee.IllegalMove):
        env.step(52)


def test_an_environment_can_be_pickled():
    env = referee.gymnasium.env("whist", opponents="random")
    observation, _ = env.reset(seed=1)
    assert np.array_equal(pickle.loads(pickle.dumps(env)).game.observation(), observation)


def test_mistakes_name_the_way_out():
    for mistake, advice in [
        (lambda: referee.pettingzoo.env("mini-tetris"), "referee.gymnasium"),
        (lambda: referee.gymnasium.env("hearts", seat="Ana"), "North, East"),
        (lambda: referee.gymnasium.env("hearts", opponents="random").step(0), "reset"),
        (lambda: referee.pettingzoo.env("hearts", render_mode="rgb_array"), "ansi"),
    ]:
        with pytest.raises(referee.Error, match=advice):
            mistake()


def test_opponents_may_be_ones_own():
    asked = []

    class First:
        def choose(self, game):
            asked.append(game.player)
            return game.legal[0]

    env = referee.gymnasium.env("whist", seat="West", opponents=First())
    env.reset(seed=0)
    env.step(env.action_masks().argmax())
    assert set(asked) == {"North", "East", "South"}
