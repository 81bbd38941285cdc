//! What a contest's input holds.

use std::ops::Range;

use crate::eval::Vocabulary;
use crate::log::contest;
use crate::table::{Figure, Move};
use crate::wording::counted;

#[derive(Clone, PartialEq, Eq)]
pub enum Input {
    Rounds(Vec<Vec<Move>>),
    Figures(Vec<Figure>),
}

impl Input {
    pub fn length(&self) -> usize {
        match self {
            Self::Rounds(rounds) => rounds.len(),
            Self::Figures(figures) => figures.len(),
        }
    }

    /// "3 rounds" or "1 figure".
    pub fn size(&self) -> String {
        counted(self.length(), if let Self::Rounds(_) = self { "round" } else { "figure" })
    }

    /// None, in a game of tricks.
    pub fn figures(&self) -> &[Figure] {
        if let Self::Figures(figures) = self { figures } else { &[] }
    }

    pub fn without(&self, cut: Range<usize>) -> Self {
        let mut shorter = self.clone();
        match &mut shorter {
            Self::Rounds(rounds) => drop(rounds.drain(cut)),
            Self::Figures(figures) => drop(figures.drain(cut)),
        }
        shorter
    }

    /// The one way to write it that `validate` accepts.
    pub fn text(&self, vocabulary: &Vocabulary) -> String {
        match self {
            Self::Rounds(rounds) => contest::write_rounds(rounds, vocabulary),
            Self::Figures(figures) => contest::write_figures(figures, vocabulary),
        }
    }

    /// Its size and its start, on one line.
    pub fn in_brief(&self, vocabulary: &Vocabulary) -> String {
        const SHOWN: usize = 50;
        let text = self.text(vocabulary).replace('\n', " / ");
        let mut words = text.trim_end_matches([' ', '/']).split(' ').skip(2);
        let start = Vec::from_iter(words.by_ref().take(SHOWN)).join(" ");
        format!("{}: {start}{}", self.size(), if words.next().is_some() { " …" } else { "" })
    }
}
