//! What `compare` or `find` has found, or proved.

use std::io::{self, Write};

use serde::Serialize;

use super::json::write_line;
use super::titles::titles;
use super::{Styling, example};
use crate::analysis::proofs::{Answer, Conclusion, Goal, Question, Witness, could_be_dealt};
use crate::compile::Rules;
use crate::diagnostic::Error;
use crate::model::Moment;
use crate::replay::{Replay, Verdict};
use crate::wording::{counted, listed, printable, quoted};

pub struct Account<'a> {
    pub question: &'a Question,
    pub sides: &'a [Rules],
    /// What each side is called.
    pub titles: Vec<String>,
    pub answer: &'a Answer,
    /// Whether the clock, and not the memory or the method, has left it undecided.
    pub is_late: bool,
    /// Whether its reader has a command line, so that it may name options.
    pub names_options: bool,
}

#[derive(Serialize)]
struct AnswerJson {
    result: &'static str,
    moves: Option<usize>,
    shortest: Option<bool>,
    ruled_out: Option<i64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    holders_can_move: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<String>,
}

impl<'a> Account<'a> {
    pub fn new(
        question: &'a Question,
        sides: &'a [Rules],
        answer: &'a Answer,
        is_late: bool,
    ) -> Self {
        Self { question, sides, titles: titles(sides), answer, is_late, names_options: true }
    }

    /// The game as one side reads and judges it.
    fn replay(&self, witness: &Witness, side: usize) -> Result<Verdict, Error> {
        let writer = &self.sides[witness.writer].set;
        Verdict::plain(Replay::of(&self.sides[side].set, &witness.game, writer)?)
    }

    /// Whether the game that was found has hands that `generate` would not deal.
    fn has_odd_deal(&self) -> bool {
        let Some(witness) = self.answer.witness() else { return false };
        if self.question.dealt.is_some() || !witness.game.opening.has_hands() {
            return false;
        }
        let verdicts = (0..self.sides.len()).filter_map(|side| self.replay(witness, side).ok());
        let verdicts: Vec<_> = verdicts.collect();
        let is_dealt = |verdict: &Verdict| {
            could_be_dealt(&verdict.only_deal().replay.game.opening, verdict.rules())
        };
        !verdicts.is_empty() && !verdicts.iter().any(is_dealt)
    }

    /// The game as an `example` for one side's rule file, and a remark if it must fail there.
    pub fn example(&self, witness: &Witness, side: usize) -> (String, Option<String>) {
        let mut remark = None;
        let mut verdict = self.replay(witness, side).map(|verdict| (side, verdict));
        if verdict.is_err() {
            let title = &self.titles[side];
            remark = Some(format!(
                "{title} cannot judge this game, so the example fails there as it is"
            ));
            verdict = self.replay(witness, witness.writer).map(|own| (witness.writer, own));
        }
        let title = format!("a game that {}", self.deed());
        let tells_outcome = matches!(self.question.goal, Goal::Differ(_));
        let lines = match &verdict {
            Ok((side, verdict)) => {
                let rules = &self.sides[*side];
                example::lines(
                    &title,
                    &verdict.only_deal().replay.game,
                    rules,
                    Some(verdict),
                    tells_outcome,
                )
            }
            Err(_) => {
                example::lines(&title, &witness.game, &self.sides[witness.writer], None, false)
            }
        };
        (lines.join("\n") + "\n", remark)
    }

    pub fn result(&self) -> &'static str {
        match self.answer.conclusion {
            Conclusion::Found { .. } => "found",
            Conclusion::NoneAtAll | Conclusion::NoneSoShort { .. } => "none",
            Conclusion::Undecided { .. } => "undecided",
        }
    }

    /// That holders can move, unless a game or a whole proof says more.
    fn tells_that_holders_can_move(&self) -> bool {
        let is_open = matches!(
            self.answer.conclusion,
            Conclusion::NoneSoShort { .. } | Conclusion::Undecided { .. }
        );
        is_open && self.answer.holders_can_move
    }

    pub fn write_json(&self, example: Option<String>, out: &mut dyn Write) -> io::Result<()> {
        let moves = self.answer.witness().map(|witness| witness.game.length());
        let ruled_out_below = self.answer.ruled_out_below();
        let object = AnswerJson {
            result: self.result(),
            moves,
            shortest: moves.map(|moves| Some(moves) == ruled_out_below),
            ruled_out: ruled_out_below.map(|below| below as i64 - 1),
            holders_can_move: self.tells_that_holders_can_move(),
            example,
        };
        write_line(out, &object)
    }

    /// What a game does that meets the goal.
    pub fn deed(&self) -> String {
        match self.question.goal {
            Goal::Differ(_) => format!("tells {} from {}", self.titles[0], self.titles[1]),
            Goal::Breaks(rule) => format!("breaks {}", self.question.sides[0].rules[rule].name),
            Goal::Stuck | Goal::StuckWithCards | Goal::StuckInTheRounds => "gets stuck".to_owned(),
            Goal::Fails => "makes an expression fail".to_owned(),
        }
    }

    /// The games that were asked about, as "legal game of hearts".
    fn game(&self) -> String {
        let mut words = Vec::new();
        if self.question.legal && !self.is_stuck_after_a_violation() {
            words.push("legal");
        }
        words.push(if self.is_of_a_match() { "single deal" } else { "game" });
        if let [title] = &self.titles[..] {
            words.extend(["of", title]);
        }
        if self.question.dealt.is_some() && self.question.has_hands() {
            words.push("with a proper deal");
        }
        words.join(" ")
    }

    fn is_of_a_match(&self) -> bool {
        self.question.sides.iter().any(|rules| rules.as_match().is_some())
    }

    /// `--legal` leaves the last move free. For any other goal, that move is the point of the game.
    fn is_stuck_after_a_violation(&self) -> bool {
        let has_violation = self.answer.witness().is_some_and(|witness| witness.violations > 0);
        self.question.legal && self.question.goal == Goal::Stuck && has_violation
    }

    /// The result, and just what it covers.
    pub fn verdict(&self, styling: Styling) -> String {
        let style = match self.answer.conclusion {
            Conclusion::Found { .. } => Styling::BAD,
            Conclusion::NoneAtAll | Conclusion::NoneSoShort { .. } => Styling::GOOD,
            Conclusion::Undecided { .. } => Styling::DOUBTFUL,
        };
        let result = self.result();
        let sentences = [vec![self.conclusion()], self.provisos()].concat().join(" ");
        let lines = styling.wrap(&format!("{result}: {}", printable(&sentences)), 0).join("\n");
        format!("{}{}", styling.paint(style, result), &lines[result.len()..])
    }

    fn conclusion(&self) -> String {
        let (game, deed) = (self.game(), self.deed());
        let up_to = |below: usize| below.checked_sub(1).map(|moves| counted(moves, "move"));
        match &self.answer.conclusion {
            Conclusion::Found { witness, ruled_out_below } => {
                let moves = witness.game.length();
                let shorter = match up_to(*ruled_out_below) {
                    _ if moves == *ruled_out_below => "No shorter one does.".to_owned(),
                    Some(known) => {
                        format!("No game of up to {known} does, but a shorter one than this may.")
                    }
                    None => "There may be a shorter one.".to_owned(),
                };
                format!("this {game} {deed} in {}. {shorter}", counted(moves, "move"))
            }
            Conclusion::NoneAtAll => {
                format!("no {game} {deed}, whatever its length. That is proved.")
            }
            Conclusion::NoneSoShort { ruled_out_below } => {
                let moves = counted(ruled_out_below - 1, "move");
                let further = if self.names_options { ", and `--moves` goes further" } else { "" };
                format!("no {game} {deed} in up to {moves}. That is proved{further}.")
            }
            Conclusion::Undecided { ruled_out_below } => {
                let reason = if self.is_late {
                    "time ran out; `--timeout` gives more"
                } else {
                    "there are more games than the search can hold or list"
                };
                match up_to(*ruled_out_below) {
                    Some(known) => format!("{reason}. No {game} {deed} in up to {known}."),
                    None => format!("{reason}. No length is ruled out."),
                }
            }
        }
    }

    fn provisos(&self) -> Vec<String> {
        let (question, mut provisos) = (self.question, Vec::new());
        if self.is_of_a_match() {
            let mut proviso = "This is about one deal of the match, with any givens.".to_owned();
            if matches!(question.goal, Goal::Differ(_)) && self.answer.witness().is_none() {
                proviso += " Whole matches may still differ, in how one deal leads to the next or in when they end";
                proviso += if self.names_options {
                    ": `diff` and `simulate --against` show that."
                } else {
                    "."
                };
            }
            provisos.push(proviso);
        }
        if self.tells_that_holders_can_move() {
            provisos.push(
                "It is proved for every length that whoever holds a card has a legal move, so only a \
                 player with an empty hand could be stuck."
                    .to_owned(),
            );
        }
        let ends_when_stuck =
            question.sides[0].tricks().is_some_and(|tricks| tricks.ends_when_stuck.is_some());
        if question.goal == Goal::Stuck && ends_when_stuck {
            provisos.push(
                "`ends when stuck` ends these games as soon as whoever moves has no legal move, so none \
                 counts as stuck. Ask without that line to see where it does so."
                    .to_owned(),
            );
        }
        if self.is_stuck_after_a_violation() {
            provisos.push("Its last move breaks a rule, which `--legal` allows.".to_owned());
        }
        if self.has_odd_deal() {
            provisos.push(if self.names_options {
                "`generate` would not deal these hands; `--dealt` allows only those that it would."
                    .to_owned()
            } else {
                "These hands are no proper deal.".to_owned()
            });
        }
        let is_none = self.answer.witness().is_none();
        let is_of_the_start = |rule: usize| question.sides[0].rules[rule].moment == Moment::Start;
        if is_none
            && question.dealt.is_some()
            && matches!(question.goal, Goal::Breaks(rule) if is_of_the_start(rule))
        {
            provisos.push(
                "`generate` makes no deal that breaks a rule at the start, so `--dealt` leaves those out."
                    .to_owned(),
            );
        }
        let promises = question.unshared_promises();
        if is_none && !promises.is_empty() {
            let names = listed(promises.iter().map(quoted), "and");
            provisos.push(format!(
                "It is about games that keep {names}, which only one side promises."
            ));
        }
        let unshared = question.unshared_givens();
        if !unshared.is_empty() {
            let names = listed(unshared.iter().map(quoted), "or");
            provisos.push(format!("Only one side has {names}; `--set` chooses a value for it."));
        }
        if question.sides.iter().any(|rules| rules.well().is_some_and(|well| well.stack_optional)) {
            provisos.push(
                "Games start from the rule file's stack, and not from one that a log draws."
                    .to_owned(),
            );
        }
        provisos
    }
}
