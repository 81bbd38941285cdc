//! Reads what a game's tags state.

use super::inherit::NO_GAME;
use super::result::read_result;
use super::score::{is_duplicate, read_score};
use super::sections::SectionReading;
use super::{PbnFlaw, PbnGame, Tag};
use crate::log::bridge::draft::{self, Bid, Drafted, RecordDraft, SEATS, SUITS};
use crate::log::{CallsEnd, Place};

const END_POSITION: [&str; 6] = ["S", "H", "D", "C", "N", "NT"];
const A_SEAT: &str = "`N`, `E`, `S` or `W`";

impl PbnGame {
    pub fn read(&self, draft: &mut RecordDraft) -> Drafted {
        let (text, start) = (draft.text, self.start.text(draft.text));
        if let Some((span, flaw)) = self.flaw {
            let (message, help) = flaw.in_words();
            return Err(draft.mistake(span.text(text), message, help));
        }
        for (span, reason) in &self.doubts {
            draft.leave_out(span.text(text), reason);
            draft.sheet.is_empty |= *reason == NO_GAME;
        }
        draft.note(Place::Whole, start);
        self.value(Tag::Deal, text).map_or(Ok(()), |deal| read_deal(deal, draft))?;

        let mut reading = SectionReading::default();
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

        let leader = self.seat(Tag::Play, draft)?;
        let declarer = self.read_contract(leader, &mut reading, draft)?;
        reading.play(leader, self.play.text(text), draft)?;
        let has_contract = self.value(Tag::Contract, text).and_then(Bid::split).is_some();
        draft.sheet.states_outcome = has_contract && !reading.goes_on && !reading.is_broken_off;
        if has_contract
            && reading.has_empty_auction
            && let Some(seat) = self.value(Tag::Auction, text)
        {
            draft.leave_out(seat, "this auction has no calls, so the record may be cut off");
        }
        let has_result = match self.value(Tag::Result, text) {
            Some(value) => read_result(value, declarer, &mut reading, draft)?,
            None => false,
        };
        self.read_vulnerability(has_result || !draft.content.pieces.is_empty(), draft)?;
        if let Some(score) = self.value(Tag::Score, text)
            && is_duplicate(self.value(Tag::Scoring, text))
        {
            read_score(score, declarer, self.lack_for_a_score(has_result, draft), draft);
        }
        reading.mark.into_iter().for_each(|mark| draft.give("irregular", "true", mark));
        Ok(())
    }

    fn lack_for_a_score(&self, has_result: bool, draft: &RecordDraft) -> Option<&'static str> {
        let cards = draft.content.pieces.iter().filter(|card| !card.is_empty()).count();
        if draft.is_passed_out() {
            None
        } else if !has_result && cards < SEATS.len() * draft.tricks() {
            Some("result")
        } else {
            self.value(Tag::Vulnerable, draft.text).is_none().then_some("`Vulnerable` tag")
        }
    }

    fn seat<'a>(&self, tag: Tag, draft: &RecordDraft<'a>) -> Drafted<Option<(usize, &'a str)>> {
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
        leader: Option<(usize, &str)>,
        reading: &mut SectionReading<'a>,
        draft: &mut RecordDraft<'a>,
    ) -> Drafted<Option<usize>> {
        let contract = self.value(Tag::Contract, draft.text);
        match contract {
            _ if reading.is_broken_off => return Ok(None),
            Some(value) if draft::is_passed_out(value) => {
                draft.state_no_contract(value);
                return Ok(None);
            }
            Some(value) if draft::is_among(&END_POSITION, value) => {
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
        let lacks_calls =
            draft.content.calls.is_empty() || draft.sheet.calls_end == CallsEnd::CutShort;
        let (declarer, part) = match (self.seat(Tag::Declarer, draft)?, leader) {
            // The caret names the dummy, who played the hand in the declarer's place.
            (Some((dummy, value)), _) if value.starts_with('^') => {
                reading.mark.get_or_insert(value);
                reading.break_off(
                    value,
                    "the declarer and the dummy were swapped, so the play is not checked",
                    draft,
                );
                ((dummy + 2) % SEATS.len(), value)
            }
            (Some(named), _) => named,
            // `Play` names the player on the declarer's left.
            (None, Some((leader, value))) if contract.is_some() && lacks_calls => {
                ((leader + SEATS.len() - 1) % SEATS.len(), value)
            }
            (None, _) => return Ok(None),
        };
        draft.give("stated_declarer", SEATS[declarer], part);
        Ok(Some(declarer))
    }

    fn read_vulnerability(&self, is_scored: bool, draft: &mut RecordDraft) -> Drafted {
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
            draft.assume_no_vulnerability("`Vulnerable` tag", is_scored, start);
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
fn read_deal(deal: &str, draft: &mut RecordDraft) -> Drafted {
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
    draft.end_deal(deal);
    Ok(())
}

impl PbnFlaw {
    /// The message and the help.
    fn in_words(self) -> (&'static str, &'static str) {
        match self {
            Self::BadTag => ("this tag cannot be read", "write it as `[Name \"value\"]`"),
            Self::OpenComment => ("this comment is never closed", "end it with `}`"),
            Self::StrayText => (
                "this text belongs to no game",
                "a game starts with a tag such as `[Board \"1\"]`, and a comment with `;`",
            ),
        }
    }
}
