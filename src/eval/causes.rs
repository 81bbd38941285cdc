//! Which earlier moves made a condition true.
//!
//! An expression is evaluated once onto a [`Tape`]. The trace then visits each entry at most once
//! for its value, and once for each element that it is asked about.

use super::ledger::{Citation, Ledger, Origin};
use super::tape::{Tape, Worked};
use super::{
    Expr, Field, Fold, Kind, Machine, NONE, Op, Register, Seat, Value, Vocabulary, WellMeasure,
    elements, has,
};
use crate::limits;
use crate::syntax::tree::Quantifier;

/// What an expression's value rests on.
#[derive(Debug, Default)]
pub struct Grounds {
    pub citations: Vec<Citation>,
    pub reads_well: bool,
    /// The measures of the well that were taken, each with its column.
    pub measures: Vec<(WellMeasure, usize)>,
}

impl Grounds {
    /// Adds a citation, unless its place is cited already or there are enough.
    pub fn cite(&mut self, citation: Citation) {
        let is_new = self.citations.iter().all(|cited| cited.origin != citation.origin);
        if is_new && !self.is_full() {
            self.citations.push(citation);
        }
    }

    fn is_full(&self) -> bool {
        self.citations.len() == limits::CAUSES
    }
}

/// Traces expressions as they stand at one point in a game.
pub struct Tracer<'a> {
    pub(super) ledger: &'a Ledger,
    pub(super) vocabulary: &'a Vocabulary,
    pub(super) machine: &'a mut Machine,
}

impl Tracer<'_> {
    /// Why a condition holds, for the element that a `for each` has reached if it has one.
    pub fn grounds(&mut self, condition: &Expr, each: Option<&Fold>) -> Grounds {
        let collection = each.map(|each| self.record(&each.collection));
        let tape = self.record(condition);
        let mut grounds = Grounds::default();
        if let Some((each, tape)) = each.zip(collection) {
            let mut trace = self.trace(&tape, grounds);
            trace.membership(each, self.machine[each.variable], tape.roots());
            grounds = trace.grounds;
        }
        let mut trace = self.trace(&tape, grounds);
        trace.all(tape.roots());
        trace.grounds
    }

    /// Where a single value comes from.
    pub fn source(&mut self, value: &Expr) -> Option<Citation> {
        self.grounds(value, None).citations.into_iter().next()
    }

    /// Where each of some elements of a set comes from.
    pub fn sources(
        &mut self,
        set: &Expr,
        bits: impl Iterator<Item = usize>,
    ) -> Vec<Option<Citation>> {
        let tape = self.record(set);
        let source = |bit| {
            let mut trace = self.trace(&tape, Grounds::default());
            tape.roots().for_each(|set| trace.element(set, bit));
            trace.grounds.citations.into_iter().next()
        };
        bits.map(source).collect()
    }

    fn record(&mut self, expr: &Expr) -> Tape {
        let fault = self.machine.fault;
        match expr.recorded().op() {
            Op::Range(low, high, _) => {
                [low, high].iter().for_each(|end| _ = end.eval(self.machine));
            }
            _ => _ = expr.recorded().eval(self.machine),
        }
        debug_assert!(self.machine.tape.len() as u64 <= 2 * expr.cost(), "the step bound holds");
        // Finding causes never changes a verdict.
        self.machine.fault = fault;
        std::mem::take(&mut self.machine.tape)
    }

    fn trace(&self, tape: &Tape, grounds: Grounds) -> Trace<'_> {
        let Self { ledger, vocabulary, machine } = self;
        Trace { ledger, vocabulary, machine, grounds, visits: vec![Visits::default(); tape.len()] }
    }
}

struct Trace<'a> {
    ledger: &'a Ledger,
    vocabulary: &'a Vocabulary,
    machine: &'a Machine,
    grounds: Grounds,
    visits: Vec<Visits>,
}

/// What an entry has been traced for.
#[derive(Clone, Copy, Default)]
struct Visits {
    value: bool,
    elements: u128,
}

/// One element of a quantifier that passed its filter.
#[derive(Clone, Copy)]
struct PassedElement<'t> {
    element: Value,
    /// How many copies of the same card came before it.
    copy: Value,
    filter: Option<Worked<'t>>,
    body: Option<Worked<'t>>,
}

impl PassedElement<'_> {
    fn measure(&self) -> Value {
        self.body.map_or(1, Worked::value)
    }
}

/// The entries of a quantifier's collection: a set's, the two ends of a range, or none.
fn collection(fold: Worked) -> impl Iterator<Item = Worked> {
    fold.operands().take_while(|part| part.op().is_some())
}

fn candidates<'t>(fold: &Fold, worked: Worked<'t>) -> impl Iterator<Item = PassedElement<'t>> {
    let (mut parts, mut last) = (worked.operands().skip(collection(worked).count()), (NONE, 0));
    std::iter::from_fn(move || {
        loop {
            let element = parts.next()?.value();
            last = (element, if element == last.0 { last.1 + 1 } else { 0 });
            let filter = fold.filter.as_ref().and_then(|_| parts.next());
            if filter.is_none_or(|filter| filter.value() != 0) {
                let body = fold.body.as_ref().and_then(|_| parts.next());
                return Some(PassedElement { element, copy: last.1, filter, body });
            }
        }
    })
}

impl Trace<'_> {
    #[deny(clippy::wildcard_enum_match_arm)]
    fn value(&mut self, worked: Worked) {
        let Some(op) = worked.op() else { return };
        if std::mem::replace(&mut self.visits[worked.place].value, true) || self.grounds.is_full() {
            return;
        }
        let operands = worked.operands();
        match op {
            Op::Read(Register::PLAYS) => self.play(worked.value(), "leads"),
            Op::ReadFor(Register::PLAYS, _) | Op::OptionalReadFor(Register::PLAYS, ..) => {
                self.play(worked.value(), "plays");
            }
            Op::Read(Register::LINES | Register::BOTTOM | Register::CLEARED) => {
                self.grounds.reads_well = true;
            }
            &(Op::Read(first) | Op::ReadFor(first, _) | Op::OptionalReadFor(first, ..)) => {
                self.entry(first, worked, None);
                self.all(operands);
            }
            // A side that settles the result decides it alone; otherwise both do.
            Op::And(..) if worked.value() == 0 => self.all(operands.last()),
            Op::Or(..) if worked.value() != 0 => self.all(operands.last()),
            Op::Otherwise(..) => self.all(operands.last()),
            Op::If(..) => self.all([worked.operand(1), worked.operand(0)]),
            Op::Least(_) | Op::Greatest(_) => {
                self.all(operands.clone().find(|number| number.value() == worked.value()));
                self.all(operands);
            }
            Op::Cell(..) => self.all(operands.clone().skip(1).chain(operands)),
            Op::Member(..) => {
                let (bit, set) = (worked.operand(0), worked.operand(1));
                if let bit @ 0..128 = bit.value() {
                    self.element(set, bit as usize);
                }
                self.value(bit);
            }
            Op::Size(_) => {
                let set = worked.operand(0);
                elements(set.value()).for_each(|bit| self.element(set, bit));
            }
            Op::Fold(fold) => self.fold(fold, worked),
            Op::Well(measure, _) => {
                let column = operands.clone().next().map_or(0, |column| column.value() as usize);
                self.measured(*measure, column);
                self.all(operands);
            }
            Op::Constant(_)
            | Op::Field(..)
            | Op::OptionalField(..)
            | Op::Lookup(..)
            | Op::Not(_)
            | Op::And(..)
            | Op::Or(..)
            | Op::Compare(..)
            | Op::Arithmetic(..)
            | Op::Absolute(_)
            | Op::Between(..)
            | Op::Singleton(_)
            | Op::Union(..)
            | Op::Difference(..)
            | Op::Intersection(..)
            | Op::Slot(..)
            | Op::RoundCards(_)
            | Op::Range(..)
            | Op::Plays
            | Op::Recorded(_) => self.all(operands),
        }
    }

    fn all<'t>(&mut self, operands: impl IntoIterator<Item = Worked<'t>>) {
        operands.into_iter().for_each(|operand| self.value(operand));
    }

    /// Why a set has an element, or lacks it.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn element(&mut self, set: Worked, bit: usize) {
        let Some(op) = set.op() else { return };
        let visited = &mut self.visits[set.place].elements;
        if std::mem::replace(visited, *visited | 1 << bit) >> bit & 1 == 1 || self.grounds.is_full()
        {
            return;
        }
        let holds = |side| has(set.operand(side).value(), bit as Value);
        let sides = match op {
            &(Op::Read(first) | Op::ReadFor(first, _) | Op::OptionalReadFor(first, ..)) => {
                return self.entry(first, set, Some(bit));
            }
            Op::RoundCards(_) => {
                let face =
                    self.vocabulary.deck.get(bit).map_or(bit, |&card| Kind::Card.index_of(card));
                let plays = self.machine.plays().iter().copied();
                let play = plays.filter(|&play| Kind::Play.index_of(play) == face).nth(bit - face);
                return self.play(play.unwrap_or(NONE), "plays");
            }
            Op::Singleton(_) => return self.all(set.operands()),
            Op::Fold(fold) => return self.collected(fold, set, bit),
            Op::Union(..) if holds(0) => 0..1,
            Op::Difference(..) | Op::Intersection(..) if !holds(0) => 0..1,
            Op::Intersection(..) if !holds(1) => 1..2,
            Op::Union(..) | Op::Difference(..) if holds(1) => 1..2,
            Op::Union(..) | Op::Difference(..) | Op::Intersection(..) => 0..2,
            Op::If(..) => 1..2,
            // These are constant, or are no sets.
            Op::Constant(_)
            | Op::Field(..)
            | Op::OptionalField(..)
            | Op::Lookup(..)
            | Op::Cell(..)
            | Op::Not(_)
            | Op::And(..)
            | Op::Or(..)
            | Op::Otherwise(..)
            | Op::Compare(..)
            | Op::Arithmetic(..)
            | Op::Least(_)
            | Op::Greatest(_)
            | Op::Absolute(_)
            | Op::Between(..)
            | Op::Member(..)
            | Op::Size(_)
            | Op::Well(..)
            | Op::Slot(..)
            | Op::Range(..)
            | Op::Plays
            | Op::Recorded(_) => 0..0,
        };
        sides.for_each(|side| self.element(set.operand(side), bit));
    }

    fn fold(&mut self, fold: &Fold, worked: Worked) {
        let candidates = candidates(fold, worked);
        // These stop at the element that decides them, or keep the first of several that tie.
        let is_decided = (worked.value() != 0) == (fold.quantifier == Quantifier::Any);
        let cited: Vec<_> = match fold.quantifier {
            Quantifier::Any | Quantifier::All if is_decided => Vec::from_iter(candidates.last()),
            Quantifier::First | Quantifier::Last => Vec::from_iter(candidates.last()),
            Quantifier::Lowest => Vec::from_iter(candidates.min_by_key(PassedElement::measure)),
            Quantifier::Highest | Quantifier::Best => {
                Vec::from_iter(candidates.min_by_key(|one| std::cmp::Reverse(one.measure())))
            }
            // An element that fails an `any` or adds nothing to a sum explains nothing itself.
            Quantifier::Any => return self.all(candidates.filter_map(|one| one.body)),
            Quantifier::All | Quantifier::Count | Quantifier::Sum | Quantifier::Collect => {
                candidates.filter(|one| one.measure() != 0).collect()
            }
        };
        cited.into_iter().for_each(|candidate| self.candidate(fold, worked, candidate));
    }

    /// An element of a `set of` rests on those that gave it.
    fn collected(&mut self, fold: &Fold, worked: Worked, bit: usize) {
        let bit = self
            .vocabulary
            .deck
            .get(bit)
            .filter(|_| fold.copies.is_some())
            .map_or(bit, |&card| Kind::Card.index_of(card));
        for candidate in candidates(fold, worked).filter(|one| has(one.measure(), bit as Value)) {
            self.candidate(fold, worked, candidate);
        }
    }

    fn candidate(&mut self, fold: &Fold, worked: Worked, one: PassedElement) {
        self.membership(fold, one.element + one.copy, collection(worked));
        self.all(one.filter.into_iter().chain(one.body));
    }

    /// Why a quantifier's collection has an element.
    fn membership<'t>(
        &mut self,
        fold: &Fold,
        element: Value,
        collection: impl Iterator<Item = Worked<'t>>,
    ) {
        match fold.collection.op() {
            Op::Plays => self.play(element, "plays"),
            Op::Range(..) => self.all(collection),
            _ => collection.for_each(|set| self.element(set, Field::INDEX.of(element) as usize)),
        }
    }

    /// Cites the ledger for a fact that was read, or for one element of it.
    fn entry(&mut self, first: Register, read: Worked, bit: Option<usize>) {
        let register = match read.operands().next().map_or(0, Worked::value) {
            NONE => return,
            place => first.plus(place as usize),
        };
        match self.ledger.get(register, bit) {
            Some(citation) => self.grounds.cite(citation.clone()),
            // A set that is read whole rests on each of its elements.
            None if bit.is_none() => elements(read.value())
                .filter_map(|bit| self.ledger.get(register, Some(bit)))
                .for_each(|citation| self.grounds.cite(citation.clone())),
            None => {}
        }
    }

    fn measured(&mut self, measure: WellMeasure, column: usize) {
        let measures = &mut self.grounds.measures;
        if !measures.contains(&(measure, column)) && measures.len() < limits::SET_SIZE {
            measures.push((measure, column));
        }
        self.grounds.reads_well = true;
    }

    fn play(&mut self, play: Value, verb: &str) {
        if play != NONE && play != self.machine[Register::PLAY] {
            let player = self.vocabulary.player(Seat::of_play(play));
            let card = self.vocabulary.card_name(Field::INDEX.of(play) as usize);
            let message = format!("{player} {verb} {card}").into();
            self.grounds
                .cite(Citation { origin: Origin::Move(Field::MOVE.of(play) as usize), message });
        }
    }
}
