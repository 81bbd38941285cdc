//! A checked expression with its type, and which types fit where.

use crate::eval::{
    Calls, Expr, Fault, FaultKind, Field, Kind, NONE, Op, Type, Value, Vocabulary, elements,
};
use crate::source::Span;

/// Stands for a value that another kind lacks: it is not none, equals nothing and is in no set.
const FOREIGN: Value = -1;

#[derive(Clone)]
pub struct Typed {
    pub expr: Expr,
    pub ty: Type,
}

impl Typed {
    pub fn new(expr: Expr, ty: Type) -> Self {
        Self { expr, ty }
    }

    pub fn of(op: Op, ty: Type) -> Self {
        Self::new(Expr::new(op), ty)
    }

    pub fn constant(value: Value, ty: Type) -> Self {
        Self::new(Expr::constant(value), ty)
    }

    /// A part of a card or a play. A part of none is none.
    pub fn field(self, field: Field, kind: Kind) -> Self {
        if self.ty.is_optional() {
            Self::of(Op::OptionalField(field, self.expr), Type::Maybe(kind))
        } else {
            Self::new(self.expr.field(field), Type::One(kind))
        }
    }

    /// The entry of a table that has one for each index of this value's kind.
    pub fn look_up(self, table: Vec<Value>, kind: Kind) -> Self {
        let ty = if table.contains(&NONE) { Type::Maybe(kind) } else { self.ty.with_kind(kind) };
        Self::of(Op::Lookup(table.into(), self.index()), ty)
    }

    /// Its place among the values of its kind.
    pub fn index(self) -> Expr {
        match self.ty.kind() {
            Some(Kind::Card | Kind::Play) => self.field(Field::INDEX, Kind::Number).expr,
            _ => self.expr,
        }
    }

    /// A play counts as its card, and the round's plays as their cards.
    pub fn into_card(self, vocabulary: &Vocabulary) -> Self {
        match self.ty {
            Type::Plays => {
                Self::of(Op::RoundCards(vocabulary.copies.clone()), Type::Set(Kind::Card))
            }
            ty if ty.kind() == Some(Kind::Play) => self.field(Field::CARD, Kind::Card),
            _ => self,
        }
    }

    /// The expression as a value of `wanted`, if it can be one.
    pub fn fit(&self, wanted: Type, vocabulary: &Vocabulary) -> Option<Expr> {
        let own = if wanted.kind() == Some(Kind::Play) {
            self.clone()
        } else {
            self.clone().into_card(vocabulary)
        };
        match (own.ty, wanted) {
            (Type::None, Type::Maybe(_)) | (Type::Empty, Type::Set(_)) => Some(own.expr),
            (Type::One(from), Type::One(to) | Type::Maybe(to))
            | (Type::Maybe(from), Type::Maybe(to)) => converted(own.expr, from, to, vocabulary),
            (Type::Set(from), Type::Set(to)) if from != to => {
                let element = |bit| {
                    converted(Expr::constant(bit as Value), from, to, vocabulary)?.as_constant()
                };
                let set = own.expr.as_constant().and_then(|set| {
                    elements(set).try_fold(0, |set, bit| Some(set | 1 << element(bit)?))
                });
                set.map(Expr::constant)
                    .or((matches!(from, Kind::Call(_)) && to == Kind::Call(Calls::Any))
                        .then_some(own.expr))
            }
            (ty, _) => (ty == wanted).then_some(own.expr),
        }
    }

    /// The value as one of a kind that has at least some values in common with its own.
    /// It is good only for comparing, as it may be none of that kind's.
    pub fn compared_as(&self, kind: Kind, vocabulary: &Vocabulary) -> Option<Expr> {
        self.fit(Type::Maybe(kind), vocabulary).or_else(|| match (self.ty.kind()?, kind) {
            (Kind::Call(_), Kind::Call(_)) => Some(self.expr.clone()),
            (own, _) if own.is_named() && kind.is_named() => {
                let table = vocabulary.conversion(own, kind, FOREIGN);
                let shares_any = table.iter().any(|&value| value != FOREIGN);
                shares_any.then(|| Expr::new(Op::Lookup(table.into(), self.expr.clone())))
            }
            _ => None,
        })
    }

    /// The bit that stands for this value in a set of `kind`.
    pub fn bit(&self, kind: Kind, vocabulary: &Vocabulary) -> Option<Expr> {
        Some(Self::new(self.fit(Type::Maybe(kind), vocabulary)?, self.ty.with_kind(kind)).index())
    }

    /// A set of `kind`, or one such value as a set.
    pub fn as_set(&self, kind: Kind, span: Span, vocabulary: &Vocabulary) -> Option<Expr> {
        let single = || Some(singleton(self.bit(kind, vocabulary)?, kind, span));
        self.fit(Type::Set(kind), vocabulary).or_else(single)
    }
}

/// The set that has one bit.
pub fn singleton(mut bit: Expr, kind: Kind, span: Span) -> Expr {
    if kind == Kind::Number {
        bit = Expr::new(Op::Slot(bit, Fault { problem: FaultKind::NumberOutsideSet, span }));
    }
    Expr::new(Op::Singleton(bit))
}

/// A value of one kind as one of another, if that has all values that it can be.
fn converted(value: Expr, from: Kind, to: Kind, vocabulary: &Vocabulary) -> Option<Expr> {
    match (from, to) {
        _ if from == to => Some(value),
        (Kind::Call(Calls::Unknown), Kind::Call(_))
        | (Kind::Call(_), Kind::Call(Calls::Any | Calls::Unknown)) => Some(value),
        _ if from.is_named() && to.is_named() => {
            let table = vocabulary.conversion(from, to, FOREIGN);
            let has_all = !table.contains(&FOREIGN);
            let value = Expr::new(Op::Lookup(table.into(), value));
            (has_all || value.as_constant().is_some_and(|value| value >= 0)).then_some(value)
        }
        _ => None,
    }
}

/// The type that both values fit, with each as a value of it.
pub fn unify(a: &Typed, b: &Typed, vocabulary: &Vocabulary) -> Option<(Type, Expr, Expr)> {
    let optional = |typed: &Typed| typed.ty.kind().map(Type::Maybe);
    let cards = (a.ty == Type::Plays).then_some(Type::Set(Kind::Card));
    let wider = [Kind::Call(Calls::Any)]
        .into_iter()
        .chain((0..vocabulary.kinds.len() as u8).map(Kind::Own));
    // Two values of different kinds may both be of a third.
    let wider = wider
        .filter(|_| a.ty.kind().zip(b.ty.kind()).is_some())
        .flat_map(|kind| [Type::One(kind), Type::Maybe(kind)]);
    [Some(a.ty), Some(b.ty), optional(a), optional(b), cards]
        .into_iter()
        .flatten()
        .chain(wider)
        .filter(|ty| !matches!(ty, Type::Range | Type::Plays))
        .find_map(|ty| Some((ty, a.fit(ty, vocabulary)?, b.fit(ty, vocabulary)?)))
}
