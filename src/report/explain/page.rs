//! A game as one self-contained web page.
//!
//! Every step is rendered here, where the template escapes users' text. The page's script
//! only chooses which step is visible.

use askama::Template;

use super::{INKS, Story, ink, memory, rounds};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Vocabulary;
use crate::limits;
use crate::replay::{Cell, Step, Violation, WellView};
use crate::source::Site;
use crate::table::{Move, Turn, Within};
use crate::wording::printable;

/// The characters of a line that are quoted on each side of a place.
const CONTEXT: usize = 100;

#[derive(Template)]
#[template(path = "explain/page.html", config = "src/report/askama.toml")]
struct Page {
    path: String,
    game: String,
    ending: Vec<String>,
    steps: Vec<Frame>,
}

struct Frame {
    title: String,
    seats: Vec<Chair>,
    /// What the middle of the table says.
    centre: Vec<String>,
    well: Option<WellView>,
    quote: Quote,
    findings: Vec<Finding>,
    changes: Vec<String>,
}

#[derive(Clone, Default)]
struct Chair {
    player: String,
    card: Option<Laid>,
    leads: bool,
    wins: bool,
    current: bool,
}

#[derive(Clone)]
struct Laid {
    name: String,
    colour: String,
    ink: &'static str,
    stands: bool,
}

struct Finding {
    rule: String,
    message: String,
    effect: String,
    expected: bool,
    doc: Option<String>,
    causes: Vec<(String, Quote)>,
    condition: Quote,
}

struct Quote {
    place: String,
    before: String,
    marked: String,
    after: String,
}

impl Story<'_> {
    pub fn page(&self) -> Result<String, Diagnostic> {
        let vocabulary = &self.verdict.rules().vocabulary;
        let mut steps: Vec<Frame> = Vec::new();
        let beats = self.steps().enumerate();
        for (index, beat) in beats.filter(|(_, beat)| {
            beat.made.is_some() || !beat.violations.is_empty() || !beat.changes.is_empty()
        }) {
            if steps.len() > limits::PAGE_MOVES {
                let message =
                    format!("a page shows at most {} moves, the limit", limits::PAGE_MOVES);
                return Err(Diagnostic::new(Code::Limit, message)
                    .with_help("pick a part of the game with `--range`"));
            }
            let step = self.step(beat, index == 0, steps.last(), vocabulary);
            steps.push(step);
        }
        let unmet = self.verdict.unmet().iter().map(|problem| problem.message().to_owned());
        let ending = self
            .givens()
            .into_iter()
            .chain(self.ending())
            .chain(unmet)
            .map(|line| safe(&line))
            .collect();
        let path = safe(self.verdict.replay.record.source.name());
        let page = Page { path, game: self.verdict.rules().name().to_owned(), ending, steps };
        Ok(page.render().expect("the template only writes strings"))
    }

    fn step(
        &self,
        beat: Step,
        is_first: bool,
        previous: Option<&Frame>,
        vocabulary: &Vocabulary,
    ) -> Frame {
        let title = match beat.occasion.label().zip(beat.made) {
            Some((label, made)) => {
                format!(
                    "{}{}: {}",
                    label[..1].to_uppercase(),
                    &label[1..],
                    describe(made, beat.turn, vocabulary)
                )
            }
            None if is_first => "The start".to_owned(),
            None => "The end".to_owned(),
        };
        let seats = seats(&beat, previous, vocabulary);
        let round = beat.turn.map(|turn| match turn.within {
            Within::Phase(phase) => vocabulary.phases[phase].clone(),
            Within::Round { number, .. } => format!("Round {number}"),
        });
        let earlier = previous.filter(|_| {
            !beat.stands && seats.iter().filter(|seat| seat.card.is_some()).count() > 1
        });
        let colour = beat.round_colour.map(|colour| format!("{} led", vocabulary.colours[colour]));
        let colour = colour.or_else(|| earlier?.centre.get(1).cloned());
        Frame {
            title: safe(&title),
            centre: round.into_iter().chain(colour).collect(),
            seats,
            quote: quote(&self.verdict.replay.site(beat.occasion)),
            findings: beat.violations.iter().map(finding).collect(),
            changes: memory::in_words(beat.changes.iter(), self.verdict.rules())
                .iter()
                .map(|change| safe(change))
                .collect(),
            well: beat.well,
        }
    }
}

fn describe(made: Move, turn: Option<Turn>, vocabulary: &Vocabulary) -> String {
    match made {
        Move::Play(card) => format!(
            "{} plays {}",
            turn.map_or("", |turn| vocabulary.player(turn.player)),
            vocabulary.card_name(card.0.into())
        ),
        Move::Call(_) => format!(
            "{} calls {}",
            turn.map_or("", |turn| vocabulary.player(turn.player)),
            made.text(vocabulary)
        ),
        Move::Drop { figure, position, rotation } => {
            format!(
                "figure {} at position {position}, rotation {rotation}",
                vocabulary.figures[usize::from(figure.0)].name
            )
        }
    }
}

/// The table after a beat: the cards of its round so far.
fn seats(beat: &Step, previous: Option<&Frame>, vocabulary: &Vocabulary) -> Vec<Chair> {
    let players = &vocabulary.players;
    let empty = || {
        players.iter().map(|player| Chair { player: player.clone(), ..Chair::default() }).collect()
    };
    let (Some(Turn { player, within: Within::Round { leads, .. } }), Some(card)) =
        (beat.turn, rounds::card(beat))
    else {
        return empty();
    };
    let mut seats: Vec<Chair> =
        previous.filter(|_| !leads).map_or_else(empty, |step| step.seats.clone());
    for (own, seat) in vocabulary.seats().zip(&mut seats) {
        (seat.current, seat.wins) =
            (own == player, beat.round_end.is_some_and(|end| end.winner == Some(own)));
    }
    seats[player.index()].leads = leads;
    seats[player.index()].card = Some(Laid {
        name: safe(vocabulary.card_name(card)),
        colour: beat.colour.map(|colour| vocabulary.colours[colour].clone()).unwrap_or_default(),
        ink: beat.colour.map_or("", |colour| INKS[ink(&vocabulary.colours, colour)]),
        stands: beat.stands,
    });
    seats
}

fn finding(violation: &Violation) -> Finding {
    Finding {
        rule: violation.rule.clone(),
        message: safe(&violation.message),
        effect: violation.effect(),
        expected: violation.expected,
        doc: violation.scene.rule.doc.as_deref().map(safe_lines),
        causes: violation
            .causes
            .iter()
            .map(|cause| (safe(&cause.message), quote(&cause.site)))
            .collect(),
        condition: quote(&violation.scene.rule_site),
    }
}

fn quote(site: &Site) -> Quote {
    let (source, span) = (&site.source, site.span);
    let text = source.text();
    let before = &text[source.line(source.line_of(span.start())).start()..span.start()];
    let after = &text[span.end()..source.line(source.line_of(span.end())).end().max(span.end())];
    let head = |text: &str, count| match text.char_indices().nth(count) {
        Some((cut, _)) => safe_lines(&text[..cut]) + "…",
        None => safe_lines(text),
    };
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("…{}", safe_lines(&before[cut..])),
        None => safe_lines(before.trim_start()),
    };
    Quote {
        place: site.location().to_string(),
        before,
        marked: head(span.text(text), 10 * CONTEXT),
        after: head(after, CONTEXT),
    }
}

fn safe(text: &str) -> String {
    printable(text).into_owned()
}

fn safe_lines(text: &str) -> String {
    text.lines().map(|line| safe(&line.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}
