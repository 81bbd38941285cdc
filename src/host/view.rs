//! All that a seat has seen when it is to move. A player gets this, and never the game itself.

use std::sync::Arc;

use super::{Dealer, Dice, Host, HostedDeal, Recipe, Streams};
use crate::eval::{CardSet, Seat, Value};
use crate::model::{RuleSet, Sightline};
use crate::table::{Card, Figure, FirstBreach, Move, Opening, Showcase, Standing, State};

/// It looks at the game only when it is asked, and shows nothing that the seat cannot see.
#[derive(Clone, Copy)]
pub struct View<'a> {
    host: &'a Host,
    seat: Seat,
    /// At the seat's turn, there is at least one. In a well, they are those of the figure that has come.
    pub legal: &'a [Move],
    /// For the players' own luck. It is the same for the whole deal.
    pub seed: u64,
}

pub enum TableView<'a> {
    Tricks(Box<SeatView>),
    /// A well hides nothing. The figures to come are not in it.
    Well(&'a State),
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(host: &'a Host, legal: &'a [Move], seed: u64) -> Self {
        Self { host, seat: host.deal().chooser, legal, seed }
    }

    pub fn rules(&self) -> &'a RuleSet {
        self.host.rules()
    }

    /// Whose view it is.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Whose move it is. That is another seat, if this one chooses for it.
    #[inline]
    pub fn mover(&self) -> Seat {
        self.host.state().mover()
    }

    /// Its place among the games of a run, which says nothing of its deal without the seed.
    pub fn game_number(&self) -> u64 {
        self.host.number
    }

    /// In this deal. Calls count too.
    #[inline]
    pub fn moves_so_far(&self) -> usize {
        self.host.state().steps()
    }

    /// At a card table, this goes through the deal again.
    pub fn table(&self) -> TableView<'a> {
        if self.rules().well().is_some() {
            return TableView::Well(self.host.state());
        }
        TableView::Tricks(self.seat_view().into())
    }

    /// In a well: the figure that is to be dropped or held.
    pub fn figure(&self) -> Option<Figure> {
        self.legal.first()?.figure(self.rules())
    }

    /// The figures that come after it, as far as they are shown.
    pub fn previews(&self) -> &'a [Figure] {
        &self.host.previews
    }

    /// The same as [`Self::table`], where it is known to be a card table.
    pub fn seat_view(&self) -> SeatView {
        SeatView::of(self.host.deal(), self.seat(), self.rules())
    }

    /// A deal that a player has made up, at its start. Of this game it has only the rules and the number.
    pub fn imagine(&self, opening: Opening, start: State) -> Host {
        let Dealer { rules, recipe, .. } = &self.host.dealer;
        let dealer = Dealer::new(rules, Recipe { length: recipe.length, ..Recipe::legal(0) });
        let standing = Standing::before_the_first_deal(rules).unwrap_or_default();
        let deal = HostedDeal::new(rules, opening, start);
        Host::with(dealer, self.host.number, standing, deal, Dice::new(0, 0))
    }

    /// The calls and the cards of this deal.
    #[inline]
    pub fn history(&self) -> impl Iterator<Item = SeenMove> + 'a {
        let (seat, rules) = (self.seat(), self.rules());
        self.host.deal().latest.iter().map(move |own| {
            let seen = Seen::of(own.made, [own.player, own.chooser].contains(&seat), rules);
            SeenMove { player: own.player, seen, round: own.round as usize }
        })
    }

    /// The cards among those, each with its player and its round.
    #[inline]
    pub fn cards_laid(&self) -> impl Iterator<Item = (Seat, Card, u32)> + 'a {
        let made = self.host.deal().latest.iter();
        made.filter_map(|own| Some((own.player, own.made.card()?, own.round)))
    }

    /// Makes `seen` the game as far as the seat knows it: all else has its starting value. `shown`
    /// gets what lies on the table beyond that, as [`Sightline::shown_types`] lists it.
    #[inline]
    pub fn glimpse(&self, seen: &mut State, shown: &mut Vec<Option<Value>>) {
        let (rules, sightline) = (self.rules(), self.rules().sightline(self.seat()));
        seen.clone_from(self.host.state());
        shown.clear();
        let windows = sightline.windows.iter().filter(|window| window.hand_of.is_none());
        shown.extend(windows.map(|window| seen.look_through(window)));
        shown.extend(rules.ordered_piles.iter().map(|pile| {
            let size = CardSet::from_value(seen.machine()[pile.order.set]).len() as Value;
            rules.sight.shows_the_size_of(pile.order.set, rules).then_some(size)
        }));
        seen.forget_unseen(sightline, rules);
    }

    /// The legal moves, without the cards that the mover does not hold, if it holds any that is legal.
    #[inline]
    pub fn moves_from_the_hand(&self) -> impl Iterator<Item = Move> + 'a {
        let hand = self.host.state().hand(self.mover()).unwrap_or_default();
        let is_held =
            move |made: &Move| made.card().is_some_and(|card| hand.contains(card.0.into()));
        let holds_one = !hand.is_empty() && self.legal.iter().any(is_held);
        self.legal
            .iter()
            .filter(move |made| !holds_one || made.card().is_none() || is_held(made))
            .copied()
    }

    /// The move that a text names, legal or not. If it names both a card and a call, it is the one
    /// that has a place in this turn.
    pub fn read_move(&self, text: &str) -> Option<Move> {
        let vocabulary = &self.rules().vocabulary;
        let wants_a_call = self.legal.iter().all(|made| matches!(made, Move::Call(_)));
        let call = wants_a_call.then(|| vocabulary.calls.find(text)).flatten();
        call.map(Move::call).or_else(|| Move::from_text(text, vocabulary))
    }
}

#[derive(Clone)]
pub struct SeatView {
    pub seat: Seat,
    /// The other player whose move it is to choose now, if there is one.
    pub chooses_for: Option<Seat>,
    /// The opening without its hands, its piles and its secret givens.
    pub givens: Opening,
    /// Nothing, in a game without hands.
    pub dealt: Option<OwnDeal>,
    pub history: Vec<SeenMove>,
    /// That of the next move, or 0 before the first.
    pub round: usize,
    pub showcase: Showcase,
    pub sightline: Arc<Sightline>,
    /// What each window of the sightline showed, at the start and after each move.
    looks: Vec<Option<Value>>,
}

#[derive(Clone)]
pub struct OwnDeal {
    pub own: CardSet,
    /// How many cards each player got.
    pub sizes: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct SeenMove {
    pub player: Seat,
    pub seen: Seen,
    /// 0 for a call before the first.
    pub round: usize,
}

#[derive(Clone, Copy)]
pub enum Seen {
    Open(Move),
    /// Another player's secret call, of which only the form is known.
    Secret(u8),
}

impl SeatView {
    /// Of a deal that has not failed.
    pub fn of(deal: &HostedDeal, seat: Seat, rules: &RuleSet) -> Self {
        let (opening, sightline) = (deal.opening(), rules.sightline(seat).clone());
        let mover = deal.state.mover();
        let mut view = Self {
            seat,
            chooses_for: (deal.chooser == seat && mover != seat).then_some(mover),
            givens: opening.without_cards(rules, &sightline.unseen_past),
            dealt: OwnDeal::of(rules, seat, opening),
            history: Vec::with_capacity(deal.state.steps()),
            sightline,
            round: 0,
            showcase: Showcase::default(),
            looks: Vec::new(),
        };
        let mut state = State::open(rules, opening, &mut FirstBreach::default());
        view.look_at(&mut state);
        for made in deal.moves() {
            let chooser = state.chooser(rules);
            view.history.push(SeenMove::of(made, &state, [chooser, seat], rules));
            state.step(rules, made, &mut FirstBreach::default()).expect("the deal has not failed");
            view.look_at(&mut state);
        }
        (view.round, view.showcase) =
            (state.next_round(rules), state.showcase_for(Some(seat), rules));
        // Its own hand then lies beside the one that it plays from.
        let open_hands = &mut view.showcase.open_hands;
        if view.chooses_for.is_some() && open_hands.iter().all(|&(holder, _)| holder != seat) {
            open_hands.extend(state.hand(seat).map(|hand| (seat, hand)));
        }
        view
    }

    /// In a match: the deal's number, and the totals before it.
    pub fn standing(&self, rules: &RuleSet) -> Option<(Value, Vec<Value>)> {
        let as_match = rules.as_match()?;
        let total = |seat: Seat| self.givens.value(as_match.totals.plus(seat.index()), rules);
        Some((
            self.givens.value(as_match.deal, rules),
            rules.vocabulary.seats().map(total).collect(),
        ))
    }

    /// The hand that the seat plays from now: its own, or that of the player whom it chooses for.
    pub fn hand(&self) -> Option<CardSet> {
        self.dealt.as_ref()?;
        let holder = self.chooses_for.unwrap_or(self.seat);
        let window = self.sightline.windows.iter().position(|own| own.hand_of == Some(holder))?;
        self.looks_after(self.history.len())[window].map(CardSet::from_value)
    }

    pub fn has_secrets(&self) -> bool {
        self.history.iter().any(|made| matches!(made.seen, Seen::Secret(_)))
    }

    fn look_at(&mut self, state: &mut State) {
        self.looks.extend(self.sightline.windows.iter().map(|window| state.look_through(window)));
    }

    /// What the windows showed after so many moves.
    pub fn looks_after(&self, moves: usize) -> &[Option<Value>] {
        let windows = self.sightline.windows.len();
        &self.looks[moves * windows..][..windows]
    }
}

impl Host {
    /// What any seat knows. It has legal moves only at its turn.
    pub fn view_of(&self, seat: Seat) -> View<'_> {
        let view = self.view();
        View { seat, legal: if seat == view.seat { view.legal } else { &[] }, ..view }
    }

    /// This game with other luck to come, and for the deal in hand, that of another game.
    pub fn with_the_deal_of(&self, other: &Self, seed: u64) -> Self {
        let streams = Streams { seed, game: self.number, deal: self.standing.deals };
        let mut game = Self { deal: other.deal.clone(), dice: streams.spare(), ..self.clone() };
        // Not the seed itself, which may well be the one that dealt this game.
        game.players_seed = streams.players_seed();
        game.dealer.recipe.seed = game.players_seed;
        // A well's turn holds the figure that has come.
        if self.rules().well().is_none() {
            game.legal.clear();
        }
        game
    }

    /// Whether it looks to a seat as another game did after as many moves.
    pub fn looks_like(&mut self, other: &SeatView) -> bool {
        let game = &mut self.deal.state;
        let mut windows = other.sightline.windows.iter().zip(other.looks_after(game.steps()));
        windows.all(|(window, &seen)| game.look_through(window) == seen)
    }
}

impl OwnDeal {
    fn of(rules: &RuleSet, seat: Seat, opening: &Opening) -> Option<Self> {
        if !opening.has_hands() {
            return None;
        }
        let hand = |seat| opening.hand(seat, rules);
        let sizes = rules.vocabulary.seats().map(|seat| hand(seat).len()).collect();
        Some(Self { own: hand(seat), sizes })
    }
}

impl SeenMove {
    pub fn of(made: Move, before: &State, [chooser, watcher]: [Seat; 2], rules: &RuleSet) -> Self {
        let (player, round) = (before.mover(), before.next_round(rules));
        Self { player, round, seen: Seen::of(made, [player, chooser].contains(&watcher), rules) }
    }
}

impl Seen {
    #[inline]
    fn of(made: Move, is_own: bool, rules: &RuleSet) -> Self {
        if let Move::Call(call) = made {
            let form = rules.vocabulary.calls.form_of[usize::from(call.0)];
            if !is_own && rules.sight.secret_calls.contains(&form) {
                return Self::Secret(form);
            }
        }
        Self::Open(made)
    }
}
