//! The rules of a command that has no log to name any.

use std::path::Path;

use super::options::RuleOptions;
use super::selection::Selection;
use super::usage;
use crate::files::{Finder, built_in};
use crate::{Error, Rules, Table};

impl RuleOptions {
    /// Those of `--rules`, or else the table's default ones.
    pub fn load(&self, table: Table) -> Result<Rules, Error> {
        let finder = Finder::default();
        let selection = Selection::new(self, &finder)?;
        let rules = match selection.replacement() {
            Some(rules) => rules.clone(),
            None => selection.load(finder.find(built_in::default_name(table), Path::new(""))?)?,
        };
        selection.check_settings().map(|()| rules)
    }

    /// These rules and others. Each `--set` applies to whichever of them has its setting.
    /// Without `--rules`, the first are those that the others extend, or else the default ones.
    pub fn load_beside(&self, other: &str) -> Result<[Rules; 2], Error> {
        let (finder, here) = (Finder::default(), Path::new(""));
        let selection = Selection::new(&Self { rules: None, ..self.clone() }, &finder)?;
        let other = selection.load(finder.find(other, here)?)?;
        let own = match (&self.rules, other.chain.layers.get(1)) {
            (Some(own), _) => finder.find(own, here)?,
            (None, Some(parent)) => parent.source.clone(),
            (None, None) => finder.find(built_in::default_name(other.table()), here)?,
        };
        let own = selection.load(own)?;
        selection.check_settings().map(|()| [own, other])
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
            return Err(usage(message, "`referee rules` lists the rule sets").into());
        }
        Ok(rules)
    }
}
