//! What a seat can tell from its view, in the terms that the features need.

use std::cell::Cell;

use super::ranking::CardOrder;
use crate::blocks::bits;
use crate::eval::{CardSet, Kind, Machine, Seat, Value};
use crate::host::View;
use crate::limits;
use crate::model::RuleSet;
use crate::table::State;

pub struct Situation<'a> {
    pub rules: &'a RuleSet,
    pub view: &'a View<'a>,
    /// The game as far as the seat knows it.
    pub seen: &'a State,
    pub ranking: &'a CardOrder,
    /// Whose move it is, whoever chooses it.
    pub seat: Seat,
    /// Empty in a game without hands.
    pub hand: CardSet,
    /// The cards that neither it nor an ally with an open hand holds, and that have been neither
    /// laid nor set aside.
    pub unseen: CardSet,
    /// The cards of this round so far.
    pub plays: &'a [Value],
    /// For each seat, the set of the colours that it has failed to follow.
    pub lacks: [u64; limits::PLAYERS],
    /// The team that the seat is in, and the set of its players.
    pub team: Option<Value>,
    pub side: u64,
    /// The colour that was last asked about, with its unseen cards above and below all of the hand's.
    last_beyond: Cell<Option<(usize, [usize; 2])>>,
}

impl<'a> Situation<'a> {
    pub fn new(
        view: &'a View,
        seen: &'a State,
        ranking: &'a CardOrder,
        scratch: &mut Machine,
    ) -> Self {
        let (rules, seat) = (view.rules(), view.mover());
        let vocabulary = &rules.vocabulary;
        let hand = seen.hand(seat).unwrap_or_default();
        let aside =
            rules.set_aside().iter().filter(|given| !rules.sight.secret_givens.contains(given));
        let mut laid = CardSet::EMPTY;
        let (mut lacks, mut lead) = ([0; limits::PLAYERS], (0, 0));
        for (player, card, round) in view.cards_laid() {
            laid |= CardSet::only(card.0.into());
            let colour = ranking.cards[usize::from(card.0)].colour;
            if round != lead.0 {
                lead = (round, colour);
            } else if colour != lead.1 {
                lacks[player.index()] |= 1 << (lead.1 % 64);
            }
        }
        if vocabulary.copies.is_some() {
            laid = vocabulary.set_of(view.cards_laid().map(|(_, card, _)| card.0.into()));
        }
        let mut known = vocabulary.joined(hand, laid);
        // A card that was set aside may have come into play since.
        known |= vocabulary.set_of(aside.map(|&given| seen.machine()[given]));

        let mut teams = (0..)
            .zip(&rules.sight.teams)
            .map(|(team, players)| (team, players.eval_quietly(scratch).unwrap_or(0) as u64));
        let mut taken = 0;
        let own = teams.find_map(|(team, players)| {
            let players = players & !taken;
            taken |= players;
            (players >> seat.index() & 1 == 1).then_some((team, players))
        });
        let side = own.map_or(1 << seat.index(), |(_, players)| players);
        if rules.sight.opens_hands() {
            for ally in bits(side & !(1 << seat.index())) {
                known = vocabulary.joined(known, seen.hand(Seat::new(ally)).unwrap_or_default());
            }
        }
        Self {
            rules,
            view,
            seen,
            ranking,
            seat,
            hand,
            unseen: vocabulary.whole_deck() - known,
            plays: if seen.between_rounds() { &[] } else { seen.machine().plays() },
            lacks,
            team: own.map(|(team, _)| team),
            side,
            last_beyond: Cell::new(None),
        }
    }

    /// How many unseen cards are above a card and all of its colour in the hand, and how many below.
    #[inline]
    pub fn unseen_beyond(&self, card: usize) -> [usize; 2] {
        let (ranked, is_held) = (&self.ranking.cards[card], self.hand.contains(card));
        // All cards of a colour that are in the hand have the same answer.
        if let Some((colour, counts)) = self.last_beyond.get()
            && is_held
            && colour == ranked.colour
        {
            return counts;
        }
        let (mut above, mut below) = (self.unseen & ranked.above, self.unseen & ranked.below);
        for own in (self.hand & self.ranking.colours[ranked.colour]).places() {
            above = above & self.ranking.cards[own].above;
            below = below & self.ranking.cards[own].below;
        }
        let counts = [above.len(), below.len()];
        self.last_beyond.set(is_held.then_some((ranked.colour, counts)));
        counts
    }

    #[inline]
    pub fn players(&self) -> usize {
        self.rules.vocabulary.players.len()
    }

    /// How many seats after this one a player sits.
    #[inline]
    pub fn distance(&self, player: usize) -> usize {
        let (own, players) = (self.seat.index(), self.players());
        if player >= own { player - own } else { player + players - own }
    }

    /// The player who sits so many seats after this one.
    #[inline]
    pub fn player_at(&self, distance: usize) -> usize {
        let player = self.seat.index() + distance;
        if player >= self.players() { player - self.players() } else { player }
    }

    #[inline]
    pub fn is_ally(&self, player: usize) -> usize {
        (self.side >> player & 1) as usize
    }

    #[inline]
    pub fn lacks(&self, player: usize, colour: usize) -> usize {
        (self.lacks[player] >> (colour % 64) & 1) as usize
    }

    /// The colour of the round's first card, if it has one.
    #[inline]
    pub fn led_colour(&self) -> Option<usize> {
        self.plays.first().map(|&lead| self.ranking.cards[Kind::Play.index_of(lead)].colour)
    }
}
