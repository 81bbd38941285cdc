//! Statistics as an object for each rule set.

use std::io::{self, Write};

use serde::Serialize;

use super::Run;
use crate::analysis::simulate::{Estimate, Sample};
use crate::report::json::{InOrder, write_line};

#[derive(Serialize)]
struct Object<'a> {
    rules: &'a str,
    games: u64,
    stuck: u64,
    errors: u64,
    moves: Spread,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<InOrder<&'a str, Player>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Spread>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Spread>,
    by_rule: InOrder<&'a str, Rule>,
}

#[derive(Serialize)]
struct Spread {
    #[serde(flatten)]
    estimate: Estimate,
    min: Option<i64>,
    max: Option<i64>,
}

#[derive(Serialize)]
struct Player {
    rounds: Spread,
    score: Option<Spread>,
}

#[derive(Serialize)]
struct Rule {
    restricts: f64,
    margin: f64,
    broken: u64,
}

pub fn write(Run { rules, statistics, .. }: &Run, out: &mut dyn Write) -> io::Result<()> {
    let spread = |sample: &Sample| {
        let (min, max) = sample.extremes.unzip();
        Spread { estimate: sample.estimate(), min, max }
    };
    let score = |place: usize| statistics.scores.get(place).map(spread);
    let players = rules.vocabulary.players.iter().zip(&statistics.rounds).enumerate();
    let players = players.map(|(seat, (name, rounds))| {
        (name.as_str(), Player { rounds: spread(rounds), score: score(seat) })
    });
    let by_rule = rules.rules.iter().zip(&statistics.by_rule).map(|(rule, own)| {
        let Estimate { mean, margin } = own.restricts.estimate();
        (rule.name.as_str(), Rule { restricts: mean, margin, broken: own.broken })
    });
    let object = Object {
        rules: rules.name(),
        games: statistics.games,
        stuck: statistics.stuck,
        errors: statistics.errors,
        moves: spread(&statistics.moves),
        players: rules.tricks().map(|_| InOrder(players.collect())),
        lines: rules.well().map(|_| spread(&statistics.lines)),
        score: rules.well().and_then(|_| score(0)),
        by_rule: InOrder(by_rule.collect()),
    };
    write_line(out, &object)
}
