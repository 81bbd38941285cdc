//! Annotated reports. The only user of miette's renderer.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::Styling;
use super::excerpt::Excerpt;
use crate::diagnostic::{Code, Diagnostic, Error, Label, Note};
use crate::wording::printable;

/// The columns that a note's source lines are indented by.
const NOTE_INDENT: usize = 4;

/// A heading over some source lines, as miette wants it.
#[derive(Debug, Default)]
struct Excerpted {
    heading: String,
    is_warning: bool,
    excerpt: Excerpt,
    help: Option<String>,
}

impl Display for Excerpted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.heading)
    }
}

impl std::error::Error for Excerpted {}

impl miette::Diagnostic for Excerpted {
    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.is_warning { miette::Severity::Warning } else { miette::Severity::Error })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        self.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels.iter().cloned()))
    }
}

impl Styling {
    /// A diagnostic with its source lines, ending in a line break.
    pub fn diagnostic(self, diagnostic: &Diagnostic) -> String {
        let details = diagnostic.details();
        let heading = match (&details.code, &details.file) {
            (Code::Rule(rule), _) => format!("{rule}: {}", details.message),
            (_, Some(file)) if details.labels.is_empty() && !details.message.contains(file) => {
                format!("{file}: {}", details.message)
            }
            _ => details.message.clone(),
        };
        let in_main_file = |label: &&Label| label.site.source.is(&details.labels[0].site.source);
        let (here, elsewhere): (Vec<_>, Vec<_>) = details.labels.iter().partition(in_main_file);
        let mut text = self.render(&Excerpted {
            heading: self.wrapped(&heading, 4),
            is_warning: details.is_warning,
            excerpt: Excerpt::new(&here, self),
            help: details.help.as_ref().map(|help| {
                help.lines().map(|line| self.wrapped(line, 8)).collect::<Vec<_>>().join("\n")
            }),
        });
        let elsewhere =
            elsewhere.into_iter().map(|label| Note::Place("see also".to_owned(), label.clone()));
        let mut notes = elsewhere.chain(details.notes.iter().cloned()).peekable();
        while let Some(note) = notes.next() {
            text += &self.note(&note, notes.peek().is_none());
        }
        text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    pub fn error(self, error: &Error) -> String {
        error.diagnostics().iter().map(|diagnostic| self.diagnostic(diagnostic) + "\n").collect()
    }

    /// Miette's own nesting would give each note an icon, and a bar down a drawing.
    fn note(self, note: &Note, is_last: bool) -> String {
        let (branch, stem) = if is_last { ('╰', ' ') } else { ('├', '│') };
        let (title, lines): (_, Vec<String>) = match note {
            Note::Drawing(title, lines) => {
                (*title, lines.iter().map(|line| format!("  {line}")).collect())
            }
            Note::Place(title, label) => {
                let styling = Self { width: self.width - NOTE_INDENT, ..self };
                let frame = self.render(&Excerpted {
                    excerpt: Excerpt::new(&[label], styling),
                    ..Excerpted::default()
                });
                (title.as_str(), frame.lines().skip(1).map(str::to_owned).collect())
            }
        };
        let body: String = lines.iter().map(|line| format!("  {stem} {line}\n")).collect();
        format!("  {branch}─▶ {}\n{body}", printable(title))
    }

    fn render(self, frame: &Excerpted) -> String {
        let theme =
            if self.colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let mut text = String::new();
        GraphicalReportHandler::new_themed(theme)
            .with_wrap_lines(false)
            .with_context_lines(0)
            .render_report(&mut text, frame)
            .expect("an excerpt holds all of its labels");
        text
    }
}

impl Error {
    /// The diagnostics with their source lines, as the command line shows them without colour.
    pub fn report(&self) -> String {
        let report = |diagnostic: &Diagnostic| {
            let mut own = diagnostic.clone();
            if let Some(help) = diagnostic.help() {
                own = own.with_help(help);
            }
            Styling::PLAIN.diagnostic(&own) + "\n"
        };
        self.diagnostics().iter().map(report).collect()
    }
}
