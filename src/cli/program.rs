//! Runs someone's program within limits, and leaves none of its processes behind.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::orphans::Orphans;
use super::signals;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::locked;
use crate::source::Source;

/// The output that a program may print, besides a generous line for each byte of its input.
const SPARE_OUTPUT: usize = 1 << 20;
/// How much of what a program prints on standard error is kept.
const KEPT_ERRORS: usize = 2000;
/// How long the pipes may stay open once the program is gone.
const GRACE: Duration = Duration::from_secs(1);
const INTERRUPTED: i32 = 130;

pub struct Program<'a> {
    words: &'a [OsString],
    timeout: Duration,
    /// Shared with the Ctrl-C handler.
    running: Arc<Mutex<Running>>,
}

impl<'a> Program<'a> {
    pub fn new(words: &'a [OsString], timeout: Duration) -> Result<Self, Diagnostic> {
        let running = Arc::new(Mutex::new(Running { child: None, orphans: Orphans::adopt() }));
        let handled = running.clone();
        signals::listen(move || {
            let mut running = locked(&handled);
            running.kill();
            // It stays locked, so that the killed program is not reported as having crashed.
            std::mem::forget(running);
            Some(INTERRUPTED)
        })?;
        Ok(Self { words, timeout, running })
    }

    /// Gives the program's output. A program that cannot even start has the code `Io`.
    pub fn run(&self, input: &str) -> Result<Source, Diagnostic> {
        let most = SPARE_OUTPUT + 32 * input.len();
        let [output, errors] = self.start(input, most).map_err(|cause| {
            Diagnostic::new(
                Code::Io,
                format!("cannot run `{}`: {cause}", self.words[0].to_string_lossy()),
            )
        })?;
        let mut printed = None;
        let status = self.wait(|pause| {
            match &printed {
                Some(_) => thread::sleep(pause),
                None => printed = output.recv_timeout(pause).ok(),
            }
            printed.as_ref().is_some_and(|bytes| bytes.len() > most)
        });
        locked(&self.running).kill();

        let printed = printed.or_else(|| output.recv_timeout(GRACE).ok()).unwrap_or_default();
        let misconduct = |message: String, help: String| {
            Err(Diagnostic::new(Code::Program, message).with_help(help))
        };
        match status {
            _ if printed.len() > most => misconduct(
                format!("the program's output is endless: it printed more than {most} bytes"),
                "print one line for each figure".to_owned(),
            ),
            Some(status) if status.success() => {
                Ok(Source::new("<output>", String::from_utf8_lossy(&printed)))
            }
            Some(status) => {
                let errors = errors.recv_timeout(GRACE).unwrap_or_default();
                let help = match String::from_utf8_lossy(&errors).trim() {
                    "" => "it printed nothing on standard error".to_owned(),
                    errors => format!("its standard error ends:\n{errors}"),
                };
                misconduct(format!("the program crashed, with {status}"), help)
            }
            None => misconduct(
                format!("the program timed out after {:?}", self.timeout),
                "if it is only slow, raise `--timeout`".to_owned(),
            ),
        }
    }

    /// Each pipe has a thread, so that a program which reads or writes nothing cannot block the others.
    fn start(&self, input: &str, most: usize) -> io::Result<[Receiver<Vec<u8>>; 2]> {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let mut running = locked(&self.running);
        let child = running.child.insert(command.spawn()?);
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three are piped")
        };
        let input = input.to_owned();
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        Ok([in_background(move || head(stdout, most + 1)), in_background(move || tail(stderr))])
    }

    /// The program's exit status, unless its time runs out or `pause` finds it printing too much.
    fn wait(&self, mut pause: impl FnMut(Duration) -> bool) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status =
                locked(&self.running).child.as_mut().and_then(|child| child.try_wait().ok()?);
            let next_look = (started.elapsed() / 8)
                .clamp(Duration::from_micros(100), Duration::from_millis(10));
            if status.is_some() || started.elapsed() > self.timeout || pause(next_look) {
                return status;
            }
        }
    }
}

fn in_background(read: impl FnOnce() -> Vec<u8> + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    thread::spawn(move || sender.send(read()));
    receiver
}

fn head(pipe: impl Read, bytes: usize) -> Vec<u8> {
    let mut kept = Vec::new();
    // A pipe that breaks has simply ended.
    let _ = pipe.take(bytes as u64).read_to_end(&mut kept);
    kept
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
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&child),
            rustix::process::Signal::KILL,
        );
        let _ = child.kill();
        let _ = child.wait();
        self.orphans.kill();
    }
}
