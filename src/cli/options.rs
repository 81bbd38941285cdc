//! The options that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::analysis::diff::Aspects;
use crate::checking::Assignment;
use crate::host::Recipe;
use crate::limits;

#[derive(Clone, Default, clap::Args)]
pub struct RuleOptions {
    /// The rules to use: a name, or a `.rules` file
    #[arg(long, value_name = "FILE-OR-NAME")]
    pub rules: Option<String>,

    /// Change a setting; `GAME.NAME=VALUE` changes it in one game only (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<Assignment>,
}

/// For a command that reads no file of its own, so that a lone argument can only be the rules.
#[derive(clap::Args)]
pub struct NamedRules {
    /// The rules to use, as with `--rules`
    #[arg(value_name = "RULES", conflicts_with = "rules")]
    argument: Option<String>,

    #[command(flatten)]
    options: RuleOptions,
}

impl NamedRules {
    pub fn options(&self) -> RuleOptions {
        let rules = self.argument.clone().or_else(|| self.options.rules.clone());
        RuleOptions { rules, set: self.options.set.clone() }
    }
}

pub fn assignment(text: &str) -> Result<Assignment, &'static str> {
    let (target, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    let (game, name) = target
        .split_once('.')
        .map_or((None, target), |(game, name)| (Some(game.trim().to_owned()), name));
    Ok(Assignment { game, name: name.trim().to_owned(), value: value.trim().to_owned() })
}

#[derive(Default, clap::Args)]
pub struct Jobs {
    /// How many threads to use [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub fn threads(&self) -> usize {
        let threads = self.jobs.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get).min(limits::THREADS)
    }
}

#[derive(clap::Args)]
pub struct RandomPlay {
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The share of moves to make without a look at the rules, from 0 to 1 [default: 0]
    #[arg(long, value_name = "P", value_parser = share)]
    pub slips: Option<f64>,

    /// The most rounds in a game, or the most moves in a well [default: 100]
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u32).range(1..=limits::LENGTH))]
    pub length: Option<u32>,

    /// Also choose at random each `given` of the rules that has a default
    #[arg(long)]
    vary_givens: bool,
}

impl RandomPlay {
    pub fn recipe(&self) -> Recipe {
        let Self { seed, slips, length, vary_givens } = *self;
        Recipe {
            seed,
            slips: slips.unwrap_or(0.0),
            length: length.map_or(Recipe::USUAL_LENGTH, |length| length as usize),
            vary_givens,
        }
    }
}

/// How long someone's program may take. With no time at all, it would be blamed for nothing.
pub fn time_limit(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds, from 0.001 to a day")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("write a number from 0 to 1, such as 0.1")
}

#[derive(clap::Args)]
pub struct Only {
    /// What counts as a difference; a well's cleared lines go with the scores [default: all]
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    only: Vec<Aspect>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Aspect {
    Violations,
    Winners,
    Scores,
}

impl Only {
    pub fn aspects(&self) -> Aspects {
        let counts = |aspect| self.only.is_empty() || self.only.contains(&aspect);
        Aspects {
            violations: counts(Aspect::Violations),
            winners: counts(Aspect::Winners),
            scores: counts(Aspect::Scores),
        }
    }
}
