//! Texts, and places in them.

mod decode;
mod index;
mod kind;
mod map;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use crate::wording::printable;
use index::LineIndex;
pub use kind::{FileKind, has_extension};
pub use map::SourceMap;

/// A range of bytes in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The size limits on files keep every offset within 32 bits.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Where `part`, which is a slice of `whole`, stands in it.
    pub fn of(part: &str, whole: &str) -> Self {
        let start = part.as_ptr().addr() - whole.as_ptr().addr();
        Self::new(start, start + part.len())
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// Whether another lies inside it, or at its edge.
    pub fn holds(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start() + by, self.end() + by)
    }

    pub fn text(self, whole: &str) -> &str {
        &whole[self.start()..self.end()]
    }
}

/// A named text. Clones share it.
#[derive(Clone)]
pub struct Source(Arc<Text>);

struct Text {
    name: String,
    file: Option<PathBuf>,
    text: String,
    index: OnceLock<LineIndex>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::with_file(name.into(), None, text.into())
    }

    fn with_file(name: String, file: Option<PathBuf>, mut text: String) -> Self {
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        // A comment would swallow the rest of a file whose lines end in a lone CR.
        if !text.contains('\n') && text.contains('\r') {
            text = text.replace('\r', "\n");
        }
        Self(Arc::new(Text { name, file, text, index: OnceLock::new() }))
    }

    /// The same file, as it would be with another text.
    pub fn with_text(&self, text: String) -> Self {
        Self::with_file(self.0.name.clone(), self.0.file.clone(), text)
    }

    /// The same, with a line feed for each CR that ends a line by itself. No offset changes.
    pub fn with_plain_line_ends(self) -> Self {
        if !self.text().contains('\r') {
            return self;
        }
        let mut plain = String::with_capacity(self.text().len());
        for line in self.text().split_inclusive('\n') {
            let content = line.strip_suffix('\n').map_or(line, |rest| rest.trim_end_matches('\r'));
            plain += &content.replace('\r', "\n");
            plain += &line[content.len()..];
        }
        if plain == self.text() { self } else { self.with_text(plain) }
    }

    /// What reports call this text.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The file that the text was read from, if any.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn is(&self, other: &Source) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn site(&self, span: Span) -> Site {
        Site { source: self.clone(), span }
    }

    /// The last visible character, for pointing at something that is missing after it.
    pub fn last_character(&self) -> Span {
        let text = self.text().trim_end();
        Span::new(text.floor_char_boundary(text.len().saturating_sub(1)), text.len())
    }

    fn index(&self) -> &LineIndex {
        self.0.index.get_or_init(|| LineIndex::new(self.text()))
    }

    /// The line that holds a byte, from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.index().line_of(offset)
    }

    /// The characters between the start of its line and a byte.
    pub fn column_of(&self, offset: usize) -> usize {
        self.index().column_of(self.text(), offset)
    }

    /// A line without its ending.
    pub fn line(&self, line: usize) -> Span {
        self.index().line(self.text(), line)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).finish()
    }
}

/// A span together with its text.
#[derive(Clone, Debug)]
pub struct Site {
    pub source: Source,
    pub span: Span,
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        self.source.is(&other.source) && self.span == other.span
    }
}

impl Site {
    pub fn text(&self) -> &str {
        self.span.text(self.source.text())
    }

    pub fn location(&self) -> Location {
        Location {
            path: self.source.name().to_owned(),
            line: self.source.line_of(self.span.start()) + 1,
            column: self.source.column_of(self.span.start()) + 1,
        }
    }
}

/// A place in a log or a rule file. It displays as `path:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The file's path, or the name that its text was given.
    pub path: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", printable(&self.path), self.line, self.column)
    }
}
