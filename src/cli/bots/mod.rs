//! A bot: someone's program that takes a seat, and speaks the protocol of `report/protocol.rs`.

mod command;
mod seated;

use std::ffi::OsString;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::system::conversation::{self, Conversation};
use super::system::program::{cannot_run, is_a_shortage};
use super::system::signals;
use crate::analysis::lineup::Bot;
use crate::diagnostic::Diagnostic;
use crate::files::locked;
use crate::model::RuleSet;
use crate::players::Agent;
use crate::report::fouls::{Departure, Farewell};
use crate::wording::{counted, quoted};
pub use command::name_and_rest;
use seated::SeatedBot;

/// How long a bot may take to finish once its input has ended, so that it can save what it has learnt.
const FAREWELL: Duration = Duration::from_secs(10);

/// One command, and the processes that run it.
pub struct BotProgram {
    /// What the user calls it.
    pub name: String,
    command: String,
    words: Vec<OsString>,
    move_time: Duration,
    idle: Mutex<Vec<BotProcess>>,
    /// Whether any of them has ever answered, and whether one has used its time to start in vain.
    has_answered: AtomicBool,
    has_kept_silent: AtomicBool,
    /// Whether its last bad line has turned out to be all of its answer.
    is_terse: AtomicBool,
    fouls: AtomicU64,
    first_foul: OnceLock<Diagnostic>,
}

struct BotProcess {
    conversation: Conversation,
    /// Whether it has yet to give its first answer.
    is_new: bool,
}

impl BotProgram {
    /// Starts one process, so that a wrong command is an error before any game.
    pub fn start(
        name: Option<&str>,
        command: &str,
        move_time: Duration,
    ) -> Result<Self, Diagnostic> {
        conversation::prepare()?;
        let program = Self {
            name: name.unwrap_or(command).to_owned(),
            command: command.to_owned(),
            words: command::words(command, cfg!(windows))?,
            move_time,
            idle: Mutex::default(),
            has_answered: false.into(),
            has_kept_silent: false.into(),
            is_terse: false.into(),
            fouls: 0.into(),
            first_foul: OnceLock::new(),
        };
        let first = program.process().map_err(|cause| {
            let mistake = cannot_run(&program.words[0], &cause);
            if is_a_shortage(&cause) {
                return mistake;
            }
            let whose = name.map(|name| format!("it is the program of {}", quoted(name)));
            let built_in = "the built-in players are `random`, `trained`, `search` and `search:N`";
            whose.as_deref().into_iter().chain([built_in]).fold(mistake, Diagnostic::and_help)
        })?;
        locked(&program.idle).push(first);
        Ok(program)
    }

    /// Its first foul, and how many there were.
    pub fn complaint(&self) -> Option<Diagnostic> {
        let fouls = counted(self.fouls.load(Relaxed) as usize, "time");
        let first = self.first_foul.get()?.clone();
        Some(first.and_help(&format!(
            "it failed {fouls} in all, and random legal moves were made for it"
        )))
    }

    /// Ends the input of all bots at once, waits for them to finish, and kills those that do not.
    pub fn dismiss(all: &[Arc<Self>]) -> Vec<Farewell> {
        for bot in all {
            locked(&bot.idle).iter_mut().for_each(|process| process.conversation.close_input());
        }
        let started = Instant::now();
        all.iter().filter_map(|bot| bot.see_off(started)).collect()
    }

    /// The worst that came of its processes, if there is anything to tell.
    fn see_off(&self, started: Instant) -> Option<Farewell> {
        let farewell = |BotProcess { conversation, is_new }| {
            let departure = match conversation.wait(FAREWELL.saturating_sub(started.elapsed())) {
                None if !signals::is_interrupted() => Departure::Killed(FAREWELL.as_secs()),
                Some(status) if !status.success() && !is_new => {
                    Departure::Failed(status.to_string())
                }
                _ => Departure::Finished,
            };
            Farewell { bot: self.name.clone(), departure, errors: conversation.end() }
        };
        let processes = std::mem::take(&mut *locked(&self.idle));
        let weight = |own: &Farewell| (own.departure != Departure::Finished, own.errors.len());
        let worst = processes.into_iter().map(farewell).max_by_key(weight)?;
        // The report of a foul has shown its standard error.
        let has_news = !worst.errors.is_empty() && self.first_foul.get().is_none();
        (has_news || worst.departure != Departure::Finished).then_some(worst)
    }

    fn process(&self) -> io::Result<BotProcess> {
        if let Some(process) = locked(&self.idle).pop() {
            return Ok(process);
        }
        Ok(BotProcess { conversation: Conversation::start(&self.words)?, is_new: true })
    }
}

impl Bot for BotProgram {
    fn command(&self) -> &str {
        &self.command
    }

    fn agent(self: Arc<Self>, rules: Arc<RuleSet>) -> Box<dyn Agent> {
        Box::new(SeatedBot::new(self, rules))
    }
}
