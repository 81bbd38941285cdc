//! Cuts a text into pairs.
//!
//! Only counting bars tells a key from a value, so one bar too few or too many would swap them for
//! the rest of the file. This gets back in step at the next key that it knows.

use crate::log::bridge::draft::is_blank;

/// In lower case.
pub type Key = [u8; 2];

pub enum Chunk<'a> {
    Pair(LinPair<'a>),
    Damaged(&'a str, Damage),
}

pub struct LinPair<'a> {
    /// The key as it is written.
    pub written: &'a str,
    pub key: Key,
    pub value: &'a str,
    /// Whether no bar ends the value.
    pub is_cut: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Damage {
    /// Something else stands where a key should.
    NoKey,
    /// A pair stops before its value.
    Cut,
    /// Chat goes on after a bar, which nothing keeps people from typing.
    BarInChat,
}

pub struct Chunks<'a> {
    rest: &'a str,
    is_after_chat: bool,
}

pub fn chunks(text: &str) -> Chunks<'_> {
    Chunks { rest: text, is_after_chat: false }
}

impl<'a> Iterator for Chunks<'a> {
    type Item = Chunk<'a>;

    fn next(&mut self) -> Option<Chunk<'a>> {
        while !self.rest.is_empty() {
            if let Some((field, later)) = split_field(self.rest)
                && let written = without_comments(field)
                && let Some(key) = as_key(written)
            {
                self.rest = later;
                return Some(self.after_key(written, key));
            }
            let (field, is_cut) = self.take_field();
            let stray = without_comments(field);
            if !stray.contains(char::is_alphanumeric) {
                continue;
            }
            // What is cut at the start of a line may be the next game, and must not spoil this one.
            let damage = if is_cut && (self.is_after_chat || field.starts_with(['\r', '\n'])) {
                Damage::Cut
            } else if self.is_after_chat {
                Damage::BarInChat
            } else {
                Damage::NoKey
            };
            return Some(Chunk::Damaged(stray, damage));
        }
        None
    }
}

impl<'a> Chunks<'a> {
    fn after_key(&mut self, written: &'a str, key: Key) -> Chunk<'a> {
        if self.is_after_chat && (!is_known(key) || is_surely_a_key(first_field(self.rest))) {
            return Chunk::Damaged(written, Damage::BarInChat);
        }
        self.is_after_chat = matches!(&key, b"nt" | b"an" | b"at");
        let (value, is_cut) = self.take_field();
        let value = value.trim_matches(is_blank);
        if is_cut && value.is_empty() {
            return Chunk::Damaged(written, Damage::Cut);
        }
        Chunk::Pair(LinPair { written, key, value, is_cut })
    }

    /// The text up to the next bar or key, and whether its bar is missing.
    fn take_field(&mut self) -> (&'a str, bool) {
        let Some((field, later)) = split_field(self.rest) else {
            let (field, end) = self.rest.split_at(self.rest.len());
            self.rest = end;
            return (field, true);
        };
        if ends_in_a_key(field, later) {
            let (field, later) = self.rest.split_at(field.len() - size_of::<Key>());
            self.rest = later;
            return (field, true);
        }
        self.rest = later;
        (field, false)
    }
}

/// Fields are so short that this is quicker than `split_once`.
fn split_field(text: &str) -> Option<(&str, &str)> {
    let bar = text.bytes().position(|byte| byte == b'|')?;
    Some((&text[..bar], &text[bar + 1..]))
}

fn first_field(text: &str) -> &str {
    without_comments(split_field(text).map_or(text, |(field, _)| field))
}

/// A line of `%` before a key is a comment, which converters write.
fn without_comments(field: &str) -> &str {
    let mut rest = field.trim_matches(is_blank);
    while rest.starts_with('%') {
        rest = rest[rest.find('\n').unwrap_or(rest.len())..].trim_start_matches(is_blank);
    }
    rest
}

fn as_key(word: &str) -> Option<Key> {
    match *word.as_bytes() {
        [a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphanumeric() => {
            Some([a.to_ascii_lowercase(), b.to_ascii_lowercase()])
        }
        _ => None,
    }
}

fn is_known(key: Key) -> bool {
    let is_of_a_match = matches!(&key, b"vg" | b"rs" | b"pw" | b"mp" | b"bn" | b"pf");
    let is_of_a_heading = matches!(&key, b"qx" | b"pn" | b"st" | b"md" | b"rh" | b"ah" | b"sv");
    let is_a_move = matches!(&key, b"mb" | b"pc" | b"mc" | b"up" | b"ub");
    let is_for_show = matches!(&key, b"nt" | b"an" | b"at" | b"pg");
    is_of_a_match || is_of_a_heading || is_a_move || is_for_show
}

/// The key `st` is also the ten of spades.
fn is_surely_a_key(word: &str) -> bool {
    as_key(word).is_some_and(|key| is_known(key) && &key != b"st")
}

/// Whether the last two letters of a field are the next pair's key: they begin a line, or they
/// are a key that the verdict rests on and what follows can only be its value.
fn ends_in_a_key(field: &str, later: &str) -> bool {
    let start = field.len().saturating_sub(size_of::<Key>());
    let Some((before, last)) = field.split_at_checked(start) else { return false };
    let Some(key) = as_key(last).filter(|&key| is_known(key)) else { return false };
    let is_key = |word| word == "st" || is_surely_a_key(word);
    if before.trim_end_matches([' ', '\t', '\u{feff}']).ends_with('\n') && is_key(last) {
        return true;
    }
    let next = first_field(later);
    match &key {
        b"pc" | b"mb" | b"qx" => !next.is_empty() && !is_key(next),
        b"md" | b"mc" | b"sv" => !next.is_empty() && as_key(next).is_none(),
        _ => false,
    }
}
