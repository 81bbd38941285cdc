//! `referee generate`.

use std::io::Write;
use std::path::PathBuf;

use super::solve::SolveOptions;
use crate::analysis::contest::{Problem, Test, TestSet, Wishes};
use crate::analysis::generate::{Generated, Generator};
use crate::analysis::lineup::Who;
use crate::analysis::solve::Solution;
use crate::api::Log;
use crate::cli::Done;
use crate::cli::log_writer::{LogWriter, numbered_name, require_a_folder};
use crate::cli::options::{NamedRules, RandomPlay};
use crate::cli::practice::Schedule;
use crate::cli::seating::Seating;
use crate::cli::system::console::{Console, progress_bar};
use crate::cli::system::save::{Saving, files_of};
use crate::compile::Rules;
use crate::host::Recipe;
use crate::limits;
use crate::log::NewLog;
use crate::model::Table;
use crate::report::played_by;
use crate::wording::{counted, printable};

const EXAMPLES: &str = "\
Examples:
  referee generate --rules hearts --count 100 --seed 1 --out logs
  referee generate --rules paradoks --slips 0.1 --out faulty
  referee generate --rules paradoks --contest --exact --slips 0.2 --out data";

/// Write games as logs, or as a contest's tests
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    #[command(flatten)]
    rules: NamedRules,

    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// How many games to write
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=limits::COUNT))]
    count: u32,

    /// Write a contest's tests, as `.in` and `.ans` files, instead of logs
    #[arg(long, conflicts_with_all = ["vary_givens", "player"])]
    contest: bool,

    /// Make every game as long as `--length`
    #[arg(long)]
    exact: bool,

    #[command(flatten)]
    play: RandomPlay,

    #[command(flatten)]
    seating: Seating,

    #[command(flatten)]
    search: SolveOptions,

    #[command(flatten)]
    saving: Saving,
}

impl Generate {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.options().load(Table::Tricks)?;
        require_a_folder(&self.out)?;
        let writer = LogWriter { rules: &rules, saver: self.saving.apart_from(files_of(&rules)) };
        for extension in if self.contest { &["in", "ans"][..] } else { &["ron"] } {
            self.files(&rules, extension).try_for_each(|(_, file)| writer.saver.check(&file))?;
        }
        if self.contest {
            self.write_tests(&writer, console)
        } else {
            self.write_logs(&writer, console)
        }
    }

    fn files(&self, rules: &Rules, extension: &str) -> impl Iterator<Item = (u32, PathBuf)> {
        (1..=self.count).map(move |number| {
            (
                number,
                self.out.join(format!(
                    "{}.{extension}",
                    numbered_name(rules, number.into(), self.count)
                )),
            )
        })
    }

    fn write_tests(&self, LogWriter { rules, saver }: &LogWriter, console: &mut Console) -> Done {
        let (problem, recipe) = (Problem::new(&rules.set)?, self.play.recipe());
        let wishes = Wishes {
            seed: recipe.seed,
            length: self.play.length.map(|length| length as usize),
            is_exact: self.exact,
            slips: self.play.slips,
        };
        let mut tests = TestSet::new(&problem, wishes)?;
        let mut player =
            (rules.table() == Table::Well).then(|| self.search.run(rules)).transpose()?;
        if player.is_some() && recipe.slips > 0.0 {
            console.remark("`--slips` changes nothing here: a well's input has no moves in it");
        }
        if let Some(sure) = player.as_ref().and_then(Solution::survives) {
            console.remark(format!(
                "no player is sure to place more than {}, so only inputs that the best one wins are written",
                counted(sure as usize, "figure")
            ));
        }
        let mut longest = None;
        for (number, file) in
            progress_bar(self.count as usize, "tests").wrap_iter(self.files(rules, "in"))
        {
            let solve = |test: &Test| match &mut player {
                Some(player) => player.answers(test.input.figures()),
                None => Some(test.answer()),
            };
            let (test, answer) = tests.solved(number, solve)?;
            saver.save(&file, &test.input.text(&rules.set.vocabulary))?;
            saver.save(&file.with_extension("ans"), &answer)?;
            longest = longest.max(Some((test.input.length(), test.input.size())));
        }
        let (tests, folder) = (counted(self.count as usize, "test"), self.out.to_string_lossy());
        let (up_to, (_, size)) =
            (if self.exact { "" } else { "up to " }, longest.unwrap_or_default());
        let name = rules.name();
        Ok(writeln!(
            console.out,
            "wrote {tests} of {name}, with {up_to}{size}, to {}",
            printable(&folder)
        )?)
    }

    fn write_logs(&self, writer: &LogWriter, console: &mut Console) -> Done {
        let (rules, recipe) = (writer.rules, self.play.recipe());
        let field = writer.rules_field(&self.out, console)?;
        let lineup = self.seating.lineup(rules, &Who::Random, Schedule::once(recipe))?;
        let mut generator = Generator::new(&lineup, recipe, self.exact);
        for (number, file) in
            progress_bar(self.count as usize, "logs").wrap_iter(self.files(rules, "ron"))
        {
            let Generated { log, has_failed } = generator.game(number.into())?;
            let Recipe { seed, slips, .. } = recipe;
            let heading = vec![if lineup.is_all_random() {
                format!("Random game {number} of seed {seed}, with slips {slips}.")
            } else {
                format!(
                    "Game {number} of seed {seed}, with slips {slips}, {}.",
                    played_by(&lineup, &rules.set)
                )
            }];
            let text = NewLog { heading, rules: Some(field.clone()), ..log }.text(&rules.set);
            writer.saver.save(&file, &text)?;
            if has_failed {
                rules.replay(&Log::parse(&file.to_string_lossy(), &text)?)?;
            }
        }
        let (logs, folder) = (counted(self.count as usize, "log"), self.out.to_string_lossy());
        writeln!(console.out, "wrote {logs} of {} to {}", rules.name(), printable(&folder))?;
        let Generator { stuck, broken_ends, left_out, shortened, seats, .. } = generator;
        // The seats hold on to their bots.
        drop(seats);
        self.seating.finish(console);
        if let Some(broken) = broken_ends.in_words(&rules.set) {
            console.remark(format!("{broken}, and the logs expect that"));
        }
        if left_out > 0 {
            let lacked = if self.exact { " or lacked the length" } else { "" };
            console.remark(format!(
                "left out {} that broke a promise `at end`{lacked}",
                counted(left_out, "other game")
            ));
        }
        if shortened > 0 {
            console.remark(format!(
                "the last moves are left out of {}, as the rules let no log end there",
                counted(shortened, "log")
            ));
        }
        if stuck > 0 {
            console.remark(format!(
                "{stuck} of the games got stuck: whoever was to move had no legal move"
            ));
        }
        Ok(())
    }
}
