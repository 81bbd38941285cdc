//! Statistics as a table with bars.

use std::io::{self, Write};

use textwrap::core::display_width;

use super::Simulation;
use super::digits::Digits;
use super::sections::{Row, Section, TableCell};
use crate::report::Styling;
use crate::report::styling::padded;
use crate::wording::printable;

const HEIGHTS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const WIDTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// The columns of a bar that stands for all.
const BAR: f64 = 14.0;

impl Simulation<'_> {
    pub fn write(&self, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
        let sections = self.sections();
        let mut table = self.table(&sections, true, styling);
        if table.iter().any(|line| display_width(line) > styling.width) {
            table = self.table(&sections, false, styling);
        }

        writeln!(out, "{}\n", styling.wrapped(&self.answer(), 0))?;
        if !sections.is_empty() {
            writeln!(out, "{}\n", table.join("\n"))?;
        }
        for note in self.notes() {
            writeln!(out, "{}", styling.wrapped(&note, 0))?;
        }
        Ok(())
    }

    fn table(&self, sections: &[Section], has_bars: bool, styling: Styling) -> Vec<String> {
        let strong = |text: &str| styling.paint(Styling::STRONG, printable(text));
        let rows = || sections.iter().flat_map(|section| &section.rows);
        let cells = rows().flat_map(|row| &row.cells).flatten();
        let of_cells = Alignment::of(cells.map(|cell| &cell.digits));
        let of_differences = Alignment::of(rows().filter_map(|row| row.difference.as_ref()));

        let mut heading = vec![String::new()];
        heading.extend(self.titles.iter().map(|title| strong(title)));
        if self.is_comparison() {
            heading.push(strong("difference"));
        }
        let mut lines = vec![heading];
        for section in sections {
            let scale = section.scale.as_ref();
            let scale = scale.map(|scale| format!(", from {} to {}", scale.low, scale.high));
            let scale = styling.paint(Styling::FAINT, scale.unwrap_or_default());
            lines.push(vec![strong(&section.title) + &scale]);
            let peak = section.peak();
            for row in &section.rows {
                let mut line = vec![marked_label(row, styling)];
                for cell in &row.cells {
                    let mut text = of_cells.text(cell.as_ref().map(|cell| &cell.digits));
                    if let Some(cell) = cell {
                        if has_bars {
                            text += &format!(" {}", bars(cell, peak));
                        }
                        if cell.broken > 0 {
                            text += &format!(" {} broken", cell.broken);
                        }
                    }
                    line.push(text);
                }
                if let Some(difference) = &row.difference {
                    line.push(of_differences.text(Some(difference)));
                }
                lines.push(line);
            }
        }
        in_columns(&lines)
    }
}

/// The widths that line the `±` of some estimates up.
#[derive(Default)]
struct Alignment {
    mean: usize,
    margin: usize,
}

impl Alignment {
    fn of<'a>(all: impl Iterator<Item = &'a Digits>) -> Self {
        let mut widths = Self::default();
        for digits in all {
            widths.mean = widths.mean.max(digits.mean.len());
            widths.margin = widths.margin.max(digits.margin.as_ref().map_or(0, String::len));
        }
        widths
    }

    fn text(&self, digits: Option<&Digits>) -> String {
        let Self { mean: left, margin: right } = *self;
        match digits {
            Some(Digits { mean, margin: Some(margin) }) => {
                format!("{mean:>left$} ± {margin:right$}")
            }
            Some(Digits { mean, margin: None }) if right > 0 => {
                format!("{mean:>left$}   {:right$}", "")
            }
            Some(Digits { mean, margin: None }) => format!("{mean:>left$}"),
            None => format!("{:>left$}", "-"),
        }
    }
}

fn marked_label(row: &Row, styling: Styling) -> String {
    let mark =
        if row.is_beyond_chance { styling.paint(Styling::DOUBTFUL, '*') } else { " ".into() };
    format!("{mark} {}", printable(&row.label))
}

fn bars(cell: &TableCell, peak: f64) -> String {
    if cell.is_a_share {
        let eighths = (cell.estimate.mean * BAR * 8.0).ceil() as usize;
        return "█".repeat(eighths / 8) + WIDTHS[eighths % 8];
    }
    cell.distribution.iter().map(|share| HEIGHTS[(share / peak * 8.0).ceil() as usize]).collect()
}

/// A line of one entry is a title, which may run across the columns.
pub fn in_columns(lines: &[Vec<String>]) -> Vec<String> {
    let mut widths = vec![0; lines[0].len()];
    for line in lines.iter().filter(|line| line.len() > 1) {
        for (width, entry) in widths.iter_mut().zip(line) {
            *width = display_width(entry).max(*width);
        }
    }
    let joined = |line: &Vec<String>| {
        let entries: Vec<_> =
            line.iter().zip(&widths).map(|(entry, &width)| padded(entry, width)).collect();
        entries.join("  ").trim_end().to_owned()
    };
    lines.iter().map(joined).collect()
}
