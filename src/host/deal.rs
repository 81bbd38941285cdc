//! One deal of a hosted game, or the whole game of a well.

use std::sync::Arc;

use super::Follower;
use crate::eval::{Fault, Probe, Seat, Value};
use crate::model::{Moment, Rule, RuleSet};
use crate::table::{
    FirstBreach, Move, Observer, Opening, Progress, RoundEnd, Standing, State, Transcript,
};

/// The moves that a copy of a deal copies, at most.
const LATEST_MOVES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By the rules, by the last card, or by a fault.
    Over,
    /// Before its end, as by the length that was asked for.
    CutShort,
    /// Whoever was to move had no legal move.
    Stuck,
    /// The same, in a game whose rules end it so.
    EndedWhenStuck,
}

impl Ending {
    pub fn is_stuck(self) -> bool {
        matches!(self, Self::Stuck | Self::EndedWhenStuck)
    }
}

#[derive(Clone, Debug)]
pub struct HostedDeal {
    opening: Arc<Opening>,
    /// In a well, all but the latest moves. Copies share them, so that a copy of a long game is cheap.
    earlier: Vec<Arc<[Move]>>,
    pub(super) latest: Vec<MadeMove>,
    pub state: State,
    /// Who chooses its next move.
    pub chooser: Seat,
    /// Of each complete round.
    pub winners: Vec<Option<Seat>>,
    pub fault: Option<Fault>,
    /// Nothing, until it is closed.
    pub ending: Option<Ending>,
    /// How it stood just before that.
    pub ended_by: Progress,
    /// Once it is closed: the game's totals with its scores, and the rules `at end` that it broke.
    pub totals: Vec<Value>,
    pub(super) broken_at_the_end: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct MadeMove {
    pub made: Move,
    pub player: Seat,
    pub chooser: Seat,
    /// The round that it belongs to, and the one that a log writes it in.
    pub round: u32,
    written_in: u32,
}

impl HostedDeal {
    pub(super) fn opened(rules: &RuleSet, opening: Opening) -> Self {
        let state = State::open(rules, &opening, &mut FirstBreach::default());
        Self::new(rules, opening, state)
    }

    pub(super) fn new(rules: &RuleSet, opening: Opening, mut state: State) -> Self {
        Self {
            opening: opening.into(),
            earlier: Vec::new(),
            latest: Vec::with_capacity(LATEST_MOVES / 2),
            fault: state.machine().fault,
            chooser: state.chooser(rules),
            state,
            winners: Vec::new(),
            ending: None,
            ended_by: Progress::Playing,
            totals: Vec::new(),
            broken_at_the_end: Vec::new(),
        }
    }

    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.earlier_moves().chain(self.latest.iter().map(|own| own.made))
    }

    fn earlier_moves(&self) -> impl Iterator<Item = Move> {
        self.earlier.iter().flat_map(|moves| moves.iter().copied())
    }

    pub fn transcript(&self) -> Transcript {
        let mut whole = Transcript::new(self.opening().clone());
        whole.moves.extend(self.earlier_moves());
        self.latest.iter().for_each(|own| whole.push_in(own.written_in as usize, own.made));
        whole
    }

    #[inline]
    pub(super) fn play(&mut self, rules: &RuleSet, made: Move, follower: &mut impl Follower) {
        if self.latest.len() == LATEST_MOVES && rules.well().is_some() {
            self.earlier.push(self.latest.iter().map(|own| own.made).collect());
            self.latest.clear();
        }
        self.latest.push(MadeMove {
            made,
            player: self.state.mover(),
            chooser: self.chooser,
            round: self.state.next_round(rules) as u32,
            written_in: Transcript::round_of_the_next_move(&self.state, rules) as u32,
        });
        let Self { state, winners, broken_at_the_end, .. } = self;
        if let Err(fault) =
            state.step(rules, made, &mut Notes { rules, winners, broken_at_the_end, follower })
        {
            self.fault = Some(fault);
        }
        self.chooser = self.state.chooser(rules);
    }

    pub(super) fn close(
        &mut self,
        rules: &RuleSet,
        ending: Ending,
        standing: &mut Standing,
        follower: &mut impl Follower,
    ) {
        if self.ending.is_some() {
            return;
        }
        self.ended_by = self.state.progress();
        let Self { state, winners, broken_at_the_end, .. } = self;
        let closed = standing.close_deal(
            rules,
            state,
            &mut Notes { rules, winners, broken_at_the_end, follower },
        );
        (self.ending, self.fault, self.totals) =
            (Some(ending), closed.err(), standing.totals.clone());
    }
}

/// Keeps what a deal keeps of the table's events.
struct Notes<'a, F> {
    rules: &'a RuleSet,
    winners: &'a mut Vec<Option<Seat>>,
    broken_at_the_end: &'a mut Vec<usize>,
    follower: &'a mut F,
}

impl<F: Follower> Observer for Notes<'_, F> {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, machine: &mut Probe) {
        // A promise `at end` says where a log may end, and nothing about the game.
        if rule.moment == Moment::End && !rule.promise {
            self.broken_at_the_end.push(rule.index);
        }
        self.follower.broken(rule, machine, self.rules);
    }

    #[inline]
    fn round_over(&mut self, end: RoundEnd) {
        self.winners.push(end.winner);
    }
}
