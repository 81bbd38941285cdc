//! `referee simulate`.

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use crate::analysis::simulate::{Evidence, Experiment};
use crate::api::Log;
use crate::cli::options::{Jobs, NamedRules, RandomPlay};
use crate::cli::system::console::{Console, progress_bar};
use crate::cli::system::parallel;
use crate::cli::system::save::{Saving, files_of};
use crate::cli::{Done, Exit, Failure, PlainFormat};
use crate::compile::Rules;
use crate::model::Table;
use crate::report::simulate::{FailedGame, Simulation};
use crate::report::titles_with_settings;
use crate::wording::printable;

const EXAMPLES: &str = "\
Examples:
  referee simulate --rules hearts
  referee simulate --rules paradoks --against paradoks-no-trump
  referee simulate --against euchre --set hand_size=3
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

    /// Other rules to compare with these; alone, with themselves before `--set`, or their parent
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
        let sides = match &self.against {
            Some(other) => self.rules.options().load_against(other)?.to_vec(),
            None => vec![self.rules.options().load(Table::Tricks)?],
        };
        let saver = self.saving.apart_from(sides.iter().flat_map(files_of));
        if let Some(file) = &self.html {
            saver.prepare(file, console)?;
        }

        let experiment = &Experiment {
            sides: sides.iter().map(|rules| &*rules.set).collect(),
            recipe: self.play.recipe(),
        };
        let evidence = &self.gather(experiment)?;
        let simulation = Simulation {
            experiment,
            evidence,
            comparisons: evidence.contrast.comparisons(),
            titles: titles_with_settings(&sides),
            options: self.options_of_play(),
            failures: first_failures(&sides, experiment, evidence)?,
        };

        match self.format {
            PlainFormat::Pretty => simulation.write(console.styling, &mut console.out)?,
            PlainFormat::Json => simulation.write_json(&mut console.out)?,
        }
        for failure in &simulation.failures {
            let introduction = simulation.introduction(failure);
            console.remark(format!("\n{}\n\n{}", printable(&introduction), failure.log));
            console.worsen(Exit::Error);
            if let Some(error) = &failure.error {
                console.conclude(Err(error.clone().into()));
            }
        }
        if let Some(file) = &self.html {
            saver.save_and_tell(file, &simulation.page(), console)?;
        }
        Ok(console.out.flush()?)
    }

    /// Plays all games, on all threads.
    fn gather<'a>(&self, experiment: &Experiment<'a>) -> Result<Evidence<'a>, Failure> {
        let size = self.count.div_ceil(PARTS).max(LEAST_PART);
        let part = |first: u64| first..(first + size).min(self.count + 1);
        let parts: Vec<_> = (1..=self.count).step_by(size as usize).map(part).collect();
        let bar = progress_bar(self.count as usize, "games");
        let play = |numbers: Range<u64>| {
            let evidence = experiment.run(numbers.clone());
            bar.inc(numbers.end - numbers.start);
            (evidence, 0)
        };
        let mut all = experiment.no_evidence();
        parallel::in_order(parts.into_iter(), self.jobs.threads(), play, |batch| {
            for part in batch {
                all.merge(&part?);
            }
            Ok::<_, Failure>(())
        })?;
        Ok(all)
    }

    fn options_of_play(&self) -> Vec<String> {
        let recipe = self.play.recipe();
        let mut options = Vec::new();
        if recipe.slips > 0.0 {
            options.push(format!("--slips {}", recipe.slips));
        }
        if let Some(length) = self.play.length {
            options.push(format!("--length {length}"));
        }
        if recipe.vary_givens {
            options.push("--vary-givens".to_owned());
        }
        options
    }
}

/// Plays each side's first failed game again, as a log.
fn first_failures(
    sides: &[Rules],
    experiment: &Experiment,
    evidence: &Evidence,
) -> Result<Vec<FailedGame>, Failure> {
    let mut failures = Vec::new();
    for (side, rules) in sides.iter().enumerate() {
        let Some(number) = evidence.statistics[side].first_error else { continue };
        let log = experiment.player(side).log(number)?.text(&rules.set);
        let replayed =
            Log::parse(&format!("game {number}"), &log).and_then(|log| rules.replay(&log));
        failures.push(FailedGame { side, number, log, error: replayed.err() });
    }
    Ok(failures)
}
