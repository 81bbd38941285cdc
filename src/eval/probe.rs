//! A look at a game that cannot change it.

use std::ops::Deref;

use super::{Expr, Ledger, Machine, Message, Register, Tracer, Value, Vocabulary};

/// Reads registers, and works expressions out. That takes a `&mut Machine` for the variables of
/// quantifiers, which this keeps to itself.
pub struct Probe<'a>(&'a mut Machine);

impl Deref for Probe<'_> {
    type Target = Machine;

    #[inline]
    fn deref(&self) -> &Machine {
        self.0
    }
}

impl<'a> Probe<'a> {
    #[inline]
    pub fn of(machine: &'a mut Machine) -> Self {
        Self(machine)
    }

    /// Nothing, if it fails.
    pub fn value(&mut self, expr: &Expr) -> Option<Value> {
        expr.eval_quietly(self.0)
    }

    pub fn render(&mut self, message: &Message, vocabulary: &Vocabulary) -> String {
        message.render(self.0, vocabulary)
    }

    /// The message as it would be if a register had another value.
    pub fn render_supposing(
        &mut self,
        (register, value): (Register, Value),
        message: &Message,
        vocabulary: &Vocabulary,
    ) -> String {
        let real = std::mem::replace(&mut self.0[register], value);
        let text = self.render(message, vocabulary);
        self.0[register] = real;
        text
    }

    pub fn tracer<'t>(&'t mut self, ledger: &'t Ledger, vocabulary: &'t Vocabulary) -> Tracer<'t> {
        Tracer { ledger, vocabulary, machine: self.0 }
    }
}
