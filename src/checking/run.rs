//! One run of `check`: it counts each log, and hands it to the format and the page.

use std::io::{self, Write};
use std::path::PathBuf;

use hashbrown::HashSet;

use super::Checked;
use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::files;
use crate::report::check::{CheckTotals, Format, LogResult, Showing};
use crate::report::page::FolderPage;

pub struct CheckRun {
    pub format: Box<dyn Format>,
    pub page: Option<FolderPage>,
    pub totals: CheckTotals,
    /// Those of the rule files that have come into use, until they are taken.
    pub rule_warnings: Vec<Diagnostic>,
    showing: Showing,
    /// The mistakes in rule files that have been shown.
    bad_rules: HashSet<String>,
}

impl CheckRun {
    pub fn new(format: Box<dyn Format>, showing: Showing, has_a_page: bool) -> Self {
        Self {
            format,
            page: has_a_page.then(|| FolderPage::new(showing)),
            totals: CheckTotals::default(),
            rule_warnings: Vec::new(),
            showing,
            bad_rules: HashSet::new(),
        }
    }

    pub fn add(&mut self, checked: Checked, out: &mut dyn Write) -> io::Result<()> {
        match checked {
            Checked::Quiet { rules, expected, is_unfinished } => {
                self.note_rules(&rules);
                self.totals.passed += 1;
                self.totals.expected_violations += expected;
                self.totals.unfinished += usize::from(is_unfinished);
            }
            Checked::Listed(rules, entry) => {
                rules.iter().for_each(|rules| self.note_rules(rules));
                self.totals.add(&entry, self.showing);
                let written = self.format.entry(&entry, out);
                if let Some(page) = &mut self.page {
                    page.add(*entry);
                }
                written?;
            }
            Checked::OtherGame(name) => {
                self.totals.skipped += 1;
                self.page.iter_mut().for_each(|page| page.add_skipped(&name));
            }
            Checked::OtherJson => self.totals.other_json += 1,
            Checked::BadRules(name, error) => {
                self.totals.unchecked += 1;
                self.page.iter_mut().for_each(|page| page.add_unchecked(&name, &error));
                self.add_bad_rules(error, out)?;
            }
        }
        Ok(())
    }

    pub fn add_bad_rules(&mut self, error: Error, out: &mut dyn Write) -> io::Result<()> {
        if !self.bad_rules.insert(error.first().to_string()) {
            return Ok(());
        }
        self.page.iter_mut().for_each(|page| page.add_rule_remarks(error.diagnostics()));
        self.format.entry(&LogResult::unreadable(error), out)
    }

    /// Rules that came with someone else's logs could pass them.
    pub fn refuse_rules_among(&self, paths: &[PathBuf]) -> Result<(), Diagnostic> {
        let is_among =
            |file: &&String| paths.iter().any(|folder| files::holds(folder, file.as_ref()));
        let Some(file) = self.totals.rule_files.iter().find(is_among) else { return Ok(()) };
        let message = format!("the rule file `{file}` lies among the logs that are not trusted");
        let help =
            "check from outside their folder, or name your rules by their path with `--rules`";
        Err(Diagnostic::usage(message, help))
    }

    fn note_rules(&mut self, rules: &Rules) {
        if self.totals.rule_files.contains(rules.source().name()) {
            return;
        }
        let files = rules.chain.layers.iter().map(|layer| layer.source.name().to_owned());
        self.totals.rule_files.extend(files);
        self.rule_warnings.extend_from_slice(rules.warnings());
        self.page.iter_mut().for_each(|page| page.add_rule_remarks(rules.warnings()));
    }
}
