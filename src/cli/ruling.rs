//! What a checker says of an output, in each judge's terms.

use clap::ValueEnum;

use super::judges::TESTLIB_FAULT;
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

#[derive(Clone, Copy)]
pub enum Ruling {
    Right,
    Wrong,
    Unreadable,
    JurysFault,
}

impl ContestSystem {
    /// The arguments that it passes.
    pub fn arguments(self) -> String {
        let value = self.to_possible_value();
        value.and_then(|value| Some(value.get_help()?.to_string())).unwrap_or_default()
    }

    pub fn exit(self, ruling: Ruling) -> u8 {
        match (self, ruling) {
            (Self::Kattis, Ruling::Right) => 42,
            (Self::Kattis, Ruling::Wrong | Ruling::Unreadable) => 43,
            (Self::Kattis | Self::Cms, Ruling::JurysFault) => 2,
            (Self::Testlib, Ruling::Right) | (Self::Cms, _) => 0,
            (Self::Testlib, Ruling::Wrong) => 1,
            (Self::Testlib, Ruling::Unreadable) => 2,
            (Self::Testlib, Ruling::JurysFault) => TESTLIB_FAULT,
        }
    }

    /// What it reads on standard error.
    pub fn remark(self, ruling: Ruling, message: &str) -> String {
        let message = printable(message);
        match (self, ruling) {
            (Self::Kattis, _) | (Self::Cms, Ruling::JurysFault) => message.into_owned(),
            (Self::Cms, Ruling::Right) => for_cms("success", &message),
            (Self::Cms, Ruling::Wrong | Ruling::Unreadable) => for_cms("wrong", &message),
            (Self::Testlib, Ruling::Right) => format!("ok {message}"),
            (Self::Testlib, Ruling::Wrong) => format!("wrong answer {message}"),
            (Self::Testlib, Ruling::Unreadable) => format!("wrong output format {message}"),
            (Self::Testlib, Ruling::JurysFault) => format!("FAIL {message}"),
        }
    }

    /// What it reads on standard output.
    pub fn outcome(self, ruling: Ruling) -> Option<&'static str> {
        match (self, ruling) {
            (Self::Cms, Ruling::Right) => Some("1.0"),
            (Self::Cms, Ruling::Wrong | Ruling::Unreadable) => Some("0.0"),
            _ => None,
        }
    }
}

impl Ruling {
    /// The report that testlib writes for `-appes`. It is ASCII, so it reads alike in any encoding.
    pub fn testlib_xml(self, message: &str) -> String {
        let outcome = match self {
            Self::Right => "accepted",
            Self::Wrong => "wrong-answer",
            Self::Unreadable => "presentation-error",
            Self::JurysFault => "fail",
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
