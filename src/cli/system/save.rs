//! Writes files whole or not at all, never over one unasked, and never over the command's own input.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::console::Console;
use super::links::destination;
use super::signals;
use crate::cli::Done;
use crate::cli::logs::is_standard_stream;
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic};
use crate::wording::printable;

#[derive(Clone, Copy, clap::Args)]
pub struct Saving {
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
}

pub struct Saver {
    force: bool,
    inputs: Vec<Handle>,
}

impl Saving {
    /// For a file that another program has asked for by name.
    pub const FORCED: Self = Self { force: true };

    /// For a command that writes one file, and may read more than can be open at once.
    pub fn for_one<'a>(self, output: &Path, inputs: impl Iterator<Item = &'a PathBuf>) -> Saver {
        let output = handle(&destination(output));
        let is_output = |input: &&PathBuf| {
            is_standard_stream(input) || output.is_some() && handle(input) == output
        };
        self.apart_from(inputs.filter(is_output))
    }

    /// For a command that reads some files; `-` is standard input.
    pub fn apart_from(self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Saver {
        let open = |path: &Path| match path {
            _ if is_standard_stream(path) => Handle::stdin().ok(),
            _ => handle(path),
        };
        Saver {
            force: self.force,
            inputs: inputs.into_iter().filter_map(|path| open(path.as_ref())).collect(),
        }
    }
}

/// The files that a rule set was read from.
pub fn files_of(rules: &Rules) -> impl Iterator<Item = &Path> {
    rules.chain.layers.iter().filter_map(|layer| layer.source.file())
}

impl Saver {
    /// For a command whose job is to rewrite its input.
    pub fn replacing() -> Self {
        Self { force: true, inputs: Vec::new() }
    }

    /// Refuses before any long work is done for a file that could not be saved.
    pub fn prepare(&self, path: &Path, console: &mut Console) -> Result<(), Diagnostic> {
        if is_standard_stream(path) {
            console.step_aside();
        }
        self.check(path)
    }

    pub fn check(&self, path: &Path) -> Result<(), Diagnostic> {
        let refuse = |state: &str, help: &str| {
            Err(Diagnostic::new(Code::Io, format!("`{}` {state}", path.display())).with_help(help))
        };
        let file = destination(path);
        match path.symlink_metadata().or_else(|_| file.symlink_metadata()) {
            _ if is_standard_stream(path) => Ok(()),
            Ok(_) if file.exists() && !file.is_file() || path.exists() && !file.exists() => {
                refuse("is not a plain file", "choose another name, or `-` for standard output")
            }
            Ok(_) if handle(&file).is_some_and(|file| self.inputs.contains(&file)) => {
                refuse("is read by this command, so it is not overwritten", "choose another name")
            }
            Ok(_) if !self.force => {
                refuse("already exists", "choose another name, or overwrite it with `--force`")
            }
            _ => Ok(()),
        }
    }

    pub fn save(&self, path: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> Done {
        let bytes = content.as_ref();
        if is_standard_stream(path) {
            let mut out = io::stdout().lock();
            return Ok(out.write_all(bytes).and_then(|()| out.flush())?);
        }
        self.check(path)?;
        signals::install()?;
        let _whole = signals::postpone();
        Ok(self.write(&destination(path), bytes).map_err(|cause| cannot_write(path, &cause))?)
    }

    pub fn save_and_tell(
        &self,
        path: &Path,
        content: &(impl AsRef<[u8]> + ?Sized),
        console: &mut Console,
    ) -> Done {
        self.save(path, content)?;
        if !is_standard_stream(path) {
            console.remark(format!("wrote {}", printable(&path.to_string_lossy())));
        }
        Ok(())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let folder = folder_of(path);
        std::fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default; this one becomes an ordinary file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut draft = builder.tempfile_in(folder)?;
        if let Ok(old) = path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(bytes)?;
        if self.force { draft.persist(path) } else { draft.persist_noclobber(path) }?;
        Ok(())
    }
}

/// Opening a named pipe would wait for ever.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::new(Code::Io, format!("cannot write `{}`: {cause}", path.display()))
        .with_help("choose a place that you can write to")
}
