//! The totals that end a run.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use textwrap::core::display_width;

use super::{LogResult, Showing, Status};
use crate::report::Styling;
use crate::report::styling::padded;
use crate::wording::{counted, printable};

/// The most rules in its table.
const SHOWN_RULES: usize = 20;

#[derive(Default)]
pub struct CheckTotals {
    pub passed: usize,
    /// Records that hold no game. They fail no run, and are not among the passed.
    pub empty: usize,
    pub failed: usize,
    pub errors: usize,
    /// Logs that `--rules` does not fit.
    pub skipped: usize,
    /// Logs whose rule file has mistakes.
    pub unchecked: usize,
    /// Those among the passed and the failed whose game is not over.
    pub unfinished: usize,
    /// JSON files that are no logs.
    pub other_json: usize,
    pub expected_violations: usize,
    pub rule_files: BTreeSet<String>,
    by_rule: BTreeMap<String, RuleTotal>,
}

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct RuleTotal {
    violations: usize,
    logs: usize,
}

impl CheckTotals {
    pub fn add(&mut self, entry: &LogResult, showing: Showing) {
        match entry.status() {
            Status::Passed if entry.is_empty() => self.empty += 1,
            Status::Passed => self.passed += 1,
            Status::Failed => self.failed += 1,
            Status::Error => self.errors += 1,
        }
        let Ok(verdict) = &entry.result else { return };
        self.unfinished += usize::from(verdict.is_unfinished() && !entry.is_empty());
        self.expected_violations += verdict.count() - verdict.unexpected();
        for (rule, violations) in showing.by_rule(verdict) {
            let total = self.by_rule.entry(rule.to_owned()).or_default();
            (total.violations, total.logs) = (total.violations + violations, total.logs + 1);
        }
    }

    pub fn logs(&self) -> usize {
        self.passed + self.empty + self.failed + self.errors + self.unchecked + self.skipped
    }

    /// The worst that has come of a log.
    pub fn status(&self) -> Status {
        match (self.errors + self.unchecked, self.failed) {
            (0, 0) => Status::Passed,
            (0, _) => Status::Failed,
            _ => Status::Error,
        }
    }

    /// The rules that are broken most come first.
    pub fn by_rule(&self) -> Vec<(&str, RuleTotal)> {
        let mut all = Vec::from_iter(self.by_rule.iter().map(|(rule, &total)| (&**rule, total)));
        all.sort_by_key(|(_, total)| Reverse(total.violations));
        all
    }

    pub fn text(&self, styling: Styling) -> String {
        let mut text = self
            .table(styling)
            .filter(|_| self.passed + self.failed + self.errors > 1)
            .unwrap_or_default();
        if !self.rule_files.is_empty() {
            let files =
                self.rule_files.iter().map(|file| printable(file)).collect::<Vec<_>>().join(", ");
            text += &format!("rules: {}\n", styling.wrap(&files, 7).join("\n       "));
        }
        text + &self.totals(styling)
    }

    fn table(&self, styling: Styling) -> Option<String> {
        let all = self.by_rule();
        let shown = &all[..all.len().min(SHOWN_RULES)];
        let width = shown.iter().map(|(rule, _)| display_width(rule).max("rule".len())).max()?;
        let mut text =
            styling.paint(Styling::STRONG, format!("{:width$}  violations    logs", "rule")) + "\n";
        for (rule, RuleTotal { violations, logs }) in shown {
            text += &format!("{}  {violations:10}  {logs:6}\n", padded(&printable(rule), width));
        }
        if all.len() > shown.len() {
            text += &format!("and {}\n", counted(all.len() - shown.len(), "more rule"));
        }
        Some(text + "\n")
    }

    pub fn totals(&self, styling: Styling) -> String {
        let parts = [
            (self.passed, Styling::GOOD, format!("{} passed", self.passed)),
            (self.failed, Styling::BAD, format!("{} failed", self.failed)),
            (self.errors, Styling::BAD, counted(self.errors, "error")),
            (
                self.unchecked,
                Styling::BAD,
                format!("{} not checked because of bad rules", self.unchecked),
            ),
            (self.empty, Styling::DOUBTFUL, format!("{} with nothing to check", self.empty)),
            (self.skipped, Styling::DOUBTFUL, format!("{} skipped as other games", self.skipped)),
        ];
        let shown: Vec<_> = parts
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(_, style, part)| styling.paint(style, part))
            .collect();
        let mut text = format!("{}: {}", counted(self.logs(), "log"), shown.join(", "));
        if self.expected_violations > 0 {
            text += &format!(" ({})", counted(self.expected_violations, "expected violation"));
        }
        if self.unfinished > 0 {
            text += &format!(
                "; {}",
                styling.paint(Styling::DOUBTFUL, format!("{} unfinished", self.unfinished))
            );
        }
        text.extend(other_json_note(self.other_json).map(|note| format!("; {note}")));
        text
    }
}

pub fn other_json_note(files: usize) -> Option<String> {
    (files > 0).then(|| format!("{} skipped as no log", counted(files, "JSON file")))
}
