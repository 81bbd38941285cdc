//! `referee tournament`.

use std::io::Write;
use std::path::PathBuf;

use crate::analysis::lineup::Lineup;
use crate::analysis::standings::Standings;
use crate::analysis::tournament::{Entrant, HostedGame, Incident, Tournament};
use crate::cli::log_writer::{LogWriter, numbered_name, require_a_folder};
use crate::cli::options::{Jobs, NamedRules};
use crate::cli::practice::Schedule;
use crate::cli::seating::Seating;
use crate::cli::system::console::{Console, progress_bar};
use crate::cli::system::save::{Saver, Saving, files_of};
use crate::cli::system::{parallel, signals};
use crate::cli::{Done, Exit, Failure, PlainFormat};
use crate::compile::Rules;
use crate::diagnostic::Diagnostic;
use crate::host::Recipe;
use crate::limits;
use crate::log::NewLog;
use crate::model::Table;
use crate::report::page::TournamentPage;
use crate::report::tournament::{Ranking, incident};
use crate::table::Move;
use crate::wording::{counted, printable};

const EXAMPLES: &str = "\
Examples:
  referee tournament hearts --player 'mine=python3 bot.py' --player search
  referee tournament schnapsen --player a=./a --player b=./b --player random --html cup.html

A bot runs with your rights: this is no sandbox.";

/// A well has no end of its own, and a short game would tell few players apart.
const FIGURES: usize = 1000;

/// Let bots and built-in players meet on the same deals, and rank them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("player", |player| player.required(true).value_name("[NAME=]WHO").help(
    "An entrant: `random`, `trained`, `search`, `search:PLAYOUTS`, or a bot's command (repeatable)"
)))]
pub struct HoldTournament {
    #[command(flatten)]
    rules: NamedRules,

    #[command(flatten)]
    seating: Seating,

    /// How many deals to play; each is played once for each way of seating the entrants
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=limits::COUNT))]
    count: u32,

    /// The same seed gives the same deals
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The most rounds in a game, or the most moves in a well [default: 100, or 1000 in a well]
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u32).range(1..=limits::LENGTH))]
    length: Option<u32>,

    #[command(flatten)]
    jobs: Jobs,

    /// How to write the ranking
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,

    /// Write the games as logs to this folder, with the input at which each bot first went wrong
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Also write a self-contained web page with the ranking and the first games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    saving: Saving,
}

impl HoldTournament {
    pub fn run(&self, console: &mut Console) -> Done {
        let rules = self.rules.options().load(Table::Tricks)?;
        let writer = LogWriter { rules: &rules, saver: self.saving.apart_from(files_of(&rules)) };
        if let Some(file) = &self.html {
            writer.saver.prepare(file, console)?;
        }
        let entrants = self.entrants()?;
        let usual_length =
            if rules.table() == Table::Well { FIGURES } else { Recipe::USUAL_LENGTH };
        let length = self.length.map_or(usual_length, |length| length as usize);
        let recipe = Recipe { length, ..Recipe::legal(self.seed) };
        let lineup =
            Lineup::new(&rules.set, entrants.iter().map(|entrant| entrant.who.clone()).collect());
        let schedule = Schedule { threads: self.jobs.threads(), ..Schedule::once(recipe) };
        let lineup = self.seating.after_practice(lineup, &rules, schedule)?;
        let tournament = &Tournament::new(&rules.set, recipe, &entrants, lineup)?;
        let rules_field = self.prepare_folder(tournament, &writer, console)?;

        let mut page = self.html.as_ref().map(|_| TournamentPage::new(rules.set.clone()));
        let standings = &self.play(tournament, |game| {
            if let Some(page) = &mut page {
                page.add(game);
            }
            let Some(file) = self.file_of(&rules, game.deal, game.number) else { return Ok(()) };
            let log = NewLog { rules: rules_field.clone(), ..game.log.clone() };
            writer.saver.save(&file, &log.text(&rules.set))
        })?;

        for own in standings.by_entrant.iter().flat_map(|own| &own.first_incidents) {
            self.show(own, &entrants[own.entrant].name, &rules, &writer.saver, console)?;
        }
        let ranking = Ranking { tournament, standings, is_interrupted: signals::is_interrupted() };
        match self.format {
            PlainFormat::Pretty => ranking.write(console.styling, &mut console.out)?,
            PlainFormat::Json => ranking.write_json(&mut console.out)?,
        }
        if let Some(folder) = &self.out {
            let logs = counted(standings.deals as usize * tournament.games_of_a_deal(), "log");
            console.remark(format!("wrote {logs} to {}", printable(&folder.to_string_lossy())));
        }
        if let Some((file, page)) = self.html.as_ref().zip(page) {
            writer.saver.save_and_tell(file, &page.finish(&ranking), console)?;
        }
        if standings.shortened_logs > 0 && (self.out.is_some() || self.html.is_some()) {
            let logs = counted(standings.shortened_logs, "log");
            console.remark(format!(
                "the last moves are left out of {logs}, as the rules let no log end there"
            ));
        }
        if ranking.is_interrupted {
            console.worsen(Exit::Interrupted);
        }
        Ok(console.out.flush()?)
    }

    fn entrants(&self) -> Result<Vec<Entrant>, Diagnostic> {
        let mut entrants = Vec::new();
        for (player, who) in self.seating.players()? {
            entrants.push(Entrant::joining(&entrants, player.name.as_deref(), &player.typed, who)?);
        }
        Ok(entrants)
    }

    /// Refuses before any game if a log could not be saved, and gives the logs' `rules` field.
    fn prepare_folder(
        &self,
        tournament: &Tournament,
        writer: &LogWriter,
        console: &mut Console,
    ) -> Result<Option<String>, Failure> {
        let Some(folder) = &self.out else { return Ok(None) };
        require_a_folder(folder)?;
        for deal in 1..=self.count {
            for game in 1..=tournament.games_of_a_deal() {
                self.file_of(writer.rules, deal.into(), game)
                    .iter()
                    .try_for_each(|file| writer.saver.check(file))?;
            }
        }
        writer.rules_field(folder, console).map(Some)
    }

    fn file_of(&self, rules: &Rules, deal: u64, game: usize) -> Option<PathBuf> {
        Some(
            self.out
                .as_ref()?
                .join(format!("{}-{game}.ron", numbered_name(rules, deal, self.count))),
        )
    }

    fn play(
        &self,
        tournament: &Tournament,
        mut keep: impl FnMut(&HostedGame) -> Done,
    ) -> Result<Standings, Failure> {
        signals::wind_up_on_interrupt()?;
        let bar = progress_bar(self.count as usize, "deals");
        let play = |deal: u32| {
            if signals::is_interrupted() {
                return (Ok(Vec::new()), 0);
            }
            let games = tournament.play_deal(deal.into());
            bar.inc(1);
            let moves: usize = games.iter().flatten().map(|game| game.log.game.length()).sum();
            (games, moves * size_of::<Move>())
        };
        let mut standings = Standings::new(tournament);
        parallel::in_order(1..self.count + 1, self.jobs.threads(), play, |batch| {
            for games in batch {
                let games = games?;
                if !games.is_empty() {
                    standings.add_deal(&games);
                    games.iter().try_for_each(&mut keep)?;
                }
            }
            Ok::<_, Failure>(())
        })?;
        Ok(standings)
    }

    /// Reports a bot's foul, and how to make it happen again.
    fn show(
        &self,
        own: &Incident,
        name: &str,
        rules: &Rules,
        saver: &Saver,
        console: &mut Console,
    ) -> Done {
        console.worsen(Exit::Failed);
        console.remark(incident(own, name, &rules.set, console.error_styling).trim_end());
        let Some(log) = self.file_of(rules, own.deal, own.game) else {
            let lines = own.foul.request.lines().map(printable).collect::<Vec<_>>().join("\n");
            console.remark(format!(
                "To ask it the same again, give the bot these lines, which `--out` saves:\n{lines}\n"
            ));
            return Ok(());
        };
        let file =
            log.with_extension(format!("bot-{}-{}", own.entrant + 1, own.foul.offence.name()));
        saver.save(&file, &own.foul.request)?;
        console.remark(format!(
            "To ask it the same again, give the bot this file as its input: {}\n",
            printable(&file.to_string_lossy())
        ));
        Ok(())
    }
}
