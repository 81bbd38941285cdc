//! The quick way to lay a legal card, for players who try out many games.

use super::{Card, Observer, State};
use crate::eval::{CardSet, Register};
use crate::model::{Moment, RuleSet};

/// What laying a card changes, apart from its place among the round's plays.
const SET_BY_LAYING: [Register; 6] = [
    Register::MOVE,
    Register::PLAY,
    Register::ROUND,
    Register::TURN,
    Register::STANDING,
    Register::MISSING,
];

impl State {
    /// Where a card is next: lays the one that `choose` picks among the legal ones of `among`. The
    /// result is that of `step`, but each rule is asked once about all cards, and not again about
    /// the chosen one.
    ///
    /// It says `false` and changes nothing if there is no such card, or if only a
    /// [`Lookahead`](super::Lookahead) can tell.
    #[inline]
    pub fn lay_a_legal_card(
        &mut self,
        rules: &RuleSet,
        among: CardSet,
        choose: impl FnOnce(CardSet) -> Card,
        observer: &mut impl Observer,
    ) -> bool {
        let Some(tricks) = rules.tricks() else { return false };
        let mut before = [0; SET_BY_LAYING.len()];
        for (value, register) in before.iter_mut().zip(SET_BY_LAYING) {
            *value = self.machine[register];
        }
        let standing = if self.between_rounds() { 0 } else { self.machine[Register::STANDING] };
        let place = Register::PLAYS.plus(standing as usize);
        let covered = self.machine[place];

        self.lay(rules, Card(0));
        let (legal, is_settled) = self.sift(rules, among, |_| ());
        if !is_settled || legal.is_empty() {
            for (register, value) in SET_BY_LAYING.into_iter().zip(before) {
                self.machine[register] = value;
            }
            self.machine[place] = covered;
            self.machine.fault = None;
            return false;
        }
        let card = choose(legal);
        self.machine.replace_card(rules.vocabulary.deck[usize::from(card.0)]);
        self.settle(rules, tricks, (card, place), true, observer);
        self.end_if_stuck(rules);
        true
    }

    /// With any card laid: which of some cards no rule `before move` would forbid in its place,
    /// and whether those are sure to be legal. `forbids` hears of each rule that takes some away.
    #[inline]
    pub(super) fn sift(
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
}
