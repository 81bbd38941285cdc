//! Games in a well, through the real table.
//!
//! `breadth.rs` makes every move from every state, shortest games first, until it meets the goal or
//! no new state turns up. That can end only because endlessly many moves and states are taken as a
//! few: `plan.rs` says which moves stand for all others, and `keys.rs` which states are the same.

mod breadth;
mod keys;
mod plan;
mod stacks;

use super::state::Inquiry;
use crate::circuit::Mismatch;
use breadth::EarlyEnd;
pub use plan::unusual_rotations;
use plan::{MoveCount, Plan};

#[derive(Default)]
pub struct WellSearch {
    /// Whether a search has had every move, so that one with more work for its plan could add nothing.
    has_tried_every_move: bool,
}

impl WellSearch {
    /// `scale` multiplies the work that may go into the plan.
    pub fn run(&mut self, inquiry: &mut Inquiry, scale: u64) -> Result<(), Mismatch> {
        if self.has_tried_every_move {
            return Ok(());
        }
        let mut plan = Plan::of(inquiry.question, &inquiry.work, scale)?;
        self.has_tried_every_move = plan.has_every_move;
        if plan.has_no_such_start {
            inquiry.rule_out(0);
        }
        if breadth::run(inquiry, &plan) == Some(EarlyEnd::SidesParted) {
            // The lengths that it has ruled out stay so, as the sides were in step until then.
            plan.move_count = MoveCount::Matters;
            breadth::run(inquiry, &plan);
        }
        Ok(())
    }
}
