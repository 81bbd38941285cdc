//! `referee simulate`.

use std::io;
use std::io::Write;
use std::path::PathBuf;

use crate::analysis::lineup::Who;
use crate::analysis::simulate::{Evidence, Experiment, SweptSetting, USUAL_COUNT, with_measures};
use crate::cli::many_games::gather;
use crate::cli::options::{Jobs, NamedRules, RandomPlay};
use crate::cli::practice::Schedule;
use crate::cli::seating::Seating;
use crate::cli::spelt_options::SpeltOptions;
use crate::cli::system::console::{Console, progress_bar};
use crate::cli::system::save::{Saving, files_of};
use crate::cli::system::signals;
use crate::cli::{Done, Exit, Failure};
use crate::compile::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::limits;
use crate::model::Table;
use crate::report::simulate::{Simulation, Sweep, write_csv};
use crate::report::titles_with_settings;
use crate::wording::printable;

const EXAMPLES: &str = "\
Examples:
  referee simulate hearts
  referee simulate hearts --player random
  referee simulate paradoks --against my.rules
  referee simulate euchre --measure 'success=made >= 3' --sweep hand_size=3..5
  referee simulate euchre --count 100000 --html euchre.html";

/// Play many games, with players who have learnt the rules, and show their statistics
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("player", |player| player.help(
    "Who plays: `trained`, which is the default, `random`, `search`, `search:PLAYOUTS`, or a bot's command. With SEAT, in that seat only (repeatable)"
)))]
pub struct Simulate {
    #[command(flatten)]
    rules: NamedRules,

    /// A variant to compare with RULES, or without RULES, with the game that it changes
    #[arg(long, value_name = "FILE-OR-NAME")]
    against: Option<String>,

    /// How many games to play [default: 10000; with `search`, about a minute's worth]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=limits::SIMULATED_GAMES))]
    count: Option<u64>,

    #[command(flatten)]
    seating: Seating,

    /// Also report a number or a truth value from each game's end; with `player`, one for each (repeatable)
    #[arg(long, value_name = "NAME=EXPRESSION", value_parser = measure)]
    measure: Vec<(String, String)>,

    /// Count only the games at whose end this holds
    #[arg(long = "where", value_name = "EXPRESSION", allow_hyphen_values = true)]
    conditions: Vec<String>,

    /// One run for each value of a setting or a given, as `1..5` or `red,blue,none`
    #[arg(long, value_name = "NAME=VALUES", value_parser = sweep)]
    sweep: Option<SweptSetting>,

    #[command(flatten)]
    play: RandomPlay,

    #[command(flatten)]
    jobs: Jobs,

    /// How to write the statistics
    #[arg(long, value_enum, default_value_t)]
    format: FigureFormat,

    /// Also write a self-contained web page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum FigureFormat {
    #[default]
    Pretty,
    Json,
    Csv,
}

fn measure(text: &str) -> Result<(String, String), &'static str> {
    let (name, expression) = named(text).ok_or("give it a name, as in 'long=moves > 40'")?;
    Ok((name, expression.to_owned()))
}

fn sweep(text: &str) -> Result<SweptSetting, String> {
    let (name, list) = named(text).ok_or("write it as NAME=1..5 or NAME=red,blue,none")?;
    SweptSetting::new(name, list)
}

fn named(text: &str) -> Option<(String, &str)> {
    let (name, rest) = text.split_once('=')?;
    let name = name.trim();
    let is_a_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    // In `a == b`, the `a` is no name.
    if is_a_name && !rest.starts_with('=') { Some((name.to_owned(), rest)) } else { None }
}

impl Simulate {
    pub fn run(&self, console: &mut Console) -> Done {
        let sides = self.sides()?;
        if let Some(tip) = self.tip_on_the_sides(&sides) {
            console.remark(tip);
        }
        let saver = self.saving.apart_from(sides.iter().flat_map(files_of));
        if let Some(file) = &self.html {
            saver.prepare(file, console)?;
        }
        let varied = match &self.sweep {
            Some(sweep) => sweep.runs(&sides)?,
            None => vec![sides.clone()],
        };
        let experiments =
            varied.iter().map(|sides| self.experiment(sides)).collect::<Result<Vec<_>, _>>()?;
        let usual_counts =
            experiments.iter().map(|experiment| experiment.usual_count(experiments.len()));
        let count = self.count.or_else(|| usual_counts.min()).unwrap_or(USUAL_COUNT);

        let evidence = self.gather_all(&experiments, count)?;
        let mut runs = Vec::new();
        for ((sides, experiment), evidence) in varied.iter().zip(&experiments).zip(&evidence) {
            let run = Simulation::new(sides, experiment, evidence, count)?;
            runs.push(Simulation { options: self.options_of_play(), ..run });
        }
        let sweep = self.sweep.as_ref().map(|swept| Sweep {
            setting: &swept.name,
            titles: titles_with_settings(&sides),
            runs: swept.values.iter().map(String::as_str).zip(&runs).collect(),
        });
        self.print(&runs, sweep.as_ref(), console)?;
        for run in &runs {
            show_failures(run, console);
        }
        if let Some(file) = &self.html {
            let page = sweep.as_ref().map_or_else(|| runs[0].page(), Sweep::page);
            saver.save_and_tell(file, &page, console)?;
        }
        self.seating.finish(console);
        if signals::is_interrupted() {
            console.worsen(Exit::Interrupted);
        }
        Ok(console.out.flush()?)
    }

    fn sides(&self) -> Result<Vec<Rules>, Error> {
        let sides = match &self.against {
            Some(other) => self.rules.options().load_against(other)?.to_vec(),
            None => vec![self.rules.options().load(Table::Tricks)?],
        };
        sides
            .into_iter()
            .map(|rules| with_measures(rules, &self.measure, &self.conditions))
            .collect()
    }

    /// With `--set`, the game that a user's variant extends is no longer one of the sides.
    fn tip_on_the_sides(&self, sides: &[Rules]) -> Option<String> {
        let (options, variant) = (self.rules.options(), sides.last()?);
        let is_a_file = variant.source().file().is_some();
        if self.against.is_none() || options.rules.is_some() || options.set.is_empty() || !is_a_file
        {
            return None;
        }
        let (own, parent) = (variant.name(), variant.set.lineage.get(1)?);
        Some(format!(
            "tip: this compares {own} without and with `--set`. To set it in both {parent} and {own}, add `--rules {parent}`"
        ))
    }

    fn experiment<'a>(&self, sides: &'a [Rules]) -> Result<Experiment<'a>, Diagnostic> {
        let schedule = Schedule::for_statistics(self.play.recipe(), self.jobs.threads());
        let lineups = sides.iter().map(|rules| self.seating.lineup(rules, &Who::Trained, schedule));
        Ok(Experiment::new(sides, lineups.collect::<Result<_, _>>()?, self.play.recipe()))
    }

    /// After Ctrl-C, it counts no more games and begins no experiment.
    fn gather_all<'a>(
        &self,
        experiments: &[Experiment<'a>],
        count: u64,
    ) -> Result<Vec<Evidence<'a>>, Failure> {
        signals::wind_up_on_interrupt()?;
        let bar = progress_bar(count as usize * experiments.len(), "games");
        let mut evidence = Vec::new();
        for experiment in experiments {
            let threads = self.jobs.threads();
            evidence.push(gather(experiment, count, threads, &bar, &signals::is_interrupted)?);
            if signals::is_interrupted() {
                break;
            }
        }
        Ok(evidence)
    }

    fn print(
        &self,
        runs: &[Simulation],
        sweep: Option<&Sweep>,
        console: &mut Console,
    ) -> io::Result<()> {
        let (styling, out) = (console.styling, &mut console.out);
        match (self.format, sweep) {
            (FigureFormat::Pretty, Some(sweep)) => sweep.write(styling, out),
            (FigureFormat::Pretty, None) => runs[0].write(styling, out),
            (FigureFormat::Json, _) => runs.iter().try_for_each(|run| run.write_json(out)),
            (FigureFormat::Csv, Some(sweep)) => write_csv(
                &Vec::from_iter(sweep.runs.iter().map(|&(value, run)| (Some(value), run))),
                out,
            ),
            (FigureFormat::Csv, None) => write_csv(&[(None, &runs[0])], out),
        }
    }

    fn options_of_play(&self) -> String {
        let recipe = self.play.recipe();
        SpeltOptions::default()
            .each("--slips", self.play.slips.filter(|&slips| slips > 0.0))
            .each("--length", self.play.length)
            .flag("--vary-givens", recipe.vary_givens)
            .each("--where", self.conditions.iter().map(|condition| format!("'{condition}'")))
            .text()
    }
}

fn show_failures(run: &Simulation, console: &mut Console) {
    for failure in &run.failures {
        let introduction = run.introduction(failure);
        console.remark(format!("\n{}\n\n{}", printable(&introduction), failure.log));
        console.worsen(Exit::Error);
        if let Some(error) = &failure.error {
            console.conclude(Err(error.clone().into()));
        }
    }
}
