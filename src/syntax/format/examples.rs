//! The lines of an example, whose marks move with the moves that they stand under.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::INDENT;
use super::printer::{Gap, Printer};
use crate::limits;
use crate::source::Span;
use crate::syntax::Production;
use crate::syntax::reader::{Pair, Read, Reader};

/// The columns that a move had, and those that it has now.
type Moved = (Range<usize>, Range<usize>);

impl Printer<'_> {
    /// Writes the lines after the title.
    pub fn example_lines(&mut self, reader: Reader, extent: Span) -> Read<()> {
        let (text, mut above) = (reader.source.text(), Vec::new());
        for line in text[self.done..extent.end()].lines().map(str::trim) {
            if line.is_empty() || line.starts_with("//") {
                continue;
            }
            let span = Span::of(line, text);
            let reader = Reader { start: span.start(), ..reader };
            let pair = reader.parse(Production::example_line, span.end())?;
            let parts = pair.clone().into_inner().zip(reader.shown_columns(pair.clone()));
            self.ask(Gap::Entry(INDENT));
            match pair.as_rule() {
                Production::marks => {
                    for (part, columns) in parts {
                        self.mark(&part, columns, &above);
                        // Each mark takes a line as long as the moves before it.
                        if self.size() as u64 > limits::RULE_FILE_BYTES {
                            return Err(limits::too_large_once_formatted(reader.source.name()));
                        }
                    }
                }
                Production::move_line | Production::calls_line => {
                    above = parts
                        .filter_map(|(part, columns)| Some((columns, self.made(&part)?)))
                        .collect();
                }
                _ => self.pair(&pair, INDENT),
            }
        }
        Ok(())
    }

    /// Gives the new columns of a move or a call, and nothing for what stands between them.
    fn made(&mut self, part: &Pair) -> Option<Range<usize>> {
        let is_move = matches!(part.as_rule(), Production::token | Production::phrase);
        if matches!(part.as_rule(), Production::comma | Production::colon) {
            self.ask(Gap::Tight);
        }
        self.pair(part, INDENT);
        let words = part.clone().into_inner().map(|word| word.as_str().width() + 1).sum::<usize>();
        let width = words.checked_sub(1).unwrap_or(part.as_str().width());
        is_move.then(|| self.column.saturating_sub(width)..self.column)
    }

    /// Each run of carets gets a line of its own, and covers the moves that it touched.
    fn mark(&mut self, part: &Pair, columns: Range<usize>, above: &[Moved]) {
        if part.as_rule() != Production::carets {
            if part.as_rule() == Production::comma {
                self.ask(Gap::Tight);
            }
            return self.pair(part, INDENT);
        }
        let first = above.partition_point(|(old, _)| old.end <= columns.start);
        let last = above.partition_point(|(old, _)| old.start < columns.end) - 1;
        let (start, end) = (above[first].1.start, above[last].1.end);
        self.ask(Gap::Line(INDENT));
        let carets = " ".repeat(start.saturating_sub(INDENT)) + &"^".repeat((end - start).max(1));
        self.token(part.as_str(), &carets, INDENT);
    }
}
