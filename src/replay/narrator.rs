//! The observer that keeps causes and puts violations into words.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::REPLAYED;
use super::binding::Replay;
use super::deal_verdict::DealVerdict;
use super::legal::in_brief;
use super::matches::InheritedCause;
use super::pending_update::PendingUpdate;
use super::stated_score;
use super::step::{Remembered, Step};
use super::violation::Scene;
use super::well_view::Owners;
use super::{Cause, Violation, WellView};
use crate::blocks::Shape;
use crate::eval::{
    CardSet, Citation, Field, Ledger, Machine, Origin, Probe, Register, Seat, Type, Value, narrow,
};
use crate::limits;
use crate::log::Place;
use crate::model::{Consequence, Fact, Moment, PileOrder, Rule, RuleSet, Update};
use crate::source::Span;
use crate::table::{Hit, Landing, Observer, Occasion, Reordering, RoundEnd};

#[derive(Clone)]
pub struct Narrator<'a> {
    replay: &'a Replay,
    rules: &'a RuleSet,
    /// Whether the log expects each violation.
    expected: &'a [bool],
    /// Whether to describe the moves that break no rule too.
    thorough: bool,
    pub ledger: Ledger,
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
        let drawn = replay.rules.well().and_then(|well| Some(&well.stack.as_ref()?.0));
        Self {
            replay,
            rules: &replay.rules,
            expected,
            thorough,
            ledger: replay.opening_ledger(),
            owners: replay.game.opening.stack().or(drawn).map(Owners::of).unwrap_or_default(),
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

    pub fn next_wanted(&self) -> Option<usize> {
        self.wanted.front().copied()
    }

    pub fn take_step(&mut self) -> Step {
        self.changed.clear();
        std::mem::take(&mut self.step)
    }

    /// The well as it stands.
    pub fn well(&self, machine: &Machine) -> WellView {
        let limit = self.rules.line_limit(machine);
        self.view(machine, None, limit)
    }

    fn view(
        &self,
        machine: &Machine,
        falling: Option<(&Shape, i64)>,
        limit: Option<usize>,
    ) -> WellView {
        let is_a_hold = Occasion::current(machine).call_number().is_some();
        let marked = self.current_move(machine).filter(|_| !is_a_hold).unwrap_or(0);
        let held = self.rules.hold().and_then(|hold| usize::try_from(machine[hold.held]).ok());
        let held = held.map(|figure| &self.rules.vocabulary.figures[figure]);
        WellView {
            held: held.map(|figure| (figure.name.clone(), figure.turned(0).clone())),
            ..self.owners.view(&machine.stack, marked, falling, limit)
        }
    }

    fn current_move(&self, machine: &Machine) -> Option<usize> {
        Some(machine[Register::MOVE] as usize).filter(|&number| number > 0 && !self.ended)
    }

    fn causes(&self, rule: &Rule, machine: &mut Probe) -> Vec<Cause> {
        let mut tracer = machine.tracer(&self.ledger, &self.rules.vocabulary);
        let mut grounds = tracer.grounds(&rule.condition, rule.subject.each.first());
        // How a card came to be held says more than the lead that it should have followed.
        grounds.citations.sort_by_key(|cited| match cited.origin {
            Origin::Call(_) => 0,
            Origin::Hand(..) => 1,
            Origin::Move(_) | Origin::Pile(..) | Origin::Given(..) | Origin::Earlier(_) => 2,
        });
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
        grounds.citations.iter().map(|citation| self.cause(citation)).collect()
    }

    fn cause(&self, Citation { origin, message }: &Citation) -> Cause {
        let replay = self.replay;
        let written = |place| replay.record.site(place);
        let (move_number, call_number, site) = match *origin {
            Origin::Move(number) => (Some(number), None, replay.site_of_piece(number)),
            Origin::Call(number) => (None, Some(number), replay.site_of_call(number)),
            Origin::Hand(hand, card) => (None, None, written(Place::HandCard(hand, card))),
            Origin::Pile(pile, card) => (None, None, written(Place::PileCard(pile, card))),
            Origin::Given(given, None) => (None, None, written(Place::GivenValue(given))),
            Origin::Given(given, Some(inner)) => {
                (None, None, written(Place::GivenFor(given, inner)))
            }
            Origin::Earlier(place) => {
                return replay.inherited.get().expect("the ledger was made from these")[place]
                    .cause
                    .clone();
            }
        };
        let message = String::from(&**message);
        Cause { deal: replay.deal, move_number, call_number, message, at: site.location(), site }
    }

    /// Where the values of some facts come from, once a deal is over.
    pub fn causes_at_the_end(deal: &'a DealVerdict, facts: &[Fact]) -> Vec<InheritedCause> {
        let (replay, mut narrator) = (&deal.replay, Self::new(&deal.replay, &deal.expected, false));
        let mut state = replay.start(&mut narrator).expect(REPLAYED);
        while replay.advance(&mut state, &mut narrator).expect(REPLAYED) {}
        narrator.ended = true;
        replay.finish(&mut state, &mut narrator).expect(REPLAYED);

        let mut causes = Vec::new();
        for fact in facts {
            let elements = if let Type::Set(_) = fact.ty { limits::CARDS } else { 0 };
            for register in fact.registers(&replay.rules.vocabulary) {
                for element in (0..elements).map(Some).chain([None]) {
                    let cause =
                        narrator.ledger.get(register, element).map(|cited| narrator.cause(cited));
                    causes.extend(cause.map(|cause| InheritedCause { register, element, cause }));
                }
            }
        }
        causes
    }

    fn well_for(&self, rule: &Rule, machine: &Machine) -> WellView {
        let falling = (rule.moment == Moment::BeforeMove).then(|| {
            let figure = &self.rules.vocabulary.figures[machine[Register::FIGURE] as usize];
            (
                figure.turned(narrow(machine[Register::ROTATION])),
                narrow(machine[Register::POSITION]),
            )
        });
        self.view(machine, falling, rule.line_limit(machine))
    }

    fn violation(&self, rule: &Rule, player: Option<Seat>, machine: &mut Probe) -> Violation {
        let occasion = Hit::new(rule, player, machine).occasion;
        let site = if stated_score::is_its_rule(rule) {
            self.replay.record.site(Place::Scores)
        } else {
            self.replay.site(occasion)
        };
        let rule_site = self.rules.sources.site(rule.condition_span);
        let well = self.rules.tricks().is_none().then(|| self.well_for(rule, machine));
        let left = self.replay.left(machine);
        Violation {
            rule: rule.name.clone(),
            deal: self.replay.deal,
            move_number: occasion.move_number(),
            call_number: occasion.call_number(),
            round: occasion.round(),
            player: player.map(|player| self.rules.vocabulary.player(player).to_owned()),
            expected: self.expected[self.seen],
            message: machine.render(&rule.message, &self.rules.vocabulary),
            consequence: rule.consequence,
            at: site.location(),
            causes: self.causes(rule, machine),
            rule_at: rule_site.location(),
            scene: Scene {
                occasion,
                rule: self.rules.rules[rule.index].clone(),
                site,
                rule_site,
                unplayed: if rule.consequence == Consequence::Stop { left } else { 0 },
                well,
                legal: self
                    .step
                    .legal
                    .as_deref()
                    .filter(|_| {
                        !matches!(rule.moment, Moment::BeforePhase(_) | Moment::AfterPhase(_))
                    })
                    .map(|legal| in_brief(legal, &self.rules.vocabulary)),
            },
        }
    }
}

impl Observer for Narrator<'_> {
    fn broken(&mut self, rule: &Rule, player: Option<Seat>, machine: &mut Probe) {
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

    fn updating(&mut self, update: &Update, register: Register, new: Value, machine: &mut Probe) {
        let call =
            Occasion::current(machine).call_number().filter(|_| !self.ended).map(Origin::Call);
        let (old, origin) =
            (machine[register], call.or(self.current_move(machine).map(Origin::Move)));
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

    fn reordered(&mut self, order: PileOrder, how: Reordering) {
        let cause = match how {
            Reordering::Insert { bit, .. } => self.ledger.get(order.set, Some(bit)).cloned(),
            Reordering::Remove { .. } | Reordering::Clear => None,
        };
        self.ledger.rearrange(order.top, order.room, |row| how.apply(row, |_| cause, None));
    }

    fn called(&mut self) {
        self.step.stands = true;
    }

    fn laid(&mut self, machine: &mut Probe) {
        let colour =
            self.rules.tricks().filter(|_| self.thorough).map(|tricks| &tricks.card_colour);
        self.step.colour = colour.and_then(|colour| usize::try_from(machine.value(colour)?).ok());
    }

    fn played(&mut self, held: CardSet, machine: &Machine) {
        self.step.stands = true;
        if machine[Register::HANDS_KNOWN] != 0 {
            let (play, vocabulary) = (machine[Register::PLAY], &self.rules.vocabulary);
            let (player, card) = (Seat::of_play(play), Field::INDEX.of(play) as usize);
            let hand = Register::HANDS.plus(player.index());
            let copy = (held - CardSet::from_value(machine[hand])).places().next().unwrap_or(card);
            let message =
                format!("{} played {} here", vocabulary.player(player), vocabulary.card_name(card))
                    .into();
            let origin = Origin::Move(machine[Register::MOVE] as usize);
            self.ledger.record(hand, Some(copy), Some(Citation { origin, message }));
        }
    }

    fn settled(&mut self, machine: &mut Probe) {
        let colour = self
            .rules
            .tricks()
            .filter(|_| self.thorough)
            .and_then(|tricks| tricks.round_colour.as_ref());
        self.step.round_colour =
            colour.and_then(|colour| usize::try_from(machine.value(colour)?).ok());
    }

    fn round_over(&mut self, end: RoundEnd) {
        self.step.round_end = Some(end);
    }

    fn landed(&mut self, landing: Landing, machine: &Machine) {
        self.step.landed.extend(landing.blocks().filter(|_| self.thorough));
        self.support = self.owners.support(landing);
        self.owners.place(landing, machine[Register::MOVE] as usize, machine.stack.width());
    }

    fn clearing(&mut self, machine: &Machine) {
        self.step.stands = true;
        self.step.well = self.thorough.then(|| self.well(machine));
        self.owners.clear_full_lines();
    }
}
