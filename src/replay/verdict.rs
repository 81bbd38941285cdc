//! The result of a replay.

use serde::{Serialize, Serializer};

use super::{Narration, Replay, Violation, expect};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::eval::{Machine, Value};
use crate::limits;
use crate::log::Place;
use crate::model::{Rule, RuleSet, Table};
use crate::table::{Hit, Observer};

/// What a silent replay finds.
#[derive(Debug, Default)]
pub struct Tally {
    pub hits: Vec<Hit>,
    pub winners: Vec<Option<u8>>,
    pub scores: Option<Vec<Value>>,
    pub lines: u64,
    pub unplayed: usize,
}

impl Observer for Tally {
    fn broken(&mut self, rule: &Rule, player: Option<usize>, machine: &mut Machine) {
        self.hits.push(Hit::new(rule, player, machine));
    }

    #[inline]
    fn round_over(&mut self, winner: Option<usize>) {
        self.winners.push(winner.map(|winner| winner as u8));
    }
}

impl Tally {
    fn of(replay: &Replay) -> Result<Self, Error> {
        let mut tally = Self {
            winners: Vec::with_capacity(replay.record.content.round_ends.len()),
            ..Self::default()
        };
        let mut state = replay.start(&mut tally)?;
        while replay.advance(&mut state, &mut tally)? {
            if tally.hits.len() > limits::LOG_ENTRIES {
                let message =
                    format!("this log has more than {} violations, the limit", limits::LOG_ENTRIES);
                let site = replay.record.site(Place::Move(state.moves() - 1));
                return Err(Diagnostic::new(Code::Limit, message)
                    .at(site)
                    .with_help("split it into shorter logs")
                    .into());
            }
        }
        replay.finish(&mut state, &mut tally)?;
        tally.scores =
            state.scores(&replay.rules).map_err(|fault| replay.fault(fault, Place::ListEnd))?;
        tally.lines = state.lines_cleared;
        tally.unplayed = replay.len() - state.moves();
        Ok(tally)
    }

    pub fn outcome(&self, rules: &RuleSet) -> Outcome {
        let (table, players) = (rules.table(), &rules.vocabulary.players);
        let winners = self
            .winners
            .iter()
            .map(|winner| winner.map(|winner| players[usize::from(winner)].clone()));
        Outcome {
            winners: (table == Table::Tricks).then(|| winners.collect()),
            scores: self
                .scores
                .as_ref()
                .map(|scores| players.iter().cloned().zip(scores.iter().copied()).collect()),
            lines: (table == Table::Well).then_some(self.lines),
        }
    }
}

/// How a game came out. Each part is present if the game has such a thing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The winner of each complete round; `None` for a round that nobody won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winners: Option<Vec<Option<String>>>,
    /// Each player's score, in the order of their seats.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_map")]
    pub scores: Option<Vec<(String, i64)>>,
    /// How many lines vanished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u64>,
}

fn as_map<S: Serializer>(
    scores: &Option<Vec<(String, i64)>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(scores.iter().flatten().map(|(player, score)| (player, score)))
}

/// What came of replaying a log. [`Rules::replay`](crate::Rules::replay) makes one.
#[derive(Debug)]
pub struct Verdict {
    pub(crate) replay: Replay,
    pub(crate) tally: Tally,
    /// Whether each of the tally's hits was expected.
    pub(crate) expected: Vec<bool>,
    unmet: Vec<Diagnostic>,
}

impl Verdict {
    /// Runs a replay, and compares the result with its `expect`.
    pub(crate) fn expecting(replay: Replay) -> Result<Self, Error> {
        let tally = Tally::of(&replay)?;
        let (expected, unmet) = expect::compare(&replay, &tally)?;
        Ok(Self { replay, tally, expected, unmet })
    }

    /// Runs a replay as if it had no `expect`.
    pub(crate) fn plain(replay: Replay) -> Result<Self, Error> {
        let tally = Tally::of(&replay)?;
        Ok(Self { replay, expected: vec![false; tally.hits.len()], tally, unmet: Vec::new() })
    }

    pub(crate) fn rules(&self) -> &RuleSet {
        &self.replay.rules
    }

    pub(crate) fn unexpected(&self) -> usize {
        self.expected.iter().filter(|&&expected| !expected).count()
    }

    /// Whether the violations are exactly the expected ones, and every other expectation is met.
    pub fn passed(&self) -> bool {
        self.unmet.is_empty() && !self.expected.contains(&false)
    }

    /// Every violation in order, expected or not.
    ///
    /// Messages, causes and places are worked out as the iterator advances.
    pub fn violations(&self) -> impl Iterator<Item = Violation> {
        let beats = self.expected.first().into_iter().flat_map(|_| Narration::brief(self));
        beats.flat_map(|beat| beat.violations).take(self.expected.len())
    }

    /// The expectations that the game did not meet.
    pub fn unmet(&self) -> &[Diagnostic] {
        &self.unmet
    }

    /// How many moves were left after a rule stopped the game.
    pub fn unplayed(&self) -> usize {
        self.tally.unplayed
    }

    /// The winners, the scores and the cleared lines.
    pub fn outcome(&self) -> Outcome {
        self.tally.outcome(self.rules())
    }
}
