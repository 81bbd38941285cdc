//! Statistics as CSV, with a row for each figure of each run.

use std::io::{self, Write};

use serde::Serialize;

use super::Simulation;
use super::sections::title;
use crate::analysis::simulate::{Quantity, Topic};

/// The heading stands even above no rows.
const COLUMNS: [&str; 9] =
    ["rules", "set", "value", "played_by", "games", "figure", "of", "mean", "margin"];

#[derive(Serialize)]
struct FigureRow<'a> {
    rules: &'a str,
    set: &'a str,
    /// The value of a sweep's setting.
    value: Option<&'a str>,
    played_by: &'a str,
    games: u64,
    figure: String,
    of: Option<&'a str>,
    mean: f64,
    margin: Option<f64>,
}

/// Each run comes with its value, if it is one of a sweep.
pub fn write_csv(runs: &[(Option<&str>, &Simulation)], out: &mut dyn Write) -> io::Result<()> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    table.write_record(COLUMNS)?;
    for &(value, run) in runs {
        for (side, rules) in run.experiment.sides.iter().enumerate() {
            let statistics = &run.evidence.statistics[side];
            let settings = run.settings[side].iter().map(|(name, value)| format!("{name}={value}"));
            let set = settings.collect::<Vec<_>>().join(" ");
            let seats = run.experiment.lineups[side].seats.iter();
            let played_by = seats.map(ToString::to_string).collect::<Vec<_>>().join(", ");
            for quantity in Quantity::all(rules) {
                let (games, estimate) =
                    (statistics.games_with(quantity), statistics.estimate(quantity));
                if games > 0 {
                    table.serialize(FigureRow {
                        rules: rules.name(),
                        set: &set,
                        value,
                        played_by: &played_by,
                        games,
                        figure: figure_name(quantity),
                        of: quantity.owner,
                        mean: estimate.mean,
                        margin: estimate.finite_margin(),
                    })?;
                }
            }
        }
    }
    table.flush()?;
    out.write_all(table.get_ref())
}

/// What a script knows it by.
pub fn figure_name(quantity: Quantity) -> String {
    let name = match quantity.topic {
        Topic::Measure(_) => return format!("measures.{}", title(quantity)),
        Topic::Deals => "deals",
        Topic::Moves => "moves",
        Topic::Stuck => "stuck",
        Topic::EndedWhenStuck => "ended_when_stuck",
        Topic::Rounds => "rounds",
        Topic::Lines => "lines",
        Topic::Score => "score",
        Topic::PerDeal => "per_deal",
        Topic::BySeat => "by_seat",
        Topic::Wins => "wins",
        Topic::Restricts => "restricts",
    };
    name.to_owned()
}
