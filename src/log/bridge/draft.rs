//! A record in the making, in the names that the rule file of bridge has.

use crate::diagnostic::{Code, Diagnostic};
use crate::log::{CallsEnd, Content, Place, Places, Scoresheet, Words, WrittenValue};
use crate::source::{Source, Span};
use crate::wording::quoted;

/// Clockwise. A seat is a place in this list.
pub const SEATS: [&str; 4] = ["North", "East", "South", "West"];
pub const SUITS: &[u8; 4] = b"SHDC";
pub const RANKS: &[u8; 13] = b"23456789TJQKA";

/// How a contract is written if there is none.
const PASSED_OUT: [&str; 9] =
    ["Pass", "Pas", "P", "AP", "All Pass", "AllPass", "Passed", "Passed out", "Pass out"];
const RISKS: [(&[&str], &str); 3] =
    [(&[""], "undoubled"), (&["X", "D", "*"], "doubled"), (&["XX", "R", "**"], "redoubled")];

pub type Drafted<T = ()> = Result<T, Diagnostic>;

/// A bid or a contract: its level, and its strain as the rules write it.
#[derive(Clone, Copy)]
pub struct Bid(u8, &'static str);

impl Bid {
    /// The one that a text starts with, and the rest of the text.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let level = text.bytes().next().filter(|level| (b'1'..=b'7').contains(level))? - b'0';
        let strains = [("NT", "NT"), ("N", "NT"), ("S", "S"), ("H", "H"), ("D", "D"), ("C", "C")];
        strains
            .iter()
            .find_map(|(written, strain)| Some((Self(level, strain), after(&text[1..], written)?)))
    }

    /// The tricks that `=` stands for in a result. A level counts those above six.
    pub fn tricks_needed(self) -> usize {
        6 + usize::from(self.0)
    }

    pub fn text(self) -> String {
        [char::from(b'0' + self.0).encode_utf8(&mut [0]), self.1].concat()
    }
}

/// What follows a word at the start of a text, in any letter case.
pub fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(word))
        .map(|(_, rest)| rest)
}

/// Whether a word is one of some, in any letter case.
pub fn is_among(words: &[&str], word: &str) -> bool {
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

pub fn is_passed_out(contract: &str) -> bool {
    is_among(&PASSED_OUT, contract)
}

/// A number of tricks: one or two digits, with no sign.
pub fn count(word: &str) -> Option<usize> {
    word.parse().ok().filter(|&count| count < 100 && !word.starts_with('+'))
}

/// Files that have been joined keep their byte-order marks, and old ones end in Ctrl-Z.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}')
}

/// A seat by its name or its first letter.
pub fn seat(text: &str) -> Option<usize> {
    SEATS
        .iter()
        .position(|name| text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(&name[..1]))
}

pub fn suit(letter: u8) -> Option<u8> {
    Some(letter.to_ascii_uppercase()).filter(|letter| SUITS.contains(letter))
}

/// The rank that a text starts with, as it is written and as the rules write it.
pub fn rank(text: &str) -> Option<(&str, u8)> {
    match text.as_bytes() {
        [b'1', b'0', ..] => Some((&text[..2], b'T')),
        [letter, ..] if RANKS.contains(&letter.to_ascii_uppercase()) => {
            Some((&text[..1], letter.to_ascii_uppercase()))
        }
        _ => None,
    }
}

fn push_card(cards: &mut Words, card: [u8; 2]) {
    cards.push(str::from_utf8(&card).expect("suits and ranks are ASCII"));
}

/// Each `part` is a slice of the source, which says where a thing is written.
pub struct RecordDraft<'a> {
    source: &'a Source,
    pub text: &'a str,
    pub content: Content,
    pub sheet: Scoresheet,
    pub places: Option<Places>,
    states_a_bid: bool,
}

impl<'a> RecordDraft<'a> {
    pub fn new(source: &'a Source, places: Option<Places>) -> Self {
        let (calls, pieces) = (Words::with_capacity(32), Words::with_capacity(64));
        Self {
            source,
            text: source.text(),
            content: Content { calls, pieces, ..Content::default() },
            sheet: Scoresheet::default(),
            places,
            states_a_bid: false,
        }
    }

    #[inline]
    pub fn note(&mut self, place: Place, part: &str) {
        if let Some(places) = &mut self.places {
            places.set(place, Span::of(part, self.text));
        }
    }

    pub fn mistake(&self, part: &str, message: impl Into<String>, help: &str) -> Diagnostic {
        let site = self.source.site(Span::of(part, self.text));
        Diagnostic::new(Code::BadLog, message).at(site).with_help(help).naming_odd_character()
    }

    /// `how` says how such a thing is written.
    #[cold]
    pub fn is_no(&self, part: &str, thing: &str, how: &str) -> Diagnostic {
        self.mistake(part, format!("{} is no {thing}", quoted(part)), &format!("write {how}"))
    }

    pub fn has_warned(&self, message: &str) -> bool {
        self.sheet.warnings.iter().any(|warning| warning.message() == message)
    }

    /// A game gets each warning once.
    pub fn leave_out(&mut self, part: &str, message: &str) {
        if self.has_warned(message) {
            return;
        }
        let warning =
            Diagnostic::new(Code::LeftOut, message).at(self.source.site(Span::of(part, self.text)));
        self.sheet.warnings.push(warning.warning());
    }

    pub fn give(&mut self, name: &str, value: &str, part: &str) {
        let index = self.content.given.len();
        self.note(Place::GivenName(index), part);
        self.note(Place::GivenValue(index), part);
        self.content.given.push((name.to_owned(), WrittenValue::One(value.to_owned())));
    }

    /// Gives nothing if `doubling`, which is what follows the bid, cannot be read.
    pub fn state_contract(&mut self, bid: Bid, doubling: &str, part: &str) -> Option<()> {
        let (_, risk) = RISKS.into_iter().find(|(written, _)| is_among(written, doubling))?;
        self.give("stated_contract", &bid.text(), part);
        self.give("stated_risk", risk, part);
        self.states_a_bid = true;
        Some(())
    }

    pub fn state_no_contract(&mut self, part: &str) {
        self.give("stated_contract", "pass", part);
        // It needs no auction to say what the calls were.
        if self.content.calls.is_empty() && self.call("pass", part).is_ok() {
            self.sheet.calls_end = CallsEnd::Repeated;
        }
    }

    /// Whether it has calls, and they are all passes.
    pub fn is_passed_out(&self) -> bool {
        !self.content.calls.is_empty() && self.content.calls.iter().all(|call| call == "pass")
    }

    /// The declarer's tricks, once the calls and the contract have been read.
    pub fn state_result(&mut self, tricks: usize, part: &str) {
        self.give("result", &tricks.to_string(), part);
        self.note(Place::ListEnd, part);
        // Programs write 0 for a game that has no result.
        if tricks == 0 {
            return;
        }
        if !self.states_a_bid && self.is_passed_out() {
            self.leave_out(part, "nobody bids in this game, so its result is not checked");
        } else {
            self.sheet.states_outcome = true;
        }
    }

    /// `missing` is how the format would have stated it.
    pub fn assume_no_vulnerability(&mut self, missing: &str, is_scored: bool, part: &str) {
        if is_scored {
            let message = format!(
                "this game has no {missing}, so it is scored as if neither side were vulnerable"
            );
            self.leave_out(part, &message);
        }
        self.give("vulnerable", "neither", part);
    }

    /// What is wrong at the start of a game is most likely its deal.
    pub fn begin_deal(&mut self, part: &str) {
        [Place::Hands, Place::CallsStart, Place::ListStart]
            .into_iter()
            .for_each(|place| self.note(place, part));
    }

    pub fn begin_hand(&mut self, seat: usize, part: &str) {
        self.note(Place::HandOwner(self.content.hands.len()), part);
        self.content.hands.push((SEATS[seat].to_owned(), Words::with_capacity(RANKS.len())));
    }

    /// Adds a card to the last hand.
    #[inline]
    pub fn deal(&mut self, card: [u8; 2], part: &str) {
        let hand = self.content.hands.len() - 1;
        self.note(Place::HandCard(hand, self.content.hands[hand].1.len()), part);
        push_card(&mut self.content.hands[hand].1, card);
    }

    /// The rules take all hands or none, so with one hidden the others cannot be used.
    pub fn end_deal(&mut self, part: &str) {
        if (1..SEATS.len()).contains(&self.content.hands.len()) {
            self.content.hands.clear();
            self.leave_out(part, "not all hands are given, so the game is checked without any");
        }
    }

    /// How many tricks the deal has.
    pub fn tricks(&self) -> usize {
        self.content.hands.first().map_or(RANKS.len(), |(_, cards)| cards.len())
    }

    pub fn call(&mut self, call: &str, part: &str) -> Drafted {
        if self.sheet.calls_end != CallsEnd::AsWritten {
            return Err(self.mistake(
                part,
                "this call comes after the end of the auction",
                "remove it, or the `AP`, `*` or `-` before it",
            ));
        }
        self.note(Place::Call(self.content.calls.len()), part);
        self.note(Place::ListEnd, part);
        self.content.calls.push(call);
        Ok(())
    }

    #[inline]
    pub fn play(&mut self, part: &str) -> Drafted {
        let card = card(part)
            .ok_or_else(|| self.is_no(part, "card", "a suit and a rank, such as `SA` or `HT`"))?;
        self.note(Place::Move(self.content.pieces.len()), part);
        self.note(Place::ListEnd, part);
        push_card(&mut self.content.pieces, card);
        Ok(())
    }

    /// Cuts the cards into rounds.
    pub fn end_play(&mut self) {
        let cards = self.content.pieces.len() as u32;
        let starts = (0..cards).step_by(SEATS.len());
        self.content.round_ends =
            starts.map(|start| cards.min(start + SEATS.len() as u32)).collect();
    }
}

/// The suit and the rank of a card such as `SA` or `h10`.
#[inline]
pub fn card(text: &str) -> Option<[u8; 2]> {
    let suit = suit(text.bytes().next()?)?;
    let (written, rank) = rank(&text[1..])?;
    if 1 + written.len() == text.len() { Some([suit, rank]) } else { None }
}
