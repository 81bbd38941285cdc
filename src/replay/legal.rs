//! The legal moves of a turn, in a few words.

use crate::eval::{CardSet, Kind, Type, Vocabulary};
use crate::table::Move;
use crate::wording::listed;

/// Up to this many cards are named one by one, however else they could be put.
const FEW_CARDS: usize = 6;
/// A run of at least this many calls or positions is given by its ends.
const RUN: usize = 4;
/// The most calls, or runs of them, that are named.
const SHOWN_CALLS: usize = 16;

/// The moves are in the table's order, and drops are of one figure.
pub fn in_brief(legal: &[Move], vocabulary: &Vocabulary) -> String {
    let (mut cards, mut calls, mut positions) =
        (CardSet::EMPTY, Vec::new(), <[Vec<usize>; 4]>::default());
    for &legal in legal {
        match legal {
            Move::Play(card) => cards |= CardSet::only(card.0.into()),
            Move::Call(call) => calls.push(usize::from(call.0)),
            Move::Drop { position, rotation, .. } => {
                positions[rotation as usize].push(position as usize);
            }
        }
    }
    let mut parts = Vec::new();
    if !cards.is_empty() {
        parts.push(format!("could play: {}", of_cards(cards, vocabulary)));
    }
    if !calls.is_empty() {
        parts.push(format!("could call: {}", of_calls(&calls, vocabulary)));
    }
    if positions.iter().any(|own| !own.is_empty()) {
        parts.push(format!("could play: {}", of_drops(&positions)));
    }
    if parts.is_empty() { "no legal move".to_owned() } else { parts.join("; ") }
}

/// A list, or whole colours with their exceptions if that is shorter.
fn of_cards(legal: CardSet, vocabulary: &Vocabulary) -> String {
    let named = |cards: CardSet| vocabulary.show(cards.value(), Type::Set(Kind::Card));
    let any = |what: String, all: CardSet| {
        let mut text = format!("any {what}");
        if !(legal - all).is_empty() {
            text = format!("{}, or {text}", named(legal - all));
        }
        if !(all - legal).is_empty() {
            text = format!("{text} but {}", named(all - legal));
        }
        text
    };
    let (mut colours, mut of_those) = (Vec::new(), CardSet::EMPTY);
    for (colour, name) in vocabulary.colours.iter().enumerate() {
        let own = vocabulary.faces.filter(|card| vocabulary.colour_of(card) == Some(colour));
        if 2 * (own & legal).len() > own.len() {
            colours.push(name);
            of_those |= own;
        }
    }
    let mut ways = vec![named(legal)];
    if legal.len() > FEW_CARDS {
        if !colours.is_empty() {
            ways.push(any(listed(colours, "or"), of_those));
        }
        ways.push(any("card".to_owned(), vocabulary.faces));
    }
    ways.into_iter().min_by_key(String::len).unwrap_or_default()
}

fn of_calls(legal: &[usize], vocabulary: &Vocabulary) -> String {
    let calls = &vocabulary.calls;
    let forms = legal.chunk_by(|&a, &b| calls.form_of[a] == calls.form_of[b]);
    let mut parts: Vec<_> =
        forms.flat_map(|form| runs(form, |call| calls.texts[call].clone())).collect();
    if parts.len() > SHOWN_CALLS {
        parts.splice(SHOWN_CALLS.., ["and others".to_owned()]);
    }
    parts.join(", ")
}

/// Rotations that have the same positions go together.
fn of_drops(positions: &[Vec<usize>; 4]) -> String {
    let phrase = |(rotation, own): (usize, &Vec<usize>)| {
        let alike = (0..4).filter(|&other| positions[other] == *own);
        let is_first = !own.is_empty() && !positions[..rotation].contains(own);
        let places = runs(own, |position| position.to_string());
        is_first.then(|| format!("rotation {} at {}", listed(alike, "or"), listed(places, "or")))
    };
    Vec::from_iter(positions.iter().enumerate().filter_map(phrase)).join("; ")
}

fn runs(rising: &[usize], name: impl Fn(usize) -> String) -> Vec<String> {
    let in_words = |run: &[usize]| match *run {
        [first, .., last] if run.len() >= RUN => vec![format!("{} to {}", name(first), name(last))],
        _ => run.iter().map(|&one| name(one)).collect(),
    };
    rising.chunk_by(|a, b| a + 1 == *b).flat_map(in_words).collect()
}
