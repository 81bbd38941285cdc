//! `referee validate`.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::analysis::contest::Problem;
use crate::cli::judge_arguments::{TESTLIB_FAULT, TestlibGroup};
use crate::cli::logs::is_standard_stream;
use crate::cli::options::RuleOptions;
use crate::cli::system::console::Console;
use crate::cli::{Done, Exit, judge_arguments, logs};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::files::has_extension;
use crate::model::Table;

const EXAMPLES: &str = "\
Examples:
  referee validate --rules paradoks-subtask-1 < 01.in
  referee validate --rules mini-tetris --as kattis < 01.in

To check game logs, use `referee check`.";

/// Say whether a contest input is valid, to the byte
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Validate {
    /// The input [default: `-`, which is standard input]
    #[arg(allow_hyphen_values = true)]
    input: Option<OsString>,

    /// Whatever else Kattis passes
    #[arg(hide = true, allow_hyphen_values = true)]
    rest: Vec<OsString>,

    #[command(flatten)]
    rules: RuleOptions,

    /// The contest system whose arguments and exit codes to use [default: exit with 0 or 2]
    #[arg(long = "as", value_name = "JUDGE")]
    judge: Option<ValidatorProtocol>,

    #[command(flatten)]
    group: TestlibGroup,

    #[command(flatten)]
    reports: TestlibReports,
}

/// Testlib's requests for reports on an input's variables and cases. These inputs have neither.
#[derive(clap::Args)]
struct TestlibReports {
    #[arg(long = "testOverviewLogFileName", hide = true)]
    overview: Option<OsString>,

    #[arg(long = "testMarkupFileName", hide = true)]
    markup: Option<OsString>,

    #[arg(long = "testCase", hide = true)]
    case: Option<OsString>,

    #[arg(long = "testCaseFileName", hide = true)]
    case_file: Option<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ValidatorProtocol {
    /// 42 or 43
    Kattis,
    /// 0 or 3
    Testlib,
}

impl Validate {
    pub fn run(&self, console: &mut Console) -> Done {
        let [valid, invalid, failed] = match self.judge {
            None => [0, 2, 2],
            Some(ValidatorProtocol::Kattis) => [42, 43, 2],
            Some(ValidatorProtocol::Testlib) => [0, TESTLIB_FAULT, TESTLIB_FAULT],
        };
        console.exit = Exit::Agreed(failed);
        let input = self.input(console)?;
        let rules = self.rules.load(Table::Tricks)?;
        let problem = Problem::new(&rules.set)?;
        let (name, bytes) = logs::read_bytes(input, files::INPUT)?;
        let Err(mistake) = problem.read_exactly(&name, &bytes) else {
            console.exit = Exit::Agreed(valid);
            return Ok(());
        };
        console.exit = Exit::Agreed(invalid);
        if let Some(assumption) = judge_arguments::assumption(&self.rules, &rules) {
            console.remark(assumption);
        }
        Err(mistake.into())
    }

    /// The exit code for arguments that cannot be read, if the judge among them has its own.
    pub fn usage_exit(matches: &clap::ArgMatches) -> Option<u8> {
        (matches.get_one("judge") == Some(&ValidatorProtocol::Testlib)).then_some(TESTLIB_FAULT)
    }

    /// Kattis gives the input on standard input, and passes the test group's words, whatever they are.
    fn input(&self, console: &mut Console) -> Result<&Path, Diagnostic> {
        let mut words =
            Vec::from_iter(self.input.iter().chain(&self.rest).map(OsString::as_os_str));
        let input = match words.first() {
            Some(first) if self.is_the_input(first) => Path::new(words.remove(0)),
            _ => Path::new("-"),
        };
        judge_arguments::refuse_own_options(&words)?;
        if let Some(word) = words.first()
            && self.judge != Some(ValidatorProtocol::Kattis)
        {
            return Err(judge_arguments::unexpected(word));
        }
        judge_arguments::remark_on_unused(&words, console);
        Ok(input)
    }

    fn is_the_input(&self, word: &OsStr) -> bool {
        let path = Path::new(word);
        if is_standard_stream(path) || has_extension(path, "in") || path.exists() && !path.is_dir()
        {
            return true;
        }
        self.judge != Some(ValidatorProtocol::Kattis) && !word.to_string_lossy().starts_with('-')
    }
}
