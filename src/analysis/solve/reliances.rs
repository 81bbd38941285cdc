//! Which choices rely on which well.
//!
//! A choice is a well and a figure. It relies on the one well that its move leads to, and is
//! made again only if that well turns out to be lost.

use crate::analysis::memory_limit::{MemoryFull, MemoryLimit};
use crate::analysis::wells::WellId;
use crate::table::Figure;

pub type ChoiceId = u32;

const NOBODY: ChoiceId = ChoiceId::MAX;

/// A linked list of choices for each well.
pub struct Reliances {
    figures: usize,
    first: Vec<ChoiceId>,
    next: Vec<ChoiceId>,
}

impl Reliances {
    pub fn new(figures: usize) -> Self {
        Self { figures, first: Vec::new(), next: Vec::new() }
    }

    /// Makes room for the next well, and returns its choices.
    pub fn add_well(
        &mut self,
        memory_limit: &mut MemoryLimit,
    ) -> Result<std::ops::Range<ChoiceId>, MemoryFull> {
        let start = self.next.len();
        memory_limit.push(&mut self.first, NOBODY)?;
        memory_limit.reserve(&mut self.next, self.figures)?;
        self.next.resize(start + self.figures, NOBODY);
        Ok(start as ChoiceId..self.next.len() as ChoiceId)
    }

    pub fn split(&self, choice: ChoiceId) -> (WellId, Figure) {
        (choice / self.figures as u32, Figure((choice % self.figures as u32) as u8))
    }

    pub fn rely_on(&mut self, well: WellId, choice: ChoiceId) {
        self.next[choice as usize] = std::mem::replace(&mut self.first[well as usize], choice);
    }

    /// Takes one of the choices that rely on a well.
    pub fn release(&mut self, well: WellId) -> Option<ChoiceId> {
        let choice = Some(self.first[well as usize]).filter(|&choice| choice != NOBODY)?;
        self.first[well as usize] = self.next[choice as usize];
        Some(choice)
    }
}
