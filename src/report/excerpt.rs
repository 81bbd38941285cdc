//! The few lines of a source that a report shows, made safe for miette and the terminal.
//!
//! Miette prints lines whole, panics past column 65,535, scans from the top for every label
//! and passes control characters through. It is given this clipped copy instead, which
//! answers with the true line and column.

use std::collections::BTreeSet;
use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Styling;
use crate::diagnostic::Label;
use crate::source::Source;
use crate::wording::printable;

/// A label that is longer than this many lines is cut short.
const LABEL_LINES: usize = 10;
/// Labels with at most this many lines between them share a frame.
const BRIDGED_LINES: usize = 3;
/// The columns kept free for a label's words, right of what it points at.
const LABEL_ROOM: usize = 26;
const TAB: &str = "    ";

#[derive(Debug, Default)]
pub struct Excerpt {
    name: String,
    text: String,
    /// Each line's true number from 0, and its range in `text` with the line break.
    lines: Vec<(usize, Range<usize>)>,
    /// Each kept character's offset in the source and in `text`, line ends included.
    offsets: Vec<(usize, usize)>,
    /// Each label's offset in `text`, and its true column.
    columns: Vec<(usize, usize)>,
    pub labels: Vec<LabeledSpan>,
}

impl Excerpt {
    /// Shows some labels, which are all in one source, within a look's width.
    pub fn new(labels: &[&Label], styling: Styling) -> Self {
        let Some(source) = labels.first().map(|label| &label.site.source) else {
            return Self::default();
        };
        let spans: Vec<_> = labels.iter().map(|label| shortened(label)).collect();
        let lines = shown_lines(source, &spans);
        // Miette draws a bracket in the margin for a label of several lines.
        let brackets = spans
            .iter()
            .filter(|span| source.line_of(span.start) < source.line_of(span.end))
            .count();
        let margin = if brackets == 0 { 0 } else { brackets + 3 };
        let gutter = lines.last().map_or(1, |last| (last + 1).to_string().len()) + 4 + margin;
        let room = styling.width.saturating_sub(gutter).max(LABEL_ROOM + 10);
        let worded = labels.iter().any(|label| !label.text.is_empty());

        let mut excerpt = Self { name: printable(source.name()).into_owned(), ..Self::default() };
        for line in lines {
            excerpt.add_line(source, line, &spans, room, worded);
        }
        for (index, (label, span)) in labels.iter().zip(spans).enumerate() {
            let (start, end) = (excerpt.shown_offset(span.start), excerpt.shown_offset(span.end));
            excerpt.columns.push((start, source.column_of(span.start)));
            let left = excerpt.text[..start].rsplit('\n').next().unwrap_or_default().width();
            let middle =
                left + excerpt.text[start..end].lines().next().unwrap_or_default().width() / 2;
            let words = styling.wrap(&printable(&label.text), gutter + middle + 4).join("\n");
            let words = Some(words).filter(|words| !words.is_empty());
            let make = if index == 0 {
                LabeledSpan::new_primary_with_span
            } else {
                LabeledSpan::new_with_span
            };
            excerpt.labels.push(make(words, start..end));
        }
        excerpt
    }

    fn add_line(
        &mut self,
        source: &Source,
        number: usize,
        spans: &[Range<usize>],
        room: usize,
        worded: bool,
    ) {
        let line = source.line(number);
        let line = line.start()..line.end();
        let inside = spans.iter().filter(|span| span.start <= line.end && span.end >= line.start);
        let mut marked: Vec<_> =
            inside.map(|span| span.start.max(line.start)..span.end.min(line.end)).collect();
        marked.sort_by_key(|span| span.start);

        let (start, mut at) = (self.text.len(), line.start);
        for window in
            windows(source.text(), &line, &marked, room, if worded { LABEL_ROOM } else { 0 })
        {
            if window.start > at {
                self.offsets.push((at, self.text.len()));
                self.text.push('…');
            }
            at = at.max(window.start);
            for (offset, character) in source.text()[at..window.end.max(at)].char_indices() {
                self.offsets.push((at + offset, self.text.len()));
                match character {
                    '\t' => self.text.push_str(TAB),
                    _ => self.text.push_str(&printable(character.encode_utf8(&mut [0; 4]))),
                }
            }
            at = at.max(window.end);
        }
        if at < line.end {
            self.offsets.push((at, self.text.len()));
            self.text.push('…');
        }
        self.offsets.push((line.end, self.text.len()));
        self.text.push('\n');
        self.lines.push((number, start..self.text.len()));
    }

    fn shown_offset(&self, offset: usize) -> usize {
        let place = self.offsets.partition_point(|&(kept, _)| kept < offset);
        self.offsets.get(place).or(self.offsets.last()).map_or(0, |&(_, shown)| shown)
    }

    fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|(_, range)| range.start <= offset).saturating_sub(1)
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let first = self.line_at(span.offset());
        let last = self.line_at(span.offset() + span.len().saturating_sub(1));
        let (number, start) = self
            .lines
            .get(first)
            .map(|(number, range)| (*number, range.start))
            .ok_or(MietteError::OutOfBounds)?;
        let range = start..self.lines[last].1.end;
        let column = self
            .columns
            .iter()
            .find(|(offset, _)| *offset == span.offset())
            .map_or(0, |&(_, column)| column);
        // Miette puts two labels in one frame if this count reaches from the first to the second.
        let unbroken = self.lines[first..]
            .iter()
            .zip(number..)
            .take_while(|((shown, _), next)| shown == next)
            .count();
        let data = self.text[range.clone()].as_bytes();
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            data,
            range.into(),
            number,
            column,
            unbroken,
        )))
    }
}

fn shortened(Label { site, .. }: &Label) -> Range<usize> {
    let last = site.source.line_of(site.span.start()) + LABEL_LINES - 1;
    let too_long = site.source.line_of(site.span.end()) > last;
    site.span.start()..if too_long { site.source.line(last).end() } else { site.span.end() }
}

fn shown_lines(source: &Source, spans: &[Range<usize>]) -> BTreeSet<usize> {
    let lines_of = |span: &Range<usize>| source.line_of(span.start)..=source.line_of(span.end);
    let labelled: BTreeSet<usize> = spans.iter().flat_map(lines_of).collect();
    let neighbours = labelled.iter().zip(labelled.iter().skip(1));
    let bridges = neighbours.filter(|&(a, b)| b - a <= BRIDGED_LINES + 1).flat_map(|(&a, &b)| a..b);
    bridges.chain(labelled.iter().copied()).collect()
}

/// The stretches of a line to show: all of it if it fits, or else what is around the marks.
fn windows(
    text: &str,
    line: &Range<usize>,
    marked: &[Range<usize>],
    room: usize,
    spare: usize,
) -> Vec<Range<usize>> {
    let right = |from: usize, columns| from + fitting(text[from..line.end].chars(), columns);
    let left = |from: usize, columns| from - fitting(text[line.start..from].chars().rev(), columns);
    let start = line.start..right(line.start, room - 1);
    let pointable = right(line.start, room - spare);
    if marked.iter().all(|span| span.end <= start.end && span.start.midpoint(span.end) <= pointable)
    {
        return vec![start];
    }
    let share = (room / marked.len()).max(12) - 2;
    let around = |span: &Range<usize>| {
        let end = span.end.min(right(span.start, share));
        let context = share.saturating_sub(text[span.start..end].chars().map(columns).sum());
        left(span.start, context / 3)..right(end, context - context / 3)
    };
    marked.iter().map(around).collect()
}

/// The bytes of as many characters as fit in some columns.
fn fitting(characters: impl Iterator<Item = char>, mut room: usize) -> usize {
    let fits =
        |&character: &char| room.checked_sub(columns(character)).map(|left| room = left).is_some();
    characters.take_while(fits).map(char::len_utf8).sum()
}

/// At least 1, so that a run of combining marks cannot make a window endless.
fn columns(character: char) -> usize {
    if character == '\t' { TAB.len() } else { character.width().unwrap_or(0).max(1) }
}
