//! Expressions that depend on nothing but one card, worked out for the whole deck in advance.

use super::card_set::CardSet;
use super::{Expr, Field, Machine, NONE, Op, Register, Value};
use crate::syntax::tree::Comparison;

/// A larger expression is left as it is, so that loading a rule file stays quick.
const MOST_STEPS: u64 = 1000;

/// Some registers that all hold the card, or a play of it.
#[derive(Clone, Copy)]
pub struct ByCard<'a> {
    pub registers: &'a [Register],
    /// Whether they hold a play, of which only the card's own parts count.
    pub are_plays: bool,
    pub deck: &'a [Value],
}

impl ByCard<'_> {
    pub fn is_card(self, expr: &Expr) -> bool {
        matches!(expr.op(), Op::Read(register) if self.registers.contains(register))
    }

    /// Its value for each bit of a set, if nothing else decides that and no card makes it fail.
    pub fn values(self, expr: &Expr) -> Option<Vec<Value>> {
        if expr.cost() > MOST_STEPS || !self.decides(expr) {
            return None;
        }
        let expr = self.in_first_register(expr);
        let mut machine = Machine::new(vec![0]);
        let value = |&card: &Value| {
            machine[Register(0)] = card;
            expr.eval_quietly(&mut machine)
        };
        self.deck.iter().map(value).collect()
    }

    fn decides(self, expr: &Expr) -> bool {
        match expr.op() {
            Op::Field(field, play) if self.is_card(play) => *field != Field::PLAYER,
            Op::Read(_) => self.is_card(expr) && !self.are_plays,
            Op::Fold(_) | Op::Range(..) | Op::Recorded(_) => false,
            op => {
                op.register().is_none() && op.operands().into_iter().all(|part| self.decides(part))
            }
        }
    }

    fn in_first_register(self, expr: &Expr) -> Expr {
        if self.is_card(expr) {
            return Expr::read(Register(0));
        }
        Expr::new(expr.op().map(|part| self.in_first_register(part)))
    }

    /// The cards for which a condition holds. `is_apart` says that an expression does not read the card.
    pub fn test(self, condition: &Expr, is_apart: impl Fn(&Expr) -> bool) -> Option<CardTest> {
        if let Some(values) = self.values(condition) {
            return Some(CardTest::Fixed(cards_where(&values, |holds| holds != 0)));
        }
        let Op::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), a, b) =
            condition.op()
        else {
            return None;
        };
        let (values, other) = [(a, b), (b, a)].into_iter().find_map(|(own, other)| {
            Some((self.values(own).filter(|_| is_apart(other))?, other))
        })?;
        let must_equal = *comparison == Comparison::Equal;
        let passing = |wanted| cards_where(&values, |own| (own == wanted) == must_equal);
        values.iter().all(|value| (0..64).contains(value)).then(|| CardTest::Matching {
            by_value: (0..64).map(passing).collect(),
            value: other.clone(),
            otherwise: passing(NONE),
        })
    }
}

/// `values` has one for each place in the deck.
pub fn cards_where(values: &[Value], holds: impl Fn(Value) -> bool) -> CardSet {
    CardSet::first(values.len()).filter(|place| holds(values[place]))
}

/// A condition that is asked of every card at once.
#[derive(Debug)]
pub enum CardTest {
    Fixed(CardSet),
    /// Whether something about the card equals a value, or else differs from it.
    Matching {
        by_value: Vec<CardSet>,
        value: Expr,
        otherwise: CardSet,
    },
}

impl CardTest {
    /// Those of some cards that pass. Without any, nothing is worked out, and so nothing fails.
    #[inline]
    pub fn select(&self, cards: CardSet, machine: &mut Machine) -> CardSet {
        if cards.is_empty() { cards } else { cards & self.passing(machine) }
    }

    #[inline]
    pub fn passing(&self, machine: &mut Machine) -> CardSet {
        match self {
            Self::Fixed(own) => *own,
            Self::Matching { by_value, value, otherwise } => {
                // A cast would turn none, or a large number, into a small one on 32 bits.
                let place = usize::try_from(value.eval(machine)).ok();
                *place.and_then(|place| by_value.get(place)).unwrap_or(otherwise)
            }
        }
    }
}
