//! What a checker says of an output, in each judge's terms.

use clap::ValueEnum;

use super::judge_arguments::TESTLIB_FAULT;
use crate::analysis::contest::CheckerVerdict;
use crate::wording::printable;

#[derive(Clone, Copy, ValueEnum)]
pub enum ContestSystem {
    /// INPUT ANSWER FEEDBACK_DIR, with the output on standard input
    Kattis,
    /// INPUT OUTPUT ANSWER, and perhaps REPORT and -appes
    Testlib,
    /// INPUT ANSWER OUTPUT
    Cms,
}

impl ContestSystem {
    /// The arguments that it passes.
    pub fn arguments(self) -> String {
        let value = self.to_possible_value();
        value.and_then(|value| Some(value.get_help()?.to_string())).unwrap_or_default()
    }

    pub fn exit(self, verdict: CheckerVerdict) -> u8 {
        match (self, verdict) {
            (Self::Kattis, CheckerVerdict::Right) => 42,
            (Self::Kattis, CheckerVerdict::Wrong | CheckerVerdict::Unreadable) => 43,
            (Self::Kattis | Self::Cms, CheckerVerdict::JurysFault) => 2,
            (Self::Testlib, CheckerVerdict::Right) | (Self::Cms, _) => 0,
            (Self::Testlib, CheckerVerdict::Wrong) => 1,
            (Self::Testlib, CheckerVerdict::Unreadable) => 2,
            (Self::Testlib, CheckerVerdict::JurysFault) => TESTLIB_FAULT,
        }
    }

    /// What it reads on standard error.
    pub fn remark(self, verdict: CheckerVerdict, message: &str) -> String {
        let message = printable(message);
        match (self, verdict) {
            (Self::Kattis, _) | (Self::Cms, CheckerVerdict::JurysFault) => message.into_owned(),
            (Self::Cms, CheckerVerdict::Right) => for_cms("success", &message),
            (Self::Cms, CheckerVerdict::Wrong | CheckerVerdict::Unreadable) => {
                for_cms("wrong", &message)
            }
            (Self::Testlib, CheckerVerdict::Right) => format!("ok {message}"),
            (Self::Testlib, CheckerVerdict::Wrong) => format!("wrong answer {message}"),
            (Self::Testlib, CheckerVerdict::Unreadable) => format!("wrong output format {message}"),
            (Self::Testlib, CheckerVerdict::JurysFault) => format!("FAIL {message}"),
        }
    }

    /// What it reads on standard output.
    pub fn outcome(self, verdict: CheckerVerdict) -> Option<&'static str> {
        match (self, verdict) {
            (Self::Cms, CheckerVerdict::Right) => Some("1.0"),
            (Self::Cms, CheckerVerdict::Wrong | CheckerVerdict::Unreadable) => Some("0.0"),
            _ => None,
        }
    }
}

/// The report that testlib writes for `-appes`. It is ASCII, so it reads alike in any encoding.
pub fn testlib_xml(verdict: CheckerVerdict, message: &str) -> String {
    let outcome = match verdict {
        CheckerVerdict::Right => "accepted",
        CheckerVerdict::Wrong => "wrong-answer",
        CheckerVerdict::Unreadable => "presentation-error",
        CheckerVerdict::JurysFault => "fail",
    };
    let mut text = String::new();
    for character in printable(message).chars() {
        if character.is_ascii() && !"&<>\"".contains(character) {
            text.push(character);
        } else {
            text += &format!("&#{};", u32::from(character));
        }
    }
    let heading = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
    format!("{heading}<result outcome = \"{outcome}\">{text}</result>\n")
}

/// CMS shows the first line to the contestant, so the right answer may only be in the second.
fn for_cms(stock_message: &str, message: &str) -> String {
    let mut remark = format!("translate:{stock_message}\nADMIN_MESSAGE: ");
    for character in message.chars() {
        // It fails the evaluation for any of these, as it does for a control character.
        if ('\u{7f}'..='\u{bf}').contains(&character) {
            remark.extend(character.escape_unicode());
        } else {
            remark.push(character);
        }
    }
    remark
}
