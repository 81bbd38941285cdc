//! A person at the terminal, who is told what happens and types their moves.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use super::Failure;
use super::system::console::Console;
use crate::diagnostic::Diagnostic;
use crate::eval::{Seat, Spellings};
use crate::host::{Host, View};
use crate::limits;
use crate::report::{refusal, seat};
use crate::table::{Card, Move};
use crate::wording::{nearest, printable, quoted};

const COMMANDS: [&str; 3] = ["hint", "undo", "quit"];

pub struct Person<'a> {
    pub seat: Seat,
    /// Gives the hints.
    pub adviser: &'a dyn Fn(&View) -> Result<Move, Diagnostic>,
    pub console: &'a mut Console,
}

/// What a person does with their turn.
pub enum Wish {
    /// A legal move.
    Make(Move),
    Undo,
    Quit,
}

impl Person<'_> {
    pub fn say(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.console.out, "{}", self.console.styling.wrapped(text, 0))
    }

    pub fn take_a_turn(&mut self, host: &Host, may_undo: bool) -> Result<Wish, Failure> {
        let view = &host.view();
        writeln!(self.console.out, "\n{}", seat::turn(view, self.console.styling).join("\n"))?;
        while let Some(line) = self.prompt()? {
            match (read_move(&line, view), line.to_lowercase().as_str()) {
                (Some(made), _) if view.legal.contains(&made) => return Ok(Wish::Make(made)),
                (_, "") => {}
                (_, "quit") => break,
                (_, "undo") if may_undo => return Ok(Wish::Undo),
                (_, "undo") => self.say("You have made no move yet.")?,
                (_, "help" | "?") => self.say(&advice(view))?,
                (_, "hint") => self.say(&seat::hint((self.adviser)(view)?, view.rules()))?,
                (Some(made), _) => self.refuse(made, host)?,
                (None, _) => self.say(&correction(&line, view))?,
            }
        }
        Ok(Wish::Quit)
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

    /// Shows why a move is illegal.
    fn refuse(&mut self, made: Move, host: &Host) -> io::Result<()> {
        let styling = self.console.styling;
        for report in refusal::reports(host, made, "you", styling) {
            write!(self.console.out, "{}", styling.diagnostic(&report))?;
        }
        self.say("That move is taken back. Try another.")
    }
}

fn read_move(line: &str, view: &View) -> Option<Move> {
    let (rules, vocabulary) = (view.rules(), &view.rules().vocabulary);
    if let Some(figure) = view.figure() {
        // The figure's name may be left out: before a drop, and after `hold`.
        let (name, line) = (figure.name(vocabulary), line.replace(',', " "));
        let readings = [line.clone(), format!("{name} {line}"), format!("{line} {name}")];
        let read = |text: &String| view.read_move(text);
        let is_a_hold = |made: &Move| matches!(made, Move::Call(_));
        let made = readings[..2].iter().find_map(read).or(read(&readings[2]).filter(is_a_hold));
        return made.filter(|made| made.figure(rules) == Some(figure));
    }
    let spelt = || Spellings::of(vocabulary).find(line).map(|card| Move::Play(Card(card as u8)));
    let made = view.read_move(line).or_else(spelt)?;
    Some(seat::call_with(made, view.legal, rules).unwrap_or(made))
}

/// For a line that is no move.
fn correction(line: &str, view: &View) -> String {
    let legal = Vec::from_iter(view.legal.iter().map(|made| made.text(&view.rules().vocabulary)));
    let advice = match nearest(line, legal.iter().map(String::as_str).chain(COMMANDS)) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => advice(view),
    };
    format!("{} is no move here. {advice}", quoted(line))
}

fn advice(view: &View) -> String {
    let a_drop = view.legal.iter().rfind(|made| made.is_a_drop());
    let sample = match *a_drop.unwrap_or(&view.legal[view.legal.len() - 1]) {
        Move::Drop { position, rotation, .. } => {
            format!("a position and a rotation, such as `{position} {rotation}`")
        }
        sample => format!("a move such as `{}`", sample.text(&view.rules().vocabulary)),
    };
    let hold = if view.rules().hold().is_some() { "or `hold`, " } else { "" };
    format!("Type {sample}, {hold}or `hint`, `undo` or `quit`.")
}
