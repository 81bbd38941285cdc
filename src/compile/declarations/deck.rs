//! The deck: its colours, its numbers, its other cards, and how many it has of each.

use super::kinds::{are_distinct, declare_constant, declare_names, is_one_word, is_within};
use crate::compile::checker::Checker;
use crate::compile::named::Declared;
use crate::compile::parts::Parts;
use crate::diagnostic::Code;
use crate::eval::{CardSet, Field, Kind, Type, Value};
use crate::limits;
use crate::source::Span;
use crate::syntax::tree::{CardCopies, Coded, Colour, Expression, Name, Numbers, Spanned};
use crate::wording::{quoted, suggestion};

/// A card before its copies are counted.
struct Face<'a> {
    written: String,
    colour: Value,
    number: Value,
    /// The name that the file gives it, if it has no colour.
    name: Option<&'a Name>,
    copies: usize,
}

pub fn declare_deck(checker: &mut Checker) -> Option<()> {
    let Parts { colours, numbers, cards, copies, .. } = checker.draft.parts;
    let colours = colours.and_then(|colours| declare_colours(checker, colours.value, colours.span));
    let Declared { value: list, span, .. } = numbers?;
    let numbers = declare_numbers(checker, list)?;
    let mut faces = Vec::new();
    for (index, colour) in (0..).zip(colours?) {
        let Some(code) = &colour.code else { continue };
        let own = if colour.numbers.is_empty() {
            numbers.clone()
        } else {
            own_numbers(checker, &colour.numbers, &numbers)?
        };
        faces.extend(own.into_iter().map(|(number, written)| Face {
            written: format!("{}{written}", code.value),
            colour: index,
            number,
            name: None,
            copies: 1,
        }));
    }
    if let Some(Declared { value: cards, span, .. }) = cards {
        if !is_within(checker, cards.len(), limits::CARDS, "cards", span) {
            return None;
        }
        for (Coded { name, code }, number) in cards {
            let number = number
                .as_ref()
                .map_or(Some(0), |number| card_number(checker, number.value.into(), number.span))?;
            if !is_one_word(checker, code) {
                return None;
            }
            faces.push(Face {
                written: code.value.clone(),
                colour: Field::COLOURLESS,
                number,
                name: Some(name),
                copies: 1,
            });
        }
    }
    if let Some(copies) = copies {
        for CardCopies { count, of, guard } in copies.value {
            if guard.as_ref().map_or(Some(true), |guard| holds(checker, guard))? {
                count_copies(checker, &mut faces, count, of.as_ref())?;
            }
        }
    }
    build_deck(checker, &faces, copies.map_or(span, |copies| copies.span))
}

fn declare_colours<'a>(
    checker: &mut Checker<'a, '_>,
    list: &'a [Colour],
    span: Span,
) -> Option<&'a [Colour]> {
    if !is_within(checker, list.len(), limits::SET_SIZE, "colours", span) {
        return None;
    }
    checker.vocabulary.colours =
        declare_names(checker, list.iter().map(|colour| &colour.name), Kind::Colour);
    checker.vocabulary.colour_codes = list
        .iter()
        .map(|colour| colour.code.as_ref().unwrap_or(&colour.name).value.clone())
        .collect();
    let codes: Vec<_> = list.iter().filter_map(|colour| colour.code.as_ref()).collect();
    (codes.iter().all(|code| is_one_word(checker, code))
        && are_distinct(checker, &codes, "the colour code"))
    .then_some(list)
}

fn card_number(checker: &mut Checker, number: Value, span: Span) -> Option<Value> {
    if number < limits::SET_SIZE as Value {
        return Some(number);
    }
    let message = format!("the limit for a card's number is {}", limits::SET_SIZE - 1);
    checker.refuse(
        Code::Limit,
        span,
        message,
        "use smaller numbers, and work out points with `let`",
    )
}

/// Each number with its code.
fn declare_numbers<'a>(
    checker: &mut Checker<'a, '_>,
    list: &'a [Numbers],
) -> Option<Vec<(Value, String)>> {
    let mut numbers: Vec<(Value, String)> = Vec::new();
    for item in list {
        let last = numbers.last().map(|(number, _)| *number);
        let next = last.unwrap_or(0) + 1;
        let ((low, high), span) = match item {
            Numbers::Run(run) => ((run.value.0.into(), run.value.1.into()), run.span),
            Numbers::Named(named) => ((next, next), named.name.span),
        };
        card_number(checker, high, span)?;
        if low > high || last.is_some_and(|last| low <= last) {
            return do_not_rise(checker, span);
        }
        match item {
            Numbers::Run(_) => {
                numbers.extend((low..=high).map(|number| (number, number.to_string())));
            }
            Numbers::Named(Coded { name, code }) => {
                declare_constant(checker, name, next, Kind::Number);
                if !is_one_word(checker, code) {
                    return None;
                }
                numbers.push((next, code.value.clone()));
            }
        }
    }
    Some(numbers)
}

/// A run in digits is written in digits. One with a named end is taken from the game's numbers.
fn own_numbers(
    checker: &mut Checker,
    runs: &[(Name, Name)],
    all: &[(Value, String)],
) -> Option<Vec<(Value, String)>> {
    let mut own: Vec<(Value, String)> = Vec::new();
    for (first, last) in runs {
        let (low, high) = (run_end(checker, first)?, run_end(checker, last)?);
        if low > high || own.last().is_some_and(|&(before, _)| low <= before) {
            return do_not_rise(checker, first.span.to(last.span));
        }
        if [first, last].iter().all(|end| end.value.parse::<i64>().is_ok()) {
            own.extend((low..=high).map(|number| (number, number.to_string())));
        } else {
            own.extend(all.iter().filter(|(number, _)| (low..=high).contains(number)).cloned());
        }
    }
    Some(own)
}

fn do_not_rise<T>(checker: &mut Checker, span: Span) -> Option<T> {
    checker.refuse(
        Code::Declaration,
        span,
        "these numbers do not rise",
        "list them from low to high",
    )
}

fn run_end(checker: &mut Checker, end: &Name) -> Option<Value> {
    match number_named(checker, &end.value) {
        Some(number) => card_number(checker, number, end.span),
        None => checker.refuse(
            Code::UnknownName,
            end.span,
            format!("{} is not a number", quoted(&end.value)),
            "name it in `numbers`",
        ),
    }
}

fn number_named(checker: &Checker, name: &str) -> Option<Value> {
    let named = checker
        .known
        .constants
        .get(name)
        .filter(|(known, _)| known.ty.kind() == Some(Kind::Number));
    name.parse::<i64>().ok().map(Value::from).or_else(|| named?.0.expr.as_constant())
}

/// Works out a condition on the deck, which can know nothing of the cards that it decides on.
fn holds<'a>(checker: &mut Checker<'a, '_>, guard: &'a Expression) -> Option<bool> {
    let value = checker.constant("", guard, Type::TRUTH, None);
    // A setting that looks at the deck has found it empty.
    checker.known.settings.clear();
    if value.is_none() && checker.mistakes.found.is_empty() {
        let message = "this condition names something that is not known before the deck is";
        let help = "use `players.size`, and settings that are numbers or truth values";
        return checker.refuse(Code::UnknownName, guard.span, message, help);
    }
    Some(value? != 0)
}

fn count_copies(
    checker: &mut Checker,
    faces: &mut [Face],
    count: &Spanned<i64>,
    of: Option<&Name>,
) -> Option<()> {
    let is_meant = |face: &&mut Face| {
        of.is_none_or(|Name { value: name, .. }| {
            face.written == *name
                || face.name.is_some_and(|own| own.value == *name)
                || checker.vocabulary.colours.get(face.colour as usize) == Some(name)
                || face.name.is_none() && number_named(checker, name) == Some(face.number)
        })
    };
    let copies = count.value.min(u32::MAX.into()) as usize;
    match (faces.iter_mut().filter(is_meant).map(|face| face.copies = copies).count(), of) {
        (0, Some(name)) => {
            let message =
                format!("{} is no card, colour or number of this deck", quoted(&name.value));
            let known =
                faces.iter().map(|face| face.name.map_or(&face.written, |name| &name.value));
            let help = suggestion(
                &name.value,
                known.chain(&checker.vocabulary.colours).map(String::as_str),
            );
            checker.refuse(Code::UnknownName, name.span, message, help)
        }
        _ => Some(()),
    }
}

fn build_deck<'a>(checker: &mut Checker<'a, '_>, faces: &[Face<'a>], span: Span) -> Option<()> {
    let size = faces.iter().map(|face| face.copies).sum();
    if !is_within(checker, size, limits::CARDS, "cards", span) {
        return None;
    }
    if size == 0 {
        return checker.refuse(
            Code::Declaration,
            span,
            "this deck has no cards",
            "keep at least one",
        );
    }
    for face in faces.iter().filter(|face| face.copies > 0) {
        if checker.vocabulary.find(Kind::Card, &face.written).is_some() {
            let message = format!("two cards would both be written {}", quoted(&face.written));
            checker.vocabulary.deck.clear();
            checker.vocabulary.faces = CardSet::EMPTY;
            return checker.refuse(
                Code::Declaration,
                span,
                message,
                "change the code of a colour or of a number",
            );
        }
        let card =
            checker.vocabulary.add_card(&face.written, face.colour, face.number, face.copies);
        face.name.into_iter().for_each(|name| declare_constant(checker, name, card, Kind::Card));
    }
    Some(())
}
