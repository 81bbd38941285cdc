//! Sequences of figures that keep every promise.

use std::collections::HashSet;

use crate::host::Dice;
use crate::model::RuleSet;
use crate::table::{Figure, Promises, State};

/// Short sequences grow until there would be more than this many in all.
const SHORT_RUNS: usize = 400;
const LONGEST_SHORT: usize = 8;
/// Promises that allow so many figures are taken to set no bound, and the usual number is used.
const UNBOUNDED: usize = 100_001;
const USUAL_MOST: usize = 1000;
/// A sequence may not be let end at its length, so it is begun this many times.
const ATTEMPTS: usize = 20;

pub struct PromisedFigures<'a> {
    rules: &'a RuleSet,
    promises: Promises,
    start: State,
    /// The last promise that turned an end down.
    pub objection: Option<usize>,
}

/// The figures to prefer, where the promises leave a choice.
#[derive(Clone)]
pub enum Pattern {
    Any,
    Among(Vec<Figure>),
    /// These, over and over.
    Cycle(Vec<Figure>),
    /// The last figure again, with this chance.
    Streaks(f64),
}

impl Pattern {
    /// One of any kind but `Any`.
    pub fn random(rules: &RuleSet, dice: &mut Dice) -> Self {
        let mut all = dice.shuffled(Figure::all(rules));
        match dice.below(3) {
            0 => {
                all.truncate(1 + dice.below((all.len() - 1).max(1)));
                Self::Among(all)
            }
            1 => Self::Cycle((0..2 + dice.below(6)).map(|_| all[dice.below(all.len())]).collect()),
            _ => Self::Streaks([0.7, 0.9, 0.98][dice.below(3)]),
        }
    }

    /// Has every stretch of figures in it, up to the longest stretches that fit into `length`.
    /// Whatever a few figures in a row can do to a well, they do here.
    pub fn every_stretch(rules: &RuleSet, length: usize) -> Self {
        let all = Vec::from_iter(Figure::all(rules));
        let fits = |&size: &usize| all.len().pow(size as u32) + size <= length + 1;
        let size = (1..=LONGEST_SHORT).take_while(fits).last().unwrap_or(1);

        // Always taking the last figure that makes a new stretch gives a de Bruijn sequence.
        let mut places = vec![0; size];
        let mut seen = HashSet::from([places.clone()]);
        loop {
            let recent = &places[places.len() + 1 - size..];
            let is_new = |&next: &usize| seen.insert([recent, &[next]].concat());
            let Some(next) = (0..all.len()).rev().find(is_new) else { break };
            places.push(next);
        }
        Self::Cycle(places.into_iter().map(|place| all[place]).collect())
    }

    fn after(&self, figures: &[Figure], dice: &mut Dice) -> Option<Figure> {
        match self {
            Self::Any => None,
            Self::Among(some) => Some(some[dice.below(some.len())]),
            Self::Cycle(cycle) => Some(cycle[figures.len() % cycle.len()]),
            Self::Streaks(chance) => figures.last().copied().filter(|_| dice.chance(*chance)),
        }
    }
}

/// The start of a sequence, and all that the promises remember of it.
#[derive(Clone)]
struct Prefix {
    figures: Vec<Figure>,
    state: State,
}

impl<'a> PromisedFigures<'a> {
    pub fn new(rules: &'a RuleSet, start: &State) -> Self {
        Self { rules, promises: Promises::of(rules), start: start.clone(), objection: None }
    }

    /// The most figures, up to `most`, that a sequence turned out to have.
    pub fn longest(&mut self, most: usize) -> usize {
        self.random(&[], most, &Pattern::Any, &mut Dice::new(0, 0))
            .map_or(0, |figures| figures.len())
    }

    /// The most figures that the promises allow.
    pub fn full_length(&mut self) -> usize {
        // A promise such as "an even number" cuts a sequence back a little.
        let longest = self.longest(UNBOUNDED + USUAL_MOST);
        if longest < UNBOUNDED { longest } else { self.longest(USUAL_MOST) }
    }

    /// A sequence of just that length, if one turns up.
    pub fn exactly(
        &mut self,
        start: &[Figure],
        length: usize,
        pattern: &Pattern,
        dice: &mut Dice,
    ) -> Option<Vec<Figure>> {
        let patterns = [pattern].into_iter().chain([&Pattern::Any; ATTEMPTS]);
        let mut tries = patterns.filter_map(|pattern| self.random(start, length, pattern, dice));
        tries.find(|figures| figures.len() == length)
    }

    /// Every sequence up to some length, the shorter ones first, with those that start alike together.
    pub fn short(&mut self) -> Vec<Vec<Figure>> {
        let (mut all, mut prefixes) = (Vec::new(), vec![self.empty()]);
        for _ in 0..LONGEST_SHORT {
            let longer = |prefix: &Prefix| -> Vec<_> {
                let options = self.options(&prefix.state).into_iter();
                options
                    .map(|(figure, state)| Prefix {
                        figures: [&prefix.figures[..], &[figure]].concat(),
                        state,
                    })
                    .collect()
            };
            prefixes = prefixes.iter().flat_map(longer).collect();
            if all.len() + prefixes.len() > SHORT_RUNS {
                break;
            }
            let whole = prefixes.iter().filter(|prefix| self.may_end(&prefix.state));
            all.extend(whole.map(|prefix| prefix.figures.clone()));
        }
        all
    }

    /// Goes on from `figures`, towards `length`. It is cut back to where it last kept every promise.
    pub fn random(
        &mut self,
        figures: &[Figure],
        length: usize,
        pattern: &Pattern,
        dice: &mut Dice,
    ) -> Option<Vec<Figure>> {
        let (mut state, mut figures) = (self.after(figures)?, figures.to_vec());
        let mut whole = self.may_end(&state).then_some(figures.len());
        while figures.len() < length {
            let (mut options, others): (Vec<_>, Vec<_>) =
                self.options(&state).into_iter().partition(|(_, next)| self.may_end(next));
            let keeps_ending = !options.is_empty();
            // A promise such as "at most three bars" is kept by not breaking it while it holds.
            if !keeps_ending {
                options = others;
            }
            if options.is_empty() {
                break;
            }
            let wish = pattern.after(&figures, dice);
            let wished = options.iter().position(|&(figure, _)| Some(figure) == wish);
            let (figure, next) =
                options.swap_remove(wished.unwrap_or_else(|| dice.below(options.len())));
            figures.push(figure);
            (state, whole) = (next, keeps_ending.then_some(figures.len()).or(whole));
        }
        figures.truncate(whole?);
        Some(figures).filter(|figures| !figures.is_empty())
    }

    fn empty(&self) -> Prefix {
        Prefix { figures: Vec::new(), state: self.start.clone() }
    }

    fn after(&mut self, figures: &[Figure]) -> Option<State> {
        let mut state = self.start.clone();
        figures.iter().all(|&figure| self.add(&mut state, figure)).then_some(state)
    }

    /// Each figure that may come, and the state after it.
    fn options(&mut self, state: &State) -> Vec<(Figure, State)> {
        let figures = Figure::all(self.rules);
        let option = |figure| {
            let mut next = state.clone();
            self.add(&mut next, figure).then_some((figure, next))
        };
        figures.filter_map(option).collect()
    }

    /// A promise that cannot be worked out is not known to be kept.
    fn add(&mut self, state: &mut State, figure: Figure) -> bool {
        matches!(self.promises.against(state, figure), Ok(None))
            && self.promises.count_in(state, figure).is_ok()
    }

    fn may_end(&mut self, state: &State) -> bool {
        let Ok(objection) = self.promises.against_ending(state) else { return false };
        self.objection = objection.map(|promise| promise.index).or(self.objection);
        objection.is_none()
    }
}
