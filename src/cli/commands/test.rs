//! `referee test`.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::analysis::examples::Trial;
use crate::analysis::{examples, proofs};
use crate::checking::Selection;
use crate::cli::loading::no_rule_files;
use crate::cli::options::RuleOptions;
use crate::cli::system::console::Console;
use crate::cli::{Done, Exit};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files::{Finder, Walk, is_path};
use crate::replay::Verdict;
use crate::report::check::{Format, LogResult, Pretty, Showing, Status};
use crate::report::{Styling, untested};
use crate::source::Source;
use crate::wording::{counted, printable};

const EXAMPLES: &str = "\
Examples:
  referee test rules
  referee test my.rules hearts";

/// Look for mistakes in rule files, and run their examples
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct TestRules {
    /// Rule files, folders of them, or names [default: .]
    #[arg(value_name = "RULES")]
    targets: Vec<PathBuf>,

    #[command(flatten)]
    rules: RuleOptions,
}

#[derive(Default)]
struct TestTotals {
    passed: usize,
    failed: usize,
    bad_files: usize,
    warnings: usize,
}

impl TestRules {
    pub fn run(&self, console: &mut Console) -> Done {
        let finder = Finder::default();
        let selection = Selection::new(None, &self.rules.set, &finder)?;
        let sources = self.sources(&finder);
        if sources.is_empty() {
            return Err(no_rule_files().into());
        }
        let (files, mut totals) = (sources.len(), TestTotals::default());
        for source in sources {
            let loaded = source.map_err(Error::from).and_then(|source| selection.load(source));
            match loaded.and_then(|rules| Ok((examples::run(&rules)?, rules))) {
                Ok((trials, rules)) => {
                    let untested = proofs::reaches(&rules.set, examples::untested(&rules, &trials));
                    let untested: Vec<_> = untested
                        .map(|(rule, reach)| untested::warning(&rules, rule, reach))
                        .collect();
                    let doubts = trials.iter().flat_map(|trial| {
                        trial
                            .emptiness
                            .iter()
                            .chain(trial.result.iter().flat_map(Verdict::warnings))
                    });
                    for warning in rules.warnings().iter().chain(&untested).chain(doubts) {
                        totals.warnings += 1;
                        writeln!(console.out, "{}", console.styling.diagnostic(warning))?;
                    }
                    trials.into_iter().try_for_each(|trial| {
                        report(trial, rules.source(), &mut totals, console)
                    })?;
                }
                Err(error) => {
                    totals.bad_files += 1;
                    console.worsen(Exit::Error);
                    write!(console.out, "{}", console.styling.error(&error))?;
                }
            }
        }
        if totals.passed + totals.failed + totals.bad_files == 0 {
            let warning = Diagnostic::new(Code::Untested, "no example was run")
                .with_help("add an `example`; a variant does not inherit those of its parent");
            totals.warnings += 1;
            writeln!(console.out, "{}", console.styling.diagnostic(&warning.warning()))?;
        }
        let parts = [
            (true, Styling::GOOD, format!("{} passed", counted(totals.passed, "example"))),
            (totals.failed > 0, Styling::BAD, format!("{} failed", totals.failed)),
            (
                totals.bad_files > 0,
                Styling::BAD,
                format!("{} with mistakes", counted(totals.bad_files, "file")),
            ),
            (totals.warnings > 0, Styling::DOUBTFUL, counted(totals.warnings, "warning")),
        ];
        let parts: Vec<_> = parts
            .into_iter()
            .filter(|(shown, ..)| *shown)
            .map(|(_, style, part)| console.styling.paint(style, part))
            .collect();
        writeln!(console.out, "{}: {}", counted(files, "rule file"), parts.join(", "))?;
        Ok(selection.check_settings()?)
    }

    fn sources(&self, finder: &Finder) -> Vec<Result<Source, Diagnostic>> {
        let mut targets: Vec<_> = self
            .targets
            .iter()
            .cloned()
            .chain(self.rules.rules.as_ref().map(PathBuf::from))
            .collect();
        if targets.is_empty() {
            targets.push(".".into());
        }
        let (paths, names): (Vec<_>, Vec<_>) = targets
            .into_iter()
            .partition(|target| target.exists() || is_path(&target.to_string_lossy()));
        let files = Walk::new("rules").files(&paths).into_iter().map(|found| finder.read(&found?));
        files
            .chain(names.iter().map(|name| finder.find(&name.to_string_lossy(), Path::new(""))))
            .collect()
    }
}

fn report(
    Trial { title, result, .. }: Trial,
    source: &Source,
    totals: &mut TestTotals,
    console: &mut Console,
) -> Done {
    let entry = LogResult { path: source.name().to_owned(), title: None, rules: None, result };
    if entry.status() == Status::Passed {
        totals.passed += 1;
        return Ok(());
    }
    totals.failed += 1;
    console.worsen(if entry.status() == Status::Failed { Exit::Failed } else { Exit::Error });
    let heading = format!("example \"{}\" fails, in {}", printable(&title), printable(&entry.path));
    writeln!(console.out, "{}\n", console.styling.paint(Styling::STRONG, heading))?;
    Ok(Pretty(Showing { expected: false, most: Pretty::VIOLATIONS }, console.styling)
        .entry(&entry, &mut console.out)?)
}
