//! A game, or a part of one, as the page's script reads it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::finding::BrokenRule;
use super::frame::Frame;
use super::remark::PageRemark;
use super::score::RunningScore;
use super::texts::{TextId, Texts};
use super::tournament::PageMishap;
use crate::limits;
use crate::replay::{Position, Step, WellView};
use crate::report::explain::{Story, ending};
use crate::report::ink::{Ink, inks};
use crate::table::Occasion;

#[derive(Serialize)]
pub struct PageGame {
    title: TextId,
    /// For a deal of a match: the place of that among the page's, and the deal's number.
    #[serde(rename = "match")]
    pub in_match: Option<usize>,
    pub deal: Option<usize>,
    /// The name of its rules, and those among them that it breaks, by their places.
    name: TextId,
    rules: BTreeMap<usize, BrokenRule>,
    givens: Vec<TextId>,
    /// How the whole game came out, and its warnings and missed expectations.
    pub ending: Vec<TextId>,
    remarks: Vec<PageRemark>,
    /// How many moves were made in the whole game, and how many a stop left unplayed.
    moves: usize,
    unplayed: usize,
    /// What the page shows, if that is not all.
    part: Option<TextId>,
    tricks: Option<PageTricks>,
    well: Option<PageWell>,
    pub frames: Vec<Frame>,
    /// In a tournament: who has each seat, and what they did wrong.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub entrants: Vec<TextId>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mishaps: Vec<PageMishap>,
}

#[derive(Serialize)]
struct PageTricks {
    players: Vec<TextId>,
    colours: Vec<PageColour>,
    /// Each card's name and its colour.
    deck: Vec<(TextId, Option<usize>)>,
    /// The rounds that each player has won before the first frame.
    won: Vec<usize>,
}

#[derive(Serialize)]
struct PageColour {
    name: TextId,
    ink: Ink,
}

#[derive(Serialize)]
struct PageWell {
    width: usize,
    limit: Option<usize>,
    /// The rows before the first frame, from the top down.
    stack: Vec<String>,
}

impl PageGame {
    /// Nothing, if it has too many moves for a page.
    pub fn new(story: &Story, texts: &mut Texts) -> Option<Self> {
        let (verdict, rules) = (story.verdict, story.verdict.rules());
        let remarks = verdict.warnings().iter().chain(verdict.unmet());
        let mut game = Self {
            title: texts.add(&verdict.record().name()),
            in_match: None,
            deal: story.deal.replay.deal,
            name: texts.add(rules.name()),
            rules: BTreeMap::new(),
            givens: story.givens().iter().map(|line| texts.add(line)).collect(),
            ending: ending(verdict).iter().map(|line| texts.add(line)).collect(),
            remarks: remarks.map(|remark| PageRemark::new(remark, texts)).collect(),
            moves: story.deal.tally.last_move.move_number().unwrap_or(0),
            unplayed: story.deal.tally.unplayed,
            part: part(story).map(|part| texts.add(&part)),
            tricks: rules.tricks().map(|_| PageTricks::new(story, texts)),
            well: None,
            frames: Vec::new(),
            entrants: Vec::new(),
            mishaps: Vec::new(),
        };
        let mut before: Option<Position> = None;
        let mut moves = 0;
        let mut score = RunningScore::default();
        let mut sitting_out = 0;
        for (step, mut after) in story.positions() {
            if rules.tricks().is_some() {
                after.scores = score.after(&step, after.scores, story.deal);
            }
            // A round's last card already settles who sits out of the next round.
            sitting_out = match (step.occasion, &before) {
                (Occasion::End, _) => sitting_out,
                (Occasion::Play { .. } | Occasion::Call { round: 1.., .. }, Some(before)) => {
                    before.sitting_out
                }
                _ => after.sitting_out,
            };
            let is_shown = story.range.contains(&story.place(step.occasion));
            let is_idle = step.occasion == Occasion::End
                && step.violations.is_empty()
                && step.changes.is_empty();
            if is_shown && !is_idle {
                moves += usize::from(step.made.is_some());
                if moves > limits::PAGE_MOVES {
                    return None;
                }
                game.note_well(&step, before.as_ref().unwrap_or(&after));
                for rule in step.violations.iter().map(|violation| &violation.scene.rule) {
                    game.rules
                        .entry(rule.index)
                        .or_insert_with(|| BrokenRule::new(rule, rules, texts));
                }
                let shown_before = if game.frames.is_empty() { None } else { before.as_ref() };
                let frame = Frame::new(&step, &after, shown_before, rules, texts);
                game.frames.push(frame.with_sitting_out(sitting_out));
            }
            before = Some(after);
        }
        Some(game)
    }

    /// A game that is no match has just the deal 1.
    pub fn is(&self, title: TextId, deal: usize) -> bool {
        self.title == title && self.deal.unwrap_or(1) == deal
    }

    /// Keeps the well as it was before the first frame, and the first limit that a step has.
    fn note_well(&mut self, step: &Step, before: &Position) {
        if let Some(&WellView { width, limit, .. }) = step.well.as_ref() {
            let first = || PageWell { width, limit, stack: before.stack.picture() };
            let well = self.well.get_or_insert_with(first);
            well.limit = well.limit.or(limit);
        }
    }
}

fn part(story: &Story) -> Option<String> {
    let (first, last) = (*story.range.start(), story.length().min(*story.range.end()));
    let unit = if story.verdict.rules().tricks().is_some() { "round" } else { "move" };
    let shown = if first == last {
        format!("{unit} {first}")
    } else {
        format!("{unit}s {first} to {last}")
    };
    (first > 1 || last < story.length()).then(|| format!("{shown} of {}", story.length()))
}

impl PageTricks {
    fn new(story: &Story, texts: &mut Texts) -> Self {
        let vocabulary = &story.verdict.rules().vocabulary;
        let face =
            |card: usize| (texts.add(vocabulary.card_name(card)), vocabulary.colour_of(card));
        let earlier = story.deal.tally.winners.iter().take(story.range.start() - 1);
        let won = |player| earlier.clone().filter(|&&winner| winner == Some(player)).count();
        Self {
            deck: (0..vocabulary.deck.len()).map(face).collect(),
            players: vocabulary.players.iter().map(|player| texts.add(player)).collect(),
            colours: (vocabulary.colours.iter().zip(inks(&vocabulary.colours)))
                .map(|(name, ink)| PageColour { name: texts.add(name), ink })
                .collect(),
            won: vocabulary.seats().map(won).collect(),
        }
    }
}
