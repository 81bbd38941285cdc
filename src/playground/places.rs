//! Places in a text, as a browser counts them: lines from 0, and columns in UTF-16.

use serde_json::{Value as Json, json};

use crate::source::{Source, Span};

pub fn range(source: &Source, span: Span) -> Json {
    let place = |offset: usize| {
        let line = source.line_of(offset);
        let before = &source.text()[source.line(line).start()..offset];
        json!({"line": line, "column": before.encode_utf16().count()})
    };
    json!({"from": place(span.start()), "to": place(span.end())})
}

/// A place past the end of its line, or of the text, stands for that end.
pub fn offset(source: &Source, line: usize, column: usize) -> usize {
    let text = source.text();
    if line > source.line_of(text.len()) {
        return text.len();
    }
    let line = source.line(line);
    let mut columns = 0;
    for (at, character) in line.text(text).char_indices() {
        columns += character.len_utf16();
        if columns > column {
            return line.start() + at;
        }
    }
    line.end()
}
