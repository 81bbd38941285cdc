//! A game, or a part of one, as the page's script reads it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::finding::BrokenRule;
use super::frame::Frame;
use super::texts::{Text, Texts};
use crate::limits;
use crate::replay::{Position, WellView};
use crate::report::explain::Story;
use crate::report::ink::{Ink, looks};
use crate::table::Occasion;

#[derive(Serialize)]
pub struct Game {
    title: Text,
    /// The name of its rules, and those among them that it breaks, by their places.
    name: Text,
    rules: BTreeMap<usize, BrokenRule>,
    givens: Vec<Text>,
    /// How the whole game came out, and the expectations that it missed.
    ending: Vec<Text>,
    problems: Vec<Text>,
    /// What the page shows, if that is not all.
    part: Option<Text>,
    tricks: Option<Tricks>,
    well: Option<Well>,
    pub frames: Vec<Frame>,
}

#[derive(Serialize)]
struct Tricks {
    players: Vec<Text>,
    colours: Vec<Colour>,
    /// Each card's face and its colour.
    deck: Vec<(Text, Option<usize>)>,
    /// The rounds that each player has won before the first frame.
    won: Vec<usize>,
}

#[derive(Serialize)]
struct Colour {
    name: Text,
    ink: Ink,
}

#[derive(Serialize)]
struct Well {
    width: usize,
    limit: Option<usize>,
    /// The rows before the first frame, from the top down.
    stack: Vec<String>,
}

impl Game {
    /// Nothing, if it has too many moves for a page.
    pub fn new(story: &Story, texts: &mut Texts) -> Option<Self> {
        let (verdict, rules) = (story.verdict, story.verdict.rules());
        let problems = verdict.warnings().iter().chain(verdict.unmet());
        let mut game = Self {
            title: texts.add(&verdict.replay.record.name()),
            name: texts.add(rules.name()),
            rules: BTreeMap::new(),
            givens: story.givens().iter().map(|line| texts.add(line)).collect(),
            ending: story.ending().iter().map(|line| texts.add(line)).collect(),
            problems: problems.map(|problem| texts.add(problem.message())).collect(),
            part: part(story).map(|part| texts.add(&part)),
            tricks: rules.tricks().map(|_| Tricks::new(story, texts)),
            well: None,
            frames: Vec::new(),
        };
        let (mut before, mut moves) = (None::<Position>, 0);
        for (step, after) in story.positions() {
            let is_shown = story.range.contains(&story.place(step.occasion));
            let is_idle = step.occasion == Occasion::End
                && step.violations.is_empty()
                && step.changes.is_empty();
            if is_shown && !is_idle {
                moves += usize::from(step.made.is_some());
                (moves <= limits::PAGE_MOVES).then_some(())?;
                if let Some(&WellView { width, limit, .. }) = step.well.as_ref() {
                    let stack = || before.as_ref().unwrap_or(&after).stack.picture();
                    let well =
                        game.well.get_or_insert_with(|| Well { width, limit, stack: stack() });
                    well.limit = well.limit.or(limit);
                }
                for rule in step.violations.iter().map(|violation| &violation.scene.rule) {
                    game.rules
                        .entry(rule.index)
                        .or_insert_with(|| BrokenRule::new(rule, rules, texts));
                }
                let shown_before = before.as_ref().filter(|_| !game.frames.is_empty());
                game.frames.push(Frame::new(&step, &after, shown_before, rules, texts));
            }
            before = Some(after);
        }
        Some(game)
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

impl Tricks {
    fn new(story: &Story, texts: &mut Texts) -> Self {
        let vocabulary = &story.verdict.rules().vocabulary;
        let looks = looks(&vocabulary.colours);
        let face = |card: usize| {
            let (name, colour) = (vocabulary.card_name(card), vocabulary.colour_of(card));
            let as_suit = colour.and_then(|colour| {
                Some(format!(
                    "{}{}",
                    looks[colour].1?,
                    name.strip_prefix(&vocabulary.colour_codes[colour])?
                ))
            });
            (texts.add(as_suit.as_deref().unwrap_or(name)), colour)
        };
        let earlier = story.verdict.tally.winners.iter().take(story.range.start() - 1);
        let won = |player| earlier.clone().filter(|&&winner| winner == Some(player)).count();
        Self {
            deck: (0..vocabulary.deck.len()).map(face).collect(),
            players: vocabulary.players.iter().map(|player| texts.add(player)).collect(),
            colours: (vocabulary.colours.iter().zip(&looks))
                .map(|(name, &(ink, _))| Colour { name: texts.add(name), ink })
                .collect(),
            won: vocabulary.seats().map(won).collect(),
        }
    }
}
