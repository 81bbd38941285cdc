//! How wide a well is, what lies in it at the start, and what its player sees and holds.

use crate::blocks::Stack;
use crate::compile::checker::Checker;
use crate::compile::scope::{Scope, When};
use crate::diagnostic::Code;
use crate::eval::{FaultKind, Type, Value};
use crate::limits;
use crate::model::{Hold, Well};
use crate::syntax::hold::{HELD, HOLD, RELEASED};
use crate::syntax::tree::Name;

pub fn check_well(checker: &mut Checker) -> Option<Well> {
    let written = checker.draft.parts.columns?.value;
    let columns = checker.whole_as(written, Type::NUMBER, &Scope::at(When::Setup("`columns`")))?;
    let width = columns.as_constant();
    if let Some(width) = width.filter(|width| !(1..=limits::SET_SIZE as Value).contains(width)) {
        let message = format!("{}, not {width}", FaultKind::BadWidth);
        return checker.refuse(Code::Limit, written.span, message, FaultKind::BadWidth.help());
    }
    let (stack_optional, rows) =
        checker.draft.parts.stack.map_or((false, &[][..]), |stack| stack.value);
    let stack = if rows.is_empty() {
        None
    } else {
        Some((check_stack(checker, rows, width)?, rows[0].span))
    };
    let (previews, hold) = (check_previews(checker), check_hold(checker));
    Some(Well { columns, span: written.span, stack, stack_optional, previews: previews?, hold })
}

fn check_previews(checker: &mut Checker) -> Option<usize> {
    let Some(written) = checker.draft.parts.preview.map(|own| own.value) else { return Some(0) };
    let count = checker.whole_as(written, Type::NUMBER, &Scope::at(When::Load))?.as_constant();
    match count.map(usize::try_from) {
        Some(Ok(count @ 0..=limits::PREVIEWS)) => Some(count),
        _ => {
            let but = count.map(|count| format!(", not {count}")).unwrap_or_default();
            let message = format!("a well has 0 to {} previews{but}", limits::PREVIEWS);
            checker.refuse(Code::Limit, written.span, message, "choose a number in that range")
        }
    }
}

fn check_hold(checker: &mut Checker) -> Option<Hold> {
    let offers = &checker.draft.offers;
    for offer in offers.iter() {
        if offer.name != HOLD {
            let help = "write `offer hold`, or change the table on the `game` line";
            checker.mistakes.declare(offer.span, "a well can offer only `hold`", help);
        } else if let Some(when) = offer.value {
            let help = "say when it is forbidden in a rule `before hold`";
            checker.mistakes.declare(when.span, "the offer of a hold takes no condition", help);
        }
    }
    let register = |name| Some(checker.known.stored.get(name)?.as_ref()?.register);
    checker.draft.calls.get(HOLD)?;
    let is_offered = offers.get(HOLD).is_some() && !checker.draft.dropped_calls.contains(&HOLD);
    Some(Hold { held: register(HELD)?, released: register(RELEASED)? }).filter(|_| is_offered)
}

fn check_stack(checker: &mut Checker, rows: &[Name], width: Option<Value>) -> Option<Stack> {
    match Stack::from_picture(&Vec::from_iter(rows.iter().map(|row| row.value.as_str()))) {
        Err((flaw, row)) => {
            checker.refuse(Code::Declaration, rows[row].span, flaw.in_words().0, flaw.in_words().1)
        }
        Ok(stack) if width.is_some_and(|width| width != stack.width() as Value) => checker.refuse(
            Code::Declaration,
            rows[0].span,
            FaultKind::StackWidth.to_string(),
            FaultKind::StackWidth.help(),
        ),
        Ok(stack) => Some(stack),
    }
}
