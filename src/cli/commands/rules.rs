//! `referee rules`.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::cli::system::console::Console;
use crate::cli::system::save::Saving;
use crate::cli::{Done, Exit};
use crate::compile::Rules;
use crate::diagnostic::Error;
use crate::files;
use crate::files::{Finder, built_in};
use crate::report::Styling;
use crate::wording::{is_control, printable};

const EXAMPLES: &str = "\
Examples:
  referee rules
  referee rules hearts
  referee rules paradoks --copy rules/paradoks.rules";

/// List the rule sets, print one, or copy one out for editing
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ListRules {
    /// The rule set to print; the name of a built-in one always gives the original
    name: Option<String>,

    /// Write it to this file instead
    #[arg(long, visible_alias = "out", value_name = "FILE", requires = "name")]
    copy: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
}

impl ListRules {
    pub fn run(&self, console: &mut Console) -> Done {
        let finder = Finder::default();
        let Some(name) = &self.name else {
            return list(&finder, console);
        };
        let source = built_in::source(name).or_else(|_| finder.find(name, Path::new("")))?;
        if let Some(file) = &self.copy {
            // The text has lost a byte-order mark, and any byte that is not UTF-8.
            let bytes = match source.file() {
                Some(original) => files::RULES.file_bytes(source.name(), original)?,
                None => source.text().into(),
            };
            return self.saving.apart_from(source.file()).save_and_tell(file, &bytes, console);
        }
        for line in source.text().lines() {
            let is_plain = !line.contains(|character| is_control(character) && character != '\t');
            writeln!(console.out, "{}", if is_plain { line.into() } else { printable(line) })?;
        }
        Ok(())
    }
}

fn list(finder: &Finder, console: &mut Console) -> Done {
    let styling = console.styling;
    for name in finder.names(Path::new("")) {
        let title = styling.paint(Styling::STRONG, printable(&name));
        match finder
            .find(&name, Path::new(""))
            .map_err(Error::from)
            .and_then(|source| Rules::compile(source, finder))
        {
            Ok(rules) => {
                let place = styling.paint(Styling::FAINT, printable(rules.source().name()));
                writeln!(console.out, "{title} ({}) {place}", rules.table().name())?;
                let about =
                    rules.set.doc.iter().filter_map(|doc| doc.lines().next()).map(str::to_owned);
                let settings = (!rules.set.settings.is_empty())
                    .then(|| format!("settings: {}", rules.set.settings.join(", ")));
                let warnings = rules.warnings().iter().map(|warning| format!("warning: {warning}"));
                for line in about
                    .chain(settings)
                    .chain(warnings)
                    .flat_map(|line| styling.wrap(&printable(&line), 4))
                {
                    writeln!(console.out, "    {line}")?;
                }
            }
            Err(error) => {
                console.worsen(Exit::Error);
                writeln!(console.out, "{title} cannot be used\n    {}", error.first())?;
            }
        }
    }
    Ok(())
}
