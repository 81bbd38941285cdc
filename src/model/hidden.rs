//! Which parts of the rules depend on something that a player may not have seen.

use super::{Moment, Reads, Rule, RuleSet, reads};
use crate::eval::{Calls, Expr, Register};

/// The hands, the piles, and every fact that is made from them or from a secret call.
pub struct Hidden(Reads);

impl Hidden {
    pub fn of(rules: &RuleSet) -> Self {
        let hands = rules.vocabulary.seats().map(|seat| Register::HANDS.plus(seat.index()));
        let piles = rules.piles().iter().map(|pile| pile.register);
        let orders =
            rules.ordered_piles.iter().flat_map(|pile| pile.order.places().chain([pile.order.set]));
        let mut hidden = Self(hands.chain(piles).chain(orders).collect());
        loop {
            let known_before = hidden.0.len();
            hidden.spread(rules);
            if hidden.0.len() == known_before {
                return hidden;
            }
        }
    }

    fn spread(&mut self, rules: &RuleSet) {
        for (moment, stage) in rules.stages.iter() {
            for update in &stage.updates {
                if is_secret(moment, rules) || self.decides(update.inputs()) {
                    self.0.insert(update.register);
                }
            }
        }
        if self.decides(rules.tricks().map(|tricks| &tricks.winner)) {
            self.0.insert(Register::WINNER);
        }
    }

    /// Whether it has a say in the value of any of some expressions.
    pub fn decides<'a>(&self, exprs: impl IntoIterator<Item = &'a Expr>) -> bool {
        !reads(exprs).is_disjoint(&self.0)
    }

    pub fn has(&self, fact: Register) -> bool {
        self.0.contains(&fact)
    }

    /// Whether the other players may be unable to tell that a rule is broken.
    pub fn veils(&self, rule: &Rule, rules: &RuleSet) -> bool {
        is_secret(rule.moment, rules) || self.decides(rule.inputs())
    }
}

/// Whether a moment may come with a secret call.
fn is_secret(moment: Moment, rules: &RuleSet) -> bool {
    let secret = &rules.sight.secret_calls;
    match moment.calls() {
        Some(Calls::Of(form)) => secret.contains(&form),
        Some(Calls::Any | Calls::Unknown) => !secret.is_empty(),
        None => false,
    }
}
