//! The longest resistance in a game that cannot be won.

use super::{Solution, Whereabouts};
use crate::log::NewLog;
use crate::wording::counted;

impl Solution {
    /// The best player against the worst figures. Only the last move breaks a rule.
    pub fn witness(&mut self) -> Option<NewLog> {
        let survives = self.survives()? as usize;
        let heading = vec![
            format!(
                "The best player is sure to place {}, and no more.",
                counted(survives, "figure")
            ),
            "Each figure here is the worst that could come, and each move lasts longest."
                .to_owned(),
            "The comments draw the well after each move, from the top line down.".to_owned(),
        ];
        let mut log = NewLog { heading, ..NewLog::default() };
        let mut position: Whereabouts = Self::START;
        while let Some(well) = position {
            let (_, turn, next) = self.worst_figure(well)?;
            for made in turn {
                log.remarks.push(if made.is_a_drop() {
                    self.remark(next)
                } else {
                    "into the hold".to_owned()
                });
                log.game.moves.push(made);
            }
            position = next;
        }
        Some(log)
    }

    fn remark(&mut self, position: Whereabouts) -> String {
        let Some(well) = position else {
            return "every move of this figure loses".to_owned();
        };
        self.board.enter(self.wells.key(well));
        let lines = self.board.stack().picture();
        if lines.is_empty() { "empty".to_owned() } else { lines.join(" ") }
    }
}
