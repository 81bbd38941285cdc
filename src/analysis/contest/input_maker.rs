//! Random inputs for either table.

use super::promised_figures::{Pattern, PromisedFigures};
use super::promised_rounds::PromisedRounds;
use super::{Families, Input, Problem, Sketch};
use crate::diagnostic::{Code, Diagnostic};
use crate::host::Dice;
use crate::model::Table;
use crate::table::Figure;
use crate::wording::counted;

pub struct InputMaker<'a> {
    problem: &'a Problem,
    maker: Maker<'a>,
    /// The most rounds or figures that were asked for.
    asked: Option<usize>,
    /// The most that an input turned out to have.
    longest: usize,
}

enum Maker<'a> {
    Rounds(PromisedRounds<'a>),
    Figures(PromisedFigures<'a>),
}

impl<'a> InputMaker<'a> {
    /// With no `length`, it is the most that the promises allow.
    pub fn new(problem: &'a Problem, length: Option<usize>) -> Result<Self, Diagnostic> {
        let mut maker = match problem.rules.table() {
            Table::Tricks => Maker::Rounds(PromisedRounds::new(&problem.rules, &problem.start)?),
            Table::Well => Maker::Figures(PromisedFigures::new(&problem.rules, &problem.start)),
        };
        let longest = match (&mut maker, length) {
            (Maker::Rounds(rounds), _) => {
                rounds.longest(length.unwrap_or(PromisedRounds::USUAL_MOST))
            }
            (Maker::Figures(figures), Some(length)) => figures.longest(length),
            (Maker::Figures(figures), None) => figures.full_length(),
        };
        Ok(Self { problem, maker, asked: length, longest })
    }

    /// The most rounds or figures in an input.
    pub fn length(&self) -> usize {
        self.asked.unwrap_or(self.longest)
    }

    /// With `games` long inputs. The other families grow with them.
    pub fn families(&mut self, games: usize, dice: &mut Dice) -> Families {
        let Maker::Figures(figures) = &mut self.maker else {
            return Families::of_tricks(games, self.longest);
        };
        let mut short = figures.short();
        short.retain(|sequence| self.asked.is_none_or(|most| sequence.len() <= most));
        Families::of_a_well(&self.problem.rules, short, games, self.longest, dice)
    }

    /// An input like the sketch, if one turns up.
    pub fn make(&mut self, sketch: &Sketch, dice: &mut Dice) -> Option<Input> {
        match (&mut self.maker, sketch) {
            (Maker::Rounds(rounds), &Sketch::Game { length, most, slips }) => {
                rounds.about(length, most, slips, dice).map(Input::Rounds)
            }
            (Maker::Rounds(rounds), &Sketch::ExactGame { length, slips }) => {
                rounds.exactly(length, slips, dice).map(Input::Rounds)
            }
            (Maker::Rounds(rounds), &Sketch::ThriftyGame { length }) => {
                rounds.saving_cards(length, dice).map(Input::Rounds)
            }
            (Maker::Figures(_), Sketch::Listed(figures)) => Some(Input::Figures(figures.clone())),
            (Maker::Figures(figures), Sketch::Sequence { length, pattern }) => {
                figures.random(&[], *length, pattern, dice).map(Input::Figures)
            }
            _ => None,
        }
    }

    /// A sequence of `length` figures that begins with `start`, if one turns up.
    pub fn continuing(
        &mut self,
        start: &[Figure],
        length: usize,
        dice: &mut Dice,
    ) -> Option<Vec<Figure>> {
        let Maker::Figures(figures) = &mut self.maker else { return None };
        figures.exactly(start, length, &Pattern::Any, dice)
    }

    /// One of the length `most` if it is to be exact, and otherwise of any length up to that.
    pub fn any(
        &mut self,
        most: usize,
        is_exact: bool,
        slips: f64,
        dice: &mut Dice,
    ) -> Result<Input, Diagnostic> {
        let length = 1 + dice.below(most.max(1));
        let (input, objection) = match &mut self.maker {
            Maker::Rounds(rounds) => {
                let game = if is_exact {
                    rounds.exactly(most, slips, dice)
                } else {
                    rounds.about(length, most, slips, dice)
                };
                (game.map(Input::Rounds), rounds.objection)
            }
            Maker::Figures(figures) => {
                let pattern = if dice.chance(0.5) {
                    Pattern::Any
                } else {
                    Pattern::random(&self.problem.rules, dice)
                };
                let any = (!is_exact).then(|| {
                    [length, most]
                        .into_iter()
                        .find_map(|length| figures.random(&[], length, &pattern, dice))
                });
                let sequence = any.flatten().or_else(|| figures.exactly(&[], most, &pattern, dice));
                (sequence.map(Input::Figures), figures.objection)
            }
        };
        input.ok_or_else(|| self.none_turned_up(is_exact, objection))
    }

    fn none_turned_up(&self, is_exact: bool, objection: Option<usize>) -> Diagnostic {
        let rules = &self.problem.rules;
        let unit = if rules.table() == Table::Tricks { "round" } else { "figure" };
        let size = match (self.length(), is_exact) {
            (0, _) => String::new(),
            (length, true) => format!(" of {}", counted(length, unit)),
            (length, false) => format!(" of up to {}", counted(length, unit)),
        };
        let message = format!("no input{size} that keeps every promise turned up in many tries");
        let mistake = Diagnostic::new(Code::Unsearchable, message)
            .with_help("try another `--length`, or loosen the promises");
        match objection.map(|rule| rules.sources.site(rules.rules[rule].condition_span)) {
            Some(site) => mistake.label(site, "this promise turned the last one down"),
            None => mistake,
        }
    }
}
