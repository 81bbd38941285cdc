//! Who plays in each seat.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::solve::Solution;
use crate::diagnostic::Diagnostic;
use crate::eval::{Kind, Type};
use crate::host::{Recipe, View};
use crate::limits;
use crate::model::RuleSet;
use crate::players::{
    Agent, Amount, OpenRules, Policy, RandomPlayer, SafeWells, Searcher, Seats, TrainedPlayer,
    WellPlayer,
};
use crate::table::Move;
use crate::wording::quoted;

/// A well that `solve` does not win within this much memory is left to the player's own judgement.
const QUICK_SOLUTION: u64 = 1 << 18;
const PLAYOUTS_OF_A_HINT: u32 = 1000;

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

impl fmt::Debug for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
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
    /// Nothing, until the players of a card table have practised.
    pub policy: Option<Arc<Policy>>,
    /// These are made when they are first needed.
    open_rules: OnceLock<Arc<OpenRules>>,
    well_player: OnceLock<WellPlayer>,
}

impl Lineup {
    pub fn new(rules: &Arc<RuleSet>, seats: Vec<Who>) -> Self {
        let (open_rules, well_player) = Default::default();
        Self { seats, rules: rules.clone(), policy: None, open_rules, well_player }
    }

    /// The same player in every seat.
    pub fn of_all(rules: &Arc<RuleSet>, who: &Who) -> Self {
        Self::new(rules, vec![who.clone(); rules.seat_count()])
    }

    /// `search` in every seat, after a practice that is brief enough to wait for.
    pub fn of_brief_searchers(rules: &Arc<RuleSet>) -> Result<Self, Diagnostic> {
        let recipe = Recipe::legal(0);
        Self::of_all(rules, &Who::Search(Searcher::USUAL_PLAYOUTS)).after_practice(|_| {
            Policy::practise(rules, recipe, Amount::Brief.games(rules, recipe, 1)?, 1, drop)
        })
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

    /// Lets the players practise, if any needs to. `practise` is told how much they need.
    pub fn after_practice(
        self,
        practise: impl FnOnce(Amount) -> Result<Policy, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let amount = match &self.seats {
            _ if self.rules.well().is_some() || self.policy.is_some() => return Ok(self),
            seats if seats.contains(&Who::Trained) => Amount::Enough,
            seats if seats.iter().any(|who| matches!(who, Who::Search(_))) => Amount::Usual,
            _ => return Ok(self),
        };
        Ok(self.knowing(practise(amount)?.into()))
    }

    pub fn knowing(mut self, policy: Arc<Policy>) -> Self {
        self.policy = Some(policy);
        self
    }

    /// The same players after half of their practice, if only `trained` has any and nobody is a bot.
    pub fn halfway(&self) -> Option<Self> {
        let are_quick = self.seats.iter().all(|who| matches!(who, Who::Random | Who::Trained));
        let policy = self.policy.as_ref().filter(|_| are_quick)?;
        Some(self.clone().knowing(policy.halfway().into()))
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
            Who::Bot(bot) => bot.clone().agent(self.rules.clone()),
            _ if self.rules.well().is_some() => Box::new(self.well_player().clone()),
            Who::Trained => Box::new(self.trained()),
            Who::Search(playouts) => Box::new(self.searcher(*playouts)),
        }
    }

    /// What `search` would choose, in any seat.
    pub fn search(&self, view: &View, playouts: u32) -> Move {
        match self.rules.well() {
            Some(_) => self.well_player().best_move(view),
            None => self.searcher(playouts).best_move(view),
        }
    }

    /// The same, with as many playouts as a person will wait for.
    pub fn hint(&self, view: &View) -> Move {
        self.search(view, PLAYOUTS_OF_A_HINT)
    }

    pub fn trained(&self) -> TrainedPlayer {
        TrainedPlayer::new(self.policy.clone().expect("the players have practised"))
    }

    fn searcher(&self, playouts: u32) -> Searcher {
        Searcher { rules: self.open_rules().clone(), player: self.trained(), playouts }
    }

    pub fn open_rules(&self) -> &Arc<OpenRules> {
        self.open_rules.get_or_init(|| OpenRules::of(&self.rules).into())
    }

    fn well_player(&self) -> &WellPlayer {
        self.well_player.get_or_init(|| WellPlayer { safe_wells: safe_wells(&self.rules) })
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

fn safe_wells(rules: &RuleSet) -> Option<SafeWells> {
    let solution = Solution::find(rules, QUICK_SOLUTION, &mut |_| ()).ok()?;
    if solution.survives().is_some() {
        return None;
    }
    Some(Arc::new(move |well, previews| solution.is_safe(well, previews)))
}
