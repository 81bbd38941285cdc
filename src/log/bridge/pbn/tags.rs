//! Reads what a game's tags state.

use super::sections::Reading;
use super::{Flaw, Game, Tag};
use crate::log::Place;
use crate::log::bridge::draft::{self, Bid, Draft, RANKS, Read, SEATS, SUITS};

const PASSED_OUT: [&str; 5] = ["Pass", "P", "AP", "All Pass", "Passed out"];
const END_POSITION: [&str; 6] = ["S", "H", "D", "C", "N", "NT"];
const A_SEAT: &str = "`N`, `E`, `S` or `W`";

impl Game {
    pub fn read(&self, draft: &mut Draft) -> Read {
        let (text, start) = (draft.text, self.start.text(draft.text));
        if let Some((span, flaw)) = self.flaw {
            let (message, help) = flaw.in_words();
            return Err(draft.mistake(span.text(text), message, help));
        }
        self.doubt.into_iter().for_each(|(span, reason)| draft.leave_out(span.text(text), reason));
        draft.note(Place::Whole, start);
        self.value(Tag::Deal, text).map_or(Ok(()), |deal| read_deal(deal, draft))?;

        let mut reading = Reading::default();
        let first_caller =
            reading.auction(self.seat(Tag::Auction, draft)?, self.auction.text(text), draft)?;
        let (dealer, part) = match (self.seat(Tag::Dealer, draft)?, first_caller) {
            (Some((dealer, _)), Some((caller, part))) if caller != dealer => {
                let message =
                    format!("{} calls first, but the dealer is {}", SEATS[caller], SEATS[dealer]);
                return Err(draft.mistake(
                    part,
                    message,
                    "correct `Dealer` or `Auction`, or write `-` for those before the dealer",
                ));
            }
            // With no call, it does not matter who deals.
            (dealer, caller) => dealer.or(caller).unwrap_or((0, start)),
        };
        draft.give("dealer", SEATS[dealer], part);

        let declarer = self.read_contract(&mut reading, draft)?;
        reading.play(self.seat(Tag::Play, draft)?, self.play.text(text), draft)?;
        let contract = self.value(Tag::Contract, text).filter(|value| Bid::split(value).is_some());
        if let Some(contract) = contract
            && declarer.is_none()
            && draft.content.calls.is_empty()
            && draft.content.pieces.iter().any(|card| !card.is_empty())
        {
            let message = "this contract has no declarer, and there is no auction to give one";
            return Err(draft.mistake(contract, message, "add a `Declarer` tag"));
        }
        draft.content.states_outcome =
            !reading.goes_on && !reading.is_broken_off && contract.is_some();
        let has_result = self.read_result(declarer, &mut reading, draft)?;
        self.read_vulnerability(has_result || !draft.content.pieces.is_empty(), draft)?;
        reading.mark.into_iter().for_each(|mark| draft.give("irregular", "true", mark));
        Ok(())
    }

    fn seat<'a>(&self, tag: Tag, draft: &Draft<'a>) -> Read<Option<(usize, &'a str)>> {
        let read = |value: &'a str| {
            let seat = draft::seat(
                value.strip_prefix('^').filter(|_| tag == Tag::Declarer).unwrap_or(value),
            );
            seat.map(|seat| (seat, value)).ok_or_else(|| draft.is_no(value, "seat", A_SEAT))
        };
        self.value(tag, draft.text).map(read).transpose()
    }

    /// Gives the declarer.
    fn read_contract<'a>(
        &self,
        reading: &mut Reading<'a>,
        draft: &mut Draft<'a>,
    ) -> Read<Option<usize>> {
        let is_among =
            |words: &[&str], value: &str| words.iter().any(|word| value.eq_ignore_ascii_case(word));
        match self.value(Tag::Contract, draft.text) {
            _ if reading.is_broken_off => return Ok(None),
            Some(value) if is_among(&PASSED_OUT, value) => {
                draft.give("stated_contract", "pass", value);
                return Ok(None);
            }
            Some(value) if is_among(&END_POSITION, value) => {
                reading.break_off(
                    value,
                    "an end position has no contract to play from, so only its deal is checked",
                    draft,
                );
                return Ok(None);
            }
            Some(value) => Bid::split(value)
                .and_then(|(bid, doubling)| draft.state_contract(bid, doubling.trim_start(), value))
                .ok_or_else(|| draft.is_no(value, "contract", "it as `3NT`, `4SX` or `Pass`"))?,
            None => {}
        }
        let Some((declarer, value)) = self.seat(Tag::Declarer, draft)? else { return Ok(None) };
        draft.give("stated_declarer", SEATS[declarer], value);
        if value.starts_with('^') {
            reading.mark.get_or_insert(value);
            reading.break_off(
                value,
                "the declarer and the dummy were swapped, so the play is not checked",
                draft,
            );
        }
        Ok(Some(declarer))
    }

    /// Says whether it has stated one. That of a play that is to go on is no result yet.
    fn read_result<'a>(
        &self,
        declarer: Option<usize>,
        reading: &mut Reading<'a>,
        draft: &mut Draft<'a>,
    ) -> Read<bool> {
        let Some(value) = self.value(Tag::Result, draft.text) else { return Ok(false) };
        if value.starts_with('^') {
            reading.mark.get_or_insert(value);
        }
        let count = |word: &str| {
            word.parse::<u8>()
                .ok()
                .filter(|&count| count < 100 && !word.starts_with('+'))
                .map(usize::from)
        };
        let side =
            |word: &str| ["NS", "EW"].iter().position(|side| word.eq_ignore_ascii_case(side));
        let mut words = value.trim_start_matches('^').split_whitespace();
        let tricks = match std::array::from_fn(|_| words.next().unwrap_or_default()) {
            [own, "", "", "", ""] => count(own).map(Some),
            [first, won, "", "", ""] => {
                side(first).zip(count(won).filter(|&won| won <= RANKS.len())).map(|(side, won)| {
                    declarer
                        .map(|declarer| if declarer % 2 == side { won } else { RANKS.len() - won })
                })
            }
            [first, won, second, other, ""] if side(second).is_some() => {
                side(first).zip(count(won).zip(count(other))).map(|(side, (won, other))| {
                    declarer.map(|declarer| if declarer % 2 == side { won } else { other })
                })
            }
            _ => None,
        };
        match tricks
            .ok_or_else(|| draft.is_no(value, "result", "the declarer's tricks, or `NS 9`"))?
        {
            _ if reading.is_broken_off || reading.goes_on => return Ok(false),
            None if draft.content.calls.is_empty() => return Ok(false),
            None => {
                draft.leave_out(value, "no tag names the declarer, so this result is not checked");
            }
            Some(tricks) => draft.give("result", &tricks.to_string(), value),
        }
        draft.note(Place::ListEnd, value);
        Ok(true)
    }

    fn read_vulnerability(&self, is_scored: bool, draft: &mut Draft) -> Read {
        let names = [
            ("None", "neither"),
            ("Love", "neither"),
            ("-", "neither"),
            ("NS", "NS"),
            ("N-S", "NS"),
            ("EW", "EW"),
            ("E-W", "EW"),
            ("All", "both"),
            ("Both", "both"),
        ];
        let Some(value) = self.value(Tag::Vulnerable, draft.text) else {
            let start = self.start.text(draft.text);
            if is_scored {
                draft.leave_out(
                    start,
                    "this game has no `Vulnerable` tag, so it is scored as if neither side were",
                );
            }
            draft.give("vulnerable", "neither", start);
            return Ok(());
        };
        let known = names.iter().find(|(written, _)| value.eq_ignore_ascii_case(written));
        let (_, name) = known
            .ok_or_else(|| draft.is_no(value, "vulnerability", "`None`, `NS`, `EW` or `All`"))?;
        draft.give("vulnerable", name, value);
        Ok(())
    }
}

/// If a hand is hidden, the game is judged as one without hands.
fn read_deal(deal: &str, draft: &mut Draft) -> Read {
    const HOW: &str = "a seat, a colon and four hands, as in `N:AK2.QJ.T98.76543 - - -`";
    let parts =
        deal.split_once(':').and_then(|(first, hands)| Some((draft::seat(first.trim())?, hands)));
    let parts = parts.filter(|(_, hands)| hands.split_whitespace().count() == SEATS.len());
    let (first, hands) = parts.ok_or_else(|| draft.is_no(deal, "deal", HOW))?;
    draft.begin_deal(deal);
    for (seat, hand) in
        (first..).zip(hands.split_whitespace()).filter(|(_, hand)| !matches!(*hand, "-" | "..."))
    {
        if hand.bytes().filter(|&byte| byte == b'.').count() + 1 != SUITS.len() {
            return Err(draft.is_no(hand, "hand", "four suits with a `.` between each two"));
        }
        draft.begin_hand(seat % SEATS.len(), hand);
        for (&suit, mut ranks) in
            SUITS.iter().zip(hand.split('.')).filter(|&(_, ranks)| ranks != "-")
        {
            while !ranks.is_empty() {
                let unknown = || {
                    draft.is_no(
                        &ranks[..ranks.ceil_char_boundary(1)],
                        "rank",
                        "`2` to `9`, `T`, `J`, `Q`, `K` or `A`",
                    )
                };
                let (written, rank) = draft::rank(ranks).ok_or_else(unknown)?;
                draft.deal([suit, rank], written);
                ranks = &ranks[written.len()..];
            }
        }
    }
    if draft.content.hands.len() < SEATS.len() {
        draft.content.hands.clear();
    }
    Ok(())
}

impl Flaw {
    /// The message and the help.
    fn in_words(self) -> (&'static str, &'static str) {
        match self {
            Self::BadTag => ("this tag cannot be read", "write it as `[Name \"value\"]`"),
            Self::OpenComment => ("this comment is never closed", "end it with `}`"),
            Self::StrayText => (
                "this text belongs to no `Auction`, `Play` or table",
                "remove an empty line above it, or make it a comment with `;`",
            ),
        }
    }
}
