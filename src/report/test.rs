//! What `test` says of rule files: their mistakes, their warnings and their failing examples.

use std::io::{self, Write};

use super::check::{Format, LogResult, Pretty, Showing, Status};
use super::{Styling, untested};
use crate::analysis::examples::{self, Trial};
use crate::analysis::proofs;
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::wording::{counted, printable};

pub struct TestReport<'a> {
    styling: Styling,
    out: &'a mut dyn Write,
    files: usize,
    bad_files: usize,
    examples: Vec<Status>,
    warnings: usize,
}

impl<'a> TestReport<'a> {
    pub fn new(styling: Styling, out: &'a mut dyn Write) -> Self {
        Self { styling, out, files: 0, bad_files: 0, examples: Vec::new(), warnings: 0 }
    }

    pub fn file(&mut self, loaded: Result<Rules, Error>) -> io::Result<()> {
        self.files += 1;
        let tried = loaded.and_then(|rules| {
            Ok((examples::check_other_counts(&rules)?, examples::run(&rules)?, rules))
        });
        let (with_other_counts, trials, rules) = match tried {
            Ok(tried) => tried,
            Err(error) => {
                self.bad_files += 1;
                return write!(self.out, "{}", self.styling.error(&error));
            }
        };
        rules
            .warnings()
            .iter()
            .chain(&with_other_counts)
            .try_for_each(|warning| self.warn(warning))?;
        for (rule, reach) in proofs::reaches(&rules, examples::untested(&rules, &trials)) {
            self.warn(&untested::warning(&rules, rule, reach))?;
        }
        trials.iter().flat_map(Trial::warnings).try_for_each(|warning| self.warn(warning))?;
        trials.into_iter().try_for_each(|trial| self.example(trial, rules.source().name()))
    }

    pub fn totals(&mut self) -> io::Result<()> {
        if self.examples.is_empty() && self.bad_files == 0 {
            let warning = Diagnostic::new(Code::Untested, "no example was run")
                .with_help("add an `example`; a variant does not inherit those of its parent");
            self.warn(&warning.warning())?;
        }
        let passed = self.examples.iter().filter(|&&own| own == Status::Passed).count();
        let failed = self.examples.len() - passed;
        let bad_files = counted(self.bad_files, "file");
        let parts = [
            (true, Styling::GOOD, format!("{} passed", counted(passed, "example"))),
            (failed > 0, Styling::BAD, format!("{failed} failed")),
            (self.bad_files > 0, Styling::BAD, format!("{bad_files} with mistakes")),
            (self.warnings > 0, Styling::DOUBTFUL, counted(self.warnings, "warning")),
        ];
        let shown = parts.into_iter().filter(|(is_shown, ..)| *is_shown);
        let shown = Vec::from_iter(shown.map(|(_, style, part)| self.styling.paint(style, part)));
        writeln!(self.out, "{}: {}", counted(self.files, "rule file"), shown.join(", "))
    }

    /// The worst that has happened so far.
    pub fn status(&self) -> Status {
        let of_examples =
            [Status::Error, Status::Failed].into_iter().find(|own| self.examples.contains(own));
        if self.bad_files > 0 { Status::Error } else { of_examples.unwrap_or(Status::Passed) }
    }

    fn warn(&mut self, warning: &Diagnostic) -> io::Result<()> {
        self.warnings += 1;
        writeln!(self.out, "{}", self.styling.diagnostic(warning))
    }

    fn example(&mut self, Trial { title, result, .. }: Trial, path: &str) -> io::Result<()> {
        let entry = LogResult { path: path.to_owned(), title: None, rules: None, result };
        self.examples.push(entry.status());
        if entry.status() == Status::Passed {
            return Ok(());
        }
        let heading = format!("example \"{}\" fails, in {}", printable(&title), printable(path));
        writeln!(self.out, "{}\n", self.styling.paint(Styling::STRONG, heading))?;
        let showing = Showing { expected: false, most: Pretty::VIOLATIONS };
        Pretty(showing, self.styling).entry(&entry, self.out)
    }
}
