//! The well after each move, side by side.

use std::io::{self, Write};

use textwrap::core::display_width;

use super::{Story, write_notes};
use crate::replay::Beat;
use crate::report::Styling;
use crate::report::styling::padded;
use crate::table::Move;
use crate::wording::printable;

const GAP: usize = 2;

/// One move's drawing: two lines of caption over the well.
struct Panel {
    caption: [String; 2],
    drawing: Vec<String>,
    width: usize,
}

pub fn write(story: &Story, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
    let (mut panels, mut beats) = (Vec::<Panel>::new(), Vec::new());
    for beat in story.beats() {
        if let Some(panel) = panel(story, &beat, styling) {
            if panels.iter().map(|panel| panel.width + GAP).sum::<usize>() + panel.width
                > styling.width
            {
                write_row(&std::mem::take(&mut panels), &std::mem::take(&mut beats), styling, out)?;
            }
            panels.push(panel);
        }
        beats.push(beat);
    }
    write_row(&panels, &beats, styling, out)?;
    let legend = "under each move: figure, position, rotation\n@ the new figure   = a full line   ! the limit, or a violation";
    legend.lines().try_for_each(|line| writeln!(out, "{}", styling.paint(Styling::FAINT, line)))
}

fn panel(story: &Story, beat: &Beat, styling: Styling) -> Option<Panel> {
    let (number, Move::Drop { figure, position, rotation }) = beat.made? else { return None };
    let figure = printable(&story.verdict.rules().vocabulary.figures[usize::from(figure.0)].name);
    let mark =
        if beat.violations.is_empty() { String::new() } else { styling.paint(Styling::BAD, '!') };
    let caption = [
        styling.paint(Styling::STRONG, format!("move {number}")) + &mark,
        format!("{figure} {position} {rotation}"),
    ];
    let drawing = styling.well(beat.well.as_ref()?);
    let width = caption.iter().chain(&drawing).map(|line| display_width(line)).max()?;
    Some(Panel { caption, drawing, width })
}

fn write_row(
    panels: &[Panel],
    beats: &[Beat],
    styling: Styling,
    out: &mut dyn Write,
) -> io::Result<()> {
    let height = panels.iter().map(|panel| panel.drawing.len()).max();
    for row in 0..height.map_or(0, |height| height + 2) {
        let cell = |panel: &Panel| {
            // The floors are level, so a low drawing starts further down.
            let drawn = (row + panel.drawing.len())
                .checked_sub(height.unwrap_or(0) + 2)
                .map(|line| &panel.drawing[line]);
            padded(panel.caption.get(row).or(drawn).map_or("", String::as_str), panel.width + GAP)
        };
        writeln!(out, "{}", panels.iter().map(cell).collect::<String>().trim_end())?;
    }
    write_notes(beats, styling, out)?;
    writeln!(out)
}
