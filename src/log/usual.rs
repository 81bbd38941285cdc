//! The long lists in their usual forms, which ron reads with no look ahead at each item.
//!
//! Each function gives the last string or field name that it has read, for the cursor to catch up
//! from. It gives nothing if the list goes on in another form, and the log is then read with care.

use std::borrow::Cow;

use super::requests::{Ask, Brackets, Leaf, Ron};
use super::{Content, Words};

/// `["SA", "SK"]`.
pub fn words<'a>(ron: &mut dyn Ron<'a>, words: &mut Words) -> Option<&'a str> {
    let mut last = None;
    strings(ron, words, &mut last).and(last)
}

/// `[["SA", "SK"], …]`.
pub fn rounds<'a>(ron: &mut dyn Ron<'a>, content: &mut Content) -> Option<&'a str> {
    let mut last = None;
    let each_round = &mut |ron: &mut dyn Ron<'a>| {
        while strings(ron, &mut content.pieces, &mut last).is_some() {
            content.round_ends.push(content.pieces.len() as u32);
        }
        true
    };
    ron.next(Ask::Brackets(Brackets::List, each_round)).and(last)
}

fn strings<'a>(ron: &mut dyn Ron<'a>, words: &mut Words, last: &mut Option<&'a str>) -> Option<()> {
    let each_string = &mut |ron: &mut dyn Ron<'a>| {
        while let Some(leaf) = ron.next(Ask::String) {
            let Leaf::Text(Cow::Borrowed(word)) = leaf else { return false };
            words.push(word);
            *last = Some(word);
        }
        true
    };
    ron.next(Ask::Brackets(Brackets::List, each_string)).map(drop)
}

/// `[(figure: 1, position: 0, rotation: 0), …]`, with figures that are all strings or all numbers.
pub fn drops<'a>(
    ron: &mut dyn Ron<'a>,
    has_strings: bool,
    content: &mut Content,
) -> Option<&'a str> {
    let mut last = None;
    let one_drop = &mut |ron: &mut dyn Ron<'a>| {
        last = fields_of_a_drop(ron, has_strings, content);
        last.is_some()
    };
    let each_drop = &mut |ron: &mut dyn Ron<'a>| {
        while ron.next(Ask::Brackets(Brackets::Struct, one_drop)).is_some() {}
        true
    };
    ron.next(Ask::Brackets(Brackets::List, each_drop)).and(last)
}

fn fields_of_a_drop<'a>(
    ron: &mut dyn Ron<'a>,
    has_strings: bool,
    content: &mut Content,
) -> Option<&'a str> {
    match field(ron, "figure", if has_strings { Ask::String } else { Ask::SmallNumber })?.1 {
        Leaf::Text(figure) => content.pieces.push(&figure),
        Leaf::Number(figure) => content.pieces.push_number(figure),
        Leaf::Other => return None,
    }
    let (_, Leaf::Number(position)) = field(ron, "position", Ask::SmallNumber)? else {
        return None;
    };
    let (last, Leaf::Number(rotation)) = field(ron, "rotation", Ask::SmallNumber)? else {
        return None;
    };
    content.placements.push((position, rotation));
    Some(last)
}

/// The next field's name as the text has it, and its value.
#[inline(always)]
fn field<'a>(
    ron: &mut dyn Ron<'a>,
    name: &str,
    request: Ask<'_, 'a>,
) -> Option<(&'a str, Leaf<'a>)> {
    match ron.next(Ask::Identifier)? {
        Leaf::Text(Cow::Borrowed(key)) if key == name => Some((key, ron.next(request)?)),
        _ => None,
    }
}
