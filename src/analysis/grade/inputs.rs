//! Sequences of figures that keep every promise.

use crate::analysis::random::Dice;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::RuleSet;
use crate::table::{Basis, Figure, Promises, State};
use crate::wording::quoted;

/// Short sequences grow until there would be more than this many in all.
const SHORT_RUNS: usize = 400;
const LONGEST_SHORT: usize = 8;

pub struct Inputs<'a> {
    rules: &'a RuleSet,
    promises: Promises,
    start: State,
}

/// The start of a sequence, and all that the promises remember of it.
#[derive(Clone)]
struct Prefix {
    figures: Vec<Figure>,
    state: State,
}

impl<'a> Inputs<'a> {
    pub fn new(rules: &'a RuleSet, start: State) -> Result<Self, Diagnostic> {
        let promises = Promises::of(rules);
        if let Some((promise, _)) = promises.iter().find(|&(_, basis)| basis >= Basis::Well) {
            let message = format!(
                "no input can be sure to keep the promise {}: it depends on the player's moves",
                quoted(&promise.name)
            );
            return Err(Diagnostic::new(Code::Unsearchable, message)
                .at(rules.sources.site(promise.condition_span))
                .with_help("let it read only the figures, or make it an ordinary rule"));
        }
        Ok(Self { rules, promises, start })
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
            let (figure, next) = options.swap_remove(dice.below(options.len()));
            figures.push(figure);
            (state, whole) = (next, keeps_ending.then_some(figures.len()).or(whole));
        }
        figures.truncate(whole?);
        Some(figures).filter(|figures| !figures.is_empty())
    }

    pub fn keeps_promises(&mut self, figures: &[Figure]) -> bool {
        self.after(figures).is_some_and(|state| self.may_end(&state))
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
        matches!(self.promises.against_ending(state), Ok(None))
    }
}
