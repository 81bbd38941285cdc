//! `referee play`.

use std::io::Write;
use std::path::PathBuf;

use super::console::Console;
use super::options::RuleOptions;
use super::solve::Search;
use super::{Done, Exit, logs};
use crate::diagnostic::{Code, Diagnostic};
use crate::log::contest;
use crate::wording::counted;
use crate::{Player, Table, files};

const EXAMPLES: &str = "\
Examples:
  echo 3 1 3 2 | referee play
  referee play --set width=4 < 01.in";

/// Answer the Mini Tetris contest problem: print a move for each figure in its input
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// The sample grader's input; `-` is standard input
    #[arg(default_value = "-")]
    input: PathBuf,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    search: Search,
}

impl Play {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.load_for(Table::Well, "play")?;
        let input = logs::read(&self.input, files::INPUT)?;
        let figures = contest::read_figures(&input, &rules.set.vocabulary)?;
        let mut player = Player::following(self.search.run(&rules)?, &rules);
        let (mut placed, mut answers) = (0, Vec::new());
        for (index, &figure) in figures.iter().enumerate() {
            player
                .place(figure)
                .map_err(|mistake| mistake.at(contest::figure_site(&input, index)))?;
            placed += usize::from(!player.has_lost());
            writeln!(answers, "{} {}", player.get_position(), player.get_rotation())?;
        }
        console.out.write_all(&answers)?;
        if let Some(sure) = player.sure_to_place().filter(|_| player.has_lost()) {
            console.worsen(Exit::Failed);
            let message = format!("the player loses at figure {} of {}", placed + 1, figures.len());
            let help = format!(
                "under these rules no player is sure to place more than {}",
                counted(sure, "figure")
            );
            console.warn(&Diagnostic::new(Code::Program, message).with_help(help));
        }
        Ok(())
    }
}
