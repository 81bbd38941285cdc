//! A person at the table of `try`: it tells them what happens, and reads their moves.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;

use super::Failure;
use super::system::console::Console;
use crate::analysis::lineup::Lineup;
use crate::eval::{Probe, Seat, Spellings, Value};
use crate::limits;
use crate::model::{Rule, RuleSet};
use crate::players::{
    Agent, Decision, Ending, Follower, Scorer, Searcher, SeenMove, Start, TableView, View,
};
use crate::report::{attempt, seat};
use crate::table::{Card, Move, Observer, RoundEnd, Standing, State};
use crate::wording::{listed, nearest, printable, quoted};

const COMMANDS: [&str; 3] = ["hint", "undo", "quit"];

pub struct Sitting<'a> {
    rules: &'a Arc<RuleSet>,
    seat: Seat,
    adviser: Searcher,
    console: &'a mut Console,
    pub scorer: Scorer<'a>,
    /// Why the person has left the game, if they have.
    pub departure: Option<Departure>,
    /// Every move so far, and whether it was the person's.
    made: Vec<(Move, bool)>,
    /// After an undo: the moves that are made again.
    script: VecDeque<Move>,
    /// Nothing is told twice, so this holds from an undo until the person's turn comes again.
    is_catching_up: bool,
}

pub enum Departure {
    Quit,
    Undo,
    Failure(Failure),
}

impl<'a> Sitting<'a> {
    pub fn new(
        rules: &'a Arc<RuleSet>,
        seat: Seat,
        adviser: Searcher,
        console: &'a mut Console,
    ) -> Self {
        Self {
            rules,
            seat,
            adviser,
            console,
            scorer: Scorer::new(rules),
            departure: None,
            made: Vec::new(),
            script: VecDeque::new(),
            is_catching_up: false,
        }
    }

    pub fn welcome(&mut self, lineup: &Lineup) {
        let (name, players) = (self.rules.name(), &self.rules.vocabulary.players);
        let Some(own) = players.get(self.seat.index()) else {
            return self.say(&format!(
                "You play {name}. Type a position and a rotation, as in `0 1`, or `hint`, `undo` or `quit`."
            ));
        };
        let others = players.iter().zip(&lineup.seats).filter(|(player, _)| *player != own);
        let others = listed(others.map(|(player, who)| format!("{player} ({who})")), "and");
        self.say(&format!(
            "You play {name} as {own}, with {others}. Type a move, or `hint`, `undo` or `quit`."
        ));
    }

    /// Gets ready to play the game again, up to the person's last move.
    pub fn take_back(&mut self) {
        let last = self.made.iter().rposition(|&(_, is_own)| is_own).unwrap_or(0);
        self.script = self.made.drain(..).take(last).map(|(made, _)| made).collect();
        self.scorer = Scorer::new(self.rules);
        self.say("Your last move is taken back.");
        self.is_catching_up = true;
    }

    pub fn say(&mut self, text: &str) {
        if !self.is_catching_up {
            let text = self.console.styling.wrapped(text, 0);
            // An output that fails will do so at the next prompt too.
            let _ = writeln!(self.console.out, "{text}");
        }
    }

    fn take_a_turn(&mut self, view: &View, seed: u64) -> Result<Move, Departure> {
        self.is_catching_up = false;
        let lines = seat::turn(self.rules, view, self.console.styling).join("\n");
        writeln!(self.console.out, "\n{lines}")?;
        loop {
            let line = self.prompt()?.ok_or(Departure::Quit)?;
            match (self.read_move(&line, view), line.to_lowercase().as_str()) {
                (Some(made), _) if view.legal.contains(&made) => return Ok(made),
                (_, "") => {}
                (_, "quit") => return Err(Departure::Quit),
                (_, "undo") if self.made.iter().any(|&(_, is_own)| is_own) => {
                    return Err(Departure::Undo);
                }
                (_, "undo") => self.say("You have made no move yet."),
                (_, "help" | "?") => self.say(&advice(view, self.rules)),
                (_, "hint") => self.hint(view, seed),
                (Some(made), _) => self.refuse(made, view)?,
                (None, _) => self.correct(&line, view),
            }
        }
    }

    /// Nothing, at the end of the input.
    fn prompt(&mut self) -> io::Result<Option<String>> {
        write!(self.console.out, "> ")?;
        self.console.out.flush()?;
        let mut line = Vec::new();
        let length =
            io::stdin().lock().take(limits::BOT_LINE_BYTES).read_until(b'\n', &mut line)?;
        let line = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
        // A terminal has shown the line as it was typed.
        if length == 0 || !io::stdin().is_terminal() {
            writeln!(self.console.out, "{}", printable(&line))?;
        }
        Ok((length > 0).then_some(line))
    }

    fn read_move(&self, line: &str, view: &View) -> Option<Move> {
        let vocabulary = &self.rules.vocabulary;
        if let TableView::Well(_) = view.table {
            let (figure, line) = (view.legal[0].name(vocabulary), &line.replace(',', " "));
            let made = Move::from_text(line, vocabulary)
                .or_else(|| Move::from_text(&format!("{figure} {line}"), vocabulary));
            return made.filter(|made| made.name(vocabulary) == figure);
        }
        let spelt =
            || Spellings::of(vocabulary).find(line).map(|card| Move::Play(Card(card as u8)));
        let made = Move::from_text(line, vocabulary).or_else(spelt)?;
        Some(seat::call_with(made, &view.legal, self.rules).unwrap_or(made))
    }

    fn hint(&mut self, view: &View, seed: u64) {
        if let Decision::Make(made) | Decision::Guess(made) = self.adviser.choose(view, seed) {
            self.say(&seat::hint(made, self.rules));
        }
    }

    /// For a line that is no move.
    fn correct(&mut self, line: &str, view: &View) {
        let legal = Vec::from_iter(view.legal.iter().map(|made| made.text(&self.rules.vocabulary)));
        let known = legal.iter().map(String::as_str).chain(COMMANDS);
        let advice = match nearest(line, known) {
            Some(meant) => format!("Did you mean `{meant}`?"),
            None => advice(view, self.rules),
        };
        self.say(&format!("{} is no move here. {advice}", quoted(line)));
    }

    /// Shows why a move is illegal.
    fn refuse(&mut self, made: Move, view: &View) -> io::Result<()> {
        let (rules, styling) = (self.rules, self.console.styling);
        match attempt::objections(self.scorer.log(), made, view, rules) {
            Ok(violations) => {
                for violation in &violations {
                    let report = attempt::report(violation, styling);
                    write!(self.console.out, "{}", styling.diagnostic(&report))?;
                }
            }
            Err(misfit) => self.say(&format!("{}.", misfit.message())),
        }
        self.say("That move is taken back. Try another.");
        Ok(())
    }
}

fn advice(view: &View, rules: &RuleSet) -> String {
    let sample = view.legal[view.legal.len() - 1];
    let sample = match sample {
        Move::Drop { position, rotation, .. } => {
            format!("a position and a rotation, such as `{position} {rotation}`")
        }
        Move::Play(_) | Move::Call(_) => {
            format!("a move such as `{}`", sample.text(&rules.vocabulary))
        }
    };
    format!("Type {sample}, or `hint`, `undo` or `quit`.")
}

impl From<io::Error> for Departure {
    fn from(error: io::Error) -> Self {
        Self::Failure(error.into())
    }
}

/// Whoever has a seat: another player, or without one, the person.
pub struct Occupant<'s, 'a> {
    pub sitting: &'s RefCell<Sitting<'a>>,
    pub other: Option<Box<dyn Agent>>,
}

impl Agent for Occupant<'_, '_> {
    fn begin(&mut self, seat: Seat) {
        self.other.iter_mut().for_each(|other| other.begin(seat));
    }

    fn choose(&mut self, view: &View, seed: u64) -> Decision {
        let mut sitting = self.sitting.borrow_mut();
        if let Some(made) = sitting.script.pop_front() {
            return Decision::Make(made);
        }
        if let Some(other) = &mut self.other {
            return other.choose(view, seed);
        }
        match sitting.take_a_turn(view, seed) {
            Ok(made) => Decision::Make(made),
            Err(departure) => {
                sitting.departure = Some(departure);
                Decision::Leave
            }
        }
    }

    fn end(&mut self, scores: &[Value]) {
        self.other.iter_mut().for_each(|other| other.end(scores));
    }
}

/// Tells the person what happens at the table.
pub struct Commentator<'s, 'a>(pub &'s RefCell<Sitting<'a>>);

impl Observer for Commentator<'_, '_> {
    fn broken(&mut self, _: &Rule, _: Option<Seat>, _: &mut Probe) {}

    fn round_over(&mut self, end: RoundEnd) {
        let mut sitting = self.0.borrow_mut();
        sitting.scorer.round_over(end);
        let winner = end.winner.map_or("Nobody", |winner| sitting.rules.vocabulary.player(winner));
        let text = format!("{winner} wins the round.");
        sitting.say(&text);
    }
}

impl Follower for Commentator<'_, '_> {
    fn dealt(&mut self, start: &Start) {
        let mut sitting = self.0.borrow_mut();
        sitting.scorer.dealt(start);
        let givens = seat::givens(sitting.rules, &start.opening);
        if !givens.is_empty() {
            sitting.say(&givens);
        }
    }

    fn moving(&mut self, next: Move, before: &State, rules: &RuleSet) {
        let mut sitting = self.0.borrow_mut();
        sitting.scorer.moving(next, before, rules);
        let is_own = before.mover() == sitting.seat;
        sitting.made.push((next, is_own));
        if !is_own {
            let event = seat::event(SeenMove::of(next, before, sitting.seat, rules), rules);
            sitting.say(&event);
        }
    }

    fn played_to(&mut self, ending: Ending, last: &State, rules: &RuleSet) {
        if ending == Ending::Stuck {
            let mut sitting = self.0.borrow_mut();
            last.stack().picture().iter().for_each(|row| sitting.say(&format!("|{row}|")));
            sitting.say(&seat::stuck(last, rules));
        }
    }

    fn counted(&mut self, standing: &Standing, rules: &RuleSet) {
        if !standing.is_over {
            self.0.borrow_mut().say(&seat::totals(standing, rules));
        }
    }
}
