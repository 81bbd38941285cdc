//! Resolves names, with their fields and indexes.

use super::checker::{Checker, Scope};
use super::facts::{HANDS, Lifetime};
use super::types::Typed;
use crate::diagnostic::Code;
use crate::eval::{Field, Kind, NONE, Op, Register, Type, Value};
use crate::model::{Fact, Table};
use crate::source::Span;
use crate::syntax::tree::{Expression, Form, Name};
use crate::wording::{nearest, quoted};

impl<'a> Checker<'a, '_> {
    pub fn name(&mut self, name: &str, span: Span, scope: &Scope<'a>) -> Option<Typed> {
        if let Some(known) =
            scope.local(name).or(self.constants.get(name).map(|(constant, _)| constant))
        {
            return Some(known.clone());
        }
        if let Some(fact) = self.table_fact(name) {
            return self.read_fact(fact, span, scope);
        }
        if let Some(entry) = self.draft.definitions.get(name) {
            return self.use_definition(entry, &[], span, scope);
        }
        if self.is_per_player(name) {
            return self.lacks_index(name, span);
        }
        match self.vocabulary.names(Kind::Card).iter().position(|card| *card == name) {
            Some(card) if !self.vocabulary.deck.is_empty() => {
                Some(Typed::constant(self.vocabulary.deck[card], Type::One(Kind::Card)))
            }
            _ => self.unknown_name(name, span, scope),
        }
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
        let known = (scope.locals.iter().map(|(local, _)| *local))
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
            && scope.local(name).is_none()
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
        name == HANDS && self.draft.table == Table::Tricks
            || matches!(self.stored.get(name), Some(Some(Fact { per_player: true, .. })))
    }

    pub fn index(
        &mut self,
        owner: &'a Expression,
        player: &'a Expression,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let whose = self.expression(player, scope);
        let (first, ty) = match &*owner.form {
            Form::Name(name) if scope.local(name).is_none() && self.is_per_player(name) => {
                match self.draft.definitions.get(name) {
                    Some(entry) => self
                        .use_stored(entry, owner.span, scope)
                        .map(|fact| (fact.register, fact.ty))?,
                    None => {
                        self.check_lifetime(name, Lifetime::Game, owner.span, scope)?;
                        (Register::HANDS, Type::Set(Kind::Card))
                    }
                }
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
