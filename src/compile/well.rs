//! How wide a well is, and what lies in it at the start.

use super::checker::Checker;
use super::scope::{Scope, When};
use crate::blocks::Stack;
use crate::diagnostic::Code;
use crate::eval::{FaultKind, Type};
use crate::limits;
use crate::model::Well;
use crate::syntax::tree::{Name, Part};

impl Checker<'_, '_> {
    pub fn well(&mut self) -> Option<Well> {
        let Part::Columns(written) = self.draft.parts.get("columns")?.value else { return None };
        let columns = self.whole_as(written, Type::NUMBER, &Scope::at(When::Setup("`columns`")))?;
        let width = columns.as_constant();
        if let Some(width) = width.filter(|width| !(1..=limits::SET_SIZE as i64).contains(width)) {
            let message = format!("{}, not {width}", FaultKind::BadWidth);
            return self.refuse(Code::Limit, written.span, message, FaultKind::BadWidth.help());
        }
        let (stack_optional, rows) = match self.draft.parts.get("stack").map(|entry| entry.value) {
            Some(Part::Stack { optional, rows }) => (*optional, rows.as_slice()),
            _ => (false, &[][..]),
        };
        let stack =
            if rows.is_empty() { None } else { Some((self.stack(rows, width)?, rows[0].span)) };
        Some(Well { columns, span: written.span, stack, stack_optional })
    }

    fn stack(&mut self, rows: &[Name], width: Option<i64>) -> Option<Stack> {
        match Stack::from_picture(&Vec::from_iter(rows.iter().map(|row| row.value.as_str()))) {
            Err((flaw, row)) => {
                self.refuse(Code::Declaration, rows[row].span, flaw.in_words().0, flaw.in_words().1)
            }
            Ok(stack) if width.is_some_and(|width| width != stack.width() as i64) => self.refuse(
                Code::Declaration,
                rows[0].span,
                FaultKind::StackWidth.to_string(),
                FaultKind::StackWidth.help(),
            ),
            Ok(stack) => Some(stack),
        }
    }
}
