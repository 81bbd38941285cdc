//! Small pieces of English, and users' text made safe to show.

use std::borrow::Cow;
use std::fmt::Display;

/// Whether a terminal would act on a character instead of showing it.
pub fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
                | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// Whether a character cannot be seen for what it is, or stands for a byte that was no text.
pub fn is_odd(character: char) -> bool {
    let is_blank = character.is_whitespace() || is_control(character);
    is_blank && !matches!(character, ' ' | '\t' | '\n' | '\r')
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{fffd}')
}

/// Text with its control characters written as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let mut safe = String::new();
    for character in text.chars() {
        if is_control(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe.into()
}

/// At most so many characters of a text, and then `…` if it has more.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]).into(),
        None => text.into(),
    }
}

/// A user's word in backticks, cut short if it is absurdly long.
pub fn quoted(word: impl AsRef<str>) -> String {
    format!("`{}`", shortened(word.as_ref(), 60))
}

/// "1 log", "2 logs".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "1.50 MiB".
pub fn in_bytes(count: u64) -> String {
    let power = (count.max(1).ilog2() / 10).min(3);
    let unit = ["B", "KiB", "MiB", "GiB"][power as usize];
    format!("{:.2} {unit}", count as f64 / f64::from(1 << (10 * power)))
}

/// "a, b or c", with `conjunction` before the last.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [] => "nothing".to_owned(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// Whether two names are the same but for letter case and stray spaces.
pub fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        a.to_lowercase() == b.to_lowercase()
    }
}

/// The known name that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = name.chars().count();
    if length > 100 {
        return None;
    }
    let name = name.to_lowercase();
    let tolerance = (length / 3).max(1);
    known
        .into_iter()
        .filter(|known| known.chars().count().abs_diff(length) <= tolerance)
        .map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known))
        .filter(|&(distance, _)| distance <= tolerance && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, known)| known)
}

/// A way out of a mistake.
#[derive(Clone, Debug)]
pub struct Help {
    pub text: String,
    pub correction: Option<Correction>,
}

/// A slip and what was meant by it, for an editor to put in its place.
#[derive(Clone, Debug)]
pub struct Correction {
    pub written: String,
    pub meant: String,
}

impl Help {
    pub fn did_you_mean(written: &str, meant: &str) -> Self {
        Self {
            text: format!("did you mean {}?", quoted(meant)),
            correction: Some(Correction { written: written.to_owned(), meant: meant.to_owned() }),
        }
    }
}

impl<T: Into<String>> From<T> for Help {
    fn from(text: T) -> Self {
        Self { text: text.into(), correction: None }
    }
}

/// Help for an unknown name: the nearest known one, or else what there is to choose from.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Help {
    const SHOWN: usize = 16;
    let known: Vec<&str> = known.into_iter().collect();
    if let Some(near) = nearest(name, known.iter().copied()) {
        return Help::did_you_mean(name, near);
    }
    let more = known.len().checked_sub(SHOWN + 1).map(|more| format!("one of {} more", more + 1));
    match known.len() {
        0 => "there is none to choose from".into(),
        _ => {
            format!("use {}", listed(known.iter().take(SHOWN).map(quoted).chain(more), "or")).into()
        }
    }
}

/// For a text whose line breaks are to stay.
pub fn printable_lines(text: &str) -> String {
    let line = |line: &str| printable(&line.replace('\t', "    ")).into_owned();
    Vec::from_iter(text.lines().map(line)).join("\n")
}

/// "Ana and Ben", or "nobody".
pub fn names_or_nobody(names: &[impl std::fmt::Display]) -> String {
    if names.is_empty() { "nobody".to_owned() } else { listed(names, "and") }
}
