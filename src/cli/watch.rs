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
        let new: Vec<_> = finder.touched().difference(&targets).cloned().collect();
        targets.extend(new.iter().cloned());
        watch(&mut watcher, &targets, &mut watched)?;
        let saved = |path: &PathBuf| {
            path.metadata().and_then(|file| file.modified()).is_ok_and(|time| time > started)
        };
        if !new.iter().any(saved) {
            console.remark("watching for changes; Ctrl-C stops");
            wait(&events, &targets);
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
    for target in targets.iter().map(|target| absolute(target)) {
        let Some(folder) = target.ancestors().find(|ancestor| ancestor.is_dir()) else { continue };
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
        path == target
            || moves_folders && target.starts_with(path)
            || path.starts_with(target) && is_ours
    };
    event.need_rescan()
        || event.paths.iter().any(|path| targets.iter().any(|target| concerns(path, target)))
}

fn cannot_watch(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::Io, format!("cannot watch for changes: {cause}"))
        .with_help("watch fewer folders, or check without `--watch`")
}
