//! Sets of cards from a deck that has some card more than once.
//!
//! The copies of a card have neighbouring bits, and a set that holds `n` of them has the lowest `n`.
//! So testing for a card, counting, comparing and finding the common part work as for any set.

use super::Value;

/// The bits of each card that has copies.
#[derive(Debug, Default)]
pub struct Copies(pub Vec<u128>);

impl Copies {
    /// The union of two sets, with copies or without.
    #[inline]
    pub fn add(copies: Option<&Self>, a: Value, b: Value) -> Value {
        copies.map_or(a | b, |copies| copies.union(a, b))
    }

    #[inline]
    pub fn remove(copies: Option<&Self>, a: Value, b: Value) -> Value {
        copies.map_or(a & !b, |copies| copies.difference(a, b))
    }

    /// Adds up the copies, as far as the deck has them.
    pub fn union(&self, a: Value, b: Value) -> Value {
        self.combine(a | b, [a, b], |a, b| a + b)
    }

    pub fn difference(&self, a: Value, b: Value) -> Value {
        self.combine(a & !b, [a, b], u32::saturating_sub)
    }

    fn combine(&self, plain: Value, sets: [Value; 2], count: impl Fn(u32, u32) -> u32) -> Value {
        let recount = |set: u128, &card: &u128| {
            let [a, b] = sets.map(|set| (set as u128 & card).count_ones());
            set & !card | card & !card.unbounded_shl(count(a, b))
        };
        // The plain result is right for a card that only one of the sets has.
        let in_both = (sets[0] & sets[1]) as u128;
        if in_both == 0 {
            return plain;
        }
        self.0.iter().filter(|&card| card & in_both != 0).fold(plain as u128, recount) as Value
    }
}
