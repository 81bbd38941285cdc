//! How much a search may still do.

use std::cell::Cell;
use std::rc::Rc;

/// The interrupt is asked once in this much work.
const INTERRUPT_INTERVAL: u64 = 1 << 14;

/// Says whether to give up now, as when the time has run out.
pub type Interrupt = Rc<dyn Fn() -> bool>;

/// Work is counted in gates and in the solver's steps, so that a limit gives one answer on every
/// machine. A million is about a tenth of a second. Clones share what is left.
#[derive(Clone)]
pub struct WorkLimit {
    left: Rc<Cell<u64>>,
    interrupt: Option<Interrupt>,
}

impl WorkLimit {
    pub fn new(work: u64) -> Self {
        Self { left: Rc::new(work.into()), interrupt: None }
    }

    pub fn with_interrupt(self, interrupt: Option<Interrupt>) -> Self {
        Self { interrupt, ..self }
    }

    pub fn spend(&self, work: u64) {
        let before = self.left();
        let after = before.saturating_sub(work);
        let is_time_to_ask = before / INTERRUPT_INTERVAL != after / INTERRUPT_INTERVAL;
        self.left.set(if is_time_to_ask && self.is_interrupted() { 0 } else { after });
    }

    pub fn lower_to(&self, work: u64) {
        self.left.set(self.left().min(work));
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    /// Once this is true, it stays true.
    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.as_ref().is_some_and(|is_interrupted| is_interrupted())
    }
}
