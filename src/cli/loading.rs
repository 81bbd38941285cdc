//! Loads the rules that the options name, and shows their warnings.

use super::options::RuleOptions;
use super::system::console::warn_once;
use crate::checking::Selection;
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files::Finder;
use crate::model::{RuleSet, Table};
use crate::wording::quoted;

impl RuleOptions {
    pub fn selection<'a>(&self, finder: &'a Finder) -> Result<Selection<'a>, Error> {
        Selection::new(self.rules.as_deref(), &self.set, finder)
    }

    pub fn load(&self, table: Table) -> Result<Rules, Error> {
        self.selection(&Finder::default())?.rules_or_default(table).map(with_warnings)
    }

    pub fn load_beside(&self, other: &str) -> Result<[Rules; 2], Error> {
        let finder = Finder::default();
        let selection = Selection::new(None, &self.set, &finder)?;
        Ok(selection.side_by_side(self.rules.as_deref(), other)?.map(with_warnings))
    }

    pub fn load_before_and_after(&self, name: &str) -> Result<Option<[Rules; 2]>, Error> {
        let finder = Finder::default();
        let sides = Selection::new(None, &self.set, &finder)?.before_and_after(name)?;
        Ok(sides.map(|sides| sides.map(with_warnings)))
    }

    /// What `--against` compares.
    pub fn load_against(&self, other: &str) -> Result<[Rules; 2], Error> {
        if self.rules.is_some() {
            return self.load_beside(other);
        }
        let finder = Finder::default();
        let sides = Selection::new(None, &self.set, &finder)?.against_the_original(other)?;
        let remedy = "name the other rule set with `--rules`";
        Ok(sides.ok_or_else(|| nothing_to_compare(other, remedy))?.map(with_warnings))
    }

    /// The rules for a command that works at one table only.
    pub fn load_for(&self, table: Table, command: &str) -> Result<Rules, Error> {
        let rules = self.load(table)?;
        if rules.table() != table {
            let message = format!(
                "`{command}` needs rules that play {}, and `{}` plays {}",
                table.name(),
                rules.name(),
                rules.table().name()
            );
            let help = match command {
                "play" => "to play a game yourself, use `referee try`",
                _ => "`referee rules` lists the rule sets",
            };
            return Err(Diagnostic::usage(message, help).into());
        }
        Ok(rules)
    }
}

/// Shows the warnings that bear on how the game goes. Only `test` and `check` show the rest too.
pub fn show_warnings(rules: &RuleSet) {
    rules.warnings.iter().filter(|warning| !warning.is(&Code::Unused)).for_each(warn_once);
}

fn with_warnings(rules: Rules) -> Rules {
    show_warnings(&rules.set);
    rules
}

pub fn nothing_to_compare(name: &str, remedy: &str) -> Diagnostic {
    let message =
        format!("there is nothing to compare {} with, as it extends no game", quoted(name));
    Diagnostic::usage(message, format!("{remedy}, or change a setting with `--set`"))
}

pub fn no_rule_files() -> Diagnostic {
    let help = "a rule file's name ends in `.rules`; hidden folders are skipped";
    Diagnostic::usage("no rule files found", help)
}
