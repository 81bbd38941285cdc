//! Tells when a file that the diagnostics rest on has changed on disk.
//!
//! An editor reports changes only inside its project's folder, and some editors report none.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// When a file was written and how long it is, or nothing if it is not there.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Stamps(BTreeMap<PathBuf, Stamp>);

impl Stamps {
    /// A path that is known already keeps its stamp, so that no change is missed.
    pub fn note(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            self.0.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }

    pub fn is_outdated(&self) -> bool {
        self.0.iter().any(|(path, noted)| stamp(path) != *noted)
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
