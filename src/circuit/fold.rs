//! Quantifiers, written out for every element that their collection may have.

use super::state::UnknownState;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{Fold, NONE, Op, Value};
use crate::limits;
use crate::syntax::tree::{Arithmetic, Quantifier};

/// An element that passes the filter where `counts` is true, with the value of the body.
struct Candidate {
    element: Word,
    counts: Wire,
    measure: Word,
}

impl UnknownState<'_> {
    /// In order, each with whether the collection has it.
    pub(super) fn elements_of(&mut self, fold: &Fold, on: Wire) -> Vec<(Word, Wire)> {
        let circuit = self.circuit;
        let mut elements = match fold.collection.op() {
            Op::Plays => self.plays(),
            Op::Range(low, high, _) => {
                let (low, high) = (self.value(low, on), self.value(high, on));
                self.numbers(&low, &high, fold.most.max(limits::VARYING_RANGE as u64), on)
            }
            _ => {
                let set = circuit.elements(&self.value(&fold.collection, on));
                let element = |bit: usize| {
                    fold.deck.as_ref().map_or(Some(bit as Value), |deck| deck.get(bit).copied())
                };
                (0..set.len()).filter_map(|bit| Some((element(bit)?.into(), set[bit]))).collect()
            }
        };
        elements.retain(|&(_, is_there)| is_there != FALSE);
        elements
    }

    /// The elements of a range. A range of more than `most` numbers is a fault, so none is left out.
    fn numbers(&mut self, low: &Word, high: &Word, most: u64, on: Wire) -> Vec<(Word, Wire)> {
        let (circuit, first, last) = (self.circuit, low.range().0, high.range().1);
        let has_room = |_: &Value| circuit.may_grow(1);
        // If the ends can only lie close together, the elements can be plain numbers.
        if last < first || last - first < most.into() {
            let inside =
                |number: Value| (number.into(), circuit.between(&number.into(), low, high));
            return (first..=last).take_while(has_room).map(inside).collect();
        }
        // Otherwise they are counted on from the unknown lower end.
        let later = |offset: Value| {
            let (number, overflows) = circuit.arithmetic(Arithmetic::Add, low, &offset.into());
            let is_inside = circuit.and(!overflows, !circuit.less(high, &number));
            (number, is_inside)
        };
        let (_, is_too_long) = later(most as Value);
        self.fail(is_too_long, on);
        (0..most as Value).take_while(has_room).map(later).collect()
    }

    /// `any`, `all` and `first` work nothing out past the element that decides them.
    fn candidates(&mut self, fold: &Fold, mut on: Wire) -> Vec<Candidate> {
        let (circuit, mut candidates) = (self.circuit, Vec::new());
        for (element, is_there) in self.elements_of(fold, on) {
            self.write(fold.variable, element.clone());
            let passes = fold
                .filter
                .as_ref()
                .map_or(TRUE, |filter| self.holds(filter, circuit.and(on, is_there)));
            let counts = circuit.and(is_there, passes);
            let measure = fold
                .body
                .as_ref()
                .map_or(1.into(), |body| self.value(body, circuit.and(on, counts)));
            if let Quantifier::Any | Quantifier::All | Quantifier::First = fold.quantifier {
                let decides =
                    circuit.is(&measure, 0).flipped_if(fold.quantifier != Quantifier::All);
                on = circuit.and(on, !circuit.and(counts, decides));
            }
            candidates.extend((counts != FALSE).then_some(Candidate { element, counts, measure }));
        }
        candidates
    }

    pub(super) fn fold(&mut self, fold: &Fold, on: Wire) -> Word {
        let (circuit, all) = (self.circuit, self.candidates(fold, on));
        let with =
            |truth: bool| {
                circuit.any(all.iter().map(|one| {
                    circuit.and(one.counts, circuit.is(&one.measure, 0).flipped_if(truth))
                }))
            };
        let greater = |new: &Word, old: &Word| circuit.less(old, new);
        match fold.quantifier {
            Quantifier::Any => with(true).into(),
            Quantifier::All => (!with(false)).into(),
            Quantifier::Count => circuit.count(&Vec::from_iter(all.iter().map(|one| one.counts))),
            Quantifier::Sum => all.iter().fold(0.into(), |total, one| {
                let term = circuit.choose(one.counts, &one.measure, &0.into());
                let (total, overflows) = circuit.arithmetic(Arithmetic::Add, &total, &term);
                self.fail(overflows, on);
                total
            }),
            Quantifier::Collect => all.iter().fold(0.into(), |set, one| {
                circuit.union(
                    &set,
                    &circuit.only_if(one.counts, &one.measure),
                    fold.copies.as_deref(),
                )
            }),
            Quantifier::First => self.chosen(all, |_, _| FALSE).element,
            Quantifier::Last => self.chosen(all, |_, _| TRUE).element,
            Quantifier::Best => self.chosen(all, greater).element,
            Quantifier::Highest => self.chosen(all, greater).measure,
            Quantifier::Lowest => self.chosen(all, |new, old| greater(old, new)).measure,
        }
    }

    /// The earliest that no later one beats. Its element and its measure are none if none counts.
    fn chosen(
        &self,
        candidates: Vec<Candidate>,
        beats: impl Fn(&Word, &Word) -> Wire,
    ) -> Candidate {
        let circuit = self.circuit;
        let either = |takes_over: Wire, new: &Candidate, old: &Candidate| Candidate {
            element: circuit.choose(takes_over, &new.element, &old.element),
            counts: circuit.or(new.counts, old.counts),
            measure: circuit.choose(takes_over, &new.measure, &old.measure),
        };
        let better = |old: Candidate, new: Candidate| {
            either(
                circuit.and(new.counts, circuit.or(!old.counts, beats(&new.measure, &old.measure))),
                &new,
                &old,
            )
        };
        let nobody = Candidate { element: NONE.into(), counts: FALSE, measure: NONE.into() };
        match candidates.into_iter().reduce(better) {
            Some(best) => either(best.counts, &best, &nobody),
            None => nobody,
        }
    }
}
