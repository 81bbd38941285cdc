//! Which choices rely on which well.
//!
//! A choice is a well and a figure. It relies on the one well that its move leads to, and is
//! made again only if that well turns out to be lost.

use crate::analysis::budget::{Budget, Full};
use crate::analysis::wells::WellId;
use crate::table::Figure;

pub type Choice = u32;

const NOBODY: Choice = Choice::MAX;

/// A linked list of choices for each well.
pub struct Watchers {
    figures: usize,
    first: Vec<Choice>,
    next: Vec<Choice>,
}

impl Watchers {
    pub fn new(figures: usize) -> Self {
        Self { figures, first: Vec::new(), next: Vec::new() }
    }

    /// Makes room for the next well, and returns its choices.
    pub fn add_well(&mut self, budget: &mut Budget) -> Result<std::ops::Range<Choice>, Full> {
        let start = self.next.len();
        budget.push(&mut self.first, NOBODY)?;
        budget.reserve(&mut self.next, self.figures)?;
        self.next.resize(start + self.figures, NOBODY);
        Ok(start as Choice..self.next.len() as Choice)
    }

    pub fn split(&self, choice: Choice) -> (WellId, Figure) {
        (choice / self.figures as u32, Figure((choice % self.figures as u32) as u8))
    }

    pub fn watch(&mut self, well: WellId, choice: Choice) {
        self.next[choice as usize] = std::mem::replace(&mut self.first[well as usize], choice);
    }

    /// Takes one of the choices that rely on a well.
    pub fn release(&mut self, well: WellId) -> Option<Choice> {
        let choice = Some(self.first[well as usize]).filter(|&choice| choice != NOBODY)?;
        self.first[well as usize] = self.next[choice as usize];
        Some(choice)
    }
}
