//! A game's names for its players, teams, colours, cards, calls, figures and own kinds.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::card_set::CardSet;
use super::{CallTable, Calls, Copies, Field, Kind, NONE, Seat, Type, Value, elements};
use crate::blocks::Shape;
use crate::limits;
use crate::wording::{Help, counted, listed, quoted, same_name, suggestion};

/// A figure in each of its four rotations.
#[derive(Clone, Debug)]
pub struct Rotations {
    pub name: String,
    pub rotations: [Shape; 4],
}

impl Rotations {
    /// Quarter turns go round, so every number gives a shape.
    #[inline]
    pub fn turned(&self, rotation: i64) -> &Shape {
        &self.rotations[(rotation & 3) as usize]
    }
}

/// A kind that a rule file declares.
#[derive(Clone, Debug)]
pub struct OwnKind {
    pub name: String,
    pub members: Vec<String>,
    /// How a call writes each member.
    pub codes: Vec<String>,
}

/// Numbers that are equal for two games with the same deck, the same calls or the same figures.
#[derive(Clone, Copy, Debug)]
pub struct Fingerprints {
    pub deck: u64,
    pub calls: u64,
    pub figures: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub players: Vec<String>,
    /// Those whom the rule file names after them, and this number of players leaves out.
    pub unseated: Vec<String>,
    pub teams: Vec<String>,
    pub colours: Vec<String>,
    /// How a card writes each colour.
    pub colour_codes: Vec<String>,
    pub figures: Vec<Rotations>,
    pub kinds: Vec<OwnKind>,
    pub calls: CallTable,
    pub phases: Vec<String>,
    /// The packed card at each bit of a set. Every copy of a card has the first one's index.
    pub deck: Vec<Value>,
    /// Each card's first copy.
    pub faces: CardSet,
    /// Nothing, if the deck has each card once.
    pub copies: Option<Arc<Copies>>,
    card_names: Vec<String>,
    /// Looking up every card of a log is a large part of replaying it.
    cards_by_short_name: HashMap<u64, usize>,
    fingerprints: OnceLock<Fingerprints>,
}

impl Vocabulary {
    /// They are worked out once, so the vocabulary must be complete.
    #[inline]
    pub fn fingerprints(&self) -> &Fingerprints {
        self.fingerprints.get_or_init(|| {
            let hasher = BuildHasherDefault::<DefaultHasher>::default();
            let figures = self.figures.iter().map(|figure| (&figure.name, figure.turned(0)));
            Fingerprints {
                deck: hasher.hash_one(&self.card_names),
                calls: hasher.hash_one(&self.calls.texts),
                figures: hasher.hash_one(Vec::from_iter(figures)),
            }
        })
    }

    pub fn add_card(&mut self, name: &str, colour: Value, number: Value, copies: usize) -> Value {
        let index = self.deck.len();
        let card = Field::INDEX.holding(index as Value)
            | Field::COLOUR.holding(colour)
            | Field::NUMBER.holding(number);
        self.deck.resize(index + copies, card);
        self.card_names.resize(index + copies, name.to_owned());
        self.faces |= CardSet::only(index);
        self.cards_by_short_name.extend(packed(name).map(|name| (name, index)));
        if copies > 1 {
            let earlier = self.copies.iter().flat_map(|copies| &copies.0).copied();
            self.copies = Some(Arc::new(Copies(
                earlier.chain([self.copies_of(index).value() as u128]).collect(),
            )));
        }
        card
    }

    /// All copies of the card at a place.
    pub fn copies_of(&self, place: usize) -> CardSet {
        let (card, first) = (self.deck[place], Kind::Card.index_of(self.deck[place]));
        let copies = self.deck[first..].iter().take_while(|&&other| other == card).count();
        CardSet::first(first + copies) - CardSet::first(first)
    }

    pub fn whole_deck(&self) -> CardSet {
        CardSet::first(self.deck.len())
    }

    /// Two sets together, with their copies added up.
    #[inline]
    pub fn joined(&self, cards: CardSet, more: CardSet) -> CardSet {
        CardSet::from_value(Copies::add(self.copies.as_deref(), cards.value(), more.value()))
    }

    #[inline]
    pub fn without(&self, cards: CardSet, gone: CardSet) -> CardSet {
        CardSet::from_value(Copies::remove(self.copies.as_deref(), cards.value(), gone.value()))
    }

    /// The set of some cards as expressions hold them. None adds nothing.
    #[inline]
    pub fn set_of(&self, cards: impl IntoIterator<Item = Value>) -> CardSet {
        let places =
            cards.into_iter().filter(|&card| card != NONE).map(|card| Kind::Card.index_of(card));
        places.fold(CardSet::EMPTY, |set, place| self.joined(set, CardSet::only(place)))
    }

    /// The copies, if a set of this kind can hold any.
    pub fn copies_in(&self, kind: Kind) -> Option<Arc<Copies>> {
        self.copies.clone().filter(|_| kind == Kind::Card)
    }

    /// The colour that is printed on a card.
    pub fn colour_of(&self, card: usize) -> Option<usize> {
        Some(Field::COLOUR.of(self.deck[card]))
            .filter(|&colour| colour != Field::COLOURLESS)
            .map(|colour| colour as usize)
    }

    /// Whether a kind of another rule set can stand for one of this one.
    pub fn has_kind(&self, kind: Kind) -> bool {
        !matches!(kind, Kind::Own(own) if usize::from(own) >= self.kinds.len())
    }

    /// The names of a kind's values, in the order of their indexes.
    pub fn names(&self, kind: Kind) -> Vec<&str> {
        match kind {
            Kind::Figure => self.figures.iter().map(|figure| figure.name.as_str()).collect(),
            Kind::Truth => vec!["false", "true"],
            Kind::Play => Vec::new(),
            _ => self.listed(kind).iter().map(String::as_str).collect(),
        }
    }

    fn listed(&self, kind: Kind) -> &[String] {
        match kind {
            Kind::Player => &self.players,
            Kind::Team => &self.teams,
            Kind::Colour => &self.colours,
            Kind::Card | Kind::Play => &self.card_names,
            Kind::Own(kind) => &self.kinds[usize::from(kind)].members,
            Kind::Call(_) => &self.calls.texts,
            Kind::Number | Kind::Truth | Kind::Figure => &[],
        }
    }

    /// How many indexes a kind has. For numbers, these are the ones that a set can hold.
    pub fn slots(&self, kind: Kind) -> usize {
        match kind {
            Kind::Number => limits::SET_SIZE,
            Kind::Truth => 2,
            Kind::Figure => self.figures.len(),
            _ => self.listed(kind).len(),
        }
    }

    /// Each of a kind's values once, in order.
    pub fn values(&self, kind: Kind) -> Vec<Value> {
        match kind {
            Kind::Card => self.faces.places().map(|bit| self.deck[bit]).collect(),
            Kind::Call(Calls::Of(form)) => self.calls.forms[usize::from(form)]
                .calls
                .clone()
                .map(|call| call as Value)
                .collect(),
            _ => (0..self.slots(kind) as Value).collect(),
        }
    }

    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        (0..self.players.len()).map(Seat::new)
    }

    pub fn player(&self, seat: Seat) -> &str {
        &self.players[seat.index()]
    }

    pub fn card_name(&self, index: usize) -> &str {
        &self.card_names[index]
    }

    /// The index of a name as a log may write it: in any letter case, with stray spaces.
    #[inline]
    pub fn find(&self, kind: Kind, name: &str) -> Option<usize> {
        let exact = match kind {
            Kind::Card => self.card_spelt_exactly(name),
            Kind::Figure => self.figures.iter().position(|figure| figure.name == name),
            Kind::Call(Calls::Of(form)) => {
                return self.calls.find(name).filter(|&call| self.calls.form_of[call] == form);
            }
            Kind::Call(_) => return self.calls.find(name),
            _ => self.listed(kind).iter().position(|known| known == name),
        };
        exact.or_else(|| self.find_loosely(kind, name))
    }

    /// The quick way to find nearly every card of a log.
    #[inline(always)]
    pub fn card_spelt_exactly(&self, name: &str) -> Option<usize> {
        self.cards_by_short_name.get(&packed(name)?).copied()
    }

    fn find_loosely(&self, kind: Kind, name: &str) -> Option<usize> {
        let by_name = self.names(kind).iter().position(|known| same_name(known, name));
        by_name.or_else(|| self.codes(kind).iter().position(|code| same_name(code, name)))
    }

    /// A text for each way in which `find` can come to a value of a kind.
    pub fn spellings(&self, kind: Kind) -> Vec<String> {
        if let Kind::Call(_) = kind {
            return self.calls.spellings();
        }
        let codes = self.codes(kind).iter().map(String::as_str);
        let exact: Vec<_> = self.names(kind).into_iter().chain(codes).map(str::to_owned).collect();
        // With a stray space, a text is found as it would be in any other letter case.
        let loose: Vec<_> = exact.iter().map(|text| format!("{text} ")).collect();
        [exact, loose].concat()
    }

    /// How a call writes each of a kind's values, where that may not be by its name.
    pub fn codes(&self, kind: Kind) -> &[String] {
        if let Kind::Own(kind) = kind { &self.kinds[usize::from(kind)].codes } else { &[] }
    }

    /// For each value of one named kind, the same value in another, or else `missing`.
    pub fn conversion(&self, from: Kind, to: Kind, missing: Value) -> Vec<Value> {
        let place = |name| self.listed(to).iter().position(|known| known == name);
        self.listed(from)
            .iter()
            .map(|name| place(name).map_or(missing, |place| place as Value))
            .collect()
    }

    /// The message and the help for a name that `find` does not know, where `ty` is wanted.
    pub fn unknown(&self, ty: Type, name: &str) -> (String, Help) {
        let kind = ty.kind().unwrap_or(Kind::Number);
        if kind == Kind::Player && self.unseated.iter().any(|own| same_name(own, name.trim())) {
            let players = counted(self.players.len(), "player");
            let help = format!(
                "those are {}; a log has as many as it has hands",
                listed(&self.players, "and")
            );
            return (format!("{} has no seat in a game of {players}", quoted(name)), help.into());
        }
        let message =
            format!("{} is not {} in this game", quoted(name), self.describe(Type::One(kind)));
        let known = || self.values(kind).into_iter().filter_map(|value| self.name(kind, value));
        let mut meant =
            self.values(kind).into_iter().filter(|&value| self.may_mean(kind, name.trim(), value));
        let help = match meant
            .next()
            .filter(|_| meant.next().is_none())
            .and_then(|value| self.name(kind, value))
        {
            Some(meant) => Help::did_you_mean(name, meant),
            None => suggestion(
                name.trim(),
                ty.is_optional().then_some("none").into_iter().chain(known()),
            ),
        };
        (message, help)
    }

    /// Whether another program may well have spelt a value like this.
    fn may_mean(&self, kind: Kind, name: &str, value: Value) -> bool {
        let (index, known) = (kind.index_of(value), self.name(kind, value).unwrap_or_default());
        match kind {
            Kind::Card => self.colour_of(index).is_some_and(|colour| {
                let colour = &self.colour_codes[colour];
                [&Field::NUMBER.of(value).to_string(), &known[colour.len()..]].iter().any(
                    |number| {
                        same_name(name, &format!("{colour}{number}"))
                            || same_name(name, &format!("{number}{colour}"))
                    },
                )
            }),
            Kind::Colour if same_name(name, &self.colour_codes[index]) => true,
            _ => !name.is_empty() && known.to_lowercase().starts_with(&name.to_lowercase()),
        }
    }

    /// The value that stands at a bit of a set.
    pub fn element(&self, kind: Kind, index: usize) -> Value {
        if kind == Kind::Card { self.deck[index] } else { index as Value }
    }

    /// The name of a single value that is no number.
    pub fn name(&self, kind: Kind, value: Value) -> Option<&str> {
        let index = kind.index_of(value);
        Some(match kind {
            Kind::Number => return None,
            Kind::Truth => ["false", "true"][index],
            Kind::Figure => &self.figures[index].name,
            _ => &self.listed(kind)[index],
        })
    }

    /// A value as messages write it.
    pub fn show(&self, value: Value, ty: Type) -> String {
        match ty {
            Type::Set(kind) if value != 0 => {
                let shown =
                    elements(value).map(|bit| self.show(self.element(kind, bit), Type::One(kind)));
                shown.collect::<Vec<_>>().join(", ")
            }
            Type::One(kind) | Type::Maybe(kind) if value != NONE => {
                self.name(kind, value).map_or_else(|| value.to_string(), str::to_owned)
            }
            Type::Set(_) | Type::Empty => "nothing".to_owned(),
            _ => "none".to_owned(),
        }
    }

    /// A kind as a rule file writes it.
    pub fn kind_name(&self, kind: Kind) -> &str {
        match kind {
            Kind::Number => "number",
            Kind::Truth => "truth",
            Kind::Player => "player",
            Kind::Team => "team",
            Kind::Colour => "colour",
            Kind::Card => "card",
            Kind::Play => "play",
            Kind::Figure => "figure",
            Kind::Own(kind) => &self.kinds[usize::from(kind)].name,
            Kind::Call(Calls::Of(form)) => &self.calls.forms[usize::from(form)].name,
            Kind::Call(_) => "call",
        }
    }

    /// A type in words, such as "a card or none".
    pub fn describe(&self, ty: Type) -> String {
        match ty {
            Type::TRUTH => "a truth value".to_owned(),
            Type::One(kind) => {
                let name = self.kind_name(kind);
                format!(
                    "{} {name}",
                    if name.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" }
                )
            }
            Type::Maybe(kind) => format!("{} or none", self.describe(Type::One(kind))),
            Type::Set(kind) => format!("a set of {}s", self.kind_name(kind)),
            Type::None => "none".to_owned(),
            Type::Empty => "an empty set".to_owned(),
            Type::Range => "a range".to_owned(),
            Type::Plays => "a list of plays".to_owned(),
        }
    }
}

/// A short name as one number, which is quicker to hash and compare. The 1 marks its length.
#[inline]
fn packed(name: &str) -> Option<u64> {
    (name.len() < size_of::<u64>())
        .then(|| name.bytes().fold(1, |all, byte| all << 8 | u64::from(byte)))
}
