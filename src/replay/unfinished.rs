//! Says what a log lacks, if its rules can tell that the game is not over.

use std::ptr;

use super::binding::Replay;
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::eval::{Expr, NONE, Register};
use crate::model::{Moment, RuleSet, Timing, reads};
use crate::table::{Lack, Occasion, State};
use crate::wording::{counted, quoted};

/// Nothing, if the log may be a whole game.
pub fn report(replay: &Replay) -> Result<Option<Diagnostic>, Error> {
    let state = replay.state()?;
    let help = "add the rest of the game, or check without `--complete`";
    Ok(describe(replay, &state, Code::Unfinished).map(|report| report.with_help(help)))
}

/// The same, with no help, for the game after the replay's last move.
pub fn describe(replay: &Replay, state: &State, code: Code) -> Option<Diagnostic> {
    let rules = &*replay.rules;
    let lack = state.lack(rules)?;
    // A stated result stands in for the rest of the play, but not for the calls before it.
    if state.timing(rules) != Some(Timing::Opening) && states_result(replay) {
        return None;
    }
    let (subject, end) = match replay.deal {
        Some(deal) => (format!("deal {deal}"), "the deal ends here"),
        None => ("the game".to_owned(), "the log ends here"),
    };
    let message = format!("{subject} is not over: {}", in_words(lack, state, rules));
    let mut report = Diagnostic::new(code, message).label(replay.site(Occasion::End), end);
    if let Lack::Ending(span) = lack {
        report = report.note(Note::place("the game ends by this", rules.sources.site(span)));
    }
    Some(report)
}

fn in_words(lack: Lack, state: &State, rules: &RuleSet) -> String {
    let mover = || rules.vocabulary.player(state.mover());
    match lack {
        Lack::Call(phase) => {
            let phase = quoted(&rules.vocabulary.phases[phase]);
            format!("{} is to call in the phase {phase}", mover())
        }
        Lack::RestOfRound(cards) => {
            let cards = counted(cards, "card");
            format!("round {} lacks {cards}, and {} is to play", state.rounds(), mover())
        }
        Lack::Rounds(cards) => {
            let cards = counted(cards, "card");
            format!("{} is to lead round {}, and still holds {cards}", mover(), state.rounds() + 1)
        }
        Lack::Ending(_) => {
            format!("the rules have not ended it after {}", counted(state.moves(), "move"))
        }
    }
}

/// Whether the log says how the game came out, as after a claim. It does so with a given that is
/// otherwise `none`, that the score and an `at end` rule read, and that nothing else reads.
fn states_result(replay: &Replay) -> bool {
    let rules = &*replay.rules;
    let Some(score) = &rules.score else { return false };
    let at_end = Vec::from_iter(rules.stage(Moment::End).inputs());
    let is_closing =
        |expr: &Expr| ptr::eq(expr, &score.value) || at_end.iter().any(|&own| ptr::eq(own, expr));
    let scored = reads([&score.value]);
    let checked = reads(at_end.iter().copied());
    let played_by = reads(rules.expressions().filter(|expr| !is_closing(expr)));
    let is_result = |register: Register| {
        rules.registers[register.0 as usize] == NONE
            && scored.contains(&register)
            && checked.contains(&register)
            && !played_by.contains(&register)
    };
    let optional = rules.givens.iter().filter(|given| given.has_default);
    optional
        .map(|given| given.fact.register)
        .any(|register| replay.game.opening.value(register, rules) != NONE && is_result(register))
}
