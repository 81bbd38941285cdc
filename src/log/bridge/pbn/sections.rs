//! Reads the calls and the cards.

use super::text::{first_line, tag};
use crate::log::bridge::draft::{Bid, Drafted, RecordDraft, SEATS, is_among, is_blank};
use crate::log::{CallsEnd, Place};
use crate::source::Span;

const CUT_IN_A_ROUND: &str =
    "the play stops inside a round with no `*` or `+`, so the record may be cut off";

/// What the sections have shown besides their calls and cards.
#[derive(Default)]
pub struct SectionReading<'a> {
    /// The first mark of an irregularity.
    pub mark: Option<&'a str>,
    /// Whether the game has taken a turn that no table can follow.
    pub is_broken_off: bool,
    /// Whether a `+` says that it is to be continued.
    pub goes_on: bool,
    /// Whether `Auction` names a seat, and neither a call nor a mark follows.
    pub has_empty_auction: bool,
    /// Whose column is first, if the play stops early and nothing says whether it is over.
    pub leader_of_open_play: Option<usize>,
}

/// A section's first seat, and where its tag names that.
type First<'a> = Option<(usize, &'a str)>;

impl<'a> SectionReading<'a> {
    pub fn break_off(&mut self, part: &str, reason: &str, draft: &mut RecordDraft) {
        if !std::mem::replace(&mut self.is_broken_off, true) {
            draft.leave_out(part, reason);
        }
    }

    /// Gives whoever calls first.
    pub fn auction(
        &mut self,
        mut first: First<'a>,
        section: &'a str,
        draft: &mut RecordDraft,
    ) -> Drafted<First<'a>> {
        // A `*` right after a call is an alert, unless no call follows.
        let mut ends_in_a_star = false;
        for token in tokens(section) {
            let is = |words: &[&str]| is_among(words, token);
            let bid =
                Bid::split(token).filter(|(_, rest)| rest.is_empty()).map(|(bid, _)| bid.text());
            let call = match &bid {
                Some(bid) => bid,
                None if is(&["Pass", "Pas", "P", "AP"]) => "pass",
                None if is(&["X", "D", "Dbl", "Double"]) => "X",
                None if is(&["XX", "R", "Rdbl", "Redouble"]) => "XX",
                None => {
                    match token {
                        "+" => self.goes_on = true,
                        "*" if is_attached(token, section) => ends_in_a_star = true,
                        "^I" | "^i" => _ = self.mark.get_or_insert(token),
                        "^S" | "^s" => {
                            self.mark.get_or_insert(token);
                            self.break_off(token, "a call was made out of turn, so the rest of the game is not checked", draft);
                            break;
                        }
                        _ if is_dash(token) && draft.content.calls.is_empty() => {
                            first = first.map(|(seat, part)| ((seat + 1) % SEATS.len(), part));
                        }
                        _ if token == "*" || is_dash(token) => {
                            draft.sheet.calls_end = draft.sheet.calls_end.max(CallsEnd::CutShort);
                        }
                        _ => {
                            return Err(draft.is_no(
                                token,
                                "call",
                                "`Pass`, `X`, `XX`, `AP`, or a bid such as `1NT`",
                            ));
                        }
                    }
                    continue;
                }
            };
            draft.call(call, token)?;
            ends_in_a_star = false;
            if is(&["AP"]) {
                draft.sheet.calls_end = CallsEnd::Repeated;
            }
        }
        let sheet = &mut draft.sheet;
        if ends_in_a_star {
            sheet.calls_end = sheet.calls_end.max(CallsEnd::CutShort);
        }
        let is_marked =
            sheet.calls_end != CallsEnd::AsWritten || self.goes_on || self.is_broken_off;
        if draft.content.calls.is_empty() {
            self.has_empty_auction = first.is_some() && !is_marked;
            return Ok(None);
        }
        sheet.may_be_cut_off = !is_marked;
        Ok(first)
    }

    pub fn play(&mut self, first: First, section: &'a str, draft: &mut RecordDraft) -> Drafted {
        let mut is_over = false;
        let mut last = section;
        for token in tokens(if self.is_broken_off { "" } else { section }) {
            last = token;
            match token {
                "*" => is_over = true,
                "^R" | "^r" => _ = self.mark.get_or_insert(token),
                "^L" | "^l" => {
                    self.mark.get_or_insert(token);
                    self.break_off(token, "a lead was made out of turn, so the play from this round on is not checked", draft);
                    let cards = &mut draft.content.pieces;
                    *cards = cards.iter().take(cards.len() / SEATS.len() * SEATS.len()).collect();
                    break;
                }
                _ if token == "+" || is_dash(token) => {
                    self.goes_on |= token == "+";
                    draft.note(Place::Move(draft.content.pieces.len()), token);
                    draft.content.pieces.push("");
                }
                _ if is_over => {
                    return Err(draft.mistake(
                        token,
                        "this comes after the end of the play",
                        "remove it, or the `*` before it",
                    ));
                }
                _ if first.is_none() => {
                    return Err(draft.mistake(
                        token,
                        "the `Play` tag does not say whose card this is",
                        "write the first seat in it, as in `[Play \"W\"]`",
                    ));
                }
                _ => draft.play(token)?,
            }
        }
        if let Some((leader, part)) = first {
            draft.note(Place::Round(0), part);
            let cards = draft.content.pieces.len();
            let is_marked = is_over || self.goes_on || self.is_broken_off;
            if !is_marked && cards < SEATS.len() * draft.tricks() {
                self.leader_of_open_play = Some(leader);
                if !cards.is_multiple_of(SEATS.len()) {
                    draft.leave_out(last, CUT_IN_A_ROUND);
                }
            }
        }
        let first = first.map_or(0, |(seat, _)| seat);
        draft.sheet.columns =
            Some(SEATS.into_iter().cycle().skip(first).take(SEATS.len()).collect());
        draft.end_play();
        Ok(())
    }
}

/// Whether no space stands between a token and the one before.
fn is_attached(token: &str, section: &str) -> bool {
    section[..Span::of(token, section).start()].ends_with(|last| !is_blank(last))
}

fn is_dash(token: &str) -> bool {
    token.bytes().all(|byte| byte == b'-')
}

/// Its tokens, without comments, notes and annotations.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    let run =
        |text: &str, belongs: fn(&u8) -> bool| 1 + text.bytes().skip(1).take_while(belongs).count();
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(is_blank);
            let (length, is_kept) = match rest.as_bytes() {
                [] => return None,
                [b';' | b'%', ..] => (first_line(rest).len(), false),
                [b'{', ..] => (rest.find('}')? + 1, false),
                [b'[', ..] => (tag(rest)?.length, false),
                [b'!' | b'?', ..] => (1, false),
                [b'$', b'0'..=b'9', ..] => (run(rest, u8::is_ascii_digit), false),
                [b'=', ..] if rest[run(rest, u8::is_ascii_digit)..].starts_with('=') => {
                    (run(rest, u8::is_ascii_digit) + 1, false)
                }
                [b'^', next, ..] if next.is_ascii() => (2, true),
                [first, ..] if first.is_ascii_alphanumeric() || *first == b'-' => {
                    (run(rest, |byte| byte.is_ascii_alphanumeric() || *byte == b'-'), true)
                }
                _ => (rest.ceil_char_boundary(1), true),
            };
            let (token, later) = rest.split_at(length);
            rest = later;
            if is_kept {
                return Some(token);
            }
        }
    })
}
