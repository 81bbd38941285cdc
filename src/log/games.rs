//! The games of a file, one at a time, whatever its format.

use std::path::Path;

use super::accepts::Forms;
use super::bridge::{Outline, lin, pbn};
use super::json::{self, JsonSplitter};
use super::several::{RonSplitter, is_a_damaged_log};
use super::{Record, Title, mistake};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::{FileKind, Source, Span};

/// A longer text is looked at this far for a second log, before it is read as one.
const BEGINNING: usize = 1 << 20;

/// There is at least one. Finding a game is quick, and reading it is left to any thread.
pub struct Games {
    source: Source,
    reader: GameReader,
    count: usize,
}

enum GameReader {
    One(Option<Box<Result<Record, Diagnostic>>>),
    Ron(RonSplitter),
    Json(JsonSplitter),
    Pbn(Box<pbn::PbnSplitter>),
    Lin(lin::LinSplitter),
}

pub struct Entry {
    pub source: Source,
    /// From 1, unless the file is just one log.
    number: Option<usize>,
    game: Extent,
}

enum Extent {
    Read(Box<Result<Record, Diagnostic>>),
    Ron(Span),
    Json(Span),
    Bridge(Outline),
}

impl Games {
    /// The name of a file says what its format is. A text that comes from no file may have to.
    pub fn of(source: Source) -> Self {
        let by_name = FileKind::of_record(Path::new(source.name()));
        let kind = by_name.or_else(|| source.file().is_none().then(|| source.kind()).flatten());
        let source = match kind {
            Some(FileKind::Lin) => lin::with_links_decoded(source),
            _ => source,
        };
        let refused = |refusal| GameReader::One(Some(Box::new(Err(refusal))));
        let reader = match kind {
            _ if source.text().len() as u64 > limits::LOG_BYTES => {
                refused(limits::too_large(source.name(), "a log", limits::LOG_BYTES))
            }
            Some(kind @ (FileKind::Pbn | FileKind::Lin)) => {
                match source.unless_other_than(kind, Code::NotALog) {
                    Err(refusal) => refused(refusal),
                    Ok(()) if kind == FileKind::Pbn => GameReader::Pbn(Box::default()),
                    Ok(()) => GameReader::Lin(lin::LinSplitter::default()),
                }
            }
            _ if json::is_json(&source) => GameReader::of_json(&source),
            _ => GameReader::of_ron(&source),
        };
        Self { source, reader, count: 0 }
    }

    /// About how many bytes its games take, if there may be several.
    pub fn size(&self) -> usize {
        if matches!(self.reader, GameReader::One(_)) { 0 } else { self.source.text().len() }
    }
}

impl GameReader {
    fn of_json(source: &Source) -> Self {
        let (text, splitter) = (source.text(), JsonSplitter::new(source));
        match splitter.clone().next(text) {
            Some(Ok(log)) if log.text(text) == text.trim() => {
                Self::One(Some(Record::parse_part(source.clone(), log, Forms::Json).into()))
            }
            _ => Self::Json(splitter),
        }
    }

    fn of_ron(source: &Source) -> Self {
        let text = source.text();
        if text.len() > BEGINNING && has_several(&text[..text.floor_char_boundary(BEGINNING)]) {
            return Self::Ron(RonSplitter::default());
        }
        match Record::parse(source.clone()) {
            Err(_) if has_several(text) => Self::Ron(RonSplitter::default()),
            // A log that is cut in a raw string is sound RON, if a later log has one too.
            Ok(_) if has_two_raw_strings(text) && has_several(text) => {
                Self::Ron(RonSplitter::default())
            }
            one => Self::One(Some(one.into())),
        }
    }
}

fn has_two_raw_strings(text: &str) -> bool {
    text.match_indices('#').filter(|&(at, _)| text[at + 1..].starts_with('"')).nth(1).is_some()
}

fn has_several(text: &str) -> bool {
    let mut splitter = RonSplitter::default();
    let parts = std::iter::from_fn(|| splitter.next(text)?.ok()).take(limits::MISTAKES);
    let mut logs = parts.filter(|&part| {
        let written = part.text(text);
        mistake::looks_like_a_log(written)
            || mistake::is_stump(written)
            || is_a_damaged_log(text, part)
    });
    logs.nth(1).is_some()
}

impl Iterator for Games {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let (source, text) = (&self.source, self.source.text());
        let found = match &mut self.reader {
            GameReader::One(one) => {
                return Some(Entry {
                    game: Extent::Read(one.take()?),
                    source: source.clone(),
                    number: None,
                });
            }
            GameReader::Ron(splitter) => splitter
                .next(text)
                .map(|log| log.map_or_else(|bracket| unclosed(source, bracket), Extent::Ron)),
            GameReader::Json(splitter) => splitter
                .next(text)
                .map(|log| log.map_or_else(|bracket| unclosed(source, bracket), Extent::Json)),
            GameReader::Pbn(splitter) => {
                splitter.next(text).map(|game| Extent::Bridge(Outline::Pbn(game)))
            }
            GameReader::Lin(splitter) => {
                splitter.next(text).map(|game| Extent::Bridge(Outline::Lin(game)))
            }
        };
        self.count += 1;
        let (game, number) = match found {
            None if self.count == 1 => (empty(source), None),
            found => (found?, Some(self.count)),
        };
        Some(Entry { source: source.clone(), number, game })
    }
}

fn unclosed(source: &Source, bracket: Span) -> Extent {
    let mistake = mistake::ends_too_early(source)
        .label(source.site(bracket), "this `[` is never closed")
        .with_help("restore the rest of the file, or close the bracket");
    Extent::Read(Box::new(Err(mistake)))
}

fn empty(source: &Source) -> Extent {
    let mistake = Diagnostic::new(Code::NotALog, "this file has no game").in_file(source.name());
    Extent::Read(Box::new(Err(mistake
        .with_help("skip it with `--exclude`")
        .or_in_the_library("leave it out"))))
}

impl Entry {
    pub fn title(&self) -> Option<Title> {
        let board = if let Extent::Bridge(outline) = &self.game {
            outline.board(self.source.text())
        } else {
            None
        };
        Some(Title {
            number: self.number?,
            board: board.map(|board| board.chars().take(20).collect()),
        })
    }

    pub fn read(self) -> Result<Record, Diagnostic> {
        let title = self.title();
        let record = match self.game {
            Extent::Read(read) => *read,
            Extent::Ron(extent) => Record::parse_part(self.source, extent, Forms::Usual),
            Extent::Json(extent) => Record::parse_part(self.source, extent, Forms::Json),
            Extent::Bridge(outline) => outline.read(self.source),
        };
        record.map(|record| Record { title, ..record })
    }
}
