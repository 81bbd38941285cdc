//! The rules of a command that has no log to name any.

use std::path::Path;

use super::options::RuleOptions;
use super::system::console::warn_once;
use crate::checking::Selection;
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files::{Finder, built_in};
use crate::model::Table;
use crate::wording::quoted;

impl RuleOptions {
    pub fn selection<'a>(&self, finder: &'a Finder) -> Result<Selection<'a>, Error> {
        Selection::new(self.rules.as_deref(), &self.set, finder)
    }

    /// Those of `--rules`, or else the table's default ones.
    pub fn load(&self, table: Table) -> Result<Rules, Error> {
        let finder = Finder::default();
        let selection = self.selection(&finder)?;
        let rules = match selection.replacement() {
            Some(rules) => rules.clone(),
            None => selection.load(finder.find(built_in::default_name(table), Path::new(""))?)?,
        };
        selection.check_settings().map(|()| with_warnings(rules))
    }

    /// These rules and others. Each `--set` applies to whichever of them has its setting.
    /// Without `--rules`, the first are those that the others extend, or else the default ones.
    pub fn load_beside(&self, other: &str) -> Result<[Rules; 2], Error> {
        let (finder, here) = (Finder::default(), Path::new(""));
        let selection = Selection::new(None, &self.set, &finder)?;
        let other = selection.load(finder.find(other, here)?)?;
        let own = match (&self.rules, other.chain.layers.get(1)) {
            (Some(own), _) => finder.find(own, here)?,
            (None, Some(parent)) => parent.source.clone(),
            (None, None) => finder.find(built_in::default_name(other.table()), here)?,
        };
        let own = selection.load(own)?;
        selection.check_settings().map(|()| [own, other].map(with_warnings))
    }

    /// Some rules before and after a change: without and with `--set`, or else the game that they
    /// extend or are a copy of, and they. Nothing, if they are none of these.
    pub fn load_before_and_after(&self, name: &str) -> Result<Option<[Rules; 2]>, Error> {
        if !self.set.is_empty() {
            let plain = Self { rules: Some(name.to_owned()), set: Vec::new() };
            let changed = Self { set: self.set.clone(), ..plain.clone() };
            return Ok(Some([plain.load(Table::Tricks)?, changed.load(Table::Tricks)?]));
        }
        let [parent, own] = Self::default().load_beside(name)?;
        if own.chain.layers.len() > 1 {
            return Ok(Some([parent, own]));
        }
        Ok(match Rules::built_in(own.name()) {
            Ok(original) if own.source().file().is_some() => Some([original, own]),
            _ => None,
        })
    }

    /// What `--against` compares. Without `--rules`, these are the two that `compare` would take.
    pub fn load_against(&self, other: &str) -> Result<[Rules; 2], Error> {
        if self.rules.is_some() {
            return self.load_beside(other);
        }
        if let Some(sides) = self.load_before_and_after(other)? {
            return Ok(sides);
        }
        // The default game is of use only beside one like it, such as a renamed copy.
        let [default, own] = self.load_beside(other)?;
        if default.set.vocabulary.players != own.set.vocabulary.players {
            return Err(nothing_to_compare(other, "name the other rule set with `--rules`").into());
        }
        Ok([default, own])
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
pub fn with_warnings(rules: Rules) -> Rules {
    rules.warnings().iter().filter(|warning| !warning.is(&Code::Unused)).for_each(warn_once);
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
