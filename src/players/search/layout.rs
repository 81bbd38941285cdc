//! One way in which the deck may have been dealt, and what is known of each place in it.
//!
//! The deck lies in a row of *slots*: each hand as it was dealt, then the piles and the secret givens, then the
//! cards that are left over. A card keeps its slot when it is drawn or passed. So what is learnt of a slot late
//! in a game is a fact about the deal.

use fastrand::Rng;

use super::{below, shuffle};
use crate::blocks::{bits, low_bits};
use crate::eval::{CardSet, Kind, NONE};
use crate::host::{OwnDeal, SeatView, Seen};
use crate::limits;
use crate::model::RuleSet;
use crate::table::{Move, Opening};

/// A set of slots, as a bit mask.
pub type Slots = u128;

#[derive(Clone, Default)]
pub struct Layout {
    /// The card in each slot, by the place of its first copy in the deck.
    pub cards: Vec<u8>,
    /// The slots whose card is known.
    pub pinned: Slots,
    /// For each slot, the cards that it cannot have.
    pub barred: Vec<CardSet>,
}

impl Layout {
    /// The seat's own cards and those that the deal sets aside face up are pinned. The others lie at random,
    /// except that a card starts with whoever has played it, as it has in most games.
    pub fn first_guess(rules: &RuleSet, view: &SeatView, dealt: &OwnDeal, rng: &mut Rng) -> Self {
        let mut cards = Vec::from_iter(faces(CardSet::first(rules.vocabulary.deck.len()), rules));
        shuffle(&mut cards, rng);
        let barred = vec![CardSet::EMPTY; cards.len()];
        let mut layout = Self { cards, pinned: 0, barred };
        for card in faces(dealt.own, rules) {
            layout.pin_anew(card, dealt.slots_of(view.seat.index()));
        }
        let in_play: usize =
            dealt.sizes.iter().chain(rules.piles().iter().map(|pile| &pile.size)).sum();
        let secrets = &rules.sight.secret_givens;
        let in_play = in_play + secrets.len();
        for &given in rules.set_aside().iter().filter(|given| !secrets.contains(given)) {
            let card = view.givens.value(given, rules);
            if card != NONE {
                layout.pin_anew(
                    Kind::Card.index_of(card) as u8,
                    layout.all() & !low_bits(in_play.min(limits::CARDS)),
                );
            }
        }
        let known = layout.pinned;
        for made in view.history.iter().filter(|made| made.player != view.seat) {
            if let Seen::Open(Move::Play(card)) = made.seen {
                layout.pin_anew(card.0, dealt.slots_of(made.player.index()));
            }
        }
        Self { pinned: known, ..layout }
    }

    pub fn all(&self) -> Slots {
        low_bits(self.cards.len())
    }

    pub fn free(&self) -> Slots {
        self.all() & !self.pinned
    }

    /// Those of some slots that have a card.
    pub fn having(&self, card: u8, among: Slots) -> Slots {
        bits(among).filter(|&slot| self.cards[slot] == card).map(|slot| 1 << slot).sum()
    }

    pub fn cards_in(&self, slots: Slots, rules: &RuleSet) -> CardSet {
        let vocabulary = &rules.vocabulary;
        vocabulary.set_of(bits(slots).map(|slot| vocabulary.deck[usize::from(self.cards[slot])]))
    }

    /// Pins one more copy of a card, in one of some slots, and gives that slot. Nothing happens if
    /// all copies or all of those slots are pinned already.
    pub fn pin_anew(&mut self, card: u8, among: Slots) -> Option<usize> {
        let source = bits(self.having(card, self.free())).next()?;
        // Using up the slot with the most bars leaves the most freedom for the others.
        let fitness = |&slot: &usize| {
            let barred = self.barred[slot];
            (!barred.contains(card.into()), barred.len(), self.cards[slot] == card)
        };
        let slot = bits(among & self.free()).max_by_key(fitness)?;
        if self.cards[slot] != card {
            self.cards.swap(slot, source);
        }
        self.pinned |= 1 << slot;
        Some(slot)
    }

    /// Deals the cards that are not pinned anew, each to a slot that does not bar it if that can be done.
    pub fn reshuffle(&mut self, rng: &mut Rng) {
        let slots = Vec::from_iter(bits(self.free()));
        for last in (1..slots.len()).rev() {
            self.cards.swap(slots[last], slots[below(last + 1, rng)]);
        }
        let mut has_moved = false;
        for &slot in &slots {
            if !self.allows(slot, slot) {
                let mut others = slots.clone();
                shuffle(&mut others, rng);
                self.rehouse(slot, &others, &mut (1 << slot));
                has_moved = true;
            }
        }
        // Mending favours some deals over others. Random exchanges even that out.
        for _ in 0..if has_moved { 2 * slots.len() } else { 0 } {
            let [a, b] = [(); 2].map(|()| slots[below(slots.len(), rng)]);
            if self.allows(a, b) && self.allows(b, a) {
                self.cards.swap(a, b);
            }
        }
    }

    /// Whether a slot may have the card that lies in another.
    fn allows(&self, slot: usize, other: usize) -> bool {
        !self.barred[slot].contains(self.cards[other].into())
    }

    /// Gives a slot a card that it may have. Its old one is handed on until some slot can take it.
    fn rehouse(&mut self, slot: usize, others: &[usize], visited: &mut Slots) -> bool {
        let is_open = |visited: Slots, other: usize| visited >> other & 1 == 0;
        let direct = others.iter().find(|&&other| {
            is_open(*visited, other) && self.allows(slot, other) && self.allows(other, slot)
        });
        if let Some(&other) = direct {
            self.cards.swap(slot, other);
            return true;
        }
        for &other in others {
            if is_open(*visited, other) && self.allows(slot, other) {
                *visited |= 1 << other;
                self.cards.swap(slot, other);
                if self.rehouse(other, others, visited) {
                    return true;
                }
                self.cards.swap(slot, other);
            }
        }
        false
    }

    pub fn opening(&self, rules: &RuleSet, view: &SeatView) -> Opening {
        let mut opening = view.givens.clone();
        let Some(dealt) = &view.dealt else { return opening };
        let vocabulary = &rules.vocabulary;
        for seat in vocabulary.seats() {
            opening.deal(seat, self.cards_in(dealt.slots_of(seat.index()), rules));
        }
        let mut rest = self.cards[dealt.sizes.iter().sum()..].iter();
        for pile in rules.piles() {
            let cards =
                rest.by_ref().take(pile.size).map(|&card| vocabulary.deck[usize::from(card)]);
            opening.fill_pile(pile, &Vec::from_iter(cards), vocabulary);
        }
        for &given in &rules.sight.secret_givens {
            opening
                .give(given, rest.next().map_or(NONE, |&card| vocabulary.deck[usize::from(card)]));
        }
        opening
    }
}

impl OwnDeal {
    /// Those of the hand that a seat was dealt.
    pub(super) fn slots_of(&self, seat: usize) -> Slots {
        let first = self.sizes[..seat].iter().sum();
        low_bits(first + self.sizes[seat]) & !low_bits(first)
    }
}

/// Each card of a set, by the place of its first copy.
pub fn faces(cards: CardSet, rules: &RuleSet) -> impl Iterator<Item = u8> {
    cards.places().map(|place| Kind::Card.index_of(rules.vocabulary.deck[place]) as u8)
}
