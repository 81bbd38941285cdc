//! How much a search may still do.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

/// The clock is read once in this much work.
const CLOCK_INTERVAL: u64 = 1 << 14;

/// Work is counted in gates and propagations, so that a budget gives one answer on every machine.
/// Clones share what is left.
#[derive(Clone)]
pub struct Allowance(Rc<Left>);

struct Left {
    work: Cell<u64>,
    deadline: Option<Instant>,
}

impl Allowance {
    pub fn new(work: u64, deadline: Option<Instant>) -> Self {
        Self(Rc::new(Left { work: work.into(), deadline }))
    }

    pub fn spend(&self, work: u64) {
        let (before, after) = (self.0.work.get(), self.0.work.get().saturating_sub(work));
        let is_late = before / CLOCK_INTERVAL != after / CLOCK_INTERVAL && self.is_late();
        self.0.work.set(if is_late { 0 } else { after });
    }

    pub fn limit(&self, work: u64) {
        self.0.work.set(self.0.work.get().min(work));
    }

    pub fn left(&self) -> u64 {
        self.0.work.get()
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }

    pub fn is_late(&self) -> bool {
        self.0.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
