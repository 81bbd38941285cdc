//! `referee grade`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::console::{Console, progress_count};
use super::options::RuleOptions;
use super::program::Program;
use super::reference::LogWriter;
use super::save::{Saving, files_of};
use super::{Done, Exit, usage};
use crate::analysis::grade::{Finding, Grader, Plan, Tried};
use crate::diagnostic::{Code, Diagnostic};
use crate::log::{Transcript, contest};
use crate::report::Styling;
use crate::report::check::Pretty;
use crate::table::Figure;
use crate::wording::counted;
use crate::{Log, Move, Table};

const EXAMPLES: &str = "\
Examples:
  referee grade -- ./solution
  referee grade --save loss.ron -- python3 solution.py";

/// Try a Mini Tetris program on many sequences of figures
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    #[command(flatten)]
    rules: RuleOptions,

    /// Chooses the long sequences
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How many long sequences to try
    #[arg(long, value_name = "N", default_value_t = 40)]
    games: u32,

    /// The figures in each long sequence, if the rules' promises allow so many
    #[arg(long, value_name = "L", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    length: u32,

    /// The seconds that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,

    /// Write a loss as a log
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,

    /// The program and its arguments; it reads the sample grader's input and prints its output
    #[arg(value_name = "PROGRAM", last = true, required = true)]
    program: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds, from 0.001 to a day")
}

impl Grade {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.load_for(Table::Well, "grade")?;
        let saver =
            self.saving.apart_from(files_of(&rules).chain(self.program.iter().map(AsRef::as_ref)));
        self.save.iter().try_for_each(|file| saver.prepare(file, console))?;
        let writer = LogWriter { rules: &rules, saver };
        let program = Program::new(&self.program, self.timeout)?;
        let plan =
            Plan { seed: self.seed, games: self.games as usize, length: self.length as usize };

        let bar = progress_count("runs");
        let mut run = |input: &str| {
            bar.inc(1);
            program.run(input)
        };
        let graded = Grader::new(&rules.set, &mut run)?.grade(plan);
        drop(bar);
        match graded {
            Ok(tried) => report_pass(&tried, console),
            Err(Finding::Misconduct(mistake)) if mistake.is(&Code::Io) => {
                let help = "check the path; a program in this folder is written `./name`";
                Err(mistake.with_help(help).into())
            }
            Err(Finding::Misconduct(mistake)) => {
                console.worsen(Exit::Failed);
                Ok(write!(console.out, "{}", console.styling.diagnostic(&mistake))?)
            }
            Err(Finding::Loss { moves, input }) => {
                self.report_loss(moves, &input, &writer, console)
            }
        }
    }

    fn report_loss(
        &self,
        moves: Vec<Move>,
        input: &[Figure],
        writer: &LogWriter,
        console: &mut Console,
    ) -> Done {
        console.worsen(Exit::Failed);
        let rules = writer.rules;
        let given = contest::write_figures(input, &rules.set.vocabulary);
        let (count, figures) =
            (counted(input.len(), "figure"), given.lines().nth(1).unwrap_or_default());
        let conclusion = console.styling.wrap(
            &format!("the program loses at move {}, when given {count}: {figures}", moves.len()),
            4,
        );
        let log = Transcript { heading: conclusion.clone(), ..Transcript::of_drops(&moves) };
        let (name, text) = match &self.save {
            Some(file) => (file.to_string_lossy(), writer.save(log, file, console)?),
            None => ("<loss>".into(), log.text(&rules.set)),
        };
        match rules.replay(&Log::parse(&name, &text)?) {
            // The log ends at the loss, so it may not keep a promise that the whole input did.
            Ok(verdict) => verdict
                .violations()
                .filter(|violation| !violation.scene.rule.promise)
                .take(Pretty::VIOLATIONS)
                .try_for_each(|violation| {
                    writeln!(console.out, "{}", console.styling.violation(&violation))
                })?,
            Err(error) => write!(console.out, "{}", console.styling.error(&error))?,
        }
        Ok(writeln!(console.out, "{}", conclusion.join("\n"))?)
    }
}

fn report_pass(tried: &Tried, console: &mut Console) -> Done {
    const LOOSEN: &str = "loosen the promises, or raise `--length`";
    let short = (tried.short > 0).then(|| {
        format!("all {} sequences of up to {}", tried.short, counted(tried.short_length, "figure"))
    });
    let long = tried.long.iter().max().map(|longest| {
        let up_to = if tried.long.iter().all(|length| length == longest) { "" } else { "up to " };
        format!("{} of {up_to}{longest}", counted(tried.long.len(), "random one"))
    });
    let empty = tried.only_empty.then(|| "the empty input".to_owned());
    let parts: Vec<_> = [short, long, empty].into_iter().flatten().collect();
    if parts.is_empty() {
        return Err(usage("no input that keeps every promise turned up", LOOSEN).into());
    }
    if tried.only_empty {
        let message = "no input with a figure in it turned up that keeps every promise";
        console.warn(&Diagnostic::new(Code::Untested, message).with_help(LOOSEN).warning());
    }
    Ok(writeln!(
        console.out,
        "{}: {}",
        console.styling.paint(Styling::GOOD, "passed"),
        parts.join(", and ")
    )?)
}
