//! Goes through a game as a seat has seen it, and works out what that says about the deal.
//!
//! It replays the game from a guess. When a card turns up where the guess does not have it, the two
//! cards change slots, and the game so far is replayed. At each move of another player it asks the
//! table which cards they must hold for that move to be legal, and which they cannot.
//!
//! Nothing here has to be exact: `sampling.rs` replays each deal before it is used.

use fastrand::Rng;

use super::OpenRules;
use super::layout::{Layout, Slots, faces};
use super::sampling::VeiledBreach;
use super::secrets::SecretCall;
use crate::blocks::bits;
use crate::eval::{CardSet, Kind, Seat, Type, Value};
use crate::host::{OwnDeal, SeatView, Seen, SeenMove};
use crate::model::Window;
use crate::table::{FirstBreach, Lookahead, Move, State};

/// A guess at all that a seat has not seen.
#[derive(Clone, Default)]
pub struct Determinization {
    pub layout: Layout,
    /// In the order in which they were made.
    pub secrets: Vec<SecretCall>,
}

impl Determinization {
    /// Nothing, if the guess that it began with leads to another game than the one that was seen.
    pub fn of(open: &OpenRules, view: &SeatView, rng: &mut Rng) -> Option<Self> {
        let mut inference = Inference::new(open, view, rng)?;
        for &made in &view.history {
            inference.look_around()?;
            inference.follow(made, rng)?;
        }
        inference.look_around()?;
        Some(inference.guess)
    }

    /// A rule at the start may leave a given card just one hand to be in, as for one that is turned up.
    fn place_given_cards(&mut self, open: &OpenRules, view: &SeatView, dealt: &OwnDeal) {
        let rules = &*open.all;
        for (given, its_rules) in &open.placed_cards {
            let card = rules.vocabulary.set_of([view.givens.value(*given, rules)]);
            // The seat's own copy may be the one that is meant.
            if !(card & dealt.own).is_empty() {
                continue;
            }
            let with_it_in = |slots: Slots| {
                let (mut layout, mut breach) =
                    (self.layout.clone(), VeiledBreach::among(its_rules));
                layout.pin_anew(faces(card, rules).next()?, slots)?;
                State::open(rules, &layout.opening(rules, view), &mut breach);
                (!breach.has_happened).then_some(layout)
            };
            let hands = (0..dealt.sizes.len()).map(|seat| dealt.slots_of(seat));
            let undealt = hands.clone().fold(self.layout.all(), |rest, hand| rest & !hand);
            let mut layouts = Vec::from_iter(hands.chain([undealt]).filter_map(with_it_in));
            if layouts.len() == 1 {
                self.layout = layouts.remove(0);
            }
        }
    }

    /// The game after so many moves, whether or not they were legal in this deal.
    fn replay_leniently(&self, open: &OpenRules, view: &SeatView, moves: usize) -> Option<State> {
        let rules = &open.lenient;
        let opening = self.layout.opening(rules, view);
        let mut game = State::start(rules, &opening, &mut FirstBreach::default()).ok()?;
        let mut secrets = self.secrets.iter();
        for made in &view.history[..moves] {
            let next = match made.seen {
                Seen::Open(next) => next,
                Seen::Secret(_) => secrets.next()?.in_layout(&self.layout, rules),
            };
            game.step_as(made.player, rules, next, &mut FirstBreach::default())?;
        }
        Some(game)
    }
}

struct Inference<'a> {
    open: &'a OpenRules,
    view: &'a SeatView,
    guess: Determinization,
    /// The game so far, as the guess has it.
    game: State,
    /// For each seat, the slots of the cards that it now holds.
    held: Vec<Slots>,
    played: Slots,
    lookahead: Lookahead,
}

impl<'a> Inference<'a> {
    fn new(open: &'a OpenRules, view: &'a SeatView, rng: &mut Rng) -> Option<Self> {
        let mut guess = Determinization::default();
        let mut held = vec![0; open.all.vocabulary.players.len()];
        if let Some(dealt) = &view.dealt {
            guess.layout = Layout::first_guess(&open.all, view, dealt, rng);
            guess.place_given_cards(open, view, dealt);
            held = (0..held.len()).map(|seat| dealt.slots_of(seat)).collect();
        }
        let game = guess.replay_leniently(open, view, 0)?;
        Some(Self { open, view, guess, game, held, played: 0, lookahead: Lookahead::default() })
    }

    /// Pins the cards that the seat can see now.
    fn look_around(&mut self) -> Option<()> {
        self.follow_the_hands();
        let view = self.view;
        for (window, &seen) in
            view.sightline.windows.iter().zip(view.looks_after(self.game.steps()))
        {
            let Some(seen) = self.as_cards(window, seen) else { continue };
            let slots = match window.hand_of {
                Some(holder) => self.held[holder.index()],
                None => self.slots_behind(window),
            };
            self.pin_all(seen, slots)?;
        }
        Some(())
    }

    fn as_cards(&self, window: &Window, value: Option<Value>) -> Option<CardSet> {
        match window.ty {
            Type::Set(Kind::Card) => value.map(CardSet::from_value),
            ty if ty.kind() == Some(Kind::Card) => Some(self.open.all.vocabulary.set_of([value?])),
            _ => None,
        }
    }

    /// The slots of the cards that a window shows in the guess's game.
    fn slots_behind(&mut self, window: &Window) -> Slots {
        let value = self.game.look_through(window);
        let mut slots = 0;
        for card in faces(self.as_cards(window, value).unwrap_or_default(), &self.open.all) {
            slots |= self.loose_slot(card, !slots);
        }
        slots
    }

    /// Where a card lies that is in no hand. Of several copies, it is likeliest one not yet played.
    fn loose_slot(&self, card: u8, among: Slots) -> Slots {
        let layout = &self.guess.layout;
        let copies = layout.having(card, layout.all() & among);
        let loose = copies & !self.held.iter().fold(0, |all, held| all | held);
        let unplayed = loose & !self.played;
        first_of([unplayed & layout.pinned, unplayed, loose, copies])
    }

    /// Brings `held` up to date with the cards that have left a hand or come into one.
    fn follow_the_hands(&mut self) {
        let rules = &*self.open.all;
        let vocabulary = &rules.vocabulary;
        let mut arrivals = Vec::new();
        for seat in vocabulary.seats() {
            let (layout, held) = (&self.guess.layout, &mut self.held[seat.index()]);
            let (before, now) =
                (layout.cards_in(*held, rules), self.game.hand(seat).unwrap_or_default());
            for card in faces(vocabulary.without(before, now), rules) {
                let copies = layout.having(card, *held);
                *held &= !first_of([copies & self.played, copies]);
            }
            arrivals.extend(faces(vocabulary.without(now, before), rules).map(|card| (seat, card)));
        }
        for (seat, card) in arrivals {
            self.held[seat.index()] |= self.loose_slot(card, Slots::MAX);
        }
    }

    /// Sees to it that some slots have some cards, pins those, and gives their slots.
    fn pin_all(&mut self, cards: CardSet, among: Slots) -> Option<Slots> {
        let layout = &mut self.guess.layout;
        // A hand that is known in full, as the seat's own mostly is, has nothing to move.
        if among & layout.free() == 0 && cards.len() > 1 {
            return Some(among);
        }
        let before = layout.cards.clone();
        let mut found = 0;
        for card in faces(cards, &self.open.all) {
            found |= match first_of([layout.having(card, among & layout.pinned & !found)]) {
                0 => layout.pin_anew(card, among).map_or(0, |slot| 1 << slot),
                pinned => pinned,
            };
        }
        if layout.cards != before {
            self.game = self.guess.replay_leniently(self.open, self.view, self.game.steps())?;
        }
        Some(found)
    }

    fn follow(&mut self, SeenMove { player, seen, .. }: SeenMove, rng: &mut Rng) -> Option<()> {
        let (rules, held) = (&*self.open.all, self.held[player.index()]);
        let made = match seen {
            Seen::Open(made) => {
                if let Some(card) = made.card() {
                    self.played |= self.pin_all(CardSet::only(card.0.into()), held)?;
                }
                self.learn_from(made, player)?;
                made
            }
            Seen::Secret(form) => {
                let mut secret = SecretCall::any(form, &self.game, rules, rng)?;
                secret.tie_to(&self.guess.layout, held, rules);
                self.bar_what_it_cannot_name(&secret, held);
                self.guess.secrets.push_mut(secret).in_layout(&self.guess.layout, rules)
            }
        };
        self.game.step_as(player, &self.open.lenient, made, &mut FirstBreach::default())
    }

    /// A slot that is passed or discarded unseen cannot have a card that the rules make its holder keep.
    fn bar_what_it_cannot_name(&mut self, secret: &SecretCall, held: Slots) {
        let (rules, mut trial) = (&*self.open.all, self.guess.layout.clone());
        let unseen = trial.cards_in(trial.free(), rules) & rules.vocabulary.faces;
        for slot in secret.slots() {
            let guessed = trial.cards[slot];
            self.guess.layout.barred[slot] |= unseen.filter(|card| {
                trial.cards[slot] = card as u8;
                let (made, hand) = (secret.in_layout(&trial, rules), trial.cards_in(held, rules));
                let mut breach = VeiledBreach::of(self.open);
                self.lookahead.watch_with_hand(&self.game, rules, made, hand, &mut breach);
                // A call that names the card twice says nothing of that card.
                let names_it_twice =
                    secret.slots().any(|own| own != slot && trial.cards[own] == card as u8);
                breach.has_happened && !names_it_twice
            });
            trial.cards[slot] = guessed;
        }
    }

    /// Tries the move with only the cards that its player is known to hold, and with all that they
    /// may. If just one of the two is legal, some cards make the difference.
    fn learn_from(&mut self, made: Move, player: Seat) -> Option<()> {
        let (rules, held) = (&*self.open.all, self.held[player.index()]);
        let (layout, vocabulary) = (&self.guess.layout, &rules.vocabulary);
        let unknown = held & layout.free();
        if unknown == 0 || !self.game.awaits(player, rules, made) {
            return Some(());
        }
        let known = layout.cards_in(held & layout.pinned, rules);
        let unseen = layout.cards_in(layout.free(), rules);
        let most = vocabulary.joined(known, unseen);
        let mut is_legal_with = |hand| {
            let mut breach = VeiledBreach::of(self.open);
            self.lookahead.watch_with_hand(&self.game, rules, made, hand, &mut breach);
            !breach.has_happened
        };
        let unseen_faces = unseen & vocabulary.faces;
        match (is_legal_with(known), is_legal_with(most)) {
            (true, false) => {
                let barred = unseen_faces
                    .filter(|card| !is_legal_with(vocabulary.joined(known, CardSet::only(card))));
                // If any card would do it, the rule is about the size of the hand.
                if barred != unseen_faces {
                    bits(unknown).for_each(|slot| self.guess.layout.barred[slot] |= barred);
                }
            }
            (false, true) => {
                let needed = unseen_faces.filter(|card| {
                    let others = layout.free() & !layout.having(card as u8, layout.free());
                    !is_legal_with(vocabulary.joined(known, layout.cards_in(others, rules)))
                });
                if needed.len() <= unknown.count_ones() as usize {
                    self.pin_all(needed, unknown)?;
                }
            }
            (true, true) | (false, false) => {}
        }
        Some(())
    }
}

/// One slot, from the first of some sets that has any. So the sets are in order of preference.
fn first_of<const N: usize>(choices: [Slots; N]) -> Slots {
    choices.into_iter().flat_map(bits).next().map_or(0, |slot| 1 << slot)
}
