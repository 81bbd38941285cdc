//! A scratch folder to run the binary in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use referee::Log;
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_referee");

/// The first two rounds of the statement's first example: Viktor plays a barred colour at move 9.
pub const BARRED: &str = r#"Tricks(
    rounds: [
        ["Y5", "Z3", "Y6", "C2", "Y1"],
        ["Z4", "Z7", "Z2", "Y2", "P3"],
    ],
)
"#;
pub const LEGAL: &str = r#"Tricks(rounds: [["Y4", "P9", "Y8", "Z5", "Z3"]])"#;

pub fn project(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn shipped(path: &str) -> String {
    fs::read_to_string(project(path)).unwrap()
}

/// The files below a folder of the project, in order.
pub fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(project(folder)).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

/// A fixed seed, so that a run depends on nothing but the code.
pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// With copies of the project's `rules` and `replays`.
    pub fn checkout() -> Self {
        let folder = Self::new();
        for file in ["rules", "replays"].into_iter().flat_map(files_in) {
            folder.write(file.strip_prefix(project("")).unwrap(), fs::read(&file).unwrap());
        }
        folder
    }

    /// With the small inputs on which release 1 went wrong.
    pub fn faults() -> Self {
        Self::copy_of(&project("tests/faults"))
    }

    pub fn copy_of(original: &Path) -> Self {
        let folder = Self::new();
        for file in files_in(original) {
            folder.write(file.strip_prefix(original).unwrap(), fs::read(&file).unwrap());
        }
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A shell command, with `referee` on its path and reports 80 columns wide.
    pub fn command(&self, line: &str) -> Command {
        // The samples that practise in full take an optimised build.
        let binary = std::env::var("REFEREE_BINARY").unwrap_or_else(|_| BINARY.to_owned());
        let path = format!(
            "{}:{}",
            Path::new(&binary).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::new("sh");
        command
            .args(["-c", line])
            .current_dir(self.path(""))
            .env("PATH", path)
            .env("COLUMNS", "80")
            .env("REFEREE_CACHE", self.path(".cache"));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env_remove("CLICOLOR");
        command
    }

    pub fn shell(&self, line: &str) -> Run {
        Run::of(self.command(line), b"")
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(&format!("exec referee {arguments}")), input.as_ref())
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    fn of(mut command: Command, input: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command may end without reading its input.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    /// Requires some words on either stream, however they were wrapped.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let all = format!("{}{}", self.out, self.err);
        let unwrapped =
            all.split_whitespace().filter(|word| *word != "│").collect::<Vec<_>>().join(" ");
        assert!(unwrapped.contains(words), "no {words:?} in:\n{all}");
        self
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn object(&self) -> Value {
        let [only] = self.objects().try_into().unwrap();
        only
    }
}

/// A log that referee has written, up to its first move: as text, and as a log of its own.
pub fn opening_of(log: &str) -> (&str, Log) {
    let opening = log.split("  calls:").next().unwrap().split("  rounds:").next().unwrap();
    let closing = if opening.contains("Match(") { ")])" } else { ")" };
    (opening, Log::parse("opening", &format!("{opening} rounds: []{closing}")).unwrap())
}
