//! Checks quantifiers, and bounds how many elements each can visit.

use super::facts::NEVER_EMPTY;
use crate::compile::checker::Checker;
use crate::compile::scope::Scope;
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Fold, Kind, LARGEST, Op, Type};
use crate::limits;
use crate::source::Span;
use crate::syntax::tree::{Expression, Form, Quantified, Quantifier};

impl<'a> Checker<'a, '_> {
    pub fn quantified(
        &mut self,
        quantified: &'a Quantified,
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let Quantified { quantifier, variable, collection: written, filter, body } = quantified;
        let collection = self.expression(written, scope)?;
        let (fold, kind, inner) =
            self.fold((&variable.value, variable.span), collection, written.span, scope)?;
        let measure = if matches!(quantifier, Quantifier::Any | Quantifier::All) {
            Type::TRUTH
        } else {
            Type::NUMBER
        };
        let filter =
            filter.as_ref().map(|filter| self.expect(filter, Type::TRUTH, &inner).ok_or(()));
        if *quantifier == Quantifier::Collect {
            let fold =
                Fold { quantifier: *quantifier, filter: filter.transpose().ok()?, span, ..fold };
            return self.collect(fold, body.as_ref(), &inner);
        }
        let body = body.as_ref().map(|body| self.expect(body, measure, &inner).ok_or(()));
        let (filter, body) = (filter.transpose().ok()?, body.transpose().ok()?);

        let certain = filter.is_none() && self.is_never_empty(written, scope);
        let found = |kind| if certain { Type::One(kind) } else { Type::Maybe(kind) };
        let ty = match quantifier {
            Quantifier::Any | Quantifier::All | Quantifier::Count | Quantifier::Sum => measure,
            Quantifier::Highest | Quantifier::Lowest => found(Kind::Number),
            Quantifier::Best | Quantifier::First | Quantifier::Last | Quantifier::Collect => {
                found(kind)
            }
        };
        let fold = Fold { quantifier: *quantifier, filter, body, span, ..fold };
        Some(Typed::new(self.early(Expr::new(Op::Fold(fold))), ty))
    }

    /// The set of the elements, or of what a body gives for each.
    pub fn collect(
        &mut self,
        fold: Fold,
        body: Option<&'a Expression>,
        inner: &Scope<'a>,
    ) -> Option<Typed> {
        let (given, span) = match body {
            Some(body) => (self.expression(body, inner)?, body.span),
            None => (Typed::new(Expr::read(fold.variable), Type::One(fold.kind)), fold.span),
        };
        let given = given.into_card(&self.vocabulary);
        let (Type::One(kind) | Type::Maybe(kind) | Type::Set(kind)) = given.ty else {
            let message = format!("a set cannot hold {}", self.describe(given.ty));
            return self.refuse(Code::Type, span, message, "give a single value or a set");
        };
        let ty = self.set_of(kind, span)?;
        let (body, copies) =
            (given.as_set(kind, span, &self.vocabulary), self.vocabulary.copies_in(kind));
        Some(Typed::new(self.early(Expr::new(Op::Fold(Fold { body, copies, ..fold }))), ty))
    }

    /// Works a quantifier out now if no game can change it, for as long as that stays quick.
    fn early(&mut self, quantifier: Expr) -> Expr {
        let spent = self.cost.early_steps.saturating_add(quantifier.cost());
        if !quantifier.is_fixed() || spent > limits::EVALUATION_STEPS {
            return quantifier;
        }
        self.cost.early_steps = spent;
        self.scratch.grow(self.registers.len());
        quantifier.worked_out(&mut self.scratch)
    }

    /// A bare walk through a collection, the kind of its elements, and the scope inside it.
    pub fn fold(
        &mut self,
        (variable, declared): (&'a str, Span),
        collection: Typed,
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<(Fold, Kind, Scope<'a>)> {
        let (kind, most) = self.elements(&collection, span)?;
        let (inner, variable) = self.bind(scope, variable, declared, kind);
        let deck = (kind.named_as() == Kind::Card).then(|| self.vocabulary.deck.as_slice().into());
        let fold = Fold {
            quantifier: Quantifier::All,
            variable,
            kind,
            recorded: false,
            collection: collection.expr,
            deck,
            copies: None,
            most,
            filter: None,
            body: None,
            span,
        };
        Some((fold, kind, inner))
    }

    /// The kind of a collection's elements, and the most that it can have.
    fn elements(&mut self, collection: &Typed, span: Span) -> Option<(Kind, u64)> {
        Some(match (collection.ty, collection.expr.op()) {
            (Type::Set(kind), Op::Constant(set)) => (kind, set.count_ones().into()),
            (Type::Set(kind), _) => (kind, self.vocabulary.slots(kind) as u64),
            (Type::Plays, _) => (Kind::Play, self.vocabulary.players.len() as u64),
            (_, Op::Range(low, high, _)) => match low.as_constant().zip(high.as_constant()) {
                Some((low, high)) => (Kind::Number, (high - low + 1).clamp(0, LARGEST) as u64),
                None => (Kind::Number, limits::VARYING_RANGE as u64),
            },
            (ty, _) => {
                let message = format!("cannot go through {}", self.describe(ty));
                return self.refuse(
                    Code::Type,
                    span,
                    message,
                    "name a set, a range such as `1..3`, or `round.plays`",
                );
            }
        })
    }

    /// Judged by the spelling alone, so that no setting can change a type.
    fn is_never_empty(&self, collection: &Expression, scope: &Scope) -> bool {
        let (root, path) = match &*collection.form {
            Form::Name(name) => (name, name.clone()),
            Form::Field(owner, field) => match &*owner.form {
                Form::Name(name) => (name, format!("{name}.{}", field.value)),
                _ => return false,
            },
            _ => return false,
        };
        path.ends_with(".values") && self.kind_named(root).is_some()
            || !self.is_own(root, collection.span, scope) && NEVER_EMPTY.contains(&path.as_str())
    }
}
