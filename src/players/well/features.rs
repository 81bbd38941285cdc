//! What a drop does to a well.
//!
//! The six features and their weights are Pierre Dellacherie's (2003). They are about any well, and
//! know nothing of a game's figures or its limit.

use crate::blocks::Stack;
use crate::eval::{Machine, Probe, Seat};
use crate::model::Rule;
use crate::table::{Landing, Observer};

/// What a figure did as it landed.
#[derive(Default)]
pub struct Impact {
    /// That of its middle.
    pub height: f64,
    /// The lines that it filled, times its own blocks in them.
    pub eroded: u32,
    pub is_illegal: bool,
}

/// What is wrong with the well that a drop leaves.
pub struct Flaws {
    pub row_transitions: u32,
    pub column_transitions: u32,
    pub shafts: u32,
    pub holes: u32,
}

impl Impact {
    pub fn merit(&self) -> f64 {
        f64::from(self.eroded) - self.height
    }
}

impl Flaws {
    #[inline]
    pub fn of(stack: &Stack) -> Self {
        Self {
            row_transitions: row_transitions(stack),
            column_transitions: column_transitions(stack),
            shafts: shafts(stack),
            holes: stack.holes(u64::MAX) as u32,
        }
    }

    pub fn weight(&self) -> f64 {
        f64::from(self.row_transitions + self.column_transitions + self.shafts + 4 * self.holes)
    }
}

impl Observer for Impact {
    fn broken(&mut self, _: &Rule, _: Option<Seat>, _: &mut Probe) {
        self.is_illegal = true;
    }

    fn landed(&mut self, Landing { shape, bottom, .. }: Landing, machine: &Machine) {
        self.height = bottom as f64 + (shape.height() - 1) as f64 / 2.0;
        let (mut lines, mut blocks) = (0, 0);
        for (row, &line) in shape.rows().iter().zip(&machine.stack.lines()[bottom..]) {
            if machine.stack.is_full(line) {
                lines += 1;
                blocks += row.count_ones();
            }
        }
        self.eroded = lines * blocks;
    }
}

/// How often a block and a blank lie side by side. The walls count as blocks, and each line is
/// counted beyond the two of an empty one, so that the height of the well does not matter.
fn row_transitions(stack: &Stack) -> u32 {
    // Each run of blanks has two ends.
    let runs = |line: u64| (!line & (line << 1 | 1) & stack.full_line()).count_ones();
    stack.lines().iter().map(|&line| 2 * runs(line).saturating_sub(1)).sum()
}

/// How often a block and a blank lie on top of each other. The floor counts as blocks.
fn column_transitions(stack: &Stack) -> u32 {
    let mut below = stack.full_line();
    let lines = stack.lines().iter().chain([&0]);
    lines.map(|&line| (line ^ std::mem::replace(&mut below, line)).count_ones()).sum()
}

/// The blanks that have a block or a wall on both sides. Each counts its depth in its shaft.
fn shafts(stack: &Stack) -> u32 {
    let (lines, width) = (stack.lines(), stack.width());
    let mut total = 0;
    for (height, &line) in lines.iter().enumerate() {
        let mut open = !line & (line << 1 | 1) & (line >> 1 | 1 << (width - 1)) & stack.full_line();
        for lower in lines[..=height].iter().rev() {
            open &= !lower;
            if open == 0 {
                break;
            }
            total += open.count_ones();
        }
    }
    total
}
