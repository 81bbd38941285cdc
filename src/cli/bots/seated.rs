//! A bot in a seat: it is asked for its moves, and held to the protocol and the clock.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use super::{BotProcess, BotProgram};
use crate::cli::system::conversation::{Silence, shortened};
use crate::cli::system::program::{cannot_run, is_a_shortage};
use crate::cli::system::signals;
use crate::diagnostic::Diagnostic;
use crate::eval::{Seat, Value};
use crate::files::locked;
use crate::host::View;
use crate::limits;
use crate::model::RuleSet;
use crate::players::{Agent, Decision, Foul, Offence};
use crate::report::{fouls, protocol};
use crate::table::Move;
use crate::wording::quoted;

/// A new process has this much more time for its first answer.
const START_UP: Duration = Duration::from_secs(10);
/// How long it takes for what a bot has printed to arrive.
const MOMENT: Duration = Duration::from_millis(2);
/// How long a bot that is waiting for its next turn takes to notice that its input has ended.
const HANGING_UP: Duration = Duration::from_secs(1);

pub struct SeatedBot {
    program: Arc<BotProgram>,
    rules: Arc<RuleSet>,
    process: Option<BotProcess>,
    /// The line that began this game.
    start: String,
    has_fouled: bool,
}

/// What has come of one turn.
#[derive(Default)]
struct Response {
    made: Option<Move>,
    /// The first, unless a later one has ended the process.
    offence: Option<Offence>,
    printed: Vec<String>,
    /// Whether any of those lines had the form of an answer.
    is_an_answer: bool,
    /// Whether the process can take no more turns.
    is_the_last: bool,
}

impl SeatedBot {
    pub fn new(program: Arc<BotProgram>, rules: Arc<RuleSet>) -> Self {
        Self { program, rules, process: None, start: String::new(), has_fouled: false }
    }

    fn ask(&self, process: &mut BotProcess, turn: &str, view: &View) -> Response {
        let mut response = Response::default();
        for line in std::iter::from_fn(|| process.conversation.overhear()).take(limits::STRAY_LINES)
        {
            let reason = format!("{} answers no turn", quoted(&line));
            response.note(&line, Some(Offence::Unreadable(reason)));
        }
        process.conversation.say(turn.to_owned());
        self.listen(process, view, &mut response);
        process.is_new &= !response.is_an_answer;
        if response.is_an_answer {
            self.program.has_answered.store(true, Relaxed);
        }
        response.is_the_last |= !process.conversation.is_listening();
        response
    }

    /// A bad line may be a remark, or a second answer to the last turn. So it listens on for the real
    /// answer, which would otherwise be taken for that to the next turn, and so on for ever.
    fn listen(&self, process: &mut BotProcess, view: &View, response: &mut Response) {
        let program = &self.program;
        let (asked, time) = (Instant::now(), self.time_for(process));
        let (mut patience, mut has_spoken) = (time, false);
        for _ in 0..limits::STRAY_LINES {
            let is_listening = process.conversation.is_listening();
            match process.conversation.hear(patience.saturating_sub(asked.elapsed())) {
                Ok(line) if !is_listening && asked.elapsed() > time => {
                    if protocol::is_an_answer(&line) {
                        response.note(&line, None);
                        return response.end_with(Offence::Timeout);
                    }
                }
                Ok(line) => {
                    let answer = protocol::answer(view, &line);
                    response.made = answer.as_ref().ok().copied();
                    response.is_an_answer |= answer.is_ok() || protocol::is_an_answer(&line);
                    response.note(&line, answer.err());
                    if response.made.is_some() {
                        if has_spoken {
                            program.is_terse.store(false, Relaxed);
                        }
                        return;
                    }
                    has_spoken = true;
                    if is_listening {
                        let wait = self.afterthought(process, response);
                        patience = patience.min(asked.elapsed().saturating_add(wait));
                    }
                }
                Err(Silence::Interrupted) => return,
                Err(Silence::TimedOut) if response.is_an_answer => {
                    return program.is_terse.store(true, Relaxed);
                }
                // Only the end of its input can tell a bot that has said all from one that is still thinking.
                Err(Silence::TimedOut) if has_spoken && is_listening => {
                    process.conversation.close_input();
                    patience = time.saturating_add(HANGING_UP);
                }
                Err(Silence::Ended(_)) if !is_listening => {
                    return program.is_terse.store(true, Relaxed);
                }
                Err(Silence::TimedOut) => {
                    program.has_kept_silent.store(true, Relaxed);
                    return response.end_with(Offence::Timeout);
                }
                Err(Silence::Ended(status)) => {
                    let how = status.map_or("its output closed".to_owned(), |own| own.to_string());
                    return response.end_with(Offence::Crash(how));
                }
            }
        }
        response.is_the_last = true;
    }

    /// A bot that never answers would otherwise cost the time to start in every game.
    fn time_for(&self, process: &BotProcess) -> Duration {
        let BotProgram { move_time, has_answered, has_kept_silent, .. } = &*self.program;
        let is_hopeless = has_kept_silent.load(Relaxed) && !has_answered.load(Relaxed);
        if process.is_new && !is_hopeless { move_time.saturating_add(START_UP) } else { *move_time }
    }

    /// How long to listen on after a bad line. A new process may print a banner long before it is ready.
    fn afterthought(&self, process: &BotProcess, response: &Response) -> Duration {
        let BotProgram { move_time, has_answered, is_terse, .. } = &*self.program;
        let may_be_a_banner = process.is_new && !response.is_an_answer;
        match (is_terse.load(Relaxed), may_be_a_banner) {
            (true, true) if !has_answered.load(Relaxed) => MOMENT,
            (true, false) => MOMENT,
            (_, true) => START_UP,
            (false, false) => START_UP.min(*move_time),
        }
    }

    fn foul(&mut self, foul: Foul, made: Option<Move>) -> Decision {
        let program = &self.program;
        self.has_fouled = true;
        program.fouls.fetch_add(1, Relaxed);
        program.first_foul.get_or_init(|| fouls::complaint(&foul, &program.command, &self.rules));
        Decision::Foul(Box::new(foul), made)
    }
}

impl Response {
    fn note(&mut self, line: &str, offence: Option<Offence>) {
        self.offence = self.offence.take().or(offence);
        if self.printed.len() < limits::BOT_SHOWN_LINES {
            self.printed.push(shortened(line));
        }
    }

    fn end_with(&mut self, offence: Offence) {
        (self.offence, self.is_the_last) = (Some(offence), true);
    }
}

impl Agent for SeatedBot {
    fn begin(&mut self, seat: Seat, width: usize) -> Result<(), Diagnostic> {
        (self.start, self.has_fouled) = (protocol::start(&self.rules, seat, width), false);
        match self.process.take().map_or_else(|| self.program.process(), Ok) {
            Ok(process) => self.process.insert(process).conversation.say(self.start.clone()),
            Err(cause) if is_a_shortage(&cause) => {
                return Err(cannot_run(&self.program.words[0], &cause));
            }
            // Its program has gone, which is a crash at its first turn.
            Err(_) => {}
        }
        Ok(())
    }

    fn choose(&mut self, view: &View) -> Decision {
        // Once it has been ended, the other moves of the game are no more fouls.
        if self.process.is_none() && self.has_fouled {
            return Decision::Absent;
        }
        let turn = protocol::turn(view, self.program.move_time.as_secs_f64());
        let Some(mut process) = self.process.take() else {
            let offence = Offence::Crash("no new process to take its place".to_owned());
            let (request, (answer, errors)) = (self.start.clone() + &turn, Default::default());
            return self.foul(Foul { offence, request, answer, errors }, None);
        };
        let Response { made, offence, printed, is_the_last, .. } =
            self.ask(&mut process, &turn, view);
        let Some(offence) = offence.filter(|_| !signals::is_interrupted()) else {
            self.process = Some(process);
            return made.map_or(Decision::Absent, Decision::Make);
        };
        let errors = if is_the_last {
            process.conversation.end()
        } else {
            if !self.has_fouled {
                thread::sleep(MOMENT);
            }
            self.process.insert(process).conversation.errors()
        };
        let (request, answer) = (self.start.clone() + &turn, printed.join("\n"));
        self.foul(Foul { offence, request, answer, errors }, made)
    }

    fn end(&mut self, results: &dyn Fn() -> Vec<Value>) {
        if let Some(process) = &self.process {
            process.conversation.say(protocol::end(&self.rules, &results()));
        }
    }
}

impl Drop for SeatedBot {
    fn drop(&mut self) {
        locked(&self.program.idle).extend(self.process.take());
    }
}
