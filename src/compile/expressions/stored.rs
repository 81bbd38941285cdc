//! Reading givens, remembered facts and piles.

use super::facts::{HANDS, Lifetime};
use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::merge::Defined;
use crate::compile::named::Declared;
use crate::compile::scope::Scope;
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Fault, FaultKind, Kind, NONE, Op, Register, Type, Value};
use crate::model::{Fact, OrderedPile, PileOrder};
use crate::source::Span;
use crate::syntax::tree::{Definition, Expression, Form};
use crate::wording::{listed, quoted};

pub fn hands() -> Fact {
    Fact {
        name: HANDS.to_owned(),
        ty: Type::Set(Kind::Card),
        per: vec![Kind::Player],
        register: Register::HANDS,
    }
}

impl<'a> Checker<'a, '_> {
    pub fn use_stored(
        &mut self,
        entry: &'a Declared<'a, Defined<'a>>,
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Fact> {
        let mut kept = self.draft.parts.as_match.iter().flat_map(|own| &own.value.kept);
        let lifetime = match entry.value.definition {
            Definition::Given(_) => Lifetime::Log,
            _ if kept.any(|name| name.value == entry.name) => Lifetime::Match,
            _ => Lifetime::Game,
        };
        self.check_lifetime(entry.name, lifetime, span, scope)?;
        self.known.stored[entry.name].clone()
    }

    pub fn ordered_pile(&self, name: &str) -> Option<&OrderedPile> {
        self.known.ordered_piles.iter().find(|pile| pile.name == name)
    }

    pub fn is_kept_per(&self, name: &str) -> bool {
        matches!(self.known.stored.get(name), Some(Some(fact)) if !fact.per.is_empty())
    }

    pub fn kept_per(&self, name: &str, per: &[Kind]) -> String {
        let kinds = per.iter().map(|&kind| format!("per {}", self.vocabulary.kind_name(kind)));
        format!("{} is kept {}", quoted(name), listed(kinds, "and"))
    }

    pub fn lacks_index<T>(&mut self, name: &str, per: &[Kind], span: Span) -> Option<T> {
        let sample = per.iter().fold(name.to_owned(), |all, &kind| {
            format!("{all}[{}]", self.vocabulary.kind_name(kind))
        });
        let which = if per == [Kind::Player] { "whose" } else { "which" };
        self.refuse(
            Code::Type,
            span,
            self.kept_per(name, per),
            format!("say {which}, as in `{sample}`"),
        )
    }

    /// `name[a]` or `name[a][b]`.
    pub fn entry(&mut self, whole: &'a Expression, scope: &Scope<'a>) -> Option<Typed> {
        let (mut owner, mut written) = (whole, Vec::new());
        while let Form::Index(inner, key) = &*owner.form {
            written.insert(0, key);
            owner = inner;
        }
        let keys: Vec<_> =
            written.iter().map(|key| Some((self.expression(key, scope)?, key.span))).collect();
        let fact = self.indexed(owner, scope)?;
        let keys: Vec<_> = keys.into_iter().collect::<Option<_>>()?;
        if keys.len() != fact.per.len() {
            return self.lacks_index(&fact.name, &fact.per, whole.span);
        }
        let (place, is_optional) =
            (self.place_in(&fact, &keys)?, keys.iter().any(|(key, _)| key.ty.is_optional()));
        Some(match fact.ty.kind() {
            _ if !is_optional => Typed::of(Op::ReadFor(fact.register, place), fact.ty),
            Some(kind) => {
                Typed::of(Op::OptionalReadFor(fact.register, place, NONE), Type::Maybe(kind))
            }
            None => Typed::of(Op::OptionalReadFor(fact.register, place, 0), fact.ty),
        })
    }

    fn indexed(&mut self, owner: &'a Expression, scope: &Scope<'a>) -> Option<Fact> {
        match &*owner.form {
            Form::Name(name)
                if !self.is_own(name, owner.bare, scope)
                    && self.per_player_fact(name).is_some() =>
            {
                let (fact, name, lifetime) = self.per_player_fact(name)?;
                self.index.note(owner.bare, Meaning::BuiltIn(name), Some(fact.ty));
                self.check_lifetime(name, lifetime, owner.span, scope).map(|()| fact)
            }
            // A call's value may have the name of the fact that remembers it.
            Form::Name(name) if self.is_kept_per(name) => {
                let entry = self.draft.definitions.get(name)?;
                let fact = self.use_stored(entry, owner.span, scope);
                self.index.note(
                    owner.bare,
                    Meaning::Declared(entry.span),
                    fact.as_ref().map(|fact| fact.ty),
                );
                fact
            }
            _ => {
                self.expression(owner, scope)?;
                let help = "only `hands` and what is declared with `per` take `[…]`";
                self.refuse(Code::Type, owner.span, "this is not kept per player", help)
            }
        }
    }

    /// The place among a fact's registers for a value of each of its kinds, or none if any is none.
    pub fn place_in(&mut self, fact: &Fact, keys: &[(Typed, Span)]) -> Option<Expr> {
        let mut place = None;
        for (&kind, (key, span)) in fact.per.iter().zip(keys) {
            let wanted = key.ty.with_kind(kind);
            let index = Typed::new(self.require(key, wanted, *span)?, wanted).index();
            let index = if kind == Kind::Number {
                Expr::new(Op::Slot(index, Fault { problem: FaultKind::NumberNotKept, span: *span }))
            } else {
                index
            };
            let width = self.vocabulary.slots(kind) as Value;
            place = Some(place.map_or(index.clone(), |row| Expr::new(Op::Cell(row, index, width))));
        }
        place
    }
}

/// The card on top of a pile, or none if it is empty.
pub fn top_of(order: PileOrder) -> Typed {
    Typed::of(Op::Read(order.top), Type::Maybe(Kind::Card))
}

pub fn bottom_of(order: PileOrder) -> Typed {
    let places = [NONE].into_iter().chain(0..order.room as Value).collect();
    let place = Op::Lookup(places, Expr::new(Op::Size(Expr::read(order.set))));
    Typed::of(Op::OptionalReadFor(order.top, Expr::new(place), NONE), Type::Maybe(Kind::Card))
}
