//! Where each remembered value comes from.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Register;

/// The place in a log that a fact comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// From 1.
    Move(usize),
    Call(usize),
    /// A card of a pile, both by their order in the log.
    Pile(usize, usize),
    /// A card of a hand, both by their order in the log.
    Hand(usize, usize),
    /// An entry of `given`, and the entry inside it if it is a map.
    Given(usize, Option<usize>),
    /// Something in an earlier deal of the match, by its place among what this deal has inherited.
    Earlier(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    pub origin: Origin,
    pub message: Arc<str>,
}

/// Stands for all hands. A card that was never in one hand is explained by where else it has been.
const ANY_HAND: Register = Register(u32::MAX);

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
        let is_in_pile = matches!(citation, Some(Citation { origin: Origin::Pile(..), .. }));
        if is_in_pile && element.is_some() || register.is_a_hand() {
            self.set(ANY_HAND, element, citation.clone());
        }
        self.set(register, element, citation);
    }

    /// Keeps only some causes, by the element that each is for and by its place.
    pub fn retain(&mut self, is_kept: impl Fn(Option<usize>, Origin) -> bool) {
        self.0.retain(|&(_, element), citation| is_kept(element, citation.origin));
    }

    /// Lets the causes of some single values in a row change places.
    pub fn rearrange(
        &mut self,
        first: Register,
        length: usize,
        change: impl FnOnce(&mut [Option<Citation>]),
    ) {
        let registers = (0..length).map(|place| first.plus(place));
        let mut row = Vec::from_iter(registers.clone().map(|own| self.0.remove(&(own, None))));
        change(&mut row);
        for (register, citation) in registers.zip(row) {
            self.set(register, None, citation);
        }
    }

    fn set(&mut self, register: Register, element: Option<usize>, citation: Option<Citation>) {
        match citation {
            Some(citation) => self.0.insert((register, element), citation),
            None => self.0.remove(&(register, element)),
        };
    }

    pub fn get(&self, register: Register, element: Option<usize>) -> Option<&Citation> {
        let is_hand = register.is_a_hand();
        self.0
            .get(&(register, element))
            .or_else(|| self.0.get(&(ANY_HAND, element)).filter(|_| is_hand))
    }
}
