//! Types as they are written, and what is said when one does not fit.

use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::typed::Typed;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Calls, Expr, Kind, Type, Vocabulary};
use crate::limits;
use crate::model::Table;
use crate::source::Span;
use crate::syntax::tree::{Annotation, Name, TypeName};

impl Checker<'_, '_> {
    pub fn describe(&self, ty: Type) -> String {
        self.vocabulary.describe(ty)
    }

    pub fn annotated(&mut self, annotation: &Annotation) -> Option<Type> {
        match &annotation.value {
            TypeName::One(name) => self.kind(name).map(Type::One),
            TypeName::Maybe(name) => self.kind(name).map(Type::Maybe),
            TypeName::Bounds { optional: true, .. } => Some(Type::Maybe(Kind::Number)),
            TypeName::Bounds { .. } => Some(Type::NUMBER),
            TypeName::Set(name) => {
                let kind = self.kind(name)?;
                self.set_of(kind, annotation.span)
            }
        }
    }

    pub fn set_of(&mut self, kind: Kind, span: Span) -> Option<Type> {
        let help = match kind {
            Kind::Truth | Kind::Play => {
                "a set holds numbers, players, colours, cards, figures, and the like".to_owned()
            }
            Kind::Call(_) if self.vocabulary.slots(kind) > limits::SET_SIZE => {
                format!("it could in a game with at most {} calls", limits::SET_SIZE)
            }
            _ => return Some(Type::Set(kind)),
        };
        self.refuse(
            Code::Type,
            span,
            format!("a set cannot hold {}", self.describe(Type::One(kind))),
            help,
        )
    }

    /// Every kind that this game has. Where two have one name, the earlier is meant.
    pub fn kinds(&self) -> Vec<Kind> {
        let vocabulary = &self.vocabulary;
        let mut kinds = vec![Kind::Number, Kind::Truth];
        match self.draft.table {
            Table::Tricks => kinds.extend([Kind::Player, Kind::Colour, Kind::Card, Kind::Play]),
            Table::Well => kinds.push(Kind::Figure),
        }
        kinds.extend((!vocabulary.teams.is_empty()).then_some(Kind::Team));
        kinds.extend((0..vocabulary.kinds.len() as u8).map(Kind::Own));
        kinds.extend((!vocabulary.calls.forms.is_empty()).then_some(Kind::Call(Calls::Any)));
        kinds.extend(
            (0..vocabulary.calls.forms.len() as u8).map(|form| Kind::Call(Calls::Of(form))),
        );
        kinds
    }

    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        self.kinds().into_iter().find(|&kind| self.vocabulary.kind_name(kind) == name)
    }

    pub fn kind(&mut self, name: &Name) -> Option<Kind> {
        let Some(kind) = self.kind_named(&name.value) else {
            let known: Vec<_> = self
                .kinds()
                .into_iter()
                .map(|kind| self.vocabulary.kind_name(kind).to_owned())
                .collect();
            return self.unknown("type", name, &Vec::from_iter(known.iter().map(String::as_str)));
        };
        let declared = match kind {
            Kind::Own(_) => self.draft.kinds.get(&name.value).map(|entry| entry.span),
            Kind::Call(_) => self.draft.calls.get(&name.value).map(|entry| entry.span),
            _ => None,
        };
        declared
            .into_iter()
            .for_each(|declared| self.index.note(name.span, Meaning::Declared(declared), None));
        Some(kind)
    }

    /// The value as a `wanted`, or a report that it is none.
    pub fn require(&mut self, typed: &Typed, wanted: Type, span: Span) -> Option<Expr> {
        typed.fit(wanted, &self.vocabulary).or_else(|| self.misfit(typed.ty, wanted, span))
    }

    pub fn misfit<T>(&mut self, found: Type, wanted: Type, span: Span) -> Option<T> {
        let mistake = Diagnostic::new(
            Code::Type,
            format!("expected {}, but found {}", self.describe(wanted), self.describe(found)),
        )
        .label(self.site(span), format!("this is {}", self.describe(found)));
        self.report(with_hint(mistake, found, wanted, &self.vocabulary))
    }

    /// Reports two sides that do not go together.
    pub fn mismatch<T>(&mut self, message: String, sides: [(Type, Span); 2]) -> Option<T> {
        let label = |mistake: Diagnostic, (ty, span): (Type, Span)| {
            mistake.label(self.site(span), format!("this is {}", self.describe(ty)))
        };
        let mistake = sides.into_iter().fold(Diagnostic::new(Code::Type, message), label);
        self.report(with_hint(mistake, sides[0].0, sides[1].0, &self.vocabulary))
    }
}

fn with_hint(mistake: Diagnostic, a: Type, b: Type, vocabulary: &Vocabulary) -> Diagnostic {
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
        (Some(Kind::Player), Some(Kind::Team)) => Some("take the player's team with `.team`"),
        (Some(Kind::Own(_)), Some(b)) if b.is_named() => Some(
            "`.` and a kind's name give a value as one of that kind, or none, as in `strain.colour`",
        ),
        _ => None,
    };
    if let Some(help) = hint(a, b).or(hint(b, a)) {
        return mistake.with_help(help);
    }
    match a.kind() {
        Some(kind) if b.kind() == Some(kind) && (a.is_optional() || b.is_optional()) => {
            let sample = sample_of(kind, vocabulary).unwrap_or_else(|| "…".to_owned());
            mistake.with_help(format!(
                "say what stands in for none, as in `(value otherwise {sample})`"
            ))
        }
        _ => mistake,
    }
}

/// A value as a rule file writes it, if one word will do.
fn sample_of(kind: Kind, vocabulary: &Vocabulary) -> Option<String> {
    let names = vocabulary.names(kind);
    let is_a_name = |name: &&&str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    match kind {
        Kind::Number => Some("0".to_owned()),
        Kind::Figure => names.first().map(|name| format!("\"{name}\"")),
        _ => names.iter().find(is_a_name).map(ToString::to_string),
    }
}
