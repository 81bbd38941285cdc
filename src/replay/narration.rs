//! A replay told one beat at a time: the start, each move, and the end.

use std::fmt;

use super::narrator::Narrator;
use super::{Verdict, Violation, WellView};
use crate::table::{Move, State};

#[derive(Debug, Default)]
pub struct Beat {
    /// The move and its number, except at the start and the end.
    pub made: Option<(usize, Move)>,
    pub player: Option<usize>,
    /// Whether the move had its effect.
    pub stands: bool,
    /// If the move ends a round, who won it.
    pub winner: Option<Option<usize>>,
    pub violations: Vec<Violation>,
    /// What was newly remembered, in a thorough narration.
    pub changes: Vec<Remembered>,
    /// The well with the new figure and before full lines vanish, in a thorough narration.
    pub well: Option<WellView>,
}

/// A change to a remembered fact, such as `seen gains 3`.
#[derive(Debug)]
pub struct Remembered {
    pub fact: String,
    pub verb: &'static str,
    pub value: String,
}

impl fmt::Display for Remembered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.fact, self.verb, self.value)
    }
}

pub struct Narration<'a> {
    verdict: &'a Verdict,
    narrator: Narrator<'a>,
    thorough: bool,
    state: Option<State>,
}

impl<'a> Narration<'a> {
    /// Tells only of violations.
    pub fn brief(verdict: &'a Verdict) -> Self {
        Self { verdict, narrator: Narrator::new(verdict, false), thorough: false, state: None }
    }

    pub fn thorough(verdict: &'a Verdict) -> Self {
        Self { verdict, narrator: Narrator::new(verdict, true), thorough: true, state: None }
    }

    /// The well's lines after the last beat.
    pub fn lines(&self) -> &[u64] {
        self.state.as_ref().map_or(&[], |state| state.machine.stack.lines())
    }
}

impl Iterator for Narration<'_> {
    type Item = Beat;

    fn next(&mut self) -> Option<Beat> {
        const REPLAYED: &str = "the same replay has already run without a fault";
        let (replay, narrator) = (&self.verdict.replay, &mut self.narrator);
        match &mut self.state {
            _ if narrator.ended => return None,
            None => self.state = Some(replay.start(narrator).expect(REPLAYED)),
            Some(state) => {
                let player = replay.rules.tricks().map(|_| state.next_player(&replay.rules));
                if replay.advance(state, narrator).expect(REPLAYED) {
                    narrator.beat.made =
                        replay.get(state.moves() - 1).map(|made| (state.moves(), made));
                    narrator.beat.player = player;
                } else {
                    narrator.ended = true;
                    replay.finish(state, narrator).expect(REPLAYED);
                }
            }
        }
        let mut beat = std::mem::take(&mut narrator.beat);
        if self.thorough && beat.well.is_none() && replay.rules.tricks().is_none() {
            let refused = beat.violations.last().and_then(|violation| violation.scene.well.clone());
            beat.well =
                refused.or_else(|| self.state.as_ref().map(|state| narrator.well(&state.machine)));
        }
        Some(beat)
    }
}
