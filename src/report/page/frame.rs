//! One step of a game, as the page's script reads it.

use serde::Serialize;

use super::finding::PageViolation;
use super::texts::{TextId, Texts};
use crate::blocks::bits;
use crate::eval::{CardSet, Kind, Seat, Value};
use crate::model::RuleSet;
use crate::replay::{Cell, Position, Step, in_brief};
use crate::report::explain::memory;
use crate::table::{Move, Occasion, Showcase, Within};

/// What is empty is left out, and so is what stands as it did in the frame before.
#[derive(Default, Serialize)]
pub struct Frame {
    /// The start has none of these three.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    move_number: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<bool>,
    /// The move's text, what was legal in words, and whether it had no effect.
    #[serde(skip_serializing_if = "Option::is_none")]
    made: Option<TextId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    could: Option<TextId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    void: Option<u8>,
    /// Its first violations, and how many more it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    broke: Option<Vec<PageViolation>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    more: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    noted: Option<TextId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<TextId>>,

    /// What lies on the table: each label, and its value in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    shown: Option<Vec<[TextId; 2]>>,
    /// A round's number comes with its first card, and with each call in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<TextId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<u8>,
    /// The colour that the card counts as, if that is not the printed one, and that of its round.
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    led: Option<usize>,
    /// It is -1 for a round that nobody wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hands: Option<Vec<Vec<usize>>>,
    /// The players who sit out. Every frame has this if anyone does.
    #[serde(skip_serializing_if = "Option::is_none")]
    out: Option<Vec<usize>>,

    /// The column and the line of each of the figure's blocks, in a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    blocks: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<u64>,
}

impl Frame {
    /// `before` is the position of the frame before, if there is one.
    pub fn new(
        step: &Step,
        after: &Position,
        before: Option<&Position>,
        rules: &RuleSet,
        texts: &mut Texts,
    ) -> Self {
        let (vocabulary, noted) = (&rules.vocabulary, memory::in_words(step.changes.iter(), rules));
        let findings = step.violations.iter().map(|violation| PageViolation::new(violation, texts));
        let mut frame = Self {
            broke: Some(Vec::from_iter(findings)).filter(|all| !all.is_empty()),
            move_number: step.occasion.move_number(),
            call: step.occasion.call_number(),
            end: (step.occasion == Occasion::End).then_some(true),
            could: step.legal.as_ref().map(|legal| texts.add(&in_brief(legal, vocabulary))),
            void: (step.made.is_some() && !step.stands).then_some(1),
            more: Some(step.untold).filter(|&more| more > 0),
            noted: (!noted.is_empty()).then(|| texts.add(&noted.join("; "))),
            ..Self::default()
        };
        if before.is_none_or(|before| before.scores != after.scores) {
            // As texts, since a script's numbers have only 53 bits.
            let scores = after.scores.iter().flatten();
            frame.scores = Some(scores.map(|score| texts.add(&score.to_string())).collect());
        }
        if before.is_none_or(|before| before.lines_cleared != after.lines_cleared) {
            frame.lines = rules.well().map(|_| after.lines_cleared);
        }
        if before.is_none_or(|before| before.hands != after.hands) {
            let face = |bit: usize| Kind::Card.index_of(vocabulary.deck[bit]);
            let cards = |hand: &CardSet| hand.places().map(face).collect();
            frame.hands = after.hands.as_ref().map(|hands| hands.iter().map(cards).collect());
        }
        if before.map_or(&Showcase::default(), |before| &before.showcase) != &after.showcase {
            let shown = after.showcase.in_words(vocabulary);
            frame.shown = Some(
                shown.iter().map(|(label, value)| [texts.add(label), texts.add(value)]).collect(),
            );
        }
        frame.winner = step.round_end.map(|end| end.winner.map_or(-1, Seat::value));
        frame.by = step.turn.map(|turn| turn.player.index());
        match (step.made, step.turn.map(|turn| turn.within)) {
            (Some(Move::Play(card)), Some(Within::Round { number, leads, .. })) => {
                (frame.card, frame.round) = (Some(card.0), leads.then_some(number));
                frame.counts =
                    step.colour.filter(|&own| Some(own) != vocabulary.colour_of(card.0.into()));
                frame.led = step.round_colour;
                frame.legal = after.hands.as_ref().and(step.legal.as_deref()).map(cards_among);
            }
            (Some(call), Some(Within::Round { number, .. })) => {
                (frame.made, frame.round) = (Some(texts.add(&call.text(vocabulary))), Some(number));
            }
            (Some(call), Some(Within::Phase(phase))) => {
                frame.made = Some(texts.add(&call.text(vocabulary)));
                frame.phase = Some(texts.add(&vocabulary.phases[phase]));
            }
            (Some(Move::Drop { figure, position, rotation }), _) => {
                let name = &vocabulary.figures[usize::from(figure.0)].name;
                frame.made = Some(
                    texts
                        .add(&format!("figure {name} at position {position}, rotation {rotation}")),
                );
                frame.blocks = Some(blocks(step).into_iter().flatten().collect());
            }
            (Some(hold @ Move::Call(_)), None) => {
                frame.made = Some(texts.add(&hold.text(vocabulary)));
            }
            _ => {}
        }
        frame
    }

    pub fn with_sitting_out(mut self, players: u64) -> Self {
        if players != 0 {
            self.out = Some(bits(players).collect());
        }
        self
    }
}

fn cards_among(moves: &[Move]) -> Vec<u8> {
    moves.iter().filter_map(|legal| legal.card()).map(|card| card.0).collect()
}

/// Where a figure came to rest, or else where a report draws it above the stack.
fn blocks(step: &Step) -> Vec<[i64; 2]> {
    let mut blocks =
        Vec::from_iter(step.landed.iter().map(|&(column, line)| [column as i64, line as i64]));
    for well in step.well.iter().filter(|_| step.landed.is_empty()) {
        for line in &well.lines {
            let columns = (-(well.margins.0 as i64)..).zip(&line.cells);
            let own = columns.filter(|(_, cell)| **cell == Cell::New);
            blocks.extend(own.map(|(column, _)| [column, line.number as i64 - 1]));
        }
    }
    blocks
}
