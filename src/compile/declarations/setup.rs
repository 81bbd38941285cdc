//! What a table needs to be told: who leads and wins, how a game is scored, and when it ends.

use super::matches::check_match;
use super::phases::{check_offers, check_phases};
use super::well::check_well;
use crate::compile::checker::Checker;
use crate::compile::named::Declared;
use crate::compile::scope::{Scope, When};
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Fault, FaultKind, Field, Kind, NONE, Op, Register, Type, Value};
use crate::limits;
use crate::model::{Bounds, Deal, Hands, Moment, Pile, Score, Setup, Stages, Table, Tricks};
use crate::source::Span;
use crate::syntax::sample_of;
use crate::syntax::tree::{Definition, Expression, Name};
use crate::wording::quoted;

/// The keywords of the declarations that a table requires.
fn required(table: Table) -> &'static [&'static str] {
    match table {
        Table::Tricks => &["players", "colours", "numbers", "leader", "winner"],
        Table::Well => &["columns", "figure"],
    }
}

/// Reports what the table lacks, and what belongs to the other table.
pub fn check_parts(checker: &mut Checker) {
    let draft = checker.draft;
    let piles = draft
        .definitions
        .iter()
        .filter(|entry| matches!(entry.value.definition, Definition::Pile { .. }));
    let named = [
        ("figure", draft.figures.iter().next().map(|entry| entry.span), Table::Well),
        ("team", draft.teams.iter().next().map(|entry| entry.span), Table::Tricks),
        (
            "call",
            draft
                .calls
                .iter()
                .find(|entry| entry.layer < draft.lineage.len())
                .map(|entry| entry.span),
            Table::Tricks,
        ),
        ("phase", draft.phases.iter().next().map(|entry| entry.span), Table::Tricks),
        ("secret", draft.secrets.iter().next().map(|entry| entry.span), Table::Tricks),
        ("pile", piles.map(|entry| entry.span).next(), Table::Tricks),
    ];
    let named =
        named.into_iter().filter_map(|(keyword, span, table)| Some((keyword, span?, Some(table))));
    let declared: Vec<_> = draft.parts.titles.iter().copied().chain(named).collect();
    for &(keyword, span, table) in &declared {
        if table.is_some_and(|table| table != draft.table) {
            let message =
                format!("a game that plays {} has no {}", draft.table.name(), quoted(keyword));
            checker.mistakes.declare(
                span,
                message,
                "remove it, or change the table on the `game` line",
            );
        }
    }
    for keyword in required(draft.table) {
        if declared.iter().all(|(declared, ..)| declared != keyword)
            && !draft.doubtful.contains(keyword)
        {
            let message = format!("this game has no {} declaration", quoted(keyword));
            let sample = sample_of(keyword).expect("each of these has a sample");
            checker.mistakes.declare(
                draft.lineage[0].span,
                message,
                format!("add one, such as `{sample}`"),
            );
        }
    }
}

pub fn check_setup(checker: &mut Checker) -> Option<Setup> {
    match checker.draft.table {
        Table::Tricks => check_tricks(checker).map(|tricks| Setup::Tricks(tricks.into())),
        Table::Well => check_well(checker).map(Setup::Well),
    }
}

pub fn check_score(checker: &mut Checker) -> Option<Score> {
    let entry = checker.draft.parts.score?;
    let written = entry.value;
    let (scope, player) = checker.score_scope(entry.span);
    Some(Score {
        player,
        value: checker.whole_as(written, Type::NUMBER, &scope.shared())?,
        span: written.span,
    })
}

pub fn check_ends(checker: &mut Checker, stages: &mut Stages) {
    for &(moment, when) in &checker.draft.parts.ends {
        let suits = |moment: Moment| {
            moment.has_updates() && ![Moment::Arrival, Moment::End].contains(&moment)
        };
        let Some(moment) = checker.moment(moment, suits, "a game cannot end") else { continue };
        if let Some(condition) = checker.whole_as(when, Type::TRUTH, &checker.scope_at(moment)) {
            stages.of(moment).for_each(|stage| stage.ends.push((condition.clone(), when.span)));
        }
    }
}

/// To know that there is no legal move, every move is tried after each.
pub fn count_looking_ahead(checker: &mut Checker) -> Option<()> {
    let span = checker.draft.parts.ends_when_stuck?;
    let (cards, calls) = (checker.vocabulary.deck.len(), &checker.vocabulary.calls);
    let moves = if calls.has_calls_during_play {
        cards + calls.texts.len()
    } else {
        cards.max(calls.texts.len())
    };
    checker.add_steps(checker.cost.steps.saturating_mul(moves as u64), span)
}

fn check_tricks(checker: &mut Checker) -> Option<Tricks> {
    let parts = &checker.draft.parts;
    checker.check_teams();
    let (phases, card_colour) = (check_phases(checker), check_card_colour(checker));
    let (offers, as_match) = (check_offers(checker), check_match(checker));
    let hands = match parts.hands {
        Some(Declared { value: (word, _), .. }) => {
            checker.choose("use of hands", word, &Hands::ALL, Hands::name)
        }
        None => Some(Hands::Unused),
    };
    let deal =
        parts.deal.and_then(|deal| check_deal(checker, deal.value.0, deal.value.1, deal.span));
    let sitting_out = parts.sitting_out.and_then(|Declared { value: written, .. }| {
        let set = checker.whole(written, &Scope::at(When::Between))?;
        Some((checker.players(&set, written.span)?, written.span))
    });
    let leader = parts.leader.and_then(|Declared { value: [first, next], .. }| {
        let first_leader = check_player(checker, first, &Scope::at(Moment::Start));
        let next_leader = check_player(checker, next, &Scope::at(Moment::AfterRound));
        if first_leader.as_ref().and_then(Expr::as_constant) == Some(NONE) {
            checker.foresee(Fault { problem: FaultKind::NoLeader, span: first.span });
        }
        Some(((first_leader?, next_leader?), first.span))
    });
    let winner = parts.winner.and_then(|Declared { value: written, .. }| {
        Some((check_player(checker, written, &Scope::at(When::Winner))?, written.span))
    });
    if hands == Some(Hands::Unused) {
        refuse_use_of_hands(checker);
    }
    let ((first_leader, next_leader), first_leader_span) = leader?;
    let (winner, winner_span) = winner?;
    Some(Tricks {
        hands: hands?,
        deal,
        phases: phases?,
        offers: offers?,
        as_match,
        sitting_out,
        first_leader,
        first_leader_span,
        next_leader,
        winner,
        winner_span,
        ends_when_stuck: parts.ends_when_stuck,
        card_colour: card_colour?,
        round_colour: shown_round_colour(checker),
    })
}

fn refuse_use_of_hands(checker: &mut Checker) {
    let parts = &checker.draft.parts;
    let updated = parts.hands.filter(|hands| !hands.value.1.is_empty()).map(|hands| hands.span);
    for span in updated.into_iter().chain(parts.deal.map(|deal| deal.span)) {
        checker.mistakes.declare(
            span,
            "this needs hands, and the game does not use any",
            "write `hands required` or `hands optional`",
        );
    }
}

fn check_card_colour(checker: &mut Checker) -> Option<Expr> {
    let span =
        checker.draft.parts.card_colour.map_or(checker.draft.lineage[0].span, |entry| entry.span);
    let card = Typed::new(Expr::read(Register::PLAY), Type::One(Kind::Play));
    let scope = Scope::at(Moment::BeforeMove);
    let colour = checker.colour_of(card, span, &scope)?.expr;
    if checker.draft.parts.card_colour.is_some() {
        checker.count(&colour, &scope, span)?;
    }
    Some(colour)
}

/// A variant may have made its parent's declaration senseless without ever reading it.
/// Reports then show no round colour.
fn shown_round_colour(checker: &mut Checker) -> Option<Expr> {
    let declared = checker.draft.parts.round_colour;
    let before = checker.checkpoint();
    let span = declared.map_or(checker.draft.lineage[0].span, |entry| entry.span);
    let colour = checker.round_colour(span, &Scope::at(When::Winner));
    if declared.is_some_and(|entry| entry.layer > 0) {
        checker.roll_back(before);
    }
    colour.map(|colour| colour.expr).filter(|colour| colour.cost() <= limits::EVALUATION_STEPS)
}

fn check_deal<'a>(
    checker: &mut Checker<'a, '_>,
    each: &'a Expression,
    shares: &'a [(Expression, Name)],
    span: Span,
) -> Option<Deal> {
    let size = checker.whole(each, &Scope::at(When::Setup("`deal`")))?;
    let each = match size.expr.op() {
        Op::Range(low, high, _) => [low.clone(), high.clone()],
        _ => checker.require(&size, Type::NUMBER, each.span).map(|size| [size.clone(), size])?,
    };
    let mut deal = Deal { span, each, piles: Vec::new(), aside: Vec::new() };
    for (count, name) in shares {
        let entry = checker.definition("pile", name, |_, _| true)?;
        // An empty deck has a mistake of its own, and says nothing of how many cards there are.
        let cards = checker.vocabulary.deck.len() as Value;
        let bounds = Bounds { low: 0, high: (cards > 0).then_some(cards), span };
        let size = checker.constant(&name.value, count, Type::NUMBER, Some(bounds))? as usize;
        let is_new = |register| {
            !deal.aside.contains(&register)
                && deal.piles.iter().all(|pile| pile.register != register)
        };
        match (
            entry.value.definition,
            checker
                .known
                .stored
                .get(entry.name)
                .and_then(Option::as_ref)
                .filter(|fact| is_new(fact.register)),
        ) {
            (Definition::Pile { .. }, Some(fact)) => {
                let order = checker.ordered_pile(&fact.name).map(|pile| pile.order);
                deal.piles.push(Pile {
                    name: fact.name.clone(),
                    register: fact.register,
                    size,
                    order,
                });
            }
            (Definition::Given(_), Some(fact))
                if size == 1 && fact.per.is_empty() && fact.ty.kind() == Some(Kind::Card) =>
            {
                deal.aside.push(fact.register);
            }
            _ => {
                let message = format!("these cards cannot be dealt to {}", quoted(&name.value));
                return checker.refuse(
                    Code::Declaration,
                    name.span,
                    message,
                    "deal to each `pile` once, or 1 to a given card",
                );
            }
        }
    }
    Some(deal)
}

/// A player or none; a play stands for whoever made it.
pub fn check_player<'a>(
    checker: &mut Checker<'a, '_>,
    expression: &'a Expression,
    scope: &Scope<'a>,
) -> Option<Expr> {
    let mut typed = checker.whole(expression, scope)?;
    if typed.ty.kind() == Some(Kind::Play) {
        typed = typed.field(Field::PLAYER, Kind::Player);
    }
    checker.require(&typed, Type::Maybe(Kind::Player), expression.span)
}
