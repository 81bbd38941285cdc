//! Operations to closures. This is the only definition of what each one means.

use super::range_test::RangeTest;
use super::{
    CardSet, Copies, Expr, FaultKind, Field, Machine, NONE, Op, Register, Value, WellMeasure, has,
    narrow,
};
use crate::blocks::Stack;
use crate::source::Span;
use crate::syntax::tree::{Arithmetic, Comparison};

pub type Closure = Box<dyn Fn(&mut Machine) -> Value + Send + Sync>;

/// Something that a closure reads. The simple forms are inlined into it, which saves a call.
pub trait Operand: Send + Sync + 'static {
    fn get(&self, machine: &mut Machine) -> Value;
}

impl Operand for Value {
    #[inline]
    fn get(&self, _: &mut Machine) -> Value {
        *self
    }
}

impl Operand for Expr {
    #[inline]
    fn get(&self, machine: &mut Machine) -> Value {
        self.eval(machine)
    }
}

/// A register, or a field of one.
#[derive(Clone, Copy, Debug)]
pub struct Direct(pub Register, pub Field);

impl Direct {
    pub fn of(expr: &Expr) -> Option<Self> {
        match expr.op() {
            Op::Read(register) => Some(Self(*register, Field::WHOLE)),
            Op::Field(field, whole) => match whole.op() {
                Op::Read(register) => Some(Self(*register, *field)),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Operand for Direct {
    #[inline]
    fn get(&self, machine: &mut Machine) -> Value {
        self.1.of(machine[self.0])
    }
}

/// Binds `$name` to the cheapest kind of operand for an expression, with a copy of `$body` for each.
macro_rules! inlined {
    ($name:ident => $body:expr) => {
        match ($name.as_constant(), Direct::of($name)) {
            (Some($name), _) => $body,
            (_, Some($name)) => $body,
            _ => {
                let $name = $name.clone();
                $body
            }
        }
    };
}

fn code(closure: impl Fn(&mut Machine) -> Value + Send + Sync + 'static) -> Closure {
    Box::new(closure)
}

fn unary(
    a: &Expr,
    apply: impl Fn(Value, &mut Machine) -> Value + Send + Sync + 'static,
) -> Closure {
    inlined!(a => code(move |machine| apply(a.get(machine), machine)))
}

fn binary(
    a: &Expr,
    b: &Expr,
    apply: impl Fn(Value, Value, &mut Machine) -> Value + Send + Sync + 'static,
) -> Closure {
    inlined!(a => inlined!(b => code(move |machine| apply(a.get(machine), b.get(machine), machine))))
}

pub fn compile(op: &Op) -> Closure {
    match op.clone() {
        Op::Constant(value) => code(move |_| value),
        Op::Read(register) => code(move |machine| machine[register]),
        Op::ReadFor(first, player) => {
            unary(&player, move |player, machine| machine[first.plus(player as usize)])
        }
        Op::OptionalReadFor(first, player, absent) => unary(&player, move |player, machine| {
            if player == NONE { absent } else { machine[first.plus(player as usize)] }
        }),
        Op::Field(field, whole) => unary(&whole, move |whole, _| narrow(field.of(whole)).into()),
        Op::OptionalField(field, whole) => {
            unary(&whole, move |whole, _| if whole == NONE { NONE } else { field.of(whole) })
        }
        Op::Lookup(table, index) => unary(&index, move |index, _| {
            usize::try_from(narrow(index))
                .ok()
                .and_then(|index| table.get(index))
                .copied()
                .unwrap_or(NONE)
        }),
        Op::Cell(row, column, width) => code(move |machine| match row.eval(machine) {
            NONE => NONE,
            row => match column.eval(machine) {
                column if (0..width).contains(&column) => row * width + column,
                _ => NONE,
            },
        }),
        Op::Slot(number, fault) => unary(&number, move |number, machine| match number {
            0..64 | NONE => number,
            _ => machine.fail(fault.problem, fault.span),
        }),

        Op::Not(inner) => match inner.op() {
            Op::Between(value, low, high) => between(value, low, high, false),
            _ => unary(&inner, |inner, _| (inner == 0).into()),
        },
        Op::And(a, b) => match RangeTest::of(&a) {
            Some(a) => code(move |machine| (a.holds(machine) && b.holds(machine)).into()),
            None => code(move |machine| (a.holds(machine) && b.holds(machine)).into()),
        },
        Op::Or(a, b) => code(move |machine| (a.holds(machine) || b.holds(machine)).into()),
        Op::If(condition, yes, no) => {
            code(move |machine| if condition.holds(machine) { &yes } else { &no }.eval(machine))
        }
        Op::Otherwise(a, b) => code(move |machine| match a.eval(machine) {
            NONE => b.eval(machine),
            value => value,
        }),
        Op::Compare(comparison, a, b) => compare(comparison, &a, &b),
        Op::Arithmetic(operator, a, b, span) => arithmetic(operator, &a, &b, span),
        Op::Least(numbers) => code(move |machine| {
            numbers.iter().fold(Value::MAX, |least, number| least.min(number.eval(machine)))
        }),
        Op::Greatest(numbers) => code(move |machine| {
            numbers.iter().fold(NONE, |greatest, number| greatest.max(number.eval(machine)))
        }),
        Op::Absolute(number) => unary(&number, |number, _| narrow(number).wrapping_abs().into()),
        Op::Between(value, low, high) => between(&value, &low, &high, true),

        Op::Member(bit, set) => member(&bit, &set),
        Op::Singleton(bit) => {
            unary(&bit, |bit, _| if bit == NONE { 0 } else { CardSet::only(bit as usize).value() })
        }
        Op::Union(a, b, None) => binary(&a, &b, |a, b, _| a | b),
        Op::Union(a, b, Some(copies)) => {
            code(move |machine| copies.union(a.eval(machine), b.eval(machine)))
        }
        Op::Difference(a, b, None) => binary(&a, &b, |a, b, _| a & !b),
        Op::Difference(a, b, Some(copies)) => {
            code(move |machine| copies.difference(a.eval(machine), b.eval(machine)))
        }
        Op::Intersection(a, b) => binary(&a, &b, |a, b, _| a & b),
        Op::Size(set) => unary(&set, |set, _| CardSet::from_value(set).len() as Value),
        Op::RoundCards(copies) => code(move |machine| {
            let cards = machine.plays().iter().map(|&play| 1 << Field::INDEX.of(play));
            cards.fold(0, |set, card| Copies::add(copies.as_deref(), set, card))
        }),

        Op::Well(measure, arguments) => code(move |machine| {
            // A negative argument is as far outside the well as a huge one.
            let mut argument = |n: usize| {
                arguments.get(n).map_or(0, |argument| {
                    usize::try_from(argument.eval(machine)).unwrap_or(usize::MAX)
                })
            };
            let (column, line) = (argument(0), argument(1));
            measured(&machine.stack, measure, column, line)
        }),
        Op::Fold(fold) => fold.compile(),
        Op::Range(..) | Op::Plays => code(|_| 0),

        Op::Recorded(inner) => code(move |machine| {
            let place = machine.tape.open(&inner);
            let value = inner.eval(machine);
            machine.tape.close(place, value);
            value
        }),
    }
}

fn member(bit: &Expr, set: &Expr) -> Closure {
    match set.op() {
        &Op::ReadFor(first, ref player) => binary(bit, player, move |bit, player, machine| {
            has(machine[first.plus(player as usize)], bit).into()
        }),
        _ => binary(bit, set, |bit, set, _| has(set, bit).into()),
    }
}

fn compare(comparison: Comparison, a: &Expr, b: &Expr) -> Closure {
    // Only two sets need all of their bits compared.
    let is_a_field = |side: &Expr| matches!(side.op(), Op::Field(..) | Op::OptionalField(..));
    match comparison {
        Comparison::Equal | Comparison::NotEqual if is_a_field(a) || is_a_field(b) => {
            let must_equal = comparison == Comparison::Equal;
            binary(a, b, move |a, b, _| ((narrow(a) == narrow(b)) == must_equal).into())
        }
        Comparison::Equal => binary(a, b, |a, b, _| (a == b).into()),
        Comparison::NotEqual => binary(a, b, |a, b, _| (a != b).into()),
        Comparison::Less => binary(a, b, |a, b, _| (narrow(a) < narrow(b)).into()),
        Comparison::LessOrEqual => binary(a, b, |a, b, _| (narrow(a) <= narrow(b)).into()),
        Comparison::Greater => binary(a, b, |a, b, _| (narrow(a) > narrow(b)).into()),
        Comparison::GreaterOrEqual => binary(a, b, |a, b, _| (narrow(a) >= narrow(b)).into()),
    }
}

fn between(value: &Expr, low: &Expr, high: &Expr, inside: bool) -> Closure {
    inlined!(value => inlined!(low => inlined!(high => code(move |machine| {
        let value = narrow(value.get(machine));
        ((narrow(low.get(machine))..=narrow(high.get(machine))).contains(&value) == inside).into()
    }))))
}

fn arithmetic(operator: Arithmetic, a: &Expr, b: &Expr, span: Span) -> Closure {
    let divided = move |result: Option<i64>, machine: &mut Machine| {
        result.map_or_else(|| machine.fail(FaultKind::DivisionByZero, span), Value::from)
    };
    match operator {
        Arithmetic::Add => binary(a, b, move |a, b, machine| machine.checked(a + b, span)),
        Arithmetic::Subtract => binary(a, b, move |a, b, machine| machine.checked(a - b, span)),
        Arithmetic::Multiply => binary(a, b, move |a, b, machine| machine.checked(a * b, span)),
        Arithmetic::Divide => binary(a, b, move |a, b, machine| {
            divided(narrow(a).checked_div_euclid(narrow(b)), machine)
        }),
        Arithmetic::Remainder => binary(a, b, move |a, b, machine| {
            divided(narrow(a).checked_rem_euclid(narrow(b)), machine)
        }),
    }
}

fn measured(stack: &Stack, measure: WellMeasure, column: usize, line: usize) -> Value {
    let lines = stack.lines().iter();
    let count = match measure {
        WellMeasure::Blocks => lines.map(|line| line.count_ones() as usize).sum(),
        WellMeasure::FullLines => lines.filter(|&&line| stack.is_full(line)).count(),
        WellMeasure::Holes => stack.holes(u64::MAX),
        WellMeasure::HolesIn if column < stack.width() => stack.holes(1 << column),
        WellMeasure::HolesIn => 0,
        WellMeasure::Height => stack.height(column),
        WellMeasure::Filled => stack.is_filled(column, line.wrapping_sub(1)).into(),
    };
    count as Value
}
