//! The player of a well, who picks a move by the well that it leaves, and that the previews then leave.

pub(super) mod columns;
mod features;

use std::sync::Arc;

use super::{Agent, Decision};
use crate::eval::narrow;
use crate::host::{TableView, View};
use crate::model::RuleSet;
use crate::table::{Figure, Lookahead, Move, State};
use features::{Flaws, Impact};

/// What the best gain in score adds to a drop's merit. It is less than a hole takes away.
const SCORE_WEIGHT: f64 = 3.0;

/// It looks at one more preview for as long as it has tried fewer drops than this for the move.
const DROPS_TO_TRY: usize = 300;
/// It goes on from the best few wells: at least this many, and more where a figure has few drops.
const FEWEST_WELLS: usize = 3;
const DROPS_FOR_A_PREVIEW: usize = 100;

/// Says of a well, with some figures next, whether it can be survived for ever. It may say no where
/// it does not know.
pub type SafeWells = Arc<dyn Fn(&State, &[Figure]) -> bool + Send + Sync>;

/// A way to play the figure that has come, and maybe some of the previews.
#[derive(Clone)]
struct Prospect<'a> {
    first: Move,
    after: State,
    /// Those that it has not played.
    previews: &'a [Figure],
    /// What its drops have done as they landed.
    impact: f64,
    /// That, with the flaws of the well and the score.
    merit: f64,
}

#[derive(Clone)]
pub struct WellPlayer {
    pub safe_wells: Option<SafeWells>,
}

impl WellPlayer {
    pub fn best_move(&self, view: &View) -> Move {
        let (TableView::Well(well), Some(figure), [_, _, ..]) =
            (view.table(), view.figure(), view.legal)
        else {
            return view.legal[0];
        };
        let (rules, previews) = (view.rules(), view.previews());
        let now = Prospect {
            first: view.legal[0],
            after: well.clone(),
            previews,
            impact: 0.0,
            merit: 0.0,
        };
        let mut prospects = Vec::with_capacity(view.legal.len());
        for &first in view.legal {
            now.follow(first, rules, &mut |own| prospects.push(Prospect { first, ..own }));
        }
        rank(&mut prospects, rules);

        let is_safe = |prospect: &&Prospect| {
            let Some(safe) = &self.safe_wells else { return false };
            // Filling the hold is a whole turn, whatever the next figure then does.
            let fills_the_hold =
                Some(prospect.first) == Move::hold(figure, rules) && well.held(rules).is_none();
            if fills_the_hold {
                now.made(prospect.first, rules).is_some_and(|(after, _)| safe(&after, previews))
            } else {
                safe(&prospect.after, previews)
            }
        };
        if let Some(safe) = prospects.iter().find(is_safe) {
            return safe.first;
        }
        let prospects = look_ahead(prospects, rules);
        let has_room = |prospect: &&Prospect| takes_every_figure(&prospect.after, rules);
        let best = prospects.iter().find(has_room).or(prospects.first());
        best.map_or(view.legal[0], |prospect| prospect.first)
    }
}

/// Plays the previews, from the best wells, for as long as any of those lasts.
fn look_ahead<'a>(mut prospects: Vec<Prospect<'a>>, rules: &RuleSet) -> Vec<Prospect<'a>> {
    let wells = FEWEST_WELLS.max(DROPS_FOR_A_PREVIEW / prospects.len().max(1));
    let mut tried = prospects.len();
    // One that has used a preview to fill the hold runs out first, and the others would outrank it.
    while tried < DROPS_TO_TRY && prospects.iter().all(|own| !own.previews.is_empty()) {
        let mut later = Vec::new();
        let followed = prospects.iter().map(|prospect| prospect.with_the_next_figure(rules));
        followed.filter(|own| !own.is_empty()).take(wells).for_each(|own| later.extend(own));
        if later.is_empty() {
            break;
        }
        tried += later.len();
        rank(&mut later, rules);
        prospects = later;
    }
    prospects
}

/// The best first.
fn rank(prospects: &mut [Prospect], rules: &RuleSet) {
    add_scores(prospects, rules);
    prospects.sort_by(|a, b| b.merit.total_cmp(&a.merit));
}

impl Agent for WellPlayer {
    fn choose(&mut self, view: &View) -> Decision {
        Decision::Make(self.best_move(view))
    }
}

fn takes_every_figure(well: &State, rules: &RuleSet) -> bool {
    let mut lookahead = Lookahead::default();
    // A figure that would break a promise does not come.
    let is_harmless =
        |objection: Option<usize>| objection.is_none_or(|rule| rules.rules[rule].promise);
    let fits = |figure| {
        well.drops(rules, figure).any(|drop| is_harmless(lookahead.objection(well, rules, drop)))
    };
    well.is_over() || Figure::all(rules).all(fits)
}

/// A game's score has no known scale, so it counts by its range among these drops.
fn add_scores(prospects: &mut [Prospect], rules: &RuleSet) {
    if rules.score.is_none() {
        return;
    }
    let sign = if rules.lowest_score_wins { -1.0 } else { 1.0 };
    let mut scratch = State::default();
    let score = |prospect: &Prospect| {
        scratch.clone_from(&prospect.after);
        scratch.scores(rules).ok().flatten().map_or(0.0, |scores| sign * narrow(scores[0]) as f64)
    };
    let scores = Vec::from_iter(prospects.iter().map(score));
    let worst = scores.iter().copied().fold(f64::INFINITY, f64::min);
    let range = scores.iter().map(|score| score - worst).fold(1.0, f64::max);
    for (prospect, score) in prospects.iter_mut().zip(scores) {
        prospect.merit += SCORE_WEIGHT * (score - worst) / range;
    }
}

impl Prospect<'_> {
    fn with_the_next_figure(&self, rules: &RuleSet) -> Vec<Self> {
        match self.previews {
            [figure, previews @ ..] if !self.after.is_over() => {
                let later = Self { previews, ..self.clone() };
                let moves = self.after.calls_or_drops(rules, Some(*figure));
                let mut all = Vec::new();
                moves.for_each(|made| later.follow(made, rules, &mut |own| all.push(own)));
                all
            }
            _ => vec![self.clone()],
        }
    }

    /// Adds what a drop leads to. A hold leads to each drop of the figure that it brings.
    fn follow(&self, made: Move, rules: &RuleSet, add: &mut impl FnMut(Self)) {
        if let Move::Drop { .. } = made {
            return self.after_a_drop(made, rules).into_iter().for_each(add);
        }
        let Some((after, _)) = self.made(made, rules) else { return };
        let held = Self { after, ..*self };
        match (held.after.released(rules), self.previews) {
            _ if held.after.is_over() => add(held),
            (Some(figure), _) => held.drops_of(figure, rules).for_each(add),
            (None, [figure, previews @ ..]) => {
                Self { previews, ..held }.drops_of(*figure, rules).for_each(add);
            }
            (None, []) => {
                // Any figure may come, so it is worth what the best drop of one is on average.
                let best =
                    |figure| held.drops_of(figure, rules).map(|own| own.merit).reduce(f64::max);
                let merits = Vec::from_iter(Figure::all(rules).filter_map(best));
                let merit = merits.iter().sum::<f64>() / merits.len() as f64;
                if !merits.is_empty() {
                    add(Self { merit, ..held });
                }
            }
        }
    }

    fn drops_of(&self, figure: Figure, rules: &RuleSet) -> impl Iterator<Item = Self> {
        self.after.drops(rules, figure).filter_map(|made| self.after_a_drop(made, rules))
    }

    fn after_a_drop(&self, made: Move, rules: &RuleSet) -> Option<Self> {
        let (after, landed) = self.made(made, rules)?;
        let impact = self.impact + landed.merit();
        let merit = impact - Flaws::of(after.stack()).weight();
        Some(Self { after, impact, merit, ..*self })
    }

    /// Nothing, if the move is illegal or makes an expression fail.
    fn made(&self, made: Move, rules: &RuleSet) -> Option<(State, Impact)> {
        let (mut after, mut impact) = (self.after.clone(), Impact::default());
        after.step(rules, made, &mut impact).ok()?;
        (!impact.is_illegal).then_some((after, impact))
    }
}
