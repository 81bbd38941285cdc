//! A game's names for its players, colours, cards and figures.

use hashbrown::HashMap;

use super::{Field, Kind, NONE, Seat, Type, Value};
use crate::blocks::{Shape, bits};
use crate::wording::{quoted, same_name, suggestion};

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

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub players: Vec<String>,
    pub colours: Vec<String>,
    /// How a card writes each colour.
    pub colour_codes: Vec<String>,
    pub figures: Vec<Rotations>,
    /// Packed cards, in the order of their indexes.
    pub deck: Vec<Value>,
    card_names: Vec<String>,
    /// Looking up every card of a log is a large part of replaying it.
    cards_by_short_name: HashMap<u64, usize>,
}

impl Vocabulary {
    pub fn add_card(&mut self, name: String, colour: usize, number: i64) {
        let index = self.deck.len();
        let colour = Field::COLOUR.holding(colour as Value);
        self.deck
            .push(Field::INDEX.holding(index as Value) | colour | Field::NUMBER.holding(number));
        self.cards_by_short_name.extend(packed(&name).map(|name| (name, index)));
        self.card_names.push(name);
    }

    /// The names of a kind's values, in the order of their indexes.
    pub fn names(&self, kind: Kind) -> Vec<&str> {
        let names = match kind {
            Kind::Player => &self.players,
            Kind::Colour => &self.colours,
            Kind::Card => &self.card_names,
            Kind::Figure => {
                return self.figures.iter().map(|figure| figure.name.as_str()).collect();
            }
            Kind::Truth => return vec!["false", "true"],
            Kind::Number | Kind::Play => return Vec::new(),
        };
        names.iter().map(String::as_str).collect()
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
            Kind::Card => {
                packed(name).and_then(|name| self.cards_by_short_name.get(&name).copied())
            }
            Kind::Figure => self.figures.iter().position(|figure| figure.name == name),
            _ => None,
        };
        exact.or_else(|| self.names(kind).iter().position(|known| same_name(known, name)))
    }

    /// The message and the help for a name that `find` does not know, where `ty` is wanted.
    pub fn unknown(&self, ty: Type, name: &str) -> (String, String) {
        let kind = ty.kind().unwrap_or(Kind::Number);
        let message = format!("{} is not {} in this game", quoted(name), Type::One(kind));
        let help = match self.meant(kind, name.trim()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => {
                let none = ty.is_optional().then_some("none");
                suggestion(name.trim(), none.into_iter().chain(self.names(kind)))
            }
        };
        (message, help)
    }

    /// The one name that another program may well have spelt like this.
    fn meant(&self, kind: Kind, name: &str) -> Option<&str> {
        let fits = |index: usize, known: &str| match kind {
            Kind::Card => {
                let card = self.deck[index];
                let colour = &self.colour_codes[Field::COLOUR.of(card) as usize];
                [&Field::NUMBER.of(card).to_string(), &known[colour.len()..]].iter().any(|number| {
                    same_name(name, &format!("{colour}{number}"))
                        || same_name(name, &format!("{number}{colour}"))
                })
            }
            Kind::Colour if same_name(name, &self.colour_codes[index]) => true,
            _ => !name.is_empty() && known.to_lowercase().starts_with(&name.to_lowercase()),
        };
        let mut meant =
            self.names(kind).into_iter().enumerate().filter(|&(index, known)| fits(index, known));
        meant.next().filter(|_| meant.next().is_none()).map(|(_, known)| known)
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
            Kind::Player => &self.players[index],
            Kind::Colour => &self.colours[index],
            Kind::Card | Kind::Play => self.card_name(index),
            Kind::Figure => &self.figures[index].name,
        })
    }

    /// A value as messages write it.
    pub fn show(&self, value: Value, ty: Type) -> String {
        match ty {
            Type::Set(kind) if value != 0 => {
                let shown = bits(value as u64)
                    .map(|bit| self.show(self.element(kind, bit), Type::One(kind)));
                shown.collect::<Vec<_>>().join(", ")
            }
            Type::One(kind) | Type::Maybe(kind) if value != NONE => {
                self.name(kind, value).map_or_else(|| value.to_string(), str::to_owned)
            }
            Type::Set(_) | Type::Empty => "nothing".to_owned(),
            _ => "none".to_owned(),
        }
    }
}

/// A short name as one number, which is quicker to hash and compare. The 1 marks its length.
#[inline]
fn packed(name: &str) -> Option<u64> {
    (name.len() < size_of::<u64>())
        .then(|| name.bytes().fold(1, |all, byte| all << 8 | u64::from(byte)))
}
