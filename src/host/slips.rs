//! Slips: moves that the host makes in a player's place, without a look at any rule but the promises.

use super::Host;
use crate::eval::{CardSet, Kind, Probe, Seat};
use crate::model::Rule;
use crate::table::{Card, Figure, Move, Observer};

/// The share of slips that ignore the hand, the hold or the walls too.
const WILD_SLIPS: f64 = 0.125;

impl Host {
    /// Nothing, at the turns that the recipe leaves to the players.
    #[inline]
    pub(super) fn slip(&mut self, figure: Option<Figure>) -> Option<Move> {
        let share = self.dealer.recipe.slips;
        if share > 0.0 && self.dice.chance(share) { self.careless_move(figure) } else { None }
    }

    /// Any that keeps the promises, and that the table can carry out.
    #[cold]
    fn careless_move(&mut self, figure: Option<Figure>) -> Option<Move> {
        let (rules, state) = (&*self.dealer.rules, &self.deal.state);
        let held =
            if state.takes_a_card(rules) { state.faces_at_hand(rules) } else { CardSet::EMPTY };
        let mut moves =
            self.dice.shuffled(state.calls_or_drops(rules, figure).chain(Card::moves(held)));
        if self.dice.chance(WILD_SLIPS) {
            moves.insert(0, self.wild(*moves.first()?));
        }
        moves.into_iter().find(|&slip| {
            let mut kept = PromisesKept(true);
            let tried = self.lookahead.watch(&self.deal.state, &self.dealer.rules, slip, &mut kept);
            kept.0 && tried.err().is_none_or(|fault| !fault.problem.is_the_tables())
        })
    }

    fn wild(&mut self, tame: Move) -> Move {
        match tame {
            Move::Play(_) => {
                let deck = &self.dealer.rules.vocabulary.deck;
                Move::Play(Card(Kind::Card.index_of(deck[self.dice.below(deck.len())]) as u8))
            }
            Move::Call(_) => tame,
            Move::Drop { mut figure, .. } => {
                if self.deal.state.released(&self.dealer.rules).is_some() {
                    figure =
                        Figure(self.dice.below(self.dealer.rules.vocabulary.figures.len()) as u8);
                }
                let position = self.dice.between(-1, self.deal.state.stack().width() as i64);
                Move::Drop { figure, position, rotation: self.dice.between(0, 4) }
            }
        }
    }
}

struct PromisesKept(bool);

impl Observer for PromisesKept {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, _: &mut Probe) {
        self.0 &= !rule.promise;
    }
}
