//! The library, as a bot's author uses it.

use referee::{Consequence, Game, Log, Move, Rules, Table};

use crate::support::{BARRED, files_in, project};

fn play(rules: &Rules, card: &str) -> Move {
    Move::Play(rules.card(card).unwrap())
}

#[test]
fn a_game_lists_its_legal_moves_and_judges_the_others() {
    let rules = Rules::built_in("paradoks").unwrap();
    let mut game = Game::new(&rules).unwrap();
    assert_eq!((game.next_player(), game.legal_moves().len()), (Some("Sonja"), 36));
    for card in ["Y5", "Z3", "Y6", "C2", "Y1", "Z4", "Z7", "Z2"] {
        assert_eq!(game.play(play(&rules, card)).unwrap(), []);
    }
    // Eight cards are gone, and so are the six yellow ones that are left.
    assert_eq!((game.next_player(), game.legal_moves().len()), (Some("Viktor"), 22));
    let [breach] = game.play(play(&rules, "Y2")).unwrap().try_into().unwrap();
    assert_eq!((breach.rule.as_str(), breach.consequence), ("barred-colour", Consequence::Ignore));
    assert_eq!(game.outcome().unwrap().winners, Some(vec![Some("Lea".to_owned())]));
    assert_eq!(game.finish().unwrap()[0].rule, "incomplete-round");
    assert_eq!(game.legal_moves(), []);
    assert_eq!(game.play(play(&rules, "P1")).unwrap_err().to_string(), "usage: the game is over");
}

#[test]
fn a_move_from_another_game_is_an_error() {
    let (whist, tetris) =
        (Rules::built_in("whist").unwrap(), Rules::built_in("mini-tetris").unwrap());
    let drop = Move::Drop { figure: tetris.figure("1").unwrap(), position: 0, rotation: 0 };
    let paradoks = Rules::built_in("paradoks").unwrap();
    let tetrominoes = Rules::built_in("tetrominoes").unwrap();
    for (rules, foreign) in [
        (&paradoks, play(&whist, "CA")),
        (&paradoks, play(&whist, "S2")),
        (&paradoks, drop),
        (&tetris, play(&whist, "S2")),
        (&tetrominoes, drop),
    ] {
        assert_eq!(rules.move_text(foreign), None);
        let error = Game::new(rules).unwrap().play(foreign).unwrap_err();
        assert_eq!(error.diagnostics()[0].message(), "this card or figure is from another game");
    }
    assert_eq!(paradoks.card_name(whist.card("S2").unwrap()), None);
    assert_eq!(tetrominoes.figure_name(tetris.figure("1").unwrap()), None);

    let (bridge, euchre) = (Rules::built_in("bridge").unwrap(), Rules::built_in("euchre").unwrap());
    let deal = r#"Tricks(given: {"dealer": "North", "vulnerable": "both"}, rounds: [])"#;
    let mut game = Game::from_log(&bridge, &Log::parse("deal", deal).unwrap()).unwrap();
    let error = game.play(euchre.parse_move("name hearts").unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "usage: this call is from another game");
}

#[test]
fn a_move_works_under_any_rules_with_the_same_deck() {
    let rules = Rules::built_in("paradoks").unwrap();
    let lead = play(&rules, "Y5");
    for other in [
        rules.clone(),
        rules.with_setting("trump", "blue").unwrap(),
        Rules::built_in("paradoks").unwrap(),
        Rules::built_in("paradoks-strict").unwrap(),
    ] {
        assert_eq!(play(&other, "Y5"), lead);
        assert_eq!(Game::new(&other).unwrap().play(lead).unwrap(), []);
    }
}

#[test]
fn every_game_is_finished_when_it_has_nothing_more_to_play() {
    let moves_until_finished = |mut game: Game| {
        let mut moves = 0;
        while !game.is_finished() {
            game.play(game.legal_moves()[0]).unwrap();
            moves += 1;
        }
        moves
    };
    let hands = r#"hands: {"North": "C2", "East": "C3", "South": "C4", "West": "C5"}"#;
    let deal = Log::parse("deal", &format!("Tricks({hands}, rounds: [])")).unwrap();
    let hearts = Rules::built_in("hearts").unwrap();
    assert_eq!(moves_until_finished(Game::from_log(&hearts, &deal).unwrap()), 4);
    // Without hands, a game is finished when the deck has no legal card left.
    let text = "game small extends paradoks\noverride colours red \"C\"";
    assert_eq!(moves_until_finished(Game::new(&Rules::parse("x", text).unwrap()).unwrap()), 9);
    let text = "game short extends mini-tetris\nends after move when move == 3";
    assert_eq!(moves_until_finished(Game::new(&Rules::parse("x", text).unwrap()).unwrap()), 3);
}

#[test]
fn a_game_says_what_it_needs_to_start() {
    let start = |name| Game::new(&Rules::built_in(name).unwrap()).unwrap_err().to_string();
    assert_eq!(start("whist"), "usage: `whist` needs a value for `trump`");
    assert_eq!(start("hearts"), "usage: `hearts` needs hands");
}

#[test]
fn the_statements_example_leaves_its_well() {
    let log = Log::load(project("replays/mini-tetris/example.ron")).unwrap();
    assert_eq!((log.table(), log.rules()), (Table::Well, None));
    let game = Game::from_log(&Rules::for_log(&log).unwrap(), &log).unwrap();
    assert_eq!((game.well(), game.outcome().unwrap().lines), (vec!["#.#".to_owned()], Some(2)));
}

#[test]
fn a_violation_has_its_places() {
    let verdict = Rules::built_in("paradoks")
        .unwrap()
        .replay(&Log::parse("game.ron", BARRED).unwrap())
        .unwrap();
    let violation = verdict.violations().next().unwrap();
    assert_eq!(
        violation.to_string(),
        "game.ron:4:28: barred-colour: Viktor plays yellow after declaring to have none"
    );
    assert_eq!(violation.causes[0].at.to_string(), "game.ron:3:16");
    assert_eq!(violation.rule_at.path, "<built-in>/paradoks.rules");
}

#[test]
fn every_rule_file_is_built_in() {
    for file in files_in("rules") {
        let name = file.file_stem().unwrap().to_str().unwrap();
        assert_eq!(Rules::built_in(name).unwrap().name(), Rules::load(&file).unwrap().name());
    }
}

#[test]
fn handles_can_be_shared_between_threads() {
    let (rules, log) = (Rules::built_in("paradoks").unwrap(), Log::parse("log", BARRED).unwrap());
    let verdict = std::thread::scope(|scope| scope.spawn(|| rules.replay(&log)).join().unwrap());
    assert!(!verdict.unwrap().passed());
}
