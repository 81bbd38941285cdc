//! Values that depend on wires, and choosing and comparing them.

use std::rc::Rc;

use super::bits::Bits;
use super::gates::Circuit;
use super::solver::Scenario;
use super::wire::{FALSE, TRUE, Wire};
use crate::eval::{Field, LARGEST, NONE, Value};

/// An unknown number has a case for each value up to this many, and past that is kept in binary.
const MOST_CASES: u128 = 64;

/// The parts of a card or a play. Each is none if the whole is.
const PARTS: [Field; 5] = [Field::CARD, Field::COLOUR, Field::NUMBER, Field::PLAYER, Field::MOVE];

/// Stands for a [`Value`] in every game at once. Only numbers and sets are ever `Bits`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Word {
    /// Rising values, each with the wire that says that it is this one.
    Cases(Rc<[(Value, Wire)]>),
    Bits(Rc<Bits>),
    /// A card or a play by its `PARTS`, so that a question about its colour is spared the rest.
    Parts(Rc<[Word; 5]>),
}

impl From<Value> for Word {
    fn from(value: Value) -> Self {
        Self::Cases([(value, TRUE)].into())
    }
}

impl From<Wire> for Word {
    fn from(truth: Wire) -> Self {
        match truth {
            TRUE | FALSE => Value::from(truth == TRUE).into(),
            _ => Self::Cases([(0, !truth), (1, truth)].into()),
        }
    }
}

impl From<Bits> for Word {
    fn from(bits: Bits) -> Self {
        if bits.low == bits.high { bits.low.into() } else { Self::Bits(bits.into()) }
    }
}

impl Word {
    /// The lowest and the highest value of a number.
    pub fn range(&self) -> (Value, Value) {
        match self {
            Self::Cases(cases) => (cases[0].0, cases[cases.len() - 1].0),
            Self::Bits(bits) => (bits.low, bits.high),
            Self::Parts(_) => (NONE, LARGEST),
        }
    }

    /// For anything but a number or a set. A card's are those of the card.
    pub fn cases(&self) -> &[(Value, Wire)] {
        match self {
            Self::Cases(cases) => cases,
            Self::Parts(parts) => parts[0].cases(),
            Self::Bits(_) => &[],
        }
    }

    pub fn value(&self, scenario: &Scenario) -> Value {
        match self {
            Self::Bits(bits) => (0..128).fold(0, |value, place| {
                value | Value::from(scenario.holds(bits.bit(place))) << place
            }),
            _ => self
                .cases()
                .iter()
                .find(|&&(_, wire)| scenario.holds(wire))
                .map_or(NONE, |&(value, _)| value),
        }
    }
}

impl Circuit {
    /// Cases that exclude each other. Callers leave a case out only where the word is not used, as
    /// in a game that has failed. So where none holds, it may be anything: a lone case needs no
    /// wire, and of two cases, one is the opposite of the other.
    pub fn word(&self, cases: impl IntoIterator<Item = (Value, Wire)>) -> Word {
        let mut cases: Vec<_> = cases.into_iter().filter(|&(_, wire)| wire != FALSE).collect();
        cases.sort_unstable();
        let alike = cases.chunk_by(|a, b| a.0 == b.0);
        let merged: Vec<_> =
            alike.map(|alike| (alike[0].0, self.any(alike.iter().map(|case| case.1)))).collect();
        match (merged.iter().find(|case| case.1 == TRUE), merged.as_slice()) {
            (_, []) => Word::from(0),
            (Some(&(value, _)), _) | (_, &[(value, _)]) => value.into(),
            (_, &[(low, _), (high, wire)]) => Word::Cases([(low, !wire), (high, wire)].into()),
            _ => Word::Cases(merged.into()),
        }
    }

    /// Any one of some values.
    pub fn one_of(&self, values: impl IntoIterator<Item = Value>) -> Word {
        let cases: Vec<_> = values.into_iter().map(|value| (value, self.input())).collect();
        let wires: Vec<_> = cases.iter().map(|case| case.1).collect();
        self.require_any(&wires);
        self.require_at_most_one(&wires);
        self.word(cases)
    }

    /// Any number in a range.
    pub fn number(&self, low: Value, high: Value) -> Word {
        if self.is_spent() {
            return low.into();
        }
        if low.abs_diff(high) < MOST_CASES {
            return self.one_of(low..=high.max(low));
        }
        let free = Bits::new(low, high, |_| self.input());
        // Its wires can also spell numbers outside the range. A comparison would trust the range and
        // fold to true, so it is made with the same wires under no range.
        let wide = Word::from(Bits::of_wires(std::array::from_fn(|place| free.bit(place))));
        self.require(self.between(&wide, &low.into(), &high.into()));
        free.into()
    }

    pub fn map(&self, word: &Word, change: impl Fn(Value) -> Value) -> Word {
        self.word(word.cases().iter().map(|&(value, wire)| (change(value), wire)))
    }

    /// Each value from 0 to below `count` that a word may have.
    pub fn cases_below(&self, word: &Word, count: Value) -> Vec<(Value, Wire)> {
        let (low, high) = word.range();
        match word {
            Word::Bits(_) => (low.max(0)..=high.min(count - 1))
                .map(|value| (value, self.is(word, value)))
                .collect(),
            _ => word
                .cases()
                .iter()
                .copied()
                .filter(|(value, _)| (0..count).contains(value))
                .collect(),
        }
    }

    /// Some cases, and `otherwise` where none of them holds.
    pub fn or_else(&self, cases: Vec<(Value, Wire)>, of: &Word, otherwise: Value) -> Word {
        let (low, high) = of.range();
        let possible =
            if let Word::Bits(_) = of { high - low + 1 } else { of.cases().len() as Value };
        let rest = if cases.len() as Value == possible {
            FALSE
        } else {
            !self.any(cases.iter().map(|case| case.1))
        };
        self.word(cases.into_iter().chain([(otherwise, rest)]))
    }

    pub(super) fn bits(&self, word: &Word) -> Rc<Bits> {
        let ((low, high), cases) = (word.range(), word.cases());
        let bit = |place: usize| {
            self.any(cases.iter().filter(|case| case.0 >> place & 1 == 1).map(|case| case.1))
        };
        if let Word::Bits(bits) = word { bits.clone() } else { Bits::new(low, high, bit).into() }
    }

    pub fn field(&self, word: &Word, field: Field) -> Word {
        let plainly = |field: Field| {
            self.map(word, |whole| if whole == NONE { NONE } else { field.of(whole) })
        };
        match (word, PARTS.iter().position(|&part| part == field)) {
            (Word::Parts(parts), Some(0)) => {
                let zero = self.choose(self.is(&parts[0], NONE), &NONE.into(), &Word::from(0));
                self.play(word, zero.clone(), zero)
            }
            (Word::Parts(parts), Some(place)) => parts[place].clone(),
            _ => plainly(field),
        }
    }

    /// A card with a player and a move.
    pub fn play(&self, card: &Word, player: Word, number: Word) -> Word {
        let face = Word::Cases(card.cases().into());
        Word::Parts(
            [
                face,
                self.field(card, Field::COLOUR),
                self.field(card, Field::NUMBER),
                player,
                number,
            ]
            .into(),
        )
    }

    fn parts(&self, word: &Word) -> Rc<[Word; 5]> {
        if let Word::Parts(parts) = word {
            parts.clone()
        } else {
            PARTS.map(|part| self.field(word, part)).into()
        }
    }

    pub fn choose(&self, condition: Wire, yes: &Word, no: &Word) -> Word {
        match (condition, yes, no) {
            (TRUE, chosen, _) | (FALSE, _, chosen) => chosen.clone(),
            _ if yes == no => yes.clone(),
            (_, Word::Parts(_), _) | (_, _, Word::Parts(_)) => {
                let (yes, no) = (self.parts(yes), self.parts(no));
                Word::Parts(
                    std::array::from_fn(|part| self.choose(condition, &yes[part], &no[part]))
                        .into(),
                )
            }
            (_, Word::Cases(a), Word::Cases(b)) => {
                let values = a.iter().chain(b.iter().filter(|case| wire_for(a, case.0) == FALSE));
                self.word(values.map(|&(value, _)| {
                    (value, self.choice(condition, wire_for(a, value), wire_for(b, value)))
                }))
            }
            _ => self.choose_bits(condition, &self.bits(yes), &self.bits(no)).into(),
        }
    }

    /// The word for whichever of some cases holds. Callers use it only where one does.
    pub fn select(&self, cases: &[(Value, Wire)], word_for: impl Fn(Value) -> Word) -> Word {
        let words = cases.iter().map(|&(value, wire)| (word_for(value), wire));
        words
            .reduce(|(rest, _), (own, wire)| (self.choose(wire, &own, &rest), wire))
            .map_or(0.into(), |(word, _)| word)
    }

    pub fn is(&self, word: &Word, value: Value) -> Wire {
        match word {
            Word::Bits(bits) => self.bits_equal(bits, &Bits::constant(value)),
            _ => wire_for(word.cases(), value),
        }
    }

    pub fn equal(&self, a: &Word, b: &Word) -> Wire {
        match (a, b) {
            _ if a == b => TRUE,
            (Word::Parts(_), _) | (_, Word::Parts(_)) => {
                let (a, b) = (self.parts(a), self.parts(b));
                // The card settles its colour and its number, which leaves the player and the move.
                self.all([0, 3, 4].map(|part| self.equal(&a[part], &b[part])))
            }
            (Word::Cases(a), Word::Cases(b)) => {
                self.any(a.iter().map(|&(value, wire)| self.and(wire, wire_for(b, value))))
            }
            _ => self.bits_equal(&self.bits(a), &self.bits(b)),
        }
    }

    pub fn less(&self, a: &Word, b: &Word) -> Wire {
        let (Word::Cases(own), Word::Cases(other)) = (a, b) else {
            return self.bits_less(&self.bits(a), &self.bits(b));
        };
        if a.range().1 < b.range().0 {
            return TRUE;
        }
        // Both lists rise, so the cases of `a` below one value of `b` are below the next one too.
        let mut is_below = FALSE;
        let mut counted = 0;
        let mut ways = Vec::new();
        for &(value, has_value) in other.iter() {
            let below = own.partition_point(|case| case.0 < value);
            is_below = if below == own.len() {
                TRUE
            } else {
                self.any(own[counted..below].iter().map(|case| case.1).chain([is_below]))
            };
            counted = below;
            ways.push(self.and(has_value, is_below));
        }
        self.any(ways)
    }

    pub fn between(&self, number: &Word, low: &Word, high: &Word) -> Wire {
        self.and(!self.less(number, low), !self.less(high, number))
    }
}

fn wire_for(cases: &[(Value, Wire)], value: Value) -> Wire {
    cases.binary_search_by_key(&value, |case| case.0).map_or(FALSE, |place| cases[place].1)
}
