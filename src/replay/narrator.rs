//! The observer that keeps causes and puts violations into words.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::binding::Replay;
use super::pending_update::PendingUpdate;
use super::step::{Remembered, Step};
use super::violation::Scene;
use super::well_view::Owners;
use super::{Cause, Violation, WellView};
use crate::eval::{Citation, Field, Ledger, Machine, Origin, Register, Seat, Tracer, Value};
use crate::log::Place;
use crate::model::{Consequence, Moment, Rule, RuleSet, Update};
use crate::source::Span;
use crate::table::{Hit, Landing, Observer, RoundEnd};

#[derive(Clone)]
pub struct Narrator<'a> {
    replay: &'a Replay,
    rules: &'a RuleSet,
    /// Whether the log expects each violation.
    expected: &'a [bool],
    /// Whether to describe the moves that break no rule too.
    thorough: bool,
    ledger: Ledger,
    owners: Owners,
    /// The move that the last figure came to rest on.
    support: Option<usize>,
    /// How many violations there have been, and which of the next to put into words.
    seen: usize,
    wanted: VecDeque<usize>,
    /// The place in `step.changes` for each update and register.
    changed: HashMap<(Span, Register), usize>,
    /// Whether the moves are over, so that a change belongs to none of them.
    pub ended: bool,
    pub step: Step,
}

impl<'a> Narrator<'a> {
    pub fn new(replay: &'a Replay, expected: &'a [bool], thorough: bool) -> Self {
        let mut ledger = Ledger::default();
        for (register, bit, citation) in replay.opening_citations() {
            ledger.record(register, bit, Some(citation));
        }
        Self {
            replay,
            rules: &replay.rules,
            expected,
            thorough,
            ledger,
            owners: Owners::default(),
            support: None,
            seen: 0,
            wanted: VecDeque::new(),
            changed: HashMap::new(),
            ended: false,
            step: Step::default(),
        }
    }

    /// Asks for some violations, by their places among all of the replay's.
    pub fn want(&mut self, violations: VecDeque<usize>) {
        self.wanted = violations;
    }

    pub fn want_next(&mut self, count: usize) {
        self.wanted.clear();
        self.wanted.extend(self.seen..self.expected.len().min(self.seen + count));
    }

    pub fn take_step(&mut self) -> Step {
        self.changed.clear();
        std::mem::take(&mut self.step)
    }

    /// The well as it stands, with the lowest limit that any rule sets.
    pub fn well(&self, machine: &Machine) -> WellView {
        let limit = self.rules.rules.iter().filter_map(|rule| rule.line_limit(machine)).min();
        self.owners.view(&machine.stack, self.current_move(machine).unwrap_or(0), None, limit)
    }

    fn current_move(&self, machine: &Machine) -> Option<usize> {
        Some(machine[Register::MOVE] as usize).filter(|&number| number > 0 && !self.ended)
    }

    fn causes(&self, rule: &Rule, machine: &mut Machine) -> Vec<Cause> {
        let mut tracer =
            Tracer { ledger: &self.ledger, vocabulary: &self.rules.vocabulary, machine };
        let mut grounds = tracer.grounds(&rule.condition, rule.subject.each.as_deref());
        // A card that was held says more than the lead that it should have followed.
        grounds.citations.sort_by_key(|cited| !matches!(cited.origin, Origin::Hand(..)));
        let landed = matches!(rule.moment, Moment::Landing | Moment::Clearing);
        let support = self
            .support
            .filter(|_| landed && grounds.reads_well)
            .map(|number| (number, "last raised the stack under it".to_owned()));
        let builders = std::mem::take(&mut grounds.measures)
            .into_iter()
            .flat_map(|(measure, column)| self.owners.builders(measure, column));
        for (number, deed) in support.into_iter().chain(builders) {
            if Some(number) != self.current_move(machine) {
                let message = format!("move {number} {deed}").into();
                grounds.cite(Citation { origin: Origin::Move(number), message });
            }
        }
        let cause = |Citation { origin, message }| {
            let (move_number, place) = match origin {
                Origin::Move(number) => (Some(number), Place::Move(number - 1)),
                Origin::Hand(hand, card) => (None, Place::HandCard(hand, card)),
                Origin::Given(given, None) => (None, Place::GivenValue(given)),
                Origin::Given(given, Some(player)) => (None, Place::GivenFor(given, player)),
            };
            let site = self.replay.record.site(place);
            Cause { move_number, message: String::from(&*message), at: site.location(), site }
        };
        grounds.citations.into_iter().map(cause).collect()
    }

    fn well_for(&self, rule: &Rule, machine: &Machine) -> WellView {
        let falling = (rule.moment == Moment::BeforeMove).then(|| {
            let figure = &self.rules.vocabulary.figures[machine[Register::FIGURE] as usize];
            (figure.turned(machine[Register::ROTATION]), machine[Register::POSITION])
        });
        self.owners.view(
            &machine.stack,
            self.current_move(machine).unwrap_or(0),
            falling,
            rule.line_limit(machine),
        )
    }

    fn violation(&self, rule: &Rule, player: Option<Seat>, machine: &mut Machine) -> Violation {
        let occasion = Hit::new(rule, player, machine).occasion;
        let site = self.replay.site(occasion);
        let rule_site = self.rules.sources.site(rule.condition_span);
        let well = self.rules.tricks().is_none().then(|| self.well_for(rule, machine));
        let left = self.replay.len() - machine[Register::MOVE] as usize;
        Violation {
            rule: rule.name.clone(),
            move_number: occasion.move_number(),
            round: occasion.round(),
            player: player.map(|player| self.rules.vocabulary.player(player).to_owned()),
            expected: self.expected[self.seen],
            message: rule.message.render(machine, &self.rules.vocabulary),
            consequence: rule.consequence,
            at: site.location(),
            causes: self.causes(rule, machine),
            rule_at: rule_site.location(),
            scene: Scene {
                rule: self.rules.rules[rule.index].clone(),
                site,
                rule_site,
                unplayed: if rule.consequence == Consequence::Stop { left } else { 0 },
                well,
            },
        }
    }
}

impl Observer for Narrator<'_> {
    fn broken(&mut self, rule: &Rule, player: Option<Seat>, machine: &mut Machine) {
        if self.wanted.pop_front_if(|wanted| *wanted == self.seen).is_some() {
            let violation = self.violation(rule, player, machine);
            self.step.violations.push(violation);
        } else {
            self.step.untold += 1;
        }
        if (rule.moment, rule.consequence) == (Moment::Landing, Consequence::Ignore) {
            self.owners.lift(machine[Register::MOVE] as usize);
        }
        self.seen += 1;
    }

    fn updating(&mut self, update: &Update, register: Register, new: Value, machine: &mut Machine) {
        let (old, origin) = (machine[register], self.current_move(machine).map(Origin::Move));
        PendingUpdate { rules: self.rules, update, register, old, new, origin }
            .record(&mut self.ledger, machine);
        if self.thorough && new != old {
            let changes = &mut self.step.changes;
            let place = *self.changed.entry((update.span, register)).or_insert(changes.len());
            match changes.get_mut(place) {
                Some(change) => change.new = new,
                None => changes.push(Remembered { fact: update.fact, register, old, new }),
            }
        }
    }

    fn played(&mut self, machine: &Machine) {
        self.step.stands = true;
        let play = machine[Register::PLAY];
        let card = Field::INDEX.of(play) as usize;
        if machine[Register::HANDS_KNOWN] != 0 {
            let vocabulary = &self.rules.vocabulary;
            let player = vocabulary.player(Seat::of_play(play));
            let message = format!("{player} played {} here", vocabulary.card_name(card)).into();
            let origin = Origin::Move(machine[Register::MOVE] as usize);
            self.ledger.record(Register::HANDS, Some(card), Some(Citation { origin, message }));
        }
    }

    fn round_over(&mut self, end: RoundEnd) {
        self.step.round_end = Some(end);
    }

    fn landed(&mut self, landing: Landing, machine: &Machine) {
        self.support = self.owners.support(landing);
        self.owners.place(landing, machine[Register::MOVE] as usize, machine.stack.width());
    }

    fn clearing(&mut self, machine: &Machine) {
        self.step.stands = true;
        self.step.well = self.thorough.then(|| self.well(machine));
        self.owners.clear_full_lines();
    }
}
