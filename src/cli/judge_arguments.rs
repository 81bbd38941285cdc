//! What `validate`, `checker` and `grade` share: the words that a judge passes, and the default rules.

use std::ffi::OsStr;

use super::options::RuleOptions;
use super::system::console::Console;
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::wording::{nearest, printable, quoted};

/// What testlib takes for a fault of the jury's. It takes the usual 2 for one of the contestant's.
pub const TESTLIB_FAULT: u8 = 3;

/// Testlib's names for the part of the tests that an input is in. Here `--rules` says what holds for it.
#[derive(clap::Args)]
pub struct TestlibGroup {
    #[arg(long, hide = true, allow_hyphen_values = true)]
    testset: Option<String>,

    #[arg(long, hide = true, allow_hyphen_values = true)]
    group: Option<String>,
}

pub fn unexpected(word: &OsStr) -> Diagnostic {
    let message = format!("unexpected argument {}", quoted(word.to_string_lossy()));
    Diagnostic::usage(message, "`--help` lists the arguments")
}

/// A judge may pass any words. One that was meant for referee would be lost among them.
pub fn refuse_own_options(words: &[&OsStr]) -> Result<(), Diagnostic> {
    const OWN: [&str; 3] = ["rules", "set", "as"];
    for word in words {
        let text = word.to_string_lossy();
        let Some(option) = text.strip_prefix("--") else { continue };
        let name = option.split('=').next().unwrap_or(option);
        if OWN.contains(&name) {
            let help = "write it before the words that the judge passes";
            return Err(unexpected(word).with_help(help));
        }
        if let Some(meant) = nearest(name, OWN) {
            return Err(unexpected(word).with_help(format!("did you mean `--{meant}`?")));
        }
    }
    Ok(())
}

pub fn remark_on_unused(words: &[&OsStr], console: &mut Console) {
    if !words.is_empty() {
        let words = words.join(OsStr::new(" "));
        let words = quoted(printable(&words.to_string_lossy()));
        console.remark(format!("{words} changes nothing: only the rules decide"));
    }
}

/// What to add to a failure under rules that nobody chose.
pub fn assumption(options: &RuleOptions, rules: &Rules) -> Option<String> {
    match options.rules {
        Some(_) => None,
        None => Some(format!(
            "the rules of {} were assumed; choose others with `--rules`",
            printable(rules.name())
        )),
    }
}
