//! A bot: someone's program that takes a seat, and speaks the protocol of `report/protocol.rs`.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::system::conversation::{Conversation, Silence};
use crate::analysis::lineup::Bot;
use crate::diagnostic::Diagnostic;
use crate::eval::{Seat, Value};
use crate::files::locked;
use crate::host::View;
use crate::limits;
use crate::model::RuleSet;
use crate::players::{Agent, Decision, Foul, Offence};
use crate::report::protocol;
use crate::report::tournament::offence;
use crate::table::Move;
use crate::wording::{counted, quoted};

/// A new process has this much more time for its first answer.
const START_UP: Duration = Duration::from_secs(10);
/// How long to listen on after a bad line, once a process has shown that nothing follows one.
const AFTERTHOUGHT: Duration = Duration::from_millis(2);

/// One command, and the processes that run it.
pub struct BotProgram {
    command: String,
    words: Vec<OsString>,
    move_time: Duration,
    idle: Mutex<Vec<BotProcess>>,
    error_bytes: Arc<AtomicUsize>,
    /// Whether any of them has ever answered, and whether one has used its time to start in vain.
    has_answered: AtomicBool,
    has_kept_silent: AtomicBool,
    fouls: AtomicU64,
    first_foul: OnceLock<Diagnostic>,
}

struct BotProcess {
    conversation: Conversation,
    is_new: bool,
    /// Whether a bad line of its has turned out to be all of its answer.
    is_terse: bool,
}

impl BotProgram {
    /// Starts one process, so that a wrong command is an error before any game.
    pub fn start(command: &str, move_time: Duration) -> Result<Self, Diagnostic> {
        let Some(words) = shlex::split(command).filter(|words| !words.is_empty()) else {
            let message = format!("{} is no command", quoted(command));
            return Err(Diagnostic::usage(
                message,
                "write a program and its arguments, and close each quote",
            ));
        };
        let program = Self {
            command: command.to_owned(),
            words: words.into_iter().map(OsString::from).collect(),
            move_time,
            idle: Mutex::default(),
            error_bytes: Arc::new(limits::BOT_ERROR_BYTES.into()),
            has_answered: false.into(),
            has_kept_silent: false.into(),
            fouls: 0.into(),
            first_foul: OnceLock::new(),
        };
        let built_in = "the built-in players are `random`, `trained`, `search` and `search:N`";
        let first = program.process().map_err(|mistake| mistake.and_help(built_in))?;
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

    fn process(&self) -> Result<BotProcess, Diagnostic> {
        if let Some(process) = locked(&self.idle).pop() {
            return Ok(process);
        }
        Ok(BotProcess {
            conversation: Conversation::start(&self.words, self.error_bytes.clone())?,
            is_new: true,
            is_terse: false,
        })
    }

    fn offence_of(&self, silence: Silence) -> Offence {
        match silence {
            Silence::TimedOut => {
                self.has_kept_silent.store(true, Relaxed);
                Offence::Timeout
            }
            Silence::Ended(Some(status)) => Offence::Crash(status.to_string()),
            Silence::Ended(None) => Offence::Crash("its output closed".to_owned()),
        }
    }

    /// A bot that never answers would otherwise cost the time to start in every game.
    fn patience(&self, process: &BotProcess) -> Duration {
        let is_hopeless = self.has_kept_silent.load(Relaxed) && !self.has_answered.load(Relaxed);
        if process.is_new && !is_hopeless {
            self.move_time.saturating_add(START_UP)
        } else {
            self.move_time
        }
    }
}

impl BotProcess {
    /// Throws away what it has printed unasked, and gives the first of that.
    fn stray_line(&self) -> Option<Offence> {
        let first = self.conversation.overhear()?;
        std::iter::from_fn(|| self.conversation.overhear())
            .take(limits::STRAY_LINES)
            .for_each(drop);
        let line = quoted(String::from_utf8_lossy(&first).trim());
        Some(Offence::Unreadable(format!("{line} answers no turn")))
    }
}

impl Drop for BotProgram {
    fn drop(&mut self) {
        locked(&self.idle).drain(..).for_each(|process| process.conversation.close());
    }
}

impl Bot for BotProgram {
    fn command(&self) -> &str {
        &self.command
    }

    fn agent(self: Arc<Self>, rules: Arc<RuleSet>) -> Box<dyn Agent> {
        Box::new(SeatedBot {
            program: self,
            rules,
            process: None,
            start: String::new(),
            is_out: false,
        })
    }
}

struct SeatedBot {
    program: Arc<BotProgram>,
    rules: Arc<RuleSet>,
    process: Option<BotProcess>,
    /// The line that began this game.
    start: String,
    /// Whether it has hung or died in this game. Its other moves are then random, and no more fouls.
    is_out: bool,
}

impl Agent for SeatedBot {
    fn begin(&mut self, seat: Seat) {
        (self.start, self.is_out) = (protocol::start(&self.rules, seat), false);
        self.process = self.process.take().or_else(|| self.program.process().ok());
        if let Some(process) = &self.process {
            process.conversation.say(self.start.clone());
        }
    }

    fn choose(&mut self, view: &View) -> Decision {
        if self.is_out {
            return Decision::Absent;
        }
        let turn = protocol::turn(view, self.program.move_time.as_secs_f64());
        match self.ask(&turn, view) {
            (Some(made), None) => Decision::Make(made),
            (made, offence) => self.foul(offence.unwrap_or(Offence::Timeout), &turn, made),
        }
    }

    fn end(&mut self, scores: &[Value]) {
        if let Some(process) = &self.process {
            process.conversation.say(protocol::end(&self.rules, scores));
        }
    }
}

impl SeatedBot {
    /// Its legal move if it names one, and its offence if it commits one. It is ended if it has hung,
    /// died or flooded.
    ///
    /// A bad line may be a remark, or a second answer to the last turn. So it listens on for the real
    /// answer, which would otherwise be taken for that to the next turn, and so on for ever.
    fn ask(&mut self, turn: &str, view: &View) -> (Option<Move>, Option<Offence>) {
        let Some(mut process) = self.process.take() else {
            return (None, Some(Offence::Crash("no new process to take its place".to_owned())));
        };
        let mut offence = process.stray_line();
        process.conversation.say(turn.to_owned());
        let (mut asked, mut patience) = (Instant::now(), self.program.patience(&process));
        for bad_lines in 0..limits::STRAY_LINES {
            let line = match process.conversation.hear(patience.saturating_sub(asked.elapsed())) {
                Ok(line) => line,
                Err(Silence::TimedOut) if bad_lines > 0 => {
                    self.process = Some(BotProcess { is_terse: true, ..process });
                    return (None, offence);
                }
                Err(silence) => return (None, Some(self.program.offence_of(silence))),
            };
            process.is_new = false;
            self.program.has_answered.store(true, Relaxed);
            let mistake = match protocol::answer(view, &line) {
                Ok(made) if view.legal.contains(&made) => {
                    self.process = Some(process);
                    return (Some(made), offence);
                }
                Ok(made) => Offence::Illegal(made),
                Err(reason) => Offence::Unreadable(reason),
            };
            offence = offence.or(Some(mistake));
            if bad_lines == 0 {
                asked = Instant::now();
                patience = if process.is_terse {
                    AFTERTHOUGHT
                } else {
                    self.program.move_time.min(START_UP)
                };
            }
        }
        (None, offence)
    }

    fn foul(&mut self, what: Offence, turn: &str, made: Option<Move>) -> Decision {
        self.is_out = self.process.is_none();
        let program = &self.program;
        program.fouls.fetch_add(1, Relaxed);
        program.first_foul.get_or_init(|| offence(&what, &quoted(&program.command), &self.rules));
        Decision::Foul(
            Box::new(Foul { offence: what, request: format!("{}{turn}", self.start) }),
            made,
        )
    }
}

impl Drop for SeatedBot {
    fn drop(&mut self) {
        locked(&self.program.idle).extend(self.process.take());
    }
}
