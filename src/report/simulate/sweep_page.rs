//! A sweep as a web page, with a line chart for each kind of figure.

use askama::Template;

use super::sections::TableCell;
use super::sweep::{Chart, Sweep};
use crate::wording::printable;

/// Where the lines are drawn in a chart. It is as wide as the screen, so that its text keeps its size.
/// Across, these are percentages, and down they are pixels.
const LEFT: f64 = 12.0;
const RIGHT: f64 = 100.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 236.0;
/// The style sheet has so many colours for lines.
const COLOURS: usize = 8;
/// So many characters fit below a chart on a phone.
const LABEL_ROOM: usize = 36;

#[derive(Template)]
#[template(path = "simulate/sweep.html", config = "src/report/askama.toml")]
struct SweepPage<'a> {
    sweep: &'a Sweep<'a>,
    plots: Vec<Plot>,
}

struct Plot {
    chart: Chart,
    /// The height and the text of each level that is marked.
    levels: Vec<(f64, String)>,
    lines: Vec<PlotLine>,
}

struct PlotLine {
    label: String,
    class: String,
    dots: Vec<Dot>,
}

struct Dot {
    x: f64,
    y: f64,
    /// The heights of the interval's ends, if there is one.
    bar: Option<[f64; 2]>,
    text: String,
}

impl Sweep<'_> {
    pub fn page(&self) -> String {
        let plots = self.charts().into_iter().map(|chart| self.plot(chart)).collect();
        SweepPage { sweep: self, plots }.to_string()
    }

    fn x(&self, run: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * (run as f64 + 0.5) / self.runs.len() as f64
    }

    fn plot(&self, chart: Chart) -> Plot {
        let axis = Axis::of(&chart);
        let count = chart.series.len() * self.titles.len();
        let mut lines = Vec::new();
        for (colour, series) in chart.series.iter().enumerate() {
            for (side, title) in self.titles.iter().enumerate() {
                // The lines stand a little apart, so that their margins do not hide each other.
                let shift = (lines.len() as f64 - (count - 1) as f64 / 2.0) * 0.7;
                let dots = series.points.iter().enumerate().filter_map(|(run, point)| {
                    let cell = point.cell(side)?;
                    let text =
                        format!("{}={}: {}", self.setting, self.runs[run].0, point.text(side));
                    Some(Dot {
                        x: self.x(run) + shift,
                        y: axis.y(cell.estimate.mean),
                        bar: interval(cell).map(|ends| ends.map(|end| axis.y(end))),
                        text,
                    })
                });
                let label = if self.titles.len() == 2 {
                    format!("{} in {title}", series.label)
                } else {
                    series.label.clone()
                };
                let class = format!("line-{} side-{side}", colour % COLOURS);
                lines.push(PlotLine { label, class, dots: dots.collect() });
            }
        }
        Plot { levels: axis.levels(), chart, lines }
    }
}

impl SweepPage<'_> {
    fn title(&self) -> String {
        printable(&format!("{}, by {}", self.sweep.titles.join(" against "), self.sweep.setting))
            .into_owned()
    }

    /// Where some of the values stand below a chart.
    fn values(&self) -> Vec<(f64, &str)> {
        let runs = self.sweep.runs.iter().enumerate();
        let widths = self.sweep.runs.iter().map(|(value, _)| value.chars().count() + 1);
        let room_for_all = widths.max().unwrap_or(1) * self.sweep.runs.len();
        let some = runs.step_by(room_for_all.div_ceil(LABEL_ROOM).max(1));
        some.map(|(run, (value, _))| (self.sweep.x(run), *value)).collect()
    }
}

/// That of a share stays between 0 and 1.
fn interval(cell: &TableCell) -> Option<[f64; 2]> {
    let (mean, margin) = (cell.estimate.mean, cell.estimate.finite_margin()?);
    let ends = [mean - margin, mean + margin];
    Some(if cell.is_a_share { ends.map(|end| end.clamp(0.0, 1.0)) } else { ends })
}

/// Runs from one multiple of a round step to another.
struct Axis {
    step: f64,
    first: f64,
    steps: f64,
    is_of_shares: bool,
}

impl Axis {
    fn of(chart: &Chart) -> Self {
        let points = chart.series.iter().flat_map(|series| &series.points);
        let cells = Vec::from_iter(points.flat_map(|point| point.cells.iter().flatten()));
        let ends =
            || cells.iter().flat_map(|cell| interval(cell).unwrap_or([cell.estimate.mean; 2]));
        let is_of_shares = cells.iter().all(|cell| cell.is_a_share);
        let (low, high) = match (
            ends().fold(f64::INFINITY, f64::min),
            ends().fold(f64::NEG_INFINITY, f64::max),
        ) {
            (low, high) if is_of_shares && low >= high => (0.0, 1.0),
            range => range,
        };
        let rough = if high > low { (high - low) / 5.0 } else { 1.0 };
        let power = libm::exp10(libm::log10(rough).floor());
        let step = power
            * [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= rough).unwrap_or(10.0);
        let first = (low / step).floor();
        Self { step, first, steps: ((high / step).ceil() - first).max(1.0), is_of_shares }
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * (value / self.step - self.first) / self.steps
    }

    fn levels(&self) -> Vec<(f64, String)> {
        let (scale, unit) = if self.is_of_shares { (100.0, "%") } else { (1.0, "") };
        let decimals = (-libm::log10(self.step * scale).floor()).max(0.0) as usize;
        let level = |count: u32| {
            let value = (self.first + f64::from(count)) * self.step;
            (self.y(value), format!("{:.decimals$}{unit}", value * scale))
        };
        (0..=self.steps as u32).map(level).collect()
    }
}
