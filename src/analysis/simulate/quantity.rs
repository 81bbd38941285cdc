//! The things that are measured in a game.

use super::played::PlayedGame;
use crate::eval::{NONE, Value};
use crate::model::{Measure, RuleSet};

/// A win, in parts that any number of players can share evenly.
pub(super) const WHOLE_WIN: Value = 720_720;

/// What a quantity is about, in the order in which they are reported.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topic {
    /// One that the user has asked for, by its place among those.
    Measure(usize),
    Deals,
    Moves,
    /// The share of games that could not go on, though the rules had not ended them.
    Stuck,
    /// The share of games that `ends when stuck` ended.
    EndedWhenStuck,
    Rounds,
    Lines,
    Score,
    /// The share of games won, with ties split.
    Wins,
    /// The share of turns at which a rule is the first to forbid some move.
    Restricts,
}

/// One thing that is measured, such as a player's score.
#[derive(Clone, Copy)]
pub struct Quantity<'a> {
    pub topic: Topic,
    /// The player or the rule that it belongs to.
    pub owner: Option<&'a str>,
    /// The owner's place in its rule set, or 0. For a measure, its place among the values of all.
    pub place: usize,
    pub measure: Option<&'a Measure>,
}

impl<'a> Quantity<'a> {
    /// One that is no measure, for a caller that needs no owner's name.
    pub fn at(topic: Topic, place: usize) -> Self {
        Self { topic, owner: None, place, measure: None }
    }

    /// All that a rule set has.
    pub fn all(rules: &'a RuleSet) -> Vec<Self> {
        let whole = |topic| Self::at(topic, 0);
        let owned =
            |topic, place, name: &'a str| Self { topic, owner: Some(name), place, measure: None };
        let players = || rules.vocabulary.players.iter().enumerate();
        let mut all = Self::measures(rules);
        if rules.as_match().is_some() {
            all.push(whole(Topic::Deals));
        }
        all.extend([whole(Topic::Moves), whole(Topic::Stuck)]);
        if let Some(tricks) = rules.tricks() {
            if tricks.ends_when_stuck.is_some() {
                all.push(whole(Topic::EndedWhenStuck));
            }
            all.extend(players().map(|(seat, name)| owned(Topic::Rounds, seat, name)));
            if rules.score.is_some() {
                all.extend(players().map(|(seat, name)| owned(Topic::Score, seat, name)));
            }
            all.extend(players().map(|(seat, name)| owned(Topic::Wins, seat, name)));
        } else {
            all.push(whole(Topic::Lines));
            if rules.score.is_some() {
                all.push(whole(Topic::Score));
            }
        }
        all.extend(rules.rules.iter().map(|rule| owned(Topic::Restricts, rule.index, &rule.name)));
        all
    }

    /// Each measure once, or once for each player.
    pub fn measures(rules: &'a RuleSet) -> Vec<Self> {
        let mut all = Vec::new();
        for (number, measure) in rules.measures.all.iter().enumerate() {
            let owners = match measure.player {
                Some(_) => {
                    rules.vocabulary.players.iter().map(|name| Some(name.as_str())).collect()
                }
                None => vec![None],
            };
            for owner in owners {
                let topic = Topic::Measure(number);
                all.push(Self { topic, owner, place: all.len(), measure: Some(measure) });
            }
        }
        all
    }

    /// What it is known by in another rule set, which may order its players and rules differently.
    pub fn name(self) -> (Topic, Option<&'a str>) {
        (self.topic, self.owner)
    }

    /// Whether it is from 0 to 1, and so reads best as a percentage.
    pub fn is_a_share(self) -> bool {
        match self.topic {
            Topic::Stuck | Topic::EndedWhenStuck | Topic::Wins | Topic::Restricts => true,
            Topic::Deals | Topic::Moves | Topic::Rounds | Topic::Lines | Topic::Score => false,
            Topic::Measure(_) => self.measure.is_some_and(|measure| measure.is_truth),
        }
    }

    /// Its value in one game, unless that is none. For a share of turns, it is the number of them,
    /// and for a win, its parts of `WHOLE_WIN`.
    pub(super) fn in_game(self, game: &PlayedGame) -> Option<Value> {
        let value = match self.topic {
            Topic::Measure(_) => game.measured[self.place],
            Topic::Deals => game.deals,
            Topic::Moves => game.moves,
            Topic::Stuck => Value::from(game.is_stuck && !game.is_ended_when_stuck),
            Topic::EndedWhenStuck => Value::from(game.is_ended_when_stuck),
            Topic::Rounds => game.rounds[self.place],
            Topic::Lines => game.lines,
            Topic::Score => game.scores[self.place],
            Topic::Wins => game.wins[self.place],
            Topic::Restricts => game.by_rule[self.place].restricts as Value,
        };
        Some(value).filter(|&value| value != NONE)
    }
}
