//! A program written against release 3. It uses every public item that is new in it, with its exact type.

use std::fmt::Debug;
use std::path::Path;

use referee::{
    Answer, Card, Error, Estimate, FoundGame, Game, Log, Move, PlayerSummary, Question, Round,
    Rules, Search, Simulation, SimulationSummary,
};

fn shared<T: Clone + Send + Sync + 'static>() {}
fn data<T: Clone + Debug + Send + Sync + 'static>() {}
fn comparable<T: PartialEq>() {}
fn plain<T: Copy + Default + PartialEq>() {}

pub fn run(folder: &Path) -> Result<(), Error> {
    shared::<Question>();
    shared::<Search>();
    data::<(Answer, FoundGame, Round, Simulation, SimulationSummary, PlayerSummary, Estimate)>();
    comparable::<Round>();
    plain::<Estimate>();
    play_a_match(folder)?;
    place_a_figure()?;
    ask()?;
    simulate()
}

fn play_a_match(folder: &Path) -> Result<(), Error> {
    let rules = Rules::load(folder.join("shipped/rules/hearts-match.rules"))?;
    let (players, lowest_wins): (&[String], bool) = (rules.players(), rules.lowest_score_wins());
    assert_eq!((players.len(), lowest_wins), (4, true));
    let queen: Card = rules.card("SQ").unwrap();
    let face: (Option<&str>, Option<i64>) = (rules.card_colour(queen), rules.card_number(queen));
    assert_eq!(face, (Some("spades"), Some(12)));

    let search: Search = Search::new(&rules).playouts(2_u32).seed(1_u64);
    let mut game: Game = Game::deal(&rules, 7_u64)?;
    let mut last_round = None;
    while !game.is_finished() {
        let chosen: Option<Move> = search.choose(&game)?;
        last_round = game.round();
        game.play(chosen.unwrap())?;
    }
    let Round { number, leader, plays, .. } = last_round.unwrap();
    let (number, leader, plays): (usize, String, Vec<(String, Card)>) = (number, leader, plays);
    assert_eq!((number, plays.len(), &plays[0].0), (13, 3, &leader));

    let goes_on: bool = game.next_deal(8_u64)?;
    let text: String = game.to_ron();
    assert!(goes_on && rules.replay(&Log::parse("match.ron", &text)?)?.passed());

    let shown: Vec<(String, String)> = Game::deal(&Rules::built_in("paradoks")?, 0)?.shown();
    assert_eq!(shown, [("trump".to_owned(), "red".to_owned())]);
    Ok(())
}

fn place_a_figure() -> Result<(), Error> {
    let rules = Rules::built_in("mini-tetris")?;
    let game = Game::deal(&rules, 0)?;
    let drop: Option<Move> = Search::new(&rules).place(&game, rules.figure("3").unwrap())?;
    assert!(game.legal_moves().contains(&drop.unwrap()));
    Ok(())
}

fn ask() -> Result<(), Error> {
    let red = Rules::built_in("paradoks")?;
    let question: Question = Question::compare(&red, &red.with_setting("trump", "blue")?)?;
    let Answer::Found(FoundGame { log, ron, moves, is_shortest, .. }) = question.answer()? else {
        panic!("the trump decides a round");
    };
    let (log, ron, moves, is_shortest): (Log, String, usize, bool) = (log, ron, moves, is_shortest);
    assert_eq!((moves, is_shortest), (5, true));
    assert!(ron.starts_with("Tricks(") && red.replay(&log).is_ok());

    assert!(matches!(Question::compare(&red, &red)?.answer()?, Answer::Never));
    let short = Question::breaks(&red, "barred-colour")?.legal().dealt().within(3_usize);
    assert!(matches!(short.answer()?, Answer::NotWithin(3_usize)));
    assert!(matches!(Question::fails(&red).answer()?, Answer::Never));
    let given_up = Question::gets_stuck(&red).answer_until(|| true)?;
    assert!(matches!(given_up, Answer::Undecided(None | Some(0_usize..))));
    Ok(())
}

fn simulate() -> Result<(), Error> {
    let simulation: Simulation = Simulation::new(&Rules::built_in("whist")?);
    let summary: SimulationSummary = simulation.games(2_u64).seed(1_u64).searching(2_u32).run()?;
    let counts: [u64; 4] = [summary.games, summary.errors, summary.stuck, summary.cut_short];
    assert_eq!(counts, [2, 0, 0, 0]);
    let Estimate { mean, margin, .. } = summary.moves;
    assert_eq!([mean, margin], [52.0_f64, 0.0]);
    let of_a_well: [Option<Estimate>; 2] = [summary.lines, summary.score];
    assert_eq!(of_a_well, [None, None]);

    let players: Vec<PlayerSummary> = summary.players;
    let PlayerSummary { name, rounds, score, wins, .. } = players[0].clone();
    let (name, rounds, score, wins): (String, Estimate, Option<Estimate>, Estimate) =
        (name, rounds, score, wins);
    assert_eq!((name.as_str(), score), ("North", Some(rounds)));
    assert!((0.0..=1.0).contains(&wins.mean));
    Ok(())
}
