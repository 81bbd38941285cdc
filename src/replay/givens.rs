//! Resolves a record's `given`.

use super::binder::Binder;
use crate::diagnostic::Note;
use crate::eval::{Copies, FaultKind, Kind, LARGEST, NONE, Origin, Register, Type, Value};
use crate::limits;
use crate::log::{self, Place};
use crate::model::Given;
use crate::wording::{listed, quoted, same_name, suggestion};

/// Where a value stands: in which entry of `given`, and in which of that one's own.
#[derive(Clone, Copy)]
struct GivenPlace(usize, Option<usize>);

impl GivenPlace {
    fn place(self) -> Place {
        self.1.map_or(Place::GivenValue(self.0), |inner| Place::GivenFor(self.0, inner))
    }
}

impl Binder<'_> {
    pub fn givens(&mut self) {
        let (rules, written) = (self.rules, &self.record.content.given);
        let declared = |name: &str| {
            let exact = rules.givens.iter().position(|given| given.fact.name == name);
            exact
                .or_else(|| rules.givens.iter().position(|given| same_name(&given.fact.name, name)))
        };
        let (mut seen, mut stated) = (Vec::new(), Vec::new());
        for (index, (name, value)) in written.iter().enumerate() {
            if self.withheld_given == Some(index) {
                continue;
            }
            let place = Place::GivenName(index);
            match declared(name) {
                Some(given) if self.is_set_by_the_match(&rules.givens[given]) => {
                    let mistake = self.mistake(
                        place,
                        format!("the match sets {}", quoted(name)),
                        "leave it out of the deal",
                    );
                    let span = rules.as_match().map(|as_match| as_match.span).unwrap_or_default();
                    self.mistakes
                        .push(mistake.note(Note::place("in the rules", rules.sources.site(span))));
                }
                Some(given) if seen.contains(&given) => {
                    self.refuse::<()>(
                        place,
                        format!("{} is given twice", quoted(name)),
                        "keep one of them",
                    );
                }
                Some(given) => {
                    seen.push(given);
                    if !rules.givens[given].pinned {
                        self.given(
                            &rules.givens[given],
                            &[],
                            value,
                            GivenPlace(index, None),
                            &mut stated,
                        );
                    }
                }
                None if rules.settings.contains(name) => {
                    let message = format!("a log cannot change the setting {}", quoted(name));
                    let help = |way| {
                        format!(
                            "change it with `{way}` or a variant, or declare it with `given` in the rule file"
                        )
                    };
                    let mistake = self.mistake(place, message, help("--set"));
                    self.mistakes.push(mistake.or_in_the_library(help("Rules::with_setting")));
                }
                None => {
                    let help =
                        suggestion(name, rules.givens.iter().map(|given| given.fact.name.as_str()));
                    self.refuse::<()>(
                        place,
                        format!("{} has no given called {}", quoted(rules.name()), quoted(name)),
                        help,
                    );
                }
            }
        }
        for (_, given) in rules
            .givens
            .iter()
            .enumerate()
            .filter(|(index, given)| !given.has_default && !seen.contains(index))
        {
            if self.is_set_by_the_match(given) {
                continue;
            }
            let name = &given.fact.name;
            let help = format!(
                "it is {}; write `given: {{\"{name}\": …}}` in a log, or `given {name} = …` in an example",
                rules.vocabulary.describe(given.fact.ty)
            );
            self.refuse::<()>(Place::Given, format!("the given `{name}` is missing"), help);
        }
        if self.mistakes.is_empty() {
            for (_, register, message) in self.opening.out_of_range(rules) {
                let place = stated
                    .iter()
                    .find(|(own, _)| *own == register)
                    .map_or(Place::Given, |&(_, place)| place);
                self.refuse::<()>(place, message, "choose a value in the range");
            }
        }
    }

    fn is_set_by_the_match(&self, given: &Given) -> bool {
        self.opening.carries(&given.fact, &self.rules.vocabulary)
    }

    /// `keys` are the values of the kinds that the given is kept per, as far as they have been read.
    fn given(
        &mut self,
        given: &Given,
        keys: &[Value],
        value: &log::WrittenValue,
        at: GivenPlace,
        stated: &mut Vec<(Register, Place)>,
    ) -> Option<()> {
        let (fact, vocabulary) = (&given.fact, &self.rules.vocabulary);
        let Some(&kind) = fact.per.get(keys.len()) else {
            let register = fact.register_for(keys, vocabulary);
            stated.extend(given.range.as_ref().map(|_| (register, at.place())));
            return self.store(given, register, value, at);
        };
        let noun = vocabulary.kind_name(kind);
        let log::WrittenValue::Map(entries) = value else {
            return self.refuse(
                at.place(),
                format!("`{}` is given per {noun}", fact.name),
                format!("write `{{\"{noun}\": value, …}}`"),
            );
        };
        let within = |inner| GivenPlace(at.0, at.1.or(Some(inner)));
        let whole = if at.1.is_some() { at.place() } else { Place::GivenName(at.0) };
        let own = self.keys(
            kind,
            entries,
            |inner| within(inner).place(),
            (!given.has_default).then_some(whole),
        )?;
        for (inner, (key, (_, value))) in own.into_iter().zip(entries).enumerate() {
            self.given(given, &[keys, &[key]].concat(), value, within(inner), stated);
        }
        Some(())
    }

    fn store(
        &mut self,
        Given { fact, .. }: &Given,
        register: Register,
        value: &log::WrittenValue,
        at: GivenPlace,
    ) -> Option<()> {
        let (value, vocabulary) = (self.value(fact.ty, value, at.place())?, &self.rules.vocabulary);
        self.opening.give(register, value);
        let message = || {
            format!("{} is {}", fact.written(register, vocabulary), vocabulary.show(value, fact.ty))
        };
        match fact.ty {
            Type::Set(kind) => (0..vocabulary.slots(kind))
                .for_each(|bit| self.cite(register, Some(bit), Origin::Given(at.0, at.1), message)),
            _ => self.cite(register, None, Origin::Given(at.0, at.1), message),
        }
        Some(())
    }

    fn value(&mut self, ty: Type, value: &log::WrittenValue, place: Place) -> Option<Value> {
        match (ty, value) {
            (Type::Maybe(_), log::WrittenValue::One(word)) if same_name(word, "none") => Some(NONE),
            (Type::One(kind) | Type::Maybe(kind), log::WrittenValue::One(word)) => {
                self.single(ty, kind, word, place)
            }
            // A list of one stands for its name.
            (Type::One(_) | Type::Maybe(_), log::WrittenValue::Set(words)) if words.len() == 1 => {
                self.value(ty, &log::WrittenValue::One(words.iter().collect()), place)
            }
            (Type::Set(kind @ Kind::Call(_)), log::WrittenValue::Set(words)) => {
                self.set(kind, words.iter(), place)
            }
            (Type::Set(kind), log::WrittenValue::Set(words)) => {
                self.set(kind, words.iter().flat_map(log::split_round), place)
            }
            (Type::Set(kind), log::WrittenValue::One(words)) => self.set(
                kind,
                log::split_round(words).filter(|word| !same_name(word, "none")),
                place,
            ),
            _ => {
                let wanted = self.rules.vocabulary.describe(ty);
                self.refuse(place, format!("expected {wanted}"), format!("write {wanted} here"))
            }
        }
    }

    fn set<'w>(
        &mut self,
        kind: Kind,
        mut words: impl Iterator<Item = &'w str>,
        place: Place,
    ) -> Option<Value> {
        let copies = self.rules.vocabulary.copies_in(kind);
        words.try_fold(0, |set, word| {
            match kind.index_of(self.single(Type::One(kind), kind, word, place)?) {
                bit if bit < self.rules.vocabulary.slots(kind) => {
                    Some(Copies::add(copies.as_deref(), set, 1 << bit))
                }
                _ => self.refuse(
                    place,
                    FaultKind::NumberOutsideSet.to_string(),
                    "leave the others out",
                ),
            }
        })
    }

    fn single(&mut self, wanted: Type, kind: Kind, word: &str, place: Place) -> Option<Value> {
        let vocabulary = &self.rules.vocabulary;
        if kind != Kind::Number {
            let index =
                vocabulary.find(kind, word).or_else(|| self.find_otherwise(wanted, word, place))?;
            return Some(vocabulary.element(kind, index));
        }
        // The two extremes stand for numbers that did not fit in 64 bits.
        let number = word.trim().parse().ok().filter(|number| (-LARGEST..LARGEST).contains(number));
        number.or_else(|| {
            self.refuse(
                place,
                format!("{} is not a usable number", quoted(word)),
                "write a whole number",
            )
        })
    }

    /// The value that each entry is for. With `whole`, one that has no entry is reported there.
    pub fn keys<T>(
        &mut self,
        kind: Kind,
        entries: &[(String, T)],
        place: impl Fn(usize) -> Place,
        whole: Option<Place>,
    ) -> Option<Vec<Value>> {
        let vocabulary = &self.rules.vocabulary;
        let show = |key: Value| vocabulary.show(key, Type::One(kind));
        let mut keys = Vec::with_capacity(entries.len());
        for (index, (name, _)) in entries.iter().enumerate() {
            let key = self.single(Type::One(kind), kind, name, place(index))?;
            if kind.index_of(key) >= vocabulary.slots(kind) {
                return self.refuse(
                    place(index),
                    FaultKind::NumberNotKept.to_string(),
                    "leave the others out",
                );
            }
            if keys.contains(&key) {
                return self.refuse(
                    place(index),
                    format!("{} is listed twice", show(key)),
                    "keep one entry",
                );
            }
            keys.push(key);
        }
        if let Some(whole) = whole.filter(|_| keys.len() < vocabulary.slots(kind)) {
            let missing: Vec<_> = vocabulary
                .values(kind)
                .into_iter()
                .filter(|key| !keys.contains(key))
                .map(show)
                .take(limits::PLAYERS)
                .collect();
            if !missing.is_empty() {
                let help = format!("list every {}", vocabulary.kind_name(kind));
                return self.refuse(
                    whole,
                    format!("there is no entry for {}", listed(missing, "or")),
                    help,
                );
            }
        }
        Some(keys)
    }
}
