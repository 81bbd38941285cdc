//! Logs in JSON.
//!
//! JSON is RON but for `null` and some escapes, so a log is read, and pointed into, like any other.
//! That also takes the `NaN` that some libraries write, and that a reader of JSON would refuse.

use std::path::Path;

use serde::de::IgnoredAny;

use super::several::RonSplitter;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span, has_extension};

/// Whether a text begins with a sound object, or with a list that does.
pub fn begins(text: &str) -> bool {
    let first = text.trim_start().strip_prefix('[').unwrap_or(text).trim_start();
    first.starts_with('{') && length_of_value(first).is_some()
}

fn length_of_value(text: &str) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next()?.ok().map(|_| values.byte_offset())
}

/// Finds the logs of a text.
#[derive(Clone)]
pub enum JsonSplitter {
    List(RonSplitter),
    /// One after another, from this offset on.
    Stream(usize),
}

impl JsonSplitter {
    pub fn new(source: &Source) -> Self {
        let text = source.text();
        let is_by_line = |extension| has_extension(Path::new(source.name()), extension);
        let has_lines = (is_by_line("jsonl") || is_by_line("ndjson")) && text.contains("\n{");
        if text.trim_start().starts_with('[') && !has_lines {
            Self::List(RonSplitter::default())
        } else {
            Self::Stream(0)
        }
    }

    /// The next log, or the bracket of a list that the text ends in.
    pub fn next(&mut self, text: &str) -> Option<Result<Span, Span>> {
        let done = match self {
            Self::List(splitter) => return splitter.next(text),
            Self::Stream(done) => done,
        };
        let rest = text[*done..].trim_start();
        if rest.is_empty() {
            return None;
        }
        // A damaged log ends where a line begins another.
        let length = length_of_value(rest).or_else(|| rest.find("\n{")).unwrap_or(rest.len());
        let log = Span::of(rest[..length].trim_end(), text);
        *done = log.end();
        Some(Ok(log))
    }
}

/// The same string in RON, no longer than it was. Half of a surrogate pair can be no part of a name,
/// so a string with one becomes a question mark.
pub fn without_its_escapes(string: &str) -> Option<String> {
    length_of_value(string)?;
    let text = serde_json::from_str::<String>(string).unwrap_or_else(|_| "?".to_owned());
    Some(format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")))
}

/// What is wrong with a text as JSON, if anything is.
pub fn syntax_mistake(source: &Source) -> Option<Diagnostic> {
    let text = source.text();
    let error = serde_json::from_str::<IgnoredAny>(text).err()?;
    if error.is_eof() {
        return Some(
            super::mistake::ends_too_early(source).with_help("restore the rest of the log"),
        );
    }
    let line = text.split('\n').nth(error.line().saturating_sub(1))?;
    let start =
        Span::of(line, text).start() + line.floor_char_boundary(error.column().saturating_sub(1));
    let place = Span::new(start, text.ceil_char_boundary(start + 1));
    let reason = error.to_string();
    let message = format!("this is not valid JSON: {}", reason.split(" at line ").next()?);
    let help = "text stands in straight double quotes, with commas between entries";
    Some(
        Diagnostic::new(Code::Syntax, message)
            .at(source.site(place))
            .with_help(help)
            .naming_odd_character(),
    )
}
