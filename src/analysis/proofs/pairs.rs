//! The parts of a game that are the same on both sides.
//!
//! Two rule sets that are nearly alike would give the solver two separate circuits, and it would be
//! slow to see that they agree. So a part that is *proved* the same gets the same wires on both
//! sides. No game is lost by that, as it has that value there anyway.

use super::unknown_game::UnknownGame;
use crate::circuit::{FALSE, Reply, StatePart};
use crate::model::{Fact, RuleSet};

/// Each has a part of the first side, and one of the second.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Pairs(Vec<(StatePart, StatePart)>);

impl Pairs {
    /// Guesses, which [`Self::keep_equal`] puts to the test. One side alone has none.
    pub fn likely(game: &UnknownGame) -> Self {
        let [a, b] = &game.sides[..] else { return Self::default() };
        let mut pairs: Vec<_> = a.parts().into_iter().map(|part| (part, part)).collect();
        for (own, other) in matching_facts(a.rules, b.rules) {
            let part = |fact: &Fact, place| StatePart::Register(fact.register.plus(place));
            let places = 0..own.size(&a.rules.vocabulary);
            pairs.extend(places.map(|place| (part(own, place), part(other, place))));
        }
        for own in &a.rules.ordered_piles {
            for other in b.rules.ordered_piles.iter().filter(|other| other.name == own.name) {
                let places = own.order.places().zip(other.order.places());
                pairs
                    .extend(places.map(|(own, other)| {
                        (StatePart::Register(own), StatePart::Register(other))
                    }));
            }
        }
        Self(pairs)
    }

    pub fn has(&self, part: StatePart) -> bool {
        self.0.contains(&(part, part))
    }

    pub fn remove(&mut self, part: StatePart) {
        self.0.retain(|&(own, _)| own != part);
    }

    /// Keeps those that are proved the same in all of these games, and gives them the same wires.
    pub fn keep_equal(&mut self, game: &mut UnknownGame, effort: u64) {
        let circuit = game.circuit;
        let [a, b] = &game.sides[..] else { return };
        let mut doubts = Vec::new();
        for &(own, other) in self.0.iter().take_while(|_| !circuit.is_spent()) {
            doubts.push(((own, other), !circuit.equal(&a.get(own), &b.get(other))));
        }
        loop {
            let any_differs = circuit.any(doubts.iter().map(|&(_, differs)| differs));
            match circuit.solve(&[any_differs], effort) {
                Reply::Impossible => break,
                Reply::Possible(scenario) => {
                    doubts.retain(|&(_, differs)| !scenario.holds(differs));
                }
                Reply::GaveUp => {
                    doubts.retain(|&(_, differs)| differs == FALSE);
                    break;
                }
            }
        }
        self.0 = doubts.into_iter().map(|(pair, _)| pair).collect();
        self.assume_equal(game);
    }

    /// Gives the second side the wires of the first, which leaves out the games where they differ.
    pub fn assume_equal(&self, game: &mut UnknownGame) {
        if let [a, b] = &mut game.sides[..] {
            for &(own, other) in &self.0 {
                b.share(other, a, own);
            }
        }
    }
}

/// The facts that have one name and one shape, and then those that may have been renamed.
fn matching_facts<'r>(a: &'r RuleSet, b: &'r RuleSet) -> Vec<(&'r Fact, &'r Fact)> {
    let namesake =
        |fact: &Fact, rules: &'r RuleSet| rules.facts.iter().find(|own| own.name == fact.name);
    let mut unmatched: Vec<_> = b.facts.iter().filter(|fact| namesake(fact, a).is_none()).collect();
    let mut matches = Vec::new();
    for own in &a.facts {
        let fits = |other: &Fact| {
            own.ty == other.ty && own.size(&a.vocabulary) == other.size(&b.vocabulary)
        };
        if let Some(other) = namesake(own, b) {
            if fits(other) {
                matches.push((own, other));
            }
        } else if let Some(place) = unmatched.iter().position(|other| fits(other)) {
            matches.push((own, unmatched.remove(place)));
        }
    }
    matches
}
