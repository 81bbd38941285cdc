//! Tries moves on a copy of a game, to tell which are legal.

use super::{Card, FirstBreach, Move, Observer, State};
use crate::eval::{CardSet, Fault, Register};
use crate::model::RuleSet;

/// It keeps the copy's memory from one try to the next.
///
/// A move is legal if it breaks no rule. One that makes an expression fail first is legal too, so
/// that whoever picks it meets the fault.
#[derive(Clone, Debug, Default)]
pub struct Lookahead(State);

impl Lookahead {
    /// The game after a move, if that breaks no rule.
    #[inline]
    pub fn legal(
        &mut self,
        from: &State,
        rules: &RuleSet,
        next: Move,
    ) -> Result<Option<&State>, Fault> {
        let mut breach = FirstBreach::default();
        self.0.clone_from(from);
        let stepped = self.0.step(rules, next, &mut breach);
        if breach.0.is_some() { Ok(None) } else { stepped.map(|()| Some(&self.0)) }
    }

    /// The first rule that an offered move would break.
    #[inline]
    pub fn objection(&mut self, from: &State, rules: &RuleSet, next: Move) -> Option<usize> {
        let mut breach = FirstBreach::default();
        let _ = self.watch(from, rules, next, &mut breach);
        breach.0
    }

    /// Shows an observer what a move would do.
    #[inline]
    pub fn watch(
        &mut self,
        from: &State,
        rules: &RuleSet,
        next: Move,
        observer: &mut impl Observer,
    ) -> Result<(), Fault> {
        self.0.clone_from(from);
        self.0.make(rules, next, observer)
    }

    /// The same, if whoever moves had another hand.
    pub fn watch_with_hand(
        &mut self,
        from: &State,
        rules: &RuleSet,
        next: Move,
        hand: CardSet,
        observer: &mut impl Observer,
    ) {
        self.0.clone_from(from);
        self.0.machine[Register::HANDS.plus(from.mover().index())] = hand.value();
        // A hand that nobody has may well make an expression fail.
        let _ = self.0.make(rules, next, observer);
    }

    /// The offered moves that are legal.
    pub fn moves(&mut self, from: &State, rules: &RuleSet) -> Vec<Move> {
        if from.is_over() {
            Vec::new()
        } else if from.takes_a_card(rules) {
            let cards = Card::moves(self.cards(from, rules, |_| ()));
            let calls = from
                .offered_calls(rules)
                .filter(|&call| self.objection(from, rules, call).is_none());
            calls.chain(cards).collect()
        } else {
            from.offered(rules)
                .filter(|&next| self.objection(from, rules, next).is_none())
                .collect()
        }
    }

    /// The legal moves in place of one. In a well, they are those of its figure.
    pub fn instead_of(&mut self, next: Move, from: &State, rules: &RuleSet) -> Vec<Move> {
        match next {
            Move::Drop { figure, .. } => from
                .drops(rules, figure)
                .filter(|&drop| self.objection(from, rules, drop).is_none())
                .collect(),
            Move::Play(_) | Move::Call(_) => self.moves(from, rules),
        }
    }

    /// The legal cards, where a card is next. `forbids` hears of each rule that is the first to
    /// forbid some card, at least once.
    #[inline]
    pub fn cards(
        &mut self,
        from: &State,
        rules: &RuleSet,
        mut forbids: impl FnMut(usize),
    ) -> CardSet {
        self.0.clone_from(from);
        self.0.lay(rules, Card(0));
        let (left, is_settled) = self.0.sift(rules, rules.vocabulary.faces, &mut forbids);
        if is_settled {
            return left;
        }
        left.filter(|card| {
            self.objection(from, rules, Move::Play(Card(card as u8))).map(&mut forbids).is_none()
        })
    }

    /// The first rule that a game would break by ending here, and the fault that it would meet.
    pub fn ending(&mut self, from: &State, rules: &RuleSet) -> (FirstBreach, Option<Fault>) {
        let mut breach = FirstBreach::default();
        self.0.clone_from(from);
        let scores = self.0.finish(rules, &mut breach).and_then(|()| self.0.scores(rules));
        (breach, scores.err())
    }
}

impl State {
    #[inline(never)]
    pub(super) fn has_legal_move(&self, rules: &RuleSet) -> bool {
        !Lookahead::default().moves(self, rules).is_empty()
    }
}
