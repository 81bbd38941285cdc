//! A record whose names have been resolved by one rule set.

use std::sync::{Arc, OnceLock};

use super::arrange::{Arranger, Order};
use super::binder::Binder;
use super::matches::InheritedCause;
use super::rounds::MixedRounds;
use super::{aside, wrappers};
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::eval::{Citation, Fault, FaultKind, Ledger, Machine, Origin, Register};
use crate::log::{Place, Record};
use crate::model::{RuleSet, Table, Timing};
use crate::source::Site;
use crate::table::{
    FirstBreach, Misfit, Move, Observer, Occasion, Progress, Standing, State, Transcript,
};
use crate::wording::{counted, quoted};

#[derive(Debug)]
pub struct Replay {
    pub rules: Arc<RuleSet>,
    pub record: Arc<Record>,
    pub game: Transcript,
    pub warnings: Vec<Diagnostic>,
    /// Its number, if it is a deal of a match.
    pub deal: Option<usize>,
    /// The causes of what earlier deals have left in the kept facts, once a report needs them.
    pub(super) inherited: OnceLock<Vec<InheritedCause>>,
    /// Nothing, if the cards are written in their order.
    order: Option<Box<Order>>,
    /// Nothing, if the rounds have only cards.
    mixed: Option<Box<MixedRounds>>,
}

impl Replay {
    /// For a record that is no match.
    pub fn bind(rules: Arc<RuleSet>, record: Arc<Record>) -> Result<Self, Error> {
        Self::bind_in(None, rules, record)
    }

    /// The same, or for the next deal of a match that stands so.
    pub fn bind_in(
        standing: Option<&Standing>,
        rules: Arc<RuleSet>,
        record: Arc<Record>,
    ) -> Result<Self, Error> {
        debug_assert!(!record.is_a_match(), "a match is bound deal by deal");
        let mut binder = Binder::new(&rules, &record);
        if let Some(standing) = standing {
            binder.opening = standing.opening();
        }
        if record.table != rules.table() {
            let (kind, game) = (record.table.log_name(), quoted(rules.name()));
            let message =
                format!("this is a {kind} log, but {game} plays {}", rules.table().name());
            let help = format!("name rules that play {}", record.table.name());
            return Err(binder.mistake(Place::Rules, message, help).into());
        }
        binder.open();
        let mut calls = binder.calls().unwrap_or_default();
        let (mut played, mut by_seat, mut mixed) = (Vec::new(), Vec::new(), None);
        let columns = binder.columns();
        if columns.is_some() {
            binder.check_rounds();
            by_seat = binder.cards_by_seat();
        } else if rules.has_calls_during_play() {
            let (moves, places) = binder.mixed_rounds();
            (played, mixed) = (moves, Some(Box::new(places)));
        } else {
            binder.check_rounds();
            played = binder.moves();
            mixed = MixedRounds::of_a_well(&record.content).map(Box::new);
        }
        let Binder { mut opening, mistakes, mut warnings, .. } = binder;
        let mistakes = mistakes.into_iter().map(|mistake| record.noting_inheritance(mistake));
        Error::unless(mistakes.collect(), ())?;
        let order = record.scoresheet().and_then(|sheet| {
            warnings.extend_from_slice(&sheet.warnings);
            let arranger = Arranger {
                rules: &rules,
                record: &record,
                sheet,
                opening: &mut opening,
                calls: &mut calls,
                warnings: &mut warnings,
                cards: &by_seat,
            };
            arranger.arrange(columns.as_deref()).map(Box::new)
        });
        let mut round_ends =
            mixed.as_ref().map_or(&record.content.round_ends, |mixed| &mixed.round_ends);
        if let Some(order) = &order {
            played.extend(order.places.iter().filter_map(|&place| by_seat[place]).map(Move::Play));
            round_ends = &order.round_ends;
        }
        let starts = [0].iter().chain(round_ends).take(round_ends.len());
        let round_starts = starts.map(|start| calls.len() as u32 + start).collect();
        if !calls.is_empty() {
            played.splice(..0, calls);
        }
        let game = Transcript { opening, moves: played, round_starts };
        let (deal, inherited) = (standing.map(|standing| standing.deals + 1), OnceLock::new());
        let mut replay = Self { rules, record, game, warnings, deal, inherited, order, mixed };
        aside::check(&replay)?;
        if replay.record.content.has_brackets {
            wrappers::compare(&replay)?;
        }
        if replay.running_count().is_some() {
            replay.game.opening = replay.reopened(None).opening;
        }
        Ok(replay)
    }

    /// How many calls come before the first round.
    fn opening_calls(&self) -> usize {
        if self.rules.table() == Table::Well { 0 } else { self.game.before_the_rounds().len() }
    }

    pub(super) fn running_count(&self) -> Option<usize> {
        self.order.as_ref()?.running_count
    }

    /// Reads the opening again, as it stands once the record has been arranged.
    fn reopened(&self, ledger: Option<Ledger>) -> Binder<'_> {
        let mut binder = Binder::new(&self.rules, &self.record);
        binder.opening = self.game.opening.carried_part();
        binder.ledger = ledger;
        binder.withheld_given = self.running_count();
        binder.open();
        binder.opening.announce_calls(self.opening_calls() > 0);
        binder
    }

    /// Where the move at a place in the transcript is written.
    pub fn site_of_move(&self, index: usize) -> Site {
        if let Some((mixed, played)) =
            self.mixed.as_ref().zip(index.checked_sub(self.opening_calls()))
        {
            let pieces = &mixed.pieces[played];
            let [first, last] =
                [pieces.start, pieces.end - 1].map(|own| self.record.site(Place::Move(own)));
            return first.source.site(first.span.to(last.span));
        }
        self.record.site(match (index.checked_sub(self.opening_calls()), &self.order) {
            // A record's last call may stand for several.
            (None, _) => Place::Call(index.min(self.record.content.calls.len() - 1)),
            (Some(played), Some(order)) => Place::Move(order.places[played]),
            (Some(played), None) => Place::Move(played),
        })
    }

    /// Where a call is written. They count from 1, as they were made.
    pub fn site_of_call(&self, number: usize) -> Site {
        let opening = self.opening_calls();
        match self.mixed.as_ref().zip((number - 1).checked_sub(opening)) {
            Some((mixed, later)) => self.site_of_move(opening + mixed.calls[later]),
            None => self.site_of_move(number - 1),
        }
    }

    /// The same for a card or a figure.
    pub fn site_of_piece(&self, number: usize) -> Site {
        let played = self.mixed.as_ref().map_or(number - 1, |mixed| mixed.cards[number - 1]);
        self.site_of_move(self.opening_calls() + played)
    }

    /// The number of the card, or else that of the call, that a piece of the rounds is part of.
    pub fn numbers_of_piece(&self, piece: usize) -> (Option<u32>, Option<u32>) {
        let Some(mixed) = &self.mixed else { return (Some(piece as u32 + 1), None) };
        let played = mixed.pieces.partition_point(|pieces| pieces.end <= piece);
        match mixed.calls.binary_search(&played) {
            Ok(call) => (None, Some((self.opening_calls() + call + 1) as u32)),
            Err(calls_before) => (Some((played - calls_before + 1) as u32), None),
        }
    }

    /// Where the hands, the piles and the given values come from.
    pub fn opening_ledger(&self) -> Ledger {
        let mut ledger = self.reopened(Some(Ledger::default())).ledger.unwrap_or_default();
        for (place, own) in self.inherited.get().into_iter().flatten().enumerate() {
            let citation = Citation {
                origin: Origin::Earlier(place),
                message: own.cause.message.as_str().into(),
            };
            ledger.record(own.register, own.element, Some(citation));
        }
        ledger
    }

    /// The calls and the moves that a game has not come to.
    pub fn left(&self, machine: &Machine) -> usize {
        self.game.length() - (machine[Register::CALLS] + machine[Register::MOVE]) as usize
    }

    /// The call or the move that the record goes on with.
    #[inline]
    pub fn next(&self, state: &State) -> Option<Move> {
        self.game.moves.get(state.steps()).copied()
    }

    /// Where a step stands in the record.
    pub fn site(&self, occasion: Occasion) -> Site {
        match occasion {
            Occasion::Start => self.record.site(self.beginning()),
            Occasion::Call { number, .. } => self.site_of_call(number as usize),
            Occasion::Play { number, .. } | Occasion::Drop(number) => {
                self.site_of_piece(number as usize)
            }
            Occasion::End => self.record.site(Place::ListEnd),
        }
    }

    fn beginning(&self) -> Place {
        if self.opening_calls() == 0 { Place::ListStart } else { Place::CallsStart }
    }

    pub fn start(&self, observer: &mut impl Observer) -> Result<State, Error> {
        State::start(&self.rules, &self.game.opening, observer).map_err(|fault| {
            let is_drawn =
                fault.problem == FaultKind::StackWidth && self.game.opening.stack().is_some();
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
        if self.mixed.is_some() && matches!(next, Move::Call(_)) && !state.is_over() {
            self.check_list(next, state)?;
        }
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

    /// The rules may ask whether a log has `calls`, so no other call may stand there.
    fn check_list(&self, call: Move, state: &State) -> Result<(), Error> {
        let is_in_calls = state.steps() < self.opening_calls();
        let text = || quoted(call.text(&self.rules.vocabulary));
        let (message, help) =
            match (is_in_calls, state.timing(&self.rules) == Some(Timing::Opening)) {
                (true, false) => (
                    format!("{} comes after the calls before the first round have ended", text()),
                    "write a later call in its round's list",
                ),
                (false, true) => (
                    format!(
                        "{} stands in a round, but the calls before the first have not ended",
                        text()
                    ),
                    "write those calls in `calls`",
                ),
                _ => return Ok(()),
            };
        let mistake = Diagnostic::new(Code::BadLog, message).at(self.site_of_move(state.steps()));
        Err(mistake.with_help(help).into())
    }

    #[cold]
    fn misfit(&self, misfit: Misfit, next: Move, state: &State) -> Error {
        let (message, help) = misfit.in_words(next, state, &self.rules);
        let mut mistake = Diagnostic::new(Code::BadLog, message)
            .at(self.site_of_move(state.steps()))
            .with_help(help);
        let last = Occasion::current(state.machine());
        let words = match (misfit, last) {
            (Misfit::Ended(_), _) => "the game ends here",
            (Misfit::CallsOver, Occasion::Start) => "every phase is skipped",
            (Misfit::CallsOver, _) => "the calls end here",
            (Misfit::NotOffered(_), Occasion::Start) => "nothing comes before it",
            (Misfit::NotOffered(_), _) => "it follows this",
            (_, Occasion::Start) => "no call has been made",
            (Misfit::CallsGoOn(_) | Misfit::NotTaken(_), Occasion::Play { .. }) => {
                "a phase follows this card"
            }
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
        let round = state.rounds();
        let cards = self.game.cards_in_round(round);
        let players = state.taking_part(&self.rules) as usize;
        if cards == players || cards < players && round + 1 == self.game.round_starts.len() {
            return Ok(());
        }
        let (cards, players) = (counted(cards, "card"), counted(players, "player"));
        let message = format!("round {} has {cards} for the {players} who take part", round + 1);
        let mistake =
            Diagnostic::new(Code::BadLog, message).at(self.record.site(Place::Round(round)));
        Err(mistake.with_help("a round lists a card for each player who does not sit out").into())
    }

    pub fn finish(&self, state: &mut State, observer: &mut impl Observer) -> Result<(), Error> {
        state.begin_listed_round(&self.rules, self.game.rounds_begun());
        state.finish(&self.rules, observer).map_err(|fault| self.fault(fault, Place::ListEnd))
    }

    #[cold]
    pub fn fault(&self, fault: Fault, place: Place) -> Error {
        self.rules.explain_fault(fault, Some(self.record.site(place))).into()
    }
}
