//! Logs in JSON.
//!
//! JSON is RON but for `null` and some escapes. So those are rewritten in place, at the same length,
//! and a log is then read, and pointed into, like any other.

use std::borrow::Cow;
use std::path::Path;

use serde::de::IgnoredAny;

use super::several::RonSplitter;
use super::{FIELDS, scan};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span, has_extension};

pub const SHAPE: &str = r#"a log is `{"rounds": […]}`, `{"moves": […]}` or `{"deals": […]}`"#;

/// A file says so by its name, unless it is plainly RON. A text that comes from no file must begin
/// with sound JSON.
pub fn is_json(source: &Source) -> bool {
    let text = source.text().trim_start();
    if has_extension(Path::new(source.name()), "json")
        || has_extension(Path::new(source.name()), "jsonl")
    {
        return !scan::body(text).take(3).any(|token| token == "(");
    }
    let first = text.strip_prefix('[').unwrap_or(text).trim_start();
    source.file().is_none() && first.starts_with('{') && length_of_value(first).is_some()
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
        let has_lines = has_extension(Path::new(source.name()), "jsonl") && text.contains("\n{");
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

pub fn as_ron(json: &str) -> Cow<'_, str> {
    if !json.contains("null") && !json.contains('\\') {
        return json.into();
    }
    let mut ron = json.to_owned();
    let mut put = |span: Span, text: &str| {
        let spaces = " ".repeat(span.end() - span.start() - text.len());
        ron.replace_range(span.start()..span.end(), &format!("{text}{spaces}"));
    };
    // For each open bracket, the key that it is the value of.
    let mut path = Vec::new();
    let mut key: Option<&str> = None;
    let mut tokens = scan::tokens(json).peekable();
    while let Some(token) = tokens.next() {
        let span = Span::of(token, json);
        match token {
            "null" => match key.filter(|key| is_a_field(key, &path)) {
                Some(key) => {
                    let end = tokens.next_if_eq(&",").map_or(span, |comma| Span::of(comma, json));
                    put(Span::of(key, json).to(end), "");
                }
                None => put(span, "None"),
            },
            _ if scan::opens(token) => path.push(key),
            _ if scan::closes(token) => drop(path.pop()),
            _ if token.starts_with('"') && token.contains('\\') => {
                if let Some(plain) = without_json_escapes(token) {
                    put(span, &plain);
                }
            }
            _ => {}
        }
        if token != ":" {
            key = Some(token).filter(|_| tokens.peek() == Some(&":"));
        }
    }
    ron.into()
}

/// Whether a key is one of a log's or a deal's own, which `null` leaves out.
fn is_a_field(key: &str, path: &[Option<&str>]) -> bool {
    matches!(path, [_] | [_, Some("\"deals\""), _]) && FIELDS.contains(&key.trim_matches('"'))
}

/// The same string, no longer than it was. Half of a surrogate pair can be no part of a name, so a
/// string with one becomes a question mark.
fn without_json_escapes(string: &str) -> Option<String> {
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
