//! Reads one game's pairs.

use super::{Game, Pair, pairs};
use crate::log::Place;
use crate::log::bridge::draft::{self, Bid, Draft, RANKS, Read, SEATS, SUITS, after};

/// The seat that comes first in a deal, and that is dealer `1`.
const SOUTH: usize = 2;
/// The longer ways to write a call come before those that they start with.
const CALLS: [(&str, &str); 8] = [
    ("pass", "pass"),
    ("p", "pass"),
    ("rdbl", "XX"),
    ("r", "XX"),
    ("xx", "XX"),
    ("dbl", "X"),
    ("d", "X"),
    ("x", "X"),
];

impl Game {
    pub fn read(&self, draft: &mut Draft) -> Read {
        let text = self.extent.text(draft.text);
        let (mut deal, mut sides, mut claim, mut first) = (None, None, None, None);
        for Pair { written, key, value } in pairs(text) {
            first.get_or_insert(written);
            let Some(value) = value else {
                return Err(draft.mistake(
                    written,
                    "expected a key of two letters and its value here",
                    "LIN is a row of pairs such as `pc|SA|`; the file may be truncated",
                ));
            };
            match &key {
                b"md" => deal = Some(value),
                b"sv" => sides = Some(value),
                b"mb" => read_calls(value, draft)?,
                b"pc" if !value.is_empty() => draft.play(value)?,
                b"mc" if !value.is_empty() => claim = Some(value),
                b"up" | b"ub" => {
                    return Err(draft.mistake(
                        written,
                        "this takes moves back, which a record of one game cannot",
                        "remove it, with the moves that it takes back",
                    ));
                }
                _ => {}
            }
        }
        let first = first.unwrap_or(text);
        let deal =
            deal.ok_or_else(|| draft.mistake(first, "this game has no deal", "add its `md|…|`"))?;
        draft.note(Place::Whole, deal);
        read_deal(deal, draft)?;
        draft.end_play();

        let vulnerable = match &*sides.unwrap_or_default().to_ascii_lowercase() {
            "" | "o" | "0" | "-" => "neither",
            "n" => "NS",
            "e" => "EW",
            "b" => "both",
            _ => {
                return Err(draft.is_no(
                    sides.unwrap_or(deal),
                    "vulnerability",
                    "`o`, `n`, `e` or `b`",
                ));
            }
        };
        draft.give("vulnerable", vulnerable, sides.unwrap_or(deal));
        let needs_contract =
            draft.content.calls.is_empty() && (claim.is_some() || !draft.content.pieces.is_empty());
        if let Some(listed) = self.listed.filter(|_| needs_contract) {
            state_listed(listed.text(draft.text), draft);
        }
        if let Some(claim) = claim {
            let tricks = claim.parse::<u8>().ok().filter(|&tricks| tricks < 100);
            let tricks = tricks
                .ok_or_else(|| draft.is_no(claim, "claim", "the declarer's tricks in all"))?;
            draft.give("result", &tricks.to_string(), claim);
            draft.content.states_outcome = true;
            draft.note(Place::ListEnd, claim);
        }
        Ok(())
    }
}

/// A value may hold several, with nothing between them.
fn read_calls(value: &str, draft: &mut Draft) -> Read {
    let mut rest = value;
    loop {
        // A dash stands for a seat before the dealer's.
        let is_first = draft.content.calls.is_empty();
        rest = rest.trim_start_matches(|mark| "!?* ".contains(mark) || mark == '-' && is_first);
        if rest.is_empty() {
            return Ok(());
        }

        let bid = Bid::split(rest).map(|(bid, later)| (bid.text(), later));
        let other = || {
            CALLS
                .iter()
                .find_map(|(written, call)| Some(((*call).to_owned(), after(rest, written)?)))
        };
        let (call, later) = bid
            .or_else(other)
            .ok_or_else(|| draft.is_no(value, "call", "`p`, `d`, `r`, or a bid such as `1N`"))?;
        draft.call(&call, &rest[..rest.len() - later.len()]);
        rest = later;
    }
}

/// One hand that is left out has the other cards. With more, the game is judged without hands.
fn read_deal(deal: &str, draft: &mut Draft) -> Read {
    let dealer = deal.bytes().next().filter(|digit| (b'1'..=b'4').contains(digit));
    let dealer = dealer.ok_or_else(|| {
        draft.is_no(deal, "deal", "the dealer first, from `1` for South to `4` for East")
    })?;
    draft.give("dealer", SEATS[(SOUTH + usize::from(dealer - b'1')) % SEATS.len()], &deal[..1]);
    draft.begin_deal(deal);
    let written = deal[1..].trim_end_matches(',');
    if written.split(',').count() > SEATS.len() {
        return Err(draft.is_no(deal, "deal", "at most four hands, with commas between them"));
    }
    let (mut hands, mut dealt, mut missing) = (written.split(','), Vec::new(), Vec::new());
    for seat in (SOUTH..).take(SEATS.len()).map(|seat| seat % SEATS.len()) {
        match hands
            .next()
            .filter(|hand| hand.bytes().any(|byte| draft::suit(byte).is_none() && byte != b' '))
        {
            Some(hand) => read_hand(seat, hand, &mut dealt, draft)?,
            None => missing.push(seat),
        }
    }
    match missing[..] {
        [] => {}
        [seat] => {
            draft.begin_hand(seat, deal);
            let deck = SUITS.iter().flat_map(|&suit| RANKS.map(|rank| [suit, rank]));
            deck.filter(|card| !dealt.contains(card)).for_each(|card| draft.deal(card, deal));
        }
        _ => draft.content.hands.clear(),
    }
    Ok(())
}

fn read_hand(seat: usize, hand: &str, dealt: &mut Vec<[u8; 2]>, draft: &mut Draft) -> Read {
    draft.begin_hand(seat, hand);
    let (mut rest, mut suit) = (hand.trim_start(), None);
    while let Some(letter) = rest.bytes().next() {
        let length = match (draft::suit(letter), suit.zip(draft::rank(rest))) {
            (Some(next), _) => {
                suit = Some(next);
                1
            }
            (None, Some((suit, (written, rank)))) => {
                draft.deal([suit, rank], written);
                dealt.push([suit, rank]);
                written.len()
            }
            (None, None) => {
                return Err(draft.is_no(
                    hand,
                    "hand",
                    "each suit's letter and then its ranks, as in `SAK2HQJDT98C76543`",
                ));
            }
        };
        rest = rest[length..].trim_start();
    }
    Ok(())
}

/// The contract and the declarer of an entry such as `4SWx-1`, for a game that has no calls.
fn state_listed(entry: &str, draft: &mut Draft) -> Option<()> {
    let (bid, rest) = Bid::split(entry)?;
    let (declarer, rest) = rest.split_at_checked(1)?;
    let declarer = draft::seat(declarer)?;
    draft.state_contract(bid, rest.split(['=', '+', '-']).next()?, entry)?;
    draft.give("stated_declarer", SEATS[declarer], entry);
    Some(())
}
