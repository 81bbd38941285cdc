//! Bytes as people save them, to text.

use std::path::PathBuf;

use super::{Source, Span};
use crate::diagnostic::{Code, Diagnostic};

impl Source {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(name: String, file: Option<PathBuf>, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let text = match bytes.as_slice() {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(refusal(&name, "this file is saved as UTF-32"));
            }
            [0xff, 0xfe, rest @ ..] => utf16(&name, rest, u16::from_le_bytes)?,
            [0xfe, 0xff, rest @ ..] => utf16(&name, rest, u16::from_be_bytes)?,
            [0, _, ..] | [_, 0, ..] => {
                let message = "this file is binary, or UTF-16 or UTF-32 with no byte-order mark";
                return Err(refusal(&name, message));
            }
            _ => String::from_utf8(bytes).map_err(|error| {
                not_utf8(&name, error.as_bytes(), error.utf8_error().valid_up_to())
            })?,
        };
        Ok(Self::with_file(name, file, text))
    }
}

fn utf16(name: &str, bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Diagnostic> {
    let (pairs, odd) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<String, _>>()
        .ok()
        .filter(|_| odd.is_empty())
        .ok_or_else(|| refusal(name, "this file starts as UTF-16, but is damaged or cut short"))
}

fn not_utf8(name: &str, bytes: &[u8], valid: usize) -> Diagnostic {
    let shown = &bytes[..bytes.len().min(valid + 200)];
    let source = Source::new(name, String::from_utf8_lossy(shown));
    let mark = if bytes.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 };
    let span = Span::new(valid - mark, valid - mark + char::REPLACEMENT_CHARACTER.len_utf8());
    refusal(name, "this file is not UTF-8; its encoding may be Latin-1 or Windows-1252")
        .label(source.site(span), format!("the byte 0x{:02X} is not UTF-8 here", bytes[valid]))
}

fn refusal(name: &str, message: &str) -> Diagnostic {
    Diagnostic::new(Code::Encoding, message)
        .in_file(name)
        .with_help("save it with the UTF-8 encoding")
}
