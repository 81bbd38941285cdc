//! Writes a hosted game down, with the rounds that each player wins and the fouls that they commit.

use super::agent::Foul;
use super::host::{Ending, Follower};
use super::legal_end::LastLegalEnd;
use super::start::Start;
use crate::eval::{Probe, Seat, Value};
use crate::log::NewLog;
use crate::model::{Rule, RuleSet};
use crate::table::{FirstBreach, Lookahead, Move, Observer, RoundEnd, State, Transcript};

pub struct Scorer<'a> {
    rules: &'a RuleSet,
    deals: Vec<Transcript>,
    pub rounds: Vec<Value>,
    pub fouls: Vec<FoulInGame>,
    /// Whether the length that was asked for has ended any of its deals.
    pub is_cut_short: bool,
}

/// A seat's first foul of one kind. Only that is ever shown, and a bot may foul at every turn.
pub struct FoulInGame {
    pub seat: Seat,
    pub foul: Foul,
    /// How many of that kind the seat has committed.
    pub times: u64,
    /// The deals that had begun, and the moves of the last of them.
    pub deals: usize,
    pub moves: usize,
}

impl<'a> Scorer<'a> {
    pub fn new(rules: &'a RuleSet) -> Self {
        let rounds = vec![0; rules.vocabulary.players.len()];
        Self { rules, deals: Vec::new(), rounds, fouls: Vec::new(), is_cut_short: false }
    }

    /// The game as far as it has gone.
    pub fn log(&self) -> NewLog {
        self.log_up_to(self.deals.len(), usize::MAX)
    }

    /// The same, as far as the last point at which its rules let a log end, if there is one.
    pub fn passing_log(&self) -> NewLog {
        let mut log = self.log();
        if let Some(length) = last_legal_end(&log.game, self.rules) {
            log.game = log.game.cut_to(length);
        }
        log
    }

    /// Whether one of its logs lacks the last moves.
    pub fn is_longer_than(&self, log: &NewLog) -> bool {
        self.deals.last().is_some_and(|deal| deal.length() > log.game.length())
    }

    /// With so many deals, and so many moves of the last.
    pub fn log_up_to(&self, deals: usize, moves: usize) -> NewLog {
        let mut earlier = self.deals[..deals].to_vec();
        let game = earlier.pop().unwrap_or_default().cut_to(moves);
        NewLog { earlier_deals: self.rules.as_match().map(|_| earlier), ..NewLog::of(game) }
    }
}

fn last_legal_end(game: &Transcript, rules: &RuleSet) -> Option<usize> {
    // Most games may end where they do, and then no earlier point need be tried.
    if Lookahead::default().ending(&game.state(rules).ok()?, rules).0.0.is_none() {
        return Some(game.length());
    }
    let mut state = State::start(rules, &game.opening, &mut FirstBreach::default()).ok()?;
    let mut end = LastLegalEnd::default();
    for &made in &game.moves {
        state.step(rules, made, &mut FirstBreach::default()).ok()?;
        end.note(&state, rules);
    }
    end.found.map(|(length, _)| length)
}

impl Observer for Scorer<'_> {
    fn broken(&mut self, _: &Rule, _: Option<Seat>, _: &mut Probe) {}

    fn round_over(&mut self, end: RoundEnd) {
        if let Some(winner) = end.winner {
            self.rounds[winner.index()] += 1;
        }
    }
}

impl Follower for Scorer<'_> {
    fn dealt(&mut self, start: &Start) {
        self.deals.push(Transcript::new(start.opening.clone()));
    }

    fn moving(&mut self, next: Move, before: &State, rules: &RuleSet) {
        if let Some(deal) = self.deals.last_mut() {
            deal.push(next, before, rules);
        }
    }

    fn played_to(&mut self, ending: Ending, _: &State, _: &RuleSet) {
        self.is_cut_short |= ending == Ending::CutShort;
    }

    fn fouled(&mut self, seat: Seat, foul: Foul) {
        let mut own = self.fouls.iter_mut().filter(|earlier| earlier.seat == seat);
        if let Some(first) = own.find(|earlier| earlier.foul.offence.name() == foul.offence.name())
        {
            first.times += 1;
            return;
        }
        let moves = self.deals.last().map_or(0, Transcript::length);
        self.fouls.push(FoulInGame { seat, foul, times: 1, deals: self.deals.len(), moves });
    }
}
