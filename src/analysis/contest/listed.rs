//! A violation as a line of a contest's output.

use std::fmt;

use crate::model::RuleSet;
use crate::table::{Hit, Occasion};

#[derive(Clone)]
pub struct Listed {
    pub rule: String,
    pub occasion: Occasion,
    /// The round and the player.
    pub words: [String; 2],
}

impl Listed {
    pub fn new(hit: Hit, rules: &RuleSet) -> Self {
        let round = hit.occasion.round().map(|round| round.to_string());
        let player = hit.player.map(|player| rules.vocabulary.player(player).to_uppercase());
        Self {
            rule: rules.rules[hit.rule as usize].name.clone(),
            occasion: hit.occasion,
            words: [round, player].map(|word| word.unwrap_or_else(|| "-".to_owned())),
        }
    }
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = self.occasion.label().map(|label| format!(" at {label}"));
        write!(f, "`{}` ({}{})", self.words.join(" "), self.rule, when.unwrap_or_default())
    }
}
