//! Judges every game of some files, on several threads, and hands the results over in order.

use std::io;

use indicatif::ProgressBar;

use super::logs::Logs;
use super::system::parallel;
use crate::checking::{Checked, Games, LogChecker};
use crate::files::Found;
use crate::report::check::LogResult;

/// The games of a file with more bytes than this are shared out among the threads.
const LARGE: usize = 1 << 18;
/// So many of them at a time.
const SHARED_GAMES: usize = 1 << 13;

pub struct ManyLogs<'a> {
    pub logs: &'a Logs,
    pub checker: LogChecker<'a>,
    pub threads: usize,
}

enum LogsOfFile {
    Checked(Vec<Checked>),
    Large(Games),
}

type Take<'a> = &'a mut dyn FnMut(Vec<Checked>) -> io::Result<()>;

impl ManyLogs<'_> {
    pub fn files(&self, found: &[Found], bar: &ProgressBar, take: Take) -> io::Result<()> {
        let take_files = |files: Vec<LogsOfFile>| {
            bar.inc(files.len() as u64);
            let mut batch = Vec::new();
            for file in files {
                match file {
                    LogsOfFile::Checked(games) => batch.extend(games),
                    LogsOfFile::Large(games) => {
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
                |entry| self.checker.game(entry),
                &mut *take,
            )?;
        }
        Ok(())
    }

    /// This also says about how many bytes the result holds.
    fn file(&self, found: &Found) -> (LogsOfFile, usize) {
        let only = |checked| (LogsOfFile::Checked(vec![checked]), 0);
        match self.logs.games_in(found) {
            Err(mistake) => {
                only(Checked::Listed(None, LogResult::unreadable(mistake.into()).into()))
            }
            Ok(None) => only(Checked::OtherJson),
            Ok(Some(games)) if games.size() > LARGE => {
                let size = games.size();
                (LogsOfFile::Large(games), size)
            }
            Ok(Some(games)) => {
                let mut held = 0;
                let all = games.map(|entry| self.checker.game(entry)).map(|(checked, bytes)| {
                    held += bytes;
                    checked
                });
                (LogsOfFile::Checked(all.collect()), held)
            }
        }
    }
}
