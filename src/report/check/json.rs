//! An object for each log, for scripts.

use std::io::{self, Write};

use serde::Serialize;

use super::{Format, LogResult, Status};
use crate::log::Title;
use crate::replay::{Listing, Outcome, Verdict};
use crate::report::json::{ProblemJson, Streamed, problems, write_line};

pub struct Json;

#[derive(Serialize)]
struct LogJson<'a, V> {
    path: &'a str,
    #[serde(flatten)]
    title: Option<&'a Title>,
    rules: Option<&'a str>,
    status: Status,
    violations: V,
    errors: Vec<ProblemJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<ProblemJson<'a>>,
    outcome: Outcome,
    unplayed: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unfinished: bool,
}

impl Format for Json {
    fn entry(&mut self, entry: &LogResult, out: &mut dyn Write) -> io::Result<()> {
        let verdict = entry.result.as_ref().ok();
        let object = LogJson {
            path: &entry.path,
            title: entry.title.as_ref(),
            rules: entry.rules.as_deref(),
            status: entry.status(),
            violations: Streamed(|| {
                verdict
                    .into_iter()
                    .flat_map(|verdict| verdict.violations_at(0..verdict.count(), Listing::Never))
            }),
            errors: problems(entry.problems()),
            warnings: problems(entry.warnings()),
            outcome: verdict.map(Verdict::outcome).unwrap_or_default(),
            unplayed: verdict.map_or(0, Verdict::unplayed),
            unfinished: verdict.is_some_and(Verdict::is_unfinished),
        };
        write_line(out, &object)
    }
}
