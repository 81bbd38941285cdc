//! What is asked of one rule set, or of two.

use std::sync::Arc;

use super::dealt;
use crate::analysis::diff::Aspects;
use crate::circuit::{HandSizes, Misreading};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Kind;
use crate::model::{Hands, Moment, Rule, RuleSet};
use crate::wording::{listed, quoted, suggestion};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The two rule sets judge the game differently, or only one of them can judge it.
    Differ(Aspects),
    /// A rule, by its index.
    Breaks(usize),
    /// The game is not over, and whoever moves has no legal move.
    Stuck,
    /// The same, though they hold a card, or the log has no hands.
    StuckWithCards,
    /// The same, and the calls before the first round are over.
    StuckInTheRounds,
    /// An expression cannot be worked out.
    Fails,
}

impl Goal {
    pub fn breaking(rule: &str, rules: &RuleSet) -> Result<Self, Diagnostic> {
        let names = || rules.rules.iter().map(|rule| rule.name.as_str());
        names().position(|own| own == rule).map(Self::Breaks).ok_or_else(|| {
            let message = format!("{} has no rule {}", quoted(rules.name()), quoted(rule));
            Diagnostic::usage(message, suggestion(rule, names()))
        })
    }
}

/// It is about every log that keeps the promises before its last move, and whose last move is made
/// under at least one of the rule sets. Those are its *sides*.
#[derive(Clone)]
pub struct Question {
    pub sides: Vec<Arc<RuleSet>>,
    pub goal: Goal,
    /// Whether to allow no violation at all before the last move.
    pub legal: bool,
    /// To allow only the deals that `generate` could make on some side: the hands that it deals on each.
    pub dealt: Option<Vec<HandSizes>>,
}

impl Question {
    pub fn about(rules: Arc<RuleSet>, goal: Goal) -> Self {
        Self { sides: vec![rules], goal, legal: false, dealt: None }
    }

    pub fn comparing(sides: [Arc<RuleSet>; 2], aspects: Aspects) -> Result<Self, Diagnostic> {
        if let Some(obstacle) = obstacle_to_comparing(&sides) {
            let [a, b] = sides.each_ref().map(|rules| quoted(rules.name()));
            let both =
                if a == b { format!("the two versions of {a}") } else { format!("{a} and {b}") };
            let message = format!("{both} cannot be compared: {obstacle}");
            return Err(Diagnostic::new(Code::Usage, message)
                .with_help("both must have the same players and deck, or the same figures"));
        }
        Ok(Self { sides: sides.into(), goal: Goal::Differ(aspects), legal: false, dealt: None })
    }

    pub fn only_dealt(self) -> Self {
        Self {
            dealt: Some(self.sides.iter().map(|rules| dealt::hand_sizes(rules)).collect()),
            ..self
        }
    }

    pub fn rule_sets(&self) -> Vec<&RuleSet> {
        self.sides.iter().map(|rules| &**rules).collect()
    }

    pub fn is_well(&self) -> bool {
        self.sides[0].well().is_some()
    }

    pub fn has_hands(&self) -> bool {
        self.sides.iter().any(|rules| rules.hands() != Hands::Unused)
    }

    /// What counts as a difference. Nothing does, for one side.
    pub fn aspects(&self) -> Aspects {
        match self.goal {
            Goal::Differ(aspects) => aspects,
            _ => Aspects { violations: false, winners: false, scores: false },
        }
    }

    /// Whether a game is marked as soon as one side stops and another does not. A stop is a
    /// violation, so that is so wherever violations count.
    pub fn marks_a_lone_stop(&self) -> bool {
        self.sides.len() == 1 || self.aspects().violations
    }

    pub fn misreading(&self) -> Option<Misreading> {
        let [first, second] = &self.sides[..] else { return None };
        Misreading::between([first, second])
    }

    /// The promises that limit the games though only one side has them.
    pub fn unshared_promises(&self) -> Vec<&str> {
        let limits = |rule: &Rule| rule.promise && rule.moment != Moment::End;
        let is_everywhere = |name: &str| {
            self.sides
                .iter()
                .all(|side| side.rules.iter().any(|own| own.name == name && limits(own)))
        };
        let rules = self.sides.iter().flat_map(|side| &side.rules).filter(|rule| limits(rule));
        rules.map(|rule| rule.name.as_str()).filter(|name| !is_everywhere(name)).collect()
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

fn obstacle_to_comparing(sides: &[Arc<RuleSet>; 2]) -> Option<String> {
    if sides[0].table() != sides[1].table() {
        return Some("they are played at different tables".to_owned());
    }
    for (kind, things) in
        [(Kind::Player, "players"), (Kind::Card, "decks"), (Kind::Figure, "figures")]
    {
        let [a, b] = sides.each_ref().map(|rules| rules.vocabulary.names(kind));
        let times = |name: &str, names: &[&str]| names.iter().filter(|&&own| own == name).count();
        let odd = a.iter().chain(&b).filter(|name| times(name, &a) != times(name, &b));
        let shown: Vec<_> = odd.take(3).map(quoted).collect();
        if !shown.is_empty() {
            return Some(format!("their {things} differ in {}", listed(shown, "and")));
        }
    }
    None
}
