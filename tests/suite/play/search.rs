//! The player who looks ahead.

use proptest::prelude::*;
use referee::{Game, Log, Move, Rules, Search, Simulation, Table, Trained};
use serde_json::Value;

use crate::support::tiny_rules::TinyRules;
use crate::support::{Folder, files_in, project, seeded};

fn mean(figure: &Value) -> f64 {
    figure["mean"].as_f64().unwrap()
}

fn simulate(arguments: &str) -> Value {
    Folder::new()
        .run(&format!("simulate {arguments} --practice 640 --format json"))
        .exits(0)
        .object()
}

fn card_games() -> Vec<String> {
    let names = ["paradoks", "whist", "hearts-passing", "schnapsen", "euchre", "oh-hell"];
    let fixtures = ["fox", "naming"].map(|name| project(format!("tests/fixtures/{name}.rules")));
    names
        .map(String::from)
        .into_iter()
        .chain(fixtures.map(|file| file.display().to_string()))
        .collect()
}

/// The same game so far, in which two cards have changed places in the log.
fn with_swapped(log: &str, [a, b]: [&str; 2]) -> String {
    log.replace(a, "\0").replace(b, a).replace('\0', b)
}

/// Plays some random moves, and then swaps two cards that the seat to move has never seen. If the
/// moves are still legal, the seat cannot tell the two games apart.
fn check_that_it_does_not_peek(game_name: &str, seed: u64, moves: usize) {
    let rules = Rules::built_in(game_name).unwrap();
    let mut game = Game::deal(&rules, seed).unwrap();
    let mut seen_by = vec![String::new(); rules.players().len()];
    let mut look = |game: &Game, made: Option<Move>| {
        for (seen, player) in seen_by.iter_mut().zip(rules.players()) {
            let cards = game.hand(player).unwrap().into_iter().map(Move::Play).chain(made);
            seen.extend(cards.map(|card| rules.move_text(card).unwrap() + " "));
            *seen += &format!("{:?}", game.shown());
        }
    };
    look(&game, None);
    for turn in 0..moves {
        let legal = game.legal_moves();
        if game.is_finished() {
            return;
        }
        let made = legal[(seed as usize % 97 + 7 * turn) % legal.len()];
        let is_secret = matches!(game.phase(), Some("passing" | "discarding"));
        game.play(made).unwrap();
        look(&game, Some(made).filter(|_| !is_secret));
    }
    let Some(mover) = game.next_player() else { return };
    let seen = &seen_by[rules.players().iter().position(|name| name == mover).unwrap()];
    let log = game.to_ron();
    let givens = log.lines().find(|line| line.contains("given:")).unwrap_or_default();
    let is_unseen = |word: &&str| {
        rules.card(word).is_some() && !seen.contains(*word) && !givens.contains(*word)
    };
    let mut unseen = Vec::from_iter(log.split('"').filter(is_unseen));
    unseen.dedup();

    let trained = Trained::with_practice(&rules, 64).unwrap().seed(seed);
    let search = Search::with(&trained).playouts(12).seed(seed);
    let choices = |game: &Game| [search.choose(game).unwrap(), trained.choose(game).unwrap()];
    let chosen = choices(&game);
    for (a, b) in unseen.iter().zip(unseen.iter().rev()).take(4) {
        let other = Log::parse("other", &with_swapped(&log, [a, b])).unwrap();
        if rules.replay(&other).is_ok_and(|verdict| verdict.passed()) {
            let other = Game::from_log(&rules, &other).unwrap();
            if other.next_player() == Some(mover) && other.shown() == game.shown() {
                assert_eq!(choices(&other), chosen, "{a} and {b} in\n{log}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(14) })]

    #[test]
    fn deals_that_look_the_same_get_the_same_move(
        game in prop::sample::select(&["hearts", "hearts-passing", "schnapsen", "euchre", "oh-hell", "bridge"][..]),
        seed in any::<u64>(),
        moves in 0..24_usize,
    ) {
        check_that_it_does_not_peek(game, seed, moves);
    }

    #[test]
    fn it_makes_only_legal_moves_in_random_rule_sets(seed in any::<u64>(), is_well in any::<bool>()) {
        let text = TinyRules::new(seed, is_well).text(true);
        let folder = Folder::with(&[("tiny.rules", &text)]);
        let run = folder.run("simulate tiny.rules --player search:8 --practice 64 --count 6 --length 4 --format json");
        assert!(matches!(run.code, Some(0 | 2)), "{}\n{text}", run.err);
        for figures in run.objects() {
            let of_moves = ["turned", "outside", "halt"].map(|rule| &figures["by_rule"][rule]["broken"]);
            assert!(of_moves.iter().all(|broken| broken.as_u64().unwrap_or(0) == 0), "{text}");
        }
    }
}

/// Ben has one card left, and Ana scores by naming its colour.
const GUESSING: &str = r#"game guessing plays tricks
players Ana, Ben
colours red "R", black "B"
numbers 1..6
hands required
deal 2 each
leader Ana, then Ana
winner round.first
rule not-in-hand when card not in hand say "" then stop
rule revoke when card.colour != round.colour and any c in hand: c.colour == round.colour say "" then allow
call guess(colour: colour)
phase guessing after each round when hands[Ana] != [] takes guess turn Ana
remember is_right: truth after guess assign any c in hands[Ben]: c.colour == colour
score if player == Ana and is_right then 1 else 0
"#;

#[test]
fn it_learns_from_what_the_others_could_have_played() {
    let rules = Rules::parse("guessing.rules", GUESSING).unwrap();
    // Most unseen cards are red, but Ben would have had to play a red one.
    let log = r#"Tricks(hands: {"Ana": "R1 B1", "Ben": "B2 B3"}, rounds: ["R1 B2"])"#;
    let game = Game::from_log(&rules, &Log::parse("game", log).unwrap()).unwrap();
    let guesses = |rules: &Rules, game: &Game| {
        let search = Search::new(rules).playouts(400);
        let guess = |seed| {
            rules.move_text(search.clone().seed(seed).choose(game).unwrap().unwrap()).unwrap()
        };
        (0..20).map(guess).filter(|guess| guess == "guess black").count()
    };
    assert_eq!(guesses(&rules, &game), 20);

    let free = GUESSING.replace("when card.colour != round.colour and", "when false and");
    let free = Rules::parse("free.rules", &free).unwrap();
    let game = Game::from_log(&free, &Log::parse("game", log).unwrap()).unwrap();
    assert!(guesses(&free, &game) < 5);
}

const HIDING: &str = r#"game hiding plays tricks
players Ana, Ben
colours red "R"
numbers 1..8
hands required
deal 3 each
leader Ana, then Ana
winner round.first
call hide(card: card)
call guess(number: 1..8)
secret hide
phase guessing takes guess turn Ben
remember hidden: number after hide assign card.number
remember guessed: number after guess assign number
ends after guess when true
"#;

#[test]
fn it_knows_that_a_secret_call_was_legal() {
    let rules = format!(
        r#"{HIDING}phase hiding before guessing takes hide turn Ana
rule not-held before hide when card not in hand say "" then stop
rule too-high before hide when card.number > 2 say "" then allow
score if player == Ben and (guessed <= 2) == (hidden <= 2) then 1 else 0"#
    );
    let folder = Folder::with(&[("hiding.rules", &rules)]);
    let run = folder.run(
        "simulate hiding.rules --player Ben=search --player random --practice 640 --count 30 --where 'calls == 2' --format json",
    );
    assert_eq!(run.object()["players"]["Ben"]["score"]["min"], 1);
}

#[test]
fn it_does_not_see_a_secret_that_a_match_keeps() {
    let rules = format!(
        "{HIDING}phase hiding before guessing when deal == 1 takes hide turn Ana
score if player == Ben and deal == 2 and guessed == hidden then 1 else 0
match keep hidden until deal == 2"
    );
    let folder = Folder::with(&[("hiding.rules", &rules)]);
    let run = folder.run("simulate hiding.rules --player Ben=search --player random --practice 640 --count 60 --format json");
    assert!(mean(&run.object()["players"]["Ben"]["score"]) < 0.35);
}

#[test]
#[ignore = "slow"]
fn without_a_score_it_can_want_few_rounds() {
    let folder =
        Folder::with(&[("misere.rules", "game misere extends paradoks\nlowest score wins\n")]);
    let run = folder.run("simulate misere.rules --player Lea=search:30 --player random --practice 640 --count 40 --format json");
    let lea = &run.object()["players"]["Lea"];
    assert!(mean(&lea["rounds"]) < 0.3 && mean(&lea["wins"]) > 0.3, "{lea}");
}

#[test]
#[ignore = "slow"]
fn it_beats_random_players_and_always_finds_deals_that_fit() {
    for game in card_games() {
        let rules = Rules::built_in(&game).or_else(|_| Rules::load(&game)).unwrap();
        let seat = &rules.players()[0];
        let figures =
            simulate(&format!("{game} --player {seat}=search:8 --player random --count 40"));
        let wins = |seat: &str| mean(&figures["players"][seat]["wins"]);
        assert!(wins(seat) > 1.3 * wins(&rules.players()[1]), "{game}: {}", figures["players"]);
        assert_eq!(figures["guesses"], 0, "{game}");
    }
}

#[test]
#[ignore = "slow"]
fn its_games_pass_in_every_shipped_rule_set() {
    let folder = Folder::new();
    for file in files_in("rules") {
        let rules = Rules::load(&file).unwrap();
        let short = if rules.name() == "hearts-match" { "--set target=20" } else { "" };
        let length = if rules.table() == Table::Well { "--length 30" } else { "" };
        let name = rules.name();
        if name == "paradoks-subtask-1" {
            // Its promise is that Sonja wins every round, which players who try to win never let happen.
            continue;
        }
        folder
            .run(&format!(
                "generate {name} {short} {length} --player search:4 --practice 64 --count 1 --out logs"
            ))
            .exits(0);
    }
    folder.run("check logs --set target=20").exits(0);
    assert!(folder.read("logs/bridge-0001.ron").contains("played by search:4"));
}

#[test]
#[ignore = "slow"]
fn the_threads_do_not_change_its_games() {
    let run = |jobs| simulate(&format!("euchre --player search:10 --count 40 --jobs {jobs}"));
    assert_eq!(run(1), run(3));
}

#[test]
#[ignore = "slow"]
fn after_a_revoke_it_plays_on_and_says_that_it_guessed() {
    let figures = simulate("hearts --player search:5 --slips 0.05 --count 20");
    assert!(figures["by_rule"]["revoke"]["broken"].as_u64() > Some(0));
    assert!(figures["guesses"].as_u64() > Some(0));
}

#[test]
fn it_lasts_in_a_well() {
    for (game, length) in
        [("mini-tetris", 1000), ("mini-tetris-garbage", 200), ("tetrominoes", 500)]
    {
        let figures = simulate(&format!("{game} --player search --count 4 --length {length}"));
        assert_eq!(figures["moves"]["min"], length, "{game}");
    }
}

#[test]
fn the_library_places_figures_and_refuses_other_games() {
    let rules = Rules::built_in("mini-tetris").unwrap();
    let (search, mut game) = (Search::new(&rules), Game::new(&rules).unwrap());
    for name in ["3", "1", "2", "3", "3", "1"].repeat(20) {
        let drop = search.place(&game, rules.figure(name).unwrap()).unwrap().unwrap();
        assert!(rules.move_text(drop).unwrap().starts_with(name));
        assert!(game.play(drop).unwrap().is_empty());
    }
    assert!(search.choose(&game).unwrap_err().report().contains("Search::place"));

    let whist = Rules::built_in("whist").unwrap();
    assert!(search.choose(&Game::deal(&whist, 0).unwrap()).is_err());
    let summary = Simulation::new(&whist).games(3).searching(2).practice(64).run().unwrap();
    let wins: f64 = summary.players.iter().map(|player| player.wins.mean).sum();
    assert!((wins - 1.0).abs() < 1e-9);
}

#[test]
fn a_wrong_player_is_refused() {
    let folder = Folder::new();
    folder.run("simulate hearts --player Nroth=search").exits(2).says("did you mean `North`?");
    folder.run("simulate hearts --player search:0").exits(2).says("write from 1 to");
    folder.run("simulate hearts --player search --player random").exits(2).says("says twice");
    folder.run("simulate mini-tetris --player North=search").exits(2).says("no seats");
}

/// Ana says whether she holds the top card, and both score if Ben then guesses that.
const SIGNALLING: &str = r#"game signalling plays tricks
players Ana, Ben
colours red "R"
numbers 1..4
hands required
deal 1 each
leader Ana, then Ana
winner round.first
rule not-in-hand when card not in hand say "" then stop
call signal(sign: 0..1)
call guess(has: 0..1)
phase signalling takes signal turn Ana
phase guessing takes guess turn Ben
let truth_of_it = if R4 in hands[Ana] then 1 else 0
remember points: number
    after signal add 1 if sign == truth_of_it
    after guess add 1 if has == truth_of_it
score points
"#;

/// Either signal is legal with any hand, so only what practice has taught gives it a meaning.
#[test]
fn it_reads_a_hand_from_the_moves_that_its_player_has_chosen() {
    let folder = Folder::with(&[("x.rules", SIGNALLING)]);
    let run =
        folder.run("simulate x.rules --player search --practice 10000 --count 100 --format json");
    assert!(mean(&run.exits(0).object()["players"]["Ben"]["score"]) > 1.95);
}
