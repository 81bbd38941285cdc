//! Which parts of the rules depend on something that a player may not have seen.

use super::{Moment, Phase, Reads, Rule, RuleSet, reads};
use crate::eval::{Calls, Expr, Field, Op, Register};

/// The hands, the piles, the secret givens, and every fact that is made from them or from a secret call.
pub struct Hidden(Reads);

impl Hidden {
    pub fn of(rules: &RuleSet) -> Self {
        let hands = rules.vocabulary.seats().map(|seat| Register::HANDS.plus(seat.index()));
        let piles = rules.piles().iter().map(|pile| pile.register);
        let orders =
            rules.ordered_piles.iter().flat_map(|pile| pile.order.places().chain([pile.order.set]));
        let givens = rules.sight.secret_givens.iter().copied();
        let mut hidden = Self(hands.chain(piles).chain(orders).chain(givens).collect());
        loop {
            let known_before = hidden.0.len();
            hidden.spread(rules);
            if hidden.0.len() == known_before {
                return hidden;
            }
        }
    }

    fn spread(&mut self, rules: &RuleSet) {
        if rules.phases().iter().any(|phase| self.decides_the_phase(phase, rules)) {
            self.0.extend([Register::PHASE, Register::PHASE_CALLS]);
        }
        for (moment, stage) in rules.stages.iter() {
            let is_of_a_phase = matches!(moment, Moment::BeforePhase(_) | Moment::AfterPhase(_));
            let is_unseen = is_secret(moment, rules) || is_of_a_phase && self.has(Register::PHASE);
            for update in &stage.updates {
                if is_unseen || self.decides(update.inputs()) {
                    self.0.insert(update.register);
                }
            }
        }
        let Some(tricks) = rules.tricks() else { return };
        if self.decides([&tricks.winner]) {
            self.0.insert(Register::WINNER);
        }
        if self.decides(tricks.sitting_out.as_ref().map(|(players, _)| players)) {
            self.0.insert(Register::SITTING_OUT);
        }
        // All see who has led, but a call may come before that card.
        let is_led_unseen = self.decides([&tricks.first_leader, &tricks.next_leader])
            || self.has(Register::SITTING_OUT);
        if is_led_unseen && rules.has_calls_during_play() {
            self.0.insert(Register::LEADER);
        }
    }

    /// Whether it has a say in the value of any of some expressions.
    pub fn decides<'a>(&self, exprs: impl IntoIterator<Item = &'a Expr>) -> bool {
        !reads(exprs).is_disjoint(&self.0)
    }

    /// Whether it has a say in when a phase begins or ends, as the value of a secret call may.
    pub fn decides_the_phase(&self, phase: &Phase, rules: &RuleSet) -> bool {
        let takes_a_secret = phase.takes.iter().any(|form| rules.sight.secret_calls.contains(form));
        self.decides(phase.conditions())
            || takes_a_secret && reads(phase.conditions()).contains(&Register::CALL)
    }

    /// Each one, where a fact has several, and also the one that a call leaves a value in.
    pub fn registers(&self, rules: &RuleSet) -> Reads {
        let facts = rules.facts.iter().filter(|fact| self.has(fact.register));
        let mut all = self.0.clone();
        all.extend(facts.flat_map(|fact| fact.registers(&rules.vocabulary)));
        all.insert(Register::CALL);
        all
    }

    pub fn has(&self, fact: Register) -> bool {
        self.0.contains(&fact)
    }

    /// Whether whoever is to move can work some expressions out, before their move has any effect.
    /// They also see their own hand, what is always shown, and the size of a pile in order.
    pub fn mover_knows<'a>(
        &self,
        exprs: impl IntoIterator<Item = &'a Expr>,
        rules: &RuleSet,
    ) -> bool {
        let has_its_size_shown = |set: &Expr| matches!(*set.op(), Op::Read(pile) if rules.sight.shows_the_size_of(pile, rules));
        exprs.into_iter().all(|expr| match expr.op() {
            Op::ReadFor(Register::HANDS, holder) if is_the_mover(holder) => true,
            Op::Size(set) if has_its_size_shown(set) => true,
            Op::Compare(_, set, other)
                if other.as_constant() == Some(0) && has_its_size_shown(set) =>
            {
                true
            }
            op => {
                op.register().is_none_or(|read| !self.has(read) || rules.sight.always_shows(read))
                    && self.mover_knows(op.operands(), rules)
            }
        })
    }

    /// Whether the other players may be unable to tell that a rule is broken.
    pub fn veils(&self, rule: &Rule, rules: &RuleSet) -> bool {
        is_secret(rule.moment, rules) || self.decides(rule.inputs())
    }
}

fn is_the_mover(player: &Expr) -> bool {
    match player.op() {
        Op::Field(field, play) => {
            *field == Field::PLAYER && matches!(play.op(), Op::Read(Register::PLAY))
        }
        op => matches!(op, Op::Read(Register::MOVER)),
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
