//! The things that are measured in a game.

use super::played::PlayedGame;
use crate::eval::Value;
use crate::model::RuleSet;

/// What a quantity is about, in the order in which they are reported.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topic {
    Deals,
    Moves,
    /// The share of games that could not go on, though the rules had not ended them.
    Stuck,
    /// The share of games that `ends when stuck` ended.
    EndedWhenStuck,
    Rounds,
    Lines,
    Score,
    /// The share of turns at which a rule is the first to forbid some move.
    Restricts,
}

/// One thing that is measured, such as a player's score.
#[derive(Clone, Copy)]
pub struct Quantity<'a> {
    pub topic: Topic,
    /// The player or the rule that it belongs to.
    pub owner: Option<&'a str>,
    /// The owner's place in its rule set, or 0.
    pub place: usize,
}

impl<'a> Quantity<'a> {
    /// All that a rule set has.
    pub fn all(rules: &'a RuleSet) -> Vec<Self> {
        let whole = |topic| Self { topic, owner: None, place: 0 };
        let owned = |topic, place, name: &'a str| Self { topic, owner: Some(name), place };
        let players = || rules.vocabulary.players.iter().enumerate();

        let mut all = vec![whole(Topic::Moves), whole(Topic::Stuck)];
        if let Some(tricks) = rules.tricks() {
            if tricks.as_match.is_some() {
                all.push(whole(Topic::Deals));
            }
            if tricks.ends_when_stuck.is_some() {
                all.push(whole(Topic::EndedWhenStuck));
            }
            all.extend(players().map(|(seat, name)| owned(Topic::Rounds, seat, name)));
            if rules.score.is_some() {
                all.extend(players().map(|(seat, name)| owned(Topic::Score, seat, name)));
            }
        } else {
            all.push(whole(Topic::Lines));
            if rules.score.is_some() {
                all.push(whole(Topic::Score));
            }
        }
        all.extend(rules.rules.iter().map(|rule| owned(Topic::Restricts, rule.index, &rule.name)));
        all
    }

    /// What it is known by in another rule set, which may order its players and rules differently.
    pub fn name(self) -> (Topic, Option<&'a str>) {
        (self.topic, self.owner)
    }

    /// Its value in one game. For a share of turns, that is the number of them.
    pub(super) fn in_game(self, game: &PlayedGame) -> Value {
        match self.topic {
            Topic::Deals => game.deals,
            Topic::Moves => game.moves,
            Topic::Stuck => Value::from(game.is_stuck && !game.is_ended_when_stuck),
            Topic::EndedWhenStuck => Value::from(game.is_ended_when_stuck),
            Topic::Rounds => game.rounds[self.place],
            Topic::Lines => game.lines,
            Topic::Score => game.scores[self.place],
            Topic::Restricts => game.by_rule[self.place].restricts as Value,
        }
    }
}
