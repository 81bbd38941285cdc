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

/// The first word of an unfinished output that is not the right output's.
pub fn wrong_start(listed: &[Listed], output: &str) -> Option<String> {
    let answer = text(listed);
    let right = Vec::from_iter(answer.split_whitespace());
    let words = Vec::from_iter(output.split_whitespace());
    let is_cut_short =
        |place: usize| place + 1 == words.len() && !output.ends_with(char::is_whitespace);
    let fits = |place: usize| match right.get(place) {
        Some(right) if is_cut_short(place) => right.starts_with(words[place]),
        Some(right) => *right == words[place],
        None => false,
    };
    let place = (0..words.len()).find(|&place| !fits(place))?;
    let found = quoted(words[place]);
    let violations = counted(listed.len(), "violation");
    if place == 0 {
        return Some(format!("the game has {violations}, and not {found}"));
    }
    let line = (place - 1) / 2;
    Some(match listed.get(line) {
        Some(own) => format!("violation {} is {own}, with no {found} there", line + 1),
        None => format!("the game has {violations}, but the output goes on with {found}"),
    })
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
