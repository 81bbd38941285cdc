import copy
import multiprocessing
import pickle
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from conftest import CARD_GAMES, PROJECT, WELLS, command, played

import referee

FAILS_AT_THE_SECOND_CARD = """game broken extends whist
remember x: number
    after move assign 1 / (2 - move)
"""


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_game_is_a_log_that_check_gives_the_same_scores(name):
    game = played(referee.load(name).deal(seed=7))
    Path("game.ron").write_text(game.to_ron())
    [verdict] = referee.check("game.ron")
    # A game may end within a round, which its rules can forbid a log to do.
    assert not verdict.errors
    assert all(violation["move"] is None for violation in verdict.violations)
    outcome = verdict.json["outcome"]
    rounds = {player: outcome.get("winners", []).count(player) for player in game.rules.players}
    assert game.results == outcome.get("scores", rounds)
    assert (game.player, game.legal) == (None, [])


def test_a_seed_gives_the_deal_of_the_command():
    command("generate", "hearts", "--seed", 7, "--count", 1, "--out", "logs")
    hands = Path("logs/hearts-0001.ron").read_text().split("rounds")[0].split("hands")[1]
    assert hands in referee.load("hearts").deal(seed=7).to_ron()


def test_an_illegal_move_is_reported_and_changes_nothing():
    game = played(referee.load("hearts").deal(seed=7), 1)
    before = game.to_ron()
    revoke = next(card for card in game.view()["hand"] if card not in game.legal)
    with pytest.raises(referee.IllegalMove, match=f"revoke: {game.player} plays {revoke}"):
        game.play(revoke)
    for move, reason in [("S1", "no move of this game"), (52, "from 0 to 51"), (-1, "no move -1")]:
        with pytest.raises(referee.IllegalMove, match=reason):
            game.play(move)
    assert game.to_ron() == before
    with pytest.raises(referee.IllegalMove, match="finished"):
        played(game).play("C2")


@pytest.mark.parametrize("name", referee.shipped())
def test_each_move_outside_the_mask_is_refused(name):
    game = played(referee.load(name).deal(seed=3), 2)
    assert sorted(np.array(game.rules.moves)[game.mask()]) == sorted(game.legal)
    for action in np.flatnonzero(~game.mask()):
        with pytest.raises(referee.IllegalMove, match="help"):
            game.play(action)


def test_a_move_at_which_the_rules_fail_leaves_the_game_as_it_was():
    game = played(referee.parse(FAILS_AT_THE_SECOND_CARD).deal(seed=1), 1)
    before = game.view()
    with pytest.raises(referee.Error, match="zero"):
        game.play(game.legal[0])
    assert game.view() == before


def test_bad_rules_and_arguments_raise_the_usual_report():
    Path("bad.rules").write_text("game bad extends hearts\noverride opening_card = C1\n")
    hearts = referee.load("hearts")
    for mistake, report in [
        (lambda: referee.load(Path("bad.rules")), "bad.rules:2"),
        (lambda: referee.load("heart"), "did you mean `hearts`"),
        (lambda: referee.load("oh-hell", set={"players": 9}), "3 to 7"),
        (lambda: referee.load("paradoks", set={"trumps": None}), "did you mean `trump`"),
        (lambda: hearts.deal(seed=-1), "`seed` cannot be -1"),
        (lambda: hearts.deal(length=0), "`length` cannot be 0"),
        (lambda: hearts.deal().view("Nort"), "did you mean `North`"),
        (lambda: referee.Search(hearts, playouts=0), "`playouts` cannot be 0"),
        (lambda: referee.Player(hearts, "clever"), "is no player"),
        (lambda: referee.Player(hearts, "random").choose(referee.load("whist").deal()), "whist"),
    ]:
        with pytest.raises(referee.Error, match=report):
            mistake()


def test_settings_are_pythons_own_values():
    assert len(referee.load("oh-hell", set={"players": np.int64(3)}).players) == 3
    rules = referee.load("paradoks", set={"trump": None, "max_rounds": 3})
    assert rules.deal().view()["shown"] == {"trump": None}
    assert "// Needs --set max_rounds=3" in rules.deal().to_ron()


def test_an_edited_copy_judges_its_own_logs():
    edited = referee.load("hearts").text.replace("opening_card = C2", "opening_card = D2")
    Path("mine.rules").write_text(edited)
    Path("game.ron").write_text(played(referee.load("mine.rules").deal(seed=1)).to_ron())
    assert referee.check("game.ron")[0].passed


def test_a_log_of_parsed_rules_does_not_pass_for_a_shipped_game():
    rules = referee.parse("game hearts extends hearts\noverride score 7\n")
    Path("game.ron").write_text(played(rules.deal(seed=1)).to_ron())
    assert referee.check("game.ron")[0].status == "error"
    Path("hearts.rules").write_text(rules.text)
    assert referee.check("game.ron")[0].json["outcome"]["scores"]["North"] == 7


def test_a_game_says_if_it_got_stuck():
    assert played(referee.load("paradoks").deal(seed=1)).is_stuck
    assert not played(referee.load("whist").deal(seed=1)).is_stuck


@pytest.mark.parametrize("name", [*CARD_GAMES, PROJECT / "tests/fixtures/tarot.rules"])
def test_an_imagined_game_looks_the_same_from_its_seat(name):
    rules = referee.load(name)
    for moves in [0, 3, 14, 30]:
        game = played(rules.deal(seed=moves), moves)
        for seat in [] if game.is_finished else rules.players:
            imagined = game.imagine(seat, seed=1)
            assert imagined.view(seat) == game.view(seat)
            assert (imagined.observation(seat) == game.observation(seat)).all()
            assert played(imagined).is_finished


def test_an_imagined_game_keeps_none_of_the_true_cards():
    game = referee.parse("game few extends oh-hell\noverride deal 3 each, 1 to upcard").deal(seed=1)
    own, other = game.rules.players[:2]
    hands = (game.imagine(own, seed).view(other)["hand"] for seed in range(1600))
    counts = Counter(card for hand in hands for card in hand)
    # All 48 unseen cards, undealt ones too, each about 100 times.
    assert len(counts) == 48
    assert 60 < min(counts.values()) <= max(counts.values()) < 140


def test_an_imagined_game_has_other_deals_and_figures_to_come():
    game = referee.load("tetrominoes-bag").deal(seed=1)
    first, second = (game.imagine(seed=seed) for seed in (1, 2))
    assert first.view() == second.view() == game.view()
    assert len({tuple(played(own, 6).view()["next"]) for own in (game, first, second)}) == 3

    match = referee.load("hearts-match").deal(seed=1)
    later = [played(own, 64).view() for own in (match.imagine(seed=1), match)]
    assert later[0]["deal"] == later[1]["deal"] == 2
    assert later[0]["hand"] != later[1]["hand"]


def test_copies_and_pickles_go_on_alike_and_apart():
    Path("base.rules").write_text("game base extends oh-hell\n")
    Path("top.rules").write_text("game top extends base\n")
    rules = referee.load("top.rules", set={"players": 3})
    game = played(played(rules.deal(seed=5), 4).imagine(seed=2), 1)
    pickled = pickle.dumps(game)
    Path("base.rules").unlink()
    copies = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickled)]
    before = game.to_ron()
    assert len({played(own).to_ron() for own in copies}) == 1
    assert game.to_ron() == before
    assert {own.rules for own in copies} == {rules}
    assert rules != referee.load("oh-hell")


def result_of(game, player):
    while not game.is_finished:
        game.play(player.choose(game))
    return game.results


def test_games_and_players_go_to_other_processes():
    rules = referee.load("schnapsen")
    players = [referee.Trained(rules, practice=200), referee.Search(rules, 10, practice=200)]
    jobs = [(rules.deal(seed), player) for seed in range(3) for player in players]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.starmap(result_of, jobs) == [result_of(*job) for job in jobs]


def test_trained_beats_random_players():
    rules = referee.load("hearts")
    trained, at_random = referee.Trained(rules, practice=2000), referee.Player(rules, "random")
    total = 0
    for seed in range(200):
        game = rules.deal(seed)
        while not game.is_finished:
            game.play((trained if game.player == "North" else at_random).choose(game))
        total += game.results["North"]
        assert game.returns == [-game.results[player] for player in rules.players]
    assert total / 200 < 4


@pytest.mark.parametrize("name", WELLS)
def test_a_well_is_played_to_its_length(name):
    rules = referee.load(name)
    game = rules.deal(seed=1, length=30)
    assert result_of(game, referee.Trained(rules)) == game.returns[0]
    assert game.is_cut_short
    assert "you placed 30 figures" in str(game)


def test_the_features_are_named():
    rules = referee.load("hearts")
    game = rules.deal(seed=7)
    seen = dict(zip(rules.features, game.observation(), strict=True))
    assert len(seen) == len(rules.features)
    assert seen["hand(cards=13)"] == seen["C2: legal"] == 1
    assert seen["C2: unseen_below"] == 1 + 0
    assert seen["SA: legal"] == 0
    assert not game.observation(next(p for p in rules.players if p != game.player)).any()


def test_things_say_what_they_are():
    rules = referee.load("oh-hell", set={"players": 3})
    game = played(rules.deal(seed=7), 1)
    assert repr(rules) == "<referee.Rules oh-hell players=3>"
    assert repr(game).endswith(f"after 1 move, {game.player} to move>")
    assert str(game).startswith(f"You are {game.player}.")
