//! Types as they are written, and what is said when one does not fit.

use super::checker::Checker;
use super::typed::Typed;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Expr, Kind, Type};
use crate::model::Table;
use crate::source::Span;
use crate::syntax::tree::{Annotation, Name, TypeName};

impl Checker<'_, '_> {
    pub fn annotated(&mut self, annotation: &Annotation) -> Option<Type> {
        match &annotation.value {
            TypeName::One(name) => self.kind(name).map(Type::One),
            TypeName::Maybe(name) => self.kind(name).map(Type::Maybe),
            TypeName::Bounds(..) => Some(Type::NUMBER),
            TypeName::Set(name) => {
                let kind = self.kind(name)?;
                self.set_of(kind, annotation.span)
            }
        }
    }

    pub fn set_of(&mut self, kind: Kind, span: Span) -> Option<Type> {
        if kind.fits_in_a_set() {
            return Some(Type::Set(kind));
        }
        let message = format!("a set cannot hold {}", Type::One(kind));
        self.refuse(
            Code::Type,
            span,
            message,
            "a set holds numbers, players, colours, cards or figures",
        )
    }

    fn kind(&mut self, name: &Name) -> Option<Kind> {
        let kinds: &[Kind] = match self.draft.table {
            Table::Tricks => {
                &[Kind::Number, Kind::Truth, Kind::Player, Kind::Colour, Kind::Card, Kind::Play]
            }
            Table::Well => &[Kind::Number, Kind::Truth, Kind::Figure],
        };
        self.choose("type", name, kinds, Kind::name)
    }

    /// The value as a `wanted`, or a report that it is none.
    pub fn require(&mut self, typed: &Typed, wanted: Type, span: Span) -> Option<Expr> {
        typed.fit(wanted).or_else(|| self.misfit(typed.ty, wanted, span))
    }

    pub fn misfit<T>(&mut self, found: Type, wanted: Type, span: Span) -> Option<T> {
        let mistake = Diagnostic::new(Code::Type, format!("expected {wanted}, but found {found}"))
            .label(self.site(span), format!("this is {found}"));
        self.report(with_hint(mistake, found, wanted))
    }

    /// Reports two sides that do not go together.
    pub fn mismatch<T>(&mut self, message: String, sides: [(Type, Span); 2]) -> Option<T> {
        let label = |mistake: Diagnostic, (ty, span): (Type, Span)| {
            mistake.label(self.site(span), format!("this is {ty}"))
        };
        let mistake = sides.into_iter().fold(Diagnostic::new(Code::Type, message), label);
        self.report(with_hint(mistake, sides[0].0, sides[1].0))
    }
}

fn with_hint(mistake: Diagnostic, a: Type, b: Type) -> Diagnostic {
    let hint = |found: Type, wanted: Type| match (found.kind(), wanted.kind()) {
        (Some(Kind::Card | Kind::Play), Some(Kind::Colour)) => {
            Some("take the card's colour with `.colour`")
        }
        (Some(Kind::Card | Kind::Play), Some(Kind::Number)) => {
            Some("take the card's number with `.number`")
        }
        (Some(Kind::Play), Some(Kind::Player)) => Some("take the one who played it with `.player`"),
        (Some(Kind::Number), Some(Kind::Figure)) => {
            Some("a figure's name goes in quotes, as in `figure == \"1\"`")
        }
        (Some(Kind::Truth), Some(Kind::Number)) => {
            Some("brackets end a `where` or an `else` sooner, and `x in 1..3` tests both ends")
        }
        (Some(a), Some(b)) if a == b && found.is_optional() => {
            Some("say what stands in for none, as in `(value otherwise 0)`")
        }
        _ => None,
    };
    match hint(a, b).or(hint(b, a)) {
        Some(help) => mistake.with_help(help),
        None => mistake,
    }
}
