//! The order of a pile in every game, as `table/piles.rs` keeps it in one.

use super::state::UnknownState;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::NONE;
use crate::model::{Change, PileOrder, Update};

impl UnknownState<'_> {
    /// Follows an update with some value, which has changed the pile's set where `on` is true.
    pub(super) fn reorder(&mut self, update: &Update, order: PileOrder, value: &Word, on: Wire) {
        let (circuit, vocabulary) = (self.circuit, &self.rules.vocabulary);
        // The value is the set of one card, wherever the pile has changed.
        let elements = circuit.elements(value);
        let card = circuit
            .word(vocabulary.faces.places().map(|bit| (vocabulary.deck[bit], elements[bit])));
        let old: Vec<_> = order.places().map(|place| self.read(place)).collect();
        let none = Word::from(NONE);
        let underneath = update.pile_work.as_ref().is_some_and(|work| work.underneath);

        let mut is_found = FALSE;
        for (place, register) in order.places().enumerate() {
            let above = place.checked_sub(1).map(|above| &old[above]);
            let (new, changes) = match update.change {
                Change::Include if underneath => {
                    let is_under_a_card = above.map_or(TRUE, |above| !circuit.is(above, NONE));
                    (&card, circuit.and(is_under_a_card, circuit.is(&old[place], NONE)))
                }
                Change::Include => (above.unwrap_or(&card), TRUE),
                Change::Exclude => {
                    is_found = circuit.or(is_found, circuit.equal(&old[place], &card));
                    (old.get(place + 1).unwrap_or(&none), is_found)
                }
                // Only `clear` is left for such a pile.
                Change::Assign | Change::Increase | Change::Decrease => (&none, TRUE),
            };
            self.assign(register, new, circuit.and(on, changes));
        }
    }
}
