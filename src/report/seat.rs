//! What a person at the table is shown. Nothing in it comes from beyond their seat's view.

use std::sync::Arc;

use super::Styling;
use crate::diagnostic::Error;
use crate::eval::{Kind, Seat, Type};
use crate::log::{NewLog, Place, Record};
use crate::model::RuleSet;
use crate::players::{SeatView, Seen, SeenMove, TableView, View};
use crate::replay::{DealVerdict, Verdict, Violation, in_brief};
use crate::source::{Source, Span};
use crate::table::{Move, Opening, State};
use crate::wording::printable;

/// What stands in a log for something that the seat has not seen.
const MARK: &str = "\"?\"";

/// The lines that stand above the prompt.
pub fn turn(rules: &RuleSet, view: &View, styling: Styling) -> Vec<String> {
    let mut lines = match &view.table {
        TableView::Tricks(seen) => wrapped(of_tricks(rules, seen), styling),
        TableView::Well(well) => of_a_well(rules, well, view.legal[0]),
    };
    lines.extend(wrapped(
        vec![format!("You {}", in_brief(&view.legal, &rules.vocabulary))],
        styling,
    ));
    lines
}

fn wrapped(lines: Vec<String>, styling: Styling) -> Vec<String> {
    lines.iter().map(|line| styling.wrap(&printable(line), 2).join("\n  ")).collect()
}

fn of_tricks(rules: &RuleSet, seen: &SeatView) -> Vec<String> {
    let vocabulary = &rules.vocabulary;
    let mut lines = Vec::new();
    let shown = seen.showcase.in_words(vocabulary).into_iter();
    let shown = Vec::from_iter(shown.map(|(label, value)| format!("{label}: {value}")));
    if !shown.is_empty() {
        lines.push(shown.join("; "));
    }
    let this_round = seen.history.iter().filter(|made| made.round == seen.round);
    let so_far = this_round
        .map(|made| format!("{} {}", vocabulary.player(made.player), name(made.seen, rules)));
    let so_far = so_far.collect::<Vec<_>>().join(", ");
    lines.push(match (seen.round, so_far.is_empty()) {
        (0, true) => "You make the first call.".to_owned(),
        (0, false) => format!("Calls so far: {so_far}"),
        (round, true) => format!("Round {round} begins with you."),
        (round, false) => format!("Round {round}: {so_far}"),
    });
    let hand = seen.hand().map(|hand| vocabulary.show(hand.value(), Type::Set(Kind::Card)));
    lines.extend(hand.map(|hand| format!("Your hand: {hand}")));
    lines
}

fn of_a_well(rules: &RuleSet, well: &State, drop: Move) -> Vec<String> {
    let Move::Drop { figure, .. } = drop else { return Vec::new() };
    let figure = &rules.vocabulary.figures[usize::from(figure.0)];
    let mut lines = vec![format!("Figure {}, at rotations 0 to 3:", printable(&figure.name))];
    let shapes = &figure.rotations;
    let side = shapes[0].width().max(shapes[0].height());
    for height in (0..side).rev() {
        let drawn = shapes.iter().map(|shape| {
            let row = shape.rows().get(height).copied().unwrap_or(0);
            (0..side)
                .map(|column| if row >> column & 1 == 1 { '@' } else { ' ' })
                .collect::<String>()
        });
        lines.push(format!("  {}", drawn.collect::<Vec<_>>().join("   ")).trim_end().to_owned());
    }
    let width = well.stack().width();
    let rows = [".".repeat(width)].into_iter().chain(well.stack().picture());
    lines.extend(rows.map(|row| format!("  |{row}|")));
    lines.push(format!(
        "   {}",
        (0..width).map(|column| (column % 10).to_string()).collect::<String>()
    ));
    lines
}

fn name(seen: Seen, rules: &RuleSet) -> String {
    match seen {
        Seen::Open(made) => made.text(&rules.vocabulary),
        Seen::Secret(form) => {
            format!("{} (in secret)", rules.vocabulary.calls.forms[usize::from(form)].name)
        }
    }
}

/// "South plays SA".
pub fn event(made: SeenMove, rules: &RuleSet) -> String {
    let verb = if matches!(made.seen, Seen::Open(Move::Play(_))) { "plays" } else { "calls" };
    format!("{} {verb} {}", rules.vocabulary.player(made.player), name(made.seen, rules))
}

/// "dealer: South; upcard: DQ".
pub fn givens(rules: &RuleSet, opening: &Opening) -> String {
    let vocabulary = &rules.vocabulary;
    let mut all = Vec::new();
    for fact in rules.declared_givens().map(|given| &given.fact) {
        for register in fact.registers(vocabulary) {
            let value = opening.value(register, rules);
            if opening.states(register) {
                all.push(format!(
                    "{}: {}",
                    fact.written(register, vocabulary),
                    vocabulary.show(value, fact.ty)
                ));
            }
        }
    }
    all.join("; ")
}

/// Replays a game whose last move is illegal. A move that has no place there at all is an error.
pub fn judge_last_move(
    log: &NewLog,
    name: &str,
    rules: &Arc<RuleSet>,
) -> Result<(Verdict, Vec<Violation>), Error> {
    let record = Record::parse(Source::new(name, log.text(rules)))?;
    let verdict = Verdict::ignoring_expect(rules, &record.into())?;
    let is_at_a_move =
        |violation: &Violation| violation.move_number.or(violation.call_number).is_some();
    let violations = verdict.violations().filter(is_at_a_move).collect();
    Ok((verdict, violations))
}

/// Hides in some violations what a seat has not seen: the other hands, the piles and the others'
/// secret calls become question marks, and a cause that points at one is left out.
pub fn veil(violations: &mut [Violation], verdict: &Verdict, seen: &SeatView) {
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
