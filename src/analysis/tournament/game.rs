//! One game of a tournament, and what its bots did wrong.

use super::{Fixture, GameNumber, Tournament};
use crate::diagnostic::Diagnostic;
use crate::eval::Value;
use crate::host::{BrokenEnds, Dealer, Host, PassingLog};
use crate::limits;
use crate::log::NewLog;
use crate::players::{Foul, Lapse, Offence, Seats};
use crate::table::Move;

pub struct TournamentGame {
    pub number: GameNumber,
    /// With the entrants in its `meta`.
    pub log: NewLog,
    /// For each seat: its entrant, and its score, or else the rounds won or the figures placed.
    pub seating: Vec<usize>,
    pub results: Vec<Value>,
    pub conduct: Conduct,
    /// For each seat, as the game ended.
    pub(super) teams: Vec<Option<usize>>,
    pub(super) is_cut_short: bool,
    /// Whether its log ends sooner than it did, as the rules let none end there.
    pub(super) is_log_shortened: bool,
    pub(super) broken_ends: BrokenEnds,
}

/// What the entrants did at their turns.
#[derive(Default)]
pub struct Conduct {
    /// The first of them, as many as a page can show.
    pub mishaps: Vec<Mishap>,
    /// Each entrant's first of each kind. Only that is shown whole, and a bot may foul at every turn.
    pub incidents: Vec<Incident>,
    /// The entrants who have made a move of their own.
    pub(super) movers: Vec<usize>,
}

/// A turn at which a bot fouled, or after that was no longer there.
#[derive(Clone)]
pub struct Mishap {
    pub entrant: usize,
    /// From 1.
    pub deal: usize,
    /// The move that was made in the end, and whether the bot chose it.
    pub step: StepNumber,
    pub is_own_move: bool,
    pub offence: Option<Offence>,
}

/// Within a deal, from 1.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StepNumber {
    Move(usize),
    Call(usize),
}

/// A foul, with all that shows how it came about.
#[derive(Clone)]
pub struct Incident {
    pub game: GameNumber,
    pub mishap: Mishap,
    pub foul: Foul,
    /// The game as it stood.
    pub host: Host,
    /// How many of its kind the entrant committed in that game.
    pub(super) times: u64,
}

impl Tournament<'_> {
    /// Nothing, if it is stopped before its end.
    pub fn play(
        &self,
        fixture: &Fixture,
        is_stopped: impl Fn() -> bool,
    ) -> Result<Option<TournamentGame>, Diagnostic> {
        let (rules, number) = (self.rules(), fixture.number);
        let dealer = Dealer::new(&self.lineup.rules, self.recipe);
        let mut host = Host::new(&dealer, self.deal_of(number))?;
        let seating = fixture.seating(&host.state().teams(rules));
        let mut players =
            Seats::new(seating.iter().map(|&entrant| self.lineup.agent(entrant)).collect());
        let mut conduct = Conduct::default();

        players.begin(&host)?;
        while let Some(seat) = host.next_turn(&mut ())? {
            let (made, lapse) = players.ask(&host);
            if is_stopped() {
                return Ok(None);
            }
            conduct.note(seating[seat.index()], made, lapse, number, &host);
            host.play(made, &mut ());
        }
        players.end(&host);

        if let Some(fault) = host.fault() {
            let place = format!("that is in game {number} of `--seed {}`", self.recipe.seed);
            return Err(rules.explain_fault(fault, None).and_help(&place));
        }
        let PassingLog { log, is_shortened, .. } = host.passing_log();
        let seats = rules.vocabulary.players.iter().map(String::as_str).chain(["player"]);
        let names = seating.iter().map(|&entrant| self.entrants[entrant].name.clone());
        Ok(Some(TournamentGame {
            number,
            log: NewLog { entrants: seats.map(str::to_owned).zip(names).collect(), ..log },
            seating,
            results: host.results(),
            conduct,
            teams: host.state().teams(rules),
            is_cut_short: host.is_cut_short(),
            is_log_shortened: is_shortened,
            broken_ends: BrokenEnds::of(&host),
        }))
    }
}

impl TournamentGame {
    /// Whether the entrant in a seat has fouled in this game, there or in another seat.
    pub fn is_forfeit(&self, seat: usize) -> bool {
        self.conduct.incidents.iter().any(|own| own.mishap.entrant == self.seating[seat])
    }

    pub(super) fn has_a_failed_partner(&self, seat: usize) -> bool {
        let is_a_partner =
            |other| self.teams[seat].is_some() && self.teams[other] == self.teams[seat];
        (0..self.seating.len()).any(|other| is_a_partner(other) && self.is_forfeit(other))
    }
}

impl Conduct {
    fn note(
        &mut self,
        entrant: usize,
        made: Move,
        lapse: Option<Lapse>,
        game: GameNumber,
        host: &Host,
    ) {
        let is_own_move = lapse.as_ref().is_none_or(|lapse| lapse.is_own_move);
        if is_own_move && !self.movers.contains(&entrant) {
            self.movers.push(entrant);
        }
        let Some(Lapse { foul, .. }) = lapse else { return };

        let state = host.state();
        let step = match made {
            Move::Call(_) => StepNumber::Call(state.steps() - state.moves() + 1),
            Move::Play(_) | Move::Drop { .. } => StepNumber::Move(state.moves() + 1),
        };
        let offence = foul.as_ref().map(|foul| foul.offence.clone());
        let mishap = Mishap { entrant, deal: host.deals().count(), step, is_own_move, offence };
        if self.mishaps.len() < limits::PAGE_MOVES {
            self.mishaps.push(mishap.clone());
        }

        let Some(foul) = foul else { return };
        match self.incidents.iter_mut().find(|own| own.is_like(entrant, &foul.offence)) {
            Some(first) => first.times += 1,
            None => {
                let host = host.clone();
                self.incidents.push(Incident { game, mishap, foul: *foul, host, times: 1 });
            }
        }
    }
}

impl Incident {
    pub(super) fn is_like(&self, entrant: usize, offence: &Offence) -> bool {
        self.mishap.entrant == entrant && self.foul.offence.name() == offence.name()
    }
}
