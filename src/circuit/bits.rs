//! Numbers in binary. Each knows its range, so that it takes few wires.
//!
//! The range of a result holds all that its operands' ranges can give. So a bit or a comparison
//! that the ranges settle is that constant in every game.

use super::gates::Circuit;
use super::wire::{FALSE, TRUE, Wire};

/// In two's complement, the lowest bit first.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bits {
    wires: Vec<Wire>,
    pub low: i128,
    pub high: i128,
}

fn width(low: i128, high: i128) -> usize {
    let digits = |number: i128| i128::BITS - (number ^ number >> 127).leading_zeros();
    1 + digits(low).max(digits(high)) as usize
}

impl Bits {
    pub fn new(low: i128, high: i128, mut bit: impl FnMut(usize) -> Wire) -> Self {
        let sign = width(low, high) - 1;
        let wire = |place| match place {
            _ if low == high => Wire::from(low >> place & 1 == 1),
            _ if place == sign && (low >= 0 || high < 0) => Wire::from(high < 0),
            _ => bit(place),
        };
        Self { wires: (0..=sign).map(wire).collect(), low, high }
    }

    pub fn constant(value: i128) -> Self {
        Self::new(value, value, |_| FALSE)
    }

    /// Any wires, as those of a set.
    pub fn of_wires(wires: [Wire; 128]) -> Self {
        let sign = wires[127];
        let digits = wires.iter().rposition(|&wire| wire != sign).map_or(0, |top| top + 1);
        let sum = |counts: &dyn Fn(Wire) -> bool| -> i128 {
            (0..digits).filter(|&place| counts(wires[place])).map(|place| 1 << place).sum()
        };
        let low = sum(&|wire| wire == TRUE) + (-i128::from(sign != FALSE) << digits);
        let high = sum(&|wire| wire != FALSE) + (-i128::from(sign == TRUE) << digits);
        Self::new(low, high, |place| wires[place])
    }

    pub fn bit(&self, place: usize) -> Wire {
        self.wires[place.min(self.wires.len() - 1)]
    }

    pub fn sign(&self) -> Wire {
        self.bit(usize::MAX)
    }

    /// The same number, where it is known to be in a range or else of no account.
    pub fn within(&self, low: i128, high: i128) -> Self {
        Self::new(self.low.clamp(low, high), self.high.clamp(low, high), |place| self.bit(place))
    }
}

impl Circuit {
    pub(super) fn choose_bits(&self, condition: Wire, yes: &Bits, no: &Bits) -> Bits {
        match condition {
            TRUE => yes.clone(),
            FALSE => no.clone(),
            _ => Bits::new(yes.low.min(no.low), yes.high.max(no.high), |place| {
                self.choice(condition, yes.bit(place), no.bit(place))
            }),
        }
    }

    pub(super) fn bits_equal(&self, a: &Bits, b: &Bits) -> Wire {
        if a.high < b.low || b.high < a.low {
            return FALSE;
        }
        self.all(
            (0..a.wires.len().max(b.wires.len()))
                .map(|place| !self.xor(a.bit(place), b.bit(place))),
        )
    }

    pub(super) fn bits_less(&self, a: &Bits, b: &Bits) -> Wire {
        if a.high < b.low || b.high <= a.low {
            return Wire::from(a.high < b.low);
        }
        // The highest bit in which they differ decides, and the sign counts the other way.
        let sign = a.wires.len().max(b.wires.len()) - 1;
        (0..=sign).fold(FALSE, |is_less, place| {
            self.choice(
                self.xor(a.bit(place), b.bit(place)),
                b.bit(place).flipped_if(place == sign),
                is_less,
            )
        })
    }

    /// Gives the bits of a sum, from the lowest up.
    fn adder(&self, mut carry: Wire) -> impl FnMut(Wire, Wire) -> Wire {
        move |a, b| {
            let differ = self.xor(a, b);
            let sum = self.xor(differ, carry);
            carry = self.choice(differ, carry, a);
            sum
        }
    }

    pub(super) fn sum(&self, a: &Bits, b: &Bits) -> Bits {
        let mut add = self.adder(FALSE);
        Bits::new(a.low + b.low, a.high + b.high, |place| add(a.bit(place), b.bit(place)))
    }

    pub(super) fn difference(&self, a: &Bits, b: &Bits) -> Bits {
        let mut add = self.adder(TRUE);
        Bits::new(a.low - b.high, a.high - b.low, |place| add(a.bit(place), !b.bit(place)))
    }

    pub(super) fn negated_if(&self, condition: Wire, number: &Bits) -> Bits {
        self.choose_bits(condition, &self.difference(&Bits::constant(0), number), number)
    }

    pub(super) fn magnitude(&self, number: &Bits) -> Bits {
        self.negated_if(number.sign(), number).within(0, i128::MAX)
    }

    /// Long multiplication, with a row for each bit of the shorter number.
    pub(super) fn product(&self, a: &Bits, b: &Bits) -> Bits {
        let corners = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
        let (low, high) = corners
            .iter()
            .fold((i128::MAX, i128::MIN), |(low, high), &own| (low.min(own), high.max(own)));
        let (long, short) =
            if (a.wires.len(), &a.wires) < (b.wires.len(), &b.wires) { (b, a) } else { (a, b) };
        let mut total = vec![FALSE; width(low, high)];
        for shift in (0..total.len()).filter(|&shift| short.bit(shift) != FALSE) {
            let mut add = self.adder(FALSE);
            for (place, wire) in total[shift..].iter_mut().enumerate() {
                *wire = add(*wire, self.and(long.bit(place), short.bit(shift)));
            }
        }
        Bits::new(low, high, |place| total[place])
    }

    /// Long division: the quotient and the remainder, which is never negative. They mean nothing for a divisor of 0.
    pub(super) fn division(&self, a: &Bits, b: &Bits) -> (Bits, Bits) {
        let (dividend, divisor) = (self.magnitude(a), self.magnitude(b).within(1, i128::MAX));
        let (mut rest, mut digits) = (Bits::constant(0), vec![FALSE; dividend.wires.len()]);
        for place in (0..digits.len()).rev() {
            let bit = |own: usize| {
                own.checked_sub(1).map_or(dividend.bit(place), |below| rest.bit(below))
            };
            let longer = Bits::new(0, 2 * rest.high + 1, bit);
            digits[place] = !self.bits_less(&longer, &divisor);
            rest = self
                .choose_bits(digits[place], &self.difference(&longer, &divisor), &longer)
                .within(0, divisor.high - 1);
        }
        let quotient = Bits::new(0, dividend.high / divisor.low, |place| digits[place]);
        let rounds = self.and(a.sign(), !self.bits_equal(&rest, &Bits::constant(0)));
        let quotient =
            self.choose_bits(rounds, &self.sum(&quotient, &Bits::constant(1)), &quotient);
        let rest = self.choose_bits(rounds, &self.difference(&divisor, &rest), &rest);
        (self.negated_if(self.xor(a.sign(), b.sign()), &quotient), rest.within(0, divisor.high - 1))
    }
}
