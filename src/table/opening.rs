//! What is settled before the first move: the hands, the piles, the givens and the stack.

use std::cell::LazyCell;

use crate::blocks::Stack;
use crate::diagnostic::Diagnostic;
use crate::eval::{CardSet, Machine, Register, Seat, Value, Vocabulary};
use crate::model::{Fact, Given, Hands, Pile, PileOrder, Reads, RuleSet};

#[derive(Clone, Debug, Default)]
pub struct Opening {
    /// What a match has settled, which its log leaves out.
    carried: Vec<(Register, Value)>,
    values: Vec<(Register, Value)>,
    stack: Option<Stack>,
}

/// What an opening leaves of the deck.
pub struct LeftOver {
    /// The cards that are in no hand and no pile, and are not set aside.
    pub cards: CardSet,
    /// The givens that are to be set aside, and whose card has no copy left for that.
    pub dealt_twice: Vec<Register>,
}

impl Opening {
    /// The opening of a game that has no log to take one from.
    pub fn plain(rules: &RuleSet) -> Result<Self, Diagnostic> {
        Self::default().without_a_log(rules)
    }

    pub(super) fn carrying(carried: Vec<(Register, Value)>) -> Self {
        Self { carried, ..Self::default() }
    }

    pub fn is_of_a_match(&self) -> bool {
        !self.carried.is_empty()
    }

    /// Makes its log say what `--set` has fixed, for a reader whose rules do not.
    pub fn state_pinned_givens(&mut self, rules: &RuleSet) {
        for Given { fact, .. } in rules.givens.iter().filter(|given| given.pinned) {
            if !self.carries(fact, &rules.vocabulary) {
                for register in fact.registers(&rules.vocabulary) {
                    self.give(register, self.value(register, rules));
                }
            }
        }
    }

    /// Only what a match has settled.
    pub fn carried_part(&self) -> Self {
        Self::carrying(self.carried.clone())
    }

    /// What every player knows of it: all but the hands, the piles, the secret givens, and some of what it carries.
    pub fn without_cards(&self, rules: &RuleSet, unseen: &Reads) -> Self {
        let is_in_a_pile = |register: Register| {
            rules.piles().iter().any(|pile| {
                let mut places = pile.order.into_iter().flat_map(PileOrder::places);
                pile.register == register || places.any(|place| place == register)
            })
        };
        let mut open = self.clone();
        open.carried.retain(|(register, _)| !unseen.contains(register));
        open.values.retain(|&(register, _)| !register.is_a_hand() && !is_in_a_pile(register));
        for values in [&mut open.carried, &mut open.values] {
            values.retain(|(register, _)| !rules.sight.secret_givens.contains(register));
        }
        open
    }

    /// Whether a match has settled a fact.
    pub fn carries(&self, fact: &Fact, vocabulary: &Vocabulary) -> bool {
        let is_its = |&(register, _): &(Register, Value)| {
            (fact.register..fact.register.plus(fact.size(vocabulary))).contains(&register)
        };
        self.carried.iter().any(is_its)
    }

    /// Completes it, if the rules need nothing more.
    pub fn without_a_log(mut self, rules: &RuleSet) -> Result<Self, Diagnostic> {
        let needs = |what: &str| format!("`{}` needs {what}", rules.name());
        let choose = |message: String, which: &str, given: &Given| {
            Diagnostic::usage(message, format!("choose {which} with `--set {}=…`", given.fact.name))
                .or_in_the_library(format!(
                    "choose {which} with `Rules::with_setting`, or use `Game::deal`"
                ))
        };
        let is_missing =
            |given: &&Given| !given.has_default && !self.carries(&given.fact, &rules.vocabulary);
        if let Some(given) = rules.givens.iter().find(is_missing) {
            return Err(choose(needs(&format!("a value for `{}`", given.fact.name)), "one", given));
        }
        if rules.hands() == Hands::Required {
            return Err(Diagnostic::usage(needs("hands"), "start from a log that deals them")
                .or_in_the_library("use `Game::deal`, or start from a log that deals them"));
        }
        self.announce_calls(rules.has_opening_phases());
        match self.out_of_range(rules).into_iter().next() {
            Some((given, _, message)) => Err(choose(message, "another", given)),
            None => Ok(self),
        }
    }

    pub fn give(&mut self, register: Register, value: Value) {
        self.values.push((register, value));
    }

    pub fn value(&self, register: Register, rules: &RuleSet) -> Value {
        let given = self.carried.iter().chain(&self.values).rfind(|&&(own, _)| own == register);
        given.map_or(rules.registers[register.0 as usize], |&(_, value)| value)
    }

    /// Whether it has a value for a register, which may be one that a match has settled.
    pub fn has_value(&self, register: Register) -> bool {
        self.carried.iter().chain(&self.values).any(|&(own, _)| own == register)
    }

    /// The registers that its log gives a value, and so none that a match has settled.
    pub fn stated(&self) -> Reads {
        self.values.iter().map(|&(register, _)| register).collect()
    }

    pub fn deal(&mut self, player: Seat, hand: CardSet) {
        self.values.extend([
            (Register::HANDS.plus(player.index()), hand.value()),
            (Register::HANDS_KNOWN, 1),
        ]);
    }

    /// Deals some cards to a pile, from the top down.
    pub fn fill_pile(&mut self, pile: &Pile, cards: &[Value], vocabulary: &Vocabulary) {
        self.give(pile.register, vocabulary.set_of(cards.iter().copied()).value());
        if let Some(order) = pile.order {
            self.values.extend(order.places().zip(cards.iter().copied()));
        }
    }

    pub fn hand(&self, player: Seat, rules: &RuleSet) -> CardSet {
        CardSet::from_value(self.value(Register::HANDS.plus(player.index()), rules))
    }

    /// The deck goes to the hands, then to the piles, and then to the givens that are set aside.
    pub fn left_over(&self, rules: &RuleSet) -> LeftOver {
        let vocabulary = &rules.vocabulary;
        let hands = vocabulary.seats().map(|seat| self.hand(seat, rules));
        let piles =
            rules.piles().iter().map(|pile| CardSet::from_value(self.value(pile.register, rules)));
        let cards = hands
            .chain(piles)
            .fold(vocabulary.whole_deck(), |rest, held| vocabulary.without(rest, held));
        let mut left = LeftOver { cards, dealt_twice: Vec::new() };
        for &given in rules.set_aside() {
            let card = vocabulary.set_of([self.value(given, rules)]);
            if !(card - left.cards).is_empty() {
                left.dealt_twice.push(given);
            }
            left.cards = vocabulary.without(left.cards, card);
        }
        left
    }

    pub fn has_hands(&self) -> bool {
        self.values.iter().any(|&(register, _)| register == Register::HANDS_KNOWN)
    }

    /// Says whether the log has any calls before its rounds.
    pub fn announce_calls(&mut self, any: bool) {
        self.values.extend(any.then_some((Register::CALLS_KNOWN, 1)));
    }

    pub fn forget_calls(&mut self) {
        self.values.retain(|&(register, _)| register != Register::CALLS_KNOWN);
    }

    pub fn set_stack(&mut self, stack: Stack) {
        self.stack = Some(stack);
    }

    pub fn stack(&self) -> Option<&Stack> {
        self.stack.as_ref()
    }

    /// The first value of each given that is outside its range: its register, and what is wrong.
    pub fn out_of_range<'r>(&self, rules: &'r RuleSet) -> Vec<(&'r Given, Register, String)> {
        let mut machine = LazyCell::new(|| Machine::new(self.registers(rules)));
        let outside = |given: &'r Given| {
            let (range, machine) = (given.range.as_ref()?, LazyCell::force_mut(&mut machine));
            let bounds = range.bounds(machine);
            if let Some(fault) = machine.fault.take() {
                return Some((
                    given,
                    given.fact.register,
                    format!("in the range of `{}`, {}", given.fact.name, fault.problem),
                ));
            }
            let mut registers = given.fact.registers(&rules.vocabulary).into_iter();
            let register = registers.find(|&register| !bounds.contains(machine[register]))?;
            Some((
                given,
                register,
                format!("`{}` must be {bounds}, not {}", given.fact.name, machine[register]),
            ))
        };
        rules.givens.iter().filter_map(outside).collect()
    }

    /// The registers before the `at start` rules see them.
    pub fn registers(&self, rules: &RuleSet) -> Vec<Value> {
        let mut registers = rules.registers.clone();
        for &(register, value) in self.carried.iter().chain(&self.values) {
            registers[register.0 as usize] = value;
        }
        registers
    }
}
