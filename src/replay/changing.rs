//! What one update does to the causes of a remembered fact.

use super::narration::Remembered;
use crate::blocks::bits;
use crate::eval::{Citation, Ledger, Machine, Op, Origin, Register, Type, Value};
use crate::model::{Change, Fact, RuleSet, Update};

/// An update that is about to be made.
pub struct Changing<'a> {
    pub rules: &'a RuleSet,
    pub update: &'a Update,
    pub player: Option<usize>,
    pub register: Register,
    pub old: Value,
    pub new: Value,
    /// The move that it belongs to, if any.
    pub current: Option<usize>,
}

impl Changing<'_> {
    /// What is assigned again gets a new cause; what is added again keeps its first.
    pub fn record(&self, ledger: &mut Ledger, machine: &mut Machine) {
        let (old, new, assigns) = (self.old, self.new, self.update.change == Change::Assign);
        if !self.is_set() {
            if new != old || assigns {
                let citation = self
                    .inherited(None, ledger, machine)
                    .or_else(|| self.fresh("becomes", new, machine));
                ledger.record(self.register, None, citation);
            }
            return;
        }
        let touched = if assigns { old | new } else { old ^ new };
        let cite = |bit: usize| {
            let citation = if new >> bit & 1 == 1 {
                self.inherited(Some(bit), ledger, machine)
                    .or_else(|| self.fresh("gains", 1 << bit, machine))
            } else {
                self.fresh("loses", 1 << bit, machine)
            };
            (bit, citation)
        };
        // All are found before any is recorded, as the new value may be made from the old.
        for (bit, citation) in bits(touched as u64).map(cite).collect::<Vec<_>>() {
            ledger.record(self.register, Some(bit), citation);
        }
    }

    /// What is different afterwards.
    pub fn in_words(&self) -> Vec<Remembered> {
        let (old, new) = (self.old, self.new);
        let differences = match self.is_set() {
            true => {
                vec![("gains", new & !old, new & !old != 0), ("loses", old & !new, old & !new != 0)]
            }
            false => vec![("becomes", new, new != old)],
        };
        differences
            .into_iter()
            .filter(|(.., differs)| *differs)
            .map(|(verb, value, _)| self.describe(verb, value))
            .collect()
    }

    fn fact(&self) -> &Fact {
        &self.rules.facts[self.update.fact]
    }

    fn is_set(&self) -> bool {
        matches!(self.fact().ty, Type::Set(_))
    }

    fn describe(&self, verb: &'static str, value: Value) -> Remembered {
        let (fact, vocabulary) = (self.fact(), &self.rules.vocabulary);
        Remembered {
            fact: fact.written(self.player, vocabulary),
            verb,
            value: vocabulary.show(value, fact.ty),
        }
    }

    /// The cause that a value brings with it when it is copied from another fact.
    fn inherited(
        &self,
        bit: Option<usize>,
        ledger: &Ledger,
        machine: &mut Machine,
    ) -> Option<Citation> {
        let Update { value, change, because, .. } = self.update;
        let copies = match bit {
            Some(_) => !matches!(value.op(), Op::Singleton(..)),
            None => {
                *change == Change::Assign && matches!(value.op(), Op::Read(_) | Op::ReadFor(..))
            }
        };
        if !copies || because.is_some() {
            return None;
        }
        ledger.source(value, bit, machine, &self.rules.vocabulary)
    }

    /// Cites the current move. A `because` sees the fact as it is after the change.
    fn fresh(&self, verb: &'static str, value: Value, machine: &mut Machine) -> Option<Citation> {
        let origin = Origin::Move(self.current?);
        machine[self.register] = self.new;
        let message = match &self.update.because {
            Some(because) => because.render(machine, &self.rules.vocabulary),
            None => format!("{} here", self.describe(verb, value)),
        };
        machine[self.register] = self.old;
        Some(Citation { origin, message: message.into() })
    }
}
