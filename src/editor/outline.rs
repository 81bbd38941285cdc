//! A rule file's declarations and examples, in order.

use super::rule_file::RuleFile;
use super::symbols::{Sort, declared, named};
use crate::source::Span;
use crate::syntax::tree::{Declaration, Item};

pub struct Heading {
    pub title: String,
    /// The word that it starts with.
    pub keyword: String,
    pub sort: Option<Sort>,
    pub name: Span,
    pub extent: Span,
}

impl RuleFile {
    pub fn outline(&self) -> Vec<Heading> {
        let text = self.source().text();
        let heading = |Declaration { item, span, extent, .. }: &Declaration| {
            let (title, sort, name) =
                match (item, declared(item).into_iter().chain(named(item)).next()) {
                    (Item::Part(part), _) => (part.title(), None, *span),
                    (Item::Game { name, .. }, _) => (&*name.value, None, name.span),
                    (_, Some((sort, name))) => (name.span.text(text), Some(sort), name.span),
                    (_, None) => (span.text(text), None, *span),
                };
            let keyword = text[extent.start()..name.start()]
                .trim()
                .lines()
                .next()
                .unwrap_or_default()
                .to_owned();
            Heading { title: title.to_owned(), keyword, sort, name, extent: *extent }
        };
        let examples = self.tree().examples.iter().map(|example| Heading {
            title: example.title.span.text(text).to_owned(),
            keyword: "example".to_owned(),
            sort: None,
            name: example.title.span,
            extent: example.extent,
        });
        let mut all: Vec<_> =
            self.tree().declarations.iter().map(heading).chain(examples).collect();
        all.sort_by_key(|heading| heading.extent);
        all
    }
}
