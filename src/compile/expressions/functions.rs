//! Checks the uses of functions, and defines the built-in ones.

use super::facts::Lifetime;
use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::scope::Scope;
use crate::compile::typed::{Typed, unify};
use crate::diagnostic::Code;
use crate::eval::{Expr, Field, Kind, NONE, Op, Type, Value, WellMeasure};
use crate::limits;
use crate::model::Table;
use crate::source::Span;
use crate::syntax::tree::{Definition, Expression, Name};
use crate::wording::{counted, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Abs,
    Min,
    Max,
    Next,
    CardOf,
    Common,
    Well(WellMeasure),
}

/// A function's name, the table that has it, and its parameters.
type Signature = (&'static str, Option<Table>, Function, &'static [Type]);

pub const FUNCTIONS: [Signature; 9] = [
    ("abs", None, Function::Abs, &[Type::NUMBER]),
    ("min", None, Function::Min, &[Type::NUMBER; 2]),
    ("max", None, Function::Max, &[Type::NUMBER; 2]),
    ("common", None, Function::Common, &[Type::Empty; 2]),
    ("next", Some(Table::Tricks), Function::Next, &[Type::Maybe(Kind::Player)]),
    ("card_of", Some(Table::Tricks), Function::CardOf, &[Type::Maybe(Kind::Colour), Type::NUMBER]),
    ("height", Some(Table::Well), Function::Well(WellMeasure::Height), &[Type::NUMBER]),
    ("holes", Some(Table::Well), Function::Well(WellMeasure::HolesIn), &[Type::NUMBER]),
    ("filled", Some(Table::Well), Function::Well(WellMeasure::Filled), &[Type::NUMBER; 2]),
];

impl<'a> Checker<'a, '_> {
    pub fn functions(&self) -> impl Iterator<Item = &'static Signature> + use<> {
        let table = self.draft.table;
        FUNCTIONS.iter().filter(move |(_, own, ..)| own.is_none_or(|own| own == table))
    }

    pub fn application(
        &mut self,
        name: &Name,
        arguments: &'a [Expression],
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Typed> {
        let draft = self.draft;
        let built_in = self.functions().find(|(known, ..)| *known == name.value);
        let is_call = draft.calls.get(&name.value).is_some();
        // A file's own function wins, so that new built-in ones cannot break it.
        if let Some(entry) = draft.definitions.get(&name.value)
            && (built_in.is_none() && !is_call || takes_arguments(entry.value.definition))
        {
            return self.use_definition(entry, arguments, (name.span, span), scope);
        }
        if is_call {
            return self.call_of(name, arguments, span, scope);
        }
        let Some(&(known, _, function, parameters)) = built_in else {
            let own =
                draft.definitions.iter().filter(|entry| takes_arguments(entry.value.definition));
            let known: Vec<_> = own
                .map(|entry| entry.name)
                .chain(self.functions().map(|(name, ..)| *name))
                .collect();
            return self.unknown("function", name, &known);
        };
        if let Function::Well(_) = function {
            self.check_lifetime(&name.value, Lifetime::Game, span, scope)?;
        }
        let parameters = match function {
            Function::Min | Function::Max => vec![Type::NUMBER; arguments.len().max(2)],
            Function::Next if arguments.len() > 1 => vec![parameters[0], Type::Set(Kind::Player)],
            _ => parameters.to_vec(),
        };
        let arguments = match (function, arguments) {
            (Function::Common, [a, b]) => self.two_sets([a, b], scope),
            (Function::Common, _) => {
                self.refuse(Code::Type, span, "`common` takes 2 arguments", "give it two sets")
            }
            _ => self.arguments(&name.value, &parameters, arguments, span, scope),
        };
        let value = arguments.map(|arguments| self.built_in(function, &arguments));
        self.mention(name.span, Meaning::BuiltIn(known), value)
    }

    fn two_sets(&mut self, written: [&'a Expression; 2], scope: &Scope<'a>) -> Option<Vec<Typed>> {
        let [a, b] = written.map(|set| self.expression(set, scope));
        let (a, b) = (a?, b?);
        if let Some((ty @ Type::Set(_), a, b)) = unify(&a, &b, &self.vocabulary) {
            return Some(vec![Typed::new(a, ty), Typed::new(b, ty)]);
        }
        let message = format!(
            "`common` needs two sets of one kind, not {} and {}",
            self.describe(a.ty),
            self.describe(b.ty)
        );
        self.mismatch(message, [(a.ty, written[0].span), (b.ty, written[1].span)])
    }

    /// Each argument has its parameter's type, except that it is optional only if it was.
    pub fn arguments(
        &mut self,
        name: &str,
        parameters: &[Type],
        arguments: &'a [Expression],
        span: Span,
        scope: &Scope<'a>,
    ) -> Option<Vec<Typed>> {
        if arguments.len() != parameters.len() {
            let message = format!(
                "{} takes {}, not {}",
                quoted(name),
                counted(parameters.len(), "argument"),
                arguments.len()
            );
            let help = match parameters {
                [] => "write it without brackets".to_owned(),
                _ => format!(
                    "give it {}",
                    crate::wording::listed(parameters.iter().map(|&ty| self.describe(ty)), "and")
                ),
            };
            return self.refuse(Code::Type, span, message, help);
        }
        let check = |(argument, &wanted): (&'a Expression, &Type)| {
            let typed = self.expression(argument, scope)?;
            let ty = wanted.kind().filter(|_| !typed.ty.is_optional()).map_or(wanted, Type::One);
            Some(Typed::new(self.require(&typed, wanted, argument.span)?, ty))
        };
        arguments.iter().zip(parameters).map(check).collect::<Vec<_>>().into_iter().collect()
    }

    fn built_in(&self, function: Function, arguments: &[Typed]) -> Typed {
        let argument = |n: usize| arguments[n].expr.clone();
        let all = || (0..arguments.len()).map(argument).collect();
        match function {
            Function::Min => Typed::of(Op::Least(all()), Type::NUMBER),
            Function::Max => Typed::of(Op::Greatest(all()), Type::NUMBER),
            Function::Abs => Typed::of(Op::Absolute(argument(0)), Type::NUMBER),
            Function::Common => {
                Typed::of(Op::Intersection(argument(0), argument(1)), arguments[0].ty)
            }
            Function::Next => {
                let players = self.vocabulary.players.len() as Value;
                let on = |seats: Value| {
                    let table = (0..players).map(|seat| (seat + seats) % players).collect();
                    Expr::new(Op::Lookup(table, argument(0)))
                };
                let Some(among) = arguments.get(1) else {
                    return Typed::new(on(1), arguments[0].ty);
                };
                let nearest = (1..=players).map(on).rfold(Expr::constant(NONE), |later, player| {
                    let is_among = Expr::new(Op::Member(player.clone(), among.expr.clone()));
                    Expr::new(Op::If(is_among, player, later))
                });
                Typed::new(nearest, Type::Maybe(Kind::Player))
            }
            Function::CardOf => {
                let mut table = vec![NONE; self.vocabulary.colours.len() * limits::SET_SIZE];
                for &card in self
                    .vocabulary
                    .deck
                    .iter()
                    .filter(|&&card| Field::COLOUR.of(card) != Field::COLOURLESS)
                {
                    let (colour, number) = (Field::COLOUR.of(card), Field::NUMBER.of(card));
                    table[colour as usize * limits::SET_SIZE + number as usize] = card;
                }
                let cell = Op::Cell(argument(0), argument(1), limits::SET_SIZE as Value);
                Typed::of(Op::Lookup(table.into(), Expr::new(cell)), Type::Maybe(Kind::Card))
            }
            Function::Well(measure) => {
                let ty = if measure == WellMeasure::Filled { Type::TRUTH } else { Type::NUMBER };
                Typed::of(Op::Well(measure, all()), ty)
            }
        }
    }
}

fn takes_arguments(definition: &Definition) -> bool {
    matches!(definition, Definition::Let { parameters, .. } if !parameters.is_empty())
}
