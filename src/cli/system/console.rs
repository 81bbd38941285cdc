//! Standard output and standard error, each dressed for where it goes.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anstream::AutoStream;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use terminal_size::{Height, Width, terminal_size_of};

use crate::cli::{Done, Exit, Failure};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::locked;
use crate::report::Styling;

static ERROR_STYLING: OnceLock<Styling> = OnceLock::new();

pub struct Console {
    pub out: BufWriter<Box<dyn Write>>,
    pub styling: Styling,
    pub error_styling: Styling,
    pub exit: Exit,
}

impl Console {
    pub fn new(choice: ColorChoice) -> Self {
        let (out, err) = (io::stdout(), io::stderr());
        let own = styling(choice, AutoStream::choice(&out), terminal_size_of(&out));
        // Only anstream's own stream turns colour on in an old Windows console.
        let out: Box<dyn Write> =
            if own.colour { Box::new(AutoStream::always(out)) } else { Box::new(out) };
        Self {
            styling: own,
            error_styling: *ERROR_STYLING
                .get_or_init(|| styling(choice, AutoStream::choice(&err), terminal_size_of(&err))),
            out: BufWriter::with_capacity(1 << 16, out),
            exit: Exit::Passed,
        }
    }

    /// Keeps standard output free for a file, by sending the report to standard error.
    pub fn step_aside(&mut self) {
        self.out = BufWriter::new(Box::new(io::stderr()));
        self.styling = self.error_styling;
    }

    pub fn worsen(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    /// Writes a line to standard error, after whatever is waiting for standard output.
    pub fn remark(&mut self, text: impl Display) {
        // There is nowhere left to report that either stream is closed.
        let _ = self.out.flush();
        let _ = writeln!(io::stderr(), "{text}");
    }

    pub fn warn(&mut self, diagnostic: &Diagnostic) {
        self.remark(self.error_styling.diagnostic(diagnostic));
    }

    /// Reports why a command ended early, if it did. A reader that has gone away is no error.
    pub fn conclude(&mut self, done: Done) {
        let error = match done {
            Ok(()) => return,
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return,
            Err(Failure::Output(error)) => {
                Diagnostic::new(Code::Io, format!("cannot write the output: {error}")).into()
            }
            Err(Failure::Reported(error)) => error,
        };
        self.remark(self.error_styling.error(&error).trim_end());
        self.worsen(Exit::Error);
    }
}

/// For a warning that comes up away from the console, and perhaps many times.
pub fn warn_once(diagnostic: &Diagnostic) {
    static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if locked(&SHOWN).insert(diagnostic.to_string()) {
        let styling = ERROR_STYLING.get().unwrap_or(&Styling::PLAIN);
        let _ = writeln!(io::stderr(), "{}", styling.diagnostic(diagnostic));
    }
}

fn styling(
    choice: ColorChoice,
    automatic: anstream::ColorChoice,
    size: Option<(Width, Height)>,
) -> Styling {
    let colour = match choice {
        ColorChoice::Auto => automatic != anstream::ColorChoice::Never,
        forced => forced == ColorChoice::Always,
    };
    let asked = || std::env::var("COLUMNS").ok()?.parse().ok();
    let width =
        size.map(|(Width(width), _)| width.into()).or_else(asked).unwrap_or(Styling::PLAIN.width);
    Styling { colour, width: width.clamp(40, 1000) }
}

/// A bar on standard error, which shows only on a terminal and clears itself.
pub fn progress_bar(total: usize, things: &'static str) -> ProgressBar {
    styled(
        ProgressBar::new(total as u64),
        "{bar:30} {human_pos}/{human_len} {msg}, about {eta} left",
    )
    .with_message(things)
}

/// The same, for a count with no known end.
pub fn progress_count(things: &'static str) -> ProgressBar {
    ticking(
        styled(ProgressBar::no_length(), "{spinner} {human_pos} {msg}, {elapsed}")
            .with_message(things),
    )
}

/// The same, for a line of words that changes.
pub fn progress_note() -> ProgressBar {
    ticking(styled(ProgressBar::no_length(), "{spinner} {elapsed} {msg}"))
}

fn ticking(bar: ProgressBar) -> ProgressBar {
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(150));
    }
    bar
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
