//! A player as it is typed: perhaps a name, and then a command line that no shell runs.

use std::ffi::OsString;

use crate::diagnostic::Diagnostic;
use crate::wording::quoted;

/// In `Ana Novak=./bot` there is a name before the `=`, and in `env LEVEL=3 ./bot` there is none.
/// Any name can stand in double quotes.
pub fn name_and_rest(text: &str) -> (Option<&str>, &str) {
    let in_quotes = text.strip_prefix('"').and_then(|rest| rest.split_once("\"="));
    let in_quotes = in_quotes.filter(|(name, _)| !name.trim().is_empty() && !name.contains('"'));
    match in_quotes.or_else(|| text.split_once('=').filter(|(name, _)| is_a_name(name.trim()))) {
        Some((name, rest)) => (Some(name.trim()), rest.trim()),
        None => (None, text.trim()),
    }
}

fn is_a_name(text: &str) -> bool {
    let Some(first) = text.split_whitespace().next() else { return false };
    let is_one_plain_word = text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    let is_an_option = |word: &str| word.starts_with('-') && word != "-";
    let may_be_a_command = || {
        text.contains(['/', '\\', '"'])
            || text.split(' ').any(is_an_option)
            || which::which(first).is_ok()
    };
    is_one_plain_word || !may_be_a_command()
}

/// Splits it as a shell would. On Windows, a backslash is part of a path and escapes nothing.
pub fn words(command: &str, keeps_backslashes: bool) -> Result<Vec<OsString>, Diagnostic> {
    // No argument can hold a NUL, so one can stand in for a backslash.
    let hidden = if keeps_backslashes { command.replace('\\', "\0") } else { command.to_owned() };
    let Some(words) = shlex::split(&hidden).filter(|words| !words.is_empty()) else {
        let message = format!("{} is no command", quoted(command));
        let help = "write a program and its arguments, and close each quote";
        return Err(Diagnostic::usage(message, help));
    };
    Ok(words.iter().map(|word| word.replace('\0', "\\").into()).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = super::words(r#""C:\My bots\ana.exe" \\server\share\"#, true).unwrap();
        assert_eq!(words, [r"C:\My bots\ana.exe", r"\\server\share\"]);
    }
}
