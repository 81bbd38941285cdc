//! `referee diff`.

use std::io::Write;

use hashbrown::HashSet;

use crate::analysis::diff::{Difference, Side};
use crate::api::Log;
use crate::checking::{Selection, Unjudged};
use crate::cli::logs::Logs;
use crate::cli::options::{Only, RuleOptions};
use crate::cli::system::console::{Console, progress_bar};
use crate::cli::{Done, Exit, PlainFormat, logs};
use crate::diagnostic::{Diagnostic, Error};
use crate::files::Finder;
use crate::log::{Entry, Record};
use crate::replay::Verdict;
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

/// A log's verdict under its own rules, and what the variant makes of it.
type Replays = (Verdict, Result<Verdict, Error>);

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
        let (own, mut variant) =
            (Selection::new(None, &[], &finder)?, self.variant.selection(&finder)?);
        variant.is_for_one_file = self.logs.is_one_file();
        let ((found, passed_over), mut totals, mut shown) =
            (self.logs.find(&finder)?, Totals::default(), HashSet::new());
        let bar = progress_bar(found.len(), "logs");
        let games = bar.wrap_iter(found.iter()).map(logs::games_in).flat_map(|games| {
            let unreadable = games.as_ref().err().cloned().map(Err);
            games.into_iter().flatten().map(Entry::read).chain(unreadable)
        });
        for record in games {
            match replay(record, &own, &variant) {
                Ok(Some(replays)) => self.compare(&replays, &mut totals, &bar, console)?,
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
        if let Some(note) = passed_over.note() {
            console.remark(note);
        }
        if self.format == PlainFormat::Pretty {
            totals.write(console.styling, &mut console.out)?;
        }
        Ok(variant.check_applied()?)
    }

    fn compare(
        &self,
        (before, after): &Replays,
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

fn replay(
    record: Result<Record, Diagnostic>,
    own: &Selection,
    variant: &Selection,
) -> Result<Option<Replays>, Error> {
    let log = Log(record?.into());
    let rules = |selection: &Selection| selection.rules_for(&log.0).map_err(Unjudged::into_error);
    let Some(variant) = rules(variant)? else { return Ok(None) };
    let Some(own) = rules(own)? else { return Ok(None) };
    Ok(Some((own.replay_ignoring_expect(&log)?, variant.replay_ignoring_expect(&log))))
}
