//! The well after each move, side by side.

use std::io::{self, Write};

use textwrap::core::display_width;

use super::{Story, write_notes};
use crate::replay::Step;
use crate::report::Styling;
use crate::report::styling::padded;
use crate::wording::printable;

const GAP: usize = 2;

/// One move's drawing: two lines of caption over the well.
struct Panel {
    caption: [String; 2],
    drawing: Vec<String>,
    width: usize,
}

pub fn write(story: &Story, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
    let (mut panels, mut steps) = (Vec::<Panel>::new(), Vec::new());
    for step in story.steps() {
        if let Some(panel) = panel(story, &step, styling) {
            if panels.iter().map(|panel| panel.width + GAP).sum::<usize>() + panel.width
                > styling.width
            {
                write_row(
                    &std::mem::take(&mut panels),
                    &std::mem::take(&mut steps),
                    story,
                    styling,
                    out,
                )?;
            }
            panels.push(panel);
        }
        steps.push(step);
    }
    write_row(&panels, &steps, story, styling, out)?;
    let legend = "under each move: figure, position, rotation\n@ the new figure   = a full line   ! the limit, or a violation";
    legend.lines().try_for_each(|line| writeln!(out, "{}", styling.paint(Styling::FAINT, line)))
}

fn panel(story: &Story, step: &Step, styling: Styling) -> Option<Panel> {
    let made = step.made?.text(&story.verdict.rules().vocabulary);
    let mark =
        if step.violations.is_empty() { String::new() } else { styling.paint(Styling::BAD, '!') };
    let caption = [
        styling.paint(Styling::STRONG, step.occasion.label()?) + &mark,
        printable(&made).into_owned(),
    ];
    let drawing = styling.well(step.well.as_ref()?);
    let width = caption.iter().chain(&drawing).map(|line| display_width(line)).max()?;
    Some(Panel { caption, drawing, width })
}

fn write_row(
    panels: &[Panel],
    steps: &[Step],
    story: &Story,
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
    write_notes(steps, story.verdict.rules(), styling, out)?;
    writeln!(out)
}
