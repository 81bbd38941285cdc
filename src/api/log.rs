//! A log, as the library's users hold it.

use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files;
use crate::log::{Games, Record};
use crate::model::Table;
use crate::source::Source;

/// A game log, read but not yet judged. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Log(pub(crate) Arc<Record>);

impl Log {
    /// Reads one log from RON or JSON text. Reports call it `name`.
    ///
    /// # Errors
    /// If the text is not a log, or has several.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        Self::only(Source::new(name, text))
    }

    /// Reads one log from a file in UTF-8, or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the file cannot be read, is not a log, or has several.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::only(files::LOG.read(path.as_ref())?)
    }

    /// Reads each game of a text in RON, JSON, PBN or LIN as the iterator advances. One that is an error
    /// spoils no other.
    pub fn parse_all(name: &str, text: &str) -> impl Iterator<Item = Result<Self, Error>> + use<> {
        Self::all(Source::new(name, text))
    }

    /// The same for a file, which is PBN or LIN if its name ends in `.pbn` or `.lin`.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn load_all(
        path: impl AsRef<Path>,
    ) -> Result<impl Iterator<Item = Result<Self, Error>>, Error> {
        Ok(Self::all(files::LOG.read(path.as_ref())?))
    }

    fn all(source: Source) -> impl Iterator<Item = Result<Self, Error>> {
        Games::of(source).map(|entry| Ok(Self(entry.read()?.into())))
    }

    fn only(source: Source) -> Result<Self, Error> {
        let mut games = Self::all(source.clone());
        let first = games.next().expect("a text has a game, or an error in place of one");
        if games.next().is_none() {
            return first;
        }
        let mistake =
            Diagnostic::new(Code::BadLog, "there are several games here").in_file(source.name());
        Err(mistake.with_help("read them with `Log::parse_all` or `Log::load_all`").into())
    }

    /// The table that the log was played at.
    pub fn table(&self) -> Table {
        self.0.table
    }

    /// The log's `rules` field: a name, or a path relative to the log.
    pub fn rules(&self) -> Option<&str> {
        self.0.content.rules.as_deref()
    }
}
