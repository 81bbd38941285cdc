//! Someone's program that is kept running, and answers a line with a line.
//!
//! Each pipe has a thread and a bounded queue, so a program can neither block referee nor fill its memory.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::orphans::Orphans;
use super::program::{INTERRUPTED, cannot_run, kill_with_its_group, spawn_in_a_group};
use super::signals;
use crate::diagnostic::Diagnostic;
use crate::files::locked;
use crate::limits;
use crate::wording::printable;

const QUEUED_LINES: usize = 64;
/// How long a program may take to end by itself once its input has.
const FAREWELL: Duration = Duration::from_millis(500);

/// How often a silent program is looked at, to see whether it has died.
const GLANCE: Duration = Duration::from_millis(100);

static RUNNING: Mutex<Vec<Weak<Mutex<Child>>>> = Mutex::new(Vec::new());
static ORPHANS: OnceLock<Orphans> = OnceLock::new();

pub struct Conversation {
    child: Arc<Mutex<Child>>,
    input: Option<SyncSender<String>>,
    output: Receiver<Vec<u8>>,
}

pub enum Silence {
    TimedOut,
    /// Nothing, if it has only closed its output.
    Ended(Option<ExitStatus>),
}

impl Conversation {
    /// What the program prints on standard error is passed on, as long as `error_bytes` are left.
    pub fn start(words: &[OsString], error_bytes: Arc<AtomicUsize>) -> Result<Self, Diagnostic> {
        ORPHANS.get_or_init(Orphans::adopt);
        signals::listen(|| {
            end_all();
            Some(INTERRUPTED)
        })?;
        let _unbroken = signals::postpone();
        let mut child = spawn_in_a_group(words).map_err(|cause| cannot_run(&words[0], &cause))?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three are piped")
        };
        let child = Arc::new(Mutex::new(child));
        let mut running = locked(&RUNNING);
        running.retain(|child| child.strong_count() > 0);
        running.push(Arc::downgrade(&child));

        let (input, requests) = sync_channel::<String>(QUEUED_LINES);
        let (answers, output) = sync_channel(QUEUED_LINES);
        thread::spawn(move || {
            requests.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        thread::spawn(move || {
            lines(stdout)
                .filter(|line| !line.trim_ascii().is_empty())
                .try_for_each(|line| answers.send(line))
        });
        thread::spawn(move || lines(stderr).for_each(|line| pass_on(&line, &error_bytes)));
        Ok(Self { child, input: Some(input), output })
    }

    /// A program that does not read loses the line, and so will not answer it.
    pub fn say(&self, line: String) {
        if let Some(input) = &self.input {
            let _ = input.try_send(line);
        }
    }

    pub fn hear(&self, patience: Duration) -> Result<Vec<u8>, Silence> {
        let started = Instant::now();
        loop {
            match self.output.recv_timeout(patience.saturating_sub(started.elapsed()).min(GLANCE)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Silence::Ended(self.wait(FAREWELL)));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            // Something that it has started may be holding its pipe open.
            if let Some(status) = self.wait(Duration::ZERO) {
                return self.output.recv_timeout(GLANCE).map_err(|_| Silence::Ended(Some(status)));
            }
            if started.elapsed() >= patience {
                return Err(Silence::TimedOut);
            }
        }
    }

    /// A line that it has printed already.
    pub fn overhear(&self) -> Option<Vec<u8>> {
        self.output.try_recv().ok()
    }

    /// Ends its input, and lets it finish.
    pub fn close(mut self) {
        self.input = None;
        self.wait(FAREWELL);
    }

    fn wait(&self, patience: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = locked(&self.child).try_wait().ok()?;
            if status.is_some() || started.elapsed() >= patience {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        kill_with_its_group(&mut locked(&self.child));
    }
}

/// Ends every such program, and all that they have left behind.
pub fn end_all() {
    for child in locked(&RUNNING).iter().filter_map(Weak::upgrade) {
        kill_with_its_group(&mut locked(&child));
    }
    if let Some(orphans) = ORPHANS.get() {
        orphans.kill();
    }
}

/// A line that is too long comes in pieces.
fn lines(pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        pipe.by_ref().take(limits::BOT_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        Some(line).filter(|line| !line.is_empty())
    })
}

fn pass_on(line: &[u8], bytes_left: &AtomicUsize) {
    let spend = |left: usize| (left > 0).then(|| left.saturating_sub(line.len()));
    let Ok(left) = bytes_left.fetch_update(Relaxed, Relaxed, spend) else { return };
    let cut =
        if left <= line.len() { "\n(no more of this bot's standard error is shown)" } else { "" };
    let _ = writeln!(io::stderr(), "{}{cut}", printable(String::from_utf8_lossy(line).trim_end()));
}
