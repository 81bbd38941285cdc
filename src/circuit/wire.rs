//! What a circuit is made of.

use std::ops::Not;
use std::rc::Rc;

/// A gate's output, or with the lowest bit set, its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wire(pub(super) u32);

pub const FALSE: Wire = Wire(0);
pub const TRUE: Wire = Wire(1);

impl Wire {
    pub(super) fn gate(self) -> usize {
        self.0 as usize / 2
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn flipped_if(self, flip: bool) -> Self {
        Self(self.0 ^ u32::from(flip))
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        self.flipped_if(true)
    }
}

impl From<bool> for Wire {
    fn from(truth: bool) -> Self {
        FALSE.flipped_if(truth)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    Input,
    All(Rc<[Wire]>),
    /// The second if the first is true, and else the third.
    Choice([Wire; 3]),
}

impl Gate {
    pub(super) fn inputs(&self) -> &[Wire] {
        match self {
            Self::Input => &[],
            Self::All(wires) => wires,
            Self::Choice(wires) => wires,
        }
    }
}
