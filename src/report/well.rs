//! Draws a well in text: `#` is a block, `@` the new figure, and `=` a line that vanishes.

use anstyle::{AnsiColor, Style};

use super::Styling;
use crate::blocks::Shape;
use crate::replay::{Cell, WellView};
use crate::wording::printable;

const NEW: Style = AnsiColor::Magenta.on_default().bold();

impl Styling {
    /// The lines from the top down, and then the floor. All are equally wide.
    pub fn well(self, well: &WellView) -> Vec<String> {
        let (left, right) = well.margins;
        let mut drawing = Vec::new();
        for line in &well.lines {
            let mut cells: Vec<String> = Vec::new();
            for (column, cell) in line.cells.iter().enumerate() {
                cells.push(match cell {
                    Cell::New => self.paint(NEW, '@'),
                    Cell::Block => "#".to_owned(),
                    Cell::Empty if (left..left + well.width).contains(&column) => {
                        self.paint(Self::FAINT, '.')
                    }
                    Cell::Empty => " ".to_owned(),
                });
            }
            let wall = match (line.full, well.limit == Some(line.number)) {
                (true, _) => self.paint(Self::GOOD, '='),
                (_, true) => self.paint(Self::BAD, '!'),
                _ => "|".to_owned(),
            };
            cells.insert(left + well.width, wall.clone());
            cells.insert(left, wall);
            drawing.push(cells.concat());
        }
        let cut = well.lines.last().is_some_and(|lowest| lowest.number > 1);
        let floor = if cut { "~" } else { "-" }.repeat(well.width);
        drawing.push(format!("{}+{floor}+{}", " ".repeat(left), " ".repeat(right)));
        drawing
    }

    /// The well with its lines numbered and its marks explained.
    pub fn annotated_well(self, well: &WellView) -> Vec<String> {
        let digits = well.lines.first().map_or(1, |top| top.number.to_string().len());
        let top_of_figure = well.lines.iter().position(|line| line.cells.contains(&Cell::New));
        let annotate = |(index, drawn): (usize, String)| {
            let Some(line) = well.lines.get(index) else {
                return format!("{:digits$} {drawn}", "");
            };
            let notes = [
                (well.limit == Some(line.number), "the limit"),
                (line.full, "a full line"),
                (top_of_figure == Some(index), "@ is this figure"),
            ];
            let notes: Vec<_> =
                notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
            format!("{:digits$} {drawn}  {}", line.number, notes.join("; "))
        };
        let mut lines = Vec::from_iter(self.well(well).into_iter().enumerate().map(annotate));
        if let Some((name, shape)) = &well.held {
            lines.push(format!("in the hold: figure {}", printable(name)));
            lines.extend(side_by_side(&[shape], '#'));
        }
        lines
    }
}

/// Some shapes in a row, from the top down, on one floor.
pub fn side_by_side(shapes: &[&Shape], block: char) -> Vec<String> {
    let width = shapes.iter().map(|shape| shape.width()).max().unwrap_or(0);
    let height = shapes.iter().map(|shape| shape.height()).max().unwrap_or(0);
    let line = |line: usize| {
        let drawn = shapes.iter().map(|shape| {
            let row = shape.rows().get(line).copied().unwrap_or(0);
            String::from_iter(
                (0..width).map(|column| if row >> column & 1 == 1 { block } else { ' ' }),
            )
        });
        format!("  {}", Vec::from_iter(drawn).join("   ")).trim_end().to_owned()
    };
    (0..height).rev().map(line).collect()
}
