//! Operations to words. Each arm says what its namesake in `eval/code.rs` does.

use super::state::UnknownState;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{Expr, Field, NONE, Op, Register, Value};
use crate::syntax::tree::Comparison;

impl UnknownState<'_> {
    pub(super) fn holds(&mut self, condition: &Expr, on: Wire) -> Wire {
        let truth = self.value(condition, on);
        !self.circuit.is(&truth, 0)
    }

    /// `on` says where it is worked out, and so where it can fail.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn value(&mut self, expr: &Expr, on: Wire) -> Word {
        let circuit = self.circuit;
        // No game gets here, or the circuit is spent. Either way nothing will ask for the value.
        if on == FALSE || !circuit.may_grow(0) {
            return 0.into();
        }
        match expr.op() {
            &Op::Constant(value) => value.into(),
            &Op::Read(register) => self.read(register),
            Op::ReadFor(first, place) => {
                let place = self.value(place, on);
                self.read_for(*first, &place)
            }
            Op::OptionalReadFor(first, place, absent) => {
                let place = self.value(place, on);
                circuit.choose(
                    circuit.is(&place, NONE),
                    &(*absent).into(),
                    &self.read_for(*first, &place),
                )
            }
            Op::Field(field, whole) | Op::OptionalField(field, whole) => {
                circuit.field(&self.value(whole, on), *field)
            }
            Op::Lookup(table, index) => {
                let index = self.value(index, on);
                let entries = circuit.cases_below(&index, table.len() as Value).into_iter();
                circuit.or_else(
                    entries.map(|(place, wire)| (table[place as usize], wire)).collect(),
                    &index,
                    NONE,
                )
            }
            Op::Cell(row, column, width) => self.cell(row, column, *width, on),
            Op::Slot(number, _) => {
                let number = self.slot(number, on);
                circuit.or_else(circuit.cases_below(&number, 64), &number, NONE)
            }

            Op::Not(inner) => (!self.holds(inner, on)).into(),
            Op::And(a, b) => {
                let first = self.holds(a, on);
                circuit.and(first, self.holds(b, circuit.and(on, first))).into()
            }
            Op::Or(a, b) => {
                let first = self.holds(a, on);
                circuit.or(first, self.holds(b, circuit.and(on, !first))).into()
            }
            Op::If(condition, yes, no) => {
                let condition = self.holds(condition, on);
                let [yes, no] = [(yes, condition), (no, !condition)]
                    .map(|(side, own)| self.value(side, circuit.and(on, own)));
                circuit.choose(condition, &yes, &no)
            }
            Op::Otherwise(a, b) => {
                let first = self.value(a, on);
                let is_none = circuit.is(&first, NONE);
                circuit.choose(
                    is_none,
                    &self.value(b, circuit.and(on, is_none)),
                    &self.not_none(&first),
                )
            }
            Op::Compare(comparison, a, b) => {
                let (a, b) = (self.value(a, on), self.value(b, on));
                Word::from(match comparison {
                    Comparison::Equal => circuit.equal(&a, &b),
                    Comparison::NotEqual => !circuit.equal(&a, &b),
                    Comparison::Less => circuit.less(&a, &b),
                    Comparison::LessOrEqual => !circuit.less(&b, &a),
                    Comparison::Greater => circuit.less(&b, &a),
                    Comparison::GreaterOrEqual => !circuit.less(&a, &b),
                })
            }
            Op::Arithmetic(operator, a, b, _) => {
                let (result, fails) =
                    circuit.arithmetic(*operator, &self.value(a, on), &self.value(b, on));
                self.fail(fails, on);
                result
            }
            Op::Least(numbers) => self.extreme(numbers, on, |new, old| circuit.less(new, old)),
            Op::Greatest(numbers) => self.extreme(numbers, on, |new, old| circuit.less(old, new)),
            Op::Absolute(number) => circuit.absolute(&self.value(number, on)),
            Op::Between(number, low, high) => {
                let [number, low, high] = [number, low, high].map(|part| self.value(part, on));
                circuit.between(&number, &low, &high).into()
            }

            Op::Member(element, set) => {
                let element = self.value(element, on);
                circuit.has(&self.value(set, on), &element).into()
            }
            Op::Singleton(element) => circuit.singleton(&self.value(element, on)),
            Op::Union(a, b, copies) => {
                circuit.union(&self.value(a, on), &self.value(b, on), copies.as_deref())
            }
            Op::Difference(a, b, copies) => {
                circuit.without(&self.value(a, on), &self.value(b, on), copies.as_deref())
            }
            Op::Intersection(a, b) => circuit.intersection(&self.value(a, on), &self.value(b, on)),
            Op::Size(set) => circuit.size(&self.value(set, on)),
            Op::RoundCards(copies) => {
                self.plays().iter().fold(0.into(), |cards, (play, stands)| {
                    let card = circuit.singleton(&circuit.field(play, Field::INDEX));
                    circuit.union(&cards, &circuit.only_if(*stands, &card), copies.as_deref())
                })
            }

            Op::Well(measure, arguments) => {
                let arguments = arguments.iter().map(|argument| self.value(argument, on)).collect();
                self.blocks.measure(circuit, *measure, arguments)
            }
            Op::Fold(fold) => self.fold(fold, on),
            // These have no value: `in` and the quantifiers look inside them.
            Op::Range(..) | Op::Plays => 0.into(),
            Op::Recorded(inner) => self.value(inner, on),
        }
    }

    /// The types keep the place inside its fact, so a case past the last register holds in no game.
    pub(super) fn read_for(&self, first: Register, place: &Word) -> Word {
        let places =
            self.circuit.cases_below(place, self.registers.len() as Value - Value::from(first.0));
        self.circuit.select(&places, |place| self.read(first.plus(place as usize)))
    }

    /// The round's plays, each with whether there is one that stands in its place.
    pub(super) fn plays(&self) -> Vec<(Word, Wire)> {
        let standing = self.read(Register::STANDING);
        let play = |place: usize| {
            (
                self.read(Register::PLAYS.plus(place)),
                self.circuit.less(&(place as Value).into(), &standing),
            )
        };
        (0..self.rules.vocabulary.players.len()).map(play).collect()
    }

    /// The same word, for the games in which it is not none.
    pub(super) fn not_none(&self, word: &Word) -> Word {
        match word {
            Word::Cases(cases) if cases.len() > 1 => {
                self.circuit.word(cases.iter().copied().filter(|case| case.0 != NONE))
            }
            Word::Parts(parts) => {
                Word::Parts(parts.each_ref().map(|part| self.not_none(part)).into())
            }
            _ => word.clone(),
        }
    }

    /// A value that must be none, or one that a set can hold.
    fn slot(&mut self, expr: &Expr, on: Wire) -> Word {
        let (circuit, element) = (self.circuit, self.value(expr, on));
        let is_outside = !circuit.between(&self.not_none(&element), &0.into(), &63.into());
        self.fail(circuit.and(is_outside, !circuit.is(&element, NONE)), on);
        element
    }

    fn cell(&mut self, row: &Expr, column: &Expr, width: Value, on: Wire) -> Word {
        let (circuit, row) = (self.circuit, self.value(row, on));
        let column = self.value(column, circuit.and(on, !circuit.is(&row, NONE)));
        let column = circuit.or_else(circuit.cases_below(&column, width), &column, NONE);
        let place = |row: Value, column| {
            if row == NONE || column == NONE { NONE } else { row * width + column }
        };
        let in_row = |&(row, wire): &(Value, Wire)| {
            column.cases().iter().map(move |own| (place(row, own.0), circuit.and(wire, own.1)))
        };
        circuit.word(row.cases().iter().flat_map(in_row))
    }

    fn extreme(
        &mut self,
        numbers: &[Expr],
        on: Wire,
        beats: impl Fn(&Word, &Word) -> Wire,
    ) -> Word {
        let (circuit, numbers) =
            (self.circuit, Vec::from_iter(numbers.iter().map(|number| self.value(number, on))));
        let is_least = beats(&0.into(), &1.into()) == TRUE;
        let better = |old: Word, new: Word| {
            let ((a, b), (c, d)) = (old.range(), new.range());
            let (low, high) = if is_least { (a.min(c), b.min(d)) } else { (a.max(c), b.max(d)) };
            circuit.within(&circuit.choose(beats(&new, &old), &new, &old), low, high)
        };
        numbers.into_iter().reduce(better).unwrap_or(0.into())
    }
}
