//! Statistics as an object for each rule set.

use std::io::{self, Write};

use serde::Serialize;

use super::Simulation;
use crate::analysis::simulate::{Contrasted, Estimate, Sample, Topic};
use crate::report::json::{InOrder, write_line};

#[derive(Serialize)]
struct RunJson<'a> {
    rules: &'a str,
    games: u64,
    stuck: u64,
    ended_when_stuck: u64,
    cut_short: u64,
    errors: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    deals: Option<Spread>,
    moves: Spread,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<InOrder<&'a str, PlayerJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Spread>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Spread>,
    by_rule: InOrder<&'a str, RuleJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<Against<'a>>,
}

#[derive(Serialize)]
struct Against<'a> {
    games: u64,
    same_deals: u64,
    differences: Vec<FigureDifference<'a>>,
}

#[derive(Serialize)]
struct FigureDifference<'a> {
    figure: &'static str,
    of: Option<&'a str>,
    #[serde(flatten)]
    estimate: Estimate,
    beyond_chance: bool,
}

#[derive(Serialize)]
struct Spread {
    #[serde(flatten)]
    estimate: Estimate,
    min: Option<i64>,
    max: Option<i64>,
}

#[derive(Serialize)]
struct PlayerJson {
    rounds: Spread,
    score: Option<Spread>,
}

#[derive(Serialize)]
struct RuleJson {
    restricts: f64,
    margin: f64,
    broken: u64,
}

impl Simulation<'_> {
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        for side in 0..self.titles.len() {
            write_line(out, &object(self, side))?;
        }
        Ok(())
    }
}

fn object<'a>(simulation: &Simulation<'a>, side: usize) -> RunJson<'a> {
    let rules = simulation.experiment.sides[side];
    let statistics = &simulation.evidence.statistics[side];
    let spread = |sample: &Sample| {
        let (min, max) = sample.extremes.unzip();
        Spread { estimate: sample.estimate(), min, max }
    };
    let score = |place: usize| statistics.scores.get(place).map(spread);
    let players = rules.vocabulary.players.iter().zip(&statistics.rounds).enumerate();
    let players = players.map(|(seat, (name, rounds))| {
        (name.as_str(), PlayerJson { rounds: spread(rounds), score: score(seat) })
    });
    let by_rule = rules.rules.iter().zip(&statistics.by_rule).map(|(rule, own)| {
        let Estimate { mean, margin } = own.restricts.estimate();
        (rule.name.as_str(), RuleJson { restricts: mean, margin, broken: own.broken })
    });
    RunJson {
        rules: rules.name(),
        games: statistics.games,
        stuck: statistics.stuck,
        ended_when_stuck: statistics.ended_when_stuck,
        cut_short: statistics.cut_short,
        errors: statistics.errors,
        deals: rules.as_match().map(|_| spread(&statistics.deals)),
        moves: spread(&statistics.moves),
        players: rules.tricks().map(|_| InOrder(players.collect())),
        lines: rules.well().map(|_| spread(&statistics.lines)),
        score: rules.well().and_then(|_| score(0)),
        by_rule: InOrder(by_rule.collect()),
        against: (side == 1).then(|| against(simulation)),
    }
}

fn against<'a>(simulation: &Simulation<'a>) -> Against<'a> {
    let difference = |pair: &Contrasted<'a>| FigureDifference {
        figure: match pair.quantities[0].topic {
            Topic::Deals => "deals",
            Topic::Moves => "moves",
            Topic::Stuck => "stuck",
            Topic::EndedWhenStuck => "ended_when_stuck",
            Topic::Rounds => "rounds",
            Topic::Lines => "lines",
            Topic::Score => "score",
            Topic::Restricts => "restricts",
        },
        of: pair.quantities[0].owner,
        estimate: pair.difference,
        beyond_chance: pair.is_beyond_chance,
    };
    let contrast = &simulation.evidence.contrast;
    Against {
        games: contrast.games,
        same_deals: contrast.same_deals.unwrap_or(0),
        differences: simulation.comparisons.all.iter().map(difference).collect(),
    }
}
