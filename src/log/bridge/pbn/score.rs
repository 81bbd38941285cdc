//! Reads the `Score` tag.

use crate::log::Place;
use crate::log::bridge::draft::{RecordDraft, SEATS, is_among};

/// The methods in `Scoring` under which a deal is not scored as in today's duplicate bridge.
const OTHER_METHODS: [&str; 4] = ["Rubber", "Chicago", "Cavendish", "OldMP"];

pub fn is_duplicate(scoring: Option<&str>) -> bool {
    !scoring
        .into_iter()
        .flat_map(|all| all.split(';'))
        .any(|own| is_among(&OTHER_METHODS, own.trim()))
}

/// `lack` is what the record would have to state for its score to be known, if anything.
pub fn read_score(
    value: &str,
    declarer: Option<usize>,
    lack: Option<&str>,
    draft: &mut RecordDraft,
) {
    let reason = match (scores(value, declarer), lack) {
        // Programs write 0 for a game that has no score.
        (Some(scores), Some(_)) if scores.iter().all(|&(_, score)| score == 0) => return,
        (Some(scores), None) => {
            draft.note(Place::Scores, value);
            draft.sheet.scores = scores;
            return;
        }
        (Some(_), Some(lack)) => format!("this game has no {lack}"),
        (None, _) if value.parse::<i64>().is_ok() => "no tag names the declarer".to_owned(),
        (None, _) => "it is not written as `420` or `NS 420`".to_owned(),
    };
    draft.leave_out(value, &format!("this score is not checked, as {reason}"));
}

/// A number alone is the declarer's. A side is known by its first seat.
fn scores(value: &str, declarer: Option<usize>) -> Option<Vec<(&'static str, i64)>> {
    if let Ok(score) = value.parse() {
        return Some(vec![(SEATS[declarer.or((score == 0).then_some(0))?], score)]);
    }
    let (mut words, mut scores) = (value.split_whitespace(), Vec::new());
    while let Some(side) = words.next() {
        let seat = ["NS", "EW"].iter().position(|known| side.eq_ignore_ascii_case(known))?;
        scores.push((SEATS[seat], words.next()?.parse().ok()?));
    }
    // In `NS 420 EW 0`, only the side that gains is credited.
    if scores.iter().any(|&(_, score)| score != 0) {
        scores.retain(|&(_, score)| score != 0);
    }
    Some(scores)
}
