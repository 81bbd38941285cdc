//! A program written against release 1. It uses every public item, with its exact type.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;
use std::process::ExitCode;

use referee::{
    Breach, Card, Cause, Consequence, Diagnostic, Error, Figure, Game, Location, Log, Move,
    Outcome, Player, Rules, Table, Verdict, Violation,
};
use serde::Serialize;

fn shared<T: Debug + Send + Sync + Unpin + 'static>() {}
fn cloned<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
fn key<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
fn ordered<T: Ord>() {}
fn compared<T: Eq>() {}
fn shown<T: Display>() {}
fn serialized<T: Serialize>() {}
fn raised<T: std::error::Error + From<Diagnostic>>() {}

const _: &[fn()] = &[
    shared::<Verdict>,
    shared::<Player>,
    cloned::<Rules>,
    cloned::<Log>,
    cloned::<Game>,
    cloned::<Breach>,
    cloned::<Violation>,
    cloned::<Cause>,
    cloned::<Outcome>,
    cloned::<Location>,
    cloned::<Diagnostic>,
    cloned::<Error>,
    key::<Card>,
    key::<Figure>,
    key::<Move>,
    key::<Table>,
    key::<Consequence>,
    ordered::<Card>,
    ordered::<Figure>,
    compared::<Breach>,
    compared::<Outcome>,
    compared::<Location>,
    shown::<Violation>,
    shown::<Location>,
    shown::<Diagnostic>,
    serialized::<Violation>,
    serialized::<Cause>,
    serialized::<Outcome>,
    serialized::<Location>,
    serialized::<Consequence>,
    raised::<Error>,
];
const _: fn() -> ExitCode = referee::command_line;

/// `folder` holds this file.
pub fn run(folder: &Path) -> Result<(), Error> {
    replay(folder)?;
    mistakes();
    tricks()?;
    well()
}

fn replay(folder: &Path) -> Result<(), Error> {
    let log: Log = Log::load(folder.join("shipped/replays/paradoks/barred-colour.ron"))?;
    let (table, named): (Table, Option<&str>) = (log.table(), log.rules());
    assert_eq!((table, named), (Table::Tricks, None));
    let rules: Rules = Rules::for_log(&log)?;
    let (name, warnings): (&str, &[Diagnostic]) = (rules.name(), rules.warnings());
    assert_eq!((name, rules.table(), warnings.len()), ("paradoks", Table::Tricks, 0));
    assert!(rules.replay(&log)?.passed());

    let verdict: Verdict = rules.replay_ignoring_expect(&log)?;
    let (unmet, unplayed): (&[Diagnostic], usize) = (verdict.unmet(), verdict.unplayed());
    assert_eq!((verdict.passed(), unmet.len(), unplayed), (false, 0, 0));
    let Outcome { winners, scores, lines, .. } = verdict.outcome();
    assert_eq!(winners, Some(vec![Some("Lea".to_owned()), Some("Marino".to_owned())]));
    assert_eq!((scores, lines), (None::<Vec<(String, i64)>>, None::<u64>));
    assert_eq!(Outcome::default().winners, None);

    let violation: Violation = verdict.violations().next().unwrap();
    assert!(violation.report().contains("Viktor did not follow yellow here"));
    assert!(
        violation.to_string().ends_with(&format!(":5:28: barred-colour: {}", violation.message))
    );
    let Violation { rule, move_number, round, player, expected, consequence, .. } =
        violation.clone();
    assert_eq!(
        (rule, move_number, round),
        ("barred-colour".to_owned(), Some(9_usize), Some(2_usize))
    );
    assert_eq!((player, expected), (Some("Viktor".to_owned()), false));
    assert_eq!(consequence, Consequence::Ignore);
    let Location { path, line, column, .. } = violation.rule_at;
    assert!(path.ends_with("paradoks.rules"));
    assert_eq!((line, column, violation.at.line), (45_usize, 10_usize, 5));
    let causes: Vec<Cause> = violation.causes;
    let Cause { move_number, message, at, .. } = causes[0].clone();
    assert_eq!((move_number, at.line), (Some(2_usize), 4));
    assert_eq!(message, "Viktor did not follow yellow here".to_owned());

    let variant = Rules::load(folder.join("shipped/rules/variants/paradoks-strict.rules"))?;
    assert_eq!(variant.replay(&log)?.violations().next().unwrap().consequence, Consequence::Stop);
    Ok(())
}

fn mistakes() {
    let error: Error = Rules::parse("x", "game x extends paradoks\nlet _a = plyer").unwrap_err();
    assert!(error.report().contains("plyer") && error.to_string().starts_with("x:2:10: "));
    let mistake: &Diagnostic = &error.diagnostics()[0];
    let parts: (&str, &str, Option<&str>) = (mistake.code(), mistake.message(), mistake.help());
    assert_eq!(parts, ("unknown-name", "unknown name `plyer`", Some("did you mean `player`?")));
    assert_eq!(mistake.location().map(|at: Location| at.to_string()), Some("x:2:10".to_owned()));
}

fn tricks() -> Result<(), Error> {
    let rules = Rules::built_in("hearts")?;
    let deal = r#"(hands: {"North": "C2", "East": "C3", "South": "SQ", "West": "C4"}, rounds: [])"#;
    let mut game: Game = Game::from_log(&rules, &Log::parse("deal", deal)?)?;
    let card: Card = rules.card("C2").unwrap();
    assert_eq!((rules.card_name(card), game.next_player()), (Some("C2"), Some("North")));
    let legal: Vec<Move> = game.legal_moves();
    assert_eq!(legal, [Move::Play(card)]);
    while let Some(&next) = game.legal_moves().first() {
        assert_eq!(game.play(next)?, Vec::<Breach>::new());
    }
    assert_eq!(game.outcome()?.scores.unwrap()[3], ("West".to_owned(), 13));

    assert!(game.is_finished());
    let Breach { rule, message, consequence, .. } = game.clone().play(Move::Play(card))?.remove(0);
    assert_eq!((rule, consequence), ("not-in-hand".to_owned(), Consequence::Stop));
    assert_eq!(message, "West plays C2 without holding it".to_owned());
    assert!(game.finish()?.is_empty() && game.is_finished());
    Ok(())
}

fn well() -> Result<(), Error> {
    let rules = Rules::built_in("mini-tetris")?.with_setting("max_figures", "0")?;
    let figure: Figure = rules.figure("3").unwrap();
    assert_eq!((rules.figure_name(figure), rules.table()), (Some("3"), Table::Well));
    let mut game = Game::new(&rules)?;
    game.play(Move::Drop { figure, position: 0_i64, rotation: 0_i64 })?;
    assert_eq!(game.well(), vec!["#..".to_owned(), "##.".to_owned()]);
    assert_eq!(game.finish()?[0].consequence, Consequence::Allow);

    assert_eq!(Player::new(&rules)?.sure_to_place(), None::<usize>);
    let mut player = Player::with_memory(&rules.with_setting("line_limit", "3")?, 1_u64 << 24)?;
    player.init(2_usize);
    player.new_figure(1_i32)?;
    assert_eq!((player.get_position(), player.get_rotation()), (0_i32, 0_i32));
    assert_eq!((player.has_lost(), player.sure_to_place()), (false, Some(1)));
    Ok(())
}
