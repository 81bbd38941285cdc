//! `referee check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hashbrown::HashSet;

use crate::checking::{Checked, Demands, LogChecker};
use crate::cli::logs::Logs;
use crate::cli::many_logs::ManyLogs;
use crate::cli::options::{Jobs, RuleOptions};
use crate::cli::system::console::{Console, progress_bar};
use crate::cli::system::save::Saving;
use crate::cli::system::watch;
use crate::cli::{Done, Exit, Failure, logs};
use crate::compile::Rules;
use crate::diagnostic::{Code, Error};
use crate::files::Finder;
use crate::report::check::{
    CheckTotals, Format, Github, Json, Junit, LogResult, Pretty, Short, Showing, Status,
};
use crate::report::page::FolderPage;
use crate::wording::counted;

const EXAMPLES: &str = "\
Examples:
  referee check replays --show-expected
  referee check replays --rules paradoks-no-trump --ignore-expect
  referee check logs --set width=4 --format json
  referee check logs --html report.html
  referee check submissions --untrusted --format junit > report.xml";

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
        let mut report = CheckReport {
            format: self.format(console),
            showing: self.showing(),
            page: self.html.as_ref().map(|_| FolderPage::new(self.showing())),
            summary: CheckTotals::default(),
            bad_rules: HashSet::new(),
            console,
        };
        let done = self.report(finder, &mut report);
        // A machine that reads the report must learn from it that the run itself went wrong.
        if let Err(Failure::Reported(error)) = &done {
            report.format.abort(error, &mut report.console.out)?;
        }
        report.format.finish(&mut report.console.out)?;
        done
    }

    fn report(&self, finder: &Finder, report: &mut CheckReport) -> Done {
        let mut selection = match self.rules.selection(finder) {
            Ok(selection) => selection,
            Err(error) if error.first().location().is_none() || error.first().is(&Code::Io) => {
                return Err(error.into());
            }
            Err(error) => return Ok(report.bad_rules(error)?),
        };
        (selection.untrusted, selection.is_for_one_file) =
            (self.untrusted, self.logs.is_one_file());
        let found;
        (found, report.summary.passed_over) = self.logs.find(finder)?;
        let saver_for = |page: &Path| {
            let touched = finder.touched();
            self.saving.for_one(page, found.iter().flatten().chain(&touched))
        };
        self.html.iter().try_for_each(|page| saver_for(page).check(page))?;

        let bar = progress_bar(found.len(), "files");
        let lists_every_log =
            self.html.is_some() || matches!(self.format, FormatName::Json | FormatName::Junit);
        let checker = LogChecker {
            selection: &selection,
            demands: Demands {
                ignores_expect: self.ignore_expect || self.untrusted,
                complete: self.complete,
            },
            shows_expected: self.show_expected,
            lists_every_log,
        };
        let checker = ManyLogs { checker, threads: self.jobs.threads() };
        checker.files(&found, &bar, &mut |batch| {
            bar.suspend(|| {
                batch
                    .into_iter()
                    .try_for_each(|checked| report.add(checked))
                    .and_then(|()| report.console.out.flush())
            })
        })?;
        drop(bar);

        match self.format {
            FormatName::Pretty | FormatName::Github => {
                writeln!(report.console.out, "{}", report.summary.text(report.console.styling))?;
            }
            FormatName::Short => {
                report.console.remark(report.summary.text(report.console.error_styling));
            }
            FormatName::Json | FormatName::Junit => {}
        }
        selection.check_applied()?;
        let Some((file, page)) = self.html.as_ref().zip(report.page.take()) else { return Ok(()) };
        let title = match &self.logs.paths[..] {
            [only] => only.to_string_lossy().into_owned(),
            several => counted(several.len(), "path"),
        };
        let page = page.finish(&title, &self.spelt_options(), &report.summary);
        saver_for(file).save_and_tell(file, &page, report.console)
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

struct CheckReport<'a> {
    format: Box<dyn Format>,
    showing: Showing,
    page: Option<FolderPage>,
    summary: CheckTotals,
    /// The mistakes in rule files that have been shown.
    bad_rules: HashSet<String>,
    console: &'a mut Console,
}

impl CheckReport<'_> {
    fn add(&mut self, checked: Checked) -> io::Result<()> {
        match checked {
            Checked::Quiet(rules, expected) => {
                self.note_rules(&rules);
                self.summary.passed += 1;
                self.summary.expected_violations += expected;
            }
            Checked::Judged(rules, entry) => {
                self.note_rules(&rules);
                self.entry(&entry)?;
            }
            Checked::Unreadable(entry) => self.entry(&entry)?,
            Checked::Skipped(name) => {
                self.summary.skipped += 1;
                if let Some(page) = &mut self.page {
                    page.add_skipped(&name);
                }
            }
            Checked::BadRules(name, error) => {
                self.summary.unchecked += 1;
                if let Some(page) = &mut self.page {
                    page.add_unchecked(&name, &error);
                }
                self.bad_rules(error)?;
            }
        }
        Ok(())
    }

    fn entry(&mut self, entry: &LogResult) -> io::Result<()> {
        let (count, exit) = match entry.status() {
            Status::Passed => (&mut self.summary.passed, Exit::Passed),
            Status::Failed => (&mut self.summary.failed, Exit::Failed),
            Status::Error => (&mut self.summary.errors, Exit::Error),
        };
        *count += 1;
        self.console.worsen(exit);
        if let Ok(verdict) = &entry.result {
            self.summary.expected_violations += verdict.count() - verdict.unexpected();
            self.showing.by_rule(verdict).for_each(|(rule, count)| self.summary.count(rule, count));
        }
        if let Some(page) = &mut self.page {
            page.add(entry);
        }
        self.format.entry(entry, &mut self.console.out)
    }

    fn bad_rules(&mut self, error: Error) -> io::Result<()> {
        self.console.worsen(Exit::Error);
        if !self.bad_rules.insert(error.first().to_string()) {
            return Ok(());
        }
        if let Some(page) = &mut self.page {
            page.add_rule_remarks(error.diagnostics());
        }
        self.format.entry(&LogResult::unreadable(error), &mut self.console.out)
    }

    fn note_rules(&mut self, rules: &Rules) {
        if !self.summary.rule_files.contains(rules.source().name()) {
            self.summary
                .rule_files
                .extend(rules.chain.layers.iter().map(|layer| layer.source.name().to_owned()));
            rules.warnings().iter().for_each(|warning| self.console.warn(warning));
            if let Some(page) = &mut self.page {
                page.add_rule_remarks(rules.warnings());
            }
        }
    }
}
