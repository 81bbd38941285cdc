//! A random opening that breaks no rule at the start.
//!
//! It is chosen in three steps: the givens, the size of the hands, and the cards. If a rule turns
//! it down, only the last step that can help is taken again. Otherwise the givens and the sizes
//! that are easy to deal for would come up more often than the others.

use super::Dealing;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Op, Register, Vocabulary};
use crate::model::{Hands, Moment, Rule, Timing};
use crate::table::{FirstBreach, Opening, State};
use crate::wording::counted;

/// Random givens may break a start rule, so they are chosen this many times.
const ATTEMPTS: usize = 1000;
/// The deals that are tried for one size, before it is taken to be impossible.
const PATIENT_DEALS: usize = 1000;
/// The same, for a player in a hurry, or once `LOST_DEALS` have been turned down for one game.
const HASTY_DEALS: usize = 10;
const LOST_DEALS: usize = 50_000;

type Start = (Opening, State);

/// The least that must change for a rule to accept an opening that it has turned down.
#[derive(Clone, Copy)]
enum Remedy {
    NewCards,
    AnotherSize,
    OtherGivens,
}

impl Dealing<'_> {
    pub fn start(mut self) -> Result<Start, Diagnostic> {
        let mut obstacle = None;
        let mut lost_deals = 0;
        for _ in 0..ATTEMPTS {
            let Some(givens) = self.choose_givens() else { continue };
            let start = match self.rules.hands() {
                Hands::Unused => Ok(self.try_opening(givens).ok()),
                Hands::Optional | Hands::Required => self.try_deals(&givens, &mut lost_deals),
            };
            match start {
                Ok(Some(start)) => return Ok(start),
                Ok(None) => {}
                Err(reason) => obstacle = Some(reason),
            }
        }
        Err(match obstacle.zip(self.rules.deal()) {
            Some((reason, deal)) => {
                let Vocabulary { deck, players, .. } = &self.rules.vocabulary;
                let (cards, players) =
                    (counted(deck.len(), "card"), counted(players.len(), "player"));
                Diagnostic::new(Code::Unsearchable, reason)
                    .at(self.rules.sources.site(deal.span))
                    .with_help(format!("change the `deal`, which has {cards} for {players}"))
            }
            None => self.no_game(),
        })
    }

    /// The sizes of a `deal` are tried in random order. Without one, the largest comes first.
    fn try_deals(
        &mut self,
        givens: &Opening,
        lost_deals: &mut usize,
    ) -> Result<Option<Start>, &'static str> {
        let deck = self.pack.deck(givens)?;
        let mut sizes: Vec<_> = self.pack.sizes(givens, &deck)?.collect();
        let mut is_first = true;
        while !sizes.is_empty() {
            let size = match self.rules.deal() {
                Some(_) => sizes.remove(self.dice.below(sizes.len())),
                None => sizes.remove(sizes.len() - 1),
            };
            let is_hasty = self.dealer.is_hasty || *lost_deals >= LOST_DEALS;
            for _ in 0..if is_hasty { HASTY_DEALS } else { PATIENT_DEALS } {
                let mut opening = givens.clone();
                if !is_first {
                    self.pack.draw_cards_aside(&deck, &mut opening, self.dice);
                }
                is_first = false;
                self.pack.deal(&deck, size, &mut opening, self.dice);
                let objection = match self.try_opening(opening) {
                    Ok(start) => return Ok(Some(start)),
                    Err(objection) => objection,
                };
                *lost_deals += 1;
                match objection.map(|rule| self.remedy(&self.rules.rules[rule])) {
                    Some(Remedy::NewCards) | None => {}
                    Some(Remedy::AnotherSize) => break,
                    Some(Remedy::OtherGivens) => return Ok(None),
                }
            }
        }
        Ok(None)
    }

    fn remedy(&self, rule: &Rule) -> Remedy {
        // A later rule may read facts that were made from the cards.
        if rule.moment != Moment::Start {
            return Remedy::NewCards;
        }
        let reads_cards = |op: &Op| op.register().is_some_and(|read| self.is_dealt(read));
        let mut all_reads = 0;
        let mut reads_of_a_size = 0;
        for input in rule.inputs() {
            input.walk(&mut |op| match op {
                Op::Size(set) if reads_cards(set.op()) => reads_of_a_size += 1,
                _ if reads_cards(op) => all_reads += 1,
                _ => {}
            });
        }
        if all_reads == 0 {
            Remedy::OtherGivens
        } else if all_reads == reads_of_a_size {
            Remedy::AnotherSize
        } else {
            Remedy::NewCards
        }
    }

    fn is_dealt(&self, register: Register) -> bool {
        self.rules.vocabulary.seats().any(|seat| Register::HANDS.plus(seat.index()) == register)
            || self.rules.piles().iter().any(|pile| pile.register == register)
            || self.rules.ordered_piles.iter().any(|pile| pile.order.top == register)
            || self.pack.is_drawn_anew(register)
    }

    /// The error is the rule that turned the opening down, if it was a rule.
    ///
    /// The rules may ask whether a log has calls, so that must be true of the game that follows.
    /// A game that could do without them does.
    fn try_opening(&mut self, mut opening: Opening) -> Result<Start, Option<usize>> {
        let rules = self.rules;
        let mut objection = None;
        for has_calls in [false, true].into_iter().take(1 + rules.phases().len()) {
            let mut breach = FirstBreach::default();
            opening.announce_calls(has_calls);
            let state = State::open(rules, &opening, &mut breach);
            let will_call = state.timing(rules) == Some(Timing::Opening) && !state.is_over();
            if breach.0.is_none() && (will_call == has_calls || state.machine().fault.is_some()) {
                return Ok((opening, state));
            }
            objection = breach.0.or(objection);
        }
        self.objection = objection.or(self.objection);
        Err(objection)
    }

    fn no_game(&self) -> Diagnostic {
        let rules = self.rules;
        let mut outside = self.carried.out_of_range(rules).into_iter();
        let set_by_the_match =
            outside.find(|(given, ..)| self.carried.carries(&given.fact, &rules.vocabulary));
        if let Some(((.., message), as_match)) = set_by_the_match.zip(rules.as_match()) {
            return Diagnostic::new(Code::Evaluation, message)
                .label(rules.sources.site(as_match.span), "the match sets it")
                .with_help("end the match sooner, or widen the range");
        }
        self.dealer.no_game(self.objection)
    }
}
