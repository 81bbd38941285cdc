//! What the deals of a tournament come to.
//!
//! The games of one deal are not independent, so each deal counts as one draw in the margins.

use super::simulate::{Estimate, Moments, Support, least_evidence};
use super::tournament::{HostedGame, Incident, Tournament};
use super::winners::best_and_ties;
use crate::host::BrokenEnds;
use crate::players::Offence;

/// What the deals so far have shown.
pub struct Standings {
    pub deals: u64,
    pub by_entrant: Vec<Performance>,
    /// The games that the length has ended, and those whose logs end sooner than they did.
    pub cut_short: usize,
    pub shortened_logs: usize,
    pub broken_ends: BrokenEnds,
    /// For each two entrants, the later one's result less the earlier one's.
    gaps: Vec<Vec<Moments>>,
    wants_least: bool,
    is_a_well: bool,
}

/// How one entrant has done.
#[derive(Clone, Default)]
pub struct Performance {
    pub games: u64,
    result: Moments,
    wins: Moments,
    /// Unreadable answers count as illegal too.
    pub illegal: u64,
    pub timeouts: u64,
    pub crashes: u64,
    /// The first of each kind of offence.
    pub first_incidents: Vec<Incident>,
}

impl Performance {
    pub fn result(&self) -> Estimate {
        self.result.estimate(Support::Unknown)
    }

    pub fn wins(&self) -> Estimate {
        self.wins.estimate(Support::SHARE)
    }

    fn note(&mut self, incident: &Incident) {
        let offence = &incident.foul.offence;
        *match offence {
            Offence::Illegal(_) | Offence::Unreadable(_) => &mut self.illegal,
            Offence::Timeout => &mut self.timeouts,
            Offence::Crash(_) => &mut self.crashes,
        } += incident.times;
        if self.first_incidents.iter().all(|earlier| earlier.foul.offence.name() != offence.name())
        {
            self.first_incidents.push(incident.clone());
        }
    }
}

impl Standings {
    pub fn new(tournament: &Tournament) -> Self {
        let (rules, entrants) = (tournament.rules, tournament.entrants.len());
        Self {
            deals: 0,
            cut_short: 0,
            shortened_logs: 0,
            broken_ends: BrokenEnds::default(),
            by_entrant: vec![Performance::default(); entrants],
            gaps: (0..entrants).map(|later| vec![Moments::default(); later]).collect(),
            wants_least: rules.lowest_score_wins,
            is_a_well: rules.well().is_some(),
        }
    }

    pub fn add_deal(&mut self, games: &[HostedGame]) {
        self.deals += 1;
        let mut totals = vec![(0_i128, 0_u32); self.by_entrant.len()];
        let mut wins = vec![0.0; self.by_entrant.len()];
        let mut played = vec![0_u32; self.by_entrant.len()];
        for game in games {
            // A well's player is alone, and so competes with the other games of the deal.
            let rivals = if self.is_a_well { games } else { std::slice::from_ref(game) };
            let all = Vec::from_iter(rivals.iter().flat_map(|game| &game.results).copied());
            let (best, ties) = best_and_ties(&all, self.wants_least);
            for (seat, (&entrant, result)) in game.seating.iter().zip(&game.results).enumerate() {
                let (total, seats) = &mut totals[entrant];
                (*total, *seats) = (*total + i128::from(*result), *seats + 1);
                wins[entrant] += if *result == best { 1.0 / ties as f64 } else { 0.0 };
                played[entrant] += u32::from(!game.seating[..seat].contains(&entrant));
            }
            self.cut_short += usize::from(game.is_cut_short);
            self.shortened_logs += usize::from(game.is_log_shortened);
            self.broken_ends.merge(&game.broken_ends);
            for incident in &game.incidents {
                self.by_entrant[incident.entrant].note(incident);
            }
        }
        // One division gives equal results the same bits, as a running mean would not.
        let results =
            Vec::from_iter(totals.iter().map(|&(total, seats)| total as f64 / f64::from(seats)));
        for (entrant, performance) in self.by_entrant.iter_mut().enumerate() {
            performance.games += u64::from(played[entrant]);
            performance.result.add(results[entrant]);
            performance.wins.add(wins[entrant] / f64::from(played[entrant]));
            for (earlier, gap) in self.gaps[entrant].iter_mut().enumerate() {
                gap.add(results[entrant] - results[earlier]);
            }
        }
    }

    /// The entrants, the best first.
    pub fn ranking(&self) -> Vec<usize> {
        let sign = if self.wants_least { 1.0 } else { -1.0 };
        let key = |entrant: usize| sign * self.by_entrant[entrant].result.mean;
        let mut order = Vec::from_iter(0..self.by_entrant.len());
        order.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
        order
    }

    /// Whether two entrants differ beyond chance.
    pub fn differ(&self, a: usize, b: usize) -> bool {
        let pairs = self.gaps.iter().map(Vec::len).sum();
        self.gaps[a.max(b)][a.min(b)].is_beyond_chance(least_evidence(pairs))
    }

    pub fn has_fouls(&self) -> bool {
        self.by_entrant.iter().any(|performance| !performance.first_incidents.is_empty())
    }
}
