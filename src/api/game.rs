//! A game that a bot plays move by move.

use std::sync::Arc;

use super::Log;
use super::history::History;
use super::match_so_far::MatchSoFar;
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::eval::{Kind, Probe, Seat, Value};
use crate::log::NewLog;
use crate::model::{Rule, RuleSet};
use crate::players::{RandomGames, Recipe, SeatView, Sightline, TableView, View};
use crate::replay::{MatchVerdict, Replay, Tally};
use crate::table::{
    self, FirstBreach, Lookahead, Observer, Opening, RoundEnd, Standing, State, Within,
};
use crate::{Card, Consequence, Move, Outcome};

/// A game in progress, for bots: it lists its legal moves, and takes one at a time.
/// Clone it to try a line of play.
///
/// ```
/// use referee::{Game, Move, Rules};
///
/// let rules = Rules::built_in("mini-tetris")?;
/// let mut game = Game::new(&rules)?;
/// let bar = rules.figure("1").unwrap();
/// let upright = Move::Drop { figure: bar, position: 0, rotation: 1 };
///
/// assert!(game.play(upright)?.is_empty());
/// assert_eq!(game.well(), ["#..", "#..", "#.."]);
/// assert!(!game.legal_moves().contains(&upright));
/// assert_eq!(game.play(upright)?[0].rule, "line-limit");
/// assert!(game.is_over());
/// # Ok::<(), referee::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    rules: Arc<RuleSet>,
    state: State,
    winners: Vec<Option<Seat>>,
    history: History,
    /// Nothing, unless this is a deal of a match.
    in_match: Option<Arc<MatchSoFar>>,
}

/// The round that a [`Game`] is in, or between rounds the next one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// From 1.
    pub number: usize,
    /// Who leads it.
    pub leader: String,
    /// The cards that stand so far, each with its player.
    pub plays: Vec<(String, Card)>,
}

/// A rule that a move in a [`Game`] has broken. Replay a log to learn the causes too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// The rule's name.
    pub rule: String,
    /// What the rule says.
    pub message: String,
    /// What became of the move.
    pub consequence: Consequence,
}

impl Game {
    /// Starts a game that needs no hands and no given values.
    ///
    /// # Errors
    /// If it does need them; see [`Game::deal`], [`Game::from_log`] and [`Rules::with_setting`].
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let so_far = MatchSoFar::at_the_start(&rules.set)?;
        let opening = so_far.standing.opening().without_a_log(&rules.set)?;
        Self::opened(rules.set.clone(), opening, so_far)
    }

    /// Starts a game with random hands and givens. A seed gives the same deal in every release.
    ///
    /// # Errors
    /// If no deal that the rules accept turns up.
    pub fn deal(rules: &Rules, seed: u64) -> Result<Self, Error> {
        let so_far = MatchSoFar::at_the_start(&rules.set)?;
        Self::opened(rules.set.clone(), random_opening(&rules.set, seed, &so_far.standing)?, so_far)
    }

    /// Goes on to the next deal of a match, which is dealt from a seed as the first was. It gives
    /// `false` and changes nothing if the match is over, or if the game is no match.
    ///
    /// # Errors
    /// If this deal is not finished, or as for [`Game::deal`].
    pub fn next_deal(&mut self, seed: u64) -> Result<bool, Error> {
        let Some(so_far) = &self.in_match else { return Ok(false) };
        let mut last = so_far.before_finishing.clone().unwrap_or_else(|| self.state.clone());
        if last.lack(&self.rules).is_some() {
            return Err(
                Diagnostic::usage("this deal is not over", "play on until `is_finished`").into()
            );
        }
        let mut standing = so_far.standing.clone();
        standing
            .close_deal(&self.rules, &mut last, &mut FirstBreach::default())
            .map_err(|fault| self.rules.explain_fault(fault, None))?;
        if standing.is_over {
            return Ok(false);
        }
        let opening = random_opening(&self.rules, seed, &standing)?;
        let mut earlier = so_far.earlier.clone();
        earlier.push(Arc::new((self.history.transcript(&self.rules), self.outcome_of(last)?)));
        *self = Self::opened(
            self.rules.clone(),
            opening,
            MatchSoFar { standing, earlier, before_finishing: None },
        )?;
        Ok(true)
    }

    fn opened(rules: Arc<RuleSet>, opening: Opening, so_far: MatchSoFar) -> Result<Self, Error> {
        let in_match = rules.as_match().map(|_| Arc::new(so_far));
        let mut winners = Vec::new();
        let state = State::start(&rules, &opening, &mut Notes::new(&rules, &mut winners))
            .map_err(|fault| rules.explain_fault(fault, None))?;
        Ok(Self { rules, state, winners, history: History::new(opening), in_match })
    }

    /// Starts with a log's hands and given values, and makes the log's moves, if it has any.
    /// A match is taken up in its last deal.
    ///
    /// # Errors
    /// As for [`Rules::replay`].
    pub fn from_log(rules: &Rules, log: &Log) -> Result<Self, Error> {
        let (replay, in_match) = if log.0.is_a_match() {
            let (last, so_far) =
                MatchSoFar::before_the_last_deal(MatchVerdict::of(&rules.set, &log.0)?);
            (last, Some(Arc::new(so_far)))
        } else {
            (Replay::bind(rules.set.clone(), log.0.clone())?, None)
        };
        let mut tally = Tally::default();
        let mut state = replay.start(&mut tally)?;
        while replay.advance(&mut state, &mut tally)? {}
        let mut history = History::new(replay.game.opening);
        replay.game.moves[..state.steps()].iter().for_each(|&made| history.push(made));
        Ok(Self { rules: replay.rules, state, winners: tally.winners, history, in_match })
    }

    /// The calls, the cards or the drops that would break no rule. In a well they cover every figure.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = self.legal_at_the_table().into_iter();
        moves.map(|legal| Move::from_table(legal, &self.rules.vocabulary)).collect()
    }

    /// Makes a move, legal or not, and returns the rules that it broke.
    ///
    /// # Errors
    /// If the game is over, the move is not from this game or has no place now, or the rules cannot be carried out.
    #[inline]
    pub fn play(&mut self, next: Move) -> Result<Vec<Breach>, Error> {
        let made = match next.at_table(&self.rules.vocabulary) {
            Some(made)
                if !self.state.is_over() && self.state.misfit(&self.rules, made).is_none() =>
            {
                made
            }
            _ => return Err(self.refusal(next)),
        };
        self.history.push(made);
        let mut notes = Notes::new(&self.rules, &mut self.winners);
        self.state
            .step(&self.rules, made, &mut notes)
            .map_err(|fault| self.rules.explain_fault(fault, None))?;
        Ok(notes.breaches)
    }

    /// Ends the game here, and returns the end-of-log rules that this breaks.
    ///
    /// # Errors
    /// If the rules cannot be carried out.
    pub fn finish(&mut self) -> Result<Vec<Breach>, Error> {
        if let Some(so_far) = &mut self.in_match {
            Arc::make_mut(so_far).before_finishing.get_or_insert_with(|| self.state.clone());
        }
        let mut notes = Notes::new(&self.rules, &mut self.winners);
        self.state
            .finish(&self.rules, &mut notes)
            .map_err(|fault| self.rules.explain_fault(fault, None))?;
        Ok(notes.breaches)
    }

    /// Whether there is nothing more to play, in any game: it has been ended, the hands are played
    /// out, or no move is legal. Until then, [`Game::legal_moves`] is not empty.
    pub fn is_finished(&self) -> bool {
        self.state.is_finished(&self.rules)
    }

    /// Whether the rules, an error or [`Game::finish`] has ended the game.
    ///
    /// A game that has calls is a whole game, and is also over once it is played out. One
    /// without calls is not, so ask [`Game::is_finished`] to learn whether to play on.
    pub fn is_over(&self) -> bool {
        self.state.is_over() || self.rules.takes_calls() && self.is_played_out()
    }

    /// Whether whoever would lead now has played their whole hand.
    pub fn is_played_out(&self) -> bool {
        self.state.is_played_out(&self.rules)
    }

    /// The phase that takes the next call, if one is being held.
    pub fn phase(&self) -> Option<&str> {
        let phase = self.state.phase(&self.rules).filter(|_| !self.is_over());
        phase.map(|phase| self.rules.vocabulary.phases[phase].as_str())
    }

    /// The cards that a player holds, if there is such a player and the hands are known.
    pub fn hand(&self, player: &str) -> Option<Vec<Card>> {
        let vocabulary = &self.rules.vocabulary;
        let hand = self.state.hand(Seat::new(vocabulary.find(Kind::Player, player)?))?;
        let card = |bit: usize| Card::new(Kind::Card.index_of(vocabulary.deck[bit]), vocabulary);
        Some(hand.places().map(card).collect())
    }

    /// Whose turn it is, in a game of tricks that is not over.
    pub fn next_player(&self) -> Option<&str> {
        let turn = self.state.turn(&self.rules).filter(|_| !self.is_over());
        turn.map(|turn| self.rules.vocabulary.player(turn.player))
    }

    /// The current round, in a game of tricks whose first calls are over and that has not ended.
    pub fn round(&self) -> Option<Round> {
        let turn = self.state.turn(&self.rules).filter(|_| !self.is_over())?;
        let Within::Round { number, leader, .. } = turn.within else { return None };
        let vocabulary = &self.rules.vocabulary;
        let play = |&play: &Value| {
            let player = vocabulary.player(Seat::of_play(play)).to_owned();
            (player, Card::new(Kind::Play.index_of(play), vocabulary))
        };
        let plays = if self.state.between_rounds() { &[] } else { self.state.machine().plays() };
        let plays = plays.iter().map(play).collect();
        Some(Round { number, leader: vocabulary.player(leader).to_owned(), plays })
    }

    /// The game so far as the text of a log, which names its rules by the name of their game.
    pub fn to_ron(&self) -> String {
        let rules = Some(self.rules.name().to_owned());
        let earlier_deals = self
            .in_match
            .as_ref()
            .map(|so_far| so_far.earlier.iter().map(|deal| deal.0.clone()).collect());
        NewLog { rules, earlier_deals, ..NewLog::of(self.history.transcript(&self.rules)) }
            .text(&self.rules)
    }

    /// What lies on the table for all to see: each label, and its value in words.
    pub fn shown(&self) -> Vec<(String, String)> {
        self.state.showcase(&self.rules).in_words(&self.rules.vocabulary)
    }

    /// The well's non-empty lines from the top down, with `#` for a block and `.` for a blank.
    pub fn well(&self) -> Vec<String> {
        self.state.stack().picture()
    }

    /// The winners, the scores and the cleared lines so far. In a match, those are its totals and
    /// its deals, with this one as it stands.
    ///
    /// # Errors
    /// If the scores cannot be worked out.
    pub fn outcome(&self) -> Result<Outcome, Error> {
        let own = self.outcome_of(self.state.clone())?;
        match &self.in_match {
            Some(so_far) => so_far.outcome_with(own, &self.rules),
            None => Ok(own),
        }
    }

    pub(super) fn is_played_by(&self, rules: &Rules) -> bool {
        Arc::ptr_eq(&self.rules, &rules.set)
    }

    /// That of whoever is to move at a card table, unless they have no move.
    pub(super) fn view(&self) -> Option<View> {
        let legal = self.legal_at_the_table();
        if legal.is_empty() || self.is_finished() {
            return None;
        }
        let (game, seat) = (self.history.transcript(&self.rules), self.state.mover());
        let watcher = (seat, Sightline::of(&self.rules, seat).into());
        let seen = SeatView::of(&self.rules, watcher, &game.opening, &game.moves).ok()?;
        Some(View { legal, table: TableView::Tricks(seen) })
    }

    /// Nothing, if the figure has no legal drop.
    pub(super) fn view_of_a_well(&self, figure: u8) -> Option<View> {
        let mut legal = self.legal_at_the_table();
        legal.retain(
            |drop| matches!(drop, table::Move::Drop { figure: own, .. } if own.0 == figure),
        );
        if legal.is_empty() {
            None
        } else {
            Some(View { legal, table: TableView::Well(self.state.clone()) })
        }
    }

    fn legal_at_the_table(&self) -> Vec<table::Move> {
        let (state, rules, mut lookahead) = (&self.state, &*self.rules, Lookahead::default());
        let mut moves = lookahead.moves(state, rules);
        moves.retain(|&next| {
            lookahead.watch(state, rules, next, &mut FirstBreach::default()).is_ok()
        });
        moves
    }

    fn outcome_of(&self, mut deal: State) -> Result<Outcome, Error> {
        let scores =
            deal.scores(&self.rules).map_err(|fault| self.rules.explain_fault(fault, None))?;
        let tally = Tally {
            winners: self.winners.clone(),
            scores,
            lines: self.state.lines_cleared(),
            ..Tally::default()
        };
        Ok(tally.outcome(&self.rules))
    }

    #[cold]
    fn refusal(&self, next: Move) -> Error {
        if self.state.is_over() {
            return Diagnostic::new(Code::Usage, "the game is over").into();
        }
        if let Some(made) = next.at_table(&self.rules.vocabulary)
            && let Some(misfit) = self.state.misfit(&self.rules, made)
        {
            let (message, help) = misfit.in_words(made, &self.state, &self.rules);
            return Diagnostic::new(Code::Usage, message).with_help(help).into();
        }
        let what = if matches!(next, Move::Call(_)) { "call" } else { "card or figure" };
        Diagnostic::new(Code::Usage, format!("this {what} is from another game")).into()
    }
}

fn random_opening(rules: &RuleSet, seed: u64, standing: &Standing) -> Result<Opening, Diagnostic> {
    let mut games = RandomGames::new(rules, Recipe::legal(seed));
    games.choose_game(1);
    games.choose_deal(standing)?;
    Ok(games.start()?.opening)
}

struct Notes<'a> {
    rules: &'a RuleSet,
    winners: &'a mut Vec<Option<Seat>>,
    breaches: Vec<Breach>,
}

impl<'a> Notes<'a> {
    fn new(rules: &'a RuleSet, winners: &'a mut Vec<Option<Seat>>) -> Self {
        Self { rules, winners, breaches: Vec::new() }
    }
}

impl Observer for Notes<'_> {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, machine: &mut Probe) {
        let message = machine.render(&rule.message, &self.rules.vocabulary);
        self.breaches.push(Breach {
            rule: rule.name.clone(),
            message,
            consequence: rule.consequence,
        });
    }

    #[inline]
    fn round_over(&mut self, end: RoundEnd) {
        self.winners.push(end.winner);
    }
}
