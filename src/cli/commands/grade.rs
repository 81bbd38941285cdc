//! `referee grade`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::analysis::contest::{Families, Flaw, Invalid, Loss, Problem, Test};
use crate::analysis::grade::{Finding, Grader, GradingPlan, Reason, Tried, jury};
use crate::analysis::solve::Adversary;
use crate::api::Log;
use crate::cli::judge_arguments::assumption;
use crate::cli::log_writer::LogWriter;
use crate::cli::logs::is_standard_stream;
use crate::cli::options::{RuleOptions, time_limit};
use crate::cli::system::console::{Console, progress_count};
use crate::cli::system::program::Process;
use crate::cli::system::save::{Saving, files_of};
use crate::cli::{Done, Exit, PlainFormat};
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files;
use crate::files::{Walk, has_extension};
use crate::limits;
use crate::log::NewLog;
use crate::model::Table;
use crate::report::check::Pretty;
use crate::report::{Styling, grade, json};
use crate::table::Transcript;
use crate::wording::counted;

const EXAMPLES: &str = "\
Examples:
  referee grade --rules paradoks --tests data -- python3 solution.py
  referee grade --rules mini-tetris --interactive --out failed.in -- ./solution";

/// Run a contestant's program on many inputs, and find a small one that it fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    #[command(flatten)]
    rules: RuleOptions,

    /// In a well, give each figure only after the answer to the last, and let an adversary pick it
    #[arg(long)]
    interactive: bool,

    /// Try this input first, or the `.in` files of this folder (repeatable)
    #[arg(long, value_name = "DIR")]
    tests: Vec<PathBuf>,

    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How many long inputs to try; the number of short ones follows it
    #[arg(long, value_name = "N", default_value_t = Families::USUAL_GAMES as u32)]
    count: u32,

    /// The most figures or rounds in an input [default: the most that the rules allow]
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u32).range(1..=limits::LENGTH))]
    length: Option<u32>,

    /// The seconds that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = time_limit)]
    timeout: Duration,

    /// How to write the result
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,

    /// Write the test that it fails. A lost well is written as a log, unless FILE ends in `.in`
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,

    /// The program and its arguments; it reads the contest's input and prints its output
    #[arg(value_name = "PROGRAM", last = true, required = true)]
    program: Vec<OsString>,
}

impl Grade {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = if self.interactive {
            self.rules.load_for(Table::Well, "--interactive")?
        } else {
            self.rules.load(Table::Well)?
        };
        let problem = Problem::new(&rules.set)?;
        let assumption = assumption(&self.rules, &rules);
        let (files, tests) = self.own_tests(&problem).inspect_err(|_| {
            assumption.iter().for_each(|assumption| console.remark(assumption));
        })?;
        let read = files.iter().cloned().chain(files_of(&rules).map(Into::into));
        let read = Vec::from_iter(read.chain(self.program.iter().map(Into::into)));
        let saver = self.saving.for_one(self.out.as_deref().unwrap_or(Path::new("")), read.iter());
        self.out.iter().try_for_each(|file| saver.prepare(file, console))?;
        let answer_file = self.out.as_deref().and_then(answer_beside);
        if let Some(file) = &answer_file {
            self.saving.for_one(file, read.iter()).check(file)?;
        }
        let writer = LogWriter { rules: &rules, saver };
        let plan = GradingPlan {
            seed: self.seed,
            games: self.count as usize,
            length: self.length.map(|length| length as usize),
            tests,
            adversary: self.interactive.then(|| adversary(&rules, console)).flatten(),
        };

        let mut program = Process::new(&self.program, self.timeout, progress_count("runs"))?;
        let mut grader = Grader::new(&problem, &mut program, self.interactive);
        let (finding, tried) = (grader.grade(plan), grader.tried);
        drop(program);
        let finding = finding?;
        match &finding {
            Some(finding) => {
                self.report_failure(finding, &problem, &writer, console)?;
                match (assumption, self.format) {
                    (Some(assumption), PlainFormat::Pretty) => {
                        writeln!(console.out, "{assumption}")?;
                    }
                    (Some(assumption), PlainFormat::Json) => console.remark(assumption),
                    (None, _) => {}
                }
            }
            None => self.report_pass(&tried, &rules, console)?,
        }
        if self.format == PlainFormat::Json {
            let grade = grade::GradeJson::new(&tried, finding.as_ref(), &rules.set);
            json::write_line(&mut console.out, &grade)?;
        }
        Ok(())
    }

    fn own_tests(&self, problem: &Problem) -> Result<(Vec<PathBuf>, Vec<Test>), Error> {
        let mut files = Vec::new();
        for place in &self.tests {
            let found = Walk::new("in").files(std::slice::from_ref(place));
            if found.is_empty() {
                let message = format!("no tests found in `{}`", place.display());
                return Err(Diagnostic::usage(message, "a test's name ends in `.in`").into());
            }
            files.extend(found.into_iter().collect::<Result<Vec<_>, _>>()?);
        }
        let read =
            |file: &PathBuf| problem.read(&files::INPUT.read(file)?).map_err(Invalid::into_error);
        let tests = files.iter().map(read).collect::<Result<_, _>>()?;
        Ok((files, tests))
    }

    fn report_pass(&self, tried: &Tried, rules: &Rules, console: &mut Console) -> Done {
        const LOOSEN: &str = "loosen the promises, or raise `--length` or `--count`";
        let words = grade::tried_in_words(tried, rules.table()).ok_or_else(|| {
            Diagnostic::usage("no input that keeps every promise turned up", LOOSEN)
        })?;
        if tried.is_only_empty() {
            let message = "no input but the empty one turned up that keeps every promise";
            console.warn(&Diagnostic::new(Code::Untested, message).with_help(LOOSEN).warning());
        }
        if self.format == PlainFormat::Pretty {
            writeln!(console.out, "{}: {words}", console.styling.paint(Styling::GOOD, "passed"))?;
        }
        Ok(())
    }

    fn report_failure(
        &self,
        finding: &Finding,
        problem: &Problem,
        writer: &LogWriter,
        console: &mut Console,
    ) -> Done {
        console.worsen(Exit::Failed);
        let as_log = match &finding.reason {
            Reason::Output(Flaw::Loss(loss)) => {
                let file = self.out.as_deref().filter(|file| !has_extension(file, "in"));
                self.report_loss(loss, &finding.tests[0], file, writer, console)?;
                file
            }
            _ if self.format == PlainFormat::Json => None,
            _ => {
                let mistake = grade::diagnostic(finding, &writer.rules.set);
                write!(console.out, "{}", console.styling.diagnostic(&mistake))?;
                None
            }
        };
        let Some(file) = self.out.as_deref().filter(|_| as_log.is_none()) else { return Ok(()) };
        for (index, test) in finding.tests.iter().enumerate() {
            // An input under a log's name would trouble `check`.
            let is_own_name = index == 0 && !has_extension(file, "ron") || is_standard_stream(file);
            let file = if is_own_name { file.to_owned() } else { free_name_beside(file) };
            writer.saver.save_and_tell(
                &file,
                &test.input.text(&writer.rules.set.vocabulary),
                console,
            )?;
            if let Some(file) = answer_beside(&file) {
                let answer = jury::right_answer(problem, test).unwrap_or_else(|| {
                    console
                        .remark("no moves were found that win this input, so its answer is empty");
                    String::new()
                });
                writer.saver.save_and_tell(&file, &answer, console)?;
            }
        }
        Ok(())
    }

    fn report_loss(
        &self,
        loss: &Loss,
        test: &Test,
        file: Option<&Path>,
        writer: &LogWriter,
        console: &mut Console,
    ) -> Done {
        let rules = writer.rules;
        let given = test.input.text(&rules.set.vocabulary);
        let (count, figures) = (test.input.size(), given.lines().nth(1).unwrap_or_default());
        let conclusion = console.styling.wrap(
            &format!(
                "the program loses at move {}, when given {count}: {figures}",
                loss.moves.len()
            ),
            4,
        );
        let game = Transcript::of_drops(loss.moves.clone());
        let log = NewLog { heading: conclusion.clone(), ..NewLog::of(game) };
        let (name, text) = match file {
            Some(file) => (file.to_string_lossy(), writer.save(log, file, console)?),
            None => ("<loss>".into(), log.text(&rules.set)),
        };
        if let Some(sure) = jury::sure_to_place(&rules.set) {
            let sure = counted(sure as usize, "figure");
            console
                .remark(format!("under these rules no player is sure to place more than {sure}"));
        }
        if self.format == PlainFormat::Json {
            return Ok(());
        }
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

fn adversary(rules: &Rules, console: &mut Console) -> Option<Adversary> {
    let adversary = jury::adversary(&rules.set);
    if adversary.is_none() {
        console.remark("these rules cannot be searched whole, so no adversary picks the figures");
    }
    adversary
}

/// `NAME.ans`, for `NAME.in`.
fn answer_beside(input: &Path) -> Option<PathBuf> {
    has_extension(input, "in").then(|| input.with_extension("ans"))
}

/// `NAME.in`, `NAME-2.in` and so on: the user has not asked for any of these to be overwritten.
fn free_name_beside(file: &Path) -> PathBuf {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = (2..).map(|count| file.with_file_name(format!("{stem}-{count}.in")));
    let mut names = [file.with_extension("in")].into_iter().chain(numbered);
    let is_free = |name: &Path| name.symlink_metadata().is_err();
    names
        .find(|name| is_free(name) && is_free(&name.with_extension("ans")))
        .expect("the names never run out")
}
