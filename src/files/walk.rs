//! Lists the files under some paths. The only user of walkdir.

use std::error::Error as _;
use std::path::{Path, PathBuf};

use hashbrown::{HashMap, HashSet};
use walkdir::{DirEntry, WalkDir};

use super::unreadable;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::has_extension;

const UNLINK: &str = "remove the link, or skip it with `--exclude`";

pub type Found = Result<PathBuf, Diagnostic>;

/// The path of a file, or of what could not be read.
pub fn path_of(found: &Found) -> &Path {
    found
        .as_deref()
        .unwrap_or_else(|mistake| Path::new(mistake.details().file.as_deref().unwrap_or_default()))
}

type Inclusion<'a> = &'a dyn Fn(&[&Path]) -> bool;

pub struct Walk<'a> {
    extension: &'static str,
    excluded: Option<&'a dyn Fn(&Path) -> bool>,
    /// Is asked about each file that has another extension, in the forms that a pattern may match.
    included: Option<Inclusion<'a>>,
    /// Is told of each link that is met.
    on_link: Option<&'a dyn Fn(&Path)>,
    /// The canonical path of each folder that has been entered.
    entered: HashSet<PathBuf>,
    found: Vec<Found>,
    /// The canonical path of each file that was named or linked to, by its place in `found`.
    aliases: HashMap<usize, PathBuf>,
}

impl<'a> Walk<'a> {
    pub fn new(extension: &'static str) -> Self {
        Self {
            extension,
            excluded: None,
            included: None,
            on_link: None,
            entered: HashSet::new(),
            found: Vec::new(),
            aliases: HashMap::new(),
        }
    }

    pub fn excluding(self, excluded: &'a dyn Fn(&Path) -> bool) -> Self {
        Self { excluded: Some(excluded), ..self }
    }

    pub fn including(self, included: Inclusion<'a>) -> Self {
        Self { included: Some(included), ..self }
    }

    pub fn noting_links(self, on_link: &'a dyn Fn(&Path)) -> Self {
        Self { on_link: Some(on_link), ..self }
    }

    /// The files in path order, each once, with what could not be read in its place.
    /// A root that is no folder is listed whatever it is called.
    pub fn files(mut self, roots: &[PathBuf]) -> Vec<Found> {
        let mut roots: Vec<_> = roots.iter().collect();
        roots.sort();
        for root in roots {
            if root.is_dir() {
                self.folder(root);
            } else if !self.is_excluded(root, root) {
                self.add(root, true);
            }
        }
        if !self.aliases.is_empty() {
            self.remove_repeats();
        }
        // Walkdir yields a folder's errors before its sorted entries.
        if self.found.iter().any(Result::is_err) {
            self.found.sort_by(|a, b| path_of(a).cmp(path_of(b)));
        }
        self.found
    }

    fn folder(&mut self, root: &Path) {
        // The canonical path of each folder above the entry.
        let mut above = Vec::new();
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let link = match &entry {
                Ok(entry) => entry.path_is_symlink().then(|| entry.path()),
                Err(error) => error.path(),
            };
            self.on_link.zip(link).into_iter().for_each(|(on_link, link)| on_link(link));
            match entry {
                Ok(entry) if !entry.file_type().is_dir() => self.file(&entry, root),
                Ok(entry) if !self.enters(&entry, root, &mut above) => entries.skip_current_dir(),
                Ok(_) => {}
                Err(error) => self.report(&error, root),
            }
        }
    }

    fn enters(&mut self, entry: &DirEntry, root: &Path, above: &mut Vec<PathBuf>) -> bool {
        let path = tidy(entry.path());
        if entry.depth() > 0 && (is_hidden(path) || self.is_excluded(entry.path(), root)) {
            return false;
        }
        above.truncate(entry.depth());
        // Resolving every folder's whole path would take time by the square of its depth.
        let parent = above.last().filter(|_| !entry.path_is_symlink());
        let real =
            parent.map_or_else(|| canonical(entry.path()), |parent| parent.join(entry.file_name()));
        if parent.is_none() && above.iter().any(|folder| folder.starts_with(&real)) {
            let message = format!(
                "the link `{}` makes a loop: it leads to a folder that holds it",
                path.display()
            );
            self.refuse(path, message, UNLINK);
            return false;
        }
        above.push(real.clone());
        self.entered.insert(real)
    }

    fn file(&mut self, entry: &DirEntry, root: &Path) {
        let path = tidy(entry.path());
        let is_included =
            || self.included.is_some_and(|included| included(&forms(entry.path(), root)));
        if is_resource_fork(path)
            || self.is_excluded(entry.path(), root)
            || !has_extension(path, self.extension) && !is_included()
        {
            return;
        }
        if entry.file_type().is_file() {
            return self.add(path, entry.path_is_symlink());
        }
        let message =
            format!("`{}` is a named pipe, a socket or a device, not a file", path.display());
        self.refuse(path, message, "remove it, or skip it with `--exclude`");
    }

    fn add(&mut self, path: &Path, is_alias: bool) {
        if is_alias {
            self.aliases.insert(self.found.len(), canonical(path));
        }
        self.found.push(Ok(path.to_owned()));
    }

    /// No folder is entered twice, so only a file that has an alias can be listed twice.
    fn remove_repeats(&mut self) {
        let names: HashSet<_> = self.aliases.values().map(|real| real.file_name()).collect();
        let (mut seen, mut places) = (HashSet::new(), 0..);
        self.found.retain(|found| {
            match (places.next().and_then(|place| self.aliases.get(&place)), found) {
                (Some(real), _) => seen.insert(real.clone()),
                (None, Ok(path)) if names.contains(&path.file_name()) => {
                    seen.insert(canonical(path))
                }
                _ => true,
            }
        });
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

    fn is_excluded(&self, path: &Path, root: &Path) -> bool {
        self.excluded.is_some_and(|excluded| forms(path, root).into_iter().any(excluded))
    }
}

/// A pattern may match the whole path, the path below the root, or the last name.
fn forms<'p>(path: &'p Path, root: &Path) -> Vec<&'p Path> {
    [Some(tidy(path)), path.strip_prefix(root).ok(), path.file_name().map(Path::new)]
        .into_iter()
        .flatten()
        .collect()
}

fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Where a disk or an archive cannot hold a file's attributes, macOS puts them in `._NAME` beside it.
fn is_resource_fork(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}

fn tidy(path: &Path) -> &Path {
    let may_need_it = path.as_os_str().as_encoded_bytes().starts_with(b".");
    if may_need_it { path.strip_prefix(".").unwrap_or(path) } else { path }
}
