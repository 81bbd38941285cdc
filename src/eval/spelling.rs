//! The other ways in which people write a card: `2C`, `S10` and `♠A`.

use hashbrown::HashMap;

use super::vocabulary::Vocabulary;
use crate::wording::{listed, quoted, same_name};

/// The signs for the colours of a deck that has just these codes.
const SIGNS: [(&str, [&str; 2]); 4] =
    [("S", ["♠", "♤"]), ("H", ["♥", "♡"]), ("D", ["♦", "♢"]), ("C", ["♣", "♧"])];
/// Phones put this after a sign, to have it drawn in colour.
const EMOJI_STYLE: char = '\u{fe0f}';

/// Each card by every way to write it, in lower case.
pub struct Spellings(HashMap<String, usize>);

impl Spellings {
    /// It is empty if any of them would fit two cards, since a log that used one could then be
    /// misread at another.
    pub fn of(vocabulary: &Vocabulary) -> Self {
        let mut cards = HashMap::new();
        for card in vocabulary.faces.places() {
            for spelling in spellings(vocabulary, card) {
                if cards.insert(spelling.to_lowercase(), card).is_some_and(|other| other != card) {
                    return Self(HashMap::new());
                }
            }
        }
        Self(cards)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.0.get(&name.trim().replace(EMOJI_STYLE, "").to_lowercase()).copied()
    }
}

fn spellings(vocabulary: &Vocabulary, card: usize) -> Vec<String> {
    let mut all = vec![vocabulary.card_name(card).to_owned()];
    let Some((colour, number)) = colour_and_number(vocabulary, card) else { return all };
    let codes = &vocabulary.colour_codes;
    let mut colours = vec![codes[colour].as_str()];
    if let Some(signs) = signs_for(&codes[colour])
        && codes.len() == SIGNS.len()
        && codes.iter().all(|code| signs_for(code).is_some())
    {
        colours.extend(signs);
    }
    let numbers: &[&str] = if number == "T" { &["T", "10"] } else { &[number] };
    for colour in colours {
        for number in numbers {
            all.extend([format!("{colour}{number}"), format!("{number}{colour}")]);
        }
    }
    all
}

fn signs_for(code: &str) -> Option<[&'static str; 2]> {
    SIGNS.into_iter().find(|(own, _)| *own == code).map(|(_, signs)| signs)
}

/// A card's colour, and how its name writes its number.
fn colour_and_number(vocabulary: &Vocabulary, card: usize) -> Option<(usize, &str)> {
    let colour = vocabulary.colour_of(card)?;
    Some((colour, vocabulary.card_name(card).strip_prefix(&vocabulary.colour_codes[colour])?))
}

/// Help for a card that has one of the deck's numbers and a colour that it does not know. The
/// nearest name would be a card of just any colour.
pub fn help_with_colour(vocabulary: &Vocabulary, name: &str) -> Option<String> {
    let name = name.trim().to_uppercase();
    let codes = &vocabulary.colour_codes;
    let is_unknown_colour = |rest: &str| {
        !rest.is_empty()
            && !rest.contains(|letter: char| letter.is_ascii_digit())
            && !codes.iter().any(|code| same_name(code, rest))
    };
    let mut numbers =
        vocabulary.faces.places().filter_map(|card| colour_and_number(vocabulary, card));
    let has_unknown_colour = numbers.any(|(_, number)| {
        let rests = [name.strip_suffix(number), name.strip_prefix(number)];
        !number.is_empty() && rests.into_iter().flatten().any(is_unknown_colour)
    });
    if !has_unknown_colour {
        return None;
    }
    let colours = vocabulary.colours.iter().zip(codes);
    let colours = colours.map(|(colour, code)| format!("{} for {colour}", quoted(code)));
    Some(format!("a card starts with its colour: {}", listed(colours, "or")))
}
