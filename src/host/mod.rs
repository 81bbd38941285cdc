//! The host, who runs a game from the deal to the end of a match.
//!
//! It never calls a player. Whoever drives it asks whose turn it is, and hands it a move:
//!
//! ```text
//! while let Some(seat) = host.next_turn(&mut ())? {
//!     let made = seats.choose(&host);
//!     host.play(made, &mut ());
//! }
//! ```
//!
//! So a game can wait between two moves for as long as it likes, and a clone of a host is a saved game.

mod broken_ends;
mod deal;
mod dealer;
mod dice;
mod figures;
mod log;
mod slips;
mod tidings;
mod turn;
mod view;

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Fault, Probe, Seat, Value, has};
use crate::limits;
use crate::model::{Rule, RuleSet};
use crate::table::{Course, Figure, Lookahead, Move, Opening, Promises, Standing, State};
pub use broken_ends::BrokenEnds;
pub use deal::{Ending, HostedDeal};
pub use dealer::{Dealer, Recipe};
pub use dice::Dice;
use dice::Streams;
pub use log::PassingLog;
pub use tidings::{HandChange, Tiding};
pub use view::{OwnDeal, SeatView, Seen, SeenMove, TableView, View};

/// Hears of what the host does not keep. `()` hears nothing.
pub trait Follower {
    /// A rule applies.
    #[inline]
    fn broken(&mut self, _rule: &Rule, _machine: &mut Probe, _rules: &RuleSet) {}

    /// The moves of a new turn are about to be tried.
    #[inline]
    fn trying_moves(&mut self) {}

    /// A rule is the first to forbid one of them. It may be told more than once.
    #[inline]
    fn forbids(&mut self, _rule: usize) {}
}

impl Follower for () {}

#[derive(Clone, Debug)]
pub struct Host {
    dealer: Dealer,
    /// The game's, among those of the dealer.
    number: u64,
    standing: Standing,
    earlier: Vec<Arc<HostedDeal>>,
    deal: HostedDeal,
    /// What is left to chance in this deal: the figures that come, and the slips.
    dice: Dice,
    players_seed: u64,
    /// Those of the turn that is open. There are none while no turn is.
    legal: Vec<Move>,
    lookahead: Lookahead,
    /// Made when the first figure comes.
    promises: Option<Promises>,
    /// The figures that will come next.
    previews: Vec<Figure>,
}

impl Host {
    /// Deals the game that has a number. It does not depend on which other games are played.
    pub fn new(dealer: &Dealer, number: u64) -> Result<Self, Diagnostic> {
        Self::dealt(dealer.clone(), number, first_standing(&dealer.rules)?)
    }

    /// The same, but the rules of a match get one deal out of it, with givens chosen in its place.
    pub fn of_one_deal(dealer: &Dealer, number: u64) -> Result<Self, Diagnostic> {
        Self::dealt(dealer.clone(), number, Standing::default())
    }

    /// Begins with an opening that is not dealt, but made from what a match settles of it. One that
    /// leaves that out is a single deal, taken out of its match.
    pub fn opened(
        rules: &Arc<RuleSet>,
        open: impl FnOnce(Opening) -> Result<Opening, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let standing = first_standing(rules)?;
        let opening = open(standing.opening())?;
        let standing = if opening.is_of_a_match() { standing } else { Standing::default() };
        let deal = HostedDeal::opened(rules, opening);
        let dealer = Dealer::new(rules, Recipe::legal(0));
        Ok(Self::with(dealer, 1, standing, deal, Dice::new(0, 1)))
    }

    fn dealt(dealer: Dealer, number: u64, standing: Standing) -> Result<Self, Diagnostic> {
        let streams = Streams { seed: dealer.recipe.seed, game: number, deal: standing.deals };
        let mut dice = streams.of_the_deal();
        let (opening, state) = dealer.deal(&standing.opening(), &mut dice, streams)?;
        let deal = HostedDeal::new(&dealer.rules, opening, state);
        let host = Self::with(dealer, number, standing, deal, dice);
        Ok(Self { players_seed: streams.players_seed(), ..host })
    }

    fn with(dealer: Dealer, number: u64, standing: Standing, deal: HostedDeal, dice: Dice) -> Self {
        Self {
            dealer,
            number,
            standing,
            earlier: Vec::new(),
            deal,
            dice,
            players_seed: 0,
            legal: Vec::new(),
            lookahead: Lookahead::default(),
            promises: None,
            previews: Vec::new(),
        }
    }

    /// Goes on until someone is to choose a move, into the next deal if need be. Nobody is, once the game is over.
    #[inline]
    pub fn next_turn(&mut self, follower: &mut impl Follower) -> Result<Option<Seat>, Diagnostic> {
        loop {
            let seat = self.turn_in_this_deal(follower)?;
            if seat.is_some() || self.is_over() {
                return Ok(seat);
            }
            self.deal_again(self.dealer.recipe.seed)?;
        }
    }

    /// What whoever is to choose knows, once a turn is open.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View::new(self, &self.legal, self.players_seed)
    }

    /// Makes a move that has a place in the game, legal or not. A fault ends the game.
    #[inline]
    pub fn play(&mut self, made: Move, follower: &mut impl Follower) {
        self.legal.clear();
        self.deal.play(&self.dealer.rules, made, follower);
    }

    /// Ends the deal where it stands, and counts it, unless that has been done.
    pub fn close_deal(&mut self, ending: Ending, follower: &mut impl Follower) {
        self.legal.clear();
        self.deal.close(&self.dealer.rules, ending, &mut self.standing, follower);
    }

    /// After a deal that is closed, in a match that is not over: deals the next one from a seed.
    pub fn deal_again(&mut self, seed: u64) -> Result<(), Diagnostic> {
        if let Some(as_match) = self.rules().as_match()
            && self.standing.deals >= limits::DEALS_PLAYED
        {
            let message =
                format!("the match is not over after {} deals, the limit", self.standing.deals);
            return Err(Diagnostic::new(Code::Limit, message)
                .at(self.rules().sources.site(as_match.until_span))
                .with_help("see that this comes true, as it would with `or deal == 100`"));
        }
        let mut dealer = self.dealer.clone();
        dealer.recipe.seed = seed;
        let last =
            std::mem::replace(self, Self::dealt(dealer, self.number, self.standing.clone())?);
        self.earlier = last.earlier;
        self.earlier.push(last.deal.into());
        Ok(())
    }

    /// The same, with an opening that is not dealt.
    pub fn open_again(&mut self, opening: Opening) {
        let next = HostedDeal::opened(self.rules(), opening);
        self.earlier.push(std::mem::replace(&mut self.deal, next).into());
    }

    #[inline]
    pub fn rules(&self) -> &Arc<RuleSet> {
        &self.dealer.rules
    }

    /// The deal in hand, or the last one.
    #[inline]
    pub fn deal(&self) -> &HostedDeal {
        &self.deal
    }

    #[inline]
    pub fn state(&self) -> &State {
        &self.deal.state
    }

    /// All that have begun. A game that is no match has one.
    pub fn deals(&self) -> impl DoubleEndedIterator<Item = &HostedDeal> + Clone {
        self.earlier.iter().map(Arc::as_ref).chain([&self.deal])
    }

    /// Whether it is a whole match, and not one deal.
    pub fn is_a_match(&self) -> bool {
        self.deal.opening().is_of_a_match()
    }

    pub fn has_got_stuck(&self) -> bool {
        self.deals().any(|deal| deal.ending.is_some_and(Ending::is_stuck))
    }

    pub fn is_cut_short(&self) -> bool {
        self.deals().any(|deal| deal.ending == Some(Ending::CutShort))
    }

    /// After the deals that are closed.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    #[inline]
    pub fn fault(&self) -> Option<Fault> {
        self.deal.fault
    }

    pub fn is_over(&self) -> bool {
        let is_last =
            self.standing.course != Course::GoesOn || !self.is_a_match() || self.fault().is_some();
        self.deal.ending.is_some() && is_last
    }

    /// For each player, in all deals.
    pub fn rounds_won(&self) -> Vec<Value> {
        let mut rounds = vec![0; self.rules().vocabulary.players.len()];
        for winner in self.deals().flat_map(|deal| &deal.winners).flatten() {
            rounds[winner.index()] += 1;
        }
        rounds
    }

    /// What the seats of a game that is over are ranked by. Where the rules say who has won, that is
    /// 1 for those and 0 for the others.
    pub fn results(&self) -> Vec<Value> {
        let Some(winners) = self.standing.won_by else { return self.scores() };
        self.rules().vocabulary.seats().map(|seat| has(winners, seat.value()).into()).collect()
    }

    /// The scores, or in a game without any, the rounds won or the figures placed.
    pub fn scores(&self) -> Vec<Value> {
        match (&self.rules().score, self.rules().well()) {
            (Some(_), _) => self.standing.totals.clone(),
            (None, None) => self.rounds_won(),
            (None, Some(_)) => vec![self.state().moves() as Value],
        }
    }
}

fn first_standing(rules: &RuleSet) -> Result<Standing, Diagnostic> {
    Standing::before_the_first_deal(rules).map_err(|fault| rules.explain_fault(fault, None))
}
