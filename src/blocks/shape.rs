//! A figure in one rotation.

use super::bits;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// From the bottom up. No row or column is empty.
    rows: Vec<u64>,
    width: usize,
}

impl Shape {
    /// Trims the blank border. There is no shape without blocks, or with a gap right across it.
    pub fn new(rows: &[u64]) -> Option<Self> {
        let bottom = rows.iter().position(|&row| row != 0)?;
        let top = rows.iter().rposition(|&row| row != 0)?;
        let columns = rows.iter().fold(0, |all, row| all | row);
        let left = columns.trailing_zeros();
        let rows: Vec<u64> = rows[bottom..=top].iter().map(|row| row >> left).collect();
        let width = (columns >> left).trailing_ones();
        (width == columns.count_ones() && !rows.contains(&0))
            .then_some(Self { rows, width: width as usize })
    }

    /// The shape after a counter-clockwise quarter turn.
    pub fn turned(&self) -> Self {
        let mut rows = vec![0; self.width];
        for (column, line) in self.blocks() {
            rows[column] |= 1 << (self.height() - 1 - line);
        }
        Self { rows, width: self.height() }
    }

    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Each block's column and line, from the bottom left corner.
    pub fn blocks(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows
            .iter()
            .enumerate()
            .flat_map(|(line, &row)| bits(row).map(move |column| (column, line)))
    }
}
