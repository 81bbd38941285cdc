//! A program written against release 2. It uses every public item that is new in it, with its exact type.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::Path;

use referee::{Call, Card, Cause, Error, Game, Log, Move, Rules, Violation};

fn piece<T: Copy + Debug + Ord + Hash + Send + Sync + 'static>() {}

pub fn run(folder: &Path) -> Result<(), Error> {
    piece::<Call>();
    let rules = Rules::load(folder.join("shipped/rules/bridge.rules"))?;
    let pass: Call = rules.call("pass").unwrap();
    let bid: Move = rules.parse_move("1NT").unwrap();
    let text: Option<String> = rules.move_text(Move::Call(pass));
    assert_eq!(text.as_deref(), Some("pass"));

    let games: Vec<Result<Log, Error>> =
        Log::load_all(folder.join("shipped/replays/records/club.pbn"))?.collect();
    assert_eq!(games.len(), 3);
    let deal = r#"[Dealer "N"][Deal "N:A... K... Q... J..."]"#;
    let deal: Log = Log::parse_all("deal.pbn", deal).next().unwrap()?;

    let mut game = Game::from_log(&rules, &deal)?;
    let (phase, hand): (Option<&str>, Option<Vec<Card>>) = (game.phase(), game.hand("North"));
    assert_eq!((phase, hand), (Some("auction"), Some(vec![rules.card("SA").unwrap()])));
    game.play(bid)?;
    let played_out: bool = game.is_played_out();
    assert!(!played_out);

    let verdict =
        rules.replay(&Log::load(folder.join("shipped/replays/bridge-insufficient-bid.ron"))?)?;
    let Violation { call_number, causes, .. } = verdict.violations().next().unwrap();
    let Cause { call_number: earlier, .. } = causes[0];
    let calls: [Option<usize>; 2] = [earlier, call_number];
    assert!(calls[0].is_some() && calls[0] < calls[1]);
    Ok(())
}
