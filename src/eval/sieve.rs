//! A rule's condition for many cards at once. What does not depend on the card is worked out once.

use super::by_card::{ByCard, CardTest, cards_where};
use super::card_set::CardSet;
use super::range_test::RangeTest;
use super::{Expr, Field, Machine, Op, Register, Value};

/// Picks, from a set of cards, those for which a condition holds.
#[derive(Debug)]
pub enum Sieve {
    /// A condition that is the same for every card.
    Apart(Expr),
    Within(RangeTest),
    Test(CardTest),
    /// Whether the card is in a set that does not depend on it.
    Among(Expr),
    Outside(Expr),
    Not(Box<Sieve>),
    All(Vec<Sieve>),
    If(Box<[Sieve; 3]>),
    /// Sets of cards that the expression cannot tell apart, so that one card stands for each.
    ByClass(Expr, Vec<CardSet>),
}

impl Sieve {
    /// A card that leads is also the first play of its round.
    pub fn new(condition: &Expr, leads: bool, deck: &[Value]) -> Self {
        let registers = &[Register::PLAY, Register::PLAYS][..1 + usize::from(leads)];
        Self::of(condition, ByCard { registers, are_plays: true, deck })
    }

    fn of(condition: &Expr, card: ByCard) -> Self {
        let is_apart = |expr: &Expr| classes(expr, card).len() == 1;
        if let Some(test) = card.test(condition, is_apart) {
            return Self::Test(test);
        }
        let of = |part| Self::of(part, card);
        match condition.op() {
            Op::And(a, b) => {
                Self::All([a, b].into_iter().flat_map(|part| of(part).into_parts()).collect())
            }
            _ if is_apart(condition) => RangeTest::of(condition)
                .map_or_else(|| Self::Apart(condition.clone()), Self::Within),
            Op::Not(inner) => match of(inner) {
                Self::Among(set) => Self::Outside(set),
                inner => Self::Not(inner.into()),
            },
            Op::Or(a, b) => Self::If([of(a), Self::All(Vec::new()), of(b)].into()),
            Op::If(a, b, c) => Self::If([a, b, c].map(of).into()),
            Op::Member(bit, set)
                if matches!(bit.op(), Op::Field(Field::INDEX, play) if card.is_card(play))
                    && is_apart(set) =>
            {
                Self::Among(set.clone())
            }
            _ => Self::ByClass(condition.clone(), classes(condition, card)),
        }
    }

    fn into_parts(self) -> Vec<Self> {
        if let Self::All(parts) = self { parts } else { vec![self] }
    }

    /// On a machine where some card has been laid, which this replaces.
    #[inline(always)]
    pub fn select(&self, mut cards: CardSet, deck: &[Value], machine: &mut Machine) -> CardSet {
        for part in if let Self::All(parts) = self { parts } else { std::slice::from_ref(self) } {
            cards = match part {
                _ if cards.is_empty() => break,
                Self::Apart(condition) if condition.holds(machine) => cards,
                Self::Within(test) if test.holds(machine) => cards,
                Self::Apart(_) | Self::Within(..) => return CardSet::EMPTY,
                Self::Outside(set) => cards - CardSet::from_value(set.eval(machine)),
                Self::Test(test) => test.select(cards, machine),
                Self::Among(set) => cards & CardSet::from_value(set.eval(machine)),
                _ => part.select_slowly(cards, deck, machine),
            };
        }
        cards
    }

    fn select_slowly(&self, cards: CardSet, deck: &[Value], machine: &mut Machine) -> CardSet {
        match self {
            Self::Not(inner) => cards - inner.select(cards, deck, machine),
            Self::If(parts) => {
                let [condition, yes, no] = &**parts;
                let chosen = condition.select(cards, deck, machine);
                yes.select(chosen, deck, machine) | no.select(cards - chosen, deck, machine)
            }
            Self::ByClass(condition, classes) => {
                let mut chosen = CardSet::EMPTY;
                for &class in classes {
                    let Some(sample) = (class & cards).places().next() else { continue };
                    machine.replace_card(deck[sample]);
                    if condition.holds(machine) {
                        chosen |= class & cards;
                    }
                }
                chosen
            }
            _ => self.select(cards, deck, machine),
        }
    }
}

fn classes(expr: &Expr, card: ByCard) -> Vec<CardSet> {
    let mut classes = vec![CardSet::first(card.deck.len())];
    split(expr, card, &mut classes);
    classes
}

fn split(expr: &Expr, card: ByCard, classes: &mut Vec<CardSet>) {
    match expr.op() {
        Op::Constant(_) => {}
        Op::Field(Field::PLAYER, play) if card.is_card(play) => {}
        op if card.is_card(expr) || matches!(op, Op::Plays | Op::RoundCards(_)) => {
            *classes = (0..card.deck.len()).map(CardSet::only).collect();
        }
        op => match card.values(expr) {
            // `round.last` is never the card itself.
            None => op.operands().into_iter().for_each(|part| split(part, card, classes)),
            Some(values) => {
                for same in values.iter().map(|&value| cards_where(&values, |own| own == value)) {
                    let parts = classes.iter().flat_map(|&class| [class & same, class - same]);
                    *classes = parts.filter(|class| !class.is_empty()).collect();
                }
            }
        },
    }
}
