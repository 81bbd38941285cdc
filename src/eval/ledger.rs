//! Where each remembered value comes from.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Register;

/// The place in a log that a fact comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Move(usize),
    /// A card of a hand, both by their order in the log.
    Hand(usize, usize),
    /// An entry of `given`, and the entry inside it if it is per player.
    Given(usize, Option<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    pub origin: Origin,
    pub message: Arc<str>,
}

/// The last change to each single value, and to each element of each set.
#[derive(Clone, Debug, Default)]
pub struct Ledger(HashMap<(Register, Option<usize>), Citation>);

impl Ledger {
    pub fn record(
        &mut self,
        register: Register,
        element: Option<usize>,
        citation: Option<Citation>,
    ) {
        match citation {
            Some(citation) => self.0.insert((register, element), citation),
            None => self.0.remove(&(register, element)),
        };
    }

    pub fn get(&self, register: Register, element: Option<usize>) -> Option<&Citation> {
        self.0.get(&(register, element))
    }
}
