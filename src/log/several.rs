//! Finds the logs of a RON text that lists several, or has them one after another.
//!
//! A program that is stopped as it writes leaves a log without its end. The logs that it appends
//! later are still sound, so they must be found though a bracket, a string or a comment is open.

use super::{FIELDS, scan};
use super::{MATCH, log_names};
use crate::limits;
use crate::model::Table;
use crate::source::Span;

const HEADER: &str = "#![";

#[derive(Clone, Default)]
pub struct RonSplitter {
    done: usize,
    /// The bracket of a list of logs that has not been closed.
    list: Option<Span>,
    /// How often it has gone back into a log. Each time may cost a scan of the whole text.
    returns: usize,
}

impl RonSplitter {
    /// The next log, or the bracket of a list that the text ends in.
    pub fn next(&mut self, text: &str) -> Option<Result<Span, Span>> {
        let mut log: Option<Span> = None;
        let mut depth = 0_usize;
        for token in scan::tokens(&text[self.done..]) {
            let span = Span::of(token, text);
            if let Some(log) = log {
                let is_header = depth == 0 && is_whole_header(log.text(text));
                if !is_header && let Some(next) = self.fresh_start(text, span, log) {
                    return Some(Ok(self.cut_off(text, log.start(), next)));
                }
            }
            self.done = span.end();
            match (token, log) {
                (",", None) => {}
                ("[", None) if self.list.is_none() => self.list = Some(span),
                ("]", None) if self.list.is_some() => self.list = None,
                (",", Some(log)) if depth == 0 => return Some(Ok(log)),
                _ => {
                    log = Some(log.map_or(span, |log| log.to(span)));
                    depth = scan::depth_after(token, depth);
                    if depth == 0 && matches!(token, ")" | "}") {
                        return log.map(Ok);
                    }
                }
            }
        }
        let comment = || scan::open_comment(&text[self.done..]).map(|open| Span::of(open, text));
        if let Some(unfinished) = log.or_else(comment) {
            return Some(Ok(self.cut_off(text, unfinished.start(), text.len())));
        }
        self.done = text.len();
        self.list.take().map(Err)
    }

    /// Where a new log starts at or inside a token, though the last one has not ended.
    fn fresh_start(&mut self, text: &str, token: Span, log: Span) -> Option<usize> {
        let written = token.text(text);
        if has_lost_its_end(written) {
            return self.go_back(text, token, log);
        }
        if written.starts_with(['"', '\'']) {
            let mut lines = written.match_indices('\n').map(|(at, _)| token.start() + at + 1);
            return lines.find(|&at| names_a_log(&text[at..]));
        }
        let start = token.start();
        let is_a_header = text[start..].starts_with(HEADER);
        (is_a_header || names_a_log(&text[start..]) && is_in_line(text, start, log))
            .then_some(start)
    }

    /// A log that has not ended by `end`. It ends there, or where another begins inside it.
    fn cut_off(&mut self, text: &str, start: usize, end: usize) -> Span {
        let log = Span::new(start, end);
        self.done = self.go_back(text, without_header(text, log), log).unwrap_or(end);
        Span::of(text[start..self.done].trim_end(), text)
    }

    fn go_back(&mut self, text: &str, part: Span, log: Span) -> Option<usize> {
        if self.returns == limits::MISTAKES {
            return None;
        }
        let start = start_inside(text, part, log)?;
        self.returns += 1;
        Some(start)
    }
}

/// Whether a part of a text is a log whose header or first bracket is damaged.
pub fn is_a_damaged_log(text: &str, part: Span) -> bool {
    let written = part.text(text);
    let has_the_name = |line: &str| log_names().any(|name| line.starts_with(name));
    let begins_a_line = text[..part.start()].ends_with('\n');
    written.lines().any(has_the_name) || begins_a_line && starts_with_a_field(written)
}

fn is_whole_header(log: &str) -> bool {
    log.starts_with('#') && log.ends_with(']')
}

/// Whether a token is a raw string that ends only with the end of a later one.
fn has_lost_its_end(token: &str) -> bool {
    token.starts_with("r#")
        && token.find('"').is_some_and(|quote| token[quote..].contains(&token[..=quote]))
}

fn names_a_log(text: &str) -> bool {
    let opens = |table: &Table| {
        text.strip_prefix(table.log_name()).is_some_and(|rest| rest.starts_with('('))
    };
    // Another program's `meta` may well have a `Match` of its own.
    let opens_a_match = text
        .strip_prefix(MATCH)
        .and_then(|rest| rest.strip_prefix('('))
        .is_some_and(starts_with_a_field);
    text.starts_with(HEADER) || Table::ALL.iter().any(opens) || opens_a_match
}

/// Whether a place begins a line, and is indented no further than a log.
fn is_in_line(text: &str, at: usize, log: Span) -> bool {
    let indent = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then_some(at - before.len())
    };
    indent(at).is_some_and(|own| Some(own) <= indent(log.start()))
}

/// A log that starts with a whole header, from its name on.
fn without_header(text: &str, log: Span) -> Span {
    match log.text(text).split_once(")]") {
        Some((header, body)) if header.starts_with(HEADER) => Span::of(body.trim_start(), text),
        _ => log,
    }
}

/// Where a later log begins inside a part of one that is cut off. That is a bracket before a log's
/// field: after `Tricks`, `Well` or `Match` anywhere, or after any name or none at the start of a line.
fn start_inside(text: &str, part: Span, log: Span) -> Option<usize> {
    part.text(text).match_indices('(').find_map(|(bracket, _)| {
        let (before, after) = text.split_at(part.start() + bracket);
        if !starts_with_a_field(&after[1..]) {
            return None;
        }
        let unnamed = before.trim_end_matches(|letter: char| letter.is_alphanumeric());
        let start = match log_names().find_map(|name| before.strip_suffix(name)) {
            Some(earlier) => earlier.len(),
            None if is_in_line(text, unnamed.len(), log) => unnamed.len(),
            None => return None,
        };
        (start > part.start()).then_some(start)
    })
}

fn starts_with_a_field(text: &str) -> bool {
    let text = text.trim_start();
    let is_next = |field: &&str| text.strip_prefix(field).is_some_and(|rest| rest.starts_with(':'));
    FIELDS.iter().any(is_next)
}
