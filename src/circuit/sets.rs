//! Sets, as a wire for each element. The copies of a card fill up from the lowest, as in `Copies`.

use super::bits::Bits;
use super::gates::Circuit;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::blocks::bits;
use crate::eval::{Copies, Value};
use crate::limits;

impl Word {
    pub fn set(element: impl FnMut(usize) -> Wire) -> Self {
        Bits::of_wires(std::array::from_fn(element)).into()
    }
}

impl Circuit {
    pub fn elements(&self, set: &Word) -> [Wire; limits::CARDS] {
        let set = self.bits(set);
        std::array::from_fn(|place| set.bit(place))
    }

    /// Any set of some elements.
    pub fn subset_of(&self, all: u128, copies: Option<&Copies>) -> Word {
        let wires: [_; limits::CARDS] =
            std::array::from_fn(|place| if all >> place & 1 == 1 { self.input() } else { FALSE });
        // A real set has a later copy only with the earlier ones.
        for later in groups(copies).flat_map(|card| card.skip(1)) {
            self.require_any(&[!wires[later], wires[later - 1]]);
        }
        Word::set(|place| wires[place])
    }

    pub fn has(&self, set: &Word, element: &Word) -> Wire {
        let (set, cases) = (self.elements(set), self.cases_below(element, limits::CARDS as Value));
        self.any(cases.into_iter().map(|(place, wire)| self.and(wire, set[place as usize])))
    }

    /// It is the empty set for a value that no set can hold.
    pub fn singleton(&self, element: &Word) -> Word {
        let mut wires = [FALSE; limits::CARDS];
        self.cases_below(element, limits::CARDS as Value)
            .into_iter()
            .for_each(|(place, wire)| wires[place as usize] = wire);
        Word::set(|place| wires[place])
    }

    pub fn size(&self, set: &Word) -> Word {
        self.count(&Vec::from_iter(self.elements(set).into_iter().filter(|&wire| wire != FALSE)))
    }

    /// The set where `condition` holds, and else the empty one.
    pub fn only_if(&self, condition: Wire, set: &Word) -> Word {
        let set = self.elements(set);
        Word::set(|place| self.and(condition, set[place]))
    }

    pub fn intersection(&self, a: &Word, b: &Word) -> Word {
        let (a, b) = (self.elements(a), self.elements(b));
        Word::set(|place| self.and(a[place], b[place]))
    }

    pub fn union(&self, a: &Word, b: &Word, copies: Option<&Copies>) -> Word {
        self.combine([a, b], copies, |a, b, count| {
            self.any((0..=count).map(|own| self.and(at_least(a, own), at_least(b, count - own))))
        })
    }

    pub fn without(&self, a: &Word, b: &Word, copies: Option<&Copies>) -> Word {
        self.combine([a, b], copies, |a, b, count| {
            self.any(
                (0..b.len())
                    .map(|taken| self.and(at_least(a, count + taken), !at_least(b, taken + 1))),
            )
        })
    }

    /// `has` says whether the result has so many copies of an element, from those of the two sets.
    fn combine(
        &self,
        sets: [&Word; 2],
        copies: Option<&Copies>,
        has: impl Fn(&[Wire], &[Wire], usize) -> Wire,
    ) -> Word {
        let [a, b] = sets.map(|set| self.elements(set));
        Word::set(|place| {
            let own = groups(copies).find(|card| card.contains(&place)).unwrap_or(place..place + 1);
            let (a, b) = (&a[own.clone()], &b[own.clone()]);
            let is_in_neither = a.iter().chain(b).all(|&wire| wire == FALSE);
            if is_in_neither { FALSE } else { has(a, b, 1 + place - own.start) }
        })
    }

    /// The numbers from 0 to below `count`.
    pub fn numbers_below(&self, count: &Word) -> Word {
        Word::set(|place| self.less(&Word::from(place as Value), count))
    }
}

fn at_least(copies: &[Wire], count: usize) -> Wire {
    count.checked_sub(1).map_or(TRUE, |last| copies.get(last).copied().unwrap_or(FALSE))
}

/// The bits of each card that has copies.
pub fn groups(copies: Option<&Copies>) -> impl Iterator<Item = std::ops::Range<usize>> {
    let cards = copies.into_iter().flat_map(|copies| &copies.0);
    cards.filter_map(|&card| {
        bits(card).next().map(|first| first..first + card.count_ones() as usize)
    })
}
