//! What the games of a tournament come to.
//!
//! The games of one deal are not independent, so each deal counts as one draw in the margins.

use std::sync::Arc;

use super::{Incident, Tournament, TournamentGame};
use crate::analysis::simulate::{Estimate, Moments, Support, least_evidence};
use crate::analysis::winners::{best_of, parts_of_a_win, winning_result};
use crate::eval::Value;
use crate::host::BrokenEnds;
use crate::model::RuleSet;
use crate::players::Offence;

/// What the rotations so far have shown.
pub struct Standings {
    pub games: u64,
    pub by_entrant: Vec<Performance>,
    /// The games that the length has ended, and those whose logs end sooner than they did.
    pub cut_short: usize,
    pub shortened_logs: usize,
    pub broken_ends: BrokenEnds,
    /// Of every seat in every game, as they were played.
    results: Moments,
    /// What a forfeit counts as. The worst at its own table would let a bot gain by crashing in a game
    /// that is going badly, or in one where all share a score.
    worst: Option<Value>,
    /// For each two entrants, how far the later one gets ahead of the earlier one in a deal.
    gaps: Vec<Vec<Moments>>,
    wants_least: bool,
    rules: Arc<RuleSet>,
    has_one_deal_a_rotation: bool,
}

/// What a game counts as, for one seat.
#[derive(Clone, Copy)]
pub struct Award {
    pub result: Value,
    pub share_of_the_win: f64,
}

/// How one entrant has done.
#[derive(Clone, Default)]
pub struct Performance {
    pub games: u64,
    result: Moments,
    wins: Moments,
    /// Its games with a foul of its own.
    pub forfeits: u64,
    /// Unreadable answers count as illegal too.
    pub illegal: u64,
    pub timeouts: u64,
    pub crashes: u64,
    /// The first of each kind of offence.
    pub examples: Vec<Incident>,
    has_moved: bool,
    /// Its results in its other games: those in which a partner fouled, and the rest.
    let_down: Moments,
    undisturbed: Moments,
}

/// An entrant's seats in the games of one deal.
#[derive(Clone, Copy, Default)]
struct DealShare {
    total: Value,
    seats: u32,
    games: u32,
    wins: f64,
}

impl Standings {
    pub fn new(tournament: &Tournament) -> Self {
        let (rules, entrants) = (tournament.rules(), tournament.entrants.len());
        Self {
            games: 0,
            by_entrant: vec![Performance::default(); entrants],
            cut_short: 0,
            shortened_logs: 0,
            broken_ends: BrokenEnds::default(),
            results: Moments::default(),
            worst: rules.won_by.as_ref().map(|_| 0),
            gaps: (0..entrants).map(|later| vec![Moments::default(); later]).collect(),
            wants_least: rules.ranks_the_lowest_first(),
            rules: tournament.lineup.rules.clone(),
            has_one_deal_a_rotation: tournament.has_one_deal_a_rotation(),
        }
    }

    /// Gives what each game counts as.
    pub fn add_rotation(&mut self, games: &[TournamentGame]) -> Vec<Vec<Award>> {
        let results = || games.iter().flat_map(|game| &game.results).copied();
        results().for_each(|result| self.results.add(result as f64));
        self.worst = best_of(results().chain(self.worst), !self.wants_least);

        // Whoever plays alone competes with the others who had those figures.
        let is_alone = self.rules.seat_count() == 1 && self.rules.won_by.is_none();
        let rivals = games.chunks(if is_alone { games.len() } else { 1 });
        let awards = Vec::from_iter(rivals.flat_map(|rivals| self.awards(rivals)));
        let of_a_deal = if self.has_one_deal_a_rotation { games.len() } else { 1 };
        for (games, awards) in games.chunks(of_a_deal).zip(awards.chunks(of_a_deal)) {
            self.add_deal(games, awards);
        }
        games.iter().for_each(|game| self.add_conduct(game));
        awards
    }

    /// The best of those who have not fouled win. A tie with one who has is still split.
    fn awards(&self, rivals: &[TournamentGame]) -> Vec<Vec<Award>> {
        let seats =
            || rivals.iter().flat_map(|game| (0..game.results.len()).map(move |seat| (game, seat)));
        let clean = seats().filter(|(game, seat)| !game.is_forfeit(*seat));
        let best = winning_result(clean.map(|(game, seat)| game.results[seat]), &self.rules);
        let ties = seats().filter(|(game, seat)| Some(game.results[*seat]) == best).count();
        let share_of_the_win = 1.0 / parts_of_a_win(ties, &self.rules) as f64;
        let award = |game: &TournamentGame, seat: usize| match game.results[seat] {
            own if game.is_forfeit(seat) => {
                Award { result: self.worst.unwrap_or(own), share_of_the_win: 0.0 }
            }
            result if Some(result) == best => Award { result, share_of_the_win },
            result => Award { result, share_of_the_win: 0.0 },
        };
        let of_game = |game| (0..rivals[0].results.len()).map(|seat| award(game, seat)).collect();
        rivals.iter().map(of_game).collect()
    }

    fn add_deal(&mut self, games: &[TournamentGame], awards: &[Vec<Award>]) {
        let mut shares = vec![DealShare::default(); self.by_entrant.len()];
        for (game, awards) in games.iter().zip(awards) {
            for (seat, (&entrant, award)) in game.seating.iter().zip(awards).enumerate() {
                let share = &mut shares[entrant];
                share.total += award.result;
                share.seats += 1;
                if !game.seating[..seat].contains(&entrant) {
                    let own = awards.iter().zip(&game.seating).filter(|own| *own.1 == entrant);
                    share.games += 1;
                    // A joint win is one win, however many seats the entrant has.
                    share.wins += own.map(|own| own.0.share_of_the_win).sum::<f64>().min(1.0);
                }
            }
        }

        // How far each was above the usual result. Whoever had no part in the deal has gained nothing,
        // and as all play equally often, the usual result drops out of each gap's sum.
        let mut gains = vec![None; shares.len()];
        for (entrant, share) in shares.iter().enumerate().filter(|(_, share)| share.games > 0) {
            // One division gives equal results the same bits, as a running mean would not.
            let result = share.total as f64 / f64::from(share.seats);
            let performance = &mut self.by_entrant[entrant];
            performance.games += u64::from(share.games);
            performance.result.add(result);
            performance.wins.add(share.wins / f64::from(share.games));
            gains[entrant] = Some(result - self.results.mean);
        }
        for (own, gain) in gains.iter().enumerate() {
            let Some(gain) = gain else { continue };
            for (other, theirs) in gains.iter().enumerate() {
                if other < own {
                    self.gaps[own][other].add(gain - theirs.unwrap_or(0.0));
                } else if theirs.is_none() {
                    self.gaps[other][own].add(-gain);
                }
            }
        }
    }

    fn add_conduct(&mut self, game: &TournamentGame) {
        self.games += 1;
        self.cut_short += usize::from(game.is_cut_short);
        self.shortened_logs += usize::from(game.is_log_shortened);
        self.broken_ends.merge(&game.broken_ends);
        for incident in &game.conduct.incidents {
            self.by_entrant[incident.mishap.entrant].count(incident);
        }
        self.add_examples(game);
        for (seat, &entrant) in game.seating.iter().enumerate() {
            if game.seating[..seat].contains(&entrant) {
                continue;
            }
            let performance = &mut self.by_entrant[entrant];
            performance.has_moved |= game.conduct.movers.contains(&entrant);
            if game.is_forfeit(seat) {
                performance.forfeits += 1;
            } else if game.has_a_failed_partner(seat) {
                performance.let_down.add(game.results[seat] as f64);
            } else {
                performance.undisturbed.add(game.results[seat] as f64);
            }
        }
    }

    /// A game that does not count may still show what is wrong with a bot.
    pub fn add_examples(&mut self, game: &TournamentGame) {
        for incident @ Incident { mishap, foul, .. } in &game.conduct.incidents {
            let examples = &mut self.by_entrant[mishap.entrant].examples;
            if !examples.iter().any(|earlier| earlier.is_like(mishap.entrant, &foul.offence)) {
                examples.push(incident.clone());
            }
        }
    }

    /// Each entrant with its rank, the best first. Those who have done alike share a rank.
    pub fn ranking(&self) -> Vec<(usize, usize)> {
        let compare = |&a: &usize, &b: &usize| {
            let [a, b] = [a, b].map(|entrant| &self.by_entrant[entrant]);
            let by_result = a.mean().total_cmp(&b.mean());
            (a.has_never_moved().cmp(&b.has_never_moved()))
                .then(if self.wants_least { by_result } else { by_result.reverse() })
                .then(a.forfeits.cmp(&b.forfeits))
        };
        let mut order = Vec::from_iter(0..self.by_entrant.len());
        order.sort_by(compare);
        let rank = |own| 1 + order.partition_point(|other| compare(other, own).is_lt());
        order.iter().map(|entrant| (rank(entrant), *entrant)).collect()
    }

    /// Whether one entrant has done better than another, beyond chance.
    pub fn is_ahead(&self, own: usize, other: usize) -> bool {
        if own == other || self.by_entrant[own].has_never_moved() {
            return false;
        }
        let (entrants, gap) = (self.gaps.len(), self.gaps[own.max(other)][own.min(other)]);
        let has_more = (gap.mean > 0.0) == (own > other);
        has_more != self.wants_least
            && gap.is_beyond_chance(least_evidence(entrants * (entrants - 1) / 2))
    }

    /// The games in which an entrant's partner fouled, and how much worse it did in each than in its others.
    pub fn loss_to_partners(&self, entrant: usize) -> (u64, Estimate) {
        let Performance { let_down, undisturbed, .. } = &self.by_entrant[entrant];
        let [with, without] = [let_down, undisturbed].map(|own| own.estimate(Support::Unknown));
        let sign = if self.wants_least { 1.0 } else { -1.0 };
        let (mean, margin) =
            (sign * (with.mean - without.mean), libm::hypot(with.margin, without.margin));
        (let_down.count as u64, Estimate { mean, margin })
    }

    /// By entrant.
    pub fn examples(&self) -> impl Iterator<Item = &Incident> {
        self.by_entrant.iter().flat_map(|performance| &performance.examples)
    }
}

impl Performance {
    pub fn deals(&self) -> u64 {
        self.result.count as u64
    }

    pub fn result(&self) -> Estimate {
        self.result.estimate(Support::Unknown)
    }

    pub fn wins(&self) -> Estimate {
        self.wins.estimate(Support::SHARE)
    }

    /// Whether it has had turns, and failed at them all.
    pub fn has_never_moved(&self) -> bool {
        self.forfeits > 0 && !self.has_moved
    }

    /// Without the last bits, which depend on the order of the games.
    fn mean(&self) -> f64 {
        (self.result.mean * 1e9).round() + 0.0
    }

    fn count(&mut self, incident: &Incident) {
        *match incident.foul.offence {
            Offence::Illegal(_) | Offence::Misplaced(_) | Offence::Unreadable(_) => {
                &mut self.illegal
            }
            Offence::Timeout => &mut self.timeouts,
            Offence::Crash(_) => &mut self.crashes,
        } += incident.times;
    }
}
