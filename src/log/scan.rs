//! The tokens of RON text, for what ron does not say: what stands next, and where.
//!
//! It knows strings, comments and brackets, never recurses, and takes any text.

use std::borrow::Cow;

use super::json;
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

    /// The usual tokens are found here, as each token of every log comes this way.
    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_ascii_start();
        let length = match text.as_bytes() {
            [b'(' | b')' | b'[' | b']' | b',' | b':', ..] => 1,
            string @ [b'"', ..] => quoted(string),
            bytes => match bytes.iter().position(|byte| !byte.is_ascii_alphanumeric()) {
                Some(end) if matches!(bytes[end], b':' | b',' | b')') => end,
                _ => return self.next_of_any_kind(),
            },
        };
        let (token, rest) = text.split_at(length);
        self.0 = rest;
        Some(token)
    }
}

impl<'a> Tokens<'a> {
    fn next_of_any_kind(&mut self) -> Option<&'a str> {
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

#[inline]
fn quoted(text: &[u8]) -> usize {
    // Ron takes `'''` as the quote character.
    let mut at = if text.starts_with(b"'''") { 2 } else { 1 };
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

#[inline]
pub fn opens(token: &str) -> bool {
    matches!(token, "(" | "[" | "{")
}

#[inline]
pub fn closes(token: &str) -> bool {
    matches!(token, ")" | "]" | "}")
}

pub fn ends_a_value(token: &str) -> bool {
    matches!(token, "," | ":") || closes(token)
}

/// How many brackets are open after a token.
pub fn depth_after(token: &str, depth: usize) -> usize {
    (depth + usize::from(opens(token))).saturating_sub(closes(token).into())
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && !token.ends_with(['"', '#'])
}

/// A string or a name, without its quotes or its `r#`.
pub fn without_quotes(token: &str) -> &str {
    let raw = token.strip_prefix('r').filter(|rest| rest.starts_with(['#', '"']));
    raw.unwrap_or(token).trim_matches(['#', '"', '\''])
}

/// Whether the tokens after an opening bracket are one value, and then the closing one.
pub fn has_one_entry(mut inside: Tokens) -> bool {
    let (mut depth, mut is_empty) = (0, true);
    while let Some(token) = inside.next() {
        if depth == 0 && ends_a_value(token) {
            return !is_empty && (token == ")" || token == "," && inside.next() == Some(")"));
        }
        (depth, is_empty) = (depth_after(token, depth), false);
    }
    false
}

/// Each key of a text, with how many brackets are open around it, and the token after its colon.
pub fn keys(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    let (mut rest, mut depth, mut last) = (body(text), 0, "");
    std::iter::from_fn(move || {
        loop {
            let token = rest.next()?;
            let key = std::mem::replace(&mut last, token);
            depth = depth_after(token, depth);
            if token == ":" {
                return Some((depth, without_quotes(key), rest.clone().next().unwrap_or_default()));
            }
        }
    })
}

/// The same text at the same length, without what ron does not know: JSON's own escapes, and most
/// of the spaces that a word processor or a web page puts between tokens.
pub fn as_ron_takes_it(text: &str, is_json: bool) -> Cow<'_, str> {
    let is_odd_space = |character: char| !character.is_ascii() && is_space(character);
    let has_escapes = |text: &str| is_json && text.contains('\\');
    if !has_escapes(text) && (text.is_ascii() || !text.contains(is_odd_space)) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for token in tokens(text).chain([&text[text.len()..]]) {
        let span = Span::of(token, text);
        let gap = &text[plain.len()..span.start()];
        for character in gap.chars() {
            if is_odd_space(character) {
                plain += &" ".repeat(character.len_utf8());
            } else {
                plain.push(character);
            }
        }
        let unescaped = has_escapes(token).then(|| json::without_its_escapes(token)).flatten();
        plain += unescaped.as_deref().unwrap_or(token);
        plain += &" ".repeat(span.end() - plain.len());
    }
    plain.into()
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
