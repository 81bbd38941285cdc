//! Which logs a command reads.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};

use super::spelt_options::SpeltOptions;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::files::{Finder, Found, Purpose, Walk};
use crate::log::Games;
use crate::report::check::PassedOver;
use crate::source::Source;
use crate::wording::listed;

pub const STDIN: &str = "<stdin>";

#[derive(clap::Args)]
pub struct Logs {
    /// Logs, PBN and LIN files, and folders to search for `.ron` files; `-` is standard input
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    /// In folders, also take the files whose name or path matches, such as `*.pbn` (repeatable)
    #[arg(long, value_name = "GLOB", value_parser = any_case_glob)]
    include: Vec<Glob>,

    /// Skip the files and folders whose name or path matches (repeatable)
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    exclude: Vec<Glob>,
}

fn builder(pattern: &str) -> GlobBuilder<'_> {
    let mut builder = GlobBuilder::new(pattern.trim_start_matches("./").trim_end_matches('/'));
    builder.literal_separator(true);
    builder
}

fn glob(pattern: &str) -> Result<Glob, globset::Error> {
    builder(pattern).build()
}

/// Like `.ron`, an extension is taken in any letter case.
fn any_case_glob(pattern: &str) -> Result<Glob, globset::Error> {
    builder(pattern).case_insensitive(true).build()
}

impl Logs {
    pub fn spelt(&self) -> SpeltOptions {
        SpeltOptions::default()
            .each("--include", self.include.iter().map(Glob::glob))
            .each("--exclude", self.exclude.iter().map(Glob::glob))
    }

    /// Whether `--include` may take a file of which only the real path is known. A pattern can start
    /// at any folder on the way there, so this errs towards yes.
    pub fn may_include(&self) -> impl Fn(&Path) -> bool {
        let patterns = Vec::from_iter(self.include.iter().map(Glob::compile_matcher));
        move |file| {
            let is_match = |form: &Path| patterns.iter().any(|pattern| pattern.is_match(form));
            let mut tails = file.ancestors().filter_map(|above| file.strip_prefix(above).ok());
            is_match(file)
                || tails.any(|tail| {
                    is_match(tail) || self.paths.iter().any(|root| is_match(&root.join(tail)))
                })
        }
    }

    pub fn is_one_file(&self) -> bool {
        matches!(&self.paths[..], [only] if !only.is_dir())
    }

    /// The files, and those that were passed over. Finding none is an error, so that a
    /// wrong path cannot pass.
    pub fn find(&self, finder: &Finder) -> Result<(Vec<Found>, PassedOver), Diagnostic> {
        let set = |globs| {
            GlobSet::new(globs)
                .map_err(|error| Diagnostic::usage(error.to_string(), "simplify the pattern"))
        };
        let (included, excluded, passed_over) =
            (set(&self.include)?, set(&self.exclude)?, Cell::new(PassedOver::default()));
        let is_excluded = |path: &Path| excluded.is_match(path);
        let is_included = |forms: &[&Path]| {
            let is_included = forms.iter().any(|form| included.is_match(form));
            if !is_included {
                passed_over.update(|files| files.and(forms[0]));
            }
            is_included
        };
        let touch = |link: &Path| finder.touch(link);
        let mut walk = Walk::new("ron").including(&is_included).noting_links(&touch);
        if !excluded.is_empty() {
            walk = walk.excluding(&is_excluded);
        }
        let found = walk.files(&self.paths);
        if found.is_empty() {
            let paths = listed(self.paths.iter().map(|path| format!("`{}`", path.display())), "or");
            let usual = || {
                "a log's name ends in `.ron`, and `--include` takes others, such as '*.json'; hidden and excluded folders are skipped".to_owned()
            };
            return Err(Diagnostic::usage(
                format!("no logs found in {paths}"),
                passed_over.get().note().unwrap_or_else(usual),
            ));
        }
        Ok((found, passed_over.get()))
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path, purpose: Purpose) -> Result<Source, Diagnostic> {
    if is_standard_stream(path) {
        purpose.read_stream(STDIN, io::stdin().lock())
    } else {
        purpose.read(path)
    }
}

/// The same before it is decoded, with its name.
pub fn read_bytes(path: &Path, purpose: Purpose) -> Result<(String, Vec<u8>), Diagnostic> {
    if is_standard_stream(path) {
        return Ok((STDIN.to_owned(), purpose.bytes(STDIN, io::stdin().lock(), 0)?));
    }
    let name = path.to_string_lossy().into_owned();
    purpose.file_bytes(&name, path).map(|bytes| (name, bytes))
}

pub fn games_in(found: &Found) -> Result<Games, Diagnostic> {
    read(found.as_ref().map_err(Diagnostic::clone)?, files::LOG).map(Games::of)
}
