//! The facts that the tables offer, and when each exists.

use super::in_play;
use crate::blocks::low_bits;
use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::named::Declared;
use crate::compile::scope::{Scope, When};
use crate::compile::typed::Typed;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{
    Calls, Expr, Field, Kind, NONE, Op, Register, Type, Value, Vocabulary, WellMeasure,
};
use crate::limits;
use crate::model::{Moment, Table};
use crate::source::Span;
use crate::syntax::tree::{Comparison, Definition, Expression};
use crate::wording::{listed, quoted};

#[derive(Clone, Copy)]
pub enum Lifetime {
    Always,
    /// It is known before a deal of a match is dealt.
    Match,
    Log,
    Game,
    Only(&'static [When]),
}

const BEFORE: When = When::At(Moment::BeforeMove);
const ARRIVAL: When = When::At(Moment::Arrival);
const LANDING: When = When::At(Moment::Landing);
const CLEARING: When = When::At(Moment::Clearing);
const AFTER: When = When::At(Moment::AfterMove);
const ROUND_OVER: When = When::At(Moment::AfterRound);
const BEFORE_CALL: When = When::At(Moment::BeforeCall(Calls::Any));
const AFTER_CALL: When = When::At(Moment::AfterCall(Calls::Any));

const PLAY: Lifetime = Lifetime::Only(&[BEFORE, AFTER]);
const CALL: Lifetime = Lifetime::Only(&[BEFORE_CALL, AFTER_CALL]);
const TURN: Lifetime = Lifetime::Only(&[BEFORE, AFTER, BEFORE_CALL, AFTER_CALL]);
const ROUND: Lifetime = Lifetime::Only(&[BEFORE, AFTER, When::Winner, ROUND_OVER]);
const DROP: Lifetime = Lifetime::Only(&[BEFORE, LANDING, CLEARING, AFTER]);
const END: Lifetime = Lifetime::Only(&[When::At(Moment::End)]);

impl When {
    /// The one that a `Lifetime` lists for it. An ignored move is seen as its rules saw it.
    fn listed(self) -> Self {
        match self {
            Self::At(Moment::IgnoredMove) => BEFORE,
            Self::At(Moment::BeforeCall(_) | Moment::IgnoredCall(_)) => BEFORE_CALL,
            Self::At(Moment::AfterCall(_)) => AFTER_CALL,
            _ => self,
        }
    }
}

impl Lifetime {
    /// Why what lives so long cannot be read at some time, if it cannot.
    fn objection(self, when: When, vocabulary: &Vocabulary) -> Option<String> {
        Some(match (self, when) {
            (Self::Match | Self::Log | Self::Game, When::Load) => {
                "a setting or a starting value can use only constants and settings".to_owned()
            }
            (Self::Game, When::Setup(place)) => {
                format!("{place} can use only constants, settings and givens")
            }
            (Self::Log | Self::Game, When::EachDeal) => {
                "that can use `deal`, `total`, settings and kept facts; `each later deal` also sees the last deal".to_owned()
            }
            (Self::Only(times), _) if when != When::Anywhere && !times.contains(&when.listed()) => {
                format!("it exists {}", self.phrase(vocabulary))
            }
            _ => return None,
        })
    }

    fn phrase(self, vocabulary: &Vocabulary) -> String {
        let has_calls = !vocabulary.calls.forms.is_empty();
        match self {
            Self::Always => "always".to_owned(),
            Self::Match | Self::Log | Self::Game => "at every moment of a game".to_owned(),
            Self::Only(times) => {
                let own = times
                    .iter()
                    .filter(|when| has_calls || ![BEFORE_CALL, AFTER_CALL].contains(when));
                listed(own.map(|when| when.phrase(vocabulary)), "and")
            }
        }
    }
}

/// When a fact of the table exists, in words.
pub fn existence(name: &str, vocabulary: &Vocabulary) -> Option<String> {
    let own = if vocabulary.figures.is_empty() { TRICKS } else { WELL };
    let mut facts = own.iter().chain(ALL.into_iter().flatten());
    let (_, lifetime, _) = facts.find(|(known, ..)| *known == name)?;
    let usual = lifetime.phrase(vocabulary);
    Some(
        in_play::existence(name, vocabulary)
            .map_or(usual.clone(), |also| format!("{usual}, {also}")),
    )
}

type TableFact = (&'static str, Lifetime, fn(&Checker, When) -> Typed);

pub const ALL: [&[TableFact]; 6] = [TRICKS, TEAMS, CALLS, CALLS_OF_TRICKS, MATCH, WELL];

const TRICKS: &[TableFact] = &[
    ("players", Lifetime::Always, |game, _| everything(game, Kind::Player)),
    ("colours", Lifetime::Always, |game, _| everything(game, Kind::Colour)),
    ("deck", Lifetime::Always, |game, _| everything(game, Kind::Card)),
    ("numbers", Lifetime::Always, |game, _| {
        let numbers = game.vocabulary.deck.iter().map(|&card| Field::NUMBER.of(card));
        Typed::constant(numbers.fold(0, |set, number| set | 1 << number), Type::Set(Kind::Number))
    }),
    ("hands_known", Lifetime::Game, |_, _| read(Register::HANDS_KNOWN, Kind::Truth)),
    ("card", PLAY, |_, _| of_play(Field::CARD, Kind::Card)),
    ("player", TURN, |_, _| of_play(Field::PLAYER, Kind::Player)),
    ("hand", TURN, |_, _| {
        Typed::of(
            Op::ReadFor(Register::HANDS, of_play(Field::PLAYER, Kind::Player).expr),
            Type::Set(Kind::Card),
        )
    }),
    ("leading", PLAY, |_, _| {
        Typed::new(
            Expr::read(Register::STANDING).compare(Comparison::Equal, Expr::constant(1)),
            Type::TRUTH,
        )
    }),
    ("move", ROUND, |_, _| read(Register::MOVE, Kind::Number)),
    ("round.number", ROUND, |_, _| read(Register::ROUND, Kind::Number)),
    ("round.leader", ROUND, |_, _| read(Register::LEADER, Kind::Player)),
    ("round.turn", PLAY, |_, _| read(Register::TURN, Kind::Number)),
    ("round.plays", ROUND, |_, _| Typed::of(Op::Plays, Type::Plays)),
    ("round.first", ROUND, |_, when| first_play(when)),
    ("round.last", ROUND, |_, when| {
        // The card being judged is `card` already, so this is the one before it.
        let is_judging = matches!(when.listed(), BEFORE | AFTER);
        let places =
            (0..=limits::PLAYERS as Value).map(|standing| standing - 1 - Value::from(is_judging));
        let place = Op::Lookup(
            places.map(|place| if place < 0 { NONE } else { place }).collect(),
            Expr::read(Register::STANDING),
        );
        let ty = if is_judging || when == ROUND_OVER {
            Type::Maybe(Kind::Play)
        } else {
            Type::One(Kind::Play)
        };
        Typed::of(Op::OptionalReadFor(Register::PLAYS, Expr::new(place), NONE), ty)
    }),
    (ROUND_COLOUR, ROUND, |_, when| first_play(when)),
    ("round.winner", Lifetime::Only(&[ROUND_OVER]), |_, _| {
        Typed::of(Op::Read(Register::WINNER), Type::Maybe(Kind::Player))
    }),
    ("round.missing", END, |_, _| read(Register::MISSING, Kind::Number)),
    ("moves", END, |_, _| read(Register::MOVE, Kind::Number)),
    ("rounds", END, |_, _| read(Register::ROUND, Kind::Number)),
];

/// Only a game with teams has these, and only one with calls has the next.
const TEAMS: &[TableFact] = &[("teams", Lifetime::Always, |game, _| everything(game, Kind::Team))];

const CALLS: &[TableFact] = &[
    ("call", CALL, |_, when| {
        let own = if let When::At(moment) = when { moment.calls() } else { None };
        read(Register::CALL, Kind::Call(own.unwrap_or(Calls::Unknown)))
    }),
    ("calls", Lifetime::Game, |_, _| read(Register::CALLS, Kind::Number)),
];

/// A well's holds are calls too, but it has no phases.
const CALLS_OF_TRICKS: &[TableFact] = &[
    ("phase.calls", CALL, |_, _| read(Register::PHASE_CALLS, Kind::Number)),
    ("calls_known", Lifetime::Game, |_, _| read(Register::CALLS_KNOWN, Kind::Truth)),
];

const MATCH: &[TableFact] = &[("deal", Lifetime::Match, |game, _| {
    let [deal, _] = game.known.match_facts.as_ref().expect("only a match has this fact");
    read(deal.register, Kind::Number)
})];

const WELL: &[TableFact] = &[
    ("figures", Lifetime::Always, |game, _| everything(game, Kind::Figure)),
    ("well.columns", Lifetime::Game, |_, _| {
        Typed::of(Op::Read(Register::COLUMNS), Type::Set(Kind::Number))
    }),
    ("well.lines", Lifetime::Game, |_, _| read(Register::LINES, Kind::Number)),
    ("well.blocks", Lifetime::Game, |_, _| measure(WellMeasure::Blocks)),
    ("well.holes", Lifetime::Game, |_, _| measure(WellMeasure::Holes)),
    ("well.full", Lifetime::Only(&[LANDING]), |_, _| measure(WellMeasure::FullLines)),
    ("well.cleared", Lifetime::Only(&[CLEARING, AFTER]), |_, _| {
        read(Register::CLEARED, Kind::Number)
    }),
    ("move", DROP, |_, _| read(Register::MOVE, Kind::Number)),
    ("position", DROP, |_, _| read(Register::POSITION, Kind::Number)),
    ("rotation", DROP, |_, _| read(Register::ROTATION, Kind::Number)),
    ("figure", Lifetime::Only(&[ARRIVAL, BEFORE, LANDING, CLEARING, AFTER]), |_, _| {
        read(Register::FIGURE, Kind::Figure)
    }),
    ("figure.width", DROP, |_, _| read(Register::FIGURE_WIDTH, Kind::Number)),
    ("figure.height", DROP, |_, _| read(Register::FIGURE_HEIGHT, Kind::Number)),
    ("figure.bottom", Lifetime::Only(&[LANDING, CLEARING, AFTER]), |_, _| {
        read(Register::BOTTOM, Kind::Number)
    }),
    ("moves", END, |_, _| read(Register::MOVE, Kind::Number)),
];

/// The collections that always have an element.
pub const NEVER_EMPTY: [&str; 7] =
    ["players", "teams", "colours", "deck", "numbers", "figures", "well.columns"];

/// The facts that are kept per player, and so are read with an index.
pub const HANDS: &str = "hands";
pub const TOTAL: &str = "total";
pub const SCORE: &str = "score";

/// It is worked out from the first play, unless the game declares it.
pub const ROUND_COLOUR: &str = "round.colour";

fn first_play(when: When) -> Typed {
    let ty = if when == ROUND_OVER { Type::Maybe(Kind::Play) } else { Type::One(Kind::Play) };
    Typed::of(Op::Read(Register::PLAYS), ty)
}

pub(super) fn read(register: Register, kind: Kind) -> Typed {
    Typed::of(Op::Read(register), Type::One(kind))
}

fn of_play(field: Field, kind: Kind) -> Typed {
    Typed::new(Expr::read(Register::PLAY).field(field), Type::One(kind))
}

fn measure(measure: WellMeasure) -> Typed {
    Typed::of(Op::Well(measure, vec![]), Type::NUMBER)
}

pub fn everything(game: &Checker, kind: Kind) -> Typed {
    let set = match kind {
        Kind::Call(_) => {
            game.vocabulary.values(kind).into_iter().fold(0, |set, call| set | 1 << call)
        }
        _ => low_bits(game.vocabulary.slots(kind)) as Value,
    };
    Typed::constant(set, Type::Set(kind))
}

impl<'a> Checker<'a, '_> {
    pub fn table_facts(&self) -> impl Iterator<Item = &'static TableFact> + use<> {
        let only_if = |applies: bool, facts| if applies { facts } else { &[][..] };
        let own = if self.draft.table == Table::Tricks { TRICKS } else { WELL };
        let teams = only_if(!self.vocabulary.teams.is_empty(), TEAMS);
        let has_calls = !self.vocabulary.calls.forms.is_empty();
        let of_tricks = only_if(has_calls && self.draft.table == Table::Tricks, CALLS_OF_TRICKS);
        let calls = only_if(has_calls, CALLS).iter().chain(of_tricks);
        own.iter().chain(teams).chain(calls).chain(only_if(self.known.match_facts.is_some(), MATCH))
    }

    pub fn facts_at(&self, scope: &Scope) -> impl Iterator<Item = &'static str> {
        let exists = move |(name, lifetime, _): &&TableFact| {
            lifetime.objection(scope.when, &self.vocabulary).is_none()
                || self.fact_during_play(name, scope).is_some()
        };
        self.table_facts().filter(exists).map(|(path, ..)| *path)
    }

    pub fn table_fact(&self, path: &str) -> Option<&'static TableFact> {
        self.table_facts().find(|(name, ..)| *name == path)
    }

    pub fn read_fact(
        &mut self,
        &(name, lifetime, read): &TableFact,
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let mut value = self.fact_during_play(name, scope).or_else(|| {
            self.check_lifetime(name, lifetime, span, scope).map(|()| read(self, scope.when))
        });
        if name == ROUND_COLOUR {
            value = value.and_then(|_| self.round_colour(span, scope));
        }
        self.mention(span, Meaning::BuiltIn(name), value)
    }

    pub fn round_colour(&mut self, span: Span, scope: &Scope<'a>) -> Option<Typed> {
        let Some(Declared { value: declared, span: place, .. }) = self.draft.parts.round_colour
        else {
            let first = self
                .fact_during_play("round.first", scope)
                .unwrap_or_else(|| first_play(scope.when));
            return self.colour_of(first, span, scope);
        };
        let inner = scope.inside(Vec::new(), span);
        self.expand(ROUND_COLOUR, place, span, |this| this.colour_value(declared, &inner))
    }

    /// For the definition whose fixed value has a span in it.
    fn way_to_let_it_change(&self, span: Span) -> Option<String> {
        let has_it = |value: &Expression| value.span.holds(span);
        self.draft.definitions.iter().find_map(|entry| {
            let first_value = match entry.value.definition {
                Definition::Setting { value, .. } => Some(value),
                Definition::Given(stored) | Definition::Remember(stored, _) => {
                    stored.value.as_ref()
                }
                Definition::Let { .. } | Definition::Pile { .. } => None,
            };
            entry.value.new_value.or(first_value).filter(|value| has_it(value))?;
            let name = entry.name;
            let mut each_deal = self.draft.parts.as_match.iter().flat_map(|own| &own.value.givens);
            Some(match entry.value.definition {
                _ if each_deal.any(|clause| clause.given.name.value == name) => format!(
                    "the match sets it, so write `each deal {name} = …` in an `override match`"
                ),
                Definition::Remember(..) => {
                    "give it that value with an update, such as `at start assign …`".to_owned()
                }
                _ if entry.value.pinned => format!(
                    "to let it change during a game, write a variant with `override let {name} = …`"
                ),
                _ if entry.layer < entry.first_layer => {
                    format!("to let it change during a game, write `override let {name} = …`")
                }
                _ => format!("to let it change during a game, write `let {name} = …`"),
            })
        })
    }

    pub fn check_lifetime(
        &mut self,
        name: &str,
        lifetime: Lifetime,
        span: Span,
        scope: &Scope,
    ) -> Option<()> {
        let Some(mut help) = lifetime.objection(scope.when, &self.vocabulary) else {
            return Some(());
        };
        if let Some(also) = in_play::existence(name, &self.vocabulary) {
            help = format!("{help}, {also}");
        }
        if scope.when == When::Load
            && let Some(way_out) = self.way_to_let_it_change(scope.via.unwrap_or(span))
        {
            help = format!("{way_out}\n{help}");
        }
        let message =
            format!("{} does not exist {}", quoted(name), scope.when.phrase(&self.vocabulary));
        let mistake = Diagnostic::new(Code::Type, message).with_help(help);
        self.report(match scope.via {
            Some(via) => mistake
                .label(self.site(via), "this needs it")
                .label(self.site(span), "it is read here"),
            None => mistake.at(self.site(span)),
        })
    }
}
