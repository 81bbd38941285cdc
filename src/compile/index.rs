//! What each name in a rule set's texts stands for. It is kept even if the rules have mistakes.

use std::collections::BTreeMap;

use crate::eval::{Type, Vocabulary};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// Something that a file declares, by the place of its name there.
    Declared(Span),
    /// A fact of the table, or a function, by its name.
    BuiltIn(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub meaning: Meaning,
    /// Nothing, if it has no type or that is a mistake.
    pub ty: Option<Type>,
}

#[derive(Clone, Debug, Default)]
pub struct Index {
    mentions: BTreeMap<Span, Mention>,
    /// The type of each setting or kept fact, and a setting's value.
    pub definitions: BTreeMap<String, (Option<Type>, Option<String>)>,
    pub vocabulary: Vocabulary,
}

impl Index {
    /// A definition is checked again at each use, and the first type that is found stands.
    pub fn note(&mut self, span: Span, meaning: Meaning, ty: Option<Type>) {
        let mention = self.mentions.entry(span).or_insert(Mention { meaning, ty });
        mention.ty = mention.ty.or(ty);
    }

    pub fn within(&self, text: Span) -> impl Iterator<Item = (Span, Mention)> {
        let starts = Span::new(text.start(), 0)..Span::new(text.end(), 0);
        self.mentions.range(starts).map(|(&span, &mention)| (span, mention))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Span, Mention)> {
        self.mentions.iter().map(|(&span, &mention)| (span, mention))
    }
}
