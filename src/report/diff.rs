//! How a variant judges logs differently.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::Styling;
use super::json::{ProblemJson, Streamed, problems, write_line};
use super::styling::padded;
use crate::analysis::diff::{Difference, Parting, Side};
use crate::diagnostic::Error;
use crate::log::{Place, Title};
use crate::replay::{Listing, Outcome, Verdict, Violation};
use crate::table::Occasion;
use crate::wording::{counted, names_or_nobody, printable};

/// The violations or winners that are listed for one side of one log.
const SHOWN: usize = 20;

#[derive(Serialize)]
struct DifferenceJson<'a, V> {
    path: &'a str,
    #[serde(flatten)]
    title: Option<&'a Title>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deal: Option<usize>,
    #[serde(rename = "move")]
    parting: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<usize>,
    added: V,
    removed: V,
    before: Outcome,
    after: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    won_by: Option<WonByJson<'a>>,
    errors: Vec<ProblemJson<'a>>,
}

#[derive(Serialize)]
struct WonByJson<'a> {
    before: &'a [&'a str],
    after: &'a [&'a str],
}

/// `changed` is an error if the variant cannot read the log.
pub fn json(
    before: &Verdict,
    changed: Result<&Difference, &Error>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let difference = changed.ok();
    let only = |side| {
        Streamed(move || {
            difference
                .into_iter()
                .flat_map(move |difference| difference.only(side, usize::MAX, Listing::Never))
        })
    };
    let object = DifferenceJson {
        path: before.record().source.name(),
        title: before.record().title.as_ref(),
        deal: difference
            .and_then(|difference| before.deals()[difference.parting?.deal].replay.deal),
        parting: difference.and_then(|difference| difference.parting?.occasion.move_number()),
        call: difference.and_then(|difference| difference.parting?.occasion.call_number()),
        added: only(Side::After),
        removed: only(Side::Before),
        before: before.outcome(),
        after: difference
            .map(|difference| difference.verdict(Side::After).outcome())
            .unwrap_or_default(),
        won_by: difference
            .and_then(|difference| difference.won_by.as_ref())
            .map(|[before, after]| WonByJson { before, after }),
        errors: problems(changed.err().map_or(&[], Error::diagnostics)),
    };
    write_line(out, &object)
}

pub fn pretty(
    path: &str,
    changed: Result<&Difference, &Error>,
    styling: Styling,
    out: &mut dyn Write,
) -> io::Result<()> {
    let difference = match changed {
        Ok(difference) => difference,
        Err(error) => {
            let path = styling.paint(Styling::STRONG, printable(path));
            return write!(
                out,
                "{path}: the variant cannot read this log\n{}",
                styling.diagnostic(error.first()) + "\n"
            );
        }
    };
    let before = difference.verdict(Side::Before);
    let site = match difference.parting {
        Some(Parting { deal, occasion }) => before.deals()[deal].replay.site(occasion),
        None => before.record().site(Place::Whole),
    };
    let deal = difference.parting.and_then(|parting| before.deals()[parting.deal].replay.deal);
    let game =
        before.record().title.as_ref().map(|title| format!(" ({})", printable(&title.to_string())));
    let heading = match difference.parting.map(|parting| parting.occasion) {
        Some(Occasion::Play { number, round }) => {
            format!("the games part at move {number}, in round {round}")
        }
        Some(Occasion::Drop(number)) => format!("the games part at move {number}"),
        Some(Occasion::Call { number, .. }) => format!("the games part at call {number}"),
        _ => "the games differ only at their start or end".to_owned(),
    } + &of_deal(deal)
        + &game.unwrap_or_default();
    writeln!(out, "{}: {heading}", styling.paint(Styling::STRONG, site.location()))?;

    let sides = [
        (Side::Before, Side::After, '-', Styling::BAD),
        (Side::After, Side::Before, '+', Styling::GOOD),
    ];
    for (side, other, sign, style) in sides {
        let lines = difference
            .only(side, SHOWN, Listing::Never)
            .map(|violation| line(&violation, difference.verdict(other)));
        list(&styling.paint(style, sign), lines, difference.count(side), out)?;
    }
    let changes = outcome_changes(difference);
    let lines = changes
        .iter()
        .map(|OutcomeChange { what, values: [old, new], .. }| format!("{what}: {old} → {new}"));
    list(&styling.paint(Styling::DOUBTFUL, '~'), lines, changes.len(), out)?;
    writeln!(out)
}

/// The consequence is named if the other side gives the rule another.
fn line(violation: &Violation, other: &Verdict) -> String {
    let when =
        violation.scene.occasion.label().map(|label| format!(" at {label}")).unwrap_or_default();
    let theirs = other.rules().rules.iter().find(|rule| rule.name == violation.rule);
    let then = match theirs.filter(|theirs| theirs.consequence != violation.consequence) {
        Some(_) => format!(", then {}", violation.consequence.name()),
        None => String::new(),
    };
    format!("{}{when}{}{then}: {}", violation.rule, of_deal(violation.deal), violation.summary())
}

fn of_deal(deal: Option<usize>) -> String {
    deal.map(|deal| format!(" of deal {deal}")).unwrap_or_default()
}

fn list(
    sign: &str,
    lines: impl Iterator<Item = String>,
    count: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let more = (count > SHOWN).then(|| format!("and {} more", count - SHOWN));
    lines
        .take(SHOWN.min(count))
        .chain(more)
        .try_for_each(|line| writeln!(out, "  {sign} {}", printable(&line)))
}

/// Something in the outcome, as it is before and after.
pub struct OutcomeChange {
    pub part: OutcomePart,
    pub what: String,
    pub values: [String; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutcomePart {
    Winner,
    Score,
    /// Only one side has a score.
    Scoring,
    WhoWins,
    /// Of deals, of complete rounds, or of cleared lines.
    Count,
}

pub fn outcome_changes(difference: &Difference) -> Vec<OutcomeChange> {
    let [old, new] = [Side::Before, Side::After]
        .map(|side| difference.aspects.of(difference.verdict(side).outcome()));
    let mut changes = changes_between([&old, &new]);
    if let Some(won_by) = &difference.won_by {
        let values = won_by.each_ref().map(|names| names_or_nobody(names));
        let what = "the game is won by".to_owned();
        changes.push(OutcomeChange { part: OutcomePart::WhoWins, what, values });
    }
    let deals = old.deals.iter().flatten().zip(new.deals.iter().flatten());
    for (number, (old, new)) in (1..).zip(deals) {
        let in_deal = |change: OutcomeChange| OutcomeChange {
            what: format!("deal {number}, {}", change.what),
            ..change
        };
        changes.extend(changes_between([old, new]).into_iter().map(in_deal));
    }
    changes
}

/// Apart from those within the deals of a match.
fn changes_between(sides: [&Outcome; 2]) -> Vec<OutcomeChange> {
    let mut changes = Vec::new();
    let mut compare = |part: OutcomePart, what: String, old: String, new: String| {
        changes.extend((old != new).then_some(OutcomeChange { part, what, values: [old, new] }));
    };
    let [old, new] = sides.map(|side| side.deals.as_ref().map_or(0, Vec::len).to_string());
    compare(OutcomePart::Count, "deals played".to_owned(), old, new);

    let winners = sides.map(|side| side.winners.as_deref().unwrap_or_default());
    for (round, (old, new)) in winners[0].iter().zip(winners[1]).enumerate() {
        let [old, new] = [old, new].map(|winner| winner.as_deref().unwrap_or("nobody").to_owned());
        compare(OutcomePart::Winner, format!("winner of round {}", round + 1), old, new);
    }
    compare(
        OutcomePart::Count,
        "complete rounds".to_owned(),
        winners[0].len().to_string(),
        winners[1].len().to_string(),
    );
    let scores = sides.map(|side| side.scores.as_deref().unwrap_or_default());
    if scores[0].is_empty() != scores[1].is_empty() {
        let [old, new] = scores.map(|scores| match scores {
            [] => "none".to_owned(),
            _ => Vec::from_iter(scores.iter().map(|(player, score)| format!("{player} {score}")))
                .join(", "),
        });
        compare(OutcomePart::Scoring, "scores".to_owned(), old, new);
        return changes;
    }
    let newcomers = scores[1].iter().filter(|(new, _)| scores[0].iter().all(|(old, _)| old != new));
    for (player, _) in scores[0].iter().chain(newcomers) {
        let [old, new] = scores.map(|scores| {
            scores
                .iter()
                .find(|(name, _)| name == player)
                .map_or("none".to_owned(), |(_, score)| score.to_string())
        });
        compare(OutcomePart::Score, format!("score of {player}"), old, new);
    }
    let [old, new] =
        sides.map(|side| side.score.map_or("none".to_owned(), |score| score.to_string()));
    let is_on_one_side = sides[0].score.is_some() != sides[1].score.is_some();
    let part = if is_on_one_side { OutcomePart::Scoring } else { OutcomePart::Score };
    compare(part, "score".to_owned(), old, new);
    let [old, new] = sides.map(|side| side.lines.unwrap_or(0).to_string());
    compare(OutcomePart::Count, "lines cleared".to_owned(), old, new);
    changes
}

#[derive(Default)]
pub struct Totals {
    pub compared: usize,
    pub changed: usize,
    pub skipped: usize,
    pub errors: usize,
    /// How often each rule is broken on each side.
    violations: BTreeMap<String, [usize; 2]>,
}

impl Totals {
    pub fn count(&mut self, side: Side, verdict: &Verdict) {
        for run in verdict
            .deals()
            .iter()
            .flat_map(|deal| deal.tally.hits.chunk_by(|a, b| a.rule == b.rule))
        {
            let rule = &verdict.rules().rules[run[0].rule as usize].name;
            self.violations.entry(rule.clone()).or_default()[side as usize] += run.len();
        }
    }

    pub fn write(&self, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
        if let Some(width) =
            self.violations.keys().map(|rule| rule.chars().count().max("violations".len())).max()
        {
            writeln!(
                out,
                "{}",
                styling.paint(Styling::STRONG, format!("{:width$}  before   after", "violations"))
            )?;
            for (rule, [before, after]) in &self.violations {
                writeln!(out, "{}  {before:6}  {after:6}", padded(&printable(rule), width))?;
            }
            writeln!(out)?;
        }
        write!(out, "{} of {} changed", self.changed, counted(self.compared, "log"))?;
        if self.skipped > 0 {
            write!(out, "; {} skipped as other games", self.skipped)?;
        }
        if self.errors > 0 {
            write!(out, "; {} could not be compared", self.errors)?;
        }
        writeln!(out)
    }
}
