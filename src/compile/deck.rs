//! The deck: its colours, its numbers, its other cards, and how many it has of each.

use super::checker::Checker;
use crate::diagnostic::Code;
use crate::eval::{CardSet, Field, Kind, Value};
use crate::limits;
use crate::source::Span;
use crate::syntax::tree::{Coded, Colour, Name, Numbers, Part, Spanned};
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

impl<'a> Checker<'a, '_> {
    pub fn declare_deck(&mut self) -> Option<()> {
        let part = |title| self.draft.parts.get(title).map(|entry| (entry.value, entry.span));
        let [colours, numbers, cards, copies] = ["colours", "numbers", "cards", "copies"].map(part);
        let colours = match colours {
            Some((Part::Colours(list), span)) => self.colours(list, span),
            _ => None,
        };
        let (Part::Numbers(list), span) = numbers? else { return None };
        let numbers = self.numbers(list)?;
        let mut faces = Vec::new();
        for (index, colour) in (0..).zip(colours?) {
            let Some(code) = &colour.code else { continue };
            let own = if colour.numbers.is_empty() {
                numbers.clone()
            } else {
                self.own_numbers(&colour.numbers, &numbers)?
            };
            faces.extend(own.into_iter().map(|(number, written)| Face {
                written: format!("{}{written}", code.value),
                colour: index,
                number,
                name: None,
                copies: 1,
            }));
        }
        if let Some((Part::Cards(cards), span)) = cards {
            self.within(cards.len(), limits::SET_SIZE, "cards", span).then_some(())?;
            for (Coded { name, code }, number) in cards {
                let number = number
                    .as_ref()
                    .map_or(Some(0), |number| self.card_number(number.value, number.span))?;
                self.is_one_word(code).then_some(())?;
                faces.push(Face {
                    written: code.value.clone(),
                    colour: Field::COLOURLESS,
                    number,
                    name: Some(name),
                    copies: 1,
                });
            }
        }
        if let Some((Part::Copies(copies), _)) = copies {
            copies.iter().try_for_each(|(count, of)| self.copy(&mut faces, count, of.as_ref()))?;
        }
        self.build_deck(&faces, copies.map_or(span, |(_, span)| span))
    }

    fn colours(&mut self, list: &'a [Colour], span: Span) -> Option<&'a [Colour]> {
        self.within(list.len(), limits::SET_SIZE, "colours", span).then_some(())?;
        self.vocabulary.colours =
            self.declare_names(list.iter().map(|colour| &colour.name), Kind::Colour);
        self.vocabulary.colour_codes = list
            .iter()
            .map(|colour| colour.code.as_ref().unwrap_or(&colour.name).value.clone())
            .collect();
        let codes: Vec<_> = list.iter().filter_map(|colour| colour.code.as_ref()).collect();
        (codes.iter().all(|code| self.is_one_word(code))
            && self.distinct(&codes, "the colour code"))
        .then_some(list)
    }

    fn card_number(&mut self, number: Value, span: Span) -> Option<Value> {
        if number < limits::SET_SIZE as Value {
            return Some(number);
        }
        let message = format!("the limit for a card's number is {}", limits::SET_SIZE - 1);
        self.refuse(
            Code::Limit,
            span,
            message,
            "use smaller numbers, and work out points with `let`",
        )
    }

    /// Each number with its code.
    fn numbers(&mut self, list: &'a [Numbers]) -> Option<Vec<(Value, String)>> {
        let mut numbers: Vec<(Value, String)> = Vec::new();
        for item in list {
            let last = numbers.last().map(|(number, _)| *number);
            let next = last.unwrap_or(0) + 1;
            let ((low, high), span) = match item {
                Numbers::Run(run) => (run.value, run.span),
                Numbers::Named(named) => ((next, next), named.name.span),
            };
            self.card_number(high, span)?;
            if low > high || last.is_some_and(|last| low <= last) {
                return self.refuse(
                    Code::Declaration,
                    span,
                    "these numbers do not rise",
                    "list them from low to high",
                );
            }
            match item {
                Numbers::Run(_) => {
                    numbers.extend((low..=high).map(|number| (number, number.to_string())));
                }
                Numbers::Named(Coded { name, code }) => {
                    self.declare_constant(name, next, Kind::Number);
                    self.is_one_word(code).then_some(())?;
                    numbers.push((next, code.value.clone()));
                }
            }
        }
        Some(numbers)
    }

    /// A run in digits is written in digits. One with a named end is taken from the game's numbers.
    fn own_numbers(
        &mut self,
        runs: &[(Name, Name)],
        all: &[(Value, String)],
    ) -> Option<Vec<(Value, String)>> {
        let mut own: Vec<(Value, String)> = Vec::new();
        for (first, last) in runs {
            let (low, high) = (self.run_end(first)?, self.run_end(last)?);
            if low > high || own.last().is_some_and(|&(before, _)| low <= before) {
                let span = first.span.to(last.span);
                return self.refuse(
                    Code::Declaration,
                    span,
                    "these numbers do not rise",
                    "list them from low to high",
                );
            }
            if [first, last].iter().all(|end| end.value.parse::<Value>().is_ok()) {
                own.extend((low..=high).map(|number| (number, number.to_string())));
            } else {
                own.extend(all.iter().filter(|(number, _)| (low..=high).contains(number)).cloned());
            }
        }
        Some(own)
    }

    fn run_end(&mut self, end: &Name) -> Option<Value> {
        match self.number_named(&end.value) {
            Some(number) => self.card_number(number, end.span),
            None => self.refuse(
                Code::UnknownName,
                end.span,
                format!("{} is not a number", quoted(&end.value)),
                "name it in `numbers`",
            ),
        }
    }

    fn number_named(&self, name: &str) -> Option<Value> {
        let named =
            self.constants.get(name).filter(|(known, _)| known.ty.kind() == Some(Kind::Number));
        name.parse().ok().or_else(|| named?.0.expr.as_constant())
    }

    fn copy(
        &mut self,
        faces: &mut [Face],
        count: &Spanned<Value>,
        of: Option<&Name>,
    ) -> Option<()> {
        let is_meant = |face: &&mut Face| {
            of.is_none_or(|Name { value: name, .. }| {
                face.written == *name
                    || face.name.is_some_and(|own| own.value == *name)
                    || self.vocabulary.colours.get(face.colour as usize) == Some(name)
                    || face.name.is_none() && self.number_named(name) == Some(face.number)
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
                    known.chain(&self.vocabulary.colours).map(String::as_str),
                );
                self.refuse(Code::UnknownName, name.span, message, help)
            }
            _ => Some(()),
        }
    }

    fn build_deck(&mut self, faces: &[Face<'a>], span: Span) -> Option<()> {
        let size = faces.iter().map(|face| face.copies).sum();
        self.within(size, limits::SET_SIZE, "cards", span).then_some(())?;
        if size == 0 {
            return self.refuse(
                Code::Declaration,
                span,
                "this deck has no cards",
                "keep at least one",
            );
        }
        for face in faces.iter().filter(|face| face.copies > 0) {
            if self.vocabulary.find(Kind::Card, &face.written).is_some() {
                let message = format!("two cards would both be written {}", quoted(&face.written));
                self.vocabulary.deck.clear();
                self.vocabulary.faces = CardSet::EMPTY;
                return self.refuse(
                    Code::Declaration,
                    span,
                    message,
                    "change the code of a colour or of a number",
                );
            }
            let card =
                self.vocabulary.add_card(&face.written, face.colour, face.number, face.copies);
            face.name.into_iter().for_each(|name| self.declare_constant(name, card, Kind::Card));
        }
        Some(())
    }
}
