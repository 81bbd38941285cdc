//! The command line. It reads arguments and files, and prints.
//!
//! `commands/` has a file for each command, and `system/` the terminals, processes and saving that
//! they need. The other files here are what several commands share.

mod bots;
mod checker_protocol;
mod commands;
mod help;
mod judge_arguments;
mod loading;
mod log_writer;
pub mod logs;
mod lsp;
pub mod many_games;
pub mod many_logs;
pub mod options;
mod person;
pub mod practice;
mod question;
mod seating;
mod signposts;
mod spelt_options;
pub mod system;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::analysis::contest::Invalid;
use crate::diagnostic::{Diagnostic, Error};
use crate::wording::printable;
use commands::{
    check, checker, compare, diff, explain, find, fmt, generate, grade, import, judge, play, rules,
    simulate, solve, test, validate,
};
use system::console::Console;

const EXAMPLES: &str = "\
Examples:
  referee check logs                      Check every log in a folder
  referee explain game.ron                Show one game move by move
  referee rules paradoks --copy my.rules  Get a rule file to edit
  referee compare my.rules                See the shortest game that your edit changes
  referee try my.rules                    Play it

Exit codes: 0 all passed, 1 something failed, 2 something could not be checked.";

/// Checks game logs against rule files, and lets you change the rules and play the result
#[derive(Parser)]
#[command(name = "referee", version, after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; `auto` honours NO_COLOR
    #[arg(
        long,
        global = true,
        alias = "colour",
        value_name = "WHEN",
        default_value = "auto",
        display_order = 100
    )]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Test(test::TestRules),
    Rules(rules::ListRules),
    Explain(explain::Explain),
    Diff(diff::Diff),
    Compare(compare::Compare),
    Find(find::Find),
    Generate(generate::Generate),
    Simulate(simulate::Simulate),
    Try(commands::r#try::TryGame),
    Tournament(commands::tournament::HoldTournament),
    Fmt(fmt::Fmt),
    Lsp(lsp::Lsp),
    Judge(judge::Judge),
    Play(play::Play),
    Solve(solve::Solve),
    Validate(validate::Validate),
    Checker(checker::OutputChecker),
    Grade(grade::Grade),
    Import(import::Import),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(referee completions bash)")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// The formats of the commands that have one for people and one for scripts.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum PlainFormat {
    #[default]
    Pretty,
    Json,
}

/// The exit codes. The worst one so far stands.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Passed,
    Failed,
    Error,
    /// By Ctrl-C, after printing what there was.
    Interrupted,
    /// The code that a contest's judge has for this outcome.
    Agreed(u8),
}

impl Exit {
    fn code(self) -> u8 {
        match self {
            Self::Passed => 0,
            Self::Failed => 1,
            Self::Error => 2,
            Self::Interrupted => 130,
            Self::Agreed(code) => code,
        }
    }
}

/// Why a command ends early.
pub enum Failure {
    Reported(Error),
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Reported(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Reported(diagnostic.into())
    }
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Self {
        Self::Reported(invalid.into_error())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

type Done = Result<(), Failure>;

/// Runs the `referee` command with this process's arguments.
pub fn main() -> ExitCode {
    ExitCode::from(main_with(&Vec::from_iter(std::env::args_os())))
}

/// The same with some words, of which the first is the program's name. It gives the exit code.
pub fn main_with(words: &[OsString]) -> u8 {
    let matches = help::grouped(Arguments::command()).try_get_matches_from(words);
    let arguments = matches.and_then(|matches| Arguments::from_arg_matches(&matches));
    let arguments = arguments.unwrap_or_else(|error| quit(&error, words));
    let mut console = Console::new(arguments.color);
    let done = run(arguments.command, &mut console).and_then(|()| Ok(console.out.flush()?));
    let is_an_error = matches!(done, Err(Failure::Reported(_))) || console.exit == Exit::Error;
    console.conclude(done);
    if is_an_error && let Some(tip) = signposts::tip(words) {
        console.remark(tip);
    }
    system::conversation::end_all();
    console.exit.code()
}

/// Clap quotes a bad argument as it is, and a shell's `*` can make one of any file name.
fn quit(error: &clap::Error, words: &[OsString]) -> ! {
    let is_unsafe =
        |argument: &OsString| argument.to_string_lossy().contains(crate::wording::is_control);
    if error.use_stderr() && words.iter().any(is_unsafe) {
        let text = error.render().to_string();
        let _ = text.lines().try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)));
    } else {
        let _ = error.print();
    }
    if error.use_stderr()
        && let Some(tip) = signposts::tip_for(error, words)
    {
        let _ = writeln!(io::stderr(), "{tip}");
    }
    std::process::exit(judges_exit(error, words).map_or(error.exit_code(), i32::from))
}

/// A contest's judge must not take a mistake in the arguments for one of the contestant's.
fn judges_exit(error: &clap::Error, words: &[OsString]) -> Option<u8> {
    // The only argument that those commands require is the judge's name.
    if !error.use_stderr() || error.kind() == ErrorKind::MissingRequiredArgument {
        return None;
    }
    let before_the_mistake =
        Arguments::command().ignore_errors(true).try_get_matches_from(words).ok()?;
    match before_the_mistake.subcommand()? {
        ("checker", matches) => Some(checker::OutputChecker::usage_exit(matches)),
        ("validate", matches) => validate::Validate::usage_exit(matches),
        _ => None,
    }
}

fn run(command: Command, console: &mut Console) -> Done {
    match command {
        Command::Check(command) => command.run(console),
        Command::Test(command) => command.run(console),
        Command::Rules(command) => command.run(console),
        Command::Explain(command) => command.run(console),
        Command::Diff(command) => command.run(console),
        Command::Compare(command) => command.run(console),
        Command::Find(command) => command.run(console),
        Command::Generate(command) => command.run(console),
        Command::Simulate(command) => command.run(console),
        Command::Try(command) => command.run(console),
        Command::Tournament(command) => command.run(console),
        Command::Fmt(command) => command.run(console),
        Command::Lsp(_) => lsp::serve(console),
        Command::Judge(command) => command.run(console),
        Command::Play(command) => command.run(console),
        Command::Solve(command) => command.run(console),
        Command::Validate(command) => command.run(console),
        Command::Checker(command) => command.run(console),
        Command::Grade(command) => command.run(console),
        Command::Import(command) => command.run(console),
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "referee", &mut script);
            Ok(console.out.write_all(&script)?)
        }
    }
}
