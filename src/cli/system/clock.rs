//! Time limits for searches, which have no clock of their own.

use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::circuit::Interrupt;

/// For a question about all games.
pub const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// Says to stop once some time has passed from now.
pub fn after(time: Duration) -> Interrupt {
    let deadline = Instant::now().checked_add(time);
    Rc::new(move || deadline.is_some_and(|end| Instant::now() >= end))
}
