//! What `compare` or `find` has found, or proved.

use std::io::{self, Write};

use serde::Serialize;

use super::Styling;
use super::json::write_line;
use crate::Rules;
use crate::analysis::search::{Answer, Goal, Question};
use crate::wording::{counted, listed, printable, quoted};

pub struct Account<'a> {
    pub question: &'a Question,
    pub sides: &'a [Rules],
    /// What each side is called.
    pub titles: &'a [String],
    pub answer: &'a Answer,
    /// Whether the clock, and not the memory or the method, has left it undecided.
    pub is_late: bool,
}

#[derive(Serialize)]
struct Object {
    result: &'static str,
    moves: Option<usize>,
    shortest: Option<bool>,
    ruled_out: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<String>,
}

impl Account<'_> {
    fn length(&self) -> Option<usize> {
        self.answer.witness.as_ref().map(|witness| witness.game.length())
    }

    pub fn write_json(&self, example: Option<String>, out: &mut dyn Write) -> io::Result<()> {
        let (Answer { cleared, is_none, is_proved, .. }, moves) = (self.answer, self.length());
        let object = Object {
            result: if moves.is_some() {
                "found"
            } else if *is_none {
                "none"
            } else {
                "undecided"
            },
            moves,
            shortest: moves.map(|moves| moves == *cleared),
            ruled_out: (!is_proved).then_some(*cleared as i64 - 1),
            example,
        };
        write_line(out, &object)
    }

    /// What a game does that meets the goal.
    pub fn deed(&self) -> String {
        match self.question.goal {
            Goal::Differ(_) => format!("tells {} from {}", self.titles[0], self.titles[1]),
            Goal::Breaks(rule) => format!("breaks {}", self.question.sides[0].rules[rule].name),
            Goal::Stuck => "gets stuck".to_owned(),
            Goal::Fails => "makes an expression fail".to_owned(),
        }
    }

    /// The result, and just what it covers.
    pub fn verdict(&self, styling: Styling) -> String {
        let (answer, deed) = (self.answer, self.deed());
        let game = match (self.question.goal, self.question.legal) {
            (Goal::Differ(_), false) => "game".to_owned(),
            (Goal::Differ(_), true) => "legal game".to_owned(),
            (_, legal) => {
                format!("{}game of {}", if legal { "legal " } else { "" }, self.titles[0])
            }
        };
        let known = answer.cleared.checked_sub(1).map(|moves| counted(moves, "move"));
        let (style, word, words) = match (self.length(), known) {
            (Some(moves), known) => {
                let rest = match known {
                    _ if moves == answer.cleared => "No shorter one does.".to_owned(),
                    Some(known) => format!("A shorter one may, though none of up to {known}."),
                    None => "A shorter one may too.".to_owned(),
                };
                (
                    Styling::BAD,
                    "found",
                    format!("this {game} {deed} in {}. {rest}", counted(moves, "move")),
                )
            }
            _ if answer.is_proved => (
                Styling::GOOD,
                "none",
                format!("no {game} {deed}, whatever its length. That is proved."),
            ),
            (_, Some(known)) if answer.is_none => (
                Styling::GOOD,
                "none",
                format!(
                    "no {game} {deed} in up to {known}. That is proved, and `--moves` goes further."
                ),
            ),
            (_, known) => {
                let known = known.map_or("Nothing is ruled out.".to_owned(), |known| {
                    format!("No {game} {deed} in up to {known}.")
                });
                let reason = if self.is_late {
                    "time ran out; `--timeout` gives more"
                } else {
                    "there are more games than the search can hold or list"
                };
                (Styling::DOUBTFUL, "undecided", format!("{reason}. {known}"))
            }
        };
        let words = [words].into_iter().chain(self.provisos()).collect::<Vec<_>>().join(" ");
        format!(
            "{}{}",
            styling.paint(style, word),
            &styling.wrap(&format!("{word}: {}", printable(&words)), 0).join("\n")[word.len()..]
        )
    }

    fn provisos(&self) -> impl Iterator<Item = String> {
        let unshared = Some(self.question.unshared_givens()).filter(|givens| !givens.is_empty());
        let unshared = unshared.map(|givens| {
            format!(
                "Only one side has {}; `--set` chooses a value for it.",
                listed(givens.iter().map(quoted), "or")
            )
        });
        let may_draw = self
            .question
            .sides
            .iter()
            .any(|rules| rules.well().is_some_and(|well| well.stack_optional));
        unshared.into_iter().chain(may_draw.then(|| {
            "Games start from the rule file's stack, and not from one that a log draws.".to_owned()
        }))
    }
}
