//! Workflow commands, which GitHub Actions shows as annotations.

use std::io::{self, Write};

use super::{Format, LogResult, Showing};
use crate::diagnostic::Error;
use crate::replay::Listing;
use crate::source::Location;
use crate::wording::printable;

pub struct Github(pub Showing);

impl Format for Github {
    fn abort(&mut self, error: &Error, out: &mut dyn Write) -> io::Result<()> {
        self.entry(&LogResult::unreadable(error.clone()), out)
    }

    fn entry(&mut self, entry: &LogResult, out: &mut dyn Write) -> io::Result<()> {
        for violation in self.0.of(entry, Listing::Never) {
            let causes =
                violation.causes.iter().map(|cause| format!("{}: {}", cause.at, cause.message));
            let lines = [violation.summary() + &entry.suffix()]
                .into_iter()
                .chain(causes)
                .chain([format!("{}: the rule", violation.rule_at)]);
            let level = if violation.expected { "notice" } else { "error" };
            annotate(out, level, Some(violation.at.clone()), &violation.rule, lines)?;
        }
        if let Some(remainder) = self.0.remainder(entry) {
            let start = Location { path: entry.path.clone(), line: 1, column: 1 };
            annotate(out, "notice", Some(start), "limit", [remainder])?;
        }
        for problem in entry.remarks() {
            let lines = [problem.message().to_owned() + &entry.suffix()]
                .into_iter()
                .chain(problem.command_help().map(str::to_owned));
            let level = if problem.is_warning() { "warning" } else { "error" };
            annotate(out, level, problem.location(), problem.code(), lines)?;
        }
        Ok(())
    }
}

fn annotate(
    out: &mut dyn Write,
    level: &str,
    at: Option<Location>,
    title: &str,
    lines: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    let at =
        at.map(|at| format!("file={},line={},col={},", property(&at.path), at.line, at.column));
    let lines: Vec<_> = lines.into_iter().map(|line| data(&line)).collect();
    writeln!(
        out,
        "::{level} {}title={}::{}",
        at.unwrap_or_default(),
        property(title),
        lines.join("%0A")
    )
}

fn data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
