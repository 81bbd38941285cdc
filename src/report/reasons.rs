//! Why a game that `compare` or `find` shows is an answer.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Styling;
use super::answer::Account;
use super::diff::{OutcomePart, outcome_changes};
use crate::analysis::diff::{Difference, Side};
use crate::analysis::proofs::{Goal, GoalCheck};
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::log::{Place, Record};
use crate::model::RuleSet;
use crate::replay::{DealVerdict, Listing, Verdict, Violation};
use crate::source::{Site, Source, Span};
use crate::table::{FirstBreach, Lookahead, Move, Occasion};
use crate::wording::quoted;

/// The violations that are shown for one side.
const SHOWN: usize = 10;

impl Account<'_> {
    /// Why the game meets the goal, with places in the log that shows it.
    pub fn reasons(&self, log: Source) -> Result<Vec<Diagnostic>, Diagnostic> {
        let record = Arc::new(Record::parse(log)?);
        let replay = |rules| Verdict::of(rules, &record);
        Ok(self.reasons_in(&Vec::from_iter(self.question.readers.iter().map(replay))))
    }

    fn reasons_in(&self, replays: &[Result<Verdict, Error>]) -> Vec<Diagnostic> {
        match (self.question.goal, replays) {
            (Goal::Differ(aspects), [Ok(before), Ok(after)]) => {
                Difference::between(before, after, aspects)
                    .map(|difference| self.differences(&difference))
                    .unwrap_or_default()
            }
            (Goal::Differ(_), _) => {
                let judged = replays.iter().flatten().next();
                let mut reasons = Vec::new();
                for ((replay, rules), title) in replays.iter().zip(self.sides).zip(&self.titles) {
                    let Err(error) = replay else { continue };
                    let call = judged
                        .and_then(|judged| unknown_call(error.first(), &rules.set, title, judged));
                    let reason = call.unwrap_or_else(|| error.first().clone());
                    reasons.push(reason.and_help(&format!(
                        "{title} cannot judge this game, and the other side can"
                    )));
                }
                reasons
            }
            (_, [Err(error)]) => error.diagnostics().to_vec(),
            (goal, [Ok(verdict)]) => {
                let is_shown = |violation: &Violation| {
                    goal == Goal::Breaks(violation.scene.rule.index)
                        || violation.scene.occasion != Occasion::End
                };
                let violations = verdict
                    .violations()
                    .filter(is_shown)
                    .take(SHOWN)
                    .map(|violation| violation.diagnostic(Styling::PLAIN));
                violations
                    .chain((goal == Goal::Stuck).then(|| self.stuck(verdict)).flatten())
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn stuck(&self, verdict: &Verdict) -> Option<Diagnostic> {
        let (rules, state) = (verdict.rules(), verdict.only_deal().replay.state().ok()?);
        let mut lookahead = Lookahead::default();
        let (message, moves): (_, Vec<_>) = match GoalCheck::new(self.question).stuck_figure(&state)
        {
            Some(figure) => {
                let name = quoted(&rules.vocabulary.figures[usize::from(figure.0)].name);
                (
                    format!("the figure {name} may come, and has no legal move"),
                    state.drops(rules, figure).collect(),
                )
            }
            None => (
                format!("{} has no legal move", rules.vocabulary.player(state.mover())),
                state.offered(rules).collect(),
            ),
        };
        let objections: BTreeSet<_> =
            moves.into_iter().filter_map(|next| lookahead.objection(&state, rules, next)).collect();
        let place = |rule: usize| {
            Note::place(
                format!("{} forbids some", rules.rules[rule].name),
                rules.sources.site(rules.rules[rule].condition_span),
            )
        };
        let stuck = Diagnostic::new(Code::Unsearchable, message)
            .label(verdict.record().site(Place::ListEnd), "the game is stuck here");
        Some(objections.into_iter().take(SHOWN).map(place).fold(stuck, Diagnostic::note))
    }

    fn side(&self, side: Side) -> (&Rules, &str) {
        (&self.sides[side as usize], &self.titles[side as usize])
    }

    fn lines_in_both(&self, span: fn(&RuleSet) -> Option<Span>) -> Vec<Note> {
        let sides = [Side::Before, Side::After].map(|side| self.side(side));
        let lines = sides.map(|(rules, title)| Some((rules, title, span(&rules.set)?)));
        lines_of(lines.into_iter().flatten().collect())
    }

    /// The first move that the two sides give to different players. What else differs may just follow from it.
    fn different_movers(&self, difference: &Difference) -> Option<Diagnostic> {
        let [one, other] =
            [Side::Before, Side::After].map(|side| &last_deal(difference.verdict(side)).replay);
        if one.deal != other.deal {
            return None;
        }
        let unheard = &mut FirstBreach::default();
        let (mut ours, mut theirs) = (one.start(unheard).ok()?, other.start(unheard).ok()?);
        while ours.mover() == theirs.mover() {
            if !(one.advance(&mut ours, unheard).ok()?
                && other.advance(&mut theirs, unheard).ok()?)
            {
                return None;
            }
        }
        let made = one.next(&ours)?;
        if ours.is_over() || theirs.is_over() {
            return None;
        }
        let vocabulary = &one.rules.vocabulary;
        let [first, second] = [&ours, &theirs].map(|state| vocabulary.player(state.mover()));
        let message = format!(
            "it is {first}'s turn in {}, and {second}'s in {}",
            self.titles[0], self.titles[1]
        );
        let report = Diagnostic::new(Code::UnmetExpectation, message)
            .label(one.site_of_move(ours.steps()), "whose move this is");
        if made.card().is_none() || ours.moves() > 0 {
            return Some(report);
        }
        let lines = self.lines_in_both(|rules| Some(rules.tricks()?.first_leader_span));
        Some(lines.into_iter().fold(report, Diagnostic::note))
    }

    fn differences(&self, difference: &Difference) -> Vec<Diagnostic> {
        let mut unshared = Vec::new();
        for (side, other) in [(Side::Before, Side::After), (Side::After, Side::Before)] {
            let sides = [side, other].map(|side| self.side(side));
            unshared.extend(
                difference.only(side, SHOWN, Listing::Never).map(|violation| (violation, sides)),
            );
        }
        // After a move that they judge differently, that they end differently too is no news.
        let is_at_the_end = |violation: &Violation| violation.scene.occasion == Occasion::End;
        if !unshared.iter().all(|(violation, _)| is_at_the_end(violation)) {
            unshared.retain(|(violation, _)| !is_at_the_end(violation));
        }
        let mut found = Vec::from_iter(self.different_movers(difference));
        found.extend(unshared.iter().map(|(violation, sides)| one_sided(violation, *sides)));
        let before = last_deal(difference.verdict(Side::Before));
        let mut changes = outcome_changes(difference).into_iter().peekable();
        while let Some(change) = changes.next() {
            if change.part == OutcomePart::Scoring {
                found.push(self.one_sided_score());
                continue;
            }
            let [old, new] = &change.values;
            let message = format!(
                "{}: {old} in {}, and {new} in {}",
                change.what, self.titles[0], self.titles[1]
            );
            let site = before.replay.site(before.tally.last_move);
            let notes = match change.part {
                OutcomePart::Score
                    if changes.peek().is_some_and(|next| next.part == OutcomePart::Score) =>
                {
                    found.push(Diagnostic::new(Code::UnmetExpectation, message));
                    continue;
                }
                OutcomePart::Score => self.lines_in_both(|rules| Some(rules.score.as_ref()?.span)),
                OutcomePart::Winner => {
                    self.lines_in_both(|rules| Some(rules.tricks()?.winner_span))
                }
                OutcomePart::WhoWins => {
                    self.lines_in_both(|rules| Some(rules.won_by.as_ref()?.span))
                }
                OutcomePart::Scoring | OutcomePart::Count => Vec::new(),
            };
            let report =
                Diagnostic::new(Code::UnmetExpectation, message).label(site, "the log ends here");
            let mut report = notes.into_iter().fold(report, Diagnostic::note);
            let is_stated = self.sides.iter().any(|side| side.set.won_by.is_some());
            if change.part == OutcomePart::WhoWins && !is_stated {
                let [low, high] = self.titles_by(|rules| rules.lowest_score_wins);
                report = report.with_help(format!(
                    "the lowest result wins in {low}, and the highest in {high}"
                ));
            }
            found.push(report);
        }
        found
    }

    fn one_sided_score(&self) -> Diagnostic {
        let [with, without] = self.titles_by(|rules| rules.score.is_some());
        let mut message = format!("{with} has a score, and {without} has none");
        if self.names_options {
            message += "; `--only violations,winners` compares the rest";
        }
        Diagnostic::new(Code::UnmetExpectation, message)
    }

    /// That of the one side which has something, and then that of the other.
    fn titles_by(&self, has: fn(&RuleSet) -> bool) -> [&str; 2] {
        let [first, second] = [&self.titles[0], &self.titles[1]];
        if has(&self.sides[0].set) { [first, second] } else { [second, first] }
    }
}

fn last_deal(verdict: &Verdict) -> &DealVerdict {
    verdict.deals().last().expect("a log has a deal")
}

/// Rules that lack a call in a round take it for a bad card. The side that has judged the game
/// knows better.
fn unknown_call(
    mistake: &Diagnostic,
    rules: &RuleSet,
    title: &str,
    judged: &Verdict,
) -> Option<Diagnostic> {
    let (replay, location) = (&last_deal(judged).replay, mistake.location()?);
    let mut in_rounds = replay.game.before_the_rounds().len()..replay.game.length();
    let index = in_rounds.find(|&index| replay.site_of_move(index).location() == location)?;
    let call @ Move::Call(_) = replay.game.moves[index] else { return None };
    let text = call.text(&replay.rules.vocabulary);
    if rules.has_calls_during_play() && rules.vocabulary.calls.find(&text).is_some() {
        return None;
    }
    let message = format!("{title} has no call {} during the play", quoted(&text));
    Some(Diagnostic::new(Code::BadLog, message).at(replay.site_of_move(index)))
}

/// A violation that the first side has and the second lacks, with the rule's line on each.
fn one_sided(
    violation: &Violation,
    [(own, title), (other, other_title)]: [(&Rules, &str); 2],
) -> Diagnostic {
    let rule = &violation.scene.rule;
    let theirs = other.set.rules.iter().find(|theirs| theirs.name == rule.name);
    let mut lines = vec![(own, title, rule.condition_span)];
    lines.extend(theirs.map(|theirs| (other, other_title, theirs.condition_span)));
    let mut report = violation.unplaced(Styling::PLAIN, &format!(" (only in {title})"));
    let mut remarks = Vec::new();
    match theirs {
        None => remarks.push(format!("{other_title} has no such rule")),
        // The lines that are shown have only the condition, so they hide these two differences.
        Some(theirs) => {
            let moment = theirs.moment.phrase(&other.set.vocabulary);
            if moment != rule.moment.phrase(&own.set.vocabulary) {
                remarks.push(format!("in {other_title} it is tried {}", quoted(moment)));
            }
            if theirs.consequence != rule.consequence {
                let consequence = theirs.consequence.name();
                remarks.push(format!("in {other_title} it is `then {consequence}`"));
            }
        }
    }
    report = remarks.iter().fold(report, |report, remark| report.and_help(remark));
    lines_of(lines).into_iter().fold(report, Diagnostic::note)
}

/// A side's rules and title, and a part of those rules.
type RuleLine<'a> = (&'a Rules, &'a str, Span);

/// Each side's line. One that reads the same on both is shown once, with what it rests on that differs.
fn lines_of(lines: Vec<RuleLine>) -> Vec<Note> {
    let site = |&(rules, _, span): &RuleLine| rules.set.sources.site(span);
    let [one, other] = match lines[..] {
        [one, other] if site(&one).text() == site(&other).text() => [one, other],
        _ => {
            let note = |line: &RuleLine| Note::place(format!("the rule in {}", line.1), site(line));
            return lines.iter().map(note).collect();
        }
    };
    let [ours, theirs] = [one, other].map(|(rules, _, span)| rules.chain.grounds(span));
    let only = |own: &[Site], others: &[Site], title: &str| {
        let edited = own.iter().find(|site| others.iter().all(|other| other.text() != site.text()));
        edited.map(|site| Note::place(format!("which in {title} rests on"), site.clone()))
    };
    let edits = [only(&ours, &theirs, one.1), only(&theirs, &ours, other.1)];
    [Note::place("the rule in both", site(&one))]
        .into_iter()
        .chain(edits.into_iter().flatten())
        .collect()
}
