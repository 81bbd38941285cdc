//! Bytes as people save them, to text.

use std::borrow::Cow;
use std::path::PathBuf;

use super::Source;

impl Source {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. A byte that is neither becomes U+FFFD.
    pub fn decode(name: String, file: Option<PathBuf>, bytes: Vec<u8>) -> Self {
        let text = match encoding_rs::UTF_8.decode(&bytes).0 {
            Cow::Owned(text) => text,
            // The bytes are the text already, and a large file is not worth holding twice.
            Cow::Borrowed(_) => String::from_utf8(bytes).unwrap_or_default(),
        };
        Self::with_file(name, file, text)
    }
}
