//! Every move from every state, shortest games first.

use super::keys::{GameKeys, live_registers};
use super::plan::{MoveCount, Plan};
use crate::analysis::memory_limit::MemoryLimit;
use crate::analysis::proofs::goal_check::{Breakdown, SideState, SoFar};
use crate::analysis::proofs::question::Question;
use crate::analysis::proofs::random_games::extra_work_for_a_move;
use crate::analysis::proofs::state::Inquiry;
use crate::analysis::wells::{WellId, Wells};
use crate::eval::narrow;
use crate::limits;
use crate::table::{Figure, Move, Progress};

/// The least work that one move on one side counts as.
const MOVE_WORK: u64 = 2;

/// Why a search ends in the middle of a length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EarlyEnd {
    /// It has a game that no other of this length can better.
    Found,
    OutOfWorkOrMemory,
    /// One side goes on without the other, and the plan leaves out a count that may then matter.
    SidesParted,
}

/// The games that begin with one of the plan's openings.
struct Root {
    opening: usize,
    keys: GameKeys,
    /// Each move to try, as each side knows it.
    moves: Vec<Vec<Move>>,
}

/// How a state was reached.
#[derive(Clone, Copy)]
struct Route {
    root: u32,
    /// The state before it, and the place of the move among the root's.
    last: Option<(WellId, u32)>,
    violations: u32,
}

struct Breadth<'s, 'q> {
    inquiry: &'s mut Inquiry<'q>,
    plan: &'s Plan,
    /// The states that do not meet the goal and go on, shortest first, and the route to each.
    states: Wells,
    routes: Vec<Route>,
    memory: MemoryLimit,
    /// The first state of the length that is being found.
    newest: usize,
    found: Option<Route>,
    move_work: u64,
    key: Vec<u8>,
}

pub fn run(inquiry: &mut Inquiry, plan: &Plan) -> Option<EarlyEnd> {
    let sides = inquiry.question.rule_sets();
    let mut breadth = Breadth {
        move_work: sides.iter().map(|rules| MOVE_WORK + extra_work_for_a_move(rules) / 10).sum(),
        inquiry,
        plan,
        states: Wells::default(),
        routes: Vec::new(),
        memory: MemoryLimit::new(limits::SEARCH_MEMORY),
        newest: 0,
        found: None,
        key: Vec::new(),
    };
    let mut roots = Vec::new();
    let halt = breadth.plant(&mut roots).and_then(|()| breadth.grow(&roots)).err();
    breadth.offer_what_was_found(&roots);
    halt
}

impl Breadth<'_, '_> {
    /// Takes in the games of no moves.
    fn plant(&mut self, roots: &mut Vec<Root>) -> Result<(), EarlyEnd> {
        let (question, plan) = (self.inquiry.question, self.plan);
        let live: Vec<_> =
            question.sides.iter().map(|rules| live_registers(rules, question, plan)).collect();
        for (opening, (game, writer)) in plan.openings.iter().enumerate() {
            let Some(started) = self.inquiry.check.start(game, *writer) else { continue };
            let route = Route { root: roots.len() as u32, last: None, violations: 0 };
            let moves = moves_to_try(question, &started.sides, plan);
            let keys = GameKeys::new(question, route.root, started.sides, &live);
            let root = roots.push_mut(Root { opening, keys, moves });
            self.reach(root, root.keys.starts(), SoFar::default(), route)?;
        }
        Ok(())
    }

    fn grow(&mut self, roots: &[Root]) -> Result<(), EarlyEnd> {
        let mut covers_every_game = self.plan.has_every_opening;
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for length in 0.. {
            if self.found.is_some() {
                break;
            }
            // Every game of this length has been reached, or one with its key that is no longer.
            let states = self.newest..self.states.len();
            self.newest = states.end;
            if covers_every_game {
                self.inquiry.rule_out(length);
                self.inquiry.is_proved = states.is_empty();
            }
            if states.is_empty() || length == self.inquiry.longest() {
                break;
            }
            covers_every_game &= self.plan.has_every_move;
            for state in states {
                self.try_each_move(state as WellId, roots, &mut before, &mut after)?;
            }
        }
        Ok(())
    }

    /// `before` and `after` only lend their memory.
    fn try_each_move(
        &mut self,
        state: WellId,
        roots: &[Root],
        before: &mut Vec<SideState>,
        after: &mut Vec<SideState>,
    ) -> Result<(), EarlyEnd> {
        let route = self.routes[state as usize];
        let root = &roots[route.root as usize];
        let is_marked = root.keys.restore(self.states.key(state), before);
        let so_far = SoFar { is_marked, violations: route.violations as usize, ..SoFar::default() };
        after.resize_with(before.len(), SideState::default);
        for (place, moves) in (0..).zip(&root.moves) {
            for (side, (before, after)) in before.iter().zip(&mut *after).enumerate() {
                self.make(side, moves[side], before, after);
            }
            self.reach(root, after, so_far, Route { last: Some((state, place)), ..route })?;
        }
        self.inquiry.work.spend(self.move_work * root.moves.len() as u64);
        let was_found_here =
            self.found.and_then(|found| found.last).is_some_and(|(last, _)| last == state);
        if was_found_here && route.violations == 0 {
            Err(EarlyEnd::Found)
        } else if self.inquiry.work.is_spent() {
            Err(EarlyEnd::OutOfWorkOrMemory)
        } else {
            Ok(())
        }
    }

    /// As `Replay::advance` would.
    fn make(&mut self, side: usize, next: Move, before: &SideState, after: &mut SideState) {
        after.state.clone_from(&before.state);
        after.earlier_lines = before.earlier_lines;
        after.breakdown = before.breakdown;
        match (before.breakdown, before.state.progress()) {
            (Some(_), _) | (None, Progress::Stopped) => {}
            (None, Progress::Ended(_)) => after.breakdown = Some(Breakdown::Unreadable),
            (None, Progress::Playing) => {
                let rules = &self.inquiry.question.sides[side];
                if after.state.step(rules, next, &mut self.inquiry.check.watchers[side]).is_err() {
                    after.breakdown = Some(Breakdown::Fault);
                }
            }
        }
    }

    /// Takes in a state that the watchers have just seen reached.
    fn reach(
        &mut self,
        root: &Root,
        sides: &[SideState],
        before: SoFar,
        route: Route,
    ) -> Result<(), EarlyEnd> {
        let so_far = self.inquiry.check.take_in_step(sides, before);
        let route = Route { violations: so_far.violations as u32, ..route };
        if so_far.goes_on {
            root.keys.write(sides, so_far.is_marked, &mut self.key);
            // A known state does not meet the goal, and its moves have been tried, or will be.
            if let Some(known) = self.states.find(&self.key) {
                self.prefer_fewer_violations(known as usize, route);
                return Ok(());
            }
        }
        if self.inquiry.check.is_met(sides, so_far) {
            if self.found.is_none_or(|found| route.violations < found.violations) {
                self.found = Some(route);
            }
        } else if so_far.goes_on {
            if self.plan.move_count == MoveCount::IrrelevantInStep
                && !sides.iter().all(SideState::can_move)
            {
                return Err(EarlyEnd::SidesParted);
            }
            self.memory.push(&mut self.routes, route).map_err(|_| EarlyEnd::OutOfWorkOrMemory)?;
            self.states
                .add(&self.key, &mut self.memory)
                .map_err(|_| EarlyEnd::OutOfWorkOrMemory)?;
        }
        Ok(())
    }

    fn prefer_fewer_violations(&mut self, known: usize, route: Route) {
        let is_as_long = known >= self.newest;
        if is_as_long && route.violations < self.routes[known].violations {
            self.routes[known] = route;
        }
    }

    fn offer_what_was_found(&mut self, roots: &[Root]) {
        let Some(found) = self.found else { return };
        let root = &roots[found.root as usize];
        let (mut game, writer) = self.plan.openings[root.opening].clone();
        let mut last = found.last;
        while let Some((state, place)) = last {
            game.moves.push(root.moves[place as usize][writer]);
            last = self.routes[state as usize].last;
        }
        game.moves.reverse();
        let witness = self.inquiry.check.confirm(game, writer);
        self.inquiry.offer(witness);
    }
}

/// Each figure in each of the plan's placements and in the hold, as each side knows the move.
fn moves_to_try(question: &Question, starts: &[SideState], plan: &Plan) -> Vec<Vec<Move>> {
    let first = &question.sides[0];
    let width = starts.iter().map(|side| side.state.stack().width() as i64).max().unwrap_or(0);
    let mut moves = Vec::new();
    for placement in &plan.placements {
        for figure in Figure::all(first) {
            for position in placement.position.map(narrow).map_or(0..=width - 1, |own| own..=own) {
                moves.push(Move::Drop { figure, position, rotation: narrow(placement.rotation) });
            }
        }
    }
    if question.sides.iter().all(|rules| rules.hold().is_some()) {
        moves.extend(Figure::all(first).filter_map(|figure| Move::hold(figure, first)));
    }
    let on_each_side = |next: Move| {
        let sides = question.sides.iter();
        sides.filter_map(|rules| next.in_terms_of(&rules.vocabulary, &first.vocabulary)).collect()
    };
    moves.into_iter().map(on_each_side).collect()
}
