//! Syntax trees to a checked rule set: `extends`, names, types and warnings.
//!
//! Checking goes on after a mistake. A function that returns `None` has reported why.

mod chain;
mod checker;
mod deck;
mod definitions;
mod expression;
mod facts;
mod functions;
mod merge;
mod messages;
mod names;
mod operators;
mod quantifiers;
mod rules;
mod setup;
mod types;
mod updates;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::limits;
use crate::model::RuleSet;
use crate::source::{SourceMap, Span};
use crate::syntax::tree::NewValue;
pub use chain::{Chain, Parents};
use checker::Checker;
use merge::Draft;

impl Chain {
    /// Checks the files, with some settings changed on top of any that `--set` changed.
    pub fn compile(&self, changes: &[&NewValue]) -> Result<RuleSet, Error> {
        let mut mistakes = Mistakes { sources: &self.sources, found: self.mistakes.clone() };
        let rules = Draft::merge(self, changes, &mut mistakes)
            .and_then(|draft| Checker::new(&draft, &mut mistakes).rule_set());
        Error::unless(mistakes.sorted(), rules)
            .map(|rules| rules.expect("whatever gives no rule set has reported why"))
    }
}

struct Mistakes<'a> {
    sources: &'a SourceMap,
    found: Vec<Diagnostic>,
}

impl Mistakes<'_> {
    fn at(&self, code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message).at(self.sources.site(span))
    }

    /// A mistake in a declaration, with a way out.
    fn declare(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.add(self.at(Code::Declaration, span, message).with_help(help));
    }

    fn repeated(&mut self, what: &str, span: Span, first: Span, help: &str) {
        let mistake = Diagnostic::new(Code::Declaration, format!("{what} is declared twice"))
            .label(self.sources.site(span), "declared again here")
            .label(self.sources.site(first), "first declared here");
        self.add(mistake.with_help(help));
    }

    fn is_full(&self) -> bool {
        self.found.len() >= limits::MISTAKES
    }

    /// A definition is checked at each use, and its mistakes are reported once.
    fn add(&mut self, mistake: Diagnostic) {
        let same = |old: &Diagnostic| {
            old.message() == mistake.message() && old.location() == mistake.location()
        };
        if !self.is_full() && !self.found.iter().any(same) {
            self.found.push(mistake);
        }
    }

    fn sorted(mut self) -> Vec<Diagnostic> {
        self.found.sort_by_cached_key(|mistake| {
            mistake.location().map(|at| (at.path, at.line, at.column))
        });
        self.found
    }
}
