//! A line for each finding, for editors and `grep`.

use std::io::{self, Write};

use super::{Format, LogResult, Showing};
use crate::replay::Listing;
use crate::wording::printable;

pub struct Short(pub Showing);

impl Format for Short {
    fn entry(&mut self, entry: &LogResult, out: &mut dyn Write) -> io::Result<()> {
        let game = entry.suffix();
        for violation in self.0.of(entry, Listing::Never) {
            writeln!(
                out,
                "{violation}{game}{}",
                if violation.expected { " (expected)" } else { "" }
            )?;
        }
        if let Some(remainder) = self.0.remainder(entry) {
            writeln!(out, "{}:1:1: limit: {remainder}", printable(&entry.path))?;
        }
        for problem in entry.remarks() {
            let help = problem
                .command_help()
                .map(|help| format!(" ({})", printable(help)))
                .unwrap_or_default();
            writeln!(
                out,
                "{problem}{help}{game}{}",
                if problem.is_warning() { " (a warning)" } else { "" }
            )?;
        }
        Ok(())
    }
}
