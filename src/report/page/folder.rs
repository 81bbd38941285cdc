//! The page of `check --html`: totals by rule, every log, and the first failing games.

use serde::Serialize;

use super::Data;
use super::game::PageGame;
use super::matches::PageMatch;
use super::remark::PageRemark;
use super::texts::{TextId, Texts};
use crate::diagnostic::{Diagnostic, Error};
use crate::limits;
use crate::replay::{DealVerdict, Verdict};
use crate::report::Styling;
use crate::report::check::{CheckTotals, LogResult, RuleTotal, Showing, Status};
use crate::report::explain::Story;
use crate::wording::printable;

/// Of a game that is too long for a page, so many rounds or moves on each side of a violation.
const SURROUNDINGS: usize = 50;

pub struct FolderPage {
    showing: Showing,
    texts: Texts,
    rows: Vec<LogRow>,
    rule_remarks: Vec<PageRemark>,
    games: Vec<PageGame>,
    matches: Vec<PageMatch>,
    frames: usize,
    left_out: usize,
    /// Whether games can be opened that have no finding.
    has_every_game: bool,
    ranking: Option<PageRanking>,
}

/// A tournament's table, with its heading first.
#[derive(Serialize)]
struct PageRanking {
    rows: Vec<Vec<String>>,
    notes: String,
}

/// One log in the list. What is empty is left out, as there may be very many.
#[derive(Serialize)]
pub struct LogRow {
    name: String,
    status: RowStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<TextId>,
    /// How often it breaks each rule.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken: Vec<(TextId, usize)>,
    /// Its expected violations, where `broken` leaves them out.
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<PageRemark>,
    /// Its place among the games.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum RowStatus {
    Skipped,
    #[serde(rename = "not checked")]
    Unchecked,
    #[serde(untagged)]
    Checked(Status),
}

impl LogRow {
    fn new(name: &str, status: RowStatus) -> Self {
        Self {
            name: printable(name).into_owned(),
            status,
            rules: None,
            broken: Vec::new(),
            expected: None,
            remarks: Vec::new(),
            game: None,
        }
    }
}

#[derive(Serialize)]
pub struct Overview {
    title: TextId,
    totals: TextId,
    rule_files: Vec<TextId>,
    /// The mistakes and the warnings in rule files.
    rule_remarks: Vec<PageRemark>,
    rules: Vec<(TextId, RuleTotal)>,
    ranking: Option<PageRanking>,
    rows: Vec<LogRow>,
    /// The failing games that were past the limits.
    left_out: usize,
}

impl FolderPage {
    pub fn new(showing: Showing) -> Self {
        Self {
            showing,
            texts: Texts::default(),
            rows: Vec::new(),
            rule_remarks: Vec::new(),
            games: Vec::new(),
            matches: Vec::new(),
            frames: 0,
            left_out: 0,
            has_every_game: false,
            ranking: None,
        }
    }

    pub(super) fn with_every_game(self) -> Self {
        Self { has_every_game: true, ..self }
    }

    pub(super) fn lead_with(&mut self, rows: Vec<Vec<String>>, notes: String) {
        self.ranking = Some(PageRanking { rows, notes: printable(&notes).into_owned() });
    }

    pub fn add(&mut self, entry: &LogResult) {
        let mut row = LogRow::new(&entry.name(), RowStatus::Checked(entry.status()));
        row.rules = entry.rules.as_deref().map(|name| self.texts.add(name));
        row.remarks =
            entry.remarks().map(|remark| PageRemark::new(remark, &mut self.texts)).collect();
        if let Ok(verdict) = &entry.result {
            let broken = self.showing.by_rule(verdict);
            row.broken = broken.map(|(rule, count)| (self.texts.add(rule), count)).collect();
            let shown = self.showing.count(verdict);
            if shown < verdict.count() {
                row.expected = Some(verdict.count() - shown);
            }
            if shown > 0 || !verdict.passed() || self.has_every_game {
                row.game = self.embed(verdict);
            }
        }
        self.rows.push(row);
    }

    /// A log of another game than `--rules` is for.
    pub fn add_skipped(&mut self, name: &str) {
        self.rows.push(LogRow::new(name, RowStatus::Skipped));
    }

    /// A log whose rules have mistakes.
    pub fn add_unchecked(&mut self, name: &str, mistakes: &Error) {
        let mut row = LogRow::new(name, RowStatus::Unchecked);
        row.rules = mistakes.first().location().map(|at| self.texts.add(&at.path));
        self.rows.push(row);
    }

    pub fn add_rule_remarks(&mut self, remarks: &[Diagnostic]) {
        let remarks = remarks.iter().map(|remark| PageRemark::new(remark, &mut self.texts));
        self.rule_remarks.extend(remarks);
    }

    /// Of a match, it takes the deals that have a violation, or else the last.
    fn embed(&mut self, verdict: &Verdict) -> Option<usize> {
        let first = self.games.len();
        if let Some(whole) = verdict.as_match() {
            whole.link_causes();
        }
        let deals = verdict.deals();
        let shown = if verdict.count() == 0 && !self.has_every_game {
            &deals[deals.len() - 1..]
        } else {
            deals
        };
        for deal in shown.iter().filter(|deal| verdict.count() == 0 || !deal.expected.is_empty()) {
            if self.games.len() >= limits::PAGE_GAMES || self.frames >= limits::PAGE_GAMES_MOVES {
                break;
            }
            if let Some(mut game) = PageGame::new(&story(verdict, deal), &mut self.texts) {
                game.in_match = verdict.as_match().map(|_| self.matches.len());
                self.frames += game.frames.len();
                self.games.push(game);
            }
        }
        if self.games.len() == first {
            self.left_out += 1;
            return None;
        }
        self.matches.extend(verdict.as_match().map(|whole| PageMatch::new(whole, &mut self.texts)));
        Some(first)
    }

    pub fn finish(self, title: &str, options: &str, summary: &CheckTotals) -> String {
        let Self { mut texts, rows, rule_remarks, games, matches, left_out, ranking, .. } = self;
        let folder = Overview {
            title: texts.add(title),
            totals: texts.add(&summary.totals(Styling::PLAIN)),
            rule_files: summary.rule_files.iter().map(|file| texts.add(file)).collect(),
            rule_remarks,
            rules: summary
                .by_rule()
                .into_iter()
                .map(|(rule, total)| (texts.add(rule), total))
                .collect(),
            ranking,
            rows,
            left_out,
        };
        Data { options: texts.add(options), texts, games, matches, folder: Some(folder) }
            .page(title, options)
    }
}

/// The whole game, or of a long one the part around its first unexpected violation.
fn story<'a>(verdict: &'a Verdict, deal: &'a DealVerdict) -> Story<'a> {
    let whole = Story { verdict, deal, range: 1..=usize::MAX, lists_every_move: true };
    if deal.replay.game.length() - deal.tally.unplayed <= limits::PAGE_MOVES {
        return whole;
    }
    let first = deal.expected.iter().position(|&expected| !expected).unwrap_or(0);
    let centre = deal.tally.hits.get(first).map_or(whole.length(), |hit| whole.place(hit.occasion));
    Story { range: centre.saturating_sub(SURROUNDINGS).max(1)..=centre + SURROUNDINGS, ..whole }
}
