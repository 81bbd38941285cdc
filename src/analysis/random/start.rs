//! A random opening that breaks no rule at the start.

use super::dealer::Dealer;
use super::{Dice, RandomPlayer};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Fault, Register};
use crate::model::{Hands, Moment, Reads, reads};
use crate::table::{FirstBreach, Opening, State};

/// Random givens may break a start rule, so they are chosen this many times.
const ATTEMPTS: usize = 1000;
/// For one choice of givens: the deals of the usual size, and then those of each smaller size.
const USUAL_DEALS: usize = 20;
const SMALLER_DEALS: usize = 2;

pub struct Start {
    pub opening: Opening,
    pub state: Result<State, Fault>,
}

impl RandomPlayer<'_> {
    /// Each game has its own stream of random numbers, so it does not depend on how many are made.
    pub fn choose_game(&mut self, number: u64) {
        self.dice = Dice::new(self.recipe.seed, number);
    }

    pub fn start(&mut self) -> Result<Start, Diagnostic> {
        let (rules, mut obstacle) = (self.rules, None);
        for _ in 0..ATTEMPTS {
            let mut dealer = Dealer { rules, dice: &mut self.dice };
            let Some(opening) = dealer.givens(self.recipe.vary_givens) else { continue };
            let start = match rules.hands() {
                Hands::Unused => self.try_opening(opening),
                _ => match dealer.deck(&opening) {
                    Ok((deck, sizes)) => self.try_deals(&opening, &deck, sizes),
                    Err(reason) => {
                        obstacle = Some(reason);
                        None
                    }
                },
            };
            if let Some(start) = start {
                return Ok(start);
            }
        }
        let deal = rules.tricks().and_then(|tricks| tricks.deal.as_ref());
        Err(match obstacle.zip(deal) {
            Some((reason, deal)) => Diagnostic::new(Code::Unsearchable, reason)
                .at(rules.sources.site(deal.span))
                .with_help("change the `deal`"),
            None => self.no_game(),
        })
    }

    /// The givens stay as they came up, so that each is as likely as the others.
    fn try_deals(
        &mut self,
        givens: &Opening,
        deck: &[i64],
        [fewest, most]: [usize; 2],
    ) -> Option<Start> {
        let rules = self.rules;
        let is_declared = rules.tricks().is_some_and(|tricks| tricks.deal.is_some());
        let smaller = (0..if is_declared { 0 } else { most })
            .rev()
            .flat_map(|size| [Some(size); SMALLER_DEALS]);
        for size in [None; USUAL_DEALS].into_iter().chain(smaller) {
            let usual = |dice: &mut Dice| {
                if is_declared { fewest + dice.below(most - fewest + 1) } else { most }
            };
            let (size, mut opening) =
                (size.unwrap_or_else(|| usual(&mut self.dice)), givens.clone());
            Dealer { rules, dice: &mut self.dice }.deal(deck, size, &mut opening);
            let start = self.try_opening(opening);
            if start.is_some() || !self.may_object_to_cards() {
                return start;
            }
        }
        None
    }

    fn may_object_to_cards(&self) -> bool {
        let cards: Reads =
            self.rules.piles().iter().map(|pile| pile.register).chain([Register::HANDS]).collect();
        self.objection.map(|rule| &self.rules.rules[rule]).is_none_or(|rule| {
            rule.moment != Moment::Start || !reads(rule.inputs()).is_disjoint(&cards)
        })
    }

    /// The rules may ask whether a log has calls, so that must be true of the game that follows.
    /// A game that could do without them does.
    fn try_opening(&mut self, mut opening: Opening) -> Option<Start> {
        let rules = self.rules;
        for has_calls in [false, true].into_iter().take(1 + rules.phases().len()) {
            let mut breach = FirstBreach::default();
            opening.announce_calls(has_calls);
            let state = State::start(rules, &opening, &mut breach);
            let will_call = state
                .as_ref()
                .map_or(has_calls, |state| state.phase(rules).is_some() && !state.is_over());
            self.objection = breach.0.or(self.objection);
            if breach.0.is_none() && will_call == has_calls {
                return Some(Start { opening, state });
            }
        }
        None
    }

    pub fn no_game(&self) -> Diagnostic {
        let rules = self.rules;
        let message = format!("no legal game of `{}` turned up in many random tries", rules.name());
        let mistake = Diagnostic::new(Code::Unsearchable, message)
            .with_help("try another `--length`, or fix givens with `--set`");
        match self.objection.map(|rule| rules.sources.site(rules.rules[rule].condition_span)) {
            Some(site) => mistake.label(site, "this rule turned the last one down"),
            None => mistake,
        }
    }
}
