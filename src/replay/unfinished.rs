//! Says what a log lacks, if its rules can tell that the game is not over.

use super::binding::Replay;
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::model::RuleSet;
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
