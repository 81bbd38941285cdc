//! Games in a well, breadth first. When no new state turns up, every length is covered.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::judge::{Failure, Review, Side};
use super::repertoire::Repertoire;
use super::{Findings, Goal, Question};
use crate::analysis::budget::{Budget, Full};
use crate::analysis::wells::{WellId, Wells};
use crate::eval::{Expr, Op, Register};
use crate::limits;
use crate::model::{Moment, Reads, Rule, RuleSet, Update};
use crate::syntax::tree::Arithmetic;
use crate::table::{Figure, Keys, Move, Progress};

/// The work that one move on one side counts as.
const MOVE_WORK: u64 = 2;

/// The games that begin with one choice of givens.
struct Root {
    sides: Vec<Side>,
    keys: Vec<Keys>,
    /// Each move to try, as each side knows it.
    moves: Vec<Vec<Move>>,
}

/// How a state was reached: from which, by which move, and with how many violations so far.
#[derive(Clone, Copy)]
struct Route {
    root: u32,
    last: Option<(WellId, u32)>,
    violations: u32,
}

struct Breadth<'a, 'q> {
    findings: &'a mut Findings<'q>,
    states: Wells,
    routes: Vec<Route>,
    budget: Budget,
    /// The first state of the length that is being found.
    newest: usize,
    best: Option<Route>,
    key: Vec<u8>,
}

impl Findings<'_> {
    /// Gives the name of a given that the two sides declare in ways that do not match.
    pub(super) fn search_breadth_first(&mut self, scale: u64) -> Result<(), String> {
        let repertoire = Repertoire::of(self.question, &self.allowance, scale)?;
        self.knows_every_drop = repertoire.has_every_move;
        let budget = Budget::new(limits::SEARCH_MEMORY);
        let mut search = Breadth {
            findings: self,
            states: Wells::default(),
            routes: Vec::new(),
            budget,
            newest: 0,
            best: None,
            key: Vec::new(),
        };
        let mut roots = Vec::new();
        let _ = search.run(&repertoire, &mut roots);
        if let Some(best) = search.best {
            let (opening, writer) = &repertoire.openings[best.root as usize];
            let steps =
                std::iter::successors(best.last, |&(state, _)| search.routes[state as usize].last);
            let mut game = opening.clone();
            game.lines = steps
                .map(|(_, made)| vec![roots[best.root as usize].moves[made as usize][*writer]])
                .collect();
            game.lines.reverse();
            let witness = self.judge.confirm(game, *writer);
            self.offer(witness);
        }
        Ok(())
    }
}

impl Breadth<'_, '_> {
    fn run(&mut self, repertoire: &Repertoire, roots: &mut Vec<Root>) -> ControlFlow<()> {
        let question = self.findings.question;
        let live: Vec<_> =
            question.sides.iter().map(|rules| live(rules, question.goal, repertoire)).collect();
        for (opening, writer) in &repertoire.openings {
            let (_, sides) = self.findings.judge.open(opening, *writer);
            let route = Route { root: roots.len() as u32, last: None, violations: 0 };
            roots.push(Root::new(question, sides, &live, repertoire));
            let root = &roots[roots.len() - 1];
            self.reach(root, &root.sides, Review::default(), route)?;
        }
        let (mut is_complete, mut sides) = (repertoire.has_every_opening, [Vec::new(), Vec::new()]);
        for length in 0.. {
            if self.best.is_some() {
                break;
            }
            let states = std::mem::replace(&mut self.newest, self.states.len())..self.states.len();
            if is_complete {
                self.findings.clear(length);
                self.findings.is_proved = states.is_empty();
            }
            if states.is_empty() || length == self.findings.longest() {
                break;
            }
            is_complete &= repertoire.has_every_move;
            states
                .into_iter()
                .try_for_each(|state| self.expand(state as WellId, roots, &mut sides))?;
        }
        ControlFlow::Continue(())
    }

    fn expand(
        &mut self,
        state: WellId,
        roots: &[Root],
        [from, to]: &mut [Vec<Side>; 2],
    ) -> ControlFlow<()> {
        let (route, question) = (self.routes[state as usize], self.findings.question);
        let root = &roots[route.root as usize];
        let is_marked = root.restore(self.states.key(state), from);
        to.resize_with(from.len(), Side::default);
        for (made, moves) in (0..).zip(&root.moves) {
            for (side, (from, to)) in from.iter().zip(&mut *to).enumerate() {
                to.state.clone_from(&from.state);
                to.failure = from.failure.or_else(|| match from.state.progress() {
                    Progress::Playing => {
                        let watcher = &mut self.findings.judge.watchers[side];
                        to.state
                            .step(&question.sides[side], moves[side], watcher)
                            .err()
                            .map(|_| Failure::Fault)
                    }
                    Progress::Ended(_) => Some(Failure::Unreadable),
                    Progress::Stopped => None,
                });
            }
            let before = Review { is_marked, violations: route.violations as usize, goes_on: true };
            self.reach(root, to, before, Route { last: Some((state, made)), ..route })?;
        }
        self.findings.allowance.spend(MOVE_WORK * (root.moves.len() * from.len()) as u64);
        let is_nicest = route.violations == 0
            && self.best.is_some_and(|best| best.last.is_some_and(|last| last.0 == state));
        if is_nicest || self.findings.allowance.is_spent() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Takes in a state that the judge's watchers have just seen reached.
    fn reach(
        &mut self,
        root: &Root,
        sides: &[Side],
        before: Review,
        route: Route,
    ) -> ControlFlow<()> {
        let review = self.findings.judge.review(sides, before);
        let route = Route { violations: review.violations as u32, ..route };
        if review.goes_on {
            root.write(route.root, review.is_marked, sides, &mut self.key);
            if let Some(known) = self.states.find(&self.key).map(|known| known as usize) {
                if known >= self.newest && route.violations < self.routes[known].violations {
                    self.routes[known] = route;
                }
                return ControlFlow::Continue(());
            }
        }
        if self.findings.judge.is_met(sides, review) {
            self.best =
                self.best.filter(|best| best.violations <= route.violations).or(Some(route));
        } else if review.goes_on && self.keep(route).is_err() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn keep(&mut self, route: Route) -> Result<(), Full> {
        self.budget.push(&mut self.routes, route)?;
        self.states.add(&self.key, &mut self.budget).map(drop)
    }
}

impl Root {
    fn new(question: &Question, sides: Vec<Side>, live: &[Reads], repertoire: &Repertoire) -> Self {
        let keys = question.sides.iter().zip(&sides).zip(live);
        let keys = keys
            .map(|((rules, side), live)| Keys::new(rules, &side.state, live).with_stops())
            .collect();
        let width = sides.iter().map(|side| side.state.stack().width() as i64).max().unwrap_or(0);
        let mut moves = Vec::new();
        for placement in &repertoire.placements {
            for figure in Figure::all(&question.sides[0]) {
                for position in placement.position.map_or(0..=width - 1, |own| own..=own) {
                    let made = Move::Drop { figure, position, rotation: placement.rotation };
                    let own = |rules: &Arc<RuleSet>| {
                        made.in_terms_of(&rules.vocabulary, &question.sides[0].vocabulary)
                    };
                    moves.push(question.sides.iter().filter_map(own).collect());
                }
            }
        }
        Self { sides, keys, moves }
    }

    /// The root and the mark, and then for each side the length of its key, or none if it has failed.
    fn write(&self, root: u32, is_marked: bool, sides: &[Side], key: &mut Vec<u8>) {
        key.clear();
        key.extend((2 * root + u32::from(is_marked)).to_le_bytes());
        for (side, keys) in sides.iter().zip(&self.keys) {
            let start = key.len();
            key.extend([0; 4]);
            if side.failure.is_none() {
                keys.write(&side.state, key);
                let length = (key.len() - start - 4) as u32;
                key[start..][..4].copy_from_slice(&length.to_le_bytes());
            }
        }
    }

    /// Says whether it is marked.
    fn restore(&self, mut key: &[u8], sides: &mut Vec<Side>) -> bool {
        let number = |key: &mut &[u8]| {
            let (bytes, rest) = key.split_first_chunk().expect("it was written so");
            *key = rest;
            u32::from_le_bytes(*bytes) as usize
        };
        let is_marked = number(&mut key) % 2 == 1;
        sides.resize_with(self.sides.len(), Side::default);
        for ((side, start), keys) in sides.iter_mut().zip(&self.sides).zip(&self.keys) {
            let (length, rest) = (number(&mut key), key);
            side.state.clone_from(&start.state);
            side.failure = (length == 0).then_some(Failure::Fault);
            if length > 0 {
                keys.restore(&rest[..length], &mut side.state);
            }
            key = &rest[length..];
        }
        is_marked
    }
}

/// What two games must agree on to go on alike, as far as the goal can tell.
fn live(rules: &RuleSet, goal: Goal, repertoire: &Repertoire) -> Reads {
    let all_matters = goal == Goal::Fails || repertoire.may_overflow;
    let may_fail = |expr: &&Expr| {
        let mut may_fail = all_matters;
        expr.walk(&mut |op| {
            may_fail |= matches!(op, Op::Singleton(..) | Op::Slot(..) | Op::Range(..))
                || matches!(op, Op::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder, ..));
        });
        may_fail
    };
    let matters = |rule: &&Arc<Rule>| match goal {
        _ if rule.moment.has_move() => true,
        Goal::Differ(aspects) => aspects.violations,
        goal => goal == Goal::Breaks(rule.index),
    };
    let of_rules = rules.rules.iter().filter(matters).flat_map(|rule| rule.inputs());
    let ends = rules.stages.iter().flat_map(|(_, stage)| &stage.ends).map(|(when, _)| when);
    let last_updates = rules.stage(Moment::End).updates.iter().flat_map(Update::inputs);
    let score = rules
        .score
        .iter()
        .map(|score| &score.value)
        .filter(|_| matches!(goal, Goal::Differ(aspects) if aspects.scores));
    let mut live = rules.influences(
        of_rules
            .chain(ends)
            .chain(last_updates)
            .chain(score)
            .chain(rules.expressions().filter(may_fail)),
    );
    live.extend(rules.facts.iter().map(|fact| fact.register).filter(|_| all_matters));
    live.retain(|&register| repertoire.counts_moves || register != Register::MOVE);
    live
}
