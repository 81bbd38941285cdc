//! Timing, and running commands.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::checker;

/// Makes this program run a command and print its peak memory.
pub const COMMAND: &str = "--peak-memory-of";
const REPEATS: usize = 15;
/// A slow pair is repeated only as often as fits in this time.
const PATIENCE: Duration = Duration::from_secs(30);

pub fn time(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

/// Alternates the two, and prints the best time of each and their ratio.
pub fn compare(name: &str, ours: impl Fn() -> Duration, baseline: impl Fn() -> Duration) {
    let started = Instant::now();
    let pairs =
        (0..REPEATS).take_while(|_| started.elapsed() < PATIENCE).map(|_| (ours(), baseline()));
    let (ours, baseline) = pairs.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
    println!(
        "  {name:42} {ours:>9.1?} against {baseline:>9.1?}: {:.4}×",
        ours.div_duration_f64(baseline)
    );
}

pub struct Run {
    words: Vec<OsString>,
    folder: PathBuf,
    exit: i32,
}

impl Run {
    pub fn check(path: &Path, options: &[&str], exit: i32) -> Self {
        let start = [env!("CARGO_BIN_EXE_referee").into(), "check".into(), path.into()];
        Self {
            words: start.into_iter().chain(options.iter().map(OsString::from)).collect(),
            folder: ".".into(),
            exit,
        }
    }

    /// With more arguments, which may have spaces in them.
    pub fn with(mut self, arguments: &[&str]) -> Self {
        self.words.extend(arguments.iter().map(OsString::from));
        self
    }

    pub fn referee(words: &str, folder: &Path, exit: i32) -> Self {
        let words = [env!("CARGO_BIN_EXE_referee")].into_iter().chain(words.split(' '));
        Self { words: words.map(OsString::from).collect(), folder: folder.into(), exit }
    }

    pub fn baseline(path: &Path) -> Self {
        Self {
            words: vec![
                std::env::current_exe().unwrap().into(),
                checker::COMMAND.into(),
                path.into(),
            ],
            folder: ".".into(),
            exit: 0,
        }
    }

    pub fn time(&self) -> Duration {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .current_dir(&self.folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        time(|| assert_eq!(command.status().unwrap().code(), Some(self.exit)))
    }

    /// A fresh parent measures it, as the system reports only the peak of all of a process's children.
    pub fn peak_mebibytes(&self) -> f64 {
        let output = Command::new(std::env::current_exe().unwrap())
            .arg(COMMAND)
            .args(&self.words)
            .current_dir(&self.folder)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().parse().unwrap_or(f64::NAN) / 1024.0
    }
}

pub fn main(words: &[String]) {
    Command::new(&words[0]).args(&words[1..]).stdout(Stdio::null()).status().unwrap();
    #[cfg(target_os = "linux")]
    println!(
        "{}",
        nix::sys::resource::getrusage(nix::sys::resource::UsageWho::RUSAGE_CHILDREN)
            .unwrap()
            .max_rss()
    );
}
