//! Resolves a record's `given` and `hands`.

use super::binder::Binder;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Citation, Kind, NONE, Origin, Register, Seat, Type, Value};
use crate::limits;
use crate::log::{self, Place};
use crate::model::{Given, Hands, Moment, reads};
use crate::table::Opening;
use crate::wording::{counted, listed, quoted, same_name, suggestion};

type Cited = (Register, Option<usize>, Citation);

pub struct OpeningReader<'a, 'b> {
    binder: &'a mut Binder<'b>,
    opening: Opening,
    /// Kept only for a narrated replay.
    citations: Option<Vec<Cited>>,
}

impl<'a, 'b> OpeningReader<'a, 'b> {
    pub fn new(binder: &'a mut Binder<'b>, cite: bool) -> Self {
        Self { binder, opening: Opening::default(), citations: cite.then(Vec::new) }
    }

    pub fn deal(mut self) -> (Opening, Vec<Cited>) {
        self.givens();
        self.hands();
        (self.opening, self.citations.unwrap_or_default())
    }

    fn cite(
        &mut self,
        register: Register,
        bit: Option<usize>,
        origin: Origin,
        message: impl FnOnce() -> String,
    ) {
        if let Some(citations) = &mut self.citations {
            citations.push((register, bit, Citation { origin, message: message().into() }));
        }
    }

    fn givens(&mut self) {
        let (rules, written) = (self.binder.rules, &self.binder.record.content.given);
        let declared = |name: &str| {
            let exact = rules.givens.iter().position(|given| given.fact.name == name);
            exact
                .or_else(|| rules.givens.iter().position(|given| same_name(&given.fact.name, name)))
        };
        let mut seen = Vec::new();
        for (index, (name, value)) in written.iter().enumerate() {
            let place = Place::GivenName(index);
            match declared(name) {
                Some(given) if seen.contains(&given) => {
                    self.binder.refuse::<()>(
                        place,
                        format!("{} is given twice", quoted(name)),
                        "keep one of them",
                    );
                }
                Some(given) => {
                    seen.push(given);
                    self.given(&rules.givens[given], value, index);
                }
                None if rules.settings.contains(name) => {
                    let help = "change it with `--set` or a variant, or declare it with `given` in the rule file";
                    self.binder.refuse::<()>(
                        place,
                        format!("a log cannot change the setting {}", quoted(name)),
                        help,
                    );
                }
                None => {
                    let help =
                        suggestion(name, rules.givens.iter().map(|given| given.fact.name.as_str()));
                    self.binder.refuse::<()>(
                        place,
                        format!("{} takes no given {}", quoted(rules.name()), quoted(name)),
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
            let name = &given.fact.name;
            let help = format!(
                "it is {}; write `given: {{\"{name}\": …}}` in a log, or `given {name} = …` in an example",
                given.fact.ty
            );
            self.binder.refuse::<()>(
                Place::Given,
                format!("this game does not give `{name}`"),
                help,
            );
        }
    }

    fn given(&mut self, given: &Given, value: &log::Given, index: usize) -> Option<()> {
        if given.pinned {
            return None;
        }
        if !given.fact.per_player {
            return self.store(given, None, value, (index, None));
        }
        let log::Given::ByPlayer(entries) = value else {
            let message = format!("`{}` is given per player", given.fact.name);
            return self.binder.refuse(
                Place::GivenValue(index),
                message,
                "write `{\"player\": value, …}`",
            );
        };
        let whole = (!given.has_default).then_some(Place::GivenName(index));
        let players = self.players(entries, |inner| Place::GivenFor(index, inner), whole)?;
        for (inner, (player, (_, value))) in players.into_iter().zip(entries).enumerate() {
            self.store(given, Some(player), value, (index, Some(inner)));
        }
        Some(())
    }

    fn store(
        &mut self,
        given: &Given,
        player: Option<Seat>,
        value: &log::Given,
        (index, inner): (usize, Option<usize>),
    ) -> Option<()> {
        let place = inner.map_or(Place::GivenValue(index), |inner| Place::GivenFor(index, inner));
        let (fact, vocabulary) = (&given.fact, &self.binder.rules.vocabulary);
        let value = self.value(fact.ty, value, place)?;
        if let Some(bounds) = given.bounds.filter(|bounds| !bounds.contains(value)) {
            return self.binder.refuse(
                place,
                format!("`{}` must be {bounds}, not {value}", fact.name),
                "choose a value in the range",
            );
        }
        let register = fact.register_for(player);
        self.opening.give(register, value);
        let bits = if let Type::Set(_) = fact.ty {
            (0..limits::SET_SIZE).map(Some).collect()
        } else {
            vec![None]
        };
        for bit in bits {
            self.cite(register, bit, Origin::Given(index, inner), || {
                format!(
                    "{} is {}",
                    fact.written(register, vocabulary),
                    vocabulary.show(value, fact.ty)
                )
            });
        }
        Some(())
    }

    fn value(&mut self, ty: Type, value: &log::Given, place: Place) -> Option<Value> {
        match (ty, value) {
            (Type::Maybe(_), log::Given::One(word)) if same_name(word, "none") => Some(NONE),
            (Type::One(kind) | Type::Maybe(kind), log::Given::One(word)) => {
                let index = self.index(ty, kind, word, place)?;
                Some(if kind == Kind::Card {
                    self.binder.rules.vocabulary.deck[index as usize]
                } else {
                    index
                })
            }
            // A newtype around a name reads as a list of one.
            (Type::One(_) | Type::Maybe(_), log::Given::Set(words)) if words.len() == 1 => {
                self.value(ty, &log::Given::One(words.iter().collect()), place)
            }
            (Type::Set(kind), log::Given::Set(words)) => {
                self.set(kind, words.iter().flat_map(log::split_round), place)
            }
            (Type::Set(kind), log::Given::One(words)) => self.set(
                kind,
                log::split_round(words).filter(|word| !same_name(word, "none")),
                place,
            ),
            _ => self.binder.refuse(place, format!("expected {ty}"), format!("write {ty} here")),
        }
    }

    fn set<'w>(
        &mut self,
        kind: Kind,
        mut words: impl Iterator<Item = &'w str>,
        place: Place,
    ) -> Option<Value> {
        words.try_fold(0, |set, word| match self.index(Type::One(kind), kind, word, place)? {
            bit @ 0..64 => Some(set | 1 << bit),
            _ => self.binder.refuse(
                place,
                crate::eval::Problem::NumberOutsideSet.to_string(),
                "leave the others out",
            ),
        })
    }

    /// A number itself, or the index of a name.
    fn index(&mut self, wanted: Type, kind: Kind, word: &str, place: Place) -> Option<Value> {
        if kind != Kind::Number {
            let index = self.binder.rules.vocabulary.find(kind, word);
            return index
                .or_else(|| self.binder.unknown(wanted, word, place))
                .map(|index| index as Value);
        }
        // The two extremes stand for numbers that did not fit in 64 bits.
        let number =
            word.trim().parse().ok().filter(|number| (NONE + 1..Value::MAX).contains(number));
        number.or_else(|| {
            self.binder.refuse(
                place,
                format!("{} is not a usable number", quoted(word)),
                "write a whole number",
            )
        })
    }

    /// The player that each entry is for. With `whole`, a player who has none is reported there.
    fn players<T>(
        &mut self,
        entries: &[(String, T)],
        place: impl Fn(usize) -> Place,
        whole: Option<Place>,
    ) -> Option<Vec<Seat>> {
        let vocabulary = &self.binder.rules.vocabulary;
        let mut players = Vec::new();
        for (index, (name, _)) in entries.iter().enumerate() {
            let player = self.binder.player(name, place(index))?;
            if players.contains(&player) {
                return self.binder.refuse(
                    place(index),
                    format!("{} is listed twice", vocabulary.player(player)),
                    "keep one entry",
                );
            }
            players.push(player);
        }
        if let Some(whole) = whole.filter(|_| players.len() < vocabulary.players.len()) {
            let missing = vocabulary.seats().filter(|player| !players.contains(player));
            let missing = missing.map(|player| vocabulary.player(player));
            return self.binder.refuse(
                whole,
                format!("there is no entry for {}", listed(missing, "or")),
                "list every player",
            );
        }
        Some(players)
    }

    fn hands(&mut self) -> Option<()> {
        let (rules, record) = (self.binder.rules, self.binder.record);
        let hands = match (&record.content.hands, rules.hands()) {
            (hands, Hands::Optional | Hands::Required) if !hands.is_empty() => hands,
            (_, Hands::Required) => {
                let message = format!("{} needs the players' hands", quoted(rules.name()));
                return self.binder.refuse(
                    Place::Hands,
                    message,
                    "write `hands: {\"player\": [\"card\", …], …}` in a log, or `hand` lines in an example",
                );
            }
            (hands, Hands::Unused) if !hands.is_empty() => {
                let help = "remove `hands`, or write `hands optional` in the rule file";
                return self.binder.refuse(
                    Place::Hands,
                    format!("{} does not use hands", quoted(rules.name())),
                    help,
                );
            }
            _ => return None,
        };
        let players = self.players(hands, Place::HandOwner, Some(Place::Hands))?;
        let mut dealt = [None; limits::SET_SIZE];
        for (index, (player, (_, cards))) in players.into_iter().zip(hands).enumerate() {
            let mut hand = 0;
            for (inner, name) in cards.iter().enumerate() {
                let place = Place::HandCard(index, inner);
                let Some(card) = self.binder.find(Kind::Card, name, place) else { continue };
                let name = rules.vocabulary.card_name(card);
                if let Some(first) = dealt[card].replace(place).filter(|_| !self.binder.is_full()) {
                    let twice = self.binder.mistake(
                        place,
                        format!("{name} is dealt twice"),
                        "deal each card once",
                    );
                    self.binder
                        .mistakes
                        .push(twice.label(record.site(first), "it is dealt here too"));
                }
                hand |= 1 << card;
                let holder = rules.vocabulary.player(player);
                self.cite(Register::HANDS, Some(card), Origin::Hand(index, inner), || {
                    format!("{holder} holds {name}")
                });
            }
            self.opening.deal(player, hand);
        }
        self.doubt_uneven(hands);
        Some(())
    }

    /// A card that is missing from a hand is likelier than a game with uneven hands.
    fn doubt_uneven(&mut self, hands: &[(String, log::Words)]) {
        let Binder { rules, record, .. } = *self.binder;
        let Some(odd) = hands.iter().position(|(_, cards)| cards.len() != hands[0].1.len()) else {
            return;
        };
        let at_start = rules.stage(Moment::Start).rules.iter().flat_map(|rule| rule.inputs());
        if reads(at_start).contains(&Register::HANDS) {
            return;
        }
        let label = |doubt: Diagnostic, hand: usize| {
            doubt.label(record.site(Place::HandOwner(hand)), counted(hands[hand].1.len(), "card"))
        };
        let doubt = Diagnostic::new(Code::UnevenHands, "the hands differ in size").with_help(
            "look for a missing card, or let an `at start` rule say which hands are right",
        );
        self.binder.warnings.push([odd, 0].into_iter().fold(doubt, label).warning());
    }
}
