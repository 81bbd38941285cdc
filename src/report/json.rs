//! JSON lines that are safe to print on a terminal.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::diagnostic::Diagnostic;
use crate::wording::is_control;

/// Writes one value and a line break.
pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Escaping))?;
    writeln!(out)
}

/// Serde escapes only the control characters of ASCII.
struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        mut fragment: &str,
    ) -> io::Result<()> {
        while let Some((at, control)) =
            fragment.char_indices().find(|&(_, character)| is_control(character))
        {
            write!(writer, "{}\\u{:04x}", &fragment[..at], u32::from(control))?;
            fragment = &fragment[at + control.len_utf8()..];
        }
        writer.write_all(fragment.as_bytes())
    }
}

/// A list that is made as it is written, and so never held whole.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// An object whose keys keep their order.
pub struct InOrder<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for InOrder<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
pub struct ProblemJson<'a> {
    code: &'a str,
    message: &'a str,
    at: Option<crate::source::Location>,
    help: Option<&'a str>,
}

pub fn problems(diagnostics: &[Diagnostic]) -> Vec<ProblemJson<'_>> {
    fn problem(diagnostic: &Diagnostic) -> ProblemJson<'_> {
        ProblemJson {
            code: diagnostic.code(),
            message: diagnostic.message(),
            at: diagnostic.location(),
            help: diagnostic.command_help(),
        }
    }
    diagnostics.iter().map(problem).collect()
}
