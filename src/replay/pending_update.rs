//! What one update does to the causes of a remembered fact.

use std::sync::Arc;

use crate::blocks::bits;
use crate::eval::{CardSet, Citation, Kind, Ledger, Op, Origin, Probe, Register, Type, Value};
use crate::model::{Change, Fact, RuleSet, Update};

/// An update that is about to be made.
pub struct PendingUpdate<'a> {
    pub rules: &'a RuleSet,
    pub update: &'a Update,
    pub register: Register,
    pub old: Value,
    pub new: Value,
    /// The step that it belongs to, unless that is the start or the end.
    pub origin: Option<Origin>,
}

impl PendingUpdate<'_> {
    /// What is assigned again gets a new cause; what is added again keeps its first.
    pub fn record(&self, ledger: &mut Ledger, machine: &mut Probe) {
        if let Type::Set(_) = self.fact().ty {
            self.record_elements(ledger, machine);
        } else if self.new != self.old || self.update.change == Change::Assign {
            self.record_single(ledger, machine);
        }
    }

    fn record_single(&self, ledger: &mut Ledger, machine: &mut Probe) {
        let Update { value, change, .. } = self.update;
        let is_read = matches!(value.op(), Op::Read(_) | Op::ReadFor(..));
        let inherited = (*change == Change::Assign && is_read && self.inherits())
            .then(|| machine.tracer(ledger, &self.rules.vocabulary).source(value));
        let citation =
            inherited.flatten().or_else(|| self.fresh(self.because(machine), "becomes", self.new));
        ledger.record(self.register, None, citation);
    }

    fn record_elements(&self, ledger: &mut Ledger, machine: &mut Probe) {
        let Update { value, change, .. } = self.update;
        let (old, new) = (self.old as u128, self.new as u128);
        let gained = if *change == Change::Assign { new } else { new & !old };
        let lost = old & !new;
        if gained | lost == 0 {
            return;
        }
        // A set's first new copy of a card is the first copy in the set that is added to it.
        let source_bit =
            |bit: usize| match self.update.copies.as_ref().filter(|_| *change != Change::Assign) {
                Some(_) => {
                    bit - (CardSet::from_value(self.old) & self.rules.vocabulary.copies_of(bit))
                        .len()
                }
                None => bit,
            };
        // All are found before any is recorded, as the new value may be made from the old.
        let mut inherited = match value.op() {
            _ if !self.inherits() => Vec::new(),
            _ if self.update.draw().is_some() => vec![self.place_in_the_pile(ledger, gained)],
            Op::Singleton(_) if self.update.order().is_some() && self.origin.is_none() => {
                vec![machine.tracer(ledger, &self.rules.vocabulary).source(value)]
            }
            Op::Singleton(_) => Vec::new(),
            _ => machine
                .tracer(ledger, &self.rules.vocabulary)
                .sources(value, bits(gained).map(source_bit)),
        }
        .into_iter();
        let because = self.because(machine);
        for bit in bits(gained) {
            let fresh = || self.fresh(because.clone(), "gains", 1 << bit);
            ledger.record(self.register, Some(bit), inherited.next().flatten().or_else(fresh));
        }
        for bit in bits(lost) {
            ledger.record(self.register, Some(bit), self.fresh(because.clone(), "loses", 1 << bit));
        }
    }

    /// Where the card that is drawn lay, or what put it there.
    fn place_in_the_pile(&self, ledger: &Ledger, drawn: u128) -> Option<Citation> {
        let (pile, vocabulary) = (&self.update.draw()?.pile, &self.rules.vocabulary);
        let origin = ledger.get(pile.order.top, None)?.origin;
        let who = match self.fact().keys(self.register, vocabulary).pop() {
            Some(player) if self.register.is_a_hand() => player,
            _ => self.fact().written(self.register, vocabulary),
        };
        let card = vocabulary.show(drawn as Value, Type::Set(Kind::Card));
        Some(Citation { origin, message: format!("{who} drew {card} from {}", pile.name).into() })
    }

    /// A `because` needs a move or a call to stand at.
    fn inherits(&self) -> bool {
        self.update.because.is_none() || self.origin.is_none()
    }

    fn fact(&self) -> &Fact {
        &self.rules.facts[self.update.fact]
    }

    /// A `because` sees the fact as it is after the change.
    fn because(&self, machine: &mut Probe) -> Option<Arc<str>> {
        let because = self.update.because.as_ref()?;
        let changed = (self.register, self.new);
        let message = machine.render_supposing(changed, because, &self.rules.vocabulary);
        Some(message.into())
    }

    /// Cites the current step.
    fn fresh(&self, because: Option<Arc<str>>, verb: &str, value: Value) -> Option<Citation> {
        let (fact, vocabulary) = (self.fact(), &self.rules.vocabulary);
        let plainly = || {
            let (name, value) =
                (fact.written(self.register, vocabulary), vocabulary.show(value, fact.ty));
            format!("{name} {verb} {value} here").into()
        };
        Some(Citation { origin: self.origin?, message: because.unwrap_or_else(plainly) })
    }
}
