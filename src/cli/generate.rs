//! `referee generate`.

use std::io::Write;
use std::path::PathBuf;

use super::console::{Console, progress_bar};
use super::logs::is_standard_stream;
use super::options::RuleOptions;
use super::reference::LogWriter;
use super::save::{Saving, files_of};
use super::{Done, usage};
use crate::Table;
use crate::analysis::generate::{Recipe, generate};
use crate::wording::{counted, printable};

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

    /// The same seed gives the same logs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The share of moves that are arbitrary instead of legal, from 0 to 1
    #[arg(long, value_name = "P", default_value_t = 0.0, value_parser = share)]
    slips: f64,

    /// The most rounds in a log, or the most moves in a well
    #[arg(long, value_name = "L", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    length: u32,

    #[command(flatten)]
    saving: Saving,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("write a number from 0 to 1, such as 0.1")
}

impl Generate {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.load(Table::Tricks)?;
        let recipe = Recipe { seed: self.seed, slips: self.slips, length: self.length as usize };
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
        let writer = LogWriter {
            rules: &rules,
            options: &self.rules,
            saver: self.saving.apart_from(files_of(&rules)),
        };
        files().try_for_each(|(_, file)| writer.saver.check(&file))?;

        let field = writer.rules_field(&self.out, console)?;
        for (number, file) in progress_bar(self.count as usize, "logs").wrap_iter(files()) {
            let mut log = generate(&rules.set, recipe, number.into())?;
            log.heading = vec![format!(
                "Random game {number} of seed {}, with slips {}.",
                self.seed, self.slips
            )];
            log.rules = Some(field.clone());
            writer.saver.save(&file, &log.text(&rules.set))?;
        }
        let folder = self.out.to_string_lossy();
        Ok(writeln!(
            console.out,
            "wrote {} of {} to {}",
            counted(self.count as usize, "log"),
            rules.name(),
            printable(&folder)
        )?)
    }
}
