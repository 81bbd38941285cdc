//! Tries moves on a copy of a game, to tell which are legal.

use super::{Card, Figure, FirstBreach, Move, Observer, State};
use crate::eval::{CardSet, Fault, Register};
use crate::model::{Moment, RuleSet};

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
        self.moves_of(None, from, rules)
    }

    /// The legal moves in place of one. In a well, they are those of its figure.
    pub fn instead_of(&mut self, next: Move, from: &State, rules: &RuleSet) -> Vec<Move> {
        self.moves_of(from.released(rules).or(next.figure(rules)), from, rules)
    }

    /// The same for a figure, or without one, for all.
    pub fn moves_of(&mut self, figure: Option<Figure>, from: &State, rules: &RuleSet) -> Vec<Move> {
        let mut legal = Vec::new();
        if !from.is_over() {
            self.list(&mut from.clone(), rules, figure, &mut legal, |_| ());
        }
        legal
    }

    /// Adds those to a list. `forbids` hears of each rule that is the first to forbid some move, at
    /// least once. The game is left as it was.
    #[inline]
    pub fn list(
        &mut self,
        from: &mut State,
        rules: &RuleSet,
        figure: Option<Figure>,
        legal: &mut Vec<Move>,
        mut forbids: impl FnMut(usize),
    ) {
        let takes_a_card = from.takes_a_card(rules);
        if from.has_offers() || !takes_a_card {
            for next in from.calls_or_drops(rules, figure) {
                match self.objection(from, rules, next) {
                    Some(rule) => forbids(rule),
                    None => legal.push(next),
                }
            }
        }
        if takes_a_card {
            legal.extend(Card::moves(self.cards(from, rules, forbids)));
        }
    }

    /// The legal cards, where a card is next.
    #[inline]
    pub fn cards(
        &mut self,
        from: &mut State,
        rules: &RuleSet,
        mut forbids: impl FnMut(usize),
    ) -> CardSet {
        let faces = rules.vocabulary.faces;
        let (left, is_settled) =
            from.with_a_card_laid(rules, |game| game.sift(rules, faces, &mut forbids));
        if is_settled {
            return left;
        }
        left.filter(|card| {
            self.objection(from, rules, Move::Play(Card(card as u8))).map(&mut forbids).is_none()
        })
    }
}

impl State {
    /// With any card laid: which of some cards no rule `before move` would forbid in its place,
    /// and whether those are sure to be legal. `forbids` hears of each rule that takes some away.
    #[inline]
    fn sift(
        &mut self,
        rules: &RuleSet,
        mut cards: CardSet,
        mut forbids: impl FnMut(usize),
    ) -> (CardSet, bool) {
        let (vocabulary, machine) = (&rules.vocabulary, &mut self.machine);
        let leads = machine[Register::STANDING] == 1;
        for rule in &rules.stage(Moment::BeforeMove).rules {
            let Some(sieve) = rule.sieve(leads, vocabulary) else { return (cards, false) };
            let broken = sieve.select(cards, &vocabulary.deck, machine);
            if machine.fault.is_some() {
                return (cards, false);
            }
            if !broken.is_empty() {
                cards = cards - broken;
                forbids(rule.index);
            }
        }
        let meets_round_rules =
            machine[Register::MISSING] == 0 && !rules.stage(Moment::AfterRound).rules.is_empty();
        (cards, !meets_round_rules && !rules.has_rules_in_later_phases())
    }

    #[inline(never)]
    pub(super) fn has_legal_move(&mut self, rules: &RuleSet) -> bool {
        let mut lookahead = Lookahead::default();
        if self.is_over() {
            return false;
        }
        self.takes_a_card(rules) && !lookahead.cards(self, rules, |_| ()).is_empty()
            || self
                .calls_or_drops(rules, None)
                .any(|next| lookahead.objection(self, rules, next).is_none())
    }
}
