//! Finds rule files by name or by path.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::{HashMap, HashSet};

use super::walk::path_of;
use super::{RULES, Walk, built_in, has_extension, unreadable};
use crate::compile::Parents;
use crate::diagnostic::{Code, Diagnostic};
use crate::editor::OtherFiles;
use crate::limits;
use crate::source::Source;
use crate::wording::{Help, listed, quoted};

/// The rule files in and below one `rules/` folder, by name.
type Shelf = BTreeMap<String, Vec<PathBuf>>;

/// A folder's real path, and the shelves in it and its ancestors, nearest first.
#[derive(Default)]
struct Surroundings {
    real: PathBuf,
    shelves: Vec<Arc<Shelf>>,
}

#[derive(Default)]
pub struct Finder {
    /// By the path that a folder was asked for with.
    folders: Mutex<HashMap<PathBuf, Arc<Surroundings>>>,
    /// The files that were read or looked for, and the folders that were searched.
    touched: Mutex<HashSet<PathBuf>>,
    /// An editor's texts, which stand in for their files. Each holds its canonical path.
    unsaved: Vec<Source>,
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
    pub fn with_unsaved(unsaved: Vec<Source>) -> Self {
        Self { unsaved, ..Self::default() }
    }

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
        self.surroundings(folder);
        let sibling = folder.join(format!("{reference}.rules"));
        self.touch(&sibling);
        if !is_path(reference) && self.real(&sibling).is_ok_and(|sibling| Some(&*sibling) != except)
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
        let real = self.real(path).map_err(|error| unreadable(&name, &error))?;
        self.touch(&real);
        if let Some(unsaved) = self.unsaved.iter().find(|source| source.file() == Some(&real)) {
            return Ok(unsaved.clone());
        }
        // Opening a named pipe would wait for ever.
        if !real.is_file() {
            return Err(Diagnostic::new(Code::Io, format!("`{name}` is not a file"))
                .in_file(name)
                .with_help("name a `.rules` file"));
        }
        RULES.read_as(shown(&real), real)
    }

    /// As `canonicalize`, whose cost grows with the square of a path's depth.
    fn real(&self, path: &Path) -> std::io::Result<PathBuf> {
        let known = path.parent().and_then(|folder| locked(&self.folders).get(folder).cloned());
        match known.zip(path.file_name()) {
            Some((folder, name)) if !path.symlink_metadata()?.is_symlink() => {
                Ok(folder.real.join(name))
            }
            _ => path.canonicalize(),
        }
    }

    /// The names of the rule sets that can be found from a folder, the built-in ones first.
    pub fn names(&self, folder: &Path) -> Vec<String> {
        let own: BTreeSet<String> = self
            .surroundings(folder)
            .shelves
            .iter()
            .flat_map(|shelf| shelf.keys().cloned())
            .collect();
        let own = own.into_iter().filter(|name| built_in::names().all(|known| known != name));
        built_in::names().map(str::to_owned).chain(own).collect()
    }

    pub fn touched(&self) -> BTreeSet<PathBuf> {
        locked(&self.touched).iter().cloned().collect()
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
            self.surroundings(folder);
            return self.read(&folder.join(reference));
        }
        match self.look_up(reference, folder, except)? {
            Some(path) => self.read(&path),
            None if built_in::names().any(|name| name == reference) => built_in::source(reference),
            None => Err(self.not_found(reference, folder, except)),
        }
    }

    fn not_found(&self, name: &str, folder: &Path, except: Option<&Path>) -> Diagnostic {
        let file = format!("{name}.rules");
        if self.real(&folder.join(&file)).is_ok_and(|beside| Some(&*beside) != except) {
            let mut help = Help::did_you_mean(name, &file);
            help.text += " A bare name is looked for only in `rules/` folders";
            return built_in::not_found(name, []).with_help(help);
        }
        // With very many rule files, comparing each with every missing name would take too long.
        let own: usize = self.surroundings(folder).shelves.iter().map(|shelf| shelf.len()).sum();
        if own > limits::SUGGESTED_RULE_FILES {
            return built_in::not_found(name, [])
                .with_help("`referee rules` lists those that there are");
        }
        built_in::not_found(name, self.names(folder).iter().map(String::as_str))
    }

    fn look_up(
        &self,
        name: &str,
        folder: &Path,
        except: Option<&Path>,
    ) -> Result<Option<PathBuf>, Diagnostic> {
        for shelf in &self.surroundings(folder).shelves {
            let files = shelf.get(name).into_iter().flatten();
            let files: Vec<_> = files
                .filter(|file| except.is_none() || self.real(file).ok().as_deref() != except)
                .collect();
            match files.as_slice() {
                [] => {}
                [only] => return Ok(Some((*only).clone())),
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

    /// Each folder builds on its parent, so a deep one costs no more than a shallow one.
    fn surroundings(&self, folder: &Path) -> Arc<Surroundings> {
        let known = |folder: &Path| locked(&self.folders).get(folder).cloned();
        let is_plain = |folder: &Path| folder.file_name().is_some() && !folder.is_symlink();
        let mut below = Vec::new();
        let mut top = folder;
        let mut surroundings = loop {
            match (known(top), top.parent()) {
                (Some(known), _) => break known,
                (None, Some(parent)) if is_plain(top) => {
                    below.push(std::mem::replace(&mut top, parent));
                }
                _ => break self.resolve(top),
            }
        };
        for folder in below.into_iter().rev() {
            let real = surroundings.real.join(folder.file_name().unwrap_or_default());
            surroundings = self.enter(folder, real, &surroundings);
        }
        surroundings
    }

    /// For the root, the working directory, a link or a `..`.
    fn resolve(&self, folder: &Path) -> Arc<Surroundings> {
        let real = Path::new(".").join(folder).canonicalize().unwrap_or_default();
        let parent = real.parent().map(|parent| self.surroundings(parent)).unwrap_or_default();
        self.enter(folder, real, &parent)
    }

    fn enter(&self, folder: &Path, real: PathBuf, parent: &Surroundings) -> Arc<Surroundings> {
        let rules = real.join("rules");
        self.touch(&rules);
        let own = rules.is_dir().then(|| Arc::new(self.stock(&rules)));
        let shelves = own.into_iter().chain(parent.shelves.iter().cloned()).collect();
        let surroundings = Arc::new(Surroundings { real, shelves });
        locked(&self.folders).insert(folder.to_owned(), surroundings.clone());
        surroundings
    }

    fn stock(&self, folder: &Path) -> Shelf {
        let mut shelf = Shelf::new();
        for found in
            Walk::new("rules").noting_links(&|link| self.touch(link)).files(&[folder.to_owned()])
        {
            // A dangling link keeps its name, so that using it is an error and not a silent fall-back.
            let path = path_of(&found).to_owned();
            if let Some(name) = path.file_stem().filter(|_| has_extension(&path, "rules")) {
                shelf.entry(name.to_string_lossy().into_owned()).or_default().push(path);
            }
        }
        shelf
    }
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

impl OtherFiles for Finder {
    fn games_near(&self, file: &Source) -> Vec<String> {
        self.names(file.file().and_then(Path::parent).unwrap_or(Path::new("")))
    }

    fn after_edits(&self, edited: Vec<Source>) -> Box<dyn Parents> {
        Box::new(Self::with_unsaved(edited))
    }
}
