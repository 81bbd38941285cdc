//! How wide a well is, and what lies in it at the start.

use crate::blocks::Stack;
use crate::compile::checker::Checker;
use crate::compile::scope::{Scope, When};
use crate::diagnostic::Code;
use crate::eval::{FaultKind, Type, Value};
use crate::limits;
use crate::model::Well;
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
    Some(Well { columns, span: written.span, stack, stack_optional })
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
