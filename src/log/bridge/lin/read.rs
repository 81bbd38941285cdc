//! Reads one game's pairs.

use super::LinGame;
use super::deal::read_deal;
use super::pairs::{Chunk, Damage, Key, LinPair, chunks};
use crate::log::bridge::draft::{self, Bid, Drafted, RecordDraft, SEATS, after};
use crate::log::{CallsEnd, Place};
use crate::wording::counted;

const ALL_PASS: &str = "ap";
/// The longer ways to write a call come before those that they start with.
const CALLS: [(&str, &str); 9] = [
    ("pass", "pass"),
    ("p", "pass"),
    ("rdbl", "XX"),
    ("r", "XX"),
    ("xx", "XX"),
    ("dbl", "X"),
    ("d", "X"),
    ("x", "X"),
    (ALL_PASS, "pass"),
];

const CUT: &str = "this pair lacks a `|`, so the record may be cut off here";
const BAR_IN_CHAT: &str = "this follows a `|` in chat, and is passed over as more chat";
const UNPLACED: &str = "the results in `rs` are not checked: \
    the first board in `vg` and the board in `qx` lead to none of them";
const STRAY_CARD: &str = "this card is passed over, but its key is one letter from `pc`";
const CLAIMED_AGAIN: &str = "this claim is passed over, as a later one differs";
const STUMP: &str = "the file ends before this game has a deal, so it may be cut off";

/// The values that are read once all calls and cards are.
#[derive(Default)]
struct Stated<'a> {
    deal: Option<&'a str>,
    vulnerable: Option<&'a str>,
    claim: Option<&'a str>,
    last_card: Option<&'a str>,
}

impl LinGame {
    pub fn read(&self, draft: &mut RecordDraft) -> Drafted {
        let text = self.extent.text(draft.text);
        let stated = read_pairs(text, draft)?;
        let Some(deal) = stated.deal else {
            let text = text.trim_start();
            let key = &text[..text.floor_char_boundary(2)];
            return Err(draft.mistake(key, "this game has no deal", "add its `md|…|`"));
        };
        draft.note(Place::Whole, deal);
        read_deal(deal, draft)?;
        draft.end_play();

        let listed = self.listed.map(|entry| entry.text(draft.text)).unwrap_or_default();
        let is_scored = stated.claim.or(stated.last_card).is_some() || !listed.is_empty();
        match stated.vulnerable {
            Some(value) => read_vulnerability(value, draft)?,
            None => draft.assume_no_vulnerability("`sv`", is_scored, deal),
        }
        let listed_tricks = read_listed(listed, draft);
        if let Some(claim) = stated.claim {
            read_claim(claim, listed_tricks, listed, draft)?;
        } else if let Some(tricks) = listed_tricks {
            draft.state_result(tricks, listed);
        }

        if !draft.has_warned(CUT) {
            doubt_the_end(&stated, draft);
        }
        if let Some(entry) = self.unplaced {
            draft.leave_out(entry.text(draft.text), UNPLACED);
        }
        if let Some(stump) = self.stump {
            draft.leave_out(stump.text(draft.text), STUMP);
        }
        Ok(())
    }
}

fn read_pairs<'a>(text: &'a str, draft: &mut RecordDraft) -> Drafted<Stated<'a>> {
    let mut stated = Stated::default();
    for chunk in chunks(text) {
        let LinPair { written, key, value, is_cut } = match chunk {
            Chunk::Pair(pair) => pair,
            Chunk::Damaged(part, damage) => {
                report_damage(part, damage, draft)?;
                continue;
            }
        };
        if is_cut {
            draft.leave_out(written, CUT);
        }
        match &key {
            b"md" => stated.deal = Some(value),
            b"sv" => stated.vulnerable = Some(value),
            b"mb" => read_calls(value, draft)?,
            b"pc" if !value.is_empty() => {
                draft.play(value)?;
                stated.last_card = Some(value);
            }
            b"mc" if !value.is_empty() => {
                if let Some(earlier) = stated.claim.replace(value).filter(|&own| own != value) {
                    draft.leave_out(earlier, CLAIMED_AGAIN);
                }
            }
            b"up" | b"ub" => {
                return Err(draft.mistake(
                    written,
                    "this takes moves back, which a record of one game cannot",
                    "remove it, with the moves that it takes back",
                ));
            }
            _ if is_slip_for_a_play(key, value) => draft.leave_out(written, STRAY_CARD),
            _ => {}
        }
    }
    Ok(stated)
}

/// `hc` and `lc` have a card too, which they only highlight.
fn is_slip_for_a_play(key: Key, value: &str) -> bool {
    draft::card(value).is_some()
        && matches!(&key, [b'p', _] | [_, b'c'] | b"cp")
        && !matches!(&key, b"hc" | b"lc")
}

fn report_damage(part: &str, damage: Damage, draft: &mut RecordDraft) -> Drafted {
    match damage {
        Damage::Cut => draft.leave_out(part, CUT),
        Damage::BarInChat => draft.leave_out(part, BAR_IN_CHAT),
        Damage::NoKey => {
            return Err(draft.mistake(
                part,
                "expected a key of two letters and its value here",
                "LIN is a row of pairs such as `pc|SA|`; the file may be truncated",
            ));
        }
    }
    Ok(())
}

/// A game that is cut between two pairs shows only by stopping where no game does.
fn doubt_the_end(stated: &Stated, draft: &mut RecordDraft) {
    draft.sheet.may_be_cut_off = !draft.content.calls.is_empty();
    let cards = draft.content.pieces.len();
    if let Some(last) = stated.last_card
        && stated.claim.is_none()
        && cards < SEATS.len() * draft.tricks()
    {
        let cards = counted(cards, "card");
        let message =
            format!("the play stops after {cards} with no claim, so the record may be cut off");
        draft.leave_out(last, &message);
    }
}

/// A value may hold several, with nothing between them.
fn read_calls(value: &str, draft: &mut RecordDraft) -> Drafted {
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
        let written = &rest[..rest.len() - later.len()];
        draft.call(&call, written)?;
        if written.eq_ignore_ascii_case(ALL_PASS) {
            draft.sheet.calls_end = CallsEnd::Repeated;
        }
        rest = later;
    }
}

fn read_vulnerability(value: &str, draft: &mut RecordDraft) -> Drafted {
    let vulnerable = match &*value.to_ascii_lowercase() {
        "" | "o" | "0" | "-" => "neither",
        "n" => "NS",
        "e" => "EW",
        "b" => "both",
        _ => return Err(draft.is_no(value, "vulnerability", "`o`, `n`, `e` or `b`")),
    };
    draft.give("vulnerable", vulnerable, value);
    Ok(())
}

fn read_claim(
    claim: &str,
    listed_tricks: Option<usize>,
    listed: &str,
    draft: &mut RecordDraft,
) -> Drafted {
    let Some(tricks) = draft::count(claim) else {
        return Err(draft.is_no(claim, "claim", "the declarer's tricks in all"));
    };
    draft.state_result(tricks, claim);
    if let Some(other) = listed_tricks
        && other != tricks
    {
        let other = counted(other, "trick");
        let message = format!("this result is {other}, but the claim of {tricks} is what counts");
        draft.leave_out(listed, &message);
    }
    Ok(())
}

/// States the contract of an entry in `rs`, and gives the declarer's tricks if it has them.
fn read_listed(entry: &str, draft: &mut RecordDraft) -> Option<usize> {
    if entry.is_empty() {
        return None;
    }
    if draft::is_passed_out(entry) {
        draft.state_no_contract(entry);
        return None;
    }
    let (contract, outcome) = entry.split_at(entry.find(['=', '+', '-']).unwrap_or(entry.len()));
    let Some(bid) = state_listed_contract(contract, entry, draft) else {
        draft.leave_out(entry, "this is no result such as `4SWx-1`, so it is not checked");
        return None;
    };
    let needed = bid.tricks_needed();
    let tricks = match outcome.split_at_checked(1)? {
        ("=", "") => Some(needed),
        ("+", over) => draft::count(over).map(|over| needed + over),
        ("-", under) => draft::count(under).and_then(|under| needed.checked_sub(under)),
        _ => None,
    };
    if tricks.is_none() {
        draft.leave_out(outcome, "this gives no number of tricks, so it is not checked");
    }
    tricks
}

/// For a bid, a declarer and any doubling, such as `4SWx`.
fn state_listed_contract(contract: &str, entry: &str, draft: &mut RecordDraft) -> Option<Bid> {
    let (bid, rest) = Bid::split(contract)?;
    let (declarer, doubling) = rest.split_at_checked(1)?;
    let declarer = draft::seat(declarer)?;
    draft.state_contract(bid, doubling, entry)?;
    draft.give("stated_declarer", SEATS[declarer], entry);
    draft.sheet.states_outcome = true;
    Some(bid)
}
