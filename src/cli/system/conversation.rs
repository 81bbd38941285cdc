//! Someone's program that is kept running, and answers a line with a line.
//!
//! Each pipe has a thread and a bounded queue, so a program can neither block referee nor fill its memory.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::orphans::Orphans;
use super::program::{INTERRUPTED, kill_with_its_group, spawn_in_a_group};
use super::signals;
use crate::diagnostic::Diagnostic;
use crate::files::locked;
use crate::limits;
use crate::wording::shortened;

const QUEUED_LINES: usize = 64;
/// How long a program may take to end once its output has, and its pipes once it has.
const GRACE: Duration = Duration::from_millis(500);
/// How often a silent program is looked at, to see whether it has died.
const GLANCE: Duration = Duration::from_millis(50);

static RUNNING: Mutex<Vec<Weak<Mutex<Child>>>> = Mutex::new(Vec::new());
static ORPHANS: OnceLock<Orphans> = OnceLock::new();

pub struct Conversation {
    child: Arc<Mutex<Child>>,
    input: Option<SyncSender<String>>,
    output: Receiver<String>,
    /// The last lines of its standard error, and the thread that keeps them.
    errors: Arc<Mutex<VecDeque<String>>>,
    error_reader: JoinHandle<()>,
}

pub enum Silence {
    TimedOut,
    /// Nothing, if it has only closed its output.
    Ended(Option<ExitStatus>),
    /// By Ctrl-C, which is no fault of its own.
    Interrupted,
}

/// From now on, a signal that ends referee ends every such program.
pub fn prepare() -> Result<(), Diagnostic> {
    ORPHANS.get_or_init(Orphans::adopt);
    signals::listen(|| {
        end_all();
        Some(INTERRUPTED)
    })
}

impl Conversation {
    pub fn start(words: &[OsString]) -> io::Result<Self> {
        let _unbroken = signals::postpone();
        let mut child = spawn_in_a_group(words)?;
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
        thread::Builder::new()
            .spawn(move || requests.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new()
            .spawn(move || lines(stdout).for_each(|line| drop(answers.send(line))))?;
        let errors = Arc::new(Mutex::new(VecDeque::new()));
        let kept = errors.clone();
        let error_reader = thread::Builder::new().spawn(move || {
            for line in lines(stderr) {
                let mut kept = locked(&kept);
                if kept.len() == limits::BOT_SHOWN_LINES {
                    kept.pop_front();
                }
                kept.push_back(shortened(&line, limits::BOT_SHOWN_WIDTH).into_owned());
            }
        })?;
        Ok(Self { child, input: Some(input), output, errors, error_reader })
    }

    /// A program that does not read loses the line, and so will not answer it.
    pub fn say(&self, line: String) {
        if let Some(input) = &self.input {
            let _ = input.try_send(line);
        }
    }

    pub fn hear(&self, patience: Duration) -> Result<String, Silence> {
        let started = Instant::now();
        while !signals::is_interrupted() {
            match self.output.recv_timeout(patience.saturating_sub(started.elapsed()).min(GLANCE)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Silence::Ended(self.wait(GRACE)));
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
        Err(Silence::Interrupted)
    }

    /// A line that it has printed already.
    pub fn overhear(&self) -> Option<String> {
        self.output.try_recv().ok()
    }

    /// Ends its input. What it prints from now on is dropped, so that a full pipe does not hold it up.
    pub fn hang_up(&mut self) {
        (self.input, self.output) = (None, sync_channel(0).1);
    }

    /// Until it ends, or Ctrl-C is pressed.
    pub fn wait(&self, patience: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = locked(&self.child).try_wait().ok()?;
            if status.is_some() || started.elapsed() >= patience || signals::is_interrupted() {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// The end of its standard error so far.
    pub fn errors(&self) -> String {
        locked(&self.errors).make_contiguous().join("\n")
    }

    /// Kills it, and gives the end of its standard error.
    pub fn end(self) -> String {
        kill_with_its_group(&mut locked(&self.child));
        let started = Instant::now();
        while !self.error_reader.is_finished() && started.elapsed() < GLANCE {
            thread::sleep(Duration::from_millis(1));
        }
        self.errors()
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

/// Those that are not blank. One that is too long comes in pieces.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    let all = std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = pipe.by_ref().take(limits::BOT_LINE_BYTES).read_until(b'\n', &mut line);
        let text = String::from_utf8_lossy(&line);
        (length.ok()? > 0).then(|| text.trim_start_matches('\u{feff}').trim_end().to_owned())
    });
    all.filter(|line| !line.is_empty())
}
