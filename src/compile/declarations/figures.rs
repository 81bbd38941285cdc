//! The figures of a well.

use super::kinds::{are_distinct, is_one_word, is_within};
use crate::blocks::Shape;
use crate::compile::checker::Checker;
use crate::diagnostic::Code;
use crate::eval::Rotations;
use crate::limits;
use crate::syntax::tree;
use crate::syntax::tree::Name;
use crate::wording::quoted;

pub fn declare_figures(checker: &mut Checker) {
    let figures: Vec<_> = checker.draft.figures.iter().map(|entry| entry.value).collect();
    if figures.last().is_some_and(|last| {
        is_within(checker, figures.len(), limits::SET_SIZE, "figures", last.name.span)
    }) {
        are_distinct(
            checker,
            &figures.iter().map(|figure| &figure.name).collect::<Vec<_>>(),
            "the name",
        );
        checker.vocabulary.figures =
            figures.into_iter().filter_map(|figure| check_figure(checker, figure)).collect();
    }
}

fn check_figure(
    checker: &mut Checker,
    tree::Picture { name, rows }: &tree::Picture,
) -> Option<Rotations> {
    is_one_word(checker, name);
    let side = rows.iter().map(|row| row.value.len()).chain([rows.len()]).max().unwrap_or(0);
    if side > limits::FIGURE_SIDE {
        let message = format!(
            "a figure's picture has at most {} rows and columns, the limit",
            limits::FIGURE_SIDE
        );
        return checker.refuse(Code::Limit, name.span, message, "draw a smaller figure");
    }
    let mask = |row: &Name| row.value.match_indices('#').map(|(column, _)| 1 << column).sum();
    let masks: Vec<u64> = rows.iter().rev().map(mask).collect();
    let Some(mut shape) = Shape::new(&masks) else {
        let flaw = if masks.iter().all(|&row| row == 0) {
            "has no blocks"
        } else {
            "has a gap right across it"
        };
        let message = format!("figure {} {flaw}", quoted(&name.value));
        return checker.refuse(
            Code::Declaration,
            name.span,
            message,
            "draw it below its name, with `#` for each block",
        );
    };
    let rotations = std::array::from_fn(|_| {
        let next = shape.turned();
        std::mem::replace(&mut shape, next)
    });
    Some(Rotations { name: name.value.clone(), rotations })
}
