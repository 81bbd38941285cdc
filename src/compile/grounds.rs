//! The declarations that a part of the rules rests on.

use super::Chain;
use super::index::Meaning;
use crate::source::{Site, Span};

impl Chain {
    /// Those that a stretch of text names, then those that they name, and so on.
    pub fn grounds(&self, span: Span) -> Vec<Site> {
        let (index, mut found, mut done) = (self.compile().index, vec![span], 0);
        while let Some(&text) = found.get(done) {
            for (_, mention) in index.within(text) {
                if let Meaning::Declared(name) = mention.meaning
                    && let Some(declaration) = self.declaration_at(name)
                    && !found.contains(&declaration.extent)
                    && !declaration.extent.holds(span)
                {
                    found.push(declaration.extent);
                }
            }
            done += 1;
        }
        found[1..].iter().map(|&extent| self.sources.site(extent)).collect()
    }
}
