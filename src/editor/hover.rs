//! What a name in a rule file stands for, in Markdown.

use super::meanings::meaning;
use super::moves;
use super::rule_file::RuleFile;
use super::symbols::{Sort, Symbol};
use crate::compile::{Meaning, existence};
use crate::eval::Type;
use crate::source::Span;
use crate::wording::printable;

impl RuleFile {
    pub fn hover(&self, offset: usize) -> Option<(Span, String)> {
        let cursor = Span::new(offset, offset);
        let mention = self
            .index
            .within(Span::new(0, offset + 1))
            .filter(|(span, _)| span.holds(cursor))
            .last();
        if let Some((span, symbol)) = self.symbols.at(offset) {
            return Some((span, self.about(symbol, mention.and_then(|(_, mention)| mention.ty))));
        }
        if let Some((span, mention)) = mention
            && let Meaning::BuiltIn(name) = mention.meaning
        {
            let exists =
                existence(name, &self.index.vocabulary).map(|when| format!("It exists {when}."));
            let parts =
                [Some(self.typed(name, mention.ty)), meaning(name).map(str::to_owned), exists];
            return Some((span, Vec::from_iter(parts.into_iter().flatten()).join("\n\n")));
        }
        let example =
            self.tree().examples.iter().position(|example| example.extent.holds(cursor))?;
        moves::hover(self.trials.get(example)?.result.as_ref().ok()?, offset)
    }

    fn typed(&self, name: &str, ty: Option<Type>) -> String {
        let ty = ty.map(|ty| format!(": {}", self.index.vocabulary.describe(ty)));
        format!("`{name}`{}", ty.unwrap_or_default())
    }

    fn about(&self, symbol: &Symbol, ty_here: Option<Type>) -> String {
        let known =
            self.index.definitions.get(&symbol.name).filter(|_| symbol.sort == Sort::Definition);
        let (ty, value) = known.cloned().unwrap_or_default();
        let used_as = || {
            let is_own =
                |meaning| symbol.declarations.iter().any(|&own| meaning == Meaning::Declared(own));
            self.index
                .iter()
                .find_map(|(_, mention)| mention.ty.filter(|_| is_own(mention.meaning)))
        };
        let value = value.map(|value| format!(", which is `{}`", printable(&value)));
        let heading =
            self.typed(&symbol.name, ty.or(ty_here).or_else(used_as)) + &value.unwrap_or_default();
        let line = self.first_line(symbol).map(|line| format!("```referee\n{line}\n```"));
        Vec::from_iter([Some(heading), self.doc(symbol), line].into_iter().flatten()).join("\n\n")
    }

    /// The `///` text of the latest declaration that has one.
    pub(super) fn doc(&self, symbol: &Symbol) -> Option<String> {
        let mut names = symbol.declarations.iter().rev().filter(|_| symbol.sort != Sort::Variable);
        let doc = names.find_map(|&name| self.chain.declaration_at(name)?.doc.as_ref())?;
        Some(Vec::from_iter(doc.lines().map(printable)).join("\n\n"))
    }

    /// How the declaration in force begins.
    pub(super) fn first_line(&self, symbol: &Symbol) -> Option<String> {
        let name = symbol.declarations.last().filter(|_| symbol.sort != Sort::Variable)?;
        let site = self.chain.sources.site(self.chain.declaration_at(*name)?.extent);
        Some(printable(site.text().lines().next()?).into_owned())
    }
}
