//! What is worked out once the scores are known: who has won, and the measures that are asked for
//! from outside the rule files. Both see what a score sees, and the scores.

use crate::compile::checker::Checker;
use crate::compile::expressions::facts::SCORE;
use crate::compile::scope::Scope;
use crate::diagnostic::Code;
use crate::eval::{Expr, Kind, Op, Register, Type};
use crate::model::{Fact, Measure, Measures, Moment, Table, WonBy};
use crate::syntax::tree::Expression;

/// A `let` is also checked apart from its uses, and may be meant for `won by`.
pub fn as_if_scores_were_known<'a, 'm, T>(
    checker: &mut Checker<'a, 'm>,
    check: impl FnOnce(&mut Checker<'a, 'm>) -> T,
) -> T {
    // Nothing that is checked so is ever worked out, so any register will do.
    checker.known.final_scores = has_scores(checker).then(|| scores_at(Register::FIRST_FREE));
    let checked = check(checker);
    checker.known.final_scores = None;
    checked
}

pub fn check_won_by(checker: &mut Checker) -> Option<WonBy> {
    let written = checker.draft.parts.won_by?.value;
    let (scores, scope) = (offer_scores(checker), Scope::at(Moment::End));
    let players = checker.players_or_team(written, &scope)?;
    let is_joint = names_all_or_none(&players, checker.vocabulary.players.len());
    Some(WonBy { players, scores, is_joint, span: written.span })
}

fn names_all_or_none(players: &Expr, seats: usize) -> bool {
    match players.op() {
        Op::If(_, one, other) => [one, other].into_iter().all(|own| names_all_or_none(own, seats)),
        Op::Constant(set) => [0, seats].contains(&(set.count_ones() as usize)),
        _ => false,
    }
}

pub fn check_measures(checker: &mut Checker) -> Measures {
    let mut measures = Measures::default();
    if !checker.draft.asked.is_empty() {
        measures.scores = offer_scores(checker);
    }
    for asked in checker.draft.asked {
        if let Some(name) = &asked.name {
            measures.all.extend(measure(checker, name, &asked.value));
        } else if let Some(condition) =
            checker.whole_as(&asked.value, Type::TRUTH, &Scope::at(Moment::End))
        {
            let earlier = measures.filter.take().unwrap_or(Expr::constant(1));
            measures.filter = Some(Expr::new(Op::And(earlier, condition)));
        }
    }
    measures
}

fn offer_scores(checker: &mut Checker) -> Option<Register> {
    let first = has_scores(checker).then(|| checker.allocate(checker.vocabulary.players.len()));
    checker.known.final_scores = first.map(scores_at);
    first
}

fn has_scores(checker: &Checker) -> bool {
    checker.draft.table == Table::Tricks && checker.draft.parts.score.is_some()
}

fn scores_at(register: Register) -> Fact {
    Fact { name: SCORE.to_owned(), ty: Type::NUMBER, per: vec![Kind::Player], register }
}

fn measure<'a>(
    checker: &mut Checker<'a, '_>,
    name: &str,
    written: &'a Expression,
) -> Option<Measure> {
    let (scope, player) = checker.score_scope(written.span);
    let value = checker.whole(written, &scope.shared())?;
    let Some(kind @ (Kind::Number | Kind::Truth)) = value.ty.kind() else {
        let message = format!(
            "a measure is a number or a truth value, and this is {}",
            checker.describe(value.ty)
        );
        let help = "compare it with something, or take the `.size` of a set";
        return checker.refuse(Code::Type, written.span, message, help);
    };
    Some(Measure {
        name: name.to_owned(),
        is_truth: kind == Kind::Truth,
        player: Some(player).filter(|&player| value.expr.reads(player)),
        value: value.expr,
    })
}
