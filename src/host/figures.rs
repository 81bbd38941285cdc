//! The figures that come down a well. Like a stock, those that are still to come are the host's.

use super::{Follower, Host};
use crate::diagnostic::Diagnostic;
use crate::table::{Figure, Promises, State};

impl Host {
    /// Lists the moves of the figure that is next, if the promises let any come.
    pub(super) fn bring_a_figure(
        &mut self,
        follower: &mut impl Follower,
    ) -> Result<Option<Figure>, Diagnostic> {
        let rules = &*self.dealer.rules;
        if self.promises.is_none() {
            self.promises = Some(Promises::to_keep(rules)?);
        }
        let mut figures = match self.deal.state.released(rules) {
            Some(released) => vec![released],
            None if rules.previews() > 0 => Vec::from_iter(self.next_previewed()),
            None => self.figures_that_may_come(None),
        };
        figures.truncate(if self.dealer.swaps_figures { usize::MAX } else { 1 });
        let Some(&first) = figures.first() else { return Ok(None) };

        follower.trying_moves();
        let with_a_move = figures.into_iter().find(|&figure| {
            self.list_legal_moves(Some(figure), follower);
            !self.legal.is_empty()
        });
        Ok(Some(with_a_move.unwrap_or(first)))
    }

    /// Takes the first of the previews, and lets another follow the last.
    fn next_previewed(&mut self) -> Option<Figure> {
        while self.previews.len() <= self.dealer.rules.previews() {
            let ahead = self.promises.as_ref()?.ahead_of(&self.deal.state, &self.previews);
            match self.figures_that_may_come(Some(&ahead)).first() {
                Some(&figure) => self.previews.push(figure),
                None => break,
            }
        }
        (!self.previews.is_empty()).then(|| self.previews.remove(0))
    }

    /// In a random order, now or in a game that is further on. So figures come up equally often, and
    /// in one order, whatever the player does with them and however many are shown.
    fn figures_that_may_come(&mut self, ahead: Option<&State>) -> Vec<Figure> {
        let mut figures = self.dice.shuffled(Figure::all(&self.dealer.rules));
        if let Some(promises) = &mut self.promises {
            let state = ahead.unwrap_or(&self.deal.state);
            figures.retain(|&figure| !matches!(promises.against(state, figure), Ok(Some(_))));
        }
        figures
    }
}
