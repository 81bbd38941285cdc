//! Lists the files under some paths. The only user of walkdir.

use std::error::Error as _;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use hashbrown::HashSet;
use walkdir::{DirEntry, WalkDir};

use super::unreadable;
use crate::diagnostic::{Code, Diagnostic};

const UNLINK: &str = "remove the link, or skip it with `--exclude`";

pub type Found = Result<PathBuf, Diagnostic>;

/// The path of a file, or of what could not be read.
pub fn path_of(found: &Found) -> &Path {
    found
        .as_deref()
        .unwrap_or_else(|mistake| Path::new(mistake.0.file.as_deref().unwrap_or_default()))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub struct Walk {
    extension: &'static str,
    excluded: GlobSet,
    /// The canonical paths of what has been listed or entered, so that nothing is twice.
    seen: HashSet<Box<[u8]>>,
    found: Vec<Found>,
}

impl Walk {
    pub fn new(extension: &'static str) -> Self {
        Self { extension, excluded: GlobSet::empty(), seen: HashSet::new(), found: Vec::new() }
    }

    pub fn excluding(self, excluded: GlobSet) -> Self {
        Self { excluded, ..self }
    }

    /// The files in path order, with what could not be read in its place.
    /// A root that is no folder is listed whatever it is called.
    pub fn files(mut self, roots: &[PathBuf]) -> Vec<Found> {
        let mut roots: Vec<_> = roots.iter().collect();
        roots.sort();
        for root in roots {
            let real = root.canonicalize().unwrap_or_else(|_| root.clone());
            if real.is_dir() {
                self.folder(root, real);
            } else if !self.is_excluded(root, root) && self.is_new(&real) {
                self.found.push(Ok(root.clone()));
            }
        }
        // Walkdir yields a folder's errors before its sorted entries.
        if self.found.iter().any(Result::is_err) {
            self.found.sort_by(|a, b| path_of(a).cmp(path_of(b)));
        }
        self.found
    }

    fn folder(&mut self, root: &Path, real: PathBuf) {
        // The canonical path of each folder above the entry, which spares a system call per file.
        let mut above = vec![real];
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if entry.depth() == 0 => drop(self.is_new(&above[0])),
                Ok(entry) => {
                    if !self.visit(&entry, root, &mut above) && entry.file_type().is_dir() {
                        entries.skip_current_dir();
                    }
                }
                Err(error) => self.report(&error, root),
            }
        }
    }

    /// Lists a file, or says whether to enter a folder.
    fn visit(&mut self, entry: &DirEntry, root: &Path, above: &mut Vec<PathBuf>) -> bool {
        let is_folder = entry.file_type().is_dir();
        let wanted = if is_folder {
            !is_hidden(entry.path())
        } else {
            has_extension(entry.path(), self.extension)
        };
        if !wanted || self.is_excluded(entry.path(), root) {
            return false;
        }
        above.truncate(entry.depth());
        let linked = entry.path_is_symlink().then(|| entry.path().canonicalize().ok()).flatten();
        let real = linked.unwrap_or_else(|| above[entry.depth() - 1].join(entry.file_name()));
        let path = tidy(entry.path());
        if is_folder
            && entry.path_is_symlink()
            && above.iter().any(|folder| folder.starts_with(&real))
        {
            self.refuse(
                path,
                format!(
                    "the link `{}` makes a loop: it leads to a folder that holds it",
                    path.display()
                ),
                UNLINK,
            );
            return false;
        }
        if !self.is_new(&real) {
            return false;
        }
        if is_folder {
            above.push(real);
        } else if entry.file_type().is_file() {
            self.found.push(Ok(path.to_owned()));
        } else {
            let message =
                format!("`{}` is a named pipe, a socket or a device, not a file", path.display());
            self.refuse(path, message, "remove it, or skip it with `--exclude`");
        }
        is_folder
    }

    fn report(&mut self, error: &walkdir::Error, root: &Path) {
        let path = error.path().unwrap_or(root);
        if error.depth() > 0 && (is_hidden(path) || self.is_excluded(path, root)) {
            return;
        }
        let (path, name) = (tidy(path), tidy(path).to_string_lossy());
        match (error.io_error(), path.read_link()) {
            (Some(cause), Ok(target)) => {
                let state = if cause.kind() == std::io::ErrorKind::NotFound {
                    "is dangling"
                } else {
                    "cannot be followed"
                };
                self.refuse(
                    path,
                    format!("the link `{name}` to `{}` {state}: {cause}", target.display()),
                    UNLINK,
                );
            }
            (Some(cause), _) => self.found.push(Err(unreadable(&name, cause))),
            _ => self.refuse(
                path,
                format!("cannot read `{name}`: {}", error.source().unwrap_or(error)),
                "check the path",
            ),
        }
    }

    fn refuse(&mut self, path: &Path, message: String, help: &str) {
        self.found.push(Err(Diagnostic::new(Code::Io, message)
            .in_file(path.to_string_lossy())
            .with_help(help)));
    }

    fn is_new(&mut self, real: &Path) -> bool {
        self.seen.insert(real.as_os_str().as_encoded_bytes().into())
    }

    /// A pattern may match the whole path, the path below the root, or the last name.
    fn is_excluded(&self, path: &Path, root: &Path) -> bool {
        let forms =
            || [Some(tidy(path)), path.strip_prefix(root).ok(), path.file_name().map(Path::new)];
        !self.excluded.is_empty()
            && forms().into_iter().flatten().any(|form| self.excluded.is_match(form))
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn tidy(path: &Path) -> &Path {
    let may_need_it = path.as_os_str().as_encoded_bytes().starts_with(b".");
    if may_need_it { path.strip_prefix(".").unwrap_or(path) } else { path }
}
