//! What a [`Game`](super::Game) keeps of the match that its deal belongs to.

use std::sync::Arc;

use crate::diagnostic::Error;
use crate::model::RuleSet;
use crate::replay::{DealVerdict, MatchVerdict, Outcome, Replay};
use crate::table::{Standing, State, Transcript};

#[derive(Clone, Debug)]
pub struct MatchSoFar {
    /// Before the deal in hand.
    pub standing: Standing,
    pub earlier: Vec<Arc<(Transcript, Outcome)>>,
    /// The deal in hand, if it has been finished since. That hides whether it was played out.
    pub before_finishing: Option<State>,
}

impl MatchSoFar {
    pub fn at_the_start(rules: &RuleSet) -> Result<Self, Error> {
        let standing = Standing::before_the_first_deal(rules)
            .map_err(|fault| rules.explain_fault(fault, None))?;
        Ok(Self { standing, earlier: Vec::new(), before_finishing: None })
    }

    /// With that last deal.
    pub fn before_the_last_deal(mut verdict: MatchVerdict) -> (Replay, Self) {
        let last = verdict.deals.pop().expect("a match has a deal");
        let kept = |deal: DealVerdict| {
            let outcome = deal.outcome();
            Arc::new((deal.replay.game, outcome))
        };
        let earlier = verdict.deals.into_iter().map(kept).collect();
        (last.replay, Self { standing: verdict.before_the_last, earlier, before_finishing: None })
    }

    /// How the match stands with the deal in hand.
    pub fn outcome_with(&self, deal: Outcome, rules: &RuleSet) -> Result<Outcome, Error> {
        let mut standing = self.standing.clone();
        let scores = Vec::from_iter(deal.scores.iter().flatten().map(|&(_, score)| score));
        standing
            .add_deal(rules, &scores, None)
            .map_err(|fault| rules.explain_fault(fault, None))?;
        let deals = self.earlier.iter().map(|earlier| earlier.1.clone()).chain([deal]);
        Ok(Outcome::of_match(deals.collect(), &standing.totals, rules))
    }
}
