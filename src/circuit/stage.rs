//! One moment of every game, as `table/stage.rs` has it for one.

use super::state::{Forbidden, PossibleHit, StepEffects, UnknownState};
use super::wire::{FALSE, TRUE, Wire};
use super::word::Word;
use crate::eval::{Field, Fold, NONE, Register, Value};
use crate::model::{Change, Consequence, Moment, Rule, Update, Whose};
use crate::syntax::tree::Arithmetic;

/// Does something for a player or a place, and says where that ends the repetition.
type Act<'f, 'a> = &'f mut dyn FnMut(&mut UnknownState<'a>, Option<Word>, Wire) -> Wire;

impl<'a> UnknownState<'a> {
    pub fn start(&mut self) {
        let asides = self.asides_that_are_dealt();
        self.dig_well();
        let stands = self.pass(Moment::Start, TRUE);
        self.open_phases(self.circuit.and(stands, self.is_playing()));
        for (given, is_dealt) in asides {
            self.refuse_dealt_aside(given, is_dealt);
        }
    }

    /// The games as they are once the log has ended, and each player's score.
    pub fn finished(&self) -> (Self, Vec<Word>) {
        let mut game = self.fork();
        game.step = StepEffects::default();
        game.forbidden = Forbidden::default();
        if self.has_empty_round {
            let awaits_a_lead =
                [self.is_playing(), !self.is_in_a_phase(), self.is_between_rounds()];
            game.begin_round(self.circuit.all(awaits_a_lead));
        }
        game.pass(Moment::End, !self.stopped);
        let mut scores = Vec::new();
        if let Some(score) = &self.rules.score {
            for player in 0..self.rules.seat_count() {
                game.write(score.player, (player as Value).into());
                scores.push(game.value(&score.value, TRUE));
            }
        }
        game.step.won_by = game.won_by(&scores);
        (game, scores)
    }

    /// As `State::won_by` has it.
    fn won_by(&mut self, scores: &[Word]) -> Option<Word> {
        let (won_by, mut end) = (self.rules.won_by.as_ref()?, self.fork());
        for (seat, mut score) in scores.iter().cloned().enumerate() {
            if let Some(as_match) = self.rules.as_match() {
                let total = as_match.totals.plus(seat);
                let (sum, overflows) =
                    self.circuit.arithmetic(Arithmetic::Add, &end.read(total), &score);
                end.fail(overflows, TRUE);
                score = sum;
                end.write(total, score.clone());
            }
            won_by.scores.iter().for_each(|first| end.write(first.plus(seat), score.clone()));
        }
        let players = end.value(&won_by.players, TRUE);
        self.fault = end.fault;
        Some(players)
    }

    /// Tries a moment's rules, makes its updates where the game goes on, and says where that is.
    pub(super) fn pass(&mut self, moment: Moment, on: Wire) -> Wire {
        let stands = self.judge(moment, on);
        self.conclude(moment, stands);
        stands
    }

    /// Where the move stands after a moment's rules.
    pub(super) fn judge(&mut self, moment: Moment, mut on: Wire) -> Wire {
        for rule in &self.rules.stage(moment).rules {
            let mut try_it = |game: &mut Self, player, on| game.try_rule(rule, player, on);
            on = self.circuit.and(
                on,
                !self.for_subject(&rule.subject.each, &rule.subject.whose, on, &mut try_it),
            );
        }
        on
    }

    /// Where it takes the move back, or stops the game.
    fn try_rule(&mut self, rule: &Rule, player: Option<Word>, on: Wire) -> Wire {
        let circuit = self.circuit;
        let holds = self.holds(&rule.condition, on);
        let applies = circuit.all([on, holds, !self.is_error()]);
        if self.forbidden.covers(rule) {
            // Whoever forbids it has no use for the games that break it.
            circuit.require(!applies);
            return FALSE;
        }
        if applies == FALSE {
            return FALSE;
        }
        let element = rule.subject.each.first().map_or(0.into(), |each| self.read(each.variable));
        let player = player.unwrap_or(NONE.into());
        self.step.hits.push(PossibleHit { rule: rule.index, applies, player, element });
        if rule.consequence == Consequence::Stop {
            self.stopped = circuit.or(self.stopped, applies);
        }
        if rule.consequence == Consequence::Allow { FALSE } else { applies }
    }

    pub(super) fn conclude(&mut self, moment: Moment, on: Wire) {
        let (circuit, stage) = (self.circuit, self.rules.stage(moment));
        for update in &stage.updates {
            self.for_subject(
                &update.subject.each,
                &update.subject.whose,
                on,
                &mut |game, place, on| {
                    game.change(update, &place.unwrap_or(0.into()), on);
                    FALSE
                },
            );
        }
        for (when, _) in &stage.ends {
            let on = circuit.and(on, self.is_playing());
            let ends = circuit.and(on, self.holds(when, on));
            self.ended = circuit.or(self.ended, ends);
        }
    }

    /// Acts for each element of each `for each` in turn, and says where an act has ended that.
    fn for_subject(&mut self, each: &[Fold], whose: &Whose, on: Wire, act: Act<'_, 'a>) -> Wire {
        let circuit = self.circuit;
        if on == FALSE || circuit.is_spent() {
            return FALSE;
        }
        if let Some((outer, inner)) = each.split_first() {
            let mut is_over = FALSE;
            for (element, is_there) in self.elements_of(outer, on) {
                self.write(outer.variable, element);
                let on = circuit.all([on, is_there, !is_over]);
                is_over = circuit.or(is_over, self.for_subject(inner, whose, on, act));
            }
            return is_over;
        }
        match whose {
            Whose::Nobody => act(self, None, on),
            Whose::Mover => {
                let mover = circuit.field(&self.read(Register::PLAY), Field::PLAYER);
                act(self, Some(mover), on)
            }
            Whose::Chosen(place) => {
                let place = self.value(place, on);
                let on = circuit.and(on, !circuit.is(&place, NONE));
                act(self, Some(place), on)
            }
        }
    }

    /// Which of the fact's registers changes is unknown, so each changes where it is the one.
    fn change(&mut self, update: &Update, place: &Word, on: Wire) {
        let circuit = self.circuit;
        let on = circuit.and(on, update.guard.as_ref().map_or(TRUE, |guard| self.holds(guard, on)));
        if on == FALSE {
            return;
        }
        let (value, copies) = (self.value(&update.value, on), update.copies.as_deref());
        let size = self.rules.facts[update.fact].size(&self.rules.vocabulary);
        for (place, is_there) in circuit.cases_below(place, size as Value) {
            let (register, on) = (update.register.plus(place as usize), circuit.and(on, is_there));
            let old = self.read(register);
            let mut counted = |operator| {
                let (new, overflows) = circuit.arithmetic(operator, &old, &value);
                self.fail(overflows, on);
                circuit.choose(on, &new, &old)
            };
            let new = match update.change {
                Change::Include => circuit.union(&old, &circuit.only_if(on, &value), copies),
                Change::Exclude => circuit.without(&old, &circuit.only_if(on, &value), copies),
                Change::Increase => counted(Arithmetic::Add),
                Change::Decrease => counted(Arithmetic::Subtract),
                Change::Assign => circuit.choose(on, &value, &old),
            };
            if let Some(order) = update.order() {
                self.reorder(update, order, &value, !circuit.equal(&new, &old));
            }
            self.write(register, new);
        }
        if let Some(draw) = update.draw() {
            self.change(&draw.removal, &0.into(), on);
        }
        self.step.remembers = circuit.or(self.step.remembers, on);
        self.step.changes.push((update.register, update.change, value));
    }
}
