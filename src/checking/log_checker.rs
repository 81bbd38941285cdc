//! Reads one game, finds its rules, and judges it.

use std::sync::Arc;

use super::selection::{Selection, Unjudged};
use crate::compile::Rules;
use crate::diagnostic::Error;
use crate::log::{Entry, Record};
use crate::replay::Verdict;
use crate::report::check::LogResult;

/// About how many bytes the verdict on one game among several holds.
const GAME_BYTES: usize = 1 << 11;

pub enum Checked {
    /// With the rules that judged it, if it got that far.
    Listed(Option<Rules>, Box<LogResult>),
    /// It passed with so many expected violations, and there is nothing to show.
    Quiet { rules: Rules, expected: usize, is_unfinished: bool },
    /// `--rules` is for another game than the log of this name.
    OtherGame(String),
    /// A JSON file in a folder that is no log.
    OtherJson,
    /// The rules for the log of this name have mistakes.
    BadRules(String, Error),
}

/// What a log must do to pass, beyond breaking no rule.
#[derive(Clone, Copy)]
pub struct Demands {
    pub ignores_expect: bool,
    pub complete: bool,
}

impl Demands {
    pub fn judge(self, record: Arc<Record>, rules: &Rules) -> Result<Verdict, Error> {
        let judge = if self.ignores_expect { Verdict::ignoring_expect } else { Verdict::of };
        let verdict = judge(&rules.set, &record)?;
        if self.complete { verdict.requiring_completion() } else { Ok(verdict) }
    }
}

pub struct LogChecker<'a> {
    pub selection: &'a Selection<'a>,
    pub demands: Demands,
    pub shows_expected: bool,
    pub lists_every_log: bool,
}

impl LogChecker<'_> {
    /// It also says about how many bytes the result holds.
    pub fn game(&self, entry: Entry) -> (Checked, usize) {
        let (source, title) = (entry.source.clone(), entry.title());
        let held = if title.is_some() { GAME_BYTES } else { source.text().len() };
        let listed = |rules: Option<&Rules>, result| {
            let rules = rules.map(|rules| rules.name().to_owned());
            Box::new(LogResult { path: source.name().to_owned(), title, rules, result })
        };
        let record = match entry.read() {
            Ok(record) => Arc::new(record),
            Err(mistake) => {
                return (Checked::Listed(None, listed(None, Err(mistake.into()))), held);
            }
        };
        let rules = match self.selection.rules_for(&record) {
            Ok(Some(rules)) => rules,
            Ok(None) => return (Checked::OtherGame(record.name()), 0),
            Err(Unjudged::Log(error)) => {
                return (Checked::Listed(None, listed(None, Err(error))), held);
            }
            Err(Unjudged::Rules(error)) => return (Checked::BadRules(record.name(), error), 0),
        };
        match self.demands.judge(record, &rules) {
            Ok(verdict)
                if verdict.passed()
                    && verdict.warnings().is_empty()
                    && !self.lists_every_log
                    && (!self.shows_expected || verdict.count() == 0) =>
            {
                let (expected, is_unfinished) = (verdict.count(), verdict.is_unfinished());
                (Checked::Quiet { rules, expected, is_unfinished }, 0)
            }
            result => {
                let listed = listed(Some(&rules), result);
                (Checked::Listed(Some(rules), listed), held)
            }
        }
    }
}
