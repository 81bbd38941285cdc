//! Which inputs a program is tried on.

use serde::Serialize;

use super::program::{Finding, Kind, Misconduct, Program, Reason};
use super::run::{Halt, Runner};
use super::shrink::shrink;
use crate::analysis::contest::{Figures, Input, Pattern, Problem, Rounds, Test};
use crate::analysis::random::Dice;
use crate::analysis::solve::Adversary;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Table;
use crate::table::{Figure, Move, State};
use crate::wording::counted;

/// The shares of slips that games of tricks take in turn.
const SLIPS: [f64; 5] = [0.0, 0.05, 0.15, 0.3, 0.6];
/// For each long game of tricks, so many shorter ones, and so many that save their cards.
const SHORTER_GAMES: usize = 8;
const THRIFTY_GAMES: usize = 4;
/// Every length of a sequence of figures is tried up to this one.
const EVERY_LENGTH: usize = 64;
/// Every subset of the figures is tried, if there are no more figures than this.
const FEW_FIGURES: usize = 5;

pub struct Plan {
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
    /// Whether nothing but the empty input was found to keep the promises.
    #[serde(skip)]
    pub only_empty: bool,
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

    pub fn grade(&mut self, plan: Plan) -> Result<Option<Finding>, Diagnostic> {
        match self.try_all(plan) {
            Ok(()) => Ok(None),
            Err(Halt::Found(finding)) => Ok(Some(shrink(&mut self.runner, *finding))),
            Err(Halt::Error(mistake)) => Err(mistake),
        }
    }

    /// Sequences that start alike follow one another, which is how a look ahead shows.
    fn try_all(&mut self, mut plan: Plan) -> Result<(), Halt> {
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
        let problem = self.runner.problem;
        match problem.rules.table() {
            Table::Tricks => self.try_games(&plan),
            Table::Well => self.try_sequences(plan),
        }
    }

    fn try_games(&mut self, plan: &Plan) -> Result<(), Halt> {
        let (mut rounds, mut dice) = (Rounds::new(self.runner.problem)?, Dice::new(plan.seed, 0));
        let most = rounds.longest(plan.length.unwrap_or(Rounds::USUAL_MOST));
        let shorter = if most > 1 { SHORTER_GAMES * plan.games } else { 0 };
        for (number, slips) in (0..shorter).zip(SLIPS.into_iter().cycle()) {
            let length = 1 + number * (most - 1) / shorter;
            if let Some(game) = rounds.about(length, most - 1, slips, &mut dice) {
                self.tried.short += 1;
                self.tried.short_length = self.tried.short_length.max(game.len());
                self.try_input(&Input::Rounds(game))?;
            }
        }
        for _ in 0..THRIFTY_GAMES * plan.games {
            if let Some(game) = rounds.saving_cards(most, &mut dice) {
                self.tried.patterned += 1;
                self.try_input(&Input::Rounds(game))?;
            }
        }
        for slips in SLIPS.into_iter().cycle().take(plan.games) {
            if let Some(game) = rounds.exactly(most, slips, &mut dice) {
                self.tried.long.push(game.len());
                self.try_input(&Input::Rounds(game))?;
            }
        }
        Ok(())
    }

    fn try_sequences(&mut self, mut plan: Plan) -> Result<(), Halt> {
        let problem = self.runner.problem;
        let mut supply = Figures::new(problem);
        let length = plan.length.unwrap_or_else(|| supply.full_length());
        for figures in supply.short() {
            (self.tried.short, self.tried.short_length) = (self.tried.short + 1, figures.len());
            self.try_input(&Input::Figures(figures))?;
        }
        let mut dice = Dice::new(plan.seed, 1);
        let longest = supply.longest(length);
        for (length, pattern) in self.patterns(plan.games, longest, &mut dice) {
            if let Some(figures) = supply.random(&[], length, &pattern, &mut dice) {
                let shared = &figures[..1 + dice.below(figures.len())];
                let sibling = (!self.runner.is_interactive && dice.chance(0.25))
                    .then(|| supply.random(shared, figures.len(), &Pattern::Any, &mut dice));
                for figures in [figures].into_iter().chain(sibling.flatten()) {
                    self.tried.patterned += 1;
                    self.try_against(plan.adversary.as_mut(), figures, &mut supply)?;
                }
            }
        }
        let (mut dice, mut earlier) = (Dice::new(plan.seed, 0), Vec::new());
        for game in 0..plan.games {
            let shared =
                if game % 2 == 1 && !earlier.is_empty() { dice.below(earlier.len()) } else { 0 };
            if let Some(figures) =
                supply.random(&earlier[..shared], length, &Pattern::Any, &mut dice)
            {
                self.tried.long.push(figures.len());
                earlier.clone_from(&figures);
                self.try_against(plan.adversary.as_mut(), figures, &mut supply)?;
            }
        }
        if self.tried.tests + self.tried.short + self.tried.long.len() == 0
            && let Ok(empty) = problem.test(&Input::Figures(Vec::new()))
        {
            self.tried.only_empty = true;
            self.try_test(empty)?;
        }
        Ok(())
    }

    /// What evenly random sequences of the full length hardly ever have.
    fn patterns(&self, games: usize, longest: usize, dice: &mut Dice) -> Vec<(usize, Pattern)> {
        let (rules, shortest) = (&self.runner.problem.rules, self.tried.short_length + 1);
        if games == 0 || longest < shortest {
            return Vec::new();
        }
        let all = Vec::from_iter(Figure::all(rules));
        let subset = |mask: usize| {
            all.iter()
                .enumerate()
                .filter(|(place, _)| mask >> place & 1 == 1)
                .map(|(_, &figure)| figure)
                .collect()
        };
        let subsets: Vec<Vec<Figure>> = match all.len() {
            ..=FEW_FIGURES => (1..(1 << all.len()) - 1).map(subset).collect(),
            _ => all.iter().map(|&figure| vec![figure]).collect(),
        };
        let round = (0..20).map(|power| 1 << power).chain((1..=10).map(|hundreds| 100 * hundreds));
        let mut lengths = Vec::from_iter(
            round.flat_map(|round: usize| round - 1..=round + 1).chain(1..=EVERY_LENGTH),
        );
        lengths.extend((0..games).map(|_| 1 + dice.below(longest)));
        lengths.retain(|length| (shortest..longest).contains(length));
        lengths.sort_unstable();
        lengths.dedup();

        let mut patterns = Vec::from_iter(lengths.into_iter().map(|length| (length, Pattern::Any)));
        patterns.extend(subsets.into_iter().map(|subset| (longest, Pattern::Among(subset))));
        for game in 0..2 * games {
            let length =
                if game % 2 == 0 { longest } else { shortest + dice.below(longest + 1 - shortest) };
            patterns.push((length, Pattern::random(rules, dice)));
        }
        patterns
    }

    /// The adversary leaves the planned figures wherever it can win.
    fn try_against(
        &mut self,
        adversary: Option<&mut Adversary>,
        figures: Vec<Figure>,
        supply: &mut Figures,
    ) -> Result<(), Halt> {
        let test = Test { input: Input::Figures(figures), listed: Vec::new() };
        let Some(adversary) = adversary else { return self.try_test(test) };
        let mut steer = |state: &State, figures: &mut Vec<Figure>, index: usize| {
            let pick =
                adversary.pick(state, figures.len() - index).filter(|&pick| pick != figures[index]);
            let steered = pick.and_then(|pick| {
                let start = [&figures[..index], &[pick]].concat();
                supply.exactly(&start, figures.len(), &Pattern::Any, &mut Dice::new(0, 0))
            });
            if let Some(steered) = steered {
                *figures = steered;
            }
        };
        self.runner.run_steered(test, &mut steer).map(drop)
    }

    fn try_input(&mut self, input: &Input) -> Result<(), Halt> {
        self.try_test(self.runner.problem.made(input)?)
    }

    fn try_test(&mut self, test: Test) -> Result<(), Halt> {
        let now = self.runner.run(&test).map(|moves| (test, moves))?;
        let Some(before) = self.previous.replace(now.clone()) else { return Ok(()) };
        let [old, new] = [&before.0, &now.0].map(|test| test.input.figures());
        let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let could_look = !self.runner.is_interactive && old.len() == new.len();
        match (0..shared).find(|&index| could_look && before.1[index] != now.1[index]) {
            Some(index) => {
                Err(Halt::Found(Box::new(self.looked_ahead([before, now], shared, index))))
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
        let reason = Reason::Conduct(Misconduct(Kind::LookAhead, mistake));
        Finding { reason, tests: runs.map(|(test, _)| test).into(), output: String::new() }
    }
}
