//! What `compare` or `find` has found, or proved.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;

use super::Styling;
use super::json::write_line;
use crate::Rules;
use crate::analysis::diff::{Difference, Side};
use crate::analysis::search::{Answer, Goal, Judge, Question};
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::log::Place;
use crate::model::RuleSet;
use crate::replay::{Listing, Verdict, Violation};
use crate::source::{Site, Span};
use crate::table::{Lookahead, Occasion};
use crate::wording::{counted, listed, printable, quoted};

/// The violations that are shown for one side.
const SHOWN: usize = 10;

pub struct Account<'a> {
    pub question: &'a Question,
    pub sides: &'a [Rules],
    /// What each side is called.
    pub titles: &'a [String],
    pub answer: &'a Answer,
    /// Whether the clock, and not the memory or the method, has left it undecided.
    pub is_late: bool,
}

#[derive(Serialize)]
struct Object {
    result: &'static str,
    moves: Option<usize>,
    shortest: Option<bool>,
    ruled_out: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<String>,
}

impl Account<'_> {
    fn length(&self) -> Option<usize> {
        self.answer.witness.as_ref().map(|witness| witness.game.length())
    }

    pub fn write_json(&self, example: Option<String>, out: &mut dyn Write) -> io::Result<()> {
        let (Answer { cleared, is_none, is_proved, .. }, moves) = (self.answer, self.length());
        let object = Object {
            result: if moves.is_some() {
                "found"
            } else if *is_none {
                "none"
            } else {
                "undecided"
            },
            moves,
            shortest: moves.map(|moves| moves == *cleared),
            ruled_out: (!is_proved).then_some(*cleared as i64 - 1),
            example,
        };
        write_line(out, &object)
    }

    /// What a game does that meets the goal.
    pub fn deed(&self) -> String {
        match self.question.goal {
            Goal::Differ(_) => format!("tells {} from {}", self.titles[0], self.titles[1]),
            Goal::Breaks(rule) => format!("breaks {}", self.question.sides[0].rules[rule].name),
            Goal::Stuck => "gets stuck".to_owned(),
            Goal::Fails => "makes an expression fail".to_owned(),
        }
    }

    /// The result, and just what it covers.
    pub fn verdict(&self, styling: Styling) -> String {
        let (answer, deed) = (self.answer, self.deed());
        let game = match (self.question.goal, self.question.legal) {
            (Goal::Differ(_), false) => "game".to_owned(),
            (Goal::Differ(_), true) => "legal game".to_owned(),
            (_, legal) => {
                format!("{}game of {}", if legal { "legal " } else { "" }, self.titles[0])
            }
        };
        let known = answer.cleared.checked_sub(1).map(|moves| counted(moves, "move"));
        let (style, word, words) = match (self.length(), known) {
            (Some(moves), known) => {
                let rest = match known {
                    _ if moves == answer.cleared => "No shorter one does.".to_owned(),
                    Some(known) => format!("A shorter one may, though none of up to {known}."),
                    None => "A shorter one may too.".to_owned(),
                };
                (
                    Styling::BAD,
                    "found",
                    format!("this {game} {deed} in {}. {rest}", counted(moves, "move")),
                )
            }
            _ if answer.is_proved => (
                Styling::GOOD,
                "none",
                format!("no {game} {deed}, whatever its length. That is proved."),
            ),
            (_, Some(known)) if answer.is_none => (
                Styling::GOOD,
                "none",
                format!(
                    "no {game} {deed} in up to {known}. That is proved, and `--moves` goes further."
                ),
            ),
            (_, known) => {
                let known = known.map_or("Nothing is ruled out.".to_owned(), |known| {
                    format!("No {game} {deed} in up to {known}.")
                });
                let reason = if self.is_late {
                    "time ran out; `--timeout` gives more"
                } else {
                    "there are more games than the search can hold or list"
                };
                (Styling::DOUBTFUL, "undecided", format!("{reason}. {known}"))
            }
        };
        let words = [words].into_iter().chain(self.provisos()).collect::<Vec<_>>().join(" ");
        format!(
            "{}{}",
            styling.paint(style, word),
            &styling.wrap(&format!("{word}: {}", printable(&words)), 0).join("\n")[word.len()..]
        )
    }

    fn provisos(&self) -> impl Iterator<Item = String> {
        let unshared = Some(self.question.unshared_givens()).filter(|givens| !givens.is_empty());
        let unshared = unshared.map(|givens| {
            format!(
                "Only one side has {}; `--set` chooses a value for it.",
                listed(givens.iter().map(quoted), "or")
            )
        });
        let may_draw = self
            .question
            .sides
            .iter()
            .any(|rules| rules.well().is_some_and(|well| well.stack_optional));
        unshared.into_iter().chain(may_draw.then(|| {
            "Games start from the rule file's stack, and not from one that a log draws.".to_owned()
        }))
    }

    /// Why the game meets the goal, from each side's replay of it.
    pub fn reasons(&self, replays: &[Result<Verdict, Error>]) -> Vec<Diagnostic> {
        match (self.question.goal, replays) {
            (Goal::Differ(aspects), [Ok(before), Ok(after)]) => {
                Difference::between(before, after, aspects)
                    .map(|difference| self.differences(&difference))
                    .unwrap_or_default()
            }
            (Goal::Differ(_), _) => {
                let errors = replays
                    .iter()
                    .zip(self.titles)
                    .filter_map(|(replay, title)| Some((replay.as_ref().err()?, title)));
                errors
                    .map(|(error, title)| {
                        error
                            .first()
                            .clone()
                            .and_help(&format!("only {title} cannot judge this game"))
                    })
                    .collect()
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
        let (rules, state) = (verdict.rules(), verdict.replay.state().ok()?);
        let mut lookahead = Lookahead::default();
        let (message, moves): (_, Vec<_>) = match Judge::new(self.question).stuck_figure(&state) {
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
            .label(verdict.replay.record.site(Place::ListEnd), "the game is stuck here");
        Some(objections.into_iter().take(SHOWN).map(place).fold(stuck, Diagnostic::note))
    }

    fn side(&self, side: Side) -> (&Rules, &str) {
        (&self.sides[side as usize], &self.titles[side as usize])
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
        let first = unshared.iter().map(|(violation, _)| violation.scene.occasion).min();
        unshared.retain(|(violation, _)| {
            violation.scene.occasion != Occasion::End || first == Some(Occasion::End)
        });
        let mut found: Vec<_> =
            unshared.iter().map(|(violation, sides)| one_sided(violation, *sides)).collect();
        let before = difference.verdict(Side::Before);
        let sites = |span: fn(&RuleSet) -> Option<Span>| {
            let own = |side: Side| {
                let (rules, title) = self.side(side);
                Some((rules, title, span(&rules.set)?))
            };
            lines_of([Side::Before, Side::After].into_iter().filter_map(own).collect())
        };
        let mut changes = super::diff::outcome_changes(difference).into_iter().peekable();
        while let Some(change) = changes.next() {
            let [old, new] = &change.values;
            let message = format!(
                "{}: {old} in {}, and {new} in {}",
                change.what, self.titles[0], self.titles[1]
            );
            let site = before.replay.site(before.tally.last_move);
            let is_score = |change: &super::diff::Change| change.what.starts_with("score");
            let notes = match change.what.as_str() {
                _ if is_score(&change) && changes.peek().is_some_and(is_score) => {
                    found.push(Diagnostic::new(Code::UnmetExpectation, message));
                    continue;
                }
                _ if is_score(&change) => {
                    sites(|rules| rules.score.as_ref().map(|score| score.span))
                }
                what if what.starts_with("winner") => {
                    sites(|rules| rules.tricks().map(|tricks| tricks.winner_span))
                }
                _ => Vec::new(),
            };
            let change =
                Diagnostic::new(Code::UnmetExpectation, message).label(site, "the game ends here");
            found.push(notes.into_iter().fold(change, Diagnostic::note));
        }
        found
    }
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
    let help = match theirs {
        None => Some(format!("{other_title} has no such rule")),
        Some(theirs) if theirs.consequence != rule.consequence => {
            Some(format!("in {other_title} it is `then {}`", theirs.consequence.name()))
        }
        Some(_) => None,
    };
    report = help.iter().fold(report, |report, help| report.and_help(help));
    lines_of(lines).into_iter().fold(report, Diagnostic::note)
}

/// A side's rules and title, and a part of those rules.
type Line<'a> = (&'a Rules, &'a str, Span);

/// Each side's line. One that they share is shown once, with what it rests on that differs.
fn lines_of(lines: Vec<Line>) -> Vec<Note> {
    let site = |&(rules, _, span): &Line| rules.set.sources.site(span);
    let [one, other] = match lines[..] {
        [one, other] if site(&one).location() == site(&other).location() => [one, other],
        _ => {
            let note = |line: &Line| Note::place(format!("the rule in {}", line.1), site(line));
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
