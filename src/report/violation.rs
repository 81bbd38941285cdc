//! A violation as a diagnostic, and as one line.

use std::fmt;

use super::Styling;
use crate::analysis::contest::Invalid;
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::model::{Consequence, Moment};
use crate::replay::Violation;
use crate::replay::stated_score;
use crate::table::Occasion;
use crate::wording::{counted, printable};

impl Violation {
    /// The move, its causes and the rule's line, as the command line shows them without colour.
    pub fn report(&self) -> String {
        Styling::PLAIN.violation(self)
    }

    pub(crate) fn diagnostic(&self, styling: Styling) -> Diagnostic {
        let report = self.unplaced(styling, if self.expected { " (expected)" } else { "" });
        report.note(Note::place("the rule", self.scene.rule_site.clone()))
    }

    /// All but the rule's line.
    pub(crate) fn unplaced(&self, styling: Styling, suffix: &str) -> Diagnostic {
        self.labelled(self.effect(), styling, suffix)
    }

    pub(super) fn labelled(&self, label: String, styling: Styling, suffix: &str) -> Diagnostic {
        let scene = &self.scene;
        let mut report =
            Diagnostic::new(Code::Rule(self.rule.clone()), self.message.clone() + suffix)
                .label(scene.site.clone(), label);
        if self.expected {
            report = report.warning();
        }
        for cause in &self.causes {
            let earlier = cause.deal.filter(|_| cause.deal != self.deal);
            let deal = earlier.map(|deal| format!("deal {deal}: ")).unwrap_or_default();
            report = report.label(cause.site.clone(), deal + &cause.message);
        }
        if let Some(well) = &scene.well {
            report = report.note(Note::Drawing("the well", styling.annotated_well(well)));
        }
        scene.rule.doc.iter().chain(&scene.legal).fold(report, |report, line| report.and_help(line))
    }

    /// The message, with how many moves were left if the game stopped early.
    pub(crate) fn summary(&self) -> String {
        match self.scene.unplayed {
            0 => self.message.clone(),
            left => format!("{} ({} left unplayed)", self.message, counted(left, "move")),
        }
    }

    /// When it happened, and what came of it.
    pub(crate) fn effect(&self) -> String {
        let (when, what) = match self.scene.occasion {
            Occasion::Start => ("at the start".to_owned(), ""),
            Occasion::Call { number, .. } => (format!("call {number}"), "call"),
            Occasion::Play { round, .. } => (format!("round {round}"), "play"),
            Occasion::Drop(number) => (format!("move {number}"), "move"),
            Occasion::End if stated_score::is_its_rule(&self.scene.rule) => {
                return "stated here".to_owned();
            }
            Occasion::End => {
                return self.deal.map_or("the log ends here".to_owned(), |deal| {
                    format!("deal {deal} ends here")
                });
            }
        };
        let is_about_it = matches!(
            self.scene.rule.moment,
            Moment::BeforeCall(_) | Moment::BeforeMove | Moment::Landing | Moment::Clearing
        );
        let effect = match (self.consequence, self.scene.unplayed) {
            (Consequence::Allow, _) if !is_about_it => "the game goes on".to_owned(),
            (Consequence::Allow, _) => format!("this {what} stands"),
            (Consequence::Ignore, _) => format!("this {what} is ignored"),
            (Consequence::Stop, 0) => "the game stops here".to_owned(),
            (Consequence::Stop, left) => {
                format!("the game stops here, with {} left unplayed", counted(left, "move"))
            }
        };
        match self.deal {
            Some(deal) => format!("deal {deal}, {when}: {effect}"),
            None => format!("{when}: {effect}"),
        }
    }
}

/// `path:line:column: rule: message`.
impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {}", self.at, printable(&self.rule), printable(&self.summary()))
    }
}

impl Styling {
    pub fn violation(self, violation: &Violation) -> String {
        self.diagnostic(&violation.diagnostic(self))
    }
}

impl Invalid {
    pub fn into_error(self) -> Error {
        match self {
            Self::Mistake(error) => error,
            Self::Promise(violation) => violation.diagnostic(Styling::PLAIN).into(),
        }
    }
}
