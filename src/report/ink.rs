//! What a game's colours look like.

use anstyle::{AnsiColor, Style};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    Black,
    Blue,
    Red,
    Yellow,
    Green,
    Purple,
    Cyan,
}

/// The names that say how a colour looks. A suit has its symbol too.
const KNOWN: [(&str, Ink, Option<char>); 11] = [
    ("blue", Ink::Blue, None),
    ("red", Ink::Red, None),
    ("yellow", Ink::Yellow, None),
    ("green", Ink::Green, None),
    ("purple", Ink::Purple, None),
    ("cyan", Ink::Cyan, None),
    ("black", Ink::Black, None),
    ("spade", Ink::Black, Some('♠')),
    ("heart", Ink::Red, Some('♥')),
    ("diamond", Ink::Red, Some('♦')),
    ("club", Ink::Black, Some('♣')),
];

/// The ink and the symbol of each colour. Those with other names share out the inks that are left.
pub fn looks(colours: &[String]) -> Vec<(Ink, Option<char>)> {
    let known = |colour: &String| {
        let is_named = |name: &str| name.eq_ignore_ascii_case(colour.trim_end_matches(['s', 'S']));
        KNOWN.iter().find(|(name, ..)| is_named(name)).map(|&(_, ink, symbol)| (ink, symbol))
    };
    let taken: Vec<_> = colours.iter().filter_map(known).map(|(ink, _)| ink).collect();
    let plain = KNOWN.iter().filter(|(.., symbol)| symbol.is_none()).map(|&(_, ink, _)| ink);
    let mut spare = plain.filter(|ink| !taken.contains(ink)).cycle();
    let look = |colour| known(colour).unwrap_or_else(|| (spare.next().unwrap_or(Ink::Black), None));
    colours.iter().map(look).collect()
}

impl Ink {
    /// Black is the terminal's own colour, which shows on any background.
    pub fn style(self) -> Style {
        let colour = match self {
            Self::Black => return Style::new(),
            Self::Blue => AnsiColor::Blue,
            Self::Red => AnsiColor::Red,
            Self::Yellow => AnsiColor::Yellow,
            Self::Green => AnsiColor::Green,
            Self::Purple => AnsiColor::Magenta,
            Self::Cyan => AnsiColor::Cyan,
        };
        colour.on_default()
    }
}
