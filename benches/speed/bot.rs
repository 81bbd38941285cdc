//! A bot that takes its first legal move, and the bare cost of talking to it.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::measure::time;

/// Makes this program be the bot.
pub const COMMAND: &str = "--be-a-bot";

pub fn main() {
    for line in io::stdin().lines().map(Result::unwrap) {
        if let Some((_, legal)) = line.split_once(r#""legal":[""#) {
            println!(r#"{{"move": "{}"}}"#, legal.split('"').next().unwrap());
        }
    }
}

/// With a line as long as a turn in the middle of a deal.
pub fn round_trips(count: usize) -> Duration {
    let turn = format!("{{\"history\":\"{}\",\"legal\":[\"C2\"]}}\n", "x".repeat(1000));
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut bot =
        command.arg(COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = bot.stdin.take().unwrap();
    let mut answers = BufReader::new(bot.stdout.take().unwrap()).lines();
    let taken = time(|| {
        for _ in 0..count {
            input.write_all(turn.as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().contains("C2"));
        }
    });
    drop(input);
    bot.wait().unwrap();
    taken
}
