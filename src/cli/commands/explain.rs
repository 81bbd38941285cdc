//! `referee explain`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::checking::{Demands, Unjudged};
use crate::cli::loading::show_warnings;
use crate::cli::options::RuleOptions;
use crate::cli::spelt_options::SpeltOptions;
use crate::cli::system::console::Console;
use crate::cli::system::save::Saving;
use crate::cli::{Done, Exit, PlainFormat, logs};
use crate::files;
use crate::files::Finder;
use crate::log::Games;
use crate::report::explain::Chronicle;
use crate::report::page;

const EXAMPLES: &str = "\
Examples:
  referee explain game.ron
  referee explain game.ron --legal
  referee explain long.ron --range 990..
  referee explain game.ron --html game.html";

/// Show one log move by move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    /// A file of logs in RON, JSON, PBN or LIN; `-` is standard input
    log: PathBuf,

    /// Which game of a file that has several, from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,

    #[command(flatten)]
    rules: RuleOptions,

    /// Show only these rounds, or these moves of a well: `3`, `3..5`, `3..` or `..5`
    #[arg(long, value_name = "FROM..TO", value_parser = range)]
    range: Option<RangeInclusive<usize>>,

    /// Show only these deals of a match, written as for `--range`
    #[arg(long, value_name = "FROM..TO", value_parser = range)]
    deal: Option<RangeInclusive<usize>>,

    /// Show the legal moves at every move, and not only at a violation
    #[arg(long)]
    legal: bool,

    /// Judge the log as if it had no `expect`
    #[arg(long)]
    ignore_expect: bool,

    /// Fail the log if its rules can tell that the game is not over
    #[arg(long)]
    complete: bool,

    /// How to write the game; `json` gives a line for each step
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,

    /// Write a self-contained web page instead
    #[arg(long, value_name = "FILE", conflicts_with = "format")]
    html: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (from, to) = text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
    let end = |end: &str, open| if end.is_empty() { Some(open) } else { end.parse().ok() };
    let range = end(from, 1).zip(end(to, usize::MAX)).map(|(from, to)| from..=to);
    range
        .filter(|range| *range.start() > 0 && !range.is_empty())
        .ok_or("write it as FROM..TO, counting from 1")
}

impl Explain {
    pub fn run(&self, console: &mut Console) -> Done {
        let finder = Finder::default();
        let mut selection = self.rules.selection(&finder)?;
        selection.is_for_one_file = true;
        let games = Games::of(logs::read(&self.log, files::LOG)?);
        let record = games.choose(self.game)?.read()?;
        let rules = selection.rules_for(&record).map_err(Unjudged::into_error)?;
        selection.check_applied()?;
        let rules = rules.expect("`--rules` has applied to the only log");
        show_warnings(&rules.set);
        let demands = Demands { ignores_expect: self.ignore_expect, complete: self.complete };
        let verdict = demands.judge(record.into(), &rules)?;

        let chronicle = Chronicle {
            verdict: &verdict,
            deals: self.deal.clone().unwrap_or(1..=usize::MAX),
            range: self.range.clone().unwrap_or(1..=usize::MAX),
            lists_every_move: self.legal,
        };
        chronicle.require_something()?;
        console.worsen(if verdict.passed() { Exit::Passed } else { Exit::Failed });
        match &self.html {
            Some(file) => {
                let saver = self.saving.apart_from(finder.touched().iter().chain([&self.log]));
                let options = SpeltOptions::default()
                    .rules(&self.rules)
                    .flag("--ignore-expect", self.ignore_expect)
                    .flag("--complete", self.complete);
                saver.save_and_tell(file, &page::of_game(&chronicle, &options.text())?, console)
            }
            None if self.format == PlainFormat::Json => Ok(chronicle.write_json(&mut console.out)?),
            None => Ok(chronicle.write(console.styling, &mut console.out)?),
        }
    }
}
