//! What a person at the table is shown. Nothing in it comes from beyond their seat's view.

use super::Styling;
use crate::analysis::winners::best_and_ties;
use crate::eval::{Kind, Type};
use crate::model::RuleSet;
use crate::players::{GameEnd, SeatView, Seen, SeenMove, TableView, View};
use crate::replay::{in_brief, totals_in_words};
use crate::table::{Move, Opening, Standing, State};
use crate::wording::{counted, listed, printable};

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

pub fn name(seen: Seen, rules: &RuleSet) -> String {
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
            if opening.has_value(register) {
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

pub fn hint(made: Move, rules: &RuleSet) -> String {
    let made = match made {
        Move::Drop { position, rotation, .. } => {
            format!("position {position} and rotation {rotation}")
        }
        Move::Play(_) | Move::Call(_) => made.text(&rules.vocabulary),
    };
    format!("`search` would choose {made}.")
}

/// Why a game ends for want of a legal move.
pub fn stuck(last: &State, rules: &RuleSet) -> String {
    let who = rules.vocabulary.players.get(last.mover().index());
    format!("{} has no legal move.", who.map_or("The next figure", String::as_str))
}

/// "Totals after deal 2: North 13, South 4."
pub fn totals(standing: &Standing, rules: &RuleSet) -> String {
    format!("Totals after deal {}: {}.", standing.deals, totals_in_words(&standing.totals, rules))
}

/// `rounds` has those that each player won.
pub fn result(end: &GameEnd, rounds: &[i64], rules: &RuleSet) -> String {
    let GameEnd::Finished(standing, last) = end else {
        return "The game is left unfinished.".to_owned();
    };
    if rules.well().is_some() {
        let (figures, lines) =
            (counted(last.moves(), "figure"), counted(last.lines_cleared() as usize, "line"));
        let score = standing
            .totals
            .first()
            .map(|score| format!(" Your score is {score}."))
            .unwrap_or_default();
        format!("The game is over: you placed {figures}, and cleared {lines}.{score}")
    } else if rules.score.is_some() {
        let scores = &standing.totals;
        format!(
            "The game is over. Scores: {}. {}",
            totals_in_words(scores, rules),
            winners(scores, rules)
        )
    } else {
        format!(
            "The game is over. Rounds won: {}. {}",
            totals_in_words(rounds, rules),
            winners(rounds, rules)
        )
    }
}

fn winners(results: &[i64], rules: &RuleSet) -> String {
    let (best, ties) = best_and_ties(results, rules.lowest_score_wins);
    let players = rules.vocabulary.players.iter().zip(results);
    let names = listed(players.filter(|&(_, &own)| own == best).map(|(name, _)| name), "and");
    match ties {
        1 => format!("{names} wins."),
        _ if ties == results.len() => "It is a draw.".to_owned(),
        _ => format!("{names} win."),
    }
}

/// Where only a call such as `give SA` can be made, a person need choose only its card.
pub fn call_with(card: Move, among: &[Move], rules: &RuleSet) -> Option<Move> {
    if card.card().is_none() || among.iter().any(|own| own.card().is_some()) {
        return None;
    }
    let ending = format!(" {}", card.name(&rules.vocabulary));
    let calls = among.iter().filter(|call| call.name(&rules.vocabulary).ends_with(&ending));
    if let [&only] = Vec::from_iter(calls)[..] { Some(only) } else { None }
}
