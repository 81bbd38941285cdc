//! What every part of the lowering needs: where it is in the file, and a pair's children.

use std::iter::Peekable;

use pest::iterators::Pairs;

use super::Production;
use super::tree::{Name, Spanned};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};

pub type Pair<'a> = pest::iterators::Pair<'a, Production>;
pub type Read<T> = Result<T, Diagnostic>;

/// Lowers what pest parses from `start` on.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub source: &'a Source,
    /// Where the file begins among the rule set's texts.
    pub base: usize,
    pub start: usize,
    /// For a text that is in no file: the span that all of its parts get.
    pub only_span: Option<Span>,
}

impl<'a> Reader<'a> {
    /// Ends at the pair's last token, as pest's own span may take in the space after it.
    pub fn span(&self, pair: &Pair) -> Span {
        if let Some(span) = self.only_span {
            return span;
        }
        let mut last = pair.clone();
        while let Some(child) = last.clone().into_inner().next_back() {
            last = child;
        }
        Span::new(pair.as_span().start(), last.as_span().end()).shifted(self.base + self.start)
    }

    pub fn in_file(&self, span: Span) -> Span {
        Span::new(span.start() - self.base, span.end() - self.base)
    }

    pub fn mistake(&self, code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message).at(self.source.site(self.in_file(span)))
    }

    /// A word as written, a quoted text without its quotes, or several words with single spaces.
    pub fn name(&self, pair: Pair) -> Name {
        let span = self.span(&pair);
        let value = match pair.as_rule() {
            Production::quoted => Children::of(pair).expect(Production::inside).as_str().to_owned(),
            Production::moment | Production::phrase => {
                pair.into_inner().map(|word| word.as_str()).collect::<Vec<_>>().join(" ")
            }
            _ => pair.as_str().to_owned(),
        };
        Spanned { value, span }
    }

    pub fn integer(&self, pair: &Pair) -> Read<i64> {
        pair.as_str().parse().map_err(|_| {
            self.mistake(Code::Limit, self.span(pair), "this number is too large")
                .with_help(format!("the limit is {}", i64::MAX))
        })
    }

    /// How far right of its line's start a byte is shown, with a tab stop every four columns.
    pub fn shown_column(&self, offset: usize) -> usize {
        let line = self.source.line(self.source.line_of(offset));
        self.source.text()[line.start()..offset].chars().fold(0, advance)
    }
}

/// The column after a character that is shown at `column`.
pub fn advance(column: usize, character: char) -> usize {
    match character {
        '\t' => column / 4 * 4 + 4,
        _ => column + unicode_width::UnicodeWidthChar::width(character).unwrap_or(0),
    }
}

/// A pair's children, taken in order.
pub struct Children<'a>(Peekable<Pairs<'a, Production>>);

impl<'a> Children<'a> {
    pub fn of(pair: Pair<'a>) -> Self {
        Self(pair.into_inner().peekable())
    }

    /// The next child, if it is a `rule`.
    pub fn optional(&mut self, rule: Production) -> Option<Pair<'a>> {
        self.0.next_if(|child| child.as_rule() == rule)
    }

    /// The child after `keyword`, if that comes next.
    pub fn after(&mut self, keyword: Production) -> Option<Pair<'a>> {
        self.optional(keyword).and_then(|_| self.next())
    }

    /// The next `rule`, past any keywords and punctuation.
    pub fn expect(&mut self, rule: Production) -> Pair<'a> {
        self.find(|child| child.as_rule() == rule).expect("the grammar requires this part")
    }

    pub fn required(&mut self) -> Pair<'a> {
        self.next().expect("the grammar requires another part")
    }

    /// Lowers every remaining `rule` from its own children.
    pub fn lower_each<T>(self, rule: Production, lower: impl Fn(Self) -> Read<T>) -> Read<Vec<T>> {
        self.each(rule).map(Self::of).map(lower).collect()
    }

    /// Every remaining `rule`.
    pub fn each(self, rule: Production) -> impl Iterator<Item = Pair<'a>> {
        self.filter(move |child| child.as_rule() == rule)
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.next()
    }
}
