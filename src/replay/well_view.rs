//! The well as a report draws it, and which move each block came from.

use crate::blocks::{Shape, Stack};
use crate::eval::WellMeasure;
use crate::table::Landing;

/// Taller stacks are drawn from the top down to this many lines.
const SHOWN_LINES: usize = 32;
/// The most empty lines that are drawn for the sake of showing the limit.
const HEADROOM: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Block,
    /// A block of the figure that is being judged.
    New,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// From 1, at the floor.
    pub number: usize,
    /// The well's own columns, with the view's margins on either side.
    pub cells: Vec<Cell>,
    pub full: bool,
}

#[derive(Clone, Debug)]
pub struct WellView {
    pub width: usize,
    /// The cells left and right of the walls, where a figure sticks out.
    pub margins: (usize, usize),
    /// From the top down.
    pub lines: Vec<Line>,
    /// The line that the stack must not reach.
    pub limit: Option<usize>,
    /// The name and the shape of the figure in the hold.
    pub held: Option<(String, Shape)>,
}

/// The move that each block came from, line by line like the stack; 0 where there is no block.
#[derive(Clone, Default)]
pub struct Owners(Vec<Vec<u32>>);

/// The owner of a block that was there from the start.
const STARTING: u32 = u32::MAX;

impl Owners {
    pub fn of(stack: &Stack) -> Self {
        let owner = |line: u64, column: usize| if line >> column & 1 == 1 { STARTING } else { 0 };
        Self(
            stack
                .lines()
                .iter()
                .map(|&line| (0..stack.width()).map(|column| owner(line, column)).collect())
                .collect(),
        )
    }

    pub fn place(&mut self, landing: Landing, number: usize, width: usize) {
        for (column, line) in landing.blocks() {
            self.0.resize_with(self.0.len().max(line + 1), || vec![0; width]);
            self.0[line][column] = number as u32;
        }
    }

    /// Forgets the blocks of a figure that was taken back.
    pub fn lift(&mut self, number: usize) {
        self.0
            .iter_mut()
            .flatten()
            .filter(|owner| **owner as usize == number)
            .for_each(|owner| *owner = 0);
        self.0.retain(|line| line.iter().any(|&owner| owner != 0));
    }

    pub fn clear_full_lines(&mut self) {
        self.0.retain(|line| line.contains(&0));
    }

    /// The latest move among those that a figure is about to rest on.
    pub fn support(&self, landing: Landing) -> Option<usize> {
        let under = landing
            .blocks()
            .filter_map(|(column, line)| Some(self.0.get(line.checked_sub(1)?)?[column]));
        under
            .filter(|&owner| owner != STARTING)
            .max()
            .filter(|&owner| owner != 0)
            .map(|owner| owner as usize)
    }

    /// The moves that a measure of the well comes from, and what each did.
    pub fn builders(&self, measure: WellMeasure, column: usize) -> Vec<(usize, String)> {
        let owners = |column: usize| {
            self.0.iter().map(move |line| line.get(column).map_or(0, |&owner| owner as usize))
        };
        let coverers = |column: usize| {
            let covering = owners(column)
                .zip(owners(column).skip(1))
                .filter(|&(below, above)| below == 0 && above != 0);
            covering.map(move |(_, above)| (above, format!("covered a hole in column {column}")))
        };
        let mut builders: Vec<_> = match measure {
            WellMeasure::Height => {
                let top = owners(column).rfind(|&owner| owner != 0);
                top.map(|top| (top, format!("is on top of column {column}"))).into_iter().collect()
            }
            WellMeasure::HolesIn => coverers(column).collect(),
            WellMeasure::Holes => {
                (0..self.0.first().map_or(0, Vec::len)).flat_map(coverers).collect()
            }
            WellMeasure::Blocks | WellMeasure::FullLines | WellMeasure::Filled => Vec::new(),
        };
        builders.retain(|&(owner, _)| owner != STARTING as usize);
        builders
    }

    /// The well with move `number` marked. A figure that has not landed is drawn above the stack.
    pub fn view(
        &self,
        stack: &Stack,
        number: usize,
        falling: Option<(&Shape, i64)>,
        limit: Option<usize>,
    ) -> WellView {
        let (width, height) = (stack.width() as i64, stack.lines().len());
        let mut above = Vec::new();
        if let Some((shape, position)) = falling {
            let position = position.clamp(-(shape.width() as i64), width);
            above.extend(
                shape.blocks().map(|(column, line)| (position + column as i64, height + 1 + line)),
            );
        }
        let left = above.iter().map(|&(column, _)| column).fold(0, i64::min);
        let right = above.iter().map(|&(column, _)| column + 1).fold(width, i64::max);
        let highest = above.iter().map(|&(_, line)| line + 1).fold(height.max(1), usize::max);
        let top = highest.max(limit.filter(|&limit| limit <= highest + HEADROOM).unwrap_or(0));

        let cell = |column: i64, line: usize| match self
            .0
            .get(line)
            .and_then(|owners| owners.get(column as usize))
        {
            _ if above.contains(&(column, line)) => Cell::New,
            None | Some(0) => Cell::Empty,
            Some(&owner) if owner as usize == number => Cell::New,
            Some(_) => Cell::Block,
        };
        let line = |line: usize| Line {
            number: line + 1,
            cells: (left..right).map(|column| cell(column, line)).collect(),
            full: stack.lines().get(line).is_some_and(|&blocks| stack.is_full(blocks)),
        };
        WellView {
            width: width as usize,
            margins: (-left as usize, (right - width) as usize),
            lines: (0..top).rev().take(SHOWN_LINES).map(line).collect(),
            limit,
            held: None,
        }
    }
}
