//! What happened in one game, which may be a whole match.

use super::quantity::{WHOLE_WIN, dealer};
use crate::analysis::winners::{parts_of_a_win, who_wins};
use crate::diagnostic::Diagnostic;
use crate::eval::{CardSet, Fault, Probe, Seat, Value};
use crate::host::{BrokenEnds, Dealer, Ending, Follower, Host};
use crate::model::{Measures, Moment, Rule, RuleSet};
use crate::players::Seats;
use crate::table::State;

#[derive(Clone, Default)]
pub struct PlayedGame {
    /// Whether an expression failed. The other fields then mean nothing.
    pub has_failed: bool,
    /// As they were first dealt; empty in a game without hands.
    pub hands: Vec<CardSet>,
    pub deals: Value,
    /// Calls count too.
    pub moves: Value,
    /// Whether it ended for want of a legal move, be that by `ends when stuck` or not.
    pub is_stuck: bool,
    pub is_ended_when_stuck: bool,
    pub is_cut_short: bool,
    /// For each player, the rounds that they won.
    pub rounds: Vec<Value>,
    /// For each player, or for a well; empty if the game has no score.
    pub scores: Vec<Value>,
    /// Where the deal rotates: the results of all deals, added up by how far after the dealer a player sat.
    pub by_seat: Vec<Value>,
    /// For each player, their parts of `WHOLE_WIN`.
    pub wins: Vec<Value>,
    pub lines: Value,
    /// The value of each of `Quantity::measures`.
    pub measured: Vec<Value>,
    /// Whether the user's condition on games does not hold.
    pub is_left_out: bool,
    /// The decisions that a search made without a deal that fits its view.
    pub guesses: u64,
    pub by_rule: Vec<RuleCounts>,
    pub broken_ends: BrokenEnds,
    /// The turn at which nothing was legal is a turn too.
    pub turns: u64,
}

#[derive(Clone, Default)]
pub struct RuleCounts {
    /// The turns at which it was the first to forbid some move.
    pub restricts: u64,
    pub broken: u64,
    /// The last turn that it restricted, from 1.
    last_turn: u64,
}

impl PlayedGame {
    /// Becomes the game that has a number, in the memory of the last one.
    pub fn play(
        &mut self,
        dealer: &Dealer,
        seats: &mut Seats,
        number: u64,
    ) -> Result<(), Diagnostic> {
        let rules = &*dealer.rules;
        self.turns = 0;
        self.by_rule.clear();
        self.by_rule.resize(rules.rules.len(), RuleCounts::default());
        let mut host = Host::new(dealer, number)?;
        self.hands.clear();
        self.hands.extend(rules.vocabulary.seats().filter_map(|seat| host.state().hand(seat)));

        seats.play(&mut host, self)?;
        self.has_failed = host.fault().is_some();
        if self.has_failed {
            return Ok(());
        }
        self.guesses = seats.guesses;
        self.count(&host);
        self.count_by_seat(&host);
        self.share_the_win(&host);
        self.measure(&host).map_err(|fault| {
            rules
                .explain_fault(fault, None)
                .and_help(&format!("that is at the end of game {number}"))
        })
    }

    pub fn counts(&self) -> bool {
        !self.has_failed && !self.is_left_out
    }

    /// A game that is left out is not measured, so that the condition can keep a measure from failing.
    fn measure(&mut self, host: &Host) -> Result<(), Fault> {
        let (rules, end) = (&**host.rules(), &mut host.state().clone());
        host.standing().show_totals_to(rules, end);
        end.show_scores_to_measures(rules, &host.standing().totals);
        let Measures { all: measures, filter, .. } = &rules.measures;
        self.is_left_out =
            filter.as_ref().map(|filter| end.work_out(filter)).transpose()? == Some(0);
        self.measured.clear();
        if self.is_left_out {
            return Ok(());
        }
        for measure in measures {
            let seats = if measure.player.is_some() { rules.vocabulary.players.len() } else { 1 };
            for seat in 0..seats {
                self.measured.push(end.measure(measure, seat)?);
            }
        }
        Ok(())
    }

    fn share_the_win(&mut self, host: &Host) {
        let (rules, results) = (host.rules(), host.results());
        let winners = who_wins(&results, rules);
        self.wins = vec![0; results.len()];
        for &seat in &winners {
            self.wins[seat] = WHOLE_WIN / parts_of_a_win(winners.len(), rules) as Value;
        }
    }

    /// For each player, their score, or else the rounds that they won.
    pub fn points(&self) -> &[Value] {
        if self.scores.is_empty() { &self.rounds } else { &self.scores }
    }

    fn count_by_seat(&mut self, host: &Host) {
        let rules = host.rules();
        let Some(dealer) = dealer(rules) else { return };
        let players = rules.seat_count();
        self.by_seat = vec![0; players];
        let mut earlier_totals = &vec![0; players];
        for deal in host.deals() {
            let first = deal.opening().value(dealer.register, rules) as usize;
            for (distance, sum) in self.by_seat.iter_mut().enumerate() {
                let seat = (first + distance) % players;
                let rounds_won = deal.winners.iter().filter(|&&own| own == Some(Seat::new(seat)));
                *sum += match deal.totals.get(seat) {
                    Some(total) if rules.score.is_some() => total - earlier_totals[seat],
                    _ => rounds_won.count() as Value,
                };
            }
            earlier_totals = &deal.totals;
        }
    }

    fn count(&mut self, host: &Host) {
        self.deals = host.standing().deals as Value;
        // A game in a well is no longer for its holds.
        let length = if host.rules().well().is_some() { State::moves } else { State::steps };
        self.moves = host.deals().map(|deal| length(&deal.state) as Value).sum();
        self.is_stuck = host.has_got_stuck();
        self.is_ended_when_stuck =
            host.deals().any(|deal| deal.ending == Some(Ending::EndedWhenStuck));
        self.is_cut_short = host.is_cut_short();
        self.rounds = host.rounds_won();
        self.scores.clone_from(&host.standing().totals);
        self.lines = host.state().lines_cleared() as Value;
        self.broken_ends = BrokenEnds::of(host);
    }
}

impl Follower for PlayedGame {
    fn broken(&mut self, rule: &Rule, _: &mut Probe, _: &RuleSet) {
        // Such a promise is about where a log may end, and these games are no logs.
        let is_about_logs = rule.promise && rule.moment == Moment::End;
        self.by_rule[rule.index].broken += u64::from(!is_about_logs);
    }

    #[inline]
    fn trying_moves(&mut self) {
        self.turns += 1;
    }

    #[inline]
    fn forbids(&mut self, rule: usize) {
        let counts = &mut self.by_rule[rule];
        counts.restricts += u64::from(counts.last_turn != self.turns);
        counts.last_turn = self.turns;
    }
}
