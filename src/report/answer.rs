//! What `compare` or `find` has found, or proved.

use std::io::{self, Write};

use serde::Serialize;

use super::json::write_line;
use super::titles::titles;
use super::{Styling, example};
use crate::analysis::proofs::{
    Answer, Conclusion, Goal, Question, Shortfall, Witness, could_be_dealt, other_counts,
};
use crate::compile::Rules;
use crate::diagnostic::Error;
use crate::model::Moment;
use crate::replay::Verdict;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<usize>,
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
        let record = witness.record(&self.sides[witness.writer].set);
        Verdict::ignoring_expect(&self.question.readers[side], &record)
    }

    /// Whether the game that was found has hands that `generate` would not deal.
    fn has_odd_deal(&self) -> bool {
        let Some(witness) = self.answer.witness() else { return false };
        if self.question.dealt.is_some()
            || self.shows_a_match()
            || !witness.game.opening.has_hands()
        {
            return false;
        }
        let verdicts = (0..self.sides.len()).filter_map(|side| self.replay(witness, side).ok());
        let verdicts: Vec<_> = verdicts.collect();
        let is_dealt = |verdict: &Verdict| {
            could_be_dealt(&verdict.only_deal().replay.game.opening, verdict.rules())
        };
        !verdicts.is_empty() && !verdicts.iter().any(is_dealt)
    }

    /// The last side, unless the first extends it.
    fn variant(&self) -> usize {
        let last = self.sides.len() - 1;
        let mut parents = self.sides[0].chain.layers[1..].iter();
        if parents.any(|parent| parent.source.name() == self.sides[last].source().name()) {
            0
        } else {
            last
        }
    }

    /// The game as an `example` for the variant's rule file, and a remark if it must fail there, or if
    /// no example can state it.
    pub fn example(&self, witness: &Witness) -> (Option<String>, Option<String>) {
        let side = self.variant();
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
                example::lines(&title, witness, &self.sides[*side], Some(verdict), tells_outcome)
            }
            Err(_) => example::lines(&title, witness, &self.sides[witness.writer], None, false),
        };
        match lines {
            Some(lines) => (Some(lines.join("\n") + "\n"), remark),
            None => {
                let remark = "this game ends in an empty round, which no example can state; `--out` writes it as a log";
                (None, Some(remark.to_owned()))
            }
        }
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
        let moves = self.answer.witness().map(Witness::length);
        let ruled_out_below = self.answer.ruled_out_below();
        let object = AnswerJson {
            result: self.result(),
            moves,
            shortest: moves.map(|moves| Some(moves) == ruled_out_below),
            ruled_out: ruled_out_below.map(|below| below as i64 - 1),
            reason: match &self.answer.conclusion {
                Conclusion::Undecided { shortfall, .. } => Some(self.reason(shortfall)),
                _ => None,
            },
            players: self.only_count(),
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
        if self.question.legal {
            words.push("legal");
        }
        words.push(match self.answer.witness() {
            Some(_) if self.shows_a_match() => "match",
            Some(_) if self.question.is_of_a_match() => "single deal",
            _ => "game",
        });
        if let [title] = &self.titles[..] {
            words.extend(["of", title]);
        }
        if self.question.dealt.is_some() && self.question.has_hands() {
            words.push("with a proper deal");
        }
        if self.question.dealt.is_some() && self.question.takes_any_stack() {
            words.push("from the rule file's stack");
        }
        words.join(" ")
    }

    fn shows_a_match(&self) -> bool {
        self.answer.witness().is_some_and(|witness| witness.earlier_deals.is_some())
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
                let moves = witness.length();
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
            Conclusion::Undecided { shortfall, ruled_out_below } => {
                let reason = self.reason(shortfall);
                match up_to(*ruled_out_below) {
                    Some(known) => format!("{reason}. No {game} {deed} in up to {known}."),
                    None => format!("{reason}. No length is ruled out."),
                }
            }
        }
    }

    /// Why it is undecided, and what may help.
    fn reason(&self, shortfall: &Shortfall) -> String {
        let (reason, advice) = match shortfall {
            Shortfall::Effort if self.is_late => (
                "time ran out".to_owned(),
                Some("`--timeout` gives more, and `--moves` asks only about shorter games"),
            ),
            Shortfall::Effort => (
                "there are more games than the search can hold or list".to_owned(),
                Some("`--moves` asks only about shorter ones"),
            ),
            Shortfall::DrawnStacks => (
                "a log may draw any stack, and only some were tried".to_owned(),
                Some("`--dealt` keeps to that of the rule file"),
            ),
            Shortfall::WholeMatches => {
                let doubt = match self.question.goal {
                    Goal::Differ(_) => "it is not proved that the matches go on and end alike",
                    _ => "a whole match may",
                };
                (format!("no single deal was found that {}, but {doubt}", self.deed()), None)
            }
            Shortfall::OppositeAims => (
                "the two sides decide in different ways who wins, and no game was found that shows it".to_owned(),
                Some("`--only violations,scores` compares the rest"),
            ),
            Shortfall::OtherPlayers(count) => (
                format!("the two cannot be compared with {}", counted(*count, "player")),
                Some("`--set players=N` asks about one number"),
            ),
            Shortfall::Reading(refusal) => (refusal.message().to_owned(), refusal.help()),
        };
        match advice.filter(|_| self.names_options) {
            Some(advice) => format!("{reason}; {advice}"),
            None => reason,
        }
    }

    /// The givens that the game states, and that the first side lacks.
    fn new_givens_stated(&self) -> Vec<String> {
        let Some(witness) = self.answer.witness() else { return Vec::new() };
        let record = witness.record(&self.sides[witness.writer].set);
        let is_stated = |name: &&str| {
            record.with_its_deals().flat_map(|own| &own.content.given).any(|(own, _)| own == name)
        };
        self.question.new_givens().into_iter().filter(is_stated).map(quoted).collect()
    }

    /// The one number of players that the answer is about, where the rules allow others.
    fn only_count(&self) -> Option<usize> {
        let has_a_range = self.sides.iter().any(|rules| rules.set.player_counts.is_some());
        let covers_all = self.result() == "none" && !other_counts(self.sides).is_empty();
        (has_a_range && !covers_all).then(|| self.sides[0].set.seat_count())
    }

    fn note_on_players(&self) -> Option<String> {
        let counts = self.sides.iter().find_map(|rules| rules.set.player_counts.as_ref())?;
        match (&self.answer.conclusion, self.only_count()) {
            (Conclusion::Undecided { shortfall: Shortfall::OtherPlayers(_), .. }, _) => None,
            (_, Some(count)) => Some(format!("That is with {}.", counted(count, "player"))),
            (_, None) => {
                Some(format!("It holds for {} to {} players.", counts.start(), counts.end()))
            }
        }
    }

    fn provisos(&self) -> Vec<String> {
        let (question, mut provisos) = (self.question, Vec::new());
        provisos.extend(self.note_on_players());
        let new_givens = self.new_givens_stated();
        if !new_givens.is_empty() {
            let names = listed(new_givens, "and");
            provisos.push(format!("It gives {names}, which only {} has.", self.titles[1]));
        }
        if self.answer.witness().is_some_and(Witness::ends_in_an_empty_round) {
            provisos.push("Its empty last round counts as a move.".to_owned());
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
        provisos
    }
}
