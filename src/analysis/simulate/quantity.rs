//! The things that are measured in a game.

use super::played::PlayedGame;
use crate::eval::{Kind, NONE, Type, Value};
use crate::limits;
use crate::model::{Fact, Given, Measure, RuleSet};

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
    /// In a match: a player's result in one deal. A result is a score, or else the rounds won.
    PerDeal,
    /// Where the deal rotates: the result in one deal of whoever sits so many seats after the dealer.
    BySeat,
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
    /// The given that the seats of [`Topic::BySeat`] are counted from.
    pub dealer: Option<&'a str>,
    /// Whether it is the result of a deal in a game without a score.
    pub is_in_rounds: bool,
}

/// The owners of [`Topic::BySeat`].
const DISTANCES: [&str; limits::PLAYERS] =
    ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"];

/// The first given that is a player, and changes from deal to deal.
pub(super) fn dealer(rules: &RuleSet) -> Option<&Fact> {
    let each_deal = || rules.as_match().into_iter().flat_map(|own| &own.givens);
    let rotates = |given: &&Given| match each_deal().find(|own| own.register == given.fact.register)
    {
        Some(set) => set.value.as_constant().is_none(),
        None => !given.has_default,
    };
    let mut facts = rules.givens.iter().filter(rotates).map(|given| &given.fact);
    facts.find(|fact| fact.ty == Type::One(Kind::Player) && fact.per.is_empty())
}

impl<'a> Quantity<'a> {
    /// One that is no measure, for a caller that needs no owner's name.
    pub fn at(topic: Topic, place: usize) -> Self {
        Self { topic, owner: None, place, measure: None, dealer: None, is_in_rounds: false }
    }

    /// All that a rule set has.
    pub fn all(rules: &'a RuleSet) -> Vec<Self> {
        let whole = |topic| Self::at(topic, 0);
        let owned =
            |topic, place, name: &'a str| Self { owner: Some(name), ..Self::at(topic, place) };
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
            let of_a_deal = |topic, place, name| Self {
                is_in_rounds: rules.score.is_none(),
                ..owned(topic, place, name)
            };
            if rules.as_match().is_some() {
                all.extend(players().map(|(seat, name)| of_a_deal(Topic::PerDeal, seat, name)));
            }
            if let Some(Fact { name, .. }) = dealer(rules) {
                let at = |place| Self {
                    dealer: Some(name),
                    ..of_a_deal(Topic::BySeat, place, DISTANCES[place])
                };
                all.extend((0..rules.seat_count()).map(at));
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
                all.push(Self { owner, measure: Some(measure), ..Self::at(topic, all.len()) });
            }
        }
        all
    }

    /// What it is known by in another rule set, which may order its players and rules differently.
    pub fn name(self) -> (Topic, [Option<&'a str>; 2], bool) {
        (self.topic, [self.owner, self.dealer], self.is_in_rounds)
    }

    /// Whether it is from 0 to 1, and so reads best as a percentage.
    pub fn is_a_share(self) -> bool {
        match self.topic {
            Topic::Stuck | Topic::EndedWhenStuck | Topic::Wins | Topic::Restricts => true,
            Topic::Deals | Topic::Moves | Topic::Rounds | Topic::Lines | Topic::Score => false,
            Topic::PerDeal | Topic::BySeat => false,
            Topic::Measure(_) => self.measure.is_some_and(|measure| measure.is_truth),
        }
    }

    /// Whether it is what a game is played for, or what the user has asked.
    pub(super) fn is_a_result(self, rules: &RuleSet) -> bool {
        match self.topic {
            Topic::Measure(_) | Topic::BySeat => true,
            Topic::Wins => rules.won_by.is_some(),
            Topic::Score => rules.won_by.is_none(),
            Topic::Rounds => rules.score.is_none() && rules.won_by.is_none(),
            _ => false,
        }
    }

    /// Whether it is a sum over the turns or the deals of all games, divided by their number.
    pub(super) fn is_a_rate(self) -> bool {
        matches!(self.topic, Topic::Restricts | Topic::PerDeal | Topic::BySeat)
    }

    /// For a rate: its sum in one game, and the number of the game's turns or deals.
    pub(super) fn rate_in(self, game: &PlayedGame) -> [f64; 2] {
        let all = if self.topic == Topic::Restricts { game.turns as Value } else { game.deals };
        [self.in_game(game).unwrap_or(0) as f64, all as f64]
    }

    /// Its value in one game, unless that is none. For a rate, it is the sum, and for a win, its parts
    /// of `WHOLE_WIN`.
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
            Topic::PerDeal => game.points()[self.place],
            Topic::BySeat => game.by_seat[self.place],
            Topic::Wins => game.wins[self.place],
            Topic::Restricts => game.by_rule[self.place].restricts as Value,
        };
        Some(value).filter(|&value| value != NONE)
    }
}
