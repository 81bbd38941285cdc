//! Judges every game of some files, on several threads, and hands the results over in order.

use std::io;

use indicatif::ProgressBar;

use super::selection::{Selection, Unjudged};
use super::{logs, parallel};
use crate::diagnostic::Error;
use crate::files::Found;
use crate::log::{Entry, Games};
use crate::report::check::LogResult;
use crate::{Log, Rules, Verdict};

/// The games of a file with more bytes than this are shared out among the threads.
const LARGE: usize = 1 << 18;
/// So many of them at a time.
const SHARED_GAMES: usize = 1 << 13;
/// About how many bytes the verdict on one game among several holds.
const GAME_BYTES: usize = 1 << 11;

pub enum Checked {
    Judged(Rules, Box<LogResult>),
    /// It passed with this many expected violations, and there is nothing to show.
    Quiet(Rules, usize),
    /// `--rules` is for another game than the log of this name.
    Skipped(String),
    Unreadable(Box<LogResult>),
    /// The rules for the log of this name have mistakes.
    BadRules(String, Error),
}

/// What a log must do to pass, beyond breaking no rule.
#[derive(Clone, Copy)]
pub struct Demands {
    pub ignores_expect: bool,
    pub complete: bool,
}

impl Demands {
    pub fn judge(self, log: &Log, rules: &Rules) -> Result<Verdict, Error> {
        let verdict =
            if self.ignores_expect { rules.replay_ignoring_expect(log) } else { rules.replay(log) };
        if self.complete { verdict?.requiring_completion() } else { verdict }
    }
}

pub struct LogChecker<'a> {
    pub selection: &'a Selection<'a>,
    pub demands: Demands,
    pub shows_expected: bool,
    pub lists_every_log: bool,
    pub threads: usize,
}

enum File {
    Checked(Vec<Checked>),
    Large(Games),
}

type Take<'a> = &'a mut dyn FnMut(Vec<Checked>) -> io::Result<()>;

impl LogChecker<'_> {
    pub fn files(&self, found: &[Found], bar: &ProgressBar, take: Take) -> io::Result<()> {
        let take_files = |files: Vec<File>| {
            bar.inc(files.len() as u64);
            let mut batch = Vec::new();
            for file in files {
                match file {
                    File::Checked(games) => batch.extend(games),
                    File::Large(games) => {
                        take(std::mem::take(&mut batch))?;
                        self.share_out(games, take)?;
                    }
                }
            }
            take(batch)
        };
        parallel::in_order(found.iter(), self.threads, |found| self.file(found), take_files)
    }

    fn share_out(&self, games: Games, take: Take) -> io::Result<()> {
        let mut games = games.peekable();
        while games.peek().is_some() {
            let entries = Vec::from_iter(games.by_ref().take(SHARED_GAMES));
            parallel::in_order(
                entries.into_iter(),
                self.threads,
                |entry| self.game(entry),
                &mut *take,
            )?;
        }
        Ok(())
    }

    /// This and the next also say about how many bytes the result holds.
    fn file(&self, found: &Found) -> (File, usize) {
        match logs::games_in(found) {
            Err(mistake) => (
                File::Checked(vec![Checked::Unreadable(
                    LogResult::unreadable(mistake.into()).into(),
                )]),
                0,
            ),
            Ok(games) if games.size() > LARGE => {
                let size = games.size();
                (File::Large(games), size)
            }
            Ok(games) => {
                let mut held = 0;
                let all = games.map(|entry| self.game(entry)).map(|(checked, bytes)| {
                    held += bytes;
                    checked
                });
                (File::Checked(all.collect()), held)
            }
        }
    }

    fn game(&self, entry: Entry) -> (Checked, usize) {
        let (source, title) = (entry.source.clone(), entry.title());
        let held = if title.is_some() { GAME_BYTES } else { source.text().len() };
        let listed = |rules: Option<&Rules>, result| {
            let rules = rules.map(|rules| rules.name().to_owned());
            Box::new(LogResult { path: source.name().to_owned(), title, rules, result })
        };
        let log = match entry.read() {
            Ok(record) => Log(record.into()),
            Err(mistake) => return (Checked::Unreadable(listed(None, Err(mistake.into()))), held),
        };
        let rules = match self.selection.rules_for(&log.0) {
            Ok(Some(rules)) => rules,
            Ok(None) => return (Checked::Skipped(log.0.name()), 0),
            Err(Unjudged::Log(error)) => {
                return (Checked::Unreadable(listed(None, Err(error))), held);
            }
            Err(Unjudged::Rules(error)) => return (Checked::BadRules(log.0.name(), error), 0),
        };
        match self.demands.judge(&log, &rules) {
            Ok(verdict)
                if verdict.passed()
                    && verdict.warnings().is_empty()
                    && !self.lists_every_log
                    && (!self.shows_expected || verdict.expected.is_empty()) =>
            {
                (Checked::Quiet(rules, verdict.expected.len()), 0)
            }
            result => {
                let listed = listed(Some(&rules), result);
                (Checked::Judged(rules, listed), held)
            }
        }
    }
}
