//! Which figures may come. A promise is about the input, so whoever picks the figures keeps it.

use std::slice;
use std::sync::Arc;

use super::{Figure, FirstBreach, Move, State, Worded, WordedBreach};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Fault, Life, Register, TableRegister, UsedBy, Value};
use crate::model::{Moment, Reads, Rule, RuleSet, Update, reads};
use crate::wording::quoted;

/// What it takes to tell whether a promise is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PromiseBasis {
    /// How many figures there are.
    Count,
    /// The figures, in order.
    Figures,
    /// Where the player has put the earlier ones too.
    Well,
    /// Where the player puts this one, which nobody can know as they pick it.
    Choice,
}

impl PromiseBasis {
    fn of(promise: &Rule, rules: &RuleSet) -> Self {
        let is_placed = |reads: &Reads| {
            TableRegister::of(UsedBy::Well).any(|row| {
                matches!(row.life, Life::Placement | Life::Outcome) && reads.contains(&row.first)
            })
        };
        let (own, all) = (reads(promise.inputs()), rules.influences(promise.inputs()));
        let has_landed = matches!(promise.moment, Moment::Landing | Moment::Clearing);
        let follows_holds = all.contains(&Register::CALL) || all.contains(&Register::CALLS);
        if is_placed(&own)
            || promise.moment.calls().is_some()
            || has_landed && own.contains(&Register::LINES)
        {
            Self::Choice
        } else if is_placed(&all) || all.contains(&Register::LINES) || follows_holds {
            Self::Well
        } else if all.contains(&Register::FIGURE) {
            Self::Figures
        } else {
            Self::Count
        }
    }
}

/// The promises of a game, apart from those `at start`.
#[derive(Clone, Debug)]
pub struct Promises {
    all: Vec<(Arc<Rule>, PromiseBasis)>,
    /// The updates of the facts that they depend on: as a figure arrives, and after its move.
    on_arrival: Vec<Update>,
    after_move: Vec<Update>,
    scratch: State,
}

impl Promises {
    pub fn of(rules: &RuleSet) -> Self {
        let own = rules.rules.iter().filter(|rule| rule.promise && rule.moment != Moment::Start);
        let influences = rules.influences(own.clone().flat_map(|promise| promise.inputs()));
        let updates = |moment| {
            let all = rules.stage(moment).updates.iter();
            all.filter(|update| influences.contains(&update.register)).cloned().collect()
        };
        Self {
            all: own.map(|promise| (promise.clone(), PromiseBasis::of(promise, rules))).collect(),
            on_arrival: updates(Moment::Arrival),
            after_move: updates(Moment::AfterMove),
            scratch: State::default(),
        }
    }

    /// The same for whoever is to pick the figures. A hold lets the player change their order, and a
    /// preview has them picked early, so not every promise can be kept then.
    pub fn to_keep(rules: &RuleSet) -> Result<Self, Diagnostic> {
        let (promises, has_a_hold) = (Self::of(rules), rules.hold().is_some());
        let of_figures = |&(promise, basis): &(&Rule, _)| {
            promise.moment.has_move() && matches!(basis, PromiseBasis::Figures | PromiseBasis::Well)
        };
        for (promise, basis) in promises.iter().filter(of_figures) {
            let read = rules.influences(promise.inputs());
            let follows_drops = promise.moment != Moment::Arrival
                || promises.after_move.iter().any(|update| read.contains(&update.register));
            let (reason, help) = if has_a_hold && follows_drops {
                (
                    "a hold changes the order in which figures are dropped",
                    "try it `on arrival`, and update what it remembers `on arrival` too",
                )
            } else if rules.previews() > 0 && basis == PromiseBasis::Well {
                (
                    "a figure is shown before the earlier ones have been played",
                    "let it read only the figures, or make it an ordinary rule",
                )
            } else {
                continue;
            };
            let message = format!("the promise {} cannot be kept: {reason}", quoted(&promise.name));
            return Err(Diagnostic::new(Code::Unsearchable, message)
                .at(rules.sources.site(promise.condition_span))
                .with_help(help));
        }
        Ok(promises)
    }

    /// A game as the promises will see it once some more figures have come. A fault stays in it.
    pub fn ahead_of(&self, state: &State, figures: &[Figure]) -> State {
        let mut ahead = state.clone();
        let _ = figures.iter().try_for_each(|&figure| self.count_in(&mut ahead, figure));
        ahead
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Rule, PromiseBasis)> {
        self.all.iter().map(|(promise, basis)| (&**promise, *basis))
    }

    /// A promise that a figure would break by coming now, wherever the player put it.
    #[inline]
    pub fn against(&mut self, state: &State, figure: Figure) -> Result<Option<&Rule>, Fault> {
        let asked =
            |promise: &Rule, basis| promise.moment.has_move() && basis < PromiseBasis::Choice;
        self.first_broken(state, asked, |scratch| scratch.announce(figure))
    }

    /// A promise that the input would break by ending now.
    pub fn against_ending(&mut self, state: &State) -> Result<Option<&Rule>, Fault> {
        self.first_broken(state, |promise, _| promise.moment == Moment::End, |_| ())
    }

    /// Whether one of some promises `at end`, by index, would be broken by ending now.
    pub fn is_any_broken(&mut self, state: &State, some: &[usize]) -> bool {
        matches!(
            self.first_broken(state, |promise, _| some.contains(&promise.index), |_| ()),
            Ok(Some(_))
        )
    }

    /// The first promise that some figures break, and the figure at which, unless it is at their end.
    pub fn against_input(
        &mut self,
        start: &State,
        rules: &RuleSet,
        figures: &[Figure],
    ) -> Result<Option<(WordedBreach, Option<usize>)>, Fault> {
        let mut state = start.clone();
        for (index, &figure) in figures.iter().enumerate() {
            if let Some(rule) = self.against(&state, figure)?.map(|promise| promise.index) {
                return Ok(self.worded(rule, rules).zip(Some(Some(index))));
            }
            self.count_in(&mut state, figure)?;
        }
        let rule = self.against_ending(&state)?.map(|promise| promise.index);
        Ok(rule.and_then(|rule| self.worded(rule, rules)).zip(Some(None)))
    }

    /// A promise `at end` that so many whole rounds break, whichever cards they have.
    pub fn against_length(
        &mut self,
        start: &State,
        rules: &RuleSet,
        rounds: &[Vec<Move>],
    ) -> Option<WordedBreach> {
        let givens = rules.givens.iter().map(|given| given.fact.register);
        let known: Reads = givens.chain([Register::ROUND, Register::MOVE]).collect();
        let asked = |promise: &Rule, _| {
            promise.moment == Moment::End && reads(promise.inputs()).is_subset(&known)
        };
        let broken = self.first_broken(start, asked, |scratch| {
            scratch.machine[Register::ROUND] = rounds.len() as Value;
            scratch.machine[Register::MOVE] = rounds.iter().map(Vec::len).sum::<usize>() as Value;
        });
        let rule = broken.ok()??.index;
        self.worded(rule, rules)
    }

    /// What a promise says that has just been found broken.
    fn worded(&mut self, promise: usize, rules: &RuleSet) -> Option<WordedBreach> {
        let mut words = Worded::new(rules, |_| true);
        self.scratch.judge(&rules.rules[promise..=promise], &mut words);
        words.breach
    }

    /// Lets a figure come without dropping it. Only promises about the figures can be asked then.
    pub fn count_in(&self, state: &mut State, figure: Figure) -> Result<(), Fault> {
        state.announce(figure);
        state.update(&self.on_arrival, &mut FirstBreach::default());
        state.update(&self.after_move, &mut FirstBreach::default());
        state.check()
    }

    #[inline]
    fn first_broken(
        &mut self,
        state: &State,
        asked: impl Fn(&Rule, PromiseBasis) -> bool,
        prepare: impl Fn(&mut State),
    ) -> Result<Option<&Rule>, Fault> {
        for (promise, _) in self.all.iter().filter(|(promise, basis)| asked(promise, *basis)) {
            let mut breach = FirstBreach::default();
            self.scratch.clone_from(state);
            prepare(&mut self.scratch);
            if promise.moment.has_move() && promise.moment != Moment::Arrival {
                self.scratch.update(&self.on_arrival, &mut FirstBreach::default());
            }
            self.scratch.judge(slice::from_ref(promise), &mut breach);
            self.scratch.check()?;
            if breach.0.is_some() {
                return Ok(Some(promise));
            }
        }
        Ok(None)
    }
}

impl State {
    fn announce(&mut self, figure: Figure) {
        self.machine[Register::MOVE] += 1;
        self.machine[Register::FIGURE] = figure.0.into();
    }
}
