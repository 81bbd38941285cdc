//! Any values that a log may give.

use super::game::Game;
use super::gates::Circuit;
use super::unknown::{names_in, value_named};
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::blocks::low_bits;
use crate::eval::{Kind, NONE, Register, Type, Value, Vocabulary};
use crate::model::Given;

/// One value in a log's `given`, for one rule set.
pub(super) struct Entry {
    pub side: usize,
    pub register: Register,
    pub is_stated: Wire,
    pub value: Word,
    pub is_number: bool,
}

/// Sets the givens of some games. Gives the name of one that they declare in ways that do not match.
pub(super) fn give(circuit: &Circuit, games: &mut [Game]) -> Result<Vec<Entry>, String> {
    let all: Vec<_> = games.iter().map(|game| game.rules).collect();
    let ranges: Vec<_> = games.iter().map(|game| ranges(game.clone())).collect();
    let mut entries = Vec::new();
    for (side, given) in all
        .iter()
        .enumerate()
        .flat_map(|(side, rules)| rules.givens.iter().map(move |given| (side, given)))
    {
        let name = &given.fact.name;
        let namesakes: Option<Vec<_>> = all
            .iter()
            .map(|rules| rules.givens.iter().position(|own| own.fact.name == *name))
            .collect();
        let Some(places) = namesakes else {
            // A log that stated it would be no game of the other rules.
            given.has_default.then_some(()).ok_or_else(|| name.clone())?;
            continue;
        };
        let givens: Vec<_> =
            all.iter().zip(&places).map(|(rules, &place)| &rules.givens[place]).collect();
        if side == 0 && !givens.iter().all(|given| given.pinned) {
            let own = ranges.iter().zip(&places).map(|(ranges, &place)| ranges[place]);
            let range = own.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
            give_one(circuit, games, &givens, range, &mut entries).ok_or_else(|| name.clone())?;
        }
    }
    games.iter_mut().for_each(Game::check_ranges);
    Ok(entries)
}

/// The numbers that each given may be, whatever the others are.
fn ranges(mut game: Game) -> Vec<(Value, Value)> {
    // The two extremes stand for numbers that a log cannot hold.
    let (least, most, rules) = (NONE + 1, Value::MAX - 1, game.rules);
    let range = |given: &Given| {
        let (low, high) = given.range.as_ref().map_or((least, most), |range| {
            let high = range.high.as_ref().map_or(most, |high| game.value(high, TRUE).range().1);
            (game.value(&range.low, TRUE).range().0.clamp(least, most), high.clamp(least, most))
        });
        for (_, register) in
            given.fact.cells(&rules.vocabulary).into_iter().filter(|_| !given.pinned)
        {
            game.write(
                register,
                game.circuit.anything(given.fact.ty, &rules.vocabulary, (low, high.max(low))),
            );
        }
        (low, high.max(low))
    };
    rules.givens.iter().map(range).collect()
}

fn give_one(
    circuit: &Circuit,
    games: &mut [Game],
    givens: &[&Given],
    range: (Value, Value),
    entries: &mut Vec<Entry>,
) -> Option<()> {
    let vocabularies: Vec<_> = games.iter().map(|game| &game.rules.vocabulary).collect();
    let cells = |(given, vocabulary): (&&Given, &&Vocabulary)| {
        let own = given.fact.cells(vocabulary).into_iter();
        let mut cells: Vec<_> =
            own.map(|(_, register)| (given.fact.keys(register, vocabulary), register)).collect();
        cells.sort();
        cells.into_iter().unzip()
    };
    let (keys, registers): (Vec<Vec<_>>, Vec<Vec<_>>) =
        givens.iter().zip(&vocabularies).map(cells).unzip();
    keys.iter().all(|own| *own == keys[0]).then_some(())?;
    let types: Vec<_> = vocabularies
        .iter()
        .zip(givens)
        .map(|(&vocabulary, given)| (vocabulary, given.fact.ty))
        .collect();
    let is_stated_whole = circuit.input();
    for own_registers in
        (0..keys[0].len()).map(|cell| Vec::from_iter(registers.iter().map(|all| all[cell])))
    {
        let is_stated =
            match givens.iter().filter(|given| given.has_default && !given.pinned).count() {
                0 => TRUE,
                _ if givens.iter().all(|given| given.has_default) => circuit.input(),
                _ => is_stated_whole,
            };
        for (side, (value, is_foreign)) in
            stated_value(circuit, &types, range)?.into_iter().enumerate()
        {
            let (game, given, register) = (&mut games[side], givens[side], own_registers[side]);
            if !given.pinned {
                let is_missing = circuit.and(!is_stated, (!given.has_default).into());
                game.unreadable =
                    circuit.any([game.unreadable, is_missing, circuit.and(is_stated, is_foreign)]);
                let own =
                    if given.fact.ty.is_optional() { value.clone() } else { game.not_none(&value) };
                game.assign(register, &own, is_stated);
            }
            entries.push(Entry {
                side,
                register,
                is_stated,
                value,
                is_number: given.fact.ty.kind() == Some(Kind::Number),
            });
        }
    }
    Some(())
}

/// What a log states, for each rule set: its value, and whether it has no such value.
fn stated_value(
    circuit: &Circuit,
    types: &[(&Vocabulary, Type)],
    range: (Value, Value),
) -> Option<Vec<(Word, Wire)>> {
    let (first, ty) = types[0];
    let kinds: Option<Vec<_>> =
        types.iter().map(|&(vocabulary, ty)| Some((vocabulary, ty.kind()?))).collect();
    let is_optional = types.iter().any(|(_, ty)| ty.is_optional());
    let refusal =
        |word: &Word, ty: Type| circuit.and(circuit.is(word, NONE), (!ty.is_optional()).into());
    match kinds {
        Some(kinds) if kinds.iter().all(|&(_, kind)| kind == Kind::Number) => {
            let number = circuit.anything(
                if is_optional { Type::Maybe(Kind::Number) } else { ty },
                first,
                range,
            );
            Some(types.iter().map(|&(_, ty)| (number.clone(), refusal(&number, ty))).collect())
        }
        Some(kinds) if kinds.iter().all(|&(_, kind)| kind != Kind::Number) => {
            let names = names_in(kinds.iter().copied());
            let chosen =
                circuit.one_of((0..names.len() as Value).chain(is_optional.then_some(NONE)));
            let own = |(&(vocabulary, kind), &(_, ty))| {
                let value =
                    circuit.map(&chosen, |name| value_named(vocabulary, kind, &names, name));
                let is_unknown = circuit.and(circuit.is(&value, NONE), !circuit.is(&chosen, NONE));
                (value.clone(), circuit.or(is_unknown, refusal(&value, ty)))
            };
            Some(kinds.iter().zip(types).map(own).collect())
        }
        Some(_) => None,
        None => {
            let set = circuit.anything(ty, first, range);
            types
                .iter()
                .map(|&own| Some((circuit.translated(&set, types[0], own)?, FALSE)))
                .collect()
        }
    }
}

impl Circuit {
    /// Any value of a type. `range` is for a number.
    pub(super) fn anything(
        &self,
        ty: Type,
        vocabulary: &Vocabulary,
        range: (Value, Value),
    ) -> Word {
        let moves = || self.number(0, crate::limits::LOG_ENTRIES as Value);
        let of_kind = |kind| self.one_of(vocabulary.values(kind));
        let some = match ty {
            Type::Set(kind @ Kind::Call(_)) => {
                self.subset_of(vocabulary.values(kind).iter().map(|call| 1 << call).sum(), None)
            }
            Type::Set(kind) => self
                .subset_of(low_bits(vocabulary.slots(kind)), vocabulary.copies_in(kind).as_deref()),
            Type::One(Kind::Number) | Type::Maybe(Kind::Number) => self.number(range.0, range.1),
            Type::One(Kind::Play) | Type::Maybe(Kind::Play) => {
                self.play(&of_kind(Kind::Card), of_kind(Kind::Player), moves())
            }
            Type::One(kind) | Type::Maybe(kind) => of_kind(kind),
            Type::None | Type::Empty | Type::Range | Type::Plays => 0.into(),
        };
        if ty.is_optional() { self.choose(self.input(), &some, &NONE.into()) } else { some }
    }

    /// A set in another vocabulary, if that has the same elements.
    pub(super) fn translated(
        &self,
        set: &Word,
        from: (&Vocabulary, Type),
        to: (&Vocabulary, Type),
    ) -> Option<Word> {
        let (Type::Set(own), Type::Set(other)) = (from.1, to.1) else { return None };
        let order = |vocabulary: &Vocabulary, kind| {
            let mut bits: Vec<_> = (0..vocabulary.slots(kind)).collect();
            bits.sort_by_cached_key(|&bit| {
                vocabulary.show(vocabulary.element(kind, bit), Type::One(kind))
            });
            let names: Vec<_> = bits
                .iter()
                .map(|&bit| vocabulary.show(vocabulary.element(kind, bit), Type::One(kind)))
                .collect();
            (names, bits)
        };
        let ((names, from), (theirs, to)) = (order(from.0, own), order(to.0, other));
        let elements = self.elements(set);
        let source = |bit| {
            to.iter().position(|&own| own == bit).map_or(FALSE, |place| elements[from[place]])
        };
        (names == theirs).then(|| Word::set(source))
    }
}

impl Game<'_> {
    fn check_ranges(&mut self) {
        let (circuit, rules) = (self.circuit, self.rules);
        for (given, range) in
            rules.givens.iter().filter_map(|given| Some((given, given.range.as_ref()?)))
        {
            let low = self.value(&range.low, TRUE);
            let high = range.high.as_ref().map_or(Value::MAX.into(), |high| self.value(high, TRUE));
            for (_, register) in given.fact.cells(&rules.vocabulary) {
                let is_inside = circuit.or(
                    self.is(register, NONE),
                    circuit.between(&self.read(register), &low, &high),
                );
                self.unreadable = circuit.or(self.unreadable, !is_inside);
            }
        }
        self.unreadable = circuit.or(self.unreadable, std::mem::replace(&mut self.fault, FALSE));
    }
}
