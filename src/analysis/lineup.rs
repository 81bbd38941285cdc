//! Who plays in each seat.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::solve::Solution;
use crate::diagnostic::Diagnostic;
use crate::eval::{Kind, Type};
use crate::limits;
use crate::model::RuleSet;
use crate::players::{
    Agent, Policy, RandomPlayer, SafeWells, Searcher, Seats, Study, TrainedPlayer,
};
use crate::wording::quoted;

/// A well that `solve` does not win within this much memory is left to the search's own judgement.
const QUICK_SOLUTION: u64 = 1 << 18;

#[derive(Clone)]
pub enum Who {
    Random,
    Trained,
    /// With so many playouts for a decision.
    Search(u32),
    Bot(Arc<dyn Bot>),
}

/// Someone's program. Only the command line can run one.
pub trait Bot: Send + Sync {
    fn command(&self) -> &str;

    fn agent(self: Arc<Self>, rules: Arc<RuleSet>) -> Box<dyn Agent>;
}

impl Who {
    /// Nothing, for a text that names none of referee's own players.
    pub fn built_in(text: &str) -> Result<Option<Self>, String> {
        if let Some(playouts) = text.strip_prefix("search:") {
            return match playouts.trim().parse() {
                Ok(playouts @ 1..=limits::PLAYOUTS) => Ok(Some(Self::Search(playouts))),
                _ => Err(format!(
                    "write from 1 to {} playouts, as in `search:1000`",
                    limits::PLAYOUTS
                )),
            };
        }
        Ok(match text {
            "random" => Some(Self::Random),
            "trained" => Some(Self::Trained),
            "search" => Some(Self::Search(Searcher::USUAL_PLAYOUTS)),
            _ => None,
        })
    }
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
            Self::Trained => f.write_str("trained"),
            Self::Search(playouts) => write!(f, "search:{playouts}"),
            Self::Bot(bot) => f.write_str(bot.command()),
        }
    }
}

#[derive(Clone)]
pub struct Lineup {
    /// For each seat, or for the one player of a well.
    pub seats: Vec<Who>,
    pub rules: Arc<RuleSet>,
    /// Nothing, unless `trained` has a seat at a card table.
    pub policy: Option<Arc<Policy>>,
    /// Made when someone first searches.
    study: OnceLock<Arc<Study>>,
}

impl Lineup {
    pub fn new(rules: &Arc<RuleSet>, seats: Vec<Who>) -> Self {
        Self { seats, rules: rules.clone(), policy: None, study: OnceLock::new() }
    }

    /// The same player in every seat.
    pub fn of_all(rules: &Arc<RuleSet>, who: &Who) -> Self {
        Self::new(rules, vec![who.clone(); rules.seat_count()])
    }

    /// From players who each have the name of their seat, or without one take all other seats.
    /// `usual` plays wherever that leaves nobody.
    pub fn of_named<'a>(
        rules: &Arc<RuleSet>,
        players: impl Iterator<Item = (Option<&'a str>, Who)>,
        usual: &Who,
    ) -> Result<Self, Diagnostic> {
        let (mut named, mut others) = (vec![None; rules.seat_count()], None);
        for (name, who) in players {
            let (place, whom) = match name {
                Some(name) => (&mut named[seat_called(name, rules)?], quoted(name)),
                None => (&mut others, "the other seats".to_owned()),
            };
            if place.replace(who).is_some() {
                let message = format!("`--player` says twice who plays {whom}");
                return Err(Diagnostic::usage(
                    message,
                    "give each seat one, as `--player SEAT=WHO`",
                ));
            }
        }
        let others = others.as_ref().unwrap_or(usual);
        Ok(Self::new(
            rules,
            named.into_iter().map(|own| own.unwrap_or_else(|| others.clone())).collect(),
        ))
    }

    /// Lets `trained` practise, if it has a seat and needs to.
    pub fn after_practice(
        self,
        practise: impl FnOnce() -> Result<Policy, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let is_needed = self.seats.contains(&Who::Trained) && self.rules.well().is_none();
        Ok(Self { policy: is_needed.then(practise).transpose()?.map(Arc::new), ..self })
    }

    pub fn is_all_random(&self) -> bool {
        self.seats.iter().all(|who| matches!(who, Who::Random))
    }

    pub fn seated(&self) -> Seats {
        Seats::new((0..self.seats.len()).map(|seat| self.agent(seat)).collect())
    }

    pub fn agent(&self, seat: usize) -> Box<dyn Agent> {
        match &self.seats[seat] {
            Who::Random => Box::new(RandomPlayer),
            Who::Trained if self.rules.well().is_some() => {
                Box::new(self.searcher(Searcher::USUAL_PLAYOUTS))
            }
            Who::Trained => {
                Box::new(TrainedPlayer::new(self.policy.clone().expect("it has practised")))
            }
            Who::Search(playouts) => Box::new(self.searcher(*playouts)),
            Who::Bot(bot) => bot.clone().agent(self.rules.clone()),
        }
    }

    /// All of a lineup's searchers share one study of the rules.
    pub fn searcher(&self, playouts: u32) -> Searcher {
        Searcher { study: self.study.get_or_init(|| study(&self.rules)).clone(), playouts }
    }
}

pub fn seat_called(name: &str, rules: &RuleSet) -> Result<usize, Diagnostic> {
    let vocabulary = &rules.vocabulary;
    vocabulary.find(Kind::Player, name).ok_or_else(|| {
        if vocabulary.players.is_empty() {
            let message = format!("{} has one player, and no seats", quoted(rules.name()));
            return Diagnostic::usage(message, format!("leave {} out", quoted(name)));
        }
        let (message, help) = vocabulary.unknown(Type::One(Kind::Player), name);
        Diagnostic::usage(message, help)
    })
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
