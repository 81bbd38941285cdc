//! The totals that end a run.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use textwrap::core::display_width;

use crate::report::Styling;
use crate::report::styling::padded;
use crate::source::{FileKind, has_extension};
use crate::wording::{counted, printable};

/// The most rules in its table.
const SHOWN_RULES: usize = 20;

#[derive(Default)]
pub struct CheckTotals {
    pub passed: usize,
    pub failed: usize,
    pub errors: usize,
    /// Logs that `--rules` does not fit.
    pub skipped: usize,
    /// Logs whose rule file has mistakes.
    pub unchecked: usize,
    pub passed_over: PassedOver,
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
    /// One log has broken a rule so often.
    pub fn count(&mut self, rule: &str, violations: usize) {
        let total = self.by_rule.entry(rule.to_owned()).or_default();
        (total.violations, total.logs) = (total.violations + violations, total.logs + 1);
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
        text.extend(self.passed_over.note().map(|note| note + "\n"));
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
            (self.skipped, Styling::DOUBTFUL, format!("{} skipped as other games", self.skipped)),
        ];
        let total = parts.iter().map(|(count, ..)| count).sum();
        let shown: Vec<_> = parts
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(_, style, part)| styling.paint(style, part))
            .collect();
        let mut text = format!("{}: {}", counted(total, "log"), shown.join(", "));
        if self.expected_violations > 0 {
            text += &format!(" ({})", counted(self.expected_violations, "expected violation"));
        }
        text
    }
}

/// The files in folders that may well hold games, and that no `--include` took.
#[derive(Clone, Copy, Default)]
pub struct PassedOver {
    records: usize,
    json: usize,
}

impl PassedOver {
    #[must_use]
    pub fn and(self, file: &Path) -> Self {
        if FileKind::of_record(file).is_some() {
            Self { records: self.records + 1, ..self }
        } else if has_extension(file, "json") || has_extension(file, "jsonl") {
            Self { json: self.json + 1, ..self }
        } else {
            self
        }
    }

    pub fn note(self) -> Option<String> {
        let (files, pattern) = match (self.records, self.json) {
            (0, 0) => return None,
            (records, 0) => (counted(records, "PBN or LIN file"), "*.{pbn,lin}"),
            (0, json) => (counted(json, "JSON file"), "*.{json,jsonl}"),
            (records, json) => {
                (counted(records + json, "PBN, LIN or JSON file"), "*.{pbn,lin,json,jsonl}")
            }
        };
        Some(format!("{files} passed over; `--include '{pattern}'` takes them"))
    }
}
