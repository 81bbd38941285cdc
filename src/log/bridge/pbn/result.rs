//! Reads the `Result` tag.

use super::sections::SectionReading;
use crate::log::bridge::draft::{self, Drafted, RecordDraft, SEATS};
use crate::log::bridge::{OpenResult, RoundsWon};

/// A side is its first seat: 0 for North and South, and 1 for East and West.
const SIDES: [&str; 2] = ["NS", "EW"];

/// Those of a full deal. A side that is not given has the rest of them.
const TRICKS: usize = draft::RANKS.len();

enum WrittenResult {
    /// The declarer's tricks.
    Declarers(usize),
    /// Each side's tricks. At least one is given.
    Sides([Option<usize>; 2]),
}

impl WrittenResult {
    fn parse(value: &str) -> Option<Self> {
        let mut words = value.split_whitespace();
        if let Some(own) = draft::count(value.trim()) {
            return Some(Self::Declarers(own));
        }
        let mut sides = [None; 2];
        while let Some(name) = words.next() {
            let side = SIDES.iter().position(|side| name.eq_ignore_ascii_case(side))?;
            if sides[side].replace(draft::count(words.next()?)?).is_some() {
                return None;
            }
        }
        match sides {
            [None, None] => None,
            [Some(only), None] | [None, Some(only)] if only > TRICKS => None,
            _ => Some(Self::Sides(sides)),
        }
    }

    /// Nothing, if that depends on a declarer who is not known.
    fn declarers_tricks(&self, declarer: Option<usize>) -> Option<usize> {
        match *self {
            Self::Declarers(own) => Some(own),
            Self::Sides(sides) => {
                let side = declarer? % 2;
                sides[side].or_else(|| Some(TRICKS - sides[1 - side]?))
            }
        }
    }

    /// What it says of the columns of a play whose first is the `leader`'s.
    fn by_column(&self, declarer: Option<usize>, leader: usize) -> Vec<RoundsWon> {
        let of_side = |seat: usize, rounds| {
            let column = (seat + leader) % 2;
            RoundsWon { columns: [column, column + 2], rounds }
        };
        match *self {
            Self::Declarers(own) => vec![of_side(declarer.unwrap_or(leader + 1), own)],
            Self::Sides(sides) => {
                (0..2).filter_map(|side| Some(of_side(side, sides[side]?))).collect()
            }
        }
    }
}

/// Says whether it has stated one. That of a play that is to go on is no result yet.
pub fn read_result<'a>(
    value: &'a str,
    declarer: Option<usize>,
    reading: &mut SectionReading<'a>,
    draft: &mut RecordDraft,
) -> Drafted<bool> {
    if value.starts_with('^') {
        reading.mark.get_or_insert(value);
    }
    let Some(written) = WrittenResult::parse(value.trim_start_matches('^')) else {
        return Err(draft.is_no(value, "result", "the declarer's tricks, or `NS 9`"));
    };
    if reading.is_broken_off || reading.goes_on {
        return Ok(false);
    }
    if let WrittenResult::Sides([Some(first), Some(second)]) = written {
        doubt_sum(first + second, value, reading, draft);
    }
    let Some(tricks) = written.declarers_tricks(declarer) else {
        draft.leave_out(value, "no tag names the declarer, so this result is not checked");
        return Ok(!draft.content.calls.is_empty());
    };
    if let Some(leader) = reading.leader_of_open_play {
        let given = draft.content.given.len();
        let counts = written.by_column(declarer, leader);
        draft.sheet.open_result = Some(OpenResult { given, counts });
    }
    draft.state_result(tricks, value);
    Ok(true)
}

fn doubt_sum(sum: usize, value: &str, reading: &SectionReading, draft: &mut RecordDraft) {
    let played = draft.content.pieces.len() / SEATS.len();
    let is_count_so_far = reading.leader_of_open_play.is_some() && sum <= played;
    let tricks = draft.tricks();
    if sum != tricks && !is_count_so_far {
        let message = format!(
            "these tricks add up to {sum} and not {tricks}, and only the declarer's are checked"
        );
        draft.leave_out(value, &message);
    }
}
