//! The LIN files of Bridge Base Online: a stream of `key|value|` pairs.

mod read;
mod split;

use super::draft::is_blank;
use crate::source::Span;
pub use split::Splitter;

#[derive(Debug, Default)]
pub struct Game {
    extent: Span,
    board: Option<Span>,
    /// Its entry in a match's list of results, such as `4HE=`.
    listed: Option<Span>,
}

impl Game {
    pub fn board<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.board.map(|board| board.text(text))
    }
}

struct Pair<'a> {
    /// As it is written, and in lower case. It is blank if it is no key.
    written: &'a str,
    key: [u8; 2],
    /// Nothing, if the text ends first.
    value: Option<&'a str>,
}

fn pairs(text: &str) -> impl Iterator<Item = Pair<'_>> {
    let (mut fields, mut is_after_chat) = (text.split('|'), false);
    std::iter::from_fn(move || {
        loop {
            // A line of `%` before a key is a comment, which converters write.
            let field = fields.next()?.trim_matches(is_blank);
            let written = if field.starts_with('%') {
                field.rsplit_once('\n').map_or("", |(_, key)| key.trim())
            } else {
                field
            };
            match *written.as_bytes() {
                [a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphanumeric() => {
                    let key = [a, b].map(|letter| letter.to_ascii_lowercase());
                    is_after_chat = matches!(&key, b"nt" | b"an" | b"at");
                    return Some(Pair {
                        written,
                        key,
                        value: fields.next().map(|value| value.trim_matches(is_blank)),
                    });
                }
                // Nothing keeps people from typing a `|`.
                _ if is_after_chat || !written.contains(char::is_alphanumeric) => {}
                _ => return Some(Pair { written, key: *b"  ", value: None }),
            }
        }
    })
}
