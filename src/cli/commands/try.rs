//! `referee try`.

use std::cell::LazyCell;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use crate::analysis::lineup::{Who, seat_called};
use crate::analysis::simulate::PRACTICE_RUNS;
use crate::cli::log_writer::LogWriter;
use crate::cli::options::NamedRules;
use crate::cli::person::{Person, Wish};
use crate::cli::practice::Schedule;
use crate::cli::seating::Seating;
use crate::cli::system::console::Console;
use crate::cli::system::save::{Saving, files_of};
use crate::cli::{Done, Failure};
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::eval::Seat;
use crate::host::{Dealer, Host, PassingLog, Recipe, SeenMove, View};
use crate::model::Table;
use crate::players::{Searcher, Seats};
use crate::report::seat::{self, Commentary};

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
        let seat = self.seat.as_deref().map_or(Ok(0), |name| seat_called(name, &rules.set))?;
        self.seating.leave_free(seat, &rules)?;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS);
        let dealer = Dealer::new(&rules.set, Recipe::for_a_person(&rules.set, seed));
        let usual = Who::Search(Searcher::USUAL_PLAYOUTS);
        // A person is waiting, and `simulate` may have left a run of this size in the cache.
        let schedule = Schedule { parts: PRACTICE_RUNS, ..Schedule::once(dealer.recipe) };
        let mut lineup = self.seating.lineup(&rules, &usual, schedule)?;
        // No bot is to be started for the person's seat.
        lineup.seats[seat] = Who::Random;

        // Among random players and bots, nobody has practised until a hint is asked for.
        let advisers = LazyCell::new(|| {
            let mut advisers = lineup.clone();
            advisers.seats.fill(usual.clone());
            self.seating.after_practice(advisers, &rules, schedule)
        });
        let adviser = &|view: &View| {
            let advisers = advisers.as_ref().map_err(Diagnostic::clone)?;
            Ok(advisers.hint(view))
        };
        let mut person = Person { seat: Seat::new(seat), adviser, console };
        person.say(&seat::welcome(person.seat, &lineup))?;
        let host = play(Host::new(&dealer, 1)?, &rules, &mut person, lineup.seated())?;
        person.say(&seat::result(&host))?;

        let PassingLog { log, is_shortened, .. } = host.passing_log();
        if self.out.is_some() && is_shortened {
            person.say("The log leaves out the last moves, as the rules let no log end there.")?;
        }
        match &self.out {
            Some(file) => drop(writer.save(log, file, console)?),
            None => writeln!(
                console.out,
                "`--seed {seed}` gives this deal again, and `--out FILE` saves a game as a log."
            )?,
        }
        self.seating.finish(console);
        host.fault().map_or(Ok(()), |fault| Err(rules.set.explain_fault(fault, None).into()))
    }
}

/// Until the game is over, or the person leaves it.
fn play(
    mut host: Host,
    rules: &Rules,
    person: &mut Person,
    mut others: Seats,
) -> Result<Host, Failure> {
    let mut commentary = Commentary::default();
    let mut before_own_moves = Vec::new();
    others.begin(&host)?;
    loop {
        let turn = host.next_turn(&mut ())?;
        commentary.news(&host, person.seat, rules).iter().try_for_each(|line| person.say(line))?;
        let made = match turn {
            None => break,
            Some(seat) if seat != person.seat => {
                let made = others.choose(&host);
                let seen = SeenMove::of(made, host.state(), [seat, person.seat], host.rules());
                person.say(&seat::event_chosen_by(seat, seen, host.rules()))?;
                made
            }
            Some(_) => match person.take_a_turn(&host, !before_own_moves.is_empty())? {
                Wish::Make(made) => {
                    before_own_moves.push((host.clone(), commentary));
                    made
                }
                Wish::Undo => {
                    (host, commentary) = before_own_moves.pop().expect("it is offered only then");
                    person.say("Your last move is taken back.")?;
                    continue;
                }
                Wish::Quit => break,
            },
        };
        host.play(made, &mut ());
    }
    others.end(&host);
    Ok(host)
}
