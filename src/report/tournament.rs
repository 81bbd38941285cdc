//! A tournament's ranking, and what its bots did wrong.

use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use super::Styling;
use super::json::write_line;
use super::simulate::{Digits, in_columns};
use crate::analysis::simulate::Estimate;
use crate::analysis::standings::Standings;
use crate::analysis::tournament::{Incident, Tournament};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::RuleSet;
use crate::players::Offence;
use crate::replay::Verdict;
use crate::wording::{counted, listed, printable, quoted};

pub struct Ranking<'a> {
    pub tournament: &'a Tournament<'a>,
    pub standings: &'a Standings,
    pub is_interrupted: bool,
}

#[derive(Serialize)]
struct EntrantJson<'a> {
    player: &'a str,
    played_by: String,
    deals: u64,
    games: u64,
    score: Estimate,
    wins: Estimate,
    illegal: u64,
    timeouts: u64,
    crashes: u64,
    /// Of the whole tournament's games.
    broke_at_end: u64,
    ahead_of: Vec<&'a str>,
}

impl Ranking<'_> {
    /// The heading, and then a row for each entrant.
    pub fn table(&self) -> Vec<Vec<String>> {
        let rules = self.tournament.rules;
        let result = match (&rules.score, rules.well()) {
            (Some(_), _) => "score",
            (None, Some(_)) => "figures",
            (None, None) => "rounds",
        };
        let heading = ["", "player", "games", result, "wins", "illegal", "timeouts", "crashes"];
        let mut rows = vec![heading.map(str::to_owned).to_vec()];
        for (rank, entrant) in (1_usize..).zip(self.standings.ranking()) {
            let own = &self.standings.by_entrant[entrant];
            rows.push(vec![
                rank.to_string(),
                printable(self.name(entrant)).into_owned(),
                own.games.to_string(),
                Digits::of_mean(own.result()).to_string(),
                Digits::of_share(own.wins()).to_string(),
                own.illegal.to_string(),
                own.timeouts.to_string(),
                own.crashes.to_string(),
            ]);
        }
        rows
    }

    pub fn notes(&self) -> Vec<String> {
        let Tournament { rules, recipe, entrants, .. } = self.tournament;
        let mut notes = Vec::new();
        for entrant in self.standings.ranking() {
            let behind = self.beaten_by(entrant);
            if !behind.is_empty() {
                notes.push(format!(
                    "{} is ahead of {} beyond chance.",
                    self.name(entrant),
                    listed(behind, "and")
                ));
            }
        }
        let differences: usize =
            (0..entrants.len()).map(|entrant| self.beaten_by(entrant).len()).sum();
        if 2 * differences < entrants.len() * (entrants.len() - 1) {
            let other = if differences > 0 { " other" } else { "" };
            notes.push(format!(
                "No{other} difference is beyond chance; a larger `--count` may show one."
            ));
        }
        if entrants.len() > 2 && !rules.vocabulary.teams.is_empty() {
            notes.push(
                "The entrants were also each other's partners. With just two, each plays a whole side."
                    .to_owned(),
            );
        }
        if rules.lowest_score_wins {
            notes.push("The lowest result ranks first.".to_owned());
        }
        let (deals, games) = (self.standings.deals as usize, self.tournament.games_of_a_deal());
        notes.push(format!(
            "{} of {}, of seed {}, with {} each. ± is half a 95% interval.",
            counted(deals, "deal"),
            rules.name(),
            recipe.seed,
            counted(games, "game")
        ));
        if self.standings.cut_short > 0 {
            let games = counted(self.standings.cut_short, "game");
            notes.push(format!("`--length` cuts {games} short, at {}.", recipe.length));
        }
        if let Some(broken) = self.standings.broken_ends.in_words(rules) {
            notes.push(format!("{broken}. They count like any other."));
        }
        if self.is_interrupted {
            notes.push("The tournament was interrupted there.".to_owned());
        }
        if self.standings.has_fouls() {
            notes.push("Wherever a bot failed, a random legal move was made for it.".to_owned());
        }
        notes
    }

    pub fn write(&self, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}\n", in_columns(&self.table()).join("\n"))?;
        for note in self.notes() {
            writeln!(out, "{}", styling.wrapped(&note, 0))?;
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        for entrant in self.standings.ranking() {
            let own = &self.standings.by_entrant[entrant];
            let object = EntrantJson {
                player: self.name(entrant),
                played_by: self.tournament.entrants[entrant].who.to_string(),
                deals: self.standings.deals,
                games: own.games,
                score: own.result(),
                wins: own.wins(),
                illegal: own.illegal,
                timeouts: own.timeouts,
                crashes: own.crashes,
                broke_at_end: self.standings.broken_ends.games,
                ahead_of: self.beaten_by(entrant),
            };
            write_line(out, &object)?;
        }
        Ok(())
    }

    fn name(&self, entrant: usize) -> &str {
        &self.tournament.entrants[entrant].name
    }

    /// Those whom an entrant is ahead of beyond chance.
    fn beaten_by(&self, entrant: usize) -> Vec<&str> {
        let below =
            self.standings.ranking().into_iter().skip_while(|&other| other != entrant).skip(1);
        below
            .filter(|&other| self.standings.differ(entrant, other))
            .map(|other| self.name(other))
            .collect()
    }
}

/// What a bot did, with the annotated game if that was an illegal move.
pub fn incident(incident: &Incident, name: &str, rules: &Arc<RuleSet>, styling: Styling) -> String {
    let place = format!("deal {}, game {}", incident.deal, incident.game);
    let mistake = offence(&incident.foul.offence, &format!("In {place}, {}", quoted(name)), rules);
    let Some(log) = &incident.log else { return styling.diagnostic(&mistake) };
    let report = match Verdict::of_new(log, &place, rules) {
        Ok(verdict) => {
            // No move is to blame for one at the start or the end.
            let at_moves =
                verdict.violations().filter(|own| own.move_number.or(own.call_number).is_some());
            at_moves.map(|violation| styling.violation(&violation)).collect()
        }
        Err(error) => styling.error(&error),
    };
    format!("{}:\n{report}", printable(mistake.message()))
}

pub fn offence(offence: &Offence, bot: &str, rules: &RuleSet) -> Diagnostic {
    let (deed, help) = match offence {
        Offence::Illegal(made) => (
            format!("made the illegal move {}", quoted(made.text(&rules.vocabulary))),
            "choose among `legal`",
        ),
        Offence::Unreadable(reason) => (
            format!("gave an unreadable answer: {reason}"),
            r#"answer each `turn` with one line of JSON, whose "move" is a string from `legal`; print all else on standard error"#,
        ),
        Offence::Timeout => (
            "did not answer in time".to_owned(),
            "flush each answer; if it is only slow, raise `--move-time`",
        ),
        Offence::Crash(how) => (
            format!("ended too soon, with {how}"),
            "its standard error may say why; a bot goes on reading until its input ends",
        ),
    };
    Diagnostic::new(Code::Program, format!("{bot} {deed}")).with_help(help)
}
