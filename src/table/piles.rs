//! Keeps the cards of a pile in their order.

use super::observer::Observer;
use super::stage::change;
use crate::eval::{CardSet, Machine, NONE, Value};
use crate::model::{PileOrder, PileWork};

/// What happens to the places of a pile, which count from the top.
#[derive(Clone, Copy, Debug)]
pub enum Reordering {
    /// A card is put in at a place. It is this bit of the pile's set.
    Insert {
        place: usize,
        bit: usize,
    },
    Remove {
        place: usize,
    },
    Clear,
}

impl Reordering {
    /// Does it to a row that has something for each place, and `blank` below the last card.
    pub fn apply<T: Clone>(self, row: &mut [T], new: impl FnOnce(usize) -> T, blank: T) {
        match self {
            Self::Insert { place, bit } => {
                row[place..].rotate_right(1);
                row[place] = new(bit);
            }
            Self::Remove { place } => {
                row[place] = blank;
                row[place..].rotate_left(1);
            }
            Self::Clear => row.fill(blank),
        }
    }
}

/// Follows an update that has changed its fact from `old` to `new`.
#[inline(never)]
pub(super) fn carry_out(
    work: &PileWork,
    [old, new]: [Value; 2],
    machine: &mut Machine,
    observer: &mut impl Observer,
) {
    if let Some(order) = work.own
        && let Some(reordering) =
            reordering(work, order, [old, new].map(CardSet::from_value), machine)
    {
        reordering.apply(machine.row(order.top, order.room), |bit| work.deck[bit], NONE);
        observer.reordered(order, reordering);
    }
    if let Some(draw) = &work.draw {
        change(&draw.removal, None, machine, observer);
    }
}

fn reordering(
    work: &PileWork,
    order: PileOrder,
    [old, new]: [CardSet; 2],
    machine: &Machine,
) -> Option<Reordering> {
    if let Some(bit) = (new - old).places().next() {
        return Some(Reordering::Insert {
            place: if work.underneath { old.len() } else { 0 },
            bit,
        });
    }
    let lost = work.deck[(old - new).places().next()?];
    if new.is_empty() {
        return Some(Reordering::Clear);
    }
    // Of two copies of a card, the upper one goes.
    Some(Reordering::Remove { place: order.places().position(|place| machine[place] == lost)? })
}
