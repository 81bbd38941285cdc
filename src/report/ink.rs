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

/// The names that say how a colour looks.
const PLAIN: [(&str, Ink); 7] = [
    ("blue", Ink::Blue),
    ("red", Ink::Red),
    ("yellow", Ink::Yellow),
    ("green", Ink::Green),
    ("purple", Ink::Purple),
    ("cyan", Ink::Cyan),
    ("black", Ink::Black),
];
const SUITS: [(&str, Ink, char); 4] = [
    ("spade", Ink::Black, '♠'),
    ("heart", Ink::Red, '♥'),
    ("diamond", Ink::Red, '♦'),
    ("club", Ink::Black, '♣'),
];

fn is_called(colour: &str, name: &str) -> bool {
    name.eq_ignore_ascii_case(colour.trim_end_matches(['s', 'S']))
}

/// The sign of a colour that is one of the four suits.
pub fn pip(colour: &str) -> Option<char> {
    SUITS.iter().find(|(name, ..)| is_called(colour, name)).map(|&(.., pip)| pip)
}

/// The ink of each colour. Those with other names share out the inks that are left.
pub fn inks(colours: &[String]) -> Vec<Ink> {
    let known = |colour: &String| {
        let mut named = PLAIN.into_iter().chain(SUITS.map(|(name, ink, _)| (name, ink)));
        named.find(|(name, _)| is_called(colour, name)).map(|(_, ink)| ink)
    };
    let taken: Vec<_> = colours.iter().filter_map(known).collect();
    let mut spare = PLAIN.iter().map(|&(_, ink)| ink).filter(|ink| !taken.contains(ink)).cycle();
    let ink = |colour| known(colour).or_else(|| spare.next()).unwrap_or(Ink::Black);
    colours.iter().map(ink).collect()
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
