//! Names the right command, after one that sounds alike has ended in an error.

use std::path::{Path, PathBuf};

use crate::files::{Walk, built_in};
use crate::source::has_extension;
use crate::wording::printable;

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
        has_extension(path, extension)
    }
}

/// The line to add below the error of this process's command, if its first argument suits another.
pub fn tip() -> Option<String> {
    let mut words = std::env::args_os().skip(1).map_while(|word| word.into_string().ok());
    let command = words.next()?;
    // In `referee logs`, the command is what is missing.
    let argument = words.next().unwrap_or_else(|| command.clone());
    let is_file = Path::new(&argument).is_file();

    let (job, right_command) = match (command.as_str(), Material::of(&argument)?) {
        ("play", Material::Rules) => ("play a game yourself", "try {}"),
        ("diff", Material::Rules) => ("compare rule sets", "compare {}"),
        ("compare", Material::Logs) => {
            ("see which logs a variant changes", "diff {} --rules VARIANT")
        }
        // These have read the file, and their error says what it looks like.
        ("check" | "explain" | "test" | "validate" | "judge" | "play", _) if is_file => {
            return None;
        }
        ("check" | "validate" | "judge" | "checker", Material::Rules) => {
            ("check rule files", "test {}")
        }
        // Logs may well lie in a folder that these were rightly given.
        ("check" | "diff" | "import" | "fmt", _) => return None,
        ("test", _) if is_or_holds(Path::new(&argument), "rules") => return None,
        (_, Material::Logs) => ("check logs against their rules", "check {}"),
        (_, Material::Rules) => return None,
    };
    let right_command = right_command.replace("{}", &shlex::try_quote(&argument).ok()?);
    Some(format!("tip: to {job}, run `referee {}`", printable(&right_command)))
}
