//! What a part of the rules depends on.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::{RuleSet, Update};
use crate::eval::{Expr, Register};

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
        self.stages
            .iter()
            .filter(|(moment, _)| moment.has_move())
            .flat_map(|(_, stage)| &stage.updates)
    }

    /// What some expressions read, and what the facts among that are made from as a game goes on.
    pub fn influences<'a>(&'a self, exprs: impl IntoIterator<Item = &'a Expr>) -> Reads {
        let mut updates = HashMap::<_, Vec<_>>::new();
        for update in self.updates_in_play() {
            updates.entry(update.register).or_default().push(update);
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
