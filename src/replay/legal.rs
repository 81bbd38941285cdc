//! The legal moves of a turn, in a few words.

use crate::blocks::bits;
use crate::eval::Vocabulary;
use crate::table::Move;
use crate::wording::listed;

/// Up to this many cards are named one by one, however else they could be put.
const FEW_CARDS: u32 = 6;
/// A run of at least this many calls or positions is given by its ends.
const RUN: usize = 4;
/// The most calls, or runs of them, that are named.
const SHOWN_CALLS: usize = 16;

/// The moves are of one kind and in the table's order, and drops are of one figure.
pub fn in_brief(legal: &[Move], vocabulary: &Vocabulary) -> String {
    let (mut cards, mut calls, mut positions) = (0, Vec::new(), <[Vec<usize>; 4]>::default());
    for &legal in legal {
        match legal {
            Move::Play(card) => cards |= 1 << card.0,
            Move::Call(call) => calls.push(usize::from(call.0)),
            Move::Drop { position, rotation, .. } => {
                positions[rotation as usize].push(position as usize);
            }
        }
    }
    match legal.first() {
        None => "no legal move".to_owned(),
        Some(Move::Play(_)) => format!("could play: {}", of_cards(cards, vocabulary)),
        Some(Move::Call(_)) => format!("could call: {}", of_calls(&calls, vocabulary)),
        Some(Move::Drop { .. }) => format!("could play: {}", of_drops(&positions)),
    }
}

/// A list, or whole colours with their exceptions if that is shorter.
fn of_cards(legal: u64, vocabulary: &Vocabulary) -> String {
    let named =
        |cards: u64| Vec::from_iter(bits(cards).map(|card| vocabulary.card_name(card))).join(", ");
    let any = |what: String, all: u64| {
        let others = Some(legal & !all).filter(|&some| some != 0).map(|some| named(some) + ", or ");
        let missing = Some(all & !legal)
            .filter(|&some| some != 0)
            .map(|some| format!(" but {}", named(some)));
        format!("{}any {what}{}", others.unwrap_or_default(), missing.unwrap_or_default())
    };
    let (mut colours, mut of_those) = (Vec::new(), 0);
    for (colour, name) in vocabulary.colours.iter().enumerate() {
        let own = bits(vocabulary.faces).filter(|&card| vocabulary.colour_of(card) == Some(colour));
        let own: u64 = own.map(|card| 1 << card).sum();
        if 2 * (own & legal).count_ones() > own.count_ones() {
            colours.push(name);
            of_those |= own;
        }
    }
    let by_colour = (of_those != 0).then(|| any(listed(colours, "or"), of_those));
    let grouped = by_colour.into_iter().chain([any("card".to_owned(), vocabulary.faces)]);
    let all = [named(legal)].into_iter().chain(grouped.filter(|_| legal.count_ones() > FEW_CARDS));
    all.min_by_key(String::len).unwrap_or_default()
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
