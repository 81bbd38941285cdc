//! Asks the table which figures may come and which moves are legal, in a well that is given as a key.

use super::Unsolved;
use super::pruning::Pruned;
use crate::blocks::Stack;
use crate::diagnostic::Diagnostic;
use crate::model::{Rule, RuleSet};
use crate::table::{Figure, Keys, Lookahead, Move, Promises, State};
use crate::wording::{listed, quoted};

/// How many more lengths of input are tried against a promise.
const LONGER_INPUTS: usize = 10_000;

pub struct Board {
    pruned: Pruned,
    pub promises: Promises,
    keys: Keys,
    /// The key of the empty well.
    pub start: Vec<u8>,
    /// The position that moves are tried from.
    state: State,
    lookahead: Lookahead,
    /// The key that the last move led to.
    key: Vec<u8>,
}

impl Board {
    pub fn new(rules: &RuleSet) -> Result<Self, Diagnostic> {
        let (state, promises) = (State::empty_well(rules)?, Promises::of(rules));
        let pruned = Pruned::new(rules, &promises, &state)?;
        let (keys, mut start) = (Keys::new(rules, &state, &pruned.influences), Vec::new());
        keys.write(&state, &mut start);
        Ok(Self {
            pruned,
            promises,
            keys,
            start,
            state,
            lookahead: Lookahead::default(),
            key: Vec::new(),
        })
    }

    pub fn rules(&self) -> &RuleSet {
        &self.pruned.rules
    }

    pub fn figures(&self) -> usize {
        self.pruned.moves.len()
    }

    /// Makes a key the position that moves are tried from.
    pub fn enter(&mut self, key: &[u8]) {
        self.keys.restore(key, &mut self.state);
    }

    pub fn key_of(&self, state: &State) -> Vec<u8> {
        let mut key = Vec::new();
        self.keys.write(state, &mut key);
        key
    }

    /// The blocks of the position that was last entered.
    pub fn stack(&self) -> &Stack {
        self.state.stack()
    }

    /// Whether the rules have ended the game here, so that the player can no longer lose.
    pub fn has_ended(&self) -> bool {
        self.state.is_over()
    }

    #[inline]
    pub fn may_come(&mut self, figure: Figure) -> Result<bool, Unsolved> {
        Ok(!self.has_ended() && self.promise_against(figure)?.is_none())
    }

    /// The promise that keeps a figure from coming here.
    #[inline]
    pub fn promise_against(&mut self, figure: Figure) -> Result<Option<&Rule>, Unsolved> {
        self.promises.against(&self.state, figure).map_err(Unsolved::Fault)
    }

    /// The promise that no input of more than so many figures keeps.
    pub fn promise_against_more_than(&mut self, figures: usize) -> Option<String> {
        let (mut state, mut against) = (self.state.clone(), None);
        for count in 1..=figures + LONGER_INPUTS {
            self.promises.count_in(&mut state, Figure(0)).ok()?;
            if count > figures {
                against = Some(self.promises.against_ending(&state).ok()??.name.clone());
            }
        }
        against
    }

    /// Visits each legal move of a figure, with the key and the blocks that it leaves.
    #[inline]
    pub fn each_move(
        &mut self,
        figure: Figure,
        mut visit: impl FnMut(Move, &[u8], &Stack) -> Result<(), Unsolved>,
    ) -> Result<(), Unsolved> {
        let Self { pruned: Pruned { rules, moves, .. }, keys, state, lookahead, key, .. } = self;
        for &made in &moves[usize::from(figure.0)] {
            if let Some(after) = lookahead.legal(state, rules, made).map_err(Unsolved::Fault)? {
                key.clear();
                keys.write(after, key);
                visit(made, key, after.stack())?;
            }
        }
        Ok(())
    }

    /// A move for a figure that has no legal one.
    pub fn any_move(&self, figure: Figure) -> Move {
        let first = self.pruned.moves[usize::from(figure.0)].first().copied();
        let between_walls = || self.state.drops(self.rules(), figure).next();
        first.or_else(between_walls).unwrap_or(Move::Drop { figure, position: 0, rotation: 0 })
    }

    /// Names the remembered facts, as each of their values makes every well a new position.
    pub fn memory_hint(&self) -> String {
        let live = Keys::live_facts(self.rules(), &self.pruned.influences);
        let names: Vec<_> = live.map(|fact| quoted(&fact.name)).collect();
        if names.is_empty() {
            return String::new();
        }
        format!(
            "; the search also tells apart every value of {}, so keep those bounded",
            listed(names, "and")
        )
    }
}
