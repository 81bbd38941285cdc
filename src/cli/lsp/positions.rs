//! Byte offsets, to and from the lines and columns that an editor counts.

use gen_lsp_types::{Position, Range};
use serde_json::Value;

use crate::source::{Source, Span};

/// What a column counts.
#[derive(Clone, Copy)]
pub enum PositionUnit {
    Utf8,
    Utf16,
    Utf32,
}

impl PositionUnit {
    /// The first that the editor offers, or else the one that all must know.
    pub fn chosen(offered: &Value) -> Self {
        let known = |name: &Value| {
            [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|own| name == own.name())
        };
        offered.as_array().into_iter().flatten().find_map(known).unwrap_or(Self::Utf16)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    pub fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }

    pub fn range(self, source: &Source, span: Span) -> Range {
        let position = |offset: usize| {
            let line = source.line_of(offset);
            let before = source.text()[source.line(line).start()..offset].chars();
            Position {
                line: line as u32,
                character: before.map(|own| self.width(own) as u32).sum(),
            }
        };
        Range { start: position(span.start()), end: position(span.end()) }
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(self, source: &Source, Position { line, character }: Position) -> usize {
        let text = source.text();
        if line as usize > source.line_of(text.len()) {
            return text.len();
        }
        let (line, mut column) = (source.line(line as usize), 0);
        let past = line.text(text).char_indices().find(|&(_, own)| {
            column += self.width(own);
            column > character as usize
        });
        past.map_or(line.end(), |(at, _)| line.start() + at)
    }

    pub fn span(self, source: &Source, range: Range) -> Span {
        let [start, end] = [range.start, range.end].map(|position| self.offset(source, position));
        Span::new(start, end.max(start))
    }
}
