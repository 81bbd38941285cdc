//! A log is written in names, and each of two rule sets reads those in its own way.

use std::collections::BTreeSet;

use super::gates::Circuit;
use super::wire::Wire;
use super::word::Word;
use crate::eval::{Calls, Kind, NONE, Spellings, Type, Value, Vocabulary};
use crate::model::RuleSet;

/// A given or a pile that two rule sets declare so differently that no log can stand for both.
#[derive(Clone, Debug)]
pub struct Mismatch {
    pub name: String,
}

impl Mismatch {
    pub(super) fn of(name: &str) -> Self {
        Self { name: name.to_owned() }
    }
}

/// For each rule set, the kind of value that it reads at one place in a log.
pub(super) type Readers<'a> = [(&'a Vocabulary, Kind)];

impl Circuit {
    /// Any name that a log may write there, as each rule set's value for it. The value is none
    /// where a rule set lacks the name. The wire says that the log has `none` instead of a name.
    ///
    /// A log may also spell a value in other ways. Leaving those out loses no game, unless
    /// [`Misreading`] finds one.
    pub(super) fn any_name(&self, readers: &Readers, or_none: bool) -> (Vec<Word>, Wire) {
        let names = plain_names(readers);
        let mut choices: Vec<_> = (0..names.len() as Value).collect();
        if or_none {
            choices.push(NONE);
        }
        let chosen = self.one_of(choices);
        let value_for = |&(vocabulary, kind): &(&Vocabulary, Kind)| {
            self.map(&chosen, |choice| {
                let name = usize::try_from(choice).ok().and_then(|choice| names.get(choice));
                let index = name.and_then(|name| vocabulary.find(kind, name));
                index.map_or(NONE, |index| vocabulary.element(kind, index))
            })
        };
        (readers.iter().map(value_for).collect(), self.is(&chosen, NONE))
    }
}

/// The names of the first reader's values, and then those that only a later one knows.
fn plain_names(readers: &Readers) -> Vec<String> {
    let mut names = Vec::new();
    for (place, &(vocabulary, kind)) in readers.iter().enumerate() {
        let is_new = |name: &String| {
            readers[..place].iter().all(|&(earlier, kind)| earlier.find(kind, name).is_none())
        };
        let values = vocabulary.values(kind).into_iter();
        names.extend(values.map(|value| vocabulary.show(value, Type::One(kind))).filter(is_new));
    }
    names
}

/// A spelling that two rule sets read as they read no plain name, such as a text that stands for
/// another value in each. The circuit lacks the logs that use it.
#[derive(Clone, Debug)]
pub struct Misreading {
    pub spelling: String,
    /// The name that each side takes it for, if it knows it.
    pub readings: [Option<String>; 2],
    /// No shorter game has a place for it.
    pub fewest_moves: usize,
}

impl Misreading {
    /// One of those that a game has a place for soonest.
    pub fn between(sides: [&RuleSet; 2]) -> Option<Self> {
        let [first, second] = sides;
        // Hands and piles are written before the first move.
        let mut before_moves = vec![[Kind::Player; 2], [Kind::Card; 2]];
        for own in first.givens.iter().filter(|given| !given.pinned) {
            let namesakes = second.givens.iter().filter(|other| other.fact.name == own.fact.name);
            for other in namesakes.filter(|given| !given.pinned) {
                let keys = own.fact.per.iter().zip(&other.fact.per);
                before_moves.extend(keys.map(|(&own, &other)| [own, other]));
                if let (Some(own), Some(other)) = (named_in(own.fact.ty), named_in(other.fact.ty)) {
                    before_moves.push([own, other]);
                }
            }
        }
        let in_moves = [[Kind::Call(Calls::Any); 2], [Kind::Figure; 2]];
        let places = before_moves.into_iter().map(|kinds| (kinds, 0));
        places.chain(in_moves.map(|kinds| (kinds, 1))).find_map(|([own, other], fewest_moves)| {
            Self::among([(&first.vocabulary, own), (&second.vocabulary, other)], fewest_moves)
        })
    }

    fn among(readers: [(&Vocabulary, Kind); 2], fewest_moves: usize) -> Option<Self> {
        // Numbers are read alike everywhere, and `givens.rs` refuses a number beside a name.
        if readers.iter().any(|&(_, kind)| kind == Kind::Number) {
            return None;
        }
        let readers_in_full = readers.map(|(vocabulary, kind)| LogReader::new(vocabulary, kind));
        let read = |text: &str| readers_in_full.each_ref().map(|reader| reader.find(text));
        let mut covered: BTreeSet<_> =
            plain_names(&readers).iter().map(|name| read(name)).collect();
        covered.insert([None, None]);
        let mut spellings = readers_in_full.iter().flat_map(LogReader::spellings);
        let spelling = spellings.find(|spelling| !covered.contains(&read(spelling)))?;
        let readings = readers_in_full.each_ref().map(|reader| reader.name_for(&spelling));
        Some(Self { spelling, readings, fewest_moves })
    }
}

/// How one rule set reads the values of one kind in a log, as `replay/binder.rs` does.
struct LogReader<'a> {
    vocabulary: &'a Vocabulary,
    kind: Kind,
    other_spellings: Option<Spellings>,
}

impl<'a> LogReader<'a> {
    fn new(vocabulary: &'a Vocabulary, kind: Kind) -> Self {
        let other_spellings = (kind == Kind::Card).then(|| Spellings::of(vocabulary));
        Self { vocabulary, kind, other_spellings }
    }

    fn find(&self, text: &str) -> Option<usize> {
        self.vocabulary.find(self.kind, text).or_else(|| self.other_spellings.as_ref()?.find(text))
    }

    fn name_for(&self, text: &str) -> Option<String> {
        let value = self.vocabulary.element(self.kind, self.find(text)?);
        Some(self.vocabulary.show(value, Type::One(self.kind)))
    }

    /// A text for each way in which it can come to a value.
    fn spellings(&self) -> Vec<String> {
        let others: BTreeSet<_> = self.other_spellings.iter().flat_map(Spellings::texts).collect();
        let mut all = self.vocabulary.spellings(self.kind);
        all.extend(others.into_iter().map(str::to_uppercase));
        all
    }
}

/// The kind of the names in a value of some type.
fn named_in(ty: Type) -> Option<Kind> {
    match ty {
        Type::Set(kind) => Some(kind),
        _ => ty.kind(),
    }
}
