//! `referee check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::checking::{CheckRun, Demands, LogChecker, Selection};
use crate::cli::logs::Logs;
use crate::cli::many_logs::ManyLogs;
use crate::cli::options::{Jobs, RuleOptions};
use crate::cli::system::console::{Console, progress_bar};
use crate::cli::system::save::Saving;
use crate::cli::system::watch;
use crate::cli::{Done, Exit, Failure, logs};
use crate::diagnostic::Code;
use crate::files::{Finder, Found, is_path};
use crate::report::check::{
    CheckTotals, Format, Github, Json, Junit, Pretty, Short, Showing, Status,
};
use crate::wording::counted;

const EXAMPLES: &str = "\
Examples:
  referee check replays --show-expected
  referee check replays --rules paradoks-no-trump --ignore-expect
  referee check logs --set width=4 --format json
  referee check logs --html report.html
  referee check submissions --untrusted --rules hearts --format junit > report.xml";

/// Check logs against their rules, and report each violation with its causes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    logs: Logs,

    #[command(flatten)]
    rules: RuleOptions,

    /// How to write the reports
    #[arg(long, value_enum, default_value_t)]
    format: FormatName,

    /// Also show the violations that a log lists under `expect`, and so passes with
    #[arg(long)]
    show_expected: bool,

    /// Judge logs as if they had no `expect`
    #[arg(long)]
    ignore_expect: bool,

    /// For other people's logs: disregard the `expect` and `rules` that each one states
    #[arg(long)]
    untrusted: bool,

    /// Fail a log if its rules can tell that the game is not over
    #[arg(long)]
    complete: bool,

    /// The most violations to show for a log, or 0 for all [default: 20 for pretty, or else all]
    #[arg(long, value_name = "N")]
    max_violations: Option<usize>,

    /// Also write one web page with the totals, the list of logs, and the failing games
    #[arg(long, value_name = "FILE", conflicts_with = "watch")]
    html: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,

    #[command(flatten)]
    jobs: Jobs,

    /// Check again whenever a log or a rule file is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum FormatName {
    #[default]
    Pretty,
    Short,
    Json,
    Github,
    Junit,
}

impl Check {
    pub fn run(&self, console: &mut Console) -> Done {
        if self.watch {
            return watch::repeat(&self.logs, console, |finder, console| {
                self.once(finder, console)
            });
        }
        self.once(&Finder::default(), console)
    }

    fn once(&self, finder: &Finder, console: &mut Console) -> Done {
        if self.html.as_deref().is_some_and(logs::is_standard_stream) {
            console.step_aside();
        }
        let mut run = CheckRun::new(self.format(console), self.showing(), self.html.is_some());
        let done = self.report(finder, &mut run, console);
        console.worsen(match run.totals.status() {
            Status::Passed => Exit::Passed,
            Status::Failed => Exit::Failed,
            Status::Error => Exit::Error,
        });
        // A machine that reads the report must learn from it that the run itself went wrong.
        if let Err(Failure::Reported(error)) = &done {
            run.format.abort(error, &mut console.out)?;
        }
        run.format.finish(&mut console.out)?;
        done
    }

    fn report(&self, finder: &Finder, run: &mut CheckRun, console: &mut Console) -> Done {
        let mut selection = match self.rules.selection(finder) {
            Ok(selection) => selection,
            Err(error) if error.first().location().is_none() || error.first().is(&Code::Io) => {
                return Err(error.into());
            }
            Err(error) => {
                console.worsen(Exit::Error);
                return Ok(run.add_bad_rules(error, &mut console.out)?);
            }
        };
        (selection.untrusted, selection.is_for_one_file) =
            (self.untrusted, self.logs.is_one_file());
        let found = self.logs.find(finder)?;
        let saver_for = |page: &Path| {
            let touched = finder.touched();
            self.saving.for_one(page, found.iter().flatten().chain(&touched))
        };
        self.html.iter().try_for_each(|page| saver_for(page).check(page))?;

        self.check_all(&found, &selection, run, console)?;
        if run.totals.logs() == 0 {
            return Err(self.logs.none_found(run.totals.other_json).into());
        }
        if self.untrusted && !self.rules.rules.as_deref().is_some_and(is_path) {
            run.refuse_rules_among(&self.logs.paths)?;
        }
        self.summarize(&run.totals, console)?;
        selection.check_applied()?;
        let Some((file, page)) = self.html.as_ref().zip(run.page.take()) else { return Ok(()) };
        let title = match &self.logs.paths[..] {
            [only] => only.to_string_lossy().into_owned(),
            several => counted(several.len(), "path"),
        };
        let page = page.finish(&title, &self.spelt_options(), &run.totals);
        saver_for(file).save_and_tell(file, &page, console)
    }

    fn check_all(
        &self,
        found: &[Found],
        selection: &Selection,
        run: &mut CheckRun,
        console: &mut Console,
    ) -> io::Result<()> {
        let checker = LogChecker {
            selection,
            demands: Demands {
                ignores_expect: self.ignore_expect || self.untrusted,
                complete: self.complete,
            },
            shows_expected: self.show_expected,
            lists_every_log: self.html.is_some()
                || matches!(self.format, FormatName::Json | FormatName::Junit),
        };
        let bar = progress_bar(found.len(), "files");
        let many = ManyLogs { logs: &self.logs, checker, threads: self.jobs.threads() };
        many.files(found, &bar, &mut |batch| {
            bar.suspend(|| {
                for checked in batch {
                    run.add(checked, &mut console.out)?;
                    run.rule_warnings.drain(..).for_each(|warning| console.warn(&warning));
                }
                console.out.flush()
            })
        })
    }

    fn summarize(&self, totals: &CheckTotals, console: &mut Console) -> io::Result<()> {
        match self.format {
            FormatName::Pretty | FormatName::Github => {
                writeln!(console.out, "{}", totals.text(console.styling))?;
            }
            FormatName::Short => console.remark(totals.text(console.error_styling)),
            // These have no entry for what is skipped.
            FormatName::Json | FormatName::Junit if totals.skipped + totals.other_json > 0 => {
                console.remark(totals.totals(console.error_styling));
            }
            FormatName::Json | FormatName::Junit => {}
        }
        Ok(())
    }

    fn spelt_options(&self) -> String {
        let options = self.logs.spelt().rules(&self.rules);
        options
            .flag("--ignore-expect", self.ignore_expect)
            .flag("--untrusted", self.untrusted)
            .flag("--complete", self.complete)
            .flag("--show-expected", self.show_expected)
            .text()
    }

    fn showing(&self) -> Showing {
        let default = (self.format == FormatName::Pretty).then_some(Pretty::VIOLATIONS);
        let most = self.max_violations.or(default).filter(|&most| most > 0).unwrap_or(usize::MAX);
        Showing { expected: self.show_expected, most }
    }

    fn format(&self, console: &Console) -> Box<dyn Format> {
        let showing = self.showing();
        match self.format {
            FormatName::Pretty => Box::new(Pretty(showing, console.styling)),
            FormatName::Short => Box::new(Short(showing)),
            FormatName::Json => Box::new(Json),
            FormatName::Github => Box::new(Github(showing)),
            FormatName::Junit => Box::new(Junit::new(showing)),
        }
    }
}
