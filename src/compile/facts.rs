//! The facts that the tables offer, and when each exists.

use super::checker::Checker;
use super::index::Meaning;
use super::scope::{Scope, When};
use super::typed::Typed;
use crate::blocks::low_bits;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Expr, Field, Kind, Measure, Op, Register, Type, Value};
use crate::model::{Moment, Table};
use crate::source::Span;
use crate::syntax::tree::Comparison;
use crate::wording::{listed, quoted};

#[derive(Clone, Copy)]
pub enum Lifetime {
    Always,
    Log,
    Game,
    Only(&'static [When]),
}

const BEFORE: When = When::At(Moment::BeforeMove);
const LANDING: When = When::At(Moment::Landing);
const CLEARING: When = When::At(Moment::Clearing);
const AFTER: When = When::At(Moment::AfterMove);
const ROUND_OVER: When = When::At(Moment::AfterRound);

const PLAY: Lifetime = Lifetime::Only(&[BEFORE, AFTER]);
const ROUND: Lifetime = Lifetime::Only(&[BEFORE, AFTER, When::Winner, ROUND_OVER]);
const DROP: Lifetime = Lifetime::Only(&[BEFORE, LANDING, CLEARING, AFTER]);
const END: Lifetime = Lifetime::Only(&[When::At(Moment::End)]);

type TableFact = (&'static str, Lifetime, fn(&Checker, When) -> Typed);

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
    ("player", PLAY, |_, _| of_play(Field::PLAYER, Kind::Player)),
    ("hand", PLAY, |_, _| {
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
    ("round.first", ROUND, |_, when| {
        let ty = if when == ROUND_OVER { Type::Maybe(Kind::Play) } else { Type::One(Kind::Play) };
        Typed::of(Op::Read(Register::PLAYS), ty)
    }),
    ("round.winner", Lifetime::Only(&[ROUND_OVER]), |_, _| {
        Typed::of(Op::Read(Register::WINNER), Type::Maybe(Kind::Player))
    }),
    ("round.missing", END, |_, _| read(Register::MISSING, Kind::Number)),
    ("moves", END, |_, _| read(Register::MOVE, Kind::Number)),
    ("rounds", END, |_, _| read(Register::ROUND, Kind::Number)),
];

const WELL: &[TableFact] = &[
    ("figures", Lifetime::Always, |game, _| everything(game, Kind::Figure)),
    ("well.columns", Lifetime::Game, |_, _| {
        Typed::of(Op::Read(Register::COLUMNS), Type::Set(Kind::Number))
    }),
    ("well.lines", Lifetime::Game, |_, _| read(Register::LINES, Kind::Number)),
    ("well.blocks", Lifetime::Game, |_, _| measure(Measure::Blocks)),
    ("well.holes", Lifetime::Game, |_, _| measure(Measure::Holes)),
    ("well.full", Lifetime::Only(&[LANDING]), |_, _| measure(Measure::FullLines)),
    ("well.cleared", Lifetime::Only(&[CLEARING, AFTER]), |_, _| {
        read(Register::CLEARED, Kind::Number)
    }),
    ("move", DROP, |_, _| read(Register::MOVE, Kind::Number)),
    ("position", DROP, |_, _| read(Register::POSITION, Kind::Number)),
    ("rotation", DROP, |_, _| read(Register::ROTATION, Kind::Number)),
    ("figure", DROP, |_, _| read(Register::FIGURE, Kind::Figure)),
    ("figure.width", DROP, |_, _| read(Register::FIGURE_WIDTH, Kind::Number)),
    ("figure.height", DROP, |_, _| read(Register::FIGURE_HEIGHT, Kind::Number)),
    ("figure.bottom", Lifetime::Only(&[LANDING, CLEARING, AFTER]), |_, _| {
        read(Register::BOTTOM, Kind::Number)
    }),
    ("moves", END, |_, _| read(Register::MOVE, Kind::Number)),
];

/// The collections that always have an element.
pub const NEVER_EMPTY: [&str; 6] =
    ["players", "colours", "deck", "numbers", "figures", "well.columns"];

/// The one fact that is kept per player, and so is read with an index.
pub const HANDS: &str = "hands";

fn read(register: Register, kind: Kind) -> Typed {
    Typed::of(Op::Read(register), Type::One(kind))
}

fn of_play(field: Field, kind: Kind) -> Typed {
    Typed::new(Expr::read(Register::PLAY).field(field), Type::One(kind))
}

fn measure(measure: Measure) -> Typed {
    Typed::of(Op::Well(measure, vec![]), Type::NUMBER)
}

pub fn everything(game: &Checker, kind: Kind) -> Typed {
    Typed::constant(low_bits(game.vocabulary.names(kind).len()) as Value, Type::Set(kind))
}

impl Checker<'_, '_> {
    pub fn table_facts(&self) -> &'static [TableFact] {
        match self.draft.table {
            Table::Tricks => TRICKS,
            Table::Well => WELL,
        }
    }

    pub fn table_fact(&self, path: &str) -> Option<&'static TableFact> {
        self.table_facts().iter().find(|(name, ..)| *name == path)
    }

    pub fn read_fact(
        &mut self,
        &(name, lifetime, read): &TableFact,
        span: Span,
        scope: &Scope,
    ) -> Option<Typed> {
        let value =
            self.check_lifetime(name, lifetime, span, scope).map(|()| read(self, scope.when));
        self.mention(span, Meaning::BuiltIn(name), value)
    }

    pub fn check_lifetime(
        &mut self,
        name: &str,
        lifetime: Lifetime,
        span: Span,
        scope: &Scope,
    ) -> Option<()> {
        let help = match (lifetime, scope.when) {
            (Lifetime::Log | Lifetime::Game, When::Load) => {
                "a setting or a starting value can use only constants and settings".to_owned()
            }
            (Lifetime::Game, When::Setup) => {
                "`columns` can use only constants, settings and givens".to_owned()
            }
            (Lifetime::Only(times), when) if when != When::Anywhere && !times.contains(&when) => {
                format!("it exists {}", listed(times.iter().map(|when| when.phrase()), "and"))
            }
            _ => return Some(()),
        };
        let message = format!("{} does not exist {}", quoted(name), scope.when.phrase());
        let mistake = Diagnostic::new(Code::Type, message).with_help(help);
        self.report(match scope.via {
            Some(via) => mistake
                .label(self.site(via), "this needs it")
                .label(self.site(span), "it is read here"),
            None => mistake.at(self.site(span)),
        })
    }
}
