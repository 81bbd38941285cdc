//! What a person at the table is shown. Nothing in it comes from beyond their seat's view.

use super::Styling;
use super::briefing::Briefing;
use super::well::side_by_side;
use crate::analysis::lineup::Lineup;
use crate::analysis::winners::who_wins;
use crate::compile::Rules;
use crate::eval::{Kind, Seat, Type, Value};
use crate::host::{
    BrokenEnds, Ending, HandChange, Host, HostedDeal, SeatView, Seen, SeenMove, TableView, Tiding,
    View,
};
use crate::model::RuleSet;
use crate::replay::{in_brief, totals_in_words};
use crate::table::{Figure, Move, Opening, State};
use crate::wording::{counted, listed, printable};

/// How much of a game has been told, apart from its moves.
#[derive(Clone, Copy, Default)]
pub struct Commentary {
    /// The deals that have been told to their end.
    deals: usize,
    /// The rounds of the next one, once its beginning has been told.
    rounds: Option<usize>,
    /// Of that deal: the changes to the person's hand that have been told, and the last phase.
    tidings: usize,
    phase: Option<usize>,
}

impl Commentary {
    /// What has happened since it was last asked.
    pub fn news(&mut self, host: &Host, person: Seat, whole: &Rules) -> Vec<String> {
        let (rules, mut lines) = (&**host.rules(), Vec::new());
        for deal in host.deals().skip(self.deals) {
            if self.rounds.is_none() {
                let givens = open_givens(rules, deal.opening()).into_iter();
                lines.push(
                    Vec::from_iter(givens.map(|(name, value)| format!("{name}: {value}")))
                        .join("; "),
                );
            }
            for winner in &deal.winners[self.rounds.unwrap_or(0)..] {
                let winner = winner.map_or("Nobody", |winner| rules.vocabulary.player(winner));
                lines.push(format!("{winner} wins the round."));
            }
            self.rounds = Some(deal.winners.len());
            let tidings = deal.tidings(person, rules);
            lines.extend(tidings[self.tidings..].iter().map(|own| tiding(own, rules)));
            let briefing = Briefing { rules: whole, deal };
            if deal.ending.is_none() && briefing.phase() != self.phase {
                lines.extend(briefing.task());
            }
            (self.tidings, self.phase) = (tidings.len(), briefing.phase());
            if deal.ending == Some(Ending::Stuck) {
                lines.extend(deal.state.stack().picture().iter().map(|row| format!("|{row}|")));
            }
            if deal.ending.is_some() {
                *self = Self { deals: self.deals + 1, ..Self::default() };
                lines.extend(ending(host, self.deals));
            }
        }
        lines.retain(|line| !line.is_empty());
        lines
    }
}

pub fn welcome(seat: Seat, lineup: &Lineup) -> String {
    let (name, players) = (lineup.rules.name(), &lineup.rules.vocabulary.players);
    let commands = "or `hint`, `undo` or `quit`";
    let Some(own) = players.get(seat.index()) else {
        let hold = if lineup.rules.hold().is_some() { "or `hold`, " } else { "" };
        return format!(
            "You play {name}. Type a position and a rotation, as in `0 1`, {hold}{commands}."
        );
    };
    let others = players.iter().zip(&lineup.seats).filter(|(player, _)| *player != own);
    let others = listed(others.map(|(player, who)| format!("{player} ({who})")), "and");
    format!("You play {name} as {own}, with {others}. Type a move, {commands}.")
}

/// The lines that stand above the prompt.
pub fn turn(view: &View, styling: Styling) -> Vec<String> {
    let rules = view.rules();
    let mut lines = match view.table() {
        TableView::Tricks(seen) => wrapped(of_tricks(rules, &seen), styling),
        TableView::Well(well) => of_a_well(view, well),
    };
    lines
        .extend(wrapped(vec![format!("You {}", in_brief(view.legal, &rules.vocabulary))], styling));
    lines
}

fn wrapped(lines: Vec<String>, styling: Styling) -> Vec<String> {
    lines.iter().map(|line| styling.wrap(&printable(line), 2).join("\n  ")).collect()
}

fn of_tricks(rules: &RuleSet, seen: &SeatView) -> Vec<String> {
    let vocabulary = &rules.vocabulary;
    let mut lines = Vec::new();
    let mut showcase = seen.showcase.clone();
    showcase.open_hands.retain(|&(holder, _)| Some(holder) != seen.chooses_for);
    let shown = showcase.in_words(vocabulary).into_iter();
    let shown = Vec::from_iter(shown.map(|(label, value)| format!("{label}: {value}")));
    if !shown.is_empty() {
        lines.push(shown.join("; "));
    }
    let this_round = seen.history.iter().filter(|made| made.round == seen.round);
    let so_far = this_round
        .map(|made| format!("{} {}", vocabulary.player(made.player), name(made.seen, rules)));
    let so_far = so_far.collect::<Vec<_>>().join(", ");
    let other = seen.chooses_for.map(|other| vocabulary.player(other));
    lines.push(match (seen.round, so_far.is_empty()) {
        (0, true) => "You make the first call.".to_owned(),
        (0, false) => format!("Calls so far: {so_far}"),
        (round, true) => format!("Round {round} begins with {}.", other.unwrap_or("you")),
        (round, false) => format!("Round {round}: {so_far}"),
    });
    let hand = seen.hand().map(|hand| vocabulary.show(hand.value(), Type::Set(Kind::Card)));
    lines.extend(match (other, hand) {
        (None, hand) => hand.map(|hand| format!("Your hand: {hand}")),
        (Some(other), None) => Some(format!("You choose for {other}.")),
        (Some(other), Some(hand)) => Some(format!("You choose for {other}, who holds: {hand}")),
    });
    lines
}

fn of_a_well(view: &View, well: &State) -> Vec<String> {
    let (rules, mut lines) = (view.rules(), Vec::new());
    let drawn = |figure: Figure| &rules.vocabulary.figures[usize::from(figure.0)];
    for (title, figures) in
        [("In the hold", well.held(rules).as_slice()), ("Next", view.previews())]
    {
        if !figures.is_empty() {
            let names = Vec::from_iter(figures.iter().map(|&own| printable(&drawn(own).name)));
            lines.push(format!("{title}: {}", names.join(", ")));
            let shapes = Vec::from_iter(figures.iter().map(|&own| drawn(own).turned(0)));
            lines.extend(side_by_side(&shapes, '#'));
        }
    }
    if let Some(figure) = view.figure().map(drawn) {
        lines.push(format!("Figure {}, at rotations 0 to 3:", printable(&figure.name)));
        lines.extend(side_by_side(&figure.rotations.each_ref(), '@'));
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
    let name = name(made.seen, rules);
    // A call may itself be written "call SK".
    let name = name.strip_prefix("call ").unwrap_or(&name);
    format!("{} {verb} {name}", rules.vocabulary.player(made.player))
}

/// The same, or "South plays SA for North" where it is not their own move.
pub fn event_chosen_by(chooser: Seat, made: SeenMove, rules: &RuleSet) -> String {
    let by_the_chooser = event(SeenMove { player: chooser, ..made }, rules);
    if chooser == made.player {
        return by_the_chooser;
    }
    format!("{by_the_chooser} for {}", rules.vocabulary.player(made.player))
}

/// "You get H2, H3.", or "North gave C2 to East."
pub fn tiding(tiding: &Tiding, rules: &RuleSet) -> String {
    match &tiding.change {
        HandChange::Gained(cards) => {
            format!("You get {}.", rules.vocabulary.show(cards.value(), Type::Set(Kind::Card)))
        }
        // A `because` is written to point at its move in a report.
        HandChange::PartedWith(because) => format!("{}.", because.trim_end_matches(" here")),
    }
}

/// Each that a deal states, as it is written and with its value in words.
pub fn open_givens(rules: &RuleSet, opening: &Opening) -> Vec<(String, String)> {
    let vocabulary = &rules.vocabulary;
    let mut all = Vec::new();
    for fact in rules.open_givens().map(|given| &given.fact) {
        for register in fact.registers(vocabulary) {
            let value = opening.value(register, rules);
            if opening.has_value(register) {
                all.push((fact.written(register, vocabulary), vocabulary.show(value, fact.ty)));
            }
        }
    }
    all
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

/// What there is to say of how a deal has ended. Deals count from 1.
pub fn ending(host: &Host, number: usize) -> Vec<String> {
    let (rules, mut lines) = (&**host.rules(), Vec::new());
    let mut deals = host.deals().skip(number - 1);
    let Some(HostedDeal { state, ending, totals, .. }) = deals.next() else { return lines };
    if ending.is_some_and(Ending::is_stuck) {
        let who = rules.vocabulary.players.get(state.mover().index());
        lines.push(format!("{} has no legal move.", who.map_or("The next figure", String::as_str)));
    }
    if deals.next().is_some() {
        lines.push(format!("Totals after deal {number}: {}.", totals_in_words(totals, rules)));
    }
    lines
}

/// How a game has come out.
pub fn result(host: &Host) -> String {
    if !host.is_over() || host.fault().is_some() {
        return "The game is left unfinished.".to_owned();
    }
    let (rules, last) = (&**host.rules(), host.state());
    let mut result = if rules.well().is_some() {
        let (figures, lines) =
            (counted(last.moves(), "figure"), counted(last.lines_cleared() as usize, "line"));
        let score = host.standing().totals.first().map(|score| format!(" Your score is {score}."));
        let score = score.unwrap_or_default();
        format!("The game is over: you placed {figures}, and cleared {lines}.{score}")
    } else {
        let what = if rules.score.is_some() { "Scores" } else { "Rounds won" };
        let all = totals_in_words(&host.scores(), rules);
        format!("The game is over. {what}: {all}. {}", winners(&host.results(), rules))
    };
    if let Some(names) = BrokenEnds::of(host).names(rules) {
        result += &format!(" It broke {names} at the end.");
    }
    result
}

fn winners(results: &[Value], rules: &RuleSet) -> String {
    let seats = who_wins(results, rules);
    let names = listed(seats.iter().map(|&seat| &rules.vocabulary.players[seat]), "and");
    match seats.len() {
        0 => "Nobody wins.".to_owned(),
        1 => format!("{names} wins."),
        all if all == results.len() && rules.won_by.is_none() => "It is a draw.".to_owned(),
        _ => format!("{names} win."),
    }
}

/// Where only a call such as `give SA` can be made, a person need choose only its card.
pub fn call_with(card: Move, among: &[Move], rules: &RuleSet) -> Option<Move> {
    if card.card().is_none() || among.iter().any(|own| own.card().is_some()) {
        return None;
    }
    let (vocabulary, ending) = (&rules.vocabulary, format!(" {}", card.name(&rules.vocabulary)));
    let only_one_in = |calls: &[Move]| {
        let mut fitting = calls.iter().filter(|call| call.name(vocabulary).ends_with(&ending));
        fitting.next().copied().filter(|_| fitting.next().is_none())
    };
    // If that call is illegal, it is still the one that was meant, and its refusal says why.
    let forms = vocabulary
        .calls
        .forms
        .iter()
        .map(|form| Vec::from_iter(form.calls.clone().map(Move::call)));
    let of_those_forms = forms.filter(|calls| calls.iter().any(|call| among.contains(call)));
    only_one_in(among).or_else(|| only_one_in(&Vec::from_iter(of_those_forms.flatten())))
}
