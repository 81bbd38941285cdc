//! The player of a well, who picks a drop by the well that it leaves.
//!
//! The six features and their weights are Pierre Dellacherie's (2003). They are about any well, and
//! know nothing of a game's figures or its limit.

use std::sync::Arc;

use super::{Agent, Decision};
use crate::blocks::Stack;
use crate::eval::{Machine, Probe, Seat};
use crate::host::{TableView, View};
use crate::model::{Rule, RuleSet};
use crate::table::{Figure, Landing, Lookahead, Move, Observer, State};

/// What the best gain in score adds to a drop's merit. It is less than a hole takes away.
const SCORE_WEIGHT: f64 = 3.0;

/// Says of a well whether it can be survived for ever. It may say no where it does not know.
pub type SafeWells = Arc<dyn Fn(&State) -> bool + Send + Sync>;

struct Prospect {
    made: Move,
    after: State,
    merit: f64,
}

#[derive(Clone)]
pub struct WellPlayer {
    pub safe_wells: Option<SafeWells>,
}

impl WellPlayer {
    pub fn best_move(&self, view: &View) -> Move {
        let (TableView::Well(well), [_, _, ..]) = (view.table(), view.legal) else {
            return view.legal[0];
        };
        let rules = view.rules();
        let mut prospects =
            Vec::from_iter(view.legal.iter().filter_map(|&made| Prospect::of(made, well, rules)));
        add_scores(&mut prospects, rules);
        prospects.sort_by(|a, b| b.merit.total_cmp(&a.merit));

        let is_safe = |prospect: &&Prospect| {
            self.safe_wells.as_ref().is_some_and(|safe| safe(&prospect.after))
        };
        let has_room = |prospect: &&Prospect| takes_every_figure(&prospect.after, rules);
        let best = prospects.iter().find(is_safe).or_else(|| prospects.iter().find(has_room));
        best.or(prospects.first()).map_or(view.legal[0], |prospect| prospect.made)
    }
}

impl Agent for WellPlayer {
    fn choose(&mut self, view: &View) -> Decision {
        Decision::Make(self.best_move(view))
    }
}

fn takes_every_figure(well: &State, rules: &RuleSet) -> bool {
    let mut lookahead = Lookahead::default();
    let fits = |figure| {
        well.drops(rules, figure).any(|drop| lookahead.objection(well, rules, drop).is_none())
    };
    well.is_over() || Figure::all(rules).all(fits)
}

/// A game's score has no known scale, so it counts by its range among these drops.
fn add_scores(prospects: &mut [Prospect], rules: &RuleSet) {
    if rules.score.is_none() {
        return;
    }
    let sign = if rules.lowest_score_wins { -1.0 } else { 1.0 };
    let score = |prospect: &Prospect| match prospect.after.clone().scores(rules) {
        Ok(Some(scores)) => sign * scores[0] as f64,
        _ => 0.0,
    };
    let scores = Vec::from_iter(prospects.iter().map(score));
    let worst = scores.iter().copied().fold(f64::INFINITY, f64::min);
    let range = scores.iter().map(|score| score - worst).fold(1.0, f64::max);
    for (prospect, score) in prospects.iter_mut().zip(scores) {
        prospect.merit += SCORE_WEIGHT * (score - worst) / range;
    }
}

impl Prospect {
    /// Nothing, if the drop makes an expression fail.
    fn of(made: Move, well: &State, rules: &RuleSet) -> Option<Self> {
        let (mut after, mut impact) = (well.clone(), Impact::default());
        after.step(rules, made, &mut impact).ok()?;
        let stack = after.stack();
        let roughness = row_transitions(stack) + column_transitions(stack) + shafts(stack);
        let flaws = roughness as usize + 4 * stack.holes(u64::MAX);
        Some(Self { made, merit: impact.eroded as f64 - impact.height - flaws as f64, after })
    }
}

/// What a figure did as it landed.
#[derive(Default)]
struct Impact {
    /// That of its middle.
    height: f64,
    /// The lines that it filled, times its own blocks in them.
    eroded: u32,
}

impl Observer for Impact {
    fn broken(&mut self, _: &Rule, _: Option<Seat>, _: &mut Probe) {}

    fn landed(&mut self, Landing { shape, bottom, .. }: Landing, machine: &Machine) {
        self.height = bottom as f64 + (shape.height() - 1) as f64 / 2.0;
        let (mut lines, mut blocks) = (0, 0);
        for (row, &line) in shape.rows().iter().zip(&machine.stack.lines()[bottom..]) {
            if machine.stack.is_full(line) {
                lines += 1;
                blocks += row.count_ones();
            }
        }
        self.eroded = lines * blocks;
    }
}

/// How often a block and a blank lie side by side. The walls count as blocks, and each line is
/// counted beyond the two of an empty one, so that the height of the well does not matter.
fn row_transitions(stack: &Stack) -> u32 {
    let width = stack.width();
    let in_line = |&line: &u64| {
        let walled = 1 | u128::from(line) << 1 | 1 << (width + 1);
        ((walled ^ walled >> 1) & ((1 << (width + 1)) - 1)).count_ones().saturating_sub(2)
    };
    stack.lines().iter().map(in_line).sum()
}

/// How often a block and a blank lie on top of each other. The floor counts as blocks.
fn column_transitions(stack: &Stack) -> u32 {
    let mut below = stack.full_line();
    let lines = stack.lines().iter().chain([&0]);
    lines.map(|&line| (line ^ std::mem::replace(&mut below, line)).count_ones()).sum()
}

/// The blanks that have a block or a wall on both sides. Each counts its depth in its shaft.
fn shafts(stack: &Stack) -> u32 {
    let (lines, width) = (stack.lines(), stack.width());
    let mut total = 0;
    for (height, &line) in lines.iter().enumerate() {
        let mut open = !line & (line << 1 | 1) & (line >> 1 | 1 << (width - 1)) & stack.full_line();
        for lower in lines[..=height].iter().rev() {
            open &= !lower;
            if open == 0 {
                break;
            }
            total += open.count_ones();
        }
    }
    total
}
