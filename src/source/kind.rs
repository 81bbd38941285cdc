//! What a text is, by how it begins. This is for messages, and for input that has no name.

use std::path::Path;

use super::{Source, Span};
use crate::diagnostic::{Code, Diagnostic};

/// How many bytes are looked at.
const BEGINNING: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Log,
    Pbn,
    Lin,
    Rules,
    ContestInput,
}

impl FileKind {
    /// Its first line that is no comment, and what that begins.
    fn of(text: &str) -> Option<(Self, &str)> {
        let mut lines = text[..text.floor_char_boundary(BEGINNING)].lines().map(str::trim);
        let line =
            lines.find(|line| !line.is_empty() && !line.starts_with(['/', '%', ';', '{']))?;
        let is_tag = |rest: &str| {
            let value = rest.trim_start().trim_start_matches(char::is_alphabetic);
            rest.trim_start().starts_with(char::is_uppercase) && value.trim_start().starts_with('"')
        };
        let kind = match line.as_bytes() {
            [b'[', ..] if is_tag(&line[1..]) => Self::Pbn,
            [a, b, b'|', ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => Self::Lin,
            _ if ["Tricks(", "Well(", "Match("].iter().any(|name| line.starts_with(name)) => {
                Self::Log
            }
            _ if line.starts_with("game ") => Self::Rules,
            _ if line.parse::<u32>().is_ok() && lines.next().is_some() => Self::ContestInput,
            _ => return None,
        };
        Some((kind, line))
    }

    /// What it is called, and what to do with it.
    fn in_words(self) -> (&'static str, &'static str) {
        match self {
            Self::Log => {
                ("a game log", "`referee check` reads it, under a name that ends in `.ron`")
            }
            Self::Pbn => (
                "a bridge record in PBN",
                "`referee check` reads it, under a name that ends in `.pbn`",
            ),
            Self::Lin => (
                "a bridge record in LIN",
                "`referee check` reads it, under a name that ends in `.lin`",
            ),
            Self::Rules => {
                ("a rule file", "`referee test` checks it, and a log can name it as its `rules`")
            }
            Self::ContestInput => ("a contest's input", "`referee import` turns it into a log"),
        }
    }
}

impl Source {
    pub fn kind(&self) -> Option<FileKind> {
        FileKind::of(self.text()).map(|(kind, _)| kind)
    }

    /// The refusal of a text that is plainly of another kind than is wanted.
    pub fn unless_other_than(&self, wanted: FileKind, code: Code) -> Result<(), Diagnostic> {
        let Some((kind, line)) = FileKind::of(self.text()).filter(|&(kind, _)| kind != wanted)
        else {
            return Ok(());
        };
        let ((own, help), (wanted, _)) = (kind.in_words(), wanted.in_words());
        let start = &line[..line.floor_char_boundary(40)];
        let refusal = Diagnostic::new(code, format!("this looks like {own}, and not {wanted}"));
        Err(refusal.at(self.site(Span::of(start, self.text()))).with_help(help))
    }
}

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
