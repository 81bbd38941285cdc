//! What `compare` and `find` share: their bounds, and the ways of showing a game.

use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::log_writer::LogWriter;
use super::logs::is_standard_stream;
use super::system::console::{Console, progress_note};
use super::system::save::{Saving, files_of};
use super::{Done, Exit, PlainFormat};
use crate::analysis::search;
use crate::analysis::search::{Conclusion, Goal, Question, SearchLimits};
use crate::api::Log;
use crate::compile::Rules;
use crate::report::answer::Account;
use crate::report::{example, titles};
use crate::wording::counted;

const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Asking {
    /// Allow no violation before the last move
    #[arg(long)]
    legal: bool,

    /// Allow only the deals that `generate` could make
    #[arg(long)]
    dealt: bool,

    /// Find games by the proofs' methods alone, so that the tests can hold those to account
    #[arg(long, hide = true)]
    no_random_play: bool,

    /// The longest game to consider, in calls and moves [default: about the deck; any in a well]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    moves: Option<u32>,

    /// When to give up [default: 60, and soon after a game is found]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Write the game as a log
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Print the game as an `example` to paste into the rule file
    #[arg(long)]
    example: bool,

    /// How to write the answer
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,

    #[command(flatten)]
    saving: Saving,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("write a number of seconds, such as 2 or 0.5")
}

impl Asking {
    /// An example is written for the rules at `own`.
    pub fn ask(
        &self,
        question: Question,
        sides: &[Rules],
        own: usize,
        console: &mut Console,
    ) -> Done {
        let mut question = Question { legal: self.legal, ..question };
        if self.dealt {
            question = question.only_dealt();
        }
        let (question, titles) = (&question, &titles(sides));
        let saver = self.saving.apart_from(sides.iter().flat_map(files_of));
        self.out.iter().try_for_each(|file| saver.prepare(file, console))?;
        let deadline = Instant::now().checked_add(self.timeout.unwrap_or(TIMEOUT));
        let is_late = move || deadline.is_some_and(|end| Instant::now() >= end);
        let limits = SearchLimits {
            moves: self.moves.map(|moves| moves as usize),
            interrupt: Some(Rc::new(is_late)),
            insists: self.timeout.is_some(),
            plays_at_random: !self.no_random_play,
            ..SearchLimits::default()
        };
        let bar = progress_note();
        let answer = &search::answer(question, limits, &|moves| {
            bar.set_message(format!("none of up to {}", counted(moves, "move")));
        })?;
        drop(bar);
        let mut account =
            Account { question, sides, titles, answer, is_late: is_late(), has_odd_deal: false };
        let Some(witness) = answer.witness() else {
            let is_undecided = matches!(answer.conclusion, Conclusion::Undecided { .. });
            console.worsen(if is_undecided { Exit::Error } else { Exit::Passed });
            return self.conclude(&account, None, console);
        };
        console.worsen(Exit::Failed);

        let (game, writer) = (&witness.game, &sides[witness.writer]);
        let (name, text) = match &self.out {
            Some(file) => (
                file.to_string_lossy(),
                LogWriter { rules: writer, saver }.save(game.clone(), file, console)?,
            ),
            None => ("game".into(), game.text(&writer.set)),
        };
        let log = Log::parse(&name, &text)?;
        let replays: Vec<_> = sides.iter().map(|rules| rules.replay(&log)).collect();
        let mut readers = replays.iter().flatten().map(|verdict| &verdict.replay);
        account.has_odd_deal = !self.dealt
            && game.hands.is_some()
            && replays.iter().any(Result::is_ok)
            && !readers.any(|replay| search::could_be_dealt(&replay.opening, &replay.rules));
        if self.format == PlainFormat::Pretty && !self.example {
            if !self.out.as_deref().is_some_and(is_standard_stream) {
                writeln!(console.out, "{text}")?;
            }
            for reason in account.reasons(&replays) {
                writeln!(console.out, "{}", console.styling.diagnostic(&reason))?;
            }
        }
        if self.example && replays[own].is_err() {
            console.remark(format!(
                "{} cannot judge this game, so the example fails there as it is",
                titles[own]
            ));
        }
        let example = self.example.then(|| {
            let (title, tells_outcome) = (
                format!("a game that {}", account.deed()),
                matches!(question.goal, Goal::Differ(_)),
            );
            let own = if replays[own].is_ok() { own } else { witness.writer };
            example::lines(
                &title,
                &game.in_terms_of(&sides[own].set, &writer.set),
                &sides[own],
                replays[own].as_ref().ok(),
                tells_outcome,
            )
            .join("\n")
                + "\n"
        });
        self.conclude(&account, example, console)
    }

    fn conclude(&self, account: &Account, example: Option<String>, console: &mut Console) -> Done {
        if self.format == PlainFormat::Json {
            account.write_json(example, &mut console.out)?;
        } else if self.example {
            write!(console.out, "{}", example.unwrap_or_default())?;
            console.remark(account.verdict(console.error_styling));
        } else {
            writeln!(console.out, "{}", account.verdict(console.styling))?;
        }
        Ok(())
    }
}
