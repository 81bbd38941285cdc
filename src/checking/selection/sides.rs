//! The rules of a command that has no log to name any: one rule set, or two to compare.

use std::path::Path;

use super::Selection;
use crate::compile::Rules;
use crate::diagnostic::Error;
use crate::files::built_in;
use crate::model::Table;
use crate::source::Source;

impl Selection<'_> {
    /// Those of `--rules`, or else the table's default ones.
    pub fn rules_or_default(&self, table: Table) -> Result<Rules, Error> {
        let rules = match &self.replacement {
            Some(rules) => rules.clone(),
            None => self.load(self.named(built_in::default_name(table))?)?,
        };
        self.check_settings().map(|()| rules)
    }

    /// Each `--set` applies to whichever of the two has its setting. Without a first, it is the game
    /// that the second extends, or else the default one.
    pub fn side_by_side(&self, first: Option<&str>, second: &str) -> Result<[Rules; 2], Error> {
        let second = self.load(self.named(second)?)?;
        let first = match (first, second.chain.layers.get(1)) {
            (Some(first), _) => self.named(first)?,
            (None, Some(parent)) => parent.source.clone(),
            (None, None) => self.named(built_in::default_name(second.table()))?,
        };
        let first = self.load(first)?;
        self.check_settings().map(|()| [first, second])
    }

    /// Some rules before and after a change: without and with `--set`, or else the game that they
    /// extend or are a copy of, and they. Nothing, if they are none of these.
    pub fn before_and_after(&self, name: &str) -> Result<Option<[Rules; 2]>, Error> {
        let source = self.named(name)?;
        let after = self.load(source.clone())?;
        self.check_settings()?;
        let before = match after.chain.layers.get(1) {
            _ if !self.assignments.is_empty() => Some(self.compile(&source)?),
            Some(parent) => Some(self.compile(&parent.source)?),
            None => {
                source.file().and_then(|_| self.compile(&built_in::source(after.name()).ok()?).ok())
            }
        };
        Ok(before.map(|before| [before, after]))
    }

    /// The same, or failing that, the default game and some rules that are like it, as a renamed copy is.
    pub fn against_the_original(&self, name: &str) -> Result<Option<[Rules; 2]>, Error> {
        if let Some(sides) = self.before_and_after(name)? {
            return Ok(Some(sides));
        }
        let have_the_same_players = |[default, own]: &[Rules; 2]| {
            default.set.vocabulary.players == own.set.vocabulary.players
        };
        Ok(Some(self.side_by_side(None, name)?).filter(have_the_same_players))
    }

    fn named(&self, reference: &str) -> Result<Source, Error> {
        Ok(self.finder.find(reference, Path::new(""))?)
    }
}
