//! An open log, judged by its rules as they stand in the editor.

use std::sync::Arc;

use super::moves;
use super::remark::Remark;
use super::symbols::Sort;
use crate::compile::Rules;
use crate::diagnostic::{Code, Error};
use crate::log::{Entry, Games, Place, Record};
use crate::replay::Verdict;
use crate::source::{Site, Source, Span};

pub struct LogFile {
    pub source: Source,
    games: Vec<Result<Arc<Record>, Error>>,
    verdicts: Vec<JudgedGame>,
}

/// A game that could be read, its rules, and what came of it.
type JudgedGame = (Arc<Record>, Option<Rules>, Result<Verdict, Error>);

impl LogFile {
    /// Another program's file has no games.
    pub fn new(source: Source) -> Self {
        let games = Games::of(source.clone()).map(Entry::read);
        let games =
            games.filter(|game| !game.as_ref().is_err_and(|mistake| mistake.is(&Code::NotALog)));
        let games = games.map(|game| Ok(Arc::new(game?))).collect();
        Self { source, games, verdicts: Vec::new() }
    }

    pub fn judge(&mut self, rules_for: impl Fn(&Record) -> Result<Rules, Error>) {
        let judge = |log: &Arc<Record>| {
            let rules = rules_for(log);
            (log.clone(), rules.clone().ok(), rules.and_then(|rules| Verdict::of(&rules.set, log)))
        };
        self.verdicts = self.games.iter().flatten().map(judge).collect();
    }

    pub fn remarks(&self) -> Vec<Remark> {
        let of_error = |error: &Error, elsewhere| {
            let is_own = error.first().site().is_none_or(|site| site.source.is(&self.source));
            let shown = error.diagnostics().iter().take(if is_own { usize::MAX } else { 1 });
            Vec::from_iter(shown.map(|mistake| Remark::of(mistake, &self.source, elsewhere)))
        };
        let unread = self.games.iter().filter_map(|game| game.as_ref().err());
        let judged = self.verdicts.iter().flat_map(|(log, _, verdict)| match verdict {
            Ok(verdict) => Remark::of_game(verdict, true),
            Err(error) => of_error(error, log.site(Place::Rules).span),
        });
        unread.flat_map(|error| of_error(error, Span::default())).chain(judged).collect()
    }

    pub fn hover(&self, offset: usize) -> Option<(Span, String)> {
        self.verdicts.iter().find_map(|(.., verdict)| moves::hover(verdict.as_ref().ok()?, offset))
    }

    /// From `rules` to the rule file, and from a rule in `expect` to its declaration.
    pub fn definition(&self, offset: usize) -> Option<Site> {
        let cursor = Span::new(offset, offset);
        self.verdicts.iter().find_map(|(log, rules, _)| {
            let rules = rules.as_ref()?;
            let named =
                log.with_its_deals().flat_map(expected).find(|(span, _)| span.holds(cursor));
            let span = match named
                .and_then(|(_, name)| rules.set.rules.iter().find(|rule| rule.name == name))
            {
                Some(rule) => rule.name_span,
                None if log.site(Place::Rules).span.holds(cursor) => {
                    rules.chain.layers[0].heading()?.0.span
                }
                None => return None,
            };
            Some(rules.set.sources.site(span))
        })
    }

    pub(super) fn rules(&self) -> impl Iterator<Item = &Rules> {
        self.verdicts.iter().filter_map(|(_, rules, _)| rules.as_ref())
    }

    /// Where its games name rules and givens, with the rules that judge each.
    pub(super) fn names(&self) -> impl Iterator<Item = (&Rules, Span, Sort, &str)> {
        self.verdicts
            .iter()
            .filter_map(|(log, rules, _)| Some((log, rules.as_ref()?)))
            .flat_map(|(log, rules)| log.with_its_deals().map(move |record| (record, rules)))
            .flat_map(|(record, rules)| {
                let own = expected(record).map(move |(span, name)| (rules, span, Sort::Rule, name));
                own.chain(
                    stated(record).map(move |(span, name)| (rules, span, Sort::Definition, name)),
                )
            })
    }
}

/// The rules that `expect` names.
fn expected(record: &Record) -> impl Iterator<Item = (Span, &str)> {
    let expected = record.content.expect.violations.iter().enumerate();
    expected.filter_map(|(index, own)| within(record, Place::Expected(index), &own.rule))
}

/// The givens and the piles that a log states.
fn stated(record: &Record) -> impl Iterator<Item = (Span, &str)> {
    let givens = record
        .content
        .given
        .iter()
        .enumerate()
        .map(|(index, (name, _))| (Place::GivenName(index), name));
    let piles = record
        .content
        .piles
        .iter()
        .enumerate()
        .map(|(index, (name, _))| (Place::PileName(index), name));
    givens.chain(piles).filter_map(|(place, name)| within(record, place, name))
}

/// A name in quotes, or else bare, inside a part of a log.
fn within<'a>(record: &Record, place: Place, name: &'a str) -> Option<(Span, &'a str)> {
    let site = record.site(place);
    let at = site
        .text()
        .find(&format!("\"{name}\""))
        .map(|quote| quote + 1)
        .or((site.text() == name).then_some(0))?;
    Some((Span::new(at, at + name.len()).shifted(site.span.start()), name))
}
