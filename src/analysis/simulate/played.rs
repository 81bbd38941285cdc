//! What happened in one game, which may be a whole match.

use super::quantity::WHOLE_WIN;
use crate::analysis::winners::best_and_ties;
use crate::diagnostic::Diagnostic;
use crate::eval::{CardSet, Fault, Probe, Seat, Value};
use crate::model::{Moment, Rule, RuleSet, Survey};
use crate::players::{Ending, Follower, GameEnd, RandomGames, Start};
use crate::table::{Move, Observer, RoundEnd, State};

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
    finished_turns: u64,
    /// Whether any rule has been asked about the turn after those.
    is_asked: bool,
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
        rules: &RuleSet,
        games: &mut RandomGames,
        number: u64,
    ) -> Result<(), Diagnostic> {
        self.reset(rules);
        let GameEnd::Finished(standing, mut last) = games.play_game(number, self)? else {
            self.has_failed = true;
            return Ok(());
        };
        standing.show_totals_to(rules, &mut last);
        last.show_scores_to_measures(rules, &standing.totals);
        self.survey(rules, &mut last).map_err(|fault| {
            rules
                .explain_fault(fault, None)
                .and_help(&format!("that is at the end of game {number}"))
        })?;
        (self.has_failed, self.deals, self.scores) =
            (false, standing.deals as Value, standing.totals);
        self.share_the_win(rules);
        Ok(())
    }

    pub fn counts(&self) -> bool {
        !self.has_failed && !self.is_left_out
    }

    /// A game that is left out is not measured, so that the condition can keep a measure from failing.
    fn survey(&mut self, rules: &RuleSet, end: &mut State) -> Result<(), Fault> {
        let Survey { measures, filter, .. } = &rules.survey;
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

    fn share_the_win(&mut self, rules: &RuleSet) {
        let results = if rules.score.is_some() { &self.scores } else { &self.rounds };
        let (best, ties) = best_and_ties(results, rules.lowest_score_wins);
        self.wins.clear();
        self.wins.extend(
            results.iter().map(|&own| if own == best { WHOLE_WIN / ties as Value } else { 0 }),
        );
    }

    /// The turn at which nothing was legal is a turn too.
    pub fn turns(&self) -> u64 {
        self.finished_turns
    }

    fn reset(&mut self, rules: &RuleSet) {
        self.finished_turns = 0;
        self.is_asked = false;
        (self.is_stuck, self.is_ended_when_stuck, self.is_cut_short) = (false, false, false);
        (self.moves, self.guesses) = (0, 0);
        self.hands.clear();
        self.rounds.clear();
        self.rounds.resize(rules.vocabulary.players.len(), 0);
        self.by_rule.clear();
        self.by_rule.resize(rules.rules.len(), RuleCounts::default());
    }

    fn count_deal(&mut self, rules: &RuleSet, state: &State, ending: Ending) {
        if ending == Ending::Stuck {
            self.is_stuck = true;
            self.is_ended_when_stuck = state.ended_stuck(rules);
        }
        self.is_cut_short |= ending == Ending::CutShort;
        self.moves += state.steps() as Value;
        self.lines = state.lines_cleared() as Value;
        self.finished_turns += u64::from(std::mem::take(&mut self.is_asked));
    }
}

impl Observer for PlayedGame {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, _: &mut Probe) {
        // Such a promise is about where a log may end, and these games are no logs.
        let is_about_logs = rule.promise && rule.moment == Moment::End;
        self.by_rule[rule.index].broken += u64::from(!is_about_logs);
    }

    #[inline]
    fn round_over(&mut self, end: RoundEnd) {
        if let Some(winner) = end.winner {
            self.rounds[winner.index()] += 1;
        }
    }
}

impl Follower for PlayedGame {
    const WEIGHS_CHOICES: bool = true;

    #[inline]
    fn restricted(&mut self, rule: usize) {
        let turn = self.finished_turns + 1;
        let counts = &mut self.by_rule[rule];
        counts.restricts += u64::from(counts.last_turn != turn);
        counts.last_turn = turn;
        self.is_asked = true;
    }

    fn dealt(&mut self, start: &Start) {
        // In a match, only the first deal's hands are kept.
        if let Ok(state) = &start.state
            && self.hands.is_empty()
        {
            self.hands
                .extend((0..self.rounds.len()).filter_map(|seat| state.hand(Seat::new(seat))));
        }
    }

    fn played_to(&mut self, ending: Ending, last: &State, rules: &RuleSet) {
        self.count_deal(rules, last, ending);
    }

    fn guessed(&mut self) {
        self.guesses += 1;
    }

    #[inline]
    fn moving(&mut self, _: Move, _: &State, _: &RuleSet) {
        self.finished_turns += 1;
        self.is_asked = false;
    }
}
