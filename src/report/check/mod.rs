//! The output formats of `check`, a file each.

mod github;
mod json;
mod junit;
mod pretty;
mod short;
mod summary;

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::diagnostic::{Diagnostic, Error};
use crate::log::{Title, named};
use crate::replay::{Listing, Verdict, Violation};
use crate::wording::{counted, printable};
pub use github::Github;
pub use json::Json;
pub use junit::Junit;
pub use pretty::Pretty;
pub use short::Short;
pub use summary::{CheckTotals, RuleTotal, other_json_note};

/// What came of one log, or of one bad rule file.
pub struct LogResult {
    pub path: String,
    pub title: Option<Title>,
    /// The name of the rules that judged it, if it got that far.
    pub rules: Option<String>,
    pub result: Result<Verdict, Error>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    Error,
}

impl LogResult {
    /// An entry for the file that an error points into.
    pub fn unreadable(error: Error) -> Self {
        Self {
            path: error.first().location().map_or("referee".to_owned(), |at| at.path),
            title: None,
            rules: None,
            result: Err(error),
        }
    }

    pub fn name(&self) -> String {
        named(&self.path, self.title.as_ref())
    }

    /// Says which game a line is about, where its place names only the file.
    fn suffix(&self) -> String {
        self.title
            .as_ref()
            .map(|title| format!(" ({})", printable(&title.to_string())))
            .unwrap_or_default()
    }

    pub fn status(&self) -> Status {
        match &self.result {
            Ok(verdict) if verdict.passed() => Status::Passed,
            Ok(_) => Status::Failed,
            Err(_) => Status::Error,
        }
    }

    /// Whether it has passed only because it holds no game.
    pub fn is_empty(&self) -> bool {
        let is_empty = |verdict: &Verdict| {
            verdict.passed() && verdict.record().scoresheet().is_some_and(|sheet| sheet.is_empty)
        };
        self.result.as_ref().is_ok_and(is_empty)
    }

    /// Why it could not be read, or which expectations it missed.
    pub fn problems(&self) -> &[Diagnostic] {
        self.result.as_ref().map_or_else(Error::diagnostics, Verdict::unmet)
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        self.result.as_ref().map_or(&[], Verdict::warnings)
    }

    /// The warnings, and then the problems.
    pub fn remarks(&self) -> impl Iterator<Item = &Diagnostic> {
        self.warnings().iter().chain(self.problems())
    }
}

pub trait Format {
    fn entry(&mut self, entry: &LogResult, out: &mut dyn Write) -> io::Result<()>;

    /// The run as a whole went wrong. Standard error says so too.
    fn abort(&mut self, _error: &Error, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn finish(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

/// Which of a log's violations are shown.
#[derive(Clone, Copy)]
pub struct Showing {
    pub expected: bool,
    pub most: usize,
}

impl Showing {
    pub fn count(self, verdict: &Verdict) -> usize {
        if self.expected { verdict.count() } else { verdict.unexpected() }
    }

    /// How often each rule is broken, in the order of the rules.
    pub fn by_rule(self, verdict: &Verdict) -> impl Iterator<Item = (&str, usize)> {
        let mut counts = BTreeMap::<u32, usize>::new();
        for (hit, expected) in verdict.hits().zip(verdict.expected()) {
            if self.expected || !expected {
                *counts.entry(hit.rule).or_default() += 1;
            }
        }
        counts.into_iter().map(|(rule, count)| (&*verdict.rules().rules[rule as usize].name, count))
    }

    /// The places of those that are shown. When there are too many, the expected ones give way first.
    pub fn places(self, verdict: &Verdict) -> impl Iterator<Item = usize> {
        let mut spare =
            if self.expected { self.most.saturating_sub(verdict.unexpected()) } else { 0 };
        let places = verdict.expected().enumerate().filter(move |&(_, expected)| {
            !expected || spare.checked_sub(1).map(|left| spare = left).is_some()
        });
        places.map(|(place, _)| place).take(self.most)
    }

    pub(crate) fn of(self, entry: &LogResult, listing: Listing) -> impl Iterator<Item = Violation> {
        entry
            .result
            .iter()
            .flat_map(move |verdict| verdict.violations_at(self.places(verdict), listing))
    }

    /// Says how many violations were left out, if any were.
    pub(crate) fn remainder(self, entry: &LogResult) -> Option<String> {
        let hidden = self
            .count(entry.result.as_ref().ok()?)
            .checked_sub(self.most)
            .filter(|&hidden| hidden > 0)?;
        Some(format!("{} not shown", counted(hidden, "more violation")))
    }
}
