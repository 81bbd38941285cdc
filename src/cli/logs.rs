//! Which logs a command reads.

use std::io;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};
use same_file::Handle;

use super::spelt_options::SpeltOptions;
use crate::checking::is_other_json;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::files::{Finder, Found, Purpose, Walk};
use crate::log::{Games, LogFormat};
use crate::report::check::other_json_note;
use crate::source::Source;
use crate::wording::listed;

pub const STDIN: &str = "<stdin>";

#[derive(clap::Args)]
pub struct Logs {
    /// Files of logs in RON, JSON, PBN or LIN, and folders to search for them; `-` is standard input
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    /// In folders, also take the files whose name or path matches, such as `*.log` (repeatable)
    #[arg(long, value_name = "GLOB", value_parser = any_case_glob)]
    pub include: Vec<Glob>,

    /// Skip the files and folders whose name or path matches (repeatable)
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    pub exclude: Vec<Glob>,
}

fn builder(pattern: &str) -> GlobBuilder<'_> {
    let mut builder = GlobBuilder::new(pattern.trim_start_matches("./").trim_end_matches('/'));
    builder.literal_separator(true);
    builder
}

pub fn glob(pattern: &str) -> Result<Glob, globset::Error> {
    builder(pattern).build()
}

/// Like `.ron`, an extension is taken in any letter case.
pub fn any_case_glob(pattern: &str) -> Result<Glob, globset::Error> {
    builder(pattern).case_insensitive(true).build()
}

impl Logs {
    pub fn spelt(&self) -> SpeltOptions {
        SpeltOptions::default()
            .each("--include", self.include.iter().map(Glob::glob))
            .each("--exclude", self.exclude.iter().map(Glob::glob))
    }

    /// Whether a walk may take a file of which only the real path is known. A pattern can start
    /// at any folder on the way there, so this errs towards yes.
    pub fn may_include(&self) -> impl Fn(&Path) -> bool {
        let patterns = Vec::from_iter(self.include.iter().map(Glob::compile_matcher));
        move |file| {
            let is_match = |form: &Path| patterns.iter().any(|pattern| pattern.is_match(form));
            let mut tails = file.ancestors().filter_map(|above| file.strip_prefix(above).ok());
            LogFormat::by_name(file).is_some()
                || is_match(file)
                || tails.any(|tail| {
                    is_match(tail) || self.paths.iter().any(|root| is_match(&root.join(tail)))
                })
        }
    }

    pub fn is_one_file(&self) -> bool {
        matches!(&self.paths[..], [only] if !only.is_dir())
    }

    pub fn find(&self, finder: &Finder) -> Result<Vec<Found>, Diagnostic> {
        let set = |globs| {
            GlobSet::new(globs)
                .map_err(|error| Diagnostic::usage(error.to_string(), "simplify the pattern"))
        };
        let (included, excluded) = (set(&self.include)?, set(&self.exclude)?);
        let is_excluded = |path: &Path| excluded.is_match(path);
        let is_included = |forms: &[&Path]| {
            LogFormat::by_name(forms[0]).is_some()
                || forms.iter().any(|form| included.is_match(form))
        };
        let touch = |link: &Path| finder.touch(link);
        let mut walk = Walk::new("ron").including(&is_included).noting_links(&touch);
        if !excluded.is_empty() {
            walk = walk.excluding(&is_excluded);
        }
        Ok(walk.files(&self.paths))
    }

    /// Finding no log is an error, so that a wrong path cannot pass.
    pub fn none_found(&self, other_json: usize) -> Diagnostic {
        let paths = listed(self.paths.iter().map(|path| format!("`{}`", path.display())), "or");
        let skipped =
            other_json_note(other_json).map(|note| format!("; {note}")).unwrap_or_default();
        let endings = listed(LogFormat::EXTENSIONS.map(|(own, _)| format!("`.{own}`")), "or");
        let help = format!(
            "a log's name ends in {endings}, and `--include` takes others; hidden and excluded folders are skipped"
        );
        Diagnostic::usage(format!("no logs found in {paths}{skipped}"), help)
    }

    /// Nothing, for a JSON file in a folder that is no log.
    pub fn games_in(&self, found: &Found) -> Result<Option<Games>, Diagnostic> {
        let path = found.as_ref().map_err(Diagnostic::clone)?;
        let source = read(path, files::LOG)?;
        // In `check --format json > report.json`, that file is there before anything is in it.
        let is_the_output = || {
            source.text().is_empty()
                && LogFormat::of(&source) == LogFormat::Json
                && Handle::from_path(path)
                    .is_ok_and(|own| Handle::stdout().is_ok_and(|out| own == out))
        };
        let is_skipped = (is_other_json(&source) || is_the_output()) && !self.paths.contains(path);
        Ok((!is_skipped).then(|| Games::of(source)))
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
