//! Tries a program that plays a well, and finds a short way to beat it.

mod inputs;

use super::random::Dice;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Machine, Seat};
use crate::log::contest;
use crate::model::{Rule, RuleSet};
use crate::source::Source;
use crate::table::{Figure, Move, Observer, State};
use crate::wording::counted;
use inputs::Inputs;

/// The runs that may be spent on shrinking a loss.
const SHRINKING_RUNS: usize = 400;

#[derive(Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    /// How many long sequences to try, and how many figures each has.
    pub games: usize,
    pub length: usize,
}

/// What a program that passed was tried on.
#[derive(Default)]
pub struct Tried {
    /// How many short sequences there were, and the longest of them.
    pub short: usize,
    pub short_length: usize,
    /// The figures in each long sequence.
    pub long: Vec<usize>,
    /// Whether nothing but the empty input was found to keep the promises.
    pub only_empty: bool,
}

pub enum Finding {
    /// The program's moves up to the losing one, and the whole input that it was given.
    Loss { moves: Vec<Move>, input: Vec<Figure> },
    /// The program crashed, hung, looked ahead or gave no proper answers.
    Misconduct(Diagnostic),
}

/// Runs the program on an input, and gives its output.
pub type Program<'a> = &'a mut dyn FnMut(&str) -> Result<Source, Diagnostic>;

pub struct Grader<'a> {
    rules: &'a RuleSet,
    start: State,
    inputs: Inputs<'a>,
    program: Program<'a>,
    /// The last sequence tried, and the answers to it.
    previous: (Vec<Figure>, Vec<Move>),
}

impl<'a> Grader<'a> {
    pub fn new(rules: &'a RuleSet, program: Program<'a>) -> Result<Self, Diagnostic> {
        let start = State::empty_well(rules)?;
        let inputs = Inputs::new(rules, start.clone())?;
        Ok(Self { rules, start, inputs, program, previous: Default::default() })
    }

    /// Sequences that start alike follow one another, which is how a look ahead shows.
    pub fn grade(&mut self, plan: Plan) -> Result<Tried, Finding> {
        let mut tried = Tried::default();
        for figures in self.inputs.short() {
            (tried.short, tried.short_length) = (tried.short + 1, figures.len());
            self.try_sequence(figures)?;
        }
        let mut dice = Dice::new(plan.seed, 0);
        for game in 0..plan.games {
            let earlier = &self.previous.0;
            let shared =
                if game % 2 == 1 && !tried.long.is_empty() { dice.below(earlier.len()) } else { 0 };
            if let Some(figures) = self.inputs.random(&earlier[..shared], plan.length, &mut dice) {
                tried.long.push(figures.len());
                self.try_sequence(figures)?;
            }
        }
        if tried.short == 0 && tried.long.is_empty() && self.inputs.keeps_promises(&[]) {
            tried.only_empty = true;
            self.try_sequence(Vec::new())?;
        }
        Ok(tried)
    }

    fn try_sequence(&mut self, figures: Vec<Figure>) -> Result<(), Finding> {
        let moves = self.answers(&figures).map_err(Finding::Misconduct)?;
        if let Some(length) = self.loss(&moves) {
            return Err(self.shrink(figures, moves[..length].to_vec()));
        }
        let (earlier, earlier_moves) =
            std::mem::replace(&mut self.previous, (figures.clone(), moves.clone()));
        let shared = earlier.iter().zip(&figures).take_while(|(a, b)| a == b).count();
        match (0..shared)
            .find(|&index| earlier.len() == figures.len() && earlier_moves[index] != moves[index])
        {
            Some(index) => Err(Finding::Misconduct(self.looked_ahead(
                [(earlier, earlier_moves), (figures, moves)],
                shared,
                index,
            ))),
            None => Ok(()),
        }
    }

    fn answers(&mut self, figures: &[Figure]) -> Result<Vec<Move>, Diagnostic> {
        let input = contest::write_figures(figures, &self.rules.vocabulary);
        let answers =
            (self.program)(&input).and_then(|output| contest::read_answers(&output, figures));
        answers.map_err(|mistake| {
            let count = counted(figures.len(), "figure");
            mistake.and_help(&format!("it was given {count}: {}", self.shown(figures)))
        })
    }

    fn shown(&self, figures: &[Figure]) -> String {
        const SHOWN: usize = 30;
        let input =
            contest::write_figures(&figures[..figures.len().min(SHOWN)], &self.rules.vocabulary);
        format!(
            "{}{}",
            input.lines().nth(1).unwrap_or_default(),
            if figures.len() > SHOWN { " …" } else { "" }
        )
    }

    /// How many moves it takes to break a rule, if these break one.
    fn loss(&self, moves: &[Move]) -> Option<usize> {
        let (mut state, mut judge) = (self.start.clone(), Judge::default());
        for &next in moves {
            // The rules may end a game before its input does.
            if !state.is_over() && (state.step(self.rules, next, &mut judge).is_err() || judge.lost)
            {
                return Some(state.moves());
            }
        }
        (state.finish(self.rules, &mut judge).is_err() || judge.lost).then_some(state.moves())
    }

    /// Cuts ever smaller stretches out of the input, for as long as the program still loses.
    fn shrink(&mut self, mut input: Vec<Figure>, mut moves: Vec<Move>) -> Finding {
        let mut runs = 0..SHRINKING_RUNS;
        let mut stretch = input.len();
        while stretch > 0 {
            let after_loss = (moves.len() < input.len()).then_some(moves.len()..input.len());
            let starts = (0..input.len()).step_by(if stretch <= 4 { 1 } else { stretch });
            let cuts = after_loss
                .into_iter()
                .chain(starts.map(|start| start..input.len().min(start + stretch)));
            let shorter = cuts.filter(|cut| cut.len() < input.len()).zip(runs.by_ref()).find_map(
                |(cut, _)| {
                    let figures = [&input[..cut.start], &input[cut.end..]].concat();
                    self.inputs.keeps_promises(&figures).then_some(())?;
                    let mut answers = self.answers(&figures).ok()?;
                    answers.truncate(self.loss(&answers)?);
                    Some((figures, answers))
                },
            );
            match shorter {
                Some(found) => (input, moves) = found,
                None if stretch <= 4 => stretch -= 1,
                None => stretch = stretch.min(input.len()).div_ceil(2),
            }
        }
        Finding::Loss { moves, input }
    }

    fn looked_ahead(
        &mut self,
        runs: [(Vec<Figure>, Vec<Move>); 2],
        shared: usize,
        index: usize,
    ) -> Diagnostic {
        let repeats = runs
            .iter()
            .all(|(figures, moves)| self.answers(figures).is_ok_and(|again| again == *moves));
        let message = if repeats {
            format!(
                "the program looked ahead: two inputs share their first {}, but answer {} differs",
                counted(shared, "figure"),
                index + 1
            )
        } else {
            "the program answers one input in two ways, so it may have looked ahead; seed its random numbers".to_owned()
        };
        let lines = runs.iter().filter_map(|(figures, moves)| match moves[index] {
            Move::Drop { position, rotation, .. } => {
                Some(format!("for {} it is `{position} {rotation}`", self.shown(figures)))
            }
            _ => None,
        });
        let advice = "choose each move from the figures so far".to_owned();
        Diagnostic::new(Code::Program, message)
            .with_help([advice].into_iter().chain(lines).collect::<Vec<_>>().join("\n"))
    }
}

#[derive(Default)]
struct Judge {
    lost: bool,
}

impl Observer for Judge {
    /// A promise is the grader's to keep, not the program's.
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, _: &mut Machine) {
        self.lost |= !rule.promise;
    }
}
