//! Where each part of a record stands in its text.

use hashbrown::HashMap;

use super::Content;
use super::plain::Plain;
use super::scan::{self, ScannedItem, entries};
use super::words::{split_calls, split_round};
use crate::source::Span;

/// A part of a record. Everything is counted from 0, in the order written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Whole,
    Rules,
    Move(usize),
    Call(usize),
    /// The opening bracket of the calls.
    CallsStart,
    Round(usize),
    /// The brackets around the moves or the rounds.
    ListStart,
    ListEnd,
    Given,
    GivenName(usize),
    GivenValue(usize),
    /// An entry inside a given value that is a map.
    GivenFor(usize, usize),
    Hands,
    HandOwner(usize),
    HandCard(usize, usize),
    Piles,
    PileName(usize),
    PileCard(usize, usize),
    Stack,
    StackRow(usize),
    Expected(usize),
    Winners,
    Winner(usize),
    Scores,
    Score(usize),
    OnlyScore,
    Lines,
}

#[derive(Debug, Default)]
pub struct Places {
    /// The kinds that a log may have millions of.
    lists: [Vec<Span>; 5],
    others: HashMap<Place, Span>,
}

impl Place {
    fn in_list(self) -> Option<(usize, usize)> {
        match self {
            Self::Move(index) => Some((0, index)),
            Self::Round(index) => Some((1, index)),
            Self::Expected(index) => Some((2, index)),
            Self::Call(index) => Some((4, index)),
            Self::Winner(index) => Some((3, index)),
            _ => None,
        }
    }
}

impl Places {
    pub fn set(&mut self, place: Place, span: Span) {
        match place.in_list() {
            Some((list, index)) => self.lists[list].resize(index + 1, span),
            None => drop(self.others.insert(place, span)),
        }
    }

    /// A part that is not written anywhere stands for the record as a whole.
    pub fn get(&self, place: Place) -> Span {
        let own = match place.in_list() {
            Some((list, index)) => self.lists[list].get(index),
            None => self.others.get(&place),
        };
        own.or_else(|| self.others.get(&Place::Whole)).copied().unwrap_or_default()
    }

    /// Finds the places of a log that ron has read as `content`.
    pub fn scan(plain: &Plain, content: &Content) -> Self {
        let text = &*plain.text;
        let mut scanner = Scanner { plain, places: Self::default() };
        scanner.note(Place::Whole, scan::body(text).next().unwrap_or(text));
        // In JSON, a field that is `null` has been read as left out.
        for field in fields(text).filter(|field| field.value != "null") {
            let key = field.key.unwrap_or(field.value);
            match field.name() {
                "rules" => scanner.note(Place::Rules, field.value),
                "rounds" => scanner.rounds(field.value, &content.round_ends),
                "moves" => scanner.moves(field.value),
                "deals" => scanner.brackets(field.value),
                "given" => scanner.given(key, field.value),
                "calls" => scanner.calls(field.value),
                "hands" => scanner.cards_by_name(
                    (Place::Hands, key),
                    field.value,
                    Place::HandOwner,
                    Place::HandCard,
                ),
                "piles" => scanner.cards_by_name(
                    (Place::Piles, key),
                    field.value,
                    Place::PileName,
                    Place::PileCard,
                ),
                "stack" => {
                    scanner.note(Place::Stack, key);
                    cards(field.value)
                        .enumerate()
                        .for_each(|(row, text)| scanner.note(Place::StackRow(row), text));
                }
                "expect" => entries(field.value).for_each(|entry| scanner.expectation(entry)),
                _ => {}
            }
        }
        scanner.places
    }
}

/// The fields of a log, inside whatever wraps it.
pub fn fields(mut text: &str) -> impl Iterator<Item = ScannedItem<'_>> {
    for _ in 0..crate::limits::NESTING {
        text = match scan::wrapped(text) {
            Some(inner) => inner,
            None => break,
        };
    }
    entries(text)
}

struct Scanner<'a> {
    plain: &'a Plain<'a>,
    places: Places,
}

impl Scanner<'_> {
    fn note(&mut self, place: Place, part: &str) {
        self.places.set(place, self.plain.span(Span::of(part, &self.plain.text)));
    }

    fn note_entry(&mut self, place: Place, entry: ScannedItem) {
        let span = |part| self.plain.span(Span::of(part, &self.plain.text));
        self.places.set(place, span(entry.key.unwrap_or(entry.value)).to(span(entry.value)));
    }

    fn brackets(&mut self, list: &str) {
        self.note(
            Place::ListStart,
            scan::tokens(list).find(|token| scan::opens(token)).unwrap_or(list),
        );
        self.note(Place::ListEnd, &list[list.floor_char_boundary(list.len() - 1)..]);
    }

    fn moves(&mut self, list: &str) {
        self.brackets(list);
        for (index, entry) in entries(list).enumerate() {
            self.note(Place::Move(index), entry.value);
        }
    }

    fn rounds(&mut self, list: &str, round_ends: &[u32]) {
        self.brackets(list);
        let mut start = 0;
        for (index, (round, &end)) in entries(list).zip(round_ends).enumerate() {
            self.note(Place::Round(index), round.value);
            for (number, card) in
                (start..end as usize).zip(cards(round.value).chain(std::iter::repeat(round.value)))
            {
                self.note(Place::Move(number), card);
            }
            start = end as usize;
        }
    }

    fn given(&mut self, key: &str, map: &str) {
        self.note(Place::Given, key);
        for (index, entry) in entries(map).enumerate() {
            self.note(Place::GivenName(index), entry.key.unwrap_or(entry.value));
            self.note(Place::GivenValue(index), entry.value);
            for (inner, entry) in entries(entry.value).enumerate() {
                self.note_entry(Place::GivenFor(index, inner), entry);
            }
        }
    }

    fn calls(&mut self, list: &str) {
        self.note(Place::CallsStart, scan::tokens(list).next().unwrap_or(list));
        let in_string = inside_string(list).into_iter().flat_map(split_calls);
        for (index, call) in in_string.chain(entries(list).map(|call| call.value)).enumerate() {
            self.note(Place::Call(index), call);
        }
    }

    fn cards_by_name(
        &mut self,
        (whole, key): (Place, &str),
        map: &str,
        owner: fn(usize) -> Place,
        card: fn(usize, usize) -> Place,
    ) {
        self.note(whole, key);
        for (index, entry) in entries(map).enumerate() {
            self.note(owner(index), entry.key.unwrap_or(entry.value));
            for (inner, text) in cards(entry.value).enumerate() {
                self.note(card(index, inner), text);
            }
        }
    }

    fn expectation(&mut self, field: ScannedItem) {
        let (whole, each): (_, fn(usize) -> Place) = match field.name() {
            "violations" => (None, Place::Expected),
            "winners" => (Some(Place::Winners), Place::Winner),
            "scores" => (Some(Place::Scores), Place::Score),
            "score" => return self.note_entry(Place::OnlyScore, field),
            _ => return self.note_entry(Place::Lines, field),
        };
        if let Some((whole, key)) = whole.zip(field.key) {
            self.note(whole, key);
        }
        for (index, entry) in entries(field.value).enumerate() {
            self.note_entry(each(index), entry);
        }
    }
}

/// The cards of a list, or of one string.
fn cards(value: &str) -> impl Iterator<Item = &str> {
    let in_string = inside_string(value).into_iter().flat_map(split_round);
    in_string.chain(entries(value).map(|card| card.value))
}

/// A string with escapes gives nothing, as they shift its text.
fn inside_string(value: &str) -> Option<&str> {
    let inside =
        value.trim_start_matches('r').trim_matches('#').strip_prefix('"')?.strip_suffix('"');
    inside.filter(|inside| !inside.contains('\\'))
}
