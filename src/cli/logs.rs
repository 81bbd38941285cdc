//! Which logs a command reads.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::{Glob, GlobBuilder, GlobSet};

use super::usage;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Finder, Found, Purpose, Walk};
use crate::log::Record;
use crate::source::Source;
use crate::wording::listed;

#[derive(clap::Args)]
pub struct Logs {
    /// Logs, and folders to search for `.ron` files; `-` is standard input
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    /// Skip the files and folders whose name or path matches (repeatable)
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    exclude: Vec<Glob>,
}

fn glob(pattern: &str) -> Result<Glob, globset::Error> {
    GlobBuilder::new(pattern.trim_start_matches("./").trim_end_matches('/'))
        .literal_separator(true)
        .build()
}

impl Logs {
    pub fn is_one_file(&self) -> bool {
        matches!(&self.paths[..], [only] if !only.is_dir())
    }

    /// Finding none is an error, so that a wrong path cannot pass.
    pub fn find(&self, finder: &Finder) -> Result<Vec<Found>, Diagnostic> {
        let excluded = GlobSet::new(&self.exclude)
            .map_err(|error| usage(error.to_string(), "simplify `--exclude`"))?;
        let is_excluded = |path: &Path| excluded.is_match(path);
        let touch = |link: &Path| finder.touch(link);
        let mut walk = Walk::new("ron").noting_links(&touch);
        if !excluded.is_empty() {
            walk = walk.excluding(&is_excluded);
        }
        let found = walk.files(&self.paths);
        if found.is_empty() {
            let paths = listed(self.paths.iter().map(|path| format!("`{}`", path.display())), "or");
            return Err(usage(
                format!("no logs found in {paths}"),
                "a log's name ends in `.ron`; hidden and excluded folders are skipped",
            ));
        }
        Ok(found)
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path, purpose: Purpose) -> Result<Source, Diagnostic> {
    if is_standard_stream(path) {
        purpose.read_stream("<stdin>", io::stdin().lock())
    } else {
        purpose.read(path)
    }
}

pub fn read_log(path: &Path) -> Result<Arc<Record>, Diagnostic> {
    Ok(Record::parse(read(path, files::LOG)?)?.into())
}

pub fn read_found(found: &Found) -> Result<Arc<Record>, Diagnostic> {
    read_log(found.as_ref().map_err(Diagnostic::clone)?)
}
