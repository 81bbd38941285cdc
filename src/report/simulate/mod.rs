//! The statistics of one rule set, or of two side by side.

mod json;
mod page;
mod terminal;

use crate::analysis::simulate::{Estimate, Sample, Statistics};
use crate::model::RuleSet;
use crate::wording::counted;
pub use json::write as write_json;

/// The most bars in a distribution.
const BINS: u64 = 14;

pub struct Run<'a> {
    /// What tells it from the other one.
    pub title: String,
    pub rules: &'a RuleSet,
    pub statistics: Statistics,
}

/// What both the terminal and the page show.
pub struct Sheet {
    titles: Vec<String>,
    caption: String,
    sections: Vec<Section>,
}

struct Section {
    title: &'static str,
    /// The values that each bar of its distributions stands for.
    bins: Vec<String>,
    /// The lowest and the highest value that came up.
    extremes: Option<(i64, i64)>,
    rows: Vec<Row>,
}

struct Row {
    label: String,
    /// One for each rule set that has such a thing.
    cells: Vec<Option<Cell>>,
    differs: bool,
}

struct Cell {
    estimate: Estimate,
    /// The share of the games in each bin. Without any, the estimate is itself a share.
    distribution: Vec<f64>,
    broken: u64,
}

impl Sheet {
    pub fn new(runs: &[Run], seed: u64) -> Self {
        let by_player = |samples: &'_ [Sample], run: &Run<'_>| -> Vec<(String, Sample)> {
            let players = run.rules.vocabulary.players.iter().cloned().chain(["score".to_owned()]);
            players.zip(samples.iter().cloned()).collect()
        };
        let one = |label: &str, sample: &Sample| vec![(label.to_owned(), sample.clone())];
        let lines = |run: &Run| run.rules.well().map(|_| one("lines", &run.statistics.lines));
        let stuck =
            |run: &Run| vec![("stuck".to_owned(), Cell::share(run.statistics.stuck_share(), 0))];
        let restricting = |run: &Run| {
            let rules = run.rules.rules.iter().zip(&run.statistics.by_rule);
            rules
                .map(|(rule, own)| {
                    (rule.name.clone(), Cell::share(own.restricts.estimate(), own.broken))
                })
                .collect()
        };
        let sections = [
            Section::of_samples("length", runs, |run| one("moves", &run.statistics.moves)),
            Section::of_cells("games with no legal move left", runs.iter().map(stuck).collect()),
            Section::of_samples("rounds won", runs, |run| by_player(&run.statistics.rounds, run)),
            Section::of_samples("lines cleared", runs, |run| lines(run).unwrap_or_default()),
            Section::of_samples("score", runs, |run| by_player(&run.statistics.scores, run)),
            Section::of_cells(
                "turns at which a rule forbids a move",
                runs.iter().map(restricting).collect(),
            ),
        ];
        let games = counted(runs[0].statistics.games as usize, "random game");
        Self {
            titles: runs.iter().map(|run| run.title.clone()).collect(),
            caption: format!("{games} of seed {seed}; ± is half a 95% interval"),
            sections: sections.into_iter().filter(|section| !section.rows.is_empty()).collect(),
        }
    }

    fn has_differences(&self) -> bool {
        self.sections.iter().flat_map(|section| &section.rows).any(|row| row.differs)
    }
}

impl Section {
    /// All its distributions have the same bins, so that they can be compared by eye.
    fn of_samples(
        title: &'static str,
        runs: &[Run],
        samples: impl Fn(&Run) -> Vec<(String, Sample)>,
    ) -> Self {
        let samples: Vec<_> = runs.iter().map(samples).collect();
        let extremes = samples.iter().flatten().filter_map(|(_, sample)| sample.extremes);
        let extremes = extremes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = extremes.unwrap_or_default();
        let width = high.abs_diff(low) / BINS + 1;
        let bin = |place: u64| {
            let first = low.saturating_add_unsigned(place * width);
            let last = first.saturating_add_unsigned(width - 1).min(high);
            if first == last { first.to_string() } else { format!("{first} to {last}") }
        };
        let bins: Vec<_> = (0..=high.abs_diff(low) / width).map(bin).collect();
        let cell = |(label, sample): (String, Sample)| {
            let distribution = sample.histogram(low, width, bins.len());
            (label, Cell { estimate: sample.estimate(), distribution, broken: 0 })
        };
        let cells = samples.into_iter().map(|own| own.into_iter().map(cell).collect()).collect();
        Self { extremes, bins, ..Self::of_cells(title, cells) }
    }

    fn of_cells(title: &'static str, sides: Vec<Vec<(String, Cell)>>) -> Self {
        let (count, mut rows) = (sides.len(), Vec::<Row>::new());
        let mut places = hashbrown::HashMap::new();
        for (side, cells) in sides.into_iter().enumerate() {
            for (label, cell) in cells {
                let place = *places.entry(label.clone()).or_insert(rows.len());
                if place == rows.len() {
                    rows.push(Row {
                        label,
                        cells: (0..count).map(|_| None).collect(),
                        differs: false,
                    });
                }
                let row = &mut rows[place];
                row.differs = row
                    .cells
                    .iter()
                    .flatten()
                    .any(|other| other.estimate.differs_from(cell.estimate));
                row.cells[side] = Some(cell);
            }
        }
        Self { title, bins: Vec::new(), extremes: None, rows }
    }

    /// The share that the tallest bar stands for.
    fn peak(&self) -> f64 {
        let cells = self.rows.iter().flat_map(|row| &row.cells).flatten();
        cells
            .flat_map(|cell| &cell.distribution)
            .fold(f64::MIN_POSITIVE, |peak, &share| peak.max(share))
    }
}

impl Cell {
    fn share(estimate: Estimate, broken: u64) -> Self {
        Self { estimate, distribution: Vec::new(), broken }
    }

    /// The mean and its margin.
    fn figures(&self) -> [String; 2] {
        let Estimate { mean, margin } = self.estimate;
        if self.distribution.is_empty() {
            [format!("{:.1}%", 100.0 * mean), format!("{:.1}", 100.0 * margin)]
        } else {
            [format!("{mean:.2}"), format!("{margin:.2}")]
        }
    }
}
