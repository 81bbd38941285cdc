//! The page of `check --html`: totals by rule, every log, and the first failing games.

use serde::Serialize;

use super::Data;
use super::held_games::HeldGames;
use super::remark::PageRemark;
use super::texts::TextId;
use crate::diagnostic::{Diagnostic, Error};
use crate::limits;
use crate::replay::Verdict;
use crate::report::Styling;
use crate::report::check::{CheckTotals, LogResult, RuleTotal, Showing, Status};
use crate::report::explain::Story;
use crate::wording::printable;

pub struct FolderPage {
    showing: Showing,
    held: HeldGames,
    rows: Vec<LogRow>,
    rule_remarks: Vec<PageRemark>,
    /// The logs with only a warning, each with its row. Their games get the room that the failing ones leave.
    warned: Vec<(usize, Verdict)>,
    left_out: usize,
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
    #[serde(rename = "nothing to check")]
    Empty,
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
    rows: Vec<LogRow>,
    /// The games with a finding that were past the limits.
    left_out: usize,
}

impl FolderPage {
    pub fn new(showing: Showing) -> Self {
        let (held, rows, rule_remarks, warned) = Default::default();
        Self { showing, held, rows, rule_remarks, warned, left_out: 0 }
    }

    pub fn add(&mut self, entry: LogResult) {
        let texts = &mut self.held.texts;
        let status =
            if entry.is_empty() { RowStatus::Empty } else { RowStatus::Checked(entry.status()) };
        let mut row = LogRow::new(&entry.name(), status);
        row.rules = entry.rules.as_deref().map(|name| texts.add(name));
        row.remarks = entry.remarks().map(|remark| PageRemark::new(remark, texts)).collect();
        let is_warned = !entry.warnings().is_empty() && !entry.is_empty();
        if let Ok(verdict) = entry.result {
            let broken = self.showing.by_rule(&verdict);
            row.broken = broken.map(|(rule, count)| (texts.add(rule), count)).collect();
            let shown = self.showing.count(&verdict);
            if shown < verdict.count() {
                row.expected = Some(verdict.count() - shown);
            }
            if shown > 0 || !verdict.passed() {
                row.game = self.embed(&verdict);
            } else if is_warned && self.warned.len() < limits::PAGE_GAMES {
                self.warned.push((self.rows.len(), verdict));
            } else {
                self.left_out += usize::from(is_warned);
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
        row.rules = mistakes.first().location().map(|at| self.held.texts.add(&at.path));
        self.rows.push(row);
    }

    pub fn add_rule_remarks(&mut self, remarks: &[Diagnostic]) {
        let remarks = remarks.iter().map(|remark| PageRemark::new(remark, &mut self.held.texts));
        self.rule_remarks.extend(remarks);
    }

    /// Of a match, it takes the deals that have a violation, or else the last.
    fn embed(&mut self, verdict: &Verdict) -> Option<usize> {
        if let Some(whole) = verdict.as_match() {
            whole.link_causes();
        }
        let deals = verdict.deals();
        let is_clean = verdict.count() == 0;
        let shown = if is_clean { &deals[deals.len() - 1..] } else { deals };
        let shown = shown.iter().filter(|deal| is_clean || !deal.expected.is_empty());
        let place = self.held.add(verdict, shown, first_unexpected_violation);
        self.left_out += usize::from(place.is_none());
        place
    }

    pub fn finish(mut self, title: &str, options: &str, summary: &CheckTotals) -> String {
        for (row, verdict) in std::mem::take(&mut self.warned) {
            self.rows[row].game = self.embed(&verdict);
        }
        let Self { held, rows, rule_remarks, left_out, .. } = self;
        let HeldGames { mut texts, games, matches, .. } = held;
        let folder = Some(Overview {
            title: texts.add(title),
            totals: texts.add(&summary.totals(Styling::PLAIN)),
            rule_files: summary.rule_files.iter().map(|file| texts.add(file)).collect(),
            rule_remarks,
            rules: summary
                .by_rule()
                .into_iter()
                .map(|(rule, total)| (texts.add(rule), total))
                .collect(),
            rows,
            left_out,
        });
        Data { options: texts.add(options), texts, games, matches, folder, tournament: None }
            .page(title, options)
    }
}

/// Its round or its move, or else the last.
fn first_unexpected_violation(story: &Story) -> usize {
    let first = story.deal.expected.iter().position(|&expected| !expected).unwrap_or(0);
    story.deal.tally.hits.get(first).map_or(story.length(), |hit| story.place(hit.occasion))
}
