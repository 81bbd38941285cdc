//! The figures of a well.

use super::checker::Checker;
use crate::blocks::Shape;
use crate::diagnostic::Code;
use crate::eval::Rotations;
use crate::limits;
use crate::syntax::tree::{self, Name};
use crate::wording::quoted;

impl Checker<'_, '_> {
    pub fn declare_figures(&mut self) {
        let figures: Vec<_> = self.draft.figures.iter().map(|entry| entry.value).collect();
        if figures.last().is_some_and(|last| {
            self.within(figures.len(), limits::SET_SIZE, "figures", last.name.span)
        }) {
            self.distinct(
                &figures.iter().map(|figure| &figure.name).collect::<Vec<_>>(),
                "the name",
            );
            self.vocabulary.figures =
                figures.into_iter().filter_map(|figure| self.figure(figure)).collect();
        }
    }

    fn figure(&mut self, tree::Picture { name, rows }: &tree::Picture) -> Option<Rotations> {
        self.is_one_word(name);
        let side = rows.iter().map(|row| row.value.len()).chain([rows.len()]).max().unwrap_or(0);
        if side > limits::FIGURE_SIDE {
            let message = format!(
                "a figure's picture has at most {} rows and columns, the limit",
                limits::FIGURE_SIDE
            );
            return self.refuse(Code::Limit, name.span, message, "draw a smaller figure");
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
            return self.refuse(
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
}
