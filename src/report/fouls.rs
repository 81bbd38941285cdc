//! What a bot did wrong, told so that its author can put it right.

use std::fmt;

use serde::Serialize;

use super::{Styling, refusal};
use crate::analysis::tournament::{Incident, Mishap, StepNumber};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::RuleSet;
use crate::players::{Foul, Offence};
use crate::wording::{printable, printable_lines, quoted};

/// One foul of a tournament, with all that its author needs.
#[derive(Serialize)]
pub struct FoulReport {
    pub kind: &'static str,
    pub game: String,
    /// One sentence, and then why that is a foul.
    pub message: String,
    pub report: String,
    pub sent: String,
    pub answer: String,
    pub errors: String,
}

impl FoulReport {
    pub fn new(incident: &Incident, name: &str, styling: Styling) -> Self {
        let Incident { game, foul, host, .. } = incident;
        let reasons = match foul.offence {
            // The rules of a well do not know which figure has come.
            Offence::Misplaced(_) if host.rules().well().is_some() => Vec::new(),
            Offence::Illegal(made) | Offence::Misplaced(made) => {
                refusal::reports(host, made, name, styling)
            }
            _ => Vec::new(),
        };
        let report = if reasons.is_empty() {
            format!("  help: {}\n", styling.wrap(&help(foul), 8).join("\n        "))
        } else {
            reasons.iter().map(|reason| styling.diagnostic(reason)).collect()
        };
        Self {
            kind: foul.offence.name(),
            game: game.to_string(),
            message: format!(
                "In game {game}, {} {}",
                quoted(name),
                deed(&foul.offence, host.rules())
            ),
            report,
            sent: foul.request.trim_end().to_owned(),
            answer: foul.answer.clone(),
            errors: foul.errors.clone(),
        }
    }

    /// The first of the files has what the bot was sent, and any second has all that led up to that.
    pub fn text(&self, files: &[String]) -> String {
        let again = "To ask it the same again, give the bot";
        let mut sent = match files.first() {
            Some(file) => format!("{again} this file as its input: {}\n", printable(file)),
            None => format!(
                "{again} these lines, which `--out` saves:\n{}\n",
                printable_lines(&self.sent)
            ),
        };
        if let Some(file) = files.get(1) {
            sent +=
                &format!("If it remembers earlier turns, give it this one: {}\n", printable(file));
        }
        let answer = block("It printed:", &self.answer);
        let errors = block("Its standard error ends:", &self.errors);
        format!("{}:\n{}{answer}{errors}{sent}", printable(&self.message), self.report)
    }
}

/// The same in short, for a command that ranks nobody.
pub fn complaint(foul: &Foul, command: &str, rules: &RuleSet) -> Diagnostic {
    let message = format!("{} {}", quoted(command), deed(&foul.offence, rules));
    let complaint = Diagnostic::new(Code::Program, message).with_help(help(foul));
    if foul.errors.is_empty() {
        return complaint;
    }
    complaint.and_help(&format!("its standard error ends:\n{}", foul.errors))
}

/// For the head of a game's log, which would otherwise show random moves as a bot's own.
pub fn in_a_log(incident: &Incident, name: &str, rules: &RuleSet) -> String {
    let Mishap { deal, step, .. } = incident.mishap;
    let deal = if incident.host.is_a_match() { format!(" of deal {deal}") } else { String::new() };
    let step = match step {
        StepNumber::Move(number) => format!("move {number}"),
        StepNumber::Call(number) => format!("call {number}"),
    };
    let deed = deed(&incident.foul.offence, rules);
    format!(
        "A forfeit: at {step}{deal}, {name} {deed}. Its moves from there on may be random ones."
    )
}

/// What stands at the move that was made in the end.
pub fn at_the_move(mishap: &Mishap, name: &str, rules: &RuleSet) -> String {
    match (&mishap.offence, mishap.is_own_move) {
        (Some(offence), true) => {
            format!("{name} {}, before it chose this move.", deed(offence, rules))
        }
        (Some(offence), false) => {
            format!("{name} {}. referee made this random move in its place.", deed(offence, rules))
        }
        (None, _) => format!("{name} had been ended, so referee made this random move."),
    }
}

fn deed(offence: &Offence, rules: &RuleSet) -> String {
    match offence {
        Offence::Illegal(made) => {
            format!("made the illegal move {}", quoted(made.text(&rules.vocabulary)))
        }
        Offence::Misplaced(made) => {
            format!(
                "answered {}, which has no place at that turn",
                quoted(made.text(&rules.vocabulary))
            )
        }
        Offence::Unreadable(reason) => format!("gave an unreadable answer: {reason}"),
        Offence::Timeout => "did not answer in time".to_owned(),
        Offence::Crash(how) => format!("ended too soon, with {how}"),
    }
}

fn help(foul: &Foul) -> String {
    let advice = advice(&foul.offence);
    if !foul.follows_an_end || matches!(foul.offence, Offence::Illegal(_) | Offence::Misplaced(_)) {
        return advice.to_owned();
    }
    format!(
        "this was its first turn since the `end` of another game, so see what it does at that. Else {advice}"
    )
}

fn advice(offence: &Offence) -> &'static str {
    match offence {
        Offence::Illegal(_) | Offence::Misplaced(_) => "choose among `legal`",
        Offence::Unreadable(_) => {
            r#"answer each `turn` with one line of JSON, in double quotes, whose "move" is a string from `legal`; print all else on standard error"#
        }
        Offence::Timeout => {
            "flush each answer, as with `flush=True` in Python; if it does, it took longer than the `seconds` that `--move-time` gives it"
        }
        Offence::Crash(_) => {
            "its standard error may say why; if not, see that it goes on reading until its input ends"
        }
    }
}

/// How a bot has ended, once the games were over.
pub struct Farewell {
    pub bot: String,
    pub departure: Departure,
    /// The end of its standard error.
    pub errors: String,
}

#[derive(PartialEq)]
pub enum Departure {
    Quiet,
    /// With this status, in words.
    Failed(String),
    /// After so many seconds.
    Killed(u64),
    /// Ctrl-C has come while it was finishing, or while it had long been silent at a turn.
    Interrupted,
    Awaited,
}

impl Farewell {
    /// Nothing, if it has finished well.
    pub fn mishap(&self) -> Option<String> {
        let bot = quoted(&self.bot);
        match &self.departure {
            Departure::Quiet => None,
            Departure::Interrupted => Some(format!("{bot} had not finished, and was killed.")),
            Departure::Awaited => Some(format!("referee was waiting for an answer from {bot}.")),
            Departure::Failed(how) => Some(format!("After the last game, {bot} ended with {how}.")),
            Departure::Killed(seconds) => Some(format!(
                "{bot} had not finished {seconds} seconds after its input ended, and was killed."
            )),
        }
    }

    pub fn last_words(&self) -> String {
        let title = format!("The standard error of {} ends:", quoted(&self.bot));
        block(&printable(&title), &self.errors)
    }
}

impl fmt::Display for Farewell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mishap = printable(&self.mishap().unwrap_or_default()).into_owned();
        f.write_str((self.last_words() + &mishap).trim_end())
    }
}

/// Some lines of a bot's below a title, or nothing if it has printed none.
fn block(title: &str, lines: &str) -> String {
    if lines.is_empty() {
        return String::new();
    }
    format!("{title}\n{}\n", textwrap::indent(&printable_lines(lines), "    "))
}
