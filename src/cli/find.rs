//! `referee find`.

use std::slice;

use super::asking::Asking;
use super::console::Console;
use super::options::RuleOptions;
use super::{Done, usage};
use crate::Table;
use crate::analysis::search::{Goal, Question};
use crate::wording::{quoted, suggestion};

const EXAMPLES: &str = "\
Examples:
  referee find barred-colour
  referee find my-rule --rules my.rules --example >> my.rules
  referee find --stuck --legal --rules paradoks

Exit codes: 0 proved that there is none, 1 found, 2 undecided or an error.";

/// Show the shortest game that breaks a rule, gets stuck or fails, or prove that none does
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("goal").required(true))]
pub struct Find {
    /// The rule to break
    #[arg(group = "goal")]
    rule: Option<String>,

    /// Find a game that is not over, after which whoever moves has no legal move
    #[arg(long, group = "goal")]
    stuck: bool,

    /// Find a game in which an expression cannot be worked out
    #[arg(long, group = "goal")]
    error: bool,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    asking: Asking,
}

impl Find {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.load(Table::Tricks)?;
        let names = || rules.set.rules.iter().map(|rule| rule.name.as_str());
        let goal = match &self.rule {
            Some(name) => Goal::Breaks(names().position(|own| own == name).ok_or_else(|| {
                let other = if self.rules.rules.is_none() {
                    "\nor choose other rules with `--rules`"
                } else {
                    ""
                };
                usage(
                    format!("{} has no rule {}", quoted(rules.name()), quoted(name)),
                    suggestion(name, names()) + other,
                )
            })?),
            None if self.stuck => Goal::Stuck,
            None => Goal::Fails,
        };
        self.asking.ask(
            Question::about(rules.set.clone(), goal),
            slice::from_ref(&rules),
            0,
            console,
        )
    }
}
