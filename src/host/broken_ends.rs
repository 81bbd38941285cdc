//! Counts the games that broke a rule `at end`.
//!
//! No move is to blame for that, so no player avoids it. Such a game counts like any other, and its
//! log expects the violation.

use std::collections::BTreeSet;

use super::Host;
use crate::model::RuleSet;
use crate::wording::{counted, listed, quoted};

#[derive(Clone, Debug, Default)]
pub struct BrokenEnds {
    pub games: u64,
    /// By their places.
    rules: BTreeSet<usize>,
}

impl BrokenEnds {
    /// Of one game that is over.
    pub fn of(host: &Host) -> Self {
        let rules =
            BTreeSet::from_iter(host.deals().flat_map(|deal| &deal.broken_at_the_end).copied());
        Self { games: u64::from(!rules.is_empty()), rules }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.rules.extend(&other.rules);
    }

    /// Those of the rules, unless none was broken.
    pub fn names(&self, rules: &RuleSet) -> Option<String> {
        let names = self.rules.iter().map(|&rule| quoted(&rules.rules[rule].name));
        (self.games > 0).then(|| listed(names, "or"))
    }

    /// "3 games broke `whitewash` at the end".
    pub fn in_words(&self, rules: &RuleSet) -> Option<String> {
        let games = counted(self.games as usize, "game");
        Some(format!("{games} broke {} at the end", self.names(rules)?))
    }
}
