//! `referee test`.

use std::path::{Path, PathBuf};

use crate::checking::Selection;
use crate::cli::loading::no_rule_files;
use crate::cli::options::RuleOptions;
use crate::cli::system::console::Console;
use crate::cli::{Done, Exit};
use crate::diagnostic::{Diagnostic, Error};
use crate::files::{Finder, Walk, is_path};
use crate::report::check::Status;
use crate::report::test::TestReport;
use crate::source::Source;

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

impl TestRules {
    pub fn run(&self, console: &mut Console) -> Done {
        let finder = Finder::default();
        let selection = Selection::new(None, &self.rules.set, &finder)?;
        let sources = self.sources(&finder);
        if sources.is_empty() {
            return Err(no_rule_files().into());
        }
        let load = |source: Result<_, Diagnostic>| -> Result<_, Error> { selection.load(source?) };
        let mut report = TestReport::new(console.styling, &mut console.out);
        let written = sources.into_iter().try_for_each(|source| report.file(load(source)));
        let written = written.and_then(|()| report.totals());
        match report.status() {
            Status::Passed => {}
            Status::Failed => console.worsen(Exit::Failed),
            Status::Error => console.worsen(Exit::Error),
        }
        written?;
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
