//! The moves that a table offers.

use super::{Progress, State};
use crate::eval::{CardSet, Kind, Register, Vocabulary, elements};
use crate::model::{RuleSet, Timing};
use crate::source::Span;
use crate::wording::{listed, quoted};

/// A card, by the place of its first copy in the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(pub(crate) u8);

/// A call with its values, by its place among all of the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Call(pub(crate) u16);

/// A figure, by its place among the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Figure(pub(crate) u8);

impl Card {
    /// Laying each card of a set.
    pub(crate) fn moves(cards: CardSet) -> impl Iterator<Item = Move> {
        cards.places().map(|card| Move::Play(Self(card as u8)))
    }
}

impl Figure {
    pub(crate) fn name(self, vocabulary: &Vocabulary) -> &str {
        &vocabulary.figures[usize::from(self.0)].name
    }

    pub(crate) fn all(rules: &RuleSet) -> impl Iterator<Item = Self> + use<> {
        (0..rules.vocabulary.figures.len() as u8).map(Self)
    }
}

/// One move, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The player whose turn it is makes a call, such as a bid, or in a well a hold.
    Call(Call),
}

impl Move {
    /// Making the call that has a place among the game's.
    pub(crate) fn call(place: usize) -> Self {
        Self::Call(Call(place as u16))
    }

    /// All that a game has: its cards, its calls, and its drops into a well of some width.
    pub(crate) fn all(rules: &RuleSet, width: usize) -> impl Iterator<Item = Self> {
        let vocabulary = &rules.vocabulary;
        let is_first_copy =
            |&card: &usize| vocabulary.find(Kind::Card, vocabulary.card_name(card)) == Some(card);
        let cards = (0..vocabulary.deck.len()).filter(is_first_copy);
        (cards.map(|card| Self::Play(Card(card as u8))))
            .chain((0..vocabulary.calls.texts.len()).map(Self::call))
            .chain(Figure::all(rules).flat_map(move |figure| drops(rules, width, figure)))
    }

    /// A card's name, a call, or a figure with its position and rotation.
    pub(crate) fn from_text(text: &str, vocabulary: &Vocabulary) -> Option<Self> {
        if let Some(card) = vocabulary.find(Kind::Card, text) {
            return Some(Self::Play(Card(card as u8)));
        }
        if let Some(call) = vocabulary.calls.find(text) {
            return Some(Self::call(call));
        }
        let [figure, position, rotation] =
            text.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
        let figure = Figure(vocabulary.find(Kind::Figure, figure)? as u8);
        Some(Self::Drop {
            figure,
            position: position.parse().ok()?,
            rotation: rotation.parse().ok()?,
        })
    }

    pub(crate) fn card(self) -> Option<Card> {
        if let Self::Play(card) = self { Some(card) } else { None }
    }

    pub(crate) fn is_a_drop(self) -> bool {
        matches!(self, Self::Drop { .. })
    }

    /// The figure that it drops or holds.
    pub(crate) fn figure(self, rules: &RuleSet) -> Option<Figure> {
        match self {
            Self::Drop { figure, .. } => Some(figure),
            Self::Call(call) => rules.well().map(|_| Figure(call.0 as u8)),
            Self::Play(_) => None,
        }
    }

    /// Putting a figure into the hold, if the game has one. Its calls are in the order of the figures.
    #[inline]
    pub(crate) fn hold(figure: Figure, rules: &RuleSet) -> Option<Self> {
        rules.hold().map(|_| Self::call(figure.0.into()))
    }

    /// The move that has the same name in another vocabulary.
    pub(crate) fn in_terms_of(self, other: &Vocabulary, own: &Vocabulary) -> Option<Self> {
        Some(match self {
            Self::Play(_) => Self::Play(Card(other.find(Kind::Card, &self.text(own))? as u8)),
            Self::Call(_) => Self::call(other.calls.find(&self.text(own))?),
            Self::Drop { figure, position, rotation } => {
                let figure = other.find(Kind::Figure, &own.figures[usize::from(figure.0)].name)?;
                Self::Drop { figure: Figure(figure as u8), position, rotation }
            }
        })
    }

    /// That of the card, the call or the figure.
    pub(crate) fn name(self, vocabulary: &Vocabulary) -> &str {
        match self {
            Self::Play(card) => vocabulary.card_name(card.0.into()),
            Self::Call(call) => &vocabulary.calls.texts[usize::from(call.0)],
            Self::Drop { figure, .. } => figure.name(vocabulary),
        }
    }

    /// Its name, and for a figure also its position and rotation.
    pub(crate) fn text(self, vocabulary: &Vocabulary) -> String {
        let name = self.name(vocabulary);
        match self {
            Self::Play(_) | Self::Call(_) => name.to_owned(),
            Self::Drop { position, rotation, .. } => format!("{name} {position} {rotation}"),
        }
    }
}

/// Why a move cannot be made now, whatever the rules would say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// This part of the rules has ended the game.
    Ended(Span),
    CallsOver,
    /// A card is next, and this form of call may not come before it.
    NotOffered(u8),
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
            Self::NotOffered(_) => {
                let offered = state
                    .offered_forms(rules)
                    .map(|form| quoted(&vocabulary.calls.forms[usize::from(form)].name));
                let help = if state.has_offers() {
                    format!("{} to lay a card, or first to call {}", turn(), listed(offered, "or"))
                } else {
                    format!("{} to lay a card, and no call is on offer", turn())
                };
                (format!("{text} is not offered here"), help)
            }
            Self::CallsGoOn(own) => (
                match rules.phases()[own].timing {
                    Timing::Opening => format!("{text} is played before the calls have ended"),
                    _ => format!("{text} is played where a call is due"),
                },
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
            Self::NotOffered(form) => {
                let offer = rules.tricks()?.offers.iter().find(|offer| offer.form == form);
                let phase = rules.phases().iter().find(|phase| phase.takes.contains(&form));
                offer.map(|offer| offer.span).or(phase.map(|phase| phase.span))
            }
            Self::CallsGoOn(phase) | Self::NotTaken(phase) => Some(rules.phases()[phase].span),
        }
    }
}

impl State {
    /// The calls of this phase; or those on offer, and then each card of the deck; or every way to
    /// drop each figure between the walls, and to hold it.
    pub fn offered<'r>(&self, rules: &'r RuleSet) -> impl Iterator<Item = Move> + use<'r> {
        let cards =
            if self.phase(rules).is_some() { CardSet::EMPTY } else { rules.vocabulary.faces };
        self.calls_or_drops(rules, None).chain(Card::moves(cards))
    }

    /// The same without the cards. With a figure, the drops are only those of that one.
    pub fn calls_or_drops<'r>(
        &self,
        rules: &'r RuleSet,
        figure: Option<Figure>,
    ) -> impl Iterator<Item = Move> + use<'r> {
        let width = self.stack().width();
        let figures =
            Figure::all(rules).filter(move |&own| figure.is_none_or(|figure| figure == own));
        let of_figure = move |figure| drops(rules, width, figure).chain(Move::hold(figure, rules));
        self.offered_calls(rules).chain(figures.flat_map(of_figure))
    }

    pub fn offered_calls<'r>(&self, rules: &'r RuleSet) -> impl Iterator<Item = Move> + use<'r> {
        let forms = &rules.vocabulary.calls.forms;
        let calls =
            self.offered_forms(rules).flat_map(|form| forms[usize::from(form)].calls.clone());
        calls.map(Move::call)
    }

    fn offered_forms<'r>(&self, rules: &'r RuleSet) -> impl Iterator<Item = u8> + use<'r> {
        let of_phase = self.phase(rules).map_or(&[][..], |phase| &rules.phases()[phase].takes);
        let on_offer = elements(self.machine[Register::OFFERS]).map(|form| form as u8);
        of_phase.iter().copied().chain(on_offer)
    }

    #[inline]
    pub fn misfit(&self, rules: &RuleSet, next: Move) -> Option<Misfit> {
        if let Progress::Ended(span) = self.progress {
            return Some(Misfit::Ended(span));
        }
        match (next, self.phase(rules)) {
            (Move::Call(_), None) if rules.hold().is_some() => None,
            (Move::Call(_), None) if !rules.has_calls_during_play() => Some(Misfit::CallsOver),
            (Move::Call(call), None) => {
                let form = rules.vocabulary.calls.form_of[usize::from(call.0)];
                (!self.is_on_offer(form)).then_some(Misfit::NotOffered(form))
            }
            (Move::Call(call), Some(phase)) => {
                let form = rules.vocabulary.calls.form_of[usize::from(call.0)];
                (!rules.phases()[phase].takes.contains(&form)).then_some(Misfit::NotTaken(phase))
            }
            (_, phase) => phase.map(Misfit::CallsGoOn),
        }
    }

    #[inline]
    pub fn takes_a_card(&self, rules: &RuleSet) -> bool {
        rules.tricks().is_some() && self.phase(rules).is_none()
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
