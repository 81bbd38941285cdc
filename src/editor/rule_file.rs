//! An open rule file, with all that could be learned of it.

use std::sync::Arc;

use super::remark::{Remark, Weight};
use super::symbols::Symbols;
use crate::analysis::examples;
use crate::analysis::examples::Trial;
use crate::compile::{Chain, Compiled, Index, Parents, Rules};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::model::Rule;
use crate::source::{Site, Source, Span};
use crate::syntax::tree::{Basis, File};
use crate::wording::quoted;

/// The file comes first among its rule set's texts, so its own spans are offsets into it.
pub struct RuleFile {
    pub chain: Arc<Chain>,
    pub(super) index: Index,
    pub(super) symbols: Symbols,
    pub rules: Result<Rules, Error>,
    pub(super) trials: Vec<Trial>,
    too_many_examples: Option<Diagnostic>,
}

impl RuleFile {
    pub fn new(source: Source, parents: &dyn Parents) -> Self {
        let chain = Arc::new(Chain::load(source, parents));
        let Compiled { rules, index, .. } = chain.compile();
        let rules = rules.map(|set| Rules::of(set, chain.clone()));
        let trials = rules.as_ref().map_or(Ok(Vec::new()), examples::run);
        let too_many_examples = trials.as_ref().err().cloned();
        Self {
            symbols: Symbols::new(&chain, &index),
            chain,
            index,
            rules,
            trials: trials.unwrap_or_default(),
            too_many_examples,
        }
    }

    pub fn source(&self) -> &Source {
        &self.chain.layers[0].source
    }

    pub(super) fn tree(&self) -> &File {
        &self.chain.layers[0].file
    }

    pub(super) fn mistakes(&self) -> &[Diagnostic] {
        self.rules.as_ref().map_or_else(Error::diagnostics, |_| &[])
    }

    /// The name of the game that it extends.
    fn parent_name(&self) -> Option<Span> {
        match self.chain.layers[0].heading()? {
            (_, Basis::Extends(parent)) => Some(parent.span),
            (_, Basis::Plays(_)) => None,
        }
    }

    pub(super) fn untested(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().flat_map(|rules| examples::untested(rules, &self.trials))
    }

    /// What `referee test` would say.
    pub fn remarks(&self) -> Vec<Remark> {
        let (source, heading) = (self.source(), self.parent_name().unwrap_or_default());
        let own = self.rules.as_ref().map_or_else(Error::diagnostics, Rules::warnings);
        let own = own.iter().chain(&self.too_many_examples);
        let mut remarks: Vec<_> = own.map(|mistake| Remark::of(mistake, source, heading)).collect();
        for (trial, example) in self.trials.iter().zip(&self.tree().examples) {
            let mistakes = trial
                .result
                .as_ref()
                .map_or_else(Error::diagnostics, |_| &[])
                .iter()
                .chain(&trial.emptiness);
            remarks.extend(mistakes.map(|mistake| Remark::of(mistake, source, example.title.span)));
            remarks.extend(trial.result.iter().flat_map(|verdict| Remark::of_game(verdict, false)));
        }
        remarks.extend(self.untested().map(|rule| {
            let untested = Diagnostic::new(
                Code::Untested,
                format!("no example triggers {}", quoted(&rule.name)),
            );
            Remark { weight: Weight::Hint, ..Remark::of(&untested, source, rule.name_span) }
        }));
        remarks
    }

    /// The declaration in force, or from an override the one that it replaces.
    pub fn definition(&self, offset: usize) -> Option<Site> {
        let span = if self.parent_name().is_some_and(|name| name.holds(Span::new(offset, offset))) {
            self.chain.layers.get(1)?.heading()?.0.span
        } else {
            let (own, symbol) = self.symbols.at(offset)?;
            let all = &symbol.declarations;
            all[all.iter().position(|&span| span == own).unwrap_or(all.len()).saturating_sub(1)]
        };
        Some(self.chain.sources.site(span))
    }
}
