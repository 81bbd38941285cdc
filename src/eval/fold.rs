//! Quantifiers.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::by_card::{ByCard, CardTest};
use super::card_set::CardSet;
use super::code::Closure;
use super::plays_fold;
use super::{Copies, Expr, FaultKind, Kind, Machine, NONE, Op, Register, Value, elements};
use crate::limits;
use crate::source::Span;
use crate::syntax::tree::Quantifier;

#[derive(Clone, Debug)]
pub struct Fold {
    pub quantifier: Quantifier,
    pub variable: Register,
    /// The kind of the elements.
    pub kind: Kind,
    /// A set, a range or the round's plays.
    pub collection: Expr,
    /// For cards or plays: the card at each bit of a set.
    pub deck: Option<Arc<[Value]>>,
    /// The deck's copies, for a `set of` that gives cards.
    pub copies: Option<Arc<Copies>>,
    /// The most elements that the collection can have.
    pub most: u64,
    pub filter: Option<Expr>,
    pub body: Option<Expr>,
    pub span: Span,
    /// Whether each element goes on the tape, before its filter and its body do.
    pub recorded: bool,
}

impl Fold {
    pub fn cost(&self) -> u64 {
        let each = self
            .filter
            .iter()
            .chain(&self.body)
            .fold(1, |cost: u64, part| cost.saturating_add(part.cost()));
        each.saturating_mul(self.most.max(1)).saturating_add(self.collection.cost())
    }

    /// Puts each element that passes the filter in the variable, and calls `visit`.
    #[inline(always)]
    pub fn each(
        &self,
        machine: &mut Machine,
        mut visit: impl FnMut(&mut Machine) -> ControlFlow<()>,
    ) {
        let mut offer = |element: Value, machine: &mut Machine| {
            machine[self.variable] = element;
            if self.recorded {
                machine.tape.mark(element);
            }
            match &self.filter {
                Some(filter) if !filter.holds(machine) => ControlFlow::Continue(()),
                _ => visit(machine),
            }
        };
        let _ = match self.collection.op() {
            Op::Plays => (0..machine.plays().len())
                .try_for_each(|turn| offer(machine[Register::PLAYS.plus(turn)], machine)),
            Op::Range(low, high, span) => {
                let (low, high) = (low.eval(machine), high.eval(machine));
                if high - low >= self.most.max(limits::VARYING_RANGE as u64).into() {
                    machine.fail(FaultKind::RangeTooLong, *span);
                    return;
                }
                (low..=high).try_for_each(|number| offer(number, machine))
            }
            _ => elements(self.collection.eval(machine)).try_for_each(|bit| {
                offer(self.deck.as_ref().map_or(bit as Value, |deck| deck[bit]), machine)
            }),
        };
    }

    /// The body for the current element; 1 for the quantifiers that have none.
    #[inline]
    fn measure(&self, machine: &mut Machine) -> Value {
        self.body.as_ref().map_or(1, |body| body.eval(machine))
    }

    /// The element that settles the result by itself, and its measure.
    #[inline]
    fn decider(&self, machine: &mut Machine) -> Option<(Value, Value)> {
        match self.quantifier {
            Quantifier::Any | Quantifier::First => self.find(machine, true),
            Quantifier::All => self.find(machine, false),
            Quantifier::Highest | Quantifier::Best => self.extreme(machine, |new, old| new > old),
            Quantifier::Lowest => self.extreme(machine, |new, old| new < old),
            Quantifier::Last => self.extreme(machine, |_, _| true),
            Quantifier::Count | Quantifier::Sum | Quantifier::Collect => None,
        }
    }

    fn find(&self, machine: &mut Machine, wanted: bool) -> Option<(Value, Value)> {
        let mut found = None;
        self.each(machine, |machine| {
            if (self.measure(machine) != 0) != wanted {
                return ControlFlow::Continue(());
            }
            found = Some((machine[self.variable], wanted.into()));
            ControlFlow::Break(())
        });
        found
    }

    /// A tie goes to the earlier element.
    fn extreme(
        &self,
        machine: &mut Machine,
        beats: impl Fn(Value, Value) -> bool,
    ) -> Option<(Value, Value)> {
        let mut best = None;
        self.each(machine, |machine| {
            let measure = self.measure(machine);
            if best.is_none_or(|(_, old)| beats(measure, old)) {
                best = Some((machine[self.variable], measure));
            }
            ControlFlow::Continue(())
        });
        best
    }

    fn total(&self, machine: &mut Machine) -> Value {
        let mut total: Value = 0;
        self.each(machine, |machine| {
            let term = self.measure(machine);
            total = machine.checked(total + term, self.span);
            ControlFlow::Continue(())
        });
        total
    }

    /// The body gives a set for each element.
    fn collected(&self, machine: &mut Machine) -> Value {
        let mut all = 0;
        self.each(machine, |machine| {
            all = Copies::add(self.copies.as_deref(), all, self.measure(machine));
            ControlFlow::Continue(())
        });
        all
    }

    /// The cards that count, for a quantifier that only asks whether or how many do.
    fn card_test(&self) -> Option<CardTest> {
        let asks_so =
            matches!(self.quantifier, Quantifier::Any | Quantifier::Count) && !self.recorded;
        let (deck, condition) =
            (self.deck.as_ref()?, self.filter.as_ref().xor(self.body.as_ref())?);
        let card = ByCard { registers: &[self.variable], are_plays: false, deck };
        let is_apart = |expr: &Expr| !expr.reads(self.variable);
        (asks_so && !matches!(self.collection.op(), Op::Plays))
            .then(|| card.test(condition, is_apart))?
    }

    pub fn compile(self) -> Closure {
        if let Some(code) = plays_fold::compile(&self) {
            return code;
        }
        if let Some(test) = self.card_test() {
            let counts = self.quantifier == Quantifier::Count;
            return Box::new(move |machine| {
                let cards =
                    test.select(CardSet::from_value(self.collection.eval(machine)), machine);
                if counts { cards.len() as Value } else { (!cards.is_empty()).into() }
            });
        }
        match self.quantifier {
            Quantifier::Any => Box::new(move |machine| self.decider(machine).is_some().into()),
            Quantifier::All => Box::new(move |machine| self.decider(machine).is_none().into()),
            Quantifier::Count | Quantifier::Sum => Box::new(move |machine| self.total(machine)),
            Quantifier::Highest | Quantifier::Lowest => {
                Box::new(move |machine| self.decider(machine).map_or(NONE, |(_, measure)| measure))
            }
            Quantifier::Collect => Box::new(move |machine| self.collected(machine)),
            Quantifier::Best | Quantifier::First | Quantifier::Last => {
                Box::new(move |machine| self.decider(machine).map_or(NONE, |(element, _)| element))
            }
        }
    }
}
