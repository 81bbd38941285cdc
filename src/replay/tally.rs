//! A silent replay, which notes only what happened.

use serde::{Serialize, Serializer};

use super::binding::Replay;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::eval::{Fault, Probe, Seat, Value, elements, narrow};
use crate::limits;
use crate::log::Place;
use crate::model::{Rule, RuleSet, Table};
use crate::table::{Hit, Observer, Occasion, RoundEnd, Standing, State};

#[derive(Debug, Default)]
pub struct Tally {
    pub hits: Vec<Hit>,
    pub winners: Vec<Option<Seat>>,
    pub scores: Option<Vec<Value>>,
    /// The set of those whom `won by` names. A match has that of itself.
    pub won_by: Option<Value>,
    /// In a match, each player's total before this deal.
    pub totals: Option<Vec<Value>>,
    pub lines: u64,
    pub unplayed: usize,
    /// Whether the rules can tell that the game is not over. A match knows that of itself.
    pub is_unfinished: bool,
    /// The last move that was made, or the start.
    pub last_move: Occasion,
}

impl Observer for Tally {
    fn broken(&mut self, rule: &Rule, player: Option<Seat>, machine: &mut Probe) {
        self.hits.push(Hit::new(rule, player, machine));
    }

    #[inline]
    fn round_over(&mut self, end: RoundEnd) {
        self.winners.push(end.winner);
    }
}

impl Tally {
    pub fn of(replay: &Replay) -> Result<Self, Error> {
        let (mut tally, mut state) = Self::of_the_moves(replay)?;
        tally.is_unfinished = state.lack(&replay.rules).is_some();
        replay.finish(&mut state, &mut tally)?;
        tally
            .score(&mut state, &replay.rules)
            .map_err(|fault| replay.fault(fault, Place::ListEnd))?;
        Ok(tally)
    }

    /// Notes the scores and who has won, as the game stands.
    pub fn score(&mut self, state: &mut State, rules: &RuleSet) -> Result<(), Fault> {
        self.scores = state.scores(rules)?;
        self.totals = rules.as_match().map(|_| state.totals(rules));
        self.won_by = state.won_by(rules, self.scores.as_deref().unwrap_or_default())?;
        Ok(())
    }

    /// Up to the last move, with the game as it then stands.
    #[inline]
    pub fn of_the_moves(replay: &Replay) -> Result<(Self, State), Error> {
        let mut tally = Self {
            winners: Vec::with_capacity(replay.record.content.round_ends.len()),
            ..Self::default()
        };
        let mut state = replay.start(&mut tally)?;
        while replay.advance(&mut state, &mut tally)? {
            if tally.hits.len() > limits::LOG_ENTRIES {
                let message =
                    format!("this log has more than {} violations, the limit", limits::LOG_ENTRIES);
                let site = replay.site(Occasion::current(state.machine()));
                return Err(Diagnostic::new(Code::Limit, message)
                    .at(site)
                    .with_help("split it into shorter logs")
                    .into());
            }
        }
        tally.last_move = Occasion::current(state.machine());
        tally.lines = state.lines_cleared();
        tally.unplayed = replay.left(state.machine());
        Ok((tally, state))
    }

    pub fn outcome(&self, rules: &RuleSet) -> Outcome {
        let (table, players) = (rules.table(), &rules.vocabulary.players);
        let winners =
            self.winners.iter().map(|winner| winner.map(|winner| players[winner.index()].clone()));
        Outcome {
            winners: (table == Table::Tricks).then(|| winners.collect()),
            score: self
                .scores
                .as_ref()
                .filter(|_| table == Table::Well)
                .map(|scores| narrow(scores[0])),
            scores: self.scores.as_ref().filter(|_| table == Table::Tricks).map(|scores| {
                players.iter().cloned().zip(scores.iter().copied().map(narrow)).collect()
            }),
            lines: (table == Table::Well).then_some(self.lines),
            won_by: self.won_by.map(|winners| names_in(winners, rules)),
            deals: None,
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
    /// Each player's score, in the order of their seats. In a match, that is their total.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_map")]
    pub scores: Option<Vec<(String, i64)>>,
    /// How many lines vanished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u64>,
    /// The score of a well.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    /// Who has won the game as it stands, if the rules say that with `won by`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub won_by: Option<Vec<String>>,
    /// How each deal of a match came out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deals: Option<Vec<Outcome>>,
}

impl Outcome {
    pub(crate) fn of_match(deals: Vec<Self>, standing: &Standing, rules: &RuleSet) -> Self {
        let totals = rules
            .vocabulary
            .players
            .iter()
            .cloned()
            .zip(standing.totals.iter().copied().map(narrow));
        let won_by = standing.won_by.map(|winners| names_in(winners, rules));
        Self { scores: Some(totals.collect()), won_by, deals: Some(deals), ..Self::default() }
    }
}

fn names_in(players: Value, rules: &RuleSet) -> Vec<String> {
    elements(players).map(|seat| rules.vocabulary.players[seat].clone()).collect()
}

fn as_map<S: Serializer>(
    scores: &Option<Vec<(String, i64)>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(scores.iter().flatten().map(|(player, score)| (player, score)))
}
