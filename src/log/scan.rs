//! Finds where values stand in RON text, which ron itself does not say.
//!
//! It knows strings, comments and brackets, never recurses, and takes any text.

use crate::source::Span;

/// The tokens of a stretch of text, as slices of it.
#[derive(Clone)]
pub struct Tokens<'a>(&'a str);

pub fn tokens(text: &str) -> Tokens<'_> {
    Tokens(text)
}

/// The tokens after any `#![enable(…)]`.
pub fn body(text: &str) -> Tokens<'_> {
    let mut body = tokens(text);
    while body.clone().next() == Some("#") {
        body.find(|&token| token == "]");
    }
    body
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            self.0 = self.0.trim_start_matches(|c: char| {
                c.is_whitespace() || c == '\u{200e}' || c == '\u{200f}'
            });
            let comment = match self.0.as_bytes() {
                [b'/', b'/', ..] => self.0.find('\n').unwrap_or(self.0.len()),
                [b'/', b'*', ..] => block_comment(self.0.as_bytes()),
                _ => break,
            };
            self.0 = &self.0[comment..];
        }
        let (token, rest) = self.0.split_at(token_length(self.0)?);
        self.0 = rest;
        Some(token)
    }
}

fn block_comment(text: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        (at, depth) = match &text[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

fn token_length(text: &str) -> Option<usize> {
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '+' | '-' | '.');
    let first = text.chars().next()?;
    if !in_word(first) {
        return Some(if matches!(first, '"' | '\'') {
            quoted(text.as_bytes())
        } else {
            first.len_utf8()
        });
    }
    let word = text.len() - text.trim_start_matches(in_word).len();
    if !matches!(&text[..word], "r" | "br") {
        return Some(word);
    }
    let after_hashes = text[word..].trim_start_matches('#');
    let hashes = &text[word..text.len() - after_hashes.len()];
    Some(match after_hashes.strip_prefix('"') {
        Some(inside) => {
            let closer = format!("\"{hashes}");
            inside
                .find(&closer)
                .map_or(text.len(), |end| text.len() - inside.len() + end + closer.len())
        }
        // A raw identifier: `r#move`.
        None => text.len() - after_hashes.trim_start_matches(in_word).len(),
    })
}

fn quoted(text: &[u8]) -> usize {
    // Ron takes `'''` as the quote character.
    let mut at = if text.starts_with(b"'''") { 2 } else { 1 };
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

pub fn opens(token: &str) -> bool {
    matches!(token, "(" | "[" | "{")
}

pub fn closes(token: &str) -> bool {
    matches!(token, ")" | "]" | "}")
}

/// One element of a list, or one field of a struct or a map.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub key: Option<&'a str>,
    pub value: &'a str,
}

impl<'a> Entry<'a> {
    /// The key without its quotes or `r#`.
    pub fn name(&self) -> &'a str {
        let key = self.key.unwrap_or_default();
        let raw = key.strip_prefix('r').filter(|rest| rest.starts_with(['#', '"']));
        raw.unwrap_or(key).trim_matches(['#', '"'])
    }
}

/// What stands between the first brackets of a value, with any `Some(…)` taken off each.
pub fn entries(value: &str) -> impl Iterator<Item = Entry<'_>> {
    plain_entries(value).map(|mut entry| {
        while tokens(entry.value).next() == Some("Some")
            && let Some(inner) = wrapped(entry.value)
        {
            entry.value = inner;
        }
        entry
    })
}

/// The value inside a wrapper that holds nothing else.
pub fn wrapped(value: &str) -> Option<&str> {
    let mut entries = plain_entries(value);
    entries
        .next()
        .filter(|only| only.key.is_none() && entries.next().is_none())
        .map(|only| only.value)
}

fn plain_entries(value: &str) -> impl Iterator<Item = Entry<'_>> {
    let mut inside = body(value);
    inside.find(|token| opens(token));
    std::iter::from_fn(move || {
        let (mut key, mut span, mut depth) = (None, None::<Span>, 0_usize);
        for token in inside.by_ref() {
            match token {
                "," if depth == 0 => break,
                ":" if depth == 0 => key = span.take().map(|key| key.text(value)),
                _ if depth == 0 && closes(token) => break,
                _ => {
                    depth = depth + usize::from(opens(token)) - usize::from(closes(token));
                    let here = Span::of(token, value);
                    span = Some(span.map_or(here, |start| start.to(here)));
                }
            }
        }
        span.map(|span| Entry { key, value: span.text(value) })
    })
}
