//! `referee diff`.

use std::io::Write;

use hashbrown::HashSet;

use crate::analysis::diff::{Difference, Side};
use crate::checking::{LogDiffer, Selection, Verdicts};
use crate::cli::loading::show_warnings;
use crate::cli::logs::Logs;
use crate::cli::options::{Only, RuleOptions};
use crate::cli::system::console::{Console, progress_bar};
use crate::cli::{Done, Exit, PlainFormat};
use crate::diagnostic::{Diagnostic, Error};
use crate::files::Finder;
use crate::log::Entry;
use crate::report::check::other_json_note;
use crate::report::diff::{self as report, Totals};

const EXAMPLES: &str = "\
Examples:
  referee diff replays --rules paradoks-no-trump
  referee diff replays --set line_limit=4";

/// Show which of your logs a variant judges differently
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Diff {
    #[command(flatten)]
    logs: Logs,

    #[command(flatten)]
    variant: RuleOptions,

    #[command(flatten)]
    only: Only,

    /// How to write the differences
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,
}

impl Diff {
    pub fn run(&self, console: &mut Console) -> Done {
        if self.variant.rules.is_none() && self.variant.set.is_empty() {
            return Err(Diagnostic::usage(
                "there is no variant to compare with",
                "give `--rules VARIANT` or `--set NAME=VALUE`",
            )
            .into());
        }
        let finder = Finder::default();
        let mut variant = self.variant.selection(&finder)?;
        variant.is_for_one_file = self.logs.is_one_file();
        let differ = LogDiffer::new(Selection::new(None, &[], &finder)?, variant);
        let found = self.logs.find(&finder)?;
        let (mut totals, mut shown, mut other_json) = (Totals::default(), HashSet::new(), 0);
        let bar = progress_bar(found.len(), "files");
        let records = bar.wrap_iter(found.iter()).flat_map(|found| {
            let games = self.logs.games_in(found);
            other_json += usize::from(matches!(games, Ok(None)));
            let unreadable = games.as_ref().err().cloned().map(Err);
            games.into_iter().flatten().flatten().map(Entry::read).chain(unreadable)
        });
        for record in records {
            match record.map_err(Error::from).and_then(|record| differ.game(record)) {
                Ok(Some(verdicts)) => {
                    [&verdicts.0]
                        .into_iter()
                        .chain(&verdicts.1)
                        .for_each(|own| show_warnings(own.rules()));
                    self.compare(&verdicts, &mut totals, &bar, console)?;
                }
                Ok(None) => totals.skipped += 1,
                Err(error) => {
                    totals.errors += 1;
                    if shown.insert(error.first().to_string()) {
                        bar.suspend(|| console.conclude(Err(error.into())));
                    }
                }
            }
        }
        drop(bar);
        if other_json == found.len() {
            return Err(self.logs.none_found(other_json).into());
        }
        if let Some(note) = other_json_note(other_json) {
            console.remark(note);
        }
        match self.format {
            PlainFormat::Pretty => totals.write(console.styling, &mut console.out)?,
            PlainFormat::Json if totals.skipped > 0 => {
                console.remark(format!("{} skipped as other games", totals.skipped));
            }
            PlainFormat::Json => {}
        }
        Ok(differ.check_applied()?)
    }

    fn compare(
        &self,
        (before, after): &Verdicts,
        totals: &mut Totals,
        bar: &indicatif::ProgressBar,
        console: &mut Console,
    ) -> Done {
        totals.compared += 1;
        totals.count(Side::Before, before);
        after.iter().for_each(|after| totals.count(Side::After, after));
        let Some(changed) = after
            .as_ref()
            .map(|after| Difference::between(before, after, self.only.aspects()))
            .transpose()
        else {
            return Ok(());
        };
        totals.changed += 1;
        console.worsen(Exit::Failed);
        let (path, changed) = (&before.record().name(), changed.as_ref().map_err(|error| *error));
        bar.suspend(|| {
            match self.format {
                PlainFormat::Pretty => {
                    report::pretty(path, changed, console.styling, &mut console.out)?;
                }
                PlainFormat::Json => report::json(before, changed, &mut console.out)?,
            }
            Ok(console.out.flush()?)
        })
    }
}
