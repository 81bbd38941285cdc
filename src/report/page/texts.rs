//! The texts of a page, each kept once.

use hashbrown::HashMap;
use serde::{Serialize, Serializer};

use crate::wording::{printable, printable_lines};

/// A place among the texts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct TextId(usize);

#[derive(Default)]
pub struct Texts(HashMap<String, TextId>);

impl Texts {
    pub fn add(&mut self, text: &str) -> TextId {
        self.keep(&printable(text))
    }

    /// For a text whose line breaks are to stay.
    pub fn add_lines(&mut self, text: &str) -> TextId {
        self.keep(&printable_lines(text))
    }

    fn keep(&mut self, text: &str) -> TextId {
        let next = TextId(self.0.len());
        *self.0.entry_ref(text).or_insert(next)
    }
}

impl Serialize for Texts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut all = Vec::from_iter(&self.0);
        all.sort_unstable_by_key(|(_, place)| **place);
        serializer.collect_seq(all.into_iter().map(|(text, _)| text))
    }
}
