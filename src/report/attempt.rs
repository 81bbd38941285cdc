//! Why a move that someone has tried is illegal, with nothing that their seat has not seen.

use std::sync::Arc;

use super::Styling;
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::eval::{Kind, Seat};
use crate::log::{NewLog, Place, Record};
use crate::model::RuleSet;
use crate::players::{SeatView, Seen, TableView, View};
use crate::replay::{DealVerdict, Verdict, Violation};
use crate::source::{Source, Span};
use crate::table::Move;

/// What stands in a log for something that the seat has not seen.
const MARK: &str = "\"?\"";

/// What the move would break, after the game in `log`. The error is for one that has no place there.
pub fn objections(
    log: NewLog,
    tried: Move,
    view: &View,
    rules: &Arc<RuleSet>,
) -> Result<Vec<Violation>, Diagnostic> {
    let Some(log) = log.with_move(tried, rules) else { return Ok(Vec::new()) };
    // The error's source lines could show the other hands.
    let verdict = replay_new_log(&log, "this game", rules)
        .map_err(|error| Diagnostic::new(Code::Usage, error.first().message()))?;
    let mut violations = Vec::from_iter(violations_at_moves(&verdict));
    if let TableView::Tricks(seen) = &view.table {
        veil(&mut violations, &verdict, seen);
    }
    Ok(violations)
}

/// Replays a game from its text, so that reports can point into that. A move that has no place
/// there at all is an error.
pub fn replay_new_log(log: &NewLog, name: &str, rules: &Arc<RuleSet>) -> Result<Verdict, Error> {
    let record = Record::parse(Source::new(name, log.text(rules)))?;
    Verdict::ignoring_expect(rules, &record.into())
}

/// Without those at the start or the end, which no move is to blame for.
pub fn violations_at_moves(verdict: &Verdict) -> impl Iterator<Item = Violation> {
    verdict
        .violations()
        .filter(|violation| violation.move_number.or(violation.call_number).is_some())
}

/// Hides in some violations what a seat has not seen: the other hands, the piles and the others'
/// secret calls become question marks, and a cause that points at one is left out.
fn veil(violations: &mut [Violation], verdict: &Verdict, seen: &SeatView) {
    let Some(deal) = verdict.deals().last() else { return };
    let source = &deal.replay.record.source;
    let mut unseen = unseen_spans(deal, seen);
    unseen.sort();
    // The marks are all of one length, as that of a name could give it away.
    let mut text = source.text().to_owned();
    for span in unseen.iter().rev() {
        text.replace_range(span.start()..span.end(), MARK);
    }
    let veiled = source.with_text(text);
    let moved = |span: Span| {
        let earlier = unseen.iter().take_while(|own| own.end() <= span.start());
        let start =
            earlier.fold(span.start(), |start, own| start + MARK.len() - (own.end() - own.start()));
        veiled.site(Span::new(start, start + span.end() - span.start()))
    };
    for violation in violations {
        violation.scene.site = moved(violation.scene.site.span);
        violation.causes.retain(|cause| !unseen.iter().any(|&own| cause.site.span.holds(own)));
        for cause in &mut violation.causes {
            cause.site = moved(cause.site.span);
        }
    }
}

fn unseen_spans(deal: &DealVerdict, seen: &SeatView) -> Vec<Span> {
    let (replay, content) = (&deal.replay, &deal.replay.record.content);
    let vocabulary = &replay.rules.vocabulary;
    let is_held = |card: &str| {
        let held = vocabulary.find(Kind::Card, card).zip(seen.hand());
        held.is_some_and(|(card, hand)| hand.contains(card))
    };
    let mut places = Vec::new();
    for (owner, (_, cards)) in content.hands.iter().enumerate() {
        if Seat::new(owner) != seen.seat {
            places.extend((0..cards.len()).map(|card| Place::HandCard(owner, card)));
        }
    }
    // A card that the seat has drawn is shown in its pile, unless a copy of it could be there too.
    let has_copies = vocabulary.copies.is_some();
    for (pile, (_, cards)) in content.piles.iter().enumerate() {
        let hidden = cards.iter().enumerate().filter(|(_, card)| has_copies || !is_held(card));
        places.extend(hidden.map(|(card, _)| Place::PileCard(pile, card)));
    }
    let secrets =
        seen.history.iter().enumerate().filter(|(_, made)| matches!(made.seen, Seen::Secret(_)));
    let secrets = secrets.map(|(index, _)| replay.site_of_move(index));
    places
        .into_iter()
        .map(|place| replay.record.site(place))
        .chain(secrets)
        .map(|site| site.span)
        .collect()
}

/// The report of an objection. It names no consequence, as the move is taken back.
pub fn report(objection: &Violation, styling: Styling) -> Diagnostic {
    let report = objection.labelled("you tried this".to_owned(), styling, "");
    report.note(Note::place("the rule", objection.scene.rule_site.clone()))
}
