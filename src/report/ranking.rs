//! A tournament's ranking, and the notes on how to read it.

use std::io::{self, Write};

use serde::Serialize;

use super::Styling;
use super::fouls::{Farewell, FoulReport};
use super::json::write_line;
use super::simulate::{Digits, in_columns};
use crate::analysis::simulate::Estimate;
use crate::analysis::tournament::{Performance, Standings, Tournament};
use crate::wording::{counted, listed, printable};

/// With more entrants than this, a column says who is ahead of whom, as sentences would be too many.
const FEW: usize = 6;

pub struct Ranking<'a> {
    pub tournament: &'a Tournament<'a>,
    pub standings: &'a Standings,
    /// The game, with the settings that were changed.
    pub title: String,
    pub farewells: &'a [Farewell],
    pub is_interrupted: bool,
}

#[derive(Serialize)]
struct EntrantJson<'a> {
    rank: usize,
    player: &'a str,
    played_by: String,
    deals: u64,
    games: u64,
    score: Estimate,
    wins: Estimate,
    forfeits: u64,
    illegal: u64,
    timeouts: u64,
    crashes: u64,
    failed_partner: PartnerJson,
    /// Of the whole tournament's games.
    broke_at_end: u64,
    ahead_of: Vec<&'a str>,
    seed: u64,
    examples: Vec<FoulReport>,
}

#[derive(Serialize)]
struct PartnerJson {
    games: u64,
    loss: Estimate,
}

impl Ranking<'_> {
    /// The heading, and then a row for each entrant. A column that would be empty is left out.
    pub fn table(&self) -> Vec<Vec<String>> {
        let (rules, ranking) = (self.tournament.rules(), self.standings.ranking());
        let result = match (&rules.score, rules.well()) {
            _ if rules.won_by.is_some() => "won",
            (Some(_), _) => "score",
            (None, Some(_)) => "figures",
            (None, None) => "rounds",
        };
        let mut rows = vec![Vec::new(); 1 + ranking.len()];
        let mut column = |heading: &str, cell: &dyn Fn(usize, usize, &Performance) -> String| {
            let cells =
                ranking.iter().map(|&(rank, own)| cell(rank, own, &self.standings.by_entrant[own]));
            let cells = Vec::from_iter(cells);
            if cells.iter().any(|cell| !cell.is_empty()) {
                let cells = [heading.to_owned()].into_iter().chain(cells);
                rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
            }
        };
        column("", &|rank, _, _| rank.to_string());
        column("player", &|_, entrant, _| printable(self.name(entrant)).into_owned());
        column("games", &|_, _, own| own.games.to_string());
        column(result, &|_, _, own| Digits::of_mean(own.result()).to_string());
        column("wins", &|_, _, own| Digits::of_share(own.wins()).to_string());
        if ranking.len() > FEW {
            column("ahead of", &|_, entrant, _| self.ranks_behind(entrant, &ranking));
        }
        if self.has_forfeits() {
            column("forfeits", &|_, _, own| own.forfeits.to_string());
        }
        column("illegal", &|_, _, own| own.illegal.to_string());
        column("timeouts", &|_, _, own| own.timeouts.to_string());
        column("crashes", &|_, _, own| own.crashes.to_string());
        column("partner failed", &|_, entrant, _| {
            let (games, loss) = self.standings.loss_to_partners(entrant);
            match counted(games as usize, "game") {
                _ if games == 0 => String::new(),
                games if loss.mean.is_nan() => games,
                games => {
                    let size = Digits::of_mean(Estimate { mean: loss.mean.abs(), ..loss });
                    format!("{games}, {size} {}", if loss.mean < 0.0 { "better" } else { "worse" })
                }
            }
        });
        rows
    }

    pub fn notes(&self) -> Vec<String> {
        let (rules, recipe) = (self.tournament.rules(), self.tournament.recipe);
        let mut notes = self.notes_on_chance();
        if self.tournament.entrants.len() > 2 && !rules.vocabulary.teams.is_empty() {
            let note = "The entrants were also each other's partners. With just two, each plays a whole side.";
            notes.push(note.to_owned());
        }
        if rules.ranks_the_lowest_first() {
            notes.push("The lowest result ranks first.".to_owned());
        }
        notes.extend(self.notes_on_fouls());
        if self.standings.cut_short > 0 {
            let games = counted(self.standings.cut_short, "game");
            notes.push(format!("`--length` cuts {games} short, at {}.", recipe.length));
        }
        if let Some(broken) = self.standings.broken_ends.in_words(rules) {
            notes.push(format!("{broken}. They count like any other."));
        }
        notes.push(self.note_on_games());
        if self.is_interrupted {
            notes.push(
                "It was interrupted there, and the games of the next rotation do not count."
                    .to_owned(),
            );
        }
        notes.push(format!("`--seed {}` gives these deals and tables again.", recipe.seed));
        notes
    }

    fn notes_on_chance(&self) -> Vec<String> {
        let ranking = self.standings.ranking();
        let (mut notes, mut differences) = (Vec::new(), 0);
        for &(_, entrant) in &ranking {
            let (name, behind) = (self.name(entrant), self.names_behind(entrant, &ranking));
            differences += behind.len();
            if !behind.is_empty() && ranking.len() <= FEW {
                notes.push(format!("{name} is ahead of {} beyond chance.", listed(behind, "and")));
            }
        }
        if differences > 0 && ranking.len() > FEW {
            notes.push(
                "`ahead of` has the ranks that an entrant is ahead of beyond chance.".to_owned(),
            );
        }
        if 2 * differences < ranking.len() * (ranking.len() - 1) {
            let other = if differences > 0 { " other" } else { "" };
            notes.push(format!(
                "No{other} difference is beyond chance; a larger `--count` may show one."
            ));
        }
        notes
    }

    fn notes_on_fouls(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let entrants = || 0..self.tournament.entrants.len();
        if self.has_forfeits() {
            notes.push(
                "A game with a fault is a forfeit: it counts as the worst result so far, and as no win. \
                 Where a bot named no legal move, a random one was made."
                    .to_owned(),
            );
        }
        let idle = entrants().filter(|&own| self.standings.by_entrant[own].has_never_moved());
        let idle = Vec::from_iter(idle.map(|own| self.name(own)));
        if !idle.is_empty() {
            notes.push(format!("Whoever never made a move ranks last: {}.", listed(idle, "and")));
        }
        if entrants().any(|own| self.standings.loss_to_partners(own).0 > 0) {
            notes.push(
                "Games in which a partner failed count as they were played. The table says how much \
                 worse or better such a game went than the entrant's others."
                    .to_owned(),
            );
        }
        notes.extend(self.farewells.iter().filter_map(Farewell::mishap));
        notes
    }

    fn note_on_games(&self) -> String {
        let (games, entrants) = (self.standings.games as usize, self.tournament.entrants.len());
        let deals = if self.tournament.has_one_deal_a_rotation() {
            format!("on {}", counted(games / entrants, "deal"))
        } else {
            "each on a fresh deal".to_owned()
        };
        format!("{} of {}, {deals}. ± is half a 95% interval.", counted(games, "game"), self.title)
    }

    pub fn write(&self, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
        if self.standings.games == 0 {
            let mut notes = self.farewells.iter().filter_map(Farewell::mishap);
            notes.try_for_each(|note| writeln!(out, "{}", printable(&note)))?;
            return writeln!(out, "It was interrupted in its first rotation, so nobody is ranked.");
        }
        writeln!(out, "{}\n", in_columns(&self.table()).join("\n"))?;
        for note in self.notes() {
            writeln!(out, "{}", styling.wrapped(&note, 0))?;
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let ranking = self.standings.ranking();
        for &(rank, entrant) in ranking.iter().filter(|_| self.standings.games > 0) {
            let (own, player) = (&self.standings.by_entrant[entrant], self.name(entrant));
            let (games, loss) = self.standings.loss_to_partners(entrant);
            let report = |incident| FoulReport::new(incident, player, Styling::PLAIN);
            let object = EntrantJson {
                rank,
                player,
                played_by: self.tournament.entrants[entrant].who.to_string(),
                deals: own.deals(),
                games: own.games,
                score: own.result(),
                wins: own.wins(),
                forfeits: own.forfeits,
                illegal: own.illegal,
                timeouts: own.timeouts,
                crashes: own.crashes,
                failed_partner: PartnerJson { games, loss },
                broke_at_end: self.standings.broken_ends.games,
                ahead_of: self.names_behind(entrant, &ranking),
                seed: self.tournament.recipe.seed,
                examples: own.examples.iter().map(report).collect(),
            };
            write_line(out, &object)?;
        }
        Ok(())
    }

    pub fn name(&self, entrant: usize) -> &str {
        &self.tournament.entrants[entrant].name
    }

    fn has_forfeits(&self) -> bool {
        self.standings.by_entrant.iter().any(|own| own.forfeits > 0)
    }

    /// Those whom an entrant is ahead of beyond chance.
    fn names_behind(&self, entrant: usize, ranking: &[(usize, usize)]) -> Vec<&str> {
        let behind = ranking.iter().filter(|(_, other)| self.standings.is_ahead(entrant, *other));
        behind.map(|&(_, other)| self.name(other)).collect()
    }

    /// The same, as in "12, 15–40".
    fn ranks_behind(&self, entrant: usize, ranking: &[(usize, usize)]) -> String {
        let is_behind = |&(_, other): &(usize, usize)| self.standings.is_ahead(entrant, other);
        let runs = ranking.chunk_by(|a, b| is_behind(a) == is_behind(b));
        let span = |run: &[(usize, usize)]| match (run[0].0, run[run.len() - 1].0) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}–{last}"),
        };
        Vec::from_iter(runs.filter(|run| is_behind(&run[0])).map(span)).join(", ")
    }
}
