//! Resolves names, with their fields and indexes.

use super::checker::Checker;
use super::facts::{HANDS, Lifetime};
use super::index::Meaning;
use super::scope::Scope;
use super::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Field, Kind, NONE, Op, Register, Type, Value};
use crate::model::{Fact, Table};
use crate::source::Span;
use crate::syntax::tree::{Expression, Form, Name};
use crate::wording::{nearest, quoted};

impl<'a> Checker<'a, '_> {
    pub fn name(&mut self, name: &str, span: Span, scope: &Scope<'a>) -> Option<Typed> {
        if self.is_own(name, span, scope) {
            let local = scope.local(name).map(|local| (local.value.clone(), local.declared));
            if let Some((value, declared)) = local.or_else(|| self.constants.get(name).cloned()) {
                return self.mention(span, Meaning::Declared(declared), Some(value));
            }
            return self.use_definition(
                self.draft.definitions.get(name)?,
                &[],
                (span, span),
                scope,
            );
        }
        if let Some(fact) = self.table_fact(name) {
            return self.read_fact(fact, span, scope);
        }
        if self.is_hands(name) {
            return self.lacks_index(name, span);
        }
        match self.vocabulary.names(Kind::Card).iter().position(|card| *card == name) {
            Some(card) if !self.vocabulary.deck.is_empty() => {
                Some(Typed::constant(self.vocabulary.deck[card], Type::One(Kind::Card)))
            }
            _ => self.unknown_name(name, span, scope),
        }
    }

    /// Whether a name that is used at `span` is one that the files declare.
    ///
    /// That wins over a fact of the table, so that a new fact cannot break an old file. But the
    /// files that a variant extends were written for the fact, and keep it.
    pub fn is_own(&self, name: &str, span: Span, scope: &Scope) -> bool {
        let layer = |span| self.mistakes.sources.text_of(span);
        let constant = self.constants.get(name).map(|&(_, declared)| layer(declared));
        let declared = constant.or_else(|| Some(self.draft.definitions.get(name)?.first_layer));
        let is_in_parent =
            |declared| (declared + 1..self.draft.lineage.len()).contains(&layer(span));
        scope.local(name).is_some()
            || declared
                .is_some_and(|declared| !(is_in_parent(declared) && self.is_table_name(name)))
    }

    fn is_table_name(&self, name: &str) -> bool {
        self.table_facts().iter().any(|(path, ..)| path.split('.').next() == Some(name))
            || self.is_hands(name)
    }

    fn is_hands(&self, name: &str) -> bool {
        name == HANDS && self.draft.table == Table::Tricks
    }

    fn unknown_name<T>(&mut self, name: &str, span: Span, scope: &Scope<'a>) -> Option<T> {
        let doubtful = &self.draft.doubtful;
        let lacks_names = self.draft.table == Table::Tricks
            && (self.vocabulary.deck.is_empty() || self.vocabulary.players.is_empty());
        if self.mistakes.is_full() || doubtful.contains(&name) || lacks_names {
            return None;
        }
        if let Some(field) = self.fields_of(name).first() {
            let help = format!("name one of its parts, such as `{name}.{field}`");
            return self.refuse(
                Code::Type,
                span,
                format!("{} is not a value by itself", quoted(name)),
                help,
            );
        }
        let mut constants: Vec<_> = self.constants.keys().copied().collect();
        constants.sort_unstable();
        let known = (scope.locals.iter().map(|local| local.name))
            .chain(self.draft.definitions.names())
            .chain(self.table_facts().iter().map(|(path, ..)| *path))
            .chain(constants)
            .chain(self.vocabulary.names(Kind::Card))
            .chain(["none", "true", "false"]);
        let help = match nearest(name, known) {
            _ if self.variables.contains(name) => format!(
                "`{name}` exists only inside its quantifier; use brackets to extend that, or `for each {name} in …` on a rule"
            ),
            _ if self.functions().any(|(function, ..)| *function == name) => {
                format!("it is a function, as in `{name}(…)`")
            }
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                "declare it with `setting`, `let` or `remember`, or check its spelling".to_owned()
            }
        };
        self.refuse(Code::UnknownName, span, format!("unknown name {}", quoted(name)), help)
    }

    /// The table's facts that are written `owner.field`.
    fn fields_of(&self, owner: &str) -> Vec<&'static str> {
        self.table_facts()
            .iter()
            .filter_map(|(path, ..)| path.strip_prefix(owner)?.strip_prefix('.'))
            .collect()
    }

    pub fn field(
        &mut self,
        owner: &'a Expression,
        field: &Name,
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let mut known = Vec::new();
        if let Form::Name(name) = &*owner.form
            && !self.is_own(name, owner.bare, scope)
        {
            if let Some(fact) = self.table_fact(&format!("{name}.{}", field.value)) {
                return self.read_fact(fact, span, scope);
            }
            known = self.fields_of(name);
            if !known.is_empty() && self.table_fact(name).is_none() {
                return self.unknown(&format!("`{name}` fact"), field, &known);
            }
        }
        let owner = self.expression(owner, scope)?;
        let own: &[&str] = match (owner.ty, owner.ty.kind()) {
            (Type::Set(_) | Type::Plays, _) => &["size"],
            (_, Some(Kind::Card)) => &["colour", "number"],
            (_, Some(Kind::Play)) => &["colour", "number", "card", "player"],
            (_, Some(Kind::Figure)) => &["blocks"],
            (ty, _) => {
                return self.refuse(
                    Code::Type,
                    field.span,
                    format!("{ty} has no parts"),
                    "remove this part",
                );
            }
        };
        if !own.contains(&field.value.as_str()) {
            known.extend(own);
            return self.unknown("part", field, &known);
        }
        let (bits, kind) = match field.value.as_str() {
            "colour" => (Field::COLOUR, Kind::Colour),
            "number" => (Field::NUMBER, Kind::Number),
            "card" => (Field::CARD, Kind::Card),
            "player" => (Field::PLAYER, Kind::Player),
            "size" if owner.ty == Type::Plays => {
                return Some(Typed::of(Op::Read(Register::STANDING), Type::NUMBER));
            }
            "size" => return Some(Typed::of(Op::Size(owner.expr), Type::NUMBER)),
            _ => {
                let sizes = self
                    .vocabulary
                    .figures
                    .iter()
                    .map(|figure| figure.turned(0).blocks().count() as Value);
                let ty =
                    if owner.ty.is_optional() { Type::Maybe(Kind::Number) } else { Type::NUMBER };
                return Some(Typed::of(Op::Lookup(sizes.collect(), owner.expr), ty));
            }
        };
        Some(owner.field(bits, kind))
    }

    pub fn lacks_index<T>(&mut self, name: &str, span: Span) -> Option<T> {
        let help = format!("say whose, as in `{name}[player]`");
        self.refuse(Code::Type, span, format!("{} is kept per player", quoted(name)), help)
    }

    pub fn is_per_player(&self, name: &str) -> bool {
        matches!(self.stored.get(name), Some(Some(Fact { per_player: true, .. })))
    }

    pub fn index(
        &mut self,
        owner: &'a Expression,
        player: &'a Expression,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let whose = self.expression(player, scope);
        let (first, ty) = match &*owner.form {
            Form::Name(name) if !self.is_own(name, owner.bare, scope) && self.is_hands(name) => {
                self.index.note(owner.bare, Meaning::BuiltIn(HANDS), Some(Type::Set(Kind::Card)));
                self.check_lifetime(name, Lifetime::Game, owner.span, scope)?;
                (Register::HANDS, Type::Set(Kind::Card))
            }
            Form::Name(name) if scope.local(name).is_none() && self.is_per_player(name) => {
                let entry = self.draft.definitions.get(name)?;
                let fact = self.use_stored(entry, owner.span, scope);
                self.index.note(
                    owner.bare,
                    Meaning::Declared(entry.span),
                    fact.as_ref().map(|fact| fact.ty),
                );
                fact.map(|fact| (fact.register, fact.ty))?
            }
            _ => {
                self.expression(owner, scope)?;
                let help = "only `hands` and what is declared `per player` take `[…]`";
                return self.refuse(Code::Type, owner.span, "this is not kept per player", help);
            }
        };
        let whose = whose?;
        let wanted = if whose.ty.is_optional() {
            Type::Maybe(Kind::Player)
        } else {
            Type::One(Kind::Player)
        };
        let player = self.require(&whose, wanted, player.span)?;
        Some(match ty.kind() {
            _ if !whose.ty.is_optional() => Typed::of(Op::ReadFor(first, player), ty),
            Some(kind) => Typed::of(Op::OptionalReadFor(first, player, NONE), Type::Maybe(kind)),
            None => Typed::of(Op::OptionalReadFor(first, player, 0), ty),
        })
    }
}
