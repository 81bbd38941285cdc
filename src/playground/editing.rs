//! What follows each edit: the report, the marks in the editors, hovers and completions.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::desk::{Desk, game_named_by};
use super::{games, places, reports};
use crate::diagnostic::{Diagnostic, Error};
use crate::editor::{self, Completions, Remark, Weight};
use crate::files::built_in;
use crate::log::{Games, LogFormat, Place, Record};
use crate::replay::{Listing, Verdict};
use crate::report::check::{CheckTotals, LogResult, Pretty, Showing, Status};
use crate::report::explain::{self, Chronicle};
use crate::report::{Styling, page};
use crate::source::{Source, Span};
use crate::wording::{printable, printable_lines};

/// Of a file of many games, so many are reported, first those that do not pass or have a warning.
const REPORTED_GAMES: usize = 20;
const SHOWING: Showing = Showing { expected: true, most: Pretty::VIOLATIONS };

#[derive(Deserialize)]
pub struct Cursor {
    is_in_the_log: bool,
    line: usize,
    column: usize,
}

impl Desk {
    pub fn check(&self) -> Json {
        let file = |source: &Source| json!({"name": source.name(), "text": source.text()});
        let parents = self.rule_file.chain.layers[1..].iter().map(|layer| file(&layer.source));
        let mut check = json!({
            "marks": marks(&self.rule_file.remarks(), self.rule_file.source()),
            "log_name": self.log.name(),
            "parents": Vec::from_iter(parents),
        });
        if let Ok(rules) = self.rules() {
            let counts = rules.set.player_counts.clone().into_iter().flatten();
            check["players"] =
                json!({"usual": rules.set.seat_count(), "counts": Vec::from_iter(counts)});
        }
        match self.results() {
            Err(error) => check["mistakes"] = json!(reports::of_all(error.diagnostics())),
            Ok(_) if self.log.text().trim().is_empty() => {}
            Ok(results) => check["log"] = self.log_report(results),
        }
        check
    }

    fn log_report(&self, results: &[LogResult]) -> Json {
        let mut reported = Vec::from_iter(results.iter().enumerate());
        reported.sort_by_key(|(_, game)| {
            (game.status() == Status::Passed, game.remarks().next().is_none())
        });
        reported.truncate(REPORTED_GAMES);
        let remarks = reported.iter().flat_map(|(_, game)| remarks_on(game, &self.log));
        json!({
            "totals": totals(results),
            "passed": results.iter().all(|game| game.status() == Status::Passed),
            "games": Vec::from_iter(reported.iter().map(|&(place, game)| game_report(place, game))),
            "unreported": results.len() - reported.len(),
            "marks": marks(&Vec::from_iter(remarks), &self.log),
            "meant_for": self.other_rules_of_the_log(),
        })
    }

    /// The first rules that a game of the log asks for, and that are not open.
    pub fn other_rules_of_the_log(&self) -> Option<String> {
        let mut records = Games::of(self.log.clone()).filter_map(|entry| entry.read().ok());
        records.find_map(|record| self.other_rules_of(&record))
    }

    fn other_rules_of(&self, record: &Record) -> Option<String> {
        let rules = self.rules().ok()?;
        let reference = match &record.content.rules {
            Some(reference) => reference,
            None if record.table == rules.table() && !record.is_of_bridge() => return None,
            None => built_in::default_for(record),
        };
        let is_that_file = |source: &Source| {
            !built_in::has(source) && game_named_by(source.name()) == game_named_by(reference)
        };
        let is_open = rules.set.lineage.iter().any(|own| own == reference)
            || rules.chain.layers.iter().any(|layer| is_that_file(&layer.source));
        if is_open { None } else { Some(printable(reference).into_owned()) }
    }

    /// The log, with each game naming the rules that have judged it here. PBN and LIN can name none.
    pub fn log_to_save(&self) -> String {
        let mut text = self.log.text().to_owned();
        let Ok(reference) = self.rules().map(games::reference_to) else { return text };
        let field = match LogFormat::of(&self.log) {
            LogFormat::Ron => "rules",
            LogFormat::Json => "\"rules\"",
            LogFormat::Pbn | LogFormat::Lin => return text,
        };
        let records = Games::of(self.log.clone()).filter_map(|entry| entry.read().ok());
        for record in Vec::from_iter(records).iter().rev() {
            let start = record.site(Place::Whole).span.start();
            match (&record.content.rules, text[start..].find(['(', '{'])) {
                (Some(_), _) => {
                    let span = record.site(Place::Rules).span;
                    text.replace_range(span.start()..span.end(), &json!(reference).to_string());
                }
                (None, Some(bracket)) if reference != built_in::default_for(record) => {
                    text.insert_str(
                        start + bracket + 1,
                        &format!("{field}: {}, ", json!(reference)),
                    );
                }
                (None, _) => {}
            }
        }
        text
    }

    /// The game at a place in the log, for the board.
    pub fn replay(&self, game: usize) -> Result<Json, Error> {
        let result = self.results()?.get(game).map(|game| &game.result);
        match result {
            Some(Ok(verdict)) => Ok(for_the_board(verdict)?),
            Some(Err(_)) | None => Ok(Json::Null),
        }
    }

    pub fn hover(&self, cursor: &Cursor) -> Option<Json> {
        let source = if cursor.is_in_the_log { &self.log } else { self.rule_file.source() };
        let offset = places::offset(source, cursor.line, cursor.column);
        let (span, markdown) = if cursor.is_in_the_log {
            let mut verdicts = self.results().ok()?.iter().flat_map(|game| &game.result);
            verdicts.find_map(|verdict| editor::hover_on_a_move(verdict, offset))?
        } else {
            self.rule_file.hover(offset)?
        };
        Some(json!({"range": places::range(source, span), "markdown": markdown}))
    }

    pub fn complete(&self, cursor: &Cursor) -> Json {
        let source = self.rule_file.source();
        let offset = places::offset(source, cursor.line, cursor.column);
        let Completions { word, choices } = self.rule_file.completion(offset, &self.work.others);
        let choices = choices.iter().map(
            |choice| json!({"label": choice.label, "detail": choice.detail, "doc": choice.doc}),
        );
        json!({"range": places::range(source, word), "choices": Vec::from_iter(choices)})
    }
}

/// What `explain --html` would hold.
pub fn for_the_board(verdict: &Verdict) -> Result<Json, Diagnostic> {
    let all = 1..=usize::MAX;
    let whole = Chronicle { verdict, deals: all.clone(), range: all, lists_every_move: true };
    page::json_of_game(&whole)
        .map_err(|too_long| too_long.with_help("the report still covers all of the game"))
}

fn totals(results: &[LogResult]) -> String {
    let mut totals = CheckTotals::default();
    results.iter().for_each(|game| totals.add(game, SHOWING));
    // Each report says whether its violation is expected.
    totals.expected_violations = 0;
    totals.totals(Styling::PLAIN)
}

fn game_report(place: usize, game: &LogResult) -> Json {
    let violations = SHOWING.of(game, Listing::AtViolations);
    let violations =
        violations.map(|own| reports::with_steps(&own.diagnostic(Styling::PLAIN), &own));
    let ending = game.result.iter().flat_map(explain::ending);
    json!({
        "place": place,
        "title": game.title.as_ref().map(|title| printable(&title.to_string()).into_owned()),
        "status": game.status(),
        "reports": Vec::from_iter(violations.chain(game.remarks().map(reports::of))),
        "remainder": SHOWING.remainder(game),
        "ending": printable_lines(&Vec::from_iter(ending).join("\n")),
    })
}

fn remarks_on(game: &LogResult, log: &Source) -> Vec<Remark> {
    match &game.result {
        Ok(verdict) => Remark::of_game(verdict, true),
        Err(error) => {
            let remark = |mistake| Remark::of(mistake, log, Span::default());
            error.diagnostics().iter().map(remark).collect()
        }
    }
}

fn marks(remarks: &[Remark], source: &Source) -> Vec<Json> {
    // The links in a LIN file are decoded before it is read, so its places may be of another text.
    let is_in_it =
        |remark: &&Remark| source.text().get(remark.span.start()..remark.span.end()).is_some();
    let mark = |remark: &Remark| {
        let severity = match remark.weight {
            Weight::Error => "error",
            Weight::Warning => "warning",
            Weight::Information => "info",
            Weight::Hint => "hint",
        };
        json!({"range": places::range(source, remark.span), "severity": severity, "message": remark.text()})
    };
    remarks.iter().filter(is_in_it).map(mark).collect()
}
