//! Who plays in each seat.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::solve::Solution;
use crate::model::RuleSet;
use crate::players::{Agent, Agents, RandomAgent, SafeWells, Searcher, Study};

/// A well that `solve` does not win within this much memory is left to the search's own judgement.
const QUICK_SOLUTION: u64 = 1 << 18;

#[derive(Clone)]
pub enum Who {
    Random,
    /// With so many playouts for a decision.
    Search(u32),
    Bot(Arc<dyn Bot>),
}

/// Someone's program. Only the command line can run one.
pub trait Bot: Send + Sync {
    fn command(&self) -> &str;

    fn agent(self: Arc<Self>, rules: Arc<RuleSet>) -> Box<dyn Agent>;
}

impl PartialEq for Who {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

/// As it is written on the command line.
impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Search(playouts) => write!(f, "search:{playouts}"),
            Self::Bot(bot) => f.write_str(bot.command()),
        }
    }
}

#[derive(Clone)]
pub struct Lineup {
    /// For each seat, or for the one player of a well.
    pub seats: Vec<Who>,
    rules: Arc<RuleSet>,
    /// Made when someone first searches.
    study: OnceLock<Arc<Study>>,
}

impl Lineup {
    pub fn new(rules: &Arc<RuleSet>, seats: Vec<Who>) -> Self {
        Self { seats, rules: rules.clone(), study: OnceLock::new() }
    }

    /// The same player in every seat.
    pub fn of_all(rules: &Arc<RuleSet>, who: &Who) -> Self {
        Self::new(rules, vec![who.clone(); rules.seat_count()])
    }

    pub fn is_all_random(&self) -> bool {
        self.seats.iter().all(|who| matches!(who, Who::Random))
    }

    /// A random seat gets none, and is left to the quick random player.
    pub fn agents<'a>(&self) -> Agents<'a> {
        let agent = |(seat, who): (usize, &Who)| -> Option<Box<dyn Agent + 'a>> {
            if let Who::Random = who { None } else { Some(self.agent(seat)) }
        };
        self.seats.iter().enumerate().map(agent).collect()
    }

    pub fn agent<'a>(&self, seat: usize) -> Box<dyn Agent + 'a> {
        match &self.seats[seat] {
            Who::Random => Box::new(RandomAgent),
            Who::Search(playouts) => Box::new(self.searcher(*playouts)),
            Who::Bot(bot) => bot.clone().agent(self.rules.clone()),
        }
    }

    /// All of a lineup's searchers share one study of the rules.
    pub fn searcher(&self, playouts: u32) -> Searcher {
        Searcher { study: self.study.get_or_init(|| study(&self.rules)).clone(), playouts }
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
