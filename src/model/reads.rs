//! What a part of the rules depends on.

use std::collections::BTreeSet;
use std::ptr;

use hashbrown::HashMap;

use super::{Fact, Moment, RuleSet, Update};
use crate::eval::{Expr, NONE, Register};

/// Registers; a fact that has several stands here by its first.
pub type Reads = BTreeSet<Register>;

/// What some expressions read themselves.
pub fn reads<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Reads {
    let mut registers = Reads::new();
    for expr in exprs {
        expr.walk(&mut |op| registers.extend(op.register()));
    }
    registers
}

impl RuleSet {
    /// The updates that are made between the start and the end.
    pub fn updates_in_play(&self) -> impl Iterator<Item = &Update> {
        let stages = self.stages.iter().filter(|(moment, _)| moment.has_move());
        let written = stages.flat_map(|(_, stage)| &stage.updates);
        written
            .flat_map(|update| [update].into_iter().chain(update.draw().map(|draw| &draw.removal)))
    }

    /// The facts that those change.
    pub fn changing_facts(&self) -> impl Iterator<Item = &Fact> {
        let changing: Reads = self.updates_in_play().map(|update| update.register).collect();
        self.facts.iter().filter(move |fact| changing.contains(&fact.register))
    }

    /// Every expression that decides how a game goes, or how it comes out.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let of_tricks = self.tricks().into_iter().flat_map(|tricks| {
            let of_phases = tricks.phases.iter().flat_map(|phase| {
                [&phase.when, &phase.next, &phase.until].into_iter().flatten().chain([&phase.first])
            });
            let own = [&tricks.first_leader, &tricks.next_leader, &tricks.winner];
            let of_offers = tricks.offers.iter().filter_map(|offer| offer.when.as_ref());
            of_phases
                .chain(of_offers)
                .chain(own)
                .chain(tricks.sitting_out.as_ref().map(|(set, _)| set))
        });
        let of_stages = self.stages.iter().flat_map(|(_, stage)| stage.inputs());
        let of_the_result = self.score.iter().map(|score| &score.value);
        let of_the_result = of_the_result.chain(self.won_by.iter().map(|own| &own.players));
        of_stages.chain(of_tricks).chain(of_the_result)
    }

    /// The givens by which a log can say how its game came out, as after a claim: those that are
    /// otherwise `none`, that the score and an `at end` rule read, and that nothing else reads.
    pub fn result_givens(&self) -> Vec<Register> {
        let Some(score) = &self.score else { return Vec::new() };
        let at_end = Vec::from_iter(self.stage(Moment::End).inputs());
        let is_closing = |expr: &Expr| {
            let names_the_winners = self.won_by.iter().any(|own| ptr::eq(expr, &own.players));
            ptr::eq(expr, &score.value)
                || names_the_winners
                || at_end.iter().any(|&own| ptr::eq(own, expr))
        };
        let scored = reads([&score.value]);
        let checked = reads(at_end.iter().copied());
        let played_by = reads(self.expressions().filter(|expr| !is_closing(expr)));
        let is_result = |register: &Register| {
            self.registers[register.0 as usize] == NONE
                && scored.contains(register)
                && checked.contains(register)
                && !played_by.contains(register)
        };
        let optional = self.givens.iter().filter(|given| given.has_default);
        optional.map(|given| given.fact.register).filter(is_result).collect()
    }

    /// What some expressions read, and what the facts among that are made from as a game goes on.
    pub fn influences<'a>(&'a self, exprs: impl IntoIterator<Item = &'a Expr>) -> Reads {
        let mut updates = HashMap::<_, Vec<_>>::new();
        for update in self.updates_in_play() {
            for register in
                [update.register].into_iter().chain(update.order().map(|order| order.top))
            {
                updates.entry(register).or_default().push(update);
            }
        }
        let (mut found, mut pending) = (Reads::new(), Vec::from_iter(reads(exprs)));
        while let Some(register) = pending.pop() {
            found.insert(register);
            let own = updates.remove(&register).unwrap_or_default();
            pending.extend(reads(own.into_iter().flat_map(Update::inputs)));
        }
        found
    }
}
