//! Mistakes and violations, each at a place in the open file.

use super::Edit;
use crate::diagnostic::{Diagnostic, Note};
use crate::limits;
use crate::replay::{Listing, Verdict, Violation};
use crate::report::check::Showing;
use crate::source::{Site, Source, Span};
use crate::wording::{Correction, counted, printable};

#[derive(Clone, Copy)]
pub enum Weight {
    Error,
    Warning,
    Information,
    Hint,
}

pub struct Remark {
    pub span: Span,
    pub weight: Weight,
    pub code: String,
    pub message: String,
    pub help: Option<String>,
    pub correction: Option<Edit>,
    pub related: Vec<(Site, String)>,
}

impl Remark {
    /// One that points into another file is shown at `elsewhere`.
    pub fn of(diagnostic: &Diagnostic, source: &Source, elsewhere: Span) -> Self {
        let details = diagnostic.details();
        let own = details.labels.iter().position(|label| label.site.source.is(source));
        let labels = details.labels.iter().enumerate().filter(|&(place, _)| Some(place) != own);
        let labels = labels.map(|(_, label)| {
            (
                label.site.clone(),
                if label.text.is_empty() { &details.message } else { &label.text }.clone(),
            )
        });
        let notes = details.notes.iter().filter_map(|note| match note {
            Note::Place(title, label) => Some((label.site.clone(), title.clone())),
            Note::Drawing(..) => None,
        });
        let file = diagnostic
            .site()
            .filter(|_| own.is_none())
            .map(|site| format!("in {}: ", site.source.name()));
        Self {
            span: own.map_or(elsewhere, |own| details.labels[own].site.span),
            weight: if diagnostic.is_warning() { Weight::Warning } else { Weight::Error },
            code: diagnostic.code().to_owned(),
            message: file.unwrap_or_default() + &details.message,
            help: details.help.clone(),
            correction: (details.correction.as_ref())
                .zip(diagnostic.site().filter(|_| own == Some(0)))
                .and_then(|(correction, site)| edit_for(correction, site)),
            related: labels.chain(notes).collect(),
        }
    }

    fn of_violation(violation: &Violation) -> Self {
        let scene = &violation.scene;
        let causes =
            violation.causes.iter().map(|cause| (cause.site.clone(), cause.message.clone()));
        Self {
            span: scene.site.span,
            weight: if violation.expected { Weight::Information } else { Weight::Error },
            code: violation.rule.clone(),
            message: violation.summary() + if violation.expected { " (expected)" } else { "" },
            help: scene.legal.clone(),
            correction: None,
            related: causes.chain([(scene.rule_site.clone(), "the rule".to_owned())]).collect(),
        }
    }

    /// A game's violations, the unexpected ones first, and what else is wrong with it.
    pub fn of_game(verdict: &Verdict, with_expected: bool) -> Vec<Self> {
        let source = &verdict.record().source;
        let showing = Showing { expected: with_expected, most: limits::MARKED_VIOLATIONS };
        let left = showing.count(verdict).saturating_sub(showing.most);
        let violations = verdict.violations_at(showing.places(verdict), Listing::AtViolations);
        let mut remarks: Vec<_> =
            violations.map(|violation| Self::of_violation(&violation)).collect();
        if let Some(last) = remarks.last_mut().filter(|_| left > 0) {
            last.message += &format!("; {} not shown", counted(left, "more violation"));
        }
        let others = verdict.warnings().iter().chain(verdict.unmet());
        remarks.extend(others.map(|problem| Self::of(problem, source, Span::default())));
        remarks
    }

    /// The message, and under it the help.
    pub fn text(&self) -> String {
        let lines =
            [&*self.message].into_iter().chain(self.help.iter().flat_map(|help| help.lines()));
        Vec::from_iter(lines.map(printable)).join("\n")
    }
}

/// A label may cover more than the slip: its quotes, or all of an expected violation.
fn edit_for(Correction { written, meant }: &Correction, site: &Site) -> Option<Edit> {
    let text = site.source.text();
    let is_the_slip = |part: &&str| part.split_whitespace().eq(written.split_whitespace());
    let slip = site.span.text(text).split('"').find(is_the_slip)?;
    Some(Edit { span: Span::of(slip, text), text: meant.clone() })
}
