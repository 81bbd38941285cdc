//! `--rules` and `--set`, which every command that uses rules takes.

use std::path::Path;

use super::selection::Selection;
use super::usage;
use crate::files::{Finder, built_in};
use crate::{Error, Rules, Table};

#[derive(Clone, Default, clap::Args)]
pub struct RuleOptions {
    /// The rules to use: a name, or a `.rules` file
    #[arg(long, value_name = "FILE-OR-NAME")]
    pub rules: Option<String>,

    /// Change a setting; `GAME.NAME=VALUE` changes it in one game only (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<Assignment>,
}

#[derive(Clone)]
pub struct Assignment {
    pub game: Option<String>,
    pub name: String,
    pub value: String,
}

fn assignment(text: &str) -> Result<Assignment, &'static str> {
    let (target, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    let (game, name) = target
        .split_once('.')
        .map_or((None, target), |(game, name)| (Some(game.trim().to_owned()), name));
    Ok(Assignment { game, name: name.trim().to_owned(), value: value.trim().to_owned() })
}

impl RuleOptions {
    /// The rules for a command that has no log to name any.
    pub fn load(&self, table: Table) -> Result<Rules, Error> {
        let finder = Finder::default();
        let selection = Selection::new(self, &finder)?;
        let rules = match selection.replacement() {
            Some(rules) => rules.clone(),
            None => selection.load(finder.find(built_in::default_name(table), Path::new(""))?)?,
        };
        selection.check_settings().map(|()| rules)
    }

    /// The same, for a command that works at one table only.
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
