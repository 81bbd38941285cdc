//! The output for a game of tricks: how many violations it has, and the round and the player of each.

use super::{Flaw, Listed};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Source;
use crate::wording::{counted, quoted};

const FORM: &str = "a program prints a count, and then a round and a player for each violation";

pub fn text(listed: &[Listed]) -> String {
    let lines = listed.iter().map(|line| line.words.join(" ") + "\n");
    format!("{}\n{}", listed.len(), String::from_iter(lines))
}

/// Word by word, so spacing is free and letter case is not.
pub fn compare(listed: &[Listed], output: &Source) -> Result<(), Flaw> {
    let lines = read(output.text()).map_err(|message| {
        Flaw::Unreadable(Diagnostic::new(Code::BadInput, message).with_help(FORM))
    })?;
    let same = listed.iter().zip(&lines).take_while(|(own, line)| own.words == **line).count();
    let found = lines.get(same).map(|line| quoted(line.join(" ")));
    let message = match (listed.get(same), found) {
        (None, None) => return Ok(()),
        (Some(own), None) => format!("the output misses {own}"),
        (Some(own), Some(found)) => format!("violation {} is {own}, and not {found}", same + 1),
        (None, Some(found)) => {
            format!(
                "the game has {}, but the output goes on with {found}",
                counted(same, "violation")
            )
        }
    };
    Err(Flaw::Wrong { message, missed: listed.get(same).cloned() })
}

fn read(text: &str) -> Result<Vec<[&str; 2]>, String> {
    let mut words = text.split_whitespace();
    let first = words.next().ok_or("the output is empty")?;
    let count = first.parse().ok().filter(|count: &usize| count.to_string() == first);
    let count = count.ok_or_else(|| format!("expected a count, but found {}", quoted(first)))?;
    let words = Vec::from_iter(words);
    match words.as_chunks() {
        (lines, []) if lines.len() == count => Ok(lines.to_vec()),
        _ => Err(format!(
            "the output announces {}, and has {} after that",
            counted(count, "violation"),
            counted(words.len(), "word")
        )),
    }
}
