//! A well and its drops as columns of small numbers, for a learner. Larger ones count as 255.

use super::features::{Flaws, Impact};
use crate::host::{TableView, View};
use crate::model::RuleSet;
use crate::players::encoding::ColumnNames;
use crate::table::{Figure, Move, State};

const OF_A_DROP: [&str; 6] =
    ["landing_height", "eroded", "row_transitions", "column_transitions", "shafts", "holes"];

pub fn names(rules: &RuleSet, width: usize) -> ColumnNames {
    let mut names = ColumnNames::new();
    for measure in ["height", "holes"] {
        names.of_the_turn.extend((0..width).map(|column| format!("{measure}(column={column})")));
    }
    let previews = (1..=rules.previews()).map(|place| format!("next_{place}"));
    for place in ["figure".to_owned(), "held".to_owned()].into_iter().chain(previews) {
        let name = |figure: Figure| format!("{place}({})", figure.name(&rules.vocabulary));
        names.of_the_turn.extend(Figure::all(rules).map(name));
    }
    names.of_a_move.extend(OF_A_DROP.map(str::to_owned));
    names
}

/// `start_of` says where the columns of a move begin.
pub fn write(view: &View, after: &mut State, start_of: impl Fn(Move) -> usize, row: &mut [u8]) {
    let (rules, TableView::Well(well)) = (view.rules(), view.table()) else { return };
    let (stack, width) = (well.stack(), well.stack().width());
    for column in 0..width {
        row[column] = at_most_255(stack.height(column));
        row[width + column] = at_most_255(stack.holes(1 << column));
    }
    let previews = view.previews().iter().copied().map(Some);
    let places = (2 * width..).step_by(rules.vocabulary.figures.len());
    for (start, figure) in places.zip([view.figure(), well.held(rules)].into_iter().chain(previews))
    {
        figure.into_iter().for_each(|figure| row[start + usize::from(figure.0)] = 1);
    }

    for &made in view.legal.iter().filter(|made| made.is_a_drop()) {
        let mut impact = Impact::default();
        after.clone_from(well);
        // Whoever makes a move that fails will hear of it then.
        let _ = after.step(rules, made, &mut impact);
        let Flaws { row_transitions, column_transitions, shafts, holes } = Flaws::of(after.stack());
        let height = impact.height.round() as u32;
        let features = [height, impact.eroded, row_transitions, column_transitions, shafts, holes];
        row[start_of(made) + 1..][..OF_A_DROP.len()].copy_from_slice(&features.map(at_most_255));
    }
}

fn at_most_255(number: impl TryInto<u8>) -> u8 {
    number.try_into().unwrap_or(u8::MAX)
}
