//! Anything that a log may settle before its first move, as each of some rule sets reads it.

use super::game::Game;
use super::gates::Circuit;
use super::givens::{self, Entry};
use super::sets::groups;
use super::solver::Model;
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::blocks::{bits, low_bits};
use crate::eval::{Kind, NONE, Register, Type, Value};
use crate::model::{Hands, RuleSet, reads};
use crate::table::Opening;

const CARDS: Type = Type::Set(Kind::Card);

pub struct UnknownOpening<'a> {
    /// One for each rule set, before the start.
    pub games: Vec<Game<'a>>,
    /// Whether the log has calls, if any of the rules ask.
    pub has_calls: Option<Wire>,
    has_hands: Wire,
    has_piles: Vec<Wire>,
    givens: Vec<Entry>,
}

impl<'a> UnknownOpening<'a> {
    /// Gives the name of a given or a pile that the rule sets declare in ways that do not match.
    pub fn new(circuit: &'a Circuit, all: &[&'a RuleSet]) -> Result<Self, String> {
        let mut games: Vec<_> = all.iter().map(|rules| Game::new(circuit, rules)).collect();
        let givens = givens::give(circuit, &mut games)?;
        let asks = |rules: &&RuleSet| reads(rules.expressions()).contains(&Register::CALLS_KNOWN);
        let has_calls = all.iter().any(asks).then(|| circuit.input());
        games
            .iter_mut()
            .for_each(|game| game.write(Register::CALLS_KNOWN, has_calls.unwrap_or(FALSE).into()));
        let all_are = |usage| all.iter().all(|rules| rules.hands() == usage);
        let has_hands = match (all_are(Hands::Required), all_are(Hands::Unused)) {
            (false, false) => circuit.input(),
            (are_required, _) => are_required.into(),
        };
        let mut opening = Self { games, has_calls, has_hands, has_piles: Vec::new(), givens };
        if has_hands != FALSE {
            opening.deal(circuit)?;
        }
        Ok(opening)
    }

    fn deal(&mut self, circuit: &Circuit) -> Result<(), String> {
        let (first, has_hands) = (self.games[0].rules, self.has_hands);
        let vocabulary = &first.vocabulary;
        let cards = |on| {
            circuit.only_if(
                on,
                &circuit.subset_of(low_bits(vocabulary.deck.len()), vocabulary.copies.as_deref()),
            )
        };
        let hands: Vec<_> = vocabulary.seats().map(|_| cards(has_hands)).collect();
        self.has_piles =
            first.piles().iter().map(|_| circuit.or(has_hands, circuit.input())).collect();
        let piles: Vec<_> = self.has_piles.iter().map(|&is_stated| cards(is_stated)).collect();
        for ((pile, cards), &is_stated) in first.piles().iter().zip(&piles).zip(&self.has_piles) {
            circuit.clause(&[!is_stated, circuit.is(&circuit.size(cards), pile.size as Value)]);
        }
        let holders: Vec<_> =
            hands.iter().chain(&piles).map(|cards| circuit.elements(cards)).collect();
        for face in bits(vocabulary.faces) {
            let copies = groups(vocabulary.copies.as_deref())
                .find(|card| card.start == face)
                .unwrap_or(face..face + 1);
            let dealt: Vec<_> =
                holders.iter().flat_map(|holder| &holder[copies.clone()]).copied().collect();
            match copies.len() {
                1 => circuit.at_most_one(&dealt),
                most => {
                    circuit.require(!circuit.less(&(most as Value).into(), &circuit.count(&dealt)));
                }
            }
        }
        for game in &mut self.games {
            let rules = game.rules;
            let own = |cards: &Word| {
                circuit
                    .translated(cards, (vocabulary, CARDS), (&rules.vocabulary, CARDS))
                    .ok_or("deck")
            };
            for (player, hand) in vocabulary.players.iter().zip(&hands) {
                game.write(
                    Register::HANDS
                        .plus(rules.vocabulary.find(Kind::Player, player).ok_or("players")?),
                    own(hand)?,
                );
            }
            for pile in rules.piles().iter().chain(first.piles()) {
                let place = |rules: &RuleSet| {
                    rules
                        .piles()
                        .iter()
                        .position(|own| (&own.name, own.size) == (&pile.name, pile.size))
                };
                let (shared, place) = place(first).zip(place(rules)).ok_or(&pile.name)?;
                game.write(rules.piles()[place].register, own(&piles[shared])?);
            }
            game.write(Register::HANDS_KNOWN, has_hands.into());
            let misfits = [(Hands::Required, !has_hands), (Hands::Unused, has_hands)];
            let misfits = misfits
                .into_iter()
                .filter(|&(usage, _)| usage == rules.hands())
                .map(|(_, wire)| wire);
            game.unreadable = circuit.any(misfits.chain([game.unreadable]));
        }
        Ok(())
    }

    /// What makes a game easier to read, the most welcome first.
    pub fn niceties(&self, circuit: &Circuit) -> Vec<Wire> {
        let (game, vocabulary) = (&self.games[0], &self.games[0].rules.vocabulary);
        let givens = || self.givens.iter().filter(|entry| entry.side == 0);
        let numbers = || givens().filter(|entry| entry.is_number).map(|entry| &entry.value);
        let small = |(low, high): (Value, Value)| {
            let is_small = |number| {
                circuit.or(
                    circuit.is(number, NONE),
                    circuit.between(number, &low.into(), &high.into()),
                )
            };
            circuit.all(numbers().map(is_small))
        };
        let sizes: Vec<_> = vocabulary
            .seats()
            .map(|player| circuit.size(&game.read(Register::HANDS.plus(player.index()))))
            .collect();
        let all_hold =
            |size: usize| circuit.all(sizes.iter().map(|own| circuit.is(own, size as Value)));
        let even_deals = (1..=vocabulary.deck.len() / sizes.len().max(1)).map(all_hold);
        let unstated = [self.has_hands]
            .into_iter()
            .chain(self.has_piles.iter().copied())
            .chain(givens().map(|entry| entry.is_stated));
        let wires = unstated
            .map(|is_stated| !is_stated)
            .chain([(-1000, 1000), (0, 10)].map(small))
            .chain(even_deals);
        wires.filter(|&wire| wire != TRUE && wire != FALSE).collect()
    }

    /// Whether the givens differ in effect from those of one game.
    pub fn differs_from(&self, circuit: &Circuit, model: &Model) -> Wire {
        let values = self.givens.iter().map(|entry| self.games[entry.side].read(entry.register));
        let reads =
            self.games.iter().map(|game| game.unreadable.flipped_if(model.holds(game.unreadable)));
        circuit.any(values.map(|word| !circuit.is(&word, word.value(model))).chain(reads))
    }

    /// The opening of one game, as one of the rule sets would write it, if it can.
    pub fn in_game(&self, model: &Model, side: usize) -> Option<Opening> {
        let (game, mut opening) = (&self.games[side], Opening::default());
        (!model.holds(game.unreadable)).then_some(())?;
        for entry in
            self.givens.iter().filter(|entry| entry.side == side && model.holds(entry.is_stated))
        {
            opening.give(entry.register, entry.value.value(model));
        }
        for player in game.rules.vocabulary.seats().filter(|_| model.holds(self.has_hands)) {
            opening
                .deal(player, game.read(Register::HANDS.plus(player.index())).value(model) as u64);
        }
        for pile in game.rules.piles() {
            let place = self.games[0].rules.piles().iter().position(|own| own.name == pile.name)?;
            if model.holds(self.has_piles[place]) {
                opening.give(pile.register, game.read(pile.register).value(model));
            }
        }
        Some(opening)
    }
}
