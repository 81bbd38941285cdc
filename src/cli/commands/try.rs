//! `referee try`.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use crate::analysis::lineup::Who;
use crate::cli::Done;
use crate::cli::log_writer::LogWriter;
use crate::cli::options::NamedRules;
use crate::cli::seating::{Seating, seat_called};
use crate::cli::sitting::{Commentator, Departure, Occupant, Sitting};
use crate::cli::system::console::Console;
use crate::cli::system::save::{Saving, files_of};
use crate::eval::Seat;
use crate::model::Table;
use crate::players::{Agent, GameEnd, RandomGames, Recipe, Searcher};
use crate::report::seat;

const EXAMPLES: &str = "\
Examples:
  referee try schnapsen
  referee try my-variant.rules --as South --player search:1000 --out game.ron
  referee try mini-tetris";

/// A seed that nobody has chosen is short enough to type again.
const SEEDS: u64 = 1_000_000;

/// Play one game yourself, in the terminal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct TryGame {
    #[command(flatten)]
    rules: NamedRules,

    /// Your seat [default: the first]
    #[arg(long = "as", value_name = "SEAT")]
    seat: Option<String>,

    #[command(flatten)]
    seating: Seating,

    /// The same seed gives the same deal [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Write the game as a log
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
}

impl TryGame {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.options().load(Table::Tricks)?;
        let writer = LogWriter { rules: &rules, saver: self.saving.apart_from(files_of(&rules)) };
        self.out.iter().try_for_each(|file| writer.saver.prepare(file, console))?;
        let seat = self.seat.as_deref().map_or(Ok(0), |name| seat_called(name, &rules))?;
        self.seating.leave_free(seat, &rules)?;
        let lineup = self.seating.lineup(&rules, &Who::Search(Searcher::USUAL_PLAYOUTS))?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS);
        let recipe = Recipe::for_a_person(&rules.set, seed);

        let adviser = lineup.searcher(Searcher::PLAYOUTS_OF_A_HINT);
        let sitting = RefCell::new(Sitting::new(&rules.set, Seat::new(seat), adviser, console));
        sitting.borrow_mut().welcome(&lineup);
        // To take a move back, the game is played again up to it.
        let end = loop {
            let occupant = |place| -> Option<Box<dyn Agent>> {
                let other = (place != seat).then(|| lineup.agent(place));
                Some(Box::new(Occupant { sitting: &sitting, other }))
            };
            let agents = (0..lineup.seats.len()).map(occupant).collect();
            let end = RandomGames::new(&rules.set, recipe)
                .played_by(agents)
                .play_game(1, &mut Commentator(&sitting))?;
            let departure = sitting.borrow_mut().departure.take();
            match departure {
                Some(Departure::Undo) => sitting.borrow_mut().take_back(),
                Some(Departure::Failure(failure)) => return Err(failure),
                Some(Departure::Quit) | None => break end,
            }
        };

        let mut sitting = sitting.into_inner();
        let result = seat::result(&end, &sitting.scorer.rounds, &rules.set);
        sitting.say(&result);
        let log = sitting.scorer.passing_log();
        if self.out.is_some() && sitting.scorer.is_longer_than(&log) {
            sitting.say("The log leaves out the last moves, as the rules let no log end there.");
        }
        match &self.out {
            Some(file) => drop(writer.save(log, file, console)?),
            None => writeln!(
                console.out,
                "`--seed {seed}` gives this deal again, and `--out FILE` saves a game as a log."
            )?,
        }
        self.seating.complain_of_bots(console);
        match end {
            GameEnd::Failed(fault) => Err(rules.set.explain_fault(fault, None).into()),
            GameEnd::Finished(..) | GameEnd::Left => Ok(()),
        }
    }
}
