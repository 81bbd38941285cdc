//! `referee generate`.

use std::io::Write;
use std::path::PathBuf;

use super::console::{Console, progress_bar};
use super::logs::is_standard_stream;
use super::options::{RandomPlay, RuleOptions};
use super::reference::LogWriter;
use super::save::{Saving, files_of};
use super::{Done, usage};
use crate::analysis::generate::{Generated, generate};
use crate::analysis::random::{Ending, RandomPlayer};
use crate::wording::{counted, printable};
use crate::{Log, Table};

const EXAMPLES: &str = "\
Examples:
  referee generate --rules hearts --count 100 --seed 1 --out logs
  referee generate --rules paradoks --slips 0.1 --out slips";

/// Write random logs for a rule set
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    #[command(flatten)]
    rules: RuleOptions,

    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// How many logs to write
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    count: u32,

    #[command(flatten)]
    play: RandomPlay,

    #[command(flatten)]
    saving: Saving,
}

impl Generate {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.load(Table::Tricks)?;
        let recipe = self.play.recipe();
        let digits = self.count.to_string().len().max(4);
        let files = || {
            (1..=self.count).map(|number| {
                (number, self.out.join(format!("{}-{number:0digits$}.ron", rules.name())))
            })
        };
        if is_standard_stream(&self.out) {
            return Err(usage(
                "each log is a file, so they cannot go to standard output",
                "name a folder",
            )
            .into());
        }
        let writer = LogWriter { rules: &rules, saver: self.saving.apart_from(files_of(&rules)) };
        files().try_for_each(|(_, file)| writer.saver.check(&file))?;

        let field = writer.rules_field(&self.out, console)?;
        let (mut player, mut stuck) = (RandomPlayer::new(&rules.set, recipe), 0);
        for (number, file) in progress_bar(self.count as usize, "logs").wrap_iter(files()) {
            let Generated { mut game, ending } = generate(&rules.set, &mut player, number.into())?;
            game.heading = vec![format!(
                "Random game {number} of seed {}, with slips {}.",
                recipe.seed, recipe.slips
            )];
            game.rules = Some(field.clone());
            let text = game.text(&rules.set);
            writer.saver.save(&file, &text)?;
            stuck += usize::from(ending == Ending::Stuck);
            if let Ending::Fault(_) = ending {
                rules.replay(&Log::parse(&file.to_string_lossy(), &text)?)?;
            }
        }
        let (logs, folder) = (counted(self.count as usize, "log"), self.out.to_string_lossy());
        writeln!(console.out, "wrote {logs} of {} to {}", rules.name(), printable(&folder))?;
        if stuck > 0 {
            console.remark(format!(
                "{stuck} of the games got stuck: whoever was to move had no legal move"
            ));
        }
        Ok(())
    }
}
