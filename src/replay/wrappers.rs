//! Holds the wrappers of a log's cards alike, and those of its calls. Only the rules can tell where
//! a wrapper ends and a call begins, as in `Call(Swap(SA))`.

use super::binding::Replay;
use crate::diagnostic::Diagnostic;
use crate::log::{FirstOfKind, wrappers_in};
use crate::table::Move;

pub fn compare(replay: &Replay) -> Result<(), Diagnostic> {
    let [mut first_card, mut first_call] = [(); 2].map(|()| FirstOfKind::default());
    for (index, made) in replay.game.moves.iter().enumerate() {
        let site = replay.site_of_move(index);
        let written = site.text().replace('"', "");
        let (before, first) = match made {
            Move::Call(_) => {
                let found = replay.rules.vocabulary.calls.find_in_wrappers(&written);
                (found.map_or("", |(before, _)| before), &mut first_call)
            }
            _ => (&*written, &mut first_card),
        };
        first.compare(&wrappers_in(before), index, |index| replay.site_of_move(index))?;
    }
    Ok(())
}
