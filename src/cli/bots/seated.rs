//! A bot in a seat: it is asked for its moves, and held to the protocol and the clock.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use super::{BotProcess, BotProgram};
use crate::cli::system::conversation::Silence;
use crate::cli::system::program::{cannot_run, is_a_shortage};
use crate::cli::system::signals;
use crate::diagnostic::Diagnostic;
use crate::eval::Seat;
use crate::files::locked;
use crate::host::View;
use crate::limits;
use crate::model::RuleSet;
use crate::players::{Agent, Decision, Encoding, EncodingScratch, FinalFigures, Foul, Offence};
use crate::report::{fouls, protocol};
use crate::table::Move;
use crate::wording::{quoted, shortened};

/// A new process has this much more time for its first answer.
const START_UP: Duration = Duration::from_secs(10);
/// How long it takes for what a bot has printed to arrive.
const MOMENT: Duration = Duration::from_millis(2);
/// How long after its time an answer that follows a remark is still told from none.
const LATE: Duration = Duration::from_secs(1);

pub struct SeatedBot {
    program: Arc<BotProgram>,
    rules: Arc<RuleSet>,
    process: Option<BotProcess>,
    /// The line that began this game.
    start: String,
    /// The kinds of its fouls in this game.
    fouls: Vec<&'static str>,
    /// That of this game's well, if it has one.
    width: usize,
    /// Made when the bot first asks for an observation.
    encoding: Option<(Encoding, EncodingScratch)>,
}

/// What has come of one turn.
#[derive(Default)]
struct Response {
    made: Option<Move>,
    /// The first, unless a later one has ended the process.
    offence: Option<Offence>,
    printed: Vec<String>,
    /// The line that it has been sent after the turn, if it asked for one.
    observation: String,
    said: Said,
    /// Whether the process can take no more turns.
    is_the_last: bool,
}

/// The most that a bot has said since it was asked.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Said {
    #[default]
    Nothing,
    Remark,
    /// A line of that form, whatever its move.
    Answer,
}

impl SeatedBot {
    pub fn new(program: Arc<BotProgram>, rules: Arc<RuleSet>) -> Self {
        let (process, start, fouls, width, encoding) = Default::default();
        Self { program, rules, process, start, fouls, width, encoding }
    }

    fn ask(&mut self, process: &mut BotProcess, turn: &str, view: &View) -> Response {
        let mut response = Response::default();
        let strays = std::iter::from_fn(|| process.conversation.overhear());
        for line in strays.take(limits::STRAY_LINES) {
            let reason = format!("{} answers no turn", quoted(&line));
            response.note(&line, Some(Offence::Unreadable(reason)));
        }
        process.say(turn);
        let asked = Instant::now();
        match (self.listen(process, view, &mut response), response.said) {
            (Ok(()), _) => {}
            (Err(Silence::Interrupted), _) => {
                self.program.was_awaited.fetch_or(asked.elapsed() > LATE, Relaxed);
            }
            (Err(Silence::TimedOut), Said::Nothing) => response.end_with(Offence::Timeout),
            // If it is still thinking, its answer would be taken for that to a later turn.
            (Err(Silence::TimedOut), Said::Remark) => response.is_the_last = true,
            (Err(Silence::TimedOut), Said::Answer) => process.is_terse = true,
            (Err(Silence::Ended(status)), _) => {
                let how = status.map_or("its output closed".to_owned(), |own| own.to_string());
                response.end_with(Offence::Crash(how));
            }
        }
        if process.is_new && response.said == Said::Answer {
            process.is_new = false;
            self.program.failed_starts.store(0, Relaxed);
        } else if process.is_new {
            self.program.failed_starts.fetch_add(1, Relaxed);
        }
        response
    }

    /// A bad line may be a remark, or a second answer to the last turn. So it listens on for the real
    /// answer, which would otherwise be taken for that to the next turn, and so on for ever.
    fn listen(
        &mut self,
        process: &mut BotProcess,
        view: &View,
        response: &mut Response,
    ) -> Result<(), Silence> {
        let (asked, move_time) = (Instant::now(), self.program.move_time);
        let may_start = process.is_new && self.program.gets_time_to_start();
        let is_hopeless = process.is_new && !may_start;
        let time = if may_start { move_time.saturating_add(START_UP) } else { move_time };
        for _ in 0..limits::STRAY_LINES {
            let left = time.saturating_sub(asked.elapsed());
            let line = process.conversation.hear(match response.said {
                Said::Nothing => left,
                Said::Remark if is_hopeless => MOMENT,
                Said::Remark => time.saturating_add(LATE).saturating_sub(asked.elapsed()),
                Said::Answer if process.is_terse => MOMENT,
                Said::Answer => left.min(move_time).min(LATE),
            })?;
            if response.observation.is_empty() && protocol::asks_for_the_observation(&line) {
                response.observation = self.observation(view);
                process.say(&response.observation);
                continue;
            }
            let answer = protocol::answer(view, &line);
            let is_an_answer = answer.is_ok() || protocol::is_an_answer(&line);
            if is_an_answer && response.said == Said::Remark && asked.elapsed() > time {
                response.note(&line, None);
                response.end_with(Offence::Timeout);
                return Ok(());
            }
            response.said =
                response.said.max(if is_an_answer { Said::Answer } else { Said::Remark });
            response.made = answer.as_ref().ok().copied();
            response.note(&line, answer.err());
            if response.made.is_some() {
                return Ok(());
            }
        }
        // It floods its output.
        response.is_the_last = true;
        Ok(())
    }

    fn observation(&mut self, view: &View) -> String {
        self.encoding.take_if(|(encoding, _)| encoding.moves.width != self.width);
        let made = || (Encoding::of(&self.rules, self.width), EncodingScratch::default());
        let (encoding, scratch) = self.encoding.get_or_insert_with(made);
        protocol::observation(view, encoding, scratch)
    }

    fn foul(&mut self, foul: Foul, made: Option<Move>) -> Decision {
        let (program, kind) = (&self.program, foul.offence.name());
        if !self.fouls.contains(&kind) {
            self.fouls.push(kind);
        }
        program.fouls.fetch_add(1, Relaxed);
        program.first_foul.get_or_init(|| fouls::complaint(&foul, &program.command, &self.rules));
        Decision::Foul(Box::new(foul), made)
    }
}

impl Response {
    fn note(&mut self, line: &str, offence: Option<Offence>) {
        self.offence = self.offence.take().or(offence);
        if self.printed.len() < limits::BOT_SHOWN_LINES {
            self.printed.push(shortened(line, limits::BOT_SHOWN_WIDTH).into_owned());
        }
    }

    fn end_with(&mut self, offence: Offence) {
        (self.offence, self.is_the_last) = (Some(offence), true);
    }
}

impl Agent for SeatedBot {
    fn begin(&mut self, seat: Seat, width: usize) -> Result<(), Diagnostic> {
        self.start = protocol::start(&self.rules, seat, width);
        self.fouls.clear();
        self.width = width;
        match self.process.take().map_or_else(|| self.program.process(), Ok) {
            Ok(process) => self.process.insert(process).say(&self.start),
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
        if self.process.is_none() && !self.fouls.is_empty() {
            return Decision::Absent;
        }
        let turn = protocol::turn(view, self.program.move_time.as_secs_f64());
        let Some(mut process) = self.process.take() else {
            let offence = Offence::Crash("no new process to take its place".to_owned());
            return self
                .foul(Foul { request: self.start.clone() + &turn, ..Foul::of(offence) }, None);
        };
        let Response { made, offence, printed, observation, is_the_last, .. } =
            self.ask(&mut process, &turn, view);
        let last_game = std::mem::take(&mut process.last_game);
        let Some(offence) = offence.filter(|_| !signals::is_interrupted()) else {
            self.process = Some(process);
            return made.map_or(Decision::Absent, Decision::Make);
        };

        let mut foul = Foul::of(offence);
        let is_shown = !self.fouls.contains(&foul.offence.name());
        if is_shown {
            foul.follows_an_end = !last_game.is_empty();
            foul.request = last_game + &self.start + &turn + &observation;
            foul.all_requests.clone_from(&process.heard);
            foul.answer = printed.join("\n");
        }
        if is_the_last {
            foul.errors = process.conversation.end();
        } else {
            if is_shown {
                thread::sleep(MOMENT);
                foul.errors = process.conversation.errors();
            }
            self.process = Some(process);
        }
        self.foul(foul, made)
    }

    fn end(&mut self, figures: &dyn Fn() -> FinalFigures) {
        if let Some(process) = &mut self.process {
            let end = protocol::end(&self.rules, &figures());
            process.say(&end);
            process.last_game = self.start.clone() + &end;
        }
    }
}

impl Drop for SeatedBot {
    fn drop(&mut self) {
        locked(&self.program.idle).extend(self.process.take());
    }
}
