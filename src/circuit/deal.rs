//! Any hands and piles that a log may list.

use super::gates::Circuit;
use super::names::Mismatch;
use super::sets::groups;
use super::state::UnknownState;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::blocks::low_bits;
use crate::eval::{Field, Kind, NONE, Register, Type, Value, Vocabulary};
use crate::model::{Consequence, Hands, Pile, RuleSet, reads};

const CARDS: Type = Type::Set(Kind::Card);

pub(super) struct UnknownDeal {
    pub has_hands: Wire,
    /// Each pile's name, and whether the log lists it.
    listed_piles: Vec<(String, Wire)>,
}

/// The sizes of hand that `generate` deals where the rules have no `deal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandSizes {
    /// As large as the deck allows.
    Largest,
    /// Smaller ones too, as it falls back on them when the start turns the largest down.
    Any,
}

impl UnknownDeal {
    /// Deals in the state of each side, whose givens have been set.
    pub fn new(circuit: &Circuit, sides: &mut [UnknownState]) -> Result<Self, Mismatch> {
        let first = sides[0].rules;
        check_piles(first, sides[sides.len() - 1].rules)?;
        // A log that no side can read is no game.
        let all_have = |usage| sides.iter().all(|side| side.rules.hands() == usage);
        let has_hands = if all_have(Hands::Required) {
            TRUE
        } else if all_have(Hands::Unused) {
            FALSE
        } else {
            circuit.input()
        };
        // A log with hands may leave out a pile that is just what is left over. If all sides set the
        // same cards aside, they fill it alike, and the log that lists it is the same game.
        let fill_alike = sides.iter().all(|side| side.sets_aside_as(&sides[0]));
        let must_list = if fill_alike { has_hands } else { FALSE };
        // One in order it must always list.
        let listed = |pile: &Pile| {
            let must_list = if pile.order.is_some() { has_hands } else { must_list };
            (pile.name.clone(), circuit.or(must_list, circuit.input()))
        };
        let deal = Self { has_hands, listed_piles: first.piles().iter().map(listed).collect() };
        if has_hands == FALSE && first.piles().is_empty() {
            return Ok(deal);
        }

        let vocabulary = &first.vocabulary;
        let any_cards = |on| {
            let deck = low_bits(vocabulary.deck.len());
            circuit.only_if(on, &circuit.subset_of(deck, vocabulary.copies.as_deref()))
        };
        let hands: Vec<_> = vocabulary.seats().map(|_| any_cards(has_hands)).collect();
        let mut piles = Vec::new();
        for pile in first.piles() {
            piles.push(match pile.order {
                Some(_) => lay_in_any_order(pile, deal.lists(pile), sides),
                None => any_cards(deal.lists(pile)),
            });
        }
        // No side reads a log with a pile of another size, or with a card too often.
        for (pile, cards) in first.piles().iter().zip(&piles) {
            let has_its_size = circuit.is(&circuit.size(cards), pile.size as Value);
            circuit.require_any(&[!deal.lists(pile), has_its_size]);
        }
        require_no_card_too_often(circuit, vocabulary, hands.iter().chain(&piles));
        for side in sides {
            deal.hand_out(side, first, &hands, &piles)?;
            if !fill_alike {
                deal.fill_unlisted_pile(side);
            }
        }
        Ok(deal)
    }

    pub fn lists(&self, pile: &Pile) -> Wire {
        let listed = self.listed_piles.iter().find(|(name, _)| *name == pile.name);
        listed.expect("all sides have the same piles").1
    }

    pub fn piles_listed(&self) -> impl Iterator<Item = Wire> {
        self.listed_piles.iter().map(|&(_, is_listed)| is_listed)
    }

    /// The hands and the piles are in the order and the terms of `first`.
    fn hand_out(
        &self,
        side: &mut UnknownState,
        first: &RuleSet,
        hands: &[Word],
        piles: &[Word],
    ) -> Result<(), Mismatch> {
        let (circuit, rules) = (side.circuit, side.rules);
        let in_own_terms = |cards: &Word| {
            let own =
                circuit.translated(cards, (&first.vocabulary, CARDS), (&rules.vocabulary, CARDS));
            own.ok_or(Mismatch::of("deck"))
        };
        for (player, hand) in first.vocabulary.players.iter().zip(hands) {
            let seat =
                rules.vocabulary.find(Kind::Player, player).ok_or(Mismatch::of("players"))?;
            side.write(Register::HANDS.plus(seat), in_own_terms(hand)?);
        }
        for (pile, cards) in first.piles().iter().zip(piles) {
            let own = namesake(pile, rules).ok_or(Mismatch::of(&pile.name))?;
            let cards =
                circuit.choose(self.lists(pile), &in_own_terms(cards)?, &side.read(own.register));
            side.write(own.register, cards);
        }
        side.write(Register::HANDS_KNOWN, self.has_hands.into());
        let misfits = match rules.hands() {
            Hands::Required => !self.has_hands,
            Hands::Optional => FALSE,
            Hands::Unused => self.has_hands,
        };
        side.unreadable = circuit.or(side.unreadable, misfits);
        Ok(())
    }

    /// As `Binder::piles` does for one log.
    fn fill_unlisted_pile(&self, side: &mut UnknownState) {
        let (circuit, piles) = (side.circuit, side.rules.piles());
        let is_missing: Vec<_> =
            piles.iter().map(|pile| circuit.and(self.has_hands, !self.lists(pile))).collect();
        // No side reads a log with hands that lacks two piles.
        circuit.require_at_most_one(&is_missing);
        let listed =
            piles.iter().map(|pile| circuit.only_if(self.lists(pile), &side.read(pile.register)));
        let (rest, _) = side.left_over(listed.collect());
        for (pile, is_missing) in piles.iter().zip(is_missing) {
            let fits = circuit.is(&circuit.size(&rest), pile.size as Value);
            side.unreadable = circuit.or(side.unreadable, circuit.and(is_missing, !fits));
            side.assign(pile.register, &rest, is_missing);
        }
    }

    /// Whether `generate` could deal this under the rules of one side, before its start.
    pub fn is_random_deal(&self, side: &UnknownState, sizes: HandSizes) -> Wire {
        let (circuit, rules) = (side.circuit, side.rules);
        if rules.hands() == Hands::Unused {
            return !circuit.any(self.piles_listed().chain([self.has_hands]));
        }
        let size = circuit.size(&side.hand(0));
        let has_its_size = match rules.deal() {
            Some(deal) => {
                let mut scratch = side.fork();
                let [fewest, most] = deal.each.each_ref().map(|end| scratch.value(end, TRUE));
                // A size below 0 counts as 0.
                let is_small_enough = circuit.or(!circuit.less(&most, &size), circuit.is(&size, 0));
                circuit.all([!scratch.fault, !circuit.less(&size, &fewest), is_small_enough])
            }
            None if sizes == HandSizes::Any => TRUE,
            None => {
                let largest = rules.vocabulary.deck.len() / rules.vocabulary.players.len();
                circuit.is(&size, largest as Value)
            }
        };
        let piles = rules.piles().iter().map(|pile| side.read(pile.register));
        let has_room_aside = circuit.all(side.left_over(piles.collect()).1);
        let wanted = [self.has_hands, side.has_even_hands(), has_its_size, has_room_aside];
        circuit.all(self.piles_listed().chain(wanted))
    }
}

fn namesake<'r>(pile: &Pile, rules: &'r RuleSet) -> Option<&'r Pile> {
    rules.piles().iter().find(|own| {
        (&own.name, own.size, own.order.is_some()) == (&pile.name, pile.size, pile.order.is_some())
    })
}

/// Puts any card at each place of a pile on every side, and gives their set on the first.
fn lay_in_any_order(pile: &Pile, is_listed: Wire, sides: &mut [UnknownState]) -> Word {
    let (circuit, copies) = (sides[0].circuit, sides[0].rules.vocabulary.copies.as_deref());
    let readers: Vec<_> = sides.iter().map(|side| (&side.rules.vocabulary, Kind::Card)).collect();
    let mut set = Word::from(0);
    for place in 0..pile.size {
        let (cards, _) = circuit.any_name(&readers, false);
        let more = circuit.singleton(&circuit.field(&cards[0], Field::INDEX));
        if copies.is_none() {
            // This follows from the pile's size, but the solver is quicker for being told.
            circuit.require(circuit.is(&circuit.intersection(&set, &more), 0));
        }
        set = circuit.union(&set, &more, copies);
        for (side, card) in sides.iter_mut().zip(&cards) {
            if let Some(order) = namesake(pile, side.rules).and_then(|own| own.order) {
                side.assign(order.top.plus(place), card, is_listed);
            }
        }
    }
    circuit.only_if(is_listed, &set)
}

fn check_piles(first: &RuleSet, last: &RuleSet) -> Result<(), Mismatch> {
    let mut piles = first.piles().iter().chain(last.piles());
    match piles.find(|pile| namesake(pile, first).is_none() || namesake(pile, last).is_none()) {
        Some(pile) => Err(Mismatch::of(&pile.name)),
        None => Ok(()),
    }
}

fn require_no_card_too_often<'w>(
    circuit: &Circuit,
    vocabulary: &Vocabulary,
    sets: impl Iterator<Item = &'w Word>,
) {
    let sets: Vec<_> = sets.map(|cards| circuit.elements(cards)).collect();
    for face in vocabulary.faces.places() {
        let copies = groups(vocabulary.copies.as_deref()).find(|card| card.start == face);
        let copies = copies.unwrap_or(face..face + 1);
        let dealt: Vec<_> = sets.iter().flat_map(|set| &set[copies.clone()]).copied().collect();
        match copies.len() {
            1 => circuit.require_at_most_one(&dealt),
            most => circuit.require(!circuit.less(&(most as Value).into(), &circuit.count(&dealt))),
        }
    }
}

impl UnknownState<'_> {
    pub(super) fn hand(&self, seat: usize) -> Word {
        self.read(Register::HANDS.plus(seat))
    }

    /// Whether every player holds as many cards as the others.
    pub fn has_even_hands(&self) -> Wire {
        let circuit = self.circuit;
        let size = |seat| circuit.size(&self.hand(seat));
        let others = 1..self.rules.vocabulary.players.len();
        circuit.all(others.map(|seat| circuit.equal(&size(0), &size(seat))))
    }

    /// The given cards that `deal` keeps out of the hands, such as an upcard.
    fn set_aside(&self) -> Vec<Word> {
        let givens = self.rules.deal().into_iter().flat_map(|deal| &deal.aside);
        givens.map(|&given| self.read(given)).collect()
    }

    /// Before the start: each given that `deal` sets aside, and whether no copy of its card is left.
    pub(super) fn asides_that_are_dealt(&self) -> Vec<(Register, Wire)> {
        let Some(deal) = self.rules.deal().filter(|deal| !deal.aside.is_empty()) else {
            return Vec::new();
        };
        let (_, had_them) =
            self.left_over(deal.piles.iter().map(|pile| self.read(pile.register)).collect());
        deal.aside.iter().zip(had_them).map(|(&given, had_it)| (given, !had_it)).collect()
    }

    /// After the start, as `replay/aside.rs` does for one log: such a deal is refused, unless the
    /// start has said what is wrong with it.
    pub(super) fn refuse_dealt_aside(&mut self, given: Register, is_dealt: Wire) {
        let is_ruled_on = self.broke(|rule| {
            rule.consequence == Consequence::Stop || reads(rule.inputs()).contains(&given)
        });
        let is_refused = self.circuit.all([is_dealt, !is_ruled_on, !self.fault]);
        self.unreadable = self.circuit.or(self.unreadable, is_refused);
    }

    fn sets_aside_as(&self, other: &Self) -> bool {
        // Equal words are the same cards only if both number their cards alike.
        let cards = |side: &Self| side.rules.vocabulary.names(Kind::Card).join(" ");
        self.set_aside() == other.set_aside()
            && (self.set_aside().is_empty() || cards(self) == cards(other))
    }

    /// The deck without the hands, some piles and the cards set aside, and whether it had each of those last.
    fn left_over(&self, piles: Vec<Word>) -> (Word, Vec<Wire>) {
        let (circuit, vocabulary) = (self.circuit, &self.rules.vocabulary);
        let copies = vocabulary.copies.as_deref();
        let mut rest = Word::from(low_bits(vocabulary.deck.len()) as Value);
        for cards in (0..vocabulary.players.len()).map(|seat| self.hand(seat)).chain(piles) {
            rest = circuit.without(&rest, &cards, copies);
        }
        let mut had_them = Vec::new();
        for card in self.set_aside() {
            let index = circuit.field(&card, Field::INDEX);
            let is_there = circuit.or(circuit.is(&card, NONE), circuit.has(&rest, &index));
            had_them.push(is_there);
            rest = circuit.without(&rest, &circuit.singleton(&index), copies);
        }
        (rest, had_them)
    }
}
