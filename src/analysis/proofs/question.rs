//! What is asked of one rule set, or of two.

use std::sync::Arc;

use hashbrown::HashSet;

use super::coverage::Beyond;
use super::dealt;
use crate::analysis::diff::Aspects;
use crate::circuit::{HandSizes, Misreading};
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Kind, Register, Type};
use crate::model::{Fact, Given, Hands, RuleSet};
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

/// It is about every log whose last move is made under at least one of the rule sets. Those are its
/// *sides*.
#[derive(Clone)]
pub struct Question {
    pub sides: Vec<Arc<RuleSet>>,
    /// The same, for reading a log: the first passes over the givens that are new in the second.
    pub readers: Vec<Arc<RuleSet>>,
    pub goal: Goal,
    /// Whether to allow no violation at all before the last move.
    pub legal: bool,
    /// To allow only the deals that `generate` could make on some side: the hands that it deals on each.
    pub dealt: Option<Vec<HandSizes>>,
    /// Whether a deal also meets the goal by what its match makes of it. This is a step of a proof.
    pub looks_past_the_deal: bool,
}

impl Question {
    pub fn about(rules: Arc<RuleSet>, goal: Goal) -> Self {
        let sides = vec![rules];
        let readers = sides.clone();
        Self { sides, readers, goal, legal: false, dealt: None, looks_past_the_deal: false }
    }

    pub fn comparing(sides: [&Rules; 2], aspects: Aspects) -> Result<Self, Diagnostic> {
        let sides = sides.map(|rules| rules.set.clone());
        if let Some(obstacle) = obstacle_to_comparing(&sides) {
            let [a, b] = sides.each_ref().map(|rules| quoted(rules.name()));
            let both =
                if a == b { format!("the two versions of {a}") } else { format!("{a} and {b}") };
            let message = format!("{both} cannot be compared: {obstacle}");
            return Err(Diagnostic::new(Code::Usage, message)
                .with_help("both must have the same players and deck, or the same figures"));
        }
        let [first, second] = sides.clone();
        let readers = vec![passing_over(new_givens(&first, &second), &first).into(), second];
        Ok(Self { sides: sides.into(), readers, ..Self::about(first, Goal::Differ(aspects)) })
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

    /// The sides, in the order in which they are to write a game. One that `--set` has fixed a given
    /// on comes last, as a log that states it for the other side is not judged so by `check`.
    pub fn writers(&self) -> Vec<usize> {
        let mut sides = Vec::from_iter(0..self.sides.len());
        sides.sort_by_key(|&side| self.sides[side].givens.iter().any(|given| given.pinned));
        sides
    }

    pub fn is_well(&self) -> bool {
        self.sides[0].well().is_some()
    }

    pub fn has_hands(&self) -> bool {
        self.sides.iter().any(|rules| rules.hands() != Hands::Unused)
    }

    pub fn is_of_a_match(&self) -> bool {
        self.sides.iter().any(|rules| Beyond::of(rules).is_a_match)
    }

    pub fn has_a_hold(&self) -> bool {
        self.sides.iter().any(|rules| Beyond::of(rules).has_a_hold)
    }

    pub fn takes_any_stack(&self) -> bool {
        self.sides.iter().any(|rules| Beyond::of(rules).takes_any_stack)
    }

    /// Whether it is about logs that draw a stack of their own.
    pub fn has_drawn_stacks(&self) -> bool {
        self.takes_any_stack() && self.dealt.is_none()
    }

    /// Whether it can matter that a log ends in a round which has no card yet.
    pub fn minds_an_empty_round(&self) -> bool {
        !self.is_well() && matches!(self.goal, Goal::Differ(_) | Goal::Breaks(_) | Goal::Fails)
    }

    /// Whether who wins the game is a difference of its own.
    pub fn counts_who_wins(&self) -> bool {
        let [first, second] = &self.sides[..] else { return false };
        self.aspects().counts_who_wins([first, second])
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

    /// The names of the givens that only the second side has, and that a log may choose.
    pub fn new_givens(&self) -> Vec<&str> {
        let [first, second] = &self.sides[..] else { return Vec::new() };
        let chosen = new_givens(first, second).filter(|given| !given.pinned);
        chosen.map(|given| given.fact.name.as_str()).collect()
    }
}

fn new_givens<'r>(first: &'r RuleSet, second: &'r RuleSet) -> impl Iterator<Item = &'r Given> {
    let is_new = |given: &&Given| first.givens.iter().all(|own| own.fact.name != given.fact.name);
    second.givens.iter().filter(is_new)
}

/// The same rules, for logs that may state some more givens. As with one that `--set` has fixed, what
/// a log says of them is not read, so they need no type or register of their own.
fn passing_over<'r>(givens: impl Iterator<Item = &'r Given>, rules: &RuleSet) -> RuleSet {
    let unread = |given: &Given| {
        let name = given.fact.name.clone();
        let fact = Fact { name, ty: Type::NUMBER, per: Vec::new(), register: Register::MOVE };
        Given { fact, range: None, has_default: true, pinned: true }
    };
    let mut rules = rules.clone();
    rules.givens.extend(givens.map(unread));
    rules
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
        let mut seen = HashSet::new();
        let shown: Vec<_> = odd.filter(|&name| seen.insert(name)).map(quoted).collect();
        if !shown.is_empty() {
            return Some(format!("their {things} differ in {}", listed(shown, "and")));
        }
    }
    None
}
