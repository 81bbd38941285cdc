//! The observer that keeps causes and puts violations into words.

use super::changing::Changing;
use super::narration::Beat;
use super::violation::Scene;
use super::well_view::Owners;
use super::{Cause, Verdict, Violation, WellView};
use crate::eval::{Citation, Field, Ledger, Machine, Origin, Register, Value};
use crate::log::Place;
use crate::model::{Consequence, Moment, Rule, RuleSet, Update};
use crate::table::{Hit, Landing, Observer};

pub struct Narrator<'a> {
    verdict: &'a Verdict,
    rules: &'a RuleSet,
    /// Whether to describe the moves that break no rule too.
    thorough: bool,
    ledger: Ledger,
    owners: Owners,
    /// The move that the last figure came to rest on.
    support: Option<usize>,
    told: usize,
    /// Whether the moves are over, so that a change belongs to none of them.
    pub ended: bool,
    pub beat: Beat,
}

impl<'a> Narrator<'a> {
    pub fn new(verdict: &'a Verdict, thorough: bool) -> Self {
        let mut ledger = Ledger::default();
        for (register, bit, citation) in verdict.replay.opening_citations() {
            ledger.record(register, bit, Some(citation));
        }
        let (owners, beat) = (Owners::default(), Beat::default());
        Self {
            verdict,
            rules: verdict.rules(),
            thorough,
            ledger,
            owners,
            support: None,
            told: 0,
            ended: false,
            beat,
        }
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
        let mut grounds = self.ledger.explain(
            &rule.condition,
            rule.subject.each.as_deref(),
            machine,
            &self.rules.vocabulary,
        );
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
            let site = self.verdict.replay.record.site(place);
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
}

impl Observer for Narrator<'_> {
    fn broken(&mut self, rule: &Rule, player: Option<usize>, machine: &mut Machine) {
        let hit = Hit::new(rule, player, machine);
        let replay = &self.verdict.replay;
        let move_number = hit.number.map(|number| number as usize);
        let site = replay.record.site(match move_number {
            Some(number) => Place::Move(number - 1),
            None if rule.moment == Moment::Start => Place::ListStart,
            None => Place::ListEnd,
        });
        let rule_site = self.rules.sources.site(rule.condition_span);
        let well = self.rules.tricks().is_none().then(|| self.well_for(rule, machine));
        let unplayed =
            if rule.consequence == Consequence::Stop { self.verdict.unplayed() } else { 0 };
        let violation = Violation {
            rule: rule.name.clone(),
            move_number,
            round: hit.round.map(|round| round as usize),
            player: hit
                .player
                .map(|player| self.rules.vocabulary.players[usize::from(player)].clone()),
            expected: self.verdict.expected[self.told],
            message: rule.message.render(machine, &self.rules.vocabulary),
            consequence: rule.consequence,
            at: site.location(),
            causes: self.causes(rule, machine),
            rule_at: rule_site.location(),
            scene: Scene {
                rule: self.rules.rules[rule.index].clone(),
                site,
                rule_site,
                unplayed,
                well,
            },
        };
        if (rule.moment, rule.consequence) == (Moment::Landing, Consequence::Ignore) {
            self.owners.lift(move_number.unwrap_or(0));
        }
        self.told += 1;
        self.beat.violations.push(violation);
    }

    fn updating(
        &mut self,
        update: &Update,
        player: Option<usize>,
        new: Value,
        machine: &mut Machine,
    ) {
        let register = update.register.plus(player.unwrap_or(0));
        let current = self.current_move(machine);
        let change = Changing {
            rules: self.rules,
            update,
            player,
            register,
            old: machine[register],
            new,
            current,
        };
        change.record(&mut self.ledger, machine);
        if self.thorough {
            self.beat.changes.extend(change.in_words());
        }
    }

    fn played(&mut self, machine: &Machine) {
        self.beat.stands = true;
        let play = machine[Register::PLAY];
        let card = Field::INDEX.of(play) as usize;
        if machine[Register::HANDS_KNOWN] != 0 {
            let vocabulary = &self.rules.vocabulary;
            let player = &vocabulary.players[Field::PLAYER.of(play) as usize];
            let message = format!("{player} played {} here", vocabulary.card_name(card)).into();
            let origin = Origin::Move(machine[Register::MOVE] as usize);
            self.ledger.record(Register::HANDS, Some(card), Some(Citation { origin, message }));
        }
    }

    fn round_over(&mut self, winner: Option<usize>) {
        self.beat.winner = Some(winner);
    }

    fn landed(&mut self, landing: Landing, machine: &Machine) {
        self.support = self.owners.support(landing);
        self.owners.place(landing, machine[Register::MOVE] as usize, machine.stack.width());
    }

    fn clearing(&mut self, machine: &Machine) {
        self.beat.stands = true;
        self.beat.well = self.thorough.then(|| self.well(machine));
        self.owners.clear_full_lines();
    }
}
