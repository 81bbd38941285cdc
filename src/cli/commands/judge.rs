//! `referee judge`.

use std::io::Write;
use std::path::PathBuf;

use crate::analysis::contest::Problem;
use crate::cli::options::RuleOptions;
use crate::cli::system::console::Console;
use crate::cli::{Done, logs};
use crate::files;
use crate::model::Table;

const EXAMPLES: &str = "\
Examples:
  referee judge < 01.in > 01.out
  referee judge --rules paradoks-forgiving < 01.in";

/// Answer a Paradoks test: read a contest input, and list its paradoxes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Judge {
    /// The contest's input; `-` is standard input
    #[arg(default_value = "-")]
    input: PathBuf,

    #[command(flatten)]
    rules: RuleOptions,
}

impl Judge {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.load_for(Table::Tricks, "judge")?;
        let problem = Problem::new(&rules.set)?;
        let test = problem.read(&logs::read(&self.input, files::INPUT)?)?;
        Ok(write!(console.out, "{}", test.answer())?)
    }
}
