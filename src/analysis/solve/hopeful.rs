//! Looks for a small set of wells that the player can stay inside.
//!
//! Every well counts as safe until some figure has no move to a safe well. When no choice is
//! left open, the safe wells are closed under play, and that is a proof.

use super::board::Board;
use super::reliances::{ChoiceId, Reliances};
use super::{FOREVER, Unsolved, WellCounter};
use crate::analysis::memory_limit::{MemoryFull, MemoryLimit};
use crate::analysis::wells::{WellId, Wells};
use crate::blocks::Stack;

const LOST: u32 = 0;

struct HopefulSearch {
    memory_limit: MemoryLimit,
    wells: Wells,
    values: Vec<u32>,
    reliances: Reliances,
    open: Vec<ChoiceId>,
}

/// The wells and their values, or nothing if a player who leaves at most `most_holes` loses.
pub fn search(
    board: &mut Board,
    most_holes: usize,
    memory_limit: MemoryLimit,
    progress: WellCounter,
) -> Result<Option<(Wells, Vec<u32>)>, Unsolved> {
    let reliances = Reliances::new(board.figures());
    let mut search = HopefulSearch {
        memory_limit,
        wells: Wells::default(),
        values: Vec::new(),
        reliances,
        open: Vec::new(),
    };
    search.add(&board.start).map_err(|full| search.wells.out_of_memory(full))?;
    let (mut best_key, mut steps) = (Vec::new(), 0_u64);
    while let Some(choice) = search.open.pop() {
        let (well, figure) = search.reliances.split(choice);
        if search.values[well as usize] == LOST {
            continue;
        }
        let mut best = None;
        board.enter(search.wells.key(well));
        if !board.may_come(figure)? {
            continue;
        }
        board.each_turn(figure, |_, key, stack| {
            let holes = stack.holes(u64::MAX);
            if holes > most_holes {
                return Ok(());
            }
            let seen = search.wells.find(key);
            // Lower is better. It only steers the search, and never changes the answer.
            let rank = (seen.is_none(), holes, weight(stack));
            if seen.is_none_or(|next| search.values[next as usize] != LOST)
                && best.is_none_or(|(old, _)| rank < old)
            {
                best = Some((rank, seen));
                key.clone_into(&mut best_key);
            }
            Ok(())
        })?;
        let settled = match best {
            Some((_, seen)) => seen
                .map_or_else(|| search.add(&best_key), Ok)
                .map(|next| search.reliances.rely_on(next, choice)),
            None if well == 0 => return Ok(None),
            None => search.lose(well),
        };
        settled.map_err(|full| search.wells.out_of_memory(full))?;
        steps += 1;
        if steps % 8192 == 0 {
            progress(search.wells.len());
        }
    }
    Ok(Some((search.wells, search.values)))
}

impl HopefulSearch {
    fn add(&mut self, key: &[u8]) -> Result<WellId, MemoryFull> {
        let well = self.wells.add(key, &mut self.memory_limit)?;
        self.memory_limit.push(&mut self.values, FOREVER)?;
        self.reliances
            .add_well(&mut self.memory_limit)?
            .try_for_each(|choice| self.memory_limit.push(&mut self.open, choice))?;
        Ok(well)
    }

    fn lose(&mut self, well: WellId) -> Result<(), MemoryFull> {
        self.values[well as usize] = LOST;
        while let Some(choice) = self.reliances.release(well) {
            self.memory_limit.push(&mut self.open, choice)?;
        }
        Ok(())
    }
}

/// High blocks weigh most, so that the player keeps the stack low and level.
fn weight(stack: &Stack) -> u64 {
    let lines = stack.lines().iter().zip(1..);
    lines.map(|(line, height)| u64::from(line.count_ones()) * height * height).sum()
}
