//! Asks the table which figures may come and which moves are legal, in a position that is given as a key.
//!
//! A key is a byte for each preview, and then the well's own key, which has the held figure in it.
//! At each position the adversary adds a figure behind the previews, and the player plays the first.

use super::Unsolved;
use super::pruning::Pruned;
use crate::blocks::Stack;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::model::{Rule, RuleSet};
use crate::table::{Figure, Keys, Lookahead, Move, Promises, State};
use crate::wording::{listed, quoted};

/// How many more lengths of input are tried against a promise.
const LONGER_INPUTS: usize = 10_000;

/// In the place of a preview: none has been shown yet, or the promises let no more figures come.
const NOT_YET: Figure = Figure(u8::MAX - 1);
const NO_MORE: Figure = Figure(u8::MAX);

pub struct Board {
    pruned: Pruned,
    pub promises: Promises,
    keys: Keys,
    /// The key of the empty well.
    pub start: Vec<u8>,
    /// The position that moves are tried from.
    state: State,
    previews: Vec<Figure>,
    /// The position as the promises see it after those, if there are any.
    ahead: Option<State>,
    lookahead: Lookahead,
    /// The holds and the drop of the turn that is being tried.
    turn: Vec<Move>,
    /// The key that the last move led to.
    key: Vec<u8>,
}

impl Board {
    pub fn new(rules: &RuleSet) -> Result<Self, Diagnostic> {
        let (state, promises) = (State::empty_well(rules)?, Promises::to_keep(rules)?);
        let pruned = Pruned::new(rules, &promises, &state)?;
        let keys = Keys::new(rules, &state, &pruned.influences);
        let mut start = vec![NOT_YET.0; rules.previews()];
        keys.write(&state, &mut start);
        Ok(Self {
            pruned,
            promises,
            keys,
            start,
            state,
            previews: Vec::new(),
            ahead: None,
            lookahead: Lookahead::default(),
            turn: Vec::new(),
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
        let (previews, well) = key.split_at(self.rules().previews());
        self.keys.restore(well, &mut self.state);
        if !previews.is_empty() {
            self.previews = previews.iter().copied().map(Figure).collect();
            let shown = Vec::from_iter(self.previews.iter().copied().filter(|&own| own < NOT_YET));
            self.ahead = Some(self.promises.ahead_of(&self.state, &shown));
        }
    }

    /// A value counts the figures that come. So many of those are never placed: the first previews
    /// are shown before any is played, and one figure stays in the hold.
    pub fn figures_in_waiting(&self) -> u32 {
        self.rules().previews() as u32 + u32::from(self.rules().hold().is_some())
    }

    /// Whether that one is still to come. The position is then worth one figure, though every move loses.
    pub fn has_an_empty_hold(&self) -> bool {
        self.rules().hold().is_some() && self.state.held(self.rules()).is_none()
    }

    pub fn key_of(&self, state: &State, previews: &[Figure]) -> Vec<u8> {
        let mut key = Vec::from_iter(previews.iter().map(|figure| figure.0));
        key.resize(self.rules().previews(), NO_MORE.0);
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
        match self.previews.first().copied() {
            _ if self.has_ended() => Ok(false),
            None => Ok(self.promise_against(figure)?.is_none()),
            Some(NO_MORE) => Ok(false),
            Some(_) if self.next_preview(figure)? == figure => Ok(true),
            // Where no figure may come, the previews must still be played. The first stands for that.
            Some(_) => Ok(figure == Figure(0) && self.is_out_of_figures()?),
        }
    }

    fn is_out_of_figures(&mut self) -> Result<bool, Unsolved> {
        for figure in Figure::all(self.rules()) {
            if self.next_preview(figure)? == figure {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A figure, if it may follow the previews.
    fn next_preview(&mut self, figure: Figure) -> Result<Figure, Unsolved> {
        let is_barred =
            self.previews.last() == Some(&NO_MORE) || self.promise_against(figure)?.is_some();
        Ok(if is_barred { NO_MORE } else { figure })
    }

    /// The figure that is played when another is added.
    pub fn figure_to_play(&self, added: Figure) -> Figure {
        self.previews.first().copied().unwrap_or(added)
    }

    /// The promise that keeps a figure from coming here.
    #[inline]
    pub fn promise_against(&mut self, figure: Figure) -> Result<Option<&Rule>, Unsolved> {
        self.promises
            .against(self.ahead.as_ref().unwrap_or(&self.state), figure)
            .map_err(Unsolved::Fault)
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

    /// Visits each legal turn once a figure is added, with the key and the blocks that it leaves.
    ///
    /// A turn ends where another figure is needed: with a drop, or with a hold that releases none.
    /// So no player lasts by holding for ever.
    #[inline]
    pub fn each_turn(
        &mut self,
        added: Figure,
        mut visit: impl FnMut(&[Move], &[u8], &Stack) -> Result<(), Unsolved>,
    ) -> Result<(), Unsolved> {
        let mut figure = self.figure_to_play(added);
        self.key.clear();
        if !self.previews.is_empty() {
            let last = self.next_preview(added)?;
            self.key.extend(self.previews[1..].iter().chain([&last]).map(|figure| figure.0));
        }
        let Self { pruned: Pruned { rules, moves, .. }, keys, state, lookahead, key, turn, .. } =
            self;
        let previews = key.len();
        let mut reach = |turn: &[Move], after: &State| {
            key.truncate(previews);
            keys.write(after, key);
            visit(turn, key, after.stack())
        };
        if figure == NOT_YET {
            return reach(&[], state);
        }
        turn.clear();
        let mut swapped = None;
        loop {
            let from = swapped.as_ref().unwrap_or(&*state);
            for &made in &moves[usize::from(figure.0)] {
                if let Some(after) = lookahead.legal(from, rules, made).map_err(Unsolved::Fault)? {
                    turn.push(made);
                    reach(turn, after)?;
                    turn.pop();
                }
            }
            let hold = Move::hold(figure, rules).filter(|_| turn.len() < limits::HOLDS_IN_A_ROW);
            let Some(hold) = hold else { return Ok(()) };
            let Some(after) = lookahead.legal(from, rules, hold).map_err(Unsolved::Fault)? else {
                return Ok(());
            };
            turn.push(hold);
            match after.released(rules).filter(|_| !after.is_over()) {
                Some(released) => (figure, swapped) = (released, Some(after.clone())),
                None => return reach(turn, after),
            }
        }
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
