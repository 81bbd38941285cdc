//! Arithmetic on words.

use super::bits::Bits;
use super::gates::Circuit;
use super::wire::{FALSE, Wire};
use super::word::Word;
use crate::eval::{LARGEST, NONE, Value, narrow};
use crate::syntax::tree::Arithmetic;

/// Arithmetic goes through every pair of cases up to this many, and past that is done in binary.
const MOST_PAIRS: usize = 256;

impl Circuit {
    /// The result, and whether it cannot be worked out.
    pub fn arithmetic(&self, operator: Arithmetic, a: &Word, b: &Word) -> (Word, Wire) {
        let (result, fails) = self.work_out(operator, a, b);
        let divides = matches!(operator, Arithmetic::Divide | Arithmetic::Remainder);
        if fails != FALSE && !divides {
            self.may_overflow.set(true);
        }
        (result, fails)
    }

    fn work_out(&self, operator: Arithmetic, a: &Word, b: &Word) -> (Word, Wire) {
        match (a, b) {
            (Word::Cases(a), Word::Cases(b))
                if a.len() * b.len() <= MOST_PAIRS || a.len().min(b.len()) == 1 =>
            {
                self.case_by_case(operator, a, b)
            }
            _ => self.in_binary(operator, a, b),
        }
    }

    fn case_by_case(
        &self,
        operator: Arithmetic,
        a: &[(Value, Wire)],
        b: &[(Value, Wire)],
    ) -> (Word, Wire) {
        let (mut results, mut failures) = (Vec::new(), Vec::new());
        // The types keep none out of any arithmetic that a game gets to.
        for &(x, has_x) in a.iter().filter(|case| case.0 != NONE) {
            for &(y, has_y) in b.iter().filter(|case| case.0 != NONE) {
                let has_both = self.and(has_x, has_y);
                match operator.apply(narrow(x), narrow(y)).map(Value::from) {
                    None | Some(NONE) => failures.push(has_both),
                    Some(result) => results.push((result, has_both)),
                }
            }
        }
        (self.word(results), self.any(failures))
    }

    /// It is worked out with as many bits as it needs, and fails where that is more than a value has.
    fn in_binary(&self, operator: Arithmetic, a: &Word, b: &Word) -> (Word, Wire) {
        let (least, most) = (-LARGEST, LARGEST);
        let (x, y) = (self.bits(a), self.bits(b));
        let (result, by_zero) = match operator {
            Arithmetic::Add => (self.sum(&x, &y), FALSE),
            Arithmetic::Subtract => (self.difference(&x, &y), FALSE),
            Arithmetic::Multiply => (self.product(&x, &y), FALSE),
            // Neither is further from 0 than the numbers that it comes from.
            Arithmetic::Divide => (self.division(&x, &y).0.within(least, most), self.is(b, 0)),
            Arithmetic::Remainder => (self.division(&x, &y).1.within(least, most), self.is(b, 0)),
        };
        let is_too_low = self.bits_less(&result, &Bits::constant(least));
        let is_too_high = self.bits_less(&Bits::constant(most), &result);
        (result.within(least, most).into(), self.any([is_too_low, is_too_high, by_zero]))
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
            Word::Bits(bits) => bits.within(low, high).into(),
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
            Word::Bits(bits) => self.magnitude(bits).within(0, LARGEST).into(),
            _ => self.map(number, |number| narrow(number).wrapping_abs().into()),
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
