//! Runs a check again whenever one of its files is saved.
//!
//! Folders are watched and not files, because many editors save by renaming a new file over the old.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::console::Console;
use super::links::LinkChain;
use super::signals;
use crate::cli::logs::{self, Logs};
use crate::cli::{Done, Failure};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::{Finder, has_extension};

/// One save is several events, so a check waits until they pause this long.
const QUIET: Duration = Duration::from_millis(80);
/// It does not wait for ever in a folder that is being written to all the time.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

type Events = Receiver<notify::Result<Event>>;

pub fn repeat(
    logs: &Logs,
    console: &mut Console,
    check: impl Fn(&Finder, &mut Console) -> Done,
) -> Done {
    let (paths, may_include) = (&logs.paths, logs.may_include());
    if paths.iter().any(|path| logs::is_standard_stream(path)) {
        return Err(Diagnostic::usage(
            "standard input cannot be watched",
            "name a file or a folder",
        )
        .into());
    }
    // A check writes no files, so there is nothing to tidy up.
    signals::listen(|| Some(0))?;
    let mut targets: BTreeSet<PathBuf> = BTreeSet::new();
    loop {
        targets.extend(paths.iter().flat_map(|path| aliases(path)));
        let (sender, events) = channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(cannot_watch)?;
        let mut watched = BTreeSet::new();
        watch(&mut watcher, &targets, &mut watched)?;

        let (finder, started) = (Finder::default(), SystemTime::now());
        if io::stdout().is_terminal() {
            write!(console.out, "\x1b[2J\x1b[H")?;
        }
        match check(&finder, console) {
            Err(Failure::Output(error)) => return Err(error.into()),
            done => console.conclude(done),
        }
        console.out.flush()?;

        // The rule files are known only now, so a save during the check has gone unseen.
        let touched: BTreeSet<_> = finder.touched().iter().flat_map(|path| aliases(path)).collect();
        let new: Vec<_> = touched.difference(&targets).cloned().collect();
        targets.extend(new.iter().cloned());
        watch(&mut watcher, &targets, &mut watched)?;
        let saved = |path: &PathBuf| {
            path.metadata().and_then(|file| file.modified()).is_ok_and(|time| time > started)
        };
        if !new.iter().any(saved) {
            console.remark("watching for changes; Ctrl-C stops");
            wait(&events, |event| matters(event, &targets, &may_include));
        }
    }
}

/// Watches a folder with all below it, and a file by its nearest folder.
/// `watched` has each folder so far, and whether it is watched with all below it.
fn watch(
    watcher: &mut RecommendedWatcher,
    targets: &BTreeSet<PathBuf>,
    watched: &mut BTreeSet<(PathBuf, bool)>,
) -> Result<(), Diagnostic> {
    for target in targets {
        let is_folder = |path: &&Path| path.symlink_metadata().is_ok_and(|own| own.is_dir());
        let Some(folder) = target.ancestors().find(is_folder) else { continue };
        let whole = folder == target;
        // A second, shallow watch of a folder would replace its deep one.
        let covered = folder.ancestors().any(|above| watched.contains(&(above.to_owned(), true)));
        if covered || !watched.insert((folder.to_owned(), whole)) {
            continue;
        }
        let mode = if whole { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        // The check itself reports what is missing or unreadable.
        if let Err(error @ notify::Error { kind: notify::ErrorKind::MaxFilesWatch, .. }) =
            watcher.watch(folder, mode)
        {
            return Err(cannot_watch(error));
        }
    }
    Ok(())
}

/// The paths by which events name what a path leads to, and each link on the way there.
fn aliases(path: &Path) -> Vec<PathBuf> {
    let LinkChain { end, mut links } = LinkChain::of(path);
    links.push(end);
    links
}

fn wait(events: &Events, matters: impl Fn(&Event) -> bool) {
    events.iter().flatten().find(matters);
    let started = Instant::now();
    while started.elapsed() < LONGEST_WAIT && events.recv_timeout(QUIET).is_ok() {}
}

fn matters(
    event: &Event,
    targets: &BTreeSet<PathBuf>,
    may_include: impl Fn(&Path) -> bool,
) -> bool {
    let comes_or_goes = match event.kind {
        EventKind::Access(access) if access != AccessKind::Close(AccessMode::Write) => {
            return false;
        }
        EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
            true
        }
        _ => false,
    };
    let concerns = |path: &PathBuf| {
        // An event does not say whether what has gone was a folder.
        let may_hold_logs = comes_or_goes && !path.is_file();
        let is_ours = may_hold_logs || has_extension(path, "rules") || may_include(path);
        let holds_target =
            || targets.range(path.clone()..).next().is_some_and(|target| target.starts_with(path));
        targets.contains(path)
            || may_hold_logs && holds_target()
            || is_ours && path.ancestors().any(|above| targets.contains(above))
    };
    event.need_rescan() || event.paths.iter().any(concerns)
}

fn cannot_watch(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::Io, format!("cannot watch for changes: {cause}"))
        .with_help("watch fewer folders, or check without `--watch`")
}
