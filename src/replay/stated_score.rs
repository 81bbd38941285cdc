//! Holds the score that a record states to the rule file's `score`.
//!
//! No rule file can do so: a rule cannot read the score, and a new name in a shipped file would
//! clash with a variant that has it. So a wrong score breaks a rule that is made here.

use std::sync::{Arc, OnceLock};

use super::binding::Replay;
use super::tally::Tally;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Expr, Kind, Message, Op, Piece, Value};
use crate::log::Place;
use crate::model::{Consequence, Moment, Rule, RuleSet, Subject, Whose};
use crate::table::Hit;

/// Whether a rule is the one that is made here. One in a rule file has a name of its own there.
pub fn is_its_rule(rule: &Rule) -> bool {
    rule.name_span == rule.condition_span
}

/// The players' scores that its record states, if the game has come far enough to have any.
pub fn to_check<'a>(replay: &'a Replay, tally: &Tally) -> &'a [(&'static str, i64)] {
    let stops = |hit: &Hit| replay.rules.rules[hit.rule as usize].consequence == Consequence::Stop;
    let is_open = tally.is_unfinished || replay.running_count().is_some();
    match replay.record.scoresheet() {
        Some(sheet) if !is_open && !tally.hits.iter().any(stops) => &sheet.scores,
        _ => &[],
    }
}

/// The warning for a stated score that cannot be checked.
pub fn unchecked(replay: &Replay, tally: &Tally) -> Option<Diagnostic> {
    // Programs write 0 for a game that has no score.
    let is_stated = replay.record.scoresheet()?.scores.iter().any(|&(_, score)| score != 0);
    (is_stated && to_check(replay, tally).is_empty()).then(|| {
        let message = "the game is not played to a result, so this score is not checked";
        Diagnostic::new(Code::LeftOut, message).at(replay.record.site(Place::Scores)).warning()
    })
}

/// If a stated score is wrong: the same rules, with one more at the end that says so.
pub fn rules_that_say_so(replay: &Replay, tally: &Tally) -> Option<RuleSet> {
    let (span, scores) = (replay.rules.score.as_ref()?.span, tally.scores.as_ref()?);
    let (seat, message) = to_check(replay, tally).iter().find_map(|&(player, stated)| {
        let seat = replay.rules.vocabulary.find(Kind::Player, player)?;
        let score = Some(scores[seat]).filter(|&score| score != Value::from(stated))?;
        Some((seat, format!("the record states {stated} for {player}, but the score is {score}")))
    })?;
    let rule = Arc::new(Rule {
        index: replay.rules.rules.len(),
        name: "wrong-score".to_owned(),
        name_span: span,
        doc: Some("The score that a record states is the one that the rules give.".to_owned()),
        promise: false,
        moment: Moment::End,
        subject: Subject {
            whose: Whose::Chosen(Expr::new(Op::Constant(seat as Value))),
            each: Vec::new(),
        },
        condition: Expr::new(Op::Constant(true.into())),
        condition_span: span,
        message: Message::Template(vec![Piece::Text(message)]),
        consequence: Consequence::Allow,
        settings: Vec::new(),
        steps: 1,
        sieves: OnceLock::new(),
    });
    let mut rules = RuleSet::clone(&replay.rules);
    rules.stages.of(Moment::End).for_each(|stage| stage.rules.push(rule.clone()));
    rules.rules.push(rule);
    Some(rules)
}
