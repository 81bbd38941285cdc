//! `referee find`.

use std::slice;

use crate::analysis::proofs::{Goal, Question};
use crate::cli::Done;
use crate::cli::options::RuleOptions;
use crate::cli::question::QuestionOptions;
use crate::cli::system::console::Console;
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::model::Table;
use crate::wording::quoted;

const EXAMPLES: &str = "\
Examples:
  referee find barred-colour
  referee find my-rule --rules my.rules --example >> my.rules
  referee find --stuck --legal --dealt --rules my.rules

Exit codes: 0 proved that there is none, 1 found, 2 undecided or an error.";

/// Find the shortest game that breaks a rule or gets stuck, or prove there is none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Find {
    /// The name of the rule to break
    rule: Option<String>,

    /// The rules to use, as with `--rules`
    #[arg(value_name = "RULES", conflicts_with = "rules")]
    argument: Option<String>,

    /// Find a game that is not over, after which whoever moves has no legal move
    #[arg(long, conflicts_with_all = ["error", "argument"])]
    stuck: bool,

    /// Find a game in which an expression fails, as by dividing by zero
    #[arg(long, conflicts_with = "argument")]
    error: bool,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    options: QuestionOptions,
}

impl Find {
    pub fn run(&self, console: &mut Console) -> Done {
        let (rule, options) = self.rule_and_rules()?;
        let rules = options.load(Table::Tricks)?;
        let goal = match rule {
            Some(name) => {
                Goal::breaking(name, &rules.set).map_err(|mistake| match options.rules {
                    Some(_) => mistake,
                    None => mistake.and_help("or choose other rules with `--rules`"),
                })?
            }
            None if self.stuck => Goal::Stuck,
            None if self.error => Goal::Fails,
            None => return Err(lacks_a_goal(&rules).into()),
        };
        let question = Question::about(rules.set.clone(), goal);
        self.options.ask(question, slice::from_ref(&rules), console)
    }

    /// An argument names the rules if it is a rule file, or if a flag has said what to find.
    fn rule_and_rules(&self) -> Result<(Option<&str>, RuleOptions), Diagnostic> {
        let names_rules = |word: &str| self.stuck || self.error || word.ends_with(".rules");
        let (rule, named) = match (self.rule.as_deref(), self.argument.as_deref()) {
            (Some(first), second) if names_rules(first) => (second, Some(first)),
            in_order => in_order,
        };
        let mut options = self.rules.clone();
        if let Some(named) = named
            && options.rules.replace(named.to_owned()).is_some()
        {
            let message = format!("{} is one argument too many", quoted(named));
            return Err(Diagnostic::usage(message, "name the rules once, and one thing to find"));
        }
        Ok((rule, options))
    }
}

fn lacks_a_goal(rules: &Rules) -> Diagnostic {
    let message = format!("`find` needs something to look for in {}", quoted(rules.name()));
    let help = match rules.set.rules.last() {
        Some(rule) => {
            format!("name a rule, such as {}, or add `--stuck` or `--error`", quoted(&rule.name))
        }
        None => "add `--stuck` or `--error`".to_owned(),
    };
    Diagnostic::usage(message, help)
}
