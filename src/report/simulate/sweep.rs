//! The runs for each value of a setting, as one table.

use std::io::{self, Write};

use super::sections::{Row, Section, TableCell};
use super::terminal::in_columns;
use super::{NOTE_ON_PARTNERS, Simulation};
use crate::analysis::simulate::Topic;
use crate::report::Styling;
use crate::wording::printable;
use textwrap::core::display_width;

pub struct Sweep<'a> {
    pub setting: &'a str,
    /// What to call each side, whatever the setting's value.
    pub titles: Vec<String>,
    /// Each value with its run. There is at least one.
    pub runs: Vec<(&'a str, &'a Simulation<'a>)>,
}

/// One section of the report, across the runs.
pub(super) struct Chart {
    pub title: String,
    pub topic: Topic,
    pub series: Vec<Series>,
}

/// One figure, across the runs.
pub(super) struct Series {
    pub label: String,
    /// Its row in each run, which is empty where the run lacks it.
    pub points: Vec<Row>,
}

impl Sweep<'_> {
    pub fn write(&self, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
        let charts = self.leading_charts();
        let columns =
            charts.iter().flat_map(|chart| chart.series.iter().map(move |series| (chart, series)));
        let mut columns = columns.peekable();
        let fits = |part: &[_]| {
            self.table(part, styling).iter().all(|line| display_width(line) <= styling.width)
        };
        // Columns that do not fit the width go on below.
        while let Some(first) = columns.next() {
            let mut part = vec![first];
            while let Some(next) = columns.next_if(|&next| fits(&[&part[..], &[next]].concat())) {
                part.push(next);
            }
            writeln!(out, "{}\n", self.table(&part, styling).join("\n"))?;
        }
        // That note is about the games won, which most sweeps have only on the page.
        let shows_wins = charts.iter().any(|chart| chart.topic == Topic::Wins);
        for note in self.notes().iter().filter(|note| shows_wins || *note != NOTE_ON_PARTNERS) {
            writeln!(out, "{}", styling.wrapped(note, 0))?;
        }
        Ok(())
    }

    /// The measures, if any were asked for, and else what the game is played for.
    fn leading_charts(&self) -> Vec<Chart> {
        let mut charts = self.charts();
        let has = |topic| charts.iter().any(|chart| chart.topic == topic);
        let mut results = self.runs.iter().flat_map(|(_, simulation)| simulation.results());
        let result = results.find(|&topic| has(topic));
        let is_measure = |chart: &Chart| matches!(chart.topic, Topic::Measure(_));
        if charts.iter().any(is_measure) {
            charts.retain(is_measure);
        } else {
            charts.retain(|chart| Some(chart.topic) == result || chart.topic == Topic::Moves);
            charts.reverse();
        }
        charts
    }

    fn table(&self, columns: &[(&Chart, &Series)], styling: Styling) -> Vec<String> {
        let strong = |text: &str| styling.paint(Styling::STRONG, printable(text));
        let is_comparison = self.titles.len() == 2;
        let line = |value: String, side: &str, cells: Vec<String>| {
            let side = is_comparison.then(|| printable(side).into_owned());
            [value].into_iter().chain(side).chain(cells).collect::<Vec<_>>()
        };
        let cells = |text: &dyn Fn(&Chart, &Series) -> String| {
            columns.iter().map(|(chart, series)| text(chart, series)).collect()
        };
        let mut lines = Vec::new();
        if columns.iter().any(|(chart, series)| chart.title != series.label) {
            let title = |chart: &Chart, series: &Series| {
                if chart.title == series.label { String::new() } else { strong(&chart.title) }
            };
            lines.push(line(String::new(), "", cells(&title)));
        }
        lines.push(line(strong(self.setting), "", cells(&|_, series| strong(&series.label))));
        for (run, (value, _)) in self.runs.iter().enumerate() {
            for (side, title) in self.titles.iter().enumerate() {
                let value = if side == 0 { printable(value).into_owned() } else { String::new() };
                lines.push(line(value, title, cells(&|_, series| series.points[run].text(side))));
            }
            if is_comparison {
                let difference = cells(&|_, series| series.points[run].difference_text());
                lines.push(line(String::new(), "difference", difference));
            }
        }
        in_columns(&lines)
    }

    pub(super) fn charts(&self) -> Vec<Chart> {
        let mut charts = Vec::<Chart>::new();
        for (run, (_, simulation)) in self.runs.iter().enumerate() {
            for Section { title, topic, rows, .. } in simulation.sections() {
                let place = charts.iter().position(|chart| chart.topic == topic);
                let chart = match place {
                    Some(place) => &mut charts[place],
                    None => charts.push_mut(Chart { title, topic, series: Vec::new() }),
                };
                for row in rows {
                    let series = chart.series_of(row.label.clone(), self.runs.len());
                    series.points[run] = row;
                }
            }
        }
        charts.sort_by_key(|chart| chart.topic);
        charts
    }

    /// What the runs have to say, each thing once.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = vec![format!(
            "Each value of {} is a run of {}.",
            self.setting,
            self.titles.join(" against ")
        )];
        for note in self.runs.iter().flat_map(|(_, run)| run.notes()) {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        notes
    }
}

impl Chart {
    fn series_of(&mut self, label: String, runs: usize) -> &mut Series {
        match self.series.iter().position(|series| series.label == label) {
            Some(place) => &mut self.series[place],
            None => self
                .series
                .push_mut(Series { label, points: (0..runs).map(|_| Row::default()).collect() }),
        }
    }
}

impl Row {
    pub fn cell(&self, side: usize) -> Option<&TableCell> {
        self.cells.get(side)?.as_ref()
    }

    pub fn text(&self, side: usize) -> String {
        self.cell(side).map_or("-".to_owned(), |cell| cell.digits.to_string())
    }

    pub fn difference_text(&self) -> String {
        match &self.difference {
            Some(digits) if self.is_beyond_chance => format!("{digits} *"),
            Some(digits) => digits.to_string(),
            None => "-".to_owned(),
        }
    }
}
