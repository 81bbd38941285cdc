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
use crate::limits;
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
    /// How many new processes in a row have been ended without an answer.
    failed_starts: AtomicU64,
    /// Whether Ctrl-C has come while it had long been silent.
    was_awaited: AtomicBool,
    fouls: AtomicU64,
    first_foul: OnceLock<Diagnostic>,
}

struct BotProcess {
    conversation: Conversation,
    /// Whether it has yet to give its first answer.
    is_new: bool,
    /// Whether an illegal move has turned out to be all of its answer.
    is_terse: bool,
    /// What it has been sent, as far back as is kept, and the `start` and the `end` of its last game.
    heard: String,
    last_game: String,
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
            failed_starts: 0.into(),
            was_awaited: false.into(),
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
        // A bot that was told to finish and then killed would leave half of what it saves.
        let deadline = (!signals::is_interrupted()).then(|| Instant::now() + FAREWELL);
        for bot in all.iter().filter(|_| deadline.is_some()) {
            locked(&bot.idle).iter_mut().for_each(|process| process.conversation.hang_up());
        }
        all.iter().filter_map(|bot| bot.see_off(deadline)).collect()
    }

    /// The worst that came of its processes, if there is anything to tell.
    fn see_off(&self, deadline: Option<Instant>) -> Option<Farewell> {
        let departure = |process: &BotProcess| {
            let Some(deadline) = deadline else {
                let was_awaited = self.was_awaited.load(Relaxed);
                return if was_awaited { Departure::Awaited } else { Departure::Quiet };
            };
            match process.conversation.wait(deadline.saturating_duration_since(Instant::now())) {
                None if signals::is_interrupted() => Departure::Interrupted,
                None => Departure::Killed(FAREWELL.as_secs()),
                Some(status) if status.success() || process.is_new => Departure::Quiet,
                Some(status) => Departure::Failed(status.to_string()),
            }
        };
        let farewell = |process: BotProcess| Farewell {
            bot: self.name.clone(),
            departure: departure(&process),
            errors: process.conversation.end(),
        };
        let processes = std::mem::take(&mut *locked(&self.idle));
        let weight = |own: &Farewell| (own.departure != Departure::Quiet, own.errors.len());
        let mut worst = processes.into_iter().map(farewell).max_by_key(weight)?;
        // The report of a foul has shown its standard error.
        if self.first_foul.get().is_some() {
            worst.errors.clear();
        }
        (!worst.errors.is_empty() || worst.departure != Departure::Quiet).then_some(worst)
    }

    fn process(&self) -> io::Result<BotProcess> {
        if let Some(process) = locked(&self.idle).pop() {
            return Ok(process);
        }
        let (conversation, (heard, last_game)) =
            (Conversation::start(&self.words)?, Default::default());
        Ok(BotProcess { conversation, is_new: true, is_terse: false, heard, last_game })
    }

    /// A bot that never answers would cost the time to start in every game. So after two such starts,
    /// it gets that only at the tenth, the hundredth and so on.
    fn gets_time_to_start(&self) -> bool {
        let failed = self.failed_starts.load(Relaxed).max(1);
        failed == 10_u64.pow(failed.ilog10())
    }
}

impl BotProcess {
    fn say(&mut self, line: &str) {
        if self.heard.len() > limits::BOT_HEARD_BYTES {
            // Whole games are kept where they can be.
            let this_game = self.heard.rfind(r#"{"type":"start""#).filter(|&start| start > 0);
            self.heard.drain(..this_game.unwrap_or(self.heard.len()));
        }
        self.heard += line;
        self.conversation.say(line.to_owned());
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
