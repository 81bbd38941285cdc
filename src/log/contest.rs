//! The contests' plain-text formats.

use std::num::IntErrorKind;

use super::{Content, Place, Places, Record};
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Kind, Type, Vocabulary};
use crate::limits;
use crate::model::{RuleSet, Table};
use crate::source::{FileKind, Site, Source, Span};
use crate::table::{Figure, Move};
use crate::wording::{counted, quoted};

const ROUNDS: &str = "the input is the number of rounds, then a line of cards for each";
const FIGURES: &str = "the input is the number of figures, then that many figures";
const ANSWERS: &str = "a program prints a position and a rotation for each figure";

/// Reads the number of rounds, and then a line for each with a card for every player.
pub fn read_rounds(source: &Source, rules: &RuleSet) -> Result<Record, Diagnostic> {
    let text = source.text();
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next();
    let (count, heading) = read_count(source, first, "rounds", ROUNDS)?;
    let players = rules.round_size();
    let (mut content, mut places) = (Content::default(), Places::default());
    places.set(Place::Whole, heading);
    for (round, line) in lines.enumerate() {
        let cards = line.split_whitespace().count();
        if round == count {
            return Err(surplus(source, line, heading, counted(count, "round"), ROUNDS));
        }
        if let Some(players) = players.filter(|&players| cards != players) {
            return Err(mistake(
                source,
                line,
                format!("this round has {}, not {players}", counted(cards, "card")),
                ROUNDS,
            ));
        }
        places.set(Place::Round(round), Span::of(line, text));
        for card in line.split_whitespace() {
            places.set(Place::Move(content.pieces.len()), Span::of(card, text));
            content.pieces.push(card);
        }
        content.round_ends.push(content.pieces.len() as u32);
    }
    if content.round_ends.len() < count {
        return Err(shortfall(
            source,
            heading,
            content.round_ends.len(),
            counted(count, "round"),
            ROUNDS,
        ));
    }
    Ok(Record::placed(source.clone(), Table::Tricks, content, places))
}

pub fn write_rounds(rounds: &[Vec<Move>], vocabulary: &Vocabulary) -> String {
    let line = |round: &Vec<Move>| {
        Vec::from_iter(round.iter().map(|card| card.text(vocabulary))).join(" ") + "\n"
    };
    format!("{}\n{}", rounds.len(), String::from_iter(rounds.iter().map(line)))
}

/// Reads the number of figures, and then the figures by number or by name.
pub fn read_figures(source: &Source, vocabulary: &Vocabulary) -> Result<Vec<Figure>, Diagnostic> {
    let mut words = source.text().split_whitespace();
    let (count, heading) = read_count(source, words.next(), "figures", FIGURES)?;
    let numbers = figure_numbers(vocabulary);
    let figure = |word: &str| {
        let by_number = word
            .parse()
            .ok()
            .and_then(|number: i32| numbers.iter().position(|&known| known == number));
        by_number
            .or_else(|| vocabulary.find(Kind::Figure, word))
            .map(|index| Figure(index as u8))
            .ok_or_else(|| {
                let (message, help) = vocabulary.unknown(Type::One(Kind::Figure), word);
                mistake(source, word, message, &help.text)
            })
    };
    let figures: Vec<_> = words.by_ref().take(count).map(figure).collect::<Result<_, _>>()?;
    match words.next() {
        Some(extra) => Err(surplus(source, extra, heading, counted(count, "figure"), FIGURES)),
        None if figures.len() < count => {
            Err(shortfall(source, heading, figures.len(), counted(count, "figure"), FIGURES))
        }
        None => Ok(figures),
    }
}

/// Where a word stands in an input that has been read. The count is word 0.
pub fn word_site(source: &Source, index: usize) -> Site {
    let word = source.text().split_whitespace().nth(index);
    source.site(word.map_or(source.last_character(), |word| Span::of(word, source.text())))
}

/// What the grader calls each figure: its name if all names are numbers, or else its place from 1.
pub fn figure_numbers(vocabulary: &Vocabulary) -> Vec<i32> {
    let named: Option<Vec<i32>> = vocabulary
        .figures
        .iter()
        .map(|figure| {
            figure.name.parse().ok().filter(|number: &i32| number.to_string() == figure.name)
        })
        .collect();
    named.unwrap_or_else(|| (1..).take(vocabulary.figures.len()).collect())
}

/// The grader's input for some figures.
pub fn write_figures(figures: &[Figure], vocabulary: &Vocabulary) -> String {
    let numbers = figure_numbers(vocabulary);
    let words: Vec<_> =
        figures.iter().map(|figure| numbers[usize::from(figure.0)].to_string()).collect();
    format!("{}\n{}\n", figures.len(), words.join(" "))
}

/// Reads a position and a rotation for each figure.
pub fn read_answers(source: &Source, figures: &[Figure]) -> Result<Vec<Move>, Diagnostic> {
    let mut words = source.text().split_whitespace();
    let number = |word: &str| {
        word.parse::<i64>().map_err(|error| {
            let message = match error.kind() {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                    format!("the answer {} does not fit in 64 bits", quoted(word))
                }
                _ => format!("non-numeric answer {}", quoted(word)),
            };
            mistake(source, word, message, ANSWERS)
        })
    };
    let numbers: Vec<i64> =
        words.by_ref().take(2 * figures.len()).map(number).collect::<Result<_, _>>()?;
    let wanted = counted(figures.len(), "figure");
    if let Some(extra) = words.next() {
        number(extra)?;
        return Err(mistake(source, extra, format!("too many answers for {wanted}"), ANSWERS));
    }
    if numbers.len() < 2 * figures.len() {
        let message = format!("too few answers: {} for {wanted}", numbers.len() / 2);
        return Err(at_the_end(source, message, ANSWERS));
    }
    let drop = |(&figure, &[position, rotation]): (&Figure, &[i64; 2])| Move::Drop {
        figure,
        position,
        rotation,
    };
    Ok(figures.iter().zip(numbers.as_chunks().0).map(drop).collect())
}

fn read_count(
    source: &Source,
    first: Option<&str>,
    things: &str,
    help: &str,
) -> Result<(usize, Span), Diagnostic> {
    source.unless_other_than(FileKind::ContestInput, Code::BadInput)?;
    let first = first.ok_or_else(|| at_the_end(source, "the input is empty".to_owned(), help))?;
    match first.parse::<usize>() {
        Ok(count) if count <= limits::LOG_ENTRIES => Ok((count, Span::of(first, source.text()))),
        Ok(_) => Err(mistake(
            source,
            first,
            format!("the limit is {} {things}", limits::LOG_ENTRIES),
            help,
        )),
        Err(_) => Err(mistake(
            source,
            first,
            format!("expected the number of {things}, but found {}", quoted(first)),
            help,
        )),
    }
}

fn mistake(source: &Source, part: &str, message: String, help: &str) -> Diagnostic {
    Diagnostic::new(Code::BadInput, message)
        .at(source.site(Span::of(part, source.text())))
        .with_help(help)
        .naming_odd_character()
}

fn at_the_end(source: &Source, message: String, help: &str) -> Diagnostic {
    let mistake = Diagnostic::new(Code::BadInput, message).in_file(source.name()).with_help(help);
    match source.text().trim() {
        "" => mistake,
        _ => mistake.label(source.site(source.last_character()), "it ends here"),
    }
}

fn surplus(
    source: &Source,
    extra: &str,
    heading: Span,
    announced: String,
    help: &str,
) -> Diagnostic {
    mistake(source, extra, format!("the input goes on after its {announced}"), help)
        .label(source.site(heading), "announced here")
}

fn shortfall(
    source: &Source,
    heading: Span,
    found: usize,
    announced: String,
    help: &str,
) -> Diagnostic {
    at_the_end(source, format!("the input ends after {found} of its {announced}"), help)
        .label(source.site(heading), "announced here")
}
