//! The best player as C++ source: a table, and the contest's four functions.

use hashbrown::HashMap;

use super::{Solution, Whereabouts};
use crate::log::contest::figure_numbers;
use crate::table::{Figure, Move};
use crate::wording::counted;

impl Solution {
    pub fn cpp(&mut self) -> String {
        let promise = match self.survives() {
            None => "It survives for ever, whichever figures the rules let come.".to_owned(),
            Some(count) => format!(
                "No player survives for ever; this one is sure to place {}.",
                counted(count as usize, "figure")
            ),
        };
        let numbers = figure_numbers(&self.board.rules().vocabulary);
        let figures = numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(", ");
        let steps = self.table();
        format!(
            include_str!("player.cpp.in"),
            game = self.board.rules().name(),
            promise = promise,
            figures = figures,
            count = numbers.len(),
            steps = steps
        )
    }

    /// A row for each position that the player can reach, numbered in order of discovery.
    fn table(&mut self) -> String {
        let mut positions: Vec<Whereabouts> = vec![Self::START];
        let mut rows: HashMap<_, _> = HashMap::from([(Self::START, 0)]);
        let (mut table, mut done) = (String::new(), 0);
        while let Some(&from) = positions.get(done) {
            table += "   ";
            for figure in Figure::all(self.board.rules()) {
                let step = match self.promise_against(from, figure) {
                    Some(_) => (self.board.any_move(figure), None),
                    None => self.best(from, figure),
                };
                let (Move::Drop { position, rotation, .. }, next) = step else { continue };
                let row = *rows.entry(next).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                });
                table += &format!(" {{{row}, {position}, {rotation}}},");
            }
            table += "\n";
            done += 1;
        }
        table
    }
}
