//! `referee checker`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::analysis::contest::{CheckerVerdict, Problem};
use crate::cli::checker_protocol::{ContestSystem, testlib_xml};
use crate::cli::judge_arguments::{TESTLIB_FAULT, TestlibGroup};
use crate::cli::options::RuleOptions;
use crate::cli::system::console::Console;
use crate::cli::system::save::{Saving, cannot_write};
use crate::cli::{Done, Exit, Failure, judge_arguments, logs};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files;
use crate::model::Table;
use crate::wording::counted;

const EXAMPLES: &str = "\
Examples:
  referee checker --rules mini-tetris --as kattis 01.in 01.ans feedback/ < 01.out
  referee checker --rules mini-tetris --as testlib 01.in 01.out 01.ans
  referee checker --rules paradoks --as cms 01.in 01.ans 01.out";

/// Say whether a contestant's output is right, for Kattis, testlib or CMS
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct OutputChecker {
    #[command(flatten)]
    rules: RuleOptions,

    /// The contest system that runs it
    #[arg(long = "as", value_name = "JUDGE")]
    judge: ContestSystem,

    /// The test's input
    input: Option<PathBuf>,

    /// The jury's answer; for testlib, the contestant's output
    #[arg(value_name = "FILE")]
    second: Option<PathBuf>,

    /// For Kattis the feedback folder, for testlib the jury's answer, and for CMS the output
    #[arg(value_name = "FILE")]
    third: Option<PathBuf>,

    #[command(flatten)]
    more: MoreWords,

    #[command(flatten)]
    group: TestlibGroup,
}

/// These may start with a hyphen. A list of such words takes in every option after it, so the two
/// that testlib passes stand by themselves.
#[derive(clap::Args)]
struct MoreWords {
    #[arg(hide = true, allow_hyphen_values = true)]
    fourth: Option<OsString>,

    #[arg(hide = true, allow_hyphen_values = true)]
    fifth: Option<OsString>,

    #[arg(hide = true, allow_hyphen_values = true)]
    rest: Vec<OsString>,
}

struct Files<'a> {
    input: &'a Path,
    answer: &'a Path,
    output: &'a Path,
    report: Option<CheckerReport>,
}

enum CheckerReport {
    Plain(PathBuf),
    Xml(PathBuf),
}

impl OutputChecker {
    pub fn run(&self, console: &mut Console) -> Done {
        console.exit = Exit::Agreed(self.judge.exit(CheckerVerdict::JurysFault));
        let files = self.files(console)?;
        let (verdict, message) = self.check(&files).unwrap_or_else(|error| {
            (CheckerVerdict::JurysFault, format!("a fault of the jury's: {}", error.first()))
        });
        let remark = self.judge.remark(verdict, &message);
        let saver = Saving::FORCED.apart_from([files.input, files.answer, files.output]);
        match &files.report {
            Some(CheckerReport::Plain(file)) => saver.save(file, &format!("{remark}\n"))?,
            Some(CheckerReport::Xml(file)) => saver.save(file, &testlib_xml(verdict, &message))?,
            None => {}
        }
        if let Some(outcome) = self.judge.outcome(verdict) {
            let written = writeln!(console.out, "{outcome}").and_then(|()| console.out.flush());
            written.map_err(|cause| Failure::from(cannot_write(Path::new("-"), &cause)))?;
        }
        console.remark(remark);
        console.exit = Exit::Agreed(self.judge.exit(verdict));
        Ok(())
    }

    /// The exit code for arguments that cannot be read. If the mistake comes before the judge's
    /// name, it is testlib's, which is the only one that no judge holds against the contestant.
    pub fn usage_exit(matches: &clap::ArgMatches) -> u8 {
        let judge = matches.get_one::<ContestSystem>("judge");
        judge.map_or(TESTLIB_FAULT, |judge| judge.exit(CheckerVerdict::JurysFault))
    }

    fn files(&self, console: &mut Console) -> Result<Files<'_>, Diagnostic> {
        let (Some(input), Some(second), Some(third)) = (&self.input, &self.second, &self.third)
        else {
            let count = self.input.iter().chain(&self.second).count();
            let message = format!("this judge does not pass {}", counted(count, "file"));
            return Err(Diagnostic::usage(message, format!("give {}", self.judge.arguments())));
        };
        let MoreWords { fourth, fifth, rest } = &self.more;
        let words = Vec::from_iter(fourth.iter().chain(fifth).chain(rest).map(OsString::as_os_str));
        judge_arguments::refuse_own_options(&words)?;
        match self.judge {
            ContestSystem::Kattis => {
                judge_arguments::remark_on_unused(&words, console);
                let report = Some(CheckerReport::Plain(third.join("judgemessage.txt")));
                Ok(Files { input, answer: second, output: Path::new("-"), report })
            }
            ContestSystem::Testlib => {
                let report = match words[..] {
                    [] => None,
                    [file, ..] if file != "-" && file.to_string_lossy().starts_with('-') => {
                        return Err(judge_arguments::unexpected(file));
                    }
                    [file] => Some(CheckerReport::Plain(file.into())),
                    [file, mode] if mode.eq_ignore_ascii_case("-appes") => {
                        Some(CheckerReport::Xml(file.into()))
                    }
                    [.., last] => return Err(judge_arguments::unexpected(last)),
                };
                Ok(Files { input, answer: third, output: second, report })
            }
            ContestSystem::Cms => Ok(Files { input, answer: second, output: third, report: None }),
        }
    }

    /// The jury's files come first, so that no contestant is judged on a broken test.
    fn check(&self, files: &Files) -> Result<(CheckerVerdict, String), Error> {
        let rules = self.rules.load(Table::Tricks)?;
        let problem = Problem::new(&rules.set)?;
        let test = match problem.read(&files::INPUT.read(files.input)?) {
            Ok(test) => test,
            Err(invalid) => {
                let error = invalid.into_error();
                let Some(assumption) = judge_arguments::assumption(&self.rules, &rules) else {
                    return Err(error);
                };
                let message = format!("{} ({assumption})", error.first());
                return Err(Diagnostic::new(Code::BadInput, message).into());
            }
        };
        problem.check_answer(&test, &files::INPUT.read(files.answer)?)?;
        Ok(match logs::read(files.output, files::INPUT) {
            Ok(output) => problem.check_output(&test, &output)?,
            Err(mistake) => (CheckerVerdict::Unreadable, mistake.message().to_owned()),
        })
    }
}
