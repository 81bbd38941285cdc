//! A checked rule set together with the files that it was made from. `api/rules.rs` has the rest of
//! its public methods.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::chain::{Chain, Parents};
use crate::diagnostic::{Diagnostic, Error};
use crate::model::{PLAYERS, RuleSet, Table};
use crate::source::Source;

/// A checked rule set. Clones are cheap, and it can be shared between threads.
#[derive(Clone)]
pub struct Rules {
    pub(crate) set: Arc<RuleSet>,
    pub(crate) chain: Arc<Chain>,
    /// The same files for each other number of players, compiled when they are first needed.
    by_count: Arc<[OnceLock<Result<Self, Error>>]>,
}

impl Rules {
    /// The name on the `game` line.
    pub fn name(&self) -> &str {
        self.set.name()
    }

    /// The table that the game is played at.
    pub fn table(&self) -> Table {
        self.set.table()
    }

    /// What is doubtful in the rule file, such as a definition that is never used.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.set.warnings
    }

    pub(crate) fn compile(source: Source, parents: &dyn Parents) -> Result<Self, Error> {
        Self::from_chain(Chain::load(source, parents))
    }

    pub(crate) fn from_chain(chain: Chain) -> Result<Self, Error> {
        Ok(Self::of(chain.compile().rules?, chain.into()))
    }

    pub(crate) fn of(set: RuleSet, chain: Arc<Chain>) -> Self {
        let counts = set.player_counts.clone().into_iter().flatten();
        Self { by_count: counts.map(|_| OnceLock::new()).collect(), set: set.into(), chain }
    }

    /// Nothing, if its files do not allow that many.
    pub(crate) fn with_players(&self, count: usize) -> Option<Result<Self, Error>> {
        if count == self.set.seat_count() {
            return Some(Ok(self.clone()));
        }
        let place = count.checked_sub(*self.set.player_counts.as_ref()?.start())?;
        let compile = || {
            let origin = format!("<with {count} players>");
            Self::from_chain(self.chain.with_setting(&origin, PLAYERS, &count.to_string()))
        };
        Some(self.by_count.get(place)?.get_or_init(compile).clone())
    }

    /// The numbers of players that it allows besides its own, unless `--set` has chosen that.
    pub(crate) fn other_counts(&self) -> Vec<usize> {
        let is_open = self.settings().all(|(name, _)| name != PLAYERS);
        let counts = self.set.player_counts.clone().filter(|_| is_open).into_iter().flatten();
        counts.filter(|&count| count != self.set.seat_count()).collect()
    }

    /// What `--set` has changed, and to what.
    pub(crate) fn settings(&self) -> impl Iterator<Item = (&str, String)> {
        self.chain.changes.iter().map(|change| {
            let value = self.chain.sources.site(change.name.span);
            (
                change.name.value.as_str(),
                value.source.text()[change.name.value.len() + 1..].to_owned(),
            )
        })
    }

    /// Texts that are equal only for rules that play alike. Its name, examples, indents, and the
    /// comments between declarations are not among them.
    pub(crate) fn meaning(&self) -> Vec<Vec<String>> {
        let mut layers = Vec::new();
        for layer in &self.chain.layers {
            let declarations = layer.file.declarations[1..].iter();
            let texts =
                declarations.map(|own| self.chain.sources.site(own.extent).text().to_owned());
            let lines = |text: String| Vec::from_iter(text.lines().map(str::trim)).join("\n");
            layers.push(Vec::from_iter(texts.map(lines)));
        }
        layers.retain(|declarations| !declarations.is_empty());
        layers.push(self.settings().map(|(name, value)| format!("{name}={value}")).collect());
        layers
    }

    /// The game's own file.
    pub(crate) fn source(&self) -> &Source {
        &self.chain.layers[0].source
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.name()).finish()
    }
}
