//! The totals that end a run.

use std::collections::BTreeSet;

use crate::report::Styling;
use crate::wording::{counted, printable};

#[derive(Default)]
pub struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub errors: usize,
    /// Logs that `--rules` does not fit.
    pub skipped: usize,
    /// Logs whose rule file has mistakes.
    pub unchecked: usize,
    pub expected_violations: usize,
    pub rule_files: BTreeSet<String>,
}

impl Summary {
    pub fn text(&self, styling: Styling) -> String {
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
        let mut text = String::new();
        if !self.rule_files.is_empty() {
            let files =
                self.rule_files.iter().map(|file| printable(file)).collect::<Vec<_>>().join(", ");
            text += &format!("rules: {}\n", styling.wrap(&files, 7).join("\n       "));
        }
        text += &format!("{}: {}", counted(total, "log"), shown.join(", "));
        if self.expected_violations > 0 {
            text += &format!(" ({})", counted(self.expected_violations, "expected violation"));
        }
        text
    }
}
