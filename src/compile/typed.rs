//! A checked expression with its type, and which types fit where.

use crate::eval::{Expr, Field, Kind, Op, Type, Value};
use crate::source::Span;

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

    /// A play counts as its card, and the round's plays as their cards.
    pub fn into_card(self) -> Self {
        match self.ty {
            Type::Plays => Self::of(Op::RoundCards, Type::Set(Kind::Card)),
            ty if ty.kind() == Some(Kind::Play) => self.field(Field::CARD, Kind::Card),
            _ => self,
        }
    }

    /// The expression as a value of `wanted`, if it can be one.
    pub fn fit(&self, wanted: Type) -> Option<Expr> {
        let Self { expr, ty } =
            if wanted.kind() == Some(Kind::Play) { self.clone() } else { self.clone().into_card() };
        let fits = match (ty, wanted) {
            (Type::None, Type::Maybe(_)) | (Type::Empty, Type::Set(_)) => true,
            (Type::One(kind), Type::Maybe(optional)) => kind == optional,
            _ => ty == wanted,
        };
        fits.then_some(expr)
    }

    /// The bit that stands for this value in a set of `kind`.
    pub fn bit(&self, kind: Kind) -> Option<Expr> {
        self.fit(Type::Maybe(kind)).map(|expr| match kind {
            Kind::Card => Self::new(expr, self.ty).field(Field::INDEX, kind).expr,
            _ => expr,
        })
    }

    /// A set of `kind`, or one such value as a set.
    pub fn as_set(&self, kind: Kind, span: Span) -> Option<Expr> {
        self.fit(Type::Set(kind)).or_else(|| Some(Expr::new(Op::Singleton(self.bit(kind)?, span))))
    }
}

/// The type that both values fit, with each as a value of it.
pub fn unify(a: &Typed, b: &Typed) -> Option<(Type, Expr, Expr)> {
    let optional = |typed: &Typed| typed.ty.kind().map(Type::Maybe);
    let cards = (a.ty == Type::Plays).then_some(Type::Set(Kind::Card));
    [Some(a.ty), Some(b.ty), optional(a), optional(b), cards]
        .into_iter()
        .flatten()
        .filter(|ty| !matches!(ty, Type::Range | Type::Plays))
        .find_map(|ty| Some((ty, a.fit(ty)?, b.fit(ty)?)))
}
