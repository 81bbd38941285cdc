//! Givens, remembered facts and piles: the registers that they are kept in, and reading them.

use super::checker::Checker;
use super::facts::{HANDS, Lifetime};
use super::index::Meaning;
use super::merge::Defined;
use super::named::Declared;
use super::scope::{Scope, When};
use super::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Kind, NONE, Op, Register, Type, Value};
use crate::limits;
use crate::model::{Fact, Given, Range, Reads, Table, reads};
use crate::source::Span;
use crate::syntax::tree::{Annotation, Definition, Expression, Form, Name, Stored, TypeName};
use crate::wording::{listed, quoted};

/// The most kinds that a fact is kept per.
const MOST_KINDS: usize = 2;

pub fn hands() -> Fact {
    Fact {
        name: HANDS.to_owned(),
        ty: Type::Set(Kind::Card),
        per: vec![Kind::Player],
        register: Register::HANDS,
    }
}

impl<'a> Checker<'a, '_> {
    /// Gives each of them its registers, so that any order of use works.
    pub fn declare_stored(&mut self) {
        for entry in self.draft.definitions.iter() {
            self.claim(entry.name, entry.span);
            let fact = match entry.value.definition {
                Definition::Given(Stored { annotation, per, .. })
                | Definition::Remember(Stored { annotation, per, .. }, _) => {
                    self.annotated(annotation).and_then(|ty| self.declare_fact(entry, ty, per))
                }
                Definition::Pile(_) => self.declare_fact(entry, Type::Set(Kind::Card), &[]),
                Definition::Setting { .. } | Definition::Let { .. } => continue,
            };
            self.stored.insert(entry.name, fact);
        }
    }

    fn declare_fact(&mut self, entry: &Declared<Defined>, ty: Type, per: &[Name]) -> Option<Fact> {
        if let Some(extra) = per.get(MOST_KINDS) {
            return self.refuse(
                Code::Declaration,
                extra.span,
                "a fact is kept per two kinds at most",
                "split it into several",
            );
        }
        let per = per.iter().map(|name| self.kind_to_keep_per(name)).collect::<Option<_>>()?;
        let fact = Fact { name: entry.name.to_owned(), ty, per, register: Register::FIRST_FREE };
        let size = fact.size(&self.vocabulary);
        if self.registers.len() + size > limits::KEPT_VALUES {
            let message = format!(
                "with this, a game would keep more than {} values, the limit",
                limits::KEPT_VALUES
            );
            return self.refuse(Code::Limit, entry.span, message, "keep it per smaller kinds");
        }
        Some(Fact { register: self.allocate(size), ..fact })
    }

    fn kind_to_keep_per(&mut self, name: &Name) -> Option<Kind> {
        if self.draft.table == Table::Well && name.value == "player" {
            return self.refuse(
                Code::Declaration,
                name.span,
                "a well has no players",
                "remove `per player`",
            );
        }
        match self.kind(name)? {
            Kind::Play => self.refuse(
                Code::Type,
                name.span,
                "a fact cannot be kept per play",
                "write `per card`",
            ),
            kind => Some(kind),
        }
    }

    pub fn start_with(&mut self, fact: &Fact, value: Value) {
        self.registers[fact.register.0 as usize..][..fact.size(&self.vocabulary)].fill(value);
    }

    pub fn given(
        &mut self,
        entry: &'a Declared<'a, Defined<'a>>,
        stored: &'a Stored,
    ) -> Option<Given> {
        let fact = self.stored[entry.name].clone()?;
        if fact.ty.kind() == Some(Kind::Play) {
            return self.refuse(
                Code::Type,
                stored.annotation.span,
                "a log cannot give a play",
                "write `card`",
            );
        }
        let range = self.range(&stored.annotation);
        let is_fixed = range.as_ref().is_some_and(|range| range.ends().all(Expr::is_fixed));
        let bounds = is_fixed.then(|| self.bounds(&stored.annotation)).flatten();
        let default = entry.value.new_value.or(stored.value.as_ref());
        if let Some(default) = default {
            let value = self.constant(entry.name, default, fact.ty, bounds)?;
            self.start_with(&fact, value);
        }
        Some(Given { fact, range, has_default: default.is_some(), pinned: entry.value.pinned })
    }

    fn range(&mut self, annotation: &'a Annotation) -> Option<Range> {
        let TypeName::Bounds { low, high, .. } = &annotation.value else { return None };
        let mut end = |end| {
            self.whole_as(end, Type::NUMBER, &Scope::at(When::Setup("a given's range"))).ok_or(())
        };
        Some(Range {
            low: end(low).ok()?,
            high: high.as_ref().map(end).transpose().ok()?,
            span: annotation.span,
        })
    }

    /// Each given comes after those that its range reads, and otherwise keeps its place.
    pub fn in_order_of_need(&mut self, mut waiting: Vec<Given>) -> Vec<Given> {
        let mut ordered = Vec::new();
        while !waiting.is_empty() {
            let unplaced: Reads = waiting.iter().map(|given| given.fact.register).collect();
            let is_ready = |given: &mut Given| {
                reads(given.range.iter().flat_map(Range::ends)).is_disjoint(&unplaced)
            };
            let placed = ordered.len();
            ordered.extend(waiting.extract_if(.., is_ready));
            if let Some(range) = waiting
                .first()
                .and_then(|given| given.range.as_ref())
                .filter(|_| ordered.len() == placed)
            {
                self.mistakes.declare(
                    range.span,
                    "the ranges of some givens depend on one another",
                    "give one of them fixed ends",
                );
                break;
            }
        }
        ordered
    }

    pub fn use_stored(
        &mut self,
        entry: &'a Declared<'a, Defined<'a>>,
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Fact> {
        let lifetime = if matches!(entry.value.definition, Definition::Given(_)) {
            Lifetime::Log
        } else {
            Lifetime::Game
        };
        self.check_lifetime(entry.name, lifetime, span, scope)?;
        self.stored[entry.name].clone()
    }

    pub fn is_kept_per(&self, name: &str) -> bool {
        matches!(self.stored.get(name), Some(Some(fact)) if !fact.per.is_empty())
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
            Form::Name(name) if !self.is_own(name, owner.bare, scope) && self.is_hands(name) => {
                self.index.note(owner.bare, Meaning::BuiltIn(HANDS), Some(Type::Set(Kind::Card)));
                self.check_lifetime(name, Lifetime::Game, owner.span, scope).map(|()| hands())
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
            let index =
                if kind == Kind::Number { Expr::new(Op::Slot(index, *span)) } else { index };
            let width = self.vocabulary.slots(kind) as Value;
            place = Some(place.map_or(index.clone(), |row| Expr::new(Op::Cell(row, index, width))));
        }
        place
    }
}
