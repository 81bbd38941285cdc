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
    while body.clone().take(2).eq(["#", "!"]) {
        body.find(|&token| token == "]");
    }
    body
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            self.0 = self.0.trim_ascii_start();
            let comment = match self.0.as_bytes() {
                [0xb | 0x80.., ..] if self.0.starts_with(is_space) => self.0.ceil_char_boundary(1),
                [b'/', b'/', ..] => self.0.find('\n').unwrap_or(self.0.len()),
                [b'/', b'*', ..] => block_comment(self.0.as_bytes()).unwrap_or(self.0.len()),
                _ => break,
            };
            self.0 = &self.0[comment..];
        }
        let (token, rest) = self.0.split_at(token_length(self.0)?);
        self.0 = rest;
        Some(token)
    }
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{200e}' || character == '\u{200f}'
}

/// The length of the comment that a text starts with, unless it is never closed.
fn block_comment(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        (at, depth) = match &text[at..] {
            [] => return None,
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

/// The `/*` of a comment that a text ends in.
pub fn open_comment(text: &str) -> Option<&str> {
    let after_tokens = tokens(text).last().map_or(0, |last| Span::of(last, text).end());
    let mut rest = &text[after_tokens..];
    loop {
        rest = &rest[rest.find('/')?..];
        let length = if rest.starts_with("//") {
            rest.find('\n')
        } else if let Some(length) = block_comment(rest.as_bytes()) {
            Some(length)
        } else {
            return Some(&rest[..2]);
        };
        rest = &rest[length?..];
    }
}

fn token_length(text: &str) -> Option<usize> {
    if matches!(text.as_bytes().first()?, b'(' | b')' | b'[' | b']' | b',' | b':') {
        return Some(1);
    }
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

/// The comma at which a list outside `meta` goes past so many entries, if one does.
pub fn overflow(text: &str, limit: usize) -> Option<&str> {
    if text.len() < 2 * limit || text.bytes().filter(|&byte| byte == b',').count() < limit {
        return None;
    }
    let (mut commas, mut depth, mut meta) = ([0; 8], 0_usize, None);
    let mut all = tokens(text);
    while let Some(token) = all.next() {
        match token.as_bytes() {
            b"(" | b"[" | b"{" => {
                depth += 1;
                commas.get_mut(depth).into_iter().for_each(|count| *count = 0);
            }
            b")" | b"]" | b"}" => depth = depth.saturating_sub(1),
            b"meta" | b"\"meta\"" => meta = meta.or(Some(depth)),
            b"," if meta.is_some() => meta = meta.filter(|&own| own < depth),
            b"," if depth < commas.len() => {
                commas[depth] += 1;
                if commas[depth] >= limit && all.clone().next().is_some_and(|next| !closes(next)) {
                    return Some(token);
                }
            }
            _ => {}
        }
    }
    None
}

/// One element of a list, or one field of a struct or a map.
#[derive(Clone, Copy)]
pub struct ScannedItem<'a> {
    pub key: Option<&'a str>,
    pub value: &'a str,
}

impl<'a> ScannedItem<'a> {
    /// The key without its quotes or `r#`.
    pub fn name(&self) -> &'a str {
        let key = self.key.unwrap_or_default();
        let raw = key.strip_prefix('r').filter(|rest| rest.starts_with(['#', '"']));
        raw.unwrap_or(key).trim_matches(['#', '"'])
    }
}

/// What stands between the first brackets of a value, with any `Some(…)` taken off each.
pub fn entries(value: &str) -> impl Iterator<Item = ScannedItem<'_>> {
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

fn plain_entries(value: &str) -> impl Iterator<Item = ScannedItem<'_>> {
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
        span.map(|span| ScannedItem { key, value: span.text(value) })
    })
}
