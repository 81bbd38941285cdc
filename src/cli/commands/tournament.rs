//! `referee tournament`.

use std::io::Write;
use std::path::PathBuf;

use crate::analysis::lineup::{Lineup, Who};
use crate::analysis::tournament::{
    Award, Entrant, GameNumber, Incident, Standings, Tournament, TournamentGame,
};
use crate::cli::log_writer::{LogWriter, numbered_name, require_a_folder};
use crate::cli::options::{Jobs, NamedRules};
use crate::cli::practice::Schedule;
use crate::cli::seating::Seating;
use crate::cli::spelt_options::SpeltOptions;
use crate::cli::system::console::{Console, progress_bar};
use crate::cli::system::save::{Saving, files_of};
use crate::cli::system::{parallel, signals};
use crate::cli::{Done, Exit, Failure, PlainFormat};
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic};
use crate::host::Recipe;
use crate::limits;
use crate::log::NewLog;
use crate::model::Table;
use crate::players::Foul;
use crate::report::fouls::{FoulReport, in_a_log};
use crate::report::page::TournamentPage;
use crate::report::ranking::Ranking;
use crate::report::titles_with_settings;
use crate::wording::{counted, printable};

const EXAMPLES: &str = "\
Examples:
  referee tournament hearts --player 'mine=python3 bot.py' --player search
  referee tournament schnapsen --player a=./a --player b=./b --player random --html cup.html

A bot runs with your rights, so put a stranger's in a container.";

/// A well has no end of its own, and a short game would tell few players apart.
const FIGURES: usize = 1000;
/// Each takes three of the 1,024 files that a program may usually have open.
const BOT_PROCESSES: usize = 300;

/// Let bots and built-in players meet, and rank them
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

    /// How often each entrant sits in each seat
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=limits::COUNT))]
    count: u32,

    /// The same seed gives the same deals [default: with a bot, a secret one; else 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Replay each deal from the other seats, which cancels out luck, but lets a bot remember it
    #[arg(long)]
    duplicate: bool,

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

    /// Also write a self-contained web page with the ranking, the faults and the first games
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
        let tournament = &self.tournament(&rules, &entrants)?;
        let rules_field = self.prepare_folder(tournament, &writer, console)?;

        let mut page = self.html.as_ref().map(|_| TournamentPage::default());
        let mut standings = Standings::new(tournament);
        let played = self.play(tournament, &mut standings, |game, awards, standings| {
            if let Some(file) = self.file_of(&rules, game.number) {
                let remark =
                    |own: &Incident| in_a_log(own, &entrants[own.mishap.entrant].name, &rules.set);
                let heading = game.conduct.incidents.iter().map(remark).collect();
                let log = NewLog { heading, rules: rules_field.clone(), ..game.log.clone() };
                writer.saver.save(&file, &log.text(&rules.set))?;
            }
            if let Some(page) = &mut page {
                page.add(game, awards, standings);
            }
            Ok(())
        });
        // An error does not lose the games before it, nor their secret seed.
        if played.is_err() && standings.games == 0 {
            return played;
        }
        let standings = &standings;
        let is_interrupted = signals::is_interrupted() || played.is_err();
        let farewells = &self.seating.dismiss_bots();

        for example in standings.examples() {
            self.show(example, &entrants[example.mishap.entrant].name, &writer, console);
        }
        for farewell in farewells {
            match self.format {
                // The notes below the ranking have the rest.
                PlainFormat::Pretty if farewell.errors.is_empty() => {}
                PlainFormat::Pretty => console.remark(farewell.last_words()),
                PlainFormat::Json => console.remark(farewell),
            }
        }
        let title = titles_with_settings(std::slice::from_ref(&rules)).concat();
        let ranking = Ranking { tournament, standings, title, farewells, is_interrupted };
        match self.format {
            PlainFormat::Pretty => ranking.write(console.styling, &mut console.out)?,
            PlainFormat::Json => ranking.write_json(&mut console.out)?,
        }
        if let Some(folder) = &self.out {
            let logs = counted(standings.games as usize, "log");
            console.remark(format!("wrote {logs} to {}", printable(&folder.to_string_lossy())));
        }
        if let Some((file, page)) = self.html.as_ref().zip(page.filter(|_| standings.games > 0)) {
            let page = page.finish(&ranking, &self.spelt_options());
            writer.saver.save_and_tell(file, &page, console)?;
        }
        if standings.shortened_logs > 0 && (self.out.is_some() || self.html.is_some()) {
            let logs = counted(standings.shortened_logs, "log");
            console.remark(format!(
                "the last moves are left out of {logs}, as the rules let no log end there"
            ));
        }
        if signals::is_interrupted() {
            console.worsen(Exit::Interrupted);
        }
        console.out.flush()?;
        played
    }

    /// referee's own players cannot cheat, so without a bot the deals need be neither fresh nor secret.
    fn tournament<'a>(
        &self,
        rules: &Rules,
        entrants: &'a [Entrant],
    ) -> Result<Tournament<'a>, Diagnostic> {
        let has_a_bot = bots_among(entrants) > 0;
        let seed = match self.seed {
            None if has_a_bot => secret_seed()?,
            seed => seed.unwrap_or(0),
        };
        let usual_length =
            if rules.table() == Table::Well { FIGURES } else { Recipe::USUAL_LENGTH };
        let length = self.length.map_or(usual_length, |length| length as usize);
        let recipe = Recipe { length, ..Recipe::legal(seed) };
        let lineup =
            Lineup::new(&rules.set, entrants.iter().map(|entrant| entrant.who.clone()).collect());
        let schedule = Schedule { threads: self.jobs.threads(), ..Schedule::once(recipe) };
        let lineup = self.seating.after_practice(lineup, rules, schedule)?;
        Ok(Tournament { recipe, entrants, lineup, is_duplicate: self.duplicate || !has_a_bot })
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
        for rotation in 1..=self.count.into() {
            for place in 1..=tournament.entrants.len() {
                let file = self.file_of(writer.rules, GameNumber { rotation, place });
                file.iter().try_for_each(|file| writer.saver.check(file))?;
            }
        }
        writer.rules_field(folder, console).map(Some)
    }

    fn file_of(&self, rules: &Rules, game: GameNumber) -> Option<PathBuf> {
        let (folder, stem) = (self.out.as_ref()?, numbered_name(rules, game.rotation, self.count));
        Some(folder.join(format!("{stem}-{}.ron", game.place)))
    }

    /// A game is kept only once its whole rotation is over, so no bot can read the log of a deal that is yet to come.
    fn play(
        &self,
        tournament: &Tournament,
        standings: &mut Standings,
        mut keep: impl FnMut(TournamentGame, Vec<Award>, &Standings) -> Done,
    ) -> Done {
        signals::wind_up_on_interrupt()?;
        let entrants = tournament.entrants.len();
        let bar = progress_bar(self.count as usize * entrants, "games");
        let fixtures = tournament.fixtures(self.count).take_while(|_| !signals::is_interrupted());
        let play =
            |fixture| tournament.play(&fixture, signals::is_interrupted).inspect(|_| bar.inc(1));
        let mut rotation = Vec::new();
        parallel::one_by_one(fixtures, self.threads(tournament), play, |game| {
            rotation.push(game?);
            if rotation.len() == entrants && rotation.iter().all(Option::is_some) {
                let games = Vec::from_iter(rotation.drain(..).flatten());
                let awards = standings.add_rotation(&games);
                for (game, awards) in games.into_iter().zip(awards) {
                    keep(game, awards, standings)?;
                }
            }
            Ok::<_, Failure>(())
        })?;
        rotation.iter().flatten().for_each(|game| standings.add_examples(game));
        Ok(())
    }

    /// A bot may come to have a process for each of its seats on each thread.
    fn threads(&self, tournament: &Tournament) -> usize {
        let seats_of_each = tournament.rules().seat_count().div_ceil(tournament.entrants.len());
        let processes = (bots_among(tournament.entrants) * seats_of_each).max(1);
        self.jobs.threads().min(BOT_PROCESSES / processes).max(1)
    }

    /// Reports a bot's foul, and how to make it happen again.
    fn show(&self, own: &Incident, name: &str, writer: &LogWriter, console: &mut Console) {
        let Foul { offence, request, all_requests, .. } = &own.foul;
        let extension = format!("bot-{}-{}", own.mishap.entrant + 1, offence.name());
        let longer = (all_requests.len() > request.len()).then_some(("-all", all_requests));
        let mut files = Vec::new();
        for (ending, text) in [("", request)].into_iter().chain(longer) {
            let Some(log) = self.file_of(writer.rules, own.game) else { break };
            let file = log.with_extension(extension.clone() + ending);
            // That is no reason to lose the ranking.
            if let Err(Failure::Reported(error)) = writer.saver.save(&file, text) {
                console.warn(error.first());
                break;
            }
            files.push(file.to_string_lossy().into_owned());
        }
        console.remark(FoulReport::new(own, name, console.error_styling).text(&files));
        console.worsen(Exit::Failed);
    }

    fn spelt_options(&self) -> String {
        let options = SpeltOptions::default().settings(&self.rules.options());
        options.each("--length", self.length).flag("--duplicate", self.duplicate).text()
    }
}

fn bots_among(entrants: &[Entrant]) -> usize {
    entrants.iter().filter(|entrant| matches!(entrant.who, Who::Bot(_))).count()
}

/// It has the 53 bits that every reader of JSON keeps, which are too many to try.
fn secret_seed() -> Result<u64, Diagnostic> {
    getrandom::u64().map(|bits| bits >> 11).map_err(|cause| {
        Diagnostic::new(Code::Io, format!("cannot draw a seed: {cause}"))
            .with_help("give one that no bot can guess, with `--seed`")
    })
}
