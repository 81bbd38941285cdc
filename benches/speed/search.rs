//! A plain exhaustive search of Mini Tetris, with the rules hard-coded.

use std::collections::HashMap;

use crate::checker::{FIGURES, drop_figure};

/// The figures that the best player is sure to place, unless that is without end.
pub fn sure_to_place(width: usize, limit: usize) -> Option<usize> {
    let (mut wells, mut numbers) = (vec![0], HashMap::from([(0, 0)]));
    // The wells that each well and figure can lead to, end to end.
    let (mut targets, mut ends) = (Vec::<u32>::new(), vec![0]);
    while let Some(&well) = wells.get(ends.len() / FIGURES.len()) {
        for (rotations, distinct) in FIGURES.iter().zip([2, 2, 4]) {
            for &(taken, rows) in &rotations[..distinct] {
                for (next, _) in (0..=width - taken)
                    .filter_map(|position| drop_figure(well, rows, position, width, limit))
                {
                    targets.push(*numbers.entry(next).or_insert_with(|| {
                        wells.push(next);
                        wells.len() as u32 - 1
                    }));
                }
            }
            ends.push(targets.len());
        }
    }

    let mut alive = vec![true; wells.len()];
    for placed in 0.. {
        let has_move = |choice: usize| {
            targets[ends[choice]..ends[choice + 1]].iter().any(|&next| alive[next as usize])
        };
        let survivors: Vec<bool> = (0..wells.len())
            .map(|well| alive[well] && (3 * well..3 * well + 3).all(has_move))
            .collect();
        if !survivors[0] {
            return Some(placed);
        }
        if survivors == alive {
            break;
        }
        alive = survivors;
    }
    None
}
