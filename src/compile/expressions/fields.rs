//! Checks what follows a `.`.

use super::facts::everything;
use super::stored::{bottom_of, top_of};
use crate::compile::checker::Checker;
use crate::compile::named::Declared;
use crate::compile::scope::{Local, Scope};
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Field, Kind, NONE, Op, Register, Type, Value};
use crate::source::Span;
use crate::syntax::tree::{Comparison, Expression, Form, Name};

impl<'a> Checker<'a, '_> {
    pub fn field(
        &mut self,
        owner: &'a Expression,
        field: &Name,
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let mut known = Vec::new();
        if let Form::Name(name) = &*owner.form {
            if let Some(kind @ (Kind::Own(_) | Kind::Call(_))) =
                self.kind_named(name).filter(|_| field.value == "values")
            {
                return self.set_of(kind, span).map(|_| everything(self, kind));
            }
            if !self.is_own(name, owner.bare, scope) {
                if let Some(fact) = self.table_fact(&format!("{name}.{}", field.value)) {
                    return self.read_fact(fact, span, scope);
                }
                known = self.fields_of(name);
                if !known.is_empty() && self.table_fact(name).is_none() {
                    let now = self
                        .facts_at(scope)
                        .filter_map(|path| path.strip_prefix(name)?.strip_prefix('.'));
                    return self.unknown_where(
                        &format!("`{name}` fact"),
                        field,
                        &known,
                        &Vec::from_iter(now),
                    );
                }
            }
        }
        let order = match &*owner.form {
            Form::Name(name) if scope.local(name).is_none() => {
                self.ordered_pile(name).map(|pile| pile.order)
            }
            _ => None,
        };
        let owner = self.expression(owner, scope)?;
        match (order, field.value.as_str()) {
            (Some(order), "top") => return Some(top_of(order)),
            (Some(order), "bottom") => return Some(bottom_of(order)),
            (Some(_), _) => known.extend(["top", "bottom"]),
            (None, "top" | "bottom") if owner.ty == Type::Set(Kind::Card) => {
                let help = "only a pile that is declared `in order` has one";
                let message = format!("these cards have no {}", field.value);
                return self.refuse(Code::Type, field.span, message, help);
            }
            (None, _) => {}
        }
        let own = self.parts_of(owner.ty);
        if own.is_empty() {
            let message = format!("{} has no parts", self.describe(owner.ty));
            let help = if field.value == "team" {
                "declare teams, as in `team NS: North, South`"
            } else {
                "remove this part"
            };
            return self.refuse(Code::Type, field.span, message, help);
        }
        if !own.contains(&field.value) {
            let known: Vec<_> = known.into_iter().chain(own.iter().map(String::as_str)).collect();
            return self.unknown("part", field, &known);
        }
        self.part(owner, &field.value, span, scope)
    }

    /// The names that can follow a value of some type.
    pub fn parts_of(&self, ty: Type) -> Vec<String> {
        let vocabulary = &self.vocabulary;
        let fixed: &[&str] = match (ty, ty.kind()) {
            (Type::Set(_) | Type::Plays, _) => &["size"],
            (_, Some(Kind::Card)) => &["colour", "number", "printed"],
            (_, Some(Kind::Play)) => &["colour", "number", "printed", "card", "player"],
            (_, Some(Kind::Figure)) => &["blocks"],
            (_, Some(Kind::Player)) if !vocabulary.teams.is_empty() => &["team"],
            (_, Some(Kind::Team)) => &["players"],
            (_, Some(Kind::Call(calls))) => {
                return self.parameters_of(calls).map(|parameter| parameter.name.clone()).collect();
            }
            _ => &[],
        };
        let shares = |&other: &Kind| {
            let own = ty.kind().filter(|&own| own.is_named() && other.is_named() && own != other);
            own.is_some_and(|own| {
                vocabulary.conversion(own, other, NONE).iter().any(|&value| value != NONE)
            })
        };
        let kinds = self.kinds().into_iter().filter(shares).map(|kind| vocabulary.kind_name(kind));
        fixed.iter().copied().chain(kinds).map(str::to_owned).collect()
    }

    fn part(&mut self, owner: Typed, name: &str, span: Span, scope: &Scope<'a>) -> Option<Typed> {
        let Some(kind) = owner.ty.kind() else {
            let size = if owner.ty == Type::Plays {
                Op::Read(Register::STANDING)
            } else {
                Op::Size(owner.expr)
            };
            return Some(Typed::of(size, Type::NUMBER));
        };
        Some(match (kind, name) {
            (Kind::Call(calls), _) => self.parameter(owner, calls, name),
            (Kind::Card | Kind::Play, "colour") => self.colour_of(owner, span, scope)?,
            (Kind::Card | Kind::Play, "printed") => self.printed_colour(owner),
            (Kind::Card | Kind::Play, "number") => owner.field(Field::NUMBER, Kind::Number),
            (Kind::Play, "card") => owner.field(Field::CARD, Kind::Card),
            (Kind::Play, _) => owner.field(Field::PLAYER, Kind::Player),
            (Kind::Player, "team") => self.team_of(owner, span, scope)?,
            (Kind::Team, "players") => self.members_of(owner, span, scope)?,
            (Kind::Figure, _) => {
                let sizes = self
                    .vocabulary
                    .figures
                    .iter()
                    .map(|figure| figure.turned(0).blocks().count() as Value);
                owner.look_up(sizes.collect(), Kind::Number)
            }
            _ => {
                let other = self.kind_named(name)?;
                owner.look_up(self.vocabulary.conversion(kind, other, NONE), other)
            }
        })
    }

    fn printed_colour(&self, card: Typed) -> Typed {
        let colours = (0..self.vocabulary.deck.len()).map(|card| self.vocabulary.colour_of(card));
        let colours: Vec<_> =
            colours.map(|colour| colour.map_or(NONE, |colour| colour as Value)).collect();
        if colours.contains(&NONE) {
            card.look_up(colours, Kind::Colour)
        } else {
            card.field(Field::COLOUR, Kind::Colour)
        }
    }

    /// The colour that a card counts as. Inside the declaration of that, it is the printed one.
    pub fn colour_of(&mut self, card: Typed, span: Span, scope: &Scope<'a>) -> Option<Typed> {
        let declared =
            self.draft.parts.card_colour.filter(|entry| !self.expanding.contains(&entry.span));
        let Some(Declared { value: written, span: declared, .. }) = declared else {
            return Some(self.printed_colour(card));
        };
        let card = card.into_card(&self.vocabulary);
        let value = Typed::new(card.expr.clone(), Type::One(Kind::Card));
        let inner = scope.inside(vec![Local { name: "card", declared, value }], span);
        let colour = self
            .expand("colour of card", declared, span, |this| this.colour_value(written, &inner))?;
        if !card.ty.is_optional() {
            return Some(colour);
        }
        let is_none = card.expr.compare(Comparison::Equal, Expr::constant(NONE));
        Some(Typed::of(
            Op::If(is_none, Expr::constant(NONE), colour.expr),
            Type::Maybe(Kind::Colour),
        ))
    }

    /// A colour, which is optional only if it has to be.
    pub fn colour_value(&mut self, written: &'a Expression, scope: &Scope<'a>) -> Option<Typed> {
        let value = self.expression(written, scope)?;
        let ty = value.ty.with_kind(Kind::Colour);
        Some(Typed::new(self.require(&value, ty, written.span)?, ty))
    }
}
