//! `referee simulate`.

use std::io::Write;
use std::path::PathBuf;

use super::console::{Console, progress_bar};
use super::options::{Jobs, NamedRules, RandomPlay};
use super::save::{Saving, files_of};
use super::{Done, Exit, PlainFormat, parallel};
use crate::analysis::random::RandomPlayer;
use crate::analysis::simulate::Statistics;
use crate::diagnostic::Diagnostic;
use crate::report::simulate::{Run, Sheet, write_json};
use crate::wording::counted;
use crate::{Log, Rules, Table};

const EXAMPLES: &str = "\
Examples:
  referee simulate --rules hearts
  referee simulate --rules paradoks --against paradoks-no-trump
  referee simulate --rules euchre --count 100000 --html euchre.html";

/// The games are cut into at most this many parts, whatever the number of threads.
const PARTS: u64 = 1024;
const LEAST_PART: u64 = 64;

/// Play random games, and show their statistics
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Simulate {
    #[command(flatten)]
    rules: NamedRules,

    /// Other rules to show beside these
    #[arg(long, value_name = "FILE-OR-NAME")]
    against: Option<String>,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    count: u64,

    #[command(flatten)]
    play: RandomPlay,

    #[command(flatten)]
    jobs: Jobs,

    /// How to write the statistics
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,

    /// Also write a self-contained web page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
}

impl Simulate {
    pub fn run(&self, console: &mut Console) -> Done {
        let all = match &self.against {
            Some(other) => self.rules.options().load_beside(other)?.to_vec(),
            None => vec![self.rules.options().load(Table::Tricks)?],
        };
        let saver = self.saving.apart_from(all.iter().flat_map(files_of));
        self.html.iter().try_for_each(|file| saver.prepare(file, console))?;
        let mut runs = Vec::new();
        for (rules, title) in all.iter().zip(super::titles(&all)) {
            runs.push(Run { title, rules: &rules.set, statistics: self.statistics(rules)? });
        }

        let sheet = Sheet::new(&runs, self.play.recipe().seed);
        match self.format {
            PlainFormat::Pretty => sheet.write(console.styling, &mut console.out)?,
            PlainFormat::Json => {
                runs.iter().try_for_each(|run| write_json(run, &mut console.out))?;
            }
        }
        for (rules, run) in all.iter().zip(&runs) {
            self.show_first_error(rules, &run.statistics, console)?;
        }
        self.html.iter().try_for_each(|file| saver.save_and_tell(file, &sheet.page(), console))?;
        Ok(console.out.flush()?)
    }

    fn statistics(&self, rules: &Rules) -> Result<Statistics, super::Failure> {
        let size = self.count.div_ceil(PARTS).max(LEAST_PART);
        let part = |first: u64| first..(first + size).min(self.count + 1);
        let parts: Vec<_> = (1..=self.count).step_by(size as usize).map(part).collect();
        let (mut all, bar) =
            (Statistics::new(&rules.set), progress_bar(self.count as usize, "games"));
        let play = |numbers: &std::ops::Range<u64>| {
            let statistics = Statistics::of(&rules.set, self.play.recipe(), numbers.clone());
            bar.inc(numbers.end - numbers.start);
            (statistics, 0)
        };
        parallel::in_order(parts.iter(), self.jobs.threads(), play, |batch| {
            for part in batch {
                all.merge(&part?);
            }
            Ok::<_, super::Failure>(())
        })?;
        Ok(all)
    }

    fn show_first_error(
        &self,
        rules: &Rules,
        statistics: &Statistics,
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        let Some(number) = statistics.first_error else { return Ok(()) };
        let text =
            RandomPlayer::new(&rules.set, self.play.recipe()).transcript(number)?.text(&rules.set);
        let games = counted(statistics.errors as usize, "game");
        console.remark(format!(
            "\n{games} of {} met an error, and are left out. The first is game {number}:\n\n{text}",
            rules.name()
        ));
        console.worsen(Exit::Error);
        let replayed =
            Log::parse(&format!("game {number}"), &text).and_then(|log| rules.replay(&log));
        console.conclude(replayed.map(drop).map_err(Into::into));
        Ok(())
    }
}
