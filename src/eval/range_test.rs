//! A condition that only asks whether a register is within a range, as `leading` and `move > 1` do.
//!
//! Most rules begin with one, so it is asked in place, without a call.

use std::ops::RangeInclusive;

use super::{Expr, Machine, Op, Register, Value};
use crate::syntax::tree::Comparison;

#[derive(Debug)]
pub struct RangeTest(Register, RangeInclusive<Value>);

impl RangeTest {
    pub fn of(condition: &Expr) -> Option<Self> {
        let (value, range) = match condition.op() {
            Op::Not(value) => (value, 0..=0),
            Op::Compare(comparison, value, bound) => {
                let bound = bound.as_constant()?;
                let range = match comparison {
                    Comparison::Equal => bound..=bound,
                    Comparison::Greater => bound.checked_add(1)?..=Value::MAX,
                    Comparison::GreaterOrEqual => bound..=Value::MAX,
                    Comparison::Less => Value::MIN..=bound.checked_sub(1)?,
                    Comparison::LessOrEqual => Value::MIN..=bound,
                    Comparison::NotEqual => return None,
                };
                (value, range)
            }
            _ => return None,
        };
        if let Op::Read(register) = *value.op() { Some(Self(register, range)) } else { None }
    }

    #[inline]
    pub fn holds(&self, machine: &Machine) -> bool {
        self.1.contains(&machine[self.0])
    }
}
