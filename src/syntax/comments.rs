//! Comments, which the grammar skips. They are kept in a table beside the tree.

use super::Production;
use super::reader::Pair;
use crate::source::Span;

/// The comments of one text, in order.
pub struct Comments<'a> {
    text: &'a str,
    found: Vec<Span>,
}

impl<'a> Comments<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, found: Vec::new() }
    }

    /// Notes the comments in a stretch of the text that has no token.
    pub fn scan(&mut self, gap: &str) {
        let comments = gap.split(['\n', '\r']).filter_map(|line| Some(&line[line.find("//")?..]));
        self.found.extend(comments.map(|comment| Span::of(comment.trim_end(), self.text)));
    }

    /// Notes the comments between the tokens of a pair, and after them.
    pub fn scan_between(&mut self, pair: &Pair) {
        let whole = Span::of(pair.as_str(), self.text);
        let mut done = whole.start();
        for token in
            pair.clone().into_inner().flatten().filter(|part| part.clone().into_inner().is_empty())
        {
            // A comment may stand between its two words.
            if token.as_rule() == Production::not_in {
                continue;
            }
            let token = Span::of(token.as_str(), self.text);
            self.scan(&self.text[done..token.start()]);
            done = token.end();
        }
        self.scan(&self.text[done..whole.end()]);
    }

    /// The `///` lines directly above a place, with paragraphs apart by a line break.
    pub fn doc_above(&self, mut below: usize) -> Option<String> {
        let mut lines = Vec::new();
        for comment in self.found.iter().rev() {
            let is_adjacent = self.text[..below].trim_end().len() == comment.end()
                && self.text[comment.end()..below].matches('\n').count() == 1;
            match comment.text(self.text).strip_prefix("///") {
                Some(line) if is_adjacent && self.begins_line(comment.start()) => {
                    lines.push(line.trim());
                }
                _ => break,
            }
            below = comment.start();
        }
        lines.reverse();
        let paragraphs = lines.split(|line| line.is_empty()).map(|lines| lines.join(" "));
        let doc = paragraphs.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n");
        (!doc.is_empty()).then_some(doc)
    }

    fn begins_line(&self, at: usize) -> bool {
        let before = self.text[..at].trim_end_matches(|c: char| c != '\n' && c.is_whitespace());
        before.is_empty() || before.ends_with('\n')
    }

    pub fn into_spans(self, base: usize) -> Vec<Span> {
        self.found.into_iter().map(|comment| comment.shifted(base)).collect()
    }
}
