//! Ctrl-C and its kin end the command, but never in the middle of something that leaves a mess.

use std::io;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard};

use crate::diagnostic::{Code, Diagnostic};
use crate::files::locked;

static LISTENING: AtomicBool = AtomicBool::new(false);
static ENDING: AtomicBool = AtomicBool::new(false);
/// Whether the next Ctrl-C only asks the command to wind up, and whether one has.
static IS_GENTLE: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static BUSY: Mutex<()> = Mutex::new(());

type LastWords = Box<dyn Fn() -> Option<i32> + Send>;
static LAST_WORDS: Mutex<Option<LastWords>> = Mutex::new(None);

/// On a signal, calls `last_words`, which may give the exit code. They replace any earlier ones.
pub fn listen(last_words: impl Fn() -> Option<i32> + Send + 'static) -> Result<(), Diagnostic> {
    *locked(&LAST_WORDS) = Some(Box::new(last_words));
    install()
}

/// Lets signals be postponed, and leaves any last words as they are.
pub fn install() -> Result<(), Diagnostic> {
    if LISTENING.swap(true, SeqCst) {
        return Ok(());
    }
    let end = move || {
        ENDING.store(true, SeqCst);
        // It is held to the end, so that nothing else begins.
        std::mem::forget(locked(&BUSY));
        let last_words = locked(&LAST_WORDS).take();
        if let Some(code) = last_words.and_then(|last_words| last_words()) {
            std::process::exit(code);
        }
    };
    on_a_signal(end)
        .map_err(|cause| Diagnostic::new(Code::Io, format!("cannot handle Ctrl-C: {cause}")))
}

/// Lets the first Ctrl-C only set [`is_interrupted`], so that the command can print what it has.
pub fn wind_up_on_interrupt() -> Result<(), Diagnostic> {
    IS_GENTLE.store(true, SeqCst);
    install()
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}

fn is_taken_gently() -> bool {
    let is_gentle = IS_GENTLE.swap(false, SeqCst);
    if is_gentle {
        IS_INTERRUPTED.store(true, SeqCst);
        let _ = writeln!(
            io::stderr(),
            "interrupted: printing what there is; Ctrl-C again leaves that out"
        );
    }
    is_gentle
}

/// Signals wait for as long as the guard lives.
pub fn postpone() -> MutexGuard<'static, ()> {
    while ENDING.load(SeqCst) {
        std::thread::park();
    }
    locked(&BUSY)
}

#[cfg(unix)]
fn on_a_signal(end: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let hang_up = heeds_hang_up().then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up))?;
    let wait = move || {
        for signal in signals.forever() {
            if signal == SIGINT && is_taken_gently() {
                continue;
            }
            end();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(wait).map(drop)
}

/// A handler would undo `nohup`. Only Linux says, without `unsafe`, whether that is in effect.
#[cfg(unix)]
fn heeds_hang_up() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    ignored
        .and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|mask| mask & 1 == 0)
}

#[cfg(not(unix))]
fn on_a_signal(end: impl Fn() + Send + 'static) -> io::Result<()> {
    let handler = move || {
        if is_taken_gently() {
            return;
        }
        end();
        std::process::exit(130)
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
