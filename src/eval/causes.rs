//! Which earlier moves made a condition true.

use std::ops::ControlFlow;
use std::sync::Arc;

use hashbrown::HashMap;

use super::code::has;
use super::{Expr, Field, Fold, Machine, Measure, NONE, Op, Register, Value, Vocabulary};
use crate::blocks::bits;
use crate::limits;
use crate::syntax::tree::Quantifier;

/// The place in a log that a fact comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Move(usize),
    /// A card of a hand, both by their order in the log.
    Hand(usize, usize),
    /// An entry of `given`, and the entry inside it if it is per player.
    Given(usize, Option<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation {
    pub origin: Origin,
    pub message: Arc<str>,
}

/// The last change to each single value, and to each element of each set.
#[derive(Debug, Default)]
pub struct Ledger(HashMap<(Register, Option<usize>), Citation>);

/// What an expression's value rests on.
#[derive(Debug, Default)]
pub struct Grounds {
    pub citations: Vec<Citation>,
    pub reads_well: bool,
    /// The measures of the well that were taken, each with its column.
    pub measures: Vec<(Measure, usize)>,
}

impl Grounds {
    /// Adds a citation, unless its place is cited already or there are enough.
    pub fn cite(&mut self, citation: Citation) {
        let is_new = self.citations.iter().all(|cited| cited.origin != citation.origin);
        if is_new && self.citations.len() < limits::CAUSES {
            self.citations.push(citation);
        }
    }
}

impl Ledger {
    pub fn record(
        &mut self,
        register: Register,
        element: Option<usize>,
        citation: Option<Citation>,
    ) {
        match citation {
            Some(citation) => self.0.insert((register, element), citation),
            None => self.0.remove(&(register, element)),
        };
    }

    /// Why a condition holds, for the element that a `for each` has reached if it has one.
    pub fn explain(
        &self,
        condition: &Expr,
        each: Option<&Fold>,
        machine: &mut Machine,
        vocabulary: &Vocabulary,
    ) -> Grounds {
        let mut trace = Trace { ledger: self, vocabulary, grounds: Grounds::default() };
        if let Some(each) = each {
            trace.witness(each, machine);
        }
        trace.value(condition, machine);
        trace.grounds
    }

    /// Where a value comes from, or, given a bit, where that element of a set does.
    pub fn source(
        &self,
        expr: &Expr,
        bit: Option<usize>,
        machine: &mut Machine,
        vocabulary: &Vocabulary,
    ) -> Option<Citation> {
        let mut trace = Trace { ledger: self, vocabulary, grounds: Grounds::default() };
        match bit {
            Some(bit) => trace.element(expr, bit, machine),
            None => trace.value(expr, machine),
        }
        trace.grounds.citations.into_iter().next()
    }
}

struct Trace<'a> {
    ledger: &'a Ledger,
    vocabulary: &'a Vocabulary,
    grounds: Grounds,
}

impl Trace<'_> {
    fn value(&mut self, expr: &Expr, machine: &mut Machine) {
        match expr.op() {
            Op::Read(Register::PLAYS) => self.play(machine[Register::PLAYS], "leads", machine),
            Op::Read(Register::LINES | Register::BOTTOM | Register::CLEARED) => {
                self.grounds.reads_well = true
            }
            Op::Read(_) | Op::ReadFor(..) => {
                self.entry(expr, None, machine);
                self.all(expr.op().operands(), machine);
            }
            Op::And(a, b) => self.decisive([a, b], false, machine),
            Op::Or(a, b) => self.decisive([a, b], true, machine),
            Op::If(condition, yes, no) => {
                let taken = if condition.holds(machine) { yes } else { no };
                self.all([taken, condition], machine);
            }
            Op::Otherwise(a, b) => {
                let taken = if a.eval(machine) == NONE { b } else { a };
                self.value(taken, machine);
            }
            Op::Member(bit, set) => {
                if let bit @ 0..64 = bit.eval(machine) {
                    self.element(set, bit as usize, machine);
                }
                self.value(bit, machine);
            }
            Op::Size(set) => {
                for bit in bits(set.eval(machine) as u64) {
                    self.element(set, bit, machine);
                }
            }
            Op::Fold(fold) => self.fold(fold, machine),
            Op::Well(measure, arguments) => {
                let taken =
                    (*measure, arguments.first().map_or(0, |column| column.eval(machine) as usize));
                if !self.grounds.measures.contains(&taken)
                    && self.grounds.measures.len() < limits::SET_SIZE
                {
                    self.grounds.measures.push(taken);
                }
                self.grounds.reads_well = true;
                self.all(arguments, machine);
            }
            op => self.all(op.operands(), machine),
        }
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>, machine: &mut Machine) {
        for expr in exprs {
            self.value(expr, machine);
        }
    }

    /// The first side that is `settling` decides alone; otherwise both do.
    fn decisive(&mut self, sides: [&Expr; 2], settling: bool, machine: &mut Machine) {
        match sides.into_iter().find(|side| side.holds(machine) == settling) {
            Some(side) => self.value(side, machine),
            None => self.all(sides, machine),
        }
    }

    fn element(&mut self, set: &Expr, bit: usize, machine: &mut Machine) {
        let mut holds = |set: &Expr| has(set.eval(machine), bit as Value);
        let sides = match set.op() {
            Op::Read(_) | Op::ReadFor(..) => return self.entry(set, Some(bit), machine),
            Op::RoundCards => {
                let mut plays = machine.plays().iter().copied();
                let play = plays.find(|&play| Field::INDEX.of(play) == bit as Value);
                return self.play(play.unwrap_or(NONE), "plays", machine);
            }
            Op::Singleton(element, _) => return self.value(element, machine),
            Op::Union(a, _) if holds(a) => vec![a],
            Op::Union(_, b) if holds(b) => vec![b],
            Op::Difference(a, _) if !holds(a) => vec![a],
            Op::Difference(_, b) if holds(b) => vec![b],
            Op::Union(a, b) | Op::Difference(a, b) => vec![a, b],
            Op::If(condition, yes, no) => vec![if condition.holds(machine) { yes } else { no }],
            _ => vec![],
        };
        for side in sides {
            self.element(side, bit, machine);
        }
    }

    fn fold(&mut self, fold: &Fold, machine: &mut Machine) {
        if let Some((element, _)) = fold.decider(machine) {
            machine[fold.variable] = element;
            return self.witness(fold, machine);
        }
        fold.each(machine, |machine| {
            // An element that fails an `any` or adds nothing to a sum explains nothing itself.
            if fold.measure(machine) != 0 {
                self.witness(fold, machine);
            } else if fold.quantifier == Quantifier::Any {
                self.all(&fold.body, machine);
            }
            ControlFlow::Continue(())
        });
    }

    /// Cites the element that is in the fold's variable.
    fn witness(&mut self, fold: &Fold, machine: &mut Machine) {
        let element = machine[fold.variable];
        match fold.collection.op() {
            Op::Plays => self.play(element, "plays", machine),
            Op::Range(..) => self.value(&fold.collection, machine),
            _ => self.element(&fold.collection, Field::INDEX.of(element) as usize, machine),
        }
        self.all(fold.filter.iter().chain(&fold.body), machine);
    }

    /// Cites the ledger for the register that `read` reads.
    fn entry(&mut self, read: &Expr, bit: Option<usize>, machine: &mut Machine) {
        let register = match read.op() {
            // A card has one history, whichever hand is searched for it.
            Op::ReadFor(Register::HANDS, _) => Register::HANDS,
            Op::ReadFor(first, player) => first.plus(player.eval(machine) as usize),
            Op::Read(register) => *register,
            _ => return,
        };
        let ledger = &self.ledger.0;
        match ledger.get(&(register, bit)) {
            Some(citation) => self.grounds.cite(citation.clone()),
            // A set that is read whole rests on each of its elements.
            None if bit.is_none() => {
                for bit in bits(read.eval(machine) as u64) {
                    ledger
                        .get(&(register, Some(bit)))
                        .into_iter()
                        .for_each(|citation| self.grounds.cite(citation.clone()));
                }
            }
            None => {}
        }
    }

    fn play(&mut self, play: Value, verb: &str, machine: &Machine) {
        if play != NONE && play != machine[Register::PLAY] {
            let player = &self.vocabulary.players[Field::PLAYER.of(play) as usize];
            let card = self.vocabulary.card_name(Field::INDEX.of(play) as usize);
            let message = format!("{player} {verb} {card}").into();
            self.grounds
                .cite(Citation { origin: Origin::Move(Field::MOVE.of(play) as usize), message });
        }
    }
}
