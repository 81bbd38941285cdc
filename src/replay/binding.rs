//! A record whose names have been resolved by one rule set.

use std::sync::Arc;

use super::arrange::{Arranger, Order};
use super::binder::Binder;
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::eval::{Fault, Kind, Ledger, Machine, Problem, Register};
use crate::log::{Place, Record, Transcript};
use crate::model::{RuleSet, Table};
use crate::source::Site;
use crate::table::{
    Call, Card, Figure, FirstBreach, Misfit, Move, Observer, Occasion, Opening, Progress, State,
};
use crate::wording::{counted, quoted};

#[derive(Debug)]
pub struct Replay {
    pub rules: Arc<RuleSet>,
    pub record: Arc<Record>,
    pub opening: Opening,
    pub warnings: Vec<Diagnostic>,
    calls: Vec<Call>,
    /// Each move's card or figure.
    pieces: Vec<u8>,
    /// Nothing, if they are written in their order.
    order: Option<Order>,
}

impl Replay {
    pub fn bind(rules: Arc<RuleSet>, record: Arc<Record>) -> Result<Self, Error> {
        let mut binder = Binder::new(&rules, &record);
        if record.table != rules.table() {
            let (kind, game) = (record.table.log_name(), quoted(rules.name()));
            let message =
                format!("this is a {kind} log, but {game} plays {}", rules.table().name());
            let help = format!("name rules that play {}", record.table.name());
            return Err(binder.mistake(Place::Rules, message, help).into());
        }
        binder.open();
        let mut calls = binder.calls().unwrap_or_default();
        binder.check_rounds();
        let mut pieces =
            binder.pieces(if record.table == Table::Tricks { Kind::Card } else { Kind::Figure });
        let columns = binder.columns();
        let Binder { mut opening, mistakes, mut warnings, .. } = binder;
        let mistakes = mistakes.into_iter().map(|mistake| record.noting_inheritance(mistake));
        Error::unless(mistakes.collect(), ())?;
        warnings.extend_from_slice(&record.content.warnings);
        let arranger = Arranger {
            rules: &rules,
            record: &record,
            opening: &mut opening,
            calls: &mut calls,
            warnings: &mut warnings,
            cards: &pieces,
        };
        let order = arranger.arrange(columns.as_deref());
        if let Some(order) = &order {
            pieces = order.places.iter().map(|&place| pieces[place]).collect();
        }
        let mut replay = Self { rules, record, opening, warnings, calls, pieces, order };
        if replay.running_count().is_some() {
            replay.opening = replay.reopened(None).opening;
        }
        Ok(replay)
    }

    fn running_count(&self) -> Option<usize> {
        self.order.as_ref()?.running_count
    }

    /// Reads the opening again, as it stands once the record has been arranged.
    fn reopened(&self, ledger: Option<Ledger>) -> Binder<'_> {
        let mut binder = Binder::new(&self.rules, &self.record);
        binder.ledger = ledger;
        binder.withheld_given = self.running_count();
        binder.open();
        binder.opening.announce_calls(!self.calls.is_empty());
        binder
    }

    /// Where a part of the game is written. Calls and moves count as they were made.
    pub fn locate(&self, place: Place) -> Site {
        self.record.site(match (place, &self.order) {
            (Place::Call(index), _) => Place::Call(index.min(self.record.content.calls.len() - 1)),
            (Place::Move(index), Some(order)) => Place::Move(order.places[index]),
            _ => place,
        })
    }

    /// Each call and each move.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        (0..self.calls.len()).map(Place::Call).chain((0..self.pieces.len()).map(Place::Move))
    }

    fn round_ends(&self) -> &[u32] {
        self.order.as_ref().map_or(&self.record.content.round_ends, |order| &order.round_ends)
    }

    /// The game as a log would have it.
    pub fn transcript(&self) -> Transcript {
        let calls = self.calls.iter().map(|&call| Move::Call(call)).collect();
        Transcript {
            calls,
            lines: self.rounds().collect(),
            ..Transcript::opened(&self.rules, &self.opening)
        }
    }

    /// Where the hands, the piles and the given values come from.
    pub fn opening_ledger(&self) -> Ledger {
        self.reopened(Some(Ledger::default())).ledger.unwrap_or_default()
    }

    /// The calls and the moves that a game has not come to.
    pub fn left(&self, machine: &Machine) -> usize {
        self.calls.len() + self.pieces.len()
            - (machine[Register::CALLS] + machine[Register::MOVE]) as usize
    }

    /// The call or the move that the record goes on with.
    #[inline]
    pub fn next(&self, state: &State) -> Option<Move> {
        self.calls
            .get(state.calls())
            .map(|&call| Move::Call(call))
            .or_else(|| self.get(state.moves()))
    }

    #[inline]
    fn get(&self, index: usize) -> Option<Move> {
        let piece = *self.pieces.get(index)?;
        Some(match self.record.content.placements.get(index) {
            Some(&(position, rotation)) => Move::Drop { figure: Figure(piece), position, rotation },
            None => Move::Play(Card(piece)),
        })
    }

    /// Where a step stands in the record.
    pub fn site(&self, occasion: Occasion) -> Site {
        self.locate(match occasion {
            Occasion::Start => self.beginning(),
            Occasion::Call(number) => Place::Call(number as usize - 1),
            Occasion::Play { number, .. } | Occasion::Drop(number) => {
                Place::Move(number as usize - 1)
            }
            Occasion::End => Place::ListEnd,
        })
    }

    fn beginning(&self) -> Place {
        if self.calls.is_empty() { Place::ListStart } else { Place::CallsStart }
    }

    /// The place of what the record goes on with.
    pub fn upcoming(&self, state: &State) -> Place {
        if state.calls() < self.calls.len() {
            Place::Call(state.calls())
        } else {
            Place::Move(state.moves())
        }
    }

    /// The moves of each round.
    fn rounds(&self) -> impl Iterator<Item = Vec<Move>> {
        let ends = self.round_ends();
        let bounds = [0].iter().chain(ends).zip(ends);
        bounds.map(|(&start, &end)| {
            (start..end).filter_map(|index| self.get(index as usize)).collect()
        })
    }

    pub fn start(&self, observer: &mut impl Observer) -> Result<State, Error> {
        State::start(&self.rules, &self.opening, observer).map_err(|fault| {
            let is_drawn = fault.problem == Problem::StackWidth && self.opening.stack().is_some();
            self.fault(fault, if is_drawn { Place::StackRow(0) } else { self.beginning() })
        })
    }

    /// The game after the record's last move.
    pub fn state(&self) -> Result<State, Error> {
        let mut state = self.start(&mut FirstBreach::default())?;
        while self.advance(&mut state, &mut FirstBreach::default())? {}
        Ok(state)
    }

    /// Makes the next move, and says whether there was one to make.
    #[inline]
    pub fn advance(&self, state: &mut State, observer: &mut impl Observer) -> Result<bool, Error> {
        let Some(next) = self.next(state).filter(|_| state.progress() != Progress::Stopped) else {
            return Ok(false);
        };
        if let Some(misfit) = state.misfit(&self.rules, next) {
            return Err(self.misfit(misfit, next, state));
        }
        if self.rules.round_size().is_none()
            && matches!(next, Move::Play(_))
            && state.between_rounds()
        {
            self.check_round(state)?;
        }
        if let Err(fault) = state.step(&self.rules, next, observer) {
            let site = self.site(Occasion::current(state.machine()));
            return Err(self.rules.explain_fault(fault, Some(site)).into());
        }
        Ok(true)
    }

    #[cold]
    fn misfit(&self, misfit: Misfit, next: Move, state: &State) -> Error {
        let (message, help) = misfit.in_words(next, state, &self.rules);
        let mut mistake = Diagnostic::new(Code::BadLog, message)
            .at(self.locate(self.upcoming(state)))
            .with_help(help);
        let last = Occasion::current(state.machine());
        let words = match (misfit, last) {
            (Misfit::Ended(_), _) => "the game ends here",
            (Misfit::CallsOver, Occasion::Start) => "every phase is skipped",
            (Misfit::CallsOver, _) => "the calls end here",
            (_, Occasion::Start) => "no call has been made",
            (Misfit::CallsGoOn(_), _) => "the calls go on after this one",
            (Misfit::NotTaken(_), _) => "the call before it",
        };
        mistake = mistake.label(self.site(last), words);
        if let Some(span) = misfit.span(&self.rules) {
            mistake = mistake.note(Note::place("in the rules", self.rules.sources.site(span)));
        }
        mistake.into()
    }

    /// Before a round: the record must have a card for each player in it, unless it ends there.
    fn check_round(&self, state: &State) -> Result<(), Error> {
        let (ends, round) = (self.round_ends(), state.rounds());
        let (cards, players) =
            (ends[round] as usize - state.moves(), state.taking_part(&self.rules) as usize);
        if cards == players || cards < players && round + 1 == ends.len() {
            return Ok(());
        }
        let (cards, players) = (counted(cards, "card"), counted(players, "player"));
        let message = format!("round {} has {cards} for the {players} who take part", round + 1);
        let mistake =
            Diagnostic::new(Code::BadLog, message).at(self.record.site(Place::Round(round)));
        Err(mistake.with_help("a round lists a card for each player who does not sit out").into())
    }

    pub fn finish(&self, state: &mut State, observer: &mut impl Observer) -> Result<(), Error> {
        let rounds = self.round_ends().len();
        let finished = state.finish_rounds(&self.rules, rounds, observer);
        finished.map_err(|fault| self.fault(fault, Place::ListEnd))
    }

    #[cold]
    pub fn fault(&self, fault: Fault, place: Place) -> Error {
        self.rules.explain_fault(fault, Some(self.record.site(place))).into()
    }
}
