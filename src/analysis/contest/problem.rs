//! Reads inputs, and assesses outputs.

use std::sync::Arc;

use super::{Drops, Flaw, Input, Listed, exact, listing};
use crate::analysis::solve::fits_a_contest;
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::log::contest;
use crate::model::{Consequence, Moment, Rule, RuleSet, Table};
use crate::replay::{Listing, Verdict, Violation};
use crate::source::{Site, Source};
use crate::table::{FirstBreach, Move, Opening, PromiseBasis, Promises, State, WordedBreach};
use crate::wording::quoted;

pub struct Problem {
    pub rules: Arc<RuleSet>,
    /// The game before its first move.
    pub start: State,
}

/// An input that keeps every promise.
#[derive(Clone)]
pub struct Test {
    pub input: Input,
    /// The violations in a game of tricks.
    pub listed: Vec<Listed>,
}

/// Why a text is no input.
pub enum Invalid {
    Mistake(Error),
    Promise(Box<Violation>),
}

impl<E: Into<Error>> From<E> for Invalid {
    fn from(error: E) -> Self {
        Self::Mistake(error.into())
    }
}

impl Problem {
    pub fn new(rules: &Arc<RuleSet>) -> Result<Self, Diagnostic> {
        if rules.has_calls_during_play() || rules.as_match().is_some() {
            let lacking = if rules.has_calls_during_play() { "calls" } else { "a match" };
            let message = format!(
                "a contest's input has no place for {lacking}, which {} has",
                quoted(rules.name())
            );
            return Err(Diagnostic::usage(
                message,
                "choose rules in which only cards are played, in one deal",
            ));
        }
        if rules.table() == Table::Tricks {
            let start = State::start(rules, &Opening::plain(rules)?, &mut FirstBreach::default());
            let start = start.map_err(|fault| rules.explain_fault(fault, None))?;
            return Ok(Self { rules: with_promises_on_every_card(rules).into(), start });
        }
        fits_a_contest(rules)?;
        let start = State::empty_well(rules)?;
        let promises = Promises::of(rules);
        if let Some((promise, _)) = promises.iter().find(|&(_, basis)| basis >= PromiseBasis::Well)
        {
            let message = format!(
                "no input can be sure to keep the promise {}: it depends on the player's moves",
                quoted(&promise.name)
            );
            return Err(Diagnostic::new(Code::Unsearchable, message)
                .at(rules.sources.site(promise.condition_span))
                .with_help("let it read only the figures, or make it an ordinary rule"));
        }
        Ok(Self { rules: rules.clone(), start })
    }

    /// Takes any spacing and letter case.
    pub fn read(&self, source: &Source) -> Result<Test, Invalid> {
        match self.rules.table() {
            Table::Tricks => self.read_rounds(source),
            Table::Well => self.read_figures(source),
        }
    }

    /// Takes only the bytes that [`Input::text`] gives.
    pub fn read_exactly(&self, name: &str, bytes: &[u8]) -> Result<Test, Invalid> {
        let source = Source::decode(name.to_owned(), None, bytes.to_vec());
        let test = self.read(&source)?;
        exact::compare(&source, bytes, &test.input.text(&self.rules.vocabulary))?;
        Ok(test)
    }

    pub fn test(&self, input: &Input) -> Result<Test, Invalid> {
        self.read(&Source::new("<input>", input.text(&self.rules.vocabulary)))
    }

    /// The input with no round or figure in it, if the promises allow that.
    pub fn empty_test(&self) -> Option<Test> {
        let input = match self.rules.table() {
            Table::Tricks => Input::Rounds(Vec::new()),
            Table::Well => Input::Figures(Vec::new()),
        };
        self.test(&input).ok()
    }

    /// A well before the player's first move.
    pub fn drops(&self) -> Drops<'_> {
        Drops::new(self.start.clone(), &self.rules)
    }

    /// What is wrong with an output, if anything. An error is the jury's: its rules have failed.
    pub fn assess(&self, test: &Test, output: &Source) -> Result<Option<Flaw>, Diagnostic> {
        Self::assess_rest(&mut self.drops(), test, output)
    }

    /// The same for an output whose first moves have been judged as they came.
    pub fn assess_rest(
        drops: &mut Drops,
        test: &Test,
        output: &Source,
    ) -> Result<Option<Flaw>, Diagnostic> {
        let Input::Figures(figures) = &test.input else {
            return Ok(listing::compare(&test.listed, output).err());
        };
        let judged = drops.moves.len();
        let words = output.text().split_whitespace().skip(2 * judged);
        let mut numbers = words.map_while(|word| word.parse().ok());
        for &figure in &figures[judged..] {
            let Some((position, rotation)) = numbers.next().zip(numbers.next()) else { break };
            drops.make(figure, position, rotation);
        }
        // An illegal move says more than whatever follows it.
        if !drops.has_failed()
            && let Err(mistake) = contest::read_answers(output, figures)
        {
            return Ok(Some(Flaw::Unreadable(mistake)));
        }
        drops.finish();
        Ok(drops.loss()?.map(Flaw::Loss))
    }

    fn read_rounds(&self, source: &Source) -> Result<Test, Invalid> {
        let record = contest::read_rounds(source, &self.rules)?;
        let verdict = Verdict::ignoring_expect(&self.rules, &record.into())?;
        let hits = &verdict.only_deal().tally.hits;
        let broken = hits.iter().position(|hit| self.rules.rules[hit.rule as usize].promise);
        let mut violations = verdict.violations_at(broken.into_iter(), Listing::Never);
        if let Some(mut violation) = violations.next() {
            violation.message = breaks_a_promise(&violation.message);
            return Err(Invalid::Promise(Box::new(violation)));
        }
        let rounds = Vec::from_iter(verdict.only_deal().replay.game.rounds().map(<[Move]>::to_vec));
        // A game that is stopped meets no rule `at end`, but its input is no shorter for that.
        let too_long = Promises::of(&self.rules).against_length(&self.start, &self.rules, &rounds);
        if let Some(breach) = too_long {
            return Err(self.broken_promise(breach, contest::word_site(source, 0)).into());
        }
        let listed = hits.iter().map(|&hit| Listed::new(hit, &self.rules)).collect();
        Ok(Test { input: Input::Rounds(rounds), listed })
    }

    fn read_figures(&self, source: &Source) -> Result<Test, Invalid> {
        let figures = contest::read_figures(source, &self.rules.vocabulary)?;
        let broken = Promises::of(&self.rules).against_input(&self.start, &self.rules, &figures);
        match broken.map_err(|fault| self.rules.explain_fault(fault, None))? {
            None => Ok(Test { input: Input::Figures(figures), listed: Vec::new() }),
            Some((breach, figure)) => {
                let site = contest::word_site(source, figure.map_or(0, |index| index + 1));
                Err(self.broken_promise(breach, site).into())
            }
        }
    }

    fn broken_promise(&self, breach: WordedBreach, site: Site) -> Diagnostic {
        let promise = &self.rules.rules[breach.rule];
        let message = breaks_a_promise(&breach.message);
        let mistake = Diagnostic::new(Code::Rule(promise.name.clone()), message)
            .at(site)
            .note(Note::place("the rule", self.rules.sources.site(promise.condition_span)));
        promise.doc.iter().fold(mistake, |mistake, line| mistake.and_help(line))
    }
}

/// A variant's new promise comes after its parent's rules, which would keep it from the cards that
/// they ignore or stop at. An input must keep it with those cards too, so here it is tried first.
/// One that was an ordinary rule in the parent has its place on purpose.
fn with_promises_on_every_card(rules: &RuleSet) -> RuleSet {
    let file_of = |rule: &Rule| rules.sources.text_of(rule.condition_span);
    let hides_cards = |rule: &Arc<Rule>| !rule.promise && rule.consequence != Consequence::Allow;
    let mut reordered = rules.clone();
    for stage in reordered.stages.of(Moment::BeforeMove) {
        let Some(first) = stage.rules.iter().position(hides_cards) else { continue };
        let parent = file_of(&stage.rules[first]);
        stage.rules[first..].sort_by_key(|rule| !(rule.promise && file_of(rule) < parent));
    }
    reordered
}

fn breaks_a_promise(message: &str) -> String {
    format!("the input breaks a promise: {message}")
}

impl Test {
    /// The output for a game of tricks.
    pub fn answer(&self) -> String {
        listing::text(&self.listed)
    }

    /// Why no right output starts as this unfinished one does. A well's moves are judged apart.
    pub fn wrong_start(&self, output: &str) -> Option<String> {
        let Input::Figures(figures) = &self.input else {
            return listing::wrong_start(&self.listed, output);
        };
        if output.split_whitespace().count() <= 2 * figures.len() {
            return None;
        }
        Some(format!("too many answers for {}", self.input.size()))
    }
}
