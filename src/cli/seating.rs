//! `--player`: who plays in each seat.

use std::io::Write;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Exit;
use super::bots::{BotProgram, name_and_rest};
use super::options::time_limit;
use super::practice::Schedule;
use super::system::console::{Console, progress_note};
use crate::analysis::lineup::{Lineup, Who, seat_called};
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::report::fouls::Farewell;
use crate::wording::quoted;

#[derive(clap::Args)]
pub struct Seating {
    /// Who plays: `random`, `trained`, `search`, `search:PLAYOUTS`, or a bot's command. With SEAT, in that seat only (repeatable)
    #[arg(long, value_name = "[SEAT=]WHO", value_parser = player)]
    player: Vec<NamedPlayer>,

    /// How many games `trained` and `search` practise first [default: reckoned from the rules]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=limits::PRACTICE_GAMES))]
    practice: Option<u64>,

    /// How long a bot may take for a move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = time_limit)]
    move_time: Duration,

    /// One for each command among the players, once they have been started.
    #[arg(skip)]
    bots: OnceLock<Vec<Arc<BotProgram>>>,
}

#[derive(Clone)]
pub struct NamedPlayer {
    pub name: Option<String>,
    pub typed: String,
    /// Nothing, for a bot.
    built_in: Option<Who>,
}

fn player(text: &str) -> Result<NamedPlayer, String> {
    let (name, typed) = name_and_rest(text);
    let name = name.map(str::to_owned);
    Ok(NamedPlayer { name, typed: typed.to_owned(), built_in: Who::built_in(typed)? })
}

impl Seating {
    /// In the order in which they were named. The bots among them are started.
    pub fn players(&self) -> Result<Vec<(&NamedPlayer, Who)>, Diagnostic> {
        if self.bots.get().is_none() {
            let commands = self.player.iter().filter(|player| player.built_in.is_none());
            let started = commands.map(|NamedPlayer { name, typed, .. }| {
                BotProgram::start(name.as_deref(), typed, self.move_time).map(Arc::new)
            });
            let _ = self.bots.set(started.collect::<Result<_, _>>()?);
        }
        let mut bots = self.bots.get().into_iter().flatten().map(|bot| Who::Bot(bot.clone()));
        let all =
            self.player.iter().filter_map(|player| player.built_in.clone().or_else(|| bots.next()));
        Ok(self.player.iter().zip(all).collect())
    }

    /// Gives the bots time to finish, and tells what is worth telling of that.
    pub fn dismiss_bots(&self) -> Vec<Farewell> {
        let Some(bots) = self.bots.get().filter(|bots| !bots.is_empty()) else { return Vec::new() };
        let _shown = progress_note().with_message("waiting for the bots to finish");
        BotProgram::dismiss(bots)
    }

    /// The same, and reports each bot that has misbehaved.
    pub fn finish(&self, console: &mut Console) {
        let _ = console.out.flush();
        let farewells = self.dismiss_bots();
        for complaint in self.bots.get().into_iter().flatten().filter_map(|bot| bot.complaint()) {
            console.warn(&complaint);
            console.worsen(Exit::Failed);
        }
        farewells.iter().for_each(|farewell| console.remark(farewell));
    }

    /// Refuses a player who would never be asked, as a person has that seat.
    pub fn leave_free(&self, seat: usize, rules: &Rules) -> Result<(), Diagnostic> {
        if rules.set.seat_count() == 1 && !self.player.is_empty() {
            let message = format!("{} has one player, and that is you", quoted(rules.name()));
            return Err(Diagnostic::usage(message, "leave `--player` out"));
        }
        for name in self.player.iter().filter_map(|player| player.name.as_deref()) {
            if seat_called(name, &rules.set)? == seat {
                let message = format!("{} is your seat", quoted(name));
                return Err(Diagnostic::usage(message, "choose another with `--as`"));
            }
        }
        Ok(())
    }

    /// `usual` plays wherever the options name nobody.
    pub fn lineup(
        &self,
        rules: &Rules,
        usual: &Who,
        schedule: Schedule,
    ) -> Result<Lineup, Diagnostic> {
        let players =
            self.players()?.into_iter().map(|(player, who)| (player.name.as_deref(), who));
        self.after_practice(Lineup::of_named(&rules.set, players, usual)?, rules, schedule)
    }

    pub fn after_practice(
        &self,
        lineup: Lineup,
        rules: &Rules,
        schedule: Schedule,
    ) -> Result<Lineup, Diagnostic> {
        schedule.prepare(lineup, rules, self.practice)
    }
}
