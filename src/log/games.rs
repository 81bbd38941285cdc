//! The games of a file, one at a time, whatever its format.

use std::num::NonZeroUsize;

use super::bridge::{Outline, lin, pbn};
use super::format::{is_stump, looks_like_a_log};
use super::json::JsonSplitter;
use super::several::{RonSplitter, is_a_damaged_log};
use super::{LogFormat, Record, Title, mistake};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::{FileKind, Source, Span};
use crate::wording::counted;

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
    Log(Span, LogFormat),
    Bridge(Outline),
}

impl Games {
    /// The name of a file says what its format is. A text that comes from no file may have to.
    pub fn of(source: Source) -> Self {
        let format = LogFormat::of(&source);
        let source =
            if format == LogFormat::Lin { lin::with_links_decoded(source) } else { source };
        let reader = GameReader::new(&source, format)
            .unwrap_or_else(|refusal| GameReader::one(Err(refusal)));
        Self { source, reader, count: 0 }
    }

    /// The game of that number, or else the only one.
    pub fn choose(self, number: Option<NonZeroUsize>) -> Result<Entry, Diagnostic> {
        let (source, mut wanted, mut count) = (self.source.clone(), None, 0);
        for entry in self {
            count += 1;
            if count == number.map_or(1, NonZeroUsize::get) {
                wanted = Some(entry);
            }
        }
        wanted.filter(|_| number.is_some() || count == 1).ok_or_else(|| {
            let message = format!("`{}` has {}", source.name(), counted(count, "game"));
            Diagnostic::usage(message, format!("choose one with `--game N`, from 1 to {count}"))
        })
    }

    /// About how many bytes its games take, if there may be several.
    pub fn size(&self) -> usize {
        if matches!(self.reader, GameReader::One(_)) { 0 } else { self.source.text().len() }
    }
}

impl GameReader {
    fn new(source: &Source, format: LogFormat) -> Result<Self, Diagnostic> {
        if source.text().len() as u64 > limits::LOG_BYTES {
            return Err(limits::too_large(source.name(), "a log", limits::LOG_BYTES));
        }
        let unless_other_than = |kind| source.unless_other_than(kind, Code::NotALog);
        match format {
            LogFormat::Ron => Ok(Self::of_ron(source)),
            LogFormat::Json => Ok(Self::of_json(source)),
            LogFormat::Pbn => unless_other_than(FileKind::Pbn).map(|()| Self::Pbn(Box::default())),
            LogFormat::Lin => {
                unless_other_than(FileKind::Lin).map(|()| Self::Lin(lin::LinSplitter::default()))
            }
        }
    }

    fn one(log: Result<Record, Diagnostic>) -> Self {
        Self::One(Some(log.into()))
    }

    fn of_json(source: &Source) -> Self {
        let (text, splitter) = (source.text(), JsonSplitter::new(source));
        match splitter.clone().next(text) {
            Some(Ok(log)) if log.text(text) == text.trim() => {
                Self::one(Record::parse_part(source, log, LogFormat::Json))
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
            one => Self::one(one),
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
        looks_like_a_log(written) || is_stump(written) || is_a_damaged_log(text, part)
    });
    logs.nth(1).is_some()
}

impl Iterator for Games {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let (source, text) = (&self.source, self.source.text());
        let extent = |log: Result<Span, Span>, format| {
            log.map_or_else(|bracket| unclosed(source, bracket), |log| Extent::Log(log, format))
        };
        let found = match &mut self.reader {
            GameReader::One(one) => {
                return Some(Entry {
                    game: Extent::Read(one.take()?),
                    source: source.clone(),
                    number: None,
                });
            }
            GameReader::Ron(splitter) => splitter.next(text).map(|log| extent(log, LogFormat::Ron)),
            GameReader::Json(splitter) => {
                splitter.next(text).map(|log| extent(log, LogFormat::Json))
            }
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
            Extent::Log(extent, format) => Record::parse_part(&self.source, extent, format),
            Extent::Bridge(outline) => outline.read(self.source),
        };
        record.map(|record| Record { title, ..record })
    }
}
