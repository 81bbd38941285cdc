//! The options of `compare` and `find`, and the printing of their answer.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::log_writer::LogWriter;
use super::logs::is_standard_stream;
use super::system::clock;
use super::system::console::{Console, progress_note};
use super::system::save::{Saving, files_of};
use super::{Done, Exit, PlainFormat};
use crate::analysis::proofs;
use crate::analysis::proofs::{Answered, Conclusion, Question, SearchLimits};
use crate::compile::Rules;
use crate::limits;
use crate::report::answer::Account;
use crate::source::Source;
use crate::wording::counted;

#[derive(clap::Args)]
pub struct QuestionOptions {
    /// Allow no violation before the last move, and with `--stuck` none at all
    #[arg(long)]
    legal: bool,

    /// Allow only hands that are dealt as the rules say, and no stack but theirs
    #[arg(long)]
    dealt: bool,

    /// Find games by the proofs' methods alone, so that the tests can hold those to account
    #[arg(long, hide = true)]
    no_random_play: bool,

    /// The most calls and moves in the game [default: any number, while there is time]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=limits::ASKED_MOVES as i64))]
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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("write a number of seconds, such as 2 or 0.5")
}

impl QuestionOptions {
    pub fn ask(&self, question: Question, sides: &[Rules], console: &mut Console) -> Done {
        let mut question = Question { legal: self.legal, ..question };
        if self.dealt {
            question = question.only_dealt();
        }
        let saver = self.saving.apart_from(sides.iter().flat_map(files_of));
        self.out.iter().try_for_each(|file| saver.prepare(file, console))?;
        let is_late = clock::after(self.timeout.unwrap_or(clock::USUAL_TIMEOUT));
        let limits = SearchLimits {
            moves: self.moves.map(|moves| moves as usize),
            interrupt: Some(is_late.clone()),
            insists: self.timeout.is_some(),
            plays_at_random: !self.no_random_play,
            ..SearchLimits::default()
        };
        let bar = progress_note();
        let progress = |moves| bar.set_message(format!("none of up to {}", counted(moves, "move")));
        let Answered { sides, question, answer } =
            &proofs::answer_for_every_count(&question, sides, &limits, &progress)?;
        drop(bar);
        let account = Account::new(question, sides, answer, is_late());
        let Some(witness) = answer.witness() else {
            let is_undecided = matches!(answer.conclusion, Conclusion::Undecided { .. });
            console.worsen(if is_undecided { Exit::Error } else { Exit::Passed });
            return self.conclude(&account, None, console);
        };
        console.worsen(Exit::Failed);

        let (log, writer) = (witness.log(), &sides[witness.writer]);
        let (mut name, mut text) = ("game".into(), log.text(&writer.set));
        if let Some(file) = &self.out {
            let saver = LogWriter { rules: writer, saver };
            match witness.log_under_its_settings(&writer.set) {
                // The reasons need the values that the other side reads.
                Some(own) => _ = saver.save(own, file, console)?,
                None => (name, text) = (file.to_string_lossy(), saver.save(log, file, console)?),
            }
        }
        if self.example {
            let (example, remark) = account.example(witness);
            remark.into_iter().for_each(|remark| console.remark(remark));
            return self.conclude(&account, example, console);
        }
        if self.format == PlainFormat::Pretty {
            if !self.out.as_deref().is_some_and(is_standard_stream) {
                writeln!(console.out, "{text}")?;
            }
            for reason in account.reasons(Source::new(name, &text))? {
                writeln!(console.out, "{}", console.styling.diagnostic(&reason))?;
            }
        }
        self.conclude(&account, None, console)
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
