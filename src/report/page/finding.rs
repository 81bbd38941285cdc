//! A violation, and the rule that it breaks, as the page's script reads them.

use serde::Serialize;

use super::texts::{TextId, Texts};
use crate::model::{Rule, RuleSet};
use crate::replay::{Cause, Violation};
use crate::wording::shortened;

/// The most characters of a condition that are quoted.
const CONDITION: usize = 1000;

/// It is written as a list, which halves a page that has thousands: the rule's place in the
/// game's `rules`, the message, what came of it, whether it is expected, and its causes.
#[derive(Serialize)]
pub struct PageViolation(usize, TextId, TextId, u8, Vec<Link>);

/// A cause's message, its move or its call, and its deal if that is an earlier one; 0 stands for none.
#[derive(Serialize)]
struct Link(TextId, usize, usize, usize);

#[derive(Serialize)]
pub struct BrokenRule {
    name: TextId,
    doc: Option<TextId>,
    condition: TextId,
    place: TextId,
}

impl PageViolation {
    pub fn new(violation: &Violation, texts: &mut Texts) -> Self {
        let (message, effect) = (texts.add(&violation.message), texts.add(&violation.effect()));
        let link = |cause: &Cause| {
            let [number, call] =
                [cause.move_number, cause.call_number].map(Option::unwrap_or_default);
            let earlier = cause.deal.filter(|_| cause.deal != violation.deal);
            Link(texts.add(&cause.message), number, call, earlier.unwrap_or(0))
        };
        let causes = violation.causes.iter().map(link).collect();
        Self(violation.scene.rule.index, message, effect, violation.expected.into(), causes)
    }
}

impl BrokenRule {
    pub fn new(rule: &Rule, rules: &RuleSet, texts: &mut Texts) -> Self {
        let site = rules.sources.site(rule.condition_span);
        let condition =
            format!("when {}", Vec::from_iter(site.text().lines().map(str::trim)).join("\n  "));
        Self {
            name: texts.add(&rule.name),
            doc: rule.doc.as_deref().map(|doc| texts.add_lines(doc)),
            condition: texts.add_lines(&shortened(&condition, CONDITION)),
            place: texts.add(&site.location().to_string()),
        }
    }
}
