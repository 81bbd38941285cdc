//! `referee play`.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use super::solve::SolveOptions;
use crate::analysis::solve::fits_a_contest;
use crate::api::Player;
use crate::cli::logs::{STDIN, is_standard_stream};
use crate::cli::options::RuleOptions;
use crate::cli::system::console::Console;
use crate::cli::{Done, Exit, Failure};
use crate::diagnostic::{Code, Diagnostic};
use crate::log::contest;
use crate::model::Table;
use crate::source::Source;
use crate::wording::counted;
use crate::{files, limits};

const EXAMPLES: &str = "\
Examples:
  echo 3 1 3 2 | referee play
  referee play --set width=4 < 01.in

To play a game yourself, use `referee try`.";

/// Answer a Mini Tetris test: read a contest input, and print a move for each figure
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// The contest's input; `-` is standard input
    #[arg(default_value = "-")]
    input: PathBuf,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    search: SolveOptions,
}

impl Play {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.load_for(Table::Well, "play")?;
        fits_a_contest(&rules.set)?;
        let file = (!is_standard_stream(&self.input)).then(|| files::INPUT.read(&self.input));
        let file = file.transpose()?;
        let mut player = Player::following(self.search.run(&rules)?, &rules);
        let (input, answered) = match file {
            Some(file) => (file, 0),
            None => converse(&mut player, console)?,
        };
        let figures = contest::read_figures(&input, &rules.set.vocabulary)?;
        let (mut placed, mut answers) = (0, String::new());
        player.init(figures.len());
        for (index, &figure) in figures.iter().enumerate() {
            player
                .place(figure)
                .map_err(|mistake| mistake.at(contest::word_site(&input, index + 1)))?;
            placed += usize::from(!player.has_lost());
            if index >= answered {
                answers += &last_move(&player);
            }
        }
        console.out.write_all(answers.as_bytes())?;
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

/// Answers at once for as long as standard input has one number to a line, which is how a judge
/// that waits for each answer writes it. Gives the whole input, and how many figures are answered.
fn converse(player: &mut Player, console: &mut Console) -> Result<(Source, usize), Failure> {
    const LONGEST_LINE: u64 = 32;
    let (mut stdin, mut heard) = (io::stdin().lock(), Vec::new());
    let mut number = || {
        let start = heard.len();
        stdin.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut heard).ok()?;
        str::from_utf8(heard[start..].strip_suffix(b"\n")?).ok()?.trim().parse::<i32>().ok()
    };
    let (count, mut answered) = (number().unwrap_or(0).min(limits::LOG_ENTRIES as i32), 0);
    while answered < count && number().is_some_and(|figure| player.new_figure(figure).is_ok()) {
        console.out.write_all(last_move(player).as_bytes())?;
        console.out.flush()?;
        answered += 1;
    }
    Ok((files::INPUT.read_stream(STDIN, heard.chain(stdin))?, answered as usize))
}

/// As a line of the contest's output.
fn last_move(player: &Player) -> String {
    format!("{} {}\n", player.get_position(), player.get_rotation())
}
