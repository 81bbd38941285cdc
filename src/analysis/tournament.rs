//! Ranks players: each deal is played once for each way of seating them.

use std::sync::Arc;

use super::lineup::{Lineup, Who};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Value;
use crate::limits;
use crate::log::NewLog;
use crate::model::RuleSet;
use crate::players::{Foul, GameEnd, Offence, RandomGames, Recipe, Scorer};

pub struct Entrant {
    pub name: String,
    pub who: Who,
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
    pub fn new(
        rules: &'a Arc<RuleSet>,
        recipe: Recipe,
        entrants: &'a [Entrant],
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
        let lineup =
            Lineup::new(rules, entrants.iter().map(|entrant| entrant.who.clone()).collect());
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
        let agents = seating.iter().map(|&entrant| Some(self.lineup.agent(entrant))).collect();
        let mut scorer = Scorer::new(rules);
        let end =
            RandomGames::new(rules, self.recipe).played_by(agents).play_game(deal, &mut scorer)?;
        let results = match end {
            GameEnd::Finished(standing, _) if rules.score.is_some() => standing.totals,
            GameEnd::Finished(_, well) if rules.well().is_some() => vec![well.moves() as Value],
            GameEnd::Finished(..) | GameEnd::Left => scorer.rounds.clone(),
            GameEnd::Failed(fault) => {
                return Err(rules
                    .explain_fault(fault, None)
                    .and_help(&format!("that is in deal {deal}")));
            }
        };
        let seats = rules.vocabulary.players.iter().map(String::as_str).chain(["player"]);
        let names = seating.iter().map(|&entrant| self.entrants[entrant].name.clone());
        let log = NewLog {
            entrants: seats.map(str::to_owned).zip(names).collect(),
            ..scorer.passing_log()
        };

        let mut incidents = Vec::new();
        for own in &scorer.fouls {
            let entrant = seating[own.seat.index()];

            let log = match own.foul.offence {
                Offence::Illegal(made) => {
                    scorer.log_up_to(own.deals, own.moves).with_move(made, rules)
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
            is_cut_short: scorer.is_cut_short,
            is_log_shortened: scorer.is_longer_than(&log),
            log,
            seating: seating.to_vec(),
            results,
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
