//! Finds rule files by name or by path.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::walk::path_of;
use super::{RULES, Walk, built_in, has_extension, unreadable};
use crate::compile::Parents;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Source;
use crate::wording::{listed, quoted};

/// The rule files in and below one `rules/` folder, by name.
type Shelf = BTreeMap<String, Vec<PathBuf>>;

#[derive(Default)]
pub struct Finder {
    shelves: Mutex<HashMap<PathBuf, Arc<Shelf>>>,
    /// The files that were read or looked for, and the folders that were searched.
    touched: Mutex<BTreeSet<PathBuf>>,
}

/// Locks a cache. A panic elsewhere cannot leave one half-changed.
pub fn locked<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether a reference to rules is a path, and not a name.
pub fn is_path(reference: &str) -> bool {
    has_extension(reference.as_ref(), "rules") || reference.contains(std::path::is_separator)
}

/// A path as reports show it: from the working directory, if it lies below that.
fn shown(path: &Path) -> String {
    let here = Path::new(".").canonicalize().ok();
    here.and_then(|here| path.strip_prefix(here).ok())
        .unwrap_or(path)
        .to_string_lossy()
        .into_owned()
}

impl Finder {
    /// Reads the rules that a name or a path refers to, as seen from a folder.
    pub fn find(&self, reference: &str, folder: &Path) -> Result<Source, Diagnostic> {
        self.find_other(reference, folder, None)
    }

    /// Reads the rules that a file in a folder would extend, unless that is the file `except`.
    pub fn find_parent(
        &self,
        reference: &str,
        folder: &Path,
        except: Option<&Path>,
    ) -> Result<Source, Diagnostic> {
        let sibling = folder.join(format!("{reference}.rules"));
        if !is_path(reference)
            && sibling.canonicalize().is_ok_and(|sibling| Some(&*sibling) != except)
        {
            // Two files of one name are an error even if one of them is this near.
            self.look_up(reference, folder, except)?;
            return self.read(&sibling);
        }
        self.find_other(reference, folder, except)
    }

    /// Reads a rule file. Its source holds the canonical path, which tells files apart.
    pub fn read(&self, path: &Path) -> Result<Source, Diagnostic> {
        self.touch(path);
        let name = path.to_string_lossy();
        let real = path.canonicalize().map_err(|error| unreadable(&name, &error))?;
        self.touch(&real);
        // Opening a named pipe would wait for ever.
        if !real.is_file() {
            return Err(Diagnostic::new(Code::Io, format!("`{name}` is not a file"))
                .in_file(name)
                .with_help("name a `.rules` file"));
        }
        RULES.read_as(shown(&real), real)
    }

    /// The names of the rule sets that can be found from a folder, the built-in ones first.
    pub fn names(&self, folder: &Path) -> Vec<String> {
        let own: BTreeSet<String> = self
            .shelves(folder)
            .flat_map(|shelf| shelf.keys().cloned().collect::<Vec<_>>())
            .collect();
        let own = own.into_iter().filter(|name| built_in::names().all(|known| known != name));
        built_in::names().map(str::to_owned).chain(own).collect()
    }

    pub fn touched(&self) -> BTreeSet<PathBuf> {
        locked(&self.touched).clone()
    }

    pub fn touch(&self, path: &Path) {
        locked(&self.touched).insert(path.to_owned());
    }

    fn find_other(
        &self,
        reference: &str,
        folder: &Path,
        except: Option<&Path>,
    ) -> Result<Source, Diagnostic> {
        if is_path(reference) {
            return self.read(&folder.join(reference));
        }
        match self.look_up(reference, folder, except)? {
            Some(path) => self.read(&path),
            None => built_in::source(reference).map_err(|_| {
                built_in::not_found(reference, self.names(folder).iter().map(String::as_str))
            }),
        }
    }

    fn look_up(
        &self,
        name: &str,
        folder: &Path,
        except: Option<&Path>,
    ) -> Result<Option<PathBuf>, Diagnostic> {
        for shelf in self.shelves(folder) {
            let files = shelf.get(name).into_iter().flatten();
            let files: Vec<_> = files
                .filter(|file| file.canonicalize().ok().as_deref() != except || except.is_none())
                .collect();
            match files.as_slice() {
                [] => {}
                [only] => return Ok(Some(only.to_path_buf())),
                several => {
                    let paths =
                        listed(several.iter().map(|path| format!("`{}`", shown(path))), "and");
                    let message =
                        format!("more than one rule file is called {}: {paths}", quoted(name));
                    return Err(Diagnostic::new(Code::RulesNotFound, message)
                        .with_help("rename or remove all but one"));
                }
            }
        }
        Ok(None)
    }

    /// The `rules/` folders in a folder and its ancestors, nearest first.
    fn shelves(&self, folder: &Path) -> impl Iterator<Item = Arc<Shelf>> {
        let real = Path::new(".").join(folder).canonicalize().unwrap_or_default();
        let folders: Vec<_> = real.ancestors().map(|ancestor| ancestor.join("rules")).collect();
        folders
            .into_iter()
            .inspect(|folder| self.touch(folder))
            .filter(|folder| folder.is_dir())
            .map(|folder| {
                let mut shelves = locked(&self.shelves);
                shelves.entry(folder).or_insert_with_key(|folder| Arc::new(stock(folder))).clone()
            })
    }
}

fn stock(folder: &Path) -> Shelf {
    let mut shelf = Shelf::new();
    for found in Walk::new("rules").files(&[folder.to_owned()]) {
        // A dangling link keeps its name, so that using it is an error and not a silent fall-back.
        let path = path_of(&found).to_owned();
        if let Some(name) = path.file_stem().filter(|_| has_extension(&path, "rules")) {
            shelf.entry(name.to_string_lossy().into_owned()).or_default().push(path);
        }
    }
    shelf
}

impl Parents for Finder {
    fn parent(&self, reference: &str, child: &Source) -> Result<Source, Diagnostic> {
        let Some((file, folder)) = child.file().and_then(|file| Some((file, file.parent()?)))
        else {
            return built_in::source(reference);
        };
        self.find_parent(reference, folder, Some(file))
    }
}
