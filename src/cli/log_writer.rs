//! How a log that referee writes names its rules, so that it replays as it was made.

use std::collections::BTreeMap;
use std::path::Path;

use super::Failure;
use super::logs::is_standard_stream;
use super::system::console::Console;
use super::system::links::destination;
use super::system::save::{Saver, cannot_write, folder_of};
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::files::Finder;
use crate::log::NewLog;
use crate::model::PLAYERS;

/// Saves games as logs that replay as they were made.
pub struct LogWriter<'a> {
    pub rules: &'a Rules,
    pub saver: Saver,
}

impl LogWriter<'_> {
    /// The `rules` field for logs in a folder. Under `--set`, this saves a variant there for it to name.
    pub fn rules_field(&self, folder: &Path, console: &mut Console) -> Result<String, Failure> {
        let Self { rules, saver } = self;
        let mut settings: BTreeMap<_, _> = rules.settings().collect();
        if rules.set.player_counts.is_some() {
            // Each log says that itself.
            settings.remove(PLAYERS);
        }
        let real = std::fs::create_dir_all(folder)
            .and_then(|()| folder.canonicalize())
            .map_err(|cause| cannot_write(folder, &cause))?;
        let path = path_if_needed(rules, &real, !settings.is_empty())?;
        if settings.is_empty() {
            return Ok(path.unwrap_or_else(|| rules.name().to_owned()));
        }

        let parent = path.map_or_else(|| rules.name().to_owned(), |path| format!("\"{path}\""));
        let overrides: String =
            settings.iter().map(|(name, value)| format!("override {name} = {value}\n")).collect();
        let stem = variant_name(rules.name(), &settings);
        // Other logs may rely on a variant that is there, so not even `--force` replaces one.
        for name in [stem.clone()].into_iter().chain((2..).map(|count| format!("{stem}-v{count}")))
        {
            let text = format!(
                "/// The settings that the logs beside this file were made with.\ngame {name} extends {parent}\n\n{overrides}"
            );
            let file = format!("{name}.rules");
            let place = folder.join(&file);
            if place.symlink_metadata().is_err() {
                saver.save_and_tell(&place, &text, console)?;
            } else if !(place.is_file()
                && std::fs::read_to_string(&place).is_ok_and(|old| old == text))
            {
                continue;
            }
            return Ok(file);
        }
        unreachable!("the names never run out")
    }

    /// Gives the log's text.
    pub fn save(&self, log: NewLog, path: &Path, console: &mut Console) -> Result<String, Failure> {
        self.save_all(vec![log], path, console)
    }

    pub fn save_all(
        &self,
        logs: Vec<NewLog>,
        path: &Path,
        console: &mut Console,
    ) -> Result<String, Failure> {
        self.saver.check(path)?;
        let file = if path.is_symlink() { destination(path) } else { path.to_owned() };
        let rules = Some(self.rules_field(folder_of(&file), console)?);
        let texts = logs
            .into_iter()
            .map(|log| NewLog { rules: rules.clone(), ..log }.text(&self.rules.set));
        let text = Vec::from_iter(texts).join("\n");
        self.saver.save_and_tell(path, &text, console).map(|()| text)
    }
}

fn variant_name(game: &str, settings: &BTreeMap<&str, String>) -> String {
    let spelt: String = settings
        .iter()
        .map(|(name, value)| format!(" {name} {}", value.replace('-', " minus ")))
        .collect();
    let words =
        spelt.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.take(12).fold(game.to_owned(), |name, word| format!("{name}-{word}"))
}

/// The path to the rules from a folder, unless their name leads to the same rules from there.
fn path_if_needed(
    rules: &Rules,
    folder: &Path,
    as_parent: bool,
) -> Result<Option<String>, Diagnostic> {
    let finder = Finder::default();
    let found = if as_parent {
        finder.find_parent(rules.name(), folder, None)
    } else {
        finder.find(rules.name(), folder)
    };
    if let Some(file) = rules.source().file() {
        return Ok(
            (!found.is_ok_and(|found| found.file() == Some(file))).then(|| relative(file, folder))
        );
    }
    let found = found?;
    let texts = |rules: &Rules| {
        rules.chain.layers.iter().map(|layer| layer.source.text().to_owned()).collect::<Vec<_>>()
    };
    if Rules::compile(found.clone(), &finder).is_ok_and(|namesake| texts(&namesake) == texts(rules))
    {
        return Ok(None);
    }
    let message = format!(
        "a log in that folder would be judged by `{}`, and not by the built-in `{}`",
        found.name(),
        rules.name()
    );
    Err(Diagnostic::usage(
        message,
        format!("write to another folder, or use that file with `--rules {}`", found.name()),
    ))
}

/// With `/` on every system, and with a `/` in it unless it ends in `.rules`.
fn relative(file: &Path, folder: &Path) -> String {
    let path = pathdiff::diff_paths(file, folder).unwrap_or_else(|| file.to_owned());
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if crate::files::is_path(&path) { path } else { format!("./{path}") }
}

/// For an `--out` that gets a file for each game.
pub fn require_a_folder(out: &Path) -> Result<(), Diagnostic> {
    if is_standard_stream(out) {
        let message = "each game is a file, so they cannot go to standard output";
        return Err(Diagnostic::usage(message, "name a folder"));
    }
    Ok(())
}

/// How the file of one among `count` games begins, so that they all sort in order.
pub fn numbered_name(rules: &Rules, number: u64, count: u32) -> String {
    let digits = count.to_string().len().max(4);
    format!("{}-{number:0digits$}", rules.name())
}
