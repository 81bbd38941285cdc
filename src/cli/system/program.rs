//! Runs someone's program within limits, and leaves none of its processes behind.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::orphans::Orphans;
use super::signals;
use crate::analysis::grade::{FailureKind, Misconduct, Program};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::locked;

/// The output that a program may print, besides a generous line for each byte of its input.
const SPARE_OUTPUT: usize = 1 << 20;
/// How much of what a program prints on standard error is kept.
const KEPT_ERRORS: usize = 2000;
/// How long the pipes may stay open once the program is gone.
const GRACE: Duration = Duration::from_secs(1);
pub const INTERRUPTED: i32 = 130;

pub struct Process<'a> {
    words: &'a [OsString],
    timeout: Duration,
    runs: ProgressBar,
    /// Shared with the Ctrl-C handler.
    running: Arc<Mutex<Running>>,
    run: Option<Run>,
}

/// Each pipe has a thread, so that a program which reads or writes nothing cannot block the others.
struct Run {
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    errors: Receiver<Vec<u8>>,
    started: Instant,
    status: Option<ExitStatus>,
    printed: usize,
    most: usize,
}

impl<'a> Process<'a> {
    pub fn new(
        words: &'a [OsString],
        timeout: Duration,
        runs: ProgressBar,
    ) -> Result<Self, Diagnostic> {
        let running = Arc::new(Mutex::new(Running { child: None, orphans: Orphans::adopt() }));
        let handled = running.clone();
        signals::listen(move || {
            let mut running = locked(&handled);
            running.kill();
            // It stays locked, so that the killed program is not reported as having crashed.
            std::mem::forget(running);
            Some(INTERRUPTED)
        })?;
        Ok(Self { words, timeout, runs, running, run: None })
    }

    fn spawn(&self) -> io::Result<Run> {
        let mut running = locked(&self.running);
        let child = running.child.insert(spawn_in_a_group(self.words)?);
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(mut stdout), Some(stderr)) = pipes else {
            unreachable!("all three are piped")
        };
        let ((input, texts), (blocks, output), (last_words, errors)) =
            (channel::<String>(), sync_channel(16), channel());
        thread::spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        thread::spawn(move || {
            let mut block = [0; 8192];
            while let Ok(count @ 1..) = stdout.read(&mut block)
                && blocks.send(block[..count].to_vec()).is_ok()
            {}
        });
        thread::spawn(move || last_words.send(tail(stderr)));
        let (input, started) = (Some(input), Instant::now());
        Ok(Run { input, output, errors, started, status: None, printed: 0, most: SPARE_OUTPUT })
    }
}

impl Program for Process<'_> {
    fn start(&mut self) -> Result<(), Diagnostic> {
        self.runs.inc(1);
        let run = self.spawn().map_err(|cause| cannot_run(&self.words[0], &cause))?;
        self.run = Some(run);
        Ok(())
    }

    fn send(&mut self, text: String) {
        if let Some(Run { input: Some(input), most, .. }) = &mut self.run {
            *most += 32 * text.len();
            // A program need not read its input.
            let _ = input.send(text);
        }
    }

    fn close(&mut self) {
        self.run.iter_mut().for_each(|run| run.input = None);
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>, Misconduct> {
        let Some(run) = &mut self.run else { return Ok(None) };
        loop {
            let elapsed = run.started.elapsed();
            let pause = (elapsed / 8).clamp(Duration::from_micros(100), Duration::from_millis(10));
            match (
                run.output.recv_timeout(if run.status.is_some() { GRACE } else { pause }),
                run.status,
            ) {
                (Ok(block), _) if run.status.is_some() || elapsed <= self.timeout => {
                    return run.count(block).map(Some);
                }
                (Ok(_), _) => return Err(run.timed_out(self.timeout)),
                (Err(_), Some(status)) if status.success() => return Ok(None),
                (Err(_), Some(status)) => return Err(run.crashed(status)),
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(pause),
                (Err(RecvTimeoutError::Timeout), None) => {}
            }
            let mut running = locked(&self.running);
            run.status = running.child.as_mut().and_then(|child| child.try_wait().ok()?);
            if run.status.is_some() {
                // What it has started may be holding its pipes open.
                running.kill();
            } else if elapsed > self.timeout {
                return Err(run.timed_out(self.timeout));
            }
        }
    }

    fn stop(&mut self) {
        locked(&self.running).kill();
        self.run = None;
    }
}

impl Run {
    fn count(&mut self, block: Vec<u8>) -> Result<Vec<u8>, Misconduct> {
        self.printed += block.len();
        if self.printed <= self.most {
            return Ok(block);
        }
        let message =
            format!("the program's output is endless: it printed more than {} bytes", self.most);
        Err(misconduct(FailureKind::Endless, message, "print only the answer"))
    }

    fn crashed(&self, status: ExitStatus) -> Misconduct {
        let errors = self.errors.recv_timeout(GRACE).unwrap_or_default();
        let help = match String::from_utf8_lossy(&errors).trim() {
            "" => "it printed nothing on standard error".to_owned(),
            errors => format!("its standard error ends:\n{errors}"),
        };
        misconduct(FailureKind::Crash, format!("the program crashed, with {status}"), &help)
    }

    fn timed_out(&self, timeout: Duration) -> Misconduct {
        let help = match self.input {
            Some(_) => {
                "print and flush each answer before you read on; if it is only slow, raise `--timeout`"
            }
            None => "if it is only slow, raise `--timeout`",
        };
        misconduct(FailureKind::Timeout, format!("the program timed out after {timeout:?}"), help)
    }
}

fn misconduct(kind: FailureKind, message: String, help: &str) -> Misconduct {
    Misconduct(kind, Diagnostic::new(Code::Program, message).with_help(help))
}

fn tail(mut pipe: impl Read) -> Vec<u8> {
    let (mut kept, mut block) = (Vec::new(), [0; 8192]);
    while let Ok(count @ 1..) = pipe.read(&mut block) {
        kept.extend(&block[..count]);
        kept.drain(..kept.len().saturating_sub(KEPT_ERRORS));
    }
    kept
}

struct Running {
    child: Option<Child>,
    orphans: Orphans,
}

impl Running {
    /// Kills the program and all that it started. Each call fails only if its target is gone already.
    fn kill(&mut self) {
        let Some(mut child) = self.child.take() else { return };
        kill_with_its_group(&mut child);
        self.orphans.kill();
    }
}

/// With all three streams piped, and in a process group of its own, so that all of it can be ended.
pub fn spawn_in_a_group(words: &[OsString]) -> io::Result<Child> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.spawn()
}

pub fn kill_with_its_group(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    let _ = child.wait();
}

/// Whether a program could not be started for want of files, processes or memory, and so by no fault of its own.
pub fn is_a_shortage(cause: &io::Error) -> bool {
    // The standard library has no kind for too many open files.
    #[cfg(unix)]
    if let Some(rustix::io::Errno::MFILE | rustix::io::Errno::NFILE) =
        rustix::io::Errno::from_io_error(cause)
    {
        return true;
    }
    matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory)
}

pub fn cannot_run(program: &OsString, cause: &io::Error) -> Diagnostic {
    if is_a_shortage(cause) {
        let help =
            "each takes three open files: raise the limit with `ulimit -n`, or lower `--jobs`";
        return Diagnostic::new(
            Code::Io,
            format!("referee cannot start one more program: {cause}"),
        )
        .with_help(help);
    }
    let help = "check the path; a program in this folder is written `./name`, and a script after its interpreter, as in `python3 name.py`";
    Diagnostic::new(Code::Io, format!("cannot run `{}`: {cause}", program.to_string_lossy()))
        .with_help(help)
}
