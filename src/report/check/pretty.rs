//! Annotated reports, for people.

use std::io::{self, Write};

use super::{Format, LogResult, Showing};
use crate::replay::Listing;
use crate::report::Styling;
use crate::wording::printable;

pub struct Pretty(pub Showing, pub Styling);

impl Pretty {
    /// The violations that are shown for one game, unless the user says otherwise.
    pub const VIOLATIONS: usize = 20;
}

impl Format for Pretty {
    fn entry(&mut self, entry: &LogResult, out: &mut dyn Write) -> io::Result<()> {
        let Self(showing, styling) = *self;
        let has_violations = entry.result.as_ref().is_ok_and(|verdict| showing.count(verdict) > 0);
        if entry.title.is_some() && (has_violations || entry.remarks().next().is_some()) {
            writeln!(out, "{}\n", styling.paint(Styling::STRONG, printable(&entry.name())))?;
        }
        for violation in showing.of(entry, Listing::AtViolations) {
            writeln!(out, "{}", styling.violation(&violation))?;
        }
        if let Some(remainder) = showing.remainder(entry) {
            writeln!(out, "  {}: {remainder}\n", printable(&entry.path))?;
        }
        entry.remarks().try_for_each(|problem| writeln!(out, "{}", styling.diagnostic(problem)))
    }
}
