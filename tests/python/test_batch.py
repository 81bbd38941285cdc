import resource

import numpy as np
import pytest
from test_games import FAILS_AT_THE_SECOND_CARD

import referee


def any_legal(batch, luck):
    return (luck.random(batch.masks.shape) + batch.masks).argmax(axis=1)


@pytest.mark.parametrize("name", referee.shipped())
def test_the_first_row_is_the_game_of_its_seed(name):
    rules, luck = referee.load(name), np.random.default_rng(0)
    batch, game = referee.Batch(rules, 3, seed=5), rules.deal(seed=5)
    earned = 0
    while not game.is_finished:
        assert (batch.observations[0] == game.observation()).all()
        assert (batch.masks[0] == game.mask()).all()
        assert game.player is None or rules.players[batch.players[0]] == game.player
        actions = any_legal(batch, luck)
        rewards, finished = batch.step(actions)
        game.play(actions[0])
        earned += rewards[0]
        assert finished[0] == game.is_finished
    assert list(earned) == game.returns
    assert batch.masks.any(axis=1).all()


def test_one_illegal_action_is_named_and_changes_no_game():
    batch = referee.Batch(referee.load("hearts"), 4, seed=0)
    before, legal = batch.observations.copy(), batch.masks.argmax(axis=1)
    actions = legal.copy()
    actions[2] = 0
    with pytest.raises(referee.IllegalMove, match=r"action 0 in game 2 of the batch\n.*S2"):
        batch.step(actions)
    with pytest.raises(referee.Error, match="3 actions for 4 games"):
        batch.step(legal[:3])
    with pytest.raises(TypeError):
        batch.step(legal + 0.5)
    assert (batch.observations == before).all()
    kept = batch.observations
    batch.step(legal.astype(np.int32))
    assert (kept == before).all()
    assert (batch.observations != before).any()


def test_a_batch_whose_rules_have_failed_says_so_at_each_step():
    batch = referee.Batch(referee.parse(FAILS_AT_THE_SECOND_CARD), 2, seed=0)
    batch.step(batch.masks.argmax(axis=1))
    for _ in range(2):
        with pytest.raises(referee.Error, match="game 0 of the batch"):
            batch.step(batch.masks.argmax(axis=1))


def test_a_batch_tells_which_games_were_cut_short():
    batch = referee.Batch(referee.load("tetrominoes"), 2, seed=0, length=2)
    for is_the_last in (False, True, False):
        _, finished = batch.step(batch.masks.argmax(axis=1))
        assert finished.tolist() == batch.cut_short.tolist() == [is_the_last] * 2


def test_what_cannot_be_a_batch_is_refused():
    hearts = referee.load("hearts")
    for count in [0, -1, 10**12]:
        with pytest.raises(referee.Error, match="`count` cannot be"):
            referee.Batch(hearts, count)
    varying = "game any plays well\ngiven width: 3..9\ncolumns width\nfigure 1\n    #\n"
    with pytest.raises(referee.Error, match="differ in width"):
        referee.Batch(referee.parse(varying), 20, seed=0)


def test_memory_does_not_grow_with_the_steps():
    batch, luck = referee.Batch(referee.load("hearts"), 64, seed=0), np.random.default_rng(0)
    peaks = []
    for _ in range(2):
        for _ in range(5000):
            batch.step(any_legal(batch, luck))
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    assert peaks[1] - peaks[0] < 2048
