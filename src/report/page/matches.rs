//! The deals of a match with their running totals, as the page's script reads them.

use serde::Serialize;

use super::texts::{TextId, Texts};
use crate::eval::Value;
use crate::replay::{DealVerdict, MatchVerdict};

#[derive(Serialize)]
pub struct PageMatch {
    /// Which total wins, unless `won by` says who does.
    winning: Option<&'static str>,
    deals: Vec<PageDeal>,
}

#[derive(Serialize)]
struct PageDeal {
    scores: Vec<TextId>,
    totals: Vec<TextId>,
    violations: usize,
}

impl PageMatch {
    pub fn new(verdict: &MatchVerdict, texts: &mut Texts) -> Self {
        let mut as_texts =
            |numbers: &[Value]| numbers.iter().map(|own| texts.add(&own.to_string())).collect();
        let deal = |(deal, totals): (&DealVerdict, Vec<Value>)| PageDeal {
            scores: as_texts(deal.tally.scores.as_deref().unwrap_or_default()),
            totals: as_texts(&totals),
            violations: deal.expected.len(),
        };
        let deals = verdict.deals.iter().zip(verdict.running_totals()).map(deal).collect();
        let best = if verdict.rules.lowest_score_wins { "lowest" } else { "highest" };
        Self { winning: verdict.rules.won_by.is_none().then_some(best), deals }
    }
}
