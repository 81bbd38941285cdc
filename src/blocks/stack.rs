//! The blocks that lie in a well.

use super::{Shape, low_bits};
use crate::limits;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    /// From the floor up. None is empty.
    lines: Vec<u64>,
    full_line: u64,
}

impl Stack {
    pub fn new(width: usize) -> Self {
        Self { lines: Vec::new(), full_line: low_bits(width) as u64 }
    }

    pub fn width(&self) -> usize {
        self.full_line.trailing_ones() as usize
    }

    pub fn lines(&self) -> &[u64] {
        &self.lines
    }

    /// Replaces the lines without allocating.
    #[inline]
    pub fn set_lines(&mut self, lines: impl IntoIterator<Item = u64>) {
        self.lines.clear();
        self.lines.extend(lines);
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.lines.clone_from(&other.lines);
        self.full_line = other.full_line;
    }

    /// Drops a shape that fits between the walls, and returns how many lines are under it.
    #[inline]
    pub fn land(&mut self, shape: &Shape, position: usize) -> usize {
        // Each row must come to rest above the highest line that is in its way.
        let mut bottom = 0;
        for (height, row) in shape.rows().iter().enumerate() {
            let Some(lines) = self.lines.get(bottom + height..) else { break };
            if let Some(above) = lines.iter().rposition(|line| line & (row << position) != 0) {
                bottom += above + 1;
            }
        }
        for (line, row) in (bottom..).zip(shape.rows()) {
            match self.lines.get_mut(line) {
                Some(line) => *line |= row << position,
                None => self.lines.push(row << position),
            }
        }
        bottom
    }

    /// Takes back the shape that has just landed.
    pub fn lift(&mut self, shape: &Shape, position: usize, bottom: usize) {
        for (line, row) in self.lines[bottom..].iter_mut().zip(shape.rows()) {
            *line &= !(row << position);
        }
        self.lines.retain(|&line| line != 0);
    }

    /// Removes the full lines and returns how many there were.
    #[inline]
    pub fn clear(&mut self) -> usize {
        let before = self.lines.len();
        self.lines.retain(|&line| line != self.full_line);
        before - self.lines.len()
    }

    /// A block in each column.
    pub fn full_line(&self) -> u64 {
        self.full_line
    }

    pub fn is_full(&self, line: u64) -> bool {
        line == self.full_line
    }

    pub fn is_filled(&self, column: usize, line: usize) -> bool {
        column < 64 && self.lines.get(line).is_some_and(|line| line >> column & 1 == 1)
    }

    /// The lines from the top down, as a rule file would draw them.
    pub fn picture(&self) -> Vec<String> {
        let cell = |line: u64, column: usize| if line >> column & 1 == 1 { '#' } else { '.' };
        let drawn = |&line| (0..self.width()).map(|column| cell(line, column)).collect();
        self.lines.iter().rev().map(drawn).collect()
    }

    pub fn height(&self, column: usize) -> usize {
        (0..self.lines.len()).rfind(|&line| self.is_filled(column, line)).map_or(0, |top| top + 1)
    }

    /// The empty cells that have a block somewhere above them, among some columns.
    pub fn holes(&self, columns: u64) -> usize {
        let mut covered = 0;
        let holes_in = |line: &u64| {
            covered |= line;
            (covered & !line & columns).count_ones() as usize
        };
        self.lines.iter().rev().map(holes_in).sum()
    }
}

/// Why a picture is no stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFlaw {
    NotAPicture,
    Ragged,
    FullLine,
    Floating,
    TooLarge,
}

impl PictureFlaw {
    /// The message and the help.
    pub fn in_words(self) -> (&'static str, &'static str) {
        match self {
            Self::NotAPicture => {
                ("this is no row of a stack", "draw `#` for a block and `.` for a blank")
            }
            Self::Ragged => {
                ("this row is not as wide as the first", "draw each row as wide as the well")
            }
            Self::FullLine => {
                ("this line is full, so it would have vanished", "leave a blank in it")
            }
            Self::Floating => ("this line is empty, and has blocks above it", "remove it"),
            Self::TooLarge => ("this stack is larger than a well can be", "draw a smaller one"),
        }
    }
}

impl Stack {
    /// Reads rows from the top down. A flaw comes with the place of its row.
    pub fn from_picture(rows: &[&str]) -> Result<Self, (PictureFlaw, usize)> {
        let width = rows.first().map_or(0, |row| row.len());
        if width > limits::SET_SIZE || rows.len() > limits::WELL_LINES {
            return Err((PictureFlaw::TooLarge, 0));
        }
        let mut stack = Self::new(width);
        for (place, row) in rows.iter().enumerate() {
            let line = || row.match_indices('#').map(|(column, _)| 1 << column).sum();
            match row {
                _ if row.contains(|cell| cell != '#' && cell != '.') => {
                    return Err((PictureFlaw::NotAPicture, place));
                }
                _ if row.len() != width => return Err((PictureFlaw::Ragged, place)),
                _ if !row.contains('#') && stack.lines.is_empty() => {}
                _ if !row.contains('#') => return Err((PictureFlaw::Floating, place)),
                _ if !row.contains('.') => return Err((PictureFlaw::FullLine, place)),
                _ => stack.lines.push(line()),
            }
        }
        stack.lines.reverse();
        Ok(stack)
    }
}
