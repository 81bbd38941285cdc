//! Dealing, saving and asking through the library, beside what the commands say.

use referee::{Answer, Error, Game, Log, Player, Question, Rules, Simulation};

use crate::support::Folder;

fn built_in(name: &str) -> Rules {
    Rules::built_in(name).unwrap()
}

#[test]
fn a_dealt_game_is_that_of_generate_and_is_saved_as_a_log_that_passes() {
    for name in ["hearts-passing", "euchre", "oh-hell", "bridge"] {
        let rules = built_in(name);
        let mut game = Game::deal(&rules, 7).unwrap();
        let folder = Folder::new();
        folder.run(&format!("generate {name} --seed 7 --count 1 --out .")).exits(0);
        let opening = |log: &str| {
            let lines = log.lines().skip_while(|line| *line != "Tricks(");
            let is_a_move = |line: &&str| line.contains("calls:") || line.contains("rounds:");
            lines.take_while(|line| !is_a_move(line)).collect::<String>()
        };
        assert_eq!(opening(&game.to_ron()), opening(&folder.read(&format!("{name}-0001.ron"))));

        while !game.is_finished() {
            game.play(*game.legal_moves().last().unwrap()).unwrap();
        }
        let log = Log::parse("saved", &game.to_ron()).unwrap();
        let verdict = Rules::for_log(&log).unwrap().replay(&log).unwrap();
        assert!(verdict.passed());
        assert_eq!(verdict.outcome(), game.outcome().unwrap());
    }
}

#[test]
fn a_long_game_in_a_drawn_well_is_saved_whole() {
    let rules = Rules::parse("x", "game x extends mini-tetris stack optional").unwrap();
    let text = format!(r##"Well(stack: ["#.."], moves: [{}])"##, "(1, 0, 0),".repeat(300));
    let game = Game::from_log(&rules, &Log::parse("log", &text).unwrap()).unwrap();
    let again = Game::from_log(&rules, &Log::parse("saved", &game.to_ron()).unwrap()).unwrap();
    assert_eq!((again.well(), again.outcome().unwrap().lines), (vec!["#..".to_owned()], Some(300)));
}

#[test]
fn a_bot_sees_the_players_the_round_and_its_cards() {
    let rules = built_in("paradoks");
    assert_eq!(rules.players(), ["Igor", "Lea", "Marino", "Sonja", "Viktor"]);
    let (mut game, card) = (Game::new(&rules).unwrap(), rules.card("Y5").unwrap());
    assert_eq!((rules.card_colour(card), rules.card_number(card)), (Some("yellow"), Some(5)));
    assert_eq!(built_in("whist").card_number(card), None);

    game.play(rules.parse_move("Y5").unwrap()).unwrap();
    let round = game.round().unwrap();
    assert_eq!((round.number, &*round.leader), (1, "Sonja"));
    assert_eq!(round.plays, [("Sonja".to_owned(), card)]);
    for card in ["Z3", "Y6", "C2", "Y1"] {
        game.play(rules.parse_move(card).unwrap()).unwrap();
    }
    let round = game.round().unwrap();
    assert_eq!((round.number, &*round.leader, round.plays.len()), (2, "Lea", 0));
    assert_eq!(Game::deal(&built_in("spades"), 0).unwrap().round(), None);
}

#[test]
fn questions_get_the_answers_of_the_commands() {
    let (paradoks, forgiving) = (built_in("paradoks"), built_in("paradoks-forgiving"));
    let question = Question::compare(&paradoks, &forgiving).unwrap();
    let Answer::Found(game) = question.answer().unwrap() else { panic!() };
    assert_eq!((game.moves, game.is_shortest), (11, true));
    let broken = |rules: &Rules| -> Vec<_> {
        let verdict = rules.replay(&game.log).unwrap();
        verdict.violations().map(|violation| violation.consequence).collect()
    };
    assert_ne!(broken(&paradoks), broken(&forgiving));

    assert!(matches!(question.clone().within(4).answer(), Ok(Answer::NotWithin(4))));
    assert!(matches!(question.answer_until(|| true), Ok(Answer::Undecided(_))));
    assert!(matches!(Question::fails(&paradoks).answer(), Ok(Answer::Never)));
    let stuck = Question::gets_stuck(&built_in("whist")).legal();
    assert!(matches!(stuck.answer(), Ok(Answer::Found(_))));
    assert!(matches!(stuck.dealt().answer(), Ok(Answer::Never)));
}

#[test]
fn a_simulation_has_the_figures_of_the_command() {
    let summary = Simulation::new(&built_in("hearts")).games(50).seed(3).run().unwrap();
    let json = Folder::new()
        .run("simulate --player random hearts --count 50 --seed 3 --format json")
        .object();
    for player in summary.players {
        let mean = json["players"][&player.name]["score"]["mean"].as_f64().unwrap();
        assert!((mean - player.score.unwrap().mean).abs() < 1e-9);
    }
}

#[test]
fn no_error_names_a_flag() {
    let tetris = built_in("mini-tetris");
    let sets_a_setting =
        Log::parse("log", r#"Tricks(given: {"trump": "red"}, rounds: [])"#).unwrap();
    let never_starts = "game x extends paradoks rule no at start when true say \"\" then stop";
    let errors: [Error; 9] = [
        Game::new(&built_in("whist")).unwrap_err(),
        Game::deal(&Rules::parse("x", never_starts).unwrap(), 0).unwrap_err(),
        tetris.with_setting("width", "red").unwrap_err(),
        built_in("paradoks").replay(&sets_a_setting).unwrap_err(),
        Player::with_memory(&tetris.with_setting("width", "9").unwrap(), 1000).unwrap_err(),
        Log::parse("log", "Config(size: 3)").unwrap_err(),
        Log::parse("log", "game x plays tricks").unwrap_err(),
        Log::parse("empty.pbn", "").unwrap_err(),
        Question::breaks(&tetris, "no-such-rule").unwrap_err(),
    ];
    for error in errors {
        let all = format!("{error} {} {:?}", error.report(), error.diagnostics()[0].help());
        assert!(!all.contains("--"), "{all}");
    }
}
