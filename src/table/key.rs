//! A well's state as a short key, which a search can hash.

use super::{Progress, State};
use crate::eval::{Register, Type};
use crate::model::{Fact, Reads, RuleSet};
use crate::source::Span;

/// A key is the live facts and then the well's lines, each line in as few bytes as it needs.
/// Two states with one key go on alike, as far as what was asked about can tell.
#[derive(Clone, Debug)]
pub struct Keys {
    /// With whether each is a set. No value of a well needs more than 64 bits, but only a set has no sign.
    live: Vec<(Register, bool)>,
    /// A part of the rules that may end the game. If there is one, a key starts with whether it has.
    end: Option<Span>,
    /// Whether it starts so anyway, to tell a game that has stopped.
    stops: bool,
    line_bytes: usize,
}

impl Keys {
    /// For the games that begin with `start`, where only `influences` matter.
    pub fn new(rules: &RuleSet, start: &State, influences: &Reads) -> Self {
        let facts = Self::live_facts(rules, influences);
        let live = facts.flat_map(|fact| {
            let is_a_set = matches!(fact.ty, Type::Set(_));
            fact.registers(&rules.vocabulary).into_iter().map(move |own| (own, is_a_set))
        });
        let counts = [Register::MOVE, Register::CALLS].into_iter();
        let count = counts.filter(|count| influences.contains(count)).map(|count| (count, false));
        let end = rules.stages.iter().find_map(|(_, stage)| Some(stage.ends.first()?.1));
        Self {
            end,
            stops: false,
            live: live.chain(count).collect(),
            line_bytes: start.stack().width().div_ceil(8),
        }
    }

    pub fn with_stops(self) -> Self {
        Self { stops: true, ..self }
    }

    /// The facts among `influences` that change as a game goes on.
    pub fn live_facts<'a>(
        rules: &'a RuleSet,
        influences: &Reads,
    ) -> impl Iterator<Item = &'a Fact> {
        rules.changing_facts().filter(|fact| influences.contains(&fact.register))
    }

    /// Adds a state's key to `key`.
    #[inline]
    pub fn write(&self, state: &State, key: &mut Vec<u8>) {
        if self.stops || self.end.is_some() {
            key.push(u8::from(!state.is_playing()) + u8::from(state.progress == Progress::Stopped));
        }
        for &(fact, _) in &self.live {
            key.extend((state.machine[fact] as u64).to_le_bytes());
        }
        for line in state.stack().lines() {
            (0..self.line_bytes).for_each(|byte| key.push((line >> (8 * byte)) as u8));
        }
    }

    /// Makes a game that began as these do into one that has this key.
    pub fn restore(&self, mut key: &[u8], state: &mut State) {
        if self.stops || self.end.is_some() {
            state.progress = match (key.split_off_first(), self.end) {
                (Some(1), Some(end)) => Progress::Ended(end),
                (Some(2), _) => Progress::Stopped,
                _ => Progress::Playing,
            };
        }
        let (facts, lines) = key.split_at(size_of::<u64>() * self.live.len());
        for (&(fact, is_a_set), &bytes) in self.live.iter().zip(facts.as_chunks().0) {
            state.machine[fact] = if is_a_set {
                u64::from_le_bytes(bytes).into()
            } else {
                i64::from_le_bytes(bytes).into()
            };
        }
        let line = |bytes: &[u8]| bytes.iter().rfold(0, |line, &byte| line << 8 | u64::from(byte));
        state.machine.stack.set_lines(lines.chunks(self.line_bytes).map(line));
        state.count_lines();
    }
}
