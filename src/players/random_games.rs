//! The numbered random games that `generate`, `simulate` and the searches share.

use super::dealer::Dealer;
use super::dice::Dice;
use super::host;
use super::host::{Ending, Follower};
use super::scorer::Scorer;
use super::seats::{Agents, Seats};
use super::start::Start;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Fault;
use crate::limits;
use crate::log::NewLog;
use crate::model::{Given, Reads, RuleSet};
use crate::table::{Opening, Standing, State, Transcript};

/// Tells the stream of a game's spare dice from that of any game's own.
const SPARE_STREAM: u64 = 1 << 63;
/// The same for the seed that its players get, which so tells them nothing of the deal.
const PLAYERS_STREAM: u64 = 1 << 62;

#[derive(Clone, Copy)]
pub struct Recipe {
    pub seed: u64,
    /// The share of moves that are chosen without a look at the rules, apart from the promises.
    pub slips: f64,
    /// The most rounds, or moves in a well.
    pub length: usize,
    /// Whether givens that have a default are chosen too.
    pub vary_givens: bool,
}

impl Recipe {
    pub const USUAL_LENGTH: usize = 100;

    /// Legal games, with each given that has a default left at that.
    pub fn legal(seed: u64) -> Self {
        Self { seed, slips: 0.0, length: Self::USUAL_LENGTH, vary_givens: false }
    }

    /// For a game in which a person has a seat. They play a well until they lose it, or leave.
    pub fn for_a_person(rules: &RuleSet, seed: u64) -> Self {
        let length = if rules.well().is_some() { 1_000_000 } else { Self::USUAL_LENGTH };
        Self { length, ..Self::legal(seed) }
    }

    /// Each given that has no default, or with `vary_givens`, each that `--set` has not fixed.
    pub fn chosen_givens(self, rules: &RuleSet) -> impl Iterator<Item = &Given> {
        let is_chosen =
            move |given: &&Given| !given.has_default || self.vary_givens && !given.pinned;
        rules.givens.iter().filter(is_chosen)
    }
}

pub enum GameEnd {
    /// With its last deal.
    Finished(Standing, State),
    Failed(Fault),
    /// By a person, before its end.
    Left,
}

pub struct RandomGames<'a> {
    pub(super) rules: &'a RuleSet,
    pub(super) recipe: Recipe,
    /// That of the game in hand.
    number: u64,
    /// The deals of its match that come before the one in hand.
    deals: usize,
    /// What its match has settled for the deal in hand.
    pub(super) carried: Opening,
    pub(super) dice: Dice,
    /// For the `unshared` givens; see [`Self::keep_in_step_with`].
    pub(super) spare_dice: Dice,
    pub(super) unshared: Reads,
    pub(super) dealer: Dealer<'a>,
    pub(super) is_hasty: bool,
    pub(super) seats: Seats<'a>,
    /// The last rule that turned a start or an end down.
    pub objection: Option<usize>,
}

impl<'a> RandomGames<'a> {
    pub fn new(rules: &'a RuleSet, recipe: Recipe) -> Self {
        Self {
            rules,
            recipe,
            number: 0,
            carried: Opening::default(),
            dice: Dice::new(recipe.seed, 0),
            spare_dice: Dice::new(recipe.seed, SPARE_STREAM),
            unshared: Reads::new(),
            dealer: Dealer::new(rules, recipe),
            is_hasty: false,
            seats: Seats::new(rules, recipe.slips, Vec::new()),
            deals: 0,
            objection: None,
        }
    }

    /// With other players than the random one in some seats.
    pub fn played_by(self, agents: Agents<'a>) -> Self {
        Self { seats: Seats::new(self.rules, self.recipe.slips, agents), ..self }
    }

    /// For a search, to which any deal is as good as another: it soon gives up on a rare one.
    pub fn in_a_hurry(self) -> Self {
        Self { is_hasty: true, ..self }
    }

    /// Each game has its own stream of random numbers, so it does not depend on how many are made.
    /// Until [`Self::choose_deal`] says otherwise, it is one deal, even if the rules have a match.
    pub fn choose_game(&mut self, number: u64) {
        self.number = number;
        self.carried = Opening::default();
        self.take_dice(0);
    }

    /// Goes on to the next deal of that game.
    pub fn choose_deal(&mut self, standing: &Standing) -> Result<(), Diagnostic> {
        let Some(as_match) = self.rules.as_match() else { return Ok(()) };
        if standing.deals == limits::DEALS_PLAYED {
            let message =
                format!("the match is not over after {} deals, the limit", standing.deals);
            return Err(Diagnostic::new(Code::Limit, message)
                .at(self.rules.sources.site(as_match.until_span))
                .with_help("see that this comes true, as it would with `or deal == 100`"));
        }
        self.carried = standing.opening();
        self.take_dice(standing.deals);
        Ok(())
    }

    /// Tells the players that a deal begins.
    pub(super) fn announce(&mut self, opening: &Opening) {
        let dice = || Dice::after_deals(self.deals, self.recipe.seed, PLAYERS_STREAM | self.number);
        if self.deals == 0 {
            self.seats.begin_game();
        }
        self.seats.begin_deal(opening, || dice().between(0, i64::MAX) as u64);
    }

    fn take_dice(&mut self, deals: usize) {
        self.deals = deals;
        self.dice = Dice::after_deals(deals, self.recipe.seed, self.number);
        self.spare_dice = Dice::after_deals(deals, self.recipe.seed, SPARE_STREAM | self.number);
    }

    /// The one deal that has a number, as far as it goes.
    pub fn transcript(&mut self, number: u64) -> Result<Transcript, Diagnostic> {
        self.choose_game(number);
        let Start { opening, state } = self.start()?;
        let mut game = Transcript::new(opening);
        if let Ok(mut state) = state {
            self.play(&mut state, &mut game)?;
        }
        Ok(game)
    }

    /// The whole game or match that has a number, as far as it goes.
    pub fn log(&mut self, number: u64) -> Result<NewLog, Diagnostic> {
        let mut scorer = Scorer::new(self.rules);
        self.play_game(number, &mut scorer)?;
        Ok(scorer.log())
    }

    /// Deals and plays the game that has a number, which may be a whole match.
    #[inline]
    pub fn play_game(
        &mut self,
        number: u64,
        follower: &mut impl Follower,
    ) -> Result<GameEnd, Diagnostic> {
        let rules = self.rules;
        self.choose_game(number);
        let mut standing = match Standing::before_the_first_deal(rules) {
            Ok(standing) => standing,
            Err(fault) => return Ok(GameEnd::Failed(fault)),
        };
        loop {
            self.choose_deal(&standing)?;
            let start = self.start()?;
            follower.dealt(&start);
            let mut state = match start.state {
                Ok(state) => state,
                Err(fault) => return Ok(GameEnd::Failed(fault)),
            };
            let ending = self.play(&mut state, follower)?;
            if ending == Ending::Left {
                return Ok(GameEnd::Left);
            }
            follower.played_to(ending, &state, rules);
            if let Err(fault) = standing.close_deal(rules, &mut state, follower) {
                return Ok(GameEnd::Failed(fault));
            }
            follower.counted(&standing, rules);
            if standing.is_over {
                self.end_game(&standing);
                return Ok(GameEnd::Finished(standing, state));
            }
        }
    }

    /// Tells the players that the game is over, and its scores.
    pub fn end_game(&mut self, standing: &Standing) {
        self.seats.end_game(&standing.totals);
    }

    /// Plays a game on to its end.
    pub fn play(
        &mut self,
        state: &mut State,
        follower: &mut impl Follower,
    ) -> Result<Ending, Diagnostic> {
        host::play(self.rules, state, self.recipe.length, &mut self.seats, &mut self.dice, follower)
    }
}
