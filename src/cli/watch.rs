//! Runs a check again whenever one of its files is saved.
//!
//! Folders are watched and not files, because many editors save by renaming a new file over the old.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind, RemoveKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::console::Console;
use super::{Done, Failure, logs, usage};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::{Finder, has_extension};

/// One save is several events, so a check waits until they pause this long.
const QUIET: Duration = Duration::from_millis(80);
/// It does not wait for ever in a folder that is being written to all the time.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

type Events = Receiver<notify::Result<Event>>;

pub fn repeat(
    paths: &[PathBuf],
    console: &mut Console,
    check: impl Fn(&Finder, &mut Console) -> Done,
) -> Done {
    if paths.iter().any(|path| logs::is_standard_input(path)) {
        return Err(usage("standard input cannot be watched", "name a file or a folder").into());
    }
    // A check writes no files, so there is nothing to tidy up.
    ctrlc::set_handler(|| std::process::exit(0)).map_err(cannot_watch)?;
    let mut targets: BTreeSet<PathBuf> = BTreeSet::new();
    loop {
        targets.extend(
            paths.iter().flat_map(|path| [Some(path.clone()), path.canonicalize().ok()]).flatten(),
        );
        let (sender, events) = channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(cannot_watch)?;
        targets.iter().try_for_each(|target| watch(&mut watcher, target))?;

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
        let new: Vec<_> = finder.touched().difference(&targets).cloned().collect();
        new.iter().try_for_each(|target| watch(&mut watcher, target))?;
        let saved = |path: &PathBuf| {
            path.metadata().and_then(|file| file.modified()).is_ok_and(|time| time > started)
        };
        let stale = new.iter().any(saved);
        targets.extend(new);
        if !stale {
            console.remark("watching for changes; Ctrl-C stops");
            wait(&events, &targets);
        }
    }
}

fn watch(watcher: &mut RecommendedWatcher, target: &Path) -> Result<(), Diagnostic> {
    let target = absolute(target);
    let (folder, mode) = match target.ancestors().find(|ancestor| ancestor.is_dir()) {
        Some(folder) if folder == target => (folder, RecursiveMode::Recursive),
        Some(folder) => (folder, RecursiveMode::NonRecursive),
        None => return Ok(()),
    };
    match watcher.watch(folder, mode) {
        Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
            Err(cannot_watch(error))
        }
        // The check itself reports what is missing or unreadable.
        _ => Ok(()),
    }
}

/// The path by which events name a file, which itself may be a link or not exist yet.
fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().filter(|real| real.is_dir()).or_else(in_real_folder).unwrap_or(path)
}

fn wait(events: &Events, targets: &BTreeSet<PathBuf>) {
    let targets: Vec<_> = targets.iter().map(|target| absolute(target)).collect();
    events.iter().flatten().find(|event| matters(event, &targets));
    let started = Instant::now();
    while started.elapsed() < LONGEST_WAIT && events.recv_timeout(QUIET).is_ok() {}
}

fn matters(event: &Event, targets: &[PathBuf]) -> bool {
    let moves_folders = match event.kind {
        EventKind::Access(access) if access != AccessKind::Close(AccessMode::Write) => {
            return false;
        }
        EventKind::Create(CreateKind::Folder) | EventKind::Remove(RemoveKind::Folder) => true,
        EventKind::Modify(ModifyKind::Name(_)) => {
            event.paths.iter().any(|path| path.extension().is_none() && !path.is_file())
        }
        _ => false,
    };
    let concerns = |path: &PathBuf, target: &PathBuf| {
        let is_ours = moves_folders || has_extension(path, "ron") || has_extension(path, "rules");
        target.starts_with(path) || path.starts_with(target) && is_ours
    };
    event.need_rescan()
        || event.paths.iter().any(|path| targets.iter().any(|target| concerns(path, target)))
}

fn cannot_watch(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::Io, format!("cannot watch for changes: {cause}"))
        .with_help("watch fewer folders, or check without `--watch`")
}
