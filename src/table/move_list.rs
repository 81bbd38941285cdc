//! Every move of a game in a fixed order, so that a learner can name one by its place.

use super::Move;
use crate::model::RuleSet;

pub struct MoveList {
    all: Vec<Move>,
    /// That of the well, if there is one.
    pub width: usize,
    /// The places of each card, of the first call, and of each figure's first drop in each rotation.
    cards: Vec<usize>,
    first_call: usize,
    first_drops: Vec<[usize; 4]>,
}

impl MoveList {
    pub fn of(rules: &RuleSet, width: usize) -> Self {
        let (vocabulary, all) = (&rules.vocabulary, Vec::from_iter(Move::all(rules, width)));
        let mut cards = vec![0; vocabulary.deck.len()];
        let (mut first_call, mut first_drops) = (0, vec![[0; 4]; vocabulary.figures.len()]);
        for (place, &made) in all.iter().enumerate().rev() {
            match made {
                Move::Play(card) => cards[usize::from(card.0)] = place,
                Move::Call(_) => first_call = place,
                Move::Drop { figure, rotation, .. } => {
                    first_drops[usize::from(figure.0)][rotation as usize] = place;
                }
            }
        }
        Self { all, width, cards, first_call, first_drops }
    }

    pub fn all(&self) -> &[Move] {
        &self.all
    }

    /// Of a move that the table offers.
    #[inline]
    pub fn place_of(&self, made: Move) -> usize {
        match made {
            Move::Play(card) => self.cards[usize::from(card.0)],
            Move::Call(call) => self.first_call + usize::from(call.0),
            Move::Drop { figure, position, rotation } => {
                self.first_drops[usize::from(figure.0)][rotation as usize] + position as usize
            }
        }
    }

    /// For each move, whether it is among some.
    pub fn mask(&self, some: &[Move]) -> Vec<bool> {
        let mut mask = vec![false; self.all.len()];
        some.iter().for_each(|&made| mask[self.place_of(made)] = true);
        mask
    }
}
