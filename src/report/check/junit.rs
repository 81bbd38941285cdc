//! JUnit XML, with a test case for each log.

use std::io::{self, Write};

use super::{Format, LogResult, Short, Showing, Status};
use crate::diagnostic::Error;
use crate::replay::Verdict;
use crate::wording::{counted, printable};

/// The counts open the document, so the cases are held back until the end.
pub struct Junit {
    showing: Showing,
    cases: Vec<u8>,
    statuses: Vec<Status>,
}

impl Junit {
    pub fn new(showing: Showing) -> Self {
        Self { showing, cases: Vec::new(), statuses: Vec::new() }
    }
}

impl Format for Junit {
    fn entry(&mut self, entry: &LogResult, _: &mut dyn Write) -> io::Result<()> {
        let mut lines = Vec::new();
        Short(self.showing).entry(entry, &mut lines)?;
        let lines = escape(&String::from_utf8_lossy(&lines));
        let unexpected = entry.result.as_ref().map_or(0, Verdict::unexpected);
        let message = match entry.problems().first() {
            Some(problem) if unexpected == 0 => attribute(problem.message()),
            _ => counted(unexpected, "unexpected violation"),
        };
        let body = match entry.status() {
            Status::Passed if lines.is_empty() => String::new(),
            Status::Passed => format!("<system-out>{lines}</system-out>"),
            Status::Failed => format!("<failure message=\"{message}\">{lines}</failure>"),
            Status::Error => format!("<error message=\"{message}\">{lines}</error>"),
        };
        let (path, game) =
            (attribute(&entry.path), attribute(entry.rules.as_deref().unwrap_or("referee")));
        let name = attribute(&entry.name());
        self.statuses.push(entry.status());
        writeln!(
            self.cases,
            "    <testcase name=\"{name}\" classname=\"{game}\" file=\"{path}\">{body}</testcase>"
        )
    }

    fn abort(&mut self, error: &Error, out: &mut dyn Write) -> io::Result<()> {
        self.entry(&LogResult::unreadable(error.clone()), out)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let count = |wanted| self.statuses.iter().filter(|&&status| status == wanted).count();
        let (tests, failures, errors) =
            (self.statuses.len(), count(Status::Failed), count(Status::Error));
        let counts = format!(
            "name=\"referee\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\""
        );
        writeln!(
            out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite {counts}>"
        )?;
        out.write_all(&self.cases)?;
        writeln!(out, "  </testsuite>\n</testsuites>")
    }
}

/// XML cannot hold most control characters at all, even as references.
fn attribute(text: &str) -> String {
    escape(&printable(text))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
