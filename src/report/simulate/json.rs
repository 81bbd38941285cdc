//! Statistics as an object for each rule set. A mean or a margin that is not finite is written as null.

use serde_json::Value as Json;
use std::io::{self, Write};

use serde::Serialize;

use super::Simulation;
use super::csv::figure_name;
use super::sections::title;
use crate::analysis::lineup::Lineup;
use crate::analysis::simulate::{Contrasted, Estimate, Quantity, Sample, Statistics, Topic};
use crate::model::RuleSet;
use crate::report::json::{InOrder, write_line};

#[derive(Serialize)]
struct RunJson<'a> {
    rules: &'a str,
    set: InOrder<&'a str, Json>,
    played_by: Json,
    practice: Option<PracticeJson<'a>>,
    games: u64,
    counted: u64,
    guesses: u64,
    interrupted: bool,
    stuck: u64,
    ended_when_stuck: u64,
    cut_short: u64,
    broke_at_end: u64,
    errors: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    deals: Option<Spread>,
    moves: Spread,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<InOrder<&'a str, PlayerJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by_seat: Option<BySeat<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Spread>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Spread>,
    measures: InOrder<&'a str, MeasureJson>,
    by_rule: InOrder<&'a str, RuleJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<Against<'a>>,
}

#[derive(Serialize)]
struct PracticeJson<'a> {
    games: u64,
    runs: usize,
    still_moving: Option<Vec<FigureDifference<'a>>>,
}

#[derive(Serialize)]
struct BySeat<'a> {
    from: &'a str,
    results: Vec<Estimate>,
}

#[derive(Serialize)]
struct Against<'a> {
    games: u64,
    same_deals: u64,
    differences: Vec<FigureDifference<'a>>,
}

#[derive(Serialize)]
struct FigureDifference<'a> {
    figure: String,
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

impl Spread {
    fn of(estimate: Estimate, sample: Option<&Sample>) -> Self {
        let (min, max) = sample.and_then(|sample| sample.extremes).unzip();
        Self { estimate, min, max }
    }
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    rounds: Spread,
    score: Option<Spread>,
    #[serde(skip_serializing_if = "Option::is_none")]
    per_deal: Option<Estimate>,
    wins: Estimate,
    measures: InOrder<&'a str, MeasureJson>,
}

#[derive(Serialize)]
struct MeasureJson {
    #[serde(flatten)]
    spread: Spread,
    games: u64,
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

fn object<'a>(simulation: &'a Simulation<'a>, side: usize) -> RunJson<'a> {
    let rules = simulation.experiment.sides[side];
    let statistics = &simulation.evidence.statistics[side];
    let estimate = |topic, place| statistics.estimate(Quantity::at(topic, place));
    let spread = |topic, place| {
        let quantity = Quantity::at(topic, place);
        Spread::of(statistics.estimate(quantity), statistics.sample(quantity))
    };
    let score = |place| rules.score.as_ref().map(|_| spread(Topic::Score, place));
    let players = rules.vocabulary.players.iter().enumerate();
    let players = players.map(|(seat, name)| {
        (
            name.as_str(),
            PlayerJson {
                rounds: spread(Topic::Rounds, seat),
                score: score(seat),
                per_deal: rules.as_match().map(|_| estimate(Topic::PerDeal, seat)),
                wins: estimate(Topic::Wins, seat),
                measures: measures(Some(name), rules, statistics),
            },
        )
    });
    let by_rule = rules.rules.iter().zip(&statistics.by_rule).map(|(rule, own)| {
        let Estimate { mean, margin } = estimate(Topic::Restricts, rule.index);
        (rule.name.as_str(), RuleJson { restricts: mean, margin, broken: own.broken })
    });
    RunJson {
        rules: rules.name(),
        set: InOrder(
            simulation.settings[side]
                .iter()
                .map(|(name, value)| (name.as_str(), typed(value)))
                .collect(),
        ),
        played_by: played_by(&simulation.experiment.lineups[side], rules),
        practice: simulation.experiment.lineups[side].policy.as_ref().map(|policy| PracticeJson {
            games: policy.games,
            runs: policy.runs(),
            still_moving: simulation
                .evidence
                .still_moving(side)
                .map(|all| all.iter().map(difference).collect()),
        }),
        games: statistics.games,
        counted: statistics.counted_games(),
        guesses: statistics.guesses,
        interrupted: simulation.planned.is_some(),
        measures: measures(None, rules, statistics),
        stuck: statistics.stuck,
        ended_when_stuck: statistics.ended_when_stuck,
        cut_short: statistics.cut_short,
        broke_at_end: statistics.broken_ends.games,
        errors: statistics.errors,
        deals: rules.as_match().map(|_| spread(Topic::Deals, 0)),
        moves: spread(Topic::Moves, 0),
        players: rules.tricks().map(|_| InOrder(players.collect())),
        by_seat: Quantity::all(rules).iter().find_map(|own| own.dealer).map(|from| BySeat {
            from,
            results: (0..rules.seat_count()).map(|place| estimate(Topic::BySeat, place)).collect(),
        }),
        lines: rules.well().map(|_| spread(Topic::Lines, 0)),
        score: rules.well().and_then(|_| score(0)),
        by_rule: InOrder(by_rule.collect()),
        against: (side == 1).then(|| against(simulation)),
    }
}

fn difference<'a>(pair: &Contrasted<'a>) -> FigureDifference<'a> {
    FigureDifference {
        figure: figure_name(pair.quantities[0]),
        of: pair.quantities[0].owner,
        estimate: pair.difference,
        beyond_chance: pair.is_beyond_chance,
    }
}

fn against<'a>(simulation: &Simulation<'a>) -> Against<'a> {
    let contrast = &simulation.evidence.contrast;
    Against {
        games: contrast.games,
        same_deals: contrast.same_deals.unwrap_or(0),
        differences: simulation.comparisons.all.iter().map(difference).collect(),
    }
}

/// Those of one player, or those of the whole game.
fn measures<'a>(
    owner: Option<&str>,
    rules: &'a RuleSet,
    statistics: &Statistics,
) -> InOrder<&'a str, MeasureJson> {
    let entry = |quantity: Quantity<'a>| {
        let sample = &statistics.measured[quantity.place];
        let spread = Spread::of(statistics.estimate(quantity), Some(sample));
        (title(quantity), MeasureJson { spread, games: statistics.games_with(quantity) })
    };
    let own = Quantity::measures(rules).into_iter().filter(|quantity| quantity.owner == owner);
    InOrder(own.map(entry).collect())
}

/// By player, or in a well just the one.
fn played_by(lineup: &Lineup, rules: &RuleSet) -> Json {
    if rules.well().is_some() {
        return lineup.seats[0].to_string().into();
    }
    rules
        .vocabulary
        .players
        .iter()
        .zip(&lineup.seats)
        .map(|(name, who)| (name, who.to_string()))
        .collect()
}

/// A setting's value as it was typed, or as JSON's own number, truth value or null.
fn typed(value: &str) -> Json {
    match value {
        "none" => Json::Null,
        "true" | "false" => (value == "true").into(),
        _ => value.parse::<i64>().map_or_else(|_| value.into(), Json::from),
    }
}
