//! Resolves a record's hands, piles and starting stack.

use super::binder::Binder;
use crate::blocks::Stack;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{CardSet, Kind, Origin, Register, Seat};
use crate::limits;
use crate::log::{Place, Words};
use crate::model::{Hands, Moment, Pile, PileOrder, reads};
use crate::wording::{counted, listed, quoted, same_name, suggestion};

/// The cards that have been dealt, and where each copy was.
struct Dealt {
    cards: CardSet,
    places: [Place; limits::CARDS],
}

impl Binder<'_> {
    pub fn cards(&mut self) {
        if self.rules.hands() == Hands::Unused
            && self.record.content.hands.is_empty()
            && self.record.content.piles.is_empty()
        {
            return;
        }
        let mut dealt = Dealt { cards: CardSet::EMPTY, places: [Place::Whole; limits::CARDS] };
        let has_hands = self.hands(&mut dealt).is_some();
        self.piles(&mut dealt, has_hands);
    }

    fn hands(&mut self, dealt: &mut Dealt) -> Option<()> {
        let (rules, hands) = (self.rules, &self.record.content.hands);
        match (hands.is_empty(), rules.hands()) {
            (false, Hands::Optional | Hands::Required) => {}
            (true, Hands::Required) => {
                let help = "write `hands: {\"player\": [\"card\", …], …}` in a log, or `hand` lines in an example";
                return self.refuse(
                    Place::Hands,
                    format!("{} needs the players' hands", quoted(rules.name())),
                    help,
                );
            }
            (false, Hands::Unused) => {
                let help = "if this is another game, name it in the log's `rules`; or else remove `hands`, or write `hands optional` in the rule file";
                return self.refuse(
                    Place::Hands,
                    format!("{} does not use hands", quoted(rules.name())),
                    help,
                );
            }
            (true, _) => return None,
        }
        let players = self.keys(Kind::Player, hands, Place::HandOwner, Some(Place::Hands))?;
        for (index, (player, (_, cards))) in players.into_iter().zip(hands).enumerate() {
            let player = Seat::new(player as usize);
            let holder = (Register::HANDS.plus(player.index()), rules.vocabulary.player(player));
            let hand = self.deal(cards, holder, dealt, |inner| {
                (Place::HandCard(index, inner), Origin::Hand(index, inner))
            });
            self.opening.deal(player, hand);
        }
        self.doubt_uneven(hands);
        Some(())
    }

    fn deal(
        &mut self,
        cards: &Words,
        (register, holder): (Register, &str),
        dealt: &mut Dealt,
        at: impl Fn(usize) -> (Place, Origin),
    ) -> CardSet {
        let (vocabulary, mut held) = (&self.rules.vocabulary, CardSet::EMPTY);
        // It gives the copy that the set gains, unless that had them all.
        let add = |set: &mut CardSet, card: usize| {
            let before = std::mem::replace(set, vocabulary.joined(*set, CardSet::only(card)));
            (*set - before).places().next()
        };
        for (inner, name) in cards.iter().enumerate() {
            let (place, origin) = at(inner);
            let Some(card) = self.find(Kind::Card, name, place) else { continue };
            match add(&mut dealt.cards, card) {
                Some(copy) => dealt.places[copy] = place,
                None => self.refuse_extra(card, place, dealt),
            }
            let copy = add(&mut held, card);
            self.cite(register, copy.or(Some(card)), origin, || {
                format!("{holder} holds {}", vocabulary.card_name(card))
            });
        }
        held
    }

    #[cold]
    fn refuse_extra(&mut self, card: usize, place: Place, dealt: &Dealt) {
        let (name, copies) =
            (self.rules.vocabulary.card_name(card), self.rules.vocabulary.copies_of(card));
        let (message, help) = match copies.len() {
            1 => (format!("{name} is dealt twice"), "deal each card once"),
            count => (
                format!("{name} is dealt more often than the {count} times that the deck has it"),
                "deal each copy once",
            ),
        };
        let label = |mistake: Diagnostic, copy: usize| {
            mistake.label(self.record.site(dealt.places[copy]), "it is dealt here too")
        };
        if !self.is_full() {
            let mistake = copies.places().fold(self.mistake(place, message, help), label);
            self.mistakes.push(mistake);
        }
    }

    fn piles(&mut self, dealt: &mut Dealt, has_hands: bool) -> Option<()> {
        let (rules, written) = (self.rules, &self.record.content.piles);
        let mut missing: Vec<&Pile> = rules.piles().iter().collect();
        for (index, (name, cards)) in written.iter().enumerate() {
            let place = Place::PileName(index);
            let Some(pile) = rules.piles().iter().find(|pile| same_name(&pile.name, name)) else {
                let help = match rules.piles() {
                    [] => "remove it, or deal to it in the rule file, as in `deal 10 each, 2 to kitty`".into(),
                    piles => suggestion(name, piles.iter().map(|pile| pile.name.as_str())),
                };
                return self.refuse(
                    place,
                    format!("the game {} deals no pile {}", quoted(rules.name()), quoted(name)),
                    help,
                );
            };
            if missing.extract_if(.., |other| other.register == pile.register).count() == 0 {
                return self.refuse(
                    place,
                    format!("{} is listed twice", quoted(name)),
                    "keep one entry",
                );
            }
            if cards.len() != pile.size {
                let message = format!(
                    "{} is dealt {}, not {}",
                    quoted(&pile.name),
                    counted(pile.size, "card"),
                    cards.len()
                );
                self.refuse::<()>(place, message, "look for a card that is missing or extra");
            }
            let held = self.deal(cards, (pile.register, &pile.name), dealt, |inner| {
                (Place::PileCard(index, inner), Origin::Pile(index, inner))
            });
            self.opening.give(pile.register, held.value());
            if let Some(order) = pile.order.filter(|_| self.mistakes.is_empty()) {
                self.keep_order(order, &pile.name, cards, index);
            }
        }
        let rest = || self.opening.left_over(rules).cards;
        match missing[..] {
            _ if !has_hands => {}
            [] => {}
            [only] if rest().len() == only.size && only.order.is_none() => {
                self.opening.give(only.register, rest().value());
            }
            _ => {
                let message = format!(
                    "this game does not say what is in {}",
                    listed(missing.iter().map(|pile| quoted(&pile.name)), "or")
                );
                let help = format!(
                    "write `piles: {{\"{0}\": […]}}` in a log, or `pile {0}: …` in an example",
                    missing[0].name
                );
                return self.refuse(Place::Hands, message, help);
            }
        }
        Some(())
    }

    /// For the pile at `index` among the record's, whose cards have all been found before.
    fn keep_order(&mut self, order: PileOrder, pile: &str, cards: &Words, index: usize) {
        let vocabulary = &self.rules.vocabulary;
        for (inner, (name, register)) in cards.iter().zip(order.places()).enumerate() {
            let Some(card) = self.find(Kind::Card, name, Place::PileCard(index, inner)) else {
                return;
            };
            self.opening.give(register, vocabulary.deck[card]);
            let message = || format!("{pile} holds {}", vocabulary.card_name(card));
            self.cite(register, None, Origin::Pile(index, inner), message);
        }
    }

    pub fn stack(&mut self) -> Option<()> {
        let rows: Vec<_> = self.record.content.stack.as_ref()?.iter().map(str::trim).collect();
        if !self.rules.well().is_some_and(|well| well.stack_optional) {
            let message =
                format!("{} takes no starting stack from a log", quoted(self.rules.name()));
            return self.refuse(
                Place::Stack,
                message,
                "remove `stack`, or write `stack optional` in the rule file",
            );
        }
        match Stack::from_picture(&rows) {
            Ok(stack) => self.opening.set_stack(stack),
            Err((flaw, row)) => {
                return self.refuse(Place::StackRow(row), flaw.in_words().0, flaw.in_words().1);
            }
        }
        Some(())
    }

    /// A card that is missing from a hand is likelier than a game with uneven hands.
    fn doubt_uneven(&mut self, hands: &[(String, Words)]) {
        let Self { rules, record, .. } = *self;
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
        self.warnings.push([odd, 0].into_iter().fold(doubt, label).warning());
    }
}
