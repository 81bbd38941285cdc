//! Checks expressions: literals, names, fields and indexes.

use super::checker::{Checker, Scope};
use super::facts::{HANDS, Lifetime};
use super::types::{Typed, unify};
use crate::diagnostic::Code;
use crate::eval::{self, Expr, Field, Kind, NONE, Op, Register, Type, Value};
use crate::limits;
use crate::model::{Fact, Table};
use crate::source::Span;
use crate::syntax::tree::{self, Arithmetic, Expression, Form, Name, Spanned};
use crate::wording::{nearest, quoted};

impl<'a> Checker<'a, '_> {
    /// Checks an expression that a game will evaluate, and counts its cost.
    pub fn whole(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Option<Typed> {
        let typed = self.expression(expression, scope)?;
        let before = self.steps;
        self.steps = before.saturating_add(typed.expr.cost().saturating_mul(scope.repeats));
        if self.steps <= limits::EVALUATION_STEPS {
            return Some(typed);
        }
        (before <= limits::EVALUATION_STEPS).then_some(())?;
        let message = format!(
            "with this, the rules could take more than {} steps, the limit",
            limits::EVALUATION_STEPS
        );
        self.refuse(
            Code::Limit,
            expression.span,
            message,
            "nest fewer quantifiers, or remember a result instead",
        )
    }

    pub fn whole_as(
        &mut self,
        expression: &'a Expression,
        wanted: Type,
        scope: &Scope<'a>,
    ) -> Option<Expr> {
        let typed = self.whole(expression, scope)?;
        self.require(&typed, wanted, expression.span)
    }

    pub fn expect(
        &mut self,
        expression: &'a Expression,
        wanted: Type,
        scope: &Scope<'a>,
    ) -> Option<Expr> {
        let typed = self.expression(expression, scope)?;
        self.require(&typed, wanted, expression.span)
    }

    pub fn expression(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Option<Typed> {
        let span = scope.via.unwrap_or(expression.span);
        self.parts += 1;
        if self.parts > limits::EXPRESSION_PARTS {
            return self.too_many_parts(span);
        }
        if self.depth >= limits::EXPRESSION_DEPTH {
            return self.too_deep(span);
        }
        self.depth += 1;
        let typed = self.form(expression, scope);
        self.depth -= 1;
        match typed {
            Some(typed) if typed.expr.depth() > limits::EXPRESSION_DEPTH => self.too_deep(span),
            typed => typed,
        }
    }

    fn too_many_parts<T>(&mut self, span: Span) -> Option<T> {
        (self.parts == limits::EXPRESSION_PARTS + 1).then_some(())?;
        let limit = limits::EXPRESSION_PARTS;
        let message = format!(
            "with their definitions written out, the rules have more than {limit} parts, the limit"
        );
        self.refuse(
            Code::Limit,
            span,
            message,
            "look for definitions that each use the one before several times",
        )
    }

    fn too_deep<T>(&mut self, span: Span) -> Option<T> {
        // Every later use would be too deep as well, so nothing more is checked.
        self.parts = limits::EXPRESSION_PARTS + 1;
        let limit = limits::EXPRESSION_DEPTH;
        let message = format!(
            "with its definitions written out, this is more than {limit} operators deep, the limit"
        );
        self.refuse(Code::Limit, span, message, "shorten it with a set or a quantifier")
    }

    fn form(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Option<Typed> {
        let span = expression.span;
        match &*expression.form {
            Form::Number(number) => Some(Typed::constant(*number, Type::NUMBER)),
            Form::Truth(truth) => Some(Typed::constant((*truth).into(), Type::TRUTH)),
            Form::None => Some(Typed::constant(NONE, Type::None)),
            Form::Figure(name) => self.figure_literal(name, span),
            Form::Name(name) => self.name(name, span, scope),
            Form::Set(elements) => self.set(elements, scope),
            Form::Field(owner, field) => self.field(owner, field, span, scope),
            Form::Index(owner, player) => self.index(owner, player, scope),
            Form::Call(name, arguments) => self.call(name, arguments, span, scope),
            Form::Not(inner) => {
                Some(Typed::of(Op::Not(self.expect(inner, Type::TRUTH, scope)?), Type::TRUTH))
            }
            Form::Negative(inner) => self.negative(inner, span, scope),
            Form::Binary(operator, left, right) => self.binary(operator, left, right, scope),
            Form::If(condition, yes, no) => self.conditional(condition, yes, no, scope),
            Form::Breaks(rule) => self.breaks(rule, scope),
            Form::Quantified(quantified) => self.quantified(quantified, span, scope),
        }
    }

    fn negative(&mut self, inner: &'a Expression, span: Span, scope: &Scope<'a>) -> Option<Typed> {
        let inner = self.expect(inner, Type::NUMBER, scope)?;
        Some(Typed::of(
            Op::Arithmetic(Arithmetic::Subtract, Expr::constant(0), inner, span),
            Type::NUMBER,
        ))
    }

    fn figure_literal(&mut self, name: &str, span: Span) -> Option<Typed> {
        if self.draft.table == Table::Tricks {
            let help = "write a card, a colour or a player without quotes";
            return self.refuse(Code::Type, span, "text is not a value", help);
        }
        let names: Vec<_> = self.draft.figures.names().collect();
        match names.iter().position(|known| *known == name) {
            Some(index) => Some(Typed::constant(index as Value, Type::One(Kind::Figure))),
            None => self.unknown("figure", &Spanned { value: name.to_owned(), span }, &names),
        }
    }

    fn name(&mut self, name: &str, span: Span, scope: &Scope<'a>) -> Option<Typed> {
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

    fn field(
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

    fn index(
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
        let read = |player| Expr::new(Op::ReadFor(first, player));
        Some(match ty.kind() {
            _ if !whose.ty.is_optional() => Typed::new(read(player), ty),
            Some(kind) => Typed::new(player.unless_none(NONE, read), Type::Maybe(kind)),
            None => Typed::new(player.unless_none(0, read), ty),
        })
    }

    fn set(&mut self, elements: &'a [Expression], scope: &Scope<'a>) -> Option<Typed> {
        let checked: Vec<_> =
            elements.iter().map(|element| self.expression(element, scope)).collect();
        let mut set = Typed::constant(0, Type::Empty);
        for (element, typed) in elements.iter().zip(checked) {
            let typed = typed?.into_card();
            let kind = match (set.ty, typed.ty.kind()) {
                (Type::Set(kind), _) | (_, Some(kind)) => kind,
                _ => {
                    let message = format!("a set cannot hold {}", typed.ty);
                    return self.refuse(Code::Type, element.span, message, "list single values");
                }
            };
            let ty = self.set_of(kind, element.span)?;
            let bit =
                typed.bit(kind).or_else(|| self.misfit(typed.ty, Type::One(kind), element.span))?;
            set = Typed::of(Op::Union(set.expr, Expr::new(Op::Singleton(bit, element.span))), ty);
            if set.expr.depth() > limits::EXPRESSION_DEPTH {
                return self.too_deep(element.span);
            }
        }
        Some(set)
    }

    fn conditional(
        &mut self,
        condition: &'a Expression,
        yes: &'a Expression,
        no: &'a Expression,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let checked = (
            self.expect(condition, Type::TRUTH, scope),
            self.expression(yes, scope),
            self.expression(no, scope),
        );
        let (Some(condition), Some(a), Some(b)) = checked else { return None };
        match unify(&a, &b) {
            Some((ty, yes, no)) => Some(Typed::of(Op::If(condition, yes, no), ty)),
            None => self.mismatch(
                format!("an `if` cannot give either {} or {}", a.ty, b.ty),
                [(a.ty, yes.span), (b.ty, no.span)],
            ),
        }
    }

    pub fn message(
        &mut self,
        message: &'a tree::Message,
        scope: &Scope<'a>,
    ) -> Option<eval::Message> {
        match message {
            tree::Message::Template(pieces) => {
                let pieces: Vec<_> = pieces.iter().map(|piece| self.piece(piece, scope)).collect();
                pieces.into_iter().collect::<Option<_>>().map(eval::Message::Template)
            }
            tree::Message::If(condition, yes, no) => {
                let condition = self.whole_as(condition, Type::TRUTH, scope);
                let (yes, no) = (self.message(yes, scope), self.message(no, scope));
                Some(eval::Message::If(condition?, Box::new(yes?), Box::new(no?)))
            }
        }
    }

    fn piece(&mut self, piece: &'a tree::Piece, scope: &Scope<'a>) -> Option<eval::Piece> {
        match piece {
            tree::Piece::Text(text) => Some(eval::Piece::Text(text.clone())),
            tree::Piece::Value(value) => match self.whole(value, scope)?.into_card() {
                Typed { ty: Type::Range, .. } => self.refuse(
                    Code::Type,
                    value.span,
                    "a message cannot show a range",
                    "show its two ends",
                ),
                Typed { expr, ty } => Some(eval::Piece::Value(expr, ty)),
            },
        }
    }
}
