//! Syntax trees to a checked rule set: `extends`, names, types and warnings.
//!
//! `merge.rs` lays the files over one another. `declarations/` then checks each declaration, and
//! `expressions/` the expressions in them.
//!
//! Checking goes on after a mistake. A function that returns `None` has reported why.

mod blame;
mod chain;
mod checker;
mod declarations;
mod expressions;
mod grounds;
mod index;
mod loaded;
mod merge;
mod named;
mod parts;
mod scope;
mod typed;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::limits;
use crate::model::RuleSet;
use crate::source::{SourceMap, Span};
use crate::syntax::tree::NewValue;
pub use chain::{Chain, Parents};
use checker::Checker;
#[cfg(test)]
pub use expressions::built_in_names;
pub use expressions::facts::existence;
pub use index::{Index, Meaning};
pub use loaded::Rules;
use merge::Draft;

/// All that checking found out.
pub struct Compiled {
    pub rules: Result<RuleSet, Error>,
    pub index: Index,
    /// What may explain a mistake: that a player whom the rules name has no seat.
    unseated: Option<String>,
}

impl Compiled {
    fn explaining_the_unseated(mut self) -> Self {
        let Some(note) = &self.unseated else { return self };
        let noted = |mistake: &Diagnostic| mistake.clone().and_help(note);
        self.rules = self.rules.map_err(|error| error.map(|all| all.iter().map(noted).collect()));
        let warnings = self.rules.iter_mut().flat_map(|rules| &mut rules.warnings);
        warnings.filter(|own| own.is(&Code::Evaluation)).for_each(|own| *own = noted(own));
        self
    }
}

impl Chain {
    pub fn compile(&self) -> Compiled {
        let Compiled { rules, index, unseated } = self.check(&[], None, &[]);
        let rules = match rules {
            Ok(rules) => Ok(RuleSet { warnings: self.blame(&rules.warnings), ..rules }),
            Err(error) => Err(error.map(|mistakes| self.blame(mistakes))),
        };
        Compiled { rules, index, unseated }.explaining_the_unseated()
    }

    /// The rules that these files gave before, with some settings changed on top.
    pub fn vary(&self, earlier: &RuleSet, changes: &[&NewValue]) -> Result<RuleSet, Error> {
        self.check(changes, Some(earlier), &[]).explaining_the_unseated().rules
    }

    /// As if the declarations and the changes at the places `left_out` were not there.
    fn check(
        &self,
        changes: &[&NewValue],
        earlier: Option<&RuleSet>,
        left_out: &[Span],
    ) -> Compiled {
        let mut mistakes = Mistakes { sources: &self.sources, found: self.mistakes.clone() };
        let checked = Draft::merge(self, changes, left_out, &mut mistakes).map(|draft| {
            let mut checker = Checker::new(&draft, earlier, &mut mistakes);
            let rules = declarations::rule_set(&mut checker);
            (rules, declarations::note_on_the_unseated(&checker), checker.into_index())
        });
        let (rules, unseated, index) = checked.unwrap_or_default();
        let rules = Error::unless(mistakes.sorted(), rules);
        Compiled {
            rules: rules.map(|rules| rules.expect("what gives no rule set has reported why")),
            index,
            unseated,
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Type;
    use crate::files::built_in::BuiltIn;
    use crate::source::Source;

    #[test]
    fn a_file_with_mistakes_still_has_an_index_its_comments_and_its_brackets() {
        let text = "game x extends mini-tetris // one\nlet a = ((width)) // two\n + oops\nexample \"\"\n 1 0 0 // three";
        let chain = Chain::load(Source::new("x", text), &BuiltIn);
        let Compiled { rules, index, .. } = chain.compile();
        assert_eq!(rules.unwrap_err().first().message(), "unknown name `oops`");

        let (span, mention) = index.iter().next().unwrap();
        let Meaning::Declared(declared) = mention.meaning else { panic!("{mention:?}") };
        assert_eq!((span.text(text), mention.ty), ("width", Some(Type::NUMBER)));
        assert_eq!(
            chain.sources.site(declared).location().to_string(),
            "<built-in>/mini-tetris.rules:6:9"
        );

        let file = &chain.layers[0].file;
        assert_eq!(
            Vec::from_iter(file.comments.iter().map(|span| span.text(text))),
            ["// one", "// two", "// three"]
        );
        assert_eq!(file.declarations[1].extent.text(text), "let a = ((width)) // two\n + oops");
    }
}
