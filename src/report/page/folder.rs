//! The page of `check --html`: totals by rule, every log, and the first failing games.

use serde::Serialize;

use super::Data;
use super::game::Game;
use super::texts::{Text, Texts};
use crate::limits;
use crate::replay::Verdict;
use crate::report::Styling;
use crate::report::check::{LogResult, RuleTotal, Showing, Status, Summary};
use crate::report::explain::Story;
use crate::wording::printable;

/// Of a game that is too long for a page, so many rounds or moves on each side of a violation.
const SURROUNDINGS: usize = 50;

pub struct FolderPage {
    showing: Showing,
    texts: Texts,
    rows: Vec<Row>,
    games: Vec<Game>,
    frames: usize,
    left_out: usize,
}

/// It is written as a list, as there may be very many: a log's name, its status, its rules' name,
/// how often it breaks each rule, its first other problem, and its place among the games.
#[derive(Serialize)]
pub struct Row(String, Status, Option<Text>, Vec<(Text, usize)>, Option<Text>, Option<usize>);

#[derive(Serialize)]
pub struct Overview<'a> {
    title: Text,
    totals: Text,
    rules: Vec<(Text, RuleTotal)>,
    rows: &'a [Row],
    /// The failing games that were past the limits.
    left_out: usize,
}

impl FolderPage {
    pub fn new(showing: Showing) -> Self {
        Self {
            showing,
            texts: Texts::default(),
            rows: Vec::new(),
            games: Vec::new(),
            frames: 0,
            left_out: 0,
        }
    }

    pub fn add(&mut self, entry: &LogResult) {
        let verdict = entry.result.as_ref().ok();
        let game = verdict.filter(|verdict| !verdict.passed() || self.showing.count(verdict) > 0);
        let game = game.and_then(|verdict| self.embed(verdict));
        let texts = &mut self.texts;
        let broken = verdict.into_iter().flat_map(|verdict| self.showing.by_rule(verdict));
        let broken = broken.map(|(rule, count)| (texts.add(rule), count)).collect();
        let problem = entry.problems().iter().chain(entry.warnings()).next().map(|problem| {
            let line = problem.location().map(|at| format!("line {}: ", at.line));
            texts.add(&(line.unwrap_or_default() + problem.message()))
        });
        let rules = entry.rules.as_deref().map(|name| texts.add(name));
        self.rows.push(Row(
            printable(&entry.name()).into_owned(),
            entry.status(),
            rules,
            broken,
            problem,
            game,
        ));
    }

    fn embed(&mut self, verdict: &Verdict) -> Option<usize> {
        let has_room =
            self.games.len() < limits::PAGE_GAMES && self.frames < limits::PAGE_GAMES_MOVES;
        let Some(game) = has_room.then(|| Game::new(&story(verdict), &mut self.texts)).flatten()
        else {
            self.left_out += 1;
            return None;
        };
        self.frames += game.frames.len();
        self.games.push(game);
        Some(self.games.len() - 1)
    }

    pub fn finish(self, title: &str, summary: &Summary) -> String {
        let Self { mut texts, rows, games, left_out, .. } = self;
        let folder = Overview {
            title: texts.add(title),
            totals: texts.add(&summary.totals(Styling::PLAIN)),
            rules: summary
                .by_rule()
                .into_iter()
                .map(|(rule, total)| (texts.add(rule), total))
                .collect(),
            rows: &rows,
            left_out,
        };
        Data { texts, games, folder: Some(folder) }.page(title)
    }
}

/// The whole game, or of a long one the part around its first unexpected violation.
fn story(verdict: &Verdict) -> Story<'_> {
    let whole = Story { verdict, range: 1..=usize::MAX, lists_every_move: true };
    let content = &verdict.replay.record.content;
    if content.calls.len() + content.pieces.len() - verdict.unplayed() <= limits::PAGE_MOVES {
        return whole;
    }
    let first = verdict.expected.iter().position(|&expected| !expected).unwrap_or(0);
    let centre =
        verdict.tally.hits.get(first).map_or(whole.length(), |hit| whole.place(hit.occasion));
    Story { range: centre.saturating_sub(SURROUNDINGS).max(1)..=centre + SURROUNDINGS, ..whole }
}
