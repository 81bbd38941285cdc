//! Every game of one length under a question's rule sets: what `judge.rs` is to one game.

use super::question::{Goal, Question};
use crate::circuit::{Circuit, FALSE, Forbidden, Game, Hit, Part, TRUE, UnknownMove, Wire, Word};
use crate::eval::{Field, Kind, NONE, Value};
use crate::model::{Fact, RuleSet};

#[derive(Clone)]
pub struct Unrolled<'a> {
    pub circuit: &'a Circuit,
    pub question: &'a Question,
    pub games: Vec<Game<'a>>,
    /// Whether a step has broken the rule that is asked about, or told the two sides apart.
    pub is_marked: Wire,
    /// Whether some side has made the latest move. If none has, this is no game.
    is_made: Wire,
}

/// A part of the first side's games, and one of the second's that may always be the same.
pub type Pair = (Part, Part);

impl<'a> Unrolled<'a> {
    pub fn new(circuit: &'a Circuit, question: &'a Question, games: Vec<Game<'a>>) -> Self {
        Self { circuit, question, games, is_marked: FALSE, is_made: TRUE }
    }

    /// After one more move, or with none, after the start.
    pub fn after(&self, next: Option<&UnknownMove>, forbidden: Forbidden) -> Self {
        let mut after = self.clone();
        for (side, game) in after.games.iter_mut().enumerate() {
            game.forbidden = forbidden;
            match next {
                Some(next) => next.make(game, side),
                None => game.start(),
            }
        }
        let makes = |(old, new): (&Game, &Game)| {
            self.circuit.all([!old.stopped, !old.fault, !new.unreadable])
        };
        after.is_made = self.circuit.any(self.games.iter().zip(&after.games).map(makes));
        after.is_marked = self.circuit.or(self.is_marked, after.marks(&after.games));
        after
    }

    /// The same step, for only the games that go on after it. With `unless_met`, also without those
    /// that are marked or that one side has failed in.
    pub fn going_on(&self, next: Option<&UnknownMove>, unless_met: bool) -> Self {
        let (circuit, question) = (self.circuit, self.question);
        let is_alone = self.games.len() == 1;
        let stops = is_alone || unless_met && question.ends_at_a_stop();
        let mut after = self.after(next, Forbidden { promises: true, stops, all: question.legal });
        circuit.require(
            circuit
                .any(after.games.iter().map(|game| circuit.and(!game.stopped, !game.is_error()))),
        );
        let mut forbid = |wire: &mut Wire| circuit.require(!std::mem::replace(wire, FALSE));
        for game in after.games.iter_mut().filter(|_| is_alone || unless_met) {
            [&mut game.fault, &mut game.unreadable]
                .into_iter()
                .chain(is_alone.then_some(&mut game.ended))
                .for_each(&mut forbid);
        }
        unless_met.then_some(&mut after.is_marked).into_iter().for_each(forbid);
        after
    }

    /// Whether the goal is met, or may be once the game has gone on to where it can end.
    pub fn is_touched(&self) -> Wire {
        let errors: Vec<_> = self.games.iter().map(Game::is_error).collect();
        let (first, last) = (errors[0], errors[errors.len() - 1]);
        let circuit = self.circuit;
        circuit.and(
            self.is_made,
            circuit.or(circuit.xor(first, last), circuit.and(self.is_marked, !first)),
        )
    }

    /// Whether a log that ended here would meet the goal.
    pub fn is_met(&self) -> Wire {
        let circuit = self.circuit;
        let (ends, scores): (Vec<_>, Vec<_>) = self.games.iter().map(Game::finished).unzip();
        let is_marked = circuit.or(self.is_marked, self.marks(&ends));
        let is_met = match self.question.goal {
            Goal::Stuck => circuit.and(self.games[0].is_stuck(), !self.games[0].is_error()),
            Goal::Fails => circuit.and(ends[0].fault, !ends[0].unreadable),
            Goal::Breaks(_) => circuit.and(is_marked, !ends[0].is_error()),
            Goal::Differ(aspects) => {
                let differs = circuit.or(
                    is_marked,
                    if aspects.scores { self.scores_differ(&scores) } else { FALSE },
                );
                circuit.choice(
                    ends[0].is_error(),
                    !ends[1].is_error(),
                    circuit.or(ends[1].is_error(), differs),
                )
            }
        };
        circuit.and(self.is_made, is_met)
    }

    fn marks(&self, games: &[Game]) -> Wire {
        let circuit = self.circuit;
        match (self.question.goal, games) {
            (Goal::Breaks(rule), [game]) => game.broke(|own| own.index == rule),
            (Goal::Differ(aspects), [a, b]) => {
                let winner = |game: &Game| {
                    let (is_over, winner) = &game.step.round_end;
                    circuit.choose(
                        *is_over,
                        &self.named(winner, Kind::Player, game.rules),
                        &(-1).into(),
                    )
                };
                circuit.any([
                    if aspects.violations { self.hits_differ(a, b) } else { FALSE },
                    if aspects.winners { !circuit.equal(&winner(a), &winner(b)) } else { FALSE },
                    if aspects.scores {
                        !circuit.equal(&a.step.cleared, &b.step.cleared)
                    } else {
                        FALSE
                    },
                ])
            }
            _ => FALSE,
        }
    }

    fn scores_differ(&self, scores: &[Vec<Word>]) -> Wire {
        let [first, second] = [0, 1].map(|side| &self.games[side].rules.vocabulary);
        let theirs = |seat: usize| {
            first.players.get(seat).and_then(|name| second.find(Kind::Player, name)).unwrap_or(0)
        };
        let differs = |(seat, score)| {
            scores[1].get(theirs(seat)).map(|other| !self.circuit.equal(score, other))
        };
        let each = scores[0].iter().enumerate().filter_map(differs);
        self.circuit.any(each.chain([Wire::from(scores[0].len() != scores[1].len())]))
    }

    /// Whether one of two steps has some violation more often than the other, as `diff` counts them.
    pub fn hits_differ(&self, a: &Game, b: &Game) -> Wire {
        let circuit = self.circuit;
        let describe = |own: &Game, other: &Game, hit: &Hit| {
            let rule = &own.rules.rules[hit.rule];
            let theirs = other.rules.rules.iter().find(|theirs| theirs.name == rule.name);
            let kind = rule
                .repeats_for()
                .filter(|&kind| theirs.and_then(|theirs| theirs.repeats_for()) == Some(kind));
            let element = kind.map_or(0.into(), |kind| self.named(&hit.element, kind, own.rules));
            (
                (rule.name.clone(), rule.consequence),
                [self.named(&hit.player, Kind::Player, own.rules), element],
                hit.applies,
            )
        };
        let sides = [(a, b), (b, a)].map(|(own, other)| {
            Vec::from_iter(own.step.hits.iter().map(|hit| describe(own, other, hit)))
        });
        let uneven = sides.iter().flatten().take_while(|_| !circuit.is_spent()).map(
            |(rule, about, applies)| {
                let [ours, theirs] = sides.each_ref().map(|hits| {
                    let is_alike = |own: &[Word; 2]| {
                        circuit.and(
                            circuit.equal(&own[0], &about[0]),
                            circuit.equal(&own[1], &about[1]),
                        )
                    };
                    let alike = hits
                        .iter()
                        .filter(|hit| hit.0 == *rule)
                        .map(|hit| circuit.and(hit.2, is_alike(&hit.1)));
                    circuit.count(&Vec::from_iter(alike.filter(|&wire| wire != FALSE)))
                });
                circuit.and(*applies, !circuit.equal(&ours, &theirs))
            },
        );
        circuit.any(uneven)
    }

    /// A value as a number for its name, which is the same on both sides.
    fn named(&self, word: &Word, kind: Kind, rules: &RuleSet) -> Word {
        let (circuit, kind) = (self.circuit, kind.named_as());
        if kind == Kind::Number {
            return word.clone();
        }
        let has_kind = |other: &&std::sync::Arc<RuleSet>| !matches!(kind, Kind::Own(own) if usize::from(own) >= other.vocabulary.kinds.len());
        let all: Vec<_> = self
            .question
            .sides
            .iter()
            .filter(has_kind)
            .flat_map(|other| other.vocabulary.names(kind))
            .collect();
        let own = rules.vocabulary.names(kind);
        let number = |index: Value| {
            let name = usize::try_from(index).ok().and_then(|index| own.get(index));
            all.iter().position(|known| Some(known) == name).map_or(NONE, |place| place as Value)
        };
        circuit.map(
            &if kind == Kind::Card { circuit.field(word, Field::INDEX) } else { word.clone() },
            number,
        )
    }

    /// The table's parts, and the facts: by name, and then those that are left by their order.
    pub fn pairs(&self) -> Vec<Pair> {
        let [a, b] = &self.games[..] else { return Vec::new() };
        let (ours, theirs) = (&a.rules.facts, &b.rules.facts);
        let size = |fact: &Fact, rules: &RuleSet| fact.size(&rules.vocabulary);
        let fits = |own: &Fact, other: &Fact| {
            own.ty == other.ty && size(own, a.rules) == size(other, b.rules)
        };
        let namesake =
            |fact: &Fact, among: &[Fact]| among.iter().position(|other| other.name == fact.name);
        let mut left: Vec<_> =
            theirs.iter().filter(|fact| namesake(fact, ours).is_none()).collect();
        let mut pairs: Vec<_> = a.parts().into_iter().map(|part| (part, part)).collect();
        for own in ours {
            let renamed =
                || left.iter().position(|other| fits(own, other)).map(|place| left.remove(place));
            let other = namesake(own, theirs).map(|place| &theirs[place]).or_else(renamed);
            for other in other.into_iter().filter(|other| fits(own, other)) {
                let cell = |fact: &Fact, place| Part::Register(fact.register.plus(place));
                pairs.extend(
                    (0..size(own, a.rules)).map(|place| (cell(own, place), cell(other, place))),
                );
            }
        }
        pairs
    }

    /// Keeps the pairs that are proved to be the same in all these games, and gives them the same wires.
    pub fn merge(&mut self, pairs: &mut Vec<Pair>, effort: u64) {
        let (circuit, [a, b]) = (self.circuit, &self.games[..]) else { return };
        let mut doubts: Vec<_> = pairs
            .drain(..)
            .map(|pair| (pair, !circuit.equal(&a.get(pair.0), &b.get(pair.1))))
            .collect();
        loop {
            match circuit.solve(&[circuit.any(doubts.iter().map(|doubt| doubt.1))], effort) {
                Some(None) => break,
                Some(Some(model)) => doubts.retain(|&(_, differs)| !model.holds(differs)),
                None => break doubts.retain(|&(_, differs)| differs == FALSE),
            }
        }
        pairs.extend(doubts.into_iter().map(|(pair, _)| pair));
        self.share(pairs);
    }

    pub fn share(&mut self, pairs: &[Pair]) {
        if let [a, b] = &mut self.games[..] {
            pairs.iter().for_each(|&(theirs, own)| b.share(own, a, theirs));
        }
    }
}
