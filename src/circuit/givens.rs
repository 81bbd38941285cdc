//! Any values that a log may give.

use super::gates::Circuit;
use super::names::Mismatch;
use super::state::UnknownState;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{Kind, LARGEST, NONE, Register, Type, Value, Vocabulary};
use crate::model::Given;

/// One value in a log's `given`, for one side.
pub(super) struct GivenValue {
    pub side: usize,
    pub register: Register,
    pub is_stated: Wire,
    pub value: Word,
    pub is_number: bool,
}

/// What one side makes of a value that a log states.
struct Reading {
    value: Word,
    /// Whether it has no such value.
    is_refused: Wire,
}

/// The lowest and the highest number.
type Ends = (Value, Value);

/// A given as one side declares it.
struct DeclaredGiven<'r> {
    side: usize,
    given: &'r Given,
    ends: Ends,
}

/// Sets the givens of each side.
///
/// The first side passes over a given that is new in the second, which may so have any value. The
/// second refuses a log that states one which it has dropped.
pub(super) fn give(
    circuit: &Circuit,
    sides: &mut [UnknownState],
) -> Result<Vec<GivenValue>, Mismatch> {
    let mut by_name: Vec<Vec<DeclaredGiven>> = Vec::new();
    for (side, state) in sides.iter().enumerate() {
        for (given, ends) in state.rules.givens.iter().zip(possible_numbers(state.fork())) {
            let own = DeclaredGiven { side, given, ends };
            match by_name.iter_mut().find(|all| all[0].given.fact.name == given.fact.name) {
                Some(namesakes) => namesakes.push(own),
                None => by_name.push(vec![own]),
            }
        }
    }
    let mut values = Vec::new();
    for namesakes in by_name.iter().filter(|all| all.iter().any(|own| !own.given.pinned)) {
        let entries = give_one(circuit, sides, namesakes)?;
        if let ([DeclaredGiven { side: 0, .. }], [_, second]) = (&namesakes[..], &mut *sides) {
            let is_stated = circuit.any(entries.iter().map(|entry| entry.is_stated));
            second.unreadable = circuit.or(second.unreadable, is_stated);
        }
        values.extend(entries);
    }
    sides.iter_mut().for_each(UnknownState::check_ranges);
    Ok(values)
}

/// For each given, the numbers that its range may allow, whatever the earlier givens are.
fn possible_numbers(mut scratch: UnknownState) -> Vec<Ends> {
    // The two extremes stand for numbers that a log cannot hold.
    const LEAST: Value = -LARGEST;
    const MOST: Value = LARGEST - 1;
    let (circuit, rules) = (scratch.circuit, scratch.rules);
    let mut all = Vec::new();
    for given in &rules.givens {
        let (mut low, mut high) = (LEAST, MOST);
        if let Some(range) = &given.range {
            low = scratch.value(&range.low, TRUE).range().0.clamp(LEAST, MOST);
            if let Some(end) = &range.high {
                high = scratch.value(end, TRUE).range().1.clamp(low, MOST);
            }
        }
        all.push((low, high));
        if !given.pinned {
            for register in given.fact.registers(&rules.vocabulary) {
                scratch.write(
                    register,
                    circuit.anything(given.fact.ty, &rules.vocabulary, (low, high)),
                );
            }
        }
    }
    all
}

fn give_one(
    circuit: &Circuit,
    sides: &mut [UnknownState],
    namesakes: &[DeclaredGiven],
) -> Result<Vec<GivenValue>, Mismatch> {
    let givens: Vec<_> = namesakes.iter().map(|own| own.given).collect();
    let mismatch = || Mismatch::of(&givens[0].fact.name);
    let type_of = |own: &DeclaredGiven| (&sides[own.side].rules.vocabulary, own.given.fact.ty);
    let types: Vec<_> = namesakes.iter().map(type_of).collect();
    // A number that is in no side's range makes the log an error on every side.
    let widest = |a: Ends, b: Ends| (a.0.min(b.0), a.1.max(b.1));
    let ends = namesakes.iter().map(|own| own.ends).reduce(widest).unwrap_or_default();
    let (keys, registers): (Vec<_>, Vec<_>) =
        givens.iter().zip(&types).map(|(given, (vocabulary, _))| by_key(given, vocabulary)).unzip();
    if keys.iter().any(|own| *own != keys[0]) {
        return Err(mismatch());
    }

    // With `--set` on one side, the log states the value for the other.
    let may_be_left_out = namesakes.len() < sides.len()
        || givens.iter().any(|given| given.has_default && !given.pinned);
    let is_stated_whole = if may_be_left_out { circuit.input() } else { TRUE };
    // If only one side has a default, the other refuses a part as it refuses nothing at all. So the
    // log that states nothing tells them apart as soon.
    let may_be_partial = may_be_left_out && givens.iter().all(|given| given.has_default);

    let mut values = Vec::new();
    for (entry, _) in keys[0].iter().enumerate() {
        let is_stated = if may_be_partial { circuit.input() } else { is_stated_whole };
        let readings = any_value(circuit, &types, ends).ok_or_else(mismatch)?;
        for ((own, registers), reading) in namesakes.iter().zip(&registers).zip(readings) {
            let (side, given, register) = (own.side, own.given, registers[entry]);
            if !given.pinned {
                sides[side].take_given(given, register, &reading, is_stated);
            }
            let is_number = given.fact.ty.kind() == Some(Kind::Number);
            values.push(GivenValue { side, register, is_stated, value: reading.value, is_number });
        }
    }
    Ok(values)
}

/// The names that a given's values are kept under, in an order that all sides share, and their registers.
fn by_key(given: &Given, vocabulary: &Vocabulary) -> (Vec<Vec<String>>, Vec<Register>) {
    let registers = given.fact.registers(vocabulary).into_iter();
    let mut entries: Vec<_> =
        registers.map(|register| (given.fact.keys(register, vocabulary), register)).collect();
    entries.sort();
    entries.into_iter().unzip()
}

/// Any value that a log may state, as each side reads it. Nothing, if their types have too little in common.
fn any_value(circuit: &Circuit, types: &[(&Vocabulary, Type)], ends: Ends) -> Option<Vec<Reading>> {
    let (first_vocabulary, first_type) = types[0];
    if let Type::Set(_) = first_type {
        let set = circuit.anything(first_type, first_vocabulary, ends);
        let reading = |&own| {
            Some(Reading { value: circuit.translated(&set, types[0], own)?, is_refused: FALSE })
        };
        return types.iter().map(reading).collect();
    }

    let readers: Vec<_> = types
        .iter()
        .map(|&(vocabulary, ty)| Some((vocabulary, ty.kind()?)))
        .collect::<Option<_>>()?;
    let or_none = types.iter().any(|(_, ty)| ty.is_optional());
    let numbers = readers.iter().filter(|&&(_, kind)| kind == Kind::Number).count();
    let (values, states_none) = if numbers == 0 {
        circuit.any_name(&readers, or_none)
    } else if numbers == readers.len() {
        let ty = if or_none { Type::Maybe(Kind::Number) } else { Type::NUMBER };
        let number = circuit.anything(ty, first_vocabulary, ends);
        (vec![number.clone(); numbers], circuit.is(&number, NONE))
    } else {
        return None;
    };
    let reading = |(value, (_, ty)): (Word, &(_, Type))| {
        let means_none = if ty.is_optional() { states_none } else { FALSE };
        Reading { is_refused: circuit.and(circuit.is(&value, NONE), !means_none), value }
    };
    Some(values.into_iter().zip(types).map(reading).collect())
}

impl UnknownState<'_> {
    fn take_given(
        &mut self,
        given: &Given,
        register: Register,
        reading: &Reading,
        is_stated: Wire,
    ) {
        let circuit = self.circuit;
        let misfits = circuit.choice(is_stated, reading.is_refused, Wire::from(!given.has_default));
        self.unreadable = circuit.or(self.unreadable, misfits);
        // A set may have the same bits as none.
        if given.fact.ty.is_optional() || given.fact.ty.kind().is_none() {
            self.assign(register, &reading.value, is_stated);
        } else {
            self.assign(register, &self.not_none(&reading.value), is_stated);
        }
    }

    fn check_ranges(&mut self) {
        let (circuit, rules) = (self.circuit, self.rules);
        for given in &rules.givens {
            let Some(range) = &given.range else { continue };
            let low = self.value(&range.low, TRUE);
            let high = range.high.as_ref().map_or(LARGEST.into(), |high| self.value(high, TRUE));
            for register in given.fact.registers(&rules.vocabulary) {
                let is_inside = circuit.between(&self.read(register), &low, &high);
                let fits = circuit.or(self.is(register, NONE), is_inside);
                self.unreadable = circuit.or(self.unreadable, !fits);
            }
        }
        // A range that cannot be worked out is reported as a mistake in the log.
        self.unreadable = circuit.or(self.unreadable, self.fault);
        self.fault = FALSE;
    }
}
