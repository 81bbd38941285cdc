//! Opens a turn: a figure comes if one must, and the legal moves are listed.

use super::{Ending, Follower, Host};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Seat;
use crate::limits;
use crate::model::RuleSet;
use crate::table::{Figure, State};
use crate::wording::quoted;

impl Host {
    /// Who is to choose a move. Nobody is, once the deal has come to its end, which closes it.
    #[inline]
    pub fn turn_in_this_deal(
        &mut self,
        follower: &mut impl Follower,
    ) -> Result<Option<Seat>, Diagnostic> {
        while self.legal.is_empty() {
            if self.deal.ending.is_some() {
                return Ok(None);
            }
            if let Some(ending) = self.open_turn(follower)? {
                self.close_deal(ending, follower);
            }
        }
        Ok(Some(self.deal.chooser))
    }

    /// Gives the deal's ending if there is no turn to open. A slip takes the turn at once.
    #[inline]
    fn open_turn(&mut self, follower: &mut impl Follower) -> Result<Option<Ending>, Diagnostic> {
        let (rules, state) = (&*self.dealer.rules, &self.deal.state);
        if state.ended_stuck(rules) {
            // The table has tried the moves of this turn, but the follower has not heard of that.
            follower.trying_moves();
            self.list_legal_moves(None, follower);
            return Ok(Some(Ending::EndedWhenStuck));
        }
        if state.is_over() || state.is_played_out(rules) {
            return Ok(Some(Ending::Over));
        }
        let is_a_well = rules.well().is_some();
        let so_far = if is_a_well { state.moves() } else { state.rounds() };
        if so_far >= self.dealer.recipe.length && state.between_rounds() {
            return Ok(Some(Ending::CutShort));
        }
        if !is_a_well && state.calls_in_a_row() == limits::CALLS_IN_A_ROW {
            return Err(endless(rules, state));
        }

        let mut figure = None;
        if is_a_well {
            figure = self.bring_a_figure(follower)?;
            if figure.is_none() {
                return Ok(Some(Ending::Over));
            }
        } else {
            follower.trying_moves();
            self.list_legal_moves(None, follower);
        }
        if let Some(slip) = self.slip(figure) {
            self.play(slip, follower);
            return Ok(None);
        }
        Ok(self.legal.is_empty().then_some(Ending::Stuck))
    }

    #[inline]
    pub(super) fn list_legal_moves(
        &mut self,
        figure: Option<Figure>,
        follower: &mut impl Follower,
    ) {
        let (rules, state) = (&*self.dealer.rules, &mut self.deal.state);
        if self.dealer.is_hasty && !state.takes_a_card(rules) {
            let mut offered = self.dice.shuffled(state.calls_or_drops(rules, figure)).into_iter();
            let is_legal = |&next: &_| self.lookahead.objection(state, rules, next).is_none();
            self.legal.extend(offered.find(is_legal));
        } else {
            self.lookahead
                .list(state, rules, figure, &mut self.legal, |rule| follower.forbids(rule));
        }
        // Where the rules allow any number of holds, a player with no drop would swap for ever.
        if figure.is_some() && state.calls_in_a_row() >= limits::HOLDS_IN_A_ROW {
            self.legal.retain(|made| made.is_a_drop());
        }
    }
}

fn endless(rules: &RuleSet, state: &State) -> Diagnostic {
    let Some(phase) = state.phase(rules) else {
        let player = rules.vocabulary.player(state.mover());
        let message =
            format!("{player} has laid no card after {} calls, the limit", limits::CALLS_IN_A_ROW);
        let offers = rules.tricks().into_iter().flat_map(|tricks| &tricks.offers);
        let mistake = Diagnostic::new(Code::Limit, message)
            .with_help("let a rule or the offer's `when` say how often a call may be made");
        return offers
            .take(1)
            .fold(mistake, |mistake, offer| mistake.at(rules.sources.site(offer.span)));
    };
    let name = quoted(&rules.vocabulary.phases[phase]);
    let message =
        format!("the phase {name} is not over after {} calls, the limit", limits::CALLS_IN_A_ROW);
    Diagnostic::new(Code::Limit, message)
        .at(rules.sources.site(rules.phases()[phase].span))
        .with_help("see that its `until` comes true whatever calls the players choose")
}
