//! Names the first byte at which an input differs from its one right form.

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};
use crate::wording::quoted;

const FORM: &str = "an input has one space between words, and a line feed after every line";

/// `source` is the text of `bytes`, and has the same words as `exact`.
pub fn compare(source: &Source, bytes: &[u8], exact: &str) -> Result<(), Diagnostic> {
    if bytes == exact.as_bytes() {
        return Ok(());
    }
    let text = source.text();
    let same = bytes.iter().zip(exact.bytes()).take_while(|&(&byte, own)| byte == own).count();
    let at = text.floor_char_boundary(same);
    let (found, wanted) = (word_at(text, at), word_at(exact, exact.floor_char_boundary(at)));
    let is_in_a_word = text[at..].starts_with(|next: char| !next.is_whitespace());
    let (message, help) = match bytes.get(same) {
        Some(0xef | 0xfe | 0xff) if same == 0 => {
            ("starts a byte-order mark".to_owned(), "save the file as UTF-8 without one")
        }
        Some(b'\r') => ("is a carriage return".to_owned(), "save the file with LF line ends"),
        Some(_) if is_in_a_word && !wanted.is_empty() => (
            format!("is in {}, which is written {}", quoted(found), quoted(wanted)),
            "write each word as `referee generate --contest` does",
        ),
        Some(_) => {
            let [found, wanted] = [text, exact].map(|text| named(text.get(at..).unwrap_or("")));
            (format!("is {found}, where {wanted} belongs"), FORM)
        }
        None => ("is missing: it is the last line's end".to_owned(), FORM),
    };
    let span = match text[at..].chars().next() {
        Some(character) => Span::new(at, at + character.len_utf8()),
        None => source.last_character(),
    };
    let mistake = Diagnostic::new(Code::BadInput, format!("byte {} {message}", same + 1));
    Err(mistake.at(source.site(span)).with_help(help))
}

/// The word that has a place in it, or ends there.
fn word_at(text: &str, at: usize) -> &str {
    let start = text[..at].trim_end_matches(|character: char| !character.is_whitespace()).len();
    text[start..].split(char::is_whitespace).next().unwrap_or_default()
}

fn named(rest: &str) -> String {
    match rest.chars().next() {
        None => "the end of the input".to_owned(),
        Some(' ') => "a space".to_owned(),
        Some('\t') => "a tab".to_owned(),
        Some('\n') => "a line end".to_owned(),
        Some(blank) if blank.is_whitespace() => format!("U+{:04X}", u32::from(blank)),
        Some(_) => quoted(word_at(rest, 0)),
    }
}
