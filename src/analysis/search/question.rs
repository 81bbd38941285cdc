//! What is asked of one rule set, or of two.

use std::sync::Arc;

use crate::analysis::diff::Aspects;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Kind;
use crate::model::RuleSet;
use crate::wording::{listed, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The two rule sets judge the game differently, or only one of them can judge it.
    Differ(Aspects),
    /// A rule, by its index.
    Breaks(usize),
    Stuck,
    /// An expression cannot be worked out.
    Fails,
}

/// It is about every game that keeps the promises before its last move.
#[derive(Clone)]
pub struct Question {
    pub sides: Vec<Arc<RuleSet>>,
    pub goal: Goal,
    /// Whether to allow no violation at all before the last move.
    pub legal: bool,
}

impl Question {
    pub fn about(rules: Arc<RuleSet>, goal: Goal) -> Self {
        Self { sides: vec![rules], goal, legal: false }
    }

    pub fn comparing(sides: [Arc<RuleSet>; 2], aspects: Aspects) -> Result<Self, Diagnostic> {
        let refuse = |what: String| {
            let [a, b] = sides.each_ref().map(|rules| quoted(rules.name()));
            let mistake =
                Diagnostic::new(Code::Usage, format!("{a} and {b} cannot be compared: {what}"));
            Err(mistake.with_help("both must have the same players and deck, or the same figures"))
        };
        if sides[0].table() != sides[1].table() {
            return refuse("they are played at different tables".to_owned());
        }
        for (kind, things) in
            [(Kind::Player, "players"), (Kind::Card, "decks"), (Kind::Figure, "figures")]
        {
            let [a, b] = sides.each_ref().map(|rules| rules.vocabulary.names(kind));
            let times =
                |name: &str, names: &[&str]| names.iter().filter(|&&own| own == name).count();
            let odd = a.iter().chain(&b).filter(|name| times(name, &a) != times(name, &b));
            if odd.clone().next().is_some() {
                return refuse(format!(
                    "their {things} differ in {}",
                    listed(odd.take(3).map(quoted), "and")
                ));
            }
        }
        Ok(Self { sides: sides.into(), goal: Goal::Differ(aspects), legal: false })
    }

    pub fn is_well(&self) -> bool {
        self.sides[0].well().is_some()
    }

    /// Whether a game in which one side has stopped has met the goal already, or never will.
    pub fn ends_at_a_stop(&self) -> bool {
        !matches!(self.goal, Goal::Differ(aspects) if !aspects.violations)
    }

    /// The givens that only one side has. A log that both read leaves them at their defaults.
    pub fn unshared_givens(&self) -> Vec<&str> {
        let givens = self.sides.iter().flat_map(|rules| &rules.givens);
        let is_everywhere = |name: &str| {
            self.sides.iter().all(|rules| rules.givens.iter().any(|own| own.fact.name == name))
        };
        givens
            .filter(|given| !given.pinned)
            .map(|given| given.fact.name.as_str())
            .filter(|name| !is_everywhere(name))
            .collect()
    }
}
