//! `referee validate`.

use std::path::PathBuf;

use super::console::Console;
use super::options::RuleOptions;
use super::{Done, Exit, logs};
use crate::analysis::contest::{Invalid, Problem};
use crate::{Table, files};

const EXAMPLES: &str = "\
Examples:
  referee validate --rules paradoks-subtask-1 < 01.in
  referee validate --rules mini-tetris --as kattis < 01.in";

/// Say whether a contest's input is valid to the byte, and keeps every promise
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Validate {
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    input: PathBuf,

    #[command(flatten)]
    rules: RuleOptions,

    /// Exit as this judge's validators do, instead of with 0 or 2
    #[arg(long = "as", value_name = "JUDGE")]
    judge: Option<Judge>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Judge {
    /// 42 or 43
    Kattis,
    /// 0 or 3
    Testlib,
}

impl Validate {
    pub fn run(&self, console: &mut Console) -> Done {
        let [valid, invalid, failed] = match self.judge {
            None => [0, 2, 2],
            Some(Judge::Kattis) => [42, 43, 2],
            Some(Judge::Testlib) => [0, 3, 3],
        };
        console.exit = Exit::Agreed(failed);
        let problem = Problem::new(&self.rules.load(Table::Tricks)?.set)?;
        problem.doubt().iter().for_each(|doubt| console.warn(doubt));
        let (name, bytes) = logs::read_bytes(&self.input, files::INPUT)?;
        let test = problem.read_exactly(&name, &bytes);
        console.exit = Exit::Agreed(if test.is_ok() { valid } else { invalid });
        Ok(test.map(drop).map_err(Invalid::into_error)?)
    }
}
