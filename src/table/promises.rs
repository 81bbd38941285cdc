//! Which figures may come. A promise is about the input, so whoever picks the figures keeps it.

use std::slice;
use std::sync::Arc;

use super::{Figure, FirstBreach, Move, State, Worded, WordedBreach};
use crate::eval::{Fault, Life, Register, TableRegister, UsedBy, Value};
use crate::model::{Moment, Reads, Rule, RuleSet, Update, reads};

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
        if is_placed(&own) || has_landed && own.contains(&Register::LINES) {
            Self::Choice
        } else if is_placed(&all) || all.contains(&Register::LINES) {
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
    /// The updates of the facts that they depend on.
    updates: Vec<Update>,
    scratch: State,
}

impl Promises {
    pub fn of(rules: &RuleSet) -> Self {
        let own = rules.rules.iter().filter(|rule| rule.promise && rule.moment != Moment::Start);
        let influences = rules.influences(own.clone().flat_map(|promise| promise.inputs()));
        let updates = rules.stage(Moment::AfterMove).updates.iter();
        Self {
            all: own.map(|promise| (promise.clone(), PromiseBasis::of(promise, rules))).collect(),
            updates: updates
                .filter(|update| influences.contains(&update.register))
                .cloned()
                .collect(),
            scratch: State::default(),
        }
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
        state.update(&self.updates, &mut FirstBreach::default());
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
