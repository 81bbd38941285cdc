//! Who plays in each seat.

use std::fmt;
use std::sync::Arc;

use super::solve::Solution;
use crate::model::RuleSet;
use crate::players::{Agent, Agents, SafeWells, Searcher, Study};

/// A well that `solve` does not win within this much memory is left to the search's own judgement.
const QUICK_SOLUTION: u64 = 1 << 18;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    Random,
    /// With so many playouts for a decision.
    Search(u32),
}

/// As it is written on the command line.
impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Search(playouts) => write!(f, "search:{playouts}"),
        }
    }
}

#[derive(Clone)]
pub struct Lineup {
    /// For each seat, or for the one player of a well.
    pub seats: Vec<Who>,
    /// Nothing, unless someone searches.
    study: Option<Arc<Study>>,
}

impl Lineup {
    pub fn new(rules: &Arc<RuleSet>, seats: Vec<Who>) -> Self {
        let searches = seats.iter().any(|who| matches!(who, Who::Search(_)));
        Self { seats, study: searches.then(|| study(rules)) }
    }

    /// The same player in every seat.
    pub fn of_all(rules: &Arc<RuleSet>, who: &Who) -> Self {
        Self::new(rules, vec![who.clone(); rules.vocabulary.players.len().max(1)])
    }

    pub fn is_all_random(&self) -> bool {
        self.seats.iter().all(|who| *who == Who::Random)
    }

    pub fn agents(&self) -> Agents {
        let agent = |who: &Who| -> Option<Box<dyn Agent>> {
            match *who {
                Who::Random => None,
                Who::Search(playouts) => {
                    Some(Box::new(Searcher { study: self.study.clone()?, playouts }))
                }
            }
        };
        self.seats.iter().map(agent).collect()
    }
}

pub fn study(rules: &Arc<RuleSet>) -> Arc<Study> {
    Arc::new(Study::new(rules.clone(), safe_wells(rules)))
}

fn safe_wells(rules: &RuleSet) -> Option<SafeWells> {
    rules.well()?;
    let solution = Solution::find(rules, QUICK_SOLUTION, &mut |_| ()).ok()?;
    if solution.survives().is_some() {
        return None;
    }
    Some(Box::new(move |well| solution.is_safe(well)))
}
