//! Values that depend on wires, and what can be worked out from them.

use std::rc::Rc;

use super::bits::Bits;
use super::gates::Circuit;
use super::solver::Model;
use super::wire::{FALSE, TRUE, Wire};
use crate::eval::{Field, NONE, Value};
use crate::syntax::tree::Arithmetic;

/// Arithmetic goes through every pair of cases up to this many, and past that is done in binary.
const MOST_CASES: usize = 256;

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
        if bits.low == bits.high { (bits.low as Value).into() } else { Self::Bits(bits.into()) }
    }
}

impl Word {
    /// The lowest and the highest value of a number.
    pub fn range(&self) -> (Value, Value) {
        match self {
            Self::Cases(cases) => (cases[0].0, cases[cases.len() - 1].0),
            Self::Bits(bits) => (bits.low as Value, bits.high as Value),
            Self::Parts(_) => (NONE, Value::MAX),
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

    pub fn value(&self, model: &Model) -> Value {
        match self {
            Self::Bits(bits) => (0..64)
                .fold(0, |value, place| value | Value::from(model.holds(bits.bit(place))) << place),
            _ => self
                .cases()
                .iter()
                .find(|&&(_, wire)| model.holds(wire))
                .map_or(NONE, |&(value, _)| value),
        }
    }
}

impl Circuit {
    /// Cases that exclude each other. Where none of them holds, the word means nothing.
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
        self.clause(&wires);
        self.at_most_one(&wires);
        self.word(cases)
    }

    /// Any number in a range.
    pub fn number(&self, low: Value, high: Value) -> Word {
        if low.abs_diff(high) < MOST_CASES as u64 / 4 {
            return self.one_of(low..=high.max(low));
        }
        let free = Bits::new(low.into(), high.into(), |_| self.input());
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
        let possible = if let Word::Bits(_) = of {
            low.abs_diff(high).saturating_add(1)
        } else {
            of.cases().len() as u64
        };
        let rest = if cases.len() as u64 == possible {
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
        if let Word::Bits(bits) = word {
            bits.clone()
        } else {
            Bits::new(low.into(), high.into(), bit).into()
        }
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

    /// The word for whichever value `key` has, among some of its cases.
    pub fn select(&self, cases: &[(Value, Wire)], word_for: impl Fn(Value) -> Word) -> Word {
        let words = cases.iter().map(|&(value, wire)| (word_for(value), wire));
        words
            .reduce(|(rest, _), (own, wire)| (self.choose(wire, &own, &rest), wire))
            .map_or(0.into(), |(word, _)| word)
    }

    pub fn is(&self, word: &Word, value: Value) -> Wire {
        match word {
            Word::Bits(bits) => self.bits_equal(bits, &Bits::constant(value.into())),
            _ => wire_for(word.cases(), value),
        }
    }

    pub fn equal(&self, a: &Word, b: &Word) -> Wire {
        match (a, b) {
            _ if a == b => TRUE,
            (Word::Parts(_), _) | (_, Word::Parts(_)) => {
                let (a, b) = (self.parts(a), self.parts(b));
                // The card settles its colour and its number.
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
        let (mut lower, mut counted) = (FALSE, 0);
        let above = |&(value, wire): &(Value, Wire)| {
            let below = own.partition_point(|case| case.0 < value);
            let more = own[std::mem::replace(&mut counted, below)..below].iter().map(|case| case.1);
            lower = if below == own.len() { TRUE } else { self.any(more.chain([lower])) };
            self.and(wire, lower)
        };
        if a.range().1 < b.range().0 { TRUE } else { self.any(other.iter().map(above)) }
    }

    pub fn between(&self, number: &Word, low: &Word, high: &Word) -> Wire {
        self.and(!self.less(number, low), !self.less(high, number))
    }

    /// The result, and whether it cannot be worked out.
    pub fn arithmetic(&self, operator: Arithmetic, a: &Word, b: &Word) -> (Word, Wire) {
        let (result, fails) = self.work_out(operator, a, b);
        let divides = matches!(operator, Arithmetic::Divide | Arithmetic::Remainder);
        self.may_overflow.update(|so_far| so_far || fails != FALSE && !divides);
        (result, fails)
    }

    fn work_out(&self, operator: Arithmetic, a: &Word, b: &Word) -> (Word, Wire) {
        if let (Word::Cases(a), Word::Cases(b)) = (a, b)
            && (a.len() * b.len() <= MOST_CASES || a.len().min(b.len()) == 1)
        {
            // The types keep none out of any arithmetic that a game gets to.
            let [a, b] = [a, b].map(|cases| cases.iter().filter(|case| case.0 != NONE));
            let pairs = a.flat_map(|x| {
                b.clone().map(move |y| (operator.apply(x.0, y.0), self.and(x.1, y.1)))
            });
            let (results, failures): (Vec<_>, Vec<_>) =
                pairs.partition(|(result, _)| result.is_some_and(|own| own != NONE));
            let results = results.into_iter().filter_map(|(result, wire)| Some((result?, wire)));
            return (self.word(results), self.any(failures.into_iter().map(|(_, wire)| wire)));
        }
        let (least, most) = (i128::from(NONE) + 1, i128::from(Value::MAX));
        let (x, y) = (self.bits(a), self.bits(b));
        let (result, by_zero) = match operator {
            Arithmetic::Add => (self.sum(&x, &y), FALSE),
            Arithmetic::Subtract => (self.difference(&x, &y), FALSE),
            Arithmetic::Multiply => (self.product(&x, &y), FALSE),
            Arithmetic::Divide => (self.division(&x, &y).0.within(least, most), self.is(b, 0)),
            Arithmetic::Remainder => (self.division(&x, &y).1.within(least, most), self.is(b, 0)),
        };
        let outside = [
            self.bits_less(&result, &Bits::constant(least)),
            self.bits_less(&Bits::constant(most), &result),
        ];
        (result.within(least, most).into(), self.any(outside.into_iter().chain([by_zero])))
    }

    /// For the table's own counts, which cannot overflow.
    pub fn plus(&self, a: &Word, b: &Word) -> Word {
        self.arithmetic(Arithmetic::Add, a, b).0
    }

    pub fn minus(&self, a: &Word, b: &Word) -> Word {
        self.arithmetic(Arithmetic::Subtract, a, b).0
    }

    /// The same number, where it is known to be in a range or else of no account.
    pub fn within(&self, number: &Word, low: Value, high: Value) -> Word {
        match number {
            Word::Bits(bits) => bits.within(low.into(), high.into()).into(),
            _ => self
                .word(number.cases().iter().copied().filter(|case| (low..=high).contains(&case.0))),
        }
    }

    /// A rotation as one from 0 to 3.
    pub fn quarter_turns(&self, rotation: &Word) -> Word {
        let bits = self.bits(rotation);
        let has = |turn: Value, place: usize| bits.bit(place).flipped_if(turn >> place & 1 == 0);
        self.word((0..4).map(|turn| (turn, self.and(has(turn, 0), has(turn, 1)))))
    }

    pub fn absolute(&self, number: &Word) -> Word {
        match number {
            Word::Bits(bits) => self.magnitude(bits).within(0, Value::MAX.into()).into(),
            _ => self.map(number, Value::wrapping_abs),
        }
    }

    /// How many of some wires are true.
    pub fn count(&self, wires: &[Wire]) -> Word {
        match wires {
            [] => 0.into(),
            &[only] => only.into(),
            _ => {
                let (first, second) = wires.split_at(wires.len() / 2);
                self.plus(&self.count(first), &self.count(second))
            }
        }
    }
}

fn wire_for(cases: &[(Value, Wire)], value: Value) -> Wire {
    cases.binary_search_by_key(&value, |case| case.0).map_or(FALSE, |place| cases[place].1)
}
