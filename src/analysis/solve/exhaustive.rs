//! Visits every reachable well, and works out how long the player lasts from each.

use super::board::Board;
use super::reliances::{ChoiceId, Reliances};
use super::{FOREVER, Unsolved, WellCounter};
use crate::analysis::memory_limit::{MemoryFull, MemoryLimit};
use crate::analysis::wells::{WellId, Wells};
use crate::table::Figure;

/// The wells that each choice can lead to.
#[derive(Default)]
struct Graph {
    targets: Vec<WellId>,
    /// Where each choice's targets end.
    ends: Vec<u32>,
    /// For each well, whether it is worth one figure at the least.
    has_an_empty_hold: Vec<bool>,
}

pub fn search(
    board: &mut Board,
    mut memory_limit: MemoryLimit,
    progress: WellCounter,
) -> Result<(Wells, Vec<u32>), Unsolved> {
    let (mut wells, mut graph) = (Wells::default(), Graph::default());
    wells.add(&board.start, &mut memory_limit).map_err(|full| wells.out_of_memory(full))?;
    let mut well = 0;
    while well < wells.len() {
        board.enter(wells.key(well as WellId));
        memory_limit
            .push(&mut graph.has_an_empty_hold, board.has_an_empty_hold())
            .map_err(|full| wells.out_of_memory(full))?;
        for figure in Figure::all(board.rules()) {
            if !board.may_come(figure)? {
                // A choice that leads back to its own well is never the one that loses it.
                memory_limit
                    .push(&mut graph.targets, well as WellId)
                    .map_err(|full| wells.out_of_memory(full))?;
            } else {
                board.each_turn(figure, |_, key, _| {
                    let next =
                        wells.find(key).map_or_else(|| wells.add(key, &mut memory_limit), Ok);
                    next.and_then(|next| memory_limit.push(&mut graph.targets, next))
                        .map_err(|full| wells.out_of_memory(full))
                })?;
            }
            memory_limit
                .push(&mut graph.ends, graph.targets.len() as u32)
                .map_err(|full| wells.out_of_memory(full))?;
        }
        well += 1;
        if well % 4096 == 0 {
            progress(wells.len());
        }
    }
    let values = values(&graph, board.figures(), &mut memory_limit)
        .map_err(|full| wells.out_of_memory(full))?;
    Ok((wells, values))
}

/// Works back from the wells that some figure ends at once, in order of rising value.
/// A choice is worth one more than the last of its targets to fall.
fn values(
    graph: &Graph,
    figures: usize,
    memory_limit: &mut MemoryLimit,
) -> Result<Vec<u32>, MemoryFull> {
    let (mut values, mut cursors, mut fallen) = (Vec::new(), Vec::new(), Vec::new());
    let mut reliances = Reliances::new(figures);
    for _ in 0..graph.ends.len() / figures {
        reliances.add_well(memory_limit)?;
        memory_limit.push(&mut values, FOREVER)?;
    }
    memory_limit.reserve(&mut cursors, graph.ends.len())?;
    cursors.extend([0].iter().chain(&graph.ends).take(graph.ends.len()));
    memory_limit.reserve(&mut fallen, values.len())?;

    // Makes a choice rely on a target worth at least `level`, or else its well is worth `level`.
    let mut rely = |choice: ChoiceId,
                    level: u32,
                    reliances: &mut Reliances,
                    values: &mut [u32],
                    fallen: &mut Vec<WellId>| {
        let (well, _) = reliances.split(choice);
        let cursor: &mut u32 = &mut cursors[choice as usize];
        let targets = &graph.targets[*cursor as usize..graph.ends[choice as usize] as usize];
        match targets.iter().position(|&target| values[target as usize] >= level) {
            _ if values[well as usize] != FOREVER => {}
            Some(skipped) => {
                *cursor += skipped as u32;
                reliances.rely_on(targets[skipped], choice);
            }
            None => {
                values[well as usize] = level;
                fallen.push(well);
            }
        }
    };
    for least in [0, 1] {
        let is_due =
            |&choice: &usize| u32::from(graph.has_an_empty_hold[choice / figures]) == least;
        for choice in (0..graph.ends.len()).filter(is_due) {
            rely(choice as ChoiceId, least, &mut reliances, &mut values, &mut fallen);
        }
    }
    let mut next = 0;
    while let Some(&well) = fallen.get(next) {
        let level = values[well as usize] + 1;
        while let Some(choice) = reliances.release(well) {
            rely(choice, level, &mut reliances, &mut values, &mut fallen);
        }
        next += 1;
    }
    Ok(values)
}
