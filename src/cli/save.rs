//! Writes files whole or not at all, and never over one unasked.

use std::io::{self, Write};
use std::path::Path;

use super::console::Console;
use crate::diagnostic::{Code, Diagnostic};
use crate::wording::printable;

#[derive(Clone, Copy, clap::Args)]
pub struct Saving {
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
}

impl Saving {
    /// Refuses before any long work is done for a file that could not be saved.
    pub fn check(self, path: &Path) -> Result<(), Diagnostic> {
        let refuse = |state: &str, help: &str| {
            Err(Diagnostic::new(Code::Io, format!("`{}` {state}", path.display())).with_help(help))
        };
        match path.symlink_metadata() {
            Ok(_) if path.exists() && !path.is_file() => {
                refuse("is not a plain file", "choose another name")
            }
            Ok(_) if !self.force => {
                refuse("already exists", "choose another name, or overwrite it with `--force`")
            }
            _ => Ok(()),
        }
    }

    pub fn save(self, path: &Path, text: &str) -> Result<(), Diagnostic> {
        self.check(path)?;
        self.write(path, text).map_err(|cause| cannot_write(path, &cause))
    }

    pub fn save_and_tell(
        self,
        path: &Path,
        text: &str,
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        self.save(path, text)?;
        console.remark(format!("wrote {}", printable(&path.to_string_lossy())));
        Ok(())
    }

    fn write(self, path: &Path, text: &str) -> io::Result<()> {
        let folder = folder_of(path);
        std::fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default; this one becomes an ordinary file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut draft = builder.tempfile_in(folder)?;
        draft.write_all(text.as_bytes())?;
        if self.force { draft.persist(path) } else { draft.persist_noclobber(path) }?;
        Ok(())
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::new(Code::Io, format!("cannot write `{}`: {cause}", path.display()))
        .with_help("choose a place that you can write to")
}
