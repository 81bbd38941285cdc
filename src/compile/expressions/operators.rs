//! Checks the binary operators.

use crate::compile::checker::Checker;
use crate::compile::scope::Scope;
use crate::compile::typed::{Typed, unify};
use crate::eval::{Calls, Expr, Kind, Op, Type, Vocabulary};
use crate::source::Span;
use crate::syntax::tree::{Arithmetic, Comparison, Expression, Operator, Spanned};

impl<'a> Checker<'a, '_> {
    pub fn binary(
        &mut self,
        operator: &Spanned<Operator>,
        left: &'a Expression,
        right: &'a Expression,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let (a, b) = (self.expression(left, scope), self.expression(right, scope));
        let (a, b) = (a?, b?);
        apply(operator.value, &a, &b, left.span.to(right.span), &self.vocabulary).or_else(|| {
            let message = self.complaint(operator, a.ty, b.ty);
            self.mismatch(message, [(a.ty, left.span), (b.ty, right.span)])
        })
    }

    fn complaint(&self, operator: &Spanned<Operator>, a: Type, b: Type) -> String {
        let site = self.site(operator.span);
        let sign = site.span.text(site.source.text());
        let (a, b) = (self.describe(a), self.describe(b));
        match operator.value {
            Operator::Compare(Comparison::Equal | Comparison::NotEqual) => {
                format!("cannot compare {a} with {b}")
            }
            Operator::In | Operator::NotIn => format!("cannot look for {a} in {b}"),
            Operator::Otherwise => format!("{b} cannot stand in for {a}"),
            Operator::And | Operator::Or => {
                format!("`{sign}` needs two truth values, not {a} and {b}")
            }
            Operator::Arithmetic(Arithmetic::Add | Arithmetic::Subtract) => {
                format!("`{sign}` needs two numbers, or a set and what it holds, not {a} and {b}")
            }
            _ => format!("`{sign}` needs two numbers, not {a} and {b}"),
        }
    }
}

fn apply(
    operator: Operator,
    a: &Typed,
    b: &Typed,
    span: Span,
    vocabulary: &Vocabulary,
) -> Option<Typed> {
    let both = |ty| a.fit(ty, vocabulary).zip(b.fit(ty, vocabulary));
    let truth = |op| Typed::of(op, Type::TRUTH);
    match operator {
        Operator::And => both(Type::TRUTH).map(|(a, b)| truth(Op::And(a, b))),
        Operator::Or => both(Type::TRUTH).map(|(a, b)| truth(Op::Or(a, b))),
        Operator::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)) => {
            let unified = unify(a, b, vocabulary).map(|(_, a, b)| (a, b));
            let (a, b) = unified
                .or_else(|| Some((a.compared_as(b.ty.kind()?, vocabulary)?, b.expr.clone())))?;
            Some(truth(Op::Compare(comparison, a, b)))
        }
        Operator::Compare(comparison) => {
            let ordered = || in_order(a, b, vocabulary);
            both(Type::NUMBER).or_else(ordered).map(|(a, b)| truth(Op::Compare(comparison, a, b)))
        }
        Operator::In => member(a, b, vocabulary).map(|member| Typed::new(member, Type::TRUTH)),
        Operator::NotIn => member(a, b, vocabulary).map(|member| truth(Op::Not(member))),
        Operator::Range => {
            both(Type::NUMBER).map(|(low, high)| Typed::of(Op::Range(low, high, span), Type::Range))
        }
        Operator::Otherwise => {
            let (ty, first, second) = unify(a, b, vocabulary)?;
            let kind = ty.kind()?;
            let ty = if a.ty.is_optional() && b.ty.is_optional() {
                Type::Maybe(kind)
            } else {
                Type::One(kind)
            };
            Some(Typed::of(Op::Otherwise(first, second), ty))
        }
        Operator::Arithmetic(operator) => match both(Type::NUMBER) {
            Some((a, b)) => Some(Typed::of(Op::Arithmetic(operator, a, b, span), Type::NUMBER)),
            None => combine_sets(operator, a.clone().into_card(vocabulary), b, span, vocabulary),
        },
    }
}

/// Two values of a kind that has an order. `none` is stored below every value, so it comes first.
fn in_order(a: &Typed, b: &Typed, vocabulary: &Vocabulary) -> Option<(Expr, Expr)> {
    let both =
        |kind| a.fit(Type::Maybe(kind), vocabulary).zip(b.fit(Type::Maybe(kind), vocabulary));
    let own = |side: &Typed| side.ty.kind().filter(|kind| matches!(kind, Kind::Own(_)));
    let varying = |side: &Typed| own(side).filter(|_| side.expr.as_constant().is_none());
    match (varying(a), varying(b)) {
        // Two kinds with the same values may list them in different orders.
        (Some(left), Some(right)) if left != right => both(left).xor(both(right)),
        (Some(kind), _) | (_, Some(kind)) => both(kind),
        (None, None) => {
            let kinds = (0..vocabulary.kinds.len() as u8).map(Kind::Own);
            kinds.chain([Kind::Call(Calls::Any)]).find_map(both)
        }
    }
}

fn member(element: &Typed, collection: &Typed, vocabulary: &Vocabulary) -> Option<Expr> {
    let collection = collection.clone().into_card(vocabulary);
    match (collection.ty, collection.expr.op()) {
        (Type::Set(kind), _) => {
            let bit =
                element.bit(kind, vocabulary).or_else(|| element.compared_as(kind, vocabulary))?;
            Some(Expr::new(Op::Member(bit, collection.expr)))
        }
        (Type::Empty, _) => element.ty.kind().map(|_| Expr::constant(0)),
        // `none` is stored below every number, so it is in no range.
        (_, Op::Range(low, high, _)) => Some(Expr::new(Op::Between(
            element.fit(Type::Maybe(Kind::Number), vocabulary)?,
            low.clone(),
            high.clone(),
        ))),
        _ => None,
    }
}

fn combine_sets(
    operator: Arithmetic,
    set: Typed,
    other: &Typed,
    span: Span,
    vocabulary: &Vocabulary,
) -> Option<Typed> {
    let Type::Set(kind) = set.ty else { return None };
    let (other, copies) = (other.as_set(kind, span, vocabulary)?, vocabulary.copies_in(kind));
    match operator {
        Arithmetic::Add => Some(Typed::of(Op::Union(set.expr, other, copies), set.ty)),
        Arithmetic::Subtract => Some(Typed::of(Op::Difference(set.expr, other, copies), set.ty)),
        _ => None,
    }
}
