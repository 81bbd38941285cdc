//! A few of the endlessly many stacks that a log may draw. They can give a game, and prove nothing.

use crate::analysis::proofs::question::Question;
use crate::blocks::{Stack, low_bits};
use crate::eval::Machine;
use crate::limits;
use crate::model::RuleSet;
use crate::table::Transcript;

const HEIGHTS: [usize; 13] = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 64];

/// The same openings, each with some stacks. An opening comes with the side that wrote it.
pub fn with_some_stacks(
    question: &Question,
    openings: &[(Transcript, usize)],
) -> Vec<(Transcript, usize)> {
    let drawn = |(game, writer): &(Transcript, usize)| {
        let (game, writer) = (game.clone(), *writer);
        let stacks = width(&game, &question.sides[writer]).map(some_stacks).unwrap_or_default();
        stacks.into_iter().map(move |stack| {
            let mut game = game.clone();
            game.opening.set_stack(stack);
            (game, writer)
        })
    };
    openings.iter().flat_map(drawn).take(limits::OPENINGS).collect()
}

fn width(game: &Transcript, rules: &RuleSet) -> Option<usize> {
    let mut machine = Machine::new(game.opening.registers(rules));
    let width = usize::try_from(rules.well()?.columns.eval_quietly(&mut machine)?).ok()?;
    (1..=limits::SET_SIZE).contains(&width).then_some(width)
}

/// The empty one, and at each height a tower, a shaft, and lines that cover one another's holes.
fn some_stacks(width: usize) -> Vec<Stack> {
    let mut stacks = vec![Stack::new(width)];
    // In one column, every line is empty or full.
    if width > 1 {
        let open_on_the_right = low_bits(width - 1) as u64;
        let patterns =
            [[1; 2], [open_on_the_right; 2], [open_on_the_right, open_on_the_right << 1]];
        for height in HEIGHTS {
            for lines in patterns {
                stacks
                    .push_mut(Stack::new(width))
                    .set_lines(lines.into_iter().cycle().take(height));
            }
        }
    }
    stacks.dedup();
    stacks
}
