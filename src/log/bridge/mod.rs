//! PBN and LIN. These readers know how the formats write a game, and no rule of it.

mod draft;
pub mod lin;
pub mod pbn;
mod scoresheet;

use super::{Places, Record, Writing};
use crate::diagnostic::Diagnostic;
use crate::model::Table;
use crate::source::Source;
use draft::RecordDraft;
pub use scoresheet::{CallsEnd, OpenResult, RoundsWon, Scoresheet};

/// Where one game stands in its file, with what it takes from earlier parts of that.
#[derive(Debug)]
pub enum Outline {
    Pbn(pbn::PbnGame),
    Lin(lin::LinGame),
}

impl Outline {
    pub fn board<'a>(&self, text: &'a str) -> Option<&'a str> {
        match self {
            Self::Pbn(game) => game.board(text),
            Self::Lin(game) => game.board(text),
        }
    }

    pub fn read(self, source: Source) -> Result<Record, Diagnostic> {
        let mut draft = RecordDraft::new(&source, None);
        self.fill(&mut draft).map_err(|mistake| self.noting_inheritance(mistake, &source))?;
        let (content, writing) = (draft.content, Writing::Bridge((self, draft.sheet).into()));
        Ok(Record::new(source, Table::Tricks, content, writing))
    }

    pub fn noting_inheritance(&self, mistake: Diagnostic, source: &Source) -> Diagnostic {
        match self {
            Self::Pbn(game) => game.noting_inheritance(mistake, source),
            Self::Lin(_) => mistake,
        }
    }

    /// Few games need their places, so those are found by reading it again.
    pub fn places(&self, source: &Source) -> Places {
        let mut draft = RecordDraft::new(source, Some(Places::default()));
        self.fill(&mut draft).expect("it has been read before");
        draft.places.unwrap_or_default()
    }

    fn fill(&self, draft: &mut RecordDraft) -> Result<(), Diagnostic> {
        match self {
            Self::Pbn(game) => game.read(draft),
            Self::Lin(game) => game.read(draft),
        }
    }
}
