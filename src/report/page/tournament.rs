//! The page of `tournament --html`: the ranking, above a list of games to open.

use std::sync::Arc;

use super::FolderPage;
use crate::analysis::tournament::HostedGame;
use crate::limits;
use crate::log::NewLog;
use crate::model::RuleSet;
use crate::replay::Verdict;
use crate::report::check::{CheckTotals, LogResult, Showing};
use crate::report::tournament::Ranking;

pub struct TournamentPage {
    rules: Arc<RuleSet>,
    /// The first games, each with its name.
    games: Vec<(String, NewLog)>,
}

impl TournamentPage {
    pub fn new(rules: Arc<RuleSet>) -> Self {
        Self { rules, games: Vec::new() }
    }

    pub fn add(&mut self, game: &HostedGame) {
        if self.games.len() < limits::TOURNAMENT_PAGE_GAMES {
            let seats =
                game.log.entrants.iter().map(|(seat, entrant)| format!("{entrant} as {seat}"));
            let name = format!(
                "deal {}, game {}: {}",
                game.deal,
                game.number,
                seats.collect::<Vec<_>>().join(", ")
            );
            self.games.push((name, game.log.clone()));
        }
    }

    /// Each bot's first illegal move comes first.
    pub fn finish(self, ranking: &Ranking) -> String {
        let incidents = ranking.standings.by_entrant.iter().flat_map(|own| &own.first_incidents);
        let illegal = incidents.filter_map(|own| {
            let entrant = &ranking.tournament.entrants[own.entrant].name;
            Some((
                format!("deal {}, game {}: the illegal move of {entrant}", own.deal, own.game),
                own.log.clone()?,
            ))
        });
        let mut page =
            FolderPage::new(Showing { expected: false, most: usize::MAX }).with_every_game();
        for (path, log) in illegal.chain(self.games) {
            let result = Verdict::of_new(&log, &path, &self.rules);
            page.add(&LogResult {
                path,
                title: None,
                rules: Some(self.rules.name().to_owned()),
                result,
            });
        }
        page.lead_with(ranking.table(), ranking.notes().join(" "));
        page.finish(&format!("A tournament of {}", self.rules.name()), "", &CheckTotals::default())
    }
}
