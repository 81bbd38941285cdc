//! Which inputs a program is tried on.

use serde::Serialize;

use super::program::{FailureKind, Finding, Misconduct, Program, Reason};
use super::run::{GradingEnd, Runner};
use super::shrink::shrink;
use crate::analysis::contest::{Input, InputMaker, Invalid, Problem, Sketch, Test};
use crate::analysis::solve::Adversary;
use crate::diagnostic::{Code, Diagnostic};
use crate::host::Dice;
use crate::table::{Figure, Move, State};
use crate::wording::counted;

/// The share of patterned sequences that are followed by one that starts alike.
const SIBLINGS: f64 = 0.25;

pub struct GradingPlan {
    pub seed: u64,
    /// How many inputs of the full length to try.
    pub games: usize,
    pub length: Option<usize>,
    /// The setter's own inputs.
    pub tests: Vec<Test>,
    pub adversary: Option<Adversary>,
}

/// The inputs that a program was given, apart from those that shrink a failure.
#[derive(Default, Serialize)]
pub struct Tried {
    pub tests: usize,
    /// Every short sequence of figures, or the shorter games of tricks; and the longest of them.
    pub short: usize,
    pub short_length: usize,
    /// Runs, subsets, cycles and middle lengths; or the games of tricks that save their cards.
    pub patterned: usize,
    /// The length of each long input.
    pub long: Vec<usize>,
    /// Whether the input with no round or figure was among them.
    pub empty: bool,
}

impl Tried {
    /// Whether no other input was found to keep the promises.
    pub fn is_only_empty(&self) -> bool {
        self.empty && self.tests + self.short + self.patterned + self.long.len() == 0
    }
}

pub struct Grader<'a> {
    runner: Runner<'a>,
    pub tried: Tried,
    /// The last input tried, and the moves that were made for it.
    previous: Option<(Test, Vec<Move>)>,
}

impl<'a> Grader<'a> {
    pub fn new(problem: &'a Problem, program: &'a mut dyn Program, is_interactive: bool) -> Self {
        let runner = Runner { problem, program, is_interactive };
        Self { runner, tried: Tried::default(), previous: None }
    }

    pub fn grade(&mut self, plan: GradingPlan) -> Result<Option<Finding>, Invalid> {
        match self.try_all(plan) {
            Ok(()) => Ok(None),
            Err(GradingEnd::Found(finding)) => Ok(Some(shrink(&mut self.runner, *finding))),
            Err(GradingEnd::Error(mistake)) => Err(mistake),
        }
    }

    /// Sequences that start alike follow one another, which is how a look ahead shows.
    fn try_all(&mut self, mut plan: GradingPlan) -> Result<(), GradingEnd> {
        let order = |test: &Test| {
            (
                test.input.length(),
                Vec::from_iter(test.input.figures().iter().map(|figure| figure.0)),
            )
        };
        plan.tests.sort_by_cached_key(order);
        for test in std::mem::take(&mut plan.tests) {
            self.tried.tests += 1;
            self.try_test(test)?;
        }
        self.try_families(plan)
    }

    fn try_families(&mut self, mut plan: GradingPlan) -> Result<(), GradingEnd> {
        let problem = self.runner.problem;
        let mut input_maker = InputMaker::new(problem, plan.length)?;
        let mut dice = Dice::new(plan.seed, 0);
        let families = input_maker.families(plan.games, &mut dice);

        for sketch in &families.short {
            let Some(input) = input_maker.make(sketch, &mut dice) else { continue };
            self.tried.short += 1;
            self.tried.short_length = self.tried.short_length.max(input.length());
            self.try_test(problem.test(&input)?)?;
        }
        // It comes after those, because a failure on it says least about what is wrong.
        if let Some(empty) = problem.empty_test() {
            self.tried.empty = true;
            self.try_test(empty)?;
        }
        for sketch in &families.patterned {
            let Some(input) = input_maker.make(sketch, &mut dice) else { continue };
            let mut sibling = None;
            if self.could_look_ahead(&input) && dice.chance(SIBLINGS) {
                sibling = starting_like(&input, &mut input_maker, &mut dice);
            }
            for input in [input].into_iter().chain(sibling) {
                self.tried.patterned += 1;
                self.try_against(plan.adversary.as_mut(), &input, &mut input_maker)?;
            }
        }
        self.try_long(&families.long, plan.adversary.as_mut(), &mut input_maker, &mut dice)
    }

    /// Every second sequence of figures starts like the one before it.
    fn try_long(
        &mut self,
        sketches: &[Sketch],
        mut adversary: Option<&mut Adversary>,
        input_maker: &mut InputMaker,
        dice: &mut Dice,
    ) -> Result<(), GradingEnd> {
        let mut sibling = None;
        for sketch in sketches {
            let is_sibling = sibling.is_some();
            let Some(input) = sibling.take().or_else(|| input_maker.make(sketch, dice)) else {
                continue;
            };
            if !is_sibling && self.could_look_ahead(&input) {
                sibling = starting_like(&input, input_maker, dice);
            }
            self.tried.long.push(input.length());
            self.try_against(adversary.as_deref_mut(), &input, input_maker)?;
        }
        Ok(())
    }

    fn could_look_ahead(&self, input: &Input) -> bool {
        !self.runner.is_interactive && !input.figures().is_empty()
    }

    /// The adversary leaves the planned figures wherever it can win.
    fn try_against(
        &mut self,
        adversary: Option<&mut Adversary>,
        input: &Input,
        input_maker: &mut InputMaker,
    ) -> Result<(), GradingEnd> {
        let test = self.runner.problem.test(input)?;
        let Some(adversary) = adversary else { return self.try_test(test) };
        let mut steer = |state: &State, figures: &mut Vec<Figure>, index: usize| {
            let pick =
                adversary.pick(state, figures.len() - index).filter(|&pick| pick != figures[index]);
            let steered = pick.and_then(|pick| {
                let start = [&figures[..index], &[pick]].concat();
                input_maker.continuing(&start, figures.len(), &mut Dice::new(0, 0))
            });
            if let Some(steered) = steered {
                *figures = steered;
            }
        };
        self.runner.run_steered(test, &mut steer).map(drop)
    }

    fn try_test(&mut self, test: Test) -> Result<(), GradingEnd> {
        let now = self.runner.run(&test).map(|moves| (test, moves))?;
        let Some(before) = self.previous.replace(now.clone()) else { return Ok(()) };
        let [old, new] = [&before.0, &now.0].map(|test| test.input.figures());
        let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let could_look = !self.runner.is_interactive && old.len() == new.len();
        match (0..shared).find(|&index| could_look && before.1[index] != now.1[index]) {
            Some(index) => {
                Err(GradingEnd::Found(Box::new(self.looked_ahead([before, now], shared, index))))
            }
            None => Ok(()),
        }
    }

    fn looked_ahead(
        &mut self,
        runs: [(Test, Vec<Move>); 2],
        shared: usize,
        index: usize,
    ) -> Finding {
        let repeats = runs
            .iter()
            .all(|(test, moves)| self.runner.run(test).is_ok_and(|again| again == *moves));
        let message = if repeats {
            format!(
                "the program looked ahead: two inputs share their first {}, but answer {} differs",
                counted(shared, "figure"),
                index + 1
            )
        } else {
            "the program answers one input in two ways, so it may have looked ahead; seed its random numbers".to_owned()
        };
        let mut mistake = Diagnostic::new(Code::Program, message)
            .with_help("choose each move from the figures so far");
        for (test, moves) in &runs {
            if let Move::Drop { position, rotation, .. } = moves[index] {
                let input = test.input.in_brief(&self.runner.problem.rules.vocabulary);
                mistake = mistake.and_help(&format!("it is `{position} {rotation}` for {input}"));
            }
        }
        let reason = Reason::Conduct(Misconduct(FailureKind::LookAhead, mistake));
        Finding { reason, tests: runs.map(|(test, _)| test).into(), output: String::new() }
    }
}

/// A sequence as long as another, that shares some of its first figures.
fn starting_like(input: &Input, input_maker: &mut InputMaker, dice: &mut Dice) -> Option<Input> {
    let figures = input.figures();
    let shared = &figures[..1 + dice.below(figures.len())];
    input_maker.continuing(shared, figures.len(), dice).map(Input::Figures)
}
