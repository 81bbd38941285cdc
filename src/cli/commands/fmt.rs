//! `referee fmt`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use similar::TextDiff;

use crate::cli::loading::no_rule_files;
use crate::cli::logs::is_standard_stream;
use crate::cli::system::console::Console;
use crate::cli::system::save::Saver;
use crate::cli::{Done, Exit, logs};
use crate::editor::{check_it_can_replace, format};
use crate::files::{self, Walk};
use crate::report::Styling;
use crate::source::Source;
use crate::wording::{counted, printable};

const EXAMPLES: &str = "\
Examples:
  referee fmt
  referee fmt rules --check
  referee fmt - < my.rules";

/// The smallest change takes quadratic time to find. After this long, a larger one is shown.
const DIFF_TIME: Duration = Duration::from_millis(500);

/// Format rule files in place
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Fmt {
    /// Rule files, and folders to search for them; `-` is standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    /// Write nothing, show what would change, and exit with 1 if anything would
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(&self, console: &mut Console) -> Done {
        let found = Walk::new("rules").files(&self.paths);
        if found.is_empty() {
            return Err(no_rule_files().into());
        }
        let (count, mut changed) = (found.len(), 0);
        for found in found {
            let done =
                found.map_err(Into::into).and_then(|path| self.file(&path, &mut changed, console));
            console.conclude(done);
        }
        if self.check || !self.paths.iter().all(|path| is_standard_stream(path)) {
            let verb = if self.check { "would change" } else { "changed" };
            console.remark(format!("{}: {changed} {verb}", counted(count, "rule file")));
        }
        Ok(())
    }

    fn file(&self, path: &Path, changed: &mut usize, console: &mut Console) -> Done {
        let source = logs::read(path, files::RULES)?;
        let text = format(&source)?;
        let differs = text != source.text();
        match (self.check, is_standard_stream(path)) {
            (true, _) if differs => {
                console.worsen(Exit::Failed);
                show_change(&source, &text, console)?;
            }
            (false, is_stream) if differs || is_stream => {
                check_it_can_replace(&source, &text)?;
                Saver::replacing().save(path, &text)?;
            }
            _ => {}
        }
        *changed += usize::from(differs);
        Ok(())
    }
}

fn show_change(source: &Source, text: &str, console: &mut Console) -> Done {
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(source.text(), text);
    for line in diff.unified_diff().header(source.name(), source.name()).to_string().lines() {
        let style = match line.as_bytes() {
            [b'-', ..] => Styling::BAD,
            [b'+', ..] => Styling::GOOD,
            _ => Default::default(),
        };
        let safe = Vec::from_iter(line.split('\t').map(printable)).join("\t");
        writeln!(console.out, "{}", console.styling.paint(style, safe))?;
    }
    Ok(())
}
