//! What is asked about each game from outside the rule files. It sees what a score sees.

use crate::compile::checker::Checker;
use crate::compile::scope::Scope;
use crate::diagnostic::Code;
use crate::eval::{Expr, Kind, Op, Type};
use crate::model::{Measure, Moment, Survey};
use crate::syntax::tree::Expression;

pub fn check_survey(checker: &mut Checker) -> Survey {
    let mut survey = Survey::default();
    for asked in checker.draft.asked {
        if let Some(name) = &asked.name {
            survey.measures.extend(measure(checker, name, &asked.value));
        } else if let Some(condition) =
            checker.whole_as(&asked.value, Type::TRUTH, &Scope::at(Moment::End))
        {
            let earlier = survey.filter.take().unwrap_or(Expr::constant(1));
            survey.filter = Some(Expr::new(Op::And(earlier, condition)));
        }
    }
    survey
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
