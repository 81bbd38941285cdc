//! Everything that the library reads from a disk, and the rule files built into it.

pub mod built_in;
mod finder;
mod walk;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::Source;
pub use crate::source::has_extension;
pub use finder::{Finder, is_path, locked};
pub use walk::{Found, Walk};

/// What a file is, and how large it may be.
#[derive(Clone, Copy)]
pub struct Purpose {
    noun: &'static str,
    limit: u64,
}

pub const LOG: Purpose = Purpose { noun: "a log", limit: limits::LOG_BYTES };
pub const INPUT: Purpose = Purpose { noun: "contest input", limit: limits::LOG_BYTES };
pub const RULES: Purpose = Purpose { noun: "a rule file", limit: limits::RULE_FILE_BYTES };

impl Purpose {
    pub fn read(self, path: &Path) -> Result<Source, Diagnostic> {
        let name = path.to_str().map_or_else(|| path.to_string_lossy().into_owned(), str::to_owned);
        self.read_as(name, path.to_owned())
    }

    fn read_as(self, name: String, path: PathBuf) -> Result<Source, Diagnostic> {
        let bytes = self.file_bytes(&name, &path)?;
        Ok(Source::decode(name, Some(path), bytes))
    }

    pub fn file_bytes(self, name: &str, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let (metadata, file) = File::open(path)
            .and_then(|file| Ok((file.metadata()?, file)))
            .map_err(|error| unreadable(name, &error))?;
        self.bytes(name, file, if metadata.is_file() { metadata.len() } else { 0 })
    }

    pub fn read_stream(self, name: &str, stream: impl Read) -> Result<Source, Diagnostic> {
        Ok(Source::decode(name.to_owned(), None, self.bytes(name, stream, 0)?))
    }

    /// `size` is 0 if it is not known.
    pub fn bytes(self, name: &str, stream: impl Read, size: u64) -> Result<Vec<u8>, Diagnostic> {
        let too_large = || limits::too_large(name, self.noun, self.limit);
        if size > self.limit {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize);
        // With a known size, one more read to find the end would be a fifth of the system calls.
        let most = if size > 0 { size } else { self.limit + 1 };
        stream.take(most).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
        if bytes.len() as u64 > self.limit { Err(too_large()) } else { Ok(bytes) }
    }
}

/// The file that `path` leads to, if it is a symbolic link.
pub fn link_target(path: &Path) -> Option<PathBuf> {
    if path.is_symlink() { path.canonicalize().ok() } else { None }
}

/// Whether a file lies in or below a folder, whatever links lead to either.
pub fn holds(folder: &Path, file: &Path) -> bool {
    matches!((folder.canonicalize(), file.canonicalize()), (Ok(folder), Ok(file)) if file.starts_with(&folder))
}

pub fn unreadable(name: &str, cause: &io::Error) -> Diagnostic {
    let help = match cause.kind() {
        io::ErrorKind::PermissionDenied => "give yourself permission to read it, or leave it out",
        io::ErrorKind::IsADirectory => "name one file",
        _ => "check the path",
    };
    Diagnostic::new(Code::Io, format!("cannot read `{name}`: {cause}"))
        .in_file(name)
        .with_help(help)
}
