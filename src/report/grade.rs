//! What `grade` found, for people and as JSON.

use serde::Serialize;

use crate::analysis::contest::{Flaw, Input};
use crate::analysis::grade::{FailureKind, Finding, Misconduct, Reason, Tried};
use crate::diagnostic::{Code, Diagnostic, Note};
use crate::model::{RuleSet, Table};
use crate::wording::{counted, printable};

/// The lines of an input or an output that are shown.
const SHOWN_LINES: usize = 60;
const SHOWN_CHARACTERS: usize = 200;

/// What a program that passed was tried on; nothing, if no input turned up.
pub fn tried_in_words(tried: &Tried, table: Table) -> Option<String> {
    let own = (tried.tests > 0).then(|| format!("{} of yours", counted(tried.tests, "test")));
    let short = (tried.short > 0).then(|| match table {
        Table::Tricks => {
            format!(
                "{} of up to {}",
                counted(tried.short, "game"),
                counted(tried.short_length, "round")
            )
        }
        Table::Well => {
            format!(
                "all {} sequences of up to {}",
                tried.short,
                counted(tried.short_length, "figure")
            )
        }
    });
    let long = tried.long.iter().max().map(|&longest| {
        let up_to = if tried.long.iter().all(|&length| length == longest) { "" } else { "up to " };
        let length =
            if table == Table::Tricks { counted(longest, "round") } else { longest.to_string() };
        format!("{} of {up_to}{length}", counted(tried.long.len(), "random one"))
    });
    let empty = tried.empty.then(|| "the empty input".to_owned());
    let parts = Vec::from_iter([own, empty, short, long].into_iter().flatten());
    let pattern = match table {
        Table::Tricks => "that break rules early, so that legal cards are left for the last rounds",
        Table::Well => "with runs, subsets of the figures or middle lengths",
    };
    let patterned =
        (tried.patterned > 0).then(|| format!("\nand {} more {pattern}", tried.patterned));
    (!parts.is_empty()).then(|| parts.join(", and ") + &patterned.unwrap_or_default())
}

/// Any finding but a loss, which is shown as a log.
pub fn diagnostic(finding: &Finding, rules: &RuleSet) -> Diagnostic {
    let test = &finding.tests[0];
    let mistake = match &finding.reason {
        Reason::Conduct(Misconduct(FailureKind::LookAhead, mistake)) => return mistake.clone(),
        Reason::Conduct(Misconduct(_, mistake)) | Reason::Output(Flaw::Unreadable(mistake)) => {
            mistake.clone()
        }
        Reason::Output(flaw) => {
            Diagnostic::new(Code::Program, format!("wrong answer: {}", flaw.message()))
        }
    };
    if let Input::Figures(_) = test.input {
        return mistake
            .and_help(&format!("it was given {}", test.input.in_brief(&rules.vocabulary)));
    }
    mistake
        .note(drawing("the input", &test.input.text(&rules.vocabulary)))
        .note(drawing("the right output", &test.answer()))
        .note(drawing("the program's output", &finding.output))
}

fn drawing(title: &'static str, text: &str) -> Note {
    let shown =
        |line: &str| printable(&line[..line.floor_char_boundary(SHOWN_CHARACTERS)]).into_owned();
    let mut lines = Vec::from_iter(text.lines().take(SHOWN_LINES).map(shown));
    match text.lines().count() {
        0 => lines.push("(nothing)".to_owned()),
        count if count > SHOWN_LINES => {
            lines.push(format!("… {} more", counted(count - SHOWN_LINES, "line")));
        }
        _ => {}
    }
    Note::Drawing(title, lines)
}

#[derive(Serialize)]
pub struct GradeJson<'a> {
    passed: bool,
    rules: &'a str,
    tried: &'a Tried,
    failure: Option<FailureJson<'a>>,
}

#[derive(Serialize)]
struct FailureJson<'a> {
    kind: FailureKind,
    message: String,
    rule: Option<&'a str>,
    #[serde(rename = "move")]
    move_number: Option<usize>,
    inputs: Vec<String>,
    output: &'a str,
    expected: Option<String>,
}

impl<'a> GradeJson<'a> {
    pub fn new(tried: &'a Tried, finding: Option<&'a Finding>, rules: &'a RuleSet) -> Self {
        let failure = finding.map(|finding| {
            let (rule, move_number) = match &finding.reason {
                Reason::Output(Flaw::Loss(loss)) => (loss.rule.as_deref(), Some(loss.moves.len())),
                Reason::Output(Flaw::Wrong { missed: Some(missed), .. }) => {
                    (Some(missed.rule.as_str()), missed.occasion.move_number())
                }
                _ => (None, None),
            };
            FailureJson {
                kind: finding.kind(),
                message: match &finding.reason {
                    Reason::Output(flaw) => flaw.message(),
                    Reason::Conduct(Misconduct(_, mistake)) => mistake.message().to_owned(),
                },
                rule,
                move_number,
                inputs: finding
                    .tests
                    .iter()
                    .map(|test| test.input.text(&rules.vocabulary))
                    .collect(),
                output: &finding.output,
                expected: (rules.table() == Table::Tricks).then(|| finding.tests[0].answer()),
            }
        });
        Self { passed: failure.is_none(), rules: rules.name(), tried, failure }
    }
}
