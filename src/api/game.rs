//! A game that a bot plays move by move.

use std::sync::Arc;

use super::Log;
use crate::compile::Rules;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::eval::{Fault, Kind, Probe, Seat, Value};
use crate::host::{Dealer, Ending, Follower, Host, HostedDeal, Recipe, View};
use crate::log::NewLog;
use crate::model::{Rule, RuleSet};
use crate::replay::{MatchVerdict, Replay, Tally};
use crate::table::{self, Lookahead, Progress, Turn, Within};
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
/// assert!(game.is_finished());
/// # Ok::<(), referee::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    host: Host,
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
        Self::of(Host::opened(&rules.set, |settled| settled.without_a_log(&rules.set))?)
    }

    /// Starts a game with random hands and givens. Within one release, a seed gives the same deal
    /// on any machine.
    ///
    /// # Errors
    /// If no deal that the rules accept turns up.
    pub fn deal(rules: &Rules, seed: u64) -> Result<Self, Error> {
        Self::of(Host::new(&Dealer::new(&rules.set, Recipe::legal(seed)), 1)?)
    }

    /// Goes on to the next deal of a match, which is dealt from a seed as the first was. It gives
    /// `false` and changes nothing if the match is over, or if the game is no match.
    ///
    /// # Errors
    /// If this deal is not finished, or as for [`Game::deal`].
    pub fn next_deal(&mut self, seed: u64) -> Result<bool, Error> {
        if !self.host.is_a_match() {
            return Ok(false);
        }
        let mut next = self.clone();
        next.finish()?;
        if next.host.deal().ending == Some(Ending::CutShort) {
            return Err(
                Diagnostic::usage("this deal is not over", "play on until `is_finished`").into()
            );
        }
        if next.host.is_over() {
            return Ok(false);
        }
        next.host.deal_again(seed)?;
        *self = Self::of(next.host)?;
        Ok(true)
    }

    /// Starts with a log's hands and given values, and makes the log's moves, if it has any.
    /// A match is taken up in its last deal.
    ///
    /// # Errors
    /// As for [`Rules::replay`].
    pub fn from_log(rules: &Rules, log: &Log) -> Result<Self, Error> {
        let rules = &rules.clone().seated_for(&log.0)?;
        let deals = if log.0.is_a_match() {
            let deals = MatchVerdict::of(&rules.set, &log.0)?.deals.into_iter();
            deals.map(|deal| deal.replay.game).collect()
        } else {
            let replay = Replay::bind(rules.set.clone(), log.0.clone())?;
            // Only a replay can say where in the log a move has no place.
            replay.state()?;
            vec![replay.game]
        };
        let mut host = Host::opened(&rules.set, |_| Ok(deals[0].opening.clone()))?;
        for (earlier_deals, deal) in deals.into_iter().enumerate() {
            if earlier_deals > 0 {
                host.close_deal(Ending::Over, &mut ());
                host.open_again(deal.opening);
            }
            for made in deal.moves {
                if host.state().progress() != Progress::Stopped {
                    host.play(made, &mut ());
                }
            }
        }
        Self::of(host)
    }

    /// The calls, the cards or the drops that would break no rule. In a well they cover every figure.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = Lookahead::default().moves(self.host.state(), self.rules()).into_iter();
        moves.map(|legal| Move::from_table(legal, &self.rules().vocabulary)).collect()
    }

    /// Makes a move, legal or not, and returns the rules that it broke.
    ///
    /// # Errors
    /// If the game is over, the move is not from this game or has no place now, or the rules cannot be carried out.
    #[inline]
    pub fn play(&mut self, next: Move) -> Result<Vec<Breach>, Error> {
        let (rules, state) = (self.rules(), self.host.state());
        let made = match next.at_table(&rules.vocabulary) {
            Some(made) if !state.is_over() && state.misfit(rules, made).is_none() => made,
            _ => return Err(self.refusal(next)),
        };
        let mut breaches = Vec::new();
        self.host.play(made, &mut breaches);
        self.check().map(|()| breaches)
    }

    /// Ends the game here, and returns the end-of-log rules that this breaks.
    ///
    /// # Errors
    /// If the rules cannot be carried out.
    pub fn finish(&mut self) -> Result<Vec<Breach>, Error> {
        let (rules, mut breaches) = (self.rules(), Vec::new());
        let ends_a_match = self.host.is_a_match() && self.host.state().lack(rules).is_some();
        self.host
            .close_deal(if ends_a_match { Ending::CutShort } else { Ending::Over }, &mut breaches);
        self.check().map(|()| breaches)
    }

    /// Whether there is nothing more to play: the game has been ended, the hands are played out, or
    /// no move is legal. Until then, [`Game::legal_moves`] is not empty.
    pub fn is_finished(&self) -> bool {
        self.host.state().is_finished(self.rules())
    }

    /// Whether whoever would lead now has played their whole hand.
    pub fn is_played_out(&self) -> bool {
        self.host.state().is_played_out(self.rules())
    }

    /// The phase that takes the next call, if one is being held.
    pub fn phase(&self) -> Option<&str> {
        Some(&self.rules().vocabulary.phases[self.turn()?.phase?])
    }

    /// The cards that a player holds, if there is such a player and the hands are known.
    pub fn hand(&self, player: &str) -> Option<Vec<Card>> {
        let vocabulary = &self.rules().vocabulary;
        let hand = self.host.state().hand(Seat::new(vocabulary.find(Kind::Player, player)?))?;
        let card = |bit: usize| Card::new(Kind::Card.index_of(vocabulary.deck[bit]), vocabulary);
        Some(hand.places().map(card).collect())
    }

    /// Whose turn it is, in a game of tricks that has neither ended nor been played out.
    pub fn next_player(&self) -> Option<&str> {
        self.turn().map(|turn| self.rules().vocabulary.player(turn.player))
    }

    /// Who chooses the next move. That is [`Game::next_player`], unless the rules have a `chooser`,
    /// as the declarer is for dummy.
    pub fn chooser(&self) -> Option<&str> {
        self.turn().map(|_| self.rules().vocabulary.player(self.host.deal().chooser))
    }

    /// The current round, in a game of tricks whose first calls are over and that has not ended.
    pub fn round(&self) -> Option<Round> {
        let Within::Round { number, leader, leads } = self.turn()?.within else { return None };
        let vocabulary = &self.rules().vocabulary;
        let play = |&play: &Value| {
            let player = vocabulary.player(Seat::of_play(play)).to_owned();
            (player, Card::new(Kind::Play.index_of(play), vocabulary))
        };
        let plays = if leads { &[] } else { self.host.state().machine().plays() };
        let plays = plays.iter().map(play).collect();
        Some(Round { number, leader: vocabulary.player(leader).to_owned(), plays })
    }

    /// The game so far as the text of a log, which names its rules by the name of their game.
    pub fn to_ron(&self) -> String {
        let (rules, mut log) = (self.rules(), self.host.log());
        for deal in log.earlier_deals.iter_mut().flatten().chain([&mut log.game]) {
            deal.opening.state_pinned_givens(rules);
        }
        NewLog { rules: Some(rules.name().to_owned()), ..log }.text(rules)
    }

    /// What lies on the table for all to see: each label, and its value in words.
    pub fn shown(&self) -> Vec<(String, String)> {
        self.host.state().showcase(self.rules()).in_words(&self.rules().vocabulary)
    }

    /// The well's non-empty lines from the top down, with `#` for a block and `.` for a blank.
    pub fn well(&self) -> Vec<String> {
        self.host.state().stack().picture()
    }

    /// The winners, the scores and the cleared lines so far. In a match, those are its totals and
    /// its deals, with this one as it stands.
    ///
    /// # Errors
    /// If the scores cannot be worked out.
    pub fn outcome(&self) -> Result<Outcome, Error> {
        let rules = self.rules();
        let explain = |fault| rules.explain_fault(fault, None);
        let last = tally_of(self.host.deal(), rules).map_err(explain)?;
        if !self.host.is_a_match() {
            return Ok(last.outcome(rules));
        }
        let mut standing = self.host.standing().clone();
        standing.won_by = last.won_by;
        if self.host.deal().ending.is_none() {
            standing.count(rules, &last.scores.unwrap_or_default()).map_err(explain)?;
        }
        let of_a_deal = |deal| Ok(Tally { won_by: None, ..tally_of(deal, rules)? }.outcome(rules));
        let deals = self.host.deals().map(of_a_deal).collect::<Result<_, _>>().map_err(explain)?;
        Ok(Outcome::of_match(deals, &standing, rules))
    }

    pub(super) fn require_rules(&self, rules: &Rules, whose: &str) -> Result<(), Diagnostic> {
        if Arc::ptr_eq(self.host.rules(), &rules.set) {
            return Ok(());
        }
        Err(Diagnostic::usage(
            format!("this game has other rules than {whose}"),
            "make both from one `Rules`",
        ))
    }

    /// What a player makes of the turn, unless it has no legal move. In a well, a figure has come.
    pub(super) fn chosen_by(
        &self,
        figure: Option<table::Figure>,
        seed: u64,
        player: impl FnOnce(&View) -> table::Move,
    ) -> Option<Move> {
        let legal = Lookahead::default().moves_of(figure, self.host.state(), self.rules());
        if legal.is_empty() || self.is_played_out() {
            return None;
        }
        Some(Move::from_table(
            player(&View::new(&self.host, &legal, seed)),
            &self.rules().vocabulary,
        ))
    }

    fn of(host: Host) -> Result<Self, Error> {
        let game = Self { host };
        game.check().map(|()| game)
    }

    #[inline]
    fn rules(&self) -> &RuleSet {
        self.host.rules()
    }

    fn turn(&self) -> Option<Turn> {
        let state = self.host.state();
        state.turn(self.rules()).filter(|_| !state.is_over() && !self.is_played_out())
    }

    #[inline]
    fn check(&self) -> Result<(), Error> {
        match self.host.fault() {
            Some(fault) => Err(self.rules().explain_fault(fault, None).into()),
            None => Ok(()),
        }
    }

    #[cold]
    fn refusal(&self, next: Move) -> Error {
        let (rules, state) = (self.rules(), self.host.state());
        if state.is_over() {
            return Diagnostic::new(Code::Usage, "the game is over").into();
        }
        if let Some(made) = next.at_table(&rules.vocabulary)
            && let Some(misfit) = state.misfit(rules, made)
        {
            let (message, help) = misfit.in_words(made, state, rules);
            return Diagnostic::new(Code::Usage, message).with_help(help).into();
        }
        let what = if matches!(next, Move::Call(_)) { "call" } else { "card or figure" };
        Diagnostic::new(Code::Usage, format!("this {what} is from another game")).into()
    }
}

fn tally_of(deal: &HostedDeal, rules: &RuleSet) -> Result<Tally, Fault> {
    let (winners, lines) = (deal.winners.clone(), deal.state.lines_cleared());
    let mut tally = Tally { winners, lines, ..Tally::default() };
    tally.score(&mut deal.state.clone(), rules).map(|()| tally)
}

impl Follower for Vec<Breach> {
    fn broken(&mut self, rule: &Rule, machine: &mut Probe, rules: &RuleSet) {
        let message = machine.render(&rule.message, &rules.vocabulary);
        self.push(Breach { rule: rule.name.clone(), message, consequence: rule.consequence });
    }
}
