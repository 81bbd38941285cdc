//! What calls and phases see of the round, if they come during the play.

use super::facts::{ROUND_COLOUR, read};
use crate::compile::checker::Checker;
use crate::compile::scope::{Scope, When};
use crate::compile::typed::Typed;
use crate::eval::{Calls, Expr, Field, Kind, NONE, Op, Register, Type, Value, Vocabulary};
use crate::limits;
use crate::model::{Moment, Timing};
use crate::source::Span;
use crate::syntax::tree::{Arithmetic, Comparison};

/// What is sure to have just happened.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Follows {
    Anything,
    Card,
    Round,
}

impl Follows {
    /// Nothing, for a time before the play.
    fn at(timing: Timing) -> Option<Self> {
        match timing {
            Timing::Opening => None,
            Timing::BeforeRound => Some(Self::Anything),
            Timing::AfterMove => Some(Self::Card),
            Timing::AfterRound => Some(Self::Round),
        }
    }
}

/// Where else a fact exists in a game with calls during the play, in words.
pub fn existence(name: &str, vocabulary: &Vocabulary) -> Option<&'static str> {
    if !vocabulary.calls.has_calls_during_play {
        return None;
    }
    Some(match name {
        "card" | "player" | "hand" => "and as a phase `after each move` begins or ends",
        "round.winner" => "and in a phase `after each round`",
        "round.turn" | "round.missing" => return None,
        _ if name.starts_with("round.") || name == "move" || name == "leading" => {
            "and at calls that are made only during the play"
        }
        _ => return None,
    })
}

impl Checker<'_, '_> {
    /// The value of a fact that exists here only because this comes during the play.
    pub fn fact_during_play(&self, name: &str, scope: &Scope) -> Option<Typed> {
        let follows = self.what_it_follows(scope)?;
        let is_of_a_phase =
            matches!(scope.when, When::At(Moment::BeforePhase(_) | Moment::AfterPhase(_)));
        let has_its_card = is_of_a_phase && follows == Follows::Card;
        let is = |register, value| {
            Expr::read(register).compare(Comparison::Equal, Expr::constant(value))
        };
        let latest = || standing_play(|standing| standing - 1, follows);
        let player = || match scope.when {
            When::Offer => Some(read(Register::MOVER, Kind::Player)),
            _ if has_its_card => Some(latest().field(Field::PLAYER, Kind::Player)),
            _ => None,
        };
        Some(match name {
            "move" => read(Register::MOVE, Kind::Number),
            "leading" => Typed::new(is(Register::STANDING, 0), Type::TRUTH),
            "round.number" => {
                // Between rounds, it is the one that is about to begin.
                let (begun, is_new) = (Expr::read(Register::ROUND), is(Register::TURN, 0));
                let sum = Op::Arithmetic(Arithmetic::Add, begun, is_new, Span::default());
                Typed::of(sum, Type::NUMBER)
            }
            "round.leader" => read(Register::LEADER, Kind::Player),
            "round.plays" => Typed::of(Op::Plays, Type::Plays),
            "round.first" | ROUND_COLOUR => standing_play(|_| 0, follows),
            "round.last" => latest(),
            "round.winner" if follows == Follows::Round => {
                Typed::of(Op::Read(Register::WINNER), Type::Maybe(Kind::Player))
            }
            "card" if has_its_card => latest().field(Field::CARD, Kind::Card),
            "player" => player()?,
            "hand" => {
                Typed::of(Op::ReadFor(Register::HANDS, player()?.expr), Type::Set(Kind::Card))
            }
            _ => return None,
        })
    }

    /// Nothing, unless the scope is that of a call or a phase which comes only during the play.
    fn what_it_follows(&self, scope: &Scope) -> Option<Follows> {
        if let Some(timing) = scope.timing {
            return Follows::at(timing);
        }
        match scope.when {
            When::Offer => Some(Follows::Anything),
            When::At(Moment::BeforePhase(place) | Moment::AfterPhase(place)) => {
                Follows::at(self.draft.phases.iter().nth(place.into())?.value.timing)
            }
            When::At(moment) => self.what_calls_follow(moment.calls()?),
            _ => None,
        }
    }

    fn what_calls_follow(&self, calls: Calls) -> Option<Follows> {
        let is_meant = |name: &str| match calls {
            Calls::Of(form) => self.form_named(name) == Some(form),
            Calls::Any | Calls::Unknown => true,
        };
        let mut times = Vec::new();
        if self.draft.offers.names().any(is_meant) {
            times.push(Follows::Anything);
        }
        for phase in self.draft.phases.iter().map(|entry| entry.value) {
            if phase.takes.iter().any(|taken| is_meant(&taken.value)) {
                times.push(Follows::at(phase.timing)?);
            }
        }
        // A call that is never made sees all, so that a variant can drop its offer.
        if times.is_empty() && self.vocabulary.calls.has_calls_during_play {
            return Some(Follows::Anything);
        }
        times.into_iter().reduce(|one, other| if one == other { one } else { Follows::Anything })
    }
}

/// One of the round's plays, by its place for each number of them that stand.
fn standing_play(place: impl Fn(Value) -> Value, follows: Follows) -> Typed {
    let places = (0..=limits::PLAYERS as Value).map(|all| if all == 0 { NONE } else { place(all) });
    let place = Expr::new(Op::Lookup(places.collect(), Expr::read(Register::STANDING)));
    let ty = if follows == Follows::Card { Type::One(Kind::Play) } else { Type::Maybe(Kind::Play) };
    Typed::of(Op::OptionalReadFor(Register::PLAYS, place, NONE), ty)
}
