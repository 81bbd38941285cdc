//! `referee compare`.

use crate::analysis::proofs::Question;
use crate::checking::Assignment;
use crate::cli::Done;
use crate::cli::loading::nothing_to_compare;
use crate::cli::options::{Only, RuleOptions, assignment};
use crate::cli::question::QuestionOptions;
use crate::cli::system::console::Console;

const EXAMPLES: &str = "\
Examples:
  referee compare my.rules                   against the game that it extends
  referee compare paradoks --set trump=blue  with and without the setting
  referee compare old.rules new.rules --only winners

Exit codes: 0 proved that there is none, 1 found, 2 undecided or an error.";

/// Find the shortest game that two rule sets judge differently, or prove there is none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Compare {
    /// A name, or a `.rules` file
    #[arg(value_name = "A", required_unless_present = "rules")]
    first: Option<String>,

    /// The other rules [default: what A was before your `--set` or your edit]
    #[arg(value_name = "B")]
    second: Option<String>,

    /// Another way to name A
    #[arg(long, value_name = "FILE-OR-NAME", conflicts_with = "second")]
    rules: Option<String>,

    /// Change a setting; `GAME.NAME=VALUE` changes it on one side only (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<Assignment>,

    #[command(flatten)]
    only: Only,

    #[command(flatten)]
    options: QuestionOptions,
}

impl Compare {
    pub fn run(&self, console: &mut Console) -> Done {
        let mut names = [&self.rules, &self.first, &self.second].into_iter().flatten();
        let first = names.next().expect("clap requires one");
        let options = RuleOptions { rules: Some(first.clone()), set: self.set.clone() };
        let sides = match names.next() {
            Some(second) => options.load_beside(second)?,
            None => options
                .load_before_and_after(first)?
                .ok_or_else(|| nothing_to_compare(first, "name a second rule set"))?,
        };
        let question =
            Question::comparing(sides.each_ref(), self.only.aspects()).map_err(|refusal| {
                refusal.and_help(
                    "`referee simulate --rules A --against B` sets any two games side by side",
                )
            })?;
        self.options.ask(question, &sides, console)
    }
}
