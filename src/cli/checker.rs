//! `referee checker`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::options::RuleOptions;
use super::save::{Saving, cannot_write};
use super::{Done, Exit, Failure, logs, usage};
use crate::analysis::contest::{Flaw, Input, Invalid, Problem, Test};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::wording::{counted, printable};
use crate::{Table, files};

const EXAMPLES: &str = "\
Examples:
  referee checker --rules mini-tetris --as kattis 01.in 01.ans feedback/ < 01.out
  referee checker --rules mini-tetris --as testlib 01.in 01.out 01.ans
  referee checker --rules paradoks --as cms 01.in 01.ans 01.out";

/// What testlib takes for a fault of the jury's. It takes the usual 2 for one of the contestant's.
pub const TESTLIB_FAULT: u8 = 3;

/// Say whether a contestant's output is right, as a judge's checker does
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Checker {
    #[command(flatten)]
    rules: RuleOptions,

    /// The judge that runs it
    #[arg(long = "as", value_name = "JUDGE")]
    judge: Judge,

    /// What that judge passes
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Judge {
    /// INPUT ANSWER FEEDBACK_DIR, with the output on standard input
    Kattis,
    /// INPUT OUTPUT ANSWER, and perhaps REPORT
    Testlib,
    /// INPUT ANSWER OUTPUT
    Cms,
}

#[derive(Clone, Copy)]
enum Ruling {
    Right,
    Wrong,
    Unreadable,
    JurysFault,
}

struct Files<'a> {
    input: &'a Path,
    answer: &'a Path,
    output: &'a Path,
    report: Option<PathBuf>,
}

impl Checker {
    pub fn run(&self, console: &mut Console) -> Done {
        console.exit = Exit::Agreed(self.judge.exit(Ruling::JurysFault));
        let files = self.files()?;
        let (ruling, message) = self.rule(&files).unwrap_or_else(|error| {
            (Ruling::JurysFault, format!("a fault of the jury's: {}", error.first()))
        });
        let line = format!("{}{}", self.judge.prefix(ruling), printable(&message));
        if let Some(report) = &files.report {
            Saving::FORCED
                .apart_from([files.input, files.answer, files.output])
                .save(report, &format!("{line}\n"))?;
        }
        if let Some(outcome) = self.judge.outcome(ruling) {
            let written = writeln!(console.out, "{outcome}").and_then(|()| console.out.flush());
            written.map_err(|cause| Failure::from(cannot_write(Path::new("-"), &cause)))?;
        }
        console.remark(line);
        console.exit = Exit::Agreed(self.judge.exit(ruling));
        Ok(())
    }

    fn files(&self) -> Result<Files<'_>, Diagnostic> {
        match (self.judge, &self.files[..]) {
            (Judge::Kattis, [input, answer, feedback]) => {
                let report = Some(feedback.join("judgemessage.txt"));
                Ok(Files { input, answer, output: Path::new("-"), report })
            }
            (Judge::Testlib, [input, output, answer, report @ ..]) if report.len() < 2 => {
                Ok(Files { input, answer, output, report: report.first().cloned() })
            }
            (Judge::Cms, [input, answer, output]) => {
                Ok(Files { input, answer, output, report: None })
            }
            (judge, files) => {
                let form = clap::ValueEnum::to_possible_value(&judge);
                let form = form.as_ref().and_then(|form| form.get_help()).map(ToString::to_string);
                let message = format!("this judge does not pass {}", counted(files.len(), "file"));
                Err(usage(message, format!("give {}", form.unwrap_or_default())))
            }
        }
    }

    /// The jury's files come first, so that no contestant is judged on a broken test.
    fn rule(&self, files: &Files) -> Result<(Ruling, String), Error> {
        let problem = Problem::new(&self.rules.load(Table::Tricks)?.set)?;
        let test = problem.read(&files::INPUT.read(files.input)?).map_err(Invalid::into_error)?;
        check_answer(&problem, &test, files.answer)?;
        let output = match logs::read(files.output, files::INPUT) {
            Ok(output) => output,
            Err(mistake) => return Ok((Ruling::Unreadable, mistake.message().to_owned())),
        };
        Ok(match problem.assess(&test, &output) {
            Ok(()) => (Ruling::Right, format!("the output is right for {}", test.input.size())),
            Err(Flaw::Loss(loss)) if let Some(fault) = loss.fault => {
                return Err(problem.rules.explain_fault(fault, None).into());
            }
            Err(flaw @ Flaw::Unreadable(_)) => (Ruling::Unreadable, flaw.message()),
            Err(flaw) => (Ruling::Wrong, flaw.message()),
        })
    }
}

/// The rules give the verdict, so an answer may be a mere placeholder. One that they find wrong
/// shows that the test was made for other rules.
fn check_answer(problem: &Problem, test: &Test, file: &Path) -> Result<(), Diagnostic> {
    let answer = files::INPUT.read(file)?;
    let is_placeholder = matches!(test.input, Input::Figures(_)) || answer.text().trim().is_empty();
    match problem.assess(test, &answer) {
        Ok(()) => Ok(()),
        Err(Flaw::Unreadable(_)) if is_placeholder => Ok(()),
        Err(flaw) => {
            let message = format!("the answer is wrong: {}", flaw.message());
            Err(Diagnostic::new(Code::BadInput, message).in_file(answer.name()))
        }
    }
}

impl Judge {
    fn exit(self, ruling: Ruling) -> u8 {
        match (self, ruling) {
            (Self::Kattis, Ruling::Right) => 42,
            (Self::Kattis, Ruling::Wrong | Ruling::Unreadable) => 43,
            (Self::Kattis | Self::Cms, Ruling::JurysFault) => 2,
            (Self::Testlib, Ruling::Right) | (Self::Cms, _) => 0,
            (Self::Testlib, Ruling::Wrong) => 1,
            (Self::Testlib, Ruling::Unreadable) => 2,
            (Self::Testlib, Ruling::JurysFault) => TESTLIB_FAULT,
        }
    }

    fn prefix(self, ruling: Ruling) -> &'static str {
        match (self, ruling) {
            (Self::Kattis | Self::Cms, _) => "",
            (Self::Testlib, Ruling::Right) => "ok ",
            (Self::Testlib, Ruling::Wrong) => "wrong answer ",
            (Self::Testlib, Ruling::Unreadable) => "wrong output format ",
            (Self::Testlib, Ruling::JurysFault) => "FAIL ",
        }
    }

    fn outcome(self, ruling: Ruling) -> Option<&'static str> {
        match (self, ruling) {
            (Self::Cms, Ruling::Right) => Some("1.0"),
            (Self::Cms, Ruling::Wrong | Ruling::Unreadable) => Some("0.0"),
            _ => None,
        }
    }
}
