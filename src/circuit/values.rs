//! Any value of a type.

use super::gates::Circuit;
use super::wire::{FALSE, Wire};
use super::word::Word;
use crate::blocks::{bits, low_bits};
use crate::eval::{Kind, NONE, Type, Value, Vocabulary};
use crate::limits;

impl Circuit {
    /// A number is one from `low` to `high`.
    pub(super) fn anything(
        &self,
        ty: Type,
        vocabulary: &Vocabulary,
        (low, high): (Value, Value),
    ) -> Word {
        let of_kind = |kind| self.one_of(vocabulary.values(kind));
        let some = match ty {
            Type::Set(kind) => {
                self.subset_of(all_of(vocabulary, kind), vocabulary.copies_in(kind).as_deref())
            }
            Type::One(Kind::Number) | Type::Maybe(Kind::Number) => self.number(low, high),
            Type::One(Kind::Play) | Type::Maybe(Kind::Play) => {
                let any_move = self.number(0, limits::LOG_ENTRIES as Value);
                self.play(&of_kind(Kind::Card), of_kind(Kind::Player), any_move)
            }
            Type::One(kind) | Type::Maybe(kind) => of_kind(kind),
            // No given or fact has one of these types.
            Type::None | Type::Empty | Type::Range | Type::Plays => 0.into(),
        };
        if ty.is_optional() { self.choose(self.input(), &some, &NONE.into()) } else { some }
    }

    /// Whether two values, each of its own vocabulary, would be written alike in a log.
    pub(super) fn are_namesakes(
        &self,
        (own, from): (&Word, (&Vocabulary, Type)),
        (other, to): (&Word, (&Vocabulary, Type)),
    ) -> Wire {
        let in_their_terms = match (from.1.kind(), to.1.kind()) {
            (Some(Kind::Number), Some(Kind::Number)) => Some(own.clone()),
            (Some(Kind::Number), _) | (_, Some(Kind::Number)) => None,
            (Some(_), Some(kind)) => Some(self.map(own, |value| {
                const LACKING: Value = -1;
                let name = from.0.show(value, from.1);
                let is_it = |&theirs: &Value| to.0.show(theirs, to.1) == name;
                to.0.values(kind).into_iter().chain([NONE]).find(is_it).unwrap_or(LACKING)
            })),
            _ => self.translated(own, from, to),
        };
        in_their_terms.map_or(FALSE, |own| self.equal(&own, other))
    }

    /// A set in another vocabulary, if its type there has just the same elements.
    pub(super) fn translated(
        &self,
        set: &Word,
        from: (&Vocabulary, Type),
        to: (&Vocabulary, Type),
    ) -> Option<Word> {
        let (Type::Set(own), Type::Set(other)) = (from.1, to.1) else { return None };
        let (own_names, own_bits) = by_name(from.0, own);
        let (other_names, other_bits) = by_name(to.0, other);
        if own_names != other_names {
            return None;
        }
        let elements = self.elements(set);
        Some(Word::set(|bit| match other_bits.iter().position(|&other| other == bit) {
            Some(place) => elements[own_bits[place]],
            None => FALSE,
        }))
    }
}

/// The set of all values of a kind.
fn all_of(vocabulary: &Vocabulary, kind: Kind) -> u128 {
    match kind {
        Kind::Call(_) => vocabulary.values(kind).iter().map(|call| 1 << call).sum(),
        _ => low_bits(vocabulary.slots(kind)),
    }
}

/// The names that a set of some kind can hold, sorted, and their bits. Copies keep their order.
fn by_name(vocabulary: &Vocabulary, kind: Kind) -> (Vec<String>, Vec<usize>) {
    let name = |bit| vocabulary.show(vocabulary.element(kind, bit), Type::One(kind));
    let mut named: Vec<_> = bits(all_of(vocabulary, kind)).map(|bit| (name(bit), bit)).collect();
    named.sort();
    named.into_iter().unzip()
}
