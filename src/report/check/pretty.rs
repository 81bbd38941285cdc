//! Annotated reports, for people.

use std::io::{self, Write};

use super::{Entry, Format, Showing};
use crate::report::Look;
use crate::wording::printable;

pub struct Pretty(pub Showing, pub Look);

impl Pretty {
    /// The violations that are shown for one game, unless the user says otherwise.
    pub const VIOLATIONS: usize = 20;
}

impl Format for Pretty {
    fn entry(&mut self, entry: &Entry, out: &mut dyn Write) -> io::Result<()> {
        let Self(showing, look) = *self;
        for violation in showing.of(entry) {
            writeln!(out, "{}", look.violation(&violation))?;
        }
        if let Some(remainder) = showing.remainder(entry) {
            writeln!(out, "  {}: {remainder}\n", printable(&entry.path))?;
        }
        entry
            .problems()
            .iter()
            .try_for_each(|problem| writeln!(out, "{}", look.diagnostic(problem)))
    }
}
