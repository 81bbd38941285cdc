//! Which cards beat which, found by asking the rules' own `winner` about rounds of two cards.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::eval::{CardSet, Field, Machine, Register, Seat, Type, Value};
use crate::model::{Reads, RuleSet, Tricks, reads};

/// A rule set whose winner depends on ever new values gets no more rankings kept than this.
const KEPT: usize = 4096;

/// The order of the cards while some facts, such as the trump, have some values.
pub struct CardOrder {
    /// For each place in the deck.
    pub cards: Vec<RankedCard>,
    /// The cards that count as each colour, and last those that have none.
    pub colours: Vec<CardSet>,
    /// Those that beat a lead of another colour.
    pub trumps: CardSet,
}

#[derive(Clone, Copy)]
pub struct RankedCard {
    pub colour: usize,
    /// The other cards of its colour that beat it when it is led, and those that do not.
    pub above: CardSet,
    pub below: CardSet,
}

/// The rankings that have been needed so far, by the values of the registers that decide them.
#[derive(Clone, Default)]
pub struct CardOrders {
    known: HashMap<Vec<Value>, Arc<CardOrder>>,
    /// The last that was needed, which is mostly the next too.
    key: Vec<Value>,
    last: Option<Arc<CardOrder>>,
}

/// The facts that the winner or a card's colour depends on. Sets are left at their starting values,
/// as they change with almost every move.
pub fn deciding_facts(rules: &RuleSet, tricks: &Tricks) -> Reads {
    let read = reads([&tricks.winner, &tricks.card_colour]);
    let facts = rules.facts.iter().chain(rules.givens.iter().map(|given| &given.fact));
    let facts =
        facts.filter(|fact| read.contains(&fact.register) && !matches!(fact.ty, Type::Set(_)));
    let of_the_round = [Register::ROUND].into_iter().filter(|own| read.contains(own));
    facts.flat_map(|fact| fact.registers(&rules.vocabulary)).chain(of_the_round).collect()
}

impl CardOrders {
    pub fn of(&mut self, game: &Machine, deciding: &[Register], rules: &RuleSet) -> &CardOrder {
        let values = deciding.iter().map(|&register| game[register]);
        if !values.clone().eq(self.key.iter().copied()) {
            self.key.clear();
            self.key.extend(values);
            self.last = None;
        }
        self.last.get_or_insert_with(|| {
            if self.known.len() == KEPT {
                self.known.clear();
            }
            let ranking = self.known.entry_ref(&self.key[..]).or_insert_with(|| {
                let mut scratch = Machine::new(rules.registers.clone());
                deciding.iter().for_each(|&register| scratch[register] = game[register]);
                CardOrder::new(&mut scratch, rules).into()
            });
            ranking.clone()
        })
    }
}

impl CardOrder {
    fn new(scratch: &mut Machine, rules: &RuleSet) -> Self {
        let (vocabulary, tricks) =
            (&rules.vocabulary, rules.tricks().expect("a well has no cards"));
        let colourless = vocabulary.colours.len();
        let mut colours = vec![CardSet::EMPTY; colourless + 1];
        let mut cards = Vec::new();
        for (place, &card) in vocabulary.deck.iter().enumerate() {
            lay(&[card], scratch);
            let colour = tricks.card_colour.eval_quietly(scratch);
            let colour = colour.and_then(|colour| usize::try_from(colour).ok());
            let colour = colour.map_or(colourless, |colour| colour.min(colourless));
            colours[colour] |= CardSet::only(place);
            cards.push(RankedCard { colour, above: CardSet::EMPTY, below: CardSet::EMPTY });
        }

        let second = Seat::new(1).value();
        let mut beats = |later: usize, lead: usize| {
            lay(
                &[vocabulary.deck[lead], vocabulary.deck[later] | Field::PLAYER.holding(second)],
                scratch,
            );
            vocabulary.players.len() > 1 && tricks.winner.eval_quietly(scratch) == Some(second)
        };
        let mut trumps = CardSet::EMPTY;
        for (place, card) in cards.iter_mut().enumerate() {
            let others = colours[card.colour] - vocabulary.copies_of(place);
            card.above = others.filter(|other| beats(other, place));
            card.below = others - card.above;
            let foreign = colours.iter().filter(|cards| !cards.contains(place));
            if foreign.filter_map(|cards| cards.places().last()).any(|lead| beats(place, lead)) {
                trumps |= CardSet::only(place);
            }
        }
        Self { cards, colours, trumps }
    }

    #[inline]
    pub fn is_trump(&self, card: usize) -> usize {
        usize::from(self.trumps.contains(card))
    }
}

/// Makes some plays the round's.
pub fn lay(plays: &[Value], scratch: &mut Machine) {
    scratch.row(Register::PLAYS, plays.len()).copy_from_slice(plays);
    scratch[Register::STANDING] = plays.len() as Value;
    scratch[Register::PLAY] = plays[plays.len() - 1];
}
