//! The moves that a table offers, and a way to try them out.

use super::{FirstBreach, Progress, State};
use crate::blocks::bits;
use crate::eval::{Fault, Vocabulary};
use crate::model::RuleSet;
use crate::source::Span;
use crate::wording::{listed, quoted};

/// A card of one rule set's deck. [`Rules::card`](crate::Rules::card) finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(pub(crate) u8);

/// A call of one rule set, with its values. [`Rules::call`](crate::Rules::call) finds one by its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Call(pub(crate) u16);

/// A figure of one rule set. [`Rules::figure`](crate::Rules::figure) finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Figure(pub(crate) u8);

impl Figure {
    pub(crate) fn all(rules: &RuleSet) -> impl Iterator<Item = Self> + use<> {
        (0..rules.vocabulary.figures.len() as u8).map(Self)
    }
}

/// One move, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// The player whose turn it is lays a card.
    Play(Card),
    /// A figure falls down the well.
    Drop {
        /// The figure that falls.
        figure: Figure,
        /// The column of the turned figure's leftmost block, from 0.
        position: i64,
        /// Counter-clockwise quarter turns.
        rotation: i64,
    },
    /// The player whose turn it is makes a call, such as a bid.
    Call(Call),
}

impl Move {
    #[inline]
    pub(crate) fn is_from(self, vocabulary: &Vocabulary) -> bool {
        match self {
            Self::Play(card) => usize::from(card.0) < vocabulary.deck.len(),
            Self::Call(call) => usize::from(call.0) < vocabulary.calls.texts.len(),
            Self::Drop { figure, .. } => usize::from(figure.0) < vocabulary.figures.len(),
        }
    }

    /// A card's name, a call's text, or a figure with its position and rotation.
    pub(crate) fn text(self, vocabulary: &Vocabulary) -> String {
        match self {
            Self::Play(card) => vocabulary.card_name(card.0.into()).to_owned(),
            Self::Call(call) => vocabulary.calls.texts[usize::from(call.0)].clone(),
            Self::Drop { figure, position, rotation } => {
                format!("{} {position} {rotation}", vocabulary.figures[usize::from(figure.0)].name)
            }
        }
    }
}

/// Why a move cannot be made now, whatever the rules would say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// This part of the rules has ended the game.
    Ended(Span),
    CallsOver,
    /// This phase is not over.
    CallsGoOn(usize),
    /// This phase takes other calls.
    NotTaken(usize),
}

impl Misfit {
    /// The message and the help.
    pub fn in_words(self, next: Move, state: &State, rules: &RuleSet) -> (String, String) {
        let (vocabulary, text) = (&rules.vocabulary, quoted(next.text(&rules.vocabulary)));
        let phase = |phase: usize| quoted(&vocabulary.phases[phase]);
        let turn = || format!("it is {}'s turn", vocabulary.player(state.mover()));
        match self {
            Self::Ended(_) => (
                format!("{text} comes after the rules have ended the game"),
                "end the log there".to_owned(),
            ),
            Self::CallsOver => (
                format!("{text} comes after the calls have ended"),
                "remove it, or look for a wrong call before it".to_owned(),
            ),
            Self::CallsGoOn(own) => (
                format!("{text} is played before the calls have ended"),
                format!("{} in the phase {}; add the calls that it lacks", turn(), phase(own)),
            ),
            Self::NotTaken(own) => {
                let forms = rules.phases()[own]
                    .takes
                    .iter()
                    .map(|&form| quoted(&vocabulary.calls.forms[usize::from(form)].name));
                (
                    format!("{text} cannot be called in the phase {}", phase(own)),
                    format!("{}, and that phase takes {}", turn(), listed(forms, "or")),
                )
            }
        }
    }

    /// The part of the rules concerned.
    pub fn span(self, rules: &RuleSet) -> Option<Span> {
        match self {
            Self::Ended(span) => Some(span),
            Self::CallsOver => None,
            Self::CallsGoOn(phase) | Self::NotTaken(phase) => Some(rules.phases()[phase].span),
        }
    }
}

impl State {
    /// Every call of this phase, each card of the deck, or every way to drop each figure between the walls.
    pub fn offered<'r>(&self, rules: &'r RuleSet) -> impl Iterator<Item = Move> + use<'r> {
        let (vocabulary, width) = (&rules.vocabulary, self.stack().width());
        let phase = self.phase(rules).map(|phase| &rules.phases()[phase]);
        let forms = phase.into_iter().flat_map(|phase| &phase.takes);
        let calls = forms.flat_map(|&form| vocabulary.calls.forms[usize::from(form)].calls.clone());
        let cards = bits(if phase.is_some() { 0 } else { vocabulary.faces });
        (calls.map(|call| Move::Call(Call(call as u16))))
            .chain(cards.map(|card| Move::Play(Card(card as u8))))
            .chain(Figure::all(rules).flat_map(move |figure| drops(rules, width, figure)))
    }

    #[inline]
    pub fn misfit(&self, rules: &RuleSet, next: Move) -> Option<Misfit> {
        if let Progress::Ended(span) = self.progress {
            return Some(Misfit::Ended(span));
        }
        match (next, self.phase(rules)) {
            (Move::Call(_), None) => Some(Misfit::CallsOver),
            (Move::Call(call), Some(phase)) => {
                let form = rules.vocabulary.calls.form_of[usize::from(call.0)];
                (!rules.phases()[phase].takes.contains(&form)).then_some(Misfit::NotTaken(phase))
            }
            (_, phase) => phase.map(Misfit::CallsGoOn),
        }
    }

    #[inline(never)]
    pub(super) fn has_legal_move(&self, rules: &RuleSet) -> bool {
        let mut lookahead = Lookahead::default();
        // A move that cannot be worked out does not end the game, so that its fault shows.
        self.offered(rules).any(|next| lookahead.judge(self, rules, next) != Ok(false))
    }

    /// The offered moves of one figure.
    pub fn drops(&self, rules: &RuleSet, figure: Figure) -> impl Iterator<Item = Move> + use<> {
        drops(rules, self.stack().width(), figure)
    }
}

fn drops(rules: &RuleSet, width: usize, figure: Figure) -> impl Iterator<Item = Move> + use<> {
    let shapes = &rules.vocabulary.figures[usize::from(figure.0)].rotations;
    let spare = shapes.each_ref().map(|shape| width as i64 - shape.width() as i64);
    (0..).zip(spare).flat_map(move |(rotation, spare)| {
        (0..=spare).map(move |position| Move::Drop { figure, position, rotation })
    })
}

/// Tries moves on a copy of a game. It keeps the copy's memory from one try to the next.
#[derive(Clone, Debug, Default)]
pub struct Lookahead(State);

impl Lookahead {
    /// The game after a move, if that breaks no rule.
    #[inline]
    pub fn legal(
        &mut self,
        from: &State,
        rules: &RuleSet,
        next: Move,
    ) -> Result<Option<&State>, Fault> {
        let mut breach = FirstBreach::default();
        self.0.clone_from(from);
        let stepped = self.0.step(rules, next, &mut breach);
        if breach.0.is_some() { Ok(None) } else { stepped.map(|()| Some(&self.0)) }
    }

    /// For an offered move.
    #[inline]
    pub fn allows(&mut self, from: &State, rules: &RuleSet, next: Move) -> bool {
        !from.is_over() && self.judge(from, rules, next) == Ok(true)
    }

    /// Whether a move breaks no rule. A fault after a broken rule makes no difference to that.
    #[inline]
    fn judge(&mut self, from: &State, rules: &RuleSet, next: Move) -> Result<bool, Fault> {
        let mut breach = FirstBreach::default();
        self.0.clone_from(from);
        let made = self.0.make(rules, next, &mut breach);
        if breach.0.is_some() { Ok(false) } else { made.map(|()| true) }
    }

    /// Whether the table can carry a move out, legal or not.
    pub fn can_make(&mut self, from: &State, rules: &RuleSet, next: Move) -> bool {
        self.0.clone_from(from);
        self.0.step(rules, next, &mut FirstBreach::default()).is_ok()
    }

    /// The first rule that a game would break by ending here.
    pub fn ending(&mut self, from: &State, rules: &RuleSet) -> Result<FirstBreach, Fault> {
        let mut breach = FirstBreach::default();
        self.0.clone_from(from);
        self.0.finish(rules, &mut breach).and_then(|()| self.0.scores(rules)).map(|_| breach)
    }
}
