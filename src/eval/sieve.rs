//! A rule's condition for many cards at once. What does not depend on the card is worked out once.

use super::{Expr, Field, Machine, Op, Register, Value, Vocabulary};
use crate::blocks::bits;

/// Picks, from a set of cards, those for which a condition holds.
#[derive(Debug)]
pub enum Sieve {
    Fixed(u64),
    /// Whether the card is in a set that does not depend on it.
    Among(Expr),
    Not(Box<Sieve>),
    If(Box<[Sieve; 3]>),
    /// Sets of cards that the expression cannot tell apart, so that one card stands for each.
    ByClass(Expr, Vec<u64>),
}

impl Sieve {
    /// A card that leads is also the first play of its round.
    pub fn new(condition: &Expr, leads: bool, vocabulary: &Vocabulary) -> Self {
        Builder { leads, vocabulary }.sieve(condition)
    }

    /// On a machine where some card has been laid, which this replaces.
    #[inline]
    pub fn select(&self, cards: u64, deck: &[Value], machine: &mut Machine) -> u64 {
        match self {
            _ if cards == 0 => 0,
            Self::Fixed(own) => cards & own,
            _ => self.work_out(cards, deck, machine),
        }
    }

    fn work_out(&self, cards: u64, deck: &[Value], machine: &mut Machine) -> u64 {
        match self {
            Self::Fixed(own) => cards & own,
            Self::Among(set) => cards & set.eval(machine) as u64,
            Self::Not(inner) => cards & !inner.select(cards, deck, machine),
            Self::If(parts) => {
                let [condition, yes, no] = &**parts;
                let chosen = condition.select(cards, deck, machine);
                yes.select(chosen, deck, machine) | no.select(cards & !chosen, deck, machine)
            }
            Self::ByClass(condition, classes) if classes.len() == 1 => {
                if condition.holds(machine) {
                    cards
                } else {
                    0
                }
            }
            Self::ByClass(condition, classes) => {
                let holds = |class: &u64| {
                    lay(deck[class.trailing_zeros() as usize], machine);
                    condition.holds(machine)
                };
                let present = classes.iter().map(|class| class & cards).filter(|&class| class != 0);
                present.filter(holds).sum()
            }
        }
    }
}

#[inline]
fn lay(card: Value, machine: &mut Machine) {
    let play = machine[Register::PLAY] & !Field::CARD.holding(-1) | card;
    let place = Register::PLAYS.plus(machine[Register::STANDING] as usize - 1);
    (machine[Register::PLAY], machine[place]) = (play, play);
}

struct Builder<'a> {
    leads: bool,
    vocabulary: &'a Vocabulary,
}

impl Builder<'_> {
    fn sieve(&self, condition: &Expr) -> Sieve {
        let faces = self.vocabulary.faces;
        if let Some(values) = self.by_card(condition) {
            return Sieve::Fixed(
                bits(faces).zip(values).map(|(bit, holds)| u64::from(holds != 0) << bit).sum(),
            );
        }
        let classes = self.classes(condition);
        let choice = |parts| Sieve::If(Box::new(parts));
        match condition.op() {
            _ if classes.len() == 1 => Sieve::ByClass(condition.clone(), classes),
            Op::Not(inner) => Sieve::Not(self.sieve(inner).into()),
            Op::And(a, b) => choice([self.sieve(a), self.sieve(b), Sieve::Fixed(0)]),
            Op::Or(a, b) => choice([self.sieve(a), Sieve::Fixed(faces), self.sieve(b)]),
            Op::If(a, b, c) => choice([a, b, c].map(|part| self.sieve(part))),
            Op::Member(bit, set) if self.is_own_bit(bit) && self.classes(set).len() == 1 => {
                Sieve::Among(set.clone())
            }
            _ => Sieve::ByClass(condition.clone(), classes),
        }
    }

    fn is_card(&self, expr: &Expr) -> bool {
        matches!(expr.op(), Op::Read(Register::PLAY))
            || self.leads && matches!(expr.op(), Op::Read(Register::PLAYS))
    }

    fn is_own_bit(&self, expr: &Expr) -> bool {
        matches!(expr.op(), Op::Field(Field::INDEX, play) if self.is_card(play))
    }

    fn reads_only_the_card(&self, expr: &Expr) -> bool {
        match expr.op() {
            Op::Field(field, play) if self.is_card(play) => *field != Field::PLAYER,
            Op::Fold(_) | Op::Range(..) => false,
            op => {
                op.register().is_none()
                    && op.operands().into_iter().all(|part| self.reads_only_the_card(part))
            }
        }
    }

    /// Its value for each card, if nothing else decides that and none of them makes it fail.
    fn by_card(&self, expr: &Expr) -> Option<Vec<Value>> {
        self.reads_only_the_card(expr).then_some(())?;
        let mut machine = Machine::new(vec![1; Register::FIRST_FREE.0 as usize]);
        let value = |bit: usize| {
            lay(self.vocabulary.deck[bit], &mut machine);
            expr.eval_quietly(&mut machine)
        };
        bits(self.vocabulary.faces).map(value).collect()
    }

    fn classes(&self, expr: &Expr) -> Vec<u64> {
        let mut classes = vec![self.vocabulary.faces];
        self.split(expr, &mut classes);
        classes
    }

    fn split(&self, expr: &Expr, classes: &mut Vec<u64>) {
        let faces = self.vocabulary.faces;
        match (expr.op(), self.by_card(expr)) {
            (Op::Constant(_), _) => {}
            (_, Some(values)) => {
                let alike = |value: &Value| -> u64 {
                    bits(faces).zip(&values).map(|(bit, own)| u64::from(own == value) << bit).sum()
                };
                for same in values.iter().map(alike) {
                    *classes =
                        classes.iter().flat_map(|class| [class & same, class & !same]).collect();
                    classes.retain(|&class| class != 0);
                }
            }
            (Op::Field(Field::PLAYER, play), _) if self.is_card(play) => {}
            (op, _) if self.is_card(expr) || matches!(op, Op::Plays | Op::RoundCards(_)) => {
                *classes = bits(faces).map(|bit| 1 << bit).collect();
            }
            // `round.last` is never the card itself.
            (op, _) => op.operands().into_iter().for_each(|part| self.split(part, classes)),
        }
    }
}
