//! Writes tokens, and between them the comments and line breaks that the source has there.

use unicode_width::UnicodeWidthStr;

use super::INDENT;
use crate::source::Span;

const BEFORE_COMMENT: &str = "    ";

/// What is to come before the next token.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// These two keep a line break that the source has.
    #[default]
    Space,
    Tight,
    /// A new line with this indent.
    Line(usize),
    /// The same, and a blank line before it is kept.
    Entry(usize),
    /// A blank line, and no indent.
    Paragraph,
}

pub struct Printer<'a> {
    source: &'a str,
    /// Where the last token ended in the source.
    pub done: usize,
    out: String,
    /// How wide the line is so far.
    pub column: usize,
    gap: Gap,
    /// The indent of the line that is being written, and whether the last token began it.
    pub indent: usize,
    pub began_line: bool,
}

impl<'a> Printer<'a> {
    pub fn new(source: &'a str) -> Self {
        Self {
            source,
            done: 0,
            out: String::new(),
            column: 0,
            gap: Gap::Space,
            indent: 0,
            began_line: false,
        }
    }

    /// Of all that are asked for, the one that is listed last counts.
    pub fn ask(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Writes `text` for a slice of the source. `hang` is its indent if the source breaks before it.
    pub fn token(&mut self, written: &str, text: &str, hang: usize) {
        let (span, gap) = (Span::of(written, self.source), std::mem::take(&mut self.gap));
        let between = &self.source[self.done..span.start()];
        self.began_line = gap > Gap::Tight || between.contains('\n');
        match gap {
            Gap::Space if !self.began_line => self.write(" "),
            Gap::Tight if !self.began_line => {}
            Gap::Space | Gap::Tight => self.new_line(between, hang, gap),
            Gap::Line(indent) | Gap::Entry(indent) => self.new_line(between, indent, gap),
            Gap::Paragraph => self.new_line(between, 0, gap),
        }
        self.write(text);
        self.done = span.end();
    }

    /// The bytes so far.
    pub fn size(&self) -> usize {
        self.out.len()
    }

    pub fn finish(mut self) -> String {
        self.new_line(&format!("{}\n", &self.source[self.done..]), 0, Gap::Entry(0));
        self.out.truncate(self.out.trim_end().len());
        self.out.extend((!self.out.is_empty()).then_some('\n'));
        self.out
    }

    fn write(&mut self, text: &str) {
        self.out += text;
        self.column += text.width();
    }

    fn new_line(&mut self, between: &str, indent: usize, gap: Gap) {
        let mut lines: Vec<_> = between.split('\n').collect();
        let margin = lines.pop().map_or(0, str::len);
        let mut lines = lines.into_iter().peekable();
        if let Some(rest) =
            lines.next_if(|_| self.done > 0).map(str::trim).filter(|rest| !rest.is_empty())
        {
            self.out.extend([BEFORE_COMMENT, rest]);
        }
        // A comment that stands further in than what follows it belongs to what is above it.
        let is_under = |line: &&str| {
            line.find("//").is_some_and(|at| at > margin) && !line.trim().starts_with("///")
        };
        while let Some(comment) =
            lines.next_if(|line| indent == 0 && self.done > 0 && is_under(line))
        {
            self.line(INDENT, comment.trim(), false);
        }
        let mut is_apart =
            gap == Gap::Paragraph && lines.clone().all(|line| !line.trim().is_empty());
        for line in lines.map(str::trim) {
            if line.is_empty() {
                is_apart = gap >= Gap::Entry(0);
            } else {
                self.line(indent, line, std::mem::take(&mut is_apart));
            }
        }
        self.line(indent, "", is_apart);
        self.indent = indent;
    }

    fn line(&mut self, indent: usize, text: &str, is_apart: bool) {
        if !self.out.is_empty() {
            self.out += if is_apart { "\n\n" } else { "\n" };
        }
        self.column = 0;
        self.write(&" ".repeat(indent));
        self.write(text);
    }
}
