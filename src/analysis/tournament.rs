//! Ranks players: each deal is played once for each way of seating them.

use super::lineup::{Lineup, Who};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Value;
use crate::host::{BrokenEnds, Dealer, Host, PassingLog, Recipe};
use crate::limits;
use crate::log::NewLog;
use crate::model::RuleSet;
use crate::players::{Foul, Offence, Seats};
use crate::wording::quoted;

pub struct Entrant {
    pub name: String,
    pub who: Who,
}

impl Entrant {
    /// One without a name goes by what was typed, with a number if another has that name.
    pub fn joining(
        others: &[Self],
        name: Option<&str>,
        typed: &str,
        who: Who,
    ) -> Result<Self, Diagnostic> {
        let is_taken = |name: &str| others.iter().any(|other| other.name == name);
        if let Some(name) = name.filter(|name| is_taken(name)) {
            let message = format!("two entrants are called {}", quoted(name));
            return Err(Diagnostic::usage(message, "give each its own name"));
        }
        let numbered = (2..).map(|count| format!("{typed} ({count})"));
        let mut names = [name.unwrap_or(typed).to_owned()].into_iter().chain(numbered);
        Ok(Self {
            name: names.find(|name| !is_taken(name)).expect("the numbers never run out"),
            who,
        })
    }
}

pub struct Tournament<'a> {
    pub rules: &'a RuleSet,
    pub recipe: Recipe,
    pub entrants: &'a [Entrant],
    /// The entrants who sit down together.
    groups: Vec<Vec<usize>>,
    lineup: Lineup,
}

pub struct HostedGame {
    pub deal: u64,
    /// Its place among the deal's games, from 1.
    pub number: usize,
    /// With the entrants in its `meta`.
    pub log: NewLog,
    pub(super) seating: Vec<usize>,
    /// For each seat: the score, or else the rounds won or the figures placed.
    pub(super) results: Vec<Value>,
    pub(super) incidents: Vec<Incident>,
    pub(super) is_cut_short: bool,
    /// Whether its log ends sooner than it did, as the rules let none end there.
    pub(super) is_log_shortened: bool,
    pub(super) broken_ends: BrokenEnds,
}

/// A `FoulInGame`, with its place in the tournament instead of that in the game.
#[derive(Clone)]
pub struct Incident {
    pub entrant: usize,
    pub deal: u64,
    pub game: usize,
    pub foul: Foul,
    pub times: u64,
    /// For an illegal move: the game up to it, with it.
    pub log: Option<NewLog>,
}

impl<'a> Tournament<'a> {
    /// The lineup has each entrant's player.
    pub fn new(
        rules: &'a RuleSet,
        recipe: Recipe,
        entrants: &'a [Entrant],
        lineup: Lineup,
    ) -> Result<Self, Diagnostic> {
        let Some(groups) = groups(entrants.len(), rules.seat_count()) else {
            let message = format!(
                "each deal would take more than {} games, the limit",
                limits::GAMES_OF_A_DEAL
            );
            return Err(
                Diagnostic::new(Code::Limit, message).with_help("hold heats with fewer entrants")
            );
        };
        Ok(Self { rules, recipe, entrants, groups, lineup })
    }

    pub fn games_of_a_deal(&self) -> usize {
        self.groups.iter().map(Vec::len).sum()
    }

    pub fn play_deal(&self, deal: u64) -> Result<Vec<HostedGame>, Diagnostic> {
        let seats = self.rules.seat_count();
        let mut games = Vec::new();
        for group in &self.groups {
            // Rotating alone would keep the same entrants partners in every deal.
            let mut order = group.clone();
            let others = &mut order[1..];
            others.rotate_left(((deal - 1) % others.len().max(1) as u64) as usize);
            for turn in 0..order.len() {
                let seating =
                    Vec::from_iter((0..seats).map(|seat| order[(seat + turn) % order.len()]));
                games.push(self.play(deal, games.len() + 1, &seating)?);
            }
        }
        Ok(games)
    }

    fn play(&self, deal: u64, number: usize, seating: &[usize]) -> Result<HostedGame, Diagnostic> {
        let rules = self.rules;
        let mut players =
            Seats::new(seating.iter().map(|&entrant| self.lineup.agent(entrant)).collect());
        let mut host = Host::new(&Dealer::new(&self.lineup.rules, self.recipe), deal)?;
        players.play(&mut host, &mut ())?;
        if let Some(fault) = host.fault() {
            return Err(rules
                .explain_fault(fault, None)
                .and_help(&format!("that is in deal {deal}")));
        }
        let PassingLog { log, is_shortened, .. } = host.passing_log();
        let seats = rules.vocabulary.players.iter().map(String::as_str).chain(["player"]);
        let names = seating.iter().map(|&entrant| self.entrants[entrant].name.clone());
        let log = NewLog { entrants: seats.map(str::to_owned).zip(names).collect(), ..log };

        let mut incidents = Vec::new();
        for own in &players.fouls {
            let entrant = seating[own.seat.index()];
            let log = match own.foul.offence {
                Offence::Illegal(made) => {
                    host.log_up_to(own.deals, own.moves).with_move(made, rules)
                }
                _ => None,
            };
            incidents.push(Incident {
                entrant,
                deal,
                game: number,
                foul: own.foul.clone(),
                times: own.times,
                log,
            });
        }
        Ok(HostedGame {
            deal,
            number,
            is_cut_short: host.is_cut_short(),
            is_log_shortened: is_shortened,
            broken_ends: BrokenEnds::of(&host),
            log,
            seating: seating.to_vec(),
            results: host.results(),
            incidents,
        })
    }
}

/// Each choice of entrants for the seats. Nothing, if that makes too many games.
fn groups(entrants: usize, seats: usize) -> Option<Vec<Vec<usize>>> {
    let size = entrants.min(seats);
    let mut groups = vec![Vec::new()];
    for place in 0..size {
        let with_one_more = |group: &Vec<usize>| {
            // Enough later entrants must be left to fill the group.
            let choices = group.last().map_or(0, |last| last + 1)..=entrants - (size - place);
            Vec::from_iter(choices.map(|next| [&group[..], &[next]].concat()))
        };
        groups = groups.iter().flat_map(with_one_more).collect();
        if groups.len() * size > limits::GAMES_OF_A_DEAL {
            return None;
        }
    }
    Some(groups)
}
