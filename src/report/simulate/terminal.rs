//! Statistics as a table with bars.

use std::io::{self, Write};

use textwrap::core::display_width;

use super::{Cell, Section, Sheet};
use crate::report::Styling;
use crate::report::styling::padded;
use crate::wording::printable;

const HEIGHTS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const WIDTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// The columns of a bar that stands for all.
const BAR: f64 = 14.0;

impl Sheet {
    pub fn write(&self, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
        let cells = || {
            self.sections
                .iter()
                .flat_map(|section| &section.rows)
                .flat_map(|row| &row.cells)
                .flatten()
        };
        let widths =
            [0, 1].map(|part| cells().map(|cell| cell.figures()[part].len()).max().unwrap_or(0));
        let strong = |text: &str| styling.paint(Styling::STRONG, printable(text));
        let mut lines = vec![
            [String::new()]
                .into_iter()
                .chain(self.titles.iter().map(|title| strong(title)))
                .collect::<Vec<_>>(),
        ];
        for section in &self.sections {
            let scale = section.extremes.map(|(low, high)| format!(", from {low} to {high}"));
            lines.push(vec![
                strong(section.title) + &styling.paint(Styling::FAINT, scale.unwrap_or_default()),
            ]);
            for row in &section.rows {
                let mark = if row.differs {
                    styling.paint(Styling::DOUBTFUL, '*')
                } else {
                    " ".to_owned()
                };
                let shown = row.cells.iter().map(|cell| {
                    cell.as_ref().map_or_else(
                        || format!("{:>1$}", "-", widths[0]),
                        |cell| text(cell, section, widths),
                    )
                });
                lines.push(
                    [format!("{mark} {}", printable(&row.label))]
                        .into_iter()
                        .chain(shown)
                        .collect(),
                );
            }
        }
        let width = |column: usize| {
            let rows = lines.iter().filter(|line| line.len() > 1);
            rows.map(|line| display_width(&line[column])).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..=self.titles.len()).map(width).collect();
        for line in &lines {
            let cells: Vec<_> =
                line.iter().zip(&widths).map(|(cell, &width)| padded(cell, width)).collect();
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        let key = match (self.titles.len(), self.has_differences()) {
            (1, _) => "",
            (_, true) => "\n* the two differ by more than the margin of their difference",
            (_, false) => "\nno difference exceeds its margin",
        };
        writeln!(out, "\n{}{key}", self.caption)
    }
}

fn text(cell: &Cell, section: &Section, [mean_width, margin_width]: [usize; 2]) -> String {
    let ([mean, margin], peak) = (cell.figures(), section.peak());
    let bars = if cell.distribution.is_empty() {
        let eighths = (cell.estimate.mean * BAR * 8.0).ceil() as usize;
        "█".repeat(eighths / 8) + WIDTHS[eighths % 8]
    } else {
        cell.distribution
            .iter()
            .map(|share| HEIGHTS[(share / peak * 8.0).ceil() as usize])
            .collect()
    };
    let broken = if cell.broken == 0 { String::new() } else { format!(" {} broken", cell.broken) };
    format!("{mean:>mean_width$} ± {margin:margin_width$} {bars}{broken}")
}
