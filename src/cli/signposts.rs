//! Names the right command, after one that sounds alike has ended in an error.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ContextValue};

use crate::files::{Walk, built_in};
use crate::source::has_extension;
use crate::wording::printable;

/// What people guess at, and the word that referee has for it.
const GUESSES: [(&str, &str); 4] = [
    ("--games", "--count"),
    ("--deals", "--count"),
    ("--json", "--format json"),
    ("balance", "simulate"),
];

/// What a command was given.
#[derive(Clone, Copy)]
enum Material {
    Logs,
    Rules,
}

impl Material {
    fn of(argument: &str) -> Option<Self> {
        let path = Path::new(argument);
        if built_in::names().any(|name| name == argument) {
            // A folder that is named after its game may be meant either way.
            if path.exists() { None } else { Some(Self::Rules) }
        } else if is_or_holds(path, "ron") {
            Some(Self::Logs)
        } else if is_or_holds(path, "rules") {
            Some(Self::Rules)
        } else {
            None
        }
    }
}

fn is_or_holds(path: &Path, extension: &'static str) -> bool {
    if path.is_dir() {
        Walk::new(extension).files(&[PathBuf::from(path)]).iter().any(Result::is_ok)
    } else {
        path.is_file() && has_extension(path, extension)
    }
}

/// The line to add below a mistake in the arguments.
pub fn tip_for(mistake: &clap::Error, words: &[OsString]) -> Option<String> {
    let unknown =
        mistake.get(ContextKind::InvalidSubcommand).or(mistake.get(ContextKind::InvalidArg));
    if let Some(ContextValue::String(unknown)) = unknown
        && let Some((_, word)) = GUESSES.iter().find(|(guess, _)| guess == unknown)
    {
        return Some(format!("tip: referee calls that `{word}`"));
    }
    tip(words)
}

/// The line to add below the error of a command, if its arguments suit another.
pub fn tip(words: &[OsString]) -> Option<String> {
    let words = words.iter().skip(1).map_while(|word| word.to_str().map(str::to_owned));
    let words = Vec::from_iter(words.take_while(|word| !word.starts_with('-')));
    let (command, arguments) = match &words[..] {
        [] => return None,
        // In `referee logs`, the command is what is missing.
        [_] => ("", &words[..]),
        [command, arguments @ ..] => (command.as_str(), arguments),
    };
    let path = Path::new(&arguments[0]);
    let first = shlex::try_quote(&arguments[0]).ok()?;
    let all = shlex::try_join(arguments.iter().map(String::as_str)).ok()?;

    let (job, right_command) = match (command, Material::of(&arguments[0])?) {
        ("play", Material::Rules) => ("play a game yourself", format!("try {first}")),
        ("diff", Material::Rules) => ("compare rule sets", format!("compare {all}")),
        ("compare", Material::Logs) => {
            ("see which logs a variant changes", format!("diff {first} --rules VARIANT"))
        }
        // These have read the file, and their error says what it looks like.
        ("check" | "explain" | "test" | "validate" | "judge" | "play", _) if path.is_file() => {
            return None;
        }
        ("check" | "validate" | "judge" | "checker", Material::Rules) => {
            ("check rule files", format!("test {first}"))
        }
        // Logs may well lie in a folder that these were rightly given.
        ("check" | "diff" | "import" | "fmt", _) => return None,
        ("test", _) if is_or_holds(path, "rules") => return None,
        (_, Material::Logs) => ("check logs against their rules", format!("check {all}")),
        (_, Material::Rules) => return None,
    };
    Some(format!("tip: to {job}, run `referee {}`", printable(&right_command)))
}
