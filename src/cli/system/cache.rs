//! Keeps bytes from one run to the next. Whatever goes wrong with that only costs the time to make
//! them again, so nothing here is an error.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::limits;

const EXTENSION: &str = "practice";

/// Its folder, if the user has one.
pub struct DiskCache(Option<PathBuf>);

impl DiskCache {
    pub fn of_the_user() -> Self {
        let chosen = std::env::var_os("REFEREE_CACHE").filter(|folder| !folder.is_empty());
        Self(chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("referee"))))
    }

    /// Nothing, if what is kept is damaged.
    pub fn get(&self, key: &impl Hash) -> Option<Vec<u8>> {
        let file = self.file(key).filter(|file| file.is_file())?;
        let kept = fs::read(file).ok()?;
        let (sum, bytes) = kept.split_first_chunk()?;
        (u64::from_le_bytes(*sum) == hash(&(key, bytes))).then(|| bytes.to_vec())
    }

    pub fn put(&self, key: &impl Hash, bytes: &[u8]) {
        if let Some((folder, file)) = self.0.as_deref().zip(self.file(key)) {
            let sum = hash(&(key, bytes)).to_le_bytes();
            let _ = write(folder, &file, &[&sum, bytes].concat()).and_then(|()| trim(folder));
        }
    }

    fn file(&self, key: &impl Hash) -> Option<PathBuf> {
        let name = format!("{:016x}.{EXTENSION}", hash(&(env!("CARGO_PKG_VERSION"), key)));
        Some(self.0.as_ref()?.join(name))
    }
}

fn hash(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// The file appears whole, so two runs may share the folder.
fn write(folder: &Path, file: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.persist(file)?;
    Ok(())
}

/// Removes the oldest files beyond the limit. The folder may be one of the user's own, so only files
/// that are named like the cache's count.
fn trim(folder: &Path) -> io::Result<()> {
    let is_own = |file: &Path| {
        let stem = file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        file.extension() == Some(EXTENSION.as_ref())
            && stem.len() == 16
            && u64::from_str_radix(stem, 16).is_ok()
    };
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)?.flatten().filter(|entry| is_own(&entry.path())) {
        let details = entry.metadata()?;
        files.push((details.modified()?, details.len(), entry.path()));
    }
    files.sort();
    let mut size = 0;
    for (_, length, file) in files.into_iter().rev() {
        size += length;
        if size > limits::CACHE_BYTES {
            fs::remove_file(file)?;
        }
    }
    Ok(())
}
