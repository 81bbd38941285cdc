//! Every value that one evaluation worked out, so that tracing its causes evaluates nothing again.

use super::{Expr, Op, Value};

/// The entries of a tree, each before those of its operands.
#[derive(Debug, Default)]
pub struct Tape(Vec<TapeEntry>);

#[derive(Debug)]
struct TapeEntry {
    /// Nothing, for the element that a quantifier has reached.
    expr: Option<Expr>,
    value: Value,
    /// The place after its last operand's entries.
    end: usize,
}

/// One entry of a tape.
#[derive(Clone, Copy)]
pub struct Worked<'a> {
    tape: &'a Tape,
    pub place: usize,
}

impl Tape {
    pub fn open(&mut self, expr: &Expr) -> usize {
        self.0.push(TapeEntry { expr: Some(expr.clone()), value: 0, end: 0 });
        self.0.len() - 1
    }

    pub fn close(&mut self, place: usize, value: Value) {
        (self.0[place].value, self.0[place].end) = (value, self.0.len());
    }

    #[cold]
    pub fn mark(&mut self, element: Value) {
        self.0.push(TapeEntry { expr: None, value: element, end: self.0.len() + 1 });
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The expressions that were evaluated, in order.
    pub fn roots(&self) -> impl Iterator<Item = Worked<'_>> + Clone {
        self.siblings(0, self.len())
    }

    fn siblings(&self, mut place: usize, end: usize) -> impl Iterator<Item = Worked<'_>> + Clone {
        std::iter::from_fn(move || {
            let worked = (place < end).then_some(Worked { tape: self, place })?;
            place = self.0[place].end;
            Some(worked)
        })
    }
}

impl<'a> Worked<'a> {
    /// Nothing, for the element that a quantifier has reached.
    pub fn op(self) -> Option<&'a Op> {
        self.tape.0[self.place].expr.as_ref().map(Expr::op)
    }

    pub fn value(self) -> Value {
        self.tape.0[self.place].value
    }

    /// The operands that were worked out; `and` may have only its first.
    pub fn operands(self) -> impl Iterator<Item = Worked<'a>> + Clone {
        self.tape.siblings(self.place + 1, self.tape.0[self.place].end)
    }

    pub fn operand(self, index: usize) -> Self {
        self.operands().nth(index).expect("this operand is always worked out")
    }
}
