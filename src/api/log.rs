//! A log, as the library's users hold it.

use std::path::Path;
use std::sync::Arc;

use crate::log::Record;
use crate::source::Source;
use crate::{Error, Table, files};

/// A game log, read but not yet judged. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Log(pub(crate) Arc<Record>);

impl Log {
    /// Reads a log from RON text. Reports call it `name`.
    ///
    /// # Errors
    /// If the text is not a log.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        Ok(Self(Record::parse(Source::new(name, text))?.into()))
    }

    /// Reads a log from a file in UTF-8, or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a log.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self(Record::parse(files::LOG.read(path.as_ref())?)?.into()))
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
